//! The result of `simulate`.

use super::{
    measures::{self, watching_notes},
    numbers::{amount, percent},
    readings_json,
    table::{self, Account, Row, estimate_cells, row},
};
use crate::{
    analysis::{Agent, Bar, Estimate, GivingUp, Measure, Plan, Sum, Tally, Wear, counted, grouped},
    remedy::{Adviser, Remedy},
    rules::Rules,
    syntax::printable,
    view::text::paragraph,
};
use serde_json::{Value, json};

const BARS: u64 = 14;
const BAR_WIDTH: f64 = 40.0;

pub fn account(
    heading: &str,
    plan: &Plan,
    tally: &Tally,
    giving_up: Option<&GivingUp>,
    adviser: Adviser,
) -> Account {
    let from = match plan.first_game {
        0 => String::new(),
        first => format!(", from game {first}"),
    };
    let (games, noun) = (tally.counted(tally.games), tally.noun());
    let title = format!("{heading}: {games} of {}, seed {}{from}\n", play(plan), plan.seed);
    let mut tables = vec![(results(plan, tally), "<>><".into(), true)];
    if tally.ended() > 0 {
        tables.extend([(means(tally), "<><".into(), true), (bars(tally), ">><".into(), true)]);
    }
    tables.extend((tally.watched.ended > 0).then(|| (course(tally), "<><".into(), true)));
    let mut notes = String::from("± gives the 95% confidence interval.\n");
    notes += &watching_notes([tally].into_iter());
    if let Some(found) = giving_up {
        let said =
            format!("These figures may mislead, since {}; {}.", found.message(), GivingUp::CURE);
        notes += &printable(&paragraph("", &said));
    }
    if tally.stalled > 0 {
        notes += &format!("A {noun} is stalled when nobody can ever move again.\n");
    }
    if tally.cut_off > 0 {
        let most = counted(plan.max_throws, "throw");
        notes +=
            &format!("A {noun} is cut off after {most}; {}.\n", adviser.say(Remedy::RaiseCutOff));
    }
    if tally.capped > 0 {
        let games = tally.counted(tally.capped);
        notes += &format!(
            "In {games} a hand, a value or a counter reached its cap, and went no higher.\n"
        );
    }
    Account { title, tables, notes }
}

/// `random play`, `search against random`
pub fn play(plan: &Plan) -> String {
    let first = plan.agents.first().unwrap_or(&Agent::Random);
    if plan.agents.iter().all(|agent| agent == first) {
        return format!("{first} play");
    }
    let names: Vec<String> = plan.agents.iter().map(Agent::to_string).collect();
    names.join(" against ") + if plan.rotate { ", seats rotated" } else { "" }
}

pub fn play_and_seed(plan: &Plan) -> String {
    format!("{}, seed {}", play(plan), plan.seed)
}

fn results(plan: &Plan, tally: &Tally) -> Vec<Row> {
    let line = |name: &str, count: u64| match count {
        0 => row([name, "0"]),
        _ => row([name, &grouped(count), &percent(tally.share(count))]),
    };
    let mut rows = vec![row(["Result", heading(tally), "Share"])];
    if plan.rotate {
        let agents = plan.agents.iter().zip(&tally.agent_wins);
        rows.extend(agents.map(|(agent, &wins)| line(&format!("{agent} wins"), wins)));
    }
    for (seat, (&wins, &points)) in tally.wins.iter().zip(&tally.points).enumerate() {
        let mut line = line(&format!("P{} wins", seat + 1), wins);
        line.extend((wins > 0 && tally.points != tally.wins).then(|| counted(points, "point")));
        rows.push(line);
    }
    let others = [("drawn", tally.draws), ("stalled", tally.stalled), ("cut off", tally.cut_off)];
    rows.extend(others.map(|(name, count)| line(name, count)));
    rows
}

fn heading(tally: &Tally) -> &'static str {
    if tally.match_games.is_some() { "Matches" } else { "Games" }
}

fn sums(tally: &Tally) -> impl Iterator<Item = (&'static str, Sum)> {
    let Tally { throws, turns, captures, choices, match_games, .. } = *tally;
    let sums = [("throws", throws), ("turns", turns), ("captures", captures), ("choices", choices)];
    match_games.map(|sum| ("match_games", sum)).into_iter().chain(sums)
}

fn means(tally: &Tally) -> Vec<Row> {
    let title = if tally.ended() < tally.games { " that ended" } else { "" };
    let mut rows = vec![row([&format!("In a {}{title}", tally.noun()), "Mean"])];
    for (name, sum) in sums(tally) {
        let spread = tally.deviation(sum).map(|it| format!("standard deviation {it:.1}"));
        rows.push(row([
            name.trim_start_matches("match_"),
            &amount(tally.mean(sum)),
            &spread.unwrap_or_default(),
        ]));
    }
    rows.push(row(["choices a turn", &amount(tally.choices_a_turn())]));
    rows
}

/// What was seen in the games that were watched.
fn course(tally: &Tally) -> Vec<Row> {
    let watched = match tally.watched.games {
        all if all == tally.games => "The course of play".into(),
        first => format!("In the first {}", tally.counted(first)),
    };
    let line = |measure: Measure| {
        let found = measure.of(tally)?;
        let length = if measure.is_share() { (BAR_WIDTH * found.mean).round() as usize } else { 0 };
        Some(row([
            measures::name(measure),
            &measures::cell(measure, Some(found)),
            &"█".repeat(length),
        ]))
    };
    [row([&watched, "Mean"])]
        .into_iter()
        .chain(Measure::WATCHED.into_iter().filter_map(line))
        .collect()
}

