//! Text, English, SVG and HTML.

pub mod audit;
pub mod english;
pub mod figures;
pub mod html;
pub mod odds;
pub mod starter;
pub mod svg;
pub mod text;
