//! Each result is what its command prints, and its methods agree with its JSON.

use super::{DASH, NOTES, REEDS, dash_with, reeds};
use crate::run::Folder;
use astragal::*;
use serde_json::{Value, json};
use std::fmt::Display;

const CLASH: &str = "board line of 6\nboard line of 7\n";

fn folder() -> Folder {
    let games = Folder::new().with("dash.game", DASH).with("clash.game", CLASH);
    games.with("reeds.game", REEDS).with("reeds.txt", NOTES)
}

fn printed(call: &str) -> String {
    folder().run(&Vec::from_iter(call.split(' '))).stdout
}

#[track_caller]
fn json_as_printed(call: &str, result: &(impl Display + serde::Serialize)) -> Value {
    let hint = ("run `astragal review reeds.game`", "a review asks them");
    let skill =
        ("`--agents search` sets skilled play beside it", "skilled players may find otherwise");
    assert_eq!(result.to_string(), printed(call).replace(hint.0, hint.1).replace(skill.0, skill.1));
    let json = printed(&format!("{call} --json"));
    assert_eq!(serde_json::to_string(result).unwrap() + "\n", json);
    serde_json::to_value(result).unwrap()
}

fn interval(estimate: Option<Estimate>) -> Value {
    json!(estimate.map(|it| json!({ "mean": it.mean(), "low": it.low(), "high": it.high() })))
}

#[test]
fn a_check_finds_its_source_in_a_string() {
    let audit = reeds().check(&Choices::default(), &CheckOptions::default().strict(true)).unwrap();
    let json = json_as_printed("check reeds.game --source reeds.txt --strict", &audit);
    assert!(audit.is_ok());
    assert_eq!((audit.citations_verified(), audit.examples_passed()), (23, 4));
    assert_eq!(audit.verdict("overtaken", "resting"), Some(Verdict::Consistent));
    assert_eq!(audit.verdict("overtaken", "flying"), Some(Verdict::Contradicts));
    assert_eq!(audit.verdict("overtaken", "swimming"), None);
    assert_eq!(json!(audit.findings()), json["findings"]);
    let loose = |audit: &Audit| audit.findings().iter().any(|it| it.code() == "unpinned-rule");
    let quick = reeds().check(&Choices::default(), &CheckOptions::default().quick(true)).unwrap();
    assert!(loose(&audit) && !loose(&quick));
}

#[test]
fn a_text_can_be_named_and_may_have_any_line_endings() {
    let game = REEDS.replace(" containing \"Notes from the Vole Marshes\"", "");
    let (file, text) = (GameFile::new("reeds.game", &game), NOTES.replace('\n', "\r\n"));
    let verified = |file: GameFile| {
        let audit = file.check(&Choices::default(), &CheckOptions::default().quick(true));
        audit.unwrap().citations_verified()
    };
    assert_eq!(verified(file.clone().with_text("notes.txt", &text)), 0);
    assert_eq!(verified(file.with_text_of("notes", "notes.txt", &text).unwrap()), 23);
    assert!(verified(GameFile::bundled("ferry").unwrap().with_text("other.txt", "Nothing.")) > 0);
}

#[test]
fn a_game_with_mistakes_can_be_checked() {
    let file = GameFile::new("clash.game", CLASH);
    let audit = file.check(&Choices::default(), &CheckOptions::default()).unwrap();
    json_as_printed("check clash.game", &audit);
    assert!(!audit.is_ok());
    let twice = audit.findings().into_iter().find(|it| it.code() == "duplicate").unwrap();
    assert_eq!((twice.file(), twice.line(), twice.column()), ("clash.game", 2, 1));
    assert_eq!(twice.severity(), Severity::Error);
    assert!(audit.to_string().contains(&twice.to_string()));
}

