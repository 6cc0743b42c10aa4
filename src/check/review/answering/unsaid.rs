//! What becomes of a rule when the text does not say: a reading, or an assumption.

use super::{Draft, Refusal, Subject, bytes, read};
use crate::{check::trial::Change, syntax::in_quotes};

const UNSAID: &str = "the text does not say";

/// What goes after a rule to say that its passage does not settle all of it.
fn assumption(subject: &Subject) -> String {
    if subject.is_partly_assumed {
        return String::new();
    }
    // A citation of its own would hide those that it has from its option or its user.
    let has_none = subject.entry.cites.is_empty();
    let kept = subject.cites.iter().filter(|_| has_none);
    let kept: String = kept.map(|it| format!(" {}", it.citation.span.text())).collect();
    format!("{}{kept} [assumed: \"{UNSAID} all of this\"]", if has_none { " " } else { "" })
}

impl Draft<'_> {
    /// Returns the example to keep, if the rule is marked assumed.
    pub(super) fn leave_open(
        &mut self,
        asks: &str,
        texts: &[String],
        opens_reading: bool,
    ) -> Result<Option<String>, Refusal> {
        let mut all =
            texts.iter().map(|text| Ok((text, read(text)?))).collect::<Result<Vec<_>, _>>()?;
        let own = all.iter().position(|(_, (_, it))| self.holds(it, &self.inquiry.engine));
        let (text, (line, example)) = all.remove(own.ok_or(Refusal::Stale)?);
        let found = all
            .iter()
            .filter_map(|(_, (line, it))| Some((&it.title.text, self.rival_for(line, it)?)));
        let found: Vec<_> = found.collect();
        let lead = self.subjects.first().ok_or(Refusal::Stale)?;
        let options = found.iter().filter(|(_, (at, rival))| *at == 0 && rival.len() == 1);
        let options: Vec<_> =
            options.map(|(says, (_, rival))| (says.as_str(), &rival[0])).collect();
        if opens_reading && lead.can_open_reading() && !options.is_empty() {
            self.open_reading(asks, &example.title.text, &options)?;
            return Ok(None);
        }
        let mut rules: Vec<usize> = [0].into_iter().chain(found.iter().map(|it| it.1.0)).collect();
        rules.sort_unstable();
        rules.dedup();
        for subject in
            rules.into_iter().map(|at| &self.subjects[at]).filter(|it| !it.is_partly_assumed)
        {
            let end = self.whole_of(&subject.rule.span).ok_or(Refusal::Stale)?.end;
            self.edits.push((end..end, assumption(subject)));
            self.done.push(format!("line {} is marked as assumed", subject.rule.span.line()));
        }
        let mut text = text.clone();
        for citation in line.citations.iter().rev() {
            let place =
                citation.span.text().trim_matches(['[', ']']).trim_start_matches("inferred ");
            text.replace_range(bytes(&citation.span), &format!("[assumed {place}]"));
        }
        Ok(Some(text))
    }

    fn open_reading(
        &mut self,
        asks: &str,
        says: &str,
        others: &[(&str, &Change)],
    ) -> Result<(), Refusal> {
        let (rule, document) = (self.subjects[0].rule, self.inquiry.ledger.document);
        let whole = self.whole_of(&rule.span).ok_or(Refusal::Stale)?;
        let is_free = |name: &String| {
            document.reading(name).is_none() && !whole.file.text.contains(name.as_str())
        };
        let name =
            (1..).map(|at| format!("{}_{at}", rule.keyword())).find(is_free).unwrap_or_default();
        let indented = |text: &str| text.replace('\n', "\n    ");
        let (lead, default) = (
            &whole.file.text[whole.start..rule.span.start],
            indented(whole.text()) + &assumption(&self.subjects[0]),
        );
        let mut text = format!(
            "reading {name} {} {{\n  a default {} {{\n    {default}\n  }}\n",
            in_quotes(asks),
            in_quotes(says)
        );
        for (letter, (says, change)) in ('b'..).zip(others) {
            let body =
                change.body.as_ref().map(|it| format!("\n    {lead}{}\n  ", it.span.one_line()));
            text += &format!(
                "  {letter} {}  [assumed: \"{UNSAID}\"] {{{}}}\n",
                in_quotes(says),
                body.unwrap_or_default()
            );
        }
        self.edits.push((bytes(&whole), text + "}"));
        self.shift = 2;
        self.done.push(format!(
            "line {} is now the default of a new reading, `{name}`",
            rule.span.line()
        ));
        Ok(())
    }
}
