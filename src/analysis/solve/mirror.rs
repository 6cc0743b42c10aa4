//! Whether a game is the same from both seats, so that half of its states stand for the rest.
//!
//! It is read from the rules, and errs towards no: whatever names a seat or a one-sided place, or could
//! depend on whose pieces are listed first, rules it out.

use crate::rules::{
    Effect, Expr, Fact, Holder, Per, Pick, Place, Region, Rules, Selector, SpaceId, Step, StepId,
    Track, Way, Who, Whose, Zone,
};

pub struct Mirror {
    /// How far the second owner's steps lie after the first's.
    steps: usize,
    /// The space that is to one player what each is to the other.
    spaces: Vec<SpaceId>,
    /// The same for the cells of marks and counters.
    pub cells: Vec<usize>,
}

impl Mirror {
    pub fn of(rules: &Rules) -> Option<Mirror> {
        let (seats, tracks, variables) = (&rules.seats, &rules.tracks, &rules.variables);
        let is_plain_pair = (seats.count, seats.owners, seats.sides()) == (2, 2, 2)
            && tracks.of_owner[0].len() == tracks.of_owner[1].len()
            && variables.stack.mask == 0
            && variables.before_moves.is_none()
            && rules.core.series.is_none();
        is_plain_pair.then_some(())?;
        let steps = tracks.of_owner[0].len();
        let mut spaces = Vec::from_iter(0..rules.board.spaces.len());
        for (one, other) in tracks.steps.iter().zip(&tracks.steps[steps..]) {
            if let Some((one, other)) = one.space().zip(other.space()) {
                (spaces[one], spaces[other]) = (other, one);
            }
        }
        let mut cells = Vec::from_iter(0..variables.cells);
        for variable in &variables.all {
            let first = variable.cell;
            match variable.per {
                Per::Player | Per::Team | Per::Seat => cells.swap(first, first + 1),
                Per::Space => {
                    (0..spaces.len()).for_each(|at| cells[first + at] = first + spaces[at])
                }
                Per::Piece | Per::Turn | Per::Game => {}
            }
        }
        let mirror = Mirror { steps, spaces, cells };
        (mirror.keeps_equipment(rules) && mirror.keeps_play(rules)).then_some(mirror)
    }

    #[inline]
    pub fn step(&self, step: StepId) -> StepId {
        if step < self.steps { step + self.steps } else { step - self.steps }
    }

    fn keeps_equipment(&self, rules: &Rules) -> bool {
        let tracks = &rules.tracks;
        let step = |it: StepId| self.step(it);
        let are_twin_tracks = |one: &Track, other: &Track| {
            (&one.name, one.goes_off, one.repeats_from, one.branch)
                == (&other.name, other.goes_off, other.repeats_from, other.branch)
                && one.steps.iter().map(|&it| step(it)).eq(other.steps.iter().copied())
                && one.goal.map(|it| self.spaces[it]) == other.goal
                && one.reserve.map(step) == other.reserve
        };
        let are_twin_steps = |one: &Step, other: &Step| {
            let zone = one.space().map_or(one.zone, |it| Zone::Board(self.spaces[it]));
            let track = |of: &Step| of.track.map(|it| &tracks.tracks[it]);
            (zone, one.number, one.previous.map(step)) == (other.zone, other.number, other.previous)
                && one.next.iter().map(|&(to, by)| (step(to), by)).eq(other.next.iter().copied())
                && match (track(one), track(other)) {
                    (Some(one), Some(other)) => are_twin_tracks(one, other),
                    (one, other) => one.is_none() && other.is_none(),
                }
        };
        (0..self.spaces.len()).all(|it| self.spaces[self.spaces[it]] == it)
            && (0..2 * self.steps)
                .all(|it| are_twin_steps(&tracks.steps[it], &tracks.steps[step(it)]))
            && tracks.of(0).count() == tracks.of(1).count()
            && tracks.of(0).zip(tracks.of(1)).all(|(one, other)| are_twin_tracks(one, other))
            && rules.kinds.iter().all(|kind| {
                !kind.is_neutral
                    && kind.starts[0].iter().map(|&it| step(it)).eq(kind.starts[1].iter().copied())
                    && kind.reserves[0].map(step) == kind.reserves[1]
            })
    }

    fn keeps_play(&self, rules: &Rules) -> bool {
        let core = &rules.core;
        let keeps_way = |way: &Way| match way {
            Way::By { least, most, .. } => self.keeps(least) && self.keeps(most),
            Way::To(place) => self.keeps_place(place),
            Way::Table(rows) => {
                rows.iter().all(|(from, to)| self.keeps_steps(from) && self.keeps_place(to))
            }
            Way::Together(distance) => self.keeps(distance),
            Way::Split { .. } | Way::Action(_) => true,
        };
        let mut copy = core.clone();
        let exprs = copy.exprs_mut();
        // Asked where an action of no piece lands, the engine answers for the first piece of the first seat.
        let asks_of_any_move = !core.optionals.is_empty()
            || !core.prefers.is_empty()
            || exprs.iter().any(|it| it.contains(|part| matches!(part, Expr::CanMove(..))));
        !(asks_of_any_move && core.actions().any(|it| !it.of_piece))
            && exprs.iter().all(|it| self.keeps(it))
            && rules.dice.iter().all(|set| self.keeps(&set.when))
            && core.stops.iter().all(|(_, steps)| self.keeps_steps(steps))
            && core.allows.iter().all(|allow| keeps_way(&allow.way))
            && core.effects().chain(&core.afresh).all(|it| self.keeps_effect(it))
            && core.triggers.all().flat_map(|it| &it.victims).all(|it| self.keeps_order(it))
    }

