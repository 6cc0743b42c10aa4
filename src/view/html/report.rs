//! The report: one page that needs no other file and no network; and no script, unless it can be played.

use super::{
    Links, Simulated,
    audit::{findings, summary},
    comparison::charts,
    falls::tables_of_falls,
    links::Listed,
    page::{Scripts, head},
    prose,
    readings::{setting, verdicts},
    sheet::rule_sheet,
    source::{self, abridged},
};
use crate::{
    analysis::Comparison,
    check::{Audit, JudgedOption, Verdict},
    engine::Engine,
    rules::{Choices, Citation, Document, Rules},
    view::{
        english::{self, Sheet},
        markup::written,
        references,
        svg::{self, Detail},
    },
};
use maud::{DOCTYPE, Markup, html};

pub struct Report<'a> {
    pub document: &'a Document,
    pub rules: &'a Rules,
    /// None if the rules cannot be played.
    pub engine: Option<&'a Engine>,
    pub audit: &'a Audit,
    /// Whether the words of the sources may be shown, those of locators included.
    pub quotes: bool,
    pub comparison: &'a Comparison,
    /// Random play by the rules in force, unless that takes too long.
    pub simulated: Option<Simulated<'a>>,
    /// The frame in which the game is played.
    pub player: Option<Markup>,
}

const MOST_FAULTY_TABLES: usize = 3;

const FALLS: &str = "Every way that the dice can lie, with its exact chance. \
    Dice that are alike are not told apart.";
const COURSE: &str = "The players choose at random, and people may play a different game. The lead is with the \
    side whose pieces have gone furthest after a round. A choice is real if the throw can be played to different ends.";
const AUDIT: &str = "The audit matches passages, numbers, telling words and examples. It does not \
    understand prose: only a reader can vouch that a rule says what its passage says.";
const STANDINGS: &str = "A rule is quoted if its passage was found, with the same numbers and no \
    telling word against it. It is reviewed if, besides, cited examples tell it from each likely \
    misreading that was seen to play differently.";

fn about_readings() -> Markup {
    html! {
        "A reading is a question that the sources leave open. Each option is judged with the others "
        "at their defaults: it is " b { "unplayable" } ", " b { "contradicts" } " an example drawn "
        "from a source, " b { "emends" } " a source, or is " b { "consistent" } " with all that was "
        "tested. A variant is another way to play, and gets no verdict."
    }
}

struct Section {
    id: &'static str,
    heading: &'static str,
    lead: Option<Markup>,
    body: Markup,
}

