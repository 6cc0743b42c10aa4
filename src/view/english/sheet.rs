//! The parts of a rule sheet, before they are laid out as text, Markdown or HTML.

use crate::{
    check::Standing,
    rules::{Citation, Provenance},
    syntax::Span,
};

pub struct Sheet {
    pub title: String,
    pub about: Vec<String>,
    pub sections: Vec<Section>,
    /// Each source's name and reference.
    pub sources: Vec<(String, String)>,
    /// The variants, then the readings.
    pub questions: Vec<Question>,
}

pub struct Section {
    pub heading: &'static str,
    pub items: Vec<Item>,
}

/// A rule.
pub struct Item {
    /// From 1, through the whole sheet.
    pub number: usize,
    pub sentence: String,
    /// Lines to show under it in a fixed-width font: a plan of the board.
    pub figure: Vec<String>,
    /// `None` if the rule cites nothing.
    pub provenance: Option<Provenance>,
    pub standing: Option<Standing>,
    pub citations: Vec<Citation>,
    /// Where it comes from, in words. Empty if there is nothing to say.
    pub origin: String,
    /// Its statement. `None` for what holds because no statement says otherwise.
    pub span: Option<Span>,
}

/// A reading or a variant.
pub struct Question {
    pub name: String,
    pub question: String,
    pub is_variant: bool,
    pub answers: Vec<Answer>,
}

pub struct Answer {
    /// The name by which it is chosen.
    pub name: String,
    pub is_chosen: bool,
    /// What it means for play.
    pub meaning: String,
    /// Its own rules, for a reader who has no sheet to look them up in.
    pub stated: String,
}
