//! The workbench: a page for the browser, and the answers to its requests.
//!
//! The page holds all the state and sends the game's text with each question. The answers come from
//! the library's public API, as the commands' do. Nothing here knows how a request arrives, starts a
//! thread or reads a clock, and files are reached only through [`Files`]. So the same handlers
//! run behind `astragal serve`, in a test, and in a browser. The routes are private to the page.

mod advice;
pub mod assets;
mod carrying;
mod draft;
mod edit;
mod example;
mod export;
mod folder;
mod host;
mod inspect;
mod jobs;
mod kin;
mod link;
mod matches;
#[cfg(any(test, feature = "web"))]
mod memory;
mod opponent;
mod play;
mod problem;
mod review;
mod routes;
mod shelf;
mod sources;
mod storage;
mod table;
mod tasks;
mod teach;
#[cfg(test)]
mod tests;
mod texts;
mod tidying;
mod version;
mod why;

use folder::{Folder, Kind};
pub use host::Host;
#[cfg(any(test, feature = "web"))]
pub use memory::Memory;
pub use problem::{Cause, Problem};
pub use routes::Route;
pub use storage::{FileError, Files, Listed, Place, Shelf};

/// The most in a request, a record or a source text: room for a long book.
pub const BODY_BYTES: usize = 16 << 20;

/// The game that the page opens with.
pub enum Opening {
    Bundled(String),
    File(String),
}

pub struct Workbench {
    folder: Folder,
    opening: Option<Opening>,
    texts: texts::Texts,
    jobs: jobs::Jobs,
    opponent: opponent::Opponent,
}

pub struct Reply {
    pub json: serde_json::Value,
    /// Long work that the page will ask about later. The host does it without holding up the reply.
    pub chore: Option<Box<dyn FnOnce() + Send>>,
}

impl Workbench {
    /// Fails if the game to open with is a file that the workbench cannot read.
    pub fn new(
        files: Box<dyn Files>,
        host: Box<dyn Host>,
        opening: Option<Opening>,
    ) -> Result<Workbench, Problem> {
        let folder = Folder::new(files, host);
        if let Some(Opening::File(name)) = &opening {
            folder.read(Kind::Game, name)?;
        }
        let (texts, jobs, opponent) = Default::default();
        Ok(Workbench { folder, opening, texts, jobs, opponent })
    }
}