impl Report<'_> {
    pub fn page(&self) -> String {
        let (document, sections) = (self.document, self.sections());
        written(html! {
            (DOCTYPE)
            html lang="en" {
                (head(&document.title, if self.player.is_some() { Scripts::Player } else { Scripts::None }))
                body {
                    header {
                        h1 { (document.title) }
                        @for about in &document.description() { p { (about) } }
                    }
                    (summary(self.audit))
                    @if let Some(fault) = self.rules.faults.first() {
                        p.a-fault.warning { "These readings cannot be played: " (prose(&fault.message)) "." }
                    }
                    nav { @for it in &sections { a href={ "#" (it.id) } { (it.heading) } } }
                    main {
                        @for it in &sections {
                            section id=(it.id) {
                                h2 { (it.heading) }
                                @if let Some(lead) = &it.lead { p.a-note { (lead) } }
                                (it.body)
                            }
                        }
                    }
                }
            }
            "\n"
        })
    }

    /// Those that have something to show.
    fn sections(&self) -> Vec<Section> {
        let (document, audit) = (self.document, self.audit);
        let sheet = self.sheet();
        let links = Links::new(document, &sheet, if self.quotes { &audit.sources } else { &[] });
        let position = self.engine.map(|engine| (engine, engine.start()));
        let board = html! { figure { (svg::draw_board(self.rules, position, Detail::Full)) } };
        let readings = verdicts(document, audit, Some(&sheet), &links);
        let effects = match self.engine {
            Some(_) => "Each option is played with the other readings as they are in force.",
            None => "Each option is played with the other readings at their defaults.",
        };
        let charts = html! { @if !self.comparison.groups.is_empty() { (charts(self.comparison)) } };
        let words = |text: &str| Some(html! { (text) });
        let section = |id, heading, lead, body| Section { id, heading, lead, body };
        let mut sections = vec![
            section("play", "Play", None, self.player.clone().unwrap_or_default()),
            section("board", "The board", None, board),
            section(
                "rules",
                "The rules",
                words(STANDINGS).filter(|_| !audit.sources.is_empty()),
                self.rules_and_sources(&sheet, &links),
            ),
            section("falls", "The falls of the dice", words(FALLS), self.falls()),
            section(
                "course",
                "How it plays",
                words(COURSE),
                self.simulated.as_ref().map(Simulated::charts).unwrap_or_default(),
            ),
            section("readings", "Readings", Some(about_readings()), readings),
            section("effects", "What the readings do", words(effects), charts),
            section("audit", "The audit", words(AUDIT), self.audit(&links)),
            section("made", "How this page was made", None, self.colophon()),
            section("references", "References", None, self.references()),
        ];
        sections.retain(|it| !it.body.0.is_empty());
        sections
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = english::sheet(self.document, self.rules, &self.audit.rules);
        let items = sheet.sections.iter_mut().flat_map(|section| &mut section.items);
        for item in items.filter(|_| !self.quotes) {
            for locator in
                item.citations.iter().filter_map(|it| it.witness.as_ref()?.locator.as_ref())
            {
                item.origin = item.origin.replace(&format!(", \"{}\"", locator.text), "");
            }
            for words in item.citations.iter().filter_map(Citation::words_after_colon) {
                item.origin = item.origin.replace(&format!(": {}", words.text), "");
            }
        }
        sheet
    }

    fn rules_and_sources(&self, sheet: &Sheet, links: &Links) -> Markup {
        let sources = || sheet.sources.iter().zip(&self.audit.sources);
        let has_text = self.quotes && sources().any(|(_, source)| source.file.is_some());
        html! {
            div class=(if has_text { "beside" } else { "alone" }) {
                (rule_sheet(sheet, links))
                aside {
                    @if has_text {
                        p.a-note {
                            (source::key()) br;
                            "After a passage stands what cites it: a rule (7), an option that is not "
                            "in force (A2), an example (ex1), or a reason to set it aside (s1)."
                        }
                    }
                    @for ((name, reference), source) in sources() {
                        h3 { code { (name) } " " (reference) }
                        @if let Some(pages) = source.pages() {
                            p.a-note { "The text that was checked is on " (pages.described()) "." }
                        }
                        @if source.file.is_none() {
                            p.a-note { "Its text was not at hand, so nothing was checked against it." }
                        } @else if self.quotes {
                            (abridged(source, links))
                        } @else {
                            p.a-note { "Its text was checked, and is left out of this page." }
                        }
                    }
                    (list("Set aside", &links.asides, links))
                }
            }
        }
    }

    /// The table in force, and then those of other options that have a gap or a clash.
    fn falls(&self) -> Markup {
        let unplayable = self.audit.readings.iter().flat_map(|reading| {
            let fails = |it: &&JudgedOption| {
                !it.is_chosen
                    && it.judgement.as_ref().is_some_and(|it| it.verdict == Verdict::Unplayable)
            };
            reading.options.iter().filter(fails).map(|option| (&reading.name, &option.name))
        });
        let faulty = unplayable.filter_map(|(reading, option)| {
            let rules = self.document.rules(&Choices::default().with(reading, option)).ok()?;
            (!rules.faults.is_empty()).then(|| (setting(reading, option), tables_of_falls(&rules)))
        });
        let others: Vec<_> = faulty.take(MOST_FAULTY_TABLES).collect();
        html! {
            div.tables {
                div {
                    @if !others.is_empty() { h3 { "In force" } }
                    (tables_of_falls(self.rules))
                }
                @for (name, table) in others { div { h3 { "Why " (name) " cannot be played" } (table) } }
            }
        }
    }

    fn audit(&self, links: &Links) -> Markup {
        html! {
            @if self.audit.findings.is_empty() { p { "It found nothing amiss." } }
            (findings(self.audit))
            (list("The examples", &links.examples, links))
        }
    }

    fn references(&self) -> Markup {
        html! { @for it in references::of(self.document, self.rules) { p { (it.text()) } } }
    }

    fn colophon(&self) -> Markup {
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
        html! { dl.made { @for (name, value) in facts { dt { (name) } dd { (value) } } } }
    }
}

fn list(heading: &str, entries: &[Listed], links: &Links) -> Markup {
    html! {
        @if !entries.is_empty() {
            h3 { (heading) }
            ul.listed {
                @for Listed { place, words } in entries {
                    li id=(place.id) {
                        span.a-where { (place.label) } " " (words) (links.to_passages(&place.id))
                    }
                }
            }
        }
    }
}
