//! Checks again on each save.

use super::Args;
use crate::cli::{Failure, disk};
use std::{
    io::{IsTerminal, Write},
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// Looking now and then sees every editor's way of saving, on every kind of disk.
const PAUSE: Duration = Duration::from_millis(150);

pub fn repeat(args: &Args) -> Result<(), Failure> {
    let mut is_first = true;
    loop {
        let checked = stamps(args);
        if !is_first && !args.json {
            let clear = std::io::stdout().is_terminal();
            write!(anstream::stdout(), "{}", if clear { "\x1b[2J\x1b[H" } else { "\n" })?;
        }
        match args.check_all() {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure @ Failure::Call { .. }) if is_first => return Err(failure),
            Err(failure) => _ = failure.report(),
            Ok(()) => {}
        }
        is_first = false;
        _ = writeln!(anstream::stderr(), "Watching for changes. Press Ctrl-C to stop.");
        // A save may take several steps, so wait until they stop.
        let mut last = checked.clone();
        loop {
            std::thread::sleep(PAUSE);
            let now = stamps(args);
            if now != checked && now == last {
                break;
            }
            last = now;
        }
    }
}

/// The size and time of each text, and of each game with those beside it that it may be based on.
fn stamps(args: &Args) -> Vec<(PathBuf, Option<(u64, SystemTime)>)> {
    let paths = args.games.iter().flat_map(|game| {
        let path = disk::game_path(game);
        let beside = path.map(|path| disk::files_in(disk::folder_of(path))).unwrap_or_default();
        let games =
            beside.into_iter().filter(|it| disk::is_game(it)).chain(path.map(PathBuf::from));
        games.chain(args.sources.paths(game))
    });
    let stamp = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}
