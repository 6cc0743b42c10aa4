//! Holds `src/` to what docs/architecture.md says of it.

use std::{fs, path::Path};

/// A folder may import from those before it.
const FOLDERS: [&str; 12] = [
    "syntax",
    "rules",
    "engine",
    "notation",
    "evidence",
    "analysis",
    "check",
    "view",
    "api",
    "files",
    "workbench",
    "cli",
];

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

/// The first name of each path that begins with `crate::`, in braces or not.
fn imports(code: &str) -> Vec<&str> {
    fn first_name(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = vec![];
    for path in code.split("crate::").skip(1) {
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
                code.contains(&format!("\"{game}\"")) || code.contains(&format!("{game}.game"))
            };
            wrong.extend(games.iter().filter(is_named).map(|game| format!("{path} names {game}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
