//! Works out, at load, all that a hand can hold.

use crate::{
    engine::{
        play::{Codes, Value},
        state::Hand,
    },
    limits,
    rules::{Core, Effect, Expr, Fact, Rules, Spending, Way},
    syntax::Diagnostic,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Held {
    pub codes: Codes,
    /// For each fall, what it gives.
    pub hands: Vec<Hand>,
    /// In the order of their bytes.
    pub all: Vec<u8>,
}

pub fn held(rules: &Rules) -> Result<Held, Diagnostic> {
    let span = &rules.statements[rules.dice[0].rule].body().span;
    find(rules).ok_or_else(|| {
        let what = "values that differ in their throw, their place in it, or having been split";
        Diagnostic::limit(span, what, limits::KINDS_OF_VALUE)
    })
}

fn find(rules: &Rules) -> Option<Held> {
    let (mut codes, mut hands, mut all) = (Codes::default(), vec![], BTreeSet::new());
    let mut add = |values: Vec<Value>| {
        let hand: Hand = values.into_iter().map(|it| codes.add(it)).collect::<Option<_>>()?;
        all.extend(hand.values().iter().copied());
        Some(hand)
    };
    for (fall, origin) in origins(rules).into_iter().enumerate() {
        let choices = Vec::from_iter(rules.throw_of(fall).into_iter().flat_map(|it| it.choices()));
        let mut hand = Hand::default();
        for numbers in &choices {
            hand = add(Value::of_list(numbers, origin, rules))?;
        }
        if choices.len() > 1 {
            let sums = choices.iter().map(|it| it.iter().map(|&it| usize::from(it)).sum::<usize>());
            let number = sums.max().unwrap_or(1).min(limits::VALUE) as u8;
            hand = add(vec![Value { origin, is_unchosen: true, ..Value::plain(number) }])?;
        }
        hands.push(hand);
    }
    let thrown = Vec::from_iter(all.iter().map(|&it| codes.number(it)));
    all.extend(added(&rules.core, &thrown));
    let splits = |wanted| {
        rules.core.allows.iter().any(|it| matches!(it.way, Way::Split { once } if once == wanted))
    };
    let (freely, once) = (splits(false), splits(true));
    // Freely first, so that what is left of that can be split once too.
    for is_divided in [false, true].into_iter().filter(|&it| if it { once } else { freely }) {
        for whole in Vec::from_iter(all.iter().map(|&it| codes.value(it)))
            .into_iter()
            .filter(|it| !it.is_unchosen)
        {
            for number in 1..whole.number {
                all.insert(codes.add(Value { number, is_divided, ..whole })?);
                // A position may give such a value without saying where it came from.
                all.extend(whole.origin.is_none().then_some(number));
            }
        }
    }
    Some(Held { codes, hands, all: all.into_iter().collect() })
}

/// For each fall, the first that the rules about values cannot tell from it; none if they say nothing of it.
fn origins(rules: &Rules) -> Vec<Option<u16>> {
    let mut tables = vec![];
    for expr in rules.core.clone().exprs_mut() {
        expr.visit_mut(&mut |part| {
            if let Expr::OfValue(table) = part
                && !tables.contains(table)
            {
                tables.push(table.clone());
            }
        });
    }
    let mut firsts = FxHashMap::default();
    let origin = |fall: usize| {
        let answers = Vec::from_iter(tables.iter().map(|table| table[fall]));
        answers.iter().any(|&it| it != 0).then(|| *firsts.entry(answers).or_insert(fall as u16))
    };
    (0..rules.falls.len()).map(origin).collect()
}

/// The plain values that rules can put in the hand.
fn added(core: &Core, thrown: &[u8]) -> Vec<u8> {
    let mut is_open = core.spending == Spending::AddedUp;
    let mut values: Vec<i32> = vec![];
    for effect in core.effects() {
        let Effect::AddToHand { value, .. } = effect else { continue };
        if let Expr::Const(value) = value {
            values.push(*value);
        } else if let Expr::OfFall(table) = value {
            values.extend(table.iter());
        } else if *value == Expr::Fact(Fact::Value) {
            values.extend(thrown.iter().map(|&it| i32::from(it)));
        } else {
            is_open = true;
        }
    }
    (1..=limits::VALUE as u8).filter(|&it| is_open || values.contains(&i32::from(it))).collect()
}
