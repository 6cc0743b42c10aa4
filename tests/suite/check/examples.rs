//! Every form of example, once true and once false.

use super::{DASH, audit_of, edited, findings};

const RULES: &str = "rule wall: forbid landing on own piece
capture by landing: send victim to reserve
throw again on 4
";

/// A script, an expectation that it meets, and one that it does not.
#[rustfmt::skip]
const FORMS: &[[&str; 3]] = &[
    ["given P1: 1; P2: 3\nP1 throws 2, moves 1 to 3", "P2 at reserve", "P2 at 3"],
    ["P1 throws 4, moves reserve to 4", "turn P1", "turn P2"],
    ["P2 throws 1, moves reserve to 1", "P2 at 1 reserve", "P1 at 1"],
    ["P1 throws 3", "hand 3", "hand empty"],
    ["given P1: 12; P2: 1\nP1 throws 3", "no moves", "legal 12 to finished"],
    ["given P1: 12; P2: 1\nP1 throws 3", "hand 3", "hand 2"],
    ["given P1: 1 5; P2: 2\nP1 throws 2", "moves 1 to 3, 5 to 7", "moves 1 to 3"],
    ["given P1: 1 5; P2: 2\nP1 throws 2", "2 plays", "no moves"],
    ["given P1: 1 5; P2: 2\nP1 throws 2", "legal 5 to 7", "1 plays"],
    ["given P1: 1 3; P2: 2\nP1 throws 2", "illegal 1 to 3 because wall", "illegal 3 to 5"],
    ["given P1: 9 12; P2: 2\nP1 throws 3", "illegal 9 to 12 because forbid landing", "illegal 9 to 12 because capture"],
    ["given P1: 9 12; P2: 2; hand 3", "illegal 9 to 12 because wall", "illegal 9 to 11 because wall"],
    ["given P1: 12; P2: 1\nP1 throws 1, moves 12 to finished", "P1 wins scoring 1", "P1 wins scoring 2"],
    ["given P1: 12; P2: 1\nP1 throws 1, moves 12 to finished", "P2 loses", "no result"],
    ["given P1: 12; P2: 1\nP1 throws 1, moves 12 to finished", "P2 ranks 2", "draw"],
    ["given P1: 12 1; P2: 2\nP1 throws 1, moves 12 to finished", "no result", "P1 wins"],
    ["given P1: 12 1; P2: 2\nP1 throws 1, moves 12 to finished", "that own pieces finished = 1", "that enemy pieces finished"],
    ["", "track path for P2 runs 10 to 12, off", "track path runs 12 to 10"],
    ["", "track path runs 1 to 2, skip to 7", "track path runs 9 to 11, off"],
    ["", "throw 3 = 3", "throw 3 = same as 2"],
    ["given P1: 1 2; P2: 4", "chance 1 in 2 that enemy pieces in reserve", "chance 1 in 4 that enemy pieces in reserve"],
    ["given P1: 1; P2: 4", "odds 3 to 1 against that enemy pieces in reserve", "odds 1 to 3 against that enemy pieces in reserve"],
];

fn example(script: &str) -> String {
    format!("example \"it\" {{\n{script}\n}}\n")
}

