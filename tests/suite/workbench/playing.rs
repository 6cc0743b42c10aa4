use super::{
    DASH,
    bench::{Bench, draft, edited},
};
use crate::run::Folder;
use serde_json::{Value, json};

fn after(lines: &str) -> Value {
    let record = format!("astragal record 1\ngame dash.game\n{lines}");
    json!({ "seed": 1, "record": record, "agents": ["human", "random"] })
}

/// Lets the computer play every seat, for so many throws and moves or to the end.
fn played(bench: &Bench, draft: &Value, most: usize) -> Value {
    let mut view = json!({ "match": { "seed": 3, "record": "", "agents": ["random", "random"] } });
    for _ in 0..most {
        let question =
            json!({ "draft": draft, "match": view["match"], "act": { "do": "computer" } });
        view = bench.ask("play", question);
        if view["waits"] == "nothing" {
            break;
        }
    }
    view
}

#[test]
fn the_record_of_a_game_replays_at_the_command_line() {
    let bench = Bench::new(Folder::new().with("dash.game", DASH));
    let view = played(&bench, &draft(DASH), 500);
    assert!(view["headline"].as_str().unwrap().contains("wins"), "{}", view["headline"]);
    let record = &view["match"]["record"];
    bench.ask("save", json!({ "kind": "record", "name": "one.record", "text": record }));
    assert_eq!(bench.folder.run(&["replay", "one.record", "--json"]).json()["ok"], true);
}

#[test]
fn undo_goes_back_past_the_computer_to_the_last_choice_of_a_person() {
    let bench = Bench::new(Folder::new());
    let game = after("P1 throws 2\nP1 moves reserve to 2\nP2 throws 1\nP2 moves reserve to 1");
    let question = json!({ "draft": draft(DASH), "match": game, "act": { "do": "undo" } });
    let offered = json!([{ "text": "reserve to 2", "words": "reserve to 2", "from": "reserve 0", "to": ["2"] }]);
    assert_eq!(bench.ask("play", question)["moves"], offered);
}

#[test]
fn a_change_of_rules_stops_the_game_but_keeps_its_record() {
    let bench = Bench::new(Folder::new());
    let game = after("P1 throws 2\nP1 moves reserve to 2\nP2 throws 3\nP2 moves reserve to 3");
    let changed = draft(&DASH.replace("1 to 3", "1 to 2"));
    let view = bench.ask("play", json!({ "draft": changed, "match": game }));
    assert_eq!((&view["waits"], &view["shown"]), (&json!("resuming"), &json!(2)));
    assert_eq!(view["match"]["record"], game["record"]);
}

#[test]
fn an_illegal_move_is_refused_with_its_rule() {
    let bench = Bench::new(Folder::new());
    let game = after("position P1: 2 reserve; P2: reserve*2\nP1 throws 2");
    let act = json!({ "do": "move", "text": "reserve to 2" });
    let question = json!({ "draft": draft(DASH), "match": game, "act": act, "from": "reserve 0", "place": "2" });
    assert_eq!(bench.post("play", question.clone()).status, 422);
    let rule = &bench.ask("why", question)["reasons"][0]["rules"][0];
    assert_eq!((&rule["text"], &rule["line"]), (&json!("forbid landing on own piece"), &json!(7)));
}

#[test]
fn an_example_holds_for_the_rules_that_made_it_and_fails_for_others() {
    let bench = Bench::new(Folder::new());
    let game = after("position P1: 1 reserve; P2: 3 reserve\nP1 throws 2\nP1 moves 1 to 3");
    let question = json!({ "draft": draft(DASH), "match": game, "title": "a \"hit\"", "turns": 1 });
    let text = edited(DASH, &bench.ask("example", question));
    insta::assert_snapshot!(text.strip_prefix(DASH).unwrap().trim(), @r#"
    example "a 'hit'" {
      given P1: reserve 1; P2: reserve 3
      P1 throws 2, moves 1 to 3
      expect P1 at reserve 3
      expect P2 at reserve*2
      expect turn P2
    }
    "#);
    let check = |text: &str| Folder::new().with("a.game", text).run(&["check", "a.game"]).code;
    assert_eq!(check(&text), 0);
    assert_eq!(check(&text.replace("victim to start", "victim to captured")), 1);
}

#[test]
fn an_example_that_needs_a_reading_is_put_in_its_option() {
    let bench = Bench::new(Folder::new());
    let chosen = json!({ "name": "dash.game", "text": DASH, "readings": { "finish": "exact" } });
    let game = after("position P1: 8 finished; P2: reserve*2\nP1 throws 3");
    let question = json!({ "draft": chosen, "match": game, "title": "too far", "turns": 1 });
    let text = edited(DASH, &bench.ask("example", question));
    assert!(text.contains("finish exactly\n    example \"too far\" {"), "{text}");
    assert_eq!(Folder::new().with("a.game", text).run(&["check", "a.game"]).code, 0);
}

#[test]
fn kinds_of_dice_and_choices_of_track_can_be_written_in_an_example() {
    let bench = Bench::new(Folder::new());
    for game in ["tugea", "awangdu"] {
        let draft = bench.ask("open", json!({ "bundled": game }));
        let view = played(&bench, &draft, 7);
        let question = json!({ "draft": draft, "match": view["match"], "title": "t", "turns": 2 });
        let reply = bench.post("example", question);
        assert_eq!(reply.status, 200, "{game}: {}", reply.body);
    }
}

#[test]
fn prisoners_are_told_and_counted_with_no_notation() {
    let bench = Bench::new(Folder::new());
    let game = DASH
        .replace("send victim to start", "carry victim")
        .replace("1 to 8, off", "1 to 8 to 1, off");
    let played = after("position P1: 3@2 reserve; P2: 1 reserve\nP1 throws 2\nP1 moves 3@2 to 1@2");
    let view = bench.ask("play", json!({ "draft": draft(&game), "match": played }));
    assert_eq!(view["log"][1]["text"], "You move 3 to 1. One of Gold's pieces is taken prisoner.");
    assert_eq!(view["seats"][1]["standing"], json!(["1 held prisoner"]));
    assert!(view["board"].as_str().unwrap().contains(">+1<"));
}
