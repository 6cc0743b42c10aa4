//! The statements about moves, events and the end, and their effects.

use super::{
    Parts,
    equipment::throws,
    exprs::{boxed, expr, extreme, guard, holder, property, selector, target},
    name, number, only,
    places::{place, range, region},
    unread,
};
use crate::syntax::{Node, Rule, ast::*};

pub fn finish(word: &Node) -> Finish {
    match word.rule {
        Rule::k_exactly => Finish::Exactly,
        Rule::k_passing => Finish::ByPassing,
        Rule::k_bouncing => Finish::ByBouncing,
        _ => unread(word),
    }
}

pub fn capture(parts: &mut Parts) -> Capture {
    let one = parts.has(Rule::k_one);
    let victims = match parts.take(Rule::selector) {
        Some(pieces) => Victims::Chosen(selector(pieces)),
        None if parts.has(Rule::k_or) => Victims::ByEither { one },
        None if parts.has(Rule::k_landing) => Victims::ByLanding { one },
        None if parts.has(Rule::k_passing) => Victims::ByPassing { one },
        None => unread(parts.of),
    };
    let place = parts.take(Rule::region_list).map(region);
    Capture { victims, place, guard: guard(parts), effects: effects(parts) }
}

pub fn jump(node: &Node) -> Jump {
    let mut parts = Parts::of(node);
    Jump { span: node.span.clone(), from: name(parts.next()), to: name(parts.next()) }
}

pub fn leaps(parts: &mut Parts) -> Leaps {
    let leap = |node: &Node| {
        let mut parts = Parts::of(node);
        Leap { span: node.span.clone(), from: region(parts.next()), to: place(parts.next()) }
    };
    Leaps {
        leaps: parts.each(Rule::leap, leap),
        throws: parts.take(Rule::throws).map(throws),
        guard: guard(parts),
    }
}

pub fn toll(parts: &mut Parts) -> Toll {
    Toll {
        region: region(parts.next()),
        count: expr(parts.next()),
        throws: throws(parts.next()),
        guard: guard(parts),
    }
}

pub fn naming(parts: &mut Parts) -> Naming {
    let handling = parts.which(&[
        (Rule::k_unpiles, Handling::Unpile),
        (Rule::k_piles, Handling::Pile),
        (Rule::k_bears, Handling::BearOff),
    ]);
    let point = parts.which(&[
        (Rule::k_its, Point::Its),
        (Rule::k_lower, Point::Lower),
        (Rule::k_any, Point::Any),
    ]);
    let (handling, point) = handling.zip(point).unwrap_or_else(|| unread(parts.of));
    Naming { handling, point, guard: guard(parts) }
}

/// `must capture` is short for `prefer capturing`.
pub fn must(parts: &mut Parts) -> Prefer {
    let words = [
        (Rule::k_capture, "capturing"),
        (Rule::k_enter, "entering"),
        (Rule::k_finish, "finishing"),
    ];
    let (word, span) = (parts.which(&words), parts.of.children[1].span.clone());
    let name = Name { word: word.unwrap_or_else(|| unread(parts.of)).into(), span: span.clone() };
    let moves = Expr { span, kind: ExprKind::Property(Property { name, of: None }) };
    Prefer { preference: Preference::Moves(moves), for_each_value: false, guard: guard(parts) }
}

/// `throw again on landing in 5` is short for `on landing in 5: throw again`.
pub fn throw_again_on(parts: &mut Parts) -> On {
    let [throw, again, ..] = &parts.of.children[..] else { unread(parts.of) };
    let span = throw.span.file.span(throw.span.start..again.span.end);
    let effects = vec![Effect { span, kind: EffectKind::ThrowAgain }];
    On { event: event(parts.next()), guard: guard(parts), effects }
}

pub fn series(parts: &mut Parts) -> Match {
    let length = match parts.of.children[1].rule {
        Rule::k_to => Length::Points,
        Rule::k_of => Length::Games,
        Rule::k_until => Length::Until,
        _ => unread(parts.of),
    };
    let starters = [
        (Rule::k_winner, Starter::Winner),
        (Rule::k_loser, Starter::Loser),
        (Rule::k_turn, Starter::InTurn),
    ];
    Match {
        length: length(expr(parts.next())),
        ranking: parts.take(Rule::ranking).map(only).map(expr),
        starter: parts.take(Rule::starter).and_then(|it| Parts::of(it).which(&starters)),
    }
}

pub fn prefer(parts: &mut Parts) -> Prefer {
    let first = expr(parts.next());
    let preference = match (extreme(parts.of), parts.after(Rule::k_over)) {
        (Some(extreme), _) => Preference::Extreme(extreme, first),
        (None, Some(worse)) => Preference::Over { better: first, worse: expr(worse) },
        (None, None) => Preference::Moves(first),
    };
    Prefer { preference, for_each_value: parts.has(Rule::k_each), guard: guard(parts) }
}

