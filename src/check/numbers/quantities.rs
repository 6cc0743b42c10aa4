//! The quantities that a line states, as against the numbers that only label a space, a step or a face.

use crate::{
    rules::resolve::{self, Reference, Resolver},
    syntax::{
        Span,
        ast::{
            self, Comparator, Expr, ExprKind, FaceKind, Item, Name, Number, Part, Place, Property,
            RegionKind, Statement, StatementKind, Walk,
        },
        built_in::{QuantityWord, SpotWord},
    },
};

#[derive(Clone)]
pub struct Quantity {
    pub value: u32,
    /// Another number that says the same: "two or fewer" for `< 3`.
    pub or: Option<u32>,
    pub span: Span,
}

impl Quantity {
    pub fn of(number: &Number) -> Quantity {
        Quantity { value: number.value as u32, or: None, span: number.span.clone() }
    }

    /// `value in (2, 5)` is written like a list of spaces.
    fn of_name(name: &Name) -> Option<Quantity> {
        Some(Quantity { value: name.number()? as u32, or: None, span: name.span.clone() })
    }

    fn of_limit(comparator: Comparator, limit: &Number) -> Quantity {
        let limit = Quantity::of(limit);
        let or = match comparator {
            Comparator::Less => limit.value.checked_sub(1),
            Comparator::More => Some(limit.value + 1),
            Comparator::Equal | Comparator::Unequal | Comparator::AtLeast | Comparator::AtMost => {
                None
            }
        };
        Quantity { or, ..limit }
    }

    /// Prose says "a", "no" and "any" for these.
    pub fn may_go_unsaid(&self) -> bool {
        self.value <= 1 || self.or.is_some_and(|or| or == 0)
    }
}

/// The ways in which a passage could state a line's quantities. One of them must be met in full.
pub fn stated(item: &Item, names: Resolver) -> Vec<Vec<Quantity>> {
    // Of a choice, or of the number of players, a source gives either the bounds or the usual number.
    let (all, other) = match item {
        Item::Choice(ast::Choice { bounds: Some(it), .. }) => {
            (vec![Quantity::of(&it.least), Quantity::of(&it.most)], Some(Quantity::of(&it.default)))
        }
        Item::WithPlayers { count, .. } => (quantities_in(count, Some(names)), None),
        Item::Statement { statement, .. } => {
            if let StatementKind::Players(it) = &statement.kind {
                (quantities_in(&it.count, Some(names)), it.default.as_ref().map(Quantity::of))
            } else {
                let all = quantities_in(&**statement, Some(names));
                let total = total(statement, &all);
                (all, total)
            }
        }
        Item::Choice(_)
        | Item::Header(_)
        | Item::SetAside(_)
        | Item::Example(_)
        | Item::Drop(_) => (vec![], None),
    };
    [all].into_iter().chain(other.map(|other| vec![other])).collect()
}

/// One number that can stand for `all` those of a statement: how many dice, spaces or pieces there are.
pub fn total(statement: &Statement, all: &[Quantity]) -> Option<Quantity> {
    let value = if let StatementKind::Dice(dice) = &statement.kind
        && dice.lots.len() > 1
    {
        let counts = dice.lots.iter().filter_map(|lot| lot.count.number());
        counts.map(|it| it.value as u32).fold(0, u32::saturating_add)
    } else if let (StatementKind::Board(_), [size, by]) = (&statement.kind, all) {
        size.value.saturating_mul(by.value)
    } else if let (StatementKind::Pieces(_), [count, on_one_space]) = (&statement.kind, all)
        && count.value == on_one_space.value
    {
        count.value
    } else {
        return None;
    };
    Some(Quantity { value, ..all.first()?.clone() })
}

/// In the order of the text. Without `names`, a built-in name is taken to have its built-in meaning.
pub fn quantities_in(written: &impl Walk, names: Option<Resolver>) -> Vec<Quantity> {
    let mut found = Found { quantities: vec![], labels: vec![], names };
    written.parts().into_iter().for_each(|part| found.add(part));
    let Found { mut quantities, labels, .. } = found;
    quantities
        .retain(|it| !labels.iter().any(|label| (label.start..label.end).contains(&it.span.start)));
    // A limit is met twice, and first with its comparison, which knows more of it.
    quantities.sort_by_key(|it| it.span.start);
    quantities.dedup_by_key(|it| it.span.start);
    quantities
}

struct Found<'a> {
    quantities: Vec<Quantity>,
    /// No number within these is a quantity.
    labels: Vec<&'a Span>,
    names: Option<Resolver<'a>>,
}

