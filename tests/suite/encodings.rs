//! No command that rewrites a file changes a character of it.

use crate::run::Folder;
use std::fs;

/// `Нарды` in Windows-1251.
const NARDY: &[u8] = b"\xCD\xE0\xF0\xE4\xFB";
const GAME: &str = "game \"Dash\"\nbased on ferry\n";

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn fmt_keeps_a_title_whatever_is_guessed() {
    // Windows-1251, Windows-1252, Mac Roman, DOS, Shift JIS, and two encodings at once.
    let titles = [NARDY, b"Caf\xE9", b"Caf\x8E", b"Caf\x82", b"\x91o\x98Z", b"\xC3\xA9 and \xE9"];
    for title in titles {
        let game = |gap: &[u8]| [b"game", gap, b"\"", title, b"\"\r\nbased on ferry\r\n"].concat();
        let folder = Folder::new().with("a.game", game(b"   "));
        assert_eq!(folder.run(&["fmt", "a.game"]).code, 0);
        assert_eq!(bytes(&folder, "a.game"), game(b" "));
        if title == NARDY {
            assert_eq!(folder.run(&["explain", "a.game", "--json"]).json()["game"], "Нарды");
        }
    }
}

#[test]
fn fmt_keeps_the_encoding_of_a_file() {
    for (untidy, tidy) in [
        (utf16("game   “Нарды 🎲”\n"), utf16("game \"Нарды 🎲\"\n")),
        ("\u{FEFF}game\u{A0}\"é\"\n".into(), "\u{FEFF}game \"é\"\n".into()),
        (b"game \x93P\xE9bbles\x94\n".into(), b"game \"P\xE9bbles\"\n".into()),
    ] {
        let folder = Folder::new().with("a.game", untidy);
        assert_eq!(folder.run(&["fmt", "a.game"]).code, 0);
        assert_eq!(bytes(&folder, "a.game"), tidy);
    }
}

#[test]
fn fmt_refuses_what_it_might_spoil() {
    for game in [
        &b"\xEF\xBB\xBFgame   \"Caf\xE9\"\n"[..],
        &[&utf16("game   \"a\"\n# ")[..], b"\x00\xD8"].concat(),
        // `à` in UTF-8 ends in the byte that Windows-1252 has for a space.
        b"game   \"Caf\xE9\" # voil\xC3\xA0\n",
        // `í` in Mac Roman is the byte that Windows-1252 has for an apostrophe.
        b"spaces   Parch\x92s = 3\n",
    ] {
        let folder = Folder::new().with("a.game", game);
        let output = folder.run(&["fmt", "a.game"]);
        assert!(output.code == 2 && output.stderr.contains("save it as UTF-8"), "{output}");
        assert_eq!(bytes(&folder, "a.game"), game);
    }
}

#[test]
fn a_resumed_record_keeps_every_byte_that_it_had() {
    let record =
        |mark: &[u8]| [mark, b"astragal record 1\r\ngame ferry\r\n# ", NARDY, b"\r\n"].concat();
    let resume = ["play", "ferry", "--record", "a.record", "--resume", "--agents", "random,random"];
    for old in [record(b""), utf16("astragal record 1\ngame ferry\n# Нарды\n")] {
        let folder = Folder::new().with("a.record", &old);
        assert_eq!(folder.run(&resume).code, 0);
        let new = bytes(&folder, "a.record");
        assert!(new.starts_with(&old) && new.len() > old.len());
        assert_eq!(folder.run(&["replay", "a.record"]).code, 0);
    }
    let malformed = record(b"\xEF\xBB\xBF");
    let folder = Folder::new().with("a.record", &malformed);
    let output = folder.run(&resume);
    assert!(output.code == 2 && !output.stdout.contains("throws"), "{output}");
    assert_eq!(bytes(&folder, "a.record"), malformed);
}

#[test]
fn accepted_playthroughs_keep_the_form_of_their_file() {
    let folder = Folder::new().with("a.game", GAME);
    assert_eq!(folder.run(&["snapshot", "a.game"]).code, 0);
    let plays = utf16(&folder.read("a.plays").replace('\n', "\r\n"));
    let folder = folder.with("a.plays", &plays);
    assert_eq!(folder.run(&["snapshot", "a.game", "--accept"]).code, 0);
    assert_eq!(bytes(&folder, "a.plays"), plays);
}

#[test]
fn a_new_games_source_is_copied_as_it_is() {
    let text = [NARDY, b" is played by two, with fifteen men each.\r\n"].concat();
    let folder = Folder::new().with("notes.txt", &text);
    assert_eq!(folder.run(&["new", "a", "--source", "notes.txt"]).code, 0);
    assert_eq!(bytes(&folder, "sources/notes.txt"), text);
}
