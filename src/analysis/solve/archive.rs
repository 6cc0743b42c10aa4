//! A solution as a file, written layer by layer so that a run can go on from its last.
//!
//! A line gives the version. Then come *parts*, each as its length, its bytes and their CRC-32, so that one
//! that is torn or damaged is known: what was solved, the listing, and the values of each layer. Numbers are
//! little-endian. A key stands for steps and cells as the engine numbers them, so a change to those, or to
//! `packing`, needs a new version; a test reads a file of this one.

use super::{
    Play,
    levels::{Levels, Place},
    listing::{Band, Counts, Listing},
    packing::Packing,
    rows::Rows,
};
use crate::{analysis::Stopped, engine::Engine, remedy::Remedy};
use serde_json::{Value, json};
use std::io::{self, Read, Seek, SeekFrom, Write};

const NAME: &str = "astragal solution ";
const VERSION: &str = "1\n";
/// The most numbers in one part.
const PART: usize = 1 << 20;

/// Where the bytes are kept.
pub trait Medium: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Medium for T {}

/// What a solution answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub play: Play,
    pub precision: Option<f64>,
    pub position: String,
}

/// The most that any node so far has had of each.
#[derive(Clone, Copy, Default)]
pub struct Worst {
    /// By how much what a side can make sure of may be understated.
    pub slack: f64,
    /// Of the play that the prospects follow.
    pub unaccounted: f64,
    pub throws: f64,
    pub sweeps: f64,
}

pub struct SavedLayer {
    pub worst: Worst,
    pub sure: Vec<f64>,
    pub rows: Vec<f64>,
}

pub struct Archive<'a> {
    medium: &'a mut dyn Medium,
    /// What is missing is worked out and added; otherwise the file is only read.
    pub is_growing: bool,
    /// None if the file has nothing yet.
    pub question: Option<Question>,
    /// Where the last listing or layer that was read whole ends, until something is written there.
    end: Option<u64>,
}

enum Fault {
    Torn,
    Stopped(Stopped),
}

fn failed(error: io::Error) -> Stopped {
    Stopped::refused(format!("the solution's file cannot be used: {error}"), Remedy::MendMedium)
}

pub fn of_other_rules() -> Stopped {
    Stopped::refused("the solution was saved for other rules", Remedy::SolveAfresh)
}

pub fn unfinished() -> Stopped {
    Stopped::refused("the saved solution is unfinished or damaged", Remedy::FinishSolution)
}

fn rules_of(engine: &Engine) -> Value {
    let rules = &engine.rules;
    json!({
        "game": rules.title,
        "rules": format!("{:016x}", rules.fingerprint),
        "players": rules.seats.count,
        "chosen": Value::from_iter(rules.chosen.iter().cloned()),
    })
}

fn require_same_rules(saved: &Value, engine: &Engine) -> Result<(), Stopped> {
    let (rules, own) = (&engine.rules, rules_of(engine));
    let differs = |(name, value): &(String, String)| {
        let was = saved["chosen"][name].as_str().filter(|was| was != value)?;
        Some(format!("with `{name}={was}`, and not `{name}={value}`"))
    };
    let how = match rules.chosen.iter().find_map(differs) {
        _ if saved["rules"] != own["rules"] && saved["game"] != own["game"] => {
            format!("for another game, {}", saved["game"])
        }
        Some(how) => how,
        None if saved["players"] != own["players"] => {
            format!("for {} players, and not {}", saved["players"], own["players"])
        }
        None if saved["rules"] != own["rules"] => "before the rules were changed".into(),
        None => return Ok(()),
    };
    Err(Stopped::refused(format!("the solution was saved {how}"), Remedy::SolveAfresh))
}

