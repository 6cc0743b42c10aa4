//! The games that are open, each read with its bases and its texts.

use super::{
    advice::ADVISER, buffer::Buffer, client::Client, copies::Copies, places::Places, texts::Texts,
};
use crate::{
    CheckOptions, Error, GameFile,
    check::{Audit, SourceText},
    cli::disk,
    rules::{Choices, Document},
    syntax::Span,
};
use serde_json::Value;
use std::{cell::RefCell, fs, path::Path, sync::Arc};

pub struct Workspace {
    pub client: Client,
    pub buffers: Vec<Buffer>,
    texts: RefCell<Texts>,
    places: RefCell<Places>,
}

impl Workspace {
    pub fn new(client: Client, texts: Texts, copies: Copies) -> Workspace {
        let places = Places::new(client.units, copies).into();
        Workspace { client, buffers: vec![], texts: texts.into(), places }
    }

    pub fn buffer(&self, uri: &str) -> Option<&Buffer> {
        self.buffers.iter().find(|it| it.uri == uri)
    }

    /// Opens a game, or gives one a new text.
    pub fn put(&mut self, uri: &str, version: i64, text: &str) {
        self.buffers.retain(|it| it.uri != uri);
        self.buffers.push(Buffer::new(uri, version, text, self.client.units));
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.retain(|it| it.uri != uri);
        let is_in_use = |folder: &Path| self.buffers.iter().any(|it| folder_of(it) == Some(folder));
        self.texts.borrow_mut().keep_only(is_in_use);
    }

    /// A base that is open is read as it stands in the editor.
    pub fn document(&self, buffer: &Buffer) -> Document {
        let Some(folder) = folder_of(buffer) else {
            return Document::read(buffer.file.clone(), &|_| None);
        };
        disk::document_with(folder, buffer.file.clone(), |path| {
            let real = fs::canonicalize(path).ok()?;
            let is_it = |it: &Path| fs::canonicalize(it).is_ok_and(|it| it == real);
            let open = self.buffers.iter().find(|it| it.path.as_deref().is_some_and(is_it));
            open.map(|it| it.file.clone()).or_else(|| disk::read_game_file(path).ok())
        })
    }

    /// Folders are left unread for a game that has no sources.
    pub fn texts(&self, buffer: &Buffer, document: &Document) -> Vec<SourceText> {
        match document.sources.is_empty() {
            true => vec![],
            false => self.texts.borrow_mut().for_game_in(folder_of(buffer)),
        }
    }

    /// The workbench's check, under the game's defaults.
    pub fn check(&self, buffer: &Buffer) -> Result<(Arc<Document>, Arc<Audit>), Error> {
        let document = self.document(buffer);
        let texts = self.texts(buffer, &document);
        let file = GameFile::of(document, &buffer.file.name).with_only(texts).advised_by(ADVISER);
        let audit = file.check(&Choices::default(), &CheckOptions::default().quick(true))?;
        Ok((file.document, audit.inner))
    }

    pub fn location(&self, span: &Span) -> Option<Value> {
        self.places.borrow_mut().location(span, &self.buffers)
    }
}

fn folder_of(buffer: &Buffer) -> Option<&Path> {
    buffer.path.as_deref()?.parent()
}
