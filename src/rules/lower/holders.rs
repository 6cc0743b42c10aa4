//! Whose a mark or counter is, and what an effect acts on: a piece, a player or a space.

use super::{
    misspelt::unknown_or_built_in,
    scope::{Moment, Scope},
};
use crate::{
    rules::{
        Holder, Per, Spot, VarId, Variables, Who, Whose,
        resolve::{Keeper, Person},
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Name},
        built_in::{self, PlayerWord, SpotWord},
    },
};

impl Scope<'_> {
    pub fn is_marked(&self, word: &str, per: Per) -> bool {
        self.rules.variables.find(word).is_some_and(|id| self.rules.variables.all[id].per == per)
    }

    /// A mark or counter, and whose it is.
    pub fn variable(
        &self,
        name: &Name,
        of: Option<&ast::Holder>,
    ) -> Result<(VarId, Holder), Diagnostic> {
        self.variable_id(name)?;
        self.kept_by(name, of.map(|of| self.holder(of).map(|it| (of.span(), it))).transpose()?)
    }

    /// As [`Scope::variable`], with a holder that is lowered already.
    pub fn kept_by(
        &self,
        name: &Name,
        of: Option<(&Span, Holder)>,
    ) -> Result<(VarId, Holder), Diagnostic> {
        let (id, (span, holder)) = (self.variable_id(name)?, of.unzip());
        let holder = match (self.rules.variables.all[id].per, holder) {
            (Per::Piece, None) => self.needs_move(&name.span).map(|()| Holder::Piece)?,
            (
                Per::Piece,
                Some(holder @ (Holder::Piece | Holder::It | Holder::Victim | Holder::Pieces(_))),
            ) => holder,
            (Per::Player | Per::Team | Per::Seat, None | Some(Holder::Piece)) => {
                Holder::Player(Who::Relative(Whose::Own))
            }
            (Per::Player | Per::Team | Per::Seat, Some(Holder::It)) => {
                Holder::Player(Who::OwnerOf(Spot::It))
            }
            (Per::Player | Per::Team | Per::Seat, Some(Holder::Victim)) => {
                Holder::Player(Who::OwnerOf(Spot::Victim))
            }
            (Per::Player | Per::Team | Per::Seat, Some(holder @ Holder::Player(_))) => holder,
            (Per::Space, None) => Holder::SpaceAt(self.here(&name.span)?),
            (Per::Space, Some(Holder::Piece)) => Holder::SpaceAt(self.piece_spot(&name.span)?),
            (Per::Space, Some(Holder::It)) => Holder::SpaceAt(Spot::It),
            (Per::Space, Some(holder @ (Holder::SpaceAt(_) | Holder::Space(_)))) => holder,
            (Per::Turn | Per::Game, None | Some(Holder::Game)) => Holder::Game,
            (per, _) => {
                let (of, per) = (span.unwrap_or(&name.span), format!("{per:?}").to_lowercase());
                let message = format!(
                    "`{}` is kept for each {per}, and `{}` is not one",
                    name.word,
                    of.one_line()
                );
                let hint = format!("name a {per}, or change its `per {per}`");
                return Err(Diagnostic::error(Code::WrongType, of, message, hint));
            }
        };
        Ok((id, holder))
    }

    fn variable_id(&self, name: &Name) -> Result<VarId, Diagnostic> {
        self.needs(&name.span, Moment::Anytime)?;
        self.rules.variables.find(&name.word).ok_or_else(|| self.unknown_variable(name))
    }

    pub fn unknown_variable(&self, name: &Name) -> Diagnostic {
        let known = self.rules.variables.authors().iter().map(|it| it.name.clone());
        let built_in = [Variables::WAITING_NAME, "hand", "step"];
        unknown_or_built_in(&name.span, "mark or counter", known.collect(), &built_in)
    }

    pub fn holder(&self, holder: &ast::Holder) -> Result<Holder, Diagnostic> {
        let name = match holder {
            ast::Holder::Pieces(pieces) => {
                return Ok(Holder::Pieces(Box::new(self.selector(pieces)?)));
            }
            ast::Holder::NextPlayer(_) => return Ok(Holder::Player(Who::Next)),
            ast::Holder::Named(name) => name,
        };
        match self.names.keeper(name) {
            Some(Keeper::Spot(word)) => self.spot_holder(&name.span, word),
            Some(Keeper::Period(_)) => Ok(Holder::Game),
            Some(Keeper::Person(person)) => Ok(Holder::Player(person.into())),
            Some(Keeper::Space(space)) => Ok(Holder::Space(space)),
            Some(Keeper::Kind) => {
                let message = format!("it is not clear which {} is meant", name.word);
                let hint = format!(
                    "write `piece` for the one that is moving, or say whose: `own {0}`, `enemy {0}`",
                    name.word
                );
                Err(Diagnostic::error(Code::WrongType, &name.span, message, hint))
            }
            None => {
                let words = ["piece", "victim", "own pieces", "enemy pieces", "here"];
                let known = words.into_iter().chain(built_in::PLAYERS);
                Err(Diagnostic::unknown(&name.span, "piece, player or space", known))
            }
        }
    }

    pub fn spot_holder(&self, span: &Span, word: SpotWord) -> Result<Holder, Diagnostic> {
        let spot = self.spot(span, word)?;
        Ok(match word {
            SpotWord::Piece => Holder::Piece,
            SpotWord::It => Holder::It,
            SpotWord::Victim => Holder::Victim,
            SpotWord::Here | SpotWord::From | SpotWord::To => Holder::SpaceAt(spot),
        })
    }
}

impl From<Person> for Who {
    fn from(person: Person) -> Who {
        Who::Relative(match person {
            Person::Seat(seat) => return Who::Seat(seat),
            Person::Relative(PlayerWord::Player) => Whose::Own,
            Person::Relative(PlayerWord::Enemy) => Whose::Enemy,
            Person::Relative(PlayerWord::Partner) => Whose::Partner,
            Person::Relative(PlayerWord::Team) => Whose::Team,
            Person::Relative(PlayerWord::Everyone) => Whose::Anyone,
        })
    }
}
