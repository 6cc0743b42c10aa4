//! Each outcome of a question in plain words, and in the lines of an example that say the same.

use super::{
    changes,
    probe::{Deed, Outcome, Played, Probe, Thrown},
    scene::{Next, Offer, Scene},
    setting::spread,
    story::{throw_label, values_words},
    telling::Account,
};
use crate::{
    engine::{Engine, Work},
    syntax::{File, ast::Fall, list},
};

/// A longer list of moves is not given in full.
const MOST_OFFERS: usize = 4;

/// One for each outcome. An account says what changes, and whatever tells it from the others.
pub fn of(engine: &Engine, probe: &Probe, outcomes: &[Outcome]) -> Vec<Account> {
    let account = |outcome: &Outcome| {
        let mut account = Account::default();
        match (probe, outcome) {
            (Probe::Worth(fall), Outcome::Worth(values)) => {
                worth(engine, *fall, values, &mut account)
            }
            (Probe::Throws(position), Outcome::Throws(own)) => {
                let all = outcomes.iter().filter_map(|it| {
                    if let Outcome::Throws(it) = it { Some(&it[..]) } else { None }
                });
                let seat = position.read(engine, &mut Work::default()).map_or(0, |it| it.seat());
                let given = format!("given {position}");
                throws(engine, (&given, seat), own, &all.collect::<Vec<_>>(), &mut account);
            }
            (Probe::Play(position, deeds), Outcome::Play(own)) => {
                let all = outcomes
                    .iter()
                    .filter_map(|it| if let Outcome::Play(it) = it { Some(&**it) } else { None });
                account.lines.push(format!("given {position}"));
                account.lines.extend(
                    deeds.chunk_by(|a, b| a.seat() == b.seat()).map(|it| line_of_play(engine, it)),
                );
                play(deeds, own, &all.collect::<Vec<_>>(), &mut account);
            }
            _ => setup(engine, outcome, outcomes, &mut account),
        }
        account
    };
    outcomes.iter().map(account).collect()
}

fn line_of_play(engine: &Engine, deeds: &[Deed]) -> String {
    let text = |deed: &Deed| match deed {
        Deed::Throw { fall, .. } => format!("throws {}", throw_text(engine, *fall)),
        Deed::Move { text, .. } => format!("moves {text}"),
    };
    format!("P{} {}", deeds[0].seat() + 1, deeds.iter().map(text).collect::<Vec<_>>().join(", "))
}

/// By its name or value if that says enough, so that the example outlasts a change to the table.
fn throw_text(engine: &Engine, fall: usize) -> String {
    let rules = &engine.rules;
    let label = throw_label(rules, fall);
    let meant = Fall::read(&File::new("", label.as_str()).span(0..label.len()))
        .and_then(|it| rules.falls_meant(&it));
    let is_same = |other: &usize| rules.falls[*other].throw == rules.falls[fall].throw;
    let is_enough = !rules.dice[rules.falls[fall].set].is_numbered()
        && meant.is_ok_and(|falls| !falls.is_empty() && falls.iter().all(is_same));
    if is_enough { label } else { rules.fall_text(fall) }
}

fn numbers(values: &[u8]) -> String {
    values.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
}

fn worth(engine: &Engine, fall: usize, values: &[u8], account: &mut Account) {
    account.say(match values {
        [] => "It counts nothing".into(),
        [value] => format!("It counts {value}"),
        _ => format!("It gives separate moves: {}", values_words(values)),
    });
    let values = if values.is_empty() { "0".into() } else { numbers(values) };
    account.expect(format!("throw {} = {values}", engine.rules.fall_text(fall)));
}

fn setup(engine: &Engine, own: &Outcome, all: &[Outcome], account: &mut Account) {
    let parts = |it| {
        if let &Outcome::Setup { ref scene, has_opening } = it {
            Some((&**scene, has_opening))
        } else {
            None
        }
    };
    let (Some((scene, has_opening)), all) =
        (parts(own), Vec::from_iter(all.iter().filter_map(parts)))
    else {
        return;
    };
    if all.iter().any(|it| it.1 != has_opening) {
        account.lines.push("given opening".into());
        account.expect(format!("that {}opening", if has_opening { "" } else { "not " }));
        account.say(match has_opening {
            true => "Each player throws, and the one with the highest throw plays first".into(),
            false => "Nobody throws for the right to play first".into(),
        });
    }
    let scenes: Vec<&Scene> = all.iter().map(|it| it.0).collect();
    // This comes first, since rules with fewer pieces could not even read the lines below.
    if scenes.iter().any(|it| it.pieces.len() != scene.pieces.len()) {
        account.expect(format!("that any pieces = {}", scene.pieces.len()));
    }
    for owner in 0..engine.piece_ranges.len() {
        if scenes.iter().any(|it| it.pieces != scene.pieces) {
            account.say(format!(
                "P{} starts with {}",
                owner + 1,
                spread(&engine.rules.board, scene.side(owner))
            ));
            changes::expect_at(scene.side(owner), &scenes, account);
        }
    }
    changes::of_tallies(scene, scene, &scenes, account);
}

