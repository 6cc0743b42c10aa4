//! What `check` found, as text and JSON.

use super::{figures::readings_json, standings};
use crate::{
    analysis::counted,
    check::{Audit, Finding, Judgement},
    syntax::{Code, Diagnostic, File, Severity, Span, printable},
    view::text::{padded, widest},
};
use serde_json::{Value, json};

/// The findings, the verdicts and the counts.
pub fn text(audit: &Audit, colour: bool) -> String {
    let (notes, faults): (Vec<&Finding>, Vec<&Finding>) =
        audit.findings.iter().partition(|it| is_brief(&it.diagnostic));
    let mut parts: Vec<String> = faults.into_iter().map(|it| in_full(it, colour)).collect();
    parts.extend([in_brief(&notes), verdicts(audit), summary(audit)].map(|it| printable(&it)));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// A doubt cannot be judged without its passage.
fn is_brief(found: &Diagnostic) -> bool {
    found.severity == Severity::Note && found.code != Code::DoubtfulWording
}

pub fn in_full(finding: &Finding, colour: bool) -> String {
    let mut found = finding.diagnostic.clone();
    found.related.iter_mut().map(|it| &mut it.0).chain([&mut found.span]).for_each(clip);
    let mut text = found.render(colour) + "\n";
    if let Some(board) = board(finding) {
        text.push('\n');
        text.extend(board.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n"));
    }
    text
}

/// A whole book may be one line, which is too much to lay out for each finding.
fn clip(span: &mut Span) {
    const MOST_BYTES: usize = 20_000;
    const SHOWN: usize = 300;
    let (file, line) = (&span.file, span.line());
    if file.line_range(file.line_at(span.end)).end - file.line_range(line).start > MOST_BYTES {
        let excerpt: String = span.text().chars().take(SHOWN).collect();
        let page = span.pages().map(|it| format!(", {}", it.described())).unwrap_or_default();
        let name = format!("{} (from column {}{page})", file.name, span.column());
        let text = "\n".repeat(line - 1) + &excerpt;
        *span = File::new(name, &text).span(line - 1..text.len());
    }
}

/// The board at the moment that an example went wrong.
fn board(finding: &Finding) -> Option<String> {
    let (engine, state) = finding.board.as_ref()?;
    Some(printable(&super::text::board(engine, state)))
}

/// Notes take a line each, and those that say the same thing share it.
fn in_brief(notes: &[&Finding]) -> String {
    let mut groups: Vec<Vec<&Diagnostic>> = vec![];
    for Finding { diagnostic, .. } in notes {
        match groups.iter_mut().find(|group| group[0].message == diagnostic.message) {
            Some(group) => group.push(diagnostic),
            None => groups.push(vec![diagnostic]),
        }
    }
    let mut text = String::new();
    for group in groups {
        let Diagnostic { code, message, notes, hint, .. } = group[0];
        text += &format!("note[{code}]: {message}\n");
        for Diagnostic { span, .. } in &group {
            let is_rule = matches!(*code, Code::UnpinnedRule | Code::NeverFires);
            let rule = span.text().lines().next().filter(|_| is_rule);
            text += &format!(
                "  {}{}\n",
                place(span),
                rule.map(|it| format!("  {it}")).unwrap_or_default()
            );
        }
        text.extend(notes.iter().map(|note| format!("  note: {note}\n")));
        text.extend((!hint.is_empty()).then(|| format!("  hint: {hint}\n")));
    }
    text.replace('\t', " ")
}

fn place(span: &Span) -> String {
    match span.pages() {
        Some(pages) => format!("{}, {}", span.file.name, pages.described()),
        None if span.file.is_converted => format!("{} (as text):{}", span.file.name, span.line()),
        None => format!("{}:{}", span.file.name, span.line()),
    }
}

fn verdicts(audit: &Audit) -> String {
    if audit.readings.is_empty() {
        return String::new();
    }
    let options = || audit.readings.iter().flat_map(|reading| &reading.options);
    let width = widest(options().map(|it| &it.name));
    let mut text = String::from("Readings (* is chosen)\n");
    for reading in &audit.readings {
        let question = reading.question.as_ref().map(|it| format!(": {it}"));
        text += &format!("  {}{}\n", reading.name, question.unwrap_or_default());
        for option in &reading.options {
            let verdict = option.judgement.as_ref().map_or("not judged".into(), |it| {
                format!("{:11}  {}", it.verdict.name(), grounds(it, &audit.file))
            });
            let mark = if option.is_chosen { '*' } else { ' ' };
            text += &format!("    {mark} {}  {verdict}\n", padded(&option.name, width));
        }
    }
    text
}

fn grounds(judgement: &Judgement, game_file: &str) -> String {
    let line = judgement.place.as_ref().map(|span| match span.file.name == game_file {
        true => format!("line {}", span.line()),
        false => place(span),
    });
    let places: Vec<String> =
        line.into_iter().chain(judgement.passage.as_ref().map(place)).collect();
    match places.is_empty() {
        true => judgement.reason.clone(),
        false => format!("{} ({})", judgement.reason, places.join("; ")),
    }
}

/// The counts that are not zero, each with what it counts.
fn listed(counts: &[(usize, &str)]) -> String {
    let shown = counts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
    shown.collect::<Vec<_>>().join(", ")
}

/// Each line of the summary, with its heading.
fn counts(audit: &Audit) -> Vec<(&'static str, String)> {
    let Audit { citations, examples, .. } = audit;
    let mut lines = standings::lines(audit);
    let verified = match citations.pages_unchecked {
        0 => "verified".into(),
        count => format!("verified ({} not checked)", counted(count, "page")),
    };
    lines.push((
        "Citations",
        listed(&[
            (citations.verified, &verified),
            (citations.unverified, "unverified"),
            (citations.broken, "broken"),
            (citations.pages, "by page alone"),
        ]),
    ));
    for source in &audit.sources {
        let Some(file) = &source.file else { continue };
        let words = [(source.unaccounted_words, "unaccounted for")];
        let words = [counted(source.words, "word"), listed(&words)].join(", ");
        let pages = source.pages().map(|it| format!(", {}", it.described())).unwrap_or_default();
        let line =
            format!("{} in {}{pages}: {}", source.name, file.name, words.trim_end_matches(", "));
        lines.push(("Text", line));
    }
    lines.push((
        "Examples",
        listed(&[
            (examples.passed, "passed"),
            (examples.failed, "failed"),
            (examples.waived, "waived"),
            (examples.inapplicable, "for other readings"),
        ]),
    ));
    lines.retain(|(_, line)| !line.is_empty());
    lines
}

fn summary(audit: &Audit) -> String {
    let counts = counts(audit).into_iter().map(|(heading, line)| format!("{heading:10} {line}\n"));
    let found = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (audit.count(severity), severity_name(severity)))
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, name)| counted(count, name));
    let result: Vec<String> = audit.is_ok().then(|| "ok".into()).into_iter().chain(found).collect();
    counts.chain([format!("{}: {}\n", audit.title, result.join(", "))]).collect()
}

