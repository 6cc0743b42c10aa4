//! Finds the pieces that a selector takes.

use super::{
    Engine, Piece, State,
    effort::spend,
    eval::{Context, bits},
    state::step_of,
};
use crate::rules::{Bounds, Expr, Field, Pick, Region, Selector, Spot, StepId, Without};
use std::cmp::Reverse;

/// As much of a selector as can be tested in a few instructions a piece.
struct Sieve<'a> {
    selector: &'a Selector,
    mask: u32,
    marks: u32,
    fixed: Option<&'a [bool]>,
    place: Where,
    /// The selector asks for more than this.
    is_partial: bool,
}

#[derive(Clone, Copy)]
enum Where {
    Anywhere,
    /// On the space that a cell counts.
    Crowd(u32),
    Numbered(Bounds),
}

/// A selector's fixed region, which comes first if it has one, and its others.
#[inline(always)]
pub(super) fn regions_of(selector: &Selector) -> (Option<&[bool]>, &[(Region, bool)]) {
    match &selector.regions[..] {
        [(Region::Fixed(steps), true), others @ ..] => (Some(steps), others),
        others => (None, others),
    }
}

#[inline(always)]
pub(super) fn has_fields(piece: Piece, fields: &[(Field, u32, bool)]) -> bool {
    fields.iter().all(|&(field, value, wanted)| (field.get(piece) == value) == wanted)
}

impl Engine {
    /// Whether a piece on a step is in a region.
    #[inline(never)]
    pub(super) fn is_in(
        &self,
        region: &Region,
        step: StepId,
        piece: usize,
        state: &State,
        context: &Context,
    ) -> bool {
        let shares_space = |other: StepId| {
            self.steps[step].on_board && self.steps[other].crowd == self.steps[step].crowd
        };
        match region {
            Region::Fixed(steps) => steps[step],
            Region::At(spot) => shares_space(context.step(*spot, state)),
            Region::Passed => {
                self.path(context.edge).iter().any(|&passed| shares_space(usize::from(passed)))
            }
            Region::Stack => self.share_stack(state, piece, context.piece),
            Region::Steps(ends) => {
                let [least, most] = self.ends_of(ends, state, context);
                (least..=most).contains(&i32::from(self.steps[step].number))
            }
            Region::Union(parts) => {
                parts.iter().any(|part| self.is_in(part, step, piece, state, context))
            }
        }
    }

    /// Adds the pieces that a selector takes to a list.
    #[inline(always)]
    pub(super) fn select(
        &self,
        selector: &Selector,
        state: &State,
        context: &Context,
        list: &mut Vec<usize>,
    ) {
        self.select_while(selector, state, context, &mut |piece| {
            list.push(piece);
            true
        });
    }

    /// Calls `found` with each piece that a selector takes, until it returns false.
    #[inline(never)]
    pub(super) fn select_while(
        &self,
        selector: &Selector,
        state: &State,
        context: &Context,
        found: &mut dyn FnMut(usize) -> bool,
    ) {
        let Some(sieve) = self.sieve(selector, state, context) else { return };
        let mut owners = bits(self.selected_owners(selector, context));
        let Pick::Best(score) = &selector.pick else {
            owners.all(|owner| self.scan(&sieve, owner, state, context, found));
            return;
        };
        let mut best = None;
        let mut weigh = |piece: usize| {
            let score = if let Expr::Const(_) = score {
                0
            } else {
                self.number(score, state, &Context { it: piece, ..*context })
            };
            let place = (self.owner_of(piece) as u64) << 32 | u64::from(state.pieces[piece]);
            if best.is_none_or(|(best, _)| (score, Reverse(place)) >= best) {
                best = Some(((score, Reverse(place)), piece));
            }
            true
        };
        owners.for_each(|owner| _ = self.scan(&sieve, owner, state, context, &mut weigh));
        best.into_iter().for_each(|(_, piece)| _ = found(piece));
    }