#[test]
fn every_expectation_can_hold_and_can_fail() {
    let game = |column: usize| {
        let examples = FORMS.iter().map(|it| example(&format!("{}\nexpect {}", it[0], it[column])));
        format!("{DASH}{RULES}{}", examples.collect::<String>())
    };
    let audit = audit_of(&game(1), &[]);
    assert_eq!(audit["examples"]["passed"], FORMS.len(), "{}", audit["findings"]);
    let audit = audit_of(&game(2), &[]);
    let failures = findings(&audit, "example-failed");
    assert_eq!(failures.len(), FORMS.len(), "{}", audit["findings"]);
    let messages: Vec<&str> = failures.iter().map(|it| it["message"].as_str().unwrap()).collect();
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_script_that_cannot_run_says_why() {
    let scripts = [
        "P1 moves reserve to 1",
        "P1 throws 1, throws 2",
        "P1 throws 1, moves reserve to 1\nP1 throws 1",
        "given P1: 1 3; P2: 2\nP1 throws 2, moves 1 to 3",
        "given P1: 12; P2: 2\nP1 throws 2, moves 12 to finished",
        "given P1: finished; P2: 2\nP2 throws 2",
        "P1 throws 1, passes",
        "P1 throws 7",
        "P3 throws 1",
        "players 3",
        "given P1: 13",
        "expect no moves",
        "P1 throws 1\nexpect illegal 1 to 31",
        "P1 throws 1\nexpect illegal 1 to 3 because moat",
    ];
    let audit = audit_of(&format!("{DASH}{RULES}{}", scripts.map(example).concat()), &[]);
    assert_eq!(audit["examples"]["failed"], scripts.len());
    let found = audit["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
    let lines = found.map(|it| {
        format!("{}\n  {}\n", it["message"].as_str().unwrap(), it["hint"].as_str().unwrap())
    });
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn examples_follow_the_course_of_a_turn() {
    for (rule, script) in [
        (
            "bank throws",
            "P1 throws 4, throws 4, throws 1\nexpect hand 1, 4, 4\nP1 moves reserve to 1",
        ),
        ("add up throws", "P1 throws 4, throws 1\nexpect moves reserve to 5"),
        ("highest throw starts", "P1 throws 1\nexpect legal reserve to 1"),
        (
            "highest throw starts",
            "given opening\nP1 throws 1\nP2 throws 3\nexpect turn P2\nexpect hand empty",
        ),
        ("begin on 1", "P1 throws 2\nexpect no moves\nexpect turn P2"),
        ("begin on 1", "given P1: 1; P2: 5\nP1 throws 2\nexpect legal 1 to 3"),
        ("optional move", "P1 throws 2, passes\nexpect turn P2"),
        ("action rest before throwing: end turn", "P1 throws 2\nexpect hand 2"),
        ("draw when any pieces in 7", "given P1: 6; P2: 1\nP1 throws 1, moves 6 to 7\nexpect draw"),
        ("players 2 to 3", "players 3\nP2 throws 1, moves reserve to 1\nexpect turn P3"),
    ] {
        let audit = audit_of(&format!("{DASH}{RULES}{rule}\n{}", example(script)), &[]);
        assert_eq!(audit["examples"]["passed"], 1, "{rule}: {}", audit["findings"]);
    }
}

#[test]
fn examples_keep_to_the_default_variants_and_players() {
    let game = edited(
        DASH,
        &[("pieces 2", "players 2 to 4\npieces men\nvariant men from 1 to 5 default 2")],
    );
    let script = "P2 throws 1, moves reserve to 1\nexpect turn P1\nexpect that own pieces = 2";
    let three = format!("with 3 players {{\n{}}}\n", example("expect that players = 3"));
    let audit =
        audit_of(&(game + &example(script) + &three), &["--players", "4", "--reading", "men=5"]);
    assert_eq!(audit["examples"]["passed"], 2, "{}", audit["findings"]);
}

#[test]
fn a_player_whom_the_example_lacks_gets_a_cure_that_works() {
    for script in ["P3 throws 1", "given P1: 1; P3: 2", "expect track path for P3 runs 1 to 2"] {
        for rule in ["", "players 2 to 4"] {
            let audit = audit_of(&format!("{DASH}{rule}\n{}", example(script)), &[]);
            let hint = audit["findings"][0]["hint"].as_str().unwrap();
            let mut lines: Vec<&str> = hint.split('`').skip(1).step_by(2).collect();
            let script = format!("{}\n{script}", lines.pop().unwrap());
            let cured = format!("{DASH}{}\n{}", lines.pop().unwrap_or(rule), example(&script));
            assert_eq!(audit_of(&cured, &[])["examples"]["passed"], 1, "{hint}");
        }
    }
}

#[test]
fn failures_that_are_not_shown_are_counted() {
    let audit = audit_of(&format!("{DASH}{}", example("expect draw").repeat(103)), &[]);
    assert_eq!(findings(&audit, "example-failed").len(), 100);
    let message = &findings(&audit, "cut-short")[0]["message"];
    assert_eq!(message, "3 more like `example-failed` are not shown");
}
