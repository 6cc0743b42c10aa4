//! What must not pass for checked, and what must raise no alarm.

use super::{GAME, all, audit, folder, has, with};
use crate::run::Folder;

const CITATION: &str = "[note \"Each player has two men\"]";

#[test]
fn words_in_any_quotation_marks_are_looked_up_with_or_without_a_page() {
    let marks = [
        ("\"", "\""),
        ("“", "”"),
        ("« ", " »"),
        ("„", "“"),
        ("»", "«"),
        ("'", "'"),
        ("‘", "’"),
        ("「", "」"),
    ];
    for ((open, close), page) in marks
        .iter()
        .flat_map(|it| ["", "p. 162 "].map(|page| (it, page)))
        .chain([(&marks[0], "p. 162: ")])
    {
        let cited = |words: &str| {
            audit(&folder(with(CITATION, &format!("[note {page}{open}{words}{close}]"))), &[])
        };
        let (invented, true_one) =
            (cited("Each side has two kings"), cited("Each player has two men"));
        assert!(has(&invented, "broken-locator"), "{page}{open}: {invented}");
        assert_eq!(true_one["citations"]["verified"], 7, "{page}{open}: {true_one}");
    }
}

#[test]
fn a_derived_number_needs_the_passages_numbers_or_a_reason() {
    let is_unexplained = |rule: &str| {
        let folder = folder(with("pieces 2 men  ", &format!("{rule} #")));
        has(&audit(&folder, &[]), "unexplained-number")
    };
    assert!(is_unexplained(r#"pieces 3 men [note "Each player has two men", derived 3]"#));
    assert!(is_unexplained(r#"pieces 47 men [note "A man that ... again", derived 47]"#));
    assert!(!is_unexplained(
        r#"pieces 3 men [note "Each player has two men", derived 3: "and a king"]"#
    ));
    assert!(!is_unexplained(
        r#"pieces 4 men [note "eight holes ... two men", 2 clauses, derived 4]"#
    ));
}

#[test]
fn a_waypoint_a_counters_bound_and_a_count_of_no_faces_raise_no_alarm() {
    let game = r#"source note "A note" containing "He moves"
board line of 12 [assumed]
track path = 1 to 12, off [note "He moves from 1 ... and off"]
pieces 1 [assumed]
counter beans per player up to 30 starting at 6 [note "Each has six beans"]
lose when beans = 0 [assumed]
dice 2: flat | round [assumed]
throw 0 flat = 5 [note "Zero flat sides up count 5"]
throw other = flats [assumed]
finish by passing [assumed]
win when all own pieces finished [assumed]
"#;
    let note = "He moves from 1 to 7, thence to 12, and off. Each has six beans. Zero flat sides up count 5.";
    let audit =
        audit(&Folder::new().with("dash.game", game).with("sources/note.txt", note), &["--strict"]);
    assert_eq!(audit["ok"], true, "{}", audit["findings"]);
}

#[test]
fn a_seat_that_cannot_win_is_traced_to_its_cause() {
    let game = "board tables of 24\ntrack main = 24 to 1, off\ntracks mirrored\nspaces home = 1 to 6\npieces 2\ndice 1: 1 to 6\n\
        forbid finishing unless all own pieces in home\nfinish by passing\nwin when all own pieces finished\n";
    let found = audit(&folder(game), &["--strict"]);
    assert_eq!(all(&found["findings"], "code"), ["never-wins"]);
    assert!(found["ok"] == false && found["findings"][0]["line"] == 4);
    let cure = found["findings"][0]["hint"].as_str().unwrap().split('`').nth(1).unwrap();
    assert!(!has(&audit(&folder(game.replace("spaces home = 1 to 6", cure)), &[]), "never-wins"));
}

#[test]
fn random_players_who_give_up_are_pointed_out() {
    let call = ["simulate", "dash.game", "--games", "50"];
    let resigning = folder(format!("{GAME}action resign: lose\n"));
    assert!(has(&audit(&resigning, &[]), "gives-up"));
    assert!(resigning.run(&call).stdout.contains("`resign`"));
    assert!(folder(GAME).run(&[&call[..], &["--json"]].concat()).json()["giving_up"].is_null());
}
