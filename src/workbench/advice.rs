//! The library's remedies, in terms of the page's controls.

use crate::remedy::{Adviser, Remedy};

pub const ADVISER: Adviser = Adviser(in_the_page);

fn in_the_page(remedy: Remedy) -> String {
    match remedy {
        Remedy::PlayLessOrWait => "ask for fewer games, or compare on the command line".into(),
        Remedy::WaitForCandidate => "the command line can be told to wait".into(),
        Remedy::SecondGameOrSimulate => "write a `reading` or a `variant` first".into(),
        Remedy::PutText => "by pasting or opening it under Source".into(),
        Remedy::NameText { source } => {
            format!("add it under Source, with the short name `{source}`")
        }
        Remedy::ChoosePair([one, other]) => {
            format!("to see how, choose `{one}` and `{other}` under Readings")
        }
        Remedy::Review { .. } | Remedy::CheckReviewed => "answer the questions under Review".into(),
        // The page has no control for these.
        Remedy::RaiseCutOff
        | Remedy::WaitForPrecision
        | Remedy::Simulate
        | Remedy::SimulateOrWait
        | Remedy::SimulateOrShrink
        | Remedy::TwoSidesOrRandom
        | Remedy::SearchInstead
        | Remedy::NameReadingOnce
        | Remedy::InsistOnText { .. }
        | Remedy::WatchRandomGame { .. }
        | Remedy::AcceptSnapshot { .. } => Adviser::default().say(remedy),
    }
}
