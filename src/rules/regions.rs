//! Spaces and sets of spaces, as statements and conditions name them.

use super::{Expr, Op, Place, Region, Rules, SpaceId, Spot, Step, Zone, scope::Scope};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule, built_in, nearest},
};
use std::sync::Arc;

impl Rules {
    /// A space by its name, or by the value of a numeric reading.
    pub(super) fn space(&self, node: &Node) -> Result<SpaceId, Diagnostic> {
        match self.visit(node)? {
            (space, 1) => Ok(space),
            _ => Err(Diagnostic::error(
                Code::Misplaced,
                &node.span,
                "a visit cannot be named here",
                "leave out the `@`, or use `step N`",
            )),
        }
    }

    /// A space, with which visit to it is meant: `d4@2` is the second.
    pub(super) fn visit(&self, node: &Node) -> Result<(SpaceId, usize), Diagnostic> {
        let word = node.word();
        let (name, visit) = word
            .split_once('@')
            .map_or((&*word, 1), |(name, visit)| (name, visit.parse().unwrap_or(usize::MAX)));
        let space =
            self.board.find(name).or_else(|| self.board.find(&self.constant(name)?.to_string()));
        Ok((space.ok_or_else(|| self.board.no_such_space(&node.span))?, visit.max(1)))
    }

    /// The spaces of `a to b to c`, or of `every 10 from 0`, in order.
    pub(super) fn leg(&self, node: &Node) -> Result<Vec<SpaceId>, Diagnostic> {
        if node.rule == Rule::every {
            let stride =
                self.number_in(&node.children[1], 1..=limits::SPACES, "the gap between spaces")?;
            let last = node
                .after(Rule::k_to)
                .map_or(Ok(self.board.spaces.len() - 1), |last| self.space(last))?;
            let first = self.space(&node.children[3])?;
            let spaces = self
                .board
                .counted_run(first, last)
                .filter(|_| node.has(Rule::k_to))
                .unwrap_or_else(|| (first..=last).collect());
            return Ok(spaces.into_iter().step_by(stride).collect());
        }
        let (mut spaces, mut clockwise, mut previous): (Vec<SpaceId>, _, &Node) =
            (vec![], None, node);
        for part in node.children.iter().filter(|part| part.rule != Rule::k_to) {
            if part.rule != Rule::space {
                clockwise = Some(part.rule == Rule::k_clockwise);
                continue;
            }
            let (to, span) =
                (self.space(part)?, node.span.file.span(previous.span.start..part.span.end));
            let run = spaces
                .pop()
                .map_or(Ok(vec![to]), |from| self.board.run(from, to, clockwise.take()));
            spaces.extend(run.map_err(|(message, hint)| {
                Diagnostic::error(Code::BadTrack, &span, message, hint)
            })?);
            if spaces.len() > limits::STEPS {
                return Err(Diagnostic::limit(&span, "steps", limits::STEPS));
            }
            previous = part;
        }
        Ok(spaces)
    }

    pub(super) fn steps_where(&self, test: impl Fn(&Step) -> bool) -> Arc<[bool]> {
        self.tracks.steps.iter().map(test).collect()
    }

    pub(super) fn zone(&self, zone: Zone) -> Region {
        Region::Fixed(self.steps_where(|step| step.zone == zone))
    }

    /// The spaces that some step of a set is on.
    pub fn spaces_of(&self, steps: &[bool]) -> Vec<SpaceId> {
        let mut spaces: Vec<_> = self
            .tracks
            .steps
            .iter()
            .zip(steps)
            .filter(|(_, is_in)| **is_in)
            .filter_map(|(step, _)| step.space())
            .collect();
        spaces.sort_unstable();
        spaces.dedup();
        spaces
    }

    pub(super) fn on_spaces(&self, spaces: &[SpaceId]) -> Region {
        let mut wanted = vec![false; self.board.spaces.len()];
        spaces.iter().for_each(|&space| wanted[space] = true);
        Region::Fixed(self.steps_where(|step| step.space().is_some_and(|space| wanted[space])))
    }
}

