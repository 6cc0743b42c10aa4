//! What scripts and programs rely on: the flags, the keys of the JSON, the columns of the CSV, and the library.

use crate::run::{Folder, astragal};
use astragal::{ChoiceError, Choices, Error, Fall, Game, Mistake, Move, Outcome, State};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    fmt::{Debug, Display},
    hash::Hash,
};

/// A line may be added to this file, but never changed or taken out.
const PROMISED: &str = include_str!("promises.txt");

/// It fills every list that the commands print: it has other dice, an example that fails, and two options that clash.
const DASH: &str = r#"game "Dash"
source notes "Notes" containing "two men each"
board line of 6
track path = 1 to 6, off
pieces 2 [notes "two men each"]
dice 1: 1 to 2
dice 1: 1 to 3 when own pieces finished = 1
finish by passing
win when all own pieces finished
reading one { free default { }
  shut { forbid move when value = 1 } }
reading two { free default { }
  shut { forbid move when value = 2 } }
"#;
/// An exact finish would jam it.
const LOOSE: &str = "board line of 8\ntrack path = 1 to 8, off\npieces 1\ndice 1: 2 | 3
finish by passing [assumed]\nwin when all own pieces finished\n";
const CLASH: &str = "board line of 6\nboard line of 7\n";
const WRONG: &str = "example \"wrong\" {\nP1 throws 1\nexpect no moves\n}\n";
const RECORD: &str = "astragal record 1\ngame dash.game\nP1 throws 1\nP2 throws 1\n";

/// It is scored, and has a trap that only random players fall into.
const RACE: &str =
    "board line of 9\ntrack path = 1 to 9, off\npieces 2\ndice 1: 1 to 3\nfinish by passing
win when all own pieces finished, scoring 2
reading trap { none default { }\nset { optional move\nlose when own pieces in 2 } }\n";
const RACE_RECORD: &str =
    "astragal record 1\ngame race.game\nposition P1: 1 3; P2: 4 5\nP1 throws 1\nP1 moves 1 to 2\n";

/// Each is run with `--json`.
const CALLS: [&str; 22] = [
    "list",
    "how doublets",
    "diff dash.game --reading one=shut",
    "similar dash.game --top 500",
    "suggest resign.game",
    "suggest loose.game",
    "check dash.game --source notes.txt",
    "check dash.game --source paged.txt",
    "cite cited.game",
    "check wrong.game",
    "check clash.game",
    "review dash.game --source notes.txt",
    "explain dash.game",
    "odds dash.game",
    "moves dash.game --throw 1",
    "replay dash.record",
    "simulate dash.game --games 20",
    "simulate resign.game --games 20",
    "solve dash.game --throw 1",
    "compare dash.game --games 20 --skill",
    "compare race.game --games 200 --agents perfect",
    "replay race.record --judge perfect",
];

/// The first words of the lines under a heading of a command's help.
fn listed(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let entry = |line: &str| line.trim().split("  ").next().unwrap().to_owned();
    lines.take_while(|line| !line.is_empty()).map(entry).collect()
}

fn flags(found: &mut BTreeSet<String>) {
    for command in listed(&astragal(&["-h"]).stdout, "Commands:") {
        let help = astragal(&[&command, "-h"]).stdout;
        // What a value is called in the help is only wording.
        let names = listed(&help, "Options:").into_iter().filter(|it| !it.contains("--help"));
        let names =
            names.map(|it| it.split_once(" <").map_or(it.clone(), |it| it.0.to_owned() + " _"));
        found.extend(names.map(|name| format!("{command} {name}")));
        found.insert(command);
    }
}

/// Every path to a value, with its type.
fn keys(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| keys(&format!("{path}[]"), item, found));
            "array"
        }
        // Its keys are the game's own.
        Value::Object(_) if path.ends_with(".chosen") => "object",
        Value::Object(entries) => {
            return entries.iter().for_each(|(key, it)| keys(&format!("{path}.{key}"), it, found));
        }
    };
    found.insert(format!("{path}: {kind}"));
}

