//! Waiting for a long task: a progress bar on a terminal, and Ctrl-C.

use super::signals::INTERRUPTED;
use crate::Job;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::{self, IsTerminal},
    sync::mpsc,
    thread,
    time::Duration,
};

/// Runs the one long task of a command. The first Ctrl-C cancels it, and a second ends the program.
pub fn watch<T>(task: impl FnOnce(&Job) -> T) -> T {
    let job = Job::default();
    let shared = job.clone();
    // Without a handler Ctrl-C still stops the program, only with nothing to show.
    _ = ctrlc::set_handler(move || match shared.is_cancelled() {
        true => std::process::exit(INTERRUPTED),
        false => shared.cancel(),
    });
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel();
        if io::stderr().is_terminal() {
            let job = &job;
            scope.spawn(move || show_progress(job, &finished));
        }
        task(&job)
    })
}

fn show_progress(job: &Job, finished: &mpsc::Receiver<()>) {
    let bar = ProgressBar::no_length();
    while finished.recv_timeout(Duration::from_millis(300)) == Err(mpsc::RecvTimeoutError::Timeout)
    {
        let (done, total) = job.progress();
        // A check may come first, and counts nothing.
        if (done, total) == (0, None) {
            continue;
        }
        let template = match total {
            Some(_) => "{bar:30} {percent}%, about {eta} to go",
            None => "{spinner} {human_pos} states so far",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        if done < bar.position() {
            bar.reset();
        }
        bar.set_length(total.unwrap_or(u64::MAX));
        bar.set_position(done);
    }
    bar.finish_and_clear();
}
