//! The use of spaces, the course of play, and skilled play beside random play.

use super::*;

/// Every game is the same: both go to 2, 4 and 6, and P1 finishes.
const MARCH: &str = "players 2\nboard line of 6\ntrack path = 1 to 6, off\npieces 1\ndice 1: 2 | 2\n\
    finish by passing\nwin when all own pieces finished\n";

/// Whoever lands on 2 loses, which only a random player does.
const TRAP: &str = "players 2\nboard line of 9\ntrack path = 1 to 9, off\npieces 2\ndice 1: 1 to 3\nfinish by passing\n\
    win when all own pieces finished\nreading trap {\n none default {}\n set { optional move\n lose when own pieces in 2 }\n}\n";

fn counts(found: &Value, what: &str) -> Vec<u64> {
    found["spaces"].as_array().unwrap().iter().map(|it| it[what].as_u64().unwrap()).collect()
}

#[test]
fn landings_and_stays_are_counted_where_they_happen() {
    let found = on(MARCH, "simulate --json --games 10").json();
    assert_eq!(
        (found["watched"].as_u64(), found["spaces"][1]["name"].as_str()),
        (Some(10), Some("2"))
    );
    assert_eq!(counts(&found, "landings"), [0, 20, 0, 20, 0, 20]);
    // Each piece is on each of its spaces as two turns end, except that P1 leaves 6 to win.
    assert_eq!(counts(&found, "stays"), [0, 40, 0, 40, 0, 40]);
    assert_eq!(
        (number(&found["real_choice"]["mean"]), number(&found["lead_changes"]["mean"])),
        (0.0, 0.0)
    );
    assert_near(&found["minutes"]["mean"], 7.0 * (4.0 + 2.0) / 60.0, 1e-12);
    assert!(found["winning_points"].is_null() && found["comebacks"].is_null());
    let goal = on(&MARCH.replace("1 to 6, off", "1 to 6"), "simulate --json --games 10").json();
    assert_eq!((counts(&goal, "landings")[5], counts(&goal, "stays")[5]), (10, 0));
    let linked = on(&format!("{MARCH}link 2 to 5"), "simulate --json --games 10").json();
    assert_eq!(
        (counts(&linked, "landings"), counts(&linked, "stays")[1]),
        (vec![0, 20, 0, 0, 20, 0], 0)
    );
}

#[test]
fn every_capture_is_counted_on_its_space() {
    let hit = on(
        &format!("{MARCH}capture by landing: send victim to captured"),
        "simulate --json --games 10",
    )
    .json();
    assert_eq!(counts(&hit, "captures"), [0, 10, 0, 0, 0, 0]);
    for game in ["ur", "tugea", "awangdu", "backgammon"] {
        let found = bundled(&format!("simulate {game} --json --games 50")).json();
        assert_eq!(
            counts(&found, "captures").iter().sum::<u64>(),
            found["captures"]["total"],
            "{game}"
        );
    }
}

#[test]
fn the_lead_changes_and_the_one_behind_wins() {
    // After each round: P1 on 3, 6 and 1; P2 on 2, 4 and 6; and then P2 finishes.
    let game = MARCH.replace(
        "win when",
        "on landing on 2 when player = 1: move piece by 1\n\
        on landing on 5: move piece by 1\non leaving 6 when player = 1: send piece to 1\nwin when",
    );
    let found =
        on(&format!("{game}win when own pieces captured, scoring 2"), "simulate --json --games 10")
            .json();
    assert_eq!(found["wins"], serde_json::json!([0, 10]));
    for key in ["lead_changes", "comebacks", "winning_points"] {
        assert_eq!(found[key]["mean"], 1.0, "{key}");
    }
}

#[test]
fn no_lead_is_given_where_to_be_ahead_is_to_lose() {
    let game = DASH.replace("win when", "lose when");
    let found = on(&game, "simulate --json --games 100").json();
    assert!(
        found["lead_changes"].is_null()
            && found["comebacks"].is_null()
            && found["minutes"].is_object()
    );
    assert!(on(&game, "simulate --games 100").stdout.contains("No lead is given"));
}

