//! Solutions in files, and the players and judges that go by them.

use super::*;

const RECORD: &str = "astragal record 1\ngame my.game\nposition P1: 2 reserve; P2: 4 reserve\n\
    P1 throws 2\nP1 moves reserve to 2\nP2 throws 3\nP2 moves 4 to finished\n";

fn run(folder: &Folder, command: &str) -> Output {
    folder.run(&command.split(' ').collect::<Vec<_>>())
}

fn saved() -> Folder {
    let folder = Folder::new().with("my.game", DASH).with("r", RECORD);
    assert_eq!(run(&folder, "solve my.game --play best --save s").code, 0);
    folder
}

#[test]
fn a_saved_solution_answers_for_any_position_as_solving_does() {
    let folder = saved();
    assert_eq!(
        run(&folder, "solve my.game --load s").stdout,
        run(&folder, "solve my.game --play best").stdout
    );
    let asked = [
        "solve",
        "my.game",
        "--json",
        "--position",
        "P1: 2 reserve; P2: 4 reserve",
        "--throw",
        "2",
    ];
    let [read, solved] = [["--load", "s"], ["--play", "best"]]
        .map(|more| folder.run(&[&asked[..], &more].concat()).json());
    assert_near(&read["win_probability"][0], number(&solved["win_probability"][0]), 1e-11);
    assert_near(&read["expected_throws"], number(&solved["expected_throws"]), 1e-9);
    for at in 0..2 {
        assert_eq!(read["moves"][at]["move"], solved["moves"][at]["move"]);
        assert_near(
            &read["moves"][at]["win_probability"][0],
            number(&solved["moves"][at]["win_probability"][0]),
            1e-11,
        );
        assert_near(
            &read["moves"][at]["expected_throws"],
            number(&solved["moves"][at]["expected_throws"]),
            1e-9,
        );
    }
    let unreached =
        folder.run(&["solve", "my.game", "--load", "s", "--position", "P1: 2 3; P2: 2 3"]);
    assert_refused(unreached, 1, "does not have this position");
}

#[test]
fn perfect_plays_the_same_games_from_a_file() {
    let folder = saved();
    for command in [
        "simulate my.game --games 200 --agents perfect,random",
        "play my.game --agents perfect --seed 3",
    ] {
        let read = run(&folder, &format!("{command} --load s"));
        assert_eq!(
            (read.code, read.stdout, read.stderr),
            (0, run(&folder, command).stdout, String::new())
        );
    }
    assert_refused(run(&folder, "simulate my.game --load s"), 2, "only the agent `perfect`");
}

#[test]
fn a_solution_is_refused_once_the_rules_have_changed_and_not_before() {
    let folder =
        saved().with("my.game", format!("# A comment.\n{DASH}").replace("pieces 2", "pieces   2"));
    assert_eq!(run(&folder, "solve my.game --load s").code, 0);
    assert_refused(
        run(&folder, "solve my.game --load s --play random"),
        1,
        "for best play, and not random",
    );
    assert_refused(
        run(&folder, "solve my.game --load s --players 3"),
        1,
        "for 2 players, and not 3",
    );
    assert_refused(run(&folder, "solve tugea --load s"), 1, "for another game, \"Dash\"");
    let (folder, read) = (folder.with("my.game", format!("{DASH}safe 3")), |it: &Folder| {
        std::fs::read(it.path().join("s")).unwrap()
    });
    let before = read(&folder);
    for command in [
        "solve my.game --load s",
        "solve my.game --play best --save s",
        "play my.game --load s",
        "simulate my.game --agents perfect --load s",
        "replay r --load s",
    ] {
        assert_refused(run(&folder, command), 1, "before the rules were changed");
    }
    assert!(read(&folder) == before);
}

#[test]
fn saving_never_writes_over_another_file_or_leaves_an_empty_one() {
    let folder = saved().with("later", "astragal solution 2\n");
    assert_refused(run(&folder, "solve my.game --save my.game"), 1, "not a saved solution");
    assert_eq!(folder.read("my.game"), DASH);
    assert_refused(run(&folder, "solve my.game --load later"), 1, "another release");
    assert_refused(run(&folder, "solve my.game --load missing"), 2, "cannot read");
    assert_refused(run(&folder, "solve awangdu --max-memory 5MB --save large"), 1, "too large");
    assert!(!folder.path().join("large").exists());
}

