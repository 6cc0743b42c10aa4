//! Lowers each statement about play to the core.

use super::{
    Core, Effect, Ending, Event, Expr, Fact, Fate, Holder, Op, Per, Prefer, RuleId, Spending, Test,
    Trigger, Variables, Who, Whose,
    scope::{Moment, Scope, misplaced},
};
use crate::syntax::{Code, Diagnostic, Node, Rule};

/// One statement being added to the core.
pub struct Lowering<'a, 'b> {
    pub core: &'a mut Core,
    pub scope: &'a Scope<'b>,
    pub rule: RuleId,
}

impl Lowering<'_, '_> {
    pub fn statement(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let (rule, before) = (self.rule, self.scope.at(Moment::BeforeMove));
        let both = |scope: &Scope| {
            Ok::<_, Diagnostic>(Expr::and([scope.truth(&body.children[1])?, scope.guard(body)?]))
        };
        match body.rule {
            Rule::bank_throws => self.core.spending = Spending::Banked,
            Rule::add_up_throws => self.core.spending = Spending::AddedUp,
            Rule::highest_starts => self.core.highest_starts = true,
            Rule::throw_again => {
                let scope = self.scope.at(Moment::Throw);
                let among = body
                    .child(Rule::throws)
                    .map_or(Ok(Expr::TRUE), |list| scope.throw_among(list))?;
                self.on(
                    Event::Throw,
                    Expr::and([among, scope.guard(body)?]),
                    vec![Effect::ThrowAgain],
                );
            }
            Rule::begin => self.begin(body)?,
            Rule::enter => self.enter(body)?,
            Rule::branch if body.has(Rule::when) || body.has(Rule::unless) => {
                let branch = self
                    .scope
                    .rules
                    .tracks
                    .branches
                    .iter()
                    .position(|name| Some(name) == body.name().as_ref());
                let taking = branch.map_or(Expr::FALSE, |branch| Expr::Fact(Fact::Taking(branch)));
                self.forbid(Expr::and([taking, before.guard(body)?.negated()]));
            }
            Rule::link => self.link(body)?,
            Rule::play_most => self.prefer(Expr::TRUE, Expr::Fact(Fact::Playable), false),
            Rule::forbid => {
                let condition = both(&before)?;
                if condition.asks(|part| matches!(part, Expr::Fact(Fact::Way(_)))) {
                    let hint = "give the action a `when` or an `unless` of its own";
                    let message = "`forbid` does not touch an action";
                    return Err(Diagnostic::error(Code::Misplaced, &body.span, message, hint));
                }
                self.forbid(condition)
            }
            Rule::optional => self.core.optionals.push(Test { rule, condition: both(&before)? }),
            Rule::prefer => {
                let scope = self.scope.at(Moment::Choosing);
                let (guard, score) = match body.children[1].rule {
                    Rule::k_highest => (scope.guard(body)?, scope.number(&body.children[2])?),
                    Rule::k_lowest => (
                        scope.guard(body)?,
                        Expr::binary(
                            Op::Subtract,
                            Expr::Const(0),
                            scope.number(&body.children[2])?,
                        ),
                    ),
                    _ if body.has(Rule::k_over) => {
                        let (better, worse) =
                            (scope.truth(&body.children[1])?, scope.truth(&body.children[3])?);
                        (Expr::and([Expr::or([better.clone(), worse]), scope.guard(body)?]), better)
                    }
                    _ => (Expr::TRUE, both(&scope)?),
                };
                self.prefer(guard, score, body.has(Rule::k_each));
            }
            Rule::allow => self.allow(body)?,
            Rule::action => self.action(body)?,
            Rule::on => self.trigger(body)?,
            Rule::ending => self.ending(body)?,
            Rule::rank_by => {
                self.core.rank_by = Some(Test { rule, condition: self.scope.number(body.last())? })
            }
            Rule::define => {
                // Its names are checked even if no rule uses it; what it may speak of is checked where it is used.
                let anywhere = Scope { has_victim: true, ..self.scope.at(Moment::Choosing) };
                anywhere.typed(body.last()).map(drop).or_else(|error| {
                    if error.code == Code::Misplaced { Ok(()) } else { Err(error) }
                })?;
            }
            _ => {}
        }
        self.fate(body);
        Ok(())
    }

