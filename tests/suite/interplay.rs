//! Rules that are plain alone, where they meet.

use crate::{
    moves::{after_a_two, race, throw_a_two},
    run::Folder,
};
use serde_json::json;

#[test]
fn a_move_captures_where_a_link_takes_it_and_not_where_it_first_lands() {
    let linked = |rule| format!("capture by landing: send victim to start\nlink 5 to 9\n{rule}");
    let (on_5, on_9) = ("P1: 3 4 finished; P2: 5 finished*2", "P1: 3 4 finished; P2: 9 finished*2");
    assert_eq!(after_a_two(&linked("prefer capturing"), on_5).len(), 2);
    assert_eq!(after_a_two(&linked("forbid capturing"), on_5).len(), 2);
    assert_eq!(
        after_a_two(&linked("prefer capturing"), on_9),
        ["P1: 4 9 finished; P2: reserve finished*2"]
    );
    assert_eq!(
        after_a_two(&linked("forbid capturing"), on_9),
        ["P1: 3 6 finished; P2: 9 finished*2"]
    );
}

#[test]
fn a_way_to_move_that_looks_ahead_is_passed_over_by_its_own_look() {
    let (free, stuck) = ("P1: 3 finished*2; P2: reserve*3", "P1: 4 finished*2; P2: reserve*3");
    for way in [
        "allow move back unless can move",
        "action retreat of piece using value unless can move: send piece to 2",
        "action retreat using value unless can move: send one own man to 2",
    ] {
        let rule = format!("forbid landing in 6\n{way}");
        assert_eq!(after_a_two(&rule, free), ["P1: 5 finished*2; P2: reserve*3"], "{way}");
        assert_eq!(after_a_two(&rule, stuck), ["P1: 2 finished*2; P2: reserve*3"], "{way}");
    }
}

#[test]
fn only_pieces_that_are_alike_go_together_and_each_is_marked() {
    let rule = "allow move together\nmark lame per piece\nforbid move when piece is lame
        on landing: mark piece as lame";
    assert_eq!(
        after_a_two(rule, "P1: 3*2 3(lame); P2: reserve*3"),
        ["P1: 3 3(lame) 5(lame); P2: reserve*3", "P1: 3(lame) 5(lame)*2; P2: reserve*3"]
    );
}

#[test]
fn what_replaces_the_ordinary_move_replaces_its_split_and_its_going_together() {
    let rule = "allow move back instead when piece in 5\nallow split\nallow move together";
    let plays = after_a_two(rule, "P1: 5*2 finished; P2: reserve*3");
    assert_eq!(plays, ["P1: 3 5 finished; P2: reserve*3"]);
}

#[test]
fn a_jump_to_an_earlier_step_is_backward() {
    let rule = "forbid move unless backward\nallow move to 6";
    assert_eq!(
        after_a_two(rule, "P1: 1 9 finished; P2: reserve*3"),
        ["P1: 1 6 finished; P2: reserve*3"]
    );
}

#[test]
fn a_piece_that_is_moved_on_round_the_track_has_made_a_lap() {
    let rule =
        "replace track main = 1 to 12, repeat\ndrop finish\ncounter laps per player\non lap: add 1 to laps
        on landing in 11: move piece by 3";
    let plays = after_a_two(rule, "P1: 9 captured*2; P2: reserve*3");
    assert_eq!(plays, ["P1: 2 captured*2; P2: reserve*3; P1 laps=1"]);
}

#[test]
fn a_throw_that_is_worth_nothing_leaves_no_move() {
    let rule = "throw blank: 2 = 0\nthrow other = total\non no move: send one own man to 7";
    let thrown = throw_a_two(rule, "P1: reserve*3; P2: reserve*3");
    assert_eq!(thrown["position"], "P1: reserve*2 7; P2: reserve*3; turn P2");
}

#[test]
fn nothing_is_played_while_a_banked_throw_is_owed() {
    let owed = throw_a_two("bank throws\nthrow again on 2", "P1: reserve*3; P2: reserve*3");
    assert_eq!(owed["plays"], json!([]));
    assert_eq!(owed["position"], "P1: reserve*3; P2: reserve*3; hand 2; throwing");

    let banked = "P1: 1 finished*2; P2: reserve*3; hand 6; throwing";
    let plays = after_a_two("bank throws\nthrow again on 6", banked);
    assert_eq!(plays, ["P1: 9 finished*2; P2: reserve*3"]);

    let example = "example \"early\" {\nP1 throws 6\nexpect legal reserve to 6\n}";
    let checked =
        race(&format!("add up throws\nthrow again on 6\n{example}")).run(&["check", "race.game"]);
    assert!(checked.code == 1 && checked.stdout.contains("must throw again"), "{checked}");
}

