//! Phrases for pieces and players.

use super::wording::{Wording, lower, quoted, unworded};
use crate::{
    rules::{Effect, Place, Seats},
    syntax::{Node, Rule, list, plural, same_noun},
};

impl Wording<'_> {
    /// "your men", "your opponent's other pieces"
    fn owned(&self, selector: &Node) -> String {
        let sides = self.rules.seats.sides();
        let whose = match selector.children.iter().map(|word| word.rule).find(is_owner) {
            Some(Rule::k_own) => "your",
            Some(Rule::k_partner) => "your partner's",
            Some(Rule::k_team) => "your side's",
            Some(_) if sides == 2 && self.rules.seats.count == 2 => "your opponent's",
            Some(_) => "your opponents'",
            None => "the",
        };
        let other = if selector.has(Rule::k_other) { "other " } else { "" };
        let noun = selector.child(Rule::noun).map_or("pieces".into(), Node::word);
        let mut kinds = self.rules.kinds.iter().map(|kind| &kind.name);
        // The author's own plural is better than a guess.
        let longest = kinds.find(|name| same_noun(name, &noun) && name.len() > noun.len());
        format!("{whose} {other}{}", plural(longest.unwrap_or(&noun)))
    }

    /// "your men that are in reserve"
    pub fn pieces(&self, selector: &Node) -> String {
        let mut phrase = self.owned(selector);
        let tests = self.tests(selector, true);
        if !tests.is_empty() {
            phrase += &format!(" that {}", list(tests, "and"));
        }
        let pick = selector.all(Rule::filter).find(|filter| filter.has(Rule::k_with));
        match pick {
            Some(pick) => {
                let extreme = lower(&pick.children[1]);
                format!(
                    "one of {phrase} (the one for which {} is {extreme})",
                    self.number(pick.last())
                )
            }
            None if selector.has(Rule::k_one) => format!("one of {phrase}"),
            None => phrase,
        }
    }

    /// "at least 2 of your men are in reserve", given "at least 2".
    pub fn how_many(&self, amount: &str, selector: &Node) -> String {
        let is_plural = !(amount.ends_with("one") || amount.ends_with(" 1"));
        let mut tests = self.tests(selector, is_plural);
        if tests.is_empty() {
            tests.push(format!("{} still uncaptured", if is_plural { "are" } else { "is" }));
        }
        let is_about_the_gone =
            |test: &String| test.contains("finish") || test.contains("captured");
        let in_play = match amount.ends_with("all") {
            true if !tests.iter().any(is_about_the_gone) => " still in play",
            true if self.takes_for_good() && !tests.iter().any(|it| it.contains("captured")) => {
                " that are still uncaptured"
            }
            _ => "",
        };
        format!("{amount} of {}{in_play} {}", self.owned(selector), list(tests, "and"))
    }

    fn takes_for_good(&self) -> bool {
        self.rules.core.effects().any(|effect| matches!(effect, Effect::Send(_, Place::Captured)))
    }

    /// "2 or more of your opponent's men"
    pub fn crowd(&self, crowd: &Node) -> String {
        let mut pieces = crowd.child(Rule::selector).map(|it| self.pieces(it)).unwrap_or_default();
        pieces += if crowd.has(Rule::k_player) { ", all of one player" } else { "" };
        match crowd.child(Rule::number).map_or(1, Node::number) {
            1 => format!("any of {}", pieces.trim_start_matches("one of ")),
            least => format!("{least} or more of {pieces}"),
        }
    }

    /// What each filter asks of the pieces, beginning with its verb.
    fn tests(&self, selector: &Node, is_plural: bool) -> Vec<String> {
        let (are, have, meet) =
            if is_plural { ("are", "have", "meet") } else { ("is", "has", "meets") };
        let track = if is_plural { "their own track" } else { "its own track" };
        let test = |filter: &Node| {
            let not = if filter.has(Rule::k_not) { " not" } else { "" };
            let (word, last) = (&filter.children[usize::from(!not.is_empty())], filter.last());
            let place = match word.rule {
                Rule::k_with => return None,
                Rule::k_where => {
                    return Some(format!("{meet} the test that {}", self.bracketed(last, true)));
                }
                Rule::k_finished => return Some(format!("{have}{not} finished")),
                Rule::k_captured => return Some(format!("{have}{not} been captured")),
                Rule::k_marked => format!("marked {}", quoted(&last.word())),
                Rule::k_here => format!("already on {}", self.here),
                Rule::k_behind | Rule::k_ahead if !selector.has(Rule::k_own) => {
                    let how = if word.rule == Rule::k_ahead { "further" } else { "less far" };
                    format!("{how} along {track} than the moving piece is along yours")
                }
                Rule::k_behind => "behind the moving piece".into(),
                Rule::k_ahead => "ahead of the moving piece".into(),
                Rule::k_passed => "on a space that the move passes over".into(),
                Rule::k_carried => "being carried".into(),
                Rule::k_in => Wording { track, ..*self }.standing(last),
                _ => unworded(filter),
            };
            Some(format!("{are}{not} {place}"))
        };
        selector.all(Rule::filter).filter_map(test).collect()
    }

    /// A piece, a player or a space, as the subject or object of a sentence.
    pub fn holder(&self, node: &Node) -> String {
        if node.has(Rule::k_next) {
            return "the next player".into();
        }
        let inner = if node.rule == Rule::holder { node.last() } else { node };
        match lower(inner).as_str() {
            _ if inner.rule == Rule::selector => self.pieces(inner),
            "piece" => "the moving piece".into(),
            "victim" => "the piece taken".into(),
            "it" => "that piece".into(),
            "player" => "you".into(),
            "enemy" if self.rules.seats.count == 2 => "your opponent".into(),
            "enemy" => "each opponent".into(),
            "partner" => "your partner".into(),
            "team" => "your side".into(),
            "everyone" => "everyone".into(),
            "turn" => "this turn".into(),
            "game" => "the game".into(),
            seat if Seats::parse(seat, self.rules.seats.most).is_some()
                && self.rules.board.find(&inner.word()).is_none() =>
            {
                seat.to_uppercase()
            }
            _ => self.region(inner),
        }
    }

    /// A holder where a player is meant, so that a piece stands for its owner.
    pub fn player(&self, node: Option<&Node>) -> String {
        match node.map(|node| self.holder(node)).as_deref() {
            None | Some("the moving piece") => "you".into(),
            Some(piece @ ("the piece taken" | "that piece")) => format!("the owner of {piece}"),
            Some(player) => player.into(),
        }
    }
}

fn is_owner(word: &Rule) -> bool {
    matches!(word, Rule::k_own | Rule::k_enemy | Rule::k_partner | Rule::k_team)
}
