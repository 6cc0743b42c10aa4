//! Lowers `link` and `jump`, and refuses those that could never do what they say.

use super::{scope::Moment, statements::Lowering};
use crate::{
    rules::{Effect, Event, Expr, Place, Region, SpaceId, Spot, Way},
    syntax::{Code, Diagnostic, ast},
};
use std::sync::Arc;

impl Lowering<'_, '_> {
    /// A link that names no visit leads from each visit to the same one of the other space, or else to its last.
    pub fn link(&mut self, jumps: &[ast::Jump]) -> Result<(), Diagnostic> {
        let (rules, tracks) = (self.scope.rules, &self.scope.rules.tracks);
        for jump in jumps {
            let ((from, _), (to, _)) = (rules.visit(&jump.from)?, rules.visit(&jump.to)?);
            self.scope.spend(&jump.span, 1 + tracks.steps.len() / 1000)?;
            let [leaves, reaches] = [&jump.from, &jump.to].map(|it| it.visit().1);
            let is_left = |&step: &usize| {
                tracks.steps[step].space() == Some(from)
                    && leaves.is_none_or(|it| it == tracks.visit_of(step))
            };
            let visit_reached = |step: usize| {
                let is_made = |visit: &usize| {
                    tracks.step_on(tracks.steps[step].owner, to, *visit, Some(step)).is_some()
                };
                (step, reaches.or_else(|| (1..=tracks.visit_of(step)).rfind(is_made)).unwrap_or(1))
            };
            let mut steps =
                Vec::from_iter((0..tracks.steps.len()).filter(is_left).map(visit_reached));
            self.refuse_idle_link(jump, (from, &steps), (to, reaches.unwrap_or(1)))?;
            self.core.links.push((from, to));
            steps.sort_by_key(|it| it.1);
            for alike in steps.chunk_by(|a, b| a.1 == b.1) {
                let mut flags = vec![false; tracks.steps.len()];
                alike.iter().for_each(|it| flags[it.0] = true);
                let effects = vec![Effect::MoveTo(Place::Space { space: to, visit: alike[0].1 })];
                self.on(Event::Landing, Expr::In(Spot::To, Region::Fixed(flags.into())), effects);
            }
        }
        Ok(())
    }

    fn refuse_idle_link(
        &self,
        jump: &ast::Jump,
        (from, steps): (SpaceId, &[(usize, usize)]),
        (to, visit): (SpaceId, usize),
    ) -> Result<(), Diagnostic> {
        let (rules, links) = (self.scope.rules, &self.core.links);
        let next = |at: &SpaceId| links.iter().find(|link| link.0 == *at).map(|link| link.1);
        let is_on_a_track = |owner| rules.tracks.step_on(owner, to, visit, None).is_some();
        let is_link =
            |rule: usize| matches!(rules.statements[rule].body().kind, ast::StatementKind::Link(_));
        let is_linked = || {
            self.core.triggers[Event::Landing].iter().filter(|it| is_link(it.rule)).any(|it| {
                matches!(&it.guard, Expr::In(_, Region::Fixed(flags)) if steps.iter().any(|it| flags[it.0]))
            })
        };
        let [first, second] = [from, to].map(|space| rules.board.name(space));
        let chain: Vec<SpaceId> =
            std::iter::successors(Some(to), next).take(links.len() + 1).collect();
        self.scope.spend(&jump.span, chain.len() * links.len() / 10_000)?;
        // Links between visits may cross, and play finds any loop among them.
        let names_visit = [&jump.from, &jump.to].iter().any(|it| it.visit().1.is_some());
        let (message, hint) = if next(&from).is_some() && (steps.is_empty() || is_linked()) {
            let hint = format!(
                "keep one; or write `on landing in {first} when ...: move piece to {second}`"
            );
            (format!("a link leads from {first} already"), hint)
        } else if chain.contains(&from) && !names_visit {
            let hint = format!(
                "for each, write a rule such as `on landing in {first}: send piece to {second}`; a piece that is sent does not land again"
            );
            ("these links would move a piece on for ever".into(), hint)
        } else if !(0..rules.seats.owners).any(is_on_a_track) {
            (
                format!("no track passes {}", jump.to.word),
                "link to a space on a track, or add it to one".into(),
            )
        } else if steps.is_empty() && jump.from.visit().1.is_some() {
            (
                format!("no track passes {}", jump.from.word),
                "count its visits again, or leave out the `@`".into(),
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::BadValue, &jump.span, message, hint))
    }

    pub fn leaps(&mut self, said: &ast::Leaps) -> Result<(), Diagnostic> {
        let scope = self.scope.at(Moment::BeforeMove);
        let mut table: Vec<(Arc<[bool]>, Place)> = vec![];
        let mut listed = vec![false; scope.rules.tracks.steps.len()];
        for leap in &said.leaps {
            let from = scope.fixed(&leap.from)?;
            for (is_listed, _) in listed.iter_mut().zip(from.iter()).filter(|it| *it.1) {
                if std::mem::replace(is_listed, true) {
                    let (message, hint) = ("a jump leads from here already", "keep one of them");
                    return Err(Diagnostic::error(Code::Duplicate, &leap.from.span, message, hint));
                }
            }
            table.push((from, self.fixed_place(&leap.to)?));
        }
        let guard = scope.guard(&said.guard)?;
        self.refuse_asking_where_to(&said.leaps[0].span, &guard)?;
        let is_thrown = said.throws.as_ref().map_or(Ok(Expr::TRUE), |it| scope.value_among(it))?;
        let guard =
            Expr::and([Expr::In(Spot::From, Region::Fixed(listed.into())), is_thrown, guard]);
        let way = Way::Table(table);
        self.replace_ordinary(&way, guard.clone());
        self.add_way(way, guard);
        Ok(())
    }
}
