//! Lowers a single word of a condition or a number, by what it has been resolved to.

use super::{
    conditions::Typed,
    scope::{Moment, Scope, misplaced},
};
use crate::{
    limits,
    rules::{
        DiceSet, Expr, Fact, Fall, Holder, Spot, Variables, Who, Whose, Zone,
        resolve::{Area, Implied, Keeper, Quantity, Reference, Thrown},
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Name, StatementKind},
        built_in::{self, FaceWord, QuantityWord, SpotWord},
        nearest, same_noun,
    },
};

impl<'a> Scope<'a> {
    /// `NAME` or `NAME of HOLDER`.
    pub fn property(&self, property: &ast::Property) -> Result<Typed, Diagnostic> {
        let ast::Property { name, of } = property;
        match (self.names.property(property), of) {
            (None, None) => Err(self.unknown_word(name)),
            (None, Some(_)) => Err(self.unknown_variable(name)),
            (Some(Reference::StepOf(holder)), _) => self.step_of(holder),
            (Some(Reference::Quantity(meaning)), _) => self.quantity(name, meaning, of.as_ref()),
        }
    }

    pub fn word(&self, name: &Name) -> Result<Typed, Diagnostic> {
        self.property(&ast::Property { name: name.clone(), of: None })
    }

    fn quantity(
        &self,
        name: &Name,
        meaning: Quantity<'a>,
        of: Option<&ast::Holder>,
    ) -> Result<Typed, Diagnostic> {
        match meaning {
            Quantity::Variable(variable) => {
                let (id, holder) = self.variable(name, of)?;
                let value = Expr::Var(id, holder);
                Ok(if variable.is_mark() { Typed::Count(value) } else { Typed::Number(value) })
            }
            Quantity::Number(number) => Ok(Typed::Number(Expr::Const(number))),
            Quantity::Definition(define) => self.written_out(name, &define.meaning),
            Quantity::Face(_) => self.of_the_dice(name, |set, fall| {
                set.showing(fall).filter(|(_, face)| same_noun(&face.name, &name.word)).count()
                    as i32
            }),
            Quantity::Die => self.of_the_dice(name, |set, fall| {
                set.showing(fall)
                    .filter(|(lot, _)| same_noun(&lot.name, &name.word))
                    .filter_map(|(_, face)| face.number)
                    .fold(0, i32::saturating_add)
            }),
            Quantity::Pips(number) => self.of_the_dice(name, |set, fall| {
                set.showing(fall).filter(|(_, face)| face.number == Some(number)).count() as i32
            }),
            Quantity::Action => {
                self.needs_move(&name.span)?;
                let rule = self.rules.statements.iter().position(|it| {
                    matches!(&it.body().kind, StatementKind::Action(it) if it.name.word == name.word)
                });
                Ok(Typed::Truth(Expr::Fact(Fact::Way(rule))))
            }
            Quantity::BuiltIn(word) => self.built_in(&name.span, word),
        }
    }

    fn step_of(&self, holder: &ast::Holder) -> Result<Typed, Diagnostic> {
        if let ast::Holder::Named(name) = holder
            && let Some(Keeper::Spot(word)) = self.names.keeper(name)
        {
            return Ok(Typed::Number(Expr::StepOf(self.spot(&name.span, word)?)));
        }
        Err(misplaced(holder.span(), "write `step of` and `piece`, `it`, `victim`, `from` or `to`"))
    }

    fn written_out(&self, name: &Name, meaning: &'a ast::Expr) -> Result<Typed, Diagnostic> {
        if self.within.contains(&&meaning.span) {
            let message = format!("`{}` is defined in terms of itself", name.word);
            let hint = "a `define` can use others, but not itself";
            return Err(Diagnostic::error(Code::Misplaced, &name.span, message, hint));
        } else if self.within.len() >= limits::DEFINE_DEPTH {
            let what = "definitions inside one another";
            return Err(Diagnostic::limit(&name.span, what, limits::DEFINE_DEPTH));
        }
        let inner = Scope { within: [&self.within[..], &[&meaning.span]].concat(), ..self.clone() };
        inner.typed(meaning).map_err(|error| {
            match error.code == Code::Misplaced && self.within.is_empty() {
                true => error.with_related(&name.span, "used here"),
                false => error,
            }
        })
    }

