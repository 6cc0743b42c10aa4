//! What the client can do, and what the server offers it.

use super::{highlighting, positions::Units};
use serde_json::{Value, json};

pub struct Client {
    pub units: Units,
    pub reads_markdown: bool,
    /// It refuses an edit that was made for an earlier text.
    pub checks_versions: bool,
    pub watches_files: bool,
}

impl Client {
    /// From the parameters of `initialize`.
    pub fn of(params: &Value) -> Client {
        let can = &params["capabilities"];
        let mut encodings = words(&can["general"]["positionEncodings"]);
        let mut formats = words(&can["textDocument"]["hover"]["contentFormat"]);
        Client {
            units: encodings.find_map(Units::called).unwrap_or_default(),
            reads_markdown: formats.next() == Some("markdown"),
            checks_versions: can["workspace"]["workspaceEdit"]["documentChanges"] == true,
            watches_files: can["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
        }
    }

    /// The answer to `initialize`.
    pub fn offer(&self) -> Value {
        const WHOLE_TEXT: u8 = 1;
        json!({
            "serverInfo": { "name": "astragal", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.units.name(),
                "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
                "completionProvider": { "triggerCharacters": ["["] },
                "hoverProvider": true,
                "definitionProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "documentFormattingProvider": true,
                "semanticTokensProvider": { "legend": highlighting::legend(), "full": true },
            },
        })
    }
}

/// Asks to be told when a base or a text changes on the disk.
pub fn watchers() -> Value {
    let texts = format!("**/{}/*", crate::files::TEXTS_FOLDER);
    json!({ "registrations": [{
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*.game" }, { "globPattern": texts }] },
    }] })
}

fn words(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
