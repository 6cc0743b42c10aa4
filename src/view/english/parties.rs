//! The players, pieces and spaces that have marks, or that an effect acts on.

use super::wording::Wording;
use crate::{
    rules::resolve::{Keeper, Person},
    syntax::{
        ast::{Holder, Name, Per},
        built_in::{PeriodWord, PlayerWord, SpotWord},
    },
};
use std::fmt;

/// The subject or object of a sentence. Those that English treats in a way of their own are told apart.
#[derive(Clone, PartialEq)]
pub enum Party {
    You,
    YourSide,
    YourPartner,
    EachOpponent,
    Period(PeriodWord),
    MovingPiece,
    Victim,
    /// `it`, after `where`.
    EachPiece,
    Other(String),
}

impl Wording<'_> {
    pub fn holder(&self, holder: &Holder) -> Party {
        match holder {
            Holder::Pieces(pieces) => Party::Other(self.pieces(pieces)),
            Holder::NextPlayer(_) => Party::next_player(),
            Holder::Named(name) => match self.names.keeper(name) {
                Some(Keeper::Spot(word)) => self.spot(word),
                Some(Keeper::Period(word)) => Party::Period(word),
                Some(Keeper::Person(person)) => self.person(person),
                Some(Keeper::Space(_) | Keeper::Kind) | None => {
                    Party::Other(format!("space {}", self.space(name)))
                }
            },
        }
    }

    pub fn spot(&self, word: SpotWord) -> Party {
        match word {
            SpotWord::Piece => Party::MovingPiece,
            SpotWord::Victim => Party::Victim,
            SpotWord::It => Party::EachPiece,
            SpotWord::Here => Party::Other(self.here.into()),
            SpotWord::From => Party::Other("the space that the move starts from".into()),
            SpotWord::To => Party::Other("the space reached".into()),
        }
    }

    pub fn person(&self, person: Person) -> Party {
        match person {
            Person::Seat(seat) => Party::Other(format!("P{}", seat + 1)),
            Person::Relative(word) => match word {
                PlayerWord::Player => Party::You,
                PlayerWord::Enemy if self.rules.seats.count == 2 => {
                    Party::Other("your opponent".into())
                }
                PlayerWord::Enemy => Party::EachOpponent,
                PlayerWord::Partner => Party::YourPartner,
                PlayerWord::Team => Party::YourSide,
                PlayerWord::Everyone => Party::Other("everyone".into()),
            },
        }
    }

    /// A holder where a player is meant.
    pub fn player(&self, holder: Option<&Holder>) -> Party {
        holder.map_or(Party::You, |it| self.holder(it).owner())
    }

    /// Who or what has a mark or counter, given any holder that is named for it.
    pub fn keeper(&self, variable: &Name, named: Option<Party>) -> Party {
        let seats = &self.rules.seats;
        let player = || named.clone().map_or(Party::You, Party::owner);
        match self.names.variable(&variable.word).map_or(Per::Game, |it| it.per()) {
            Per::Team if seats.sides() < seats.count => {
                match [Party::You, Party::YourSide, Party::YourPartner].contains(&player()) {
                    true => Party::YourSide,
                    false => Party::Other(format!("the side of {}", player())),
                }
            }
            Per::Player | Per::Team => player(),
            Per::Space => match named {
                Some(piece @ (Party::MovingPiece | Party::EachPiece)) => {
                    Party::Other(format!("the space of {piece}"))
                }
                space => space.unwrap_or(self.spot(SpotWord::Here)),
            },
            Per::Piece => named.unwrap_or(Party::MovingPiece),
            Per::Turn => named.unwrap_or(Party::Period(PeriodWord::Turn)),
            Per::Game => named.unwrap_or(Party::Period(PeriodWord::Game)),
        }
    }
}

impl Party {
    pub fn next_player() -> Party {
        Party::Other("the next player".into())
    }

    /// A piece stands for its owner.
    fn owner(self) -> Party {
        match self {
            Party::MovingPiece => Party::You,
            Party::Victim | Party::EachPiece => Party::Other(format!("the owner of {self}")),
            Party::You
            | Party::YourSide
            | Party::YourPartner
            | Party::EachOpponent
            | Party::Period(_)
            | Party::Other(_) => self,
        }
    }
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Party::You => "you",
            Party::YourSide => "your side",
            Party::YourPartner => "your partner",
            Party::EachOpponent => "each opponent",
            Party::Period(PeriodWord::Turn) => "this turn",
            Party::Period(PeriodWord::Game) => "the game",
            Party::MovingPiece => "the moving piece",
            Party::Victim => "the piece taken",
            Party::EachPiece => "that piece",
            Party::Other(words) => words,
        })
    }
}
