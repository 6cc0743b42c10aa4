//! `astragal lsp`
//!
//! A language server that decides nothing about a game: `editor` answers in bytes of a tidied text, and
//! this folder turns those into the places that a client counts (`positions`) in files that it can open
//! (`places`). One thread does all the work, so an answer is always about the latest text.
//!
//! A URI is kept as the client wrote it, since clients differ in what they escape, and is never refused.

mod advice;
mod buffer;
mod client;
mod completion;
mod copies;
mod diagnostics;
mod edits;
mod highlighting;
mod hover;
mod places;
mod positions;
mod requests;
mod server;
mod texts;
mod uri;
mod workspace;

use super::{Failure, disk, signals};
use copies::Copies;
use lsp_server::Connection;
use std::path::PathBuf;

/// Serve an editor of your own, as a language server on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal lsp --sources ~/books")]
pub struct Args {
    /// A folder of texts, as for `check`. May be repeated [default: $ASTRAGAL_SOURCES]
    #[arg(long = "sources", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Changes nothing; many editors pass it
    #[arg(long)]
    stdio: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        for folder in &self.folders {
            disk::require_folder(folder, "`--sources` takes a folder")?;
        }
        let copies = Copies::default();
        let left = copies.clone();
        signals::before_ending(move |end| {
            left.remove();
            end()
        });
        let texts = texts::Texts::new(&disk::given_folders(&self.folders));
        let (connection, threads) = Connection::stdio();
        let was_shut_down = server::serve(connection, texts, copies.clone());
        copies.remove();
        threads.join().map_err(|error| {
            let hint =
                "an editor starts this command, and speaks the Language Server Protocol to it";
            Failure::call(format!("cannot talk with the editor: {error}"), hint)
        })?;
        // The protocol asks for exit code 1 otherwise.
        if was_shut_down { Ok(()) } else { Err(Failure::Found) }
    }
}
