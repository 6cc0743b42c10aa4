//! Answers the requests that are about one open game.

use super::{
    buffer::Buffer,
    completion, edits, highlighting, hover,
    positions::{Position, Range},
    workspace::Workspace,
};
use crate::editor;
use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub type Answer = Result<Value, (ErrorCode, String)>;

pub fn answer(workspace: &Workspace, method: &str, params: &Value) -> Answer {
    let offset =
        |buffer: &Buffer| read::<Position>(&params["position"]).map(|it| buffer.ruler().offset(it));
    let answer: &dyn Fn(&Buffer) -> Answer = match method {
        "textDocument/completion" => {
            &|it| Ok(completion::at(it, &workspace.document(it), offset(it)?))
        }
        "textDocument/hover" => &|it| Ok(hover::at(workspace, it, offset(it)?)),
        "textDocument/definition" => &|it| Ok(definitions(workspace, it, offset(it)?)),
        "textDocument/codeAction" => &|it| match wants_quick_fixes(params) {
            true => Ok(edits::quick_fixes(workspace, it, read::<Range>(&params["range"])?)),
            false => Ok(json!([])),
        },
        "textDocument/formatting" => {
            &|it| edits::formatting(it).map_err(|why| (ErrorCode::RequestFailed, why))
        }
        "textDocument/semanticTokens/full" => &|it| Ok(highlighting::tokens(it)),
        _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not offered"))),
    };
    let uri: String = read(&params["textDocument"]["uri"])?;
    // It may have been closed since the request was sent.
    workspace.buffer(&uri).map_or(Ok(Value::Null), answer)
}

fn read<T: DeserializeOwned>(param: &Value) -> Result<T, (ErrorCode, String)> {
    T::deserialize(param).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn wants_quick_fixes(params: &Value) -> bool {
    let kinds = params["context"]["only"].as_array();
    kinds.is_none_or(|kinds| kinds.iter().any(|it| it == "quickfix" || it == ""))
}

fn definitions(workspace: &Workspace, buffer: &Buffer, offset: usize) -> Value {
    let document = workspace.document(buffer);
    let spans = editor::definitions(&document, &workspace.texts(buffer, &document), offset);
    spans.iter().filter_map(|it| workspace.location(it)).collect()
}
