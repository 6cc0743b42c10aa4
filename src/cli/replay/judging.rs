//! Who weighs the moves of a record.

use crate::{
    analysis::{Agent, Job, Plan, Player, choices, costs, grouped},
    budgets::SEARCHED_CHOICES,
    cli::{Failure, solution_file::LoadArgs},
    notation::record::Session,
    view::figures::Marks,
};

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// Mark each move by what it cost, as this player sees it: search, search:1 to search:9, perfect [default: perfect, with `--load`]
    #[arg(long, value_name = "AGENT", value_parser = judge)]
    judge: Option<Agent>,
    #[command(flatten)]
    solution: LoadArgs,
}

fn judge(text: &str) -> Result<Agent, String> {
    let agent = Some(text.parse()?).filter(|&it| it != Agent::Random);
    agent.ok_or("a random player cannot judge; give `search` or `perfect`".into())
}

#[derive(Default)]
pub struct Judging {
    /// For the rules of the last record.
    pub player: Option<Player>,
    searched: usize,
}

impl JudgeArgs {
    /// None if no judge was asked for.
    pub fn marks(
        &self,
        session: &Session,
        judging: &mut Judging,
    ) -> Result<Option<Marks>, Failure> {
        let Some(judge) = self.judge.or(self.solution.load.as_ref().map(|_| Agent::Perfect)) else {
            return Ok(None);
        };
        let (engine, from) = (session.engine, session.state_at(0));
        judging.searched += if judge == Agent::Perfect { 0 } else { choices(session).count() };
        if judging.searched > SEARCHED_CHOICES {
            let message = format!(
                "`search` weighs at most {} choices of one file",
                grouped(SEARCHED_CHOICES as u64)
            );
            return Err(Failure::refused(message, "put the games in several files"));
        }
        let fits = |it: &Player| {
            if let Player::Perfect(known) = it { known.require(engine, from).is_ok() } else { true }
        };
        let player = match judging.player.take().filter(fits) {
            Some(player) => player,
            None => {
                let solution = self.solution.strategy(engine, &[judge])?;
                let plan = Plan { agents: vec![judge], solution, ..Plan::default() };
                plan.ready(engine, from, &Job::default())?.remove(0)
            }
        };
        let player = judging.player.insert(player);
        let precision =
            if let Player::Perfect(strategy) = player { Some(strategy.precision) } else { None };
        Ok(Some(Marks { judge, precision, costs: costs(session, player)? }))
    }
}
