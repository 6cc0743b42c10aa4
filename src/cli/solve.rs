//! `astragal solve`

use super::{
    Failure,
    game_args::{GameArgs, flag_text, position, start_of},
    progress::watch,
};
use crate::{
    SolveOptions,
    analysis::Play,
    engine::{Engine, Phase, State, Unsettled, Work},
    syntax::ast::Fall,
};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::io::Write;

/// Work out the exact chances of a game that fits in memory
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal solve mygame.game --play best --position \"P1: 3 reserve; P2: 5 reserve\" --throw 2"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How the players choose
    #[arg(long, default_value = "random", value_parser = play())]
    play: Play,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Give the value of each move after this throw: the faces of the dice (6,2), or a throw's name or value
    #[arg(long, value_name = "T")]
    throw: Option<String>,
    /// Stop if the game needs more than this, as in 500MB or 8GB [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<u64>,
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
        let options =
            SolveOptions::default().best_play(self.play == Play::Best).patient(self.patient);
        let options = self.max_memory.into_iter().fold(options, SolveOptions::max_memory);
        let found = watch(|job| from.solve(&options.job(job)))?;
        let text = if self.json { format!("{}\n", found.json()) } else { found.to_string() };
        Ok(write!(anstream::stdout(), "{text}")?)
    }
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
