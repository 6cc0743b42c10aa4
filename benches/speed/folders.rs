//! How the time to check a folder grows with the number of games, when each has a text of its own.

use std::{
    fs,
    process::{Command, Stdio},
    time::Instant,
};

const RULES: &str = "board line of 8 [assumed]
track path = 1 to 8, off [assumed]
pieces 2 [book \"Each player has two men\"]
dice 1: 1 to 4 [assumed]
finish by passing [assumed]
win when all own pieces finished [assumed]
";
/// Of about a megabyte.
const SENTENCES_A_BOOK: usize = 25_000;

/// The least of some runs, in seconds.
pub fn time_to_check(games: usize, rounds: usize) -> f64 {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let write = |name: String, text: String| {
        fs::write(folder.path().join(name), text).expect("it can be written in")
    };
    fs::create_dir(folder.path().join("sources")).expect("it can be written in");
    for game in 0..games {
        let title = format!("The games of marsh {game}, as they are played");
        let sentence =
            |at: usize| format!("In year {} the eel swam home by night. ", at * (game + 7) % 9973);
        let book = String::from_iter((0..SENTENCES_A_BOOK).map(sentence));
        write(format!("sources/{game}.txt"), format!("{title}.\n\n{book}Each player has two men."));
        write(
            format!("{game}.game"),
            format!("source book \"A book\" containing \"{title}\" supporting\n{RULES}"),
        );
    }
    let time = |_| {
        let (clock, mut check) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_astragal")));
        check.args(["check", "--strict"]).args((0..games).map(|game| format!("{game}.game")));
        let status = check.current_dir(folder.path()).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|it| it.success()), "every game finds its text");
        clock.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::MAX, f64::min)
}
