//! Lines that mean what they say, and yet are seldom what their writer meant.

use super::{
    at_most,
    ledger::Ledger,
    note,
    trial::{Budget, Change, Trial},
};
use crate::{
    rules::{
        Choices, Rules,
        resolve::{Destination, Quantity, Question, Shown, Thrown},
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{
            Allow, Comparator, Cost, Dice, EffectKind, EventKind, Expr, ExprKind, Fate, FilterKind,
            Name, Operator, Part, Place, Region, RegionKind, RoutePart, Statement, StatementKind,
            Symmetry, ThrowName, ThrowRow, Walk, Way, Whose,
        },
        built_in::{FaceWord, QuantityWord},
    },
};

/// Some words of a rule, what they do, and the words that were probably meant in their place.
struct Trap {
    words: Span,
    does: String,
    meant: &'static str,
    /// Empty, where `meant` is the whole cure.
    instead: String,
}

pub fn find(ledger: &Ledger, choices: &Choices, rules: &Rules) -> Vec<Diagnostic> {
    let finders = [
        mirror,
        more_dice,
        other_row,
        entry,
        doubles,
        lone_move,
        last_throw,
        one_value,
        opening,
        cancelled,
        one_loser,
        long_range,
        same_space,
        their_steps,
        barred_entry,
    ];
    let own = rules.statements.iter().filter(|it| it.borrowed_from.is_none()).map(|it| it.body());
    let traps = own
        .flat_map(|rule| finders.iter().filter_map(move |find| Some((rule, find(rule, rules)?))));
    let budget = Budget::for_alternatives();
    at_most(traps.map(|(rule, Trap { words, does, meant, instead })| {
        let text = &rule.span.file.text;
        let line = [&text[rule.span.start..words.start], &instead, &text[words.end..rule.span.end]]
            .concat();
        let loads = rule.rewritten(&line).filter(|_| !instead.is_empty()).filter(|body| {
            let change = Change { rule: rule.span.clone(), body: Some(body.clone()) };
            Trial::new(ledger, choices, &budget).changed(vec![change]).engine(choices).is_ok()
        });
        let hint = match &loads {
            Some(body) => format!("{meant}, write `{}`", body.span.one_line()),
            None if instead.is_empty() => meant.into(),
            None => "see whether that is what you mean".into(),
        };
        note(Code::Trap, &words, does, hint).respelt(loads.map(|_| instead.as_str()))
    }))
}

fn is_built_in(expr: &Expr, word: QuantityWord, rules: &Rules) -> bool {
    matches!(expr.name().and_then(|it| rules.resolver().quantity(it)), Some(Quantity::BuiltIn(it)) if it == word)
}

/// `tracks mirrored`, on a board of one row.
fn mirror(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::Symmetry(Symmetry::Mirrored) = rule.kind else { return None };
    let of = |owner| rules.tracks.tracks.iter().filter(move |it| it.owner == owner);
    let is_idle = of(0).map(|it| &it.spaces).eq(of(1).map(|it| &it.spaces));
    let word = rule.words().into_iter().find(|it| it.word.eq_ignore_ascii_case("mirrored"))?;
    is_idle.then(|| Trap {
        words: word.span,
        does: "flipped top to bottom, P2's tracks are the same as P1's".into(),
        meant: "for P2 to start from the other end",
        instead: "turned".into(),
    })
}

/// A second `dice` line, with nothing to tell its dice from those of the first.
fn more_dice(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let is_plain = |it: &StatementKind| {
        matches!(it, StatementKind::Dice(it) if it.guard.when.is_none()
            && it.guard.unless.is_none() && it.lots.iter().all(|lot| lot.name.is_none()))
    };
    let StatementKind::Dice(dice) = &rule.kind else { return None };
    let faces = |it: &Dice| Vec::from_iter(it.faces.iter().map(|it| it.span.one_line()));
    let mut earlier = rules.said().take_while(|it| !std::ptr::eq(*it, &rule.kind));
    let is_twin = |it: &StatementKind| {
        is_plain(it) && matches!(it, StatementKind::Dice(it) if faces(it) == faces(dice))
    };
    (is_plain(&rule.kind) && earlier.any(is_twin)).then(|| Trap {
        words: rule.span.clone(),
        does: "these dice are thrown as well as the like dice of an earlier line".into(),
        meant: "to throw these instead, put `replace` before `dice`",
        instead: String::new(),
    })
}

