//! What was found as the text of a source.

use crate::{evidence::Witness, syntax::File};
use std::sync::Arc;

pub enum Match<'a> {
    Missing,
    /// A text was found but cannot be used, and an error says why.
    Faulty,
    Found(Box<Matched<'a>>),
}

pub struct Matched<'a> {
    pub file: &'a Arc<File>,
    pub witness: Witness<'a>,
}
