//! Checks again on each save.

use super::Args;
use crate::cli::{Failure, disk};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeSet,
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// A save may take several steps, and is over when there has been none for this long.
const PAUSE: Duration = Duration::from_millis(150);

pub fn repeat(args: &Args) -> Result<(), Failure> {
    let (mut saves, mut is_first) = (Saves::of(args).map_err(unwatchable)?, true);
    loop {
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
        saves.wait().map_err(unwatchable)?;
    }
}

fn unwatchable(error: notify::Error) -> Failure {
    Failure::call(format!("cannot watch for changes: {error}"), "check without `--watch`")
}

struct Saves<'a> {
    args: &'a Args,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Each text, and each game with those beside it that it may be based on.
    files: BTreeSet<PathBuf>,
}

impl Saves<'_> {
    fn of(args: &Args) -> notify::Result<Saves<'_>> {
        let (sender, events) = channel();
        // Checking reads the files, which must not count.
        let changes = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, changes)?;
        let mut saves = Saves { args, watcher, events, files: BTreeSet::new() };
        saves.renew()?;
        Ok(saves)
    }

    fn wait(&mut self) -> notify::Result<()> {
        let mut has_begun = false;
        loop {
            let first = if has_begun { None } else { Some(self.events.recv()?) };
            std::thread::sleep(PAUSE);
            let mut goes_on = false;
            for event in first.into_iter().chain(self.events.try_iter()) {
                let event = event?;
                goes_on |=
                    event.need_rescan() || event.paths.iter().any(|it| self.files.contains(it));
            }
            goes_on |= self.renew()?;
            if has_begun && !goes_on {
                return Ok(());
            }
            has_begun = goes_on;
        }
    }

    /// Watches folders, since many editors save by replacing a file. Returns whether a file came or went.
    fn renew(&mut self) -> notify::Result<bool> {
        let Args { games, sources, .. } = self.args;
        for folder in sources.folders(games) {
            self.watch(&folder)?;
        }
        let paths = games.iter().flat_map(|game| {
            let path = disk::game_path(game);
            let beside = path.map(|it| disk::files_in(disk::folder_of(it))).unwrap_or_default();
            let bases = beside.into_iter().filter(|it| disk::is_game(it));
            bases.chain(path.map(PathBuf::from))
        });
        let paths = paths.chain(sources.paths(games));
        let files: BTreeSet<PathBuf> = paths.flat_map(|path| real_places(&path)).collect();
        for folder in BTreeSet::from_iter(files.iter().map(|file| disk::folder_of(file))) {
            self.watch(folder)?;
        }
        Ok(std::mem::replace(&mut self.files, files) != self.files)
    }

    /// Watches a folder, or the nearest in which it may yet be made.
    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        let nearest =
            std::path::absolute(folder)?.ancestors().find_map(|it| it.canonicalize().ok());
        match nearest.map(|folder| self.watcher.watch(&folder, RecursiveMode::NonRecursive)) {
            // It may have gone just now, or be closed to us, and then nothing is read from it.
            Some(Err(error)) if folder.read_dir().is_ok() => Err(error),
            _ => Ok(()),
        }
    }
}

/// A file as events name it, and what it leads to if it is a link.
fn real_places(path: &Path) -> Vec<PathBuf> {
    let folder = disk::folder_of(path).canonicalize().ok();
    let own = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    own.into_iter().chain(path.canonicalize().ok()).collect()
}
