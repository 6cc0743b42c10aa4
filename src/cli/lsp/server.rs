//! The conversation with the client: its beginning and end, and when each game is checked.

use super::{
    client::{self, Client},
    copies::Copies,
    diagnostics,
    requests::{self, Answer},
    texts::Texts,
    workspace::Workspace,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

/// A game is checked when the client has been silent for this long, so a burst of changes costs one check.
const PAUSE: Duration = Duration::from_millis(40);
const OUR_FAULT: &str = "Astragal itself went wrong, through no fault of the game";

struct Server {
    connection: Connection,
    workspace: Workspace,
    copies: Copies,
    /// The games that are to be checked, the most pressing last.
    stale: Vec<String>,
    /// Those that were based on a game that is open, when they were last checked.
    dependent: FxHashSet<String>,
    is_shut_down: bool,
}

/// Until the client says `exit` or goes away. Returns whether it had asked for `shutdown`.
pub fn serve(connection: Connection, texts: Texts, copies: Copies) -> bool {
    let Some((id, client)) = await_initialize(&connection) else { return false };
    respond(&connection, id, Ok(client.offer()));
    let workspace = Workspace::new(client, texts, copies.clone());
    let (stale, dependent) = Default::default();
    let mut server =
        Server { connection, workspace, copies, stale, dependent, is_shut_down: false };
    while let Some(message) = server.next_message() {
        match message {
            Message::Request(request) => server.answer(request),
            Message::Notification(it) if it.method == "exit" => break,
            Message::Notification(it) if !server.is_shut_down => {
                server.heed(&it.method, &it.params)
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
    server.is_shut_down
}

fn await_initialize(connection: &Connection) -> Option<(RequestId, Client)> {
    loop {
        match connection.receiver.recv().ok()? {
            Message::Request(it) if it.method == "initialize" => {
                return Some((it.id, Client::of(&it.params)));
            }
            Message::Request(it) => {
                let early = (ErrorCode::ServerNotInitialized, "`initialize` comes first".into());
                respond(connection, it.id, Err(early))
            }
            Message::Notification(it) if it.method == "exit" => return None,
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
}

impl Server {
    /// Checks games for as long as there is none.
    fn next_message(&mut self) -> Option<Message> {
        while !self.stale.is_empty() {
            match self.connection.receiver.recv_timeout(PAUSE) {
                Err(error) if error.is_timeout() => self.check_next(),
                received => return received.ok(),
            }
        }
        self.connection.receiver.recv().ok()
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = match method.as_str() {
            _ if self.is_shut_down => {
                Err((ErrorCode::InvalidRequest, "the server is shut down".into()))
            }
            "initialize" => Err((ErrorCode::InvalidRequest, "the server has begun already".into())),
            "shutdown" => {
                // Some clients kill the server as soon as they have the answer.
                self.copies.remove();
                self.stale.clear();
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => guarded(|| requests::answer(&self.workspace, &method, &params)),
        };
        respond(&self.connection, id, answer);
    }

    fn heed(&mut self, method: &str, params: &Value) {
        let game = &params["textDocument"];
        let uri = game["uri"].as_str().unwrap_or_default();
        let version = game["version"].as_i64().unwrap_or_default();
        let changed =
            params["contentChanges"].as_array().and_then(|it| it.last()?["text"].as_str());
        match (method, game["text"].as_str().or(changed)) {
            ("initialized", _) if self.workspace.client.watches_files => {
                let method = "client/registerCapability".into();
                send(&self.connection, Request::new(0.into(), method, client::watchers()));
            }
            ("textDocument/didOpen", Some(text)) => {
                self.workspace.put(uri, version, text);
                // Any game may be based on it, and it may differ from its file.
                self.doubt_all();
            }
            ("textDocument/didChange", Some(text)) => {
                self.workspace.put(uri, version, text);
                self.dependent.clone().iter().for_each(|it| self.doubt(it));
                self.doubt(uri);
            }
            ("textDocument/didClose", _) => {
                self.workspace.close(uri);
                self.dependent.remove(uri);
                self.publish(json!({ "uri": uri, "diagnostics": [] }));
                self.dependent.clone().iter().for_each(|it| self.doubt(it));
            }
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => self.doubt_all(),
            _ => {}
        }
    }

    /// Has a game checked before any other.
    fn doubt(&mut self, uri: &str) {
        self.stale.retain(|it| it != uri);
        self.stale.push(uri.into());
    }

    /// The one that was last opened or changed is checked first.
    fn doubt_all(&mut self) {
        self.stale = self.workspace.buffers.iter().map(|it| it.uri.clone()).collect();
    }

    fn check_next(&mut self) {
        let workspace = &self.workspace;
        let Some(buffer) = self.stale.pop().and_then(|it| workspace.buffer(&it)) else { return };
        let found = guarded(|| {
            let (document, audit) =
                workspace.check(buffer).map_err(|it| (ErrorCode::RequestFailed, it.to_string()))?;
            let mut bases =
                std::iter::successors(document.base.as_deref(), |it| it.base.as_deref());
            match bases.any(|base| workspace.buffers.iter().any(|it| it.file == base.tree.file)) {
                true => self.dependent.insert(buffer.uri.clone()),
                false => self.dependent.remove(&buffer.uri),
            };
            Ok(diagnostics::of(workspace, buffer, (&document, &audit)).into())
        });
        let found = found.unwrap_or_else(|(_, why)| diagnostics::unchecked(&why).into());
        self.publish(json!({ "uri": buffer.uri, "version": buffer.version, "diagnostics": found }));
    }

    fn publish(&self, params: Value) {
        send(&self.connection, Notification::new("textDocument/publishDiagnostics".into(), params));
    }
}

/// A panic costs one answer. What is kept between answers is replaced whole, and so is never left half made.
fn guarded(work: impl FnOnce() -> Answer) -> Answer {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or(Err((ErrorCode::InternalError, OUR_FAULT.into())))
}

fn respond(connection: &Connection, id: RequestId, answer: Answer) {
    match answer {
        Ok(result) => send(connection, Response::new_ok(id, result)),
        Err((code, message)) => send(connection, Response::new_err(id, code as i32, message)),
    }
}

/// If the client has gone, its input ends too, and with that the server.
fn send(connection: &Connection, message: impl Into<Message>) {
    _ = connection.sender.send(message.into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_answer() {
        let (code, message) = guarded(|| panic!("on purpose")).unwrap_err();
        assert_eq!((code as i32, &*message), (ErrorCode::InternalError as i32, OUR_FAULT));
    }
}
