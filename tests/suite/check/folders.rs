//! How much of a folder is read, and that a game from a stranger reads nothing outside its own.

use super::{DASH, GAME, NOTES, audit_in, findings, folder, parsed};
use crate::run::Folder;
use serde_json::Value;
use std::fs;

/// Adds a scan that takes no room on most disks.
fn with_scan(folder: Folder, name: &str, megabytes: u64) -> Folder {
    let folder = folder.with(name, "%PDF-");
    let file = fs::File::options().write(true).open(folder.path().join(name)).unwrap();
    file.set_len(megabytes << 20).unwrap();
    folder
}

#[test]
fn a_folder_is_read_up_to_its_limit_and_the_largest_files_are_left() {
    let scans = [("a", 64), ("b", 64), ("c", 64), ("d", 64), ("e", 4000)];
    let add = |folder, (name, size)| with_scan(folder, &format!("sources/{name}.pdf"), size);
    let folder = scans.into_iter().fold(folder(GAME, NOTES), add);
    assert_eq!(audit_in(&folder, &["--strict"])["ok"], true, "the scans crowd out no text");

    let remark = || {
        let audit = audit_in(&folder, &[]);
        findings(&audit, "unverified")[0]["notes"][0].as_str().unwrap().replace('\\', "/")
    };
    let (notes, limit) = (folder.path().join("sources/notes.txt"), "at most 256 MB is read");
    fs::write(&notes, "x").unwrap();
    let over = format!("no room to read `sources/d.pdf` or `sources/e.pdf`; {limit}");
    assert!(remark().contains(&over), "{}", remark());
    fs::remove_file(&notes).unwrap();
    assert!(remark().contains(&format!("read `sources/e.pdf`; {limit}")), "{}", remark());
}

#[test]
fn a_text_past_its_limit_is_refused() {
    let folder = with_scan(Folder::new().with("reeds.game", GAME), "book.txt", 65);
    let output = folder.run(&["check", "reeds.game", "--source", "book.txt"]);
    assert!(output.code == 1 && output.stderr.contains("book.txt is too large"), "{output}");
}

/// A game has come in the folder `in`, and the reader's own files lie round it.
fn surroundings() -> Folder {
    let folder = Folder::new().with("out.game", DASH).with("in/own.game", DASH);
    folder.with("notes.txt", NOTES).with("sources/notes.txt", NOTES)
}

fn audit_within(folder: &Folder, game: &str) -> Value {
    fs::write(folder.path().join("in/a.game"), game).unwrap();
    parsed(folder.run(&["check", "in/a.game", "--json"]))
}

#[track_caller]
fn can_be_based_on(folder: &Folder, name: &str) -> bool {
    let audit = audit_within(folder, &format!("based on \"{name}\""));
    let is_refused = audit["findings"].to_string().contains("cannot read the file");
    assert_ne!(audit["ok"], is_refused, "{audit}");
    !is_refused
}

#[test]
fn a_game_is_based_only_on_a_game_beside_it() {
    let folder = surroundings().with("in/own.txt", DASH).with("in/sub/low.game", DASH);
    assert!(can_be_based_on(&folder, "own.game"));
    let absolute = folder.path().join("out.game").display().to_string();
    for name in ["out.game", "../out.game", "..\\out.game", &absolute, "sub/low.game", "own.txt"] {
        assert!(!can_be_based_on(&folder, name), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_base_is_not_fetched_through_a_link_that_leads_out() {
    let folder = surroundings().with("in/step.game", "based on \"out.game\"");
    for (link, target) in [("in/near.game", "own.game"), ("in/out.game", "../out.game")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    assert!(can_be_based_on(&folder, "near.game"));
    assert!(!can_be_based_on(&folder, "out.game") && !can_be_based_on(&folder, "step.game"));
}

#[test]
fn no_word_of_a_source_line_is_taken_for_a_file() {
    let folder = surroundings();
    let verified = |path: &str| {
        let source = format!("source notes \"{path}\" via \"{path}\" containing \"Vole Marshes\"");
        let game = format!("{source}\nset aside \"it\" [notes \"Notes from the\"]\n{DASH}");
        audit_within(&folder, &game)["citations"]["verified"].clone()
    };
    let absolute = folder.path().join("notes.txt").display().to_string();
    for path in ["notes.txt", "../notes.txt", "../sources/notes.txt", &absolute] {
        assert_eq!(verified(path), 0, "{path}");
    }
    fs::rename(folder.path().join("sources"), folder.path().join("in/sources")).unwrap();
    assert_eq!(verified("anything"), 1);
}
