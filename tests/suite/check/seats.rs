//! A seat that cannot win, or does not.

use super::{DASH, audit_of, edited, findings};

const WIN: &str = "win when all own pieces finished";

/// The severity and the message.
fn verdict(game: &str) -> Option<String> {
    let audit = audit_of(game, &[]);
    assert_eq!(audit["ok"], true, "{}", audit["findings"]);
    let found = findings(&audit, "never-wins").pop()?;
    Some(format!("{}: {}", found["severity"].as_str()?, found["message"].as_str()?))
}

fn ending(rule: &str, more: &str) -> String {
    edited(DASH, &[(WIN, rule)]) + more
}

#[test]
fn a_side_that_no_ending_can_favour_is_proved_to_lose() {
    let short = "track path for P2 = 1 to 6, off\n";
    for (game, who) in [
        (format!("{DASH}track path for P2 = 1 to 12, repeat\n"), "P2"),
        (ending("win when own pieces finished >= 2", "pieces 1 for P1\n"), "P1"),
        (ending("win when own pieces in 9 >= 1", short), "P2"),
        (ending("lose when own pieces in 9 >= 1", short), "P1"),
        (ending(&format!("{WIN} and player is P1"), "players 4\nteams 2\n"), "P2 and P4"),
    ] {
        assert_eq!(verdict(&game), Some(format!("warning: {who} can never win")), "{game}");
    }
}

#[test]
fn a_side_that_only_never_won_is_said_to_have_won_none() {
    let found = verdict(&format!("{DASH}forbid finishing when player is P2\n"));
    assert_eq!(found.unwrap(), "warning: P2 won none of 2,000 random games that had a winner");
}

#[test]
fn long_shots_partners_and_lone_players_raise_nothing() {
    let long_shot =
        "board line of 1\ntrack path = 1, off\npieces 1\ndice 4: 1 to 4\nfinish by passing
        counter turns per game\non turn: add 1 to turns
        on throw of 4 when player is P2: win\nwin when turns = 3 and player is P1\n";
    for game in [
        long_shot.into(),
        format!("{DASH}players 1\n"),
        format!("{DASH}players 4\nteams 2\ntrack path for P3 = 1 to 12, repeat\n"),
        format!("{DASH}track path for P2 = 1 to 12, repeat\nlose when own pieces in 5 = 2\n"),
        ending("draw when all own pieces finished", ""),
    ] {
        assert_eq!(verdict(&game), None, "{game}");
    }
}
