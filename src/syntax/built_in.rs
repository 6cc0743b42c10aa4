//! The built-in names, by where they can stand. The grammar reads them as it does an author's,
//! and `rules` gives them their meaning.

/// Conditions and numbers.
pub const QUANTITIES: [&str; 25] = [
    "value",
    "distance",
    "step",
    "target",
    "stack",
    "move",
    "entering",
    "finishing",
    "capturing",
    "overshooting",
    "backward",
    "forward",
    "playable",
    "throws",
    "repeats",
    "hand",
    "total",
    "highest",
    "lowest",
    "doubles",
    "players",
    "player",
    "opening",
    "waiting",
    "pieces",
];

/// A piece or a space of the move at hand.
pub const SPOTS: [&str; 6] = ["piece", "victim", "it", "here", "from", "to"];

/// What can follow `in`.
pub const REGIONS: [&str; 10] =
    ["reserve", "finished", "captured", "board", "start", "here", "from", "to", "stack", "passed"];

/// Where a piece can be sent.
pub const PLACES: [&str; 5] = ["start", "reserve", "finished", "captured", "from"];

/// What has marks and counters, or is given a turn.
pub const PLAYERS: [&str; 7] =
    ["player", "next player", "enemy", "partner", "team", "everyone", "P1"];

/// What can come before `can move`.
pub const MOVERS: [&str; 8] =
    ["anyone", "nobody", "player", "next player", "enemy", "partner", "team", "P1"];
