//! What `X is Y` asks, which depends on both sides.

use super::{Declared, Person, Quantity, Resolver, Thrown, Variable};
use crate::syntax::{
    ast::{self, Name, Per},
    built_in::{FaceWord, PlayerWord, QuantityWord, SpotWord},
};

#[derive(Clone, Copy, Debug)]
pub enum Question<'a> {
    /// Whether an option of a reading is the one chosen.
    Option {
        is_chosen: bool,
    },
    /// The subject is a reading, which has only these options.
    NoSuchOption(&'a [String]),
    /// About a piece or a space of the move.
    Spot(SpotWord, Trait<'a>),
    /// Which the last throw was.
    Throw,
    /// Which throw the value that is played came from.
    Origin,
    /// Whether the player is the one who threw.
    Thrower,
    PlayerMarked(Variable),
    /// Whether the player has this seat, counted from 0.
    Seat(usize),
    /// The subject is the player, and the item no seat or mark of a player.
    NoSuchPlayer,
    /// Whether a number is this one, or within this range.
    Number,
}

#[derive(Clone, Copy, Debug)]
pub enum Trait<'a> {
    Marked(Variable),
    /// With its declared name.
    Kind(&'a str),
    /// The item is a region.
    Place,
}

impl<'a> Resolver<'a> {
    /// `item` is one of those that follow `is` or `in`.
    pub fn question(&self, subject: &ast::Expr, item: &ast::Region) -> Question<'a> {
        let (Some(subject), item) = (subject.name(), item.name()) else { return Question::Number };
        let reading = self.names.places_of(&subject.word).find_map(|(_, it)| {
            if let Declared::Reading { chosen, options } = &it.what {
                Some((chosen, options))
            } else {
                None
            }
        });
        if let Some(((chosen, options), item)) = reading.zip(item)
            && options.contains(&item.word)
        {
            Question::Option { is_chosen: *chosen == item.word }
        } else if self.is_authors(&subject.word) {
            Question::Number
        } else if let Some(spot) = SpotWord::of(&subject.word) {
            Question::Spot(spot, item.map_or(Trait::Place, |item| self.trait_of(spot, item)))
        } else if subject.word.eq_ignore_ascii_case("throw") {
            Question::Throw
        } else if let Some((_, options)) = reading {
            Question::NoSuchOption(options)
        } else if PlayerWord::of(&subject.word) == Some(PlayerWord::Player) {
            item.and_then(|item| self.about_player(item)).unwrap_or(Question::NoSuchPlayer)
        } else if item.is_some_and(|item| self.asks_origin(subject, item)) {
            Question::Origin
        } else {
            Question::Number
        }
    }

    /// `value is sig`, where `sig` is no number.
    fn asks_origin(&self, subject: &Name, item: &Name) -> bool {
        matches!(self.quantity(subject), Some(Quantity::BuiltIn(QuantityWord::Value)))
            && matches!(self.thrown(item), Some(Thrown::Named | Thrown::Pattern(_)))
            && match self.quantity(item) {
                None | Some(Quantity::Action | Quantity::Pips(_)) => true,
                Some(Quantity::BuiltIn(_)) => FaceWord::of(&item.word).is_some(),
                Some(
                    Quantity::Variable(_)
                    | Quantity::Number(_)
                    | Quantity::Definition(_)
                    | Quantity::Face(_)
                    | Quantity::Die,
                ) => false,
            }
    }

    fn trait_of(&self, spot: SpotWord, item: &Name) -> Trait<'a> {
        let kind = self.kind(item);
        let is_free = || kind.is_none() && self.area(item).is_none();
        let variable = self.variable(&item.word).filter(|it| *it != Variable::Waiting || is_free());
        let is_piece = match spot {
            SpotWord::Piece | SpotWord::It | SpotWord::Victim => true,
            SpotWord::Here | SpotWord::From | SpotWord::To => false,
        };
        let kind = kind.filter(|_| is_piece).map(Trait::Kind);
        variable.map(Trait::Marked).or(kind).unwrap_or(Trait::Place)
    }

    fn about_player(&self, item: &Name) -> Option<Question<'a>> {
        let mark =
            self.variable(&item.word).filter(|it| matches!(it.per(), Per::Player | Per::Team));
        let is_thrower = QuantityWord::of(&item.word) == Some(QuantityWord::Thrower);
        mark.map(Question::PlayerMarked).or(is_thrower.then_some(Question::Thrower)).or_else(|| {
            match self.person(item)? {
                Person::Seat(seat) => Some(Question::Seat(seat)),
                Person::Relative(_) => None,
            }
        })
    }
}