#[test]
fn defaults_that_cannot_be_played_can_be_checked_explained_and_drawn() {
    let text = DASH.replace("dice 1: 1 to 3", "dice 2 sticks: flat | round\nthrow 1 flat = 1");
    let (file, usual) = (GameFile::new("gap.game", &text), Choices::default());
    assert!(matches!(file.game(&usual), Err(Error::Mistakes(_))));
    assert!(!file.check(&usual, &CheckOptions::default()).unwrap().is_ok());
    assert!(!file.explain(&usual).unwrap().faults().is_empty());
    assert!(file.draw(&usual, &DrawOptions::default()).unwrap().contains("data-space=\"6\""));
}

#[test]
fn the_rules_and_the_odds() {
    let choices = Choices::default().with("overtaken", "flying");
    let sheet = reeds().explain(&choices).unwrap();
    let json =
        json_as_printed("explain reeds.game --source reeds.txt --reading overtaken=flying", &sheet);
    assert_eq!(
        sheet.markdown(),
        printed("explain reeds.game --source reeds.txt --reading overtaken=flying --markdown")
    );
    let sections = json["sections"].as_array().unwrap();
    let listed = sections.iter().flat_map(|it| it["rules"].as_array().unwrap());
    let listed = listed.map(|it| json!([it["text"], it["origin"], it["file"], it["line"]]));
    let parts = |it: &Rule| {
        let (file, line) = it.statement().unzip();
        json!([it.text(), it.origin(), file, line])
    };
    assert_eq!(Vec::from_iter(sheet.rules().iter().map(parts)), Vec::from_iter(listed));

    let odds = reeds().game(&Choices::default()).unwrap().odds();
    json_as_printed("odds reeds.game", &odds);
    assert!(odds.throws().contains(&("wib".into(), 10.0 / 32.0)));
}

#[test]
fn a_simulation() {
    let agents = [Agent::search(1).unwrap(), Agent::RANDOM];
    let options = SimulateOptions::default().games(40).seed(5).first_game(3).agents(&agents);
    let found = dash_with("").simulate(&options.rotate(true)).unwrap();
    let call =
        "simulate dash.game --games 40 --seed 5 --first-game 3 --agents search:1,random --rotate";
    let json = json_as_printed(call, &found);
    assert_eq!(found.csv(), printed(&format!("{call} --csv")));
    assert_eq!(
        json!([found.wins(), found.agent_wins()]),
        json!([json["wins"], json["agent_wins"]])
    );
    assert_eq!(interval(found.win_share(1)), json["shares"]["wins"][1]);
    assert_eq!(interval(found.throws())["high"], json["throws"]["high"]);
    assert_eq!((found.games(), found.games_planned(), found.win_share(2)), (40, 40, None));

    let short = dash_with("").simulate(&SimulateOptions::default().games(9).max_throws(2)).unwrap();
    assert_eq!((short.cut_off(), short.stalled(), short.draws(), short.throws()), (9, 0, 0, None));
}

#[test]
fn a_solution() {
    let game = dash_with("");
    let best = game.start().solve(&SolveOptions::default().best_play(true)).unwrap();
    json_as_printed("solve dash.game --play best", &best);

    // P2 finishes at once with any throw, unless P1 has done so.
    let state = game.position("P1: 4 finished; P2: 6 finished").unwrap();
    let found = state.solve(&SolveOptions::default()).unwrap();
    let prospect = found.prospect();
    assert!((prospect.wins()[0] - 1.0 / 3.0).abs() <= found.precision() + 1e-15);
    assert!((prospect.throws().unwrap() - 5.0 / 3.0).abs() < 1e-9);
    assert_eq!((prospect.draw(), prospect.never_ends()), (0.0, 0.0));

    let state = game.position("P1: 1 4; P2: 1 2; hand 3").unwrap();
    let moves = state.solve(&SolveOptions::default()).unwrap().moves();
    assert_eq!(moves.len(), 2);
    for (chosen, prospect) in moves {
        let mut after = state.clone();
        after.play(&chosen).unwrap();
        let alone = after.solve(&SolveOptions::default()).unwrap().prospect();
        assert!((alone.wins()[0] - prospect.wins()[0]).abs() < 1e-9, "{chosen}");
    }
}

