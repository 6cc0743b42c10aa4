//! What the commands and the workbench both need to know about files, with no I/O.
//!
//! Most old encodings can only be guessed, and a guess may be wrong. So reading is left wholly to a
//! library, and writing does not trust it: a file is [rewritten](rewrite) in the encoding that it was
//! read in, and only if that is shown to lose nothing. A wrong guess then shows the wrong letters, but
//! never puts them in the file.

pub mod archive;
mod decode;
mod formats;
mod not_text;
mod rewrite;
mod texts;

pub use decode::{decode, tidied};
#[cfg(feature = "web")]
pub use formats::read_plain;
pub use formats::{Unreadable, is_zip, read_characters, read_source};
pub use not_text::NotText;
pub use rewrite::{Loss, rewrite, rewrite_layout};
pub use texts::{TEXTS_FOLDER, built_in_texts, is_litter, read_texts};
