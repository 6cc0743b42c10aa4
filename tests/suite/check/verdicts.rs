//! What each option is judged to be, alone and in pairs.

use super::{DASH, audit_in, audit_of, findings, folder, shown};
use crate::run::Folder;
use serde_json::{Value, json};

const READINGS: &str = r#"source book "A book" containing "Marsh games"
reading walls {
  none default {}
  own { forbid landing on own piece }
}
reading entry {
  any default {}
  ones { enter on 1 }
  twos  [emends book "Any throw ... enters": "it says otherwise later"] { enter on 2 }
  never { forbid entering }
}
reading leap {
  no default {}
  yes { forbid move when value = 3 and walls is none }
}
reading jump {
  no default {}
  yes { forbid move when value = 4 and walls is own }
}
reading bonus from 0 to 3 default 1
on landing in 4 when bonus > 0: move piece by bonus
example "a three enters" [book "Any throw ... enters"] {
  P1 throws 3
  expect legal reserve to 3
}
example "a four goes on" [book "A four goes ... further"] {
  given P1: 1; P2: 2
  P1 throws 4
  expect legal 1 to 5
}
example "the fourth space helps" [book "The fourth ... helps"] {
  given P1: 3; P2: 2
  P1 throws 1, moves 3 to 4
  expect that no own pieces in 4
}
example "uncited, and for the defaults" {
  given P1: 1 2; P2: 9
  P1 throws 1
  expect legal 1 to 2
}
example "the book miscounts" [mistaken book "It has ... spaces"] {
  expect track path runs 1 to 11, off
}
"#;

const BOOK: &str = "Marsh games. Any throw of the die enters. A four goes on further. \
                    The fourth space helps. It has eleven spaces.";

fn game() -> String {
    format!("{DASH}finish by passing\n{READINGS}")
}

fn verdicts(audit: &Value) -> Vec<String> {
    let line = |reading: &Value| {
        let options = reading["options"].as_array().unwrap().iter();
        let options: Vec<String> =
            options.map(|it| format!("{} {}", it["name"], it["verdict"])).collect();
        format!("{}: {}", reading["name"], options.join(", ")).replace('"', "")
    };
    audit["readings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn each_option_gets_its_verdict_with_or_without_the_text() {
    for audit in [audit_of(&game(), &[]), audit_in(&folder(game(), BOOK), &[])] {
        let expected = [
            "walls: none consistent, own consistent",
            "entry: any consistent, ones contradicts, twos emends, never unplayable",
            "leap: no consistent, yes contradicts",
            "jump: no consistent, yes consistent",
            "bonus: 0 contradicts, 1 consistent, 3 consistent",
        ];
        assert_eq!(verdicts(&audit), expected);
        assert_eq!(audit["ok"], true, "{}", audit["findings"]);
        assert_eq!(findings(&audit, "source-mistaken").len(), 1);
        assert_eq!(audit["pairs"].as_array().unwrap().len(), 1);
        assert_eq!(audit["pairs"][0]["chosen"], json!({ "walls": "own", "jump": "yes" }));
    }
}

#[test]
fn the_exit_code_speaks_for_the_chosen_readings() {
    for (readings, code, is_ok) in [
        (&["entry=ones"][..], "contradiction", false),
        (&["entry=never"], "stuck-start", false),
        (&["entry=twos"], "example-waived", true),
        (&["walls=own"], "example-inapplicable", true),
        (&["walls=own", "jump=yes"], "contradiction", false),
    ] {
        let flags: Vec<&str> = readings.iter().flat_map(|it| ["--reading", it]).collect();
        let audit = audit_of(&game(), &flags);
        assert!(!findings(&audit, code).is_empty(), "{readings:?}: {}", audit["findings"]);
        assert_eq!(audit["ok"], is_ok, "{readings:?}");
    }
}

#[test]
fn a_broken_example_of_another_option_is_a_warning() {
    let reading = "reading r {\na default {}\nb {\nexample \"it\" {\nP1 moves 1 to 2\n}\n}\n}\n";
    let severity = |flags| {
        findings(&audit_of(&format!("{DASH}{reading}"), flags), "example-stuck")[0]["severity"]
            .clone()
    };
    assert_eq!(severity(&[]), "warning");
    assert_eq!(severity(&["--reading", "r=b"]), "error");
}

#[test]
fn the_json_says_what_was_checked() {
    let audit = audit_of(&game(), &["--reading", "bonus=2"]);
    let chosen =
        json!({ "walls": "none", "entry": "any", "leap": "no", "jump": "no", "bonus": "2" });
    assert_eq!((&audit["file"], &audit["chosen"]), (&json!("reeds.game"), &chosen));
    let options = &audit["readings"][0]["options"];
    assert_eq!([&options[0]["default"], &options[1]["default"]], [true, false]);
}

#[test]
fn a_verdict_that_is_decided_in_the_base_names_that_file() {
    let game = "based on \"dash.game\"\nreading r {\na default {}\nb { forbid entering }\n}\n";
    let folder = Folder::new().with("dash.game", DASH).with("reeds.game", game);
    let option = &audit_in(&folder, &[])["readings"][0]["options"][1];
    assert_eq!(
        json!([option["file"], option["line"], option["column"]]),
        json!(["dash.game", 3, 1])
    );
    assert!(shown(&folder, &[]).contains("move from the start (dash.game:3)"));
}

#[test]
fn a_line_that_cannot_be_read_withholds_the_verdicts() {
    let audit = audit_of(&(game() + "players two\n"), &[]);
    assert_eq!((&audit["ok"], &audit["readings"]), (&json!(false), &json!([])));
    assert_eq!(audit["examples"]["passed"], 0);
}
