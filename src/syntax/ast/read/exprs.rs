//! Conditions, numbers, and the phrases for pieces.

use super::{Parts, name, number, only, places::region, unread};
use crate::syntax::{Node, Rule, ast::*};

pub fn guard(parts: &mut Parts) -> Guard {
    let mut part = |rule| parts.take(rule).map(only).map(boxed);
    Guard { when: part(Rule::when), unless: part(Rule::unless) }
}

pub fn boxed(node: &Node) -> Box<Expr> {
    Box::new(expr(node))
}

pub fn expr(node: &Node) -> Expr {
    let parts = || Parts::of(node);
    let kind = match node.rule {
        Rule::number => ExprKind::Number(number(node)),
        Rule::expr => ExprKind::Or(parts().others(expr)),
        Rule::conjunction => ExprKind::And(parts().others(expr)),
        Rule::negation => {
            let words = node.children.iter().filter(|it| it.is_sign());
            ExprKind::Prefixed(words.map(prefix).collect(), boxed(only(node)))
        }
        Rule::comparison => comparison(&mut parts()),
        Rule::counted => counted(&mut parts()),
        Rule::first => {
            ExprKind::First { is_throw: node.has(Rule::k_throw), of_game: node.has(Rule::k_game) }
        }
        Rule::sum | Rule::product => {
            let rest = node.children[1..].chunks(2).map(|it| (operator(&it[0]), expr(&it[1])));
            ExprKind::Arithmetic(boxed(&node.children[0]), rest.collect())
        }
        Rule::landing => {
            ExprKind::Landing { negated: node.has(Rule::k_not), target: target(only(node)) }
        }
        Rule::passing => ExprKind::Passing(target(only(node))),
        Rule::leaving => ExprKind::Leaving(region(only(node))),
        Rule::taking => ExprKind::Taking(name(only(node))),
        Rule::holding => {
            let mut parts = parts();
            let region = parts.take(Rule::region).map(region);
            ExprKind::Holding {
                in_a_row: node.has(Rule::k_row),
                region,
                crowd: crowd(parts.next()),
            }
        }
        Rule::can_move => {
            let mut parts = parts();
            let who = match parts.take(Rule::name) {
                Some(word) => Mover::Named(name(word)),
                None if parts.has(Rule::k_next) => Mover::NextPlayer,
                None => Mover::Unsaid,
            };
            ExprKind::CanMove {
                who,
                by: parts.after(Rule::k_by).map(boxed),
                with_whole_hand: node.has(Rule::k_whole),
            }
        }
        Rule::selector => ExprKind::Pieces(Box::new(selector(node))),
        Rule::property => ExprKind::Property(property(node)),
        _ => unread(node),
    };
    Expr { span: node.span.clone(), kind }
}

fn prefix(word: &Node) -> Prefix {
    match word.rule {
        Rule::k_not => Prefix::Not,
        Rule::k_afterwards => Prefix::Afterwards(word.span.clone()),
        _ => unread(word),
    }
}

fn comparison(parts: &mut Parts) -> ExprKind {
    let (left, next) = (boxed(parts.next()), parts.next());
    if next.rule == Rule::membership {
        let (negated, region) = (next.has(Rule::k_not), region(only(next)));
        return ExprKind::Membership { subject: left, negated, region };
    }
    let comparator = match next.span.text() {
        "=" => Comparator::Equal,
        "!=" | "≠" => Comparator::Unequal,
        "<" => Comparator::Less,
        ">" => Comparator::More,
        "<=" | "≤" => Comparator::AtMost,
        ">=" | "≥" => Comparator::AtLeast,
        _ => unread(next),
    };
    ExprKind::Comparison(left, comparator, boxed(parts.next()))
}

/// `3 own men in home` is short for `own men in home >= 3`.
fn counted(parts: &mut Parts) -> ExprKind {
    let comparator = match parts.of.children[0].rule {
        Rule::k_at if parts.has(Rule::k_most) => Comparator::AtMost,
        Rule::k_at | Rule::number => Comparator::AtLeast,
        Rule::k_more => Comparator::More,
        Rule::k_fewer => Comparator::Less,
        Rule::k_exactly => Comparator::Equal,
        _ => unread(parts.of),
    };
    let limit = boxed(parts.next());
    ExprKind::Comparison(boxed(parts.next()), comparator, limit)
}

