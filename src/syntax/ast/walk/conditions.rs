//! Walks conditions, and the pieces and places that they speak of.

use super::{Part, Walk};
use crate::syntax::ast::*;

impl Walk for Guard {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.when, self.unless);
    }
}

impl Walk for Expr {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Expr(self));
        use ExprKind::*;
        match &self.kind {
            Number(number) => number.walk(found),
            Or(parts) | And(parts) => parts.walk(found),
            Prefixed(_, inner) => inner.walk(found),
            Comparison(left, _, right) => each!(found: left, right),
            Membership { subject, negated: _, region } => each!(found: subject, region),
            Arithmetic(first, rest) => {
                first.walk(found);
                rest.iter().for_each(|(_, it)| it.walk(found));
            }
            Landing { negated: _, target } | Passing(target) => target.walk(found),
            Leaving(region) => region.walk(found),
            Taking(branch) => branch.walk(found),
            First { .. } => {}
            Holding { in_a_row: _, region, crowd } => each!(found: region, crowd),
            CanMove { who: Mover::Named(name), by, .. } => each!(found: name, by),
            CanMove { who: Mover::Unsaid | Mover::NextPlayer, by, .. } => by.walk(found),
            Pieces(selector) => selector.walk(found),
            Property(property) => property.walk(found),
        }
    }
}

impl Walk for Target {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Target::Crowd(crowd) => crowd.walk(found),
            Target::Region(region) => region.walk(found),
        }
    }
}

impl Walk for Property {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.name, self.of);
    }
}

impl Walk for Selector {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.noun, self.filters);
    }
}

impl Walk for Crowd {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.least, self.pieces);
    }
}

impl Walk for Filter {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Filter(self));
        match &self.kind {
            FilterKind::In(region) => region.walk(found),
            FilterKind::Is(_, name) | FilterKind::Marked(name) => name.walk(found),
            FilterKind::Where(it) | FilterKind::With(_, it) => it.walk(found),
            FilterKind::Behind | FilterKind::Ahead | FilterKind::Carried => {}
        }
    }
}

impl Walk for Holder {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Holder::Pieces(selector) => selector.walk(found),
            Holder::NextPlayer(_) => {}
            Holder::Named(name) => name.walk(found),
        }
    }
}

impl Walk for Route {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Route(self));
        for part in &self.parts {
            match part {
                RoutePart::Leg(leg) | RoutePart::Skip { span: _, to: leg } => leg.walk(found),
                RoutePart::Repeat { span: _, from } => from.walk(found),
            }
        }
    }
}

impl Walk for Leg {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.first.walk(found);
        self.onward.iter().for_each(|(_, it)| it.walk(found));
    }
}

impl Walk for Run {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Run::Leg(leg) => leg.walk(found),
            Run::Every(it) => each!(found: it.gap, it.from, it.to),
        }
    }
}

impl Walk for Region {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Region(self));
        match &self.kind {
            RegionKind::Named(name) => name.walk(found),
            RegionKind::Run(run) => run.walk(found),
            RegionKind::Steps(ranges) => ranges.walk(found),
            RegionKind::TheirSteps(_, range) => range.walk(found),
            RegionKind::List(items) => items.walk(found),
        }
    }
}

impl Walk for Range {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.least, self.most);
    }
}

impl Walk for Place {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Place(self));
        match self {
            Place::Step(number) => number.walk(found),
            Place::Free(free) => free.region.walk(found),
            Place::Named(name) => name.walk(found),
        }
    }
}