impl Scope<'_> {
    pub fn region(&self, node: &Node) -> Result<Region, Diagnostic> {
        self.spend(node, 1 + self.rules.tracks.steps.len() / 1000)?;
        match node.rule {
            Rule::region if node.has(Rule::k_step) || node.has(Rule::k_steps) => {
                self.steps(node.last())
            }
            Rule::region => self.refuse_goal(node).and_then(|()| self.region(node.last())),
            Rule::region_list => Ok(union(
                node.children.iter().map(|item| self.region(item)).collect::<Result<_, _>>()?,
            )),
            Rule::steps => Ok(union(
                node.all(Rule::range).map(|range| self.steps(range)).collect::<Result<_, _>>()?,
            )),
            Rule::leg if node.children.len() == 1 => self.named_region(node.last()),
            Rule::leg | Rule::numbered_leg | Rule::every => {
                let spaces = self.rules.leg(node)?;
                self.spend(node, spaces.len() / 100).map(|()| self.rules.on_spaces(&spaces))
            }
            _ => self.named_region(node),
        }
    }

    fn steps(&self, range: &Node) -> Result<Region, Diagnostic> {
        let ends = if range.rule == Rule::range {
            [&range.children[0], range.last()]
        } else {
            [range, range]
        };
        Ok(match [self.number(ends[0])?, self.number(ends[1])?] {
            [Expr::Const(a), Expr::Const(b)] => Region::Fixed(
                self.rules.steps_where(|step| (a.min(b)..=a.max(b)).contains(&step.number)),
            ),
            ends => Region::Steps(Box::new(ends)),
        })
    }

    /// The steps before or after that of the moving piece.
    pub fn behind_or_ahead(&self, node: &Node, is_behind: bool) -> Result<Region, Diagnostic> {
        let beside = |by| {
            self.piece_spot(node)
                .map(|spot| Expr::binary(Op::Add, Expr::StepOf(spot), Expr::Const(by)))
        };
        Ok(Region::Steps(Box::new(if is_behind {
            [Expr::Const(0), beside(-1)?]
        } else {
            [beside(1)?, Expr::Const(i32::MAX)]
        })))
    }

    /// A piece that reaches the last space of a track is `finished`, and so is never found on that space.
    fn refuse_goal(&self, region: &Node) -> Result<(), Diagnostic> {
        let (tracks, name) = (&self.rules.tracks, region.plain_text());
        let Some(space) = self.rules.board.find(&name) else { return Ok(()) };
        let is_goal = tracks.tracks.iter().any(|track| track.goal == Some(space));
        if !is_goal || tracks.steps.iter().any(|step| step.space() == Some(space)) {
            return Ok(());
        }
        let message = format!("{name} is the finish, where no piece stays");
        let hint = "write `on finishing`, `finishing` or `own pieces finished`";
        Err(Diagnostic::error(Code::Misplaced, &region.span, message, hint))
    }

    fn named_region(&self, node: &Node) -> Result<Region, Diagnostic> {
        let (rules, word) = (self.rules, node.word());
        if let Some((_, steps, _)) = rules.regions.iter().find(|(name, ..)| *name == word) {
            return Ok(Region::Fixed(steps.clone()));
        }
        let tracks = &rules.tracks;
        let missing = match rules.visit(node) {
            Ok((space, _)) if !word.contains('@') => return Ok(rules.zone(Zone::Board(space))),
            Ok((space, visit)) => {
                let steps: Vec<_> = (0..rules.seats.owners)
                    .filter_map(|owner| tracks.step_on(owner, space, visit, None))
                    .collect();
                return Ok(Region::Fixed(
                    (0..tracks.steps.len()).map(|step| steps.contains(&step)).collect(),
                ));
            }
            Err(missing) => missing,
        };
        if tracks.tracks.iter().any(|track| track.name == word) {
            return Ok(Region::Fixed(rules.steps_where(|step| {
                step.track.is_some_and(|track| tracks.tracks[track].name == word)
            })));
        }
        Ok(match word.to_lowercase().as_str() {
            "reserve" => rules.zone(Zone::Reserve),
            "finished" => rules.zone(Zone::Finished),
            "captured" => rules.zone(Zone::Captured),
            "board" => Region::Fixed(rules.steps_where(|step| step.space().is_some())),
            "start" => Region::Fixed(rules.starting_steps()),
            "here" => Region::At(self.here(node)?),
            "from" => self.needs_move(node).map(|()| Region::At(Spot::From))?,
            "to" => self.needs_move(node).map(|()| Region::At(Spot::To))?,
            "stack" => self.needs_move(node).map(|()| Region::Stack)?,
            "passed" => self.needs_move(node).map(|()| Region::Passed)?,
            _ => {
                let named = rules
                    .regions
                    .iter()
                    .map(|region| region.0.as_str())
                    .chain(tracks.tracks.iter().map(|track| track.name.as_str()));
                let known: Vec<&str> = named.chain(built_in::REGIONS).collect();
                return Err(self.misspelt_place(node, &known, missing));
            }
        })
    }

    fn misspelt_place(&self, node: &Node, known: &[&str], missing: Diagnostic) -> Diagnostic {
        let word = node.word();
        if word.contains(|c: char| c.is_ascii_digit()) || word.chars().count() < 3 {
            return missing;
        }
        let error = Diagnostic::unknown(&node.span, "space or set of spaces", known);
        if nearest(&word, known).is_some() {
            error
        } else {
            error.with_note(format!("to name a set of spaces, write `spaces {word} = ...`"))
        }
    }

    pub fn place(&self, node: &Node) -> Result<Place, Diagnostic> {
        let (rules, name) = (self.rules, node.last());
        if node.has(Rule::k_step) {
            return Ok(Place::Step(self.number(name)?));
        }
        let region = rules.regions.iter().find(|region| region.0 == name.word());
        let missing =
            match (rules.visit(name), region.map(|region| rules.spaces_of(&region.1)).as_deref()) {
                (_, Some(&[space])) => return Ok(Place::Space { space, visit: 1 }),
                (_, Some(_)) => {
                    let message = format!("`{}` is not one space", name.word());
                    return Err(Diagnostic::error(
                        Code::BadValue,
                        &name.span,
                        message,
                        "name a single space, or a step: `step 5`",
                    ));
                }
                (Ok((space, _)), _)
                    if !rules.tracks.tracks.iter().any(|track| track.spaces.contains(&space)) =>
                {
                    return Err(Diagnostic::error(
                        Code::BadTrack,
                        &name.span,
                        "this space is on no track",
                        "name a space that a track passes",
                    ));
                }
                (Ok((space, visit)), _) => return Ok(Place::Space { space, visit }),
                (Err(missing), _) => missing,
            };
        let tracks = rules.tracks.tracks.iter().map(|track| track.name.as_str());
        Ok(match name.word().to_lowercase().as_str() {
            _ if tracks.clone().any(|track| track == name.word()) => Place::Track(name.word()),
            "start" => Place::Start,
            "reserve" => Place::Reserve,
            "finished" => Place::Finished,
            "captured" => Place::Captured,
            "from" => self.needs_move(name).map(|()| Place::From)?,
            _ => {
                let known: Vec<&str> = built_in::PLACES.into_iter().chain(tracks).collect();
                return Err(self.misspelt_place(name, &known, missing));
            }
        })
    }
}

fn union(mut parts: Vec<Region>) -> Region {
    let mut fixed: Option<Arc<[bool]>> = None;
    parts.retain(|part| {
        let Region::Fixed(steps) = part else { return true };
        fixed = Some(fixed.take().map_or(steps.clone(), |known| {
            known.iter().zip(steps.iter()).map(|(a, b)| a | b).collect()
        }));
        false
    });
    parts.extend(fixed.map(Region::Fixed));
    if parts.len() == 1 { parts.remove(0) } else { Region::Union(parts) }
}
