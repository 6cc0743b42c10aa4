//! The marks and counters that statements bring with them. Rules and positions can name them as they do an author's.

use crate::{
    rules::Statement,
    syntax::ast::{self, ExprKind, Per, StatementKind, Walk},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Implied {
    /// The piece is still in its pile.
    Piled,
    /// The throws that a piece has paid toward a toll.
    Paid,
    /// The piece has had its share of a throw that moves different pieces.
    Played,
    /// Some of the hand has been played since the last throw.
    Touched,
    /// The player's first turn is over.
    Started,
    /// Of a match: what a side has scored, how many games are over, and whether it is.
    Points,
    Games,
    Decided,
    /// The seat that began this game, where the players begin in turn.
    Began,
}

impl Implied {
    /// Each with the first statement that needs it.
    pub fn by(statements: &[Statement]) -> Vec<(Implied, &ast::Statement)> {
        use Implied::*;
        let first = |it: Implied| {
            Some((it, statements.iter().map(Statement::body).find(|body| it.is_needed_by(body))?))
        };
        [Piled, Paid, Played, Touched, Started, Points, Games, Decided, Began]
            .into_iter()
            .filter_map(first)
            .collect()
    }

    pub fn is_needed_by(self, statement: &ast::Statement) -> bool {
        use StatementKind as Kind;
        let kind = &statement.kind;
        match self {
            Implied::Piled => matches!(kind, Kind::Pieces(it) if it.is_piled),
            Implied::Paid => matches!(kind, Kind::Toll(_)),
            Implied::Played => matches!(kind, Kind::Throw(it) if it.manner.on_different_pieces),
            Implied::Touched => {
                matches!(kind, Kind::Allow(it) if matches!(it.using, Some(ast::Using::WholeHand)))
            }
            Implied::Began => {
                matches!(kind, Kind::Match(it) if it.starter == Some(ast::Starter::InTurn))
            }
            Implied::Started => {
                statement.exprs().any(|it| matches!(it.kind, ExprKind::First { .. }))
            }
            Implied::Points | Implied::Games | Implied::Decided => matches!(kind, Kind::Match(_)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Implied::Piled => ast::Pieces::PILED,
            Implied::Paid => "paid",
            Implied::Played => "played",
            Implied::Touched => "touched",
            Implied::Began => "began",
            Implied::Started => "started",
            Implied::Points => "points",
            Implied::Games => "games",
            Implied::Decided => "decided",
        }
    }

    /// What has it, and whether it is a mark.
    pub fn kind(self) -> (Per, bool) {
        match self {
            Implied::Piled | Implied::Played => (Per::Piece, true),
            Implied::Paid => (Per::Piece, false),
            Implied::Started => (Per::Player, true),
            Implied::Points => (Per::Team, false),
            Implied::Touched => (Per::Turn, true),
            Implied::Games | Implied::Began => (Per::Game, false),
            Implied::Decided => (Per::Game, true),
        }
    }
}