/// `throw other = 2 when ...`, beside ordinary rows for some of the falls.
fn other_row(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::Throw(row) = &rule.kind else { return None };
    let word = |row: &ThrowRow| FaceWord::of(&row.falls.first()?.lone_name()?.word);
    let has_condition = |row: &ThrowRow| row.guard.when.is_some() || row.guard.unless.is_some();
    let is_particular = |it: &StatementKind| {
        matches!(it, StatementKind::Throw(it) if !has_condition(it) && it.after.is_none()
            && !matches!(word(it), Some(FaceWord::Any | FaceWord::Other)))
    };
    let is_trap = word(row) == Some(FaceWord::Other) && has_condition(row);
    (is_trap && rules.said().any(is_particular)).then(|| Trap {
        words: row.falls[0].span.clone(),
        does: "with a condition, `other` also takes the falls that have an ordinary row".into(),
        meant: "to spare those, name the falls that it is for; or write `any`, to say so",
        instead: String::new(),
    })
}

/// `lose when ...`, among three sides or more.
fn one_loser(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::Ending(ending) = &rule.kind else { return None };
    let ends_all = ending.result == Fate::Lose && ending.play_on.is_none();
    let is_ranked = rules.said().any(|it| matches!(it, StatementKind::RankBy(_)));
    (ends_all && !is_ranked && rules.seats.sides() > 2).then(|| Trap {
        words: rule.span.clone(),
        does: "the first loss ends the game for everyone".into(),
        meant: "for the others to go on",
        instead: format!("{}, play on", rule.span.text()),
    })
}

/// `enter at b1`, where the tracks differ.
fn entry(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::Enter { at: Some(Place::Named(name)), .. } = &rule.kind else { return None };
    let Destination::Space { space, visit } = rules.resolver().destination(name)? else {
        return None;
    };
    let step = |owner| {
        Some(
            rules.tracks.steps[rules.tracks.step_on(owner, space, visit.unwrap_or(1), None)?]
                .number,
        )
    };
    let first = step(0)?;
    let other = (1..rules.seats.owners).find(|&owner| step(owner) != Some(first))?;
    let there = step(other).map_or("is not on the track".into(), |it| format!("step {it}"));
    Some(Trap {
        words: name.span.clone(),
        does: format!(
            "all enter on {}, which is step {first} for P1, but {there} for P{}",
            name.word,
            other + 1
        ),
        meant: "for each to enter on their own side",
        instead: format!("step {first}"),
    })
}

/// `doubles`, of three dice or more.
fn doubles(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let (names, dice) =
        (rules.resolver(), rules.dice.last()?.lots.iter().map(|it| it.count).sum::<usize>());
    let (words, instead) = rule.parts().into_iter().filter(|_| dice > 2).find_map(|part| {
        let is_doubles = |name: &_| names.thrown(name) == Some(Thrown::Pattern(FaceWord::Doubles));
        if let Part::ThrowName(it) = part {
            is_doubles(&it.name()).then(|| {
                (it.name().span, if dice == 3 { "pair, triple" } else { "pair, triple, doubles" })
            })
        } else if let Part::Fall(fall) = part {
            let mut showings = fall.showings.iter();
            showings
                .find(|it| names.shown(it) == Some(Shown::BuiltIn(FaceWord::Doubles)))
                .map(|it| (it.span.clone(), "at least 2 alike"))
        } else if let Part::Expr(expr) = part {
            is_built_in(expr, QuantityWord::Doubles, rules)
                .then(|| (expr.span.clone(), "alike >= 2"))
        } else {
            None
        }
    })?;
    let does = format!("`doubles` holds only when all {dice} dice are alike");
    Some(Trap { words, does, meant: "for any two alike", instead: instead.into() })
}

/// `allow move by ... instead when stack = 2`, for pieces that go together by choice.
fn lone_move(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::Allow(Allow {
        way: Way::By { back: false, distance },
        instead: Some(_),
        guard,
        ..
    }) = &rule.kind
    else {
        return None;
    };
    let goes_together = rules
        .said()
        .any(|it| matches!(it, StatementKind::Allow(it) if matches!(it.way, Way::Together(_))));
    let asks = guard.when.exprs().any(|it| is_built_in(it, QuantityWord::Stack, rules));
    let by = rule.words().into_iter().find(|it| it.word == "by")?;
    (goes_together && asks && distance.most.is_none()).then(|| Trap {
        words: by.span,
        does: "this takes away the move of pieces that go together, and gives them no other".into(),
        meant: "for them to go this far",
        instead: "together by".into(),
    })
}