fn operator(sign: &Node) -> Operator {
    match sign.rule {
        Rule::p_plus => Operator::Plus,
        Rule::p_minus => Operator::Minus,
        Rule::p_times => Operator::Times,
        Rule::p_divide => Operator::Divide,
        Rule::k_mod => Operator::Remainder,
        _ => unread(sign),
    }
}

pub fn target(node: &Node) -> Target {
    match node.rule {
        Rule::crowd => Target::Crowd(crowd(node)),
        Rule::region => Target::Region(region(node)),
        _ => unread(node),
    }
}

pub fn property(node: &Node) -> Property {
    let mut parts = Parts::of(node);
    Property { name: name(parts.next()), of: parts.after(Rule::k_of).map(holder) }
}

pub fn holder(node: &Node) -> Holder {
    match Parts::of(node).next_if_any() {
        Some(pieces) if pieces.rule == Rule::selector => Holder::Pieces(Box::new(selector(pieces))),
        Some(word) => Holder::Named(name(word)),
        None if node.has(Rule::k_next) => Holder::NextPlayer(node.span.clone()),
        None => unread(node),
    }
}

fn crowd(node: &Node) -> Box<Crowd> {
    let mut parts = Parts::of(node);
    Box::new(Crowd {
        span: node.span.clone(),
        least: parts.take(Rule::number).map(number),
        pieces: selector(parts.next()),
        of_one_player: parts.has(Rule::k_player),
    })
}

pub fn selector(node: &Node) -> Selector {
    let (mut quantifier, mut other, mut whose, mut noun, mut filters) = Default::default();
    for part in &node.children {
        let said = |it| Some((it, part.span.clone()));
        match part.rule {
            Rule::k_all => quantifier = said(Quantifier::All),
            Rule::k_any => quantifier = said(Quantifier::Any),
            Rule::k_no => quantifier = said(Quantifier::No),
            Rule::k_one => quantifier = said(Quantifier::One),
            Rule::k_other => other = Some(part.span.clone()),
            Rule::k_own => whose = Some(Whose::Own),
            Rule::k_enemy => whose = Some(Whose::Enemy),
            Rule::k_partner => whose = Some(Whose::Partner),
            Rule::k_team => whose = Some(Whose::Team),
            Rule::noun | Rule::k_pieces => noun = Some(name(part)),
            Rule::filter => Vec::push(&mut filters, filter(part)),
            _ => unread(part),
        }
    }
    let noun = noun.unwrap_or_else(|| unread(node));
    Selector { span: node.span.clone(), quantifier, other, whose, noun, filters }
}

fn filter(node: &Node) -> Filter {
    let (mut parts, negated) = (Parts::of(node), node.has(Rule::k_not));
    let has_verb = node.has(Rule::k_are) || node.has(Rule::k_is);
    let word = &node.children[usize::from(has_verb) + usize::from(negated)];
    let is = |whereabouts| FilterKind::Is(whereabouts, name(word));
    let kind = match word.rule {
        Rule::k_piled => FilterKind::Marked(Name { word: Pieces::PILED.into(), ..name(word) }),
        Rule::k_in | Rule::k_on => FilterKind::In(region(parts.next())),
        Rule::k_here => is(Whereabouts::Here),
        Rule::k_finished => is(Whereabouts::Finished),
        Rule::k_captured => is(Whereabouts::Captured),
        Rule::k_passed => is(Whereabouts::Passed),
        Rule::k_marked => FilterKind::Marked(name(parts.next())),
        Rule::k_behind => FilterKind::Behind,
        Rule::k_ahead => FilterKind::Ahead,
        Rule::k_carried => FilterKind::Carried,
        Rule::k_where => FilterKind::Where(expr(parts.next())),
        Rule::k_with => {
            FilterKind::With(extreme(node).unwrap_or_else(|| unread(node)), expr(parts.next()))
        }
        _ => unread(word),
    };
    Filter { negated, word: word.span.clone(), kind }
}

pub fn extreme(node: &Node) -> Option<Extreme> {
    let words = [(Rule::k_highest, Extreme::Highest), (Rule::k_lowest, Extreme::Lowest)];
    words.into_iter().find(|(word, _)| node.has(*word)).map(|(_, extreme)| extreme)
}
