//! Charts of what each reading does to the game: a row to an option, and a column to a measure.

use super::{account::table, note, prose};
use crate::{
    analysis::{Candidate, Comparison, Estimate, Group, Measure, grouped},
    view::{
        figures::{
            comparison::{as_match, cell, exact_rows, finding, measures, watching},
            disagreement,
            measures::title,
            simulation::play,
        },
        svg::Axis,
    },
};
use maud::{Markup, html};

pub fn charts(comparison: &Comparison) -> Markup {
    let all_end = estimates(comparison, Measure::Unfinished).all(|it| it.mean == 0.0);
    let [mut ranking, watched] = measures(comparison);
    ranking.retain(|&measure| measure != Measure::Unfinished || !all_end);
    let (games, plan, exact) = (comparison.games, &comparison.method.plan, exact_rows(comparison));
    html! {
        @for line in disagreement::all(comparison).lines() { p { (prose(line)) } }
        (chart(comparison, &ranking, true))
        p.a-note {
            "Games of " (play(plan)) " for each row: " (grouped(games)) ", from seed " (plan.seed) ". "
            "A bar gives the 95% confidence interval. A filled dot differs beyond the noise from the "
            "first row of its group, which the upright line marks. "
            "Wins are shares of the games that were won. "
            @if all_end {
                "Every game came to an end."
            } @else {
                "Unfinished games stalled, or were cut off after " (grouped(plan.max_throws)) " throws."
            }
        }
        // Three to a chart, which is as many as a narrow page has room for.
        @for measures in watched.chunks(3) { (chart(comparison, measures, false)) }
        (note(prose(&watching(comparison))))
        @if !exact.is_empty() { div.a-scroll { (table(&exact, "<>>>>", true)) } }
    }
}

fn estimates(comparison: &Comparison, measure: Measure) -> impl Iterator<Item = Estimate> {
    let candidates = comparison.groups.iter().flat_map(|group| &group.candidates);
    candidates.filter_map(move |it| estimate(it, measure))
}

/// Only the first chart says what each reading comes to.
fn chart(comparison: &Comparison, measures: &[Measure], is_first: bool) -> Markup {
    let columns =
        Vec::from_iter(measures.iter().map(|&it| (it, Axis::spanning(estimates(comparison, it)))));
    html! {
        div.a-scroll {
            table.a-table.a-chart data-measures=(columns.len()) {
                thead {
                    tr {
                        th { "Option" }
                        @for &(measure, axis) in &columns {
                            th { (title(measure)) (axis.scale(if measure.is_share() { "%" } else { "" })) }
                        }
                    }
                }
                @for group in &comparison.groups {
                    tbody {
                        tr {
                            th colspan=(1 + columns.len()) {
                                code { (group.name) } @if is_first { " " (prose(&finding(group))) "." }
                            }
                        }
                        @for candidate in group.candidates.iter().filter(|it| is_first || it.figures.is_ok()) {
                            (row(group, candidate, &columns, comparison))
                        }
                    }
                }
            }
        }
    }
}

/// Shares are in hundredths.
fn estimate(candidate: &Candidate, measure: Measure) -> Option<Estimate> {
    let Estimate { mean, low, high } = candidate.figures.as_ref().ok()?.get(measure)?;
    let scale = if measure.is_share() { 100.0 } else { 1.0 };
    Some(Estimate { mean: mean * scale, low: low * scale, high: high * scale })
}

fn row(
    group: &Group,
    candidate: &Candidate,
    columns: &[(Measure, Axis)],
    comparison: &Comparison,
) -> Markup {
    let games = comparison.games;
    let played = candidate.figures.as_ref().map_or(games, |it| it.tally.games);
    html! {
        tr {
            td {
                (candidate.name)
                @if candidate.is_default { " " span.a-where { "default" } }
                @if played < games { " " span.a-where { "only " (grouped(played)) " games" } }
                @if let Some(words) = as_match(candidate) { " " span.a-where { (words) } }
            }
            @if let Err(unplayed) = &candidate.figures {
                td.a-where colspan=(columns.len()) { (prose(&unplayed.reason(comparison.method.adviser))) }
            } @else {
                @for &(measure, axis) in columns { (cells(group, candidate, measure, axis)) }
            }
        }
    }
}

/// A figure, as a dot and in numbers.
fn cells(group: &Group, candidate: &Candidate, measure: Measure, axis: Axis) -> Markup {
    let (text, differs) = (cell(candidate, measure), group.change(candidate, measure).is_some());
    let first = group.candidates.iter().find(|it| it.figures.is_ok());
    let reference = first.and_then(|it| estimate(it, measure)).map(|it| it.mean);
    html! {
        td {
            div.a-plot {
                @if let Some(estimate) = estimate(candidate, measure) {
                    (axis.dot(estimate, reference, differs, &text))
                }
                span.a-figure.a-differs[differs] { (text) }
            }
        }
    }
}
