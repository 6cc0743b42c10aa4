//! The library's remedies, in terms of the page's controls.

use crate::remedy::{Adviser, Remedy};

pub const ADVISER: Adviser = Adviser(in_the_page);

fn in_the_page(remedy: Remedy) -> String {
    match remedy {
        Remedy::PlayLessOrWait => "ask for fewer games, or use the command line".into(),
        Remedy::SecondGameOrSimulate => "write a `reading` or a `variant` first".into(),
        Remedy::PutText => "by pasting or opening it under Source".into(),
        Remedy::NameText { source } => {
            format!("add it under Source, with the short name `{source}`")
        }
        Remedy::ChoosePair([one, other]) => {
            format!("to see how, choose `{one}` and `{other}` under Readings")
        }
        Remedy::Review { .. } | Remedy::CheckReviewed => "answer the questions under Review".into(),
        Remedy::CompareSkilled => "choose skilled players to set their play beside it".into(),
        Remedy::RaiseCutOff => "the command line can play longer ones".into(),
        Remedy::WaitForCandidate | Remedy::WaitForPrecision => {
            "the command line can be told to wait".into()
        }
        Remedy::Simulate | Remedy::SimulateOrWait => "Simulate estimates the same figures".into(),
        Remedy::SimulateOrShrink => {
            "Simulate estimates the same figures; or try fewer pieces, or a later position".into()
        }
        Remedy::TwoSidesOrRandom => "choose two players, or solve for random play".into(),
        Remedy::InsistOnText { source, .. } => {
            format!("if it is the text, press Add its text under `{source}`")
        }
        // The page has no control for these.
        Remedy::SearchInstead
        | Remedy::SolveAfresh
        | Remedy::FinishSolution
        | Remedy::MendMedium
        | Remedy::NameReadingOnce
        | Remedy::WatchRandomGame { .. }
        | Remedy::AcceptSnapshot { .. } => Adviser::default().say(remedy),
    }
}
