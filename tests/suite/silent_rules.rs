//! What a value knows of its throw, and a place of its visit; and long files that are not deep.

use crate::run::Folder;

const LINE: &str = "board line of 20\npieces 2\nwin when all own pieces finished\n";
const OUT: &str = "track path = 1 to 20, off\n";
const OUT_AND_BACK: &str = "track path = 1 to 20 to 1, off\ndice 1: 1 to 6\n";

#[track_caller]
fn holds(rules: &[&str], scripts: &[&str]) {
    let examples =
        scripts.iter().map(|it| format!("\nexample \"it\" {{\n{}\n}}", it.replace(" | ", "\n")));
    let game = LINE.to_owned() + &rules.concat() + &examples.collect::<String>();
    let audit = Folder::new().with("it.game", game).run(&["check", "it.game", "--json"]).json();
    assert_eq!(audit["examples"]["passed"], scripts.len());
}

#[test]
fn a_named_entry_asks_about_the_value_that_is_played() {
    let table =
        "dice 1: 1 to 6\nthrow ace: 1 = 1\nthrow low: 2 = 1\nthrow other = total\nenter on ace\n";
    for mixing in ["throw again on 5, ace\nbank throws", "on throw of 5, ace: throw now"] {
        holds(
            &[OUT, table, mixing],
            &[
                "P1 throws ace, throws 3 | expect moves reserve to 1",
                "given P1: reserve; P2: 1 | P1 throws 5, throws ace, throws low | expect moves reserve to 1",
                "given P1: 4 reserve; P2: 1 | P1 throws ace, throws low, moves 4 to 5 | expect legal reserve to 1",
                "given P1: 4 reserve; P2: 1 | P1 throws ace, throws low, moves 4 to 5 with 1(ace) | expect moves 5 to 6",
            ],
        );
    }
}

#[test]
fn each_value_knows_whether_it_has_been_split() {
    holds(
        &[OUT, "dice 2: 1 to 6\nthrow any = each die\nallow split once"],
        &[
            "given P1: 1 10; P2: 9 | P1 throws 6, 2, moves 1 to 2 keeping 5, moves 10 to 12 | expect moves 2 to 7, 12 to 17",
            "given P1: 1 10; P2: 9 | P1 throws 6, 3, moves 1 to 3 keeping 4 | expect legal 10 to 11",
            "given P1: 1; P2: 9; hand 3; game divided | expect moves 1 to 4",
        ],
    );
}

#[test]
fn a_rest_that_is_lost_leaves_the_next_throw_free_to_be_split() {
    holds(
        &[OUT, "dice 1: 1 to 6\nthrow again on 6\nallow split once\nforbid move when value = 5"],
        &["given P1: 1; P2: 9 | P1 throws 6, moves 1 to 2, throws 2 | expect moves 2 to 3, 2 to 4"],
    );
}

#[test]
fn a_place_keeps_its_visit() {
    holds(
        &[OUT_AND_BACK, "capture by landing: send victim to from\nlink 15 to 13, 7@2 to 9@1"],
        &[
            "given P1: 12@2; P2: 10@2; hand 2 | P1 moves 12 to 10 | expect P2 at 12@2",
            "given P1: 17@2; P2: 1; hand 2 | P1 moves 17 to 15 | expect P1 at 13@2",
            "given P1: 14@1; P2: 1; hand 1 | P1 moves 14 to 15 | expect P1 at 13@1",
            "given P1: 8@2; P2: 1; hand 1 | P1 moves 8 to 7 | expect P1 at 9@1",
            "given P1: 6@1; P2: 1; hand 1 | P1 moves 6 to 7 | expect P1 at 7@1",
        ],
    );
    holds(
        &[OUT_AND_BACK, "capture by landing: carry victim\non landing in 5: split piece"],
        &["given P1: 7@2+P2; hand 2 | P1 moves 7 to 5 | expect P2 at 5@2"],
    );
}

#[test]
fn pieces_that_go_together_are_not_in_their_own_way() {
    let bounce = "dice 1: 1 to 6\nfinish by bouncing\nallow move together\n";
    holds(
        &[OUT, bounce, "forbid passing own piece\nforbid landing on own piece"],
        &[
            "given P1: 19*2; P2: 1; hand 6 | expect moves 19*2 to 17",
            "given P1: 19*2; P2: 1; hand 4 | expect moves 19*2 to 19",
        ],
    );
}

#[test]
fn three_sixes_take_back_the_moves_and_the_hit() {
    let rules = "dice 1: 1 to 6\nthrow again on 6\ncapture by landing: send victim to start
        on throw of 6 when repeats = 3: take back moves, end turn";
    holds(
        &[OUT, rules],
        &[
            "given P1: 1 3; P2: 7 | P1 throws 6, moves 1 to 7, throws 6, moves 3 to 9, throws 6 | expect P1 at 1 3 | expect P2 at 7 | expect turn P2",
        ],
    );
}

#[test]
fn a_long_condition_or_table_is_not_too_deep_or_too_large() {
    let steps = Vec::from_iter((1..=40).map(|step| format!("step of piece = {step}"))).join(" or ");
    holds(
        &[OUT, "dice 1: 1 to 6\nforbid move when ", &steps],
        &["given P1: 3 reserve; P2: 1; hand 2 | expect moves reserve to 2"],
    );
    let jump =
        |at| format!("allow move to {} instead when value = 1 and from is {at}\n", 98 - at / 2);
    let game = "board line of 98\ntrack path = 1 to 98, off\npieces 1\ndice 1: 1 to 3\nwin when own piece finished\n";
    let game = game.to_owned() + &(1..=90).map(jump).collect::<String>();
    let moves = Folder::new().with("it.game", game).run(&[
        "moves",
        "it.game",
        "--position",
        "P1: 40; P2: 1",
        "--throw",
        "1",
    ]);
    assert!(moves.stdout.contains("40 to 78"), "{moves}");
}

#[test]
fn a_blank_throw_allows_no_move() {
    holds(
        &[
            OUT,
            "dice 1: 0 | 1\nmark stuck per player\non throw when not can move: mark player as stuck",
        ],
        &[
            "P1 throws 0 | P2 throws 0 | expect that player is stuck",
            "P1 throws 1 | expect that player is not stuck",
        ],
    );
}

#[test]
fn an_example_can_deny_a_move_that_a_form_brings() {
    holds(
        &[OUT, "dice 1: 1 to 6\nleave 5 after 2 throws of 1\nsave 6"],
        &[
            "given P1: 5 9; P2: 1; hand 2 | expect illegal pay at 5",
            "given P1: 5 9; P2: 1; hand 2 | expect illegal spend 6",
        ],
    );
}
