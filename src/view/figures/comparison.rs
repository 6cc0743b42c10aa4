//! The result of `compare`.

use super::{
    disagreement,
    measures::{self, key, title, watching_notes},
    readings_json,
    simulation::play,
    table::{self, Row, aligned, estimate_cells, row},
};
use crate::{
    analysis::{
        Agent, Candidate, Change, Comparison, Figures, Group, Measure, Prospect, SKILLED, Weight,
        counted, grouped,
    },
    remedy::Remedy,
    syntax::printable,
};
use serde_json::{Value, json};

fn weight_key(weight: Weight) -> &'static str {
    match weight {
        Weight::Unknown => "unknown",
        Weight::Noise => "noise",
        Weight::Small => "small",
        Weight::Large => "large",
        Weight::Decisive => "decisive",
    }
}

/// What a group comes to, in words that follow its name: `matters little: with ...`.
pub fn finding(group: &Group) -> String {
    let gist = match group.weight() {
        Weight::Unknown => "cannot be weighed: fewer than two of its options were played",
        Weight::Noise => "makes no difference beyond the noise",
        Weight::Small => "matters a little",
        Weight::Large => "matters",
        Weight::Decisive => "decides whether the game works",
    };
    match group.largest_change() {
        Some(change) => {
            let figures = change.candidate.figures.as_ref();
            let all_stall = figures.is_ok_and(|it| it.tally.cut_off == 0 && it.tally.stalled > 0);
            format!("{gist}: with `{}`, {}", change.candidate.name, in_words(&change, all_stall))
        }
        None => gist.into(),
    }
}

pub(super) fn share(share: f64) -> String {
    match 100.0 * share {
        0.0 => "none".into(),
        tiny @ ..0.1 => format!("{tiny:.3}%"),
        percent => format!("{percent:.1}%"),
    }
}

pub(super) fn in_words(change: &Change, all_stall: bool) -> String {
    let (from, to) = (share(change.from.mean), share(change.to.mean));
    match change.measure {
        Measure::Length => match change.to.mean / change.from.mean {
            ratio @ 2.0.. if ratio.is_finite() => format!("games are {ratio:.1} times as long"),
            1.0 => "games are no longer".into(),
            ratio @ 1.0..2.0 => format!("games are {} longer", share(ratio - 1.0)),
            ratio @ ..1.0 => format!("games are {} shorter", share(1.0 - ratio)),
            _ => "games are longer".into(),
        },
        Measure::FirstPlayer => format!("P1 wins {to} of games, against {from}"),
        Measure::Unfinished => {
            format!(
                "{to} of games {}, against {from}",
                if all_stall { "stall" } else { "do not end" }
            )
        }
        Measure::Draws => format!("{to} of games are drawn, against {from}"),
        Measure::Skill => format!("skill wins {to} of games, against {from}"),
        Measure::LeadChanges
        | Measure::Comebacks
        | Measure::RealChoice
        | Measure::Points
        | Measure::Minutes => {
            unreachable!("these rank no reading")
        }
    }
}

fn candidates(comparison: &Comparison) -> impl Iterator<Item = &Candidate> + Clone {
    comparison.groups.iter().flat_map(|group| &group.candidates)
}

/// The measures that have something to show: those that rank a reading, and those of the course of play.
pub fn measures(comparison: &Comparison) -> [Vec<Measure>; 2] {
    let figures = || candidates(comparison).flat_map(|it| &it.figures);
    let is_shown = |&measure: &Measure| {
        let is_usual =
            matches!(measure, Measure::Length | Measure::FirstPlayer | Measure::Unfinished);
        is_usual
            || figures()
                .filter_map(|it| it.get(measure))
                .any(|it| measure != Measure::Draws || it.mean > 0.0)
    };
    [Measure::RANKING, Measure::WATCHED].map(|all| all.into_iter().filter(is_shown).collect())
}

/// A candidate's figure with its margin.
pub fn cell(candidate: &Candidate, measure: Measure) -> String {
    measures::cell(measure, candidate.figures.as_ref().ok().and_then(|it| it.get(measure)))
}

pub(super) fn label(candidate: &Candidate) -> String {
    match &candidate.options[..] {
        [(reading, option)] => format!("{reading}={option}"),
        _ => candidate.name.clone(),
    }
}

