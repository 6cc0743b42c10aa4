//! `astragal moves`

use super::{
    Failure,
    game_args::{GameArgs, flag_text, position},
};
use crate::{
    engine::{Engine, Move, Phase, State, Unsettled, Work},
    syntax::ast::Fall,
    view::figures::readings_json,
    view::text::{padded, widest},
};
use serde_json::json;
use std::io::Write;

/// List the positions that a throw can lead to
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal moves mygame.game --position \"P1: 3 reserve; P2: 5 reserve\" --throw 2"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// The faces of the dice (6,2), or a throw's name or value
    #[arg(long, value_name = "T")]
    throw: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let game = self.game.game()?;
        let (engine, mut state) = (game.engine(), position(&game, self.position.as_deref())?.inner);
        engine.skip_opening(&mut state);
        let fall = engine.fall_meant(&state, &Fall::read(&flag_text("--throw", &self.throw))?)?;
        let was_over = state.is_over();
        let plays = plays(engine, &mut state, fall).map_err(|error| error.diagnostic(engine))?;
        let thrown = engine.position(&state);
        let mut out = anstream::stdout().lock();
        if self.json {
            let plays: Vec<_> = plays
                .iter()
                .map(|(moves, position)| json!({ "moves": moves, "position": position }))
                .collect();
            let (title, chosen) = (&engine.rules.title, readings_json(&engine.rules.chosen));
            return Ok(writeln!(
                out,
                "{}",
                json!({ "game": title, "chosen": chosen, "position": thrown, "plays": plays })
            )?);
        }
        match plays.len() {
            0 if was_over => writeln!(out, "The game is already over.")?,
            0 if state.is_over() => writeln!(out, "The throw ends the game.\n  ->  {thrown}")?,
            0 if state.phase() == Phase::Throw && !state.turn.hand.is_empty() => {
                writeln!(out, "Another throw comes first.\n  ->  {thrown}")?
            }
            0 => writeln!(out, "Nothing can move.\n  ->  {thrown}")?,
            1 => writeln!(out, "1 play")?,
            count => writeln!(out, "{count} plays")?,
        }
        let width = widest(plays.iter().map(|(moves, _)| moves.join(", ")));
        plays.iter().try_for_each(|(moves, position)| {
            writeln!(out, "  {}  ->  {position}", padded(&moves.join(", "), width))
        })?;
        Ok(())
    }
}

/// Lets the dice fall, and gives each play of the thrower's as its moves and the position after them.
fn plays(
    engine: &Engine,
    state: &mut State,
    fall: usize,
) -> Result<Vec<(Vec<String>, String)>, Unsettled> {
    if state.is_over() {
        return Ok(vec![]);
    }
    // A hand that is banked is kept; one that was to be played gives way to the throw.
    if state.phase() == Phase::Decide {
        state.turn.hand.clear();
    }
    let (mut work, seat) = (Work::default(), state.seat());
    engine.skip_opening(state);
    engine.throw(state, fall, &mut work)?;
    if state.phase() != Phase::Decide || state.seat() != seat {
        return Ok(vec![]);
    }
    // Plays that follow one another mostly begin alike, so the last one's way is kept.
    let mut states = vec![(state.clone(), work.moves().to_vec())];
    let (mut last, mut texts, mut plays) = (Vec::<Move>::new(), vec![], vec![]);
    for (end, moves) in engine.plays(state)? {
        let shared = last.iter().zip(&moves).take_while(|(old, new)| old == new).count();
        states.truncate(shared + 1);
        texts.truncate(shared);
        for (at, &chosen) in moves.iter().enumerate().skip(shared) {
            let (before, legal) = &states[at];
            texts.push(engine.move_text(before, chosen, legal));
            let mut after = before.clone();
            engine.apply(&mut after, chosen, &mut work)?;
            states.push((after, work.moves().to_vec()));
        }
        plays.push((texts.clone(), engine.position(&end)));
        last = moves;
    }
    Ok(plays)
}
