//! The workbench, as a WebAssembly program.

mod post;

use astragal::web::{Core, Worker};
use std::sync::LazyLock;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Takes the message that was sent, and leaves the answer in its place.
    safe fn ask_readers(length: usize);
    safe fn progress(done: f64, total: f64);
}

static CORE: LazyLock<Core> = LazyLock::new(|| {
    Core::new(Worker {
        ask_readers: |message| {
            ask_readers(post::send(message));
            post::receive()
        },
        progress: |done, total| progress(done as f64, total.unwrap_or(0) as f64),
    })
});

#[unsafe(no_mangle)]
extern "C" fn call() -> usize {
    post::send(CORE.call(&post::receive()))
}

fn main() {}
