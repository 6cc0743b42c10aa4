//! `astragal render --usage`

use super::{
    Failure,
    game_args::{GameArgs, name_and_value},
    progress::watch,
    run_args::{count, for_each_seat},
};
use crate::{
    DrawOptions, Error, SimulateOptions,
    analysis::{Agent, Plan, Wear},
    rules::Choices,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct UsageArgs {
    /// Play many games, and draw how much each space is used
    #[arg(long, conflicts_with_all = ["position", "plain"])]
    pub usage: bool,
    /// What is counted [default: landings]
    #[arg(long, value_name = "WHAT", requires = "usage", value_parser = wear())]
    count: Option<Wear>,
    /// Draw the difference from the game with this option; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "usage", value_parser = name_and_value)]
    against: Vec<(String, String)>,
    /// How many games to play [default: 10,000; fewer if they take very long]
    #[arg(long, value_name = "N", requires = "usage", value_parser = count)]
    games: Option<u64>,
    /// Who plays each seat, or all of them: random, search, search:1 to search:9, perfect [default: random]
    #[arg(long, value_name = "A,B", requires = "usage", value_delimiter = ',')]
    agents: Vec<Agent>,
    /// The same seed gives the same games [default: 1]
    #[arg(long, value_name = "S", requires = "usage")]
    seed: Option<u64>,
    /// Go on however long it takes
    #[arg(long, requires = "usage")]
    patient: bool,
}

fn wear() -> impl TypedValueParser<Value = Wear> {
    let named =
        |name: String| Wear::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Wear::ALL.map(Wear::name)).map(named)
}

impl UsageArgs {
    pub fn draw(&self, game: &GameArgs, options: &DrawOptions) -> Result<String, Failure> {
        let (file, choices) = (game.file()?, game.choices.choices());
        let other = self
            .against
            .iter()
            .fold(choices.clone(), |all: Choices, (name, value)| all.with(name, value));
        let (own, other) = (file.game(&choices)?, file.game(&other)?);
        let is_against = !self.against.is_empty();
        let name =
            Vec::from_iter(self.against.iter().map(|(name, value)| format!("{name}={value}")))
                .join(", ");
        if is_against && own.engine().rules.chosen == other.engine().rules.chosen {
            let hint = "name another option in `--against`, or choose one with `--reading`";
            return Err(Failure::call(format!("`{name}` is already in force"), hint));
        }
        let agents = if self.agents.is_empty() { &[Agent::Random] } else { &self.agents[..] };
        let run = SimulateOptions::default()
            .agents(&Vec::from_iter(
                for_each_seat(agents, own.players())?.into_iter().map(crate::Agent),
            ))
            .seed(self.seed.unwrap_or(Plan::default().seed))
            .patient(self.patient)
            .watch(u64::MAX);
        let run = self.games.into_iter().fold(run, SimulateOptions::games);
        let drawn = watch(|job| {
            let own = own.simulate(&run.clone().job(job))?;
            let other = is_against
                .then(|| other.simulate(&run.games(own.games().max(1)).job(job)))
                .transpose()?;
            if job.is_cancelled() {
                return Err(Error::Cancelled);
            }
            own.draw(
                self.count.unwrap_or_default(),
                other.as_ref().map(|it| (it, name.as_str())),
                options,
            )
        });
        Ok(drawn?)
    }
}
