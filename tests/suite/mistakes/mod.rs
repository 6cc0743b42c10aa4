//! Every error message, beside the input that earns it.
//!
//! Each `.txt` file here holds cases, with a blank line between them; `first_tries.txt` has one to a line.

mod hints;

use astragal::{Choices, Game};

/// A case needs only the lines that it is about; these follow it, less those that it has its own of.
const GAME: [&str; 5] = [
    "board line of 20",
    "track main = 1 to 20, off",
    "pieces 3",
    "dice 1: 1 to 6",
    "win when all own pieces finished",
];

fn whole(case: &str) -> String {
    let first_word = |line: &str| line.split(' ').next().map(String::from);
    let is_needed = |line: &&&str| !case.lines().any(|own| first_word(own) == first_word(line));
    let rest: Vec<&str> = GAME.iter().filter(is_needed).copied().collect();
    format!("{case}\n{}\n", rest.join("\n"))
}

fn load(case: &str) -> Result<Game, astragal::Error> {
    Game::load("my.game", &whole(case), &Choices::default())
}

fn report(cases: &str, error_of: impl Fn(&str) -> Option<astragal::Error>) -> String {
    let report = |case: &str| {
        let error = error_of(case).map_or("NO ERROR".into(), |error| error.to_string());
        let input: String = case.lines().map(|line| format!("> {line}\n")).collect();
        format!("{input}{error}\n\n")
    };
    let report: String = cases.replace("\r\n", "\n").trim_end().split("\n\n").map(report).collect();
    assert!(!report.contains("NO ERROR"), "{report}");
    report
}

#[test]
fn a_beginners_mistakes_each_get_one_message_with_a_hint() {
    let report = report(include_str!("beginner.txt"), |case| load(case).err());
    insta::assert_snapshot!(report);
    let cases = include_str!("beginner.txt").lines().filter(|line| line.is_empty()).count() + 1;
    assert_eq!(
        (report.matches("error[").count(), report.matches("= hint: ").count()),
        (cases, cases)
    );
}

#[test]
fn syntax() {
    insta::assert_snapshot!(report(include_str!("syntax.txt"), |case| load(case).err()));
}

#[test]
fn rules() {
    insta::assert_snapshot!(report(include_str!("rules.txt"), |case| load(case).err()));
}

#[test]
fn positions() {
    let game = load("track main = 1 to 10, off\ncounter laps per player up to 3").unwrap();
    insta::assert_snapshot!(report(include_str!("positions.txt"), |case| game
        .position(case)
        .err()));
}

#[test]
fn one_pass_reports_every_mistake() {
    let load = |text: &str| Game::load("my.game", text, &Choices::default()).err();
    insta::assert_snapshot!(report(include_str!("many.txt"), load));
    insta::assert_snapshot!("nothing", report("# Not yet written.", load));
}

/// The inputs are too long to show, so each has only its message and hint.
#[test]
fn limits() {
    let many = |count, line: &str| {
        (1..=count).map(|n: usize| line.replace('N', &n.to_string())).collect::<String>()
    };
    let cases = [
        "#".repeat(1 << 20),
        format!("safe 1{}", many(3000, ", 2")),
        format!("forbid {}move{}", many(30, "("), many(30, ")")),
        format!("{}{}", many(7, "with 2 players {\n"), many(7, "}\n")),
        many(2001, "safe 1\n"),
        many(65, "variant vN from 1 to 2 default 1\n"),
        format!("reading r {{\nfirst default {{}}\n{}}}", many(32, "oN {}\n")),
        many(65, "mark mN per game\n"),
        many(33, "branch bN = 1, skip to 5\n"),
        many(201, "throw N = 1\n"),
        format!("forbid value = 0{}", many(50, " + 1")),
        format!(
            "forbid d9\ndefine d0 = move\n{}",
            (1..10).map(|n| format!("define d{n} = d{}\n", n - 1)).collect::<String>()
        ),
    ];
    let summary = |case: &String| {
        let Err(astragal::Error::Mistakes(all)) = load(case) else {
            panic!("{} is taken", &case[..30])
        };
        let limit = all.iter().find(|mistake| mistake.code() != "missing").unwrap();
        format!("{:?}...\n  {}; {}\n", &case[..30], limit.message(), limit.hint())
    };
    insta::assert_snapshot!(cases.iter().map(summary).collect::<String>());
}
