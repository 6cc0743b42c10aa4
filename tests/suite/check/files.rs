//! Where texts are found, and the forms in which people bring them.

use super::{GAME, NOTES, audit_in, edited, findings, folder, parsed};
use crate::run::Folder;
use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |c| match c {
        '“' => 0x93,
        '”' => 0x94,
        '’' => 0x92,
        c => u8::try_from(c).unwrap(),
    };
    text.chars().map(byte).collect()
}

fn in_every_encoding(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{A0}"),
    ];
    texts.into_iter().map(Vec::from).chain([utf16(text), windows_1252(text)]).collect()
}

#[test]
fn variations_of_a_text_give_the_same_audit() {
    let notes = edited(NOTES, &[]);
    let (heading, body) = notes.split_once("\n\n").unwrap();
    let rewritten = [
        format!("{heading}\n\n{}", body.replace('\n', " ")),
        format!("{heading}\n\n{}", body.replace(' ', "\n")),
        format!("# {heading}\n\n> {}", body.replace("herons", "**herons**").replace('\n', "\n> ")),
        notes.replace("herons", "her-\nons").replace("counting", "count\u{AD}ing"),
        notes.to_uppercase(),
        notes.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("sh", "ſh").replace('é', "e\u{301}"),
        notes.replace(['“', '”'], "\"").replace('’', "'").replace("twenty-", "twenty\u{2011}"),
        notes.replace("cups", "_cups_").replace("nest,", "nest,[3]"),
        format!(
            "Evidence for Reeds\nId DLP.Evidence.9001\nRules Nine men.\nContent {notes}Confidence 100\n"
        ),
    ];
    let clean = audit_in(&folder(GAME, NOTES), &["--strict"]);
    assert_eq!(clean["ok"], true);
    for variation in rewritten.into_iter().map(Vec::from).chain(in_every_encoding(&notes)) {
        let audit = audit_in(&folder(GAME, &variation), &["--strict"]);
        assert_eq!(audit, clean, "{}", String::from_utf8_lossy(&variation));
    }
}

#[test]
fn variations_of_a_game_give_the_same_audit() {
    let game = edited(GAME, &[]);
    let mut is_open = false;
    let curl = |c| {
        is_open ^= c == '"';
        match c {
            '"' if is_open => '“',
            '"' => '”',
            '\'' => '’',
            c => c,
        }
    };
    let curly = game.chars().map(curl).collect::<String>().replace("...", "…");
    let clean = audit_in(&folder(GAME, NOTES), &["--strict"]);
    for variation in in_every_encoding(&game).into_iter().chain([curly.into()]) {
        let audit = audit_in(&folder(&variation, NOTES), &["--strict"]);
        assert_eq!(audit, clean, "{}", String::from_utf8_lossy(&variation));
    }
}

fn is_verified(audit: &Value) -> bool {
    audit["citations"]["verified"] == GAME.matches("[notes").count()
}

#[test]
fn a_text_is_known_by_its_words_wherever_it_is_given() {
    let folder = Folder::new()
        .with("reeds.game", GAME)
        .with("shelf/x.md", NOTES)
        .with("shelf/copy.game", GAME);
    for flags in
        [["--source", "shelf/x.md"], ["--source", "notes=shelf/x.md"], ["--sources", "shelf"]]
    {
        assert!(is_verified(&audit_in(&folder, &flags)), "{flags:?}");
    }
    let mut command = folder.command(&["check", "reeds.game", "--strict"]);
    assert!(command.env("ASTRAGAL_SOURCES", "shelf").output().unwrap().status.success());
    for flags in
        [["--source", "nowhere.txt"], ["--source", "nots=shelf/x.md"], ["--sources", "nowhere"]]
    {
        assert_eq!(folder.run(&["check", "reeds.game", flags[0], flags[1]]).code, 2, "{flags:?}");
    }
}

#[test]
fn two_differing_texts_are_an_error_until_one_is_named() {
    let folder = folder(GAME, NOTES).with("sources/same.txt", NOTES.to_uppercase());
    assert!(is_verified(&audit_in(&folder, &[])));
    let folder = folder.with("sources/other.txt", NOTES.replace("four herons", "nine herons"));
    assert_eq!(findings(&audit_in(&folder, &[]), "ambiguous-source").len(), 1);
    assert!(is_verified(&audit_in(&folder, &["--source", "sources/notes.txt"])));
}

