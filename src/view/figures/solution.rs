//! The result of `solve`.

use super::{
    readings_json,
    table::{Account, Row, row},
};
use crate::{
    analysis::{MoveValue, Play, Prospect, Solution, counted},
    engine::{Engine, State},
    remedy::{Adviser, Remedy},
};
use serde_json::{Value, json};

const MOST_PLACES: usize = 10;

/// The decimal places that an error leaves standing.
fn sure_places(error: f64) -> usize {
    (1..=MOST_PLACES).take_while(|&places| error * 10f64.powi(places as i32) <= 1.0).count()
}

/// Rounded up to a power of ten: `1e-12`.
fn bound(error: f64) -> String {
    match error {
        ..=0.1 => format!("1e{}", error.max(1e-15).log10().ceil()),
        _ => format!("{error:.2}"),
    }
}

/// The best for whoever chooses comes first.
fn ranked<'a>(solution: &'a Solution, from: &State) -> Vec<&'a MoveValue> {
    let mut moves: Vec<&MoveValue> = solution.moves.iter().collect();
    // Rounding must not reorder moves that are worth the same.
    moves.sort_by_key(|it| -(it.prospect.wins[from.seat()] * 1e10).round() as i64);
    moves
}

pub fn account(
    heading: &str,
    engine: &Engine,
    from: &State,
    solution: &Solution,
    adviser: Adviser,
) -> Account {
    let (play, states) = (solution.play.name(), counted(solution.states, "state"));
    let mut title = format!("{heading} under {play} play: {states}\n");
    if from != engine.start() {
        title += &format!("From {}\n", engine.position(from));
    }
    let (names, values) = (names(solution), cells(solution, &solution.prospect));
    let figures: Vec<Row> =
        names.iter().zip(&values).map(|(name, value)| row([name, value])).collect();
    let mut tables = vec![(figures, "<>".into(), false)];
    if !solution.moves.is_empty() {
        let line = |it: &MoveValue| [vec![it.text.clone()], cells(solution, &it.prospect)].concat();
        let mut rows = vec![[vec![format!("P{}'s move", from.seat() + 1)], names].concat()];
        rows.extend(ranked(solution, from).into_iter().map(line));
        tables.push((rows, format!("<{}", ">".repeat(values.len())), true));
    }
    Account { title, tables, notes: notes(solution, adviser) }
}

/// Each figure that is not 0 throughout, by name.
fn chances(solution: &Solution, of: &Prospect) -> Vec<(String, f64)> {
    let all = || solution.moves.iter().map(|it| &it.prospect).chain([&solution.prospect]);
    let wins =
        of.wins.iter().enumerate().map(|(seat, &chance)| (format!("P{} wins", seat + 1), chance));
    let draw = all().any(|it| it.draw > 0.0).then(|| ("nobody wins".into(), of.draw));
    let never = all().any(|it| it.throws.is_none()).then(|| ("never ends".into(), of.never_ends));
    wins.chain(draw).chain(never).collect()
}

fn names(solution: &Solution) -> Row {
    let names = chances(solution, &solution.prospect).into_iter().map(|(name, _)| name);
    names.chain(["throws to come".into()]).collect()
}

fn cells(solution: &Solution, of: &Prospect) -> Row {
    let (places, throw_places) =
        (sure_places(solution.precision).max(2), sure_places(solution.throws_precision).min(6));
    let throws = of.throws.map_or("endless".into(), |throws| format!("{throws:.throw_places$}"));
    let chances = chances(solution, of).into_iter().map(|(_, chance)| format!("{chance:.places$}"));
    chances.chain([throws]).collect()
}

fn notes(solution: &Solution, adviser: Adviser) -> String {
    let mut notes = format!("Chances are within {} of the truth", bound(solution.precision));
    if solution.prospect.throws.is_some() {
        notes += &format!(", and throws within {}", bound(solution.throws_precision));
    }
    notes += ".\nThey were raised from 0 without ever overshooting, and together they now come that close to 1.\n";
    if solution.play == Play::Best
        && solution.prospect.throws.is_some()
        && solution.asked.is_some_and(|it| it > 1e-11)
    {
        notes += "The throws are those of the play that was found. Between moves that are closer than that, a finer precision may choose otherwise.\n";
    }
    let expected = solution.asked.unwrap_or(0.0).max(1e-9);
    if solution.shortfall > expected {
        notes += "A side can make sure of a higher chance than it gets here: among moves that are equally good for it, it prefers to wait.\n";
    }
    if solution.precision - solution.shortfall > expected {
        let remedy = adviser.say(Remedy::WaitForPrecision);
        notes += &format!("The work ran out before they came closer; {remedy}.\n");
    }
    if solution.capped {
        notes +=
            "In some states a hand, a value or a counter reaches its cap, and goes no higher.\n";
    }
    notes
}

pub fn json(engine: &Engine, from: &State, solution: &Solution) -> Value {
    let with_prospect = |mut object: Value, prospect: &Prospect| {
        object["win_probability"] = json!(prospect.wins);
        object["draw_probability"] = json!(prospect.draw);
        object["never_ends_probability"] = json!(prospect.never_ends);
        object["expected_throws"] = json!(prospect.throws);
        object
    };
    let of_move = |it: &MoveValue| with_prospect(json!({ "move": it.text }), &it.prospect);
    let about = json!({
        "game": engine.rules.title,
        "chosen": readings_json(&engine.rules.chosen),
        "play": solution.play.name(),
        "position": engine.position(from),
        "states": solution.states,
        "precision": solution.precision,
        "throws_precision": solution.throws_precision,
        "capped": solution.capped,
    });
    let mut all = with_prospect(about, &solution.prospect);
    all["moves"] = ranked(solution, from).into_iter().map(of_move).collect();
    all
}
