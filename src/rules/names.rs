//! What a single word means in a condition: the author's names first, then the built-in ones.

use super::{
    DiceSet, Expr, Fact, Fall, Holder, Per, Spot, Variables, Who, Whose, Zone,
    conditions::Typed,
    scope::{Moment, Scope, misplaced},
};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule, built_in, nearest, same_noun},
};

impl Scope<'_> {
    pub fn is_authors(&self, word: &str) -> bool {
        let rules = self.rules;
        rules.variables.is_authors(word)
            || rules.definitions.iter().any(|it| it.0 == word)
            || rules.numbers.iter().any(|it| it.0 == word)
    }

    pub fn is_marked(&self, word: &str, per: Per) -> bool {
        self.rules.variables.find(word).is_some_and(|id| self.rules.variables.all[id].per == per)
    }

    /// `NAME` or `NAME of HOLDER`.
    pub fn property(&self, node: &Node) -> Result<Typed, Diagnostic> {
        let (rules, name, of) =
            (self.rules, node.children.first().unwrap_or(node), node.child(Rule::holder));
        let word = name.word();
        if rules.variables.is_authors(&word)
            || rules.variables.find(&word).is_some() && !self.is_authors(&word)
        {
            let (id, holder) = self.variable(name, of)?;
            let is_mark = rules.variables.all[id].is_mark;
            return Ok(if is_mark {
                Typed::Count(Expr::Var(id, holder))
            } else {
                Typed::Number(Expr::Var(id, holder))
            });
        }
        if let Some(of) = of {
            return match self.spot(of) {
                Some(spot) if word.eq_ignore_ascii_case("step") => {
                    Ok(Typed::Number(Expr::StepOf(spot?)))
                }
                _ if word.eq_ignore_ascii_case("step") => Err(misplaced(
                    of,
                    "write `step of` and `piece`, `it`, `victim`, `from` or `to`",
                )),
                _ => self
                    .variable(name, None)
                    .map(|(id, holder)| Typed::Number(Expr::Var(id, holder))),
            };
        }
        if let Some(&(_, number)) = rules.numbers.iter().find(|it| it.0 == word) {
            return Ok(Typed::Number(Expr::Const(number)));
        }
        if let Some((defined, meaning)) = rules.definitions.iter().find(|it| it.0 == word) {
            if self.within.contains(&defined.as_str()) {
                return Err(Diagnostic::error(
                    Code::Misplaced,
                    &name.span,
                    format!("`{word}` is defined in terms of itself"),
                    "a `define` can use others, but not itself",
                ));
            } else if self.within.len() >= limits::DEFINE_DEPTH {
                return Err(Diagnostic::limit(
                    &name.span,
                    "definitions inside one another",
                    limits::DEFINE_DEPTH,
                ));
            }
            let inner = Scope { within: [&self.within[..], &[defined]].concat(), ..self.clone() };
            return inner.typed(meaning).map_err(|error| {
                match error.code == Code::Misplaced && self.within.is_empty() {
                    true => error.with_related(&name.span, "used here"),
                    false => error,
                }
            });
        }
        self.of_the_dice(name)
            .or_else(|| self.action_named(name))
            .unwrap_or_else(|| self.built_in(name))
    }

    /// A face's name counts the dice that show it, and a die's name adds up its numbers.
    fn of_the_dice(&self, name: &Node) -> Option<Result<Typed, Diagnostic>> {
        let (word, mut lots) = (name.word(), self.rules.dice.iter().flat_map(|set| &set.lots));
        let number =
            if lots.clone().flat_map(|lot| &lot.faces).any(|face| same_noun(&face.name, &word)) {
                self.of_fall(|set, fall| {
                    set.showing(fall).filter(|(_, face)| same_noun(&face.name, &word)).count()
                        as i32
                })
            } else if lots.any(|lot| same_noun(&lot.name, &word) && lot.faces[0].number.is_some()) {
                let numbers = |set: &DiceSet, fall: &Fall| {
                    set.showing(fall)
                        .filter(|(lot, _)| same_noun(&lot.name, &word))
                        .filter_map(|(_, face)| face.number)
                        .fold(0, i32::saturating_add)
                };
                self.of_fall(numbers)
            } else {
                return None;
            };
        Some(
            self.needs(name, Moment::Table)
                .and(self.spend(name, self.rules.falls.len() / 100))
                .map(|()| Typed::Number(number)),
        )
    }

    fn action_named(&self, name: &Node) -> Option<Result<Typed, Diagnostic>> {
        let rule =
            self.rules.bodies(Rule::action).find(|(_, body)| body.name() == Some(name.word()))?.0;
        Some(self.needs_move(name).map(|()| Typed::Truth(Expr::Fact(Fact::Way(Some(rule))))))
    }

    fn of_fall(&self, number: impl Fn(&DiceSet, &Fall) -> i32) -> Expr {
        Expr::OfFall(
            self.rules.falls.iter().map(|fall| number(&self.rules.dice[fall.set], fall)).collect(),
        )
    }

    pub fn doubles(&self) -> Expr {
        self.of_fall(|set, fall| i32::from(set.is_doubles(fall)))
    }

    fn built_in(&self, name: &Node) -> Result<Typed, Diagnostic> {
        use {Moment::*, Typed::*};
        let rules = self.rules;
        let values = |fall: &Fall| {
            fall.throw.map_or(vec![], |throw| {
                rules.throws[throw].values.iter().map(|&value| i32::from(value)).collect()
            })
        };
        let numbers = |set: &DiceSet, fall: &Fall| {
            if set.is_numbered() { set.numbers(fall) } else { values(fall) }
        };
        let of_numbers = |pick: fn(Vec<i32>) -> Option<i32>| {
            self.spend(name, rules.falls.len() / 100)
                .map(|()| Number(self.of_fall(|set, fall| pick(numbers(set, fall)).unwrap_or(0))))
        };
        let fact = Expr::Fact;
        let (moment, meaning) = match name.word().to_lowercase().as_str() {
            "players" => (Setup, Number(Expr::Const(rules.seats.count as i32))),
            "total" => {
                (Table, of_numbers(|numbers| numbers.into_iter().reduce(i32::saturating_add))?)
            }
            "highest" => (Table, of_numbers(|numbers| numbers.into_iter().max())?),
            "lowest" => (Table, of_numbers(|numbers| numbers.into_iter().min())?),
            "doubles" => {
                (Table, Truth(self.spend(name, rules.falls.len() / 100).map(|()| self.doubles())?))
            }
            "throws" => (Anytime, Number(fact(Fact::Throws))),
            "repeats" => (Anytime, Number(fact(Fact::Repeats))),
            "hand" => (Anytime, Count(fact(Fact::Hand))),
            "player" => (Anytime, Number(fact(Fact::Player))),
            "opening" => (
                Anytime,
                Count(Expr::Var(Variables::OPENING, Holder::Player(Who::Relative(Whose::Own)))),
            ),
            "value" if self.moment == Throw => {
                (Throw, Number(self.of_fall(|_, fall| values(fall).first().copied().unwrap_or(0))))
            }
            "value" => (Spending, Number(fact(Fact::Value))),
            "move" => (BeforeMove, Truth(Expr::TRUE)),
            "distance" => (BeforeMove, Number(fact(Fact::Distance))),
            "step" => (BeforeMove, Number(Expr::StepOf(self.piece_spot(name)?))),
            "target" => (BeforeMove, Number(Expr::StepOf(Spot::To))),
            "stack" => (BeforeMove, Number(fact(Fact::Stack))),
            "backward" => (BeforeMove, Truth(fact(Fact::Backward))),
            "forward" => (BeforeMove, Truth(fact(Fact::Backward).negated())),
            "overshooting" => (BeforeMove, Truth(fact(Fact::Overshooting))),
            "entering" => (BeforeMove, Truth(Expr::In(Spot::From, rules.zone(Zone::Reserve)))),
            "finishing" => (BeforeMove, Truth(Expr::In(Spot::To, rules.zone(Zone::Finished)))),
            "capturing" if self.moment == Moved || self.has_victim && rules.capturing.is_some() => {
                (Moved.min(self.moment), Truth(fact(Fact::HasCaptured)))
            }
            "capturing" => {
                self.needs_move(name)?;
                let capturing = rules.capturing.clone().ok_or_else(|| {
                    misplaced(name, "the rules of capture cannot depend on themselves")
                })?;
                let capturing = self.once_settled(capturing);
                let parts = capturing.size();
                (BeforeMove, Truth(self.spend(name, parts).map(|()| capturing)?))
            }
            "playable" if self.moment == Choosing && !self.has_it => {
                (Choosing, Number(fact(Fact::Playable)))
            }
            "playable" => {
                return Err(misplaced(name, "it compares legal moves, so it belongs in `prefer`"));
            }
            _ => return Err(self.unknown_word(name)),
        };
        self.needs(name, moment).map(|()| meaning)
    }

    /// Where rules such as `link` act before the capture, only making the move can tell whether it captures.
    /// Inside another look ahead, the space that it first reaches must do.
    fn once_settled(&self, at_first_landing: Expr) -> Expr {
        if self.moment > Moment::Choosing || !self.rules.may_divert_captures {
            return at_first_landing;
        }
        let (trying, captured) = (Expr::Fact(Fact::Trying), Expr::Fact(Fact::HasCaptured));
        Expr::or([
            Expr::and([trying.clone(), at_first_landing]),
            Expr::and([trying.negated(), Expr::Afterwards(Box::new(captured))]),
        ])
    }

    fn unknown_word(&self, name: &Node) -> Diagnostic {
        let (rules, word) = (self.rules, name.word());
        let not_alone = |hint: String| {
            Diagnostic::error(
                Code::WrongType,
                &name.span,
                format!("`{word}` is not a condition or a number by itself"),
                hint,
            )
        };
        if rules.regions.iter().any(|it| it.0 == word) || rules.board.find(&word).is_some() {
            return not_alone(format!(
                "say what is there: `landing in {word}`, `piece in {word}` or `own pieces in {word}`"
            ));
        } else if rules
            .kinds
            .iter()
            .any(|kind| kind.name != "pieces" && same_noun(&kind.name, &word))
        {
            return not_alone(format!(
                "say whose: `own {word}`, `enemy {word}` or `any {word}`; the moving one is `piece`"
            ));
        } else if rules.throws.iter().any(|throw| throw.name.as_ref() == Some(&word)) {
            return not_alone(format!("write `throw is {word}`"));
        } else if self.spot(name).is_some() {
            return not_alone(format!("write `{word} in` and a space, as in `{word} in (1, 2)`"));
        } else if word.eq_ignore_ascii_case("throw") {
            return not_alone(
                "write `throw is 6` for the last throw, or `value = 6` for the value being played"
                    .into(),
            );
        } else if self.who(name).is_some() {
            return not_alone("to count pieces, write `own pieces` or `enemy pieces`".into());
        }
        let authors = rules.variables.authors().iter().map(|it| it.name.as_str());
        let authors = authors
            .chain(rules.definitions.iter().map(|it| it.0.as_str()))
            .chain(rules.numbers.iter().map(|it| it.0.as_str()));
        let known: Vec<&str> = authors
            .chain(built_in::QUANTITIES)
            .chain(["landing", "passing", "leaving", "own", "enemy", "piece", "throw"])
            .collect();
        let doing = format!("{}ing", word.trim_end_matches('e'));
        let doing = known.iter().copied().find(|known| *known == doing);
        let hint = match doing.or(nearest(&word, &known)) {
            _ if word == "a" || word == "an" => "write `1` for it, or leave it out".into(),
            Some(near) if near != word => format!("did you mean `{near}`?"),
            Some(_) => format!(
                "`{word}` needs more words, as in `landing on enemy piece`, `landing in 5` or `passing own piece`"
            ),
            None if self.moment <= Moment::Table => {
                "write the number in figures, or the name of a numeric reading or a `define`".into()
            }
            None => format!(
                "declare it first, with `define {word} = ...`, `mark {word} per piece` or `counter {word} per player`"
            ),
        };
        Diagnostic::error(
            Code::UnknownName,
            &name.span,
            format!("nothing is called `{word}`"),
            hint,
        )
    }
}
