//! A running workbench, and just enough HTTP to send it what a browser would not.

use crate::run::Folder;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

pub struct Bench {
    pub folder: Folder,
    /// `127.0.0.1:PORT`
    pub host: String,
    program: Child,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn draft(text: &str) -> Value {
    json!({ "name": "dash.game", "text": text })
}

/// The text after the edit in an answer.
pub fn edited(text: &str, answer: &Value) -> String {
    let (edit, mut units) = (&answer["edit"], text.encode_utf16().collect::<Vec<_>>());
    let at = |key: &str| edit[key].as_u64().unwrap() as usize;
    units.splice(at("start")..at("end"), edit["text"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}

impl Bench {
    pub fn new(folder: Folder) -> Bench {
        Bench::at(folder, ".")
    }

    pub fn at(folder: Folder, place: &str) -> Bench {
        let mut command = folder.command(&["serve", place, "--port", "0"]);
        let mut program = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(program.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim_start_matches("http://").trim_end().trim_end_matches('/').into();
        Bench { folder, host, program }
    }

    /// Sends a request's first line and headers, as they are, and leaves it open.
    pub fn begin(&self, head: &str, length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\nConnection: close\nContent-Length: {length}\n\n");
        stream.write_all(head.replace('\n', "\r\n").as_bytes()).unwrap();
        stream
    }

    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let (mut stream, mut reply) = (self.begin(head, body.len()), vec![]);
        // The server may refuse, and hang up, before it has read everything.
        _ = stream.write_all(body);
        _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn head_for(&self, route: &str) -> String {
        format!("POST /api/{route} HTTP/1.1\nHost: {}\nContent-Type: application/json", self.host)
    }

    pub fn post(&self, route: &str, question: Value) -> Reply {
        self.send(&self.head_for(route), question.to_string().as_bytes())
    }

    /// The answer to a question that must succeed.
    #[track_caller]
    pub fn ask(&self, route: &str, question: Value) -> Value {
        let reply = self.post(route, question);
        assert_eq!(reply.status, 200, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    pub fn end_of_job(&self, job: &Value, cancel: bool) -> Value {
        loop {
            let now = self.ask("follow", json!({ "job": job, "cancel": cancel }));
            if now["done"].is_null() {
                return now;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }
}