    /// None if no piece can pass.
    #[inline(always)]
    fn sieve<'a>(
        &self,
        selector: &'a Selector,
        state: &State,
        context: &Context,
    ) -> Option<Sieve<'a>> {
        let (fixed, regions) = regions_of(selector);
        let is_partial = selector.test.is_some()
            || selector.without != Without::Nothing
            || regions.len() > 1
            || selector.fields.len() > 1;
        let mut sieve =
            Sieve { selector, mask: 0, marks: 0, fixed, place: Where::Anywhere, is_partial };
        match selector.fields.first() {
            Some(&(field, value, true)) => {
                (sieve.mask, sieve.marks) = (field.mask, field.set(0, value))
            }
            Some(&(field, 0, false)) if field.mask.is_power_of_two() => {
                (sieve.mask, sieve.marks) = (field.mask, field.mask)
            }
            other => sieve.is_partial |= other.is_some(),
        }
        match regions.first() {
            Some((Region::At(spot), true)) => {
                let here = self.steps[context.step(*spot, state)];
                sieve.place = here.on_board.then_some(Where::Crowd(here.crowd))?;
            }
            Some((Region::Steps(ends), true)) => {
                let [least, most] = self.ends_of(ends, state, context);
                sieve.place = (least <= most).then(|| Where::Numbered(Bounds::new(least, most)))?;
            }
            Some((Region::Stack, true)) => {
                let alike = if self.is_alone(state, context.piece) {
                    u32::MAX
                } else {
                    self.rules.variables.stack.mask
                };
                sieve.is_partial |= sieve.mask != 0 || alike == u32::MAX;
                (sieve.mask, sieve.marks) = (alike, state.pieces[context.piece] & alike);
            }
            other => sieve.is_partial |= other.is_some(),
        }
        Some(sieve)
    }

    /// The least and the most step number of a region.
    #[inline(always)]
    pub(super) fn ends_of(&self, ends: &[Expr; 2], state: &State, context: &Context) -> [i32; 2] {
        [self.number(&ends[0], state, context).max(0), self.number(&ends[1], state, context)]
    }

    /// As [`Engine::select_while`], for one owner's pieces. Returns whether to go on.
    #[inline(never)]
    fn scan(
        &self,
        sieve: &Sieve,
        owner: usize,
        state: &State,
        context: &Context,
        found: &mut dyn FnMut(usize) -> bool,
    ) -> bool {
        let range = self.piece_ranges[owner].clone();
        let mut pieces = range.clone().zip(&state.pieces[range.clone()]);
        let mut goes_on = |piece| {
            sieve.is_partial && !self.takes(sieve.selector, piece, state, context) || found(piece)
        };
        let passes = |it: Piece| {
            it & sieve.mask == sieve.marks && sieve.fixed.is_none_or(|steps| steps[step_of(it)])
        };
        spend(range.len());
        // A loop for each, so that each is short.
        match sieve.place {
            Where::Anywhere => pieces.all(|(piece, &it)| !passes(it) || goes_on(piece)),
            Where::Crowd(cell) => (0..state.cells[cell as usize + 1 + owner]).all(|_| {
                let there = pieces.find(|(_, it)| self.steps[step_of(**it)].crowd == cell);
                there.is_none_or(|(piece, &it)| !passes(it) || goes_on(piece))
            }),
            Where::Numbered(bounds) => pieces.all(|(piece, &it)| {
                !bounds.hold(self.steps[step_of(it)].number as u32) || !passes(it) || goes_on(piece)
            }),
        }
    }

    #[inline(never)]
    fn takes(&self, selector: &Selector, piece: usize, state: &State, context: &Context) -> bool {
        let record = state.pieces[piece];
        let is_left_out = || match selector.without {
            Without::Nothing => false,
            Without::Piece => piece == context.piece,
            Without::Stack => self.share_stack(state, piece, context.piece),
        };
        let passes = |(spot, test): &(Spot, Expr)| {
            self.holds(
                test,
                state,
                &Context {
                    it: piece,
                    victim: if *spot == Spot::Victim { piece } else { context.victim },
                    ..*context
                },
            )
        };
        has_fields(record, &selector.fields)
            && selector.regions.iter().all(|(region, inside)| {
                self.is_in(region, step_of(record), piece, state, context) == *inside
            })
            && !is_left_out()
            && selector.test.as_ref().is_none_or(passes)
    }
}
