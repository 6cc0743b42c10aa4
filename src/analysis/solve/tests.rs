//! Holds the solver to a plain one, and the mirror to play itself.

mod plain;

use super::{levels::Evidence, mirror::Mirror, *};
use crate::{
    engine::{Move, Phase, Streams, Work, on_step, step_of},
    properties::{generate, invariants::document, seeded::longer},
    rules::{Choices, Document, bundled},
};
use std::io::Cursor;

const DASH: &str = "players 2\nboard line of 5\ntrack path = 1 to 5, off\npieces 2\ndice 1: 1 to 3\n\
    finish by passing\ncapture by landing: send victim to start\nwin when all own pieces finished\n";

fn load(text: &str) -> Option<Engine> {
    document(text).engine(&Choices::default()).ok()
}

fn dash(more: &str) -> Engine {
    document(&format!("{DASH}{more}"))
        .engine(&Choices::default())
        .unwrap_or_else(|it| panic!("{more}: {it:?}"))
}

fn generated(count: u32) -> impl Iterator<Item = (String, Engine)> {
    (0..u64::from(count * longer())).filter_map(|number| {
        let mut streams = Streams::new(19, number);
        let text = generate::game(&Vec::from_iter(
            (0..10 + streams.pick(80)).map(|_| streams.pick(256) as u8),
        ));
        load(&text).map(|engine| (text, engine))
    })
}

/// The states of a random game.
fn course(engine: &Engine, seed: u64) -> Vec<State> {
    let (mut states, mut state) = (vec![], engine.start().clone());
    let choose = |_: &State, moves: &[Move], streams: &mut Streams| streams.pick(moves.len());
    let watch = |it: &State, _, _: &Work| states.push(it.clone());
    _ = engine.play_out(
        &mut state,
        &mut Streams::new(seed, 0),
        150,
        &mut Work::default(),
        choose,
        watch,
    );
    states
}

fn solved(engine: &Engine, from: &State, play: Play, precision: Option<f64>) -> Solution {
    let limits = Limits { precision, threads: 1, is_patient: true, ..Limits::default() };
    solve(engine, from, play, limits, None, &Job::default()).unwrap()
}

/// Returns false if the plain solver cannot tell.
fn agrees(engine: &Engine, from: &State, play: Play, most: usize, name: &str) -> bool {
    let Some(plain) = plain::solve(engine, from, play == Play::Best, most) else { return false };
    let name = format!("{} play from {} in\n{name}", play.name(), engine.position(from));
    for precision in [None, Some(1e-3)] {
        let Solution { prospect, states, precision: error, shortfall, throws_precision, .. } =
            solved(engine, from, play, precision);
        assert_eq!(states, plain.states as u64, "{name}");
        let waiting = if prospect.throws.is_none() { shortfall } else { 0.0 };
        assert!(error - waiting <= precision.unwrap_or(1e-10), "{error} under {name}");
        let wins = prospect
            .wins
            .iter()
            .zip(&engine.rules.seats.side)
            .map(|(&own, &side)| (own, plain.endings[side]));
        let others = [
            (prospect.draw, plain.endings[plain.endings.len() - 1]),
            (prospect.never_ends, 1.0 - plain.endings.iter().sum::<f64>()),
        ];
        for (own, truth) in wins.chain(others) {
            assert!(
                (own - truth).abs()
                    <= error - if precision.is_none() { waiting } else { 0.0 } + 1e-13,
                "{own} for {truth} under {name}"
            );
        }
        // Coarse best play may choose otherwise between moves that are nearly as good.
        if play == Play::Random || precision.is_none() {
            let (own, truth) = (prospect.throws.unwrap_or(-1.0), plain.throws.unwrap_or(-1.0));
            assert!(
                (own - truth).abs() <= throws_precision + 1e-11,
                "{own} throws for {truth} under {name}"
            );
        }
    }
    true
}