    fn of_the_dice(
        &self,
        name: &Name,
        number: impl Fn(&DiceSet, &Fall) -> i32,
    ) -> Result<Typed, Diagnostic> {
        self.needs(&name.span, Moment::Table)?;
        self.spend(&name.span, self.rules.falls.len() / 100)?;
        Ok(Typed::Number(self.of_fall(number)))
    }

    fn of_fall(&self, number: impl Fn(&DiceSet, &Fall) -> i32) -> Expr {
        Expr::OfFall(
            self.rules.falls.iter().map(|fall| number(&self.rules.dice[fall.set], fall)).collect(),
        )
    }

    pub fn shows(&self, pattern: FaceWord) -> Expr {
        self.of_fall(|set, fall| i32::from(set.shows(pattern, fall)))
    }

    /// `first turn` or `first throw`: the player's, or the game's.
    pub fn first(&self, span: &Span, is_throw: bool, of_game: bool) -> Result<Expr, Diagnostic> {
        self.needs(span, Moment::Anytime)?;
        let hint = "only a game whose rules speak of a first turn or throw keeps track of it";
        let started = self.rules.implied(Implied::Started).ok_or_else(|| misplaced(span, hint))?;
        let whose = if of_game { Whose::Anyone } else { Whose::Own };
        let is_first_turn = Expr::Var(started, Holder::Player(Who::Relative(whose))).equal_to(0);
        let second = if self.is_before_throw { 1 } else { 2 };
        let is_later_throw =
            if is_throw { Expr::Fact(Fact::Throws).at_least(second) } else { Expr::FALSE };
        Ok(Expr::and([is_first_turn, is_later_throw.negated()]))
    }

    fn built_in(&self, span: &Span, word: QuantityWord) -> Result<Typed, Diagnostic> {
        use {Moment::*, QuantityWord as Word, Typed::*};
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
            self.spend(span, rules.falls.len() / 100)
                .map(|()| Number(self.of_fall(|set, fall| pick(numbers(set, fall)).unwrap_or(0))))
        };
        let shows = |pattern| {
            self.spend(span, rules.falls.len() / 100).map(|()| Truth(self.shows(pattern)))
        };
        let of_alike = |pick: fn((usize, i32), Vec<i32>) -> i32| {
            self.spend(span, rules.falls.len() / 100).map(|()| {
                Number(self.of_fall(|set, fall| pick(set.alike(fall), set.numbers(fall))))
            })
        };
        let fact = Expr::Fact;
        let (moment, meaning) = match word {
            Word::Players => (Setup, Number(Expr::Const(rules.seats.count as i32))),
            Word::Total => {
                (Table, of_numbers(|numbers| numbers.into_iter().reduce(i32::saturating_add))?)
            }
            Word::Highest => (Table, of_numbers(|numbers| numbers.into_iter().max())?),
            Word::Lowest => (Table, of_numbers(|numbers| numbers.into_iter().min())?),
            Word::Doubles => (Table, shows(FaceWord::Doubles)?),
            Word::Pair => (Table, shows(FaceWord::Pair)?),
            Word::Triple => (Table, shows(FaceWord::Triple)?),
            Word::Run => (Table, shows(FaceWord::Run)?),
            Word::Alike => (Table, of_alike(|(count, _), _| count as i32)?),
            Word::Paired => {
                (Table, of_alike(|(count, number), _| if count > 1 { number } else { 0 })?)
            }
            Word::Unpaired => (
                Table,
                of_alike(|(count, number), all| {
                    all.into_iter()
                        .filter(|&it| count == 1 || it != number)
                        .fold(0, i32::saturating_add)
                })?,
            ),
            Word::Thrower => (Anytime, Number(fact(Fact::Thrower))),
            Word::Throws => (Anytime, Number(fact(Fact::Throws))),
            Word::Repeats => (Anytime, Number(fact(Fact::Repeats))),
            Word::Hand => (Anytime, Count(fact(Fact::Hand))),
            Word::Player => (Anytime, Number(fact(Fact::Player))),
            Word::Opening => (
                Anytime,
                Count(Expr::Var(Variables::OPENING, Holder::Player(Who::Relative(Whose::Own)))),
            ),
            Word::Value if self.moment == Throw => {
                (Throw, Number(self.of_fall(|_, fall| values(fall).first().copied().unwrap_or(0))))
            }
            Word::Value => (Spending, Number(fact(Fact::Value))),
            Word::Move => (BeforeMove, Truth(Expr::TRUE)),
            Word::Distance => (BeforeMove, Number(fact(Fact::Distance))),
            Word::Step => (BeforeMove, Number(Expr::StepOf(self.piece_spot(span)?))),
            Word::Target => (BeforeMove, Number(Expr::StepOf(Spot::To))),
            Word::Stack => (BeforeMove, Number(fact(Fact::Stack))),
            Word::Backward => (BeforeMove, Truth(fact(Fact::Backward))),
            Word::Forward => (BeforeMove, Truth(fact(Fact::Backward).negated())),
            Word::Overshooting => (BeforeMove, Truth(fact(Fact::Overshooting))),
            Word::Entering => (BeforeMove, Truth(Expr::In(Spot::From, rules.zone(Zone::Reserve)))),
            Word::Finishing => (BeforeMove, Truth(Expr::In(Spot::To, rules.zone(Zone::Finished)))),
            Word::Capturing
                if self.moment == Moved || self.has_victim && rules.capturing.is_some() =>
            {
                (Moved.min(self.moment), Truth(fact(Fact::HasCaptured)))
            }
            Word::Capturing => {
                self.needs_move(span)?;
                let capturing = rules.capturing.clone().ok_or_else(|| {
                    misplaced(span, "the rules of capture cannot depend on themselves")
                })?;
                let capturing = self.once_settled(capturing);
                let parts = capturing.size();
                (BeforeMove, Truth(self.spend(span, parts).map(|()| capturing)?))
            }
            Word::Playable if self.moment == Choosing && !self.has_it => {
                (Choosing, Number(fact(Fact::Playable)))
            }
            Word::Playable => {
                return Err(misplaced(span, "it compares legal moves, so it belongs in `prefer`"));
            }
        };
        self.needs(span, moment).map(|()| meaning)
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