/// `throw is backdo` in a rule about a move, where the value may be from an earlier throw.
fn last_throw(rule: &Statement, rules: &Rules) -> Option<Trap> {
    use StatementKind::{Action, Allow, Branch, Forbid, Optional, Prefer};
    let is_of_move =
        matches!(rule.kind, Allow(_) | Forbid { .. } | Prefer(_) | Optional { .. } | Branch(..))
            || matches!(&rule.kind, Action(it) if it.cost == Cost::Value);
    let subject = rule.exprs().filter(|_| is_of_move && rules.mixes_throws()).find_map(|expr| {
        let ExprKind::Membership { subject, region, .. } = &expr.kind else { return None };
        matches!(rules.resolver().question(subject, &region.items()[0]), Question::Throw)
            .then_some(subject)
    })?;
    Some(Trap {
        words: subject.span.clone(),
        does: "`throw` is the last throw, but the value being played may come from an earlier one"
            .into(),
        meant: "to ask where the value came from",
        instead: "value".into(),
    })
}

/// `can move by capturing`, where a throw has several values.
fn one_value(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let has_several = rules.throws.iter().any(|it| it.values.len() > 1);
    let asks = |it: &&Expr| {
        matches!(it.kind, ExprKind::CanMove { by: Some(_), with_whole_hand: false, .. })
    };
    let words = rule.exprs().filter(|_| has_several).find(asks)?.span.clone();
    Some(Trap {
        instead: format!("{} with whole hand", words.text()),
        words,
        does: "this tries each value alone, and not one after another".into(),
        meant: "to try them one after another too",
    })
}

/// `opening`, where no throw for first move is being made.
fn opening(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let is_never = !rules.core.highest_starts
        || !matches!(
            rule.kind,
            StatementKind::Dice(_)
                | StatementKind::Throw(_)
                | StatementKind::Define(_)
                | StatementKind::Ending(_)
        );
    let expr = rule.exprs().find(|it| is_never && is_built_in(it, QuantityWord::Opening, rules))?;
    Some(Trap {
        words: expr.span.clone(),
        does: "`opening` is the throw for first move, so here it never holds".into(),
        meant: "for a player's first turn",
        instead: "first turn".into(),
    })
}

/// `on no move: cancel throw`, where a throw earns another.
fn cancelled(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let StatementKind::On(on) = &rule.kind else { return None };
    let [effect] = &on.effects[..] else { return None };
    let is_idle =
        matches!((&on.event.kind, &effect.kind), (EventKind::NoMove, EffectKind::Cancel(None)));
    (is_idle && rules.said().any(|it| matches!(it, StatementKind::ThrowAgain { .. }))).then(|| {
        Trap {
            words: effect.span.clone(),
            does: "this takes away the values, but not another throw that has been earned".into(),
            meant: "to lose that too",
            instead: "end turn".into(),
        }
    })
}

/// `own men in steps 1 to 6 + enemy men in home`, where the range takes in the sum.
fn long_range(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let is_count = |it: &Expr| matches!(it.kind, ExprKind::Pieces(_) | ExprKind::Holding { .. });
    let is_reckoned = |it: &Expr| {
        let quantity = it.name().and_then(|it| rules.resolver().quantity(it));
        it.number().is_some() || matches!(quantity, Some(Quantity::Variable(_)))
    };
    rule.exprs().find_map(|expr| {
        let ExprKind::Pieces(selector) = &expr.kind else { return None };
        let FilterKind::In(region) = &selector.filters.last()?.kind else { return None };
        let range = match &region.kind {
            RegionKind::Steps(ranges) => ranges.last()?,
            RegionKind::TheirSteps(_, range) => range,
            RegionKind::Named(_) | RegionKind::Run(_) | RegionKind::List(_) => return None,
        };
        let (last, text) = (range.ends()[1], &expr.span.file.text);
        let ExprKind::Arithmetic(first, rest) = &last.kind else { return None };
        // One step is often reckoned, but a range of plain numbers is seldom meant to go on.
        let is_plain = range.least.number().is_some() && first.number().is_some();
        let at = rest.iter().position(|(operator, it)| {
            let is_sum = matches!(operator, Operator::Plus | Operator::Minus);
            is_sum && it.exprs().any(is_count) || is_plain && is_reckoned(it)
        })?;
        let end = rest[..at].last().map_or(first.span.end, |it| it.1.span.end);
        let is_bracketed = text[last.span.end..expr.span.end].contains(')');
        (!is_bracketed).then(|| Trap {
            words: expr.span.file.span(expr.span.start..end),
            does: format!("all of `{}` is read as the number of a step", last.span.one_line()),
            meant: "to count the pieces first",
            instead: format!("({})", &text[expr.span.start..end]),
        })
    })
}