#[test]
fn a_position_holds_the_throw_for_first_move_itself() {
    let example = "example \"three beats two\" {
        given P1: reserve; P2: reserve; P1 opener=3; P2 opener; turn P2
        P2 throws 2\nexpect turn P1\n}";
    let checked = race(&format!("highest throw starts\n{example}")).run(&["check", "race.game"]);
    assert_eq!(checked.code, 0, "{checked}");
}

#[test]
fn an_ending_for_the_thrower_is_tried_when_the_dice_pass_on() {
    let rules = "mark late per turn\nwin when enemy men in 1 to 6 and not late";
    let example = "example \"the first to enter is beaten\" {
        P1 throws 2, moves reserve to 2\nexpect P2 wins\n}";
    let rules = format!("{rules}\non landing in 12: mark turn as late\n{example}");
    let checked = race(&rules).run(&["check", "race.game"]);
    assert_eq!(checked.code, 0, "{checked}");
}

#[test]
fn a_game_that_an_effect_has_ended_has_a_plain_position() {
    let plays = after_a_two("on landing in 5: lose", "P1: 3 finished*2; P2: reserve*3");
    assert_eq!(plays, ["P1: 5 finished*2; P2: reserve*3; P1 ranked=2; P2 ranked=1 scored=1; over"]);
}

#[test]
fn a_value_that_may_or_may_not_earn_a_throw_is_in_doubt() {
    let folder = race("throw lucky: 1 = 4\nthrow other = total\nthrow again on lucky");
    let output = folder.run(&["moves", "race.game", "--throw", "4"]);
    assert!(output.stderr.contains("more than one throw"), "{output}");
}

const BOTH_WAYS: &str = "track back = 12 to 1, off\nchoose main or back on leaving start";

#[test]
fn a_piece_that_enters_at_a_step_still_chooses_its_track() {
    let plays = after_a_two(
        &format!("{BOTH_WAYS}\nenter on 2 at step 1"),
        "P1: reserve finished*2; P2: reserve*3",
    );
    let firsts: Vec<_> = plays.iter().map(|play| play.split(' ').nth(1).unwrap()).collect();
    assert_eq!(firsts, ["1/main", "12/back"]);
}

#[test]
fn a_track_that_no_piece_can_take_is_pointed_out() {
    for rule in [&format!("{BOTH_WAYS}\nreplace pieces 3 men at 5"), "track back for P2 = 12 to 1"]
    {
        let checked = race(rule).run(&["check", "race.game"]);
        assert!(checked.stdout.contains("no piece runs on the track `back`"), "{checked}");
    }
    let checked = race(BOTH_WAYS).run(&["check", "race.game"]);
    assert!(!checked.stdout.contains("no piece runs"), "{checked}");
}

#[test]
fn what_is_said_for_one_player_counts_over_what_is_said_for_all() {
    for verb in ["", "replace "] {
        let rule = format!("{verb}track main for P1 = 12 to 1, off\n{verb}pieces 1 men for P1");
        assert_eq!(after_a_two(&rule, "P1: reserve; P2: 1*3"), ["P1: 11; P2: 1*3"]);
    }
    let rule = "pieces 1 kings for P1\npieces 2 kings\nreplace pieces 0 men";
    let start = race(rule).run(&["moves", "race.game", "--throw", "2"]);
    assert!(start.stdout.contains("P1: 2(kings); P2: reserve(kings)*2"), "{start}");
}

#[test]
fn what_replaces_the_ordinary_move_replaces_entering() {
    let (rule, waiting) =
        ("enter on 2 at step 1\nallow move to 7 instead", "P1: reserve finished*2; P2: reserve*3");
    assert_eq!(after_a_two(rule, waiting), ["P1: 7 finished*2; P2: reserve*3"]);
}

#[test]
fn halves_can_replace_the_whole() {
    let moved = throw_a_two("allow split in half instead", "P1: 3 finished*2; P2: reserve*3");
    assert_eq!(moved["plays"][0]["moves"], json!(["3 to 4", "4 to 5"]));
    assert_eq!(moved["plays"].as_array().unwrap().len(), 1);
}

