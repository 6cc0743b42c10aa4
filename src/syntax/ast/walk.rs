//! Goes through all that a piece of syntax holds, for those who ask what it speaks of.

use super::*;
use crate::syntax::Span;

/// Something that a walk meets. Citations, headings and the seats of an example are not walked.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
    Filter(&'a Filter),
    Region(&'a Region),
    Place(&'a Place),
    Route(&'a Route),
    Fall(&'a Fall),
    ThrowName(&'a ThrowName),
    HeadCount(&'a HeadCount),
    Name(&'a Name),
    Number(&'a Number),
    /// A position or a move, in an example.
    Notation(&'a Span),
}

impl Part<'_> {
    /// Whether it is the `finished` of `own pieces finished`.
    pub fn says_finished(&self) -> bool {
        matches!(self, Part::Filter(Filter { kind: FilterKind::Is(Whereabouts::Finished, _), .. }))
    }
}

pub trait Walk {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>);

    /// Itself and all within it, in the order of the text.
    fn parts(&self) -> Vec<Part<'_>> {
        let mut found = vec![];
        self.walk(&mut found);
        found
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Part::Name(it) = it { Some(it) } else { None })
    }

    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Part::Expr(it) = it { Some(it) } else { None })
    }
}

/// Walks each part in turn.
macro_rules! each {
    ($found:ident: $($part:expr),+) => {{ $($part.walk($found);)+ }};
}

impl<T: Walk> Walk for [T] {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.iter().for_each(|it| it.walk(found));
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.as_slice().walk(found);
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.as_slice().walk(found);
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        T::walk(self, found);
    }
}

impl Walk for Name {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Name(self));
    }
}

impl Walk for Number {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Number(self));
    }
}

impl Walk for Line {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.item {
            Item::Header(_) | Item::SetAside(_) => {}
            Item::Choice(it) => each!(found: it.name, it.bounds, it.options),
            Item::WithPlayers { count, lines } => each!(found: count, lines),
            Item::Example(it) => it.lines.walk(found),
            Item::Drop(words) => words.walk(found),
            Item::Statement { replaces: _, label, statement } => each!(found: label, statement),
        }
    }
}

impl Walk for Bounds {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        each!(found: self.least, self.most, self.default);
    }
}

impl Walk for ChoiceOption {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.lines.walk(found);
    }
}

impl Walk for Statement {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Statement(self));
        use StatementKind as Kind;
        match &self.kind {
            Kind::Players(it) => each!(found: it.count, it.default),
            Kind::Teams(it) => it.count.walk(found),
            Kind::Sides(sides) => sides.walk(found),
            Kind::Board(Board::Shaped { shape, size, by, first }) => {
                each!(found: shape, size, by, first)
            }
            Kind::Board(Board::Drawn(rows)) => rows.iter().for_each(|row| row.walk(found)),
            Kind::Track(it) => each!(found: it.name, it.player, it.route),
            Kind::Branch(it, guard) => each!(found: it.name, it.player, it.route, guard),
            Kind::Choose(it) => it.tracks.walk(found),
            Kind::Spaces(it) => each!(found: it.name, it.region),
            Kind::Pieces(it) => {
                each!(found: it.count, it.name, it.player, it.track);
                it.placements.iter().for_each(|it| each!(found: it.spaces, it.times));
            }
            Kind::Dice(it) => {
                it.lots.iter().for_each(|lot| each!(found: lot.count, lot.name));
                each!(found: it.faces, it.guard);
            }
            Kind::Throw(it) => {
                each!(found: it.name, it.falls, it.worths, it.others, it.after, it.guard)
            }
            Kind::ThrowAgain { throws, guard } | Kind::Save { throws, guard } => {
                each!(found: throws, guard)
            }
            Kind::Begin { together: _, throws } => throws.walk(found),
            Kind::Enter { throws, at } => each!(found: throws, at),
            Kind::Capture(it) => each!(found: it.victims, it.place, it.guard, it.effects),
            Kind::Safe { region, guard } | Kind::Stop { region, guard } => {
                each!(found: region, guard)
            }
            Kind::Leaps(it) => {
                it.leaps.iter().for_each(|it| each!(found: it.from, it.to));
                each!(found: it.throws, it.guard);
            }
            Kind::Toll(it) => each!(found: it.region, it.count, it.throws, it.guard),
            Kind::Naming(Naming { guard, .. }) | Kind::EnterFirst(guard) => guard.walk(found),
            Kind::Match(it) => {
                let (Length::Points(length) | Length::Games(length) | Length::Until(length)) =
                    &it.length;
                each!(found: length, it.ranking);
            }
            Kind::Link(jumps) => jumps.iter().for_each(|it| each!(found: it.from, it.to)),
            Kind::Forbid { moves, guard } | Kind::Optional { moves, guard } => {
                each!(found: moves, guard)
            }
            Kind::Prefer(it) => each!(found: it.preference, it.guard),
            Kind::Allow(it) => each!(found: it.way, it.using, it.guard),
            Kind::Action(it) => each!(found: it.name, it.guard, it.effects),
            Kind::On(it) => each!(found: it.event, it.guard, it.effects),
            Kind::Ending(it) => each!(found: it.guard, it.scoring),
            Kind::RankBy(score) => score.walk(found),
            Kind::Variable(it) => each!(found: it.name, it.up_to, it.starting),
            Kind::Define(it) => each!(found: it.name, it.meaning),
            Kind::Symmetry(_)
            | Kind::BankThrows
            | Kind::AddUpThrows
            | Kind::HighestStarts
            | Kind::Finish(_)
            | Kind::PlayMost => {}
        }
    }
}