impl<'a> Archive<'a> {
    /// Refuses whatever is not a solution of these rules, or the beginning of one.
    pub fn open(
        medium: &'a mut dyn Medium,
        engine: &Engine,
        is_growing: bool,
    ) -> Result<Self, Stopped> {
        let mut archive = Archive { medium, is_growing, question: None, end: Some(0) };
        let line = archive.bytes((NAME.len() + VERSION.len()) as u64)?;
        if !format!("{NAME}{VERSION}").as_bytes().starts_with(&line) {
            let message = match line.starts_with(NAME.as_bytes()) {
                true => {
                    "the solution was saved by another release, in a form that this one cannot read"
                }
                false => "the file is not a saved solution",
            };
            return Err(Stopped::refused(message, Remedy::SolveAfresh));
        }
        if let Some(saved) =
            archive.part()?.and_then(|it| serde_json::from_slice::<Value>(&it).ok())
        {
            require_same_rules(&saved, engine)?;
            archive.question = Some(Question {
                play: if saved["play"] == Play::Best.name() { Play::Best } else { Play::Random },
                precision: saved["precision"].as_str().and_then(|it| it.parse().ok()),
                position: saved["position"].as_str().unwrap_or_default().into(),
            });
        }
        if is_growing || archive.question.is_some() { Ok(archive) } else { Err(unfinished()) }
    }

    /// Refuses a question that the file does not answer, and gives any other the file's precision.
    pub fn adapt(&self, asked: &mut Question) -> Result<(), Stopped> {
        let Some(saved) = &self.question else { return Ok(()) };
        let how = match (saved.precision, asked.precision) {
            _ if saved.play != asked.play => {
                format!("for {} play, and not {}", saved.play.name(), asked.play.name())
            }
            _ if self.is_growing && saved.position != asked.position => {
                format!("from another position, `{}`", saved.position)
            }
            (Some(has), wanted) if wanted.map_or(self.is_growing, |wanted| wanted < has) => {
                format!("with a precision of only {has:e}")
            }
            _ => {
                asked.precision = saved.precision;
                return Ok(());
            }
        };
        Err(Stopped::refused(format!("the solution was saved {how}"), Remedy::SolveAfresh))
    }

