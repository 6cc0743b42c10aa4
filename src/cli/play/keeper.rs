//! Keeps the record of a game in a file, as the game goes.

use crate::{
    cli::{Failure, disk, shell::quoted, signals},
    notation::record::Session,
};
use std::{
    fs,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// Between the computer's moves, saving every time would be most of the work.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Keeper {
    path: PathBuf,
    /// What comes before the entries of this sitting, and how many entries that holds.
    head: (String, usize),
    /// The whole record, saved or not. Whoever writes the file holds the lock.
    text: Arc<Mutex<String>>,
    saved: Instant,
}

impl Keeper {
    /// Starts a record, but never over another file.
    pub fn create(
        path: &Path,
        session: &Session,
        game: &str,
        note: &str,
    ) -> Result<Keeper, Failure> {
        if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Err(Failure::call(
                format!("{} already exists", path.display()),
                "choose another name, or add `--resume` to go on with the game in it",
            ));
        }
        let record = session.record(&game_from(disk::folder_of(path), game));
        let head = record.strip_suffix(&format!("\n{}", session.lines_from(0))).unwrap_or(&record);
        let mut keeper = Keeper::resume(path, session, &format!("{head}# {note}\n\n"));
        keeper.save(session)?;
        Ok(keeper)
    }

    /// Goes on after the text that a file already has.
    pub fn resume(path: &Path, session: &Session, text: &str) -> Keeper {
        let head = if text.ends_with('\n') { text.into() } else { format!("{text}\n") };
        let text = Arc::new(Mutex::new(head.clone()));
        let head = (head, session.history().len());
        Keeper { path: path.into(), head, text, saved: Instant::now() }
    }

    /// From now on, a signal that ends the program saves the record first.
    pub fn guard(&self) {
        // Writing to a pipe may wait for ever, and the program must still end.
        if !self.path.is_file() {
            return;
        }
        let (path, text) = (self.path.clone(), self.text.clone());
        signals::before_ending(move |end| {
            let text = locked(&text);
            if let Err(error) = disk::rewrite(&path, &text) {
                Failure::from(error).report();
            }
            end();
        });
    }

    pub fn save(&mut self, session: &Session) -> Result<(), Failure> {
        let (head, entries) = &self.head;
        *locked(&self.text) = head.clone() + &session.lines_from(*entries);
        self.write()
    }

    /// Takes in the entries from `first` on, which must be done before they are shown.
    pub fn add(&mut self, session: &Session, first: usize) -> Result<(), Failure> {
        locked(&self.text).push_str(&session.lines_from(first));
        if self.saved.elapsed() > PAUSE { self.write() } else { Ok(()) }
    }

    fn write(&mut self) -> Result<(), Failure> {
        disk::rewrite(&self.path, &locked(&self.text))?;
        self.saved = Instant::now();
        Ok(())
    }

    /// The command that replays the record.
    pub fn replay_command(&self, game: &str) -> String {
        let command = format!("astragal replay {}", quoted(&self.path.to_string_lossy()));
        match game_from(disk::folder_of(&self.path), game).starts_with("../") {
            true => format!("{command} --game {}", quoted(game)),
            false => command,
        }
    }
}

fn locked(text: &Mutex<String>) -> MutexGuard<'_, String> {
    text.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A `GAME` argument as a record in a folder names it: a bundled game's name, or the way from there to the file.
fn game_from(folder: &Path, game: &str) -> String {
    let way = || {
        let (from, to) =
            (fs::canonicalize(folder).ok()?, fs::canonicalize(disk::game_path(game)?).ok()?);
        let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        let up = from.components().skip(shared).map(|_| Component::ParentDir);
        let parts = up.chain(to.components().skip(shared));
        let way =
            parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/");
        // A bare word would be taken for a bundled game.
        Some(if way.contains(['.', '/']) { way } else { format!("./{way}") })
    };
    way().unwrap_or(game.into())
}