    fn unknown_word(&self, name: &Name) -> Diagnostic {
        let word = name.word.as_str();
        if let Some(hint) = self.how_to_use(name) {
            let message = format!("`{word}` is not a condition or a number by itself");
            return Diagnostic::error(Code::WrongType, &name.span, message, hint);
        }
        // Even a name that cannot stand here may be the one that was meant, and must not lose to a built-in one.
        let authors = self.rules.names.all().map(|it| it.name.word.as_str());
        let known: Vec<&str> = (authors.filter(|it| *it != word))
            .chain(built_in::QUANTITIES)
            .chain(["landing", "passing", "leaving", "own", "enemy", "piece", "throw"])
            .collect();
        let doing = format!("{}ing", word.trim_end_matches('e'));
        let doing = known.iter().copied().find(|known| *known == doing);
        let (near, is_article) = (doing.or(nearest(word, &known)), word == "a" || word == "an");
        let hint = match near {
            _ if is_article => "write `1` for it, or leave it out".into(),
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
        .respelt(if is_article { Some("1") } else { near.filter(|it| *it != word) })
    }

    /// For a word that does name something, but no quantity.
    fn how_to_use(&self, name: &Name) -> Option<String> {
        let (names, word) = (&self.names, name.word.as_str());
        let is_kind = names.kind(name).is_some_and(|kind| kind != ast::Pieces::UNNAMED);
        Some(if matches!(names.area(name), Some(Area::Set(_) | Area::Space { .. })) {
            format!(
                "say what is there: `landing in {word}`, `piece in {word}` or `own pieces in {word}`"
            )
        } else if is_kind {
            format!(
                "say whose: `own {word}`, `enemy {word}` or `any {word}`; the moving one is `piece`"
            )
        } else if names.thrown(name) == Some(Thrown::Named) {
            format!(
                "write `throw is {word}` for the last throw, or `value is {word}` for the value being played"
            )
        } else if SpotWord::of(word).is_some() {
            format!("write `{word} in` and a space, as in `{word} in (1, 2)`")
        } else if word.eq_ignore_ascii_case("throw") {
            "write `throw is 6` for the last throw, or `value = 6` for the value being played"
                .into()
        } else {
            names.person(name)?;
            "to count pieces, write `own pieces` or `enemy pieces`".into()
        })
    }
}
