//! Text, English, SVG and HTML.
//!
//! A view takes what another folder has worked out and returns a string. It decides nothing and prints
//! nothing, so the commands, the workbench and the library show the same thing in the same words.

pub mod audit;
pub mod english;
pub mod figures;
pub mod html;
pub mod kinship;
pub mod manual;
mod markup;
pub mod odds;
pub mod references;
pub mod review;
mod standings;
pub mod starter;
pub mod svg;
pub mod text;
