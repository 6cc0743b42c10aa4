//! Writes a track or a set from the spaces that someone has clicked.

use crate::{
    Refusal,
    rules::{Board, Shape, SpaceId},
};
use serde::Deserialize;

/// What is being written, and for a track how it ends.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Pointing {
    Set,
    Off,
    Repeat,
    Stop,
}

/// The statement, and every space that it takes in. A track runs straight from each click to the next.
pub fn pointed(
    board: &Board,
    what: Pointing,
    name: &str,
    clicked: &[String],
) -> Result<(String, Vec<SpaceId>), Refusal> {
    let name = Vec::from_iter(name.split_whitespace()).join("_");
    if !name.starts_with(char::is_alphabetic)
        || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return Err(Refusal::new(
            "this cannot be its name",
            "begin with a letter, and use only letters and digits",
        ));
    }
    let mut spaces =
        Vec::from_iter(clicked.iter().take(crate::limits::STEPS).filter_map(|it| board.find(it)));
    if spaces.is_empty() {
        return Err(Refusal::new("no space is chosen yet", "click on the board"));
    } else if what == Pointing::Set {
        // Numbers that run on are then side by side.
        spaces.sort_by_key(|&it| {
            let name = board.name(it);
            (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name)
        });
        spaces.dedup();
        return Ok((format!("spaces {name} = {}", set(board, &spaces)), spaces));
    }
    spaces.dedup();
    let (mut path, mut leaps) = (vec![spaces[0]], vec![]);
    for pair in spaces.windows(2) {
        match between(board, pair[0], pair[1]) {
            Some(run) => path.extend(&run[1..]),
            None => {
                leaps.push(path.len());
                path.push(pair[1]);
            }
        }
    }
    path.truncate(crate::limits::STEPS);
    let cuts = Vec::from_iter(
        [0].into_iter().chain(leaps.into_iter().filter(|it| *it < path.len())).chain([path.len()]),
    );
    let legs = Vec::from_iter(cuts.windows(2).map(|it| leg(board, &path[it[0]..it[1]])));
    let end = match what {
        Pointing::Off => ", off",
        Pointing::Repeat => ", repeat",
        Pointing::Stop | Pointing::Set => "",
    };
    Ok((format!("track {name} = {}{end}", legs.join(", skip to ")), path))
}

/// The ways that a leg can be written, each with its words.
fn ways(board: &Board) -> &'static [(Option<bool>, &'static str)] {
    match matches!(board.shape, Shape::Ring | Shape::Square) {
        true => &[(Some(true), "clockwise to"), (Some(false), "anticlockwise to")],
        false => &[(None, "to")],
    }
}

/// The shortest run with no gap in it.
fn between(board: &Board, from: SpaceId, to: SpaceId) -> Option<Vec<SpaceId>> {
    let runs = ways(board).iter().filter_map(|way| board.run(from, to, way.0).ok());
    let whole = runs
        .filter(|run| run.windows(2).all(|it| board.adjoins(it[0], it[1])))
        .min_by_key(Vec::len);
    let [a, b] = [from, to].map(|it| &board.spaces[it]);
    let is_next =
        board.adjoins(from, to) && (whole.is_none() || (a.x - b.x).hypot(a.y - b.y) < 1.5);
    if is_next { Some(vec![from, to]) } else { whole }
}

/// With as few corners as it can have.
fn leg(board: &Board, path: &[SpaceId]) -> String {
    let (mut words, mut at) = (board.name(path[0]).to_owned(), 0);
    while at + 1 < path.len() {
        let reaching = |end: usize| {
            let runs_so = |way: &&(Option<bool>, &str)| {
                board.run(path[at], path[end], way.0).is_ok_and(|run| run == path[at..=end])
            };
            ways(board).iter().find(runs_so).map(|way| (end, format!(" {}", way.1)))
        };
        let (end, joint) =
            (at + 1..path.len()).map_while(reaching).last().unwrap_or((at + 1, ",".into()));
        words += &format!("{joint} {}", board.name(path[end]));
        at = end;
    }
    words
}

fn set(board: &Board, spaces: &[SpaceId]) -> String {
    let is_next =
        |a: &SpaceId, b: &SpaceId| board.counted_run(*a, *b).is_some_and(|it| it.len() == 2);
    let run = |run: &[SpaceId]| match run {
        [first, _, .., last] if board.counted_run(*first, *last).is_some_and(|it| it == run) => {
            format!("{} to {}", board.name(*first), board.name(*last))
        }
        _ => Vec::from_iter(run.iter().map(|&it| board.name(it))).join(", "),
    };
    Vec::from_iter(spaces.chunk_by(is_next).map(run)).join(", ")
}
