//! `astragal compare`

use super::{
    ADVISER, Failure,
    check::SourceArgs,
    game_args::ChoiceArgs,
    progress::watch,
    run_args::{RunArgs, count},
};
use crate::{
    analysis::{Group, Method, Start, compare, playable},
    check::{Depth, audit},
    cli::disk,
    remedy::Remedy,
    rules::{Choices, Document, Reading},
    syntax::{list_of, nearest},
    view::figures::{comparison, heading},
};
use std::io::Write;

const MOST_COMBINATIONS: usize = 500;

/// Show what each reading does to the game, or set several games side by side
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal compare mygame.game\n  astragal compare mygame.game --grid finish,capture\n  astragal compare old.game new.game"
)]
pub struct Args {
    /// .game files, or the names of bundled games
    #[arg(required = true, value_name = "GAME")]
    game: Vec<String>,
    #[command(flatten)]
    choices: ChoiceArgs,
    /// Play every combination of the options of these readings, and vary no others
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    grid: Vec<String>,
    /// Also measure how often a skilled player beats random ones
    #[arg(long)]
    skill: bool,
    /// How many games for each row [default: up to 100,000; fewer for long games or slow rules]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let documents: Vec<Document> =
            self.game.iter().map(|game| disk::read_game(game)).collect::<Result<_, _>>()?;
        self.sources.refuse_unknown_names(&documents)?;
        let documents: Vec<&Document> = documents.iter().collect();
        let (title, heading, groups) = match documents[..] {
            [document] => {
                let rules = document.rules(&self.choices.choices())?;
                let heading = heading(&rules, &self.choices.readings);
                (rules.title, heading, self.readings(document)?)
            }
            _ => (self.game.join(", "), self.game.join(", "), vec![self.games(&documents)?]),
        };
        let audit = match documents[..] {
            [document] => {
                let texts = self.sources.texts(&self.game[0], document)?;
                Some(audit(document, &self.choices.choices(), &texts, Depth::Quick, ADVISER)?)
            }
            _ => None,
        };
        let method = Method {
            games: self.games,
            skill: self.skill,
            plan: self.run.plan(),
            adviser: ADVISER,
        };
        let mut found = watch(|job| compare(&documents, groups, &method, job))?;
        if let Some(audit) = audit {
            if found.groups.iter().flat_map(|it| &it.candidates).all(|it| it.figures.is_err()) {
                // What is wrong with all of them is better shown at its place.
                playable(documents[0].engine(&self.choices.choices())?, Start::Usual)?;
            }
            comparison::add_verdicts(&mut found, documents[0], &audit);
        }
        let text = match self.run {
            RunArgs { json: true, .. } => format!("{}\n", comparison::json(&title, &found)),
            RunArgs { csv: true, .. } => comparison::csv(&found),
            _ => comparison::text(&heading, &found),
        };
        Ok(write!(anstream::stdout(), "{text}")?)
    }

    fn readings(&self, document: &Document) -> Result<Vec<Group>, Failure> {
        let fixed = self.choices.choices();
        if self.grid.is_empty() {
            return Some(Group::each_reading(document, &fixed))
                .filter(|it| !it.is_empty())
                .ok_or_else(|| {
                    Failure::call(
                        format!("{} has no reading or variant left to compare", document.title),
                        ADVISER.say(Remedy::SecondGameOrSimulate),
                    )
                });
        }
        let mut readings: Vec<&Reading> = vec![];
        for name in self.grid.iter().map(|name| name.trim()) {
            let chosen = fixed.readings.iter().map(|(name, _)| name);
            if chosen.chain(readings.iter().map(|it| &it.name)).any(|known| known == name) {
                let hint = ADVISER.say(Remedy::NameReadingOnce);
                return Err(Failure::call(format!("`{name}` is named twice"), hint));
            }
            let reading = document.readings.iter().find(|it| it.name == name);
            readings.push(reading.ok_or_else(|| unknown(name, &[document]))?);
        }
        if readings.iter().map(|it| it.options.len()).fold(1, usize::saturating_mul)
            > MOST_COMBINATIONS
        {
            let message = format!("the grid has more than {MOST_COMBINATIONS} combinations");
            return Err(Failure::refused(message, "name fewer readings"));
        }
        Ok(vec![Group::grid(&readings, &fixed)])
    }

    /// A `--reading` holds for those of the games that have it.
    fn games(&self, documents: &[&Document]) -> Result<Group, Failure> {
        if !self.grid.is_empty() {
            return Err(Failure::call(
                "`--grid` is for the readings of one game",
                "give one game, or leave `--grid` out",
            ));
        }
        let has =
            |document: &Document, name: &str| document.readings.iter().any(|it| it.name == name);
        let mut names = self.choices.readings.iter().map(|(name, _)| name);
        if let Some(name) = names.find(|name| !documents.iter().any(|it| has(it, name))) {
            return Err(unknown(name, documents));
        }
        let game = |(name, document): (&String, &&Document)| {
            let mut choices: Choices = self.choices.choices();
            choices.readings.retain(|(name, _)| has(document, name));
            playable(document.engine(&choices)?, Start::Usual).map(|_| (name.clone(), choices))
        };
        Ok(Group::games(self.game.iter().zip(documents).map(game).collect::<Result<Vec<_>, _>>()?))
    }
}

fn unknown(name: &str, documents: &[&Document]) -> Failure {
    let known: Vec<&String> =
        documents.iter().flat_map(|it| &it.readings).map(|it| &it.name).collect();
    let hint = match nearest(name, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose {}", list_of(&known, "or")),
    };
    Failure::call(format!("there is no reading or variant called `{name}`"), hint)
}
