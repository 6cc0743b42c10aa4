//! What an example can expect of a position, a throw and a result.

use super::script::{Script, hand_text, stuck, values_text};
use crate::{
    engine::State,
    limits,
    rules::{Expr, Fact, Op, RuleId, Variables},
    syntax::{Code, Diagnostic, Node, Rule},
};

/// What happened instead of what was expected, and the rules that did it; none if all is well.
pub type Surprise = Option<(String, Vec<RuleId>)>;

impl Script<'_> {
    pub fn expect(&self, what: &Node) -> Result<(), Diagnostic> {
        let (engine, state) = (self.engine, &self.sitting.state);
        let unless =
            |is_met: bool, instead: String| (!is_met).then(|| (instead, self.fired.clone()));
        let surprise = match what.rule {
            Rule::expect_that => {
                let condition = self.with_last_throw(what.last())?;
                let seat = self.player.unwrap_or(state.seat());
                (!engine.holds_for(&condition, state, seat)).then(|| {
                    let instead = self.number_compared(what.last(), &condition, seat);
                    let instead = instead.unwrap_or("it is not so".into());
                    (format!("{instead} for P{}", seat + 1), self.fired.clone())
                })
            }
            Rule::expect_turn if state.is_over() => unless(false, self.result_text()),
            Rule::expect_turn => {
                let is_met = self.seat(what.last())? == state.seat();
                let instead = format!("it is P{}'s turn", state.seat() + 1);
                (!is_met).then(|| {
                    (instead, [self.rules_of(Rule::throw_again), self.fired.clone()].concat())
                })
            }
            Rule::expect_hand => {
                let mut values: Vec<i32> = what.all(Rule::number).map(Node::number).collect();
                values.sort_unstable();
                let holds = |it: &State| {
                    it.turn.hand.values().iter().map(|&it| i32::from(it)).eq(values.clone())
                };
                let unplayed = self.sitting.unplayed.as_ref().filter(|_| !values.is_empty());
                let instead = format!("the hand holds {}", hand_text(unplayed.unwrap_or(state)));
                unless(holds(state) || unplayed.is_some_and(holds), instead)
            }
            Rule::expect_draw => {
                unless(engine.outcome(state).is_some_and(|it| it.is_draw()), self.result_text())
            }
            Rule::expect_unfinished => unless(!state.is_over(), self.result_text()),
            Rule::expect_result if !state.is_over() => {
                (!self.has_result(what)?).then(|| (self.result_text(), self.rules_of(Rule::ending)))
            }
            Rule::expect_result => unless(self.has_result(what)?, self.result_text()),
            Rule::expect_at => {
                let seat = self.seat(&what.children[0])?;
                let owner = engine.rules.seats.owner[seat];
                let is_met = engine.has_pieces(state, owner, &what.last().span)?;
                unless(is_met, format!("the position is `{}`", engine.position(state)))
            }
            Rule::expect_value => self.expect_value(what)?,
            Rule::expect_track => self.expect_track(what)?,
            Rule::expect_chance => self.expect_chance(what)?,
            _ => self.expect_of_moves(what)?,
        };
        let Some((instead, rules)) = surprise else { return Ok(()) };
        let expected = what.word().split_whitespace().collect::<Vec<_>>().join(" ");
        let message = format!("expected `{expected}`, but {instead}");
        let hint = "mend the rule, or the example";
        Err(self.blame(Diagnostic::error(Code::ExampleFailed, &what.span, message, hint), &rules))
    }

    /// A state remembers only as much of the dice as the rules need, so the example supplies the rest.
    fn with_last_throw(&self, node: &Node) -> Result<Expr, Diagnostic> {
        let condition = self.engine.rules.condition(node)?;
        if condition.asks(|part| matches!(part, Expr::Fact(Fact::Throws | Fact::Repeats))) {
            let hint = "expect what follows from them: `expect turn P2`, or `expect hand 6, 6`";
            return Err(stuck(node, "an example cannot ask for `throws` or `repeats`", hint));
        }
        Ok(condition.reduce(&mut |part| match part {
            Expr::OfFall(numbers) => Some(Expr::Const(numbers[self.fall?])),
            _ => None,
        }))
    }

    /// "`sticks` is 2", if the whole condition sets something against a plain number.
    fn number_compared(&self, node: &Node, condition: &Expr, seat: usize) -> Option<String> {
        let is_whole = |it: &&Node| it.span.text().trim() == node.span.text().trim();
        let comparison = node
            .descendants()
            .into_iter()
            .filter(is_whole)
            .find(|it| it.rule == Rule::comparison)?;
        comparison.last().span.text().trim().parse::<i32>().ok()?;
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
        Some(format!("`{}` is {value}", comparison.children[0].span.text().trim()))
    }

    fn has_result(&self, what: &Node) -> Result<bool, Diagnostic> {
        let (engine, state) = (self.engine, &self.sitting.state);
        let seat = self.seat(&what.children[0])?;
        // A seat may have its place while the others play on.
        let rank = i32::from(engine.read(state, Variables::RANK, seat));
        let is_draw = engine.outcome(state).is_some_and(|it| it.is_draw());
        let score = what
            .child(Rule::scoring)
            .map(|it| engine.rules.number_in(it.last(), 0..=limits::COUNTER, "a score"));
        let scored = usize::from(engine.read(state, Variables::SCORE, seat));
        Ok(match what.children[1].rule {
            Rule::k_wins => {
                rank == 1 && !is_draw && score.transpose()?.is_none_or(|it| it == scored)
            }
            Rule::k_loses => rank > 1,
            _ => rank == what.last().number(),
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

    fn expect_value(&self, what: &Node) -> Result<Surprise, Diagnostic> {
        let rules = &self.engine.rules;
        self.budget.spend(rules.falls.len());
        let values_of = |fall: usize| {
            let mut values = rules.throw_of(fall).map(|it| it.values.clone()).unwrap_or_default();
            values.sort_unstable();
            values
        };
        // As in the table, a lone number is a face: as a value it could only be worth itself.
        let face = |thrown: &Node| {
            let is_number = thrown.plain_text().parse::<u32>().is_ok();
            rules.falls_of_lone_die(thrown).filter(|falls| is_number && !falls.is_empty())
        };
        let falls_of =
            |thrown: &Node| match face(thrown).map_or_else(|| rules.falls_meant(thrown), Ok)? {
                falls if falls.is_empty() => Err(rules.no_such_throw(thrown)),
                falls => Ok(falls),
            };
        let mut falls = falls_of(&what.children[1])?;
        let mut expected = vec![];
        if what.has(Rule::k_same) {
            let others = falls_of(what.last())?;
            expected = values_of(others[0]);
            falls.extend(others);
        } else {
            for value in what.children.iter().skip_while(|it| it.rule != Rule::p_equals).skip(1) {
                expected.push(rules.number_in(value, 0..=limits::VALUE, "a throw's value")? as u8);
            }
            expected.retain(|&value| value != 0);
            expected.sort_unstable();
        }
        Ok(falls.into_iter().find(|&fall| values_of(fall) != expected).map(|fall| {
            let (text, values) = (rules.fall_text(fall), values_text(&values_of(fall)));
            (format!("`{text}` is worth {values}"), rules.falls[fall].rows.clone())
        }))
    }
}
