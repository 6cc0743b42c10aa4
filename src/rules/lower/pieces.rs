//! Gives each player their pieces, and puts them where they start.

use super::sorted::Said;
use crate::{
    limits,
    rules::{Kind, Rules, SpaceId, StepId},
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Placement, Run},
    },
};

/// A space, and which visit of a track to it.
type Visit = (SpaceId, usize);

impl Rules {
    pub(super) fn add_pieces(&mut self, said: &Said<ast::Pieces>) -> Result<(), Diagnostic> {
        let count =
            self.number_in(&said.count, 0..=limits::PIECES_A_PLAYER, "the number of pieces")?;
        let name = said.kind().to_owned();
        let owners = self.owners_for(said.player.as_ref())?;
        let places = self.places(&said.placements)?;
        if places.len() > 1 && places.len() != count {
            let found = if places.len() > limits::PIECES {
                "more".into()
            } else {
                places.len().to_string()
            };
            let message = format!("there are {count} {name}, but {found} places for them");
            let hint = "give one space for all, or a place for each; `6*5` puts five on space 6";
            return Err(Diagnostic::error(Code::BadValue, said.span(), message, hint));
        }
        if said.is_neutral && said.name.is_none() {
            let (message, hint) = (
                "a piece that belongs to nobody needs a name",
                "write one after the number, as in `pieces 1 hyena for nobody`",
            );
            return Err(Diagnostic::error(Code::Missing, said.span(), message, hint));
        }
        if self.kinds.iter().any(|it| it.name == name && it.is_neutral != said.is_neutral) {
            let message = format!("`{name}` cannot belong both to nobody and to a player");
            let hint = "give one of the two kinds another name";
            return Err(Diagnostic::error(Code::Duplicate, said.span(), message, hint));
        }
        let is_off_board = places.is_empty() || places.iter().any(|it| it.1.is_none());
        if said.is_piled && (said.is_neutral || is_off_board) {
            let message = "only pieces that start on the board can start in piles";
            let hint = "give each player such pieces and their spaces, as in `pieces 6 men piled at 1 to 6`";
            return Err(Diagnostic::error(Code::BadValue, said.span(), message, hint));
        }
        let reserves = (0..self.seats.owners).map(|owner| match &said.track {
            Some(track) if owners.contains(&owner) => self.reserve_of(track, owner).map(Some),
            _ => Ok(None),
        });
        let reserves = reserves.collect::<Result<Vec<_>, _>>()?;
        let mut starts = vec![];
        for owner in owners.clone() {
            let reserve = reserves[owner].unwrap_or(self.tracks.reserve(owner));
            let steps = places
                .iter()
                .map(|&(span, space)| {
                    space.map_or(Ok(reserve), |it| {
                        self.placed(span, it, [owners.start, owner], &reserves)
                    })
                })
                .collect::<Result<Vec<_>, _>>()?;
            starts.push(if steps.len() > 1 {
                steps
            } else {
                vec![steps.first().copied().unwrap_or(reserve); count]
            });
        }
        let kind = self.kinds.iter().position(|kind| kind.name == name).unwrap_or_else(|| {
            let (starts, reserves) =
                (vec![vec![]; self.seats.owners], vec![None; self.seats.owners]);
            self.kinds.push(Kind { name, starts, reserves, is_neutral: said.is_neutral });
            self.kinds.len() - 1
        });
        for (owner, steps) in owners.zip(starts) {
            let kind = &mut self.kinds[kind];
            (kind.starts[owner], kind.reserves[owner]) = (steps, reserves[owner]);
        }
        let counts: Vec<usize> =
            (0..self.seats.owners).map(|owner| self.piece_count(owner)).collect();
        if counts.iter().any(|&count| count > limits::PIECES_A_PLAYER) {
            return Err(Diagnostic::limit(
                said.span(),
                "pieces for one player",
                limits::PIECES_A_PLAYER,
            ));
        }
        match counts.iter().sum::<usize>() > limits::PIECES {
            true => Err(Diagnostic::limit(said.span(), "pieces", limits::PIECES)),
            false => Ok(()),
        }
    }

    /// Where the pieces that keep to a track wait off the board.
    fn reserve_of(&self, track: &ast::Name, owner: usize) -> Result<StepId, Diagnostic> {
        let tracks = || self.tracks.of(owner).filter(|it| it.branch.is_none());
        let found = tracks().find(|it| it.name == track.word).ok_or_else(|| {
            Diagnostic::unknown(&track.span, "track", tracks().map(|it| &it.name))
        })?;
        Ok(found.reserve.unwrap_or(self.tracks.reserve(owner)))
    }

    /// The places after `at`, each with the words that name it; none stands for the reserve.
    fn places<'a>(
        &self,
        placements: &'a [Placement],
    ) -> Result<Vec<(&'a Span, Option<Visit>)>, Diagnostic> {
        let mut places = vec![];
        for Placement { spaces: run, times } in placements {
            let (span, each) = (run.span(), times.as_ref().map_or(1, |it| it.value) as usize);
            let spaces = match run {
                Run::Leg(leg) if self.resolver().is_reserve(leg) => vec![None],
                Run::Leg(leg) if let Some(name) = leg.lone_name() => vec![Some(self.visit(name)?)],
                Run::Leg(_) | Run::Every(_) => {
                    self.run(run)?.into_iter().map(|space| Some((space, 1))).collect()
                }
            };
            places.extend(
                spaces
                    .into_iter()
                    .flat_map(|space| std::iter::repeat_n((span, space), each.max(1)))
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
        span: &Span,
        (space, visit): Visit,
        [first, owner]: [usize; 2],
        reserves: &[Option<StepId>],
    ) -> Result<StepId, Diagnostic> {
        let own = self.tracks.step_on(first, space, visit, reserves[first]).and_then(|step| {
            match owner == first {
                true => Some(step),
                false => self.tracks.step_numbered(
                    owner,
                    self.tracks.steps[step].number,
                    reserves[owner],
                ),
            }
        });
        own.filter(|&step| self.tracks.steps[step].space().is_some()).ok_or_else(|| {
            let message = format!("no piece of P{} can start on `{}`: it is not on their track", owner + 1, self.board.name(space));
            let hint = format!("name spaces on the track of P{}; the others take the same steps of their own tracks", first + 1);
            Diagnostic::error(Code::BadTrack, span, message, hint)
        })
    }
}
