//! Colours. None carries meaning alone: each goes with a shape or a pattern of dashes.

pub const WHITE: &str = "#fff";
pub const INK: &str = "#2b2722";
pub const SOFT_INK: &str = "#675f54";
pub const RULE: &str = "#b9b0a0";
pub const BOARD: &str = "#fbf7ee";
pub const WOOD: &str = "#ddd2bd";
pub const STONE: &str = "#a59d90";

/// For named sets of spaces.
pub const TINTS: [&str; 6] = ["#f3dfae", "#d3e5f0", "#d8e8cf", "#efd6d9", "#e0daee", "#dfdcd5"];

/// A side's pieces, the writing on them, and its track. Dark and light take turns, to part in grey.
pub struct Livery {
    pub fill: &'static str,
    pub writing: &'static str,
    pub line: &'static str,
}

pub fn livery(side: usize) -> Livery {
    const LIVERIES: [(&str, &str, &str); 7] = [
        ("#17456e", WHITE, "#1b5e97"),
        ("#f5c054", INK, "#c2570c"),
        ("#1d8f72", WHITE, "#11775d"),
        (WHITE, INK, "#9c4a7c"),
        ("#7d2a12", WHITE, "#7d2a12"),
        ("#9fd0f0", INK, "#3487b8"),
        ("#777", WHITE, "#555"),
    ];
    let (fill, writing, line) = LIVERIES[side % LIVERIES.len()];
    Livery { fill, writing, line }
}

/// What people would call a side, by its pieces.
pub fn colour_name(side: usize) -> &'static str {
    ["Blue", "Gold", "Green", "White", "Brown", "Sky", "Grey"][side % 7]
}

pub fn dashes(route: usize) -> &'static str {
    ["", "7 5", "0.1 4.5", "9 4.5 0.1 4.5", "3 4.5"][route % 5]
}
