use super::{
    DASH,
    bench::{Bench, draft, edited},
};
use crate::run::Folder;
use serde_json::{Value, json};

const ACCOUNT: &str = "Zoë’s game. Two children race along a line of eight stones. Nobody cheats.";

#[test]
fn a_mistake_is_placed_as_a_browser_counts() {
    let bench = Bench::new(Folder::new());
    let text = format!("# 🎲 é\nsafe gatez\n{DASH}");
    let answer = bench.ask("inspect", draft(&text));
    assert_eq!(answer["places"][0], json!([12, 17, "error"]));
    assert!(answer["findings"].as_str().unwrap().contains("gatez"));
    assert_eq!(bench.ask("highlight", json!({ "text": text }))[1], json!([7, 11, "keyword"]));
}

#[test]
fn a_choice_that_is_no_longer_offered_is_let_go() {
    let bench = Bench::new(Folder::new());
    let readings = json!({ "finish": "exact", "gone": "yes" });
    let question = json!({ "name": "a.game", "text": DASH, "players": 5, "readings": readings });
    let kept = json!({ "players": null, "readings": { "finish": "exact" } });
    assert_eq!(bench.ask("inspect", question)["choices"], kept);
}

#[test]
fn a_pasted_text_is_declared_and_can_be_cited() {
    let bench = Bench::new(Folder::new());
    let source = json!({ "draft": draft(DASH), "name": "Zoë", "reference": "", "text": ACCOUNT });
    let declared = edited(DASH, &bench.ask("source", source));
    assert_eq!(bench.folder.read("sources/zoë.txt").trim(), ACCOUNT);

    let line = 1 + declared.lines().position(|line| line.starts_with("board")).unwrap();
    let (start, end) = (ACCOUNT.find("ace along").unwrap(), ACCOUNT.find(". Nobody").unwrap());
    let cite = |line: usize| json!({ "draft": draft(&declared), "source": "zoë", "start": start, "end": end, "line": line });
    assert_eq!(bench.post("cite", cite(999)).status, 422);
    let cited = edited(&declared, &bench.ask("cite", cite(line)));
    assert!(cited.contains("of 8 [zoë \"race along a line of eight stones\"]\n"), "{cited}");

    bench.ask("save", json!({ "kind": "game", "name": "dash.game", "text": cited }));
    let checked = bench.folder.run(&["check", "dash.game", "--json"]).json();
    assert_eq!(checked["citations"]["verified"], 1);
}

#[test]
fn a_document_in_the_folder_is_cited_with_its_page() {
    let bench = Bench::new(
        Folder::new().with("sources/a.xml", "<TEI><pb n='7'/>Eight <hi>stones</hi></TEI>"),
    );
    let game = format!("source a \"A\" file \"a.xml\"\n{DASH}");
    let line = 1 + game.lines().position(|line| line.starts_with("board")).unwrap();
    let cite = json!({ "draft": draft(&game), "source": "a", "start": 0, "end": 99, "line": line });
    assert!(edited(&game, &bench.ask("cite", cite)).contains("of 8 [a p. 7 \"Eight stones\"]\n"));
}

#[test]
fn a_comparison_finishes_or_is_cancelled() {
    let bench = Bench::new(Folder::new());
    // A million games on so long a board would take many minutes.
    let long = DASH.replace('8', "3000");
    let start = |text: &str, games: u64| {
        bench.ask("begin", json!({ "task": "compare", "draft": draft(text), "games": games }))["job"].clone()
    };
    let end_of = |job: &Value, cancel: bool| bench.end_of_job(job, cancel);
    let (first, second) = (start(&long, 1_000_000), start(&long, 1_000_000));
    assert_eq!(end_of(&first, false)["cancelled"], true, "only one runs at a time");
    assert_eq!(end_of(&second, true)["cancelled"], true);
    assert!(end_of(&start(DASH, 20), false)["view"].as_str().unwrap().contains("exact"));
    let too_many = json!({ "task": "compare", "draft": draft(DASH), "games": u64::MAX });
    assert_eq!(bench.post("begin", too_many).status, 422);
}
