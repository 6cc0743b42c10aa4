//! Conditions, as clauses that can follow "if".

use super::wording::{Wording, is, lower, quoted, unworded};
use crate::{
    limits,
    syntax::{Node, Rule, list, same_noun},
};

/// A definition of more parts than this is referred to by its name.
const LONGEST_SPELT_OUT: usize = 14;

impl Wording<'_> {
    /// That a condition holds, or that it does not.
    pub fn truth(&self, node: &Node, holds: bool) -> String {
        let last = node.last();
        match node.rule {
            Rule::expr | Rule::conjunction => {
                let parts: Vec<_> = node
                    .children
                    .iter()
                    .step_by(2)
                    .map(|part| self.bracketed(part, holds))
                    .collect();
                parts.join(if (node.rule == Rule::expr) == holds { ", or " } else { " and " })
            }
            Rule::negation => {
                let holds = holds == node.all(Rule::k_not).count().is_multiple_of(2);
                match node.has(Rule::k_afterwards) {
                    true => format!("after the move {}", self.bracketed(last, holds)),
                    false => self.truth(last, holds),
                }
            }
            Rule::comparison if last.rule == Rule::membership => {
                self.membership(&node.children[0], last.last(), holds != last.has(Rule::k_not))
            }
            Rule::comparison => self.comparison(node, holds),
            Rule::selector => {
                let amount = match (node.has(Rule::k_all), holds != node.has(Rule::k_no)) {
                    (true, true) => "all",
                    (true, false) => "not all",
                    (false, true) => "at least one",
                    (false, false) => "none",
                };
                self.how_many(amount, node)
            }
            Rule::landing if last.rule == Rule::crowd => the_move(
                "lands",
                "land",
                holds != node.has(Rule::k_not),
                &format!("on {}", self.crowd(last)),
            ),
            Rule::landing => {
                the_move("ends", "end", holds != node.has(Rule::k_not), &self.at(last))
            }
            Rule::leaving => the_move("starts", "start", holds, &self.at(last)),
            Rule::passing if last.rule == Rule::crowd => the_move(
                "passes",
                "pass",
                holds,
                &format!("a space that holds {}", self.crowd(last)),
            ),
            Rule::passing => {
                the_move("passes", "pass", holds, &format!("over {}", self.region(last)))
            }
            Rule::taking => {
                the_move("takes", "take", holds, &format!("the {} branch", quoted(&last.word())))
            }
            Rule::holding => {
                format!(
                    "{} space{} holds {}",
                    if holds { "some" } else { "no" },
                    self.among(node),
                    self.crowd(last)
                )
            }
            Rule::can_move => self.can_move(node, holds),
            Rule::property => self.named_truth(node, holds),
            _ => unworded(node),
        }
    }

    /// A part of a longer condition, in brackets if it has an "and" or "or" of its own.
    pub fn bracketed(&self, node: &Node, holds: bool) -> String {
        let inner = if node.rule == Rule::negation && !node.has(Rule::k_afterwards) {
            node.last()
        } else {
            node
        };
        let meaning =
            self.definition(&inner.word()).filter(|it| self.is_spelt_out(it)).unwrap_or(inner);
        match meaning.rule {
            Rule::expr | Rule::conjunction => format!("({})", self.truth(node, holds)),
            _ => self.truth(node, holds),
        }
    }

    /// Whether a definition is given in full where it is used. One that uses another never is, which bounds the work.
    pub fn is_spelt_out(&self, meaning: &Node) -> bool {
        let parts = meaning.descendants();
        let is_defined =
            |part: &&Node| part.children.is_empty() && self.definition(&part.word()).is_some();
        parts.len() <= LONGEST_SPELT_OUT && !parts.iter().any(is_defined)
    }

    fn comparison(&self, node: &Node, holds: bool) -> String {
        const RELATIONS: [[(&[&str], &str); 2]; 3] = [
            [(&["="], "exactly"), (&["!=", "≠"], "other than")],
            [(&["<"], "less than"), (&[">=", "≥"], "at least")],
            [(&[">"], "more than"), (&["<=", "≤"], "at most")],
        ];
        let (left, sign, right) =
            (&node.children[0], node.children[1].span.text(), self.number(node.last()));
        let relation = RELATIONS.iter().find_map(|pair| {
            let side = pair.iter().position(|(signs, _)| signs.contains(&sign))?;
            Some(pair[side ^ usize::from(!holds)].1)
        });
        let is_count = left.rule == Rule::selector
            && right.parse::<i32>().is_ok()
            && self.chosen(&left.word()).is_none();
        match (relation.unwrap_or_default(), right.as_str()) {
            ("exactly", "0") if is_count => self.how_many("none", left),
            ("more than" | "other than", "0") if is_count => self.how_many("at least one", left),
            ("other than", _) => format!("{} is not {right}", self.number(left)),
            (relation, _) if is_count => {
                self.how_many(&format!("{} {right}", relation.replace("less", "fewer")), left)
            }
            ("exactly", _) => format!("{} is {right}", self.number(left)),
            (relation, _) => format!("{} is {relation} {right}", self.number(left)),
        }
    }

    fn membership(&self, subject: &Node, region: &Node, holds: bool) -> String {
        let items =
            region.child(Rule::region_list).map_or(std::slice::from_ref(region), |it| &it.children);
        let either = |name: &dyn Fn(&Node) -> String| list(items.iter().map(name), "or");
        let (word, first) = (subject.word(), items[0].word());
        let is_option = self
            .reading(&word)
            .is_some_and(|it| it.bounds.is_none() && it.options.iter().any(|it| it.name == first));
        let is_kind = self.rules.kinds.iter().any(|kind| same_noun(&kind.name, &first));
        let is_authors = self.variable(&word).is_some() || self.definition(&word).is_some();
        match lower(subject).as_str() {
            _ if is_option => format!(
                "the choice for {} {} {}",
                quoted(&word),
                is(holds),
                either(&|it| quoted(&it.word()))
            ),
            _ if is_authors => self.number_among(subject, items, holds),
            "throw" => format!("the throw {} {}", is(holds), either(&Node::word)),
            "player" | "piece" | "victim" | "it" | "from" | "to" | "here"
                if self.variable(&first).is_some() =>
            {
                let marks =
                    items.iter().map(|mark| self.marked(&mark.word(), Some(subject), holds));
                list(marks, if holds { "or" } else { "and" })
            }
            "player" => {
                format!("you are{} {}", if holds { "" } else { " not" }, either(&Node::word))
            }
            "piece" | "victim" | "it" if is_kind => {
                format!(
                    "{} {} of the kind {}",
                    self.holder(subject),
                    is(holds),
                    either(&|it| quoted(&it.word()))
                )
            }
            "piece" | "victim" | "it" => {
                format!("{} {} {}", self.holder(subject), is(holds), self.standing(region))
            }
            "from" => the_move("starts", "start", holds, &self.at(region)),
            "to" => the_move("ends", "end", holds, &self.at(region)),
            "here" => format!("{} {} {}", self.here, is(holds), self.region(region)),
            _ => self.number_among(subject, items, holds),
        }
    }

    fn number_among(&self, subject: &Node, items: &[Node], holds: bool) -> String {
        let range = |item: &Node| {
            let ends = item.descendants().into_iter().filter(|node| node.rule == Rule::space);
            let ends: Vec<String> = ends.map(|end| self.number(end)).collect();
            format!("{}{}", if ends.len() > 1 { "from " } else { "" }, ends.join(" to "))
        };
        format!("{} {} {}", self.number(subject), is(holds), list(items.iter().map(range), "or"))
    }

    fn marked(&self, mark: &str, holder: Option<&Node>, holds: bool) -> String {
        let keeper = self.keeper(mark, holder);
        let verb = if keeper == "you" { is(holds).replace("is", "are") } else { is(holds).into() };
        match mark {
            "waiting" if self.is_players(mark) => format!("{keeper} {verb} still waiting to begin"),
            "opening" => format!("this {} a throw to decide who starts", is(holds)),
            _ => format!("{keeper} {verb} marked {}", quoted(mark)),
        }
    }

    fn can_move(&self, node: &Node, holds: bool) -> String {
        let word = node.name().unwrap_or_default().to_lowercase();
        let holds = holds != (word == "nobody");
        let who = if word == "anyone" || word == "nobody" {
            "some player".into()
        } else if node.has(Rule::k_next) {
            self.holder(node)
        } else {
            self.player(node.child(Rule::name))
        };
        let who = who.replace("each opponent", "an opponent");
        match (node.after(Rule::k_by), holds) {
            (None, true) => format!("{who} can move"),
            (None, false) if who.starts_with("an ") || who.starts_with("some ") => {
                format!("no {} can move", who.split_once(' ').unwrap_or_default().1)
            }
            (None, false) => format!("{who} cannot move"),
            (Some(how), _) => {
                let how = self.bracketed(how, true);
                // It is read from the side of whoever would make that move.
                let theirs = |word: &str| match word.trim_end_matches([' ', '(']) {
                    "you" if who != "you" => word.replace("you", "they"),
                    "your" if who != "you" => word.replace("your", "their"),
                    _ => word.into(),
                };
                let how: String = how.split_inclusive([' ', '(']).map(theirs).collect();
                let how = how
                    .strip_prefix("the move ")
                    .map_or(format!("in which {how}"), |does| format!("that {does}"));
                match who.strip_prefix("some ").or(who.strip_prefix("an ")) {
                    Some(one) if !holds => format!("no {one} can make a move {how}"),
                    _ => {
                        format!("{who} {} make a move {how}", if holds { "can" } else { "cannot" })
                    }
                }
            }
        }
    }

    fn named_truth(&self, node: &Node, holds: bool) -> String {
        let word = node.children.first().unwrap_or(node).word();
        let is_action = self.declaration(Rule::action, &word).is_some();
        let by_name = || format!("the {} condition {} met", quoted(&word), is(holds));
        match (word.to_lowercase().as_str(), self.definition(&word)) {
            (_, Some(meaning)) if self.is_spelt_out(meaning) => self.truth(meaning, holds),
            (_, Some(_)) => by_name(),
            _ if self.variable(&word).is_some() => {
                self.marked(&word, node.child(Rule::holder), holds)
            }
            _ if is_action => format!("the move {} the action {}", is(holds), quoted(&word)),
            ("move", _) => format!("a move {} made", is(holds)),
            ("entering", _) => the_move("brings", "bring", holds, "a piece in from the reserve"),
            ("finishing", _) => the_move("takes", "take", holds, "a piece to the finish"),
            ("overshooting", _) => {
                the_move("uses", "use", holds, "a value larger than is needed to finish")
            }
            ("capturing", _) => the_move("captures", "capture", holds, "a piece"),
            ("forward", _) => the_move("goes", "go", holds, "forward"),
            ("backward", _) => the_move("goes", "go", holds, "backward"),
            ("doubles", _) => {
                format!("the dice {}all show the same", if holds { "" } else { "do not " })
            }
            ("hand", _) => {
                format!("you have {} value left to play", if holds { "a" } else { "no" })
            }
            ("opening", _) => self.marked("opening", None, holds),
            _ => by_name(),
        }
    }

    /// Whether a definition names a number, and not a condition.
    pub fn is_number(&self, meaning: &Node) -> bool {
        let mut meanings = std::iter::successors(Some(meaning), |it| self.definition(&it.word()));
        let last = meanings.by_ref().take(limits::DEFINE_DEPTH).last().unwrap_or(meaning);
        let word = last.children.first().unwrap_or(last).word();
        match last.rule {
            Rule::number | Rule::sum | Rule::product | Rule::holding => true,
            Rule::selector => {
                !last.has(Rule::k_all) && !last.has(Rule::k_no) && !last.has(Rule::k_any)
            }
            Rule::property => match self.variable(&word) {
                Some(variable) => !variable.is_mark,
                None => self.named_truth(last, true).ends_with("condition is met"),
            },
            _ => false,
        }
    }
}

fn the_move(does: &str, to_do: &str, holds: bool, rest: &str) -> String {
    if holds {
        format!("the move {does} {rest}")
    } else {
        format!("the move does not {to_do} {rest}")
    }
}
