//! The workbench: a server on this computer, and the page that it gives the browser.
//!
//! The page holds all the state and sends the game's text with each question. The answers come
//! from the same checks and views as the commands' do. The routes under `/api` are private to the page.

mod assets;
mod cite;
mod compare;
mod draft;
mod edit;
mod example;
mod folder;
mod guard;
mod inspect;
mod matches;
mod opponent;
mod play;
mod problem;
mod routes;
mod shelf;
mod texts;

pub use folder::{Folder, Kind};
pub use problem::Problem;
use std::{io, net::TcpListener, sync::Arc};

/// Room for a long book.
const BODY_BYTES: usize = 16 << 20;

/// The game that the page opens with.
pub enum Opening {
    Bundled(String),
    File(String),
}

struct Bench {
    folder: Folder,
    opening: Option<Opening>,
    texts: texts::Texts,
    comparisons: compare::Comparisons,
    opponent: opponent::Opponent,
    /// Each request that is being worked on holds a clone.
    places: Arc<()>,
}

/// Answers the browser until the program is stopped.
pub fn serve(listener: TcpListener, folder: Folder, opening: Option<Opening>) -> io::Result<()> {
    let (texts, comparisons, opponent, places) = Default::default();
    let bench = Bench { folder, opening, texts, comparisons, opponent, places };
    let router = routes::router(Arc::new(bench), listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        // As much as the main thread has, where the commands run the same code.
        .thread_stack_size(8 << 20)
        .build()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
