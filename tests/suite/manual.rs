//! Runs every snippet and shown output of the README and the manual.
//!
//! | Fence | What is done with it |
//! |---|---|
//! | `game`, `game NAME.game` | saved, and must pass `check` |
//! | `game-wrong NAME.game`, `text NAME` | saved |
//! | `game-part` | must parse |
//! | `console` | each `$ astragal` line is run, and must print what follows it; a line `...` skips any lines |
//!
//! For some pages only: `PAGES=tutorial,README cargo test --test suite manual`.

use crate::run::Folder;
use std::{env, fs, path::Path, thread};

struct Block<'a> {
    line: usize,
    kind: &'a str,
    name: Option<&'a str>,
    text: String,
}

#[test]
fn every_page_shows_what_the_program_does() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> =
        docs.filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    pages.push(root.join("README.md"));
    if let Ok(wanted) = env::var("PAGES") {
        pages.retain(|path| wanted.split(',').any(|name| path.file_stem().unwrap() == name));
    }
    assert!(!pages.is_empty(), "there is no such page");
    let run = |path: &Path| {
        let name = path.strip_prefix(root).unwrap().display();
        let failures = failures(&fs::read_to_string(path).unwrap());
        failures.iter().map(|failure| format!("\n==== {name}:{failure}\n")).collect::<String>()
    };
    let report: String = thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|path| scope.spawn(|| run(path))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_page_that_is_wrong_is_caught() {
    let pages = [
        "```game\nplayers 2\n```",
        "```game-part\nplayers many\n```",
        "```gmae\nplayers 2\n```",
        "```console\n$ astragal --version\nastragal 0\n```",
        "```console\n$ astragal --version\n```",
        "```console\n$ astragal --help\n...\nno such line\n...\n```",
        "```console\n$ ls\n```",
    ];
    for page in pages {
        assert_eq!(failures(page).len(), 1, "{page}");
    }
}

fn failures(page: &str) -> Vec<String> {
    let (mut folder, mut failures) = (Folder::new(), vec![]);
    for Block { line, kind, name, text } in blocks(page) {
        let file = name.unwrap_or("snippet.game");
        if name.is_some() || kind.starts_with("game") {
            folder = folder.with(file, &text);
        }
        match kind {
            "game" => {
                let output = folder.run(&["check", file]);
                failures.extend(
                    (output.code != 0).then(|| format!("{line}: does not pass `check`\n{output}")),
                );
            }
            // `fmt` needs nothing more of a file than that it parses.
            "game-part" => {
                let output = folder.run(&["fmt", "--check", file]);
                failures.extend(
                    output
                        .stderr
                        .contains("error[")
                        .then(|| format!("{line}: does not parse\n{output}")),
                );
            }
            "console" => failures.extend(session_failures(&folder, line, &text)),
            "" | "game-wrong" | "text" | "sh" | "json" | "toml" | "rust" | "csv" => {}
            _ => failures.push(format!("{line}: unknown fence `{kind}`")),
        }
    }
    failures
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut blocks) = (page.lines().enumerate(), vec![]);
    while let Some((index, line)) = lines.next() {
        let Some(info) = line.trim_start().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        let text = inside
            .map(|line| line.strip_prefix(indent).unwrap_or(line).to_owned() + "\n")
            .collect();
        let mut words = info.split_whitespace();
        blocks.push(Block {
            line: index + 1,
            kind: words.next().unwrap_or(""),
            name: words.next(),
            text,
        });
    }
    blocks
}

fn session_failures(folder: &Folder, fence: usize, text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut failures, mut line) = (vec![], fence + 1);
    for call in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        match call[0].strip_prefix("$ ").and_then(command) {
            Some((typed, arguments)) => {
                let output = folder
                    .run_typing(&Vec::from_iter(arguments.iter().map(String::as_str)), &typed);
                let printed = output.stdout + &output.stderr;
                if !matches(&trimmed(call[1..].iter().copied()), &trimmed(printed.lines())) {
                    failures.push(format!("{line}: `{}` printed\n{printed}", call[0]));
                }
            }
            None => failures.push(format!("{line}: `{}` is not a call of astragal", call[0])),
        }
        line += call.len();
    }
    failures
}

/// What is typed in and the arguments, from `astragal ...` or `printf '1\nquit\n' | astragal ...`.
fn command(line: &str) -> Option<(String, Vec<String>)> {
    let words = shell_words(line);
    match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["astragal", ..] => Some((String::new(), words[1..].to_vec())),
        ["printf" | "echo", typed, "|", "astragal", ..] => {
            let end = if words[0] == "echo" { "\n" } else { "" };
            Some((typed.replace("\\n", "\n") + end, words[4..].to_vec()))
        }
        _ => None,
    }
}

fn shell_words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (vec![], None::<String>, None);
    for c in line.chars() {
        match (c, quote) {
            ('"' | '\'', None) => (quote, word) = (Some(c), word.or(Some(String::new()))),
            _ if quote == Some(c) => quote = None,
            (' ', None) => words.extend(word.take()),
            ('#', None) if word.is_none() => break,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

/// Editors strip blanks from the ends of lines, and a reader cannot see them.
fn trimmed<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut lines: Vec<&str> = lines.map(str::trim_end).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [gap, rest @ ..] if gap.trim() == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}
