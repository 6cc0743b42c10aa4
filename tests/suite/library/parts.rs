//! The pieces of a state, and the parts of a move.

use super::dash_with;
use astragal::{Choices, Game, Move, MoveKind, Piece, Place, State, Zone};

fn described(piece: &Piece) -> String {
    let marks = piece.marks().map(|mark| format!(" {mark}"));
    let counters = piece.counters().map(|(name, count)| format!(" {name}={count}"));
    let traits: String = marks.chain(counters).collect();
    let (place, carried) = (piece.place(), if piece.is_carried() { " carried" } else { "" });
    format!("{} {} {:?} {place}{traits}{carried}", piece.owner(), piece.kind(), place.zone())
}

fn pieces(state: &State) -> Vec<String> {
    let mut pieces: Vec<String> = state.pieces().iter().map(described).collect();
    pieces.sort();
    pieces
}

fn parts(of: &Move) -> String {
    let place = |place: Option<&Place>| place.map_or("-".into(), Place::to_string);
    let (from, to, action) = (place(of.from()), place(of.to()), of.action().unwrap_or("-"));
    format!("{of}: {:?} {from} {to} {:?} x{} {action}", of.kind(), of.value(), of.count())
}

fn moves(state: &State) -> Vec<String> {
    state.moves().iter().map(parts).collect()
}

#[test]
fn a_state_shows_its_pieces_and_its_hand() {
    let game =
        dash_with("pieces 1 king\nmark awake per piece\ncounter age per piece starting at 1");
    let position =
        "P1: reserve 3(awake,age=2) 5(king); P2: captured finished reserve(king); hand 2";
    let state = game.position(position).unwrap();
    let expected = [
        "0 king Board 5 age=1",
        "0 pieces Board 3 awake age=2",
        "0 pieces Reserve reserve age=1",
        "1 king Reserve reserve age=1",
        "1 pieces Captured captured age=1",
        "1 pieces Finished finished age=1",
    ];
    assert_eq!(pieces(&state), expected);
    assert_eq!(Vec::from_iter(state.hand()), [2]);
    assert_eq!(game.start().hand().count(), 0);
}

#[test]
fn a_passenger_keeps_its_owner() {
    let game = dash_with("on landing: carry enemy pieces here");
    let state = game.position("P1: 3+P2 reserve; P2: 5").unwrap();
    assert_eq!(pieces(&state)[0], "0 pieces Board 3");
    assert_eq!(pieces(&state)[2..], ["1 pieces Board 3 carried", "1 pieces Board 5"]);
}

#[test]
fn a_second_visit_is_another_place_on_the_same_space() {
    let rules = super::DASH.replace("1 to 6, off", "1 to 6, 5, off");
    let game = Game::load("back.game", &rules, &Choices::default()).unwrap();
    let pieces = game.position("P1: 5 5@2; P2: reserve*2").unwrap().pieces();
    let [first, second, waiting] = [0, 1, 2].map(|at| pieces[at].place());
    assert_eq!([first.space(), second.space(), waiting.space()], [Some("5"), Some("5"), None]);
    assert_eq!((second.to_string(), second.zone()), ("5@2".into(), Zone::Board));
    assert_ne!(first, second);
}

#[test]
fn a_move_shows_its_parts() {
    let rules = "allow move together\nmark awake per piece\ncounter rests per player
        action wake of piece using value: mark piece as awake
        action rest before throwing when rests of player = 0: add 1 to rests";
    let game = dash_with(rules);
    let mut listed = moves(&game.position("P1: 5*2; P2: reserve*2; hand 1").unwrap());
    listed.sort();
    let expected = [
        "5 to 6: Travel 5 6 Some(1) x1 -",
        "5*2 to 6: Travel 5 6 Some(1) x2 -",
        "wake at 5: Action 5 - Some(1) x1 wake",
    ];
    assert_eq!(listed, expected);
    assert_eq!(
        moves(&game.start()),
        ["rest: Action - - None x0 rest", "throw: Throw - - None x0 -"]
    );

    let state = dash_with("optional move").position("P1: 6 finished; P2: 1 2; hand 3").unwrap();
    let expected = ["6 to finished: Travel 6 finished Some(3) x1 -", "pass: Pass - - None x0 -"];
    assert_eq!(moves(&state), expected);
}

#[test]
fn in_every_bundled_game_a_move_takes_a_piece_that_is_there_and_a_value_in_hand() {
    for name in Game::bundled_names() {
        let mut state = Game::bundled(name, &Choices::default()).unwrap().start();
        for step in 0..60 {
            let (falls, moves, pieces) = (state.falls(), state.moves(), state.pieces());
            for it in &moves {
                assert!(it.piece().is_none_or(|piece| pieces.contains(piece)), "{name}: {it}");
                assert!(it.value().is_none_or(|value| state.hand().any(|held| held == value)));
                if let (MoveKind::Travel, Some(from), Some(to)) = (it.kind(), it.from(), it.to()) {
                    let text = it.to_string();
                    assert!(text.starts_with(&from.to_string()), "{name}: {it}");
                    assert!(text.contains(&format!(" to {to}")), "{name}: {it}");
                }
            }
            match (falls.len(), moves.len()) {
                (0, 0) => break,
                (0, count) => state.play(&moves[step % count]).unwrap(),
                (count, _) => state.throw(&falls[step * 7 % count]).unwrap(),
            }
        }
    }
}
