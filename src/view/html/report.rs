//! The report: one page that needs no other file, no network and no script.

use super::{
    Escaped, Links, STYLES,
    audit::summary,
    comparison, each, falls, findings,
    links::Listed,
    note, prose, rule_sheet,
    source::{KEY, abridged},
    verdicts,
};
use crate::{
    analysis::Comparison,
    check::{Audit, JudgedOption, Verdict},
    engine::Engine,
    rules::{Choices, Document, Rules},
    view::{
        english::{self, Sheet},
        svg::{self, Detail},
    },
};

pub struct Report<'a> {
    pub document: &'a Document,
    pub rules: &'a Rules,
    /// None if the rules cannot be played.
    pub engine: Option<&'a Engine>,
    pub audit: &'a Audit,
    /// Whether the words of the sources may be shown, those of locators included.
    pub quotes: bool,
    pub comparison: &'a Comparison,
}

const MOST_FAULTY_TABLES: usize = 3;

const FALLS: &str = "Every way that the dice can lie, with its exact chance. \
    Dice that are alike are not told apart.";
const READINGS: &str = "A reading is a question that the sources leave open. Each option is judged \
    with the others at their defaults: it is <b>unplayable</b>, <b>contradicts</b> an example drawn \
    from a source, <b>emends</b> a source, or is <b>consistent</b> with all that was tested. \
    A variant is another way to play, and gets no verdict.";
const AUDIT: &str = "The audit matches passages, numbers and examples. It does not understand \
    English: whether a rule says what its passage says is for the reader to judge.";

