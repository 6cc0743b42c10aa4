//! Spaces and sets of spaces, as statements and conditions name them.

use super::scope::{Moment, Scope, misplaced};
use crate::{
    limits,
    rules::{
        Expr, Op, Place, Region, Rules, SpaceId, Spot, Whose, Zone,
        resolve::{Area, Destination},
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Direction, Name, RegionKind, Run},
        built_in::{self, PlaceWord, RegionWord},
        nearest,
    },
};
use std::sync::Arc;

impl Rules {
    /// A space by its name, or by a named number.
    pub fn space(&self, name: &Name) -> Result<SpaceId, Diagnostic> {
        let (space, 1) = self.visit(name)? else {
            let (message, hint) =
                ("a visit cannot be named here", "leave out the `@`, or use `step N`");
            return Err(Diagnostic::error(Code::Misplaced, &name.span, message, hint));
        };
        Ok(space)
    }

    /// A space, with which visit to it is meant.
    pub(super) fn visit(&self, name: &Name) -> Result<(SpaceId, usize), Diagnostic> {
        let (space, visit) =
            self.resolver().space(name).ok_or_else(|| self.board.no_such_space(&name.span))?;
        Ok((space, visit.unwrap_or(1)))
    }

    pub(super) fn run(&self, run: &Run) -> Result<Vec<SpaceId>, Diagnostic> {
        match run {
            Run::Leg(leg) => self.leg(leg),
            Run::Every(every) => self.every(every),
        }
    }

    fn every(&self, every: &ast::Every) -> Result<Vec<SpaceId>, Diagnostic> {
        let gap = self.number_in(&every.gap, 1..=limits::SPACES, "the gap between spaces")?;
        let last = every.to.as_ref().map(|last| self.space(last)).transpose()?;
        let first = self.space(&every.from)?;
        let counted = last.and_then(|last| self.board.counted_run(first, last));
        let spaces = counted
            .unwrap_or_else(|| (first..=last.unwrap_or(self.board.spaces.len() - 1)).collect());
        Ok(spaces.into_iter().step_by(gap).collect())
    }

    /// The spaces of `a to b to c`, in order.
    pub fn leg(&self, leg: &ast::Leg) -> Result<Vec<SpaceId>, Diagnostic> {
        let (mut spaces, mut previous) = (vec![self.space(&leg.first)?], &leg.first);
        for (direction, name) in &leg.onward {
            let (from, to) = (spaces[spaces.len() - 1], self.space(name)?);
            let span = leg.span.file.span(previous.span.start..name.span.end);
            let run = self.board.run(from, to, direction.map(|it| it == Direction::Clockwise));
            spaces.pop();
            spaces.extend(run.map_err(|(message, hint)| {
                Diagnostic::error(Code::BadTrack, &span, message, hint)
            })?);
            if spaces.len() > limits::STEPS {
                return Err(Diagnostic::limit(&span, "steps", limits::STEPS));
            }
            previous = name;
        }
        Ok(spaces)
    }
}

