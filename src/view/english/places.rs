//! Spaces, sets of spaces, and where pieces are sent.

use super::wording::{Wording, quoted};
use crate::{
    rules::{
        Zone,
        resolve::{Area, Destination, Time},
    },
    syntax::{
        ast::{Direction, Leg, Name, Place, Range, Region, RegionKind, Run, Which, Whose},
        built_in::{PlaceWord, RegionWord, SpotWord},
        list,
    },
};

impl<'a> Wording<'a> {
    /// "on space 5", "in reserve"
    pub fn on(&self, region: &Region) -> String {
        let items = region.items();
        if items.iter().all(|item| self.not_on(item).is_none()) {
            return format!("on {}", self.region(region));
        }
        let each = |item| self.not_on(item).unwrap_or_else(|| self.on(item));
        list(items.iter().map(each), "or")
    }

    /// A place that one is not said to be "on".
    fn not_on(&self, item: &Region) -> Option<String> {
        use RegionWord::*;
        let Some(Area::BuiltIn(word)) = self.lone_area(item) else { return None };
        match word {
            Reserve => Some("in reserve".into()),
            Finished => Some("at the finish".into()),
            Stack | Captured => Some(format!("in {}", self.region(item))),
            Board | Start | Here | From | To | Passed => None,
        }
    }

    /// Where a piece is. A track means the pieces that follow it, not the spaces that it passes.
    pub fn standing(&self, region: &Region) -> String {
        let running = if self.is_track(region) { "running " } else { "" };
        format!("{running}{}", self.on(region))
    }

