//! Which falls some words mean: `2 flat, notched round`, `6, 5`, `doubles`, or a throw's name.

use super::{DiceSet, Fall, Rules, Throw, dice::Lot};
use crate::syntax::{Code, Diagnostic, Node, Rule, same_noun};

type FallTest<'a> = Box<dyn Fn(&Fall) -> bool + 'a>;

impl Rules {
    /// The falls that fit a list of `showing`s, in every set of dice that its words make sense for.
    pub(super) fn falls_showing(&self, pattern: &Node) -> Result<Vec<usize>, Diagnostic> {
        let (mut found, mut error, mut makes_sense) = (vec![], None, false);
        for set in &self.dice {
            match pattern
                .all(Rule::showing)
                .map(|part| test_of(set, part, pattern))
                .collect::<Result<Vec<_>, _>>()
            {
                Ok(tests) => {
                    found.extend(
                        set.falls
                            .clone()
                            .filter(|&fall| tests.iter().all(|test| test(&self.falls[fall]))),
                    );
                    makes_sense = true;
                }
                Err(wrong) => error = Some(wrong),
            }
        }
        match error {
            Some(error) if !makes_sense => Err(error),
            _ if found.is_empty() && !pattern.word().eq_ignore_ascii_case("other") => {
                let hint = "count the faces again: `2 flat` means exactly two, among all the dice";
                Err(Diagnostic::error(
                    Code::BadValue,
                    &pattern.span,
                    "the dice can never fall this way",
                    hint,
                ))
            }
            _ => Ok(found),
        }
    }

    /// With several dice, the row `throw 2` reads as their total, but would mean that one of them shows it.
    pub(super) fn refuse_lone_number(&self, pattern: &Node) -> Result<(), Diagnostic> {
        let number = pattern.plain_text();
        let is_one_die = |set: &DiceSet| set.lots.iter().map(|lot| lot.count).sum::<usize>() == 1;
        if number.parse::<u32>().is_err() || self.dice.iter().any(is_one_die) {
            return Ok(());
        }
        let hint = format!(
            "write the number on each die, as in `1, 1`; or `{number}, any` if one {number} among them is enough"
        );
        Err(Diagnostic::error(
            Code::BadValue,
            &pattern.span,
            "this names only one of the dice",
            hint,
        ))
    }

    /// The falls that a `thrown` means: a throw's name, the faces of the dice, or a value.
    pub fn falls_meant(&self, thrown: &Node) -> Result<Vec<usize>, Diagnostic> {
        let parts: Vec<String> = thrown.all(Rule::showing).map(Node::plain_text).collect();
        let text = parts.join(",").replace(' ', "");
        let falls_of = |test: &dyn Fn(&Throw) -> bool| -> Vec<usize> {
            (0..self.falls.len()).filter(|&fall| self.throw_of(fall).is_some_and(test)).collect()
        };
        let named = falls_of(&|throw| throw.name.as_ref() == Some(&text));
        let by_value = falls_of(&|throw| throw.worth() == text);
        let is_one_number = text.parse::<u32>().is_ok();
        if !named.is_empty() {
            return Ok(named);
        } else if !is_one_number {
            return self
                .falls_showing(thrown)
                .or_else(|error| if by_value.is_empty() { Err(error) } else { Ok(by_value) });
        }
        let leading = || {
            falls_of(&|throw| throw.values.first().is_some_and(|first| first.to_string() == text))
        };
        let found = if by_value.is_empty() { leading() } else { by_value };
        // A lone die's face need not be the value of any throw.
        if found.is_empty() {
            self.falls_of_lone_die(thrown).ok_or_else(|| self.no_such_throw(thrown))
        } else {
            Ok(found)
        }
    }

    /// The falls that a `thrown` means if it is a face of a die that is thrown alone.
    pub fn falls_of_lone_die(&self, thrown: &Node) -> Option<Vec<usize>> {
        let is_lone_die = |fall: &usize| self.falls[*fall].faces.concat().len() == 1;
        self.falls_showing(thrown).ok().filter(|falls| falls.iter().all(is_lone_die))
    }
}