impl Scope<'_> {
    pub fn region(&self, written: &ast::Region) -> Result<Region, Diagnostic> {
        self.refuse_goal(written)?;
        self.places(written)
    }

    /// Steps that are the same in every position.
    pub fn fixed(&self, written: &ast::Region) -> Result<Arc<[bool]>, Diagnostic> {
        let Region::Fixed(steps) = self.region(written)? else {
            return Err(misplaced(
                &written.span,
                "name spaces, a set of spaces, or steps by their numbers",
            ));
        };
        Ok(steps)
    }

    /// As [`Scope::region`], where the finish may be named: it may be among others.
    pub fn places(&self, written: &ast::Region) -> Result<Region, Diagnostic> {
        self.spend(&written.span, 1 + self.rules.tracks.steps.len() / 1000)?;
        match &written.kind {
            RegionKind::Named(name) => self.area(name),
            RegionKind::Run(run) => {
                let spaces = self.rules.run(run)?;
                self.spend(&written.span, spaces.len() / 100)
                    .map(|()| self.rules.on_spaces(&spaces))
            }
            RegionKind::Steps(ranges) => {
                Ok(union(ranges.iter().map(|it| self.steps(it)).collect::<Result<_, _>>()?))
            }
            RegionKind::TheirSteps(whose, range) => {
                self.needs(&written.span, Moment::Anytime)?;
                let whose = if *whose == ast::Whose::Own { Whose::Own } else { Whose::Enemy };
                let [least, most] = range.ends();
                Ok(Region::TheirSteps(whose, Box::new([self.number(least)?, self.number(most)?])))
            }
            RegionKind::List(items) => {
                Ok(union(items.iter().map(|it| self.places(it)).collect::<Result<_, _>>()?))
            }
        }
    }

    fn steps(&self, range: &ast::Range) -> Result<Region, Diagnostic> {
        let ends = range.ends();
        Ok(match [self.number(ends[0])?, self.number(ends[1])?] {
            [Expr::Const(a), Expr::Const(b)] => Region::Fixed(
                self.rules.steps_where(|step| (a.min(b)..=a.max(b)).contains(&step.number)),
            ),
            ends => Region::Steps(Box::new(ends)),
        })
    }

    /// The steps before or after that of the moving piece.
    pub fn behind_or_ahead(&self, span: &Span, is_behind: bool) -> Result<Region, Diagnostic> {
        let beside = |by| {
            self.piece_spot(span)
                .map(|spot| Expr::binary(Op::Add, Expr::StepOf(spot), Expr::Const(by)))
        };
        Ok(Region::Steps(Box::new(if is_behind {
            [Expr::Const(0), beside(-1)?]
        } else {
            [beside(1)?, Expr::Const(i32::MAX)]
        })))
    }

    /// A piece that reaches the last space of a track is `finished`, and so is never found on that space.
    pub fn refuse_goal(&self, region: &ast::Region) -> Result<(), Diagnostic> {
        let (tracks, Some(Name { word: name, .. })) = (&self.rules.tracks, region.name()) else {
            return Ok(());
        };
        let Some(space) = self.rules.board.find(name) else { return Ok(()) };
        let is_goal = tracks.tracks.iter().any(|track| track.goal == Some(space));
        if !is_goal || tracks.steps.iter().any(|step| step.space() == Some(space)) {
            return Ok(());
        }
        let message = format!("{name} is the finish, where no piece stays");
        let hint = "write `on finishing`, `finishing` or `own pieces finished`";
        Err(Diagnostic::error(Code::Misplaced, &region.span, message, hint))
    }

    pub fn area(&self, name: &Name) -> Result<Region, Diagnostic> {
        let (rules, tracks, span) = (self.rules, &self.rules.tracks, &name.span);
        let sets = rules.regions.iter().map(|(name, ..)| name.as_str());
        let known = sets.chain(self.track_names()).chain(built_in::REGIONS);
        Ok(match self.names.area(name).ok_or_else(|| self.unknown_place(name, known))? {
            Area::Set(_) => Region::Fixed(self.set(name)),
            Area::Space { space, visit: None } => rules.zone(Zone::Board(space)),
            Area::Space { space, visit: Some(visit) } => {
                let steps: Vec<_> = (0..rules.seats.owners)
                    .filter_map(|owner| tracks.step_on(owner, space, visit, None))
                    .collect();
                Region::Fixed((0..tracks.steps.len()).map(|step| steps.contains(&step)).collect())
            }
            Area::Track => Region::Fixed(rules.steps_where(|step| {
                step.track.is_some_and(|track| tracks.tracks[track].name == name.word)
            })),
            Area::BuiltIn(word) => match word {
                RegionWord::Reserve => rules.zone(Zone::Reserve),
                RegionWord::Finished => rules.zone(Zone::Finished),
                RegionWord::Captured => rules.zone(Zone::Captured),
                RegionWord::Board => {
                    Region::Fixed(rules.steps_where(|step| step.space().is_some()))
                }
                RegionWord::Start => Region::Fixed(rules.starting_steps()),
                RegionWord::Here => Region::At(self.here(span)?),
                RegionWord::From => self.needs_move(span).map(|()| Region::At(Spot::From))?,
                RegionWord::To => self.needs_move(span).map(|()| Region::At(Spot::To))?,
                RegionWord::Stack => self.needs_move(span).map(|()| Region::Stack)?,
                RegionWord::Passed => self.needs_move(span).map(|()| Region::Passed)?,
            },
        })
    }

    pub fn place(&self, place: &ast::Place) -> Result<Place, Diagnostic> {
        let name = match place {
            ast::Place::Step(number) => return Ok(Place::Step(self.number(number)?)),
            ast::Place::Free(free) => {
                let all = || Ok(self.rules.steps_where(|_| true));
                return Ok(Place::Free(
                    free.which,
                    free.region.as_ref().map_or_else(all, |it| self.fixed(it))?,
                ));
            }
            ast::Place::Named(name) => name,
        };
        let known = built_in::PLACES.into_iter().chain(self.track_names());
        Ok(match self.names.destination(name).ok_or_else(|| self.unknown_place(name, known))? {
            Destination::Set(_) => {
                let [space] = self.rules.spaces_of(&self.set(name))[..] else {
                    let message = format!("`{}` is not one space", name.word);
                    let hint = "name a single space, or a step: `step 5`";
                    return Err(Diagnostic::error(Code::BadValue, &name.span, message, hint));
                };
                Place::Space { space, visit: 1 }
            }
            Destination::Space { space, visit } => {
                if !self.rules.tracks.tracks.iter().any(|track| track.spaces.contains(&space)) {
                    let (message, hint) =
                        ("this space is on no track", "name a space that a track passes");
                    return Err(Diagnostic::error(Code::BadTrack, &name.span, message, hint));
                }
                Place::Space { space, visit: visit.unwrap_or(1) }
            }
            Destination::Track => Place::Track(name.word.clone()),
            Destination::BuiltIn(word) => match word {
                PlaceWord::Start => Place::Start,
                PlaceWord::Reserve => Place::Reserve,
                PlaceWord::Finished => Place::Finished,
                PlaceWord::Captured => Place::Captured,
                PlaceWord::From => self.needs_move(&name.span).map(|()| Place::From)?,
            },
        })
    }

    /// A set that comes after too many mistakes has not been lowered, and is taken as empty.
    fn set(&self, name: &Name) -> Arc<[bool]> {
        let set = self.rules.regions.iter().find(|(known, ..)| *known == name.word);
        set.map_or_else(|| self.rules.steps_where(|_| false), |(_, steps, _)| steps.clone())
    }

    fn track_names(&self) -> impl Iterator<Item = &str> {
        self.rules.tracks.tracks.iter().map(|track| track.name.as_str())
    }

    fn unknown_place<'k>(&self, name: &Name, known: impl Iterator<Item = &'k str>) -> Diagnostic {
        let (word, known) = (&name.word, Vec::from_iter(known));
        if word.contains(|c: char| c.is_ascii_digit()) || word.chars().count() < 3 {
            return self.rules.board.no_such_space(&name.span);
        }
        let error = Diagnostic::unknown(&name.span, "space or set of spaces", &known);
        if nearest(word, &known).is_some() {
            error
        } else {
            error.with_note(format!("to name a set of spaces, write `spaces {word} = ...`"))
        }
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
