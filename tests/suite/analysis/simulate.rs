use super::*;

#[test]
fn the_table_shows_results_means_and_lengths() {
    insta::assert_snapshot!(on(DASH, "simulate --games 1000"));
}

#[test]
fn csv_has_a_row_for_each_figure() {
    insta::assert_snapshot!(on(COIN, "simulate --games 10 --csv"));
}

#[test]
fn threads_change_nothing_and_seeds_do() {
    for agents in ["random", "perfect,random"] {
        let run = |flags: &str| {
            on(DASH, &format!("simulate --games 2000 --json --rotate --agents {agents} {flags}"))
                .json()
        };
        let alone = run("--threads 1");
        assert_eq!([&alone; 2], [&run("--threads 5"), &run("--threads 1024")]);
        assert_ne!(run("--seed 1")["histogram"], run("--seed 2")["histogram"]);
    }
}

#[test]
fn runs_that_share_out_the_games_add_up() {
    let [whole, first, rest] = ["--games 700", "--games 301", "--games 399 --first-game 301"]
        .map(|flags| on(DASH, &format!("simulate --json {flags}")).json());
    for key in [
        "/games",
        "/wins/0",
        "/wins/1",
        "/throws/total",
        "/turns/total",
        "/captures/total",
        "/choices/total",
    ] {
        let [whole, first, rest] =
            [&whole, &first, &rest].map(|it| number(it.pointer(key).unwrap()));
        assert!(first > 0.0 && whole == first + rest, "{key}");
    }
}

#[test]
fn margins_are_those_that_theory_gives() {
    let found = on(COIN, "simulate --games 20000 --json").json();
    assert_estimates(&found["shares"]["wins"][0], 2.0 / 3.0);
    assert_estimates(&found["throws"], 2.0);
    assert_near(&found["throws"]["deviation"], 2f64.sqrt(), 0.06);
    let margin = |variance: f64| 1.96 * (variance / 20000.0).sqrt();
    for (estimate, variance) in [(&found["throws"], 2.0), (&found["shares"]["wins"][0], 2.0 / 9.0)]
    {
        assert_near(
            &estimate["high"],
            number(&estimate["mean"]) + margin(variance),
            0.05 * margin(variance),
        );
    }
    assert_eq!(found["choices"]["total"], 0);
}

#[test]
fn stalled_games_are_told_from_those_cut_off() {
    let pit = on(PIT, "simulate --games 2000 --json").json();
    assert_estimates(&pit["shares"]["stalled"], 0.25);
    assert_estimates(&pit["throws"], 4.0 / 3.0);
    assert_eq!(pit["cut_off"], 0);
    let short = on(COIN, "simulate --games 2000 --max-throws 2 --json").json();
    assert_estimates(&short["shares"]["cut_off"], 0.25);
    assert_eq!(short["stalled"], 0);
}

#[test]
fn a_game_that_never_ends_has_no_length() {
    let endless = COIN.replace("value = 1", "value = 2\nforbid leaving 1");
    assert!(on(&endless, "simulate --games 3 --json").json()["throws"]["mean"].is_null());
    assert!(on(&endless, "simulate --games 1").stdout.contains("nobody can ever move again"));
}

#[test]
fn a_cap_that_was_reached_is_reported() {
    let game = format!("{COIN}counter tries per game up to 2\non throw: add 1 to tries");
    let found = on(&game, "simulate --games 2000 --json").json();
    assert_near(&found["capped"], 500.0, 80.0);
    assert!(on(&game, "simulate --games 100").stdout.contains("reached its cap"));
    assert_eq!(on(&game, "solve --json").json()["capped"], true);
    assert_eq!(on(COIN, "solve --json").json()["capped"], false);
}

#[test]
fn a_win_counts_for_each_seat_of_the_side() {
    let found = on(&format!("{DASH}teams 2"), "simulate --players 4 --games 200 --json").json();
    assert_eq!(found["wins"][0], found["wins"][2]);
    assert_eq!(number(&found["wins"][0]) + number(&found["wins"][1]), 200.0);
}

#[test]
fn rules_that_never_settle_are_shown_at_their_place() {
    let game = format!("{DASH}on landing in 3: move piece to 3");
    for command in ["simulate", "solve", "simulate --agents search:1"] {
        assert_refused(on(&game, command), 1, "my.game:11:1");
    }
}

#[test]
fn bad_calls_are_explained() {
    assert_refused(on(DASH, "simulate --games 0"), 2, "a whole number from 1");
    assert_refused(on(DASH, "simulate --agents serch"), 2, "did you mean `search`");
    assert_refused(on(DASH, "simulate --agents search:10"), 2, "from 1 to 9");
    assert_refused(on(DASH, "simulate --agents random,random,random"), 2, "for each seat");
}

/// Linux tells when the program has begun to catch the signal.
#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_prints_its_first_games() {
    use std::process::{Command, Stdio};
    let folder = Folder::new().with("my.game", DASH);
    let mut command = folder.command(&[
        "simulate",
        "my.game",
        "--games",
        "1,000,000,000,000",
        "--json",
        "--threads",
        "2",
    ]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The third thread, after the one that waits for the signal, plays games.
    while std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("sleep 0.1; kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let part: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains(&format!("--first-game {} ", part["games"]))
    );
    if part["games"] != 0 {
        assert_eq!(part, on(DASH, &format!("simulate --json --games {}", part["games"])).json());
    }
}
