//! Pictures of the board.

use super::{GameFile, State};
use crate::{
    Error,
    engine::Engine,
    rules::Choices,
    view::{
        svg::{self, Detail, Print},
        text,
    },
};

/// How to draw a [file](GameFile::draw) or a [state](State::draw).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DrawOptions {
    is_plain: bool,
    pub(super) print: Print,
}

impl DrawOptions {
    /// Leaves out the tracks and the legend.
    pub fn plain(mut self, is_plain: bool) -> Self {
        self.is_plain = is_plain;
        self
    }

    /// Uses only black, white and grey, for print. The sides still differ in shape and in lightness.
    pub fn monochrome(mut self, is_monochrome: bool) -> Self {
        self.print.is_monochrome = is_monochrome;
        self
    }

    /// Sets these words under the picture.
    pub fn caption(mut self, words: &str) -> Self {
        self.print.caption = words.into();
        self
    }

    fn detail(&self) -> Detail {
        if self.is_plain { Detail::Plain } else { Detail::Full }
    }
}

impl GameFile {
    /// The board at the start, as SVG. If the dice have a fault, the pieces are shown as they are set out.
    pub fn draw(&self, choices: &Choices, options: &DrawOptions) -> Result<String, Error> {
        let rules = self.rules(choices)?;
        if !rules.faults.is_empty() {
            return Ok(svg::board(&rules, None, options.detail(), &options.print));
        }
        let engine = Engine::compile(rules)?;
        Ok(svg::board(
            &engine.rules,
            Some((&engine, engine.start())),
            options.detail(),
            &options.print,
        ))
    }
}

impl State {
    /// The board with its pieces, as SVG.
    pub fn draw(&self, options: &DrawOptions) -> String {
        let engine = self.game.engine();
        svg::board(&engine.rules, Some((engine, &self.inner)), options.detail(), &options.print)
    }

    /// The board with its pieces, as text for a fixed-width font.
    pub fn diagram(&self) -> String {
        text::board(self.game.engine(), &self.inner)
    }
}