#[test]
fn pieces_that_go_together_stay_a_stack_if_they_take_up_another() {
    let rule = "allow move together instead\non landing: carry own pieces here";
    assert_eq!(after_a_two(rule, "P1: 3*2 5; P2: reserve*3"), ["P1: 5+P1+P1; P2: reserve*3"]);
    assert_eq!(after_a_two(rule, "P1: 3*2 6; P2: reserve*3"), ["P1: 5*2 6; P2: reserve*3"]);
}

#[test]
fn a_piece_that_has_left_the_game_has_no_actions() {
    let rule =
        "mark rested per piece\naction rest of piece unless piece is rested: mark piece as rested";
    assert_eq!(
        after_a_two(rule, "P1: 3 finished captured; P2: reserve*3"),
        [
            "P1: 5 finished captured; P2: reserve*3",
            "P1: 5(rested) finished captured; P2: reserve*3"
        ]
    );
}

#[test]
fn a_link_can_lead_to_the_second_visit_to_a_space() {
    let rule = "replace track main = 1 to 12, 11 to 1, off\nlink 5 to 9@2";
    let plays = after_a_two(rule, "P1: 3@1 finished*2; P2: reserve*3");
    assert_eq!(plays, ["P1: 9@2 finished*2; P2: reserve*3"]);
}

#[test]
fn another_players_move_is_explained_from_their_side() {
    let rule = "forbid afterwards (enemy can move by landing on enemy man)";
    let explained = race(rule).run(&["explain", "race.game"]);
    let words = explained.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("their opponent's men"), "{explained}");
}

#[test]
fn of_three_players_only_the_one_at_fault_drops_out() {
    for rule in ["lose when throw is 2, play on", "on throw of 2: lose"] {
        let thrown = throw_a_two(&format!("players 3\n{rule}"), "P1: 1*3; P2: 1*3; P3: 1*3");
        assert_eq!(thrown["position"], "P1: 1*3; P2: 1*3; P3: 1*3; P1 ranked=3; turn P2", "{rule}");
    }
}

#[test]
fn a_turn_that_is_given_to_nobody_goes_on() {
    let plays = after_a_two("on throw: give turn to partner", "P1: 3 finished*2; P2: reserve*3");
    assert_eq!(plays, ["P1: 5 finished*2; P2: reserve*3"]);
}

#[test]
fn only_the_dice_in_force_can_be_thrown() {
    let folder = race("dice 1: 7 to 8 when own men in reserve");
    let output = folder.run(&["moves", "race.game", "--throw", "2"]);
    assert!(output.stderr.contains("other dice are thrown here"), "{output}");
}

#[test]
fn a_block_for_a_number_that_cannot_play_is_pointed_out() {
    let warns = |players: &str| {
        let folder = race(&format!("{players}\nwith 3 players {{ throw again on 6 }}"));
        folder.run(&["check", "race.game"]).stdout.contains("never played by this many")
    };
    assert_eq!(["", "players 2 or 4", "players 2 to 4"].map(warns), [true, true, false]);
}

#[test]
fn an_expectation_does_not_pass_by_a_slip() {
    let rules = "throw 1 = 6\nthrow 6 = 12\nthrow other = total
        variant resting \"Rest?\" {\nno default { }\nyes { action rest using value: end turn }\n}";
    let passes = |line: &&str| {
        let example = format!("{rules}\nexample \"it\" {{\nP1 throws 2\nexpect {line}\n}}");
        race(&example).run(&["check", "race.game"]).code == 0
    };
    let right = ["that total = 2", "illegal rest", "illegal 3 to 5", "throw 6 = 12"];
    let wrong = [
        "that total = 0",
        "that throws = 0",
        "illegal rset",
        "illegal reserve-2",
        "P1 at reserve*0",
        "throw 6 = 6",
    ];
    assert_eq!(Vec::from_iter(right.into_iter().chain(wrong).filter(passes)), right);
}

#[test]
fn a_place_counts_the_mover_and_here_does_not() {
    let moves = |rule: &str| after_a_two(rule, "P1: 3 5 finished; P2: reserve*3").len();
    assert_eq!(moves("forbid afterwards (own men in to = 2)"), 1);
    assert_eq!(moves("forbid afterwards (own men here = 2)"), 2);
    assert_eq!(moves("forbid move when own men in from = 1"), 0);
}