    /// What a region means, if it is one word.
    pub fn lone_area(&self, region: &Region) -> Option<Area<'a>> {
        let [only] = region.items() else { return None };
        self.names.area(only.name()?)
    }

    pub fn is_track(&self, region: &Region) -> bool {
        region.items().iter().all(|item| matches!(self.lone_area(item), Some(Area::Track)))
    }

    /// The names of some spaces, if the items are nothing else.
    pub fn spaces(&self, items: &[Region]) -> Option<Vec<String>> {
        let is_space =
            |name: &&Name| matches!(self.names.area(name), Some(Area::Space { .. }) | None);
        items.iter().map(|item| item.name().filter(is_space).map(|it| self.space(it))).collect()
    }

    /// Any one place of a region: "space 5 or 9", "one of steps 1 to 6".
    pub fn region(&self, region: &Region) -> String {
        match &region.kind {
            RegionKind::Named(name) => self.named_place(name),
            RegionKind::Run(run) => format!("one of {}", self.run(run)),
            RegionKind::Steps(ranges) => self.steps(ranges, Steps::Any),
            RegionKind::TheirSteps(whose, range) => {
                let track = if *whose == Whose::Own { "your track" } else { "an opponent's track" };
                Wording { track, ..*self }.steps(std::slice::from_ref(range), Steps::Any)
            }
            RegionKind::List(items) => match self.spaces(items) {
                Some(spaces) => format!("space {}", list(spaces, "or")),
                None => list(items.iter().map(|item| self.region(item)), "or"),
            },
        }
    }

    /// All the places of a list: "spaces 5 and 9".
    pub fn whole_region(&self, items: &[Region]) -> String {
        if let Some(spaces) = self.spaces(items).filter(|it| it.len() > 1) {
            return format!("spaces {}", list(spaces, "and"));
        }
        let whole = |item: &Region| {
            if let RegionKind::Steps(ranges) = &item.kind {
                self.steps(ranges, Steps::All)
            } else if self.is_track(item) {
                format!(
                    "those of {} (but only for a piece that is running on that track)",
                    self.region(item)
                )
            } else {
                self.region(item).trim_start_matches("one of ").into()
            }
        };
        list(items.iter().map(whole), "and")
    }

    /// "the spaces from 1 to 6"
    pub fn run(&self, run: &Run) -> String {
        match run {
            Run::Leg(run) => format!("the spaces {}", self.leg(run)),
            Run::Every(every) => format!(
                "the spaces at intervals of {} beginning at {}{}",
                self.at(Time::Setup).number(&every.gap),
                self.space(&every.from),
                every
                    .to
                    .as_ref()
                    .map_or(String::new(), |end| format!(" as far as {}", self.space(end)))
            ),
        }
    }

    fn steps(&self, ranges: &[Range], which: Steps) -> String {
        let ends = |it: &Range| {
            Vec::from_iter([&it.least].into_iter().chain(&it.most).map(|end| self.number(end)))
        };
        let ranges: Vec<Vec<String>> = ranges.iter().map(ends).collect();
        let (some, conjunction) = match which {
            Steps::Any => ("one of ", "or"),
            Steps::All => ("", "and"),
        };
        let is_plain = ranges.iter().flatten().all(|end| end.parse::<i32>().is_ok());
        let is_one = ranges.concat().len() == 1;
        let numbers = list(ranges.iter().map(|ends| ends.join(" to ")), conjunction);
        let track = self.track;
        match (is_one, is_plain) {
            (true, true) => format!("step {numbers} of {track}"),
            (true, false) => format!("the step of {track} whose number is {numbers}"),
            (false, true) => format!("{some}steps {numbers} of {track}"),
            (false, false) => format!("{some}the steps of {track} numbered from {numbers}"),
        }
    }

    fn named_set(&self, name: &Name, set: &Region) -> String {
        let is_space = |it: &Name| self.rules.board.find(&it.word).is_some();
        match set.items() {
            [only] if only.name().is_some_and(is_space) => {
                format!("the {} space", quoted(&name.word))
            }
            _ => format!("one of the {} spaces", quoted(&name.word)),
        }
    }

    fn named_place(&self, name: &Name) -> String {
        match self.names.area(name) {
            Some(Area::Set(set)) => self.named_set(name, set),
            Some(Area::Space { .. }) | None => format!("space {}", self.space(name)),
            Some(Area::Track) => format!("the {} track", quoted(&name.word)),
            Some(Area::BuiltIn(word)) => match word {
                RegionWord::Reserve => "the reserve".into(),
                RegionWord::Finished => "the finish".into(),
                RegionWord::Captured => "the captured pieces' heap".into(),
                RegionWord::Board => "the board".into(),
                RegionWord::Start => "a starting place".into(),
                RegionWord::Here => self.spot(SpotWord::Here).to_string(),
                RegionWord::From => self.spot(SpotWord::From).to_string(),
                RegionWord::To => self.spot(SpotWord::To).to_string(),
                RegionWord::Stack => "the moving stack".into(),
                RegionWord::Passed => "a space that the move passes over".into(),
            },
        }
    }

    /// Where a piece goes: "to space 5", "back to the reserve".
    pub fn destination(&self, place: &Place) -> String {
        let name = match place {
            Place::Named(name) => name,
            Place::Free(free) => {
                let which = match free.which {
                    Which::First => "first empty space of its track",
                    Which::Last => "last empty space of its track",
                    Which::Next => "nearest empty space ahead of it",
                    Which::Previous => "nearest empty space behind it",
                };
                return format!(
                    "to the {which}{}, if there is one",
                    self.among(free.region.as_ref())
                );
            }
            Place::Step(step) => {
                return format!(
                    "to {}",
                    self.steps(&[Range { least: step.clone(), most: None }], Steps::Any)
                );
            }
        };
        match self.names.destination(name) {
            Some(Destination::Set(set)) => format!("to {}", self.named_set(name, set)),
            Some(Destination::Space { .. }) | None => format!("to space {}", self.space(name)),
            Some(Destination::Track) => {
                format!("over to the {} track, on the same space", quoted(&name.word))
            }
            Some(Destination::BuiltIn(word)) => String::from(match word {
                PlaceWord::Start if self.all_start_in_reserve() => "back to the reserve",
                PlaceWord::Start => "back to the start",
                PlaceWord::Reserve => "to the reserve",
                PlaceWord::Finished => "to the finish",
                PlaceWord::Captured => "out of the game, captured",
                PlaceWord::From => "back to the space that the move began on",
            }),
        }
    }

    /// Whether `send to start` always means the reserve.
    fn all_start_in_reserve(&self) -> bool {
        let steps = &self.rules.tracks.steps;
        let mut starts = self.rules.kinds.iter().flat_map(|kind| &kind.starts);
        starts
            .all(|own| own.iter().any(|&step| step != own[0] || steps[step].zone == Zone::Reserve))
    }
}

/// Whether some steps are spoken of one at a time, or together.
#[derive(Clone, Copy)]
enum Steps {
    Any,
    All,
}

impl Wording<'_> {
    /// The end of a row goes by its name on the board.
    pub fn space(&self, name: &Name) -> String {
        let ((word, visit), board) = (name.visit(), &self.rules.board);
        let end = board
            .end_of_row(word)
            .filter(|&end| self.names.space(name).is_some_and(|it| it.0 == end));
        // An option that is not chosen may have rows that this board lacks.
        let of_another_board = ["left", "right"].into_iter().find_map(|side| {
            let row: usize = word.strip_prefix(side)?.parse().ok()?;
            self.names.space(name).is_none().then(|| format!("the {side} end of row {row}"))
        });
        let space = of_another_board.unwrap_or(end.map_or(word, |end| board.name(end)).into());
        visit.map_or(space.clone(), |visit| format!("{space} (on visit {visit})"))
    }

    /// "from 0 clockwise to 9"
    pub fn leg(&self, leg: &Leg) -> String {
        let onward = leg.onward.iter().map(|(way, name)| match way {
            Some(way) => format!(" {} to {}", direction(*way), self.space(name)),
            None => format!(" to {}", self.space(name)),
        });
        format!("from {}{}", self.space(&leg.first), onward.collect::<String>())
    }
}

pub fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Clockwise => "clockwise",
        Direction::Anticlockwise => "anticlockwise",
    }
}
