//! Which rules have reached which step, for the summary of a check.

use crate::{
    analysis::counted,
    check::{Audit, RuleStanding, Standing},
    remedy::Remedy,
    rules::Provenance,
    syntax::list,
};
use serde_json::{Value, json};

/// A group's lines are given up to so many runs.
const MOST_RUNS: usize = 24;

/// Some rules that are shown alike.
struct Group {
    words: String,
    count: usize,
    lines: Vec<usize>,
}

/// An attested rule is called by its standing alone, so that the word claims nothing unchecked.
fn words(rule: &RuleStanding) -> Option<String> {
    let standing = rule.standing.map(|standing| match &rule.readers[..] {
        [] => standing.name().into(),
        readers => format!("{} by {}", standing.name(), list(readers.to_vec(), "and")),
    });
    let origin = match rule.provenance? {
        Provenance::Attested => return standing.or(Some("cited".into())),
        Provenance::Mistaken => return None,
        other @ (Provenance::Inferred
        | Provenance::Emended
        | Provenance::Borrowed
        | Provenance::Assumed) => name(other),
    };
    Some(standing.map_or(origin.clone(), |standing| format!("{origin}, {standing}")))
}

fn name(provenance: Provenance) -> String {
    format!("{provenance:?}").to_lowercase()
}

/// The file's claims from worst to best, and then the rest. A game with no sources is not asked.
fn groups(audit: &Audit) -> Vec<Group> {
    let mut rules: Vec<&RuleStanding> = audit.rules.iter().collect();
    rules.sort_by_key(|it| {
        (it.provenance.map(|it| it as u8), it.standing.unwrap_or(Standing::Reviewed))
    });
    let mut groups: Vec<Group> = vec![];
    for (rule, words) in rules.into_iter().filter_map(|it| Some((it, words(it)?))) {
        let at = groups.iter().position(|it| it.words == words).unwrap_or(groups.len());
        groups.extend((at == groups.len()).then(|| Group { words, count: 0, lines: vec![] }));
        groups[at].count += 1;
        groups[at].lines.push(rule.span.line());
    }
    let own = audit.rules.iter().filter(|it| it.provenance == Some(Provenance::Borrowed)).count();
    let unlisted = [
        (audit.provenance.borrowed - own, "borrowed from its base"),
        (audit.provenance.unstated, "with no provenance"),
    ];
    groups.extend(unlisted.map(|(count, words)| Group {
        words: words.into(),
        count,
        lines: vec![],
    }));
    groups.retain(|it| it.count > 0 && !audit.sources.is_empty());
    groups
}

/// "line 4", "lines 5-9, 12"
fn runs(lines: &[usize]) -> String {
    let run = |run: &[usize]| {
        if run.len() > 1 {
            format!("{}-{}", run[0], run[run.len() - 1])
        } else {
            run[0].to_string()
        }
    };
    let mut runs: Vec<String> = lines.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    if runs.len() > MOST_RUNS {
        runs.splice(MOST_RUNS.., ["...".into()]);
    }
    format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, runs.join(", "))
}

/// The counts alone.
pub fn in_a_line(audit: &Audit) -> Option<String> {
    let counts: Vec<String> =
        groups(audit).iter().map(|it| format!("{} {}", it.count, it.words)).collect();
    (!counts.is_empty()).then(|| counts.join("; "))
}

/// Each with its heading, which is empty if it goes on from the last.
pub fn lines(audit: &Audit) -> Vec<(&'static str, String)> {
    let line = |(at, group): (usize, Group)| {
        let lines = if group.lines.is_empty() {
            String::new()
        } else {
            format!(" ({})", runs(&group.lines))
        };
        (if at == 0 { "Rules" } else { "" }, format!("{} {}{lines}", group.count, group.words))
    };
    let mut lines: Vec<_> = groups(audit).into_iter().enumerate().map(line).collect();
    let derived = audit
        .rules
        .iter()
        .flat_map(|rule| rule.derived.iter().map(|it| format!("{it} (line {})", rule.span.line())));
    lines.push(("Derived", derived.take(MOST_RUNS).collect::<Vec<_>>().join(", ")));
    let open = audit
        .rules_in_question
        .as_ref()
        .map(|(count, hint)| format!("questions are open on {}; {hint}", counted(*count, "rule")));
    let unseen = (audit.rules_unseen > 0).then(|| {
        format!(
            "{} not looked at; {}",
            counted(audit.rules_unseen, "rule"),
            audit.adviser.say(Remedy::CheckReviewed)
        )
    });
    lines.extend(open.into_iter().chain(unseen).map(|line| ("Review", line)));
    lines
}

pub fn json(audit: &Audit) -> Value {
    let rule = |it: &RuleStanding| {
        json!({
            "line": it.span.line(),
            "provenance": it.provenance.map(name),
            "standing": it.standing.map(Standing::name),
            "derived": it.derived,
            "readers": it.readers,
        })
    };
    audit.rules.iter().map(rule).collect()
}
