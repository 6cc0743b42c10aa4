//! The kinds of finding. Each has an entry in the manual, under its name.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Syntax,
    UnknownName,
    Duplicate,
    Missing,
    Misplaced,
    WrongType,
    BadValue,
    BadTrack,
    Limit,
    FallWithTwoValues,
    FallWithoutValue,
    StuckStart,
    UnreachableFinish,
    NeverSettles,
    Unverified,
    AmbiguousSource,
    BadSource,
    BrokenLocator,
    AmbiguousLocator,
    WrongNumber,
    WrongName,
    UnusedNumber,
    UncitedPassage,
    LongCitation,
    NoProvenance,
    Contradiction,
    ExampleFailed,
    ExampleStuck,
    ExampleInapplicable,
    ExampleWaived,
    SourceMistaken,
    FailingPair,
    UnreachableSpace,
    UnusedName,
    Stalls,
    Endless,
    NeverFires,
    UnpinnedRule,
    CutShort,
    BadPosition,
    BadRecord,
    PlayChanged,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Code::Syntax => "syntax",
            Code::UnknownName => "unknown-name",
            Code::Duplicate => "duplicate",
            Code::Missing => "missing",
            Code::Misplaced => "misplaced",
            Code::WrongType => "wrong-type",
            Code::BadValue => "bad-value",
            Code::BadTrack => "bad-track",
            Code::Limit => "limit",
            Code::FallWithTwoValues => "fall-with-two-values",
            Code::FallWithoutValue => "fall-without-value",
            Code::StuckStart => "stuck-start",
            Code::UnreachableFinish => "unreachable-finish",
            Code::NeverSettles => "never-settles",
            Code::Unverified => "unverified",
            Code::AmbiguousSource => "ambiguous-source",
            Code::BadSource => "bad-source",
            Code::BrokenLocator => "broken-locator",
            Code::AmbiguousLocator => "ambiguous-locator",
            Code::WrongNumber => "wrong-number",
            Code::WrongName => "wrong-name",
            Code::UnusedNumber => "unused-number",
            Code::UncitedPassage => "uncited-passage",
            Code::LongCitation => "long-citation",
            Code::NoProvenance => "no-provenance",
            Code::Contradiction => "contradiction",
            Code::ExampleFailed => "example-failed",
            Code::ExampleStuck => "example-stuck",
            Code::ExampleInapplicable => "example-inapplicable",
            Code::ExampleWaived => "example-waived",
            Code::SourceMistaken => "source-mistaken",
            Code::FailingPair => "failing-pair",
            Code::UnreachableSpace => "unreachable-space",
            Code::UnusedName => "unused-name",
            Code::Stalls => "stalls",
            Code::Endless => "endless",
            Code::NeverFires => "never-fires",
            Code::UnpinnedRule => "unpinned-rule",
            Code::CutShort => "cut-short",
            Code::BadPosition => "bad-position",
            Code::BadRecord => "bad-record",
            Code::PlayChanged => "play-changed",
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