fn throws(
    engine: &Engine,
    (given, seat): (&str, usize),
    own: &[Thrown],
    all: &[&[Thrown]],
    account: &mut Account,
) {
    let is_told_by = |aspect: &dyn Fn(&Thrown) -> bool| {
        let differ =
            |a: &[Thrown], b: &[Thrown]| a.iter().zip(b).any(|(a, b)| aspect(a) != aspect(b));
        (0..all.len()).all(|a| all[..a].iter().all(|b| differ(all[a], b)))
    };
    let (again, moves) = (|it: &Thrown| it.next == seat, |it: &Thrown| !it.moves.is_empty());
    let tells_moves = !is_told_by(&again);
    let tells_again = !tells_moves || !is_told_by(&moves);
    let mut say = |deed: &str, word: &str, aspect: &dyn Fn(&Thrown) -> bool| {
        let those = |wanted| {
            let labels = own
                .iter()
                .filter(|it| aspect(it) == wanted)
                .map(|it| throw_label(&engine.rules, it.fall));
            list(labels.map(|it| it.replace('_', " ")), "or")
        };
        account.say(match (those(true), those(false)) {
            (yes, _) if yes.is_empty() => {
                format!("There is no throw {word} which P{} {deed}", seat + 1)
            }
            (_, no) if no.is_empty() => format!("P{} {deed} {word} every throw", seat + 1),
            (yes, no) => format!("P{} {deed} {word} {yes}, but not {word} {no}", seat + 1),
        });
    };
    if tells_moves {
        say("can move at once", "with", &moves);
    }
    if tells_again {
        say("throws again", "after", &again);
    }
    for thrown in own {
        let mut deeds = vec![Deed::Throw { seat, fall: thrown.fall }];
        let made = thrown.moves.iter().map(|text| Deed::Move { seat, text: text.clone() });
        account.lines.push(given.into());
        if tells_moves && moves(thrown) {
            account.lines.push(line_of_play(engine, &std::mem::take(&mut deeds)));
            account.expect(format!("P{} moves next", seat + 1));
        }
        if tells_again || !moves(thrown) {
            deeds.extend(made);
            account.lines.push(line_of_play(engine, &deeds));
            account.expect(format!("P{} throws next", thrown.next + 1));
        }
    }
}

fn play(deeds: &[Deed], own: &Played, all: &[&Played], account: &mut Account) {
    let scenes: Vec<&Scene> = all.iter().map(|it| &it.scene).collect();
    changes::of(&own.before, &own.scene, &scenes, account);
    next(deeds, &own.scene, &scenes, own.forced.is_some(), account);
    if let (Some((offer, moved, after)), Some(seat)) = (&own.forced, own.scene.seat()) {
        account.lines.push(format!("P{} moves {}", seat + 1, offer.text));
        // The last space of a track is also its finish, so a move to either can be taken for the other.
        let finished =
            |scene: &Scene| scene.pieces.iter().filter(|it| it.place == "finished").count();
        let is_mistakable =
            |it: &Played| it.forced.as_ref().is_some_and(|it| finished(&it.1) != finished(moved));
        if all.iter().any(|it| is_mistakable(it)) {
            account.expect(format!("that any pieces finished = {}", finished(after)));
        }
        let alike = all.iter().filter(|it| it.scene == own.scene || is_mistakable(it));
        let scenes: Vec<&Scene> = alike.filter_map(|it| Some(&it.forced.as_ref()?.2)).collect();
        changes::of(moved, after, &scenes, account);
        let made = Deed::Move { seat, text: offer.text.clone() };
        next(&[deeds, &[made]].concat(), after, &scenes, false, account);
    }
}

