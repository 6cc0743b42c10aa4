//! However `play` is ended, its record holds all that was shown.
#![cfg(unix)]

use crate::run::Folder;
use std::{
    io::{BufRead, BufReader, Read},
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStdout, Command, Stdio},
};

const ENDLESS: &str = "board ring of 40\ntrack path = 0 clockwise to 0, repeat\npieces 3
dice 1: 1 to 6\ncounter never per game\nwin when never = 9\n";

/// Starts a game, and reads what it shows until some words have come so many times.
fn begun(
    agents: &str,
    words: &str,
    times: usize,
) -> (Folder, Child, BufReader<ChildStdout>, String) {
    let folder = Folder::new().with("my.game", ENDLESS);
    let mut command = folder.command(&["play", "my.game", "--agents", agents, "--record", "r"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut out, mut shown) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    while shown.matches(words).count() < times {
        assert!(out.read_line(&mut shown).unwrap() > 0, "{shown}");
    }
    (folder, child, out, shown)
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[track_caller]
fn assert_saved(folder: &Folder, shown: &str) {
    let saved =
        folder.run(&["replay", "r", "--json"]).json()["games"][0]["throws"].as_u64().unwrap();
    let shown = shown.matches(" throws ").count() as u64;
    assert!(shown > 0 && saved >= shown, "{saved} of {shown}");
}

#[test]
fn a_signal_saves_the_record_even_while_nobody_reads_the_output() {
    for (name, end) in [("INT", (Some(130), None)), ("TERM", (None, Some(15)))] {
        let (folder, mut child, mut out, mut shown) = begun("random", " throws ", 100);
        signal(&child, name);
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), end);
        out.read_to_string(&mut shown).unwrap();
        assert_saved(&folder, &shown);
    }
}

#[test]
fn a_closed_pipe_saves_the_record() {
    let (folder, mut child, out, shown) = begun("random", " throws ", 100);
    drop(out);
    assert!(child.wait().unwrap().success());
    assert_saved(&folder, &shown);
}

#[test]
fn ctrl_c_ends_a_game_that_waits_for_a_person() {
    let (folder, mut child, _out, shown) = begun("human", "1) ", 1);
    let _typing = child.stdin.take();
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_saved(&folder, &shown);
}
