//! Writes the plain text that every format comes down to.

use crate::evidence::{is_hyphen, page_mark};

const SOFT_HYPHEN: char = '\u{AD}';

/// What parts two words. Of several, the widest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    /// Wide enough that the numbers of two cells are not read as one.
    Cell,
    Line,
    Paragraph,
}

#[derive(Default)]
pub struct Prose {
    body: Flow,
    notes: Flow,
    /// How many notes are open, one inside another.
    depth: usize,
    /// The mark of the page that the body has reached.
    page: String,
}

#[derive(Default)]
struct Flow {
    text: String,
    gap: Gap,
    /// The next word is the rest of the last.
    is_joining: bool,
    /// The last page mark that it has.
    page: String,
}

impl Prose {
    /// Runs of white space become one space, or one line break.
    pub fn words(&mut self, text: &str) {
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end_matches(char::is_whitespace);
            if !word.is_empty() {
                let flow = if self.depth > 0 { &mut self.notes } else { &mut self.body };
                flow.push(word, &self.page);
                flow.is_joining = word.ends_with(SOFT_HYPHEN);
            }
            if word.len() < piece.len() {
                self.gap(if piece.ends_with('\n') { Gap::Line } else { Gap::Space });
            }
        }
    }

    pub fn gap(&mut self, gap: Gap) {
        let flow = self.flow();
        flow.gap = flow.gap.max(gap);
    }

    /// A word was broken here.
    pub fn join(&mut self) {
        self.flow().is_joining = true;
    }

    pub fn footnote_mark(&mut self, mark: &str) {
        let mark = mark.trim_matches(|c: char| c.is_whitespace() || "[]()".contains(c));
        match mark {
            "" => {}
            _ if mark.bytes().all(|it| it.is_ascii_digit()) => self.words(&format!("[{mark}]")),
            _ => self.words(&format!("[^{}]", mark.replace([']', ' ', '\n'], ""))),
        }
    }

    /// A page begins, whose number may be unknown.
    pub fn page(&mut self, number: Option<&str>) {
        self.page = page_mark(number, false);
    }

    /// One that is only known by its place in the file.
    #[cfg(feature = "pdf")]
    pub fn sheet(&mut self, count: usize) {
        self.page = page_mark(Some(&count.to_string()), true);
    }

    pub fn begin_note(&mut self) {
        self.depth += 1;
        self.gap(Gap::Paragraph);
    }

    pub fn end_note(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    pub fn finish(self) -> String {
        let flows = [self.body.text, self.notes.text];
        Vec::from_iter(flows.into_iter().filter(|it| !it.is_empty())).join("\n\n") + "\n"
    }

    fn flow(&mut self) -> &mut Flow {
        if self.depth > 0 { &mut self.notes } else { &mut self.body }
    }
}

impl Flow {
    fn push(&mut self, word: &str, page: &str) {
        let gap = std::mem::take(&mut self.gap);
        let gap = if std::mem::take(&mut self.is_joining) { Gap::None } else { gap };
        // A page's mark waits for the end of a word that runs on to it.
        let is_broken = gap == Gap::Line && self.text.ends_with(is_hyphen);
        let is_between_words = self.text.is_empty() || (gap != Gap::None && !is_broken);
        self.text.push_str(match gap {
            _ if self.text.is_empty() => "",
            Gap::None => "",
            Gap::Space => " ",
            Gap::Cell => "   ",
            Gap::Line => "\n",
            Gap::Paragraph => "\n\n",
        });
        if is_between_words && self.page != page {
            page.clone_into(&mut self.page);
            self.text.extend([page, " "]);
        }
        self.text.extend(word.chars().filter(|&c| !c.is_control() && c != SOFT_HYPHEN));
    }
}
