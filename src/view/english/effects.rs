//! What a rule does, as orders to the player.

use super::wording::{Wording, lower, quoted, so_many, unworded};
use crate::syntax::{Node, Rule};

impl Wording<'_> {
    /// The effects that end a statement.
    pub fn effects(&self, body: &Node) -> String {
        let has_victim = body.rule == Rule::capture
            || body.child(Rule::event).is_some_and(|it| it.has(Rule::k_capture));
        let unnamed = if has_victim { "the piece taken" } else { "the moving piece" };
        let effects: Vec<String> =
            body.last().children.iter().map(|it| self.effect(it, unnamed)).collect();
        effects.join("; then ")
    }

    fn effect(&self, node: &Node, unnamed: &str) -> String {
        let (first, last, holder) =
            (node.children.get(1).unwrap_or(node), node.last(), node.child(Rule::holder));
        let pieces = || holder.map_or(unnamed.into(), |it| self.holder(it));
        let is_hand = lower(last) == "hand" && self.variable(&last.word()).is_none();
        match node.rule {
            Rule::send => format!("send {} {}", pieces(), self.destination(last)),
            Rule::shift => format!("move the piece {}, where it lands again", self.shift(node)),
            Rule::carry => {
                format!("pick up {}, to be carried with the moving piece as one stack", pieces())
            }
            Rule::split => format!("break up the stack of {}", pieces()),
            Rule::mark if node.has(Rule::k_not) => {
                format!("take the mark {} from {}", quoted(&last.word()), self.marked_one(node))
            }
            Rule::mark => format!("mark {} {}", self.marked_one(node), quoted(&last.word())),
            Rule::set => format!("set {} to {}", self.counter(first), self.number(last)),
            Rule::add if is_hand => self.add_to_hand(node),
            Rule::add => {
                let factor = node
                    .after(Rule::k_times)
                    .map_or(String::new(), |it| format!(" times {}", self.number(it)));
                format!("add {}{factor} to {}", self.number(first), self.counter(last))
            }
            Rule::subtract if is_hand => {
                format!("give up an unplayed value of {}", self.number(first))
            }
            Rule::subtract => format!("take {} from {}", self.number(first), self.counter(last)),
            Rule::another_throw if node.has(Rule::k_now) => {
                "throw again at once, before playing on".into()
            }
            Rule::another_throw => "take another throw".into(),
            Rule::cancel => match node.child(Rule::number).map_or(1, Node::number) {
                1 => "lose the values of that throw".into(),
                times => format!("lose the values of those {times} throws"),
            },
            Rule::clear_hand => "lose all your unplayed values".into(),
            Rule::fate if node.has(Rule::k_win) => "win the game".into(),
            Rule::fate if self.rules.seats.sides() > 2 => "drop out of the game".into(),
            Rule::fate => "lose the game".into(),
            Rule::end_turn => "end your turn".into(),
            Rule::give => {
                let taker = self.player(holder).replace("each opponent", "the next opponent");
                match node.has(Rule::k_hand) {
                    true => format!("give your unplayed values to {taker} to play"),
                    false => format!("give the turn to {taker}"),
                }
            }
            Rule::miss => {
                let turns = so_many(
                    &self.number(&node.children[node.children.len().saturating_sub(2)]),
                    "turn",
                );
                match self.player(holder).as_str() {
                    "you" => format!("miss {turns}"),
                    player => format!("{player} misses {turns}"),
                }
            }
            _ => unworded(node),
        }
    }

    fn add_to_hand(&self, node: &Node) -> String {
        let first = self.number(&node.children[1]);
        match (node.after(Rule::k_times).map(|value| self.number(value)), first.parse::<i32>()) {
            (Some(value), _) => {
                format!("take {}, each worth {value}, to play", so_many(&first, "extra value"))
            }
            (None, Ok(_)) => format!("take an extra {first} to play"),
            (None, Err(_)) => format!("take an extra value to play, equal to {first}"),
        }
    }

    fn shift(&self, node: &Node) -> String {
        let steps = || so_many(&self.number(node.last()), "step");
        match node.children[2].rule {
            Rule::k_to => self.destination(node.last()),
            Rule::k_forward => format!("forward {}", steps()),
            Rule::k_back => format!("back {}", steps()),
            _ => format!("{} further the same way", steps()),
        }
    }

    fn marked_one(&self, mark: &Node) -> String {
        let keeper = self.keeper(&mark.last().word(), mark.child(Rule::holder));
        if keeper == "you" { "yourself".into() } else { keeper }
    }
}
