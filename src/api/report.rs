//! A page to publish.

use super::{GameFile, SimulateOptions, Simulation, run::Run};
use crate::{
    Error,
    analysis::Group,
    check::{Audit, Depth, Reviewing},
    rules::Choices,
    syntax::Diagnostic,
    view::html::{Kit, Report},
};

/// For the course of play, unless a number is given.
const GAMES: u64 = 2000;

/// How to write a [report](GameFile::report).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReportOptions {
    run: Run,
    withholds_text: bool,
}

impl ReportOptions {
    /// Whether the words of the sources are in the page. By default they are; they are checked either way.
    pub fn source_text(self, is_shown: bool) -> Self {
        Self { withholds_text: !is_shown, ..self }
    }

    /// How many games each option has. By default up to 100,000, and fewer for long games or slow rules.
    pub fn games(mut self, games: u64) -> Self {
        self.run.games = Some(games);
        self
    }

    run_setters!();
}

impl GameFile {
    /// One page of HTML that needs no other file: the board, the rules beside their sources, the odds and the readings.
    pub fn report(&self, choices: &Choices, options: &ReportOptions) -> Result<String, Error> {
        self.report_with(choices, options, None)
    }

    /// With a kit, the game can be played in it.
    pub(crate) fn report_with(
        &self,
        choices: &Choices,
        options: &ReportOptions,
        kit: Option<&Kit>,
    ) -> Result<String, Error> {
        let document = &*self.document;
        let (rules, engine) = (self.rules(choices)?, document.engine(choices).ok());
        let mut audit = self.audit(choices, &self.texts(), (Depth::Full, Reviewing::InFull))?;
        if options.withholds_text {
            withhold_quotations(
                &mut audit,
                &self.audit(choices, &[], (Depth::Full, Reviewing::Never))?,
            );
        }
        // Beside an option that cannot be played, no other could be measured.
        let usual = Choices { readings: vec![], ..choices.clone() };
        let groups = Group::each_in_turn(document, if engine.is_some() { choices } else { &usual });
        let mut run = SimulateOptions { run: options.run.clone() };
        run.run.plan.games = GAMES;
        let simulation = self.game(choices).and_then(|game| game.simulate(&run)).ok();
        let report = Report {
            simulated: simulation.as_ref().map(Simulation::charted),
            document,
            rules: &rules,
            engine: engine.as_ref(),
            audit: &audit,
            comparison: &self.measure(&[document], groups, &options.run, false)?,
            quotes: !options.withholds_text,
            player: kit.map(|it| it.frame(document, choices)),
        };
        Ok(report.page())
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
