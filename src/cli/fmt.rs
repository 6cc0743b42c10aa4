//! `astragal fmt`

use super::Failure;
use crate::{
    cli::disk,
    files::rewrite_layout,
    limits::SAVED_FILE_BYTES,
    syntax::{format::format, printable},
};
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Tidy the layout of game files, keeping their meaning and comments
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal fmt mygame.game")]
pub struct Args {
    /// The .game files to rewrite
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing; name the files that are not formatted, and exit 1 if there are any
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        // One bad file does not hold up the others.
        let (mut mistakes, mut unusable, mut changed) = (vec![], vec![], vec![]);
        for path in &self.files {
            match self.format_file(path) {
                Ok(differs) => changed.extend(differs.then_some(path)),
                Err(Failure::Mistakes(found)) => mistakes.extend(found),
                Err(failure) => unusable.push(failure),
            }
        }
        let verdict = if self.check { "is not formatted" } else { "is now formatted" };
        let report: String =
            changed.iter().map(|path| format!("{} {verdict}\n", path.display())).collect();
        let written = write!(anstream::stdout(), "{}", printable(&report));
        let mistakes = (!mistakes.is_empty()).then_some(Failure::Mistakes(mistakes));
        let found = (self.check && !changed.is_empty()).then_some(Failure::Found);
        // The worst comes last, and gives the exit code.
        let mut failures: Vec<Failure> =
            found.into_iter().chain(mistakes).chain(unusable).collect();
        let worst = failures.pop();
        failures.into_iter().for_each(|failure| _ = failure.report());
        worst.map_or(written.map_err(Failure::from), Err)
    }

    /// Whether the file's layout differed.
    fn format_file(&self, path: &Path) -> Result<bool, Failure> {
        let old = disk::read_bytes(path, SAVED_FILE_BYTES)?;
        let file = disk::text_of(path, &old)?;
        let text = format(&file).map_err(|mistakes| {
            let document = disk::document_in(disk::folder_of(path), file.clone());
            Failure::Mistakes(document.with_hints(mistakes))
        })?;
        if text != file.text && !self.check {
            let new =
                rewrite_layout(&old, &text).map_err(|loss| disk::Error::would_lose(path, &loss))?;
            disk::write_atomically(path, new)?;
        }
        Ok(text != file.text)
    }
}
