//! A match of several games, in each command that plays one.

use crate::run::Folder;

const GAME: &str = "board line of 6
track path = 1 to 6, off
pieces 1
dice 1: 1 to 4
finish by passing
win when all own pieces finished and enemy pieces in steps 0 to 2, scoring 2
win when all own pieces finished
variant length {
  match default { match to 5, loser starts }
  single {}
}
";

fn folder() -> Folder {
    Folder::new().with("dash.game", GAME)
}

#[test]
fn simulate_counts_matches_and_their_games() {
    let json = folder().run(&["simulate", "dash.game", "--games", "200", "--json"]).json();
    // Five points take three games at least, and nine at most.
    let games = json["match_games"]["total"].as_u64().unwrap();
    assert!((3 * 200..=9 * 200).contains(&games), "{games}");
    for seat in 0..2 {
        assert!(json["points"][seat].as_u64() >= json["wins"][seat].as_u64().map(|wins| 5 * wins));
    }
    let text = folder().run(&["simulate", "dash.game", "--games", "200"]).stdout;
    assert!(text.contains("200 matches") && text.contains("In a match"), "{text}");
    let single = folder().run(&[
        "simulate",
        "dash.game",
        "--games",
        "20",
        "--reading",
        "length=single",
        "--json",
    ]);
    assert!(single.json().get("match_games").is_none());
}

#[test]
fn compare_says_which_rows_are_matches() {
    let text = folder().run(&["compare", "dash.game", "--games", "200"]).stdout;
    assert!(text.contains("`length=match` is a match, of "), "{text}");
    assert!(!text.contains("`length=single` is a match"), "{text}");
}

#[test]
fn play_tells_of_each_game_and_its_record_replays() {
    let folder = folder();
    let told = folder
        .run(&["play", "dash.game", "--agents", "random", "--seed", "3", "--record", "it.record"])
        .stdout;
    let record = folder.read("it.record");
    let points = |seat: &str| -> usize {
        let won = record.lines().filter(|it| it.contains(&format!("# {seat} wins the game")));
        won.map(|it| 1 + usize::from(it.contains("scoring 2"))).sum()
    };
    let (first, second) = (points("P1"), points("P2"));
    assert!(first.max(second) >= 5 && first.min(second) < 5, "{record}");
    assert!(
        record.contains(&format!("the points are P1 {first}, P2 {second}\nresult")),
        "{record}"
    );
    let winner = if first > second { "P1" } else { "P2" };
    assert!(
        told.contains("The next game begins.")
            && told.contains(&format!("{winner} wins the match.")),
        "{told}"
    );
    assert_eq!(folder.run(&["replay", "it.record", "--json"]).json()["ok"], true);
}
