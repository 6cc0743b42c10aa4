//! Goes through the parts of a condition, to see what it speaks of.

use super::{Expr, Fact, Holder, Pick, Region, Selector, Spot};

impl Expr {
    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Expr::Not(inner) | Expr::CanMove(_, inner, _) | Expr::Afterwards(inner) => vec![inner],
            Expr::And(parts) | Expr::Or(parts) => parts.iter_mut().collect(),
            Expr::Binary(_, sides) => sides.iter_mut().collect(),
            Expr::In(_, region) | Expr::Passing(region) => region.exprs_mut(),
            Expr::Var(_, holder) => holder.exprs_mut(),
            Expr::Count(selector) => selector.exprs_mut(),
            Expr::Holding(region, _, selector) | Expr::InARow(region, _, selector) => {
                region.exprs_mut().into_iter().chain(selector.exprs_mut()).collect()
            }
            Expr::Const(_)
            | Expr::Fact(_)
            | Expr::OfFall(_)
            | Expr::OfValue(_)
            | Expr::StepOf(_)
            | Expr::KindOf(_)
            | Expr::Tally(..)
            | Expr::TallyIn { .. }
            | Expr::FieldIn { .. }
            | Expr::CellIn { .. } => vec![],
        }
    }

    /// Visits this and every part of it, at any depth.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        visit(self);
        self.parts_mut().into_iter().for_each(|part| part.visit_mut(visit));
    }

    pub fn size(&self) -> usize {
        let mut parts = 0;
        self.clone().visit_mut(&mut |_| parts += 1);
        parts
    }

    pub fn contains(&self, mut wanted: impl FnMut(&Expr) -> bool) -> bool {
        let mut found = false;
        self.clone().visit_mut(&mut |part| found |= wanted(part));
        found
    }

    /// As `contains`, but not within a `can move`, which speaks of another move.
    pub fn asks(&self, wanted: impl FnMut(&Expr) -> bool) -> bool {
        let mut own = self.clone();
        own.visit_mut(&mut |part| {
            if matches!(part, Expr::CanMove(..)) {
                *part = Expr::TRUE;
            }
        });
        own.contains(wanted)
    }

    /// Whether it can tell apart two moves of one piece and value.
    pub fn asks_where_to(&self) -> bool {
        use Fact::*;
        let is_ahead = |it: &Selector| it.regions.iter().any(|(region, _)| region.is_of_route());
        self.asks(|part| match part {
            Expr::Fact(fact) => matches!(fact, Distance | Overshooting | Backward | Taking(_)),
            Expr::In(spot, region) => *spot == Spot::To || region.is_of_route(),
            Expr::Count(pieces) | Expr::Var(_, Holder::Pieces(pieces)) => is_ahead(pieces),
            Expr::Holding(region, _, pieces) | Expr::InARow(region, _, pieces) => {
                region.is_of_route() || is_ahead(pieces)
            }
            Expr::StepOf(spot) | Expr::Var(_, Holder::SpaceAt(spot)) => *spot == Spot::To,
            Expr::Passing(_) | Expr::Afterwards(_) => true,
            Expr::Const(_)
            | Expr::Not(_)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Binary(..)
            | Expr::OfFall(_)
            | Expr::OfValue(_)
            | Expr::Var(..)
            | Expr::KindOf(_)
            | Expr::CanMove(..)
            | Expr::Tally(..)
            | Expr::TallyIn { .. }
            | Expr::FieldIn { .. }
            | Expr::CellIn { .. } => false,
        })
    }
}

impl Region {
    /// Whether it is made of spaces that the move reaches or passes.
    fn is_of_route(&self) -> bool {
        match self {
            Region::Union(parts) => parts.iter().any(Region::is_of_route),
            Region::At(spot) => *spot == Spot::To,
            Region::Passed => true,
            Region::Fixed(_) | Region::Steps(_) | Region::TheirSteps(..) | Region::Stack => false,
        }
    }

    fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Region::Steps(ends) | Region::TheirSteps(_, ends) => ends.iter_mut().collect(),
            Region::Union(parts) => parts.iter_mut().flat_map(Region::exprs_mut).collect(),
            Region::Fixed(_) | Region::At(_) | Region::Passed | Region::Stack => vec![],
        }
    }
}

impl Holder {
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        if let Holder::Pieces(selector) = self { selector.exprs_mut() } else { vec![] }
    }
}

impl Selector {
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        let regions = self.regions.iter_mut().flat_map(|(region, _)| region.exprs_mut());
        let score = if let Pick::Best(score) = &mut self.pick { Some(score) } else { None };
        regions.chain(self.test.iter_mut().map(|(_, test)| test)).chain(score).collect()
    }
}
