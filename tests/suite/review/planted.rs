//! The cited games, without their examples and with one slip each. The true game answers the questions.

use super::slips::{
    CITED, Kind, Score, Slip, bundled, plant, quick_audit, rule_at, without_examples,
};
use astragal::{Choices, GameFile, Question, ReviewOptions, SimulateOptions};

/// No rival leads back from these to the true rule.
const UNFORESEEN: [Kind; 6] = [
    Kind::DroppedException,
    Kind::DroppedCondition,
    Kind::DroppedEffect,
    Kind::DroppedRule,
    Kind::FarOff,
    Kind::OtherName,
];

/// Some seeded games in brief. None if the rules cannot be played, which any check would say.
fn play(text: &str) -> Option<String> {
    let game = GameFile::new("played.game", text).game(&Choices::default()).ok()?;
    let many =
        game.simulate(&SimulateOptions::default().games(200).max_throws(1000).threads(1)).ok()?;
    let mut state = game.start();
    for _ in 0..100 {
        match (state.falls().first(), state.moves().first()) {
            (Some(fall), _) => state.throw(fall).ok()?,
            (_, Some(made)) => state.play(made).ok()?,
            _ => break,
        }
    }
    Some(format!("{}{state}", many.csv()))
}

fn holds(truth: &str, examples: &[&str]) -> bool {
    let file = GameFile::new("true.game", &format!("{truth}\n{}\n", examples.join("\n")));
    quick_audit(&file)["examples"]["failed"] == 0
}

/// None if the true game gives the file's answer to every question; else whether its own was on offer.
fn exposure(truth: &str, slip: &Slip, options: &ReviewOptions) -> Option<bool> {
    let review =
        GameFile::new("slipped.game", &slip.game).review(&Choices::default(), options).unwrap();
    let written = |it: &Question| {
        it.answers().iter().find(|it| it.is_as_written()).unwrap().example().to_owned()
    };
    let (questions, all): (_, Vec<String>) =
        (review.questions(), review.questions().iter().map(written).collect());
    if holds(truth, &Vec::from_iter(all.iter().map(String::as_str))) {
        return None;
    }
    let parting = questions.iter().filter(|it| !holds(truth, &[&written(it)]));
    Some(
        parting
            .flat_map(Question::answers)
            .any(|it| !it.is_as_written() && holds(truth, &[it.example()])),
    )
}

#[derive(Default)]
struct Scores {
    cited: Score,
    offered: Score,
    uncited: Score,
    unforeseen: Score,
}

/// Every second slip, from the first or the second: one game has most of the work.
fn measure(name: &str, half: usize, scores: &std::sync::Mutex<Scores>) {
    let truth = without_examples(&bundled(name));
    let (usual, audit) = (play(&truth).unwrap(), quick_audit(&GameFile::new("true.game", &truth)));
    let slips = plant(&truth).into_iter().skip(half).step_by(2);
    for slip in &Vec::from_iter(slips.filter(|it| play(&it.game).is_some_and(|it| it != usual))) {
        let provenance = &rule_at(&audit, &truth, slip.line).unwrap()["provenance"];
        let is_cited = provenance.is_null() || provenance == "attested" || provenance == "inferred";
        let options = ReviewOptions::default().every_rule(!is_cited);
        // The slipped rule's own questions are much quicker to find than all.
        let found = exposure(&truth, slip, &options.clone().line(slip.line))
            .or_else(|| exposure(&truth, slip, &options));
        if found.is_none() {
            println!(
                "not exposed: {name}, line {}, {:?}: {}",
                slip.line,
                slip.kind,
                slip.wrote.trim()
            );
        }
        let scores = &mut *scores.lock().unwrap();
        match is_cited {
            _ if UNFORESEEN.contains(&slip.kind) => {
                scores.unforeseen.count(slip.kind, found.is_some())
            }
            false => scores.uncited.count(slip.kind, found.is_some()),
            true => {
                scores.cited.count(slip.kind, found.is_some());
                scores.offered.count(slip.kind, found == Some(true));
            }
        }
    }
}

#[test]
#[ignore = "takes some minutes"]
fn slow_planted_slips_are_exposed() {
    let scores = std::sync::Mutex::new(Scores::default());
    std::thread::scope(|scope| {
        for half in [0, 1] {
            let scores = &scores;
            scope.spawn(move || CITED.iter().for_each(|name| measure(name, half, scores)));
        }
    });
    let Scores { cited, offered, uncited, unforeseen } = scores.into_inner().unwrap();
    let shares = [
        cited.report("exposed, in rules that cite a source"),
        offered.report("  with the true answer on offer"),
        uncited.report("exposed, in other rules, when every rule is asked about"),
        unforeseen.report("exposed, of kinds that have no rival"),
    ];
    assert!(
        shares[0] >= 0.95 && shares[1] >= 0.9 && shares[2] >= 0.9 && shares[3] >= 0.7,
        "{shares:?}"
    );
}