    fn keeps_effect(&self, effect: &Effect) -> bool {
        let acts_alike = |holder: &Holder| {
            self.keeps_holder(holder)
                && if let Holder::Pieces(pieces) = holder { self.keeps_order(pieces) } else { true }
        };
        let is_one_purse =
            |holder: &Holder| *holder != Holder::Player(Who::Relative(Whose::Anyone));
        effect.clone().exprs_mut().into_iter().all(|it| self.keeps(it))
            && effect.holder().is_none_or(acts_alike)
            && match effect {
                Effect::Send(_, place) | Effect::MoveTo(place) => self.keeps_place(place),
                Effect::Pay(purses, _) => {
                    purses.iter().all(|(_, it)| is_one_purse(it) && self.keeps_holder(it))
                }
                Effect::GiveHand(who) | Effect::GiveTurn(who) => is_relative(*who),
                Effect::Carry(_) | Effect::Split(_) | Effect::TakeControl(_) | Effect::TakeBack => {
                    false
                }
                Effect::MoveBy(..)
                | Effect::Set(..)
                | Effect::Add(..)
                | Effect::Recall(_)
                | Effect::Choose(_)
                | Effect::AddToHand { .. }
                | Effect::TakeFromHand(_)
                | Effect::ThrowAgain
                | Effect::ThrowNow
                | Effect::Cancel(_)
                | Effect::ClearHand
                | Effect::EndTurn => true,
            }
    }

    fn keeps(&self, expr: &Expr) -> bool {
        !expr.contains(|part| !self.keeps_part(part))
    }

    /// Not the conditions and numbers within it.
    fn keeps_part(&self, part: &Expr) -> bool {
        match part {
            Expr::Fact(fact) => !matches!(fact, Fact::Player | Fact::Thrower),
            Expr::In(_, region) | Expr::Passing(region) => self.keeps_region(region),
            Expr::Var(_, holder) | Expr::KindOf(holder) => self.keeps_holder(holder),
            Expr::Count(pieces) => self.keeps_pieces(pieces),
            Expr::Holding(region, _, pieces) | Expr::InARow(region, _, pieces) => {
                self.keeps_region(region) && self.keeps_pieces(pieces)
            }
            Expr::CanMove(who, ..) => is_relative(*who),
            Expr::Tally(..) | Expr::TallyIn { .. } | Expr::CellIn { .. } => false,
            Expr::Const(_)
            | Expr::Not(_)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Binary(..)
            | Expr::OfFall(_)
            | Expr::OfValue(_)
            | Expr::StepOf(_)
            | Expr::Afterwards(_)
            | Expr::FieldIn { .. } => true,
        }
    }

    fn keeps_holder(&self, holder: &Holder) -> bool {
        match holder {
            Holder::Pieces(pieces) => self.keeps_pieces(pieces),
            Holder::Player(who) => is_relative(*who),
            Holder::Space(space) => self.spaces[*space] == *space,
            Holder::Piece | Holder::It | Holder::Victim | Holder::SpaceAt(_) | Holder::Game => true,
        }
    }

    fn keeps_pieces(&self, pieces: &Selector) -> bool {
        pieces.only.is_none()
            && (pieces.whose != Whose::Anyone || pieces.pick == Pick::All)
            && pieces.regions.iter().all(|(region, _)| self.keeps_region(region))
    }

    /// For pieces that are dealt with one after another.
    fn keeps_order(&self, pieces: &Selector) -> bool {
        pieces.whose != Whose::Anyone && self.keeps_pieces(pieces)
    }

    fn keeps_region(&self, region: &Region) -> bool {
        match region {
            Region::Fixed(steps) => self.keeps_steps(steps),
            Region::Union(parts) => parts.iter().all(|it| self.keeps_region(it)),
            Region::Steps(_)
            | Region::TheirSteps(..)
            | Region::At(_)
            | Region::Passed
            | Region::Stack => true,
        }
    }

    fn keeps_place(&self, place: &Place) -> bool {
        match place {
            Place::Space { space, .. } => self.spaces[*space] == *space,
            Place::Step(number) => self.keeps(number),
            Place::Free(_, steps) => self.keeps_steps(steps),
            Place::Start
            | Place::Reserve
            | Place::Finished
            | Place::Captured
            | Place::From
            | Place::Track(_) => true,
        }
    }

    fn keeps_steps(&self, steps: &[bool]) -> bool {
        steps[..self.steps] == steps[self.steps..]
    }
}

fn is_relative(who: Who) -> bool {
    !matches!(who, Who::Seat(_))
}