fn test_of<'a>(set: &'a DiceSet, part: &Node, pattern: &Node) -> Result<FallTest<'a>, Diagnostic> {
    let (count, names): (_, Vec<&Node>) =
        (part.child(Rule::number).map(Node::number), part.all(Rule::name).collect());
    let Some(face) = names.last() else {
        if part.has(Rule::k_at) {
            let hint = "`at least` and `at most` count named faces; for numbered dice, give a row for each fall";
            return Err(Diagnostic::error(
                Code::BadValue,
                &part.span,
                "no face is named here",
                hint,
            ));
        }
        let (number, times) = (
            count.unwrap_or(0),
            pattern.children.iter().filter(|other| other.word() == part.word()).count(),
        );
        if !set.lots.iter().flat_map(|lot| &lot.faces).any(|face| face.number.is_some()) {
            let hint =
                format!("say which face is counted: `{number} {}`", set.lots[0].faces[0].name);
            return Err(Diagnostic::error(
                Code::BadValue,
                &part.span,
                "these dice have no numbers on them",
                hint,
            ));
        }
        return Ok(Box::new(move |fall| {
            set.numbers(fall).iter().filter(|&&die| die == number).count() >= times
        }));
    };
    let lot = match names[..] {
        [lot, _] => {
            let known = set.lots.iter().find(|known| same_noun(&known.name, &lot.word()));
            Some(known.ok_or_else(|| no_such_lot(set, lot))?)
        }
        _ => None,
    };
    let is_counted = move |other: &Lot| lot.is_none_or(|lot| lot.name == other.name);
    let faces = || {
        set.lots
            .iter()
            .filter(|lot| is_counted(lot))
            .flat_map(|lot| &lot.faces)
            .map(|face| face.name.as_str())
    };
    let Some(face) = faces()
        .find(|name| *name == face.word())
        .or(faces().find(|name| same_noun(name, &face.word())))
    else {
        return match face.word().to_lowercase().as_str() {
            "any" if count.is_none() => Ok(Box::new(|_| true)),
            "other" if count.is_none() => Ok(Box::new(|fall| fall.rows.is_empty())),
            "doubles" if count.is_none() => Ok(Box::new(|fall| set.is_doubles(fall))),
            _ => {
                let mut known: Vec<&str> =
                    faces().filter(|name| name.parse::<i32>().is_err()).collect();
                known.sort_unstable();
                known.dedup();
                Err(Diagnostic::unknown(
                    &face.span,
                    "face",
                    known.into_iter().chain(["any", "other", "doubles"]),
                ))
            }
        };
    };
    let dice = set
        .lots
        .iter()
        .filter(|lot| is_counted(lot) && lot.faces.iter().any(|known| known.name == face));
    let count = count.map_or(dice.map(|lot| lot.count).sum(), |count| count as usize);
    let counts = if part.has(Rule::k_most) { 0 } else { count }..=if part.has(Rule::k_least) {
        usize::MAX
    } else {
        count
    };
    Ok(Box::new(move |fall| {
        counts.contains(
            &set.showing(fall).filter(|(lot, up)| is_counted(lot) && up.name == face).count(),
        )
    }))
}

fn no_such_lot(set: &DiceSet, word: &Node) -> Diagnostic {
    let error =
        Diagnostic::unknown(&word.span, "kind of die", set.lots.iter().map(|lot| &lot.name));
    match &set.lots[..] {
        [only] if only.faces[0].number.is_none() => {
            let hint = format!("write a number and a face, as in `0 {}`", only.faces[0].name);
            Diagnostic { hint, ..error }
        }
        [_] => Diagnostic { hint: "write the number on each die, as in `6, 5`".into(), ..error },
        _ => error,
    }
}
