//! Rules that cost too much work are refused, and leave the workbench free.

use super::bench::{Bench, draft};
use crate::run::Folder;
use serde_json::{Value, json};

/// A game in which each of so many rules compares every piece with every other, for every move.
fn slow_game(pieces: usize, rules: usize) -> Value {
    let rule = "forbid move when (any pieces where step of it + any pieces ahead = 5000) > 0\n";
    draft(&format!(
        "board line of 400\ntrack path = 1 to 400, off\npieces {pieces} at 1 to {pieces}\n\
         dice 1: 1 to 3\nwin when all own pieces finished\n\
         reading end {{\nexact default {{ finish exactly }}\npass {{ finish by passing }}\n}}\n{}",
        rule.repeat(rules)
    ))
}

/// The foremost of 120 pieces goes on by one, for each player in each round.
fn after_rounds(rounds: usize) -> Value {
    let turn = |seat, from| format!("P{seat} throws 1\nP{seat} moves {from} to {}\n", from + 1);
    let lines: String = (120..120 + rounds).flat_map(|at| [turn(1, at), turn(2, at)]).collect();
    let record = format!("astragal record 1\ngame dash.game\n{lines}");
    json!({ "seed": 1, "record": record, "agents": ["human", "human"] })
}

#[track_caller]
fn assert_refused(bench: &Bench, route: &str, question: Value) {
    let reply = bench.post(route, question);
    assert!(reply.status == 422 && reply.body.contains("too long to work out"), "{}", reply.body);
}

#[test]
fn rules_too_slow_for_one_move_are_refused_at_their_line() {
    let (bench, game) = (Bench::new(Folder::new()), slow_game(250, 8));
    assert_refused(&bench, "play", json!({ "draft": game, "match": after_rounds(0) }));
    let findings = bench.ask("inspect", game)["findings"].to_string();
    assert!(findings.contains("limit · dash.game, line 17"), "{findings}");
}

#[test]
fn slow_rules_are_played_until_the_record_costs_too_much_to_follow() {
    let (bench, game) = (Bench::new(Folder::new()), slow_game(120, 1));
    let view = bench.ask("play", json!({ "draft": game, "match": after_rounds(1) }));
    assert_eq!((&view["length"], &view["waits"]), (&json!(4), &json!("throw")));
    let long = after_rounds(250);
    assert_refused(&bench, "play", json!({ "draft": game, "match": long }));
    let record = json!({ "draft": game, "name": "a.record", "text": long["record"] });
    assert_refused(&bench, "replay", record);
}

#[test]
fn a_comparison_of_slow_rules_says_that_they_cannot_be_played() {
    let bench = Bench::new(Folder::new());
    let job = bench
        .ask("begin", json!({ "task": "compare", "draft": slow_game(120, 1), "games": 5 }))["job"]
        .clone();
    let charts = bench.end_of_job(&job, false)["view"].to_string();
    assert!(charts.contains("cannot be played: these rules take too long"), "{charts}");
}
