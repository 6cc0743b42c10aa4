//! Kinds of piece, and where they start.

use super::{Rules, SpaceId, StepId, Zone};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// For each owner, the step of each piece.
    pub starts: Vec<Vec<StepId>>,
}

impl Rules {
    pub(super) fn add_pieces(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let count =
            self.number_in(&body.children[1], 0..=limits::PIECES_A_PLAYER, "the number of pieces")?;
        let name = body.name().unwrap_or("pieces".into());
        let owners = self.owners_for(body)?;
        let places = self.places(body)?;
        if places.len() > 1 && places.len() != count {
            let found = if places.len() > limits::PIECES {
                "more".into()
            } else {
                places.len().to_string()
            };
            let message = format!("there are {count} {name}, but {found} places for them");
            let hint = "give one space for all, or a place for each; `6*5` puts five on space 6";
            return Err(Diagnostic::error(Code::BadValue, &body.span, message, hint));
        }
        let mut starts = vec![];
        for owner in owners.clone() {
            let steps = places
                .iter()
                .map(|&(node, space)| self.placed(node, space, owners.start, owner))
                .collect::<Result<Vec<_>, _>>()?;
            starts.push(if steps.len() > 1 {
                steps
            } else {
                vec![steps.first().copied().unwrap_or(self.tracks.reserve(owner)); count]
            });
        }
        let kind = self.kinds.iter().position(|kind| kind.name == name).unwrap_or_else(|| {
            self.kinds.push(Kind { name, starts: vec![vec![]; self.seats.owners] });
            self.kinds.len() - 1
        });
        owners.zip(starts).for_each(|(owner, steps)| self.kinds[kind].starts[owner] = steps);
        let counts: Vec<usize> =
            (0..self.seats.owners).map(|owner| self.piece_count(owner)).collect();
        if counts.iter().any(|&count| count > limits::PIECES_A_PLAYER) {
            return Err(Diagnostic::limit(
                &body.span,
                "pieces for one player",
                limits::PIECES_A_PLAYER,
            ));
        }
        match counts.iter().sum::<usize>() > limits::PIECES {
            true => Err(Diagnostic::limit(&body.span, "pieces", limits::PIECES)),
            false => Ok(()),
        }
    }

    /// The places after `at`, each with the words that name it; none stands for the reserve.
    fn places<'a>(&self, body: &'a Node) -> Result<Vec<(&'a Node, Option<SpaceId>)>, Diagnostic> {
        let mut places = vec![];
        for placement in body.all(Rule::placement) {
            let (node, each) = (
                &placement.children[0],
                placement.after(Rule::p_times).map_or(1, Node::number) as usize,
            );
            let is_reserve = node.word().eq_ignore_ascii_case("reserve")
                && self.board.find(&node.word()).is_none();
            let spaces = if is_reserve {
                vec![None]
            } else {
                self.leg(node)?.into_iter().map(Some).collect()
            };
            places.extend(
                spaces
                    .into_iter()
                    .flat_map(|space| std::iter::repeat_n((node, space), each.max(1)))
                    .take(limits::PIECES + 1),
            );
            if places.len() > limits::PIECES {
                break;
            }
        }
        Ok(places)
    }

    /// The space is one of `first`; `owner` takes the same step of their own track.
    fn placed(
        &self,
        node: &Node,
        space: Option<SpaceId>,
        first: usize,
        owner: usize,
    ) -> Result<StepId, Diagnostic> {
        let Some(space) = space else { return Ok(self.tracks.reserve(owner)) };
        let own =
            self.tracks.step_on(first, space, 1, None).and_then(|step| match owner == first {
                true => Some(step),
                false => self.tracks.step_numbered(owner, self.tracks.steps[step].number, None),
            });
        own.filter(|&step| self.tracks.steps[step].space().is_some()).ok_or_else(|| {
            let message = format!("no piece of P{} can start on `{}`: it is not on their track", owner + 1, self.board.name(space));
            let hint = format!("name spaces on the track of P{}; the others take the same steps of their own tracks", first + 1);
            Diagnostic::error(Code::BadTrack, &node.span, message, hint)
        })
    }

    pub fn piece_count(&self, owner: usize) -> usize {
        self.kinds.iter().map(|kind| kind.starts[owner].len()).sum()
    }

    /// Where `send to start` puts a piece that is now on `near`: the one space where its kind starts, or else the reserve.
    pub fn start_of(&self, owner: usize, kind: usize, near: StepId) -> StepId {
        let start = match &self.kinds[kind].starts[owner][..] {
            [first, rest @ ..] if rest.iter().all(|step| step == first) => *first,
            _ => self.tracks.reserve(owner),
        };
        let steps = &self.tracks.steps;
        let kept = steps[near]
            .track
            .map(|track| &self.tracks.tracks[track])
            .filter(|track| track.owner == owner);
        match kept.and_then(|track| Some((track.reserve?, track.steps[0]))) {
            Some((reserve, _)) if steps[start].zone == Zone::Reserve => reserve,
            Some((_, first)) if steps[start].zone == steps[first].zone => first,
            _ => start,
        }
    }

    pub(super) fn starting_steps(&self) -> Arc<[bool]> {
        let mut is_start = vec![false; self.tracks.steps.len()];
        for (kind, owner) in (0..self.kinds.len())
            .flat_map(|kind| (0..self.seats.owners).map(move |owner| (kind, owner)))
        {
            self.kinds[kind].starts[owner].iter().for_each(|&step| is_start[step] = true);
            let kept = self.tracks.of(owner).filter_map(|track| track.reserve);
            kept.for_each(|reserve| is_start[self.start_of(owner, kind, reserve)] = true);
        }
        is_start.into()
    }
}
