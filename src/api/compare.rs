//! Setting readings, or games, side by side.

use super::{Agent, Comparison, GameFile, run::Run};
use crate::{
    Error, Refusal,
    analysis::{self, Group, Start, compare},
    check::{Depth, Reviewing},
    remedy::Remedy,
    rules::{ChoiceError, Choices, Document, Reading},
    syntax::{list_of, nearest},
    view::figures::heading,
};

const MOST_COMBINATIONS: usize = 500;

/// How to [compare](GameFile::compare).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CompareOptions {
    run: Run,
    grid: Vec<String>,
    skill: bool,
    varies_chosen: bool,
}

impl CompareOptions {
    /// How many games each candidate has. By default up to 100,000, and fewer for long games or slow rules.
    pub fn games(mut self, games: u64) -> Self {
        self.run.games = Some(games);
        self
    }

    /// Plays every combination of the options of these readings, and varies no others.
    pub fn grid(self, readings: &[&str]) -> Self {
        Self { grid: readings.iter().map(|&name| name.into()).collect(), ..self }
    }

    /// Who plays: one agent for each seat, or one for all. Random play is then set beside theirs.
    pub fn agents(mut self, agents: &[Agent]) -> Self {
        self.run.plan.agents = agents.iter().map(|it| it.0).collect();
        self
    }

    /// Also measures how often a skilled player beats random ones.
    pub fn skill(self, skill: bool) -> Self {
        Self { skill, ..self }
    }

    /// A reading that is chosen holds while the others are varied, and is varied in its turn.
    pub(crate) fn varying_chosen(self) -> Self {
        Self { varies_chosen: true, ..self }
    }

    run_setters!();
}

impl GameFile {
    /// Shows what each reading and variant that `choices` leaves open does to the game.
    pub fn compare(
        &self,
        choices: &Choices,
        options: &CompareOptions,
    ) -> Result<Comparison, Error> {
        let rules = self.rules(choices)?;
        analysis::Agent::seated(&options.run.plan.agents, rules.seats.count)?;
        let groups = match options.grid.is_empty() {
            true if options.varies_chosen && !self.document.readings.is_empty() => {
                Group::each_in_turn(&self.document, choices)
            }
            true => self.each_reading(choices)?,
            false => vec![self.grid(&options.grid, choices)?],
        };
        let audit = self.audit(choices, &self.texts(), (Depth::Quick, Reviewing::Never))?;
        let found = self.measure(&[&self.document], groups, &options.run, options.skill)?;
        if found.groups.iter().flat_map(|it| &it.candidates).all(|it| it.figures.is_err()) {
            // What is wrong with all of them is better shown at its place.
            self.game(choices)?.require_playable(Start::Usual)?;
        }
        let heading = heading(&rules, &choices.readings);
        Ok(Comparison::new(rules.title, heading, found, Some(&audit)))
    }

    /// Sets other games beside this one. A reading that is chosen holds for those that have it.
    pub fn compare_with(
        &self,
        others: &[GameFile],
        choices: &Choices,
        options: &CompareOptions,
    ) -> Result<Comparison, Error> {
        if !options.grid.is_empty() {
            let message = "a grid is for the readings of one game";
            return Err(Refusal::new(message, "compare each game alone, or give no grid").into());
        }
        let files: Vec<&GameFile> = [self].into_iter().chain(others).collect();
        let documents: Vec<&Document> = files.iter().map(|it| &*it.document).collect();
        let mut names = choices.readings.iter().map(|(name, _)| name);
        if let Some(name) = names.find(|name| documents.iter().all(|it| it.reading(name).is_none()))
        {
            return Err(unknown(name, &documents).into());
        }
        let mut games = vec![];
        for file in &files {
            let mut own = choices.clone();
            own.readings.retain(|(name, _)| file.document.reading(name).is_some());
            file.game(&own)?.require_playable(Start::Usual)?;
            games.push((file.label.clone(), own));
        }
        let title = files.iter().map(|it| it.label.as_str()).collect::<Vec<_>>().join(", ");
        let found =
            self.measure(&documents, vec![Group::games(games)], &options.run, options.skill)?;
        Ok(Comparison::new(title.clone(), title, found, None))
    }

    pub(super) fn measure(
        &self,
        documents: &[&Document],
        groups: Vec<Group>,
        run: &Run,
        skill: bool,
    ) -> Result<analysis::Comparison, Error> {
        compare(documents, groups, &run.method(skill, self.adviser)?, &run.job.0)
            .map_err(|stopped| Error::stopped(stopped, self.adviser))
    }

    fn each_reading(&self, fixed: &Choices) -> Result<Vec<Group>, ChoiceError> {
        let groups = Group::each_reading(&self.document, fixed);
        Some(groups).filter(|it| !it.is_empty()).ok_or_else(|| ChoiceError {
            message: format!("{} has no reading or variant left to compare", self.title()),
            hint: self.adviser.say(Remedy::SecondGameOrSimulate),
        })
    }

    fn grid(&self, names: &[String], fixed: &Choices) -> Result<Group, Error> {
        let mut readings: Vec<&Reading> = vec![];
        for name in names {
            let chosen = fixed.readings.iter().map(|(name, _)| name);
            if chosen.chain(readings.iter().map(|it| &it.name)).any(|known| known == name) {
                let hint = self.adviser.say(Remedy::NameReadingOnce);
                return Err(
                    ChoiceError { message: format!("`{name}` is named twice"), hint }.into()
                );
            }
            let reading = self.document.reading(name);
            readings.push(reading.ok_or_else(|| unknown(name, &[&self.document]))?);
        }
        let combinations =
            readings.iter().map(|it| it.options.len()).fold(1, usize::saturating_mul);
        if combinations > MOST_COMBINATIONS {
            let message = format!("the grid has more than {MOST_COMBINATIONS} combinations");
            return Err(Refusal::new(message, "name fewer readings").into());
        }
        Ok(Group::grid(&readings, fixed))
    }
}

fn unknown(name: &str, documents: &[&Document]) -> ChoiceError {
    let known: Vec<&String> =
        documents.iter().flat_map(|it| &it.readings).map(|it| &it.name).collect();
    let hint = match nearest(name, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose {}", list_of(&known, "or")),
    };
    ChoiceError { message: format!("there is no reading or variant called `{name}`"), hint }
}