fn bars(tally: &Tally) -> Vec<Row> {
    let bars = tally.histogram(BARS);
    let tallest = bars.iter().map(|bar| bar.games).max().unwrap_or(1);
    let line = |bar: &Bar| {
        let length = (BAR_WIDTH * bar.games as f64 / tallest as f64).round() as usize;
        row([&bar_label(bar), &grouped(bar.games), &"█".repeat(length)])
    };
    [row(["Throws", heading(tally)])].into_iter().chain(bars.iter().map(line)).collect()
}

/// `7`, `10-19`, `200+`
fn bar_label(bar: &Bar) -> String {
    match bar.most {
        Some(most) if most == bar.least => most.to_string(),
        Some(most) => format!("{}-{most}", bar.least),
        None => format!("{}+", bar.least),
    }
}

fn lengths(tally: &Tally) -> impl Iterator<Item = (usize, u64)> {
    tally.lengths.iter().copied().enumerate().filter(|&(_, games)| games > 0)
}

fn spaces<'a>(rules: &'a Rules, tally: &'a Tally) -> impl Iterator<Item = (&'a str, [u64; 3])> {
    let spaces = rules.board.spaces.iter().zip(&tally.watched.spaces);
    spaces.map(|(space, sums)| (space.name.as_str(), sums.map(|it| it.total)))
}

pub fn json(rules: &Rules, plan: &Plan, tally: &Tally, giving_up: Option<&GivingUp>) -> Value {
    let shares = |counts: &[u64]| counts.iter().map(|&it| tally.share(it)).collect::<Vec<_>>();
    let agent = |at: usize| plan.agents.get(at).unwrap_or(&Agent::Random).to_string();
    let mut all = json!({
        "game": rules.title,
        "chosen": readings_json(&rules.chosen),
        "agents": (0..tally.wins.len()).map(agent).collect::<Vec<_>>(),
        "seed": plan.seed,
        "first_game": plan.first_game,
        "games": tally.games,
        "wins": tally.wins,
        "agent_wins": tally.agent_wins,
        "points": tally.points,
        "draws": tally.draws,
        "stalled": tally.stalled,
        "cut_off": tally.cut_off,
        "capped": tally.capped,
        "giving_up": giving_up.map(|it| json!({ "action": it.action, "games": it.games, "tried": it.tried })),
        "shares": {
            "wins": shares(&tally.wins),
            "agent_wins": shares(&tally.agent_wins),
            "draws": tally.share(tally.draws),
            "stalled": tally.share(tally.stalled),
            "cut_off": tally.share(tally.cut_off),
        },
    });
    let estimate = |it: Option<Estimate>| json!({ "mean": it.map(|it| it.mean), "low": it.map(|it| it.low), "high": it.map(|it| it.high) });
    for (name, sum) in sums(tally) {
        all[name] = estimate(tally.mean(sum));
        all[name]["deviation"] = json!(tally.deviation(sum));
        all[name]["total"] = json!(sum.total);
    }
    all["choices_a_turn"] = estimate(tally.choices_a_turn());
    all["watched"] = json!(tally.watched.games);
    for measure in Measure::WATCHED {
        all[measures::key(measure)] = json!(measure.of(tally));
    }
    let space = |(name, counts): (&str, [u64; 3])| {
        let counts = Wear::ALL.iter().zip(counts).map(|(wear, count)| (wear.name(), json!(count)));
        Value::from_iter([("name", json!(name))].into_iter().chain(counts))
    };
    all["spaces"] = spaces(rules, tally).map(space).collect();
    all["histogram"] =
        lengths(tally).map(|(throws, games)| json!({ "throws": throws, "games": games })).collect();
    all
}

pub fn csv(rules: &Rules, plan: &Plan, tally: &Tally) -> String {
    let mut rows = vec![row(["measure", "of", "total", "mean", "low", "high"])];
    let mut add = |measure: &str, of: &str, total: u64, estimate: Option<Estimate>| {
        let [mean, low, high] = estimate_cells(estimate);
        rows.push(row([measure, of, &total.to_string(), &mean, &low, &high]));
    };
    add("games", "", tally.games, None);
    for (seat, (&wins, &points)) in tally.wins.iter().zip(&tally.points).enumerate() {
        add("wins", &format!("P{}", seat + 1), wins, tally.share(wins));
        add("points", &format!("P{}", seat + 1), points, None);
    }
    for (agent, &wins) in plan.agents.iter().zip(&tally.agent_wins).filter(|_| plan.rotate) {
        add("agent_wins", &agent.to_string(), wins, tally.share(wins));
    }
    let Tally { draws, stalled, cut_off, capped, .. } = *tally;
    for (name, count) in
        [("draws", draws), ("stalled", stalled), ("cut_off", cut_off), ("capped", capped)]
    {
        add(name, "", count, tally.share(count));
    }
    for (name, sum) in sums(tally) {
        add(name, "", sum.total, tally.mean(sum));
    }
    add("choices_a_turn", "", tally.choices.total, tally.choices_a_turn());
    for (throws, games) in lengths(tally) {
        add("histogram", &throws.to_string(), games, Estimate::share(games, tally.ended()));
    }
    add("watched", "", tally.watched.games, None);
    for (name, counts) in spaces(rules, tally) {
        Wear::ALL
            .iter()
            .zip(counts)
            .for_each(|(wear, count)| add(&format!("space_{}", wear.name()), name, count, None));
    }
    for measure in Measure::WATCHED.into_iter().filter(|it| it.of(tally).is_some()) {
        let [mean, low, high] = estimate_cells(measure.of(tally));
        rows.push(row([measures::key(measure), "", "", &mean, &low, &high]));
    }
    table::csv(&rows)
}