    /// Fewer at the end of the file.
    fn bytes(&mut self, count: u64) -> Result<Vec<u8>, Stopped> {
        let mut bytes = Vec::with_capacity(count.min(8 * PART as u64) as usize);
        (&mut self.medium).take(count).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    fn part(&mut self) -> Result<Option<Vec<u8>>, Stopped> {
        let length = self.bytes(4)?.try_into().map(u32::from_le_bytes);
        let Some(length) = length.ok().filter(|&it| it as usize <= 8 * PART) else {
            return Ok(None);
        };
        let bytes = self.bytes(length.into())?;
        Ok((self.bytes(4)? == checksum(&bytes)).then_some(bytes))
    }

    /// A list, in parts of which the last is not full.
    fn numbers<T>(&mut self, read: impl Fn(u64) -> T) -> Result<Vec<T>, Fault> {
        let mut numbers = vec![];
        while let Some(part) = self.part().map_err(Fault::Stopped)? {
            numbers.extend(part.as_chunks().0.iter().map(|&it| read(u64::from_le_bytes(it))));
            if part.len() < 8 * PART {
                numbers.shrink_to_fit();
                return Ok(numbers);
            }
        }
        Err(Fault::Torn)
    }

    /// Goes past a listing or a layer if it is whole. After one that is not, nothing more is read.
    fn whole<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Stopped> {
        let found = match (self.end.is_some() && self.question.is_some()).then(|| read(self)) {
            Some(Ok(found)) => Some(found),
            Some(Err(Fault::Stopped(stopped))) => return Err(stopped),
            Some(Err(Fault::Torn)) | None => None,
        };
        match found {
            Some(_) => self.end = Some(self.medium.stream_position().map_err(failed)?),
            None if !self.is_growing => return Err(unfinished()),
            // What is written is the same in every run, so it covers whatever was torn.
            None => {
                let sought = self.end.take().map(|end| self.medium.seek(SeekFrom::Start(end)));
                sought.transpose().map_err(failed)?;
            }
        }
        Ok(found)
    }

    pub fn listing(&mut self, engine: &Engine) -> Result<Option<Listing>, Stopped> {
        self.whole(|archive| {
            let mut packing = Packing::new(engine);
            let &[states, words, bytes, capped] = &archive.numbers(|it| it)?[..] else {
                return Err(Fault::Torn);
            };
            let steps = archive.numbers(place_of)?;
            let cells = archive.numbers(|it| ((it >> 32) as usize, it as i32))?;
            let lengths = archive.numbers(|it| it as usize)?;
            if (steps.len(), lengths.len())
                != (engine.rules.tracks.steps.len(), packing.tables.len())
            {
                return Err(Fault::Stopped(of_other_rules()));
            }
            for (table, len) in packing.tables.iter_mut().zip(lengths) {
                *table = Rows::of(archive.numbers(|it| it as u32)?, len);
            }
            packing.index();
            let mut bands = vec![];
            for (place, reach) in
                archive.numbers(place_of)?.into_iter().zip(archive.numbers(|it| it as i32)?)
            {
                let keys = archive.numbers(|it| it)?;
                let len = keys.len();
                bands.push(Band { place, reach, keys: Rows::of(keys, len), first: 0 });
            }
            let counts = Counts { states, words, bytes, capped: capped == 1 };
            Ok(Listing::new(packing, Levels { steps, cells }, bands, counts))
        })
    }

    pub fn layer(&mut self) -> Result<Option<SavedLayer>, Stopped> {
        self.whole(|archive| {
            let &[slack, unaccounted, throws, sweeps] = &archive.numbers(f64::from_bits)?[..]
            else {
                return Err(Fault::Torn);
            };
            let worst = Worst { slack, unaccounted, throws, sweeps };
            Ok(SavedLayer {
                worst,
                sure: archive.numbers(f64::from_bits)?,
                rows: archive.numbers(f64::from_bits)?,
            })
        })
    }

    fn put_part(&mut self, bytes: &[u8]) -> Result<(), Stopped> {
        let part = [&(bytes.len() as u32).to_le_bytes(), bytes, &checksum(bytes)].concat();
        self.medium.write_all(&part).map_err(failed)
    }

    fn put(&mut self, mut numbers: impl Iterator<Item = u64>) -> Result<(), Stopped> {
        loop {
            let bytes = Vec::from_iter(numbers.by_ref().take(PART).map(u64::to_le_bytes));
            self.put_part(bytes.as_flattened())?;
            if bytes.len() < PART {
                return Ok(());
            }
        }
    }

    pub fn keep_listing(
        &mut self,
        engine: &Engine,
        question: &Question,
        listing: &Listing,
    ) -> Result<(), Stopped> {
        let mut about = rules_of(engine);
        about["play"] = json!(question.play.name());
        // As text, which reads back as the very same number.
        about["precision"] = json!(question.precision.map(|it| format!("{it:e}")));
        about["position"] = json!(question.position);
        self.medium.write_all(format!("{NAME}{VERSION}").as_bytes()).map_err(failed)?;
        self.put_part(about.to_string().as_bytes())?;
        let Listing { packing, levels, bands, counts, .. } = listing;
        self.put([counts.states, counts.words, counts.bytes, counts.capped.into()].into_iter())?;
        self.put(levels.steps.iter().map(number_of))?;
        self.put(
            levels.cells.iter().map(|&(cell, sign)| (cell as u64) << 32 | u64::from(sign as u32)),
        )?;
        self.put(packing.tables.iter().map(|it| it.len() as u64))?;
        for table in &packing.tables {
            self.put(table.words().iter().map(|&it| it.into()))?;
        }
        self.put(bands.iter().map(|it| number_of(&it.place)))?;
        self.put(bands.iter().map(|it| u64::from(it.reach as u32)))?;
        bands.iter().try_for_each(|it| self.put(it.keys.words().iter().copied()))
    }

    pub fn keep_layer(
        &mut self,
        worst: Worst,
        sure: &[f64],
        rows: impl Iterator<Item = f64>,
    ) -> Result<(), Stopped> {
        self.put(
            [worst.slack, worst.unaccounted, worst.throws, worst.sweeps]
                .into_iter()
                .map(f64::to_bits),
        )?;
        self.put(sure.iter().map(|it| it.to_bits()))?;
        self.put(rows.map(f64::to_bits))?;
        self.medium.flush().map_err(failed)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    // With the length, so that a run of zeros is no empty part.
    crc.update(&(bytes.len() as u32).to_le_bytes());
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn number_of(place: &Place) -> u64 {
    u64::from(place.level as u32) << 32 | u64::from(place.progress as u32)
}

fn place_of(number: u64) -> Place {
    Place { level: (number >> 32) as i32, progress: number as i32 }
}
