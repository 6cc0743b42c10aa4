//! How many misreadings raise a doubt, and how many right rules do.

use super::slips::{CITED, Kind, Score, bundled, plant, quick_audit, rule_at, without_examples};
use crate::run::{corpus, sources};
use astragal::GameFile;
use serde_json::Value;
use std::{fs, path::Path};

/// The kinds of slip that a telling word could show.
const TELLING: [Kind; 14] = [
    Kind::Negation,
    Kind::DroppedException,
    Kind::MayAndMust,
    Kind::Side,
    Kind::WhoIsSent,
    Kind::WhereTo,
    Kind::Landing,
    Kind::WinAndLose,
    Kind::Highest,
    Kind::Direction,
    Kind::Exact,
    Kind::Again,
    Kind::ItemMore,
    Kind::PlaceOffByOne,
];

/// Each file's name and text.
fn texts_in(folder: &Path) -> Vec<(String, String)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| {
        (path.file_name().unwrap().to_string_lossy().into(), fs::read_to_string(path).unwrap())
    };
    paths.iter().map(|it| read(it)).collect()
}

fn doubts(audit: &Value) -> Vec<&Value> {
    audit["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["code"] == "doubtful-wording")
        .collect()
}

/// The share of misreadings that are doubted, and of right rules.
fn measure(title: &str, games: &[(String, String)], texts: &[(String, String)]) -> (f64, f64) {
    let (mut score, mut doubted, mut quoted) = (Score::default(), 0, 0);
    for (name, game) in games {
        let with = |texts: &[&(String, String)], game: &str| {
            texts
                .iter()
                .fold(GameFile::new(name, game), |file, (name, text)| file.with_text(name, text))
        };
        let is_own = |text: &&(String, String)| {
            quick_audit(&with(&[text], game))["citations"]["verified"] != 0
        };
        // Most texts can be passed over by the first word of the phrase or the record that each source is known by.
        let phrases = game
            .split("containing \"")
            .chain(game.split(" record "))
            .filter_map(|it| it.split_whitespace().next());
        let words: Vec<String> =
            phrases.map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()).into()).collect();
        let own: Vec<_> = texts
            .iter()
            .filter(|it| words.iter().any(|word| it.1.contains(word)))
            .filter(is_own)
            .collect();
        // An author's answer to a doubt is no part of the measure.
        let game = &game.replace("despite \"", "despite \"not ");
        let audit = quick_audit(&with(&own, game));
        assert!(
            audit["citations"]["unverified"] == 0 && audit["citations"]["broken"] == 0,
            "{name}"
        );
        let is_quoted = |rule: &Value| {
            rule["provenance"] == "attested" && rule["standing"] != "cited by page only"
        };
        for rule in audit["rules"].as_array().unwrap().iter().filter(|it| is_quoted(it)) {
            let doubt = doubts(&audit).into_iter().find(|it| it["line"] == rule["line"]);
            doubt
                .iter()
                .for_each(|it| println!("doubted: {name}, line {}: {}", it["line"], it["message"]));
            (quoted, doubted) = (quoted + 1, doubted + usize::from(doubt.is_some()));
        }
        for slip in plant(game).iter().filter(|it| TELLING.contains(&it.kind)) {
            let (rule, file) = (rule_at(&audit, game, slip.line).unwrap(), with(&own, &slip.game));
            if is_quoted(rule) && file.game(&Default::default()).is_ok() {
                let slipped = quick_audit(&file);
                let is_new =
                    |it: &&Value| it["line"] == rule["line"] && !doubts(&audit).contains(it);
                let is_doubted = doubts(&slipped).iter().any(is_new);
                if !is_doubted {
                    println!("missed: {name}, line {}: {}", slip.line, slip.wrote.trim());
                }
                score.count(slip.kind, is_doubted);
            }
        }
    }
    println!("{title}: right rules doubted: {doubted} of {quoted}");
    (score.report(&format!("{title}: misreadings doubted")), doubted as f64 / quoted as f64)
}

fn on_corpus(set: &str) -> (f64, f64) {
    let texts = ["summaries", "books"].map(|it| texts_in(&corpus().join(it))).concat();
    measure(
        set,
        &texts_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/review").join(set)),
        &texts,
    )
}

#[test]
#[ignore = "needs the source texts"]
fn with_sources_the_cited_games_are_doubted_when_misread() {
    let games = CITED.map(|name| (name.to_owned(), without_examples(&bundled(name))));
    let (caught, false_alarms) = measure("the cited games", &games, &texts_in(&sources()));
    assert!(caught >= 0.5 && false_alarms <= 0.05);
}

#[test]
#[ignore = "needs the source texts"]
fn with_sources_corpus_a() {
    let (caught, false_alarms) = on_corpus("corpus_a");
    assert!(caught >= 0.5 && false_alarms <= 0.05);
}

#[test]
#[ignore = "needs the source texts"]
fn with_sources_corpus_b() {
    let (caught, false_alarms) = on_corpus("corpus_b");
    assert!(caught >= 0.5 && false_alarms <= 0.05);
}

#[test]
#[ignore = "needs the source texts"]
fn with_sources_corpus_c_in_spanish_and_french() {
    let (caught, false_alarms) = on_corpus("corpus_c");
    assert!(caught >= 0.5 && false_alarms <= 0.1);
}
