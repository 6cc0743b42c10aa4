//! What an example can expect of the shape of a track.

use super::{expect::Surprise, script::Script};
use crate::{
    rules::{SpaceId, Track},
    syntax::{Diagnostic, Node, Rule},
};

impl Script<'_> {
    /// The spaces must follow one another on the track, except across a `skip to`.
    pub fn expect_track(&self, what: &Node) -> Result<Surprise, Diagnostic> {
        let (rules, route) = (&self.engine.rules, what.last());
        let track = self.track_named(what)?;
        let mut spaces = track.spaces.clone();
        spaces.extend(track.repeats_from.map_or(&[][..], |from| &track.spaces[from..]));
        let symmetry = rules.statements.iter().position(|it| it.body().rule == Rule::symmetry);
        let blamed = [track.rule].into_iter().chain(symmetry.filter(|_| track.owner > 0)).collect();
        let name = |space: &SpaceId| format!("`{}`", rules.board.name(*space));

        let (_, goes_off) = rules.route(route)?;
        let mut rest = &spaces[..];
        for parts in route.children.chunk_by(|_, next| next.rule != Rule::skip) {
            let (run, _) = rules.route(&Node { children: parts.to_vec(), ..route.clone() })?;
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
        let instead = match route.child(Rule::repeat) {
            None if goes_off && !(track.goes_off && rest.is_empty()) => "it does not go off there",
            Some(_) if loop_start.is_none() => "it does not repeat",
            Some(it) if it.has(Rule::space) && it.last().word().split('@').next() != loop_start => {
                "it repeats from another space"
            }
            _ => return Ok(None),
        };
        Ok(Some((instead.into(), blamed)))
    }

    fn track_named(&self, what: &Node) -> Result<&Track, Diagnostic> {
        let rules = &self.engine.rules;
        let seat = what.child(Rule::for_player).map(|it| self.seat(it.last()));
        let owner = seat.transpose()?.map(|seat| rules.seats.owner[seat]);
        let tracks = || rules.tracks.tracks.iter().filter(|it| owner.is_none_or(|o| it.owner == o));
        let name = what.child(Rule::name);
        tracks().find(|track| name.is_none_or(|name| name.word() == track.name)).ok_or_else(|| {
            Diagnostic::unknown(&name.unwrap_or(what).span, "track", tracks().map(|it| &it.name))
        })
    }
}
