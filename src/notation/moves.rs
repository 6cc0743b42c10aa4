//! Moves as text: `7 to 10`, `5*2 to 8 with 3`, `divide at 5`, `pass`.

use super::words::{tidy, words};
use crate::engine::{Engine, Move, Sort, State};

impl Engine {
    /// The text of one of the `legal` moves, which says no more than is needed to tell it from the others.
    pub fn move_text(&self, state: &State, chosen: Move, legal: &[Move]) -> String {
        let (edge, piece) = (self.edge(chosen), usize::from(chosen.piece));
        let count = if chosen.count > 1 { format!("*{}", chosen.count) } else { String::new() };
        // There may be thousands, and only those from the same space can be taken for this one.
        let space = |it: Move| self.rules.tracks.steps[state.step(usize::from(it.piece))].space();
        let own_space = self.has_piece(chosen).then(|| space(chosen)).flatten();
        let is_near = |it: &Move| {
            own_space.is_none()
                || space(*it).is_none_or(|it| Some(it) == own_space)
                || !self.has_piece(*it)
        };
        let legal: Vec<Move> = legal.iter().copied().filter(is_near).collect();
        let is_alike = |other: &Move| {
            self.has_piece(*other)
                && other.piece != chosen.piece
                && state.step(usize::from(other.piece)) == state.step(piece)
        };
        let subject = match legal.iter().any(is_alike) {
            true => self.piece_text(state, piece),
            false => self.step_name(state.step(piece)).into(),
        };
        let mut text = match (edge.sort, self.action_of(edge)) {
            (Sort::Pass, _) => return "pass".into(),
            (Sort::Throw, _) => return "throw".into(),
            (_, Some(action)) if action.of_piece => format!("{} at {subject}", action.name),
            (_, Some(action)) => action.name.clone(),
            _ => format!("{subject}{count} to {}", self.step_name(usize::from(edge.to))),
        };
        let mut rivals = self.moves_fitting(state, &text, &legal);
        for (word, detail) in self.details(chosen) {
            let before = rivals.len();
            rivals.retain(|&other| {
                self.details(other).iter().any(|(same, theirs)| *same == word && *theirs == detail)
            });
            if rivals.len() < before {
                text += &format!(" {word} {detail}");
            }
        }
        text
    }

    /// What can tell apart moves between the same two places, in the order that it is written.
    fn details(&self, of: Move) -> [(&'static str, String); 3] {
        let edge = self.edge(of);
        let branches: Vec<&str> =
            edge.branches().map(|branch| self.rules.tracks.branches[branch].as_str()).collect();
        let taken = if branches.is_empty() { "none".into() } else { branches.join("+") };
        let left = self.codes.number(edge.left).to_string();
        [("with", self.value_text(of.value)), ("keeping", left), ("taking", taken)]
    }

    /// The moves that a text could mean. Of equal values that it does not tell apart, the one that can do least is spent.
    pub fn moves_meant(&self, state: &State, text: &str, among: &[Move]) -> Vec<Move> {
        let fitting = self.moves_fitting(state, text, among);
        let parts = |it: &Move| {
            let edge = self.edge(*it);
            (it.piece, it.count, edge.to, self.allowed_by(edge), self.codes.number(it.value))
        };
        let worth = |it: &Move| (!self.codes.value(it.value).is_divided, it.value);
        let is_spared =
            |own: &Move| fitting.iter().any(|it| parts(it) == parts(own) && worth(it) < worth(own));
        fitting.iter().copied().filter(|it| self.codes.are_plain() || !is_spared(it)).collect()
    }

    /// One that the text names in full shuts out those that it merely fits.
    fn moves_fitting(&self, state: &State, text: &str, among: &[Move]) -> Vec<Move> {
        let words: Vec<String> = words(text).map(tidy).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (words, branches) = without_ending(&words, "taking");
        let (words, left) = without_ending(words, "keeping");
        let (words, value) = without_ending(words, "with");
        // How many of its parts are named in full, if the text fits it at all.
        let fit = |candidate: Move| {
            let (edge, piece) = (self.edge(candidate), usize::from(candidate.piece));
            let subject = |text: &str| {
                let is_in_full = self.piece_text(state, piece) == text;
                let is_place_in_full =
                    text.split(['(', '+']).next() == Some(self.step_name(state.step(piece)));
                self.piece_answers_to(state, piece, text)
                    .then_some(usize::from(is_in_full) + 2 * usize::from(is_place_in_full))
            };
            let said = [value, left, branches];
            let is_as_said = || {
                said.iter().zip(self.details(candidate)).all(|(said, (_, own))| {
                    said.is_none_or(|said| said == own || own.split('(').next() == Some(said))
                })
            };
            (said == [None; 3] || is_as_said()).then_some(())?;
            match (words, edge.sort, self.action_of(edge)) {
                (["pass"], Sort::Pass, _) | (["throw"], Sort::Throw, _) => Some(0),
                ([name], _, Some(action)) if action.name == *name => Some(0),
                ([_, _], _, Some(action)) if action.name == words.join(" ") => Some(0),
                ([name, "at", at], _, Some(action)) if action.name == *name && action.of_piece => {
                    subject(at)
                }
                ([from, "to", to], Sort::Travel | Sort::Together, _) => {
                    let (from, count) = from.split_once('*').unwrap_or((from, "1"));
                    let fits = count.parse() == Ok(candidate.count)
                        && self.step_answers_to(usize::from(edge.to), to);
                    fits.then(|| subject(from))?.map(|full| {
                        full + 2 * usize::from(self.step_name(usize::from(edge.to)) == *to)
                    })
                }
                _ => None,
            }
        };
        let is_exact = |it: Move| value.is_some_and(|said| said == self.value_text(it.value));
        let fits: Vec<(Move, (usize, bool))> =
            among.iter().filter_map(|&it| Some((it, (fit(it)?, is_exact(it))))).collect();
        let best = fits.iter().map(|it| it.1).max();
        fits.into_iter().filter(|it| Some(it.1) == best).map(|it| it.0).collect()
    }
}

/// Takes a word and the one after it off the end, if it is there.
fn without_ending<'a, 'b>(words: &'a [&'b str], word: &str) -> (&'a [&'b str], Option<&'b str>) {
    match words {
        [rest @ .., last_but_one, number] if !rest.is_empty() && *last_but_one == word => {
            (rest, Some(number))
        }
        _ => (words, None),
    }
}
