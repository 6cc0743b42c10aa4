//! A mistake says for which choices it holds, and offers only a cure that loads.

use super::{DASH, audit_of, edited, findings};
use crate::run::Folder;

/// The first error, which `check` gives in JSON and in text, and a command that plays gives too.
#[track_caller]
fn message(game: &str, flags: &[&str]) -> String {
    let message = audit_of(game, flags)["findings"][0]["message"].as_str().unwrap().to_owned();
    for command in ["check", "simulate"] {
        let folder = Folder::new().with("my.game", game);
        let output = folder.run(&[&[command, "my.game"], flags].concat());
        let is_shown = output.to_string().contains(&format!("]: {message}\n"));
        assert!(is_shown || command == "simulate" && output.code == 0, "{message}\n{output}");
    }
    message
}

fn holes(range: &str) -> String {
    format!("variant holes from {range}\n{}", edited(DASH, &[("line of 12", "line of holes")]))
}

#[test]
fn a_mistake_of_some_choices_names_them() {
    let dice = "variant die {\nplain default { }\neven { replace dice 1: 2 | 4 }\n}\n";
    let table = "variant die {\nplain default { }\nodd { throw 1 = 1 }\n}\n";
    let both = "players 2 to 3\nreading r {\na default { }\nb { with 3 players { safe 40 } }\n}\n";
    let cases: [(String, &[&str], &str); 8] = [
        (holes("6 to 20 default 12"), &[], "`holes=6`"),
        (holes("6 to 20 default 8"), &[], "`holes=8`"),
        (format!("{DASH}reading r {{\na default {{ }}\nb {{ safe 40 }}\n}}\n"), &[], "`r=b`"),
        (format!("{DASH}players 2 to 4\nwith 3 players {{ safe 40 }}\n"), &[], "3 players"),
        (format!("{DASH}players 2 to 4\nwith 2 players {{ safe 40 }}\n"), &[], "2 players"),
        (format!("{DASH}{dice}"), &["--reading", "die=even"], "`die=even`"),
        (format!("{DASH}{table}"), &["--reading", "die=odd"], "`die=odd`"),
        (format!("{DASH}{both}"), &["--reading", "r=b", "--players", "3"], "3 players and `r=b`"),
    ];
    for (game, flags, words) in cases {
        let message = message(&game, flags);
        assert!(message.ends_with(&format!(" (with {words})")), "{message}\n{game}");
    }
}

#[test]
fn a_mistake_of_all_choices_names_none() {
    let game = holes("12 to 20 default 12") + "players 2 to 4\nsafe 40\n";
    assert_eq!(message(&game, &[]), "there is no space `40` on the board");
}

fn turning_hint(game: &str) -> String {
    findings(&audit_of(game, &[]), "bad-track")[0]["hint"].as_str().unwrap().into()
}

#[test]
fn tracks_that_fall_off_the_board_are_offered_a_turn_that_loads() {
    let square = edited(DASH, &[("line of 12", "grid of 5 by 5"), ("1 to 12", "a1 to e1")]);
    for (game, turned, cure) in [
        (format!("{DASH}players 6\nteams 2\n"), "tracks turned", "tracks turned by halves"),
        (format!("{DASH}players 2 to 4\n"), "tracks turned by quarters", "tracks turned by halves"),
        (
            format!("{square}players 8\n"),
            "tracks turned anticlockwise",
            "tracks turned anticlockwise by quarters",
        ),
    ] {
        let hint = turning_hint(&format!("{game}{turned}  # as the text has it\n"));
        assert_eq!(hint.split('`').nth(1), Some(cure));
        assert_eq!(audit_of(&format!("{game}{cure}\n"), &[])["ok"], true);
    }
}

#[test]
fn no_turn_is_offered_if_some_track_would_still_fall_off() {
    let game = "board {\na b c\nd . .\ne f .\n}\ntrack top = a, off\ntrack side = b, off\nplayers 6
        tracks turned\npieces 1\ndice 1: 1 to 2\nwin when all own pieces finished\n";
    assert!(turning_hint(game).starts_with("write each player's track"));
}
