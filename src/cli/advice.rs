//! The library's remedies, as flags and commands.

use super::shell::quoted;
use crate::remedy::{Adviser, Remedy};

pub const ADVISER: Adviser = Adviser(with_flags);

fn with_flags(remedy: Remedy) -> String {
    const SIMULATE: &str = "`astragal simulate` estimates the same figures";
    match remedy {
        Remedy::PlayLessOrWait => {
            "ask for fewer with `--games`, cut them off with `--max-throws`, \
            or add `--patient` to wait for them"
                .into()
        }
        Remedy::RaiseCutOff => "`--max-throws` changes that".into(),
        Remedy::WaitForCandidate => "`--patient` insists".into(),
        Remedy::WaitForPrecision => "`--patient` goes on".into(),
        Remedy::Simulate => "use `astragal simulate`".into(),
        Remedy::SimulateOrWait => {
            format!("{SIMULATE}; or add `--patient` to go on however long it takes")
        }
        Remedy::SimulateOrShrink => {
            format!("{SIMULATE}; or try fewer pieces, a later `--position` or more `--max-memory`")
        }
        Remedy::TwoSidesOrRandom => {
            "choose two players, or use `solve --play random` or the agent `search`".into()
        }
        Remedy::SearchInstead => format!(
            "{}; or give `--load` a file from `astragal solve --play best --save`",
            Adviser::default().say(remedy)
        ),
        Remedy::SolveAfresh => {
            "ask what it was saved for, or make another file with `astragal solve --save`".into()
        }
        Remedy::FinishSolution => {
            "`astragal solve --save` with this file goes on from its last whole layer".into()
        }
        Remedy::MendMedium => Adviser::default().say(remedy),
        Remedy::SecondGameOrSimulate => {
            "give a second game to set beside it, or use `astragal simulate`".into()
        }
        Remedy::CompareSkilled => "`--agents search` sets skilled play beside it".into(),
        Remedy::NameReadingOnce => "name each reading once, in `--grid` or in `--reading`".into(),
        Remedy::PutText => "in a folder `sources` beside the game, or give `--source FILE`".into(),
        Remedy::NameText { source } => format!("give `--source {source}=FILE`"),
        Remedy::InsistOnText { source, file } => format!("`--source {source}={file}` insists"),
        Remedy::ChoosePair([one, other]) => {
            format!("to see how, add `--reading {one} --reading {other}`")
        }
        Remedy::WatchRandomGame { game, seats, players, readings, seed } => {
            let game = if game.contains(' ') { format!("\"{game}\"") } else { game.into() };
            let agents = vec!["random"; seats].join(",");
            let players = players.map(|count| format!(" --players {count}"));
            let readings =
                readings.iter().map(|(name, value)| format!(" --reading {name}={value}"));
            let flags: String = players.into_iter().chain(readings).collect();
            format!("to see one: astragal play {game}{flags} --agents {agents} --seed {seed}")
        }
        Remedy::Review { game } => format!("run `astragal review {}`", quoted(game)),
        Remedy::CheckReviewed => "`--reviewed` looks at all".into(),
        Remedy::AcceptSnapshot { file } => {
            format!("if you meant this, run `astragal snapshot {} --accept`", quoted(file))
        }
    }
}
