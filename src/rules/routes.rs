//! Reads the route of a track, and turns it for each player.

use super::{RuleId, Rules, Seats, SpaceId, Track};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
};
use std::ops::Range;

impl Rules {
    /// A `track` or `branch` statement, as it runs for each player who has it. Its steps are yet to be laid out.
    pub(super) fn routes(&self, rule: RuleId, body: &Node) -> Result<Vec<Track>, Diagnostic> {
        let route = body.child(Rule::route).expect("the grammar requires one");
        let (spaces, goes_off) = self.route(route)?;
        let repeats_from = match route.child(Rule::repeat) {
            Some(repeat) if repeat.span != route.last().span || goes_off => {
                return Err(Diagnostic::error(
                    Code::BadTrack,
                    &repeat.span,
                    "nothing can follow `repeat`",
                    "put it last, and leave out `off`",
                ));
            }
            Some(repeat) if repeat.has(Rule::space) => {
                let (wanted, visit) = self.visit(repeat.last())?;
                let index = (0..spaces.len()).filter(|&at| spaces[at] == wanted).nth(visit - 1);
                let hint = "name a space that the track has passed already";
                Some(index.ok_or_else(|| {
                    Diagnostic::error(
                        Code::BadTrack,
                        &repeat.last().span,
                        "this space is not on the track",
                        hint,
                    )
                })?)
            }
            repeat => repeat.map(|_| 0),
        };
        // `0 clockwise to 0, repeat` names the space where the loop closes twice.
        let closes = repeats_from
            .is_some_and(|index| index + 1 < spaces.len() && spaces.last() == Some(&spaces[index]));
        let spaces = &spaces[..spaces.len() - usize::from(closes)];
        let name = body.name().unwrap_or_default();
        let symmetry = self
            .bodies(Rule::symmetry)
            .next()
            .map(|(_, body)| body)
            .filter(|_| !body.has(Rule::for_player));
        let track = |owner| {
            let (name, spaces) = (name.clone(), self.seen_by(owner, spaces, symmetry)?);
            Ok(Track { rule, name, owner, spaces, goes_off, repeats_from, ..Track::default() })
        };
        self.owners_for(body)?.map(track).collect()
    }

    /// The owners that a statement is for: all, unless it says `for P2`.
    pub(super) fn owners_for(&self, body: &Node) -> Result<Range<usize>, Diagnostic> {
        let Some(name) = body.child(Rule::for_player).map(Node::last) else {
            return Ok(0..self.seats.owners);
        };
        let owner = Seats::parse(&name.word(), self.seats.most);
        let owner = owner.ok_or_else(|| {
            Diagnostic::unknown(&name.span, "player", Seats::names(self.seats.most))
        })?;
        Ok(owner..self.seats.owners.min(owner + 1))
    }

    fn seen_by(
        &self,
        owner: usize,
        spaces: &[SpaceId],
        symmetry: Option<&Node>,
    ) -> Result<Vec<SpaceId>, Diagnostic> {
        let Some(symmetry) = symmetry
            .filter(|symmetry| owner > 0 && (owner % 2 == 1 || symmetry.has(Rule::k_turned)))
        else {
            return Ok(spaces.to_vec());
        };
        let places = match (symmetry.last().rule, self.seats.owners) {
            (Rule::k_halves, _) => 2,
            (Rule::k_quarters, _) | (_, 3) => 4,
            (_, owners) => owners,
        };
        let turn = owner as f64 / places as f64
            * if symmetry.has(Rule::k_anticlockwise) { -1.0 } else { 1.0 };
        let mapping = self.board.mapping(symmetry.has(Rule::k_turned).then_some(turn));
        let image = |&space: &SpaceId| {
            mapping[space].ok_or_else(|| {
                let message = format!(
                    "for P{}, space `{}` would fall off the board",
                    owner + 1,
                    self.board.name(space)
                );
                Diagnostic::error(
                    Code::BadTrack,
                    &symmetry.span,
                    message,
                    "write each player's track: `track NAME for P2 = ...`",
                )
            })
        };
        spaces.iter().map(image).collect()
    }

    /// The spaces of a route, and whether it ends with `off`.
    pub fn route(&self, route: &Node) -> Result<(Vec<SpaceId>, bool), Diagnostic> {
        let (mut spaces, mut goes_off): (Vec<SpaceId>, bool) = (vec![], false);
        for part in route.children.iter().filter(|part| part.rule != Rule::repeat) {
            if goes_off {
                return Err(Diagnostic::error(
                    Code::BadTrack,
                    &part.span,
                    "nothing can follow `off`",
                    "put `off` last",
                ));
            }
            goes_off = !spaces.is_empty()
                && part.word().eq_ignore_ascii_case("off")
                && self.board.find(&part.word()).is_none();
            if goes_off {
                continue;
            }
            let leg = self.leg(part.child(Rule::leg).unwrap_or(part))?;
            match spaces.last() {
                Some(&last) if last == leg[0] => drop(spaces.pop()),
                Some(&last) if part.rule != Rule::skip && !self.board.adjoins(last, leg[0]) => {
                    let (last, next) = (self.board.name(last), self.board.name(leg[0]));
                    let hint = format!(
                        "name the spaces between them; or, if pieces really leap there, write `skip to {}`",
                        part.span.text()
                    );
                    return Err(Diagnostic::error(
                        Code::BadTrack,
                        &part.span,
                        format!("the track has a gap between `{last}` and `{next}`"),
                        hint,
                    ));
                }
                _ => {}
            }
            spaces.extend(leg);
            if spaces.len() > limits::STEPS {
                return Err(Diagnostic::limit(&part.span, "steps", limits::STEPS));
            }
        }
        Ok((spaces, goes_off))
    }
}
