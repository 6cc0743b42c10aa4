//! An editor's side of the protocol, with its own count of lines and columns.

use crate::run::Folder;
use lsp_server::{Message, Notification, Request, ResponseError};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::{
    collections::HashMap,
    fs,
    io::BufReader,
    path::PathBuf,
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    /// The answer to `initialize`.
    pub offer: Value,
    /// What the server has sent unasked, and no test has taken yet.
    pub unasked: Vec<(String, Value)>,
    messages: Receiver<Message>,
    open: HashMap<String, String>,
    count: i32,
}

impl Editor {
    pub fn new(folder: Folder) -> Editor {
        Editor::able(folder, json!({}))
    }

    pub fn able(folder: Folder, capabilities: Value) -> Editor {
        Editor::start(folder, &["--stdio"]).initialized(capabilities)
    }

    pub fn start(folder: Folder, flags: &[&str]) -> Editor {
        let mut command = folder.command(&[&["lsp"], flags].concat());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).unwrap() {
                _ = sender.send(message);
            }
        });
        let (offer, unasked, open, count) = Default::default();
        Editor { folder, server, offer, unasked, messages, open, count }
    }

    pub fn initialized(mut self, capabilities: Value) -> Editor {
        self.offer = self.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        self.notify("initialized", json!({}));
        self
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), params));
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    fn receive(&mut self) -> Option<Result<Value, ResponseError>> {
        match self.messages.recv_timeout(PATIENCE).expect("the server is silent") {
            Message::Response(it) => return Some(it.response_result),
            Message::Request(Request { method, params, .. })
            | Message::Notification(Notification { method, params }) => {
                self.unasked.push((method, params))
            }
        }
        None
    }

    /// Of a file of the folder, unless it is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        let path = self.folder.path().join(name).display().to_string().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        let parts = parts.map(|it| utf8_percent_encode(it, NON_ALPHANUMERIC).to_string());
        format!("file:///{}", Vec::from_iter(parts).join("/"))
    }

    /// Opens a game or changes it, and returns the version.
    pub fn type_in(&mut self, name: &str, text: &str) -> i32 {
        self.count += 1;
        let (uri, version) = (self.uri(name), self.count);
        match self.open.insert(uri.clone(), text.into()) {
            None => {
                let game = json!({ "uri": uri, "languageId": "astragal", "version": version, "text": text });
                self.notify("textDocument/didOpen", json!({ "textDocument": game }));
            }
            Some(_) => {
                let game = json!({ "uri": uri, "version": version });
                let change = json!({ "textDocument": game, "contentChanges": [{ "text": text }] });
                self.notify("textDocument/didChange", change);
            }
        }
        version
    }

    /// The same, and waits for the diagnostics of that very text.
    pub fn check(&mut self, name: &str, text: &str) -> Vec<Value> {
        let version = self.type_in(name, text);
        let mut all = std::iter::repeat_with(|| self.published(name));
        all.find(|it| it["version"] == version).unwrap()["diagnostics"].as_array().unwrap().clone()
    }

    /// The next diagnostics of a game, with their version.
    pub fn published(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        loop {
            match self.unasked.iter().position(|it| it.1["uri"] == uri) {
                Some(at) => return self.unasked.remove(at).1,
                None => _ = self.receive(),
            }
        }
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(&self.uri(name));
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// A request about a game, with the caret just after the last of some words in it.
    pub fn ask(&mut self, method: &str, name: &str, words: &str) -> Value {
        let uri = self.uri(name);
        let text = &self.open[&uri];
        let offset = text.rfind(words).unwrap() + words.len();
        let place = self.places(text).into_iter().find(|it| it.0 == offset).unwrap().1;
        let range = json!({ "start": place, "end": place });
        let params = json!({ "textDocument": { "uri": uri }, "position": place, "range": range });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    pub fn hover(&mut self, name: &str, words: &str) -> String {
        self.ask("hover", name, words)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    /// Every byte at which a caret can stand, with its position.
    fn places(&self, text: &str) -> Vec<(usize, Value)> {
        let (mut line, mut character, mut places) = (0, 0, vec![]);
        for (at, it) in text.char_indices().chain([(text.len(), ' ')]) {
            if it == '\n' && text[..at].ends_with('\r') {
                continue;
            }
            places.push((at, json!({ "line": line, "character": character })));
            character += match self.offer["capabilities"]["positionEncoding"].as_str().unwrap() {
                "utf-8" => it.len_utf8(),
                "utf-16" => it.len_utf16(),
                _ => 1,
            };
            if it == '\r' || it == '\n' {
                (line, character) = (line + 1, 0);
            }
        }
        places
    }

    fn bytes(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let places = self.places(text);
        let byte =
            |end: &str| places.iter().find(|it| it.1 == range[end]).expect("no such place").0;
        byte("start")..byte("end")
    }

    /// What stands in a range of a game.
    pub fn text_in(&self, name: &str, range: &Value) -> String {
        let text = &self.open[&self.uri(name)];
        text[self.bytes(text, range)].into()
    }

    /// The file that a location leads to, and what is selected when it is opened.
    pub fn follow(&self, location: &Value) -> (PathBuf, String) {
        let uri = location["uri"].as_str().unwrap();
        let root = if cfg!(windows) { "file:///" } else { "file://" };
        let path = PathBuf::from(&*percent_decode_str(&uri[root.len()..]).decode_utf8().unwrap());
        let text =
            self.open.get(uri).cloned().unwrap_or_else(|| fs::read_to_string(&path).unwrap());
        (path, text[self.bytes(&text, &location["range"])].into())
    }

    /// The one place that the caret leads to.
    #[track_caller]
    pub fn go(&mut self, name: &str, words: &str) -> (PathBuf, String) {
        let found = self.ask("definition", name, words);
        assert_eq!(found.as_array().unwrap().len(), 1, "{found}");
        self.follow(&found[0])
    }

    /// A game's text after some edits.
    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let old = &self.open[&self.uri(name)];
        let mut new = old.clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            new.replace_range(self.bytes(old, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        new
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.stdin.take();
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.exit_code();
    }
}
