//! A check's findings, as the client's diagnostics.

use super::{buffer::Buffer, positions::Range, workspace::Workspace};
use crate::{
    check::Audit,
    editor,
    rules::Document,
    syntax::{Diagnostic, Severity, Span},
    view::html::is_work_to_do,
};
use serde_json::{Value, json};

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

pub fn of(workspace: &Workspace, buffer: &Buffer, checked: (&Document, &Audit)) -> Vec<Value> {
    checked.1.findings.iter().map(|it| one(workspace, buffer, checked, &it.diagnostic)).collect()
}

pub fn one(
    workspace: &Workspace,
    buffer: &Buffer,
    (document, audit): (&Document, &Audit),
    finding: &Diagnostic,
) -> Value {
    let place = editor::place_in_game(document, audit, finding);
    let own = (place != finding.span).then_some((&finding.span, "found here"));
    let others = finding.related.iter().map(|(span, caption)| (span, caption.as_str()));
    let related = own.into_iter().chain(others).filter_map(|(span, caption): (&Span, _)| {
        Some(json!({ "location": workspace.location(span)?, "message": caption }))
    });
    let severity = match finding.severity {
        Severity::Error => ERROR,
        // As in the workbench, citing that is not finished is no fault.
        Severity::Warning if !is_work_to_do(audit, finding) => WARNING,
        Severity::Warning | Severity::Note => INFORMATION,
    };
    json!({
        "range": buffer.ruler().range(place.start..place.end),
        "severity": severity,
        "code": finding.code.name(),
        "source": "astragal",
        "message": editor::in_words(document, finding),
        "relatedInformation": Vec::from_iter(related),
    })
}

/// With no diagnostics at all, a game that was not checked would look sound.
pub fn unchecked(why: &str) -> Vec<Value> {
    let message = format!("this game was not checked: {why}");
    vec![
        json!({ "range": Range::default(), "severity": ERROR, "source": "astragal", "message": message }),
    ]
}
