use crate::run::{Folder, astragal};
use serde_json::json;

#[test]
fn a_horse_may_leave_the_start_either_way() {
    let plays = astragal(&["moves", "tugea", "--throw", "3", "--json"]).json();
    let positions: Vec<_> =
        plays["plays"].as_array().unwrap().iter().map(|play| &play["position"]).collect();
    assert_eq!(positions, ["P1: 3/sunwise; P2: 0; turn P2", "P1: 37/against; P2: 0; turn P2"]);
}

const TWO_WAYS: &str = "board {\n 1 2 3 4\n . a . .\n}\ntrack main = 1 to 4, off\nbranch low = 1, skip to a, skip to 3\npieces 1 at 1
    dice 1: 1 to 2\nwin when all own pieces finished\n";

fn moves_with(rule: &str) -> serde_json::Value {
    let folder = Folder::new().with("ways.game", format!("{TWO_WAYS}{rule}"));
    let plays = folder
        .run(&["moves", "ways.game", "--position", "P1: 1; P2: a", "--throw", "2", "--json"])
        .json();
    plays["plays"].as_array().unwrap().iter().map(|play| play["moves"][0].clone()).collect()
}

#[test]
fn two_ways_to_one_space_are_two_moves_only_if_the_way_matters() {
    assert_eq!(moves_with(""), json!(["1 to 3"]));
    assert_eq!(
        moves_with("capture by passing: send victim to captured"),
        json!(["1 to 3 taking none", "1 to 3 taking low"])
    );
}

#[test]
fn a_move_that_is_allowed_can_still_be_forbidden() {
    assert_eq!(moves_with("allow move to captured\nforbid move unless value = 1"), json!([]));
    let game = format!("{TWO_WAYS}replace pieces 1\nenter on 1\nallow move to captured");
    let output = Folder::new().with("ways.game", game).run(&["moves", "ways.game", "--throw", "2"]);
    assert_eq!(output.stdout, "Nothing can move.\n  ->  P1: reserve; P2: reserve; turn P2\n");
}

#[test]
fn afterwards_must_say_how_much_it_covers() {
    let game = format!("{TWO_WAYS}forbid afterwards own pieces in 3 and value = 2");
    let output = Folder::new().with("ways.game", game).run(&["moves", "ways.game", "--throw", "2"]);
    assert!(output.stderr.contains("how much `afterwards` covers"), "{output}");
    assert_eq!(moves_with("forbid (afterwards own pieces in 3) and value = 2"), json!([]));
    assert_eq!(moves_with("forbid afterwards (own pieces in 3 and value = 1)"), json!(["1 to 3"]));
}

#[test]
fn partners_who_share_pieces_keep_their_own_counters() {
    let game = format!(
        "{TWO_WAYS}players 4 or 6 or 8\nteams 2 sharing pieces\ncounter own_moves per player
        counter side_moves per team\non move: add 1 to own_moves, add 1 to side_moves"
    );
    let args =
        ["moves", "ways.game", "--position", "P1: 3; P2: 1; turn P3", "--throw", "1", "--json"];
    let plays = Folder::new().with("ways.game", game).run(&args).json();
    assert_eq!(
        plays["plays"][0]["position"],
        "P1: 4; P2: 1; P1 side_moves=1; P3 own_moves=1; turn P4"
    );
}

/// A race of three men along twelve spaces.
pub fn race(rule: &str) -> Folder {
    let game = format!(
        "board line of 12\ntrack main = 1 to 12, off\npieces 3 men\ndice 1: 1 to 6\nfinish by passing
        win when all own men finished\n{rule}"
    );
    Folder::new().with("race.game", game)
}

/// What `moves` says of a throw of 2 in the race.
pub fn throw_a_two(rule: &str, position: &str) -> serde_json::Value {
    race(rule).run(&["moves", "race.game", "--position", position, "--throw", "2", "--json"]).json()
}

/// The positions that it can lead to.
pub fn after_a_two(rule: &str, position: &str) -> Vec<String> {
    let plays = throw_a_two(rule, position);
    let pieces =
        |play: &serde_json::Value| play["position"].as_str().unwrap().replace("; turn P2", "");
    plays["plays"].as_array().unwrap().iter().map(pieces).collect()
}

#[test]
fn finished_pieces_are_out_of_the_race_unless_asked_for() {
    let position = "P1: 3 finished*2; P2: reserve 7 finished";
    for (rule, left) in [
        ("forbid move when own men ahead", "reserve 7 finished"),
        ("forbid move when own men not ahead", "reserve 7 finished"),
        ("forbid move when enemy men in steps 8 to 20", "reserve 7 finished"),
        ("on move: send one enemy man with highest step of it to start", "reserve*2 finished"),
        ("forbid move when enemy men where step of it > 7", "reserve 7 finished"),
        ("on move: send enemy men to 9", "9*2 finished"),
        ("on move: send one enemy man finished to 9", "reserve 7 9"),
        ("on move: send enemy men in (steps 7 to 8, finished) to 9", "reserve 9*2"),
    ] {
        assert_eq!(
            after_a_two(rule, position),
            [format!("P1: 5 finished*2; P2: {left}")],
            "{rule}"
        );
    }
}

#[test]
fn only_pieces_on_the_board_are_captured_unless_a_place_off_it_is_named() {
    let position = "P1: 3 finished*2; P2: reserve 7 finished";
    for (victims, left) in
        [("in steps 0 to target + 20", "reserve 9 finished"), ("in reserve", "7 9 finished")]
    {
        let rule = format!("capture enemy men {victims}: send victim to 9");
        assert_eq!(
            after_a_two(&rule, position),
            [format!("P1: 5 finished*2; P2: {left}")],
            "{rule}"
        );
    }
}

#[test]
fn the_moving_piece_is_not_among_all_those_here_or_behind() {
    let plays = after_a_two("forbid move unless all own men behind", "P1: 1 2 6; P2: reserve*3");
    assert_eq!(plays, ["P1: 1 2 8; P2: reserve*3"]);
    let plays = after_a_two("forbid move unless all own men here", "P1: 3 5*2; P2: reserve*3");
    assert_eq!(plays, ["P1: 5*3; P2: reserve*3"]);
}

#[test]
fn the_last_man_has_all_the_others_wherever_they_are_asked_to_be() {
    for others in ["other own men in 7 to 12", "own men behind", "own men here"] {
        let rule = format!("forbid move unless all {others}");
        let plays = after_a_two(&rule, "P1: 3 finished*2; P2: reserve*3");
        assert_eq!(plays, ["P1: 5 finished*2; P2: reserve*3"], "{rule}");
    }
    let rule = "forbid move when all enemy men behind";
    assert_eq!(after_a_two(rule, "P1: 3 finished*2; P2: captured*3").len(), 1);
}

#[test]
fn a_piece_is_sent_no_further_back_than_the_reserve() {
    let rule = "capture by landing: send victim to step (step of victim - 6)";
    let plays = after_a_two(rule, "P1: 3 finished*2; P2: 5 finished*2");
    assert_eq!(plays, ["P1: 5 finished*2; P2: reserve finished*2"]);
}

#[test]
fn a_game_that_is_over_is_said_to_be() {
    let args = ["moves", "ways.game", "--position", "P1: finished; P2: 1", "--throw", "1"];
    let output = Folder::new().with("ways.game", TWO_WAYS).run(&args);
    assert_eq!(output.stdout, "The game is already over.\n");
}
