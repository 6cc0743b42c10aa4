//! Each view says how far a rule was checked, and no more.

use super::{GAME, answer_truly, audit, folder, has, rule, with};
use crate::run::Folder;

const PIECES: &str = "pieces 2 men                              [note \"Each player has two men\"]";

/// The check, the rule sheet and the report.
fn views(folder: &Folder) -> [String; 3] {
    let run = |call: &[&str]| folder.run(&[&[call[0], "dash.game"], &call[1..]].concat()).stdout;
    [run(&["check"]), run(&["explain"]), run(&["report", "--games", "2"])]
        .map(|it| it.to_lowercase())
}

#[test]
fn a_rule_is_called_attested_only_once_it_is_reviewed() {
    let folder = folder(GAME);
    for view in views(&folder) {
        assert!(view.contains("quoted") && !view.contains("attested in"), "{view}");
    }
    answer_truly(&folder);
    let [check, sheet, report] = views(&folder);
    assert!(
        check.contains("reviewed")
            && sheet.contains("attested in")
            && report.contains("attested in")
    );
    // No question can tell other dice apart.
    assert_eq!(rule(&folder, "dice")["standing"], "quoted");

    let without_text = Folder::new().with("dash.game", folder.read("dash.game"));
    assert_eq!(rule(&without_text, "capture")["standing"], "unverified");
    assert!(views(&without_text).iter().all(|it| !it.contains("attested in")));
}

#[test]
fn every_view_gives_each_lower_standing() {
    let standings = [
        (with(PIECES, "pieces 2 men [note p. 3]"), "pieces", "cited by page only", "page only"),
        (with("has two men", "has some men"), "pieces", "unverified", "unverified"),
        (with("pieces 2", "pieces 3"), "pieces", "contradicted", "contradicted"),
        (with("send victim", "send piece"), "capture", "doubted", "doubted"),
    ];
    for (game, words, standing, shown) in standings {
        let folder = folder(game);
        assert_eq!(rule(&folder, words)["standing"], standing);
        views(&folder).iter().for_each(|view| assert!(view.contains(shown), "{standing}: {view}"));
    }
}

#[test]
fn every_view_marks_a_derived_number() {
    let folder = folder(with(
        PIECES,
        r#"pieces 7 men [note "Each player has two men", derived 7: "five spare"]"#,
    ));
    assert_eq!(rule(&folder, "pieces")["derived"][0], 7);
    views(&folder).iter().for_each(|view| assert!(view.contains("derived"), "{view}"));
}

#[test]
fn an_example_counts_only_if_it_cites_the_rules_passage() {
    let folder = folder(GAME);
    answer_truly(&folder);
    let text = folder.read("dash.game");
    let (rules, examples) = text.split_once("example").unwrap();
    for other in [
        "[note \"A note on Dash\"]",
        "[assumed]",
        "",
        "[note \"A man that ... starts again\"] [assumed]",
    ] {
        let examples = examples.replace("[note \"A man that ... starts again\"]", other);
        assert_eq!(
            rule(&super::folder(format!("{rules}example{examples}")), "capture")["standing"],
            "quoted"
        );
    }
}

#[test]
fn a_doubt_is_a_note_until_it_is_answered_with_its_own_word() {
    let answered = |word: &str| {
        with("send victim", "send piece")
            .replace("starts again\"]", &format!("starts again\"{word}]"))
    };
    let doubted = folder(answered(""));
    assert_eq!(audit(&doubted, &["--strict"])["ok"], true);
    assert!(has(&audit(&doubted, &[]), "doubtful-wording"));
    assert!(has(
        &audit(&folder(answered(r#", despite "man": "why not""#)), &[]),
        "doubtful-wording"
    ));
    let excused = folder(answered(r#", despite "is hit": "the mover is meant""#));
    assert!(!has(&audit(&excused, &[]), "doubtful-wording"));
    assert!(views(&excused)[1].contains("despite \"is hit\""));
}
