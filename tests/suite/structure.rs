//! Holds `src/` to what docs/architecture.md says of it.

use std::{fs, path::Path};

/// A folder may import from those before it.
const FOLDERS: [&str; 17] = [
    "syntax",
    "cookbook",
    "rules",
    "engine",
    "hints",
    "notation",
    "evidence",
    "analysis",
    "check",
    "kinship",
    "view",
    "editor",
    "files",
    "api",
    "workbench",
    "web",
    "cli",
];

/// Likewise for the rooms of `engine`.
const ROOMS: [&str; 5] = ["state", "play", "compile", "table", "playout"];

/// Each Rust file under a folder, with its text up to its tests.
fn code_in(folder: &Path) -> Vec<(String, String)> {
    let mut found = vec![];
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(code_in(&path));
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            found.push((path.display().to_string(), code.into()));
        }
    }
    found
}

fn imports(code: &str) -> Vec<&str> {
    names_after("crate::", code)
}

/// The next name of each path that has a prefix, in braces or not.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    fn first_name(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = vec![];
    for path in code.split(prefix).skip(1) {
        names.push(first_name(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    assert_eq!(imports("use crate::{a::{x, y}, b}; crate::c::z(d, e)"), ["a", "b", "c"]);
    let mut wrong = vec![];
    for (rank, folder) in FOLDERS.iter().enumerate() {
        for (path, code) in code_in(&root().join("src").join(folder)) {
            let below = imports(&code).into_iter().filter(|it| FOLDERS[rank + 1..].contains(it));
            wrong.extend(below.map(|name| format!("{path} imports {name}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_room_of_the_engine_imports_only_from_those_before_it() {
    let engine = root().join("src/engine");
    let folders = fs::read_dir(&engine).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), ROOMS.len());
    let mut wrong = vec![];
    for (rank, room) in ROOMS.iter().enumerate() {
        for (path, code) in code_in(&engine.join(room)) {
            // `Engine` and the re-exports are no room, and so are refused too.
            let named = names_after("engine::", &code).into_iter();
            let later = named.filter(|name| !ROOMS[..rank].contains(name));
            wrong.extend(later.map(|name| format!("{path} imports {name}")));
            let above = names_after("super::", &code);
            if above.contains(&"super") || path.ends_with("mod.rs") && !above.is_empty() {
                wrong.push(format!("{path} leaves its room by `super`"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_folder_of_the_rules_imports_only_from_those_before_it() {
    const PARTS: [&str; 5] = ["core", "model", "document", "resolve", "lower"];
    // `rules/mod.rs` gathers their types, so a type is traced to the folder that defines it.
    let code = PARTS.map(|part| code_in(&root().join("src/rules").join(part)));
    let mut wrong = vec![];
    for (rank, files) in code.iter().enumerate() {
        let defined =
            |kind| code[rank + 1..].iter().flatten().flat_map(move |it| names_after(kind, &it.1));
        let later = Vec::from_iter(defined("pub struct ").chain(defined("pub enum ")));
        for (path, code) in files {
            let named = names_after("rules::", code).into_iter();
            let below = named.filter(|it| later.contains(it) || PARTS[rank + 1..].contains(it));
            wrong.extend(below.map(|name| format!("{path} imports {name}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// A method needs no import, so an earlier room could call one that a later room adds to its type.
/// It cannot if the method is private to the later room, or the `impl` names a type of that room.
#[test]
fn no_room_shows_an_earlier_one_a_method() {
    let mut wrong = vec![];
    for room in ROOMS {
        let files = code_in(&root().join("src/engine").join(room));
        let defined = |kind| files.iter().flat_map(move |(_, code)| names_after(kind, code));
        let own: Vec<&str> = defined("struct ").chain(defined("enum ")).collect();
        for (path, code) in &files {
            for block in code.split("\nimpl").skip(1) {
                let (header, body) = block.split("\n}").next().unwrap().split_once('{').unwrap();
                let is_own =
                    header.split(|c: char| !c.is_alphanumeric()).any(|it| own.contains(&it));
                let is_shown =
                    |line: &&str| line.starts_with("    pub") && !line.contains("pub(super)");
                let shown = body.lines().filter(is_shown).filter(|_| !is_own);
                wrong.extend(shown.map(|line| format!("{path}: {}", line.trim())));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_code_names_a_bundled_game() {
    let list = crate::run::astragal(&["list", "--json"]).json();
    let games = list["games"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let games: Vec<&str> = games.collect();
    assert!(!games.is_empty());
    let mut wrong = vec![];
    for folder in FOLDERS {
        for (path, code) in code_in(&root().join("src").join(folder)) {
            // As a whole string or as a file: some names are also common words.
            let is_named = |game: &&&str| {
                // In a document's XML it is a tag.
                let is_tag = **game == "tab" && path.ends_with("office.rs");
                !is_tag && code.contains(&format!("\"{game}\""))
                    || code.contains(&format!("{game}.game"))
            };
            wrong.extend(games.iter().filter(is_named).map(|game| format!("{path} names {game}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The first flag or command of the program that a line names.
fn flag_in(line: &str) -> Option<&str> {
    let is_flag = |(at, mark): &(usize, &str)| {
        // CSS has variables that look like flags.
        let is_css = line[..*at].ends_with("var(");
        let begins_word = *mark != "--" || !line[..*at].ends_with(char::is_alphanumeric);
        begins_word && !is_css && line[at + mark.len()..].starts_with(char::is_lowercase)
    };
    let marks = line.match_indices("--").chain(line.match_indices("`astragal "));
    marks.filter(is_flag).map(|(at, _)| &line[at..]).next()
}

#[test]
fn only_the_command_line_names_a_flag_or_a_command() {
    assert_eq!(flag_in("add `--games 5`"), Some("--games 5`"));
    assert_eq!(flag_in("use `astragal solve`"), Some("`astragal solve`"));
    assert_eq!(flag_in("var(--ink) |---|---| go--stop"), None);
    let src = root().join("src");
    let (program, starter) = (src.join("cli"), src.join("view").join("starter.rs"));
    let mut wrong = vec![];
    // It is a test, which writes a page of the manual.
    let page = src.join("properties").join("games_page.rs");
    let is_library = |path: &Path| !path.starts_with(&program) && path != page;
    for (path, code) in code_in(&src).iter().filter(|it| is_library(Path::new(&it.0))) {
        // The comments of a new game are for whoever opens the file, anywhere.
        let is_games_own = |line: &str| Path::new(path) == starter && line.starts_with("# ");
        let lines = code.lines().filter(|it| !it.trim().starts_with("//") && !is_games_own(it));
        wrong.extend(lines.filter_map(flag_in).map(|flag| format!("{path}: {flag}")));
    }
    assert!(wrong.is_empty(), "give these a `Remedy`, or plain words: {wrong:#?}");
}

#[test]
fn only_the_command_line_reaches_the_system() {
    const SYSTEM: [&str; 9] = [
        "fs::",
        "env::",
        "net::",
        "process::",
        "stdin(",
        "stdout(",
        "println!",
        "Instant",
        "SystemTime",
    ];
    let src = root().join("src");
    // The last two are compiled only for tests.
    let outside = ["cli", "main.rs", "properties", "syntax/frozen.rs"].map(|it| src.join(it));
    let mut wrong = vec![];
    for (path, code) in code_in(&src) {
        if !outside.iter().any(|it| Path::new(&path).starts_with(it)) {
            let is_used = |name: &&&str| {
                code.match_indices(**name)
                    .any(|(at, _)| !code[..at].ends_with(char::is_alphanumeric))
            };
            wrong.extend(SYSTEM.iter().filter(is_used).map(|name| format!("{path} uses {name}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
