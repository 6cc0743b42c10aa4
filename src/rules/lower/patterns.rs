//! Which falls some words mean: `2 flat, notched round`, `6, 5`, `doubles`, or a throw's name.

use crate::{
    rules::{DiceSet, Fall, Lot, Rules, Throw, resolve::Shown},
    syntax::{
        Code, Diagnostic,
        ast::{self, Bound, Name, Showing},
        built_in, same_noun,
    },
};

type FallTest<'a> = Box<dyn Fn(&Fall) -> bool + 'a>;

impl Rules {
    /// The falls that fit a list of `showing`s, in every set of dice that its words make sense for.
    pub(super) fn falls_showing(&self, pattern: &ast::Fall) -> Result<Vec<usize>, Diagnostic> {
        let (mut found, mut error, mut makes_sense) = (vec![], None, false);
        for set in &self.dice {
            match pattern
                .showings
                .iter()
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
            _ if found.is_empty() && !Shown::is_other(pattern) => {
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
    pub(super) fn refuse_lone_number(&self, pattern: &ast::Fall) -> Result<(), Diagnostic> {
        let is_one_die = |set: &DiceSet| set.lots.iter().map(|lot| lot.count).sum::<usize>() == 1;
        let Some(lone) = pattern.lone_number().filter(|_| !self.dice.iter().any(is_one_die)) else {
            return Ok(());
        };
        let number = lone.value;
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
    pub fn falls_meant(&self, thrown: &ast::Fall) -> Result<Vec<usize>, Diagnostic> {
        let words = |it: &Showing| match (&it.number, &it.face, it.bound) {
            (Some(number), None, None) => number.value.to_string(),
            _ => it.span.one_line(),
        };
        let parts: Vec<String> = thrown.showings.iter().map(words).collect();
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
            self.falls_of_lone_die(thrown).ok_or_else(|| self.no_such_throw(&thrown.span))
        } else {
            Ok(found)
        }
    }

    /// Whether a `thrown` says how the dice lie, and not what they are called or worth.
    pub fn names_faces(&self, thrown: &ast::Fall) -> bool {
        let is_usual = |fall: &usize| self.falls[*fall].in_place_of.is_none();
        let meant = self.falls_meant(thrown).unwrap_or_default();
        meant.iter().all(is_usual) && self.falls_showing(thrown).is_ok_and(|it| it == meant)
    }

    /// The falls that a `thrown` means if it is a face of a die that is thrown alone.
    pub fn falls_of_lone_die(&self, thrown: &ast::Fall) -> Option<Vec<usize>> {
        let is_lone_die = |fall: &usize| self.falls[*fall].faces.concat().len() == 1;
        self.falls_showing(thrown).ok().filter(|falls| falls.iter().all(is_lone_die))
    }
}

fn test_of<'a>(
    set: &'a DiceSet,
    part: &Showing,
    pattern: &ast::Fall,
) -> Result<FallTest<'a>, Diagnostic> {
    let count = part.number.as_ref().map(|number| number.value);
    let Some(face) = &part.face else {
        if part.bound.is_some() {
            let hint =
                "`at least` and `at most` count the dice that show a face, as in `at least 2 4s`";
            return Err(Diagnostic::error(
                Code::BadValue,
                &part.span,
                "no face is named here",
                hint,
            ));
        }
        let number = count.unwrap_or(0);
        let is_same =
            |it: &&Showing| it.face.is_none() && it.number.as_ref().map(|it| it.value) == count;
        let times = pattern.showings.iter().filter(is_same).count();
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
    let lot = |die: &Name| {
        set.lots
            .iter()
            .find(|lot| same_noun(&lot.name, &die.word))
            .ok_or_else(|| no_such_lot(set, die))
    };
    let lot = part.die.as_ref().map(lot).transpose()?;
    let is_counted = move |other: &Lot| lot.is_none_or(|lot| lot.name == other.name);
    let faces = || {
        set.lots
            .iter()
            .filter(|lot| is_counted(lot))
            .flat_map(|lot| &lot.faces)
            .map(|face| face.name.as_str())
    };
    let counts = |count: usize| match part.bound {
        None => count..=count,
        Some(Bound::AtLeast) => count..=usize::MAX,
        Some(Bound::AtMost) => 0..=count,
    };
    let is_on_a_die = |number: i32| faces().find(|name| name.parse() == Ok(number));
    let face = match Shown::of(part, faces()) {
        Some(Shown::Face(face)) => face,
        Some(Shown::Pips(number)) if let Some(face) = is_on_a_die(number) => face,
        Some(Shown::Alike) => {
            let counts = counts(count.unwrap_or(0) as usize);
            return Ok(Box::new(move |fall| counts.contains(&set.alike(fall).0)));
        }
        Some(Shown::BuiltIn(word)) => return Ok(Box::new(move |fall| set.shows(word, fall))),
        Some(Shown::Pips(_)) | None => {
            let mut known: Vec<&str> =
                faces().filter(|name| name.parse::<i32>().is_err()).collect();
            known.sort_unstable();
            known.dedup();
            return Err(Diagnostic::unknown(
                &face.span,
                "face",
                known.into_iter().chain(built_in::FACES),
            ));
        }
    };
    let dice = set
        .lots
        .iter()
        .filter(|lot| is_counted(lot) && lot.faces.iter().any(|known| known.name == face));
    let counts = counts(count.map_or(dice.map(|lot| lot.count).sum(), |count| count as usize));
    Ok(Box::new(move |fall| {
        counts.contains(
            &set.showing(fall).filter(|(lot, up)| is_counted(lot) && up.name == face).count(),
        )
    }))
}

fn no_such_lot(set: &DiceSet, word: &Name) -> Diagnostic {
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
