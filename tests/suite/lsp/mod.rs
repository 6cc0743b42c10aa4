//! `astragal lsp`, driven over standard input and output. `tests/editor` does the same from Neovim.

mod checking;
mod client;
mod conversation;
mod reading;
mod writing;

use crate::run::Folder;
use client::Editor;
use serde_json::{Value, json};

const NOTES: &str = "Notes from the pier\n\n🎲 Élodie says that each child has two *horses*.\n";

/// It has no finding. Its lines have characters of two bytes, and of two units, before what is asked about.
const GAME: &str = r#"game "🎲 Dash"
source notes "Notes" containing "from the pier"
set aside "🎲 the title" [notes "Notes ... pier"]

board line of 8 [assumed]

track path = 1 to 8, off [assumed]

spaces étapes = 3, 6 [assumed]

pieces 2 horses [notes "Élodie ... horses"]

dice 1: 1 to 2 [assumed]

forbid landing in étapes when own horses in étapes > 0 [assumed: "🎲"] # why

win when all own horses finished [assumed]
"#;

fn with_notes() -> Folder {
    Folder::new().with("sources/notes.txt", NOTES)
}

/// An editor for each way to count columns, with each way to save a text.
fn in_every_way(test: impl Fn(&mut Editor, &dyn Fn(&str) -> String)) {
    for units in ["utf-16", "utf-8", "utf-32"] {
        let able = json!({ "general": { "positionEncodings": ["utf-7", units] } });
        let mut editor = Editor::able(with_notes(), able);
        assert_eq!(editor.offer["capabilities"]["positionEncoding"], units);
        for (mark, ending) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{FEFF}", "\r\n")] {
            test(&mut editor, &|text| format!("{mark}{}", text.replace('\n', ending)));
        }
    }
}

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|it| it["code"].as_str().unwrap()).collect()
}
