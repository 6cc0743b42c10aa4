//! All the integration tests, in one program so that they link once.
#![cfg(feature = "cli")]

mod run;

mod analysis;
mod authoring;
mod battery;
mod check;
mod columns;
mod editions;
mod effort;
mod encodings;
mod how;
mod interplay;
mod interruptions;
mod kinship;
mod known_values;
mod library;
mod lsp;
mod manual;
mod matches;
mod mistakes;
mod moves;
mod pictures;
mod playing;
mod promises;
mod reference;
mod references;
mod refusals;
mod review;
mod silent_rules;
mod site;
mod structure;
mod version_1;
mod workbench;
