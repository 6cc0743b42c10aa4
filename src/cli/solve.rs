//! `astragal solve`

use super::{
    Failure,
    game_args::{GameArgs, flag_text, position, start_of},
    progress::watch,
    solution_file::{open, refusal},
};
use crate::{
    Error, Solution, SolveOptions,
    analysis::{Archive, Limits, Play, counted},
    engine::{Engine, Phase, State, Unsettled, Work},
    syntax::ast::Fall,
};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

/// Work out the exact chances of a game that fits in memory
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal solve mygame.game --play best --position \"P1: 3 reserve; P2: 5 reserve\" --throw 2"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How the players choose [default: random; or as in the file of `--load`]
    #[arg(long, value_parser = play())]
    play: Option<Play>,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Give the value of each move after this throw: the faces of the dice (6,2), or a throw's name or value
    #[arg(long, value_name = "T")]
    throw: Option<String>,
    /// Stop if the game needs more than this, as in 500MB or 8GB [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<u64>,
    /// Stop when no chance is further than this from the truth, as in 1e-6 [default: about 1e-12]
    #[arg(long, value_name = "E", value_parser = precision)]
    precision: Option<f64>,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep the solution in this file as it grows; if the file has some of it, go on from there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Answer from a solution that was saved
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Go on however long it takes
    #[arg(long)]
    patient: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn play() -> impl TypedValueParser<Value = Play> {
    PossibleValuesParser::new([
        PossibleValue::new("random").help("Everyone picks evenly among the legal moves"),
        PossibleValue::new("best").help("Each of two sides plays for its best chance of winning"),
    ])
    .map(|name| if name == "best" { Play::Best } else { Play::Random })
}

fn precision(text: &str) -> Result<f64, String> {
    let (least, most) = (Limits::FINEST, Limits::COARSEST);
    let number = text.trim().parse().ok().filter(|it| (least..=most).contains(it));
    number.ok_or(format!("give a number from {least:e} to {most}, as in 1e-6 or 0.000001"))
}

/// A number alone is megabytes.
fn bytes(text: &str) -> Result<u64, &'static str> {
    const MEGABYTE: f64 = (1 << 20) as f64;
    let text = text.trim().to_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "" | "M" | "MB" | "MIB" => Some(MEGABYTE),
        "G" | "GB" | "GIB" => Some(1024.0 * MEGABYTE),
        _ => None,
    };
    let bytes = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    let bytes = bytes.filter(|bytes| (MEGABYTE..=1e15).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or("give a size of 1MB or more, as in 500MB or 8GB")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let game = self.game.playable_game(start_of(&self.position))?;
        let mut from = position(&game, self.position.as_deref())?;
        if let Some(thrown) = &self.throw {
            let (engine, mut state) = (game.engine(), from.inner);
            engine.skip_opening(&mut state);
            let fall = engine.fall_meant(&state, &Fall::read(&flag_text("--throw", thrown))?)?;
            throw(engine, &mut state, fall).map_err(|error| error.diagnostic(engine))?;
            from = game.state(state)?;
        }
        let found = match (&self.save, &self.load) {
            (Some(save), Some(load)) if save != load => {
                let hint = "copy the file, and give the copy to `--save`";
                return Err(Failure::call("`--save` and `--load` name different files", hint));
            }
            (Some(path), _) => self.save_in(path, &from)?,
            (_, Some(path)) => {
                let mut file = open(path, false)?;
                self.solve(&from, Some(archive(path, &mut file, &from, false)?))?
            }
            _ => self.solve(&from, None)?,
        };
        let text = if self.json { format!("{}\n", found.json()) } else { found.to_string() };
        Ok(write!(anstream::stdout(), "{text}")?)
    }

    fn solve(
        &self,
        from: &crate::State,
        mut archive: Option<Archive>,
    ) -> Result<Solution, Failure> {
        let saved =
            archive.as_ref().filter(|_| self.load.is_some()).and_then(|it| it.question.as_ref());
        let play = self.play.or(saved.map(|it| it.play));
        let options =
            SolveOptions::default().best_play(play == Some(Play::Best)).patient(self.patient);
        let options = self.max_memory.into_iter().fold(options, SolveOptions::max_memory);
        let options = self.precision.into_iter().fold(options, SolveOptions::precision);
        let options =
            self.threads.into_iter().map(usize::from).fold(options, SolveOptions::threads);
        watch(|job| from.solve_with(&options.job(job), archive.as_mut())).map_err(|error| {
            let hint = match &self.save {
                Some(_) => "the same command goes on from the last layer that was finished",
                None => "with `--save FILE`, a run that is interrupted can go on where it stopped",
            };
            if matches!(error, Error::Cancelled) {
                Failure::refused(error.to_string(), hint)
            } else {
                error.into()
            }
        })
    }

    fn save_in(&self, path: &Path, from: &crate::State) -> Result<Solution, Failure> {
        let (is_new, mut file) = (!path.exists(), open(path, true)?);
        let found = self.solve(from, Some(archive(path, &mut file, from, true)?));
        if is_new && file.metadata().is_ok_and(|it| it.len() == 0) {
            _ = std::fs::remove_file(path);
        }
        if let Ok((read @ 1.., all)) = found.as_ref().map(Solution::layers_read) {
            let layers = counted(all, "layer");
            writeln!(
                anstream::stderr(),
                "note: {} already had {read} of the {layers}",
                path.display()
            )?;
        }
        found
    }
}

fn archive<'a>(
    path: &Path,
    file: &'a mut File,
    from: &crate::State,
    is_growing: bool,
) -> Result<Archive<'a>, Failure> {
    Archive::open(file, from.game.engine(), is_growing).map_err(|it| refusal(path, it))
}

/// Where no throw of the game is due, it takes the place of the hand, as for `moves`.
fn throw(engine: &Engine, state: &mut State, fall: usize) -> Result<(), Unsettled> {
    let work = &mut Work::default();
    if state.is_over() {
        return Ok(());
    } else if state.phase() == Phase::Throw && !engine.is_opening(state) {
        return engine.throw(state, fall, work);
    }
    state.turn.hand.clear();
    engine.hold(state, fall, work)?;
    engine.resume(state, work)
}
