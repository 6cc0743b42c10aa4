//! `prefer`, which says what must be played when there is a choice.

use super::wording::{Wording, lower};
use crate::syntax::{Node, Rule};

/// Words that show a clause to be about the move, or that hide what it is about.
const OF_THE_MOVE: [&str; 6] = ["mov", "played", "reached", "other ", "\" condition", "\" number"];

impl Wording<'_> {
    pub fn prefer(&self, body: &Node) -> String {
        let guards = [(Rule::when, true), (Rule::unless, false)];
        let guards =
            guards.into_iter().filter_map(|(rule, holds)| Some((body.child(rule)?.last(), holds)));
        let clauses = guards.flat_map(|(guard, holds)| self.clauses(guard, holds));
        let (of_move, of_position): (Vec<String>, Vec<String>) =
            clauses.partition(|clause| OF_THE_MOVE.iter().any(|word| clause.contains(word)));
        let wanted = |at: usize| self.clauses(&body.children[at], true);
        let also = |at: usize| such(&[wanted(at), of_move.clone()].concat());
        let rule = match body.children[1].rule {
            Rule::k_highest | Rule::k_lowest => {
                let (number, extreme) = (self.number(&body.children[2]), lower(&body.children[1]));
                match of_move.is_empty() {
                    true => format!("you must choose a move for which {number} is {extreme}"),
                    false => format!(
                        "you may make a move {} only if, of all such moves, it is one for which {number} is {extreme}",
                        such(&of_move)
                    ),
                }
            }
            _ if body.has(Rule::k_over) => {
                format!("you may not make a move {} if you can make one {}", also(3), also(1))
            }
            _ => format!("if you can, you must make a move {}", also(1)),
        };
        let when = match of_position.is_empty() {
            true => String::new(),
            false => format!("when {}: ", of_position.join(" and ")),
        };
        format!("{when}{}{rule}", if body.has(Rule::k_each) { "for each value, " } else { "" })
    }

    /// The things that must all be so, for a condition to hold or not to.
    fn clauses(&self, condition: &Node, holds: bool) -> Vec<String> {
        match (condition.rule, holds) {
            (Rule::conjunction, true) | (Rule::expr, false) => condition
                .children
                .iter()
                .step_by(2)
                .map(|part| self.bracketed(part, holds))
                .collect(),
            _ => vec![self.bracketed(condition, holds)],
        }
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
