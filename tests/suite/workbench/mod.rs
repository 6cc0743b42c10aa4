//! The workbench's server. Its page is tested in a browser, by `tests/browser`.

mod bench;
mod effort;
mod files;
mod guards;
mod playing;
mod writing;

const DASH: &str = include_str!("dash.game");