pub fn allow(parts: &mut Parts) -> Allow {
    let [_, verb, how @ ..] = &parts.of.children[..] else { unread(parts.of) };
    let way = match (verb.rule, how.first().map(|word| word.rule)) {
        (Rule::k_split, Some(Rule::k_once)) => Way::Split(Splitting::Once),
        (Rule::k_split, _) if parts.has(Rule::k_half) => Way::Split(Splitting::InHalf),
        (Rule::k_split, None | Some(Rule::k_instead | Rule::when | Rule::unless)) => {
            Way::Split(Splitting::Freely)
        }
        (Rule::k_move, Some(Rule::k_together)) => Way::Together(parts.after(Rule::k_by).map(boxed)),
        (Rule::k_move, Some(Rule::k_to)) => Way::To(place(parts.next())),
        (Rule::k_move, _) if parts.has(Rule::k_by) => {
            Way::By { back: parts.has(Rule::k_back), distance: range(parts.next()) }
        }
        (Rule::k_move, Some(Rule::k_back)) => Way::Back,
        _ => unread(parts.of),
    };
    let using = |node: &Node| match Parts::of(node).next_if_any() {
        Some(count) => Using::Values(number(count)),
        None => Using::WholeHand,
    };
    Allow {
        way,
        using: parts.take(Rule::using).map(using),
        instead: parts.span_of(Rule::k_instead),
        guard: guard(parts),
    }
}

pub fn action(parts: &mut Parts) -> Action {
    let costs = [(Rule::k_using, Cost::Value), (Rule::k_before, Cost::BeforeThrowing)];
    Action {
        name: name(parts.next()),
        of_piece: parts.has(Rule::k_piece),
        cost: parts.which(&costs).unwrap_or(Cost::Free),
        guard: guard(parts),
        effects: effects(parts),
    }
}

pub fn on(parts: &mut Parts) -> On {
    On { event: event(parts.next()), guard: guard(parts), effects: effects(parts) }
}

fn event(node: &Node) -> Event {
    let detail = Parts::of(node).next_if_any();
    let kind = match node.children[0].rule {
        Rule::k_start => EventKind::Start,
        Rule::k_turn => EventKind::Turn,
        Rule::k_throw => EventKind::Throw(detail.map(throws)),
        Rule::k_no => EventKind::NoMove,
        Rule::k_end => EventKind::EndOfTurn,
        Rule::k_leaving => EventKind::Leaving(detail.map(target)),
        Rule::k_passing => EventKind::Passing(detail.map(target)),
        Rule::k_landing => EventKind::Landing(detail.map(target)),
        Rule::k_capture => EventKind::Capture,
        Rule::k_entering => EventKind::Entering,
        Rule::k_finishing => EventKind::Finishing,
        Rule::k_move => EventKind::Move,
        Rule::k_lap => EventKind::Lap,
        _ => unread(&node.children[0]),
    };
    Event { span: node.span.clone(), kind }
}

pub fn ending(parts: &mut Parts) -> Ending {
    let word = &parts.of.children[0];
    let result = match word.rule {
        Rule::k_win => Fate::Win,
        Rule::k_lose => Fate::Lose,
        Rule::k_draw => Fate::Draw,
        Rule::k_end => Fate::End,
        _ => unread(word),
    };
    Ending {
        result,
        guard: guard(parts),
        scoring: scoring(parts),
        play_on: parts.span_of(Rule::k_play),
    }
}

pub fn scoring(parts: &mut Parts) -> Option<Scoring> {
    parts.take(Rule::scoring).map(|it| Scoring { span: it.span.clone(), score: expr(only(it)) })
}

fn effects(parts: &mut Parts) -> Vec<Effect> {
    Parts::of(parts.next()).others(effect)
}

fn effect(node: &Node) -> Effect {
    use EffectKind::*;
    let mut parts = Parts::of(node);
    let kind = match node.rule {
        Rule::send => {
            Send { pieces: parts.take(Rule::holder).map(holder), to: place(parts.next()) }
        }
        Rule::shift => Move { piece: node.children[1].span.clone(), shift: shift(&mut parts) },
        Rule::carry => Carry(holder(parts.next())),
        Rule::split => Split(holder(parts.next())),
        Rule::take_control => TakeControl(name(parts.next())),
        Rule::take_back => TakeBack,
        Rule::pay => Pay {
            amount: (!parts.has(Rule::k_all)).then(|| expr(parts.next())),
            from: property(parts.next()),
            to: property(parts.next()),
        },
        Rule::mark => Mark {
            holder: holder(parts.next()),
            negated: parts.has(Rule::k_not),
            mark: name(parts.next()),
        },
        Rule::set => Set { counter: property(parts.next()), value: expr(parts.next()) },
        Rule::add => Add {
            times: parts.after(Rule::k_times).map(boxed),
            amount: expr(parts.next()),
            to: property(parts.next()),
        },
        Rule::subtract => Subtract { amount: expr(parts.next()), from: property(parts.next()) },
        Rule::another_throw if parts.has(Rule::k_now) => ThrowNow,
        Rule::another_throw if parts.has(Rule::k_again) => ThrowAgain,
        Rule::cancel => Cancel(parts.take(Rule::number).map(number)),
        Rule::clear_hand => ClearHand,
        Rule::end_turn => EndTurn,
        Rule::give if parts.has(Rule::k_hand) => GiveHand(holder(parts.next())),
        Rule::give if parts.has(Rule::k_turn) => GiveTurn(holder(parts.next())),
        Rule::miss => Miss { who: parts.take(Rule::holder).map(holder), turns: expr(parts.next()) },
        Rule::fate if parts.has(Rule::k_win) => Win(scoring(&mut parts)),
        Rule::fate if parts.has(Rule::k_lose) => Lose(scoring(&mut parts)),
        _ => unread(node),
    };
    Effect { span: node.span.clone(), kind }
}

fn shift(parts: &mut Parts) -> Shift {
    let word = &parts.of.children[2];
    let heading = match word.rule {
        Rule::k_to => return Shift::To(place(parts.next())),
        Rule::k_forward => Heading::Forward,
        Rule::k_back => Heading::Back,
        Rule::k_by => Heading::Onward,
        _ => unread(word),
    };
    Shift::By(heading, expr(parts.next()))
}
