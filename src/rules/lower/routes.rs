//! Reads the route of a track, and turns it for each player.

use super::sorted::Said;
use crate::{
    limits,
    rules::{Rules, Seats, SpaceId, Track},
    syntax::{
        Code, Diagnostic,
        ast::{self, Direction, RoutePart, Share, Symmetry},
    },
};
use std::ops::Range;

impl Rules {
    /// A `track` or `branch` statement, as it runs for each player who has it. Its steps are yet to be laid out.
    pub(super) fn routes(
        &self,
        said: &Said<ast::Track>,
        symmetry: Option<&Said<Symmetry>>,
    ) -> Result<Vec<Track>, Diagnostic> {
        let (spaces, goes_off) = self.route(&said.route)?;
        let repeats_from = self.repeats_from(&said.route, &spaces, goes_off)?;
        // `0 clockwise to 0, repeat` names the space where the loop closes twice.
        let closes = repeats_from
            .is_some_and(|index| index + 1 < spaces.len() && spaces.last() == Some(&spaces[index]));
        let spaces = &spaces[..spaces.len() - usize::from(closes)];
        let (rule, symmetry) = (said.rule, symmetry.filter(|_| said.player.is_none()));
        let track = |owner| {
            let (name, spaces) = (said.name.word.clone(), self.seen_by(owner, spaces, symmetry)?);
            Ok(Track { rule, name, owner, spaces, goes_off, repeats_from, ..Track::default() })
        };
        self.owners_for(said.player.as_ref())?.map(track).collect()
    }

    /// The index among its `spaces` that a route goes back to.
    fn repeats_from(
        &self,
        route: &ast::Route,
        spaces: &[SpaceId],
        goes_off: bool,
    ) -> Result<Option<usize>, Diagnostic> {
        for (at, part) in route.parts.iter().enumerate() {
            let RoutePart::Repeat { span, from } = part else { continue };
            if at + 1 < route.parts.len() || goes_off {
                let (message, hint) =
                    ("nothing can follow `repeat`", "put it last, and leave out `off`");
                return Err(Diagnostic::error(Code::BadTrack, span, message, hint));
            }
            let Some(from) = from else { return Ok(Some(0)) };
            let (wanted, visit) = self.visit(from)?;
            let index = (0..spaces.len()).filter(|&at| spaces[at] == wanted).nth(visit - 1);
            let (message, hint) = (
                "this space is not on the track",
                "name a space that the track has passed already",
            );
            return index
                .map(Some)
                .ok_or_else(|| Diagnostic::error(Code::BadTrack, &from.span, message, hint));
        }
        Ok(None)
    }

    /// The owners that a statement is for: all, unless it says `for P2`.
    pub(super) fn owners_for(
        &self,
        player: Option<&ast::ForPlayer>,
    ) -> Result<Range<usize>, Diagnostic> {
        let Some(name) = player.map(|it| &it.seat) else {
            return Ok(0..self.seats.owners);
        };
        let owner = Seats::parse(&name.word, self.seats.most);
        let owner = owner.ok_or_else(|| {
            Diagnostic::unknown(&name.span, "player", Seats::names(self.seats.most))
        })?;
        Ok(owner..self.seats.owners.min(owner + 1))
    }

    fn seen_by(
        &self,
        owner: usize,
        spaces: &[SpaceId],
        symmetry: Option<&Said<Symmetry>>,
    ) -> Result<Vec<SpaceId>, Diagnostic> {
        let Some(symmetry) = symmetry.filter(|_| owner > 0) else { return Ok(spaces.to_vec()) };
        let mapping = self.board.mapping(match **symmetry {
            Symmetry::Mirrored if owner.is_multiple_of(2) => return Ok(spaces.to_vec()),
            Symmetry::Mirrored => None,
            Symmetry::Turned { direction, by } => {
                let places = match (by, self.seats.owners) {
                    (Some(Share::Halves), _) => 2,
                    (Some(Share::Quarters), _) | (None, 3) => 4,
                    (None, owners) => owners,
                };
                let sign = if direction == Some(Direction::Anticlockwise) { -1.0 } else { 1.0 };
                Some(owner as f64 / places as f64 * sign)
            }
        });
        let image = |&space: &SpaceId| {
            mapping[space].ok_or_else(|| {
                let message = format!(
                    "for P{}, space `{}` would fall off the board",
                    owner + 1,
                    self.board.name(space)
                );
                Diagnostic::error(
                    Code::BadTrack,
                    symmetry.span(),
                    message,
                    "write each player's track: `track NAME for P2 = ...`",
                )
            })
        };
        spaces.iter().map(image).collect()
    }

    /// The spaces of a route, and whether it ends with `off`.
    pub fn route(&self, route: &ast::Route) -> Result<(Vec<SpaceId>, bool), Diagnostic> {
        self.stretch(&route.parts)
    }

    /// As [`Rules::route`], of some of a route's parts.
    pub fn stretch(&self, parts: &[RoutePart]) -> Result<(Vec<SpaceId>, bool), Diagnostic> {
        let (mut spaces, mut goes_off): (Vec<SpaceId>, bool) = (vec![], false);
        for part in parts {
            let (span, leg, leaps) = match part {
                RoutePart::Leg(leg) => (&leg.span, leg, false),
                RoutePart::Skip { span, to } => (span, to, true),
                RoutePart::Repeat { .. } => continue,
            };
            if goes_off {
                return Err(Diagnostic::error(
                    Code::BadTrack,
                    span,
                    "nothing can follow `off`",
                    "put `off` last",
                ));
            }
            goes_off = !spaces.is_empty() && !leaps && self.resolver().is_off(leg);
            if goes_off {
                continue;
            }
            let leg = self.leg(leg)?;
            match spaces.last() {
                Some(&last) if last == leg[0] => drop(spaces.pop()),
                Some(&last) if !leaps && !self.board.adjoins(last, leg[0]) => {
                    let (last, next) = (self.board.name(last), self.board.name(leg[0]));
                    let hint = format!(
                        "name the spaces between them; or, if pieces really leap there, write `skip to {}`",
                        span.text()
                    );
                    return Err(Diagnostic::error(
                        Code::BadTrack,
                        span,
                        format!("the track has a gap between `{last}` and `{next}`"),
                        hint,
                    ));
                }
                _ => {}
            }
            spaces.extend(leg);
            if spaces.len() > limits::STEPS {
                return Err(Diagnostic::limit(span, "steps", limits::STEPS));
            }
        }
        Ok((spaces, goes_off))
    }
}