pub fn text(heading: &str, comparison: &Comparison) -> String {
    let (games, plan) = (counted(comparison.games, "game"), &comparison.method.plan);
    let finding = |group: &Group| {
        let name = match group.candidates.iter().all(|it| it.options.len() == 1) {
            true if group.is_variant => format!("The variant `{}`", group.name),
            true => format!("`{}`", group.name),
            false => "The choice".into(),
        };
        format!("{name} {}.\n", finding(group))
    };
    let [ranking, watched] = measures(comparison);
    let mut parts = vec![
        format!("{heading}: {games} of {} for each row, seed {}\n", play(plan), plan.seed),
        comparison.groups.iter().map(finding).collect(),
        disagreement::all(comparison),
        aligned(&rows(comparison, &ranking, true), "<<>>>>>"),
    ];
    parts.extend(
        (!watched.is_empty()).then(|| aligned(&rows(comparison, &watched, false), "<<>>>>>")),
    );
    parts.extend([aligned(&exact_rows(comparison), "<>>>>"), notes(comparison)]);
    parts.retain(|it| !it.is_empty());
    printable(&parts.join("\n"))
}

fn option_name(candidate: &Candidate) -> String {
    format!("  {}{}", candidate.name, if candidate.is_default { " (default)" } else { "" })
}

fn rows(comparison: &Comparison, measures: &[Measure], shows_verdicts: bool) -> Vec<Row> {
    let verdict = |of: &Candidate| of.verdict.clone().filter(|_| shows_verdicts);
    let has_verdicts = candidates(comparison).any(|it| verdict(it).is_some());
    let mut rows = vec![row(["", if has_verdicts { "Verdict" } else { "" }])];
    rows[0].extend(measures.iter().map(|&measure| format!("{}  ", title(measure))));
    for group in &comparison.groups {
        rows.push(row([&group.name]));
        for candidate in &group.candidates {
            let mut line = vec![option_name(candidate), verdict(candidate).unwrap_or_default()];
            line.extend(measures.iter().map(|&measure| {
                let mark = if group.change(candidate, measure).is_some() { '*' } else { ' ' };
                format!("{} {mark}", cell(candidate, measure))
            }));
            rows.push(line);
        }
    }
    rows
}

/// As the sampled figures are defined, but with play that never ends for what is unfinished.
fn exact_figures(exact: &Prospect) -> [(Measure, Option<f64>); 4] {
    let won = 1.0 - exact.draw - exact.never_ends;
    [
        (Measure::Length, exact.throws),
        (Measure::FirstPlayer, (won > 1e-3).then(|| (exact.wins[0] / won).min(1.0))),
        (Measure::Unfinished, Some(exact.never_ends)),
        (Measure::Draws, Some(exact.draw)),
    ]
}

/// With a heading; none if no candidate was solved.
pub fn exact_rows(comparison: &Comparison) -> Vec<Row> {
    let play =
        if comparison.method.is_random() { "Exact, random play" } else { "Exact, best play" };
    let mut rows = vec![row([play, "Throws", "P1 wins", "Never ends", "Drawn"])];
    let line = |candidate: &Candidate| {
        let cells =
            exact_figures(candidate.figures.as_ref().ok()?.exact.as_ref()?).map(|it| match it {
                (Measure::Length, Some(throws)) => format!("{throws:.3}"),
                (_, None) => "-".into(),
                (_, Some(0.0)) => "none".into(),
                (_, Some(share)) => format!("{:.3}%", 100.0 * share),
            });
        Some([vec![option_name(candidate)], cells.into()].concat())
    };
    for group in &comparison.groups {
        let lines = Vec::from_iter(group.candidates.iter().filter_map(line));
        rows.extend((!lines.is_empty()).then(|| row([&group.name])).into_iter().chain(lines));
    }
    if rows.len() > 1 { rows } else { vec![] }
}

/// Of the games behind the figures of the course of play.
pub fn watching(comparison: &Comparison) -> String {
    let tallies = candidates(comparison).flat_map(|it| &it.figures).map(|it| &it.tally);
    let fewest =
        tallies.clone().filter(|it| it.watched.games < it.games).map(|it| it.watched.games).min();
    let first = fewest.map(|it| {
        format!("The course of play is of the first games of each row, {} or more.\n", grouped(it))
    });
    let comebacks = "A comeback is a win for a side that did not lead at half-way. Real choice is a share of the turns.\n";
    match measures(comparison)[1].is_empty() {
        true => String::new(),
        false => format!("{comebacks}{}{}", first.unwrap_or_default(), watching_notes(tallies)),
    }
}

/// Words that follow the name of a candidate that is played as a match.
pub fn as_match(candidate: &Candidate) -> Option<String> {
    let tally = &candidate.figures.as_ref().ok()?.tally;
    let games =
        tally.mean(tally.match_games?).map(|it| format!(", of {:.1} games on average", it.mean));
    Some(format!("is a match{}; its figures are for whole matches", games.unwrap_or_default()))
}

