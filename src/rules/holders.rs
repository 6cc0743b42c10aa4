//! Whose a mark or counter is, and what an effect acts on: a piece, a player or a space.

use super::{
    Holder, Per, Seats, Spot, VarId, Who, Whose,
    scope::{Moment, Scope},
};
use crate::syntax::{Code, Diagnostic, Node, Rule, built_in, same_noun};

impl Scope<'_> {
    /// A mark or counter, and whose it is.
    pub fn variable(&self, name: &Node, of: Option<&Node>) -> Result<(VarId, Holder), Diagnostic> {
        let all = &self.rules.variables.all;
        self.needs(name, Moment::Anytime)?;
        let unknown = || {
            Diagnostic::unknown(
                &name.span,
                "mark or counter",
                self.rules.variables.authors().iter().map(|it| &it.name),
            )
        };
        let id = self.rules.variables.find(&name.word()).ok_or_else(unknown)?;
        let holder = match (all[id].per, of.map(|of| self.holder(of)).transpose()?) {
            (Per::Piece, None) => self.needs_move(name).map(|()| Holder::Piece)?,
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
            (Per::Space, None) => Holder::SpaceAt(self.here(name)?),
            (Per::Space, Some(Holder::Piece)) => Holder::SpaceAt(self.piece_spot(name)?),
            (Per::Space, Some(Holder::It)) => Holder::SpaceAt(Spot::It),
            (Per::Space, Some(holder @ (Holder::SpaceAt(_) | Holder::Space(_)))) => holder,
            (Per::Turn | Per::Game, None | Some(Holder::Game)) => Holder::Game,
            (per, _) => {
                let (of, per) = (of.unwrap_or(name), format!("{per:?}").to_lowercase());
                let message = format!(
                    "`{}` is kept for each {per}, and `{}` is not one",
                    name.word(),
                    of.plain_text()
                );
                return Err(Diagnostic::error(
                    Code::WrongType,
                    &of.span,
                    message,
                    format!("name a {per}, or change its `per {per}`"),
                ));
            }
        };
        Ok((id, holder))
    }

    pub fn holder(&self, node: &Node) -> Result<Holder, Diagnostic> {
        let inner = node.last();
        if inner.rule == Rule::selector {
            return Ok(Holder::Pieces(Box::new(self.selector(inner)?)));
        } else if node.has(Rule::k_next) {
            return Ok(Holder::Player(Who::Next));
        }
        match (self.spot(inner).transpose()?, inner.word().to_lowercase().as_str()) {
            (_, "piece") => Ok(Holder::Piece),
            (Some(Spot::It), _) => Ok(Holder::It),
            (Some(Spot::Victim), _) => Ok(Holder::Victim),
            (Some(spot), _) => Ok(Holder::SpaceAt(spot)),
            (_, "turn" | "game") => Ok(Holder::Game),
            (_, kind)
                if self.rules.kinds.iter().any(|it| same_noun(&it.name.to_lowercase(), kind)) =>
            {
                let hint = format!(
                    "write `piece` for the one that is moving, or say whose: `own {0}`, `enemy {0}`",
                    inner.word()
                );
                Err(Diagnostic::error(
                    Code::WrongType,
                    &inner.span,
                    format!("it is not clear which {} is meant", inner.word()),
                    hint,
                ))
            }
            _ => self
                .who(inner)
                .map(Holder::Player)
                .or(self.rules.space(inner).ok().map(Holder::Space))
                .ok_or_else(|| {
                    let words = ["piece", "victim", "own pieces", "enemy pieces", "here"];
                    Diagnostic::unknown(
                        &inner.span,
                        "piece, player or space",
                        words.into_iter().chain(built_in::PLAYERS),
                    )
                }),
        }
    }

    pub fn who(&self, name: &Node) -> Option<Who> {
        Some(Who::Relative(match name.word().to_lowercase().as_str() {
            "player" => Whose::Own,
            "enemy" => Whose::Enemy,
            "partner" => Whose::Partner,
            "team" => Whose::Team,
            "everyone" => Whose::Anyone,
            other => return Seats::parse(other, self.rules.seats.most).map(Who::Seat),
        }))
    }
}
