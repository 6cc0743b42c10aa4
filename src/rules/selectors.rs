//! Phrases that pick out pieces: `enemy pieces here`, `all own men in home`.

use super::{
    Expr, Holder, Op, Per, Pick, Region, Selector, Spot, Whose, Without, Zone,
    conditions::Typed,
    scope::{Moment, Scope, misplaced},
};
use crate::syntax::{Diagnostic, Node, Rule, nearest, same_noun};

impl Scope<'_> {
    /// A selector as a number, or with `all` or `no` as a condition.
    pub fn counted(&self, node: &Node) -> Result<Typed, Diagnostic> {
        if self.is_authors(&node.word()) {
            return self.property(node);
        }
        let chosen = self.filtered(node)?;
        if node.has(Rule::k_no) {
            return Ok(Typed::Truth(chosen.count().at_least(1).negated()));
        } else if !node.has(Rule::k_all) {
            return Ok(Typed::Count(chosen.count()));
        }
        // The moving piece is not asked whether it is here, ahead or behind.
        let chosen =
            if node.all(Rule::filter).any(is_by_order) { chosen.without_mover() } else { chosen };
        let all = Selector { without: chosen.without, ..self.head(node)? };
        // Pieces that have left the game are not asked, unless the question is whether all are captured.
        let Some((Region::Fixed(wanted), _)) = chosen.regions.first() else {
            unreachable!("every selector has a fixed region")
        };
        let steps = &self.rules.tracks.steps;
        let is_asked = |zone| {
            node.children.iter().any(names_a_region)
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
        Ok(Typed::Truth(Expr::and([none_fail, some.count().at_least(1)])))
    }

    /// A selector that says which pieces to act on or look for.
    pub fn selector(&self, node: &Node) -> Result<Selector, Diagnostic> {
        match node.child(Rule::k_no) {
            Some(no) => Err(misplaced(no, "to turn a rule round, write `unless` for `when`")),
            None => self.filtered(node),
        }
    }

    /// `2 enemy pieces`: what `count` makes of at least so many of them; with `of one player`, added up over the players.
    pub fn crowd(
        &self,
        node: &Node,
        count: impl Fn(i32, Selector) -> Expr,
    ) -> Result<Expr, Diagnostic> {
        let least = node.child(Rule::number).map_or(1, Node::number);
        let phrase = node.child(Rule::selector).unwrap_or(node);
        if let Some(all) = phrase.child(Rule::k_all) {
            return Err(misplaced(
                all,
                "leave it out for one or more, or write how many: `2 enemy pieces`",
            ));
        }
        let pieces = self.selector(phrase)?;
        let owners = self.rules.seats.owners;
        if !node.has(Rule::k_player) || owners == 2 && pieces.whose != Whose::Anyone {
            return Ok(count(least, pieces));
        }
        self.spend(node, owners * pieces.clone().count().size())?;
        let each =
            (0..owners).map(|owner| count(least, Selector { only: Some(owner), ..pieces.clone() }));
        Ok(each.reduce(|sum, more| Expr::binary(Op::Add, sum, more)).unwrap_or(Expr::FALSE))
    }

    /// Whose pieces, and of what kind.
    fn head(&self, node: &Node) -> Result<Selector, Diagnostic> {
        self.needs(node, Moment::Anytime)?;
        self.spend(node, self.rules.tracks.steps.len() / 1000)?;
        let words = [
            (Rule::k_own, Whose::Own),
            (Rule::k_enemy, Whose::Enemy),
            (Rule::k_partner, Whose::Partner),
            (Rule::k_team, Whose::Team),
        ];
        let mut selector = Selector::new(
            words.iter().find(|(word, _)| node.has(*word)).map_or(Whose::Anyone, |it| it.1),
        );
        if let Some(other) = node.child(Rule::k_other) {
            selector.without = self.needs_move(other).map(|()| Without::Piece)?;
        }
        if let Some(noun) =
            node.child(Rule::noun).filter(|noun| !same_noun(&noun.word().to_lowercase(), "piece"))
        {
            let known = || {
                self.rules
                    .kinds
                    .iter()
                    .map(|kind| kind.name.as_str())
                    .filter(|&name| name != "pieces")
                    .chain(["pieces"])
            };
            let kind =
                self.kind(noun).ok_or_else(|| match self.is_marked(&noun.word(), Per::Piece) {
                    true => misplaced(noun, &format!("write `pieces marked {}`", noun.word())),
                    false => Diagnostic::unknown(&noun.span, "kind of piece", known()),
                })?;
            selector.fields.extend((self.rules.kinds.len() > 1).then_some((
                self.rules.variables.kind,
                kind as u32,
                true,
            )));
        }
        Ok(selector)
    }

    fn kind(&self, noun: &Node) -> Option<usize> {
        self.rules.kinds.iter().position(|kind| same_noun(&kind.name, &noun.word()))
    }

    fn filtered(&self, node: &Node) -> Result<Selector, Diagnostic> {
        let mut selector = self.head(node)?;
        // Captured pieces are out of the game, unless a region brings them in.
        let is_placed = node.children.iter().any(names_a_region);
        selector = selector.within(
            Region::Fixed(self.rules.steps_where(|step| is_placed || step.zone != Zone::Captured)),
            true,
        );
        if node.has(Rule::k_one) {
            selector.pick = Pick::Best(Expr::Const(0));
        }
        for filter in node.all(Rule::filter) {
            let (wanted, last) = (!filter.has(Rule::k_not), filter.last());
            let each = || match self.has_it {
                true => {
                    Err(misplaced(&filter.children[0], "one `where` cannot stand inside another"))
                }
                false => Ok(Scope { has_it: true, ..self.clone() }),
            };
            match filter.children[usize::from(!wanted)].rule {
                Rule::k_where => {
                    let test = each()?.truth(last)?;
                    if test.contains(|it| *it == Expr::StepOf(Spot::It)) && !names(node, "finished")
                    {
                        selector = self.in_the_race(selector);
                    }
                    let earlier = selector.test.take().map(|(_, test)| test);
                    selector.test = Some((Spot::It, Expr::and(earlier.into_iter().chain([test]))));
                }
                Rule::k_with => {
                    let sign = Expr::Const(if filter.has(Rule::k_lowest) { -1 } else { 1 });
                    selector.pick =
                        Pick::Best(Expr::binary(Op::Multiply, sign, each()?.number(last)?));
                }
                Rule::k_marked => {
                    let all = &self.rules.variables.all;
                    let mark =
                        all.iter().rfind(|it| it.per == Per::Piece && it.name == last.word());
                    let known = all.iter().filter(|it| it.per == Per::Piece).map(|it| &it.name);
                    selector.fields.push((
                        mark.ok_or_else(|| {
                            Diagnostic::unknown(&last.span, "mark on pieces", known)
                        })?
                        .field,
                        0,
                        !wanted,
                    ));
                }
                Rule::k_carried => selector.fields.push((self.rules.variables.carried, 0, !wanted)),
                Rule::k_behind | Rule::k_ahead => {
                    let region = self.behind_or_ahead(last, last.rule == Rule::k_behind)?;
                    selector = self.in_the_race(selector).within(region, wanted);
                    // The moving piece is neither, and is not what `not` asks about.
                    selector = if wanted { selector } else { selector.without_mover() };
                }
                _ if is_by_steps(filter) && !names(filter, "finished") => {
                    selector = self.in_the_race(selector).within(self.region(last)?, wanted)
                }
                _ => {
                    let region = match self.region(last)? {
                        // Unlike `here`, these are plain places. Only a lone `At` leaves out the mover.
                        Region::At(spot) if self.may_count_mover(spot, &selector, filter) => {
                            Region::Union(vec![Region::At(spot)])
                        }
                        region => region,
                    };
                    selector = selector.within(region, wanted)
                }
            }
        }
        Ok(if selector.pick == Pick::All { selector } else { self.to_be_moved(selector, node) })
    }

    /// Whether `in from` or `in to` can take in the moving piece, or one that it carries.
    fn may_count_mover(&self, spot: Spot, selector: &Selector, filter: &Node) -> bool {
        let is_yet_to_arrive = spot == Spot::To && self.moment <= Moment::Choosing;
        let may_move = selector.whose != Whose::Enemy || self.rules.variables.stack.mask != 0;
        !names(filter, "here") && !is_yet_to_arrive && may_move
    }

    /// Leaves out finished pieces.
    fn in_the_race(&self, selector: Selector) -> Selector {
        let finished = self.rules.steps_where(|step| step.zone == Zone::Finished);
        selector.within(Region::Fixed(finished), false)
    }

    /// A finished piece is not picked or sent away, unless the phrase says where to look.
    pub fn to_be_moved(&self, selector: Selector, node: &Node) -> Selector {
        let says_where = |filter: &Node| names_a_region(filter) || filter.has(Rule::k_carried);
        if node.children.iter().any(says_where) { selector } else { self.in_the_race(selector) }
    }

    /// Only pieces on the board are captured, unless the phrase names a place off it.
    pub fn victims(&self, node: &Node) -> Result<Selector, Diagnostic> {
        let selector = self.selector(node)?.without_mover();
        let is_off_board =
            ["reserve", "start", "finished", "captured"].iter().any(|it| names(node, it));
        let board = Region::Fixed(self.rules.steps_where(|step| step.space().is_some()));
        Ok(if is_off_board { selector } else { selector.within(board, true) })
    }

    /// `piece is awake`, `victim is king`, `to in rosettes`.
    pub fn piece_is(&self, subject: &Node, spot: Spot, item: &Node) -> Result<Expr, Diagnostic> {
        let holder = || self.holder(subject);
        let (variables, word) = (&self.rules.variables, item.word());
        let is_taken = || self.kind(item).is_some() || self.region(item).is_ok();
        if variables.is_authors(&word) || variables.find(&word).is_some() && !is_taken() {
            let (id, holder) = self.variable(item, Some(subject))?;
            return Ok(Expr::Var(id, holder).at_least(1));
        }
        match self.kind(item) {
            Some(kind) if matches!(holder()?, Holder::Piece | Holder::It | Holder::Victim) => {
                Ok(Expr::binary(Op::Equal, Expr::KindOf(holder()?), Expr::Const(kind as i32)))
            }
            _ => self.meets(spot, item).map_err(|error| {
                let marks: Vec<&String> = self
                    .rules
                    .variables
                    .all
                    .iter()
                    .map(|it| &it.name)
                    .chain(self.rules.kinds.iter().map(|it| &it.name))
                    .collect();
                match nearest(&word, &marks) {
                    Some(_) => Diagnostic::unknown(&item.span, "mark or kind of piece", marks),
                    None => error,
                }
            }),
        }
    }
}

fn names_a_region(filter: &Node) -> bool {
    filter.rule == Rule::filter
        && matches!(filter.children[0].rule, Rule::k_in | Rule::k_captured | Rule::k_finished)
}

fn is_by_order(filter: &Node) -> bool {
    filter.has(Rule::k_behind) || filter.has(Rule::k_ahead)
}

fn is_by_steps(filter: &Node) -> bool {
    filter.descendants().iter().any(|it| matches!(it.rule, Rule::k_step | Rule::k_steps))
}

pub(super) fn names(node: &Node, word: &str) -> bool {
    node.descendants()
        .iter()
        .any(|it| it.children.is_empty() && it.word().eq_ignore_ascii_case(word))
}