/// `1 to 5, 5, 5, 6 to 9`. Two legs that meet at a corner are no trap.
fn same_space(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let (StatementKind::Track(track) | StatementKind::Branch(track, _)) = &rule.kind else {
        return None;
    };
    track.route.parts.windows(2).find_map(|pair| {
        let [
            RoutePart::Leg(before) | RoutePart::Skip { to: before, .. },
            RoutePart::Leg(leg) | RoutePart::Skip { to: leg, .. },
        ] = pair
        else {
            return None;
        };
        let is_again = rules.space(before.last()).ok()? == rules.space(&leg.first).ok()?;
        (is_again && leg.lone_name().is_some()).then(|| Trap {
            words: leg.span.clone(),
            does: format!("{} is named twice in a row, but is only one step", leg.first.word),
            meant: "for more steps, give each a space of its own; to hold a piece there, use `leave ... after`",
            instead: String::new(),
        })
    })
}

/// `spaces in steps 1 to 6 holding 2 enemy men`, where the tracks differ.
fn their_steps(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let of = |owner| rules.tracks.of(owner).map(|it| &it.spaces);
    let region = rule.exprs().find_map(|expr| {
        let ExprKind::Holding { region: Some(region), crowd, .. } = &expr.kind else { return None };
        let is_steps = |it: &&Region| matches!(it.kind, RegionKind::Steps(_));
        region.items().iter().find(is_steps).filter(|_| crowd.pieces.whose == Some(Whose::Enemy))
    })?;
    (1..rules.seats.owners).any(|owner| of(0).ne(of(owner))).then(|| Trap {
        words: region.span.clone(),
        does: "these steps are counted on the enemy's track, as if you had written `enemy steps`"
            .into(),
        meant: "for those of the player's track",
        instead: format!("own {}", region.span.text()),
    })
}

/// `allow move to step 24 when entering and value = 25`, or such a `jump`, beside `enter on 11`.
fn barred_entry(rule: &Statement, rules: &Rules) -> Option<Trap> {
    let is_reserve = |it: &Region| it.name().is_some_and(|it| it.word == "reserve");
    let asked: Vec<_> = if let StatementKind::Leaps(jump) = &rule.kind {
        jump.leaps.iter().find(|it| it.from.items().iter().all(is_reserve))?;
        jump.throws.iter().flatten().map(ThrowName::name).collect()
    } else if let StatementKind::Allow(allow) = &rule.kind {
        let when = allow.guard.when.as_deref()?;
        let all =
            if let ExprKind::And(all) = &when.kind { &all[..] } else { std::slice::from_ref(when) };
        all.iter().find(|it| {
            is_built_in(it, QuantityWord::Entering, rules)
                || matches!(&it.kind, ExprKind::Membership { subject, negated: false, region }
                    if is_reserve(region) && subject.name().is_some())
        })?;
        let is_value = |it: &Expr| is_built_in(it, QuantityWord::Value, rules);
        let values = all.iter().flat_map(|it| {
            if let ExprKind::Comparison(left, Comparator::Equal, right) = &it.kind
                && is_value(left)
            {
                Vec::from_iter(right.number().map(|it| ThrowName::Value(it.clone()).name()))
            } else if let ExprKind::Membership { subject, negated: false, region } = &it.kind
                && (is_value(subject) || subject.name().is_some_and(|it| it.word == "throw"))
            {
                region.items().iter().filter_map(Region::name).cloned().collect()
            } else {
                vec![]
            }
        });
        values.collect()
    } else {
        return None;
    };
    // None for a pattern of the dice, which may give any value.
    let values_of = |name: &Name| match rules.resolver().thrown(name)? {
        Thrown::Value(value) => Some(vec![value]),
        Thrown::Named => {
            let named = rules.throws.iter().filter(|it| it.name.as_ref() == Some(&name.word));
            Some(named.flat_map(|it| &it.values).map(|&it| i32::from(it)).collect())
        }
        Thrown::Pattern(_) => None,
    };
    let listed = rules.said().find_map(|it| {
        if let StatementKind::Enter { throws, .. } = it { throws.as_ref() } else { None }
    })?;
    let entering =
        listed.iter().map(|it| values_of(&it.name())).collect::<Option<Vec<_>>>()?.concat();
    let barred = asked.into_iter().find(|name| {
        values_of(name).is_some_and(|values| values.iter().all(|it| !entering.contains(it)))
    })?;
    Some(Trap {
        does: format!("`enter on` does not list {}, and so forbids this move too", barred.word),
        words: barred.span,
        meant: "list it there; if it is to enter only in this way, an `allow` needs `instead` before its `when`",
        instead: String::new(),
    })
}
