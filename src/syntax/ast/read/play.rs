//! The statements about moves, events and the end, and their effects.

use super::{
    Parts,
    equipment::throws,
    exprs::{boxed, expr, extreme, guard, holder, property, selector, target},
    name, number, only,
    places::{place, range},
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
        None if parts.has(Rule::k_landing) => Victims::ByLanding { one },
        None if parts.has(Rule::k_passing) => Victims::ByPassing { one },
        None => unread(parts.of),
    };
    Capture { victims, guard: guard(parts), effects: effects(parts) }
}

pub fn jump(node: &Node) -> Jump {
    let mut parts = Parts::of(node);
    Jump { span: node.span.clone(), from: name(parts.next()), to: name(parts.next()) }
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
        (Rule::k_move, Some(Rule::k_together)) => Way::Together,
        (Rule::k_move, Some(Rule::k_to)) => Way::To(place(parts.next())),
        (Rule::k_move, _) if parts.has(Rule::k_by) => {
            Way::By { back: parts.has(Rule::k_back), distance: range(parts.next()) }
        }
        (Rule::k_move, Some(Rule::k_back)) => Way::Back,
        _ => unread(parts.of),
    };
    Allow { way, instead: parts.span_of(Rule::k_instead), guard: guard(parts) }
}

pub fn action(parts: &mut Parts) -> Action {
    let costs = [(Rule::k_using, Cost::Value), (Rule::k_before, Cost::BeforeThrowing)];
    Action {
        name: name(parts.next()),
        of_piece: parts.has(Rule::k_piece),
        cost: costs.into_iter().find(|(word, _)| parts.has(*word)).map_or(Cost::Free, |it| it.1),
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
        Rule::fate if parts.has(Rule::k_win) => Win,
        Rule::fate if parts.has(Rule::k_lose) => Lose,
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
