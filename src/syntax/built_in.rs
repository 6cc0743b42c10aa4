//! The built-in names, by where they can stand. The grammar reads them as it does an author's,
//! and `rules` says when they have their built-in meaning. Capitals make no difference to them.

/// An enum of words, and a list of them for hints, with some more that can stand in the same place.
macro_rules! words {
    ($(#[$doc:meta])* $words:ident { $($word:ident = $text:literal),+ } $list:ident + [$($more:literal),*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $words { $($word),+ }

        pub const $list: [&str; [$($text,)+ $($more),*].len()] = [$($text,)+ $($more),*];

        impl $words {
            pub fn of(word: &str) -> Option<$words> {
                let at = $list.iter().position(|it| it.eq_ignore_ascii_case(word))?;
                [$($words::$word),+].get(at).copied()
            }
        }
    };
}

words! {
    /// Conditions and numbers.
    QuantityWord {
        Value = "value", Distance = "distance", Step = "step", Target = "target", Stack = "stack",
        Move = "move", Entering = "entering", Finishing = "finishing", Capturing = "capturing",
        Overshooting = "overshooting", Backward = "backward", Forward = "forward",
        Playable = "playable", Throws = "throws", Repeats = "repeats", Hand = "hand",
        Total = "total", Highest = "highest", Lowest = "lowest", Doubles = "doubles",
        Players = "players", Player = "player", Opening = "opening", Thrower = "thrower",
        Pair = "pair", Triple = "triple", Run = "run",
        Alike = "alike", Paired = "paired", Unpaired = "unpaired"
    }
    QUANTITIES + ["waiting", "pieces"]
}

words! {
    /// A piece or a space of the move at hand.
    SpotWord { Piece = "piece", Victim = "victim", It = "it", Here = "here", From = "from", To = "to" }
    SPOTS + []
}

words! {
    /// What can follow `in`.
    RegionWord {
        Reserve = "reserve", Finished = "finished", Captured = "captured", Board = "board",
        Start = "start", Here = "here", From = "from", To = "to", Stack = "stack", Passed = "passed"
    }
    REGIONS + []
}

words! {
    /// Where a piece can be sent.
    PlaceWord {
        Start = "start", Reserve = "reserve", Finished = "finished", Captured = "captured", From = "from"
    }
    PLACES + []
}

words! {
    /// Who has marks and counters, or is given a turn.
    PlayerWord {
        Player = "player", Enemy = "enemy", Partner = "partner", Team = "team", Everyone = "everyone"
    }
    PLAYERS + ["next player", "P1"]
}

words! {
    /// What can come before `can move`.
    MoverWord { Anyone = "anyone", Nobody = "nobody" }
    MOVERS + ["player", "next player", "enemy", "partner", "team", "P1"]
}

words! {
    /// What keeps a counter that is nobody's.
    PeriodWord { Turn = "turn", Game = "game" }
    PERIODS + []
}

words! {
    /// What can stand for a face in a row of the table of throws.
    FaceWord {
        Any = "any", Other = "other", Doubles = "doubles", Pair = "pair", Triple = "triple", Run = "run"
    }
    FACES + []
}

words! {
    /// What can earn another throw, besides a throw.
    FeatWord { Capture = "capture", Capturing = "capturing", Entering = "entering", Finishing = "finishing" }
    FEATS + []
}
