//! The file of a saved solution.

use super::{ADVISER, Failure};
use crate::{
    analysis::{Agent, Archive, Job, Stopped, Strategy},
    engine::Engine,
};
use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What the commands that have a perfect player take.
#[derive(clap::Args)]
pub struct LoadArgs {
    /// Take perfect play from this file, which `solve --play best --save` wrote
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl LoadArgs {
    /// `agents` are those of the computer.
    pub fn strategy(
        &self,
        engine: &Engine,
        agents: &[Agent],
    ) -> Result<Option<Arc<Strategy>>, Failure> {
        let Some(path) = &self.load else { return Ok(None) };
        if !agents.contains(&Agent::Perfect) {
            let hint = "name `perfect` among the agents, or leave out `--load`";
            return Err(Failure::call("only the agent `perfect` plays from a solution", hint));
        }
        let read = Archive::open(&mut open(path, false)?, engine, false)
            .and_then(|mut it| Strategy::read(engine, &mut it, &Job::default()));
        Ok(Some(Arc::new(read.map_err(|it| refusal(path, it))?)))
    }
}

/// Nothing that the file holds is lost by opening it.
pub fn open(path: &Path, is_growing: bool) -> Result<File, Failure> {
    let opened =
        File::options().read(true).write(is_growing).create(is_growing).truncate(false).open(path);
    opened.map_err(|error| {
        let (verb, hint) = match is_growing {
            true => ("write", "give a file in a folder that you can write to"),
            false => ("read", "give a file that `astragal solve --save` wrote"),
        };
        Failure::call(format!("cannot {verb} {}: {error}", path.display()), hint)
    })
}

pub fn refusal(path: &Path, stopped: Stopped) -> Failure {
    match stopped {
        Stopped::Refused { message, remedy } => {
            Failure::refused(format!("{}: {message}", path.display()), ADVISER.say(remedy))
        }
        Stopped::Cancelled | Stopped::Mistake(_) => stopped.into(),
    }
}
