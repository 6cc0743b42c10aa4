//! Evidence pages of the Digital Ludeme Project, pasted as text.

use super::fold::{after_prefix, has_prefix, one_line};
use super::lines::{is_decoration, lines_with_offsets};
use std::ops::Range;

/// A wrapped line may begin with a label's word by chance. So a label counts only once in a
/// record, and never after one of a higher rank.
const LABELS: [(&str, u8); 12] = [
    ("Type", 0),
    ("Game", 0),
    ("Location", 0),
    ("Date", 0),
    ("Rules", 1),
    ("Content", 2),
    ("Confidence", CONFIDENCE),
    ("Ages", 4),
    ("Social status", 4),
    ("Spaces", 4),
    ("Genders", 4),
    ("Source", 4),
];
const CONFIDENCE: u8 = 3;

/// One piece of evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Such as `DLP.Evidence.9001`.
    pub id: String,
    /// The game named by the page's heading, "Evidence for ...".
    pub title: Option<String>,
    /// The Source field, on one line.
    pub citation: Option<String>,
    /// The whole record, from its Id.
    pub bytes: Range<usize>,
    /// The label of each field, and the bytes of its value.
    pub fields: Vec<(&'static str, Range<usize>)>,
}

impl Record {
    /// The bytes of a field's value. Case, spaces and underscores in the name do not matter.
    pub fn field(&self, name: &str) -> Option<Range<usize>> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "");
        let field = self.fields.iter().find(|(label, _)| plain(label) == plain(name));
        field.map(|(_, bytes)| bytes.clone())
    }
}

pub(super) fn read_records(text: &str) -> Vec<Record> {
    let mut records: Vec<Record> = Vec::new();
    let mut title = None;
    let mut close_at = None;
    for (offset, line) in lines_with_offsets(text) {
        if let Some(game) = heading(line, &text[offset + line.len()..]) {
            title = Some(game);
            close_at.get_or_insert(offset);
        }
        for (offset, id) in ids_in(text, offset, line) {
            let end = close_at.take().unwrap_or(offset);
            if let Some(previous) = records.last_mut() {
                previous.bytes.end = end;
            }
            let (title, bytes) = (title.clone(), offset..text.len());
            records.push(Record { id, title, citation: None, bytes, fields: Vec::new() });
        }
    }
    for record in &mut records {
        record.fields = read_fields(text, record, false);
        let has_content_apart = record.field("Content").is_some_and(|_| {
            let first = record.fields.iter().map(|it| it.1.start).min().unwrap_or(0);
            text[record.bytes.start..first].split_whitespace().count() <= 5
        });
        if !has_content_apart {
            let run_together = read_fields(text, record, true);
            if run_together.iter().any(|it| it.0 == "Content") {
                record.fields = run_together;
            }
        }
        record.citation = record.field("Source").map(|bytes| one_line(&text[bytes]));
    }
    records
}

/// The game that a page's heading names. A count of its records, or the first of them, follows.
fn heading(line: &str, after: &str) -> Option<String> {
    let game = after_label(line, 0, line, "Evidence for", false)?;
    if let Some(count) = game.find("pieces of evidence") {
        return Some(one_line(
            game[..count].trim_end_matches(|c: char| c.is_ascii_digit() || is_decoration(c)),
        ));
    }
    let next = after.trim_start_matches(is_decoration);
    let is_heading = next.starts_with(|c: char| c.is_ascii_digit()) || has_prefix(next, "Id");
    is_heading.then(|| one_line(game.trim_end_matches(is_decoration)))
}

/// Each Id in a line, with the offset of its label. Only on a line that is one record or more, with the
/// labels run together, may one stand after the start.
fn ids_in(text: &str, offset: usize, line: &str) -> Vec<(usize, String)> {
    let first = after_label(text, offset, line, "Id", false).and_then(id).map(|id| (offset, id));
    let later = line.match_indices("DLP.").filter_map(|(at, _)| {
        let before =
            line[..at].trim_end_matches(|c| is_decoration(c) || c == ':').strip_suffix("Id")?;
        let is_label = before.ends_with(is_decoration) && before.contains(|c| !is_decoration(c));
        is_label.then(|| Some((offset + before.len(), id(&line[at..])?)))?
    });
    first.into_iter().chain(later).collect()
}

fn id(value: &str) -> Option<String> {
    let id = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next()?;
    has_prefix(id, "DLP.").then(|| id.trim_end_matches('.').to_owned())
}

/// The rest of the text from the value onwards, if the line at `offset` begins with the label.
fn after_label<'a>(
    text: &'a str,
    offset: usize,
    line: &str,
    label: &str,
    match_case: bool,
) -> Option<&'a str> {
    let bare = line.trim_start_matches(is_decoration);
    if match_case && !bare.starts_with(char::is_uppercase) {
        return None;
    }
    let after = &text[offset + line.len() - after_prefix(bare, label)?.len()..];
    let value = after.trim_start_matches(|c| is_decoration(c) || c == ':');
    (value.len() < after.len()).then_some(value)
}

struct Label {
    name: &'static str,
    rank: u8,
    line_start: usize,
    value_start: usize,
}