    pub fn on(&mut self, event: Event, guard: Expr, effects: Vec<Effect>) {
        self.core.triggers[event].push(Trigger { rule: self.rule, guard, victims: None, effects });
    }

    pub fn forbid(&mut self, condition: Expr) {
        self.core.forbids.push(Test { rule: self.rule, condition: condition.unless_nested() });
    }

    fn prefer(&mut self, guard: Expr, score: Expr, for_each_value: bool) {
        self.core.prefers.push(Prefer { rule: self.rule, guard, score, for_each_value });
    }

    fn begin(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let set = |whose, mark| {
            vec![Effect::Set(
                Variables::WAITING,
                Holder::Player(Who::Relative(whose)),
                Expr::Const(mark),
            )]
        };
        let waiting =
            Expr::Var(Variables::WAITING, Holder::Player(Who::Relative(Whose::Own))).at_least(1);
        let begins = self.scope.throw_among(body.last())?;
        self.on(Event::Start, Expr::TRUE, set(Whose::Own, 1));
        self.on(
            Event::Throw,
            Expr::and([begins.clone().negated(), waiting.clone()]),
            vec![Effect::Cancel(1)],
        );
        self.on(
            Event::Throw,
            Expr::and([begins, waiting]),
            set(if body.has(Rule::k_together) { Whose::Anyone } else { Whose::Own }, 0),
        );
        Ok(())
    }

    fn ending(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let result = match body.children[0].rule {
            Rule::k_win => Fate::Win,
            Rule::k_lose => Fate::Lose,
            Rule::k_draw => Fate::Draw,
            _ => Fate::End,
        };
        if let Some(play) =
            body.child(Rule::k_play).filter(|_| matches!(result, Fate::Draw | Fate::End))
        {
            return Err(misplaced(play, "only `win` and `lose` can let the others play on"));
        }
        if let Some(scoring) = body.child(Rule::scoring).filter(|_| result == Fate::Draw) {
            return Err(misplaced(scoring, "only a winner scores, and a draw has none"));
        }
        let score =
            body.child(Rule::scoring).map(|score| self.scope.number(score.last())).transpose()?;
        let condition = self.scope.guard(body)?;
        let is_throwers = condition.asks(|part| match part {
            Expr::Var(id, _) => self.scope.rules.variables.all[*id].per == Per::Turn,
            Expr::Fact(fact) => matches!(fact, Fact::Throws | Fact::Repeats | Fact::Hand),
            other => matches!(other, Expr::OfFall(_)),
        });
        let ending = Ending {
            rule: self.rule,
            result,
            condition,
            is_throwers,
            score,
            play_on: body.has(Rule::k_play),
        };
        self.core.endings.push(ending);
        Ok(())
    }

    /// The effects `win` and `lose` leave a mark, which an ending in the statement's place reads.
    fn fate(&mut self, body: &Node) {
        let Some((fate, fated)) =
            body.last().child(Rule::fate).zip(self.scope.rules.variables.fated)
        else {
            return;
        };
        let mark = Expr::Var(fated, Holder::Player(Who::Relative(Whose::Own)));
        let condition = Expr::binary(Op::Equal, mark, Expr::Const(self.rule as i32 + 1));
        let result = if fate.has(Rule::k_win) { Fate::Win } else { Fate::Lose };
        self.core.endings.push(Ending {
            rule: self.rule,
            result,
            condition,
            score: None,
            play_on: result == Fate::Lose && self.scope.rules.seats.sides() > 2,
            is_throwers: false,
        });
    }
}
