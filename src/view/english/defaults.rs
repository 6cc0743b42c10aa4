//! What holds because no statement says otherwise.

use super::{Topic, moves::finish, wording::sentence};
use crate::{
    rules::{
        Effect, Fate, Place, Rules, Zone,
        resolve::{Quantity, Reference},
    },
    syntax::{
        ast::{self, ExprKind, Part, RegionKind, StatementKind, Walk},
        built_in::QuantityWord,
    },
};

pub struct Unstated {
    pub topic: Topic,
    /// Whether it comes before the statements of its section.
    pub leads: bool,
    pub sentence: String,
}

pub fn all(rules: &Rules) -> Vec<Unstated> {
    /// How many statements are of these kinds.
    macro_rules! count {
        ($kinds:pat) => {
            rules.statements.iter().filter(|it| matches!(it.body().kind, $kinds)).count()
        };
    }
    use StatementKind::*;
    let tracks = || rules.tracks.of(0).filter(|track| track.branch.is_none());
    let can_finish = tracks().any(|track| track.goes_off || track.goal.is_some());
    let is_added = rules.falls.iter().any(|fall| fall.rows.is_empty() && fall.throw.is_some());
    let has_several_dice =
        rules.dice.iter().any(|set| set.lots.iter().map(|lot| lot.count).sum::<usize>() > 1);
    let enters_by_count = uses_reserve(rules) && count!(Enter { at: Some(_), .. }) == 0;
    let order = if rules.core.highest_starts { "Turns go" } else { "P1 starts, and turns go" };
    let seats = std::iter::successors(Some(0), |&seat| Some(rules.seats.next[seat]));
    let seats: Vec<usize> = seats.take(rules.seats.count).collect();
    let turns = format!(
        "{order} round {}: {}. On your turn, throw, and play what the throw counts.",
        if seats.is_sorted() { "in order of seat" } else { "one side at a time" },
        Vec::from_iter(seats.iter().map(|seat| format!("P{}", seat + 1))).join(", ")
    );
    let exact = sentence(finish(ast::Finish::Exactly));
    let leading = [
        (Topic::Players, count!(Players(_)) == 0, "The game is for 2 players."),
        (Topic::Turns, true, &turns),
        (
            Topic::Moving,
            true,
            "To play a value, move one of your pieces that many steps forward along its track.",
        ),
        (
            Topic::Moving,
            rules.throws.iter().flat_map(|it| it.choices()).any(|values| values.len() > 1),
            if rules.throws.iter().any(|it| it.manner.in_order || it.manner.on_different_pieces) {
                "Separate values are played one at a time. Unless the throw says otherwise, that is in any order, with the same piece or with others."
            } else {
                "Separate values are played one at a time, in any order, with the same piece or with others."
            },
        ),
        (
            Topic::Moving,
            enters_by_count,
            "A piece comes in from the reserve by counting the first space of its track as 1.",
        ),
        (
            Topic::Moving,
            tracks().any(|track| track.goal.is_some()),
            "A track that does not go off the board has its finish on its last space.",
        ),
        (Topic::Moving, can_finish && count!(Finish(_)) == 0, &exact),
        (
            Topic::Moving,
            tracks().any(|it| !it.goes_off && it.goal.is_none() && it.repeats_from.is_none()),
            "A piece cannot move beyond the end of its track.",
        ),
        (
            Topic::Events,
            count!(On(_) | Link(_) | Capture(_)) > 2,
            "These rules apply in the order given. Once one has taken the piece off its space, the rest of that landing does not happen.",
        ),
        (
            Topic::End,
            count!(Ending(_)) > 1,
            "After every throw and move, try these rules for each player. The first that applies decides.",
        ),
    ];
    let trailing = [
        (
            Topic::Board,
            tracks().count() > 1 && count!(Choose(_)) == 0,
            "Pieces set out on the first of these tracks.",
        ),
        (
            Topic::Board,
            counts_steps(rules),
            "Each player numbers the steps of their own track, from 1 at its first space. The reserve is step 0.",
        ),
        (
            Topic::Dice,
            count!(Dice(_)) > 1 && rules.dice.iter().any(|set| set.lots.len() > 1),
            "Dice that have the same condition, or none, are thrown together.",
        ),
        (
            Topic::Dice,
            rules.falls.iter().filter_map(|it| it.in_place_of).any({
                let mut seen = vec![false; rules.falls.len()];
                move |usual| std::mem::replace(&mut seen[usual], true)
            }),
            "Where two rules say what a fall counts instead, the earlier holds.",
        ),
        (Topic::Dice, is_added && has_several_dice, "The numbers are added up, to make one value."),
        (Topic::Dice, is_added && !has_several_dice, "A throw counts the number that it shows."),
        (
            Topic::Moving,
            count!(Prefer(_) | PlayMost) > 1,
            "Where two of these rules narrow your choice, the earlier is applied first.",
        ),
        (
            Topic::Moving,
            true,
            "Except as these rules say, pieces pass over each other and share spaces freely.",
        ),
        (
            Topic::Moving,
            count!(Optional { .. }) == 0,
            "You must move if you can. A value that nothing can play is lost.",
        ),
        (
            Topic::Moving,
            count!(Optional { .. }) > 0,
            "Otherwise you must move if you can. A value that nothing can play is lost.",
        ),
        (
            Topic::End,
            count!(RankBy(_)) == 0 && rules.core.endings.iter().any(|it| it.result == Fate::End),
            "When the game ends with no winner named, those without a place are level.",
        ),
        (
            Topic::End,
            count!(RankBy(_)) == 0
                && rules.seats.sides() > 2
                && rules.core.endings.iter().any(|it| it.result == Fate::Lose && !it.play_on),
            "A loss ends the game for all, unless the rule says to play on. The others then draw.",
        ),
    ];
    let placed =
        leading.into_iter().map(|it| (true, it)).chain(trailing.into_iter().map(|it| (false, it)));
    let holding = placed.filter(|(_, (_, holds, _))| *holds);
    holding
        .map(|(leads, (topic, _, sentence))| Unstated { topic, leads, sentence: sentence.into() })
        .collect()
}

fn uses_reserve(rules: &Rules) -> bool {
    let starts = || rules.kinds.iter().flat_map(|kind| &kind.starts);
    let is_scattered = starts().any(|own| own.iter().any(|&step| step != own[0]));
    starts().flatten().any(|&step| rules.tracks.steps[step].zone == Zone::Reserve)
        || rules.core.effects().any(|effect| {
            let (Effect::Send(_, place) | Effect::MoveTo(place)) = effect else { return false };
            *place == Place::Reserve || *place == Place::Start && is_scattered
        })
}

/// Whether any statement speaks of a step by its number.
fn counts_steps(rules: &Rules) -> bool {
    use QuantityWord::{Step, Target};
    let is_step = |it: &ast::Expr| {
        let ExprKind::Property(property) = &it.kind else { return false };
        matches!(
            rules.resolver().property(property),
            Some(Reference::StepOf(_) | Reference::Quantity(Quantity::BuiltIn(Step | Target)))
        )
    };
    rules.statements.iter().flat_map(|it| it.body().parts()).any(|part| {
        matches!(
            part,
            Part::Place(ast::Place::Step(_))
                | Part::Region(ast::Region { kind: RegionKind::Steps(_), .. })
        ) || matches!(part, Part::Expr(it) if is_step(it))
    })
}