#[test]
fn a_coarse_solution_does_not_pass_for_a_fine_one() {
    let folder = Folder::new().with("my.game", DASH);
    let coarse = run(&folder, "solve my.game --play best --precision 1e-4 --save s --json").json();
    let fine = run(&folder, "solve my.game --play best --json").json();
    assert!((1e-9..=1e-4).contains(&number(&coarse["precision"])));
    assert_near(
        &coarse["win_probability"][0],
        number(&fine["win_probability"][0]),
        number(&coarse["precision"]),
    );
    assert_eq!(run(&folder, "solve my.game --load s --json").json(), coarse);
    assert_refused(
        run(&folder, "solve my.game --load s --precision 1e-9"),
        1,
        "a precision of only 1e-4",
    );
    assert_refused(
        run(&folder, "solve my.game --play best --save s"),
        1,
        "a precision of only 1e-4",
    );
    assert_refused(run(&folder, "solve my.game --precision 0"), 2, "1e-6");
}

#[test]
fn a_run_that_is_killed_goes_on_from_its_last_layer() {
    let (folder, command) =
        (Folder::new(), "solve ur --reading pieces=3 --play best --precision 1e-4 --json --save s");
    let mut child = folder.command(&command.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    // The listing is a quarter of the file's 8 MB.
    while folder.path().join("s").metadata().map_or(0, |it| it.len()) < 3_000_000 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_refused(run(&folder, "solve ur --reading pieces=3 --load s"), 1, "unfinished");
    let again = run(&folder, command);
    assert!(again.stderr.contains("already had"), "{again}");
    assert_near(
        &again.json()["win_probability"][0],
        0.5162011022,
        number(&again.json()["precision"]) + 1e-10,
    );
    assert_eq!(again.json()["states"], 526_242);
}

/// If this fails, keys have come to mean something else, and the file needs a new version.
#[test]
fn a_file_of_version_1_is_read() {
    let game = "players 2\nboard line of 3\ntrack path = 1 to 3, off\npieces 2\ndice 2: 1 to 2\nthrow any = each die\n\
        finish by passing\ncapture by landing: send victim to start\nwin when all own pieces finished\n";
    let folder =
        Folder::new().with("my.game", game).with("s", include_bytes!("version_1.solution"));
    for command in [
        "simulate my.game --agents perfect --games 300 --json",
        "solve my.game --play best --throw 1,2",
    ] {
        let [read, solved] =
            [" --load s", ""].map(|more| run(&folder, &format!("{command}{more}")).stdout);
        // The first line of a solution counts its states.
        assert!(
            !read.is_empty()
                && read.lines().rev().skip(2).take(5).eq(solved.lines().rev().skip(2).take(5))
        );
        assert!(command.starts_with("solve") || read == solved);
    }
}

#[test]
fn replay_marks_each_choice_by_what_it_cost() {
    let folder = saved();
    let asked = [
        "solve",
        "my.game",
        "--json",
        "--play",
        "best",
        "--position",
        "P1: 2 reserve; P2: 4 reserve",
        "--throw",
        "2",
    ];
    let moves = &folder.run(&asked).json()["moves"];
    let [best, made] = [0, 1].map(|at| number(&moves[at]["win_probability"][0]));
    for judge in ["--load s", "--judge perfect", "--judge search"] {
        let game = &run(&folder, &format!("replay r --json {judge}")).json()["games"][0];
        let (first, is_exact) = (&game["costs"][0], !judge.ends_with("search"));
        assert_eq!((&first["number"], &first["best"]), (&2.into(), &moves[0]["move"]));
        assert_near(&first["cost"], best - made, if is_exact { 1e-10 } else { 0.1 });
        assert_eq!(
            (game["precision"].is_number(), game["costs"][1]["player"].as_str()),
            (is_exact, Some("P2"))
        );
    }
    insta::assert_snapshot!(run(&folder, "replay r --load s"));
    assert!(run(&folder, "replay r --judge search").stdout.contains("[estimated cost "));
    assert_refused(run(&folder, "replay r --judge random"), 2, "cannot judge");
}

#[test]
fn the_moves_of_the_perfect_player_cost_nothing_and_those_of_a_random_one_do() {
    let folder = saved();
    assert_eq!(
        run(&folder, "play my.game --agents random,perfect --seed 2 --record played").code,
        0
    );
    let costs = run(&folder, "replay played --load s --json").json()["games"][0]["costs"].clone();
    let of = |player| {
        Vec::from_iter(
            costs
                .as_array()
                .unwrap()
                .iter()
                .filter(|it| it["player"] == player)
                .map(|it| number(&it["cost"])),
        )
    };
    assert!(
        of("P1").iter().any(|&it| it > 0.01)
            && of("P2").len() > 1
            && of("P2").iter().all(|&it| it == 0.0),
        "{costs}"
    );
}
