//! What a reference to a source or to the game is made of.

use super::Quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Author,
    Year,
    Title,
    Journal,
    Volume,
    Publisher,
    Place,
    Pages,
    Address,
    Version,
    Licence,
    Language,
    /// The name of a source's file.
    File,
}

/// In the order of the text. Each span takes in its keyword.
#[derive(Clone, Debug, Default)]
pub struct Details(pub Vec<(Detail, Quoted)>);

impl Details {
    pub fn get(&self, detail: Detail) -> Option<&str> {
        self.all(detail).next()
    }

    /// Only authors may be several.
    pub fn all(&self, detail: Detail) -> impl Iterator<Item = &str> {
        let texts = self.0.iter().filter(move |it| it.0 == detail).map(|it| it.1.text.trim());
        texts.filter(|it| !it.is_empty())
    }
}
