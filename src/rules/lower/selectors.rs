//! Phrases that pick out pieces: `enemy pieces here`, `all own men in home`.

use super::{
    conditions::Typed,
    scope::{Moment, Scope, misplaced},
};
use crate::{
    rules::{Expr, Op, Per, Pick, Region, Selector, Spot, Whose, Without, Zone, resolve::Noun},
    syntax::{
        Diagnostic,
        ast::{
            self, Extreme, Filter, FilterKind, Name, Part, Quantifier, RegionKind, Walk,
            Whereabouts,
        },
        built_in::RegionWord,
    },
};

impl Scope<'_> {
    /// A selector as a number, or with `all` or `no` as a condition.
    pub fn counted(&self, written: &ast::Selector) -> Result<Typed, Diagnostic> {
        let chosen = self.filtered(written)?;
        match written.quantifier.as_ref().map(|(word, _)| word) {
            Some(Quantifier::No) => Ok(Typed::Truth(chosen.count().at_least(1).negated())),
            Some(Quantifier::All) => self.all_are(written, chosen).map(Typed::Truth),
            Some(Quantifier::Any | Quantifier::One) | None => Ok(Typed::Count(chosen.count())),
        }
    }

    fn all_are(&self, written: &ast::Selector, chosen: Selector) -> Result<Expr, Diagnostic> {
        // The moving piece is not asked whether it is here, ahead or behind.
        let is_by_order = |it: &Filter| matches!(it.kind, FilterKind::Behind | FilterKind::Ahead);
        let chosen =
            if written.filters.iter().any(is_by_order) { chosen.without_mover() } else { chosen };
        let all = Selector { without: chosen.without, ..self.head(written)? };
        // Pieces that have left the game are not asked, unless the question is whether all are captured.
        let Some((Region::Fixed(wanted), _)) = chosen.regions.first() else {
            unreachable!("every selector has a fixed region")
        };
        let steps = &self.rules.tracks.steps;
        let is_asked = |zone| {
            written.filters.iter().any(names_a_region)
                && steps.iter().zip(wanted.iter()).any(|(step, &is)| is && step.zone == zone)
        };
        let is_gone = |zone| {
            !is_asked(Zone::Captured)
                && (zone == Zone::Captured || zone == Zone::Finished && !is_asked(zone))
        };
        let asked = Region::Fixed(self.rules.steps_where(|step| !is_gone(step.zone)));
        let (all, chosen) = (all.within(asked.clone(), true), chosen.clone().within(asked, true));
        let everyone = all.clone();
        let none_fail =
            match (&chosen.regions[..], chosen.fields == all.fields && chosen.test.is_none()) {
                ([(region, _)], true) => {
                    all.within(region.clone(), false).count().at_least(1).negated()
                }
                ([(Region::Fixed(wanted), _)], false)
                    if chosen.test.is_none()
                        && chosen.fields.len() == all.fields.len() + 1
                        && all.regions[0].0 == Region::Fixed(wanted.clone()) =>
                {
                    let mut failing = chosen.clone();
                    if let Some((_, _, wanted)) = failing.fields.last_mut() {
                        *wanted = !*wanted;
                    }
                    failing.count().at_least(1).negated()
                }
                _ => Expr::binary(Op::Equal, all.count(), chosen.clone().count()),
            };
        // There must be at least one, but that may be the mover: the last man has all the others home.
        let is_mover_one = everyone.without != Without::Nothing && everyone.whose != Whose::Enemy;
        let some =
            if is_mover_one { Selector { without: Without::Nothing, ..everyone } } else { chosen };
        Ok(Expr::and([none_fail, some.count().at_least(1)]))
    }

    /// A selector that says which pieces to act on or look for.
    pub fn selector(&self, written: &ast::Selector) -> Result<Selector, Diagnostic> {
        match written.says(Quantifier::No) {
            Some(no) => Err(misplaced(no, "to turn a rule round, write `unless` for `when`")),
            None => self.filtered(written),
        }
    }

    /// `2 enemy pieces`: what `count` makes of at least so many of them; with `of one player`, added up over the players.
    pub fn crowd(
        &self,
        crowd: &ast::Crowd,
        count: impl Fn(i32, Selector) -> Expr,
    ) -> Result<Expr, Diagnostic> {
        let least = crowd.least.as_ref().map_or(1, |least| least.value);
        if let Some(all) = crowd.pieces.says(Quantifier::All) {
            return Err(misplaced(
                all,
                "leave it out for one or more, or write how many: `2 enemy pieces`",
            ));
        }
        let pieces = self.selector(&crowd.pieces)?;
        let owners = self.rules.seats.owners;
        if !crowd.of_one_player || owners == 2 && pieces.whose != Whose::Anyone {
            return Ok(count(least, pieces));
        }
        self.spend(&crowd.span, owners * pieces.clone().count().size())?;
        let each =
            (0..owners).map(|owner| count(least, Selector { only: Some(owner), ..pieces.clone() }));
        Ok(each.reduce(|sum, more| Expr::binary(Op::Add, sum, more)).unwrap_or(Expr::FALSE))
    }

    /// Whose pieces, and of what kind.
    fn head(&self, written: &ast::Selector) -> Result<Selector, Diagnostic> {
        self.needs(&written.span, Moment::Anytime)?;
        self.spend(&written.span, self.rules.tracks.steps.len() / 1000)?;
        let mut selector = Selector::new(match written.whose {
            Some(ast::Whose::Own) => Whose::Own,
            Some(ast::Whose::Enemy) => Whose::Enemy,
            Some(ast::Whose::Partner) => Whose::Partner,
            Some(ast::Whose::Team) => Whose::Team,
            None => Whose::Anyone,
        });
        if let Some(other) = &written.other {
            selector.without = self.needs_move(other).map(|()| Without::Piece)?;
        }
        match self.names.noun(&written.noun).ok_or_else(|| self.unknown_kind(&written.noun))? {
            Noun::Kind(kind) if self.rules.kinds.len() > 1 => {
                selector.fields.push((self.rules.variables.kind, self.kind(kind) as u32, true))
            }
            Noun::Kind(_) => {}
            Noun::AnyPiece => selector = self.owned(selector),
        }
        Ok(selector)
    }

    /// Leaves out the pieces that belong to nobody, which are meant only by their own name.
    pub fn owned(&self, mut selector: Selector) -> Selector {
        let neutral = self.rules.kinds.iter().zip(0..).filter(|(kind, _)| kind.is_neutral);
        selector.fields.extend(neutral.map(|(_, kind)| (self.rules.variables.kind, kind, false)));
        selector
    }

    /// A kind whose statement has a mistake is taken for the first, so that the mistake is told once.
    pub fn kind(&self, name: &str) -> usize {
        self.rules.kinds.iter().position(|kind| kind.name == name).unwrap_or(0)
    }

    fn unknown_kind(&self, noun: &Name) -> Diagnostic {
        if self.is_marked(&noun.word, Per::Piece) {
            return misplaced(&noun.span, &format!("write `pieces marked {}`", noun.word));
        }
        let kinds = self.rules.kinds.iter().map(|kind| kind.name.as_str());
        let known =
            kinds.filter(|&name| name != ast::Pieces::UNNAMED).chain([ast::Pieces::UNNAMED]);
        Diagnostic::unknown(&noun.span, "kind of piece", known)
    }

    fn filtered(&self, written: &ast::Selector) -> Result<Selector, Diagnostic> {
        // Captured pieces are out of the game, unless a region brings them in.
        let is_placed = written.filters.iter().any(names_a_region);
        let steps = self.rules.steps_where(|step| is_placed || step.zone != Zone::Captured);
        let mut selector = self.head(written)?.within(Region::Fixed(steps), true);
        if written.says(Quantifier::One).is_some() {
            selector.pick = Pick::Best(Expr::Const(0));
        }
        for filter in &written.filters {
            selector = self.narrowed(selector, filter, written)?;
        }
        Ok(if selector.pick == Pick::All { selector } else { self.to_be_moved(selector, written) })
    }

    fn narrowed(
        &self,
        mut selector: Selector,
        filter: &Filter,
        whole: &ast::Selector,
    ) -> Result<Selector, Diagnostic> {
        let (variables, wanted) = (&self.rules.variables, !filter.negated);
        let each = || match self.has_it {
            true => Err(misplaced(&filter.word, "one `where` cannot stand inside another")),
            false => Ok(Scope { has_it: true, ..self.clone() }),
        };
        match &filter.kind {
            FilterKind::Where(test) => {
                let test = each()?.truth(test)?;
                if test.contains(|it| *it == Expr::StepOf(Spot::It))
                    && !mentions(whole, &[RegionWord::Finished])
                {
                    selector = self.in_the_race(selector);
                }
                let earlier = selector.test.take().map(|(_, test)| test);
                selector.test = Some((Spot::It, Expr::and(earlier.into_iter().chain([test]))));
            }
            FilterKind::With(extreme, score) => {
                let sign = Expr::Const(match extreme {
                    Extreme::Lowest => -1,
                    Extreme::Highest => 1,
                });
                selector.pick =
                    Pick::Best(Expr::binary(Op::Multiply, sign, each()?.number(score)?));
            }
            FilterKind::Marked(name) => {
                let marks = variables.all.iter().filter(|it| it.per == Per::Piece);
                let unknown = || {
                    Diagnostic::unknown(
                        &name.span,
                        "mark on pieces",
                        marks.clone().map(|it| &it.name),
                    )
                };
                let mark = marks.clone().rfind(|it| it.name == name.word).ok_or_else(unknown)?;
                selector.fields.push((mark.field, 0, !wanted));
            }
            FilterKind::Carried => selector.fields.push((variables.carried, 0, !wanted)),
            FilterKind::Behind | FilterKind::Ahead => {
                let region =
                    self.behind_or_ahead(&filter.word, matches!(filter.kind, FilterKind::Behind))?;
                selector = self.in_the_race(selector).within(region, wanted);
                // The moving piece is neither, and is not what `not` asks about.
                selector = if wanted { selector } else { selector.without_mover() };
            }
            FilterKind::In(region) => {
                selector = self.placed(selector, self.region(region)?, filter)
            }
            FilterKind::Is(_, name) => selector = self.placed(selector, self.area(name)?, filter),
        }
        Ok(selector)
    }

    fn placed(&self, selector: Selector, region: Region, filter: &Filter) -> Selector {
        let is_steps = |part: &Part| matches!(part, Part::Region(it) if matches!(it.kind, RegionKind::Steps(_)));
        if filter.parts().iter().any(is_steps) && !mentions(filter, &[RegionWord::Finished]) {
            return self.in_the_race(selector).within(region, !filter.negated);
        }
        // Unlike `here`, `from` and `to` are plain places. Only a lone `At` leaves out the mover.
        let is_plain =
            matches!(region, Region::At(spot) if self.may_count_mover(spot, &selector, filter));
        selector
            .within(if is_plain { Region::Union(vec![region]) } else { region }, !filter.negated)
    }

    /// Whether `in from` or `in to` can take in the moving piece, or one that it carries.
    fn may_count_mover(&self, spot: Spot, selector: &Selector, filter: &Filter) -> bool {
        let is_yet_to_arrive = spot == Spot::To && self.moment <= Moment::Choosing;
        let may_move = selector.whose != Whose::Enemy || self.rules.variables.stack.mask != 0;
        !mentions(filter, &[RegionWord::Here]) && !is_yet_to_arrive && may_move
    }

    /// Leaves out finished pieces.
    fn in_the_race(&self, selector: Selector) -> Selector {
        let finished = self.rules.steps_where(|step| step.zone == Zone::Finished);
        selector.within(Region::Fixed(finished), false)
    }

    /// A finished piece is not picked or sent away, unless the phrase says where to look.
    pub fn to_be_moved(&self, selector: Selector, written: &ast::Selector) -> Selector {
        let says_where = |it: &Filter| names_a_region(it) || matches!(it.kind, FilterKind::Carried);
        if written.filters.iter().any(says_where) { selector } else { self.in_the_race(selector) }
    }

    /// Only pieces on the board are captured, unless the phrase names a place off it.
    pub fn victims(&self, written: &ast::Selector) -> Result<Selector, Diagnostic> {
        let selector = self.selector(written)?.without_mover();
        let board = Region::Fixed(self.rules.steps_where(|step| step.space().is_some()));
        Ok(if mentions(written, &OFF_THE_BOARD) { selector } else { selector.within(board, true) })
    }
}

fn names_a_region(filter: &Filter) -> bool {
    use FilterKind::*;
    !filter.negated
        && match filter.kind {
            In(_) | Is(Whereabouts::Finished | Whereabouts::Captured, _) => true,
            Is(Whereabouts::Here | Whereabouts::Passed, _)
            | Marked(_)
            | Behind
            | Ahead
            | Carried
            | Where(_)
            | With(..) => false,
        }
}

pub const OFF_THE_BOARD: [RegionWord; 4] =
    [RegionWord::Reserve, RegionWord::Start, RegionWord::Finished, RegionWord::Captured];

/// Whether a phrase has one of these words anywhere, and so was written with those places in mind.
pub fn mentions(phrase: &impl Walk, words: &[RegionWord]) -> bool {
    phrase.names().filter_map(|name| RegionWord::of(&name.word)).any(|it| words.contains(&it))
}
