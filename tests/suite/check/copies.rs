//! Folders as people keep them: deep, several, and with more than one copy of a text.

use super::{DASH, GAME, NOTES, audit_in, edited, findings, parsed};
use crate::run::{Folder, astragal};
use serde_json::Value;

const SOURCE: &str = "containing \"Notes from the Vole Marshes\"";

fn file_taken(audit: &Value) -> String {
    audit["sources"][0]["file"].as_str().unwrap_or_default().replace('\\', "/")
}

fn with_texts(source: &str, texts: &[(&str, &str)]) -> Folder {
    let game = Folder::new().with("reeds.game", edited(GAME, &[(SOURCE, source)]));
    texts.iter().fold(game, |folder, (name, text)| folder.with(name, text))
}

#[test]
fn folders_are_searched_to_any_depth_and_may_be_several() {
    let folder = with_texts(SOURCE, &[("a/other.txt", "Cups."), ("b/marsh/1880/notes.txt", NOTES)]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("b/marsh/up")).unwrap();
    let audit = audit_in(&folder, &["--strict", "--sources", "a", "--sources", "b"]);
    assert_eq!((&audit["ok"], file_taken(&audit)), (&true.into(), "b/marsh/1880/notes.txt".into()));
}

#[test]
fn the_copy_that_holds_the_whole_stretch_is_taken() {
    let last = Vec::from_iter(NOTES.split_whitespace().rev().take(3));
    let stretch =
        format!("{SOURCE} from \"Notes from the\" to \"{} {} {}\"", last[2], last[1], last[0]);
    let extract = &NOTES[..NOTES.floor_char_boundary(NOTES.len() / 2)];
    for (source, whole) in
        [(&*stretch, "sources/b.txt"), (SOURCE, "sources/b.txt"), (&stretch, "more/b.txt")]
    {
        let (folder, flags) =
            (with_texts(source, &[("sources/a.txt", extract), (whole, NOTES)]), ["--sources", "."]);
        let audit = audit_in(
            &folder,
            &[&["--strict"], &flags[..2 * usize::from(whole.starts_with('m'))]].concat(),
        );
        assert!(audit["ok"] == true && file_taken(&audit).ends_with(whole), "{audit}");
        assert!(
            findings(&audit, "ambiguous-source")[0]["message"].as_str().unwrap().contains("a.txt")
        );
    }
    let alone = audit_in(&with_texts(&stretch, &[("sources/a.txt", extract)]), &[]);
    assert_eq!(findings(&alone, "bad-source").len(), 1);
}

#[test]
fn of_two_editions_the_one_with_the_games_numbers_is_taken() {
    let game = format!(
        "source s \"A\" containing \"Of reeds\"\n{DASH}replace pieces 3 [s \"Each ... men\"]"
    );
    let folder =
        Folder::new().with("reeds.game", game).with("sources/a.txt", "Of reeds. Each has two men.");
    let audit = audit_in(&folder.with("sources/b.txt", "Of reeds. Each has three men."), &[]);
    assert_eq!(
        (file_taken(&audit).as_str(), findings(&audit, "ambiguous-source").len()),
        ("sources/b.txt", 1)
    );
}

#[test]
fn a_source_may_name_its_file() {
    let later = format!("{NOTES}\nA second edition adds these words.");
    let texts = [("sources/first.txt", NOTES), ("sources/Second.txt", &later)];
    for source in [format!("{SOURCE} file \"second.txt\""), "file \"sources/second.txt\"".into()] {
        let audit = audit_in(&with_texts(&source, &texts), &[]);
        assert_eq!(file_taken(&audit), "sources/Second.txt");
        assert!(findings(&audit, "ambiguous-source").is_empty());
    }
    let elsewhere = with_texts(&format!("{SOURCE} file \"mine.pdf\""), &texts[..1]);
    let audit = audit_in(&elsewhere, &[]);
    assert_eq!(file_taken(&audit), "sources/first.txt");
    let message = findings(&audit, "ambiguous-source")[0]["message"].to_string();
    assert!(message.contains("in place of `mine.pdf`"), "{message}");
}

#[test]
fn editions_of_one_name_are_told_apart_by_their_folders() {
    let later = format!("{NOTES}\nA second edition adds these words.");
    let texts = [("lib/1880/x/notes.txt", NOTES), ("lib/1900/x/notes.txt", &later)];
    let audit = |file: &str| {
        audit_in(&with_texts(&format!("{SOURCE} file \"{file}\""), &texts), &["--sources", "lib"])
    };
    assert_eq!(
        findings(&audit("notes.txt"), "ambiguous-source")[0]["hint"],
        "to say which you cite, write `file \"1880/x/notes.txt\"` instead"
    );
    assert!(findings(&audit("1880/x/notes.txt"), "ambiguous-source").is_empty());
}

#[test]
fn the_name_of_a_file_fetches_nothing() {
    let folder =
        with_texts("file \"../notes.txt\"", &[("notes.txt", NOTES), ("in/sources/x.txt", "x")]);
    std::fs::rename(folder.path().join("reeds.game"), folder.path().join("in/a.game")).unwrap();
    assert_eq!(parsed(folder.run(&["check", "in/a.game", "--json"]))["citations"]["verified"], 0);
}

#[test]
fn the_whole_library_is_checked_at_once() {
    let games = astragal(&["list", "--json"]).json()["games"].as_array().unwrap().len();
    let output = astragal(&["check", "--all"]);
    assert!(
        output.code == 0 && output.stdout.ends_with(&format!("\n{games} games: all ok\n")),
        "{output}"
    );
}

#[test]
fn a_new_game_takes_the_fullest_of_a_hundred_records() {
    let record = |at: usize| {
        let words = if at == 77 { "Each has two men, and casts the reeds." } else { "A board." };
        format!(
            "Id DLP.Evidence.{at} Type Rules text Content {words} Confidence 100 Source Lüders 1907.\n"
        )
    };
    let folder = Folder::new().with("page.txt", String::from_iter((0..130).map(record)));
    assert!(folder.run(&["new", "many", "--source", "page.txt"]).stdout.contains("as comments"));
    let game = folder.read("many.game");
    assert!(game.contains("\nsource lüders \"Lüders 1907.\" record DLP.Evidence.77\n"), "{game}");
    assert_eq!(game.matches(" record DLP.").count(), 130);
    assert_eq!(folder.run(&["check", "many.game"]).code, 0);
}
