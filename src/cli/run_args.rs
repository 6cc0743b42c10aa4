//! The arguments of the commands that play.

use super::Failure;
use crate::{
    analysis::{MAX_THROWS, Plan, grouped},
    api::MOST_COUNTED,
};
use clap::value_parser;

/// What every command that plays many games takes.
#[derive(clap::Args, Clone, Copy)]
pub struct RunArgs {
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = Plan::default().seed)]
    pub seed: u64,
    /// Cut a game off after this many throws
    #[arg(long, value_name = "N", default_value_t = MAX_THROWS, value_parser = count)]
    pub max_throws: u64,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Go on however long it takes
    #[arg(long)]
    pub patient: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

/// A number that counts from 0. Its digits may be grouped, as in the output.
pub fn number(text: &str) -> Result<u64, String> {
    number_from(0, text)
}

pub fn count(text: &str) -> Result<u64, String> {
    number_from(1, text)
}

fn number_from(least: u64, text: &str) -> Result<u64, String> {
    let number = text.replace([',', '_'], "").parse().ok();
    number
        .filter(|number| (least..=MOST_COUNTED).contains(number))
        .ok_or(format!("give a whole number from {least} to {}", grouped(MOST_COUNTED)))
}

impl RunArgs {
    pub fn threads(&self) -> usize {
        self.threads.map_or(Plan::default().threads, usize::from)
    }
}

/// What `--agents` names for each seat.
pub fn for_each_seat<T: Copy>(agents: &[T], seats: usize) -> Result<Vec<T>, Failure> {
    match *agents {
        [agent] => Ok(vec![agent; seats]),
        _ if agents.len() == seats => Ok(agents.to_vec()),
        _ => Err(Failure::call(
            format!("`--agents` names {} for a game of {seats}", agents.len()),
            "name one agent for each seat, or one for all; `--players` sets the seats",
        )),
    }
}
