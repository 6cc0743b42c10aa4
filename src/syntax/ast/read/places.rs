//! Routes, regions and places.

use super::{Parts, exprs::boxed, name, only, unread};
use crate::syntax::{Node, Rule, ast::*};

pub fn route(node: &Node) -> Route {
    let part = |node: &Node| {
        let span = node.span.clone();
        match node.rule {
            Rule::leg => RoutePart::Leg(leg(node)),
            Rule::row => RoutePart::Leg(row(node)),
            Rule::skip => RoutePart::Skip { span, to: leg(only(node)) },
            Rule::repeat => {
                RoutePart::Repeat { span, from: Parts::of(node).next_if_any().map(name) }
            }
            _ => unread(node),
        }
    };
    Route { parts: Parts::of(node).others(part) }
}

pub fn direction(word: &Node) -> Option<Direction> {
    match word.rule {
        Rule::k_clockwise => Some(Direction::Clockwise),
        Rule::k_anticlockwise => Some(Direction::Anticlockwise),
        _ => None,
    }
}

fn leg(node: &Node) -> Leg {
    let mut stretches = node.children.split_inclusive(|it| it.rule == Rule::space);
    let stretch = |words: &[Node]| (direction(&words[0]), name(&words[words.len() - 1]));
    stretches.next();
    Leg {
        span: node.span.clone(),
        first: name(&node.children[0]),
        onward: stretches.map(stretch).collect(),
    }
}

/// `row 2` is short for `left2 to right2`.
fn row(node: &Node) -> Leg {
    let end =
        |side| Name { word: format!("{side}{}", only(node).number()), span: node.span.clone() };
    let [first, last] =
        if node.has(Rule::k_leftward) { ["right", "left"] } else { ["left", "right"] };
    Leg { span: node.span.clone(), first: end(first), onward: vec![(None, end(last))] }
}

pub fn run(node: &Node) -> Run {
    match node.rule {
        Rule::row => Run::Leg(row(node)),
        Rule::leg | Rule::numbered_leg => Run::Leg(leg(node)),
        Rule::every => {
            let mut parts = Parts::of(node);
            Run::Every(Every {
                span: node.span.clone(),
                gap: boxed(parts.next()),
                from: name(parts.next()),
                to: parts.after(Rule::k_to).map(name),
            })
        }
        _ => unread(node),
    }
}

/// A `region`, a `region_list`, or an item of that.
pub fn region(node: &Node) -> Region {
    let kind = match node.rule {
        Rule::region if node.has(Rule::k_step) || node.has(Rule::k_steps) => {
            RegionKind::Steps(vec![steps(node)])
        }
        Rule::their_steps if node.has(Rule::k_own) => {
            RegionKind::TheirSteps(Whose::Own, steps(node))
        }
        Rule::their_steps => RegionKind::TheirSteps(Whose::Enemy, steps(node)),
        Rule::region => region(only(node)).kind,
        Rule::region_list => RegionKind::List(Parts::of(node).others(region)),
        Rule::steps => RegionKind::Steps(Parts::of(node).others(range)),
        Rule::space => RegionKind::Named(name(node)),
        Rule::leg if node.children.len() == 1 => RegionKind::Named(name(only(node))),
        _ => RegionKind::Run(run(node)),
    };
    Region { span: node.span.clone(), kind }
}

/// `step 5`, or `steps 1 to 6`.
fn steps(node: &Node) -> Range {
    match node.has(Rule::k_step) {
        true => Range { least: boxed(only(node)), most: None },
        false => range(only(node)),
    }
}

pub fn range(node: &Node) -> Range {
    let mut parts = Parts::of(node);
    Range { least: boxed(parts.next()), most: parts.after(Rule::k_to).map(boxed) }
}

pub fn place(node: &Node) -> Place {
    if node.has(Rule::k_step) {
        Place::Step(boxed(only(node)))
    } else if let Some(free) = node.child(Rule::free) {
        let mut parts = Parts::of(free);
        let which = parts.which(&[
            (Rule::k_first, Which::First),
            (Rule::k_last, Which::Last),
            (Rule::k_next, Which::Next),
            (Rule::k_previous, Which::Previous),
        ]);
        Place::Free(Box::new(Free {
            span: free.span.clone(),
            which: which.unwrap_or_else(|| unread(free)),
            region: parts.next_if_any().map(region),
        }))
    } else {
        Place::Named(name(only(node)))
    }
}
