//! What an example can expect of a position, a throw and a result.

use super::script::{Script, hand_text, stuck, values_text};
use crate::{
    check::counted,
    engine::{Phase, State},
    limits,
    rules::{Expr, Fact, Op, RuleId, Rules, Variables},
    syntax::{
        Code, Diagnostic,
        ast::{self, Expectation, ExpectationKind, ExprKind, Fall, Name, Standing, StatementKind},
    },
};

/// What happened instead of what was expected, and the rules that did it; none if all is well.
pub type Surprise = Option<(String, Vec<RuleId>)>;

impl Script<'_> {
    pub fn expect(&self, what: &Expectation) -> Result<(), Diagnostic> {
        use ExpectationKind as Kind;
        let (engine, state, at) = (self.engine, &self.sitting.state, &what.span);
        let unless =
            |is_met: bool, instead: String| (!is_met).then(|| (instead, self.fired.clone()));
        let surprise = match &what.kind {
            Kind::That(written) => {
                let condition = self.with_last_throw(written)?;
                let seat = self.player.unwrap_or(state.seat());
                (!engine.holds_for(&condition, state, seat)).then(|| {
                    let instead = self.number_compared(written, &condition, seat);
                    let instead = instead.unwrap_or("it is not so".into());
                    (format!("{instead} for P{}", seat + 1), self.fired.clone())
                })
            }
            Kind::Turn(_) | Kind::Next { .. } if state.is_over() => {
                unless(false, self.result_text())
            }
            Kind::Next { seat, throws } => {
                let is_to_throw = state.phase() != Phase::Decide;
                let deed = if is_to_throw { "throws" } else { "moves" };
                let is_met = self.seat(seat)? == state.seat() && is_to_throw == *throws;
                unless(is_met, format!("P{} {deed} next", state.seat() + 1))
            }
            Kind::Misses { seat, turns } => {
                let missed = engine.read(state, Variables::MISSING, self.seat(seat)?);
                let instead = format!("{} has {} to miss", seat.word, counted(missed, "turn"));
                unless(i32::from(missed) == turns.value, instead)
            }
            Kind::Turn(seat) => {
                let is_met = self.seat(seat)? == state.seat();
                let instead = format!("it is P{}'s turn", state.seat() + 1);
                (!is_met).then(|| {
                    let again = engine
                        .rules
                        .rules_where(|it| matches!(it, StatementKind::ThrowAgain { .. }));
                    (instead, again.chain(self.fired.iter().copied()).collect())
                })
            }
            Kind::Hand(values) => {
                let mut values: Vec<i32> = values.iter().map(|it| it.value).collect();
                values.sort_unstable();
                let holds = |it: &State| {
                    self.engine
                        .numbers_of(&it.turn.hand)
                        .into_iter()
                        .map(i32::from)
                        .eq(values.clone())
                };
                let unplayed = self.sitting.unplayed.as_ref().filter(|_| !values.is_empty());
                let instead =
                    format!("the hand holds {}", hand_text(self.engine, unplayed.unwrap_or(state)));
                unless(holds(state) || unplayed.is_some_and(holds), instead)
            }
            Kind::Draw => {
                unless(engine.outcome(state).is_some_and(|it| it.is_draw()), self.result_text())
            }
            Kind::NoResult => unless(!state.is_over(), self.result_text()),
            Kind::Result { seat, result } if !state.is_over() => {
                let endings = engine.rules.rules_where(|it| matches!(it, StatementKind::Ending(_)));
                (!self.has_result(seat, result)?).then(|| (self.result_text(), endings.collect()))
            }
            Kind::Result { seat, result } => {
                unless(self.has_result(seat, result)?, self.result_text())
            }
            Kind::At { seat, pieces } => {
                let owner = engine.rules.seats.owner[self.seat(seat)?];
                let is_met = engine.has_pieces(state, owner, pieces)?;
                unless(is_met, format!("the position is `{}`", engine.position(state)))
            }
            Kind::Worth { thrown, values } => self.expect_worth(thrown, values)?,
            Kind::SameWorth { thrown, other } => self.expect_same_worth(thrown, other)?,
            Kind::Track { name, player, route } => {
                self.expect_track(self.track_named(at, name.as_ref(), player.as_ref())?, route)?
            }
            Kind::Chance { odds, condition } => self.expect_chance(at, odds, condition)?,
            Kind::Moves(moves) => self.expect_moves(at, moves)?,
            Kind::Legal(attempt) => self.expect_legal(at, attempt)?,
            Kind::Illegal { attempt, because } => self.expect_illegal(at, attempt, because)?,
            Kind::Plays(count) => self.expect_plays(at, count.value as usize)?,
        };
        let Some((instead, rules)) = surprise else { return Ok(()) };
        let expected = at.word().split_whitespace().collect::<Vec<_>>().join(" ");
        let message = format!("expected `{expected}`, but {instead}");
        let hint = "mend the rule, or the example";
        Err(self.blame(Diagnostic::error(Code::ExampleFailed, at, message, hint), &rules))
    }

    /// A state remembers only as much of the dice as the rules need, so the example supplies the rest.
    fn with_last_throw(&self, written: &ast::Expr) -> Result<Expr, Diagnostic> {
        let condition = self.engine.rules.condition(written)?;
        if condition.asks(|part| matches!(part, Expr::Fact(Fact::Throws | Fact::Repeats))) {
            let hint = "expect what follows from them: `expect turn P2`, or `expect hand 6, 6`";
            return Err(stuck(
                &written.span,
                "an example cannot ask for `throws` or `repeats`",
                hint,
            ));
        }
        Ok(condition.reduce(&mut |part| {
            let Expr::OfFall(numbers) = part else { return None };
            Some(Expr::Const(numbers[self.fall?]))
        }))
    }

    /// "`sticks` is 2", if the whole condition sets something against a plain number.
    fn number_compared(
        &self,
        written: &ast::Expr,
        condition: &Expr,
        seat: usize,
    ) -> Option<String> {
        let ExprKind::Comparison(left, _, right) = &written.kind else { return None };
        right.number()?;
        let test = if let Expr::Not(test) = condition { &**test } else { condition };
        let Expr::Binary(Op::Equal | Op::Less, sides) = test else { return None };
        let ([Expr::Const(_), number] | [number, Expr::Const(_)]) = &**sides else { return None };
        // The engine answers only yes or no, so the number is found one bit at a time.
        let is_below = |bound| {
            let test = Expr::Binary(Op::Less, Box::new([number.clone(), Expr::Const(bound)]));
            self.engine.holds_for(&test, &self.sitting.state, seat)
        };
        let value = (0..i32::BITS).rev().fold(i32::MIN, |known, bit| {
            let more = known.wrapping_add(1 << bit);
            if is_below(more) { known } else { more }
        });
        Some(format!("`{}` is {value}", left.span.text().trim()))
    }

    fn has_result(&self, seat: &Name, result: &Standing) -> Result<bool, Diagnostic> {
        let (engine, state) = (self.engine, &self.sitting.state);
        let seat = self.seat(seat)?;
        // A seat may have its place while the others play on.
        let rank = i32::from(engine.read(state, Variables::RANK, seat));
        let is_draw = engine.outcome(state).is_some_and(|it| it.is_draw());
        let score =
            |it: &ast::Scoring| engine.rules.number_in(&it.score, 0..=limits::COUNTER, "a score");
        let scored = usize::from(engine.read(state, Variables::SCORE, seat));
        Ok(match result {
            Standing::Wins(scoring) => {
                rank == 1
                    && !is_draw
                    && scoring.as_ref().map(score).transpose()?.is_none_or(|it| it == scored)
            }
            Standing::Loses => rank > 1,
            Standing::Ranks(expected) => rank == expected.value,
        })
    }

    fn result_text(&self) -> String {
        let (engine, state) = (self.engine, &self.sitting.state);
        let place = |seat: usize| match engine.read(state, Variables::RANK, seat) {
            0 => None,
            1 => Some(format!(
                "P{} wins scoring {}",
                seat + 1,
                engine.read(state, Variables::SCORE, seat)
            )),
            rank => Some(format!("P{} ranks {rank}", seat + 1)),
        };
        let places: Vec<String> = (0..engine.rules.seats.count).filter_map(place).collect();
        match engine.outcome(state) {
            Some(outcome) if outcome.is_draw() => "the game is drawn".into(),
            _ if places.is_empty() => "the game goes on".into(),
            _ => places.join(", "),
        }
    }

    fn expect_worth(&self, thrown: &Fall, values: &[ast::Expr]) -> Result<Surprise, Diagnostic> {
        let rules = &self.engine.rules;
        self.budget.spend(rules.falls.len());
        let (falls, mut expected) = (falls_of(thrown, rules)?, vec![]);
        for value in values {
            expected.push(rules.number_in(value, 0..=limits::VALUE, "a throw's value")? as u8);
        }
        expected.retain(|&value| value != 0);
        expected.sort_unstable();
        Ok(worth_otherwise(&falls, &expected, rules))
    }

    fn expect_same_worth(&self, thrown: &Fall, other: &Fall) -> Result<Surprise, Diagnostic> {
        let rules = &self.engine.rules;
        self.budget.spend(rules.falls.len());
        let (falls, others) = (falls_of(thrown, rules)?, falls_of(other, rules)?);
        let expected = values_of(others[0], rules);
        Ok(worth_otherwise(&[falls, others].concat(), &expected, rules))
    }
}

/// At least one. As in the table, a lone number is a face: as a value it could only be worth itself.
fn falls_of(thrown: &Fall, rules: &Rules) -> Result<Vec<usize>, Diagnostic> {
    let face = thrown.lone_number().and_then(|_| rules.falls_of_lone_die(thrown));
    match face.filter(|falls| !falls.is_empty()).map_or_else(|| rules.falls_meant(thrown), Ok)? {
        falls if falls.is_empty() => Err(rules.no_such_throw(&thrown.span)),
        falls => Ok(falls),
    }
}

fn values_of(fall: usize, rules: &Rules) -> Vec<u8> {
    let mut values = rules.throw_of(fall).map(|it| it.values.clone()).unwrap_or_default();
    values.sort_unstable();
    values
}

/// The first of the falls that is not worth the values.
fn worth_otherwise(falls: &[usize], values: &[u8], rules: &Rules) -> Surprise {
    let &fall = falls.iter().find(|&&fall| values_of(fall, rules) != values)?;
    let (text, values) = (rules.fall_text(fall), values_text(&values_of(fall, rules)));
    Some((format!("`{text}` is worth {values}"), rules.falls[fall].rows.clone()))
}