#[test]
fn generated_games_have_the_values_that_a_plain_solver_gives_them() {
    let (mut compared, mut mirrored) = (0, 0);
    for (text, engine) in generated(400) {
        let course = course(&engine, 1);
        // Few are small from the start.
        let froms = [0, course.len() / 2, course.len().saturating_sub(6)]
            .into_iter()
            .filter_map(|at| course.get(at));
        let Some(from) =
            froms.into_iter().find(|it| agrees(&engine, it, Play::Random, 1500, &text))
        else {
            continue;
        };
        if engine.rules.seats.sides() <= 2 {
            agrees(&engine, from, Play::Best, 1500, &text);
        }
        compared += 1;
        mirrored += u32::from(Mirror::of(&engine.rules).is_some());
    }
    println!("{compared} games, {mirrored} with a mirror");
    assert!(compared >= 80 && mirrored >= 20, "{compared} games, {mirrored} with a mirror");
}

#[test]
fn seats_are_taken_as_one_only_where_the_rules_are_the_same_from_both() {
    for (more, is_mirrored) in [
        ("", true),
        ("highest throw starts", true),
        ("optional move\ndraw when own pieces in 4 and enemy pieces in 5", true),
        ("forbid leaving 3", true),
        ("counter hits per player up to 2\non capture: add 1 to hits\nwin when hits = 2", true),
        (
            "mark worn per space\nforbid landing on 2 when to is worn\non landing on 2: mark to as worn",
            true,
        ),
        ("forbid move when player = 2 and value = 3", false),
        ("on landing on 2: give turn to P1", false),
        ("action rest: end turn\noptional landing on 2", false),
        ("on landing on 4: send any pieces in 2 to reserve", false),
    ] {
        let engine = dash(more);
        assert_eq!(Mirror::of(&engine.rules).is_some(), is_mirrored, "{more}");
        for play in [Play::Random, Play::Best] {
            assert!(agrees(&engine, engine.start(), play, 20_000, more), "{more}");
        }
    }
}

fn image(engine: &Engine, mirror: &Mirror, state: &State) -> State {
    let mut image = state.clone();
    mirror.cells.iter().enumerate().for_each(|(at, &twin)| image.cells[at] = state.cells[twin]);
    let mut pieces =
        Vec::from_iter(state.pieces.iter().map(|&it| on_step(it, mirror.step(step_of(it)))));
    pieces.rotate_left(state.pieces.len() / 2);
    engine.set_pieces(&mut image, pieces);
    if !state.is_over() {
        (image.turn.thrower, image.turn.decider) = (state.turn.thrower ^ 1, state.turn.decider ^ 1);
    }
    image
}

fn following(engine: &Engine, state: &State) -> Vec<Option<State>> {
    let mut work = Work::default();
    _ = engine.list_moves(state, &mut work);
    let falls = if state.phase() == Phase::Throw { engine.falls(state) } else { 0..0 };
    let after = |step: &dyn Fn(&mut State, &mut Work) -> bool| {
        let mut after = state.clone();
        step(&mut after, &mut Work::default()).then_some(after)
    };
    let moves =
        work.moves().iter().map(|&it| after(&|state, work| engine.apply(state, it, work).is_ok()));
    falls
        .take(40)
        .map(|it| after(&|state, work| engine.throw(state, it, work).is_ok()))
        .chain(moves)
        .collect()
}

/// This reaches games that are far too large to solve.
#[test]
fn what_follows_a_mirror_image_is_the_image_of_what_follows() {
    let bundled = bundled::names().filter_map(|name| {
        let engine = Document::read(bundled::file(name)?, &|_| None).engine(&Choices::default());
        Some((name.to_owned(), engine.ok()?))
    });
    let mut mirrored = 0;
    for (name, engine) in bundled.chain(generated(600)) {
        let Some(mirror) = Mirror::of(&engine.rules) else { continue };
        for state in course(&engine, 2).iter().filter(|it| !engine.is_opening(it)) {
            let images =
                following(&engine, state).into_iter().map(|it| Some(image(&engine, &mirror, &it?)));
            let is_same = images.eq(following(&engine, &image(&engine, &mirror, state)));
            assert!(is_same, "{} in\n{name}", engine.position(state));
        }
        mirrored += 1;
    }
    println!("{mirrored} games");
    assert!(mirrored > 120, "{mirrored}");
}