#[test]
fn the_commands_have_the_flags_keys_and_columns_that_are_promised() {
    let folder = Folder::new()
        .with("dash.game", DASH)
        .with("notes.txt", "They have two men each.")
        .with("paged.txt", "[Pg 3] They have two men each. The eel swims home.")
        .with("cited.game", include_str!("version_1/cited.game"))
        .with("wrong.game", format!("{DASH}{WRONG}"))
        .with("resign.game", format!("{DASH}action resign: lose\n"))
        .with("loose.game", LOOSE)
        .with("clash.game", CLASH)
        .with("race.game", RACE)
        .with("race.record", RACE_RECORD)
        .with("dash.record", RECORD);
    let mut found = BTreeSet::new();
    flags(&mut found);
    for call in CALLS {
        let words: Vec<&str> = call.split(' ').collect();
        let run = |format| folder.run(&[&words[..], &[format]].concat());
        let output = run("--json");
        let json = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
        keys(&format!("{} json ", words[0]), &json, &mut found);
        if found.contains(&format!("{} --csv", words[0])) {
            let table = run("--csv").stdout;
            let columns = table.lines().next().unwrap().split(',').zip(1..);
            found.extend(columns.map(|(name, at)| format!("{} csv {at:02} {name}", words[0])));
        }
    }
    let promised: BTreeSet<String> = PROMISED.lines().map(String::from).collect();
    let only_in = |a: &BTreeSet<_>, b| Vec::from_iter(a.difference(b).cloned()).join("\n");
    let (broken, new) = (only_in(&promised, &found), only_in(&found, &promised));
    assert!(broken.is_empty(), "these are promised, and are gone:\n{broken}");
    assert!(new.is_empty(), "add these to promises.txt, if they are to stay for good:\n{new}");
}

/// The compiler is the judge of this: it stops building if a signature or a trait of the library changes.
const _: fn(&Game, &Fall, &Outcome) = |game, fall, outcome| {
    fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
    fn is_key<T: Display + Eq + Hash>() {}
    fn is_error<T: std::error::Error>() {}
    fn yields<T>(_: impl Iterator<Item = T>) {}
    is_plain::<(Game, State, Fall, Move, Outcome, Choices, Error, Mistake, ChoiceError)>();
    _ = (is_key::<State>, is_key::<Move>, is_error::<Error>, is_error::<Mistake>);
    _ = (is_error::<ChoiceError>, Fall::to_string, Fall::eq, Outcome::eq, Choices::eq);

    let _: fn(Choices, &str, &str) -> Choices = Choices::with;
    let _: Choices = Choices::default().players(2usize);

    let _: fn(&str, &str, &Choices) -> Result<Game, Error> = Game::load;
    let _: fn(&str, &Choices) -> Result<Game, Error> = Game::bundled;
    let _: Result<Game, Error> = Game::load_with("", "", &Choices::default(), |_: &str| None);
    let _: (&str, usize, State) = (game.title(), game.players(), game.start());
    let _: fn(&Game, &str) -> Result<State, Error> = Game::position;
    yields::<&'static str>(Game::bundled_names());
    yields::<(&str, &str)>(game.readings());

    let state = game.start();
    let _: (usize, Vec<Fall>, Vec<Move>) = (state.seat(), state.falls(), state.moves());
    let _: (Option<Outcome>, bool) = (state.outcome(), state.is_stalled());
    let _: fn(&mut State, &Fall) -> Result<(), Error> = State::throw;
    let _: fn(&mut State, &Move) -> Result<(), Error> = State::play;
    let _: f64 = fall.probability();
    yields::<u32>(fall.values());
    let _: (&[u16], &[u16], bool) = (outcome.ranks(), outcome.scores(), outcome.is_draw());
    yields::<usize>(outcome.winners());

    let _: fn(Vec<Mistake>) -> Error = Error::Mistakes;
    let _: fn(ChoiceError) -> Error = Error::Choice;
    let _: [Error; 2] = [Error::UnknownGame(String::new()), Error::Illegal];
    let _: [fn(&Mistake) -> &str; 4] =
        [Mistake::code, Mistake::message, Mistake::hint, Mistake::file];
    let _: [fn(&Mistake) -> usize; 2] = [Mistake::line, Mistake::column];
    let _: [fn(&ChoiceError) -> &str; 2] = [ChoiceError::message, ChoiceError::hint];
};