impl Walk for HeadCount {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::HeadCount(self));
        match &self.kind {
            HeadCountKind::Listed(counts) => counts.walk(found),
            HeadCountKind::Range(least, most) => each!(found: least, most),
            HeadCountKind::OrMore(least) => least.walk(found),
        }
    }
}

impl Walk for ForPlayer {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.seat.walk(found);
    }
}

impl Walk for Face {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.kind {
            FaceKind::Numbers { least, most } => each!(found: least, most),
            FaceKind::Named(name) => name.walk(found),
        }
        self.weight.walk(found);
    }
}

impl Walk for Fall {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Fall(self));
        self.showings.iter().for_each(|it| each!(found: it.number, it.die, it.face));
    }
}

impl Walk for Worth {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Worth::EachDie => {}
            Worth::Value { times, value } => each!(found: times, value),
        }
    }
}

impl Walk for ThrowName {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::ThrowName(self));
        match self {
            ThrowName::Value(number) => number.walk(found),
            ThrowName::Named(name) => name.walk(found),
        }
    }
}

impl Walk for Victims {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Victims::ByLanding { .. } | Victims::ByPassing { .. } | Victims::ByEither { .. } => {}
            Victims::Chosen(pieces) => pieces.walk(found),
        }
    }
}

impl Walk for Preference {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Preference::Moves(it) | Preference::Extreme(_, it) => it.walk(found),
            Preference::Over { better, worse } => each!(found: better, worse),
        }
    }
}

impl Walk for Way {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Way::Split(_) | Way::Back => {}
            Way::Together(distance) => distance.walk(found),
            Way::To(place) => place.walk(found),
            Way::By { back: _, distance } => distance.walk(found),
        }
    }
}

impl Walk for Using {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match self {
            Using::Values(count) => count.walk(found),
            Using::WholeHand => {}
        }
    }
}

impl Walk for Event {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        use EventKind::*;
        match &self.kind {
            Throw(throws) => throws.walk(found),
            Leaving(target) | Passing(target) | Landing(target) => target.walk(found),
            Start | Turn | NoMove | EndOfTurn | Capture | Entering | Finishing | Move | Lap => {}
        }
    }
}

impl Walk for Scoring {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.score.walk(found);
    }
}

impl Walk for Effect {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        use EffectKind::*;
        match &self.kind {
            Send { pieces, to } => each!(found: pieces, to),
            Move { piece: _, shift: Shift::To(place) } => place.walk(found),
            Move { piece: _, shift: Shift::By(_, steps) } => steps.walk(found),
            Carry(holder) | Split(holder) | GiveHand(holder) | GiveTurn(holder) => {
                holder.walk(found)
            }
            Mark { holder, negated: _, mark } => each!(found: holder, mark),
            Set { counter, value } => each!(found: counter, value),
            Add { times, amount, to } => each!(found: times, amount, to),
            Subtract { amount, from } => each!(found: amount, from),
            Cancel(throws) => throws.walk(found),
            Miss { who, turns } => each!(found: who, turns),
            TakeControl(kind) => kind.walk(found),
            Pay { amount, from, to } => each!(found: amount, from, to),
            Win(scoring) | Lose(scoring) => scoring.walk(found),
            ThrowAgain | ThrowNow | ClearHand | EndTurn | TakeBack => {}
        }
    }
}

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

impl Walk for ScriptLine {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.kind {
            ScriptLineKind::Players(count) => count.walk(found),
            ScriptLineKind::Reading { .. } => {}
            ScriptLineKind::Given(position) => found.push(Part::Notation(position)),
            ScriptLineKind::Play { seat: _, deeds } => deeds.walk(found),
            ScriptLineKind::Expect(expectation) => expectation.walk(found),
        }
    }
}

impl Walk for Deed {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.kind {
            DeedKind::Throws(fall) => fall.walk(found),
            DeedKind::Moves(text) => found.push(Part::Notation(text)),
            DeedKind::Passes => {}
        }
    }
}

impl Walk for Expectation {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        use ExpectationKind::*;
        match &self.kind {
            That(condition) => condition.walk(found),
            Hand(values) => values.walk(found),
            Moves(moves) => found.extend(moves.iter().map(Part::Notation)),
            Legal(text) | At { seat: _, pieces: text } => found.push(Part::Notation(text)),
            Illegal { attempt, because } => {
                found.push(Part::Notation(attempt));
                because.walk(found);
            }
            Plays(count) | Misses { seat: _, turns: count } => count.walk(found),
            Chance { odds: Odds::Chance { ways, all }, condition } => {
                each!(found: ways, all, condition)
            }
            Chance { odds: Odds::Against { against, ways }, condition } => {
                each!(found: against, ways, condition)
            }
            Track { name, player, route } => each!(found: name, player, route),
            Worth { thrown, values } => each!(found: thrown, values),
            SameWorth { thrown, other } => each!(found: thrown, other),
            Result { seat: _, result: Standing::Wins(scoring) } => scoring.walk(found),
            Result { seat: _, result: Standing::Ranks(rank) } => rank.walk(found),
            Result { seat: _, result: Standing::Loses }
            | Turn(_)
            | Next { .. }
            | Draw
            | NoResult => {}
        }
    }
}