/// At the start of each line; or of each word, if they are run together.
fn possible_labels(text: &str, record: &Record, are_run_together: bool) -> Vec<Label> {
    // Case tells a label from a word of the prose, unless the whole page has lost its case.
    let match_case = record.id.contains("Evidence");
    let text = &text[..record.bytes.end];
    let is_break = |c: char| c == '\n' || are_run_together && c.is_whitespace();
    let parts = text[record.bytes.start..].split_inclusive(is_break).scan(0, |end, part| {
        *end += part.len();
        Some((*end - part.len(), part))
    });
    // A label may be two words.
    let lines =
        parts.filter(|it| !it.1.trim().is_empty()).map(|(offset, part)| match are_run_together {
            true => (offset, &text[record.bytes.start + offset..]),
            false => (offset, part),
        });
    let label_of = |(offset, line)| {
        let line_start = record.bytes.start + offset;
        LABELS.into_iter().find_map(|(name, rank)| {
            let value = after_label(text, line_start, line, name, match_case)?;
            let is_type = name == "Rules" && text[..line_start].trim_end().ends_with("Type");
            let fits = match rank {
                CONFIDENCE => value.starts_with(|c: char| c.is_ascii_digit()),
                _ => !(is_type && has_prefix(value, "text")),
            };
            fits.then_some(Label { name, rank, line_start, value_start: text.len() - value.len() })
        })
    };
    lines.filter_map(label_of).collect()
}

fn read_fields(
    text: &str,
    record: &Record,
    are_run_together: bool,
) -> Vec<(&'static str, Range<usize>)> {
    let possible = possible_labels(text, record, are_run_together);
    let has_confidence = possible.iter().any(|label| label.rank == CONFIDENCE);
    let mut labels: Vec<Label> = Vec::new();
    for label in possible {
        let reached = labels.last().map_or(0, |last| last.rank);
        let is_early = has_confidence && reached < CONFIDENCE && label.rank > CONFIDENCE;
        let is_new = labels.iter().all(|seen| seen.name != label.name);
        if is_new && !is_early && label.rank >= reached {
            labels.push(label);
        }
    }
    let ends = labels.iter().skip(1).map(|next| next.line_start).chain([record.bytes.end]);
    let field = |(label, end): (&Label, usize)| {
        let start = label.value_start.min(end);
        let mut value = &text[start..end];
        if label.rank > CONFIDENCE {
            // The page's footer may follow the last field.
            value = value.split("\n\n").next().unwrap_or(value);
        }
        (label.name, start..start + value.trim_end_matches(is_decoration).len())
    };
    labels.iter().zip(ends).map(field).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "|\nEvidence for Reed Race\n2 pieces of evidence found.\n\
        Id~DLP.Evidence.9001\nRules~Nine reeds.\nContent~They race on\n\
        Spaces cut in turf.\nRules vary.\nConfidence~100\nSource~Vole 1880.\nMarsh Games.\n\n\
        Id~DLP.Evidence.9002\nRules~\nContent~Ten reeds.\nSource~Heron 1901.\n|\n\
        Evidence for Cups\n1 pieces of evidence found.\nId~DLP.Evidence.9003\nContent~A cup.";

    #[test]
    fn fields_are_read_whatever_follows_their_labels() {
        for separator in [" ", "\t", ": ", "\n", ":\n\n", "\u{A0}"] {
            let page = PAGE.replace('~', separator);
            let records = read_records(&page);
            let value = |index: usize, name| &page[records[index].field(name).unwrap()];
            assert_eq!(records.len(), 3);
            assert_eq!(value(0, "rules"), "Nine reeds.");
            assert_eq!(value(0, "Content"), "They race on\nSpaces cut in turf.\nRules vary.");
            assert_eq!(value(1, "Rules"), "");
            assert_eq!(value(2, "Content"), "A cup.");
        }
    }

    #[test]
    fn labels_may_be_run_together() {
        let page = "Evidence for Reed Race 2 pieces of evidence found. Id DLP.Evidence.9001 Type Rules text \
            Date 1880 Rules Nine reeds. Game over. Content \"They race on Spaces cut in turf. Source of \
            fun.\" Confidence 100 Social status Elite Source Vole 1880. Id DLP.Evidence.9002 Content Ten reeds.";
        for page in [page.to_owned(), page.replace(" Content", "\nContent").replace(" Id", "\nId")]
        {
            let records = read_records(&page);
            let value = |index: usize, name| &page[records[index].field(name).unwrap()];
            assert_eq!(records[0].title.as_deref(), Some("Reed Race"));
            assert_eq!(
                [value(0, "Type"), value(0, "Rules")],
                ["Rules text", "Nine reeds. Game over."]
            );
            assert_eq!(value(0, "Content"), "\"They race on Spaces cut in turf. Source of fun.\"");
            assert_eq!([value(0, "Source"), value(1, "Content")], ["Vole 1880.", "Ten reeds."]);
        }
    }

    #[test]
    fn records_know_their_title_id_and_citation() {
        let records = read_records(&PAGE.replace('~', " "));
        let described: Vec<_> = records
            .iter()
            .map(|record| (&*record.id, record.title.as_deref(), record.citation.as_deref()))
            .collect();
        let expected = [
            ("DLP.Evidence.9001", Some("Reed Race"), Some("Vole 1880. Marsh Games.")),
            ("DLP.Evidence.9002", Some("Reed Race"), Some("Heron 1901.")),
            ("DLP.Evidence.9003", Some("Cups"), None),
        ];
        assert_eq!(described, expected);
    }
}