impl<'a> Found<'a> {
    fn add(&mut self, part: Part<'a>) {
        match part {
            Part::Number(number) => self.quantities.push(Quantity::of(number)),
            Part::Statement(statement) => self.add_statement(statement),
            Part::Expr(expr) => self.add_expr(expr),
            Part::Place(Place::Step(step)) => self.labels.push(&step.span),
            Part::Region(region) => match region.kind {
                RegionKind::Steps(_) | RegionKind::TheirSteps(..) => self.labels.push(&region.span),
                RegionKind::Named(_) | RegionKind::Run(_) | RegionKind::List(_) => {}
            },
            Part::Place(Place::Named(_) | Place::Free(_))
            | Part::Filter(_)
            | Part::Route(_)
            | Part::Fall(_)
            | Part::ThrowName(_)
            | Part::HeadCount(_)
            | Part::Name(_)
            | Part::Notation(_) => {}
        }
    }

    fn add_statement(&mut self, statement: &'a Statement) {
        use StatementKind::*;
        match &statement.kind {
            Board(ast::Board::Shaped { first, .. }) => {
                self.labels.extend(first.iter().map(|it| &it.span))
            }
            Dice(dice) => {
                for face in &dice.faces {
                    if let FaceKind::Numbers { least, most } = &face.kind {
                        self.labels.extend([least].into_iter().chain(most).map(|it| &it.span));
                    }
                }
            }
            // A counter's bound is the author's own, since a state must have an end.
            Variable(counter) => self.labels.extend(counter.up_to.iter().map(|it| &it.span)),
            Board(ast::Board::Drawn(_))
            | Players(_)
            | Teams(_)
            | Track(_)
            | Branch(..)
            | Symmetry(_)
            | Choose(_)
            | Spaces(_)
            | Pieces(_)
            | Throw(_)
            | ThrowAgain { .. }
            | Sides(_)
            | Save { .. }
            | Leaps(_)
            | Stop { .. }
            | Toll(_)
            | Naming(_)
            | EnterFirst(_)
            | Match(_)
            | BankThrows
            | AddUpThrows
            | HighestStarts
            | Begin { .. }
            | Enter { .. }
            | Finish(_)
            | Capture(_)
            | Safe { .. }
            | Link(_)
            | PlayMost
            | Forbid { .. }
            | Prefer(_)
            | Optional { .. }
            | Allow(_)
            | Action(_)
            | On(_)
            | Ending(_)
            | RankBy(_)
            | Define(_) => {}
        }
    }

    fn add_expr(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        match &expr.kind {
            Comparison(left, _, right) if self.is_place(left) || self.is_place(right) => {
                self.labels.push(&expr.span)
            }
            Comparison(_, comparator, right) => {
                self.quantities.extend(right.number().map(|it| Quantity::of_limit(*comparator, it)))
            }
            Membership { subject, .. } if self.is_place(subject) => self.labels.push(&expr.span),
            Membership { subject, region, .. } if !matches!(subject.kind, Pieces(_)) => {
                self.quantities.extend(region.names().filter_map(Quantity::of_name));
                self.labels.extend(region.exprs().map(|it| &it.span));
            }
            Membership { .. }
            | Number(_)
            | Or(_)
            | And(_)
            | Prefixed(..)
            | Arithmetic(..)
            | Landing { .. }
            | Passing(_)
            | Leaving(_)
            | Taking(_)
            | Holding { .. }
            | CanMove { .. }
            | First { .. }
            | Pieces(_)
            | Property(_) => {}
        }
    }

    /// Whether it speaks of a place or a seat, so that what it is compared with is a label.
    fn is_place(&self, side: &Expr) -> bool {
        !matches!(side.kind, ExprKind::Pieces(_))
            && side
                .exprs()
                .any(|it| matches!(&it.kind, ExprKind::Property(it) if self.names_place(it)))
    }

    fn names_place(&self, property: &Property) -> bool {
        use resolve::Quantity::*;
        let word = &property.name.word;
        match self.names.and_then(|names| names.property(property)) {
            Some(Reference::StepOf(_)) => true,
            Some(Reference::Quantity(BuiltIn(word))) => is_label(word),
            Some(Reference::Quantity(
                Variable(_) | Number(_) | Definition(_) | Face(_) | Pips(_) | Die | Action,
            )) => false,
            None => {
                QuantityWord::of(word).is_some_and(is_label)
                    || SpotWord::of(word).is_some_and(|it| it != SpotWord::Here)
            }
        }
    }
}

fn is_label(word: QuantityWord) -> bool {
    use QuantityWord::*;
    match word {
        Step | Target | Player | Thrower => true,
        Value | Distance | Stack | Move | Entering | Finishing | Capturing | Overshooting
        | Backward | Forward | Playable | Throws | Repeats | Hand | Total | Highest | Lowest
        | Doubles | Players | Opening | Pair | Triple | Run | Alike | Paired | Unpaired => false,
    }
}