#[test]
fn a_change_after_the_move_reaches_those_that_went_together_and_no_passenger() {
    let rule = "allow move together instead\nmark lame per piece\non move: mark piece as lame";
    let position = "P1: 3*2 5; P2: reserve*3";
    assert_eq!(after_a_two(rule, position), ["P1: 5 5(lame)*2; P2: reserve*3"]);
    let carrying = after_a_two(&format!("{rule}\non landing: carry own men here"), position);
    assert_eq!(carrying[0].matches("lame").count(), 2, "{carrying:?}");
}

#[test]
fn a_partner_who_is_carried_home_finishes() {
    let rule = "players 4\nteams 2\non landing: carry partner men here";
    let plays = after_a_two(rule, "P1: 11+P3 1 finished; P2: 1*3; P3: 1*2; P4: 1*3");
    assert_eq!(plays[1], "P1: 1 finished*2; P2: 1*3; P3: 1*2 finished; P4: 1*3");
}

#[test]
fn a_number_is_in_the_steps_that_are_named() {
    let position = "P1: 3 4 finished; P2: reserve*3";
    for steps in ["step 5", "steps 1 to 5"] {
        let left = after_a_two(&format!("forbid move when target in {steps}"), position);
        assert_eq!(left, ["P1: 3 6 finished; P2: reserve*3"], "{steps}");
    }
}

#[test]
fn the_examples_of_rules_that_meet_all_hold() {
    let game = include_str!("interplay.game");
    let checked = Folder::new().with("all.game", game).run(&["check", "all.game"]).to_string();
    let examples = game.matches("example \"").count();
    assert!(checked.contains(&format!(" {examples} passed\n")), "{checked}");
}

/// What `moves` says of a game with these pieces, in a position.
fn with_pieces(pieces: &str, position: &str) -> String {
    let game = format!(
        "board line of 9\ntrack path = 1 to 9, off\n{pieces}\ndice 1: 1 to 3\nwin when own men finished"
    );
    let args = ["moves", "small.game", "--position", position, "--throw", "1"];
    Folder::new().with("small.game", game).run(&args).to_string()
}

#[test]
fn a_position_gives_a_piece_that_is_nobodys_to_one_player_at_most() {
    let pieces = "pieces 1 man\npieces 1 hyena for nobody";
    assert!(with_pieces(pieces, "P1: 1 3(hyena); P2: 1").contains("2 plays"));
    let both = with_pieces(pieces, "P1: 1 3(hyena); P2: 1 4(hyena)");
    assert!(both.contains("P1 and P2 cannot both have the hyena"), "{both}");
}

#[test]
fn a_pile_that_could_never_be_taken_down_is_refused() {
    for pieces in ["pieces 1 man piled", "pieces 1 man for nobody piled at 1"] {
        let refusal = with_pieces(pieces, "P1: 1; P2: 1");
        assert!(
            refusal.contains("only pieces that start on the board can start in piles"),
            "{refusal}"
        );
    }
}

#[test]
fn one_name_is_refused_for_two_kinds_or_two_moves() {
    let kinds = with_pieces("pieces 1 man for nobody\npieces 1 man for P1", "P1: 1");
    assert!(kinds.contains("cannot belong both to nobody and to a player"), "{kinds}");
    let toll =
        "pieces 1 man\nleave 2 after 1 throw of 1\naction pay of piece using value: end turn";
    let moves = with_pieces(toll, "P1: 1; P2: 1");
    assert!(moves.contains("give this action another name"), "{moves}");
}

#[test]
fn a_record_of_the_first_release_replays_by_the_meaning_that_it_had() {
    let (old, new) =
        (include_str!("version_1/halves-first.record"), include_str!("version_1/halves.record"));
    let fingerprint =
        |record: &'static str| record.lines().find(|it| it.starts_with("rules ")).unwrap();
    let replays = |record: &str| {
        let folder = Folder::new().with("halves.game", include_str!("version_1/halves.game"));
        folder
            .with("one.record", record)
            .run(&["replay", "one.record"])
            .to_string()
            .contains("[exit 0]")
    };
    assert!(replays(old) && replays(new));
    assert!(!replays(&old.replace(fingerprint(old), fingerprint(new))));
    assert!(!replays(&new.replace(fingerprint(new), fingerprint(old))));
}