impl Report<'_> {
    pub fn page(&self) -> String {
        let (document, audit) = (self.document, self.audit);
        let sheet = self.sheet();
        let links = Links::new(document, &sheet, if self.quotes { &audit.sources } else { &[] });
        let position = self.engine.map(|engine| (engine, engine.start()));
        let board =
            format!("<figure>{}</figure>\n", svg::board(self.rules, position, Detail::Full));
        let effects = match self.engine {
            Some(_) => "Each option is played with the other readings as they are in force.",
            None => "Each option is played with the other readings at their defaults.",
        };
        let charts =
            each((!self.comparison.groups.is_empty()).then_some(self.comparison), comparison);
        let sections = [
            ("board", "The board", "", board),
            ("rules", "The rules", "", self.rules_and_sources(&sheet, &links)),
            ("falls", "The falls of the dice", FALLS, self.falls()),
            ("readings", "Readings", READINGS, verdicts(document, audit, Some(&sheet), &links)),
            ("effects", "What the readings do", effects, charts),
            ("audit", "The audit", AUDIT, self.audit(&links)),
            ("made", "How this page was made", "", self.colophon()),
        ];
        let sections = || sections.iter().filter(|(.., body)| !body.is_empty());
        let fault = each(self.rules.faults.first(), |fault| {
            let message = prose(&fault.message);
            format!(
                "<p class=\"a-fault warning\">These readings cannot be played: {message}.</p>\n"
            )
        });
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLES}{page_styles}</style>\n</head>\n<body>\n\
             <header>\n<h1>{title}</h1>\n{about}</header>\n{summary}{fault}<nav>{contents}</nav>\n\
             <main>\n{body}</main>\n</body>\n</html>\n",
            title = Escaped(&document.title),
            page_styles = include_str!("report.css"),
            about = each(&document.about, |about| format!("<p>{}</p>\n", Escaped(about))),
            summary = summary(audit),
            contents = each(sections(), |(id, name, ..)| format!("<a href=\"#{id}\">{name}</a>")),
            body = each(sections(), |(id, name, lead, body)| {
                format!("<section id=\"{id}\">\n<h2>{name}</h2>\n{}{body}</section>\n", note(lead))
            }),
        )
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = english::sheet(self.document, self.rules);
        let items = sheet.sections.iter_mut().flat_map(|section| &mut section.items);
        for item in items.filter(|_| !self.quotes) {
            for locator in
                item.citations.iter().filter_map(|it| it.witness.as_ref()?.locator.as_ref())
            {
                item.origin = item.origin.replace(&format!(", \"{}\"", locator.string()), "");
            }
        }
        sheet
    }

    fn rules_and_sources(&self, sheet: &Sheet, links: &Links) -> String {
        let mut has_text = false;
        let sources =
            each(sheet.sources.iter().zip(&self.audit.sources), |((name, reference), source)| {
                let text = match source.file {
                    None => note("Its text was not at hand, so nothing was checked against it."),
                    Some(_) if !self.quotes => {
                        note("Its text was checked, and is left out of this page.")
                    }
                    Some(_) => {
                        has_text = true;
                        abridged(source, links)
                    }
                };
                format!("<h3><code>{}</code> {}</h3>\n{text}", Escaped(name), Escaped(reference))
            });
        let (rules, asides) = (rule_sheet(sheet, links), list("Set aside", &links.asides, links));
        if !has_text {
            return format!("<div class=\"alone\">{rules}<aside>{sources}{asides}</aside></div>\n");
        }
        let key = note(&format!(
            "{KEY}<br>After a passage stands what cites it: a rule (7), an option that is not \
             in force (A2), an example (ex1), or a reason to set it aside (s1)."
        ));
        format!("<div class=\"beside\">{rules}<aside>\n{key}{sources}{asides}</aside></div>\n")
    }

    /// The table in force, and then those of other options that have a gap or a clash.
    fn falls(&self) -> String {
        let unplayable = self.audit.readings.iter().flat_map(|reading| {
            let fails = |it: &&JudgedOption| {
                !it.is_chosen
                    && it.judgement.as_ref().is_some_and(|it| it.verdict == Verdict::Unplayable)
            };
            reading.options.iter().filter(fails).map(|option| (&reading.name, &option.name))
        });
        let faulty = unplayable.filter_map(|(reading, option)| {
            let rules = self.document.rules(&Choices::default().with(reading, option)).ok()?;
            let name = prose(&format!("`{reading}={option}`"));
            let table =
                || format!("<div><h3>Why {name} cannot be played</h3>\n{}</div>", falls(&rules));
            (!rules.faults.is_empty()).then(table)
        });
        let others: String = faulty.take(MOST_FAULTY_TABLES).collect();
        let heading = if others.is_empty() { "" } else { "<h3>In force</h3>\n" };
        format!("<div class=\"tables\"><div>{heading}{}</div>{others}</div>\n", falls(self.rules))
    }

    fn audit(&self, links: &Links) -> String {
        let found = findings(self.audit);
        let found = if found.is_empty() { "<p>It found nothing amiss.</p>\n" } else { &found };
        format!("{found}{}", list("The examples", &links.examples, links))
    }

    fn colophon(&self) -> String {
        let rules = self.rules;
        let readings: Vec<String> =
            rules.chosen.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let facts = [
            ("Program", format!("Astragal {}", env!("CARGO_PKG_VERSION"))),
            ("Fingerprint of the rules", format!("{:016x}", rules.fingerprint)),
            ("Players", rules.seats.count.to_string()),
            (
                "Readings and variants",
                if readings.is_empty() { "none".into() } else { readings.join(", ") },
            ),
            ("Seed", self.comparison.method.plan.seed.to_string()),
        ];
        let facts =
            each(facts, |(name, value)| format!("<dt>{name}</dt><dd>{}</dd>\n", Escaped(&value)));
        format!("<dl class=\"made\">\n{facts}</dl>\n")
    }
}

fn list(heading: &str, entries: &[Listed], links: &Links) -> String {
    let entries = each(entries, |Listed { place, words }| {
        format!(
            "<li id=\"{}\"><span class=\"a-where\">{}</span> {}{}</li>\n",
            place.id,
            place.label,
            Escaped(words),
            links.to_passages(&place.id)
        )
    });
    match entries.is_empty() {
        true => entries,
        false => format!("<h3>{heading}</h3>\n<ul class=\"listed\">\n{entries}</ul>\n"),
    }
}