pub fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

pub fn json(audit: &Audit) -> Value {
    let Audit { citations, provenance: rules, examples, .. } = audit;
    let readings = audit.readings.iter().map(|reading| {
        let options = reading.options.iter().map(|option| {
            let judgement = option.judgement.as_ref();
            let place = judgement.and_then(|it| it.place.as_ref());
            json!({
                "name": option.name,
                "default": option.is_default,
                "verdict": judgement.map(|it| it.verdict.name()),
                "reason": judgement.map(|it| &it.reason),
                "file": place.map(|it| &it.file.name),
                "line": place.map(Span::line),
                "column": place.map(Span::column),
            })
        });
        json!({ "name": reading.name, "options": options.collect::<Value>() })
    });
    let pairs = audit.pairs.iter().map(|pair| {
        let Judgement { verdict, reason, .. } = &pair.judgement;
        json!({ "chosen": readings_json(&pair.options), "verdict": verdict.name(), "reason": reason })
    });
    let sources = audit.sources.iter().map(|source| {
        let (file, pages) = (source.file.as_ref().map(|it| &it.name), source.pages());
        json!({ "name": source.name, "file": file, "page": pages.map(|it| it.numbers()) })
    });
    json!({
        "game": audit.title,
        "file": audit.file,
        "chosen": readings_json(&audit.chosen),
        "ok": audit.is_ok(),
        "findings": audit.findings.iter().map(finding_json).collect::<Value>(),
        "citations": {
            "verified": citations.verified,
            "unverified": citations.unverified,
            "broken": citations.broken,
            "pages": citations.pages,
            "pages_unchecked": citations.pages_unchecked,
        },
        "provenance": {
            "attested": rules.attested,
            "inferred": rules.inferred,
            "emended": rules.emended,
            "borrowed": rules.borrowed,
            "assumed": rules.assumed,
            "unstated": rules.unstated,
        },
        "rules": standings::json(audit),
        "sources": sources.collect::<Value>(),
        "examples": {
            "passed": examples.passed,
            "failed": examples.failed,
            "waived": examples.waived,
            "inapplicable": examples.inapplicable,
        },
        "readings": readings.collect::<Value>(),
        "pairs": pairs.collect::<Value>(),
    })
}

pub fn finding_json(Finding { diagnostic: found, board }: &Finding) -> Value {
    let page = |span: &Span| span.pages().map(|it| it.numbers());
    let related = found.related.iter().map(|(span, caption)| {
        json!({ "message": caption, "file": span.file.name, "line": span.line(), "column": span.column(), "page": page(span) })
    });
    json!({
        "severity": severity_name(found.severity),
        "code": found.code.name(),
        "message": found.message,
        "file": found.span.file.name,
        "line": found.span.line(),
        "column": found.span.column(),
        "page": page(&found.span),
        "hint": found.hint,
        "notes": found.notes,
        "related": related.collect::<Value>(),
        "position": board.as_ref().map(|(engine, state)| engine.position(state)),
    })
}