#[test]
fn two_orders_of_the_same_play_are_no_real_choice() {
    let game = MARCH.replace("dice 1: 2 | 2", "dice 2: 1 to 2\nthrow any = each die");
    let found = on(&game, "simulate --json --games 100").json();
    assert!(number(&found["choices"]["mean"]) > 1.0 && found["real_choice"]["mean"] == 0.0);
    let two = on(&game.replace("pieces 1", "pieces 2"), "simulate --json --games 100").json();
    assert!((0.5..1.0).contains(&number(&two["real_choice"]["mean"])));
}

#[test]
fn watching_changes_no_game_and_threads_change_nothing_that_is_seen() {
    let [none, some, all, alone] = ["0", "300 --threads 3", "all", "300 --threads 1"]
        .map(|watch| bundled(&format!("simulate ur --json --games 1000 --watch {watch}")).json());
    assert_eq!([&none, &some, &all].map(|it| number(&it["watched"])), [0.0, 300.0, 1000.0]);
    assert_eq!(some, alone);
    for key in ["wins", "throws", "turns", "captures", "choices", "histogram"] {
        assert!(none[key] == some[key] && none[key] == all[key], "{key}");
    }
    assert!(none["spaces"] == serde_json::json!([]) && none["minutes"].is_null());
}

#[test]
fn usage_is_drawn_and_so_is_its_difference() {
    let game = format!("{MARCH}reading ladder {{\n none default {{}}\n up {{ link 2 to 5 }}\n}}");
    let figures = |command: &str| {
        let picture = on(&game, command).stdout;
        let bold = picture
            .lines()
            .filter_map(|it| it.split_once("font-weight=\"bold\">")?.1.split_once('<'));
        Vec::from_iter(bold.map(|it| it.0.to_owned()))
    };
    assert_eq!(figures("render --usage"), ["2.00", "2.00", "2.00"]);
    assert_eq!(figures("render --usage --count stays"), ["4.00", "4.00", "4.00"]);
    assert_eq!(figures("render --usage --against ladder=up"), ["+2.00", "-2.00", "+2.00"]);
    assert_refused(on(&game, "render --usage --against ladder=none"), 2, "already in force");
}

#[test]
fn a_difference_within_the_noise_gets_no_disc() {
    let game = format!(
        "{DASH}reading begin {{\n first default {{}}\n thrown {{ highest throw starts }}\n}}"
    );
    let picture = on(&game, "render --usage --games 300 --against begin=thrown").stdout;
    assert!(picture.contains(">+0.") && !picture.contains("bold"), "{picture}");
}

#[test]
fn compare_says_when_random_play_would_mislead() {
    let found = on(TRAP, "compare --json --agents perfect --games 500").json();
    let (reading, set) = (&found["readings"][0], &found["readings"][0]["options"][1]);
    assert!(number(&set["throws"]["mean"]) > 1.5 * number(&set["random"]["throws"]["mean"]));
    assert!(
        reading["disagreements"][0]
            .as_str()
            .unwrap()
            .starts_with("With `trap=set`, at random games are"),
        "{reading}"
    );
    for option in reading["options"].as_array().unwrap().iter().flat_map(|it| [it, &it["random"]]) {
        assert_estimates(&option["throws"], number(&option["exact"]["throws"]));
        assert_estimates(&option["first_player"], number(&option["exact"]["first_player"]));
    }
    insta::assert_snapshot!(on(TRAP, "compare --agents perfect --games 500"));
    let alike = on(
        &TRAP.replace("optional move\n lose when own pieces in 2", "safe 2"),
        "compare --agents search:1 --games 300",
    );
    assert!(alike.stdout.contains("No disagreement"), "{alike}");
}

#[test]
fn a_game_that_the_agents_cannot_play_is_not_called_unplayable() {
    let found =
        on(&TRAP.replace("players 2", "players 3"), "compare --json --agents perfect --games 10")
            .json();
    let option = &found["readings"][0]["options"][0];
    assert!(
        option["verdict"].is_null() && option["fault"].as_str().unwrap().contains("two sides"),
        "{option}"
    );
    assert!(
        bundled("compare awangdu --json --games 10").json()["readings"][0]["options"][0]["exact"]
            .is_null()
    );
}

#[test]
fn the_report_of_a_game_with_no_readings_charts_its_play() {
    let page = on(DASH, "report --games 200").stdout;
    for words in ["How it plays", "changes of lead", "The landings of Dash", "The captures of Dash"]
    {
        assert!(page.contains(words), "{words}");
    }
}
