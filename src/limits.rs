//! The limits on size that keep any file quick to load and to refuse. The manual lists them.
//! The bounds on work are in [`crate::budgets`].

pub const FILE_BYTES: usize = 1 << 20;
/// A game on disk, where UTF-16 takes twice the room.
pub const SAVED_FILE_BYTES: usize = 2 * FILE_BYTES;
/// A source's text, or a file of records.
pub const TEXT_BYTES: usize = 64 << 20;
/// What is unpacked from one PDF, DOCX, ODT or EPUB; and the text in it.
pub const UNPACKED_BYTES: usize = 64 << 20;
pub const UNPACKED_TEXT_BYTES: usize = 16 << 20;
/// All the texts of one folder, with those under it.
pub const FOLDER_BYTES: usize = 256 << 20;
pub const FOLDER_FILES: usize = 20_000;
/// In one file of records: games, each of which may need its rules loaded afresh; and throws and moves.
pub const RECORDS: usize = 1000;
pub const RECORD_LINES: usize = 1_000_000;
pub const LINE_BYTES: usize = 8000;
pub const ERRORS: usize = 100;
pub const BLOCK_DEPTH: usize = 5;
pub const NESTING: usize = 24;
pub const DEFINE_DEPTH: usize = 8;
pub const DIGITS: usize = 9;
pub const STATEMENTS: usize = 2000;
pub const READINGS: usize = 64;
pub const OPTIONS: usize = 32;
pub const SOURCES: usize = 64;
pub const BASED_ON: usize = 8;
pub const PLAYERS: usize = 16;
pub const SPACES: usize = 4000;
/// Over all players' tracks.
pub const STEPS: usize = 16_000;
pub const BRANCHES: usize = 32;
pub const PIECES_A_PLAYER: usize = 250;
pub const PIECES: usize = 1000;
pub const DICE: usize = 40;
pub const FACES: usize = 120;
pub const FALLS: usize = 20_000;
pub const ROWS: usize = 200;
pub const VALUE: usize = 120;
pub const HAND: usize = 23;
/// Values that are told apart by the throw that they came from, their place in it, or having been split.
pub const KINDS_OF_VALUE: usize = 255 - VALUE;
/// The different lists of values that one row of the table lets a player choose among.
pub const CHOICES: usize = 200;
pub const SAVED_THROWS: usize = 24;
pub const STOPS: usize = 32;
/// The throws that a piece pays to leave a space.
pub const TOLL: usize = 255;
pub const COUNTER: usize = 60_000;
pub const VARIABLES: usize = 64;
/// Parts of all conditions together, with each `define` written out.
pub const CONDITION_PARTS: usize = 20_000;
/// Moves in the table that is worked out at load, and spaces on their paths.
pub const MOVE_TABLE: usize = 2_000_000;
/// Of one rule, in a review.
pub const RIVALS: usize = 200;
/// Events that one move may set off, and decisions between two throws.
pub const CHAIN: usize = 1000;
/// Landings that a condition follows a move through. It may try thousands of moves.
pub const LANDINGS_AHEAD: usize = 32;
