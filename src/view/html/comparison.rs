//! Charts of what each reading does to the game: a row to an option, and a column to a measure.

use super::{Escaped, each, note, prose};
use crate::{
    analysis::{Candidate, Comparison, Estimate, Group, Measure, grouped},
    view::{
        figures::comparison::{cell, finding, measures, title},
        svg::Axis,
    },
};

pub fn comparison(comparison: &Comparison) -> String {
    let candidates = || comparison.groups.iter().flat_map(|group| &group.candidates);
    let estimates = |measure| candidates().filter_map(move |it| estimate(it, measure));
    let all_end = estimates(Measure::Unfinished).all(|it| it.mean == 0.0);
    let mut measures = measures(comparison);
    measures.retain(|&measure| measure != Measure::Unfinished || !all_end);
    let columns: Vec<(Measure, Axis)> =
        measures.into_iter().map(|it| (it, Axis::spanning(estimates(it)))).collect();
    let headings = each(&columns, |&(measure, axis)| {
        let unit = if measure == Measure::Length { "" } else { "%" };
        format!("<th colspan=\"2\">{}{}</th>", title(measure), axis.scale(unit))
    });
    let groups = each(&comparison.groups, |group| {
        format!(
            "<tbody>\n<tr><th colspan=\"{}\"><code>{}</code> {}.</th></tr>\n{}</tbody>\n",
            1 + 2 * columns.len(),
            Escaped(&group.name),
            prose(&finding(group)),
            each(&group.candidates, |it| row(group, it, &columns, comparison)),
        )
    });
    let plan = &comparison.method.plan;
    let unfinished = match all_end {
        true => "Every game came to an end.".into(),
        false => format!(
            "Unfinished games stalled, or were cut off after {} throws.",
            grouped(plan.max_throws)
        ),
    };
    format!(
        "<div class=\"a-scroll\"><table class=\"a-table a-chart\">\n\
         <thead><tr><th>Option</th>{headings}</tr></thead>\n{groups}</table></div>\n{}",
        note(&format!(
            "Games of random play for each row: {}, from seed {}. A bar gives the 95% confidence \
             interval. A filled dot differs beyond the noise from the first row of its group, which \
             the upright line marks. Wins are shares of the games that were won. {unfinished}",
            grouped(comparison.games),
            plan.seed,
        ))
    )
}

/// Shares are in hundredths.
fn estimate(candidate: &Candidate, measure: Measure) -> Option<Estimate> {
    let Estimate { mean, low, high } = candidate.figures.as_ref().ok()?.get(measure)?;
    let scale = if measure == Measure::Length { 1.0 } else { 100.0 };
    Some(Estimate { mean: mean * scale, low: low * scale, high: high * scale })
}

fn row(
    group: &Group,
    candidate: &Candidate,
    columns: &[(Measure, Axis)],
    comparison: &Comparison,
) -> String {
    let first = group.candidates.iter().find(|it| it.figures.is_ok());
    let cells = match &candidate.figures {
        Err(unplayed) => format!(
            "<td colspan=\"{}\" class=\"a-where\">{}</td>",
            2 * columns.len(),
            prose(&unplayed.reason(comparison.method.adviser))
        ),
        Ok(_) => each(columns, |&(measure, axis)| {
            let (text, differs) =
                (cell(candidate, measure), group.change(candidate, measure).is_some());
            let reference = first.and_then(|it| estimate(it, measure)).map(|it| it.mean);
            let dot =
                each(estimate(candidate, measure), |it| axis.dot(it, reference, differs, &text));
            let class = if differs { " a-differs" } else { "" };
            format!("<td class=\"a-plot\">{dot}</td><td class=\"a-figure{class}\">{text}</td>")
        }),
    };
    let played =
        candidate.figures.iter().map(|it| it.tally.games).filter(|&it| it < comparison.games);
    let default = candidate.is_default.then(|| "default".to_string());
    let remarks = default.into_iter().chain(played.map(|it| format!("only {} games", grouped(it))));
    let remarks = each(remarks, |remark| format!(" <span class=\"a-where\">{remark}</span>"));
    format!("<tr><td>{}{remarks}</td>{cells}</tr>\n", Escaped(&candidate.name))
}
