//! What the workbench asks of whatever runs it, besides its files.

use super::Problem;
use crate::{Job, evidence::Text, files, view::html::Kit};

pub trait Host: Send + Sync {
    /// The text of a source in any format. A browser keeps the readers apart, since they are large.
    fn read_source(&self, name: &str, bytes: &[u8]) -> Result<Text, Problem> {
        files::read_source(name, bytes).map_err(|it| Problem::refused(it.to_string(), it.hint()))
    }

    /// What makes a report playable.
    fn kit(&self) -> Result<Kit, Problem>;

    /// Is shown long work before it begins.
    fn watch(&self, _job: &Job) {}
}
