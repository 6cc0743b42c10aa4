//! The statements about turns, moves, events and the end.

use super::{
    places::space,
    wording::{Wording, lower, quoted, sentence, so_many, unworded},
};
use crate::syntax::{Node, Rule, list};

impl Wording<'_> {
    pub fn play(&self, body: &Node) -> String {
        let (last, guard) = (body.last(), self.guard(body));
        match body.rule {
            Rule::highest_starts => {
                "each player throws once, and the highest total starts; those who tie throw again"
                    .into()
            }
            Rule::bank_throws => {
                "make all your throws before you move; then play each whole, in any order".into()
            }
            Rule::add_up_throws => {
                "make all your throws before you move; then play their sum as one value".into()
            }
            Rule::begin if body.has(Rule::k_together) => {
                format!("throws move nothing until someone throws {}", self.throws(last))
            }
            Rule::begin => {
                format!("your throws move nothing until you first throw {}", self.throws(last))
            }
            Rule::throw_again => match body.child(Rule::throws) {
                Some(throws) => {
                    format!("a throw of {} earns another throw{guard}", self.throws(throws))
                }
                None => format!("a throw earns another{guard}"),
            },
            Rule::choose => choose(body),
            Rule::enter => self.enter(body),
            Rule::finish => finish(last.rule).into(),
            Rule::allow => self.allow(body) + &guard,
            Rule::action => self.action(body),
            Rule::forbid if self.is_any_move(body) && !body.has(Rule::when) => {
                match body.child(Rule::unless) {
                    Some(it) => format!(
                        "a move is allowed only if {}",
                        about_it(&self.truth(it.last(), true))
                    ),
                    None => "no move is allowed".into(),
                }
            }
            Rule::forbid => format!("a move is not allowed if {}", self.which_moves(body)),
            Rule::play_most => "you must play as many of your values as can be played".into(),
            Rule::prefer => self.prefer(body),
            Rule::optional if self.is_any_move(body) && guard.is_empty() => {
                "you may always pass, and lose your unplayed values".into()
            }
            Rule::optional => {
                format!(
                    "a move is optional if {}. With only optional moves you may pass, and lose your unplayed values",
                    self.which_moves(body)
                )
            }
            Rule::link => {
                let jump = |jump: &Node| {
                    format!("from {} to {}", space(&jump.children[0]), space(jump.last()))
                };
                format!(
                    "a piece that lands on one of these spaces goes straight on: {}",
                    list(body.all(Rule::jump).map(jump), "and")
                )
            }
            Rule::capture => self.capture(body),
            Rule::safe => format!("a piece cannot be taken {}{guard}", self.at(&body.children[1])),
            Rule::on => self.trigger(body),
            Rule::ending => self.ending(body),
            Rule::rank_by => format!(
                "at the end, those without a place are ranked by {}, highest first{}; a shared first place is a draw",
                self.number(last),
                if self.rules.seats.sides() < self.rules.seats.owners {
                    ", each side by its best player"
                } else {
                    ""
                }
            ),
            Rule::define if self.is_number(last) => {
                format!("the {} number is {}", quoted(&body.children[1].word()), self.number(last))
            }
            Rule::define => format!(
                "the {} condition is met when {}",
                quoted(&body.children[1].word()),
                self.truth(last, true)
            ),
            Rule::drop => {
                let words: Vec<String> = body.children[1..].iter().map(Node::word).collect();
                format!(
                    "the rule {} does not apply",
                    quoted(words.join(" ").trim_start_matches("rule "))
                )
            }
            _ => unworded(body),
        }
    }

    fn throws(&self, throws: &Node) -> String {
        list(throws.children.iter().map(Node::word), "or")
    }

    fn is_any_move(&self, body: &Node) -> bool {
        lower(&body.children[1]) == "move"
    }

    /// The condition and guard of a `forbid`, `prefer` or `optional`, about a move that has just been named.
    fn which_moves(&self, body: &Node) -> String {
        let tests = [
            Some(&body.children[1]).filter(|_| !self.is_any_move(body)),
            body.child(Rule::when).map(Node::last),
        ];
        let mut clause = match tests {
            [Some(first), Some(second)] => {
                format!("{} and {}", self.bracketed(first, true), self.bracketed(second, true))
            }
            [Some(only), None] | [None, Some(only)] => self.truth(only, true),
            [None, None] => "it is legal".into(),
        };
        clause.extend(
            body.child(Rule::unless).map(|it| format!(", unless {}", self.truth(it.last(), true))),
        );
        about_it(&clause)
    }

    fn enter(&self, body: &Node) -> String {
        let only = body
            .child(Rule::throws)
            .map(|throws| format!("comes in only with a throw of {}", self.throws(throws)));
        let place = body
            .child(Rule::place)
            .map(|place| format!("spends the whole value to go {}", self.destination(place)));
        format!("a piece in reserve {}", list(only.into_iter().chain(place), "and"))
    }

    fn allow(&self, body: &Node) -> String {
        let back = if body.has(Rule::k_back) { "back" } else { "forward" };
        let way = match (
            body.child(Rule::range).map(|range| &range.children[..]),
            body.child(Rule::place),
        ) {
            (Some([least, _, most]), _) => {
                format!(
                    "spend a value to move a piece {back} any number of steps from {} to {}",
                    self.number(least),
                    self.number(most)
                )
            }
            (Some([only]), _) => format!(
                "spend a value to move a piece {back} {}",
                so_many(&self.number(only), "step")
            ),
            (_, Some(place)) => {
                format!("spend a value to move a piece straight {}", self.destination(place))
            }
            _ if body.has(Rule::k_half) => {
                "move a piece by exactly half of a value, and keep the other half to play whole,"
                    .into()
            }
            _ if body.has(Rule::k_once) => {
                "move a piece by part of a value, and keep the rest to play whole,".into()
            }
            _ if body.has(Rule::k_split) => {
                "move a piece by part of a value, and keep the rest to play,".into()
            }
            _ if body.has(Rule::k_together) => {
                "move several of your pieces from one space together, for one value,".into()
            }
            _ if body.has(Rule::k_back) => "move a piece backward by a value".into(),
            _ => unworded(body),
        };
        let way = if body.has(Rule::when) { &way } else { way.trim_end_matches(',') };
        match body.has(Rule::k_instead) {
            true => format!("in place of the ordinary move, you {way}"),
            false => format!("you may also {way}"),
        }
    }

    fn action(&self, body: &Node) -> String {
        let how = match (body.has(Rule::k_using), body.has(Rule::k_before)) {
            (true, _) => "in place of a move, you may spend a value on",
            (_, true) => "before a throw, you may take",
            _ => "while you have values to play, you may, at no cost, take",
        };
        let (with, wording) = match body.has(Rule::k_piece) {
            true => (" with one of your pieces", Wording { here: "its space", ..*self }),
            false => ("", *self),
        };
        let text = format!(
            "{how} the action {}{with}{}. To do so, {}",
            quoted(&body.children[1].word()),
            wording.guard(body),
            wording.effects(body)
        );
        text.replace("the moving piece", "that piece")
    }

    fn capture(&self, body: &Node) -> String {
        let which =
            if body.has(Rule::k_one) { "one opposing piece" } else { "every opposing piece" };
        let taking = match body.child(Rule::selector) {
            Some(victims) => {
                format!("when your piece lands or finishes, it takes {}", self.pieces(victims))
            }
            None if body.has(Rule::k_landing) => {
                format!("your piece takes {which} on the space where it lands")
            }
            None => format!("your piece takes {which} that it passes over"),
        };
        format!("{taking}{}. {}", self.guard(body), sentence(&self.effects(body)))
    }

    fn trigger(&self, body: &Node) -> String {
        let (event, last) = (&body.children[1], body.children[1].last());
        let crowd =
            (last.rule == Rule::crowd).then(|| format!("a space that holds {}", self.crowd(last)));
        let place = crowd
            .or((last.rule == Rule::region).then(|| self.region(last)))
            .unwrap_or("a space".into());
        let (moment, here) = match event.children[0].rule {
            Rule::k_start => ("at the start of the game, for each player".into(), self.here),
            Rule::k_turn => ("at the start of your turn".into(), self.here),
            Rule::k_throw if last.rule == Rule::throws => {
                (format!("when you throw {}", self.throws(last)), self.here)
            }
            Rule::k_throw => ("after each throw".into(), self.here),
            Rule::k_no => ("when you have no move".into(), self.here),
            Rule::k_end => ("at the end of your turn".into(), self.here),
            Rule::k_leaving => (format!("when your piece leaves {place}"), "the space left"),
            Rule::k_lap => (
                "when a move takes your piece round its track into a new lap".into(),
                "the space left",
            ),
            Rule::k_passing => (format!("when your piece passes over {place}"), "the space passed"),
            Rule::k_landing => (format!("when your piece lands on {place}"), "that space"),
            Rule::k_capture => ("whenever you take a piece".into(), self.here),
            Rule::k_finishing => ("when your piece finishes".into(), self.here),
            Rule::k_move => ("after each move".into(), self.here),
            _ => (unworded(event), self.here),
        };
        let wording = Wording { here, ..*self };
        match wording.guard(body).as_str() {
            "" => format!("{moment}, {}", wording.effects(body)),
            guard => {
                format!("{moment},{}: {}", guard.trim_start_matches(','), wording.effects(body))
            }
        }
    }

    fn ending(&self, body: &Node) -> String {
        let result = match body.children[0].rule {
            Rule::k_win => "you win",
            Rule::k_lose => "you lose",
            Rule::k_draw => "the game is drawn",
            _ => "the game ends",
        };
        let mut text = format!("{result}{}", self.guard(body).replacen(" if", " as soon as", 1));
        text.extend(
            body.child(Rule::scoring)
                .map(|it| format!(". The winner scores {}", self.number(it.last()))),
        );
        text + if body.has(Rule::k_play) {
            ". The others play on for the remaining places"
        } else {
            ""
        }
    }
}

fn about_it(clause: &str) -> String {
    clause.strip_prefix("the move ").map_or(clause.into(), |does| format!("it {does}"))
}

fn choose(body: &Node) -> String {
    let tracks = list(body.all(Rule::name).map(|name| quoted(&name.word())), "or");
    match body.has(Rule::k_once) {
        true => format!(
            "when a piece first sets out, choose its track: {tracks}. It keeps to that track for the whole game"
        ),
        false => format!("each time that a piece leaves the start, choose its track: {tracks}"),
    }
}

pub fn finish(way: Rule) -> &'static str {
    match way {
        Rule::k_passing => {
            "a piece finishes when it reaches or passes the end of its track; the throw need not be exact"
        }
        Rule::k_bouncing => {
            "a piece finishes by an exact value; with a larger one, it goes to the end and counts the rest backward"
        }
        _ => "a piece finishes only by an exact value; it cannot play a larger one",
    }
}
