//! Evaluates conditions and numbers in a state.

use super::{Edge, Engine, Move, Sort, State, effort::spend};
use crate::rules::{
    Expr, Fact, Holder, Op, Per, Region, Selector, Spot, StepId, VarId, Who, Whose,
};

/// Whose point of view a rule is read from, and the move that it is about.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub edge: &'a Edge,
    pub seat: usize,
    pub owner: usize,
    pub from: StepId,
    pub to: StepId,
    pub passed: StepId,
    /// Indices into the pieces.
    pub piece: usize,
    pub it: usize,
    pub victim: usize,
    pub value: u8,
    pub count: u8,
    pub playable: u8,
    pub backward: bool,
    /// A rule has just moved the piece on, and that took it round its track.
    pub laps_onward: bool,
    pub has_captured: bool,
    pub is_trying: bool,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn of_seat(engine: &'a Engine, seat: usize) -> Context<'a> {
        Context::new(&engine.edges[0], seat, engine.rota.owner(seat))
    }

    /// For what can be known of an edge at load.
    pub fn of_edge(engine: &Engine, edge: &'a Edge) -> Context<'a> {
        Context::new(edge, 0, engine.rules.tracks.steps[usize::from(edge.from)].owner)
    }

    #[inline(always)]
    pub fn of_move(engine: &'a Engine, state: &State, made: Move) -> Context<'a> {
        let (edge, seat, piece) = (engine.edge(made), state.seat(), usize::from(made.piece));
        let mut context = Context {
            piece,
            value: made.value,
            count: made.count,
            ..Context::new(edge, seat, engine.rota.owner(seat))
        };
        if edge.sort == Sort::Action {
            (context.from, context.to) = (state.step(piece), state.step(piece));
        }
        context
    }

    #[inline]
    fn new(edge: &'a Edge, seat: usize, owner: usize) -> Context<'a> {
        let (from, to) = (usize::from(edge.from), usize::from(edge.to));
        let (value, backward) = (edge.value, edge.backward);
        Context {
            edge,
            seat,
            owner,
            from,
            to,
            passed: to,
            piece: 0,
            it: 0,
            victim: 0,
            value,
            count: 1,
            playable: 0,
            backward,
            laps_onward: false,
            has_captured: false,
            is_trying: false,
        }
    }

    #[inline]
    pub fn step(&self, spot: Spot, state: &State) -> StepId {
        match spot {
            Spot::From => self.from,
            Spot::To => self.to,
            Spot::Passed => self.passed,
            Spot::It => state.step(self.it),
            Spot::Victim => state.step(self.victim),
        }
    }
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

impl Engine {
    /// Whether a condition holds, with `own` meaning a seat's.
    #[inline(never)]
    pub fn holds_for(&self, condition: &Expr, state: &State, seat: usize) -> bool {
        self.holds(condition, state, &Context::of_seat(self, seat))
    }

    #[inline(never)]
    pub(super) fn holds_of_move(
        &self,
        condition: &Expr,
        made: Move,
        state: &State,
        is_trying: bool,
    ) -> bool {
        self.holds(condition, state, &Context { is_trying, ..Context::of_move(self, state, made) })
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: &Expr, state: &State, context: &Context) -> bool {
        match *condition {
            Expr::Const(truth) => truth != 0,
            _ => self.test(condition, state, context),
        }
    }

    /// This has no loop, and leaves all but the simplest cases to other functions, so that calling it costs little.
    #[inline(never)]
    fn test(&self, condition: &Expr, state: &State, context: &Context) -> bool {
        if let Some(truth) = at_a_glance(condition, state, context.owner) {
            return truth;
        }
        match condition {
            Expr::FieldIn { field, bounds } => bounds.hold(field.get(state.pieces[context.piece])),
            Expr::In(Spot::From, Region::Fixed(steps)) => steps[context.from],
            Expr::In(Spot::To, Region::Fixed(steps)) => steps[context.to],
            Expr::And(parts) => self.all_hold(parts, state, context),
            Expr::Or(parts) => self.any_holds(parts, state, context),
            Expr::Not(inner) => self.fails(inner, state, context),
            Expr::Binary(op, sides) => self.compare(*op, sides, state, context),
            _ => self.is_not_zero(condition, state, context),
        }
    }

    #[inline(never)]
    fn all_hold(&self, parts: &[Expr], state: &State, context: &Context) -> bool {
        spend(parts.len());
        parts.iter().all(|part| {
            at_a_glance(part, state, context.owner)
                .unwrap_or_else(|| self.test(part, state, context))
        })
    }

    #[inline(never)]
    fn any_holds(&self, parts: &[Expr], state: &State, context: &Context) -> bool {
        spend(parts.len());
        parts.iter().any(|part| self.test(part, state, context))
    }

    #[inline(never)]
    fn fails(&self, condition: &Expr, state: &State, context: &Context) -> bool {
        !self.test(condition, state, context)
    }

    #[inline(never)]
    fn is_not_zero(&self, expr: &Expr, state: &State, context: &Context) -> bool {
        match *expr {
            Expr::TallyIn { whose, lane, bounds } => {
                bounds.hold(self.tally(whose, lane, state, context.owner))
            }
            _ => self.number(expr, state, context) != 0,
        }
    }

    #[inline(never)]
    fn compare(&self, op: Op, sides: &[Expr; 2], state: &State, context: &Context) -> bool {
        spend(1);
        match (op, sides) {
            (Op::Less, [Expr::Const(below), Expr::Count(pieces)]) => {
                self.count(pieces, below.saturating_add(1), state, context) > *below
            }
            (Op::Less, [Expr::Const(below), Expr::Holding(region, least, pieces)]) => {
                self.spaces_holding(region, *least, pieces, state, context) > *below
            }
            (Op::Less, [Expr::Fact(fact), Expr::Const(above)]) => {
                self.fact(*fact, state, context) < *above
            }
            _ => self.calculate(op, sides, state, context) != 0,
        }
    }

    #[inline(never)]
    fn calculate(&self, op: Op, sides: &[Expr; 2], state: &State, context: &Context) -> i32 {
        spend(1);
        op.apply(self.number(&sides[0], state, context), self.number(&sides[1], state, context))
    }

    #[inline(always)]
    pub(super) fn number(&self, expr: &Expr, state: &State, context: &Context) -> i32 {
        match expr {
            Expr::Const(number) => *number,
            Expr::Fact(Fact::Value) => i32::from(context.value),
            Expr::StepOf(Spot::From) => i32::from(self.steps[context.from].number),
            Expr::StepOf(Spot::To) => i32::from(self.steps[context.to].number),
            Expr::Binary(op, sides) => self.calculate(*op, sides, state, context),
            Expr::Fact(Fact::Playable) => i32::from(context.playable),
            _ => self.compound(expr, state, context),
        }
    }

    #[inline(always)]
    pub(super) fn tally(&self, whose: Whose, lane: u8, state: &State, owner: usize) -> u32 {
        bits(self.owner_masks[owner][whose as usize]).map(|owner| state.tally(owner, lane)).sum()
    }

    #[inline(never)]
    fn compound(&self, expr: &Expr, state: &State, context: &Context) -> i32 {
        spend(1);
        match expr {
            Expr::Not(_)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::TallyIn { .. }
            | Expr::FieldIn { .. }
            | Expr::CellIn { .. } => i32::from(self.holds(expr, state, context)),

            Expr::Fact(fact) => self.fact(*fact, state, context),
            Expr::OfFall(table) => of_fall(table, state),
            Expr::StepOf(spot) => i32::from(self.steps[context.step(*spot, state)].number),
            Expr::Var(id, holder) => self.variable(*id, holder, state, context),
            Expr::Tally(whose, lane) => self.tally(*whose, *lane, state, context.owner) as i32,
            _ => self.costly(expr, state, context),
        }
    }

    #[inline(never)]
    fn costly(&self, expr: &Expr, state: &State, context: &Context) -> i32 {
        match expr {
            Expr::In(spot, region) => {
                let piece = match spot {
                    Spot::It => context.it,
                    Spot::Victim => context.victim,
                    _ => context.piece,
                };
                i32::from(self.is_in(region, context.step(*spot, state), piece, state, context))
            }
            Expr::KindOf(holder) => {
                self.rules.variables.kind.get(state.pieces[piece_held(holder, context)]) as i32
            }
            Expr::Count(selector) => self.count(selector, i32::MAX, state, context),
            Expr::Holding(region, least, selector) => {
                self.spaces_holding(region, *least, selector, state, context)
            }
            Expr::Passing(region) => {
                i32::from(self.path(context.edge).iter().any(|&step| {
                    self.is_in(region, usize::from(step), context.piece, state, context)
                }))
            }
            Expr::CanMove(who, how, with_hand) => i32::from(
                bits(self.seats(*who, state, context))
                    .any(|seat| self.can_move(seat, how, *with_hand, state, context.is_trying)),
            ),
            Expr::Afterwards(condition) => {
                i32::from(self.holds_afterwards(condition, state, context))
            }
            _ => unreachable!("`number` and `compound` take the rest"),
        }
    }

    #[inline]
    fn fact(&self, fact: Fact, state: &State, context: &Context) -> i32 {
        match fact {
            Fact::Value => i32::from(context.value),
            Fact::Distance => i32::from(context.edge.distance),
            Fact::Overshooting => i32::from(context.edge.overshoots),
            Fact::Lapping => i32::from(context.edge.laps || context.laps_onward),
            Fact::Backward => i32::from(context.backward),
            Fact::Way(rule) => i32::from(self.allowed_by(context.edge) == rule),
            Fact::Taking(branch) => (context.edge.branches >> branch & 1) as i32,
            Fact::Stack => {
                (self.stack_of(state, context.piece).count() as i32).max(i32::from(context.count))
            }
            Fact::Playable => i32::from(context.playable),
            Fact::Throws => i32::from(state.turn.throws),
            Fact::Repeats => i32::from(state.turn.repeats),
            Fact::Hand => state.turn.hand.len() as i32,
            Fact::Player => context.seat as i32 + 1,
            Fact::HasCaptured => i32::from(context.has_captured),
            Fact::Trying => i32::from(context.is_trying),
        }
    }

    #[inline]
    fn variable(&self, id: VarId, holder: &Holder, state: &State, context: &Context) -> i32 {
        let variable = &self.rules.variables.all[id];
        let mut sum = 0;
        match holder {
            Holder::Piece | Holder::It | Holder::Victim => {
                sum = variable.field.get(state.pieces[piece_held(holder, context)]) as i32
            }
            Holder::Player(Who::Relative(Whose::Own)) if variable.per == Per::Player => {
                sum = i32::from(state.cells[variable.cell + context.owner])
            }
            Holder::Pieces(selector) => self.select_while(selector, state, context, &mut |piece| {
                sum += variable.field.get(state.pieces[piece]) as i32;
                true
            }),
            _ => self
                .cells_of(id, holder, state, context)
                .for_each(|cell| sum += i32::from(state.cells[cell])),
        }
        sum
    }

    /// Where a variable is kept for a holder that is not a piece.
    pub(super) fn cells_of(
        &self,
        id: VarId,
        holder: &Holder,
        state: &State,
        context: &Context,
    ) -> impl Iterator<Item = usize> + use<> {
        let variable = &self.rules.variables.all[id];
        let (first, mask) = match holder {
            Holder::Player(who) if variable.per == Per::Team => (
                0,
                bits(self.seats(*who, state, context))
                    .fold(0, |mask, seat| mask | 1 << self.rules.seats.side[seat]),
            ),
            Holder::Player(who) if variable.per == Per::Seat => {
                (0, self.seats(*who, state, context))
            }
            Holder::Player(who) => (
                0,
                bits(self.seats(*who, state, context))
                    .fold(0, |mask, seat| mask | 1 << self.rules.seats.owner[seat]),
            ),
            Holder::SpaceAt(spot) => self.rules.tracks.steps[context.step(*spot, state)]
                .space()
                .map_or((0, 0), |space| (space, 1)),
            Holder::Space(space) => (*space, 1),
            _ => (0, 1),
        };
        let first = variable.cell + first;
        bits(mask).map(move |index| first + index)
    }

    #[inline]
    pub(super) fn selected_owners(&self, selector: &Selector, context: &Context) -> u32 {
        self.owner_masks[context.owner][selector.whose as usize]
            & selector.only.map_or(u32::MAX, |owner| 1 << owner)
    }

    /// The seats meant, one bit each.
    pub(super) fn seats(&self, who: Who, state: &State, context: &Context) -> u32 {
        let seats = &self.rules.seats;
        let those = |test: &dyn Fn(usize) -> bool| {
            (0..seats.count).filter(|&seat| test(seat)).map(|seat| 1 << seat).sum()
        };
        let is_friend = |seat: usize| seats.side[seat] == seats.side[context.seat];
        match who {
            Who::Relative(Whose::Own) => 1 << context.seat,
            Who::Relative(whose) if seats.count == seats.owners => {
                self.owner_masks[context.seat][whose as usize]
            }
            Who::Relative(Whose::Enemy) => those(&|seat| !is_friend(seat)),
            Who::Relative(Whose::Partner) => those(&|seat| is_friend(seat) && seat != context.seat),
            Who::Relative(Whose::Team) => those(&is_friend),
            Who::Relative(Whose::Anyone) => those(&|_| true),
            Who::Next => 1 << self.next_seat(state, context.seat),
            Who::Seat(seat) => those(&|other| other == seat),
            Who::OwnerOf(spot) => {
                let owner =
                    self.owner_of(if spot == Spot::It { context.it } else { context.victim });
                those(&|seat| seats.owner[seat] == owner)
            }
        }
    }
}

#[inline]
pub(super) fn piece_held(holder: &Holder, context: &Context) -> usize {
    match holder {
        Holder::It => context.it,
        Holder::Victim => context.victim,
        _ => context.piece,
    }
}

/// Whether a condition holds, if it is one of those that need no [`Context`].
#[inline(always)]
pub(super) fn at_a_glance(condition: &Expr, state: &State, owner: usize) -> Option<bool> {
    Some(match *condition {
        Expr::TallyIn { whose: Whose::Own, lane, bounds } => bounds.hold(state.tally(owner, lane)),
        Expr::CellIn { cell, per_owner, bounds } => {
            bounds.hold(u32::from(state.cells[cell as usize + usize::from(per_owner) * owner]))
        }
        Expr::OfFall(ref table) => of_fall(table, state) != 0,
        _ => return None,
    })
}

#[inline(always)]
fn of_fall(table: &[i32], state: &State) -> i32 {
    state.turn.fall.map_or(0, |fall| table[usize::from(fall)])
}
