//! A list with an item more or less, or in the other direction.

use super::{Slips, bytes, rewritten};
use crate::{
    engine::Engine,
    syntax::ast::{
        Direction, ExprKind, Leg, Part, Region, RegionKind, Route, RoutePart, Statement,
        StatementKind, Toll, Walk,
    },
};
use std::ops::Range;

/// More throws than this are not each tried in a list.
const MOST_THROWS: usize = 12;

pub fn shorten(slips: &mut Slips) {
    let rule = slips.rule;
    let mut lists = vec![throws(rule), rule.effects().iter().map(|it| bytes(&it.span)).collect()];
    for part in rule.parts() {
        if let Part::Region(region) = part {
            lists.push(region.items().iter().map(|it| bytes(&it.span)).collect());
        } else if let Part::Route(Route { parts }) = part {
            lists.push(parts[parts.len().saturating_sub(2)..].iter().map(route_bytes).collect());
        }
    }
    if let StatementKind::Link(jumps) = &rule.kind {
        lists.push(jumps.iter().map(|it| bytes(&it.span)).collect());
    } else if let StatementKind::Leaps(table) = &rule.kind {
        lists.push(table.leaps.iter().map(|it| bytes(&it.span)).collect());
    } else if let StatementKind::Choose(choice) = &rule.kind {
        lists.push(choice.tracks.iter().map(|it| bytes(&it.span)).collect());
    }
    lists.iter().for_each(|items| slips.leave_out_each(items));
}

/// Any throw may have been forgotten; but of spaces, only those that the passage names.
pub fn lengthen(slips: &mut Slips, engine: &Engine, named: &[u32]) {
    let is_new = |word: &String| slips.words.iter().all(|it| it.word != *word);
    let new = |words: Vec<String>| {
        let mut words: Vec<String> = words.into_iter().filter(is_new).collect();
        words.sort();
        words.dedup();
        words.truncate(MOST_THROWS);
        words
    };
    let labels = engine.rules.throws.iter().flat_map(|throw| match &throw.name {
        Some(name) => vec![name.clone()],
        None => throw.values.iter().map(u8::to_string).collect(),
    });
    let (labels, spaces) = (new(labels.collect()), new(named.iter().map(u32::to_string).collect()));
    let (rule, values) = (slips.rule, new(engine.values().map(|it| it.to_string()).collect()));

    if let Some(last) = throws(rule).pop() {
        labels.iter().for_each(|label| slips.put(last.end..last.end, &format!(", {label}")));
    }
    for expr in rule.exprs() {
        let ExprKind::Membership { subject, region, .. } = &expr.kind else { continue };
        match subject.name().map(|it| it.word.as_str()) {
            Some("throw") => add_in_brackets(slips, region, &labels),
            Some("value") => add_in_brackets(slips, region, &values),
            _ => {}
        }
    }
    let mut add = |end: usize, item: &str| slips.put(end..end, &format!(", {item}"));
    if let StatementKind::Safe { region, .. }
    | StatementKind::Stop { region, .. }
    | StatementKind::Toll(Toll { region, .. }) = &rule.kind
    {
        spaces.iter().for_each(|space| add(region.span.end, space));
    } else if let StatementKind::Spaces(set) = &rule.kind {
        spaces.iter().for_each(|space| add(set.region.span.end, space));
    } else if let StatementKind::Track(_) = &rule.kind {
        add(rule.span.end, "off");
    }
}

/// Nobody would write `on 4, 4`, and the shorter list is a rival too.
pub fn repeats_an_item(rule: &Statement) -> bool {
    let mut lists = vec![throws(rule)];
    for part in rule.parts() {
        if let Part::Region(region) = part {
            lists.push(region.items().iter().map(|it| bytes(&it.span)).collect());
        }
    }
    let text = |item: &Range<usize>| &rule.span.file.text[item.clone()];
    let repeats = |items: &Vec<Range<usize>>| {
        (1..items.len()).any(|at| items[..at].iter().any(|it| text(it) == text(&items[at])))
    };
    lists.iter().any(repeats)
}

fn add_in_brackets(slips: &mut Slips, list: &Region, others: &[String]) {
    let items = match &list.kind {
        RegionKind::List(items) => items.iter().map(|it| it.span.text()).collect(),
        RegionKind::Named(_)
        | RegionKind::Run(_)
        | RegionKind::Steps(_)
        | RegionKind::TheirSteps(..) => vec![list.span.text()],
    };
    for other in others {
        slips.put(bytes(&list.span), &format!("({}, {other})", items.join(", ")));
    }
}

pub fn turn_round(slips: &mut Slips) {
    let rule = slips.rule;
    if let StatementKind::Link(jumps) = &rule.kind {
        for jump in jumps {
            slips.put(bytes(&jump.span), &format!("{} to {}", jump.to.word, jump.from.word));
        }
    } else if let StatementKind::Track(track) = &rule.kind {
        let mut legs: Vec<&Leg> = (track.route.parts.iter())
            .map_while(|part| if let RoutePart::Leg(leg) = part { Some(leg) } else { None })
            .collect();
        legs.pop_if(|last| last.lone_name().is_some_and(|it| it.word == "off"));
        let (Some(first), Some(last)) = (legs.first(), legs.last()) else { return };
        let back: Vec<String> = legs.iter().rev().map(|leg| backward(leg)).collect();
        slips.put(first.span.start..last.span.end, &back.join(", "));
        // Rows that are each run the other way, but in the same order.
        let rows = legs.iter().zip(back.iter().rev()).map(|(leg, new)| (bytes(&leg.span), &**new));
        slips.texts.push(rewritten(rule, &rows.collect::<Vec<_>>()));
    }
}

fn backward(leg: &Leg) -> String {
    let names = [&leg.first].into_iter().chain(leg.onward.iter().map(|it| &it.1));
    let before = names.zip(&leg.onward).map(|(name, (direction, _))| match direction {
        None => format!(" to {}", name.word),
        Some(Direction::Clockwise) => format!(" anticlockwise to {}", name.word),
        Some(Direction::Anticlockwise) => format!(" clockwise to {}", name.word),
    });
    leg.last().word.clone() + &before.collect::<Vec<_>>().into_iter().rev().collect::<String>()
}

/// The items of the rule's list of throws.
fn throws(rule: &Statement) -> Vec<Range<usize>> {
    let name =
        |part| if let Part::ThrowName(it) = part { Some(bytes(&it.name().span)) } else { None };
    rule.parts().into_iter().filter_map(name).collect()
}

fn route_bytes(part: &RoutePart) -> Range<usize> {
    match part {
        RoutePart::Leg(Leg { span, .. })
        | RoutePart::Skip { span, .. }
        | RoutePart::Repeat { span, .. } => bytes(span),
    }
}
