//! A first game, from the answers to a few questions.

use crate::{
    Refusal,
    syntax::{File, format::format, in_quotes},
};
use serde::Deserialize;
use std::ops::RangeInclusive;

const SPACES: RangeInclusive<usize> = 6..=200;
const PIECES: RangeInclusive<usize> = 1..=20;
const PLAYERS: RangeInclusive<usize> = 2..=6;

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Form {
    pub board: Board,
    pub spaces: usize,
    pub dice: Dice,
    pub players: usize,
    pub pieces: usize,
    pub capture: Capture,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Board {
    Line,
    Ring,
    Spiral,
    /// Three rows, to and fro.
    Rows,
    Tables,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Dice {
    One,
    Added,
    Apart,
    Sticks,
    Cowries,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Capture {
    Never,
    Restart,
    Remove,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    All,
    First,
    /// The track has no end, and the last with pieces wins.
    Survivor,
}

impl Form {
    pub fn game(&self, title: &str) -> Result<String, Refusal> {
        self.check()?;
        let Form { players, pieces, .. } = self;
        let text = format!(
            "game {}\n\n# A line that begins with # is a comment. Change these rules until they are your game's.\n\n\
            players {players}\n\n\
            # The board, and the way that pieces go over it.\n{}\n\n\
            # Pieces wait in reserve, and come in by the count of a throw.\npieces {pieces}\n\n{}\n\n{}\n",
            in_quotes(title),
            self.board(),
            self.dice(),
            self.play().join("\n"),
        );
        Ok(format(&File::new("", text.as_str())).unwrap_or(text))
    }

    fn check(&self) -> Result<(), Refusal> {
        let counts = [
            ("spaces", self.spaces, SPACES),
            ("pieces", self.pieces, PIECES),
            ("players", self.players, PLAYERS),
        ];
        if let Some((what, count, range)) = counts.into_iter().find(|it| !it.2.contains(&it.1)) {
            let hint = format!(
                "choose from {} to {}, and change the line later if you need more",
                range.start(),
                range.end()
            );
            return Err(Refusal::new(format!("a first game cannot have {count} {what}"), hint));
        }
        let rows = self.rows();
        if !self.spaces.is_multiple_of(rows) {
            let hint = format!("choose {} spaces", self.spaces.next_multiple_of(rows));
            return Err(Refusal::new(
                format!("{} spaces do not make {rows} equal rows", self.spaces),
                hint,
            ));
        } else if self.ending == Ending::Survivor && self.capture != Capture::Remove {
            let hint = "have a piece that is hit leave the game, or choose another ending";
            return Err(Refusal::new("nobody could ever lose their last piece", hint));
        }
        Ok(())
    }

    fn rows(&self) -> usize {
        match self.board {
            Board::Line | Board::Ring | Board::Spiral => 1,
            Board::Tables => 2,
            Board::Rows => 3,
        }
    }

    fn board(&self) -> String {
        let count = self.spaces;
        let shape = match self.board {
            Board::Line => format!("line of {count}"),
            Board::Ring => format!("ring of {count} from 1"),
            Board::Spiral => format!("spiral of {count}"),
            Board::Rows => format!("winding of 3 by {}", count / 3),
            Board::Tables => format!("tables of {count}"),
        };
        let end = if self.ending == Ending::Survivor { "repeat" } else { "off" };
        format!("board {shape}\ntrack main = 1 to {count}, {end}")
    }

    fn dice(&self) -> &'static str {
        match self.dice {
            Dice::One => "dice 1: 1 to 6",
            Dice::Added => {
                "# Numbered dice are added up, unless a `throw` line says otherwise.\ndice 2: 1 to 6"
            }
            Dice::Apart => "dice 2: 1 to 6\nthrow any = each die",
            Dice::Sticks => {
                "# What each fall is worth: the number of flat sides, or 5 for none.\ndice 4 sticks: flat | round\nthrow 0 flat = 5\nthrow other = flats"
            }
            Dice::Cowries => {
                "# What each fall is worth: the number of mouths, or 8 for none.\ndice 6 cowries: mouth | back\nthrow 0 mouths = 8\nthrow other = mouths"
            }
        }
    }

    fn play(&self) -> Vec<&'static str> {
        let capture = match self.capture {
            Capture::Never => None,
            Capture::Restart => Some("capture by landing: send victim to start"),
            Capture::Remove => Some("capture by landing: send victim to captured"),
        };
        let finish = (self.ending != Ending::Survivor).then_some("finish by passing");
        let endings: &[&str] = match (self.ending, self.capture) {
            (Ending::All, Capture::Remove) => &[
                "end when no own pieces in reserve and no own pieces in board",
                "rank by own pieces finished",
            ],
            (Ending::All, _) => &["win when all own pieces finished"],
            (Ending::First, _) => &["win when own pieces finished"],
            (Ending::Survivor, _) => &["win when no enemy pieces"],
        };
        capture.into_iter().chain(finish).chain([""]).chain(endings.iter().copied()).collect()
    }
}
