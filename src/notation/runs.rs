//! Many spaces in few words.

use crate::rules::{Board, SpaceId, Track};

impl Board {
    /// "a5 to l5, l4 to a4"
    pub fn runs_text(&self, spaces: &[SpaceId]) -> String {
        let coordinates = |&space: &SpaceId| {
            let name = self.name(space);
            let (letters, digits) =
                name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            (
                letters.chars().map(|c| c as i64).sum::<i64>(),
                digits.parse::<i32>().map_or(-9, i64::from),
            )
        };
        let places: Vec<(i64, i64)> = spaces.iter().map(coordinates).collect();
        let stride = |at: usize| {
            places.get(at + 1).map(|next| (next.0 - places[at].0, next.1 - places[at].1))
        };
        let (mut runs, mut start) = (vec![], 0);
        while start < spaces.len() {
            let way = stride(start).filter(|(across, along)| across.abs() + along.abs() == 1);
            let end = (start..spaces.len())
                .find(|&at| way.is_none() || stride(at) != way)
                .unwrap_or(start);
            let (first, last) = (self.name(spaces[start]), self.name(spaces[end]));
            runs.push(if end > start { format!("{first} to {last}") } else { first.into() });
            start = end + 1;
        }
        runs.join(", ")
    }

    /// "1 to 12, then off the board"
    pub fn track_text(&self, track: &Track) -> String {
        let end = match track.repeats_from {
            Some(at) => format!(", then round again from {}", self.name(track.spaces[at])),
            None if track.goes_off => ", then off the board".into(),
            None => String::new(),
        };
        self.runs_text(&track.spaces) + &end
    }
}
