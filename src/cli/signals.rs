//! A last deed before Ctrl-C, a closed terminal or `kill` ends the program.

/// The exit code of a program that Ctrl-C has ended.
pub const INTERRUPTED: i32 = 130;

/// Has `deed` done on another thread, so this one may be busy or waiting. It is given the way to end the
/// program, to call while it still holds its locks. Call this before any other thread is started.
pub fn before_ending(deed: impl Fn(&dyn Fn()) + Clone + Send + 'static) {
    #[cfg(unix)]
    before_termination(deed.clone());
    // Without a handler Ctrl-C still ends the program.
    _ = ctrlc::set_handler(move || deed(&|| std::process::exit(INTERRUPTED)));
}

/// The signal is raised again afterwards, so one that is to be ignored, as under `nohup`, still is.
#[cfg(unix)]
fn before_termination(deed: impl Fn(&dyn Fn()) + Send + 'static) {
    use nix::sys::signal::{SigSet, Signal, raise};
    let signals = SigSet::from_iter([Signal::SIGTERM, Signal::SIGHUP]);
    let wait = move || {
        while let Ok(signal) = signals.wait() {
            deed(&|| {
                _ = signals.thread_unblock();
                _ = raise(signal);
                _ = signals.thread_block();
            });
        }
    };
    if signals.thread_block().is_ok() && std::thread::Builder::new().spawn(wait).is_err() {
        _ = signals.thread_unblock();
    }
}
