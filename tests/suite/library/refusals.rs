//! Bad options, limits and cancelling; and hints that name no flag.

use super::{DASH, REEDS, dash_with, reeds};
use astragal::*;
use std::fmt::Debug;

#[track_caller]
fn refusal(result: Result<impl Debug, Error>) -> String {
    match result {
        Err(Error::Refused(it)) => format!("refused: {}; {}", it.message(), it.hint()),
        Err(Error::Choice(it)) => format!("not offered: {}; {}", it.message(), it.hint()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_cannot_be_done_is_refused_in_plain_words() {
    let (game, usual) = (dash_with(""), Choices::default());
    let simulate = |options: SimulateOptions| refusal(game.simulate(&options));
    let (run, grid) = (SimulateOptions::default, |names| CompareOptions::default().grid(names));
    let three = dash_with("players 3").start();
    let large = Game::bundled("backgammon", &usual).unwrap().start();
    let found = [
        simulate(run().games(0)),
        simulate(run().max_throws(0)),
        simulate(run().threads(0)),
        simulate(run().first_game(u64::MAX)),
        simulate(run().agents(&[Agent::RANDOM; 3])),
        refusal(three.solve(&SolveOptions::default().best_play(true))),
        refusal(large.solve(&SolveOptions::default().max_memory(1 << 20))),
        refusal(large.solve(&SolveOptions::default().max_memory(0))),
        refusal(GameFile::new("dash.game", DASH).compare(&usual, &grid(&[]))),
        refusal(reeds().compare(&usual, &grid(&["overtakn"]))),
        refusal(reeds().compare(&usual, &grid(&["overtaken", "overtaken"]))),
        refusal(reeds().compare_with(&[reeds()], &usual, &grid(&["overtaken"]))),
        refusal(reeds().report(&usual, &ReportOptions::default().games(0))),
        refusal(reeds().check(&usual.clone().players(5), &CheckOptions::default())),
        refusal(reeds().with_text_of("note", "notes.txt", "")),
    ];
    insta::assert_snapshot!(found.join("\n"));
    assert_eq!([Agent::search(0), Agent::search(10)], [None, None]);
    assert_eq!(Agent::search(3), Some(Agent::SEARCH));
}

#[test]
fn a_game_that_cannot_start_is_not_simulated() {
    let stuck = dash_with("forbid move").simulate(&SimulateOptions::default());
    assert!(
        matches!(&stuck, Err(Error::Mistakes(it)) if it[0].code() == "stuck-start"),
        "{stuck:?}"
    );
}

#[test]
fn a_missing_text_is_asked_for_without_a_flag() {
    let file = GameFile::new("reeds.game", REEDS).with_text("other.txt", "Nothing of reeds.");
    let check = |is_strict| {
        let options = CheckOptions::default().quick(true).strict(is_strict);
        file.check(&Choices::default(), &options).unwrap()
    };
    assert!(check(false).is_ok() && !check(true).is_ok());
    let missing = check(false).findings().remove(0);
    assert_eq!((missing.code(), missing.severity()), ("unverified", Severity::Note));
    assert!(missing.hint().contains("give it as a source"), "{missing}");
    assert!(missing.to_string().contains("to insist, give it as the text of `notes`"), "{missing}");
}

#[test]
fn a_text_beyond_the_limit_is_left_unread_and_named() {
    let file = GameFile::new("reeds.game", REEDS).with_text("scan.txt", &"x".repeat(65 << 20));
    let audit = file.check(&Choices::default(), &CheckOptions::default().quick(true)).unwrap();
    assert!(audit.to_string().contains("`scan.txt` was not read, as it is larger than 64 MB"));
}

#[test]
fn a_cancelled_job_gives_no_result() {
    let (job, usual) = (Job::default(), Choices::default());
    job.cancel();
    let stopped = [
        dash_with("").start().solve(&SolveOptions::default().job(&job)).err(),
        reeds().compare(&usual, &CompareOptions::default().job(&job)).err(),
        reeds().report(&usual, &ReportOptions::default().job(&job)).err(),
    ];
    assert!(stopped.iter().all(|it| matches!(it, Some(Error::Cancelled))), "{stopped:?}");
}

#[test]
fn a_simulation_that_is_cancelled_gives_its_first_games() {
    const ENDLESS: u64 = 1_000_000_000_000;
    let (game, job) = (dash_with(""), Job::default());
    let options = SimulateOptions::default().games(ENDLESS).job(&job);
    let part = std::thread::scope(|scope| {
        let run = scope.spawn(|| game.simulate(&options));
        while job.progress().0 < 100 && !run.is_finished() {
            std::thread::yield_now();
        }
        job.cancel();
        run.join().unwrap().unwrap()
    });
    assert_eq!(job.progress(), (part.games(), Some(ENDLESS)));
    assert_eq!(part.games_planned(), ENDLESS);
    let whole = game.simulate(&SimulateOptions::default().games(part.games())).unwrap();
    assert_eq!(part.to_string(), whole.to_string());
}
