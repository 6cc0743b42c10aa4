//! What an example can expect of the shape of a track.

use super::{expect::Surprise, script::Script};
use crate::{
    rules::{SpaceId, Track},
    syntax::{
        Diagnostic, Span,
        ast::{ForPlayer, Name, Route, RoutePart, StatementKind},
    },
};

impl Script<'_> {
    /// The spaces must follow one another on the track, except across a `skip to`.
    pub fn expect_track(&self, track: &Track, route: &Route) -> Result<Surprise, Diagnostic> {
        let rules = &self.engine.rules;
        let mut spaces = track.spaces.clone();
        spaces.extend(track.repeats_from.map_or(&[][..], |from| &track.spaces[from..]));
        let symmetry = rules.rules_where(|it| matches!(it, StatementKind::Symmetry(_))).next();
        let blamed = [track.rule].into_iter().chain(symmetry.filter(|_| track.owner > 0)).collect();
        let name = |space: &SpaceId| format!("`{}`", rules.board.name(*space));

        let (_, goes_off) = rules.route(route)?;
        let mut rest = &spaces[..];
        for parts in route.parts.chunk_by(|_, next| !matches!(next, RoutePart::Skip { .. })) {
            let (run, _) = rules.stretch(parts)?;
            let shared =
                |at: usize| rest[at..].iter().zip(&run).take_while(|(a, b)| a == b).count();
            let best = (0..rest.len()).rev().map(|at| (at, shared(at))).max_by_key(|it| it.1);
            let (at, length) = best.unwrap_or_default();
            self.budget.spend(rest.len() * (1 + length / 100));
            let instead = match (length, rest.get(at + length)) {
                _ if length == run.len() => {
                    rest = &rest[at + length..];
                    continue;
                }
                (0, _) => format!("it does not come to {}", name(&run[0])),
                (_, None) => format!("it ends at {}", name(&run[length - 1])),
                (_, Some(next)) => {
                    format!("it goes from {} to {}", name(&run[length - 1]), name(next))
                }
            };
            return Ok(Some((instead, blamed)));
        }
        let loop_start = track.repeats_from.map(|from| rules.board.name(track.spaces[from]));
        let repeat = route
            .parts
            .iter()
            .find_map(|it| if let RoutePart::Repeat { from, .. } = it { Some(from) } else { None });
        let instead = match repeat {
            None if goes_off && !(track.goes_off && rest.is_empty()) => "it does not go off there",
            Some(_) if loop_start.is_none() => "it does not repeat",
            Some(Some(from)) if Some(from.visit().0) != loop_start => {
                "it repeats from another space"
            }
            _ => return Ok(None),
        };
        Ok(Some((instead.into(), blamed)))
    }

    pub fn track_named(
        &self,
        at: &Span,
        name: Option<&Name>,
        player: Option<&ForPlayer>,
    ) -> Result<&Track, Diagnostic> {
        let rules = &self.engine.rules;
        let seat = player.map(|it| self.seat(&it.seat));
        let owner = seat.transpose()?.map(|seat| rules.seats.owner[seat]);
        let tracks = || rules.tracks.tracks.iter().filter(|it| owner.is_none_or(|o| it.owner == o));
        tracks().find(|track| name.is_none_or(|name| name.word == track.name)).ok_or_else(|| {
            Diagnostic::unknown(
                name.map_or(at, |it| &it.span),
                "track",
                tracks().map(|it| &it.name),
            )
        })
    }
}
