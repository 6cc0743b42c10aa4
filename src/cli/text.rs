//! `astragal text`

use super::{Failure, disk};
use crate::syntax::printable;
use std::{io::Write, path::PathBuf};

/// Print a source as `check` reads it, to copy its words from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal text book.pdf > book.txt")]
pub struct Args {
    /// Plain text, HTML, TEI or other XML, DOCX, ODT, EPUB or PDF
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let text = disk::read_source(&self.file)?;
        if text.as_str().trim().is_empty() {
            return Err(Failure::call(format!("{} is empty", text.name()), "get it again"));
        }
        Ok(write!(
            anstream::stdout(),
            "{}",
            printable(&text.as_str().replace(['\t', '\x0C'], " "))
        )?)
    }
}