#[test]
fn a_setback_too_rare_for_the_sample_is_found_by_the_listing() {
    let text = "players 2\nboard line of 14\ntrack path = 1 to 14, off\npieces 1\ndice 24: 0 | 1\nfinish by passing\n\
        forbid move when value = 24\non throw when total = 24: send enemy pieces to reserve\nwin when all own pieces finished";
    let engine = load(text).unwrap();
    let task = Task {
        engine: &engine,
        play: Play::Random,
        limits: Limits::default(),
        job: &Job::default(),
        crew: Crew::new(1),
    };
    let guessed = Evidence::sample(&engine, engine.start()).levels(&engine);
    assert!(guessed.steps.iter().any(|it| it.level > 5));
    assert_eq!(explore(&task, engine.start(), false).unwrap().layers.len(), 1);
    assert!(agrees(&engine, engine.start(), Play::Random, 2000, text));
}

fn with_file(
    engine: &Engine,
    file: &mut Cursor<Vec<u8>>,
    is_growing: bool,
    threads: usize,
) -> Result<Solution, Stopped> {
    file.set_position(0);
    let (mut archive, limits) =
        (Archive::open(file, engine, is_growing)?, Limits { threads, ..Limits::default() });
    solve(engine, engine.start(), Play::Best, limits, Some(&mut archive), &Job::default())
}

fn figures(solution: &Solution) -> String {
    format!("{:?}", Solution { layers_read: (0, 0), ..solution.clone() })
}

#[test]
fn a_file_that_is_cut_short_or_damaged_anywhere_is_finished_to_the_same_bytes() {
    // In the second, best play draws in some layers, and their rows are wider.
    for more in ["", "draw when own pieces in 1 and enemy pieces in 2"] {
        let (engine, mut whole) = (dash(more), Cursor::new(vec![]));
        let first = with_file(&engine, &mut whole, true, 1).unwrap();
        let (whole, mut layers_read) = (whole.into_inner(), vec![]);
        for at in (0..whole.len()).step_by(whole.len() / 40).chain([10, 30, whole.len() - 1]) {
            let mut flipped = whole.clone();
            flipped[at.max(21)] ^= 4;
            for damaged in [whole[..at].to_vec(), flipped] {
                let mut file = Cursor::new(damaged);
                assert!(with_file(&engine, &mut file, false, 1).is_err(), "{at}");
                let again = with_file(&engine, &mut file, true, 1).unwrap();
                assert!(figures(&again) == figures(&first) && *file.get_ref() == whole, "{at}");
                layers_read.push(again.layers_read.0);
            }
        }
        assert!(
            first.layers_read.1 > 2
                && (0..first.layers_read.1)
                    .step_by(2)
                    .any(|it| it > 0 && layers_read.contains(&it))
        );
        let read = with_file(&engine, &mut Cursor::new(whole), false, 1).unwrap();
        assert_eq!((figures(&read), read.layers_read.0), (figures(&first), first.layers_read.1));
    }
}

#[test]
fn every_value_is_the_same_for_any_number_of_threads() {
    let engine = load(&DASH.replace('5', "9").replace("pieces 2", "pieces 3")).unwrap();
    let [one, several] = [1, 3].map(|threads| {
        let mut file = Cursor::new(vec![]);
        assert!(with_file(&engine, &mut file, true, threads).unwrap().states > 50_000);
        file.into_inner()
    });
    assert!(one == several);
}

#[test]
fn the_size_of_a_game_is_guessed_to_within_a_half() {
    for text in [
        DASH.replace('5', "9").replace("pieces 2", "pieces 3"),
        DASH.replace('5', "12") + "forbid landing on own piece",
    ] {
        let engine = load(&text).unwrap();
        let levels = Evidence::sample(&engine, engine.start()).levels(&engine);
        let guess = size::guess(&engine, engine.start(), &levels).states;
        let ratio = guess / solved(&engine, engine.start(), Play::Random, Some(0.01)).states as f64;
        assert!((0.67..1.5).contains(&ratio), "{ratio}");
    }
}
