//! Text, English, SVG and HTML.

pub mod audit;
pub mod english;
pub mod figures;
pub mod html;
mod markup;
pub mod odds;
pub mod starter;
pub mod svg;
pub mod text;
