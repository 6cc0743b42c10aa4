use super::*;

const EXACT: f64 = 1e-9;

/// From a program written for this one game.
#[test]
fn tugea_has_its_known_values() {
    for (reading, wins, throws) in [
        ("finish=pass", 0.5359983041, 13.9086460885),
        ("finish=exact", 0.5260125631, 21.7124509880),
        ("throws=notched_flat", 0.5513184833, 10.1411798487),
    ] {
        let found = bundled(&format!("solve tugea --json --reading {reading}")).json();
        assert_near(&found["win_probability"][0], wins, EXACT);
        assert_near(&found["expected_throws"], throws, EXACT);
    }
    let best = bundled("solve tugea --json --play best").json();
    assert_near(&best["win_probability"][0], 0.5296379186, EXACT);
}

/// Althoen, King and Schilling 1993.
#[test]
fn snakes_and_ladders_has_its_known_length() {
    let found = bundled("solve snakes-and-ladders --players 1 --json").json();
    assert_near(&found["win_probability"][0], 1.0, EXACT);
    assert_near(&found["expected_throws"], 39.2251223, 5e-8);
}

#[test]
fn the_dutch_goose_may_never_end() {
    let found = bundled("solve goose --players 2 --reading rules=dutch --json").json();
    assert_near(&found["win_probability"][0], 0.3936251, 5e-8);
    assert_near(&found["never_ends_probability"], 0.2263896, 5e-8);
    assert!(found["expected_throws"].is_null());
}

/// This and the next are from RoyalUr-Java's solver.
#[test]
fn ur_with_two_pieces_has_its_known_value() {
    let found = bundled("solve ur --reading pieces=2 --play best --json").json();
    assert_near(&found["win_probability"][0], 0.5185729075, EXACT);
}

#[test]
#[ignore = "half a million states"]
fn slow_ur_with_three_pieces_has_its_known_value() {
    let found = bundled("solve ur --reading pieces=3 --play best --json").json();
    assert_near(&found["win_probability"][0], 0.5162011022, EXACT);
}

#[test]
fn the_stated_precision_holds_and_is_small() {
    for play in ["random", "best"] {
        let found = on(COIN, &format!("solve --json --play {play}")).json();
        assert!(number(&found["precision"]) < 1e-11 && number(&found["throws_precision"]) < 1e-10);
        assert_near(&found["win_probability"][0], 2.0 / 3.0, number(&found["precision"]));
        assert_near(&found["expected_throws"], 2.0, number(&found["throws_precision"]));
    }
}

#[test]
fn a_game_that_stalls_has_no_expected_length() {
    for play in ["random", "best"] {
        let found = on(PIT, &format!("solve --json --play {play}")).json();
        assert_near(&found["win_probability"][0], 0.5, EXACT);
        assert_near(&found["win_probability"][1], 0.25, EXACT);
        assert_near(&found["never_ends_probability"], 0.25, EXACT);
        assert!(found["expected_throws"].is_null());
    }
}

#[test]
fn a_draw_is_nobodys_win() {
    let game = format!("{PIT}draw when own pieces in 1 and enemy pieces in 1");
    let found = on(&game, "solve --json --play best").json();
    assert_near(&found["draw_probability"], 0.25, EXACT);
    assert_near(&found["expected_throws"], 1.5, EXACT);
}

#[test]
fn best_players_wait_for_ever_if_to_move_is_to_lose() {
    let game = COIN.replace("win when", "optional move\nlose when");
    assert_near(
        &on(&game, "solve --json --play best").json()["never_ends_probability"],
        1.0,
        EXACT,
    );
    assert_eq!(on(&game, "solve --json").json()["never_ends_probability"], 0.0);
}

#[test]
fn a_chance_that_is_lost_by_waiting_is_not_blamed_on_the_work() {
    let game = "board line of 12\ntrack main = 1 to 12, off\nfinish by bouncing\npieces 1\n\
        dice 3: 0 | 1 weight 2\nwin when all own pieces finished\noptional move\n\
        capture by passing unless finishing: send victim to 3\n\
        on throw when all own pieces in 2 to 6: throw again";
    let found =
        on_with(game, "solve --play best", &["--position", "P1: 10; P2: 3; turn P2"]).stdout;
    assert!(found.contains("prefers to wait") && !found.contains("ran out"), "{found}");
}

