//! Every budget of work: what keeps a command from hanging on a file that is within the [limits](crate::limits).
//!
//! Work is counted and never timed, so that a result is the same on any computer and for any number of
//! threads. A name says what is bounded, and then in which unit:
//!
//! - `EFFORT` is what the engine's meter counts: a part of a condition or a piece looked at, a few nanoseconds.
//! - `LOWERING` is what `Rules::effort` counts: about ten nanoseconds.
//! - `READING` is what the checks count: about the work of reading one byte of a game.
//! - Any other unit is the thing itself, such as bytes or words.
//!
//! What one step of a task is charged, and how often the budget is looked at, stand with the task.

// Loading

/// Parsed in search of one suggestion for a line that has a mistake.
pub const SUGGESTION_BYTES: usize = 16_000;
/// How often a file is loaded again to try such suggestions; and its bytes in all, once for each option.
pub const SUGGESTION_LOADS: usize = 8;
pub const SUGGESTION_LOADED_BYTES: usize = 4_000_000;
/// Looking for mistakes in the options that were not chosen: about two seconds.
pub const OTHER_OPTIONS_LOWERING: usize = 200_000_000;
/// Looked at to read the table of throws: its words, times the falls, times the dice.
pub const THROW_TABLE_FACES: usize = 200_000_000;
/// One decision at the very worst, as foreseen at load. Rules that could take more are refused.
pub const WORST_DECISION_EFFORT: f64 = 2e8;

// Playing

/// One look ahead.
pub const LOOKAHEAD_EFFORT: u64 = 40_000_000;
/// A throw and its moves, on average over a game.
pub const MEAN_THROW_EFFORT: u64 = 20_000;
/// The proof that a game has stalled. Without one, the game is taken to be alive.
pub const STALL_PROOF_EFFORT: u64 = 4_000_000;
/// Following one game, or one file of records.
pub const RECORD_EFFORT: u64 = 1_500_000_000;
/// Following a game in the workbench, where every click plays the record again.
pub const WORKBENCH_RECORD_EFFORT: u64 = 200_000_000;
/// After this a snapshot begins no further game. It is a hundred times the usual.
pub const SNAPSHOT_EFFORT: u64 = 100_000_000;

// The player `search`

/// A position on average. Where they cost more, fewer are looked at.
pub const SEARCHED_POSITION_EFFORT: u64 = 400;
/// For each step of strength, practice ends at the first of these three.
pub const PRACTICE_EFFORT: u64 = 7_500_000;
pub const PRACTICE_GAMES: u64 = 500;
pub const PRACTICE_POSITIONS: u64 = 100_000;

// Simulating

/// A simulation that is not told how many games to play.
pub const SIMULATION_EFFORT: u64 = 750_000_000;
/// What one game of a run is allowed for its rules.
pub const GAME_EFFORT: u64 = 5_000_000;
/// What it is allowed for thinking, in the hardest decisions of its most thoughtful player.
pub const GAME_DECISIONS: u64 = 500;
/// What all the games of a run may take beyond their allowances.
pub const OVERTIME_EFFORT: u64 = 500_000_000;
/// Added to that for each game planned, so that a large run may hold a few endless ones.
pub const OVERTIME_EFFORT_A_GAME: u64 = 20_000;

/// The games of a run that are watched, if it is not told how many: as many as this much work plays unwatched.
pub const WATCHING_EFFORT: u64 = 8_000_000;
pub const LEAST_WATCHED_GAMES: u64 = 100;
pub const MOST_WATCHED_GAMES: u64 = 10_000;
/// The moves of one file of records that `search` weighs.
pub const SEARCHED_CHOICES: usize = 10_000;

// Comparing

/// A comparison that is not told how many games to play.
pub const COMPARISON_EFFORT: u64 = 3 * MOST_CANDIDATE_EFFORT;
/// One candidate's share of it: at most, and at least until there is none left.
pub const MOST_CANDIDATE_EFFORT: u64 = 400_000_000;
pub const LEAST_CANDIDATE_EFFORT: u64 = COMPARISON_EFFORT / 1000;
/// What the agents of a comparison may think, in all and for one candidate, unless that is too few games.
pub const SKILLED_COMPARISON_EFFORT: u64 = 20_000_000_000;
pub const SKILLED_CANDIDATE_EFFORT: u64 = 4_000_000_000;
pub const LEAST_SKILLED_GAMES: u64 = 20;
/// Every candidate plays as many games as give the first about this many throws.
pub const CANDIDATE_THROWS: u64 = 2_500_000;

// Solving

/// The sample that shows a game to have far too many states.
pub const SIZE_SAMPLE_EFFORT: u64 = 400_000_000;
/// The sample that suggests what is never undone.
pub const LEVEL_SAMPLE_EFFORT: u64 = 10_000_000;
/// Listing the states: this much in any case, or so much for each word of their graph.
pub const LISTING_EFFORT: u64 = 800_000_000;
pub const LISTING_EFFORT_A_WORD: u64 = 64;
/// One series of sweeps: this many words of the graph in any case, or so many sweeps of each layer.
pub const SERIES_WORDS: u64 = 3_000_000_000;
pub const SERIES_SWEEPS: u64 = 1000;

/// Beside a comparison, listing the states of a candidate: of random play, and when agents play.
pub const GLANCE_EFFORT: u64 = 20_000_000;
pub const SKILLED_GLANCE_EFFORT: u64 = 200_000_000;
/// The words that its sweeps may read, for each unit of that.
pub const GLANCE_WORDS_AN_EFFORT: u64 = 10;
/// No more candidates are tried after so many have proved too large.
pub const FAILED_GLANCES: u64 = 20;

// Checking

/// The examples, under the rules that were chosen.
pub const CHOSEN_RULES_READING: usize = 30_000_000;
/// One check that tries many other rules, or many games.
pub const ALTERNATIVES_READING: usize = 6_000_000;
/// Watching random games for rules that never take effect.
pub const WATCHING_READING: usize = 1_000_000;
/// A second bound on each of those three, as rules can make a move cost far more than it is charged.
pub const CHECK_EFFORT: u64 = 100_000_000;
/// A whole review: about half a minute.
pub const REVIEW_READING: usize = 400_000_000;
pub const REVIEW_EFFORT: u64 = 4_000_000_000;
/// A review that runs out gets these once to finish its search, and once to make its questions.
pub const REVIEW_RESERVE_READING: usize = REVIEW_READING / 4;
pub const REVIEW_RESERVE_EFFORT: u64 = REVIEW_EFFORT / 2;
/// What a check that is not asked to review spends on seeing which rules are reviewed.
pub const GLANCE_READING: usize = 2_000_000;
/// The random play in which rivals are looked at, once with all the pieces and once with a few.
pub const SAMPLE_DEEDS: usize = 40_000;
pub const SAMPLE_EFFORT: u64 = 30_000_000;
/// Searched in one text to suggest locators, each of which may cost a pass over all of it.
pub const LOCATOR_SEARCH_WORDS: usize = 6_000_000;
/// In search of the passage nearest to one broken locator: the places visited, and those of them compared.
pub const NEAREST_PLACES_VISITED: usize = 20_000;
pub const NEAREST_PLACES_COMPARED: usize = 40;
/// How much of the locator is compared at each.
pub const NEAREST_WORDS_COMPARED: usize = 12;
pub const NEAREST_LETTERS_COMPARED: usize = 120;

/// The bytes that are parsed to find which words fit at one place of a line.
pub const COMPLETION_BYTES: usize = 400_000;
