//! Turns tags and the text between them into prose, once a format has said what each tag is.

use super::prose::{Gap, Prose};
use crate::evidence::page_number_in;

/// Past this many, a tag is taken for plain text's, and its attributes are not looked at.
pub const MOST_OPEN: usize = 32;
/// What is longer than this was no mark, or its tag was never closed.
const LONGEST_MARK: usize = 24;

/// Names have no prefixes.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// Whether an attribute that lists words has any of these.
    pub fn lists(&self, name: &str, words: &[&str]) -> bool {
        let mut listed = self.get(name).unwrap_or_default().split_whitespace();
        listed.any(|own| words.iter().any(|word| word.eq_ignore_ascii_case(own)))
    }
}

#[derive(Clone, PartialEq)]
pub enum Role {
    /// Its text runs on with that around it.
    Inline,
    /// This gap stands before it and after it.
    Apart(Gap),
    Hidden,
    /// It stands for this text, whatever it holds.
    Instead(String),
    /// A word is broken here.
    Join,
    /// Its blank lines part paragraphs.
    Verbatim,
    Note,
    NoteMark,
    /// A footnote's mark if it is a number, and otherwise part of a word.
    Raised,
    /// A page begins. If its number is not given, it may hold it.
    Page(Option<String>),
}

pub struct Tags<'p> {
    prose: &'p mut Prose,
    /// Only those whose end matters.
    open: Vec<Open>,
    /// The text of a mark that is open.
    mark: String,
}

struct Open {
    name: String,
    role: Role,
    /// How many tags of the same name are open inside it.
    inner: usize,
}

impl Role {
    fn holds_no_words(&self) -> bool {
        matches!(self, Role::Hidden | Role::Instead(_) | Role::Join | Role::Page(Some(_)))
    }

    fn holds_a_mark(&self) -> bool {
        matches!(self, Role::NoteMark | Role::Raised | Role::Page(None))
    }
}

impl<'p> Tags<'p> {
    pub fn new(prose: &'p mut Prose) -> Self {
        Self { prose, open: vec![], mark: String::new() }
    }

    pub fn open(&mut self, name: &str, role: Role) {
        self.open.iter_mut().filter(|it| it.name == name).for_each(|it| it.inner += 1);
        if self.is_in(Role::holds_no_words) || self.open.len() >= MOST_OPEN {
            return;
        }
        match &role {
            Role::Inline => return,
            Role::Apart(gap) => return self.prose.gap(*gap),
            _ if role.holds_a_mark() && self.is_in(Role::holds_a_mark) => {
                // As in `<sup><a class="footnote-ref">`, where the inner tag says more.
                let outer = self.open.last_mut().filter(|it| it.role == Role::Raised);
                return outer.into_iter().for_each(|outer| outer.role = role.clone());
            }
            Role::Instead(text) => self.prose.words(text),
            Role::Join => self.prose.join(),
            Role::Verbatim => self.prose.gap(Gap::Paragraph),
            Role::Note => self.prose.begin_note(),
            Role::Page(Some(number)) => self.prose.page(page_number_in(number)),
            Role::Hidden | Role::NoteMark | Role::Raised | Role::Page(None) => {}
        }
        self.open.push(Open { name: name.into(), role, inner: 0 });
    }

    /// `role` is that of a tag of this name with no attributes.
    pub fn close(&mut self, name: &str, role: Role) {
        let closed = self.open.iter().rposition(|it| it.name == name && it.inner == 0);
        self.close_from(closed.unwrap_or(self.open.len()));
        for outer in self.open.iter_mut().filter(|it| it.name == name) {
            outer.inner = outer.inner.saturating_sub(1);
        }
        if let (Role::Apart(gap), None, false) = (role, closed, self.is_in(Role::holds_no_words)) {
            self.prose.gap(gap);
        }
    }

    pub fn text(&mut self, text: &str) {
        if self.is_in(Role::holds_no_words) {
        } else if self.is_in(Role::holds_a_mark) {
            self.mark.push_str(text);
            if self.mark.len() > LONGEST_MARK && self.mark.trim().len() > LONGEST_MARK {
                self.open.retain(|it| !it.role.holds_a_mark());
                self.prose.words(&std::mem::take(&mut self.mark));
            }
        } else if self.is_in(|it| *it == Role::Verbatim) {
            for paragraph in text.split_inclusive("\n\n") {
                self.prose.words(paragraph);
                self.prose.gap(if paragraph.ends_with("\n\n") {
                    Gap::Paragraph
                } else {
                    Gap::None
                });
            }
        } else {
            self.prose.words(text);
        }
    }

    /// The word that has begun goes on after whatever comes next.
    pub fn join(&mut self) {
        self.prose.join();
    }

    pub fn finish(mut self) {
        self.close_from(0);
        self.prose.gap(Gap::Paragraph);
    }

    fn is_in(&self, test: impl Fn(&Role) -> bool) -> bool {
        self.open.iter().any(|it| test(&it.role))
    }

    fn close_from(&mut self, depth: usize) {
        for Open { role, .. } in self.open.split_off(depth).into_iter().rev() {
            let mark = if role.holds_a_mark() { std::mem::take(&mut self.mark) } else { "".into() };
            match role {
                Role::Note => self.prose.end_note(),
                Role::Verbatim => self.prose.gap(Gap::Paragraph),
                Role::Page(None) => self.prose.page(page_number_in(&mark)),
                Role::Raised if !is_footnote_mark(&mark) => self.prose.words(&mark),
                Role::Raised | Role::NoteMark => {
                    self.prose.footnote_mark(&mark);
                    self.prose.words(&mark[mark.trim_end().len()..]);
                }
                Role::Inline
                | Role::Apart(_)
                | Role::Hidden
                | Role::Instead(_)
                | Role::Join
                | Role::Page(Some(_)) => {}
            }
        }
    }
}

/// Of raised text: letters are an ending, as in 1st, unless brackets set them off.
pub fn is_footnote_mark(text: &str) -> bool {
    let text = text.trim();
    !text.is_empty() && (text.starts_with(['[', '(']) || !text.contains(char::is_alphabetic))
}
