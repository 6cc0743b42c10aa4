//! The workbench in a browser: what the site's two WebAssembly programs do.
//!
//! `core` is the workbench, and `readers` reads PDF and the like, which few visits need. They are
//! linked from this one library, and each keeps only what it calls. A worker talks to either in
//! messages: a line of JSON, and then any bytes. That takes three exports and no tool but the compiler.
//!
//! A worker holds a copy of the files. It is told what has changed before each request, and says
//! what the request changed; only the page stores anything. So a panic, which ends the worker, loses nothing.

mod message;
mod readers;

pub use readers::read_document;

use crate::{
    Job,
    evidence::Text,
    files::{self, TEXTS_FOLDER},
    view::html::Kit,
    workbench::{Files, Host, Memory, Problem, Route, Shelf, Workbench},
};
use message::{joined, parted};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

/// What the worker does for the program.
#[derive(Clone, Copy)]
pub struct Worker {
    /// Takes a message to `readers`. Its answer is empty if that is not loaded.
    pub ask_readers: fn(Vec<u8>) -> Vec<u8>,
    /// Hears how much of some long work is done, and of how much.
    pub progress: fn(u64, Option<u64>),
}

/// The workbench of one worker.
pub struct Core {
    files: Memory,
    kit: Arc<OnceLock<Kit>>,
    workbench: Workbench,
}

struct Browser {
    worker: Worker,
    kit: Arc<OnceLock<Kit>>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Call {
    Build,
    Put { path: String },
    Remove { path: String },
    Read { path: String },
    Kit { player: String },
    Answer { route: Route },
}

impl Core {
    /// With no files.
    pub fn new(worker: Worker) -> Core {
        let (files, kit) = (Memory::default(), Arc::default());
        let host = Box::new(Browser { worker, kit: Arc::clone(&kit) });
        let workbench = Workbench::new(Box::new(files.clone()), host, None);
        Core { files, kit, workbench: workbench.expect("it opens no file") }
    }

    /// Panics at a message that the worker would not send.
    pub fn call(&self, message: &[u8]) -> Vec<u8> {
        let (call, bytes) = parted(message).expect("a call");
        match call {
            Call::Build => return joined(&json!({ "build": env!("ASTRAGAL_BUILD") }), &[]),
            Call::Put { path } => self.files.put(place(&path).0, place(&path).1, bytes.into()),
            Call::Remove { path } => _ = self.files.take(place(&path).0, place(&path).1),
            Call::Read { path } => {
                let read = self.files.read(place(&path).0, place(&path).1, usize::MAX);
                return joined(&json!({ "isThere": read.is_ok() }), &read.unwrap_or_default());
            }
            Call::Kit { player } => _ = self.kit.set(Kit { player, core: bytes.into() }),
            Call::Answer { route } => return self.answer(route, bytes),
        }
        joined(&Value::Null, &[])
    }

    fn answer(&self, route: Route, body: &[u8]) -> Vec<u8> {
        let before = self.stamps();
        let (status, answer) = match self.finished(route, body) {
            Ok(answer) => (200, answer),
            Err(it) => (it.cause.status(), json!({ "message": it.message, "hint": it.hint })),
        };
        let after = self.stamps();
        let gone = before.keys().filter(|path| !after.contains_key(*path));
        let written = after.keys().filter(|path| before.get(*path) != after.get(*path));
        let changed = Vec::from_iter(gone.chain(written));
        joined(&json!({ "status": status, "changed": changed, "answer": answer }), &[])
    }

    /// Long work is done at once, since it has this worker to itself.
    fn finished(&self, route: Route, body: &[u8]) -> Result<Value, Problem> {
        let reply = self.workbench.answer(route, body)?;
        let Some(chore) = reply.chore else { return Ok(reply.json) };
        chore();
        let follow = json!({ "job": reply.json["job"], "cancel": false }).to_string();
        Ok(self.workbench.answer(Route::Follow, follow.as_bytes())?.json)
    }

    fn stamps(&self) -> BTreeMap<String, u128> {
        let games = self.files.list(Shelf::Games).into_iter().map(|it| (it.name, it.stamp));
        let texts = self.files.list(Shelf::Texts).into_iter();
        games.chain(texts.map(|it| (format!("{TEXTS_FOLDER}/{}", it.name), it.stamp))).collect()
    }
}

fn place(path: &str) -> (Shelf, &str) {
    path.split_once('/').map_or((Shelf::Games, path), |(_, name)| (Shelf::Texts, name))
}

impl Host for Browser {
    fn read_source(&self, name: &str, bytes: &[u8]) -> Result<Text, Problem> {
        let elsewhere = || readers::ask(self.worker.ask_readers, name, bytes);
        files::read_plain(name, bytes).map_or_else(elsewhere, Ok)
    }

    fn kit(&self) -> Result<Kit, Problem> {
        self.kit.get().cloned().ok_or_else(Problem::bug)
    }

    fn watch(&self, job: &Job) {
        _ = job.0.watcher.set(self.worker.progress);
    }
}