/// Likewise for a game's file, and for what is made of it.
const _: fn(&astragal::Audit, &astragal::Finding, &astragal::RuleSheet, &astragal::Rule) =
    |audit, finding, sheet, rule| {
        use astragal::*;
        fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
        fn is_result<T: Display + serde::Serialize>() {}
        fn is_tag<T: Copy + Eq + Hash>() {}
        is_plain::<(GameFile, Audit, Finding, Severity, Verdict, RuleSheet, Rule, Refusal)>();
        is_plain::<(CheckOptions, DrawOptions, ReportOptions)>();
        _ = (is_result::<Audit>, is_result::<Finding>, is_result::<RuleSheet>);
        _ = (is_tag::<Severity>, is_tag::<Verdict>);

        let _: fn(&str, &str) -> GameFile = GameFile::new;
        let _: GameFile = GameFile::new_with("", "", |_: &str| None);
        let _: fn(&str) -> Result<GameFile, Error> = GameFile::bundled;
        let _: fn(GameFile, &str, &str) -> GameFile = GameFile::with_text;
        let _: fn(GameFile, &str, &str, &str) -> Result<GameFile, Error> = GameFile::with_text_of;
        let _: fn(GameFile, &str, &[u8]) -> GameFile = GameFile::with_file;
        let _: fn(&GameFile, &Choices) -> Result<References, Error> = GameFile::references;
        let _: fn(&References) -> String = References::bibtex;
        _ = is_result::<References>;
        let _: fn(&GameFile) -> &str = GameFile::title;
        let _: fn(&GameFile, &Choices) -> Result<Game, Error> = GameFile::game;

        let _: fn(&GameFile, &Choices, &CheckOptions) -> Result<Audit, Error> = GameFile::check;
        let _: CheckOptions = CheckOptions::default().strict(true).quick(true);
        let _: (bool, Vec<Finding>) = (audit.is_ok(), audit.findings());
        let _: fn(&Audit, &str, &str) -> Option<Verdict> = Audit::verdict;
        let _: [usize; 2] = [audit.citations_verified(), audit.examples_passed()];
        let _: [&str; 4] = [finding.code(), finding.message(), finding.hint(), finding.file()];
        let _: (Severity, usize, usize) = (finding.severity(), finding.line(), finding.column());
        _ = [Severity::Error, Severity::Warning, Severity::Note];
        _ = [Verdict::Unplayable, Verdict::Contradicts, Verdict::Emends, Verdict::Consistent];

        let _: fn(&GameFile, &Choices) -> Result<RuleSheet, Error> = GameFile::explain;
        let _: (Vec<Rule>, &[Mistake], String) = (sheet.rules(), sheet.faults(), sheet.markdown());
        let _: (&str, &str, Option<(&str, usize)>) = (rule.text(), rule.origin(), rule.statement());

        let _: fn(&GameFile, &Choices, &DrawOptions) -> Result<String, Error> = GameFile::draw;
        let _: fn(&State, &DrawOptions) -> String = State::draw;
        let _: fn(&State) -> String = State::diagram;
        let _: DrawOptions = DrawOptions::default().plain(true);
        let _: fn(&GameFile, &Choices, &ReportOptions) -> Result<String, Error> = GameFile::report;
        let options = ReportOptions::default().source_text(true).games(1u64).seed(1u64);
        let _: ReportOptions =
            options.max_throws(1u64).threads(1usize).patient(true).job(&Job::default());

        let _: fn(Refusal) -> Error = Error::Refused;
        let _: Error = Error::Cancelled;
        let _: fn(Refusal) -> Box<dyn std::error::Error> = Box::from;
        let _: [fn(&Refusal) -> &str; 2] = [Refusal::message, Refusal::hint];
    };

