//! Formatting and quick fixes, as edits of the client's own text.

use super::{buffer::Buffer, diagnostics, positions::Range, workspace::Workspace};
use crate::{editor, syntax::format::format};
use serde_json::{Value, json};

/// A selection may hold every finding, and each fix is carried out in advance.
const MOST_FIXES: usize = 20;

/// Fails with why the game is left as it is.
pub fn formatting(buffer: &Buffer) -> Result<Value, String> {
    let text = format(&buffer.file).map_err(|mistakes| {
        let first = mistakes.first().map(|it| format!(": line {}: {}", it.span.line(), it.message));
        format!("not formatted{}", first.unwrap_or_default())
    })?;
    Ok(towards(buffer, &text))
}

/// For the findings on the lines of a range, wherever on them the caret is.
pub fn quick_fixes(workspace: &Workspace, buffer: &Buffer, range: Range) -> Value {
    let Ok((document, audit)) = workspace.check(buffer) else { return json!([]) };
    let fixes = audit.findings.iter().map(|it| &it.diagnostic).filter_map(|finding| {
        let title = editor::fix_label(finding)?;
        let place = editor::place_in_game(&document, &audit, finding);
        let Range { start, end } = buffer.ruler().range(place.start..place.end);
        (start.line <= range.end.line && range.start.line <= end.line).then_some(())?;
        let edits = towards(buffer, &editor::fixed(&document, finding)?);
        let edit = match workspace.client.checks_versions {
            true => {
                let game = json!({ "uri": buffer.uri, "version": buffer.version });
                json!({ "documentChanges": [{ "textDocument": game, "edits": edits }] })
            }
            false => json!({ "changes": { &buffer.uri: edits } }),
        };
        let mended = diagnostics::one(workspace, buffer, (&document, &audit), finding);
        Some(json!({ "title": title, "kind": "quickfix", "diagnostics": [mended], "edit": edit }))
    });
    fixes.take(MOST_FIXES).collect()
}

fn towards(buffer: &Buffer, new: &str) -> Value {
    let edit = |(bytes, text): (_, &str)| {
        let text = text.replace('\n', buffer.line_ending);
        json!({ "range": buffer.ruler().range(bytes), "newText": text })
    };
    editor::differences(&buffer.file.text, new).into_iter().map(edit).collect()
}