#[test]
fn a_text_is_never_known_by_its_locators() {
    let folder =
        Folder::new().with("reeds.game", GAME).with("x.txt", NOTES.replace("Vole", "Mole"));
    let audit = audit_in(&folder, &["--source", "x.txt"]);
    assert!(
        findings(&audit, "unverified")[0]["notes"][0].as_str().unwrap().contains("notes=x.txt")
    );
    assert_eq!(audit_in(&folder, &["--source", "notes=x.txt"])["citations"]["broken"], 1);
}

#[test]
fn a_text_that_cannot_be_read_is_named_with_the_cause() {
    let folder = Folder::new().with("reeds.game", GAME).with("sources/notes.pdf", "%PDF-1.7\n");
    let audit = audit_in(&folder, &[]);
    assert!(findings(&audit, "unverified")[0]["notes"][0].as_str().unwrap().contains("damaged"));
    let output = folder.run(&["check", "reeds.game", "--source", "sources/notes.pdf"]);
    assert!(output.code == 2 && output.stderr.contains("damaged"), "{output}");
}

#[test]
fn a_stretch_of_a_book_of_ten_megabytes_is_checked() {
    let chapter =
        "Meanwhile everybody contemplated innumerable uninterrupted marshlands.\n".repeat(75_000);
    let book = format!("{chapter}\n{NOTES}\n{chapter}");
    assert!(book.len() > 10_000_000);
    let game =
        edited(GAME, &[("containing", "from \"Notes from the\" to \"finest shells\" containing")]);
    let audit = audit_in(&folder(game, book), &["--strict"]);
    assert!(is_verified(&audit) && audit["ok"] == true, "{audit}");
}

#[test]
fn a_book_that_is_not_limited_gets_advice_and_not_every_gap() {
    let book = format!("{NOTES}{}", "The eels came up the sluice.\n".repeat(500));
    let audit = audit_in(&folder(GAME, book), &[]);
    assert_eq!(findings(&audit, "uncited-passage").len(), 50);
    assert!(findings(&audit, "cut-short")[0]["message"].as_str().unwrap().starts_with("450 more"));
}

#[test]
fn a_line_of_great_length_is_shown_in_part() {
    let book = format!("{NOTES}{} The loser throws first.", "Eels. ".repeat(5000));
    let shown = super::shown(&folder(GAME, book), &[]);
    assert!(shown.contains("notes.txt (from column 30002):13:1"), "{shown}");
}

#[test]
fn watching_checks_again_when_the_game_or_its_text_is_saved() {
    let folder = folder(GAME, NOTES);
    let mut command = folder.command(&["check", "reeds.game", "--watch", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || lines.next().and_then(Result::ok).unwrap_or_default();
    let save = |name: &str, text: String| {
        fs::write(folder.path().join(".saving"), text).unwrap();
        fs::rename(folder.path().join(".saving"), folder.path().join(name)).unwrap();
    };
    let first = next();
    save("reeds.game", edited(GAME, &[("pieces 4", "pieces 12")]));
    let second = next();
    save("sources/notes.txt", edited(NOTES, &[("four herons", "twelve herons")]));
    let third = next();
    child.kill().and_then(|()| child.wait()).unwrap();
    let is_ok = |line: String| serde_json::from_str::<Value>(&line).unwrap()["ok"] == true;
    assert_eq!([first, second, third].map(is_ok), [true, false, true]);
}

#[test]
fn watching_sees_a_new_folder_of_texts_and_nothing_else() {
    let folder = Folder::new().with("reeds.game", GAME);
    let mut command = folder.command(&["check", "reeds.game", "--watch", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    let first = next();
    let folder = folder.with("shopping.txt", "eels");
    fs::create_dir(folder.path().join("sources")).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    let _folder = folder.with("sources/notes.txt", NOTES);
    let second = next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([&first, &second].map(is_verified), [false, true]);
}

#[test]
fn the_texts_of_bundled_games_are_found_from_any_folder() {
    let games = crate::run::astragal(&["list", "--json"]).json();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let names = games["games"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let name =
        names.into_iter().find(|name| root.join(format!("games/sources/{name}.txt")).exists());
    let audit = parsed(crate::run::astragal(&["check", name.unwrap(), "--strict", "--json"]));
    assert!(audit["ok"] == true && audit["citations"]["verified"] != 0, "{audit}");
}

#[test]
fn a_whole_book_that_nothing_cites_gets_no_locator() {
    let book = format!("{NOTES}\n{}", "the eel swims home ".repeat(2000));
    let audit = audit_in(&folder(GAME, book), &[]);
    let gaps = super::findings(&audit, "uncited-passage");
    assert!(gaps[0]["hint"].as_str().unwrap().starts_with("limit the source"), "{audit}");
}
