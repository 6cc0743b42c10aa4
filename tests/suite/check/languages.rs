//! Sources that are not in English.

use super::{audit_in, findings, folder, shown};
use serde_json::Value;

const FRENCH: &str =
    "Note du jeu. Chaque joueur prend trois pions. Il n’est pas permis de passer un pion.";
const ARABIC: &str = "فِي اللَّوْحِ ١٢ بَيْتًا. لكل لاعب ثلاث قطع.";

/// A game whose last lines are `rules`.
fn game(source: &str, rules: &str) -> String {
    let usual = [
        "board line of 12",
        "track path = 1 to 12, off",
        "dice 1: 1 to 4",
        "win when all own pieces finished",
    ];
    let usual =
        usual.iter().filter(|it| !rules.contains(&it[..5])).map(|it| format!("{it} [assumed]\n"));
    format!("source s \"A note\" {source} supporting\n{}{rules}\n", String::from_iter(usual))
}

fn french(language: &str, count: u32) -> Value {
    let rule = format!("pieces {count} [s \"Chaque joueur prend trois pions\"]");
    audit_in(
        &folder(game(&format!("containing \"Note du jeu\" {language}"), &rule), FRENCH),
        &["--strict"],
    )
}

fn standing(audit: &Value) -> &Value {
    &audit["rules"].as_array().unwrap().last().unwrap()["standing"]
}

#[test]
fn the_right_number_passes_and_a_wrong_one_fails() {
    let right = french("language french", 3);
    assert_eq!((&right["ok"], standing(&right)), (&true.into(), &"quoted".into()));
    for count in [1, 2, 4] {
        let wrong = french("language french", count);
        assert_eq!(findings(&wrong, "wrong-number")[0]["related"][0]["message"], "the text has 3");
        assert_ne!(standing(&wrong), "quoted");
    }
}

#[test]
fn a_telling_word_raises_a_doubt() {
    let doubts = |rule: &str| {
        let rules = format!(
            "pieces 3 [assumed]\n{rule} passing own piece [s \"n'est pas permis de passer\"]"
        );
        let audit = audit_in(
            &folder(game("containing \"Note du jeu\" language french", &rules), FRENCH),
            &[],
        );
        findings(&audit, "doubtful-wording").len()
    };
    assert_eq!((doubts("forbid"), doubts("prefer")), (0, 1));
}

#[test]
fn in_another_language_than_the_one_named_nothing_is_faulted_or_vouched_for() {
    for (language, count) in [("", 3), ("", 4), ("language german", 4), ("language frnch", 3)] {
        let audit = french(language, count);
        assert_eq!((&audit["ok"], standing(&audit)), (&true.into(), &"not compared".into()));
        let hint = findings(&audit, "not-compared")[0]["hint"].as_str().unwrap();
        assert!(hint.contains("`language french`"), "{hint}");
    }
}

#[test]
fn in_a_language_that_is_not_read_only_a_spare_figure_is_held_against_a_rule() {
    let arabic = |spaces, pieces| {
        let rules = format!(
            "board line of {spaces} [s \"في اللوح ١٢ بيتا\"]\npieces {pieces} [s \"لكل لاعب ... قطع\"]"
        );
        folder(game("containing \"لكل لاعب\" language arabic", &rules), ARABIC)
    };
    insta::assert_snapshot!(shown(&arabic(12, 3), &["--strict"]));
    assert_eq!(standing(&audit_in(&arabic(12, 4), &["--strict"])), "not compared");
    assert_eq!(findings(&audit_in(&arabic(13, 3), &[]), "wrong-number").len(), 1);
}

#[test]
fn the_rule_sheet_shows_the_translation_as_the_authors() {
    let rule = "pieces 3 [s \"prend trois pions\", translated \"takes three pawns\"]";
    let folder = folder(game("containing \"Note du jeu\" language french", rule), FRENCH);
    let sheet = folder.run(&["explain", "reeds.game", "--json"]).json().to_string();
    assert!(sheet.contains(r#"(in the author's translation, \"takes three pawns\")"#), "{sheet}");
}

#[test]
fn a_new_game_names_the_language_of_its_text() {
    let folder = crate::run::Folder::new().with("Lüders.txt", FRENCH);
    assert_eq!(folder.run(&["new", "jeu", "--source", "Lüders.txt"]).code, 0);
    assert!(folder.read("jeu.game").contains("source lüders \"Lüders.txt\" language french\n"));
    assert_eq!(folder.run(&["check", "jeu.game"]).code, 0);
}

#[test]
fn pieces_that_all_start_together_are_counted_once() {
    let rule = "pieces 3 at 1*3 [s \"Chaque joueur prend trois pions\"]";
    let folder = folder(game("containing \"Note du jeu\" language french", rule), FRENCH);
    assert_eq!(audit_in(&folder, &["--strict"])["ok"], true);
}