#[test]
fn a_comparison() {
    let (usual, options) = (Choices::default(), CompareOptions::default().games(30).seed(2));
    let found = reeds().compare(&usual, &options.clone().skill(true)).unwrap();
    let call = "compare reeds.game --source reeds.txt --games 30 --seed 2 --skill";
    let json = &json_as_printed(call, &found)["readings"][0];
    assert_eq!(found.csv(), printed(&format!("{call} --csv")));
    let [contrast] = found.contrasts() else { panic!("{found}") };
    assert_eq!(json!([contrast.name(), contrast.summary()]), json!(["overtaken", json["finding"]]));
    let (row, json) = (&contrast.candidates()[1], &json["options"][1]);
    assert_eq!((row.name(), row.games(), row.fault()), ("flying", 30, None));
    assert_eq!(row.verdict(), Some(Verdict::Contradicts));
    assert_eq!(*row.choices(), Choices::default().with("overtaken", "flying"));
    let figures = [row.throws(), row.first_player(), row.unfinished(), row.drawn(), row.skill()];
    let keys = ["throws", "first_player", "unfinished", "drawn", "skill"];
    assert_eq!(figures.map(interval), keys.map(|key| json[key].clone()));

    let others = [GameFile::bundled("ferry").unwrap()];
    let found = GameFile::new("dash.game", DASH).compare_with(&others, &usual, &options).unwrap();
    json_as_printed("compare dash.game ferry --games 30 --seed 2", &found);
}

#[test]
fn pictures_and_the_report() {
    let (usual, plain) = (Choices::default(), DrawOptions::default().plain(true));
    assert_eq!(
        reeds().draw(&usual, &DrawOptions::default()).unwrap(),
        printed("render reeds.game")
    );
    let state = dash_with("").position("P1: 3 4; P2: 1 2").unwrap();
    let call = ["render", "dash.game", "--plain", "--position", "P1: 3 4; P2: 1 2"];
    assert_eq!(state.draw(&plain), folder().run(&call).stdout);
    assert_ne!(state.diagram(), dash_with("").start().diagram());

    let page = reeds().report(&usual, &ReportOptions::default().games(20).source_text(false));
    let call = "report reeds.game --source reeds.txt --games 20 --no-source-text";
    assert_eq!(page.unwrap(), printed(call));
}

#[test]
fn a_playthrough_is_the_game_of_its_seed() {
    let (folder, played) = (folder(), dash_with("").playthrough(9).unwrap());
    folder.run(&["play", "dash.game", "--agents", "random", "--seed", "9", "--record", "9.record"]);
    let record = folder.read("9.record").replace("# P1 random, P2 random; seed 9\n", "");
    assert_eq!(played.to_string(), record);
    let replayed = &folder.run(&["replay", "9.record", "--json"]).json()["games"][0];
    assert_eq!(replayed["position"], played.end().to_string());
    assert_eq!(replayed["throws"], played.throws());
}

#[test]
fn a_snapshot_shows_where_an_edit_changes_play() {
    let (folder, snapshot) = (folder(), dash_with("").snapshot().unwrap());
    folder.run(&["snapshot", "dash.game"]);
    assert_eq!(snapshot, folder.read("dash.plays"));
    dash_with("# A comment.").check_snapshot("dash.plays", &snapshot).unwrap();
    let changed = dash_with("throw again on 3").check_snapshot("dash.plays", &snapshot);
    let Err(Error::Mistakes(found)) = changed else { panic!("{changed:?}") };
    assert_eq!((found[0].code(), found[0].file()), ("play-changed", "dash.plays"));
    assert!(dash_with("").check_snapshot("empty.plays", "").is_err());
}
