//! Advice that depends on who is asking.
//!
//! The way to give a text or to wait for longer is a flag in a command, a button in the workbench and an
//! option in Rust. So the library says only what would help, and an [`Adviser`] puts that into words.

/// What would help, or where to learn more.
#[derive(Clone, Copy, Debug)]
pub enum Remedy<'a> {
    /// Games take too much work.
    PlayLessOrWait,
    RaiseCutOff,
    /// An option of a reading was left unplayed.
    WaitForCandidate,
    WaitForPrecision,
    Simulate,
    SimulateOrWait,
    SimulateOrShrink,
    /// Best play was asked of more than two sides.
    TwoSidesOrRandom,
    /// The perfect player could not solve the game.
    SearchInstead,
    /// A file holds no solution of what was asked.
    SolveAfresh,
    FinishSolution,
    /// A solution's file could not be read or written.
    MendMedium,
    /// A game with no readings was to be compared.
    SecondGameOrSimulate,
    NameReadingOnce,
    /// A comparison was of random play only.
    CompareSkilled,
    /// Where a text that can be recognised is to go. It follows "save the book".
    PutText,
    /// For a text that cannot be recognised. It follows "get the book and".
    NameText {
        source: &'a str,
    },
    /// A text was given, but not recognised.
    InsistOnText {
        source: &'a str,
        file: &'a str,
    },
    /// Two options, each as `reading=option`, fail together.
    ChoosePair([&'a str; 2]),
    /// `game` is the name of a bundled game or of a file.
    WatchRandomGame {
        game: &'a str,
        seats: usize,
        players: Option<usize>,
        readings: &'a [(String, String)],
        seed: u64,
    },
    /// Some questions are open. `game` is the name of its file.
    Review {
        game: &'a str,
    },
    /// A check had no time to see whether some rules are reviewed.
    CheckReviewed,
    /// An edit has changed the playthroughs.
    AcceptSnapshot {
        file: &'a str,
    },
}

/// Words remedies for one kind of user. By default its words suit any.
#[derive(Clone, Copy, Debug)]
pub struct Adviser(pub fn(Remedy) -> String);

impl Adviser {
    pub fn say(self, remedy: Remedy) -> String {
        self.0(remedy)
    }
}

impl Default for Adviser {
    fn default() -> Adviser {
        Adviser(plain_words)
    }
}

fn plain_words(remedy: Remedy) -> String {
    const SIMULATE: &str = "a simulation estimates the same figures";
    match remedy {
        Remedy::PlayLessOrWait => {
            "ask for fewer, cut them off sooner, or allow any amount of work".into()
        }
        Remedy::RaiseCutOff => "that limit can be changed".into(),
        Remedy::WaitForCandidate => "it is played if any amount of work is allowed".into(),
        Remedy::WaitForPrecision => "it goes on if any amount is allowed".into(),
        Remedy::Simulate => SIMULATE.into(),
        Remedy::SimulateOrWait => format!("{SIMULATE}; or allow any amount of work"),
        Remedy::SimulateOrShrink => {
            format!("{SIMULATE}; or try fewer pieces, a later position or more memory")
        }
        Remedy::TwoSidesOrRandom => {
            "choose two players, solve for random play, or use the agent `search`".into()
        }
        Remedy::SearchInstead => {
            "`perfect` must solve the game first; `search` plays any game".into()
        }
        Remedy::SolveAfresh => "ask what it answers, or solve afresh into another file".into(),
        Remedy::FinishSolution => "solving into it again goes on from its last whole layer".into(),
        Remedy::MendMedium => {
            "see that the disk has room; the layers that it holds are kept".into()
        }
        Remedy::SecondGameOrSimulate => "set a second game beside it, or simulate it".into(),
        Remedy::CompareSkilled => "skilled players may find otherwise".into(),
        Remedy::NameReadingOnce => "name each reading once, in the grid or in the choices".into(),
        Remedy::PutText => "and give it as a source".into(),
        Remedy::NameText { source } => format!("give it as the text of `{source}`"),
        Remedy::InsistOnText { source, .. } => {
            format!("to insist, give it as the text of `{source}`")
        }
        Remedy::ChoosePair([one, other]) => format!("to see how, choose `{one}` and `{other}`"),
        Remedy::WatchRandomGame { seed, .. } => format!("one is the random game of seed {seed}"),
        Remedy::Review { .. } => "a review asks them".into(),
        Remedy::CheckReviewed => "a check that requires a review looks at all".into(),
        Remedy::AcceptSnapshot { .. } => "if you meant this, keep the new playthroughs".into(),
    }
}
