//! What each move of a game cost: how much less a chance of winning it left than the best that there was.

use super::{Player, Stopped};
use crate::{
    engine::Work,
    notation::record::{Act, Session},
};

pub struct Cost {
    /// Which entry of the history it is.
    pub entry: usize,
    /// The chance of winning that the mover's side had after it, and after the best move.
    pub chance: f64,
    pub best_chance: f64,
    /// As a record writes it. It is the move that was made, unless another was better.
    pub best: String,
}

impl Cost {
    pub fn amount(&self) -> f64 {
        self.best_chance - self.chance
    }
}

/// The entries of a history at which there was more than one legal move.
pub fn choices(session: &Session) -> impl Iterator<Item = usize> {
    let mut work = Work::default();
    (0..session.history().len()).filter(move |&at| {
        session.engine.list_moves(session.state_at(at), &mut work).is_ok() && work.moves().len() > 1
    })
}

/// For each choice that the judge can weigh.
pub fn costs(session: &Session, judge: &Player) -> Result<Vec<Cost>, Stopped> {
    let (engine, mut work) = (session.engine, Work::default());
    if let Player::Perfect(strategy) = judge {
        strategy.require(engine, session.state_at(0))?;
    }
    let cost = |entry: usize| {
        let (state, Act::Move(made)) = (session.state_at(entry), &session.history()[entry].act)
        else {
            return None;
        };
        engine.list_moves(state, &mut work).ok()?;
        let (chances, own) = (
            judge.chances(engine, state, work.moves())?,
            work.moves().iter().position(|it| it == made)?,
        );
        let best = (0..chances.len())
            .fold(own, |best, at| if chances[at] > chances[best] { at } else { best });
        let best = if chances[best] - chances[own] > judge.blur() { best } else { own };
        Some(Cost {
            entry,
            chance: chances[own],
            best_chance: chances[best],
            best: engine.move_text(state, work.moves()[best], work.moves()),
        })
    };
    Ok(choices(session).filter_map(cost).collect())
}
