//! The result of `compare`.

use super::{
    numbers::{amount, percent},
    readings_json,
    table::{self, Row, aligned, estimate_cells, row},
};
use crate::{
    analysis::{Candidate, Change, Comparison, Group, Measure, SKILLED, Weight, counted},
    syntax::printable,
};
use serde_json::{Value, json};

/// A measure's heading in a table.
pub fn title(measure: Measure) -> &'static str {
    match measure {
        Measure::Length => "Throws",
        Measure::FirstPlayer => "P1 wins",
        Measure::Unfinished => "Unfinished",
        Measure::Draws => "Drawn",
        Measure::Skill => "Skill wins",
    }
}

fn key(measure: Measure) -> &'static str {
    match measure {
        Measure::Length => "throws",
        Measure::FirstPlayer => "first_player",
        Measure::Unfinished => "unfinished",
        Measure::Draws => "drawn",
        Measure::Skill => "skill",
    }
}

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
        Some(change) => format!("{gist}: with `{}`, {}", change.candidate.name, in_words(&change)),
        None => gist.into(),
    }
}

fn in_words(change: &Change) -> String {
    let share = |share: f64| match 100.0 * share {
        0.0 => "none".into(),
        tiny @ ..0.1 => format!("{tiny:.3}%"),
        percent => format!("{percent:.1}%"),
    };
    let (from, to) = (share(change.from.mean), share(change.to.mean));
    match change.measure {
        Measure::Length => match change.to.mean / change.from.mean {
            ratio @ 2.0.. if ratio.is_finite() => format!("games are {ratio:.1} times as long"),
            ratio @ 1.0..2.0 => format!("games are {} longer", share(ratio - 1.0)),
            ratio @ ..1.0 => format!("games are {} shorter", share(1.0 - ratio)),
            _ => "games are longer".into(),
        },
        Measure::FirstPlayer => format!("P1 wins {to} of games, against {from}"),
        Measure::Unfinished => {
            let figures = change.candidate.figures.as_ref();
            let all_stall = figures.is_ok_and(|it| it.tally.cut_off == 0 && it.tally.stalled > 0);
            format!(
                "{to} of games {}, against {from}",
                if all_stall { "stall" } else { "do not end" }
            )
        }
        Measure::Draws => format!("{to} of games are drawn, against {from}"),
        Measure::Skill => format!("skill wins {to} of games, against {from}"),
    }
}

fn candidates(comparison: &Comparison) -> impl Iterator<Item = &Candidate> {
    comparison.groups.iter().flat_map(|group| &group.candidates)
}

/// The measures that have something to show.
pub fn measures(comparison: &Comparison) -> Vec<Measure> {
    let mut figures = candidates(comparison).flat_map(|it| &it.figures);
    let has_draws = figures.any(|it| it.tally.draws > 0);
    let is_shown = |measure: &Measure| match measure {
        Measure::Draws => has_draws,
        Measure::Skill => comparison.method.skill,
        Measure::Length | Measure::FirstPlayer | Measure::Unfinished => true,
    };
    Measure::ALL.into_iter().filter(is_shown).collect()
}

/// A candidate's figure with its margin.
pub fn cell(candidate: &Candidate, measure: Measure) -> String {
    match (measure, candidate.figures.as_ref().ok().and_then(|it| it.get(measure))) {
        (Measure::Length, length) => amount(length),
        (Measure::Unfinished | Measure::Draws, Some(share)) if share.mean == 0.0 => "none".into(),
        (_, share) => percent(share),
    }
}

pub fn text(heading: &str, comparison: &Comparison) -> String {
    let (games, seed) = (counted(comparison.games, "game"), comparison.method.plan.seed);
    let finding = |group: &Group| {
        let name = match group.candidates.iter().all(|it| it.options.len() == 1) {
            true if group.is_variant => format!("The variant `{}`", group.name),
            true => format!("`{}`", group.name),
            false => "The choice".into(),
        };
        format!("{name} {}.\n", finding(group))
    };
    printable(
        &[
            format!("{heading}: {games} of random play for each row, seed {seed}\n"),
            comparison.groups.iter().map(finding).collect(),
            aligned(&rows(comparison), "<<>>>>>"),
            notes(comparison),
        ]
        .join("\n"),
    )
}

fn rows(comparison: &Comparison) -> Vec<Row> {
    let measures = measures(comparison);
    let has_verdicts = candidates(comparison).any(|it| it.verdict.is_some());
    let mut rows = vec![row(["", if has_verdicts { "Verdict" } else { "" }])];
    rows[0].extend(measures.iter().map(|&measure| format!("{}  ", title(measure))));
    for group in &comparison.groups {
        rows.push(row([&group.name]));
        for candidate in &group.candidates {
            let name = format!(
                "  {}{}",
                candidate.name,
                if candidate.is_default { " (default)" } else { "" }
            );
            let mut line = row([&name, candidate.verdict.as_deref().unwrap_or_default()]);
            line.extend(measures.iter().map(|&measure| {
                let mark = if group.change(candidate, measure).is_some() { '*' } else { ' ' };
                format!("{} {mark}", cell(candidate, measure))
            }));
            rows.push(line);
        }
    }
    rows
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
            let name = match &candidate.options[..] {
                [(reading, option)] => format!("{reading}={option}"),
                _ => candidate.name.clone(),
            };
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
    notes
}

pub fn json(title: &str, comparison: &Comparison) -> Value {
    let option = |group: &Group, candidate: &Candidate| {
        let figures = candidate.figures.as_ref().ok();
        let differs = Measure::ALL.into_iter().filter(|&it| group.change(candidate, it).is_some());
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
            "differs": differs.map(key).collect::<Vec<_>>(),
        });
        for measure in Measure::ALL {
            option[key(measure)] = json!(figures.and_then(|it| it.get(measure)));
        }
        option
    };
    let reading = |group: &Group| {
        json!({
            "name": group.name,
            "variant": group.is_variant,
            "weight": weight_key(group.weight()),
            "finding": finding(group),
            "options": group.candidates.iter().map(|it| option(group, it)).collect::<Vec<_>>(),
        })
    };
    let readings: Vec<Value> = comparison.groups.iter().map(reading).collect();
    json!({ "game": title, "seed": comparison.method.plan.seed, "readings": readings })
}

pub fn csv(comparison: &Comparison) -> String {
    let mut rows = vec![row(["reading", "weight", "option", "verdict", "games"])];
    let columns = |measure| ["", "_low", "_high"].map(|end| format!("{}{end}", key(measure)));
    rows[0].extend(Measure::ALL.into_iter().flat_map(columns));
    for group in &comparison.groups {
        for candidate in &group.candidates {
            let figures = candidate.figures.as_ref().ok();
            let games = figures.map_or(0, |it| it.tally.games).to_string();
            let verdict = candidate.verdict.as_deref().unwrap_or_default();
            let mut line =
                row([&group.name, weight_key(group.weight()), &candidate.name, verdict, &games]);
            let cells = |measure| estimate_cells(figures.and_then(|it| it.get(measure)));
            line.extend(Measure::ALL.into_iter().flat_map(cells));
            rows.push(line);
        }
    }
    table::csv(&rows)
}