#[test]
fn solving_agrees_with_playing_whatever_the_turn_is_like() {
    let two_dice = DASH.replace("dice 1: 1 to 3", "dice 2: 1 to 2\nthrow any = each die");
    let few = DASH.replace("pieces 2", "pieces 1").replace("2 to 4", "2 to 5");
    for (game, players, play, agent) in [
        (DASH.into(), 2, "best", "perfect"),
        (two_dice.clone(), 2, "random", "random"),
        (two_dice, 2, "best", "perfect"),
        (
            format!("{DASH}bank throws\nthrow again when total = 1 and throws < 3"),
            2,
            "random",
            "random",
        ),
        (format!("{DASH}optional move\nhighest throw starts"), 2, "random", "random"),
        (few.clone(), 3, "random", "random"),
        (few.replace("6", "3"), 5, "random", "random"),
        (format!("{few}teams 2"), 4, "best", "perfect"),
    ] {
        let exact = on(&game, &format!("solve --json --players {players} --play {play}")).json();
        let played = on(
            &game,
            &format!("simulate --json --games 3000 --players {players} --agents {agent}"),
        )
        .json();
        for seat in 0..players {
            assert_estimates(
                &played["shares"]["wins"][seat],
                number(&exact["win_probability"][seat]),
            );
        }
        assert_estimates(&played["throws"], number(&exact["expected_throws"]));
    }
}

const POSITION: &str = "P1: 2 reserve; P2: 4 reserve";

#[test]
fn each_move_has_its_value() {
    insta::assert_snapshot!(on_with(
        DASH,
        "solve --play best --throw 2",
        &["--position", POSITION]
    ));
}

#[test]
fn a_choice_is_worth_its_best_move_or_their_mean() {
    for play in ["best", "random"] {
        let command = format!("solve --json --play {play}");
        let found = on_with(DASH, &command, &["--position", POSITION, "--throw", "2"]).json();
        let [first, second] = [0, 1].map(|at| number(&found["moves"][at]["win_probability"][0]));
        assert!(first > second + 0.01);
        assert_near(
            &found["win_probability"][0],
            if play == "best" { first } else { (first + second) / 2.0 },
            EXACT,
        );
        let held = on_with(DASH, &command, &["--position", found["position"].as_str().unwrap()]);
        assert_eq!(held.json(), found);
    }
}

#[test]
fn a_game_that_is_over_needs_no_solving() {
    let found = on_with(COIN, "solve --json --play best", &["--throw", "2"]).json();
    assert_eq!(found["win_probability"], serde_json::json!([1.0, 0.0]));
    assert_eq!(found["expected_throws"], 0.0);
}

#[test]
fn what_cannot_be_solved_is_refused() {
    assert_refused(bundled("solve awangdu --max-memory 5MB"), 1, "`astragal simulate`");
    assert_refused(on(DASH, "solve --play best --players 3"), 1, "two sides");
    assert_refused(on(DASH, "solve --max-memory lots"), 2, "500MB");
}

#[test]
fn a_hopeless_game_is_refused_before_it_fills_the_memory() {
    assert_refused(bundled("solve awangdu"), 1, "million states");
}

#[test]
fn a_refusal_says_about_what_the_game_needs() {
    let refused = bundled("solve ur --play best --max-memory 50MB");
    let words = Vec::from_iter(refused.stderr.split([' ', '\n']));
    let before =
        |word| words[words.iter().rposition(|it| *it == word).unwrap() - 1].parse().unwrap();
    // It has 276 million states, and takes 3.5 GB.
    assert!(
        (220.0..330.0).contains(&before("million,")) && (2.5..5.0).contains(&before("GB")),
        "{refused}"
    );
}

/// Its pieces could stand in thousands of millions of ways, and play reaches few of them.
#[test]
#[ignore = "a third of a million states"]
fn slow_a_game_that_only_looks_too_large_is_solved() {
    assert_eq!(bundled("solve sig-wa-duqqan-houmt-al-arbah --max-memory 40MB").code, 0);
}

#[test]
#[ignore = "five million states"]
fn slow_ur_with_four_pieces_has_its_value_in_little_memory() {
    let found = bundled(
        "solve ur --reading pieces=4 --play best --precision 1e-9 --max-memory 250MB --json",
    )
    .json();
    assert_near(&found["win_probability"][0], 0.5161592336, EXACT);
    assert_eq!(found["states"], 5_205_644);
}