/// Likewise for the parts of a state and of a move, and for playthroughs.
const _: fn(&State, &Move, &astragal::Piece, &astragal::Playthrough) =
    |state, chosen, piece, played| {
        use astragal::*;
        fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
        fn is_key<T: Eq + Hash>() {}
        fn is_tag<T: Copy + Eq + Hash>() {}
        fn yields<T>(_: impl Iterator<Item = T>) {}
        is_plain::<(Piece, Place, Zone, MoveKind, Playthrough)>();
        _ = (is_key::<Piece>, is_key::<Place>, is_tag::<Zone>, is_tag::<MoveKind>);
        _ = (Place::to_string, Playthrough::to_string);

        let _: Vec<Piece> = state.pieces();
        yields::<u32>(state.hand());
        let _: (usize, &str, &Place, bool) =
            (piece.owner(), piece.kind(), piece.place(), piece.is_carried());
        yields::<&str>(piece.marks());
        yields::<(&str, u32)>(piece.counters());
        let _: (Zone, Option<&str>) = (piece.place().zone(), piece.place().space());
        _ = [Zone::Reserve, Zone::Board, Zone::Finished, Zone::Captured];

        let _: (MoveKind, Option<&Piece>, Option<&str>) =
            (chosen.kind(), chosen.piece(), chosen.action());
        let _: [Option<&Place>; 2] = [chosen.from(), chosen.to()];
        let _: (Option<u32>, usize) = (chosen.value(), chosen.count());
        _ = [MoveKind::Travel, MoveKind::Action, MoveKind::Pass, MoveKind::Throw];

        let _: fn(&Game, u64) -> Result<Playthrough, Error> = Game::playthrough;
        let _: (&State, u64) = (played.end(), played.throws());
        let _: fn(&Game) -> Result<String, Error> = Game::snapshot;
        let _: fn(&Game, &str, &str) -> Result<(), Error> = Game::check_snapshot;
    };

/// Likewise for what measures a game.
const _: fn(&astragal::Simulation, &astragal::Solution, &astragal::Comparison, &astragal::Job) =
    |run, solution, comparison, job| {
        use astragal::*;
        fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
        fn is_result<T: Display + serde::Serialize>() {}
        fn is_value<T: Copy + PartialEq>() {}
        is_plain::<(Odds, Simulation, Solution, Prospect, Comparison, Contrast, Candidate)>();
        is_plain::<(SimulateOptions, SolveOptions, CompareOptions, Agent, Estimate, Job)>();
        _ = (
            is_result::<Odds>,
            is_result::<Simulation>,
            is_result::<Solution>,
            is_result::<Comparison>,
        );
        _ = (is_value::<Agent>, is_value::<Estimate>, Agent::to_string);

        let _: ((u64, Option<u64>), bool) = (job.progress(), job.is_cancelled());
        let _: fn(&Job) = Job::cancel;
        let _: [fn(&Estimate) -> f64; 3] = [Estimate::mean, Estimate::low, Estimate::high];
        let _: fn(&Game) -> Odds = Game::odds;
        let _: fn(&Odds) -> Vec<(String, f64)> = Odds::throws;

        let _: fn(u8) -> Option<Agent> = Agent::search;
        let _: fn(&Game, &SimulateOptions) -> Result<Simulation, Error> = Game::simulate;
        let options = SimulateOptions::default().games(1u64).first_game(1u64).rotate(true);
        let options = options.agents(&[Agent::RANDOM, Agent::SEARCH, Agent::PERFECT]).seed(1u64);
        let _: SimulateOptions = options.max_throws(1u64).threads(1usize).patient(true).job(job);
        let _: [u64; 5] =
            [run.games(), run.games_planned(), run.draws(), run.stalled(), run.cut_off()];
        let _: ([&[u64]; 2], String) = ([run.wins(), run.agent_wins()], run.csv());
        let _: [Option<Estimate>; 2] = [run.win_share(0usize), run.throws()];

        let _: fn(&State, &SolveOptions) -> Result<Solution, Error> = State::solve;
        let _: SolveOptions =
            SolveOptions::default().best_play(true).max_memory(1u64).patient(true).job(job);
        let _: (Vec<(Move, Prospect)>, f64) = (solution.moves(), solution.precision());
        let prospect: Prospect = solution.prospect();
        let _: (&[f64], Option<f64>) = (prospect.wins(), prospect.throws());
        let _: [f64; 2] = [prospect.draw(), prospect.never_ends()];

        type Compared = Result<Comparison, Error>;
        let _: fn(&GameFile, &Choices, &CompareOptions) -> Compared = GameFile::compare;
        let _: fn(&GameFile, &[GameFile], &Choices, &CompareOptions) -> Compared =
            GameFile::compare_with;
        let options = CompareOptions::default().games(1u64).grid(&[""]).skill(true).seed(1u64);
        let _: CompareOptions = options.max_throws(1u64).threads(1usize).patient(true).job(job);
        let (contrasts, _): (&[Contrast], String) = (comparison.contrasts(), comparison.csv());
        let _: [&str; 2] = [contrasts[0].name(), contrasts[0].summary()];
        let row: &Candidate = &contrasts[0].candidates()[0];
        let _: (&str, &Choices, u64) = (row.name(), row.choices(), row.games());
        let _: (Option<Verdict>, Option<&str>) = (row.verdict(), row.fault());
        let _: [Option<Estimate>; 5] =
            [row.throws(), row.first_player(), row.unfinished(), row.drawn(), row.skill()];
    };

