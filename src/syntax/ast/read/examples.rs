//! The lines of an example.

use super::{
    Parts,
    equipment::{fall, for_player},
    exprs::expr,
    name, number, only,
    places::route,
    play::scoring,
    unread,
};
use crate::syntax::{Node, Rule, Span, ast::*};

pub fn script_line(node: &Node) -> ScriptLine {
    let mut parts = Parts::of(node);
    let kind = match node.rule {
        Rule::script_players => ScriptLineKind::Players(number(parts.next())),
        Rule::script_reading => {
            ScriptLineKind::Reading { name: name(parts.next()), option: name(parts.next()) }
        }
        Rule::given => ScriptLineKind::Given(text(parts.next())),
        Rule::play => ScriptLineKind::Play { seat: name(parts.next()), deeds: parts.others(deed) },
        Rule::expect => ScriptLineKind::Expect(Box::new(expectation(parts.next()))),
        _ => unread(node),
    };
    ScriptLine { span: node.span.clone(), kind }
}

fn text(node: &Node) -> Span {
    node.span.clone()
}

fn deed(node: &Node) -> Deed {
    let kind = match node.children[0].rule {
        Rule::k_throws => DeedKind::Throws(fall(only(node))),
        Rule::k_moves => DeedKind::Moves(text(only(node))),
        Rule::k_passes => DeedKind::Passes,
        _ => unread(&node.children[0]),
    };
    Deed { span: node.span.clone(), kind }
}

fn expectation(node: &Node) -> Expectation {
    use ExpectationKind::*;
    let parts = &mut Parts::of(node);
    let kind = match node.rule {
        Rule::expect_that => That(expr(parts.next())),
        Rule::expect_turn => Turn(name(parts.next())),
        Rule::expect_hand => Hand(parts.others(number)),
        Rule::expect_draw => Draw,
        Rule::expect_unfinished => NoResult,
        Rule::expect_moves => Moves(parts.others(text)),
        Rule::expect_legal => Legal(text(parts.next())),
        Rule::expect_illegal => {
            Illegal { attempt: text(parts.next()), because: parts.others(name) }
        }
        Rule::expect_plays => Plays(number(parts.next())),
        Rule::expect_chance => {
            let (first, second) = (number(parts.next()), number(parts.next()));
            let odds = match parts.has(Rule::k_against) {
                true => Odds::Against { against: first, ways: second },
                false => Odds::Chance { ways: first, all: second },
            };
            Chance { odds, condition: expr(parts.next()) }
        }
        Rule::expect_track => Track {
            name: parts.take(Rule::name).map(name),
            player: for_player(parts),
            route: route(parts.next()),
        },
        Rule::expect_value if parts.has(Rule::k_same) => {
            SameWorth { thrown: fall(parts.next()), other: fall(parts.next()) }
        }
        Rule::expect_value => Worth { thrown: fall(parts.next()), values: parts.others(expr) },
        Rule::expect_result => Result { seat: name(parts.next()), result: standing(parts) },
        Rule::expect_at => At { seat: name(parts.next()), pieces: text(parts.next()) },
        Rule::expect_next => Next { seat: name(parts.next()), throws: parts.has(Rule::k_throws) },
        Rule::expect_misses => Misses { seat: name(parts.next()), turns: number(parts.next()) },
        _ => unread(node),
    };
    Expectation { span: node.span.clone(), kind }
}

fn standing(parts: &mut Parts) -> Standing {
    let word = &parts.of.children[1];
    match word.rule {
        Rule::k_wins => Standing::Wins(scoring(parts)),
        Rule::k_loses => Standing::Loses,
        Rule::k_ranks => Standing::Ranks(number(parts.next())),
        _ => unread(word),
    }
}