/// Whose turn it is and what they may do, or how the game has ended.
fn next(deeds: &[Deed], scene: &Scene, all: &[&Scene], is_forced: bool, account: &mut Account) {
    let Next::Play { seat, throws, hand, offers } = &scene.next else {
        return changes::of_result(scene, all, account);
    };
    let others = || {
        all.iter().filter_map(|it| match &it.next {
            Next::Play { seat, throws, hand, offers } => Some((seat, throws, hand, offers)),
            Next::Over { .. } => None,
        })
    };
    let last_thrower = deeds.iter().rfind(|it| matches!(it, Deed::Throw { .. })).map(Deed::seat);
    let (name, is_same_player) = (format!("P{}", seat + 1), last_thrower == Some(*seat));
    // Only just after the throw.
    let thrower = last_thrower.filter(|_| matches!(deeds.last(), Some(Deed::Throw { .. })));
    if others().count() < all.len() {
        account.say("The game goes on".into());
        account.expect("no result".into());
    }
    let is_turn_in_doubt = others().any(|it| (it.0, it.1) != (seat, throws));
    let is_hand_in_doubt = others().any(|it| (it.0, it.1) == (seat, throws) && it.2 != hand);
    if is_turn_in_doubt || is_hand_in_doubt {
        let could_move = others().any(|it| Some(*it.0) == thrower && !it.1);
        let is_stuck = could_move && (thrower != Some(*seat) || *throws && hand.is_empty());
        if let Some(thrower) = thrower.filter(|_| is_stuck) {
            account.say(format!("P{} cannot move", thrower + 1));
        }
        let held = values_words(hand);
        match (throws, is_same_player) {
            (true, _) if !hand.is_empty() => {
                account.say(format!("{name} throws again before playing {held}"))
            }
            (true, true) => account.say(format!("{name} throws again")),
            (true, false) => account.say(format!("It is {name}'s turn")),
            (false, true) if thrower.is_some() && !is_hand_in_doubt => {}
            (false, _) => account.say(format!("{name} has {held} to play")),
        }
        account.expect(format!("{name} {} next", if *throws { "throws" } else { "moves" }));
    }
    if is_hand_in_doubt {
        account.expect(format!(
            "hand {}",
            if hand.is_empty() { "empty".into() } else { numbers(hand) }
        ));
    }
    let alike: Vec<&[Offer]> = others()
        .filter(|it| (it.0, it.1, it.2) == (seat, throws, hand))
        .map(|it| &it.3[..])
        .collect();
    let is_news = thrower.is_some() && (is_turn_in_doubt || is_forced) && !offers.is_empty();
    if is_news || alike.iter().any(|it| it != offers) {
        choices(&name, offers, &alike, account);
    }
}

fn choices(name: &str, offers: &[Offer], all: &[&[Offer]], account: &mut Account) {
    let is_short = |list: &&[Offer]| {
        list.len() <= MOST_OFFERS
            || list.len() <= 2 * MOST_OFFERS && list.iter().all(|it| it.lead == list[0].lead)
    };
    if offers.len() == 1 || all.iter().all(is_short) {
        let (texts, words) =
            (offers.iter().map(|it| it.text.as_str()), Offer::any_of(&Vec::from_iter(offers)));
        account.say(match offers.len() {
            0 => format!("{name} has no choice but to throw"),
            1 => format!("{name} must {words}"),
            _ => format!("{name} may {words}, and nothing else"),
        });
        let texts = texts.collect::<Vec<_>>().join(", ");
        return account.expect(if offers.is_empty() {
            format!("{name} throws next")
        } else {
            format!("moves {texts}")
        });
    }
    // As few moves as tell every list from every other.
    let mut telling: Vec<&Offer> = vec![];
    for (a, b) in (0..all.len()).flat_map(|a| all[..a].iter().map(move |b| (all[a], *b))) {
        let tells = |it: &&Offer| a.contains(it) != b.contains(it);
        let new = a.iter().chain(b).find(tells).filter(|_| !telling.iter().any(tells));
        telling.extend(new);
    }
    telling.extend(offers.first().filter(|_| telling.is_empty()));
    telling.sort();
    let (legal, illegal): (Vec<&Offer>, Vec<&Offer>) =
        telling.iter().partition(|it| offers.contains(it));
    for (those, modal, verdict) in [(legal, "may", "legal"), (illegal, "may not", "illegal")] {
        if !those.is_empty() {
            account.say(format!("{name} {modal} {}", Offer::any_of(&those)));
        }
        those.iter().for_each(|it| account.expect(format!("{verdict} {}", it.text)));
    }
}