/// Likewise for a review.
const _: fn(&astragal::Review, &astragal::Question, &astragal::Answer) =
    |review, question, answer| {
        use astragal::*;
        fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
        fn serializes<T: serde::Serialize>() {}
        is_plain::<(Review, Question, Answer, ReviewOptions)>();
        _ = (serializes::<Review>, Question::to_string);

        let _: CheckOptions = CheckOptions::default().reviewed(true);
        let _: fn(&GameFile, &Choices, &ReviewOptions) -> Result<Review, Error> = GameFile::review;
        let _: ReviewOptions = ReviewOptions::default().reader("").line(1usize).every_rule(true);
        let _: (Vec<Question>, usize, Vec<Answer>) =
            (review.questions(), question.line(), question.answers());
        let _: (bool, &str, &str) = (answer.is_as_written(), answer.says(), answer.example());
    };

/// Likewise for kinship.
const _: fn() = || {
    use astragal::*;
    fn is_result<T: Clone + Debug + Display + serde::Serialize + Send + Sync + 'static>() {}
    _ = (is_result::<Differences>, is_result::<Neighbours>, is_result::<Suggestions>);
    let _: fn(&GameFile, &Choices, &GameFile, &Choices) -> Result<Differences, Error> =
        GameFile::diff;
    let _: fn(&GameFile, &Choices, usize) -> Result<Neighbours, Error> = GameFile::similar;
    let _: fn(&GameFile) -> Result<Suggestions, Error> = GameFile::suggest;
    let _: fn(&Game) -> Result<String, Error> = Game::short_snapshot;
};

#[test]
fn a_picture_can_be_monochrome_and_captioned() {
    let options = astragal::DrawOptions::default().monochrome(true).caption("Fig. 1 <a>");
    let game = astragal::GameFile::bundled("ur").unwrap();
    let picture = game.draw(&astragal::Choices::default(), &options).unwrap();
    let is_grey = |it: &str| it.starts_with("fff\"") || it[..2].repeat(3) == it[..6];
    assert!(picture.contains(">Fig. 1 &lt;a&gt;<") && picture.split("=\"#").skip(1).all(is_grey));
}

const _: fn() = || {
    use astragal::*;
    let _: SolveOptions = SolveOptions::default().precision(1e-6f64).threads(1usize);
    let _: SimulateOptions = SimulateOptions::default().watch(1u64);
    let _: CompareOptions = CompareOptions::default().agents(&[Agent::SEARCH]);
};
