//! Loads a file with its mended lines in place, to see which of them will do.
//!
//! All are tried at once, since one bad line can hide the mistakes of another: nothing is asked of a
//! rule while the board cannot be read. If it still cannot, a mend that makes names of words must wait.

use crate::{
    budgets,
    engine::Engine,
    rules::{Choices, Document, Rules},
    syntax::{Code, Diagnostic, File, Mend, Misread, Span},
};
use std::{collections::VecDeque, ops::Range, sync::Arc};

impl Document {
    /// Another text of the same file, with the games that this one is based on.
    pub fn edited(&self, file: Arc<File>) -> Document {
        let bases = std::iter::successors(self.base.as_deref(), |it| it.base.as_deref());
        let files: Vec<&Arc<File>> = bases.map(|it| &it.tree.file).collect();
        Document::read(file, &|name| {
            let is_named = |it: &&&Arc<File>| it.name.rsplit(['/', '\\']).next() == Some(name);
            files.iter().find(is_named).map(|it| Arc::clone(it))
        })
    }
}

/// For each line, in the order of the file, its first mend in which loading finds no mistake.
pub fn mends_that_load(document: &Document, lines: &[Misread]) -> Vec<Option<Mend>> {
    let mut waiting = Vec::from_iter(lines.iter().map(|it| VecDeque::from(it.mends.clone())));
    let mut passed = vec![None; lines.len()];
    let options: usize = document.readings.iter().map(|it| it.options.len()).sum();
    let bytes = (1 + document.tree.file.text.len()) * (1 + options);
    for _ in 0..budgets::SUGGESTION_LOADS.min(budgets::SUGGESTION_LOADED_BYTES / bytes) {
        if waiting.iter().all(VecDeque::is_empty) {
            return vec![None; lines.len()];
        }
        let (file, places) = mended(&document.tree.file, lines, &waiting);
        let mut edited = document.edited(file.clone());
        // A name is not taken on trust because some line that cannot be read has the word.
        edited.tree.unread.clear();
        let mistakes = mistakes_of(&edited);
        let has_board =
            edited.select(&Choices::default()).is_ok_and(|it| Rules::has_board(&edited, it));
        let mut is_settled = true;
        for ((mends, place), passed) in waiting.iter_mut().zip(places).zip(&mut passed) {
            let is_here =
                |span: &Span| span.file == file && (place.start..=place.end).contains(&span.start);
            let mistake = mistakes
                .iter()
                .find(|it| is_here(&it.span) || it.related.iter().any(|(span, _)| is_here(span)));
            *passed = mends
                .front()
                .filter(|it| mistake.is_none() && (has_board || !it.makes_names))
                .cloned();
            let Some((mistake, mend)) = mistake.and_then(|it| Some((it, mends.pop_front()?)))
            else {
                continue;
            };
            is_settled = false;
            let further = further(&mend, mistake, place.start).filter(|_| is_here(&mistake.span));
            further.into_iter().for_each(|it| mends.push_front(it));
        }
        if is_settled {
            break;
        }
    }
    passed
}

/// The file with the first mend of each line, and where those lines then are.
fn mended(
    file: &File,
    lines: &[Misread],
    mends: &[VecDeque<Mend>],
) -> (Arc<File>, Vec<Range<usize>>) {
    let (mut text, mut places, mut done) = (String::new(), vec![], 0);
    for (Misread { line, .. }, mends) in lines.iter().zip(mends) {
        text.push_str(file.text.get(done..line.start).unwrap_or_default());
        let start = text.len();
        text.push_str(mends.front().map_or(line.text(), |it| &it.text));
        places.push(start..text.len());
        done = line.end;
    }
    (File::new(&file.name, text + &file.text[done..]), places)
}

/// Less those that say only that another line has yet to be written.
fn mistakes_of(document: &Document) -> Vec<Diagnostic> {
    let mut mistakes = document.mistakes();
    if let (true, Ok(selection)) = (mistakes.is_empty(), document.select(&Choices::default())) {
        let engine = Rules::lower(document, selection).and_then(Engine::compile_without_masks);
        mistakes = engine.err().unwrap_or_default();
    }
    mistakes.retain(|it| !matches!(it.code, Code::Missing | Code::FallWithoutValue));
    mistakes
}

/// One more change, for a mistake in a mend that begins at `start`.
fn further(mend: &Mend, mistake: &Diagnostic, start: usize) -> Option<Mend> {
    if mistake.code == Code::Duplicate {
        return mend.replacing();
    }
    let name = mistake.span.start.checked_sub(start)?..mistake.span.end - start;
    mend.renamed(name).filter(|_| mistake.code == Code::UnknownName)
}
