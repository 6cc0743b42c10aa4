//! `prefer`, which says what must be played when there is a choice.

use super::{pieces::extreme, wording::Wording};
use crate::{
    rules::resolve::{Area, Keeper, Quantity},
    syntax::{
        ast::{
            Expr, ExprKind, FilterKind, Holder, Name, Part, Per, Prefer, Preference, Prefix, Walk,
        },
        built_in::{QuantityWord, RegionWord, SpotWord},
    },
};

impl Wording<'_> {
    pub fn prefer(&self, prefer: &Prefer) -> String {
        let guards = [(&prefer.guard.when, true), (&prefer.guard.unless, false)];
        let guards =
            guards.into_iter().filter_map(|(guard, holds)| Some((guard.as_deref()?, holds)));
        let (mut of_move, mut of_position) = (vec![], vec![]);
        for (guard, holds) in guards {
            for clause in clauses(guard, holds) {
                let which =
                    if self.may_be_of_move(clause) { &mut of_move } else { &mut of_position };
                which.push(self.bracketed(clause, holds));
            }
        }
        let also = |wanted: &Expr| {
            let wanted = clauses(wanted, true).iter().map(|it| self.bracketed(it, true));
            such(&Vec::from_iter(wanted.chain(of_move.clone())))
        };
        let rule = match &prefer.preference {
            Preference::Extreme(end, score) => {
                let (number, extreme) = (self.number(score), extreme(*end));
                match of_move.is_empty() {
                    true => format!("you must choose a move for which {number} is {extreme}"),
                    false => format!(
                        "you may make a move {} only if, of all such moves, it is one for which {number} is {extreme}",
                        such(&of_move)
                    ),
                }
            }
            Preference::Over { better, worse } => {
                format!(
                    "you may not make a move {} if you can make one {}",
                    also(worse),
                    also(better)
                )
            }
            Preference::Moves(moves) => format!("if you can, you must make a move {}", also(moves)),
        };
        let when = match of_position.is_empty() {
            true => String::new(),
            false => format!("when {}: ", of_position.join(" and ")),
        };
        format!("{when}{}{rule}", if prefer.for_each_value { "for each value, " } else { "" })
    }

    /// False only if a clause is plainly about the position, and so the same for every move.
    fn may_be_of_move(&self, clause: &Expr) -> bool {
        clause.parts().into_iter().any(|part| {
            matches!(part, Part::Expr(it) if looks_at_moves(it))
                || matches!(part, Part::Filter(it) if matches!(it.kind, FilterKind::Behind | FilterKind::Ahead))
                || matches!(part, Part::Name(it) if self.may_name_the_move(it))
        })
    }

    /// In any of the places where the word could stand.
    fn may_name_the_move(&self, name: &Name) -> bool {
        use {QuantityWord::*, RegionWord as Region};
        let is_quantity = self.names.quantity(name).is_some_and(|it| match it {
            Quantity::Variable(variable) => matches!(variable.per(), Per::Piece | Per::Space),
            Quantity::Definition(it) => !self.is_spelt_out(it) || self.may_be_of_move(&it.meaning),
            Quantity::Action => true,
            Quantity::Number(_) | Quantity::Face(_) | Quantity::Pips(_) | Quantity::Die => false,
            Quantity::BuiltIn(word) => match word {
                Value | Distance | Step | Target | Stack | Move | Entering | Finishing
                | Capturing | Overshooting | Backward | Forward | Playable => true,
                Throws | Repeats | Hand | Total | Highest | Lowest | Doubles | Players | Player
                | Opening | Thrower | Pair | Triple | Run | Alike | Paired | Unpaired => false,
            },
        });
        is_quantity
            || matches!(self.names.area(name), Some(Area::BuiltIn(Region::Passed)))
            || matches!(self.names.keeper(name), Some(Keeper::Spot(it)) if it != SpotWord::It)
    }
}

/// Whether it does so by its own form, whatever its parts do.
fn looks_at_moves(condition: &Expr) -> bool {
    use ExprKind::*;
    match &condition.kind {
        Landing { .. } | Passing(_) | Leaving(_) | Taking(_) | CanMove { .. } => true,
        Prefixed(prefixes, _) => prefixes.iter().any(|it| matches!(it, Prefix::Afterwards(_))),
        Pieces(pieces) => pieces.other.is_some(),
        Holding { crowd, .. } => crowd.pieces.other.is_some(),
        Property(property) => {
            matches!(&property.of, Some(Holder::Pieces(it)) if it.other.is_some())
        }
        Number(_)
        | First { .. }
        | Or(_)
        | And(_)
        | Comparison(..)
        | Membership { .. }
        | Arithmetic(..) => false,
    }
}

/// The things that must all be so, for a condition to hold or not to.
fn clauses(condition: &Expr, holds: bool) -> &[Expr] {
    match (&condition.kind, holds) {
        (ExprKind::And(parts), true) | (ExprKind::Or(parts), false) => parts,
        _ => std::slice::from_ref(condition),
    }
}

/// Clauses, as the words that follow "a move".
fn such(clauses: &[String]) -> String {
    let relative = |clause: &String| match (
        clause.strip_prefix("the move "),
        clause.strip_prefix("after the move "),
    ) {
        (Some(does), _) => format!("that {does}"),
        (_, Some(state)) => format!("after which {state}"),
        _ => match clause.strip_prefix("the moving piece ") {
            Some(is) => format!("whose piece {is}"),
            None => format!("for which {clause}"),
        },
    };
    clauses.iter().map(relative).collect::<Vec<_>>().join(" and ")
}