fn notes(comparison: &Comparison) -> String {
    let mut notes = String::new();
    for group in &comparison.groups {
        for candidate in &group.candidates {
            let name = label(candidate);
            match &candidate.figures {
                Err(unplayed) => {
                    notes += &format!("`{name}` {}.\n", unplayed.reason(comparison.method.adviser))
                }
                Ok(figures) if figures.tally.games < comparison.games => {
                    let games = counted(figures.tally.games, "game");
                    notes += &format!("`{name}` had only {games}, as they take so long.\n");
                }
                Ok(_) => {}
            }
            notes.extend(as_match(candidate).map(|it| format!("`{name}` {it}.\n")));
        }
    }
    notes += "* differs from the first row of its group beyond the noise. ± gives the 95% confidence interval.\n";
    notes += &format!(
        "Wins are shares of the games that were won. Unfinished games stalled, or were cut off after {}.\n",
        counted(comparison.method.plan.max_throws, "throw")
    );
    if comparison.method.skill {
        notes += &format!("Skill is `{SKILLED}` against random players, with seats rotated.\n");
    }
    notes += &watching(comparison);
    if comparison.method.is_random() {
        notes += &format!(
            "Random play can mislead; {}.\n",
            comparison.method.adviser.say(Remedy::CompareSkilled)
        );
    }
    notes
}

fn add_figures(option: &mut Value, figures: Option<&Figures>) {
    for measure in Measure::RANKING.into_iter().chain(Measure::WATCHED) {
        option[key(measure)] = json!(figures.and_then(|it| it.get(measure)));
    }
    option["watched"] = json!(figures.map_or(0, |it| it.tally.watched.games));
    let exact =
        |it| Value::from_iter(exact_figures(it).map(|(measure, figure)| (key(measure), figure)));
    option["exact"] = json!(figures.and_then(|it| it.exact.as_ref()).map(exact));
}

pub fn json(title: &str, comparison: &Comparison) -> Value {
    let option = |group: &Group, candidate: &Candidate| {
        let figures = candidate.figures.as_ref().ok();
        let differs = |all: [Measure; 5]| {
            Vec::from_iter(
                all.into_iter().filter(|&it| group.change(candidate, it).is_some()).map(key),
            )
        };
        let mut option = json!({
            "name": candidate.name,
            "chosen": readings_json(&candidate.options),
            "default": candidate.is_default,
            "verdict": candidate.verdict,
            "fault": candidate.figures.as_ref().err().map(|it| it.reason(comparison.method.adviser)),
            "games": figures.map_or(0, |it| it.tally.games),
            "draws": figures.map_or(0, |it| it.tally.draws),
            "stalled": figures.map_or(0, |it| it.tally.stalled),
            "cut_off": figures.map_or(0, |it| it.tally.cut_off),
            "match_games": figures.and_then(|it| it.tally.mean(it.tally.match_games?)),
            "differs": differs(Measure::RANKING),
            "course_differs": differs(Measure::WATCHED),
        });
        add_figures(&mut option, figures);
        option["random"] = json!(figures.and_then(|it| it.random.as_deref()).map(|random| {
            let mut all = json!({ "games": random.tally.games });
            add_figures(&mut all, Some(random));
            all
        }));
        option
    };
    let reading = |group: &Group| {
        json!({
            "name": group.name,
            "variant": group.is_variant,
            "weight": weight_key(group.weight()),
            "finding": finding(group),
            "disagreements": disagreement::of_group(group),
            "options": group.candidates.iter().map(|it| option(group, it)).collect::<Vec<_>>(),
        })
    };
    let readings: Vec<Value> = comparison.groups.iter().map(reading).collect();
    let plan = &comparison.method.plan;
    let agents = Vec::from_iter(plan.agents.iter().map(Agent::to_string));
    let agents = if agents.is_empty() { vec![Agent::Random.to_string()] } else { agents };
    json!({ "game": title, "agents": agents, "seed": plan.seed, "readings": readings })
}

pub fn csv(comparison: &Comparison) -> String {
    let mut rows = vec![row(["reading", "weight", "option", "verdict", "games"])];
    let columns = |measure| ["", "_low", "_high"].map(|end| format!("{}{end}", key(measure)));
    rows[0].extend(Measure::RANKING.into_iter().chain(Measure::WATCHED).flat_map(columns));
    for group in &comparison.groups {
        for candidate in &group.candidates {
            let figures = candidate.figures.as_ref().ok();
            let games = figures.map_or(0, |it| it.tally.games).to_string();
            let verdict = candidate.verdict.as_deref().unwrap_or_default();
            let mut line =
                row([&group.name, weight_key(group.weight()), &candidate.name, verdict, &games]);
            let cells = |measure| estimate_cells(figures.and_then(|it| it.get(measure)));
            line.extend(Measure::RANKING.into_iter().chain(Measure::WATCHED).flat_map(cells));
            rows.push(line);
        }
    }
    table::csv(&rows)
}
