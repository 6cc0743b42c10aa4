//! `astragal report`

use super::{
    ADVISER, Failure,
    check::SourceArgs,
    game_args::GameArgs,
    output::{check_ending, deliver},
    progress::watch,
    run_args::count,
};
use crate::{
    analysis::{Comparison, Group, Method, Plan, compare},
    check::{Audit, Depth, audit},
    cli::disk,
    rules::{Choices, Document, Reading},
    syntax::Diagnostic,
    view::html::Report,
};
use std::path::PathBuf;

/// Write a page to publish: the board, the rules beside their source, the odds and the readings
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal report mygame.game --source account.txt -o mygame.html"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sources: SourceArgs,
    /// Check against the sources, but leave their words out of the page
    #[arg(long)]
    no_source_text: bool,
    /// How many games for each option [default: up to 100,000; fewer for long games or slow rules]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = Plan::default().seed)]
    seed: u64,
    /// Go on however long it takes
    #[arg(long)]
    patient: bool,
    /// Write to a file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        check_ending(self.output.as_deref(), &["html", "htm"])?;
        let (document, choices) = (disk::read_game(&self.game.game)?, self.game.choices.choices());
        let (rules, engine) = (document.rules(&choices)?, document.engine(&choices).ok());
        self.sources.refuse_unknown_names(std::slice::from_ref(&document))?;
        let texts = self.sources.texts(&self.game.game, &document)?;
        let mut found = audit(&document, &choices, &texts, Depth::Full, ADVISER)?;
        if self.no_source_text {
            withhold_quotations(
                &mut found,
                &audit(&document, &choices, &[], Depth::Full, ADVISER)?,
            );
        }
        // Beside an option that cannot be played, no other could be measured.
        let beside =
            if engine.is_some() { choices } else { Choices { readings: vec![], ..choices } };
        let report = Report {
            document: &document,
            rules: &rules,
            engine: engine.as_ref(),
            audit: &found,
            comparison: &self.comparison(&document, &beside)?,
            quotes: !self.no_source_text,
        };
        deliver(self.output.as_deref(), &report.page())
    }

    /// Each reading in turn, with the others as chosen.
    fn comparison(&self, document: &Document, choices: &Choices) -> Result<Comparison, Failure> {
        let group = |reading: &Reading| {
            let mut others = choices.clone();
            others.readings.retain(|(name, _)| *name != reading.name);
            Group::grid(&[reading], &others)
        };
        let groups: Vec<Group> = document.readings.iter().map(group).collect();
        let plan = Plan { seed: self.seed, is_patient: self.patient, ..Plan::default() };
        let method = Method { games: self.games, plan, adviser: ADVISER, ..Method::default() };
        Ok(watch(|job| compare(&[document], groups, &method, job))?)
    }
}

/// Only a message that is also given without the texts is sure not to quote them.
fn withhold_quotations(audit: &mut Audit, blind: &Audit) {
    for finding in audit.findings.iter_mut().map(|it| &mut it.diagnostic) {
        let mut safe = blind.findings.iter().map(|it| &it.diagnostic);
        let message = match safe.any(|it| it.span == finding.span && it.message == finding.message)
        {
            true => &finding.message,
            false => "the details are left out with the text of the source",
        };
        let bare = Diagnostic::error(finding.code, &finding.span, message, "");
        *finding = bare.with_severity(finding.severity);
    }
}
