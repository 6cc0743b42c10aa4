//! How players, places and moves are spoken of: as a record writes them, or as one would at the board.

use crate::{
    engine::Engine,
    rules::{Rules, Seats, StepId, Zone},
    view::svg::colour_name,
};

/// The default is that of records: `P1`, `46@2`.
#[derive(Default)]
pub struct Voice {
    pub seats: Vec<String>,
    /// For each set of pieces.
    pub sides: Vec<String>,
    /// The seat that is spoken to, and its set of pieces.
    you: Option<(usize, usize)>,
}

impl Voice {
    /// A seat that is given no name is called by the colour of its pieces.
    pub fn at_the_board(rules: &Rules, names: &[String], you: Option<usize>) -> Voice {
        let (owner, count) = (&rules.seats.owner, rules.seats.count);
        let called = |colours: Vec<&str>| {
            let numbered = |(at, colour): (usize, &&str)| match colours
                .iter()
                .filter(|it| *it == colour)
                .count()
            {
                1 => colour.to_string(),
                _ => {
                    format!("{colour} {}", colours[..=at].iter().filter(|it| *it == colour).count())
                }
            };
            Vec::from_iter(colours.iter().enumerate().map(numbered))
        };
        let mut seats = called(owner.iter().map(|&it| colour_name(it)).collect());
        for (seat, name) in seats.iter_mut().zip(names).filter(|it| !it.1.trim().is_empty()) {
            *seat = name.trim().chars().take(30).collect();
        }
        let sides = match rules.seats.owners == count {
            true => seats.clone(),
            false => called((0..rules.seats.owners).map(colour_name).collect()),
        };
        Voice { seats, sides, you: you.map(|seat| (seat, owner[seat])) }
    }

    pub fn is_of_records(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn is_you(&self, seat: usize) -> bool {
        self.you.is_some_and(|it| it.0 == seat)
    }

    pub fn name(&self, seat: usize) -> String {
        match self.seats.get(seat) {
            _ if self.is_you(seat) => "You".into(),
            Some(name) => name.clone(),
            None => format!("P{}", seat + 1),
        }
    }

    /// `P1 passes`, `You pass`
    pub fn does(&self, seat: usize, verb: &str) -> String {
        let ending = if verb.ends_with('s') { "es" } else { "s" };
        format!("{} {verb}{}", self.name(seat), if self.is_you(seat) { "" } else { ending })
    }

    /// `P1's`, `your`
    pub fn whose(&self, owner: usize) -> String {
        match self.sides.get(owner) {
            _ if self.you.is_some_and(|it| it.1 == owner) => "your".into(),
            Some(name) => format!("{name}'s"),
            None => format!("P{}'s", owner + 1),
        }
    }

    pub fn place(&self, engine: &Engine, step: StepId) -> String {
        match engine.rules.tracks.steps[step].zone {
            _ if self.is_of_records() => engine.step_name(step).into(),
            Zone::Board(space) => engine.rules.board.name(space).into(),
            Zone::Reserve => "the reserve".into(),
            Zone::Finished => "the finish".into(),
            Zone::Captured => "among the captured".into(),
        }
    }

    /// A move, a value or a piece, with no more said than its places, unless it is wanted `in_full`.
    pub fn notation(&self, text: &str, in_full: bool) -> String {
        if self.is_of_records() {
            return text.into();
        }
        Vec::from_iter(text.split(' ').map(|word| self.word(word, in_full))).join(" ")
    }

    /// `5@2/back(king,age=2)+P2*3`
    fn word(&self, word: &str, in_full: bool) -> String {
        let (word, count) = word.rsplit_once('*').unwrap_or((word, ""));
        let carried = Vec::from_iter(word.split("+P").skip(1).map(|it| {
            let owner =
                it.split('(').next().and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
            owner.map(|it| self.whose(it)).unwrap_or_default()
        }));
        let word = word.split("+P").next().unwrap_or(word);
        let (word, traits) = word.split_once('(').unwrap_or((word, ""));
        let (word, track) = word.split_once('/').unwrap_or((word, ""));
        let (word, visit) = word.split_once('@').unwrap_or((word, ""));
        let details = [
            (!visit.is_empty()).then(|| format!("visit {visit}")),
            (!track.is_empty()).then(|| format!("by {track}")),
            (!traits.is_empty())
                .then(|| traits.trim_end_matches(')').replace('=', " ").replace(',', ", ")),
            (!carried.is_empty()).then(|| format!("carrying {}", carried.join(" and "))),
        ];
        let details = Vec::from_iter(details.into_iter().flatten().filter(|_| in_full)).join(", ");
        let word = if word == "finished" { "the finish" } else { word };
        let several =
            if count.is_empty() { String::new() } else { format!("{count} pieces from ") };
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        format!("{several}{word}{details}").replace('_', " ")
    }

    /// A sentence that was made for records: with names for its seats, and plain words for what it quotes.
    pub fn retold(&self, sentence: &str) -> String {
        if self.is_of_records() {
            return sentence.into();
        }
        let named = |word: &str| {
            let seat = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            let name = Seats::parse(seat, self.seats.len()).filter(|_| seat.starts_with('P'));
            name.map_or(word.into(), |it| {
                format!("{}{}", self.seats[it].replace('`', "'"), &word[seat.len()..])
            })
        };
        let part = |(at, part): (usize, &str)| match at % 2 {
            0 => String::from_iter(part.split_inclusive(|c: char| !c.is_alphanumeric()).map(named)),
            _ => self.notation(part, false),
        };
        Vec::from_iter(sentence.split('`').enumerate().map(part)).join("`")
    }
}
