//! Generated games that load, and that between them are written in every way there is.

use super::{
    generate::{PHRASES, Way, Writer, declarations, first_phrase},
    invariants::{document, reads_as_game},
};
use crate::{
    engine::Streams,
    rules::Choices,
    syntax::{File, frozen},
};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    iter::successors,
    sync::LazyLock,
};

/// Not every way suits every game, so each has this many to be tried in.
const TRIES: u64 = 40;

static GAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let (routes, mut games, mut taken, mut wrong) = (routes(), vec![], BTreeSet::new(), vec![]);
    let ways = PHRASES.iter().flat_map(|(&name, ways)| ways.iter().map(move |&way| (name, way)));
    for (seed, way) in (0..).zip(ways) {
        if taken.contains(&way) {
            continue;
        }
        let route = successors(Some(way), |way| routes.get(way.0).copied()).collect::<Vec<_>>();
        let first = game_by(&route, Streams::new(seed, 0));
        match (1..TRIES).fold(first, |it, n| it.or_else(|_| game_by(&route, Streams::new(seed, n))))
        {
            Ok((game, ways)) => {
                games.push(game);
                taken.extend(ways);
            }
            Err(error) => wrong.push(format!("no game loads with {way:?}: {error}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    games
});

/// For each phrase, a way of another that leads to it, by the shortest route from `game`.
fn routes() -> BTreeMap<&'static str, Way> {
    let (mut routes, mut pending) = (BTreeMap::new(), VecDeque::from(["game"]));
    while let Some(name) = pending.pop_front() {
        for &way in &PHRASES[name] {
            let inner = successors(first_phrase(way), |it| first_phrase(it.2)).map(|it| it.1);
            for next in inner.chain(declarations(way)) {
                routes.entry(next).or_insert_with(|| {
                    pending.push_back(next);
                    (name, way)
                });
            }
        }
    }
    routes
}

/// A game that takes a route and loads, with all the ways that it took.
fn game_by(route: &[Way], mut streams: Streams) -> Result<(String, Vec<Way>), String> {
    let tape: Vec<u8> = (0..100).map(|_| streams.pick(256) as u8).collect();
    let mut writer = Writer::new(&tape);
    writer.forced = route.to_vec();
    let game = writer.game();
    document(&game).engine(&Choices::default()).map_err(|error| error.to_string())?;
    if writer.forced.is_empty() {
        Ok((game, writer.taken))
    } else {
        Err("nothing leads to it".into())
    }
}

#[test]
fn generated_games_use_every_form_of_the_language() {
    let files: Vec<_> = GAMES.iter().map(|game| File::new("any.game", game)).collect();
    let unused = frozen::left_out_by(&files);
    assert!(unused.is_empty(), "no game from phrases.txt has {}", unused.join(", "));
}

#[test]
fn games_of_every_form_format_play_and_round_trip() {
    for game in GAMES.iter() {
        let read = std::panic::catch_unwind(|| reads_as_game(game.as_bytes()));
        assert!(read.is_ok(), "in this game:\n{game}");
    }
}
