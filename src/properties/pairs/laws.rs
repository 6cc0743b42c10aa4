//! What the manual promises of some statements, as tests of one throw or move.

use super::step::Step;
use crate::rules::{Variables, Zone};
use std::collections::BTreeSet;

pub struct Law {
    pub statement: &'static str,
    /// It breaks the law, which shows that the law can be broken.
    pub near_miss: &'static str,
    /// Words of the statements that set the law aside, or hide from it which throw a value is of.
    pub except: &'static str,
    /// None if it has nothing to say of the step.
    pub holds: fn(Step) -> Option<bool>,
}

pub const LAWS: [Law; 17] = [
    Law {
        statement: "throw 1, 3 = 5, 6 in order",
        near_miss: "throw 1, 3 = 5, 6",
        except: "",
        holds: |step| (step.whole_value()? == 6).then(|| !step.hand().contains(&5)),
    },
    Law {
        statement: "throw 1, 2 = 7 backward",
        near_miss: "throw 1, 2 = 7",
        except: "",
        holds: |step| {
            let [from, to, far] = step.travel()?;
            (step.whole_value()? == 7 && far == 7).then_some(to < from)
        },
    },
    Law {
        statement: "throw 2, 2 = 8, 8 on different pieces",
        near_miss: "throw 2, 2 = 8, 8",
        except: "",
        holds: moves_different_pieces,
    },
    Law {
        statement: "throw 3, 3 = 9 or 4, 4",
        near_miss: "throw 3, 3 = 9",
        except: "",
        holds: |step| {
            let chosen = step.of_this_hand().filter(|it| it.text().starts_with("choose 9")).count();
            let played = step.of_this_hand().filter(|it| it.value() == Some(9)).count();
            (step.whole_value()? == 9).then_some(played < chosen)
        },
    },
    Law {
        statement: "leave 2, 4 after 2 throws of 1, 2",
        near_miss: "action pay of piece using value: add 1 to paid // counter paid per piece",
        except: "",
        holds: tolls_are_paid,
    },
    Law {
        statement: "stop at step 6",
        near_miss: "stop at step 6 when value < 3",
        except: "",
        holds: |step| {
            let [from, to, far] = step.travel()?;
            (far > 0).then_some(!(from.min(to) < 6 && 6 < from.max(to)))
        },
    },
    Law {
        statement: "counter purse per player up to 5 starting at 3 // counter pool per game up to 4 \
            // on landing in 2 to 4: pay 2 from purse to pool // on finishing: pay all from pool to purse \
            // on capture: pay 2 from purse of victim to purse // on leaving 3: pay 1 from purse to purse of enemy",
        near_miss: "counter purse per player starting at 3 // counter pool per game \
            // on landing in 2 to 4: subtract 2 from purse, add 2 to pool",
        except: "",
        holds: |step| Some(step.gain("purse") + step.gain("pool") == 0),
    },
    Law {
        statement: "pieces 1 hyena for nobody at 3 // on landing in 1 to 2: take control of hyena \
            // capture enemy hyena here: take control of hyena, send victim to start",
        near_miss: "pieces 1 hyena at 3",
        except: "",
        holds: |step| {
            let is_out = |&it: &usize| step.zone(step.after().step(it)) != Zone::Captured;
            Some(step.of_kind(step.after(), "hyena").filter(is_out).count() <= 1)
        },
    },
    Law {
        statement: "counter turns per game for the match // on turn: add 1 to turns \
            // throw again on 3 when throws < 3 // on throw of grace: take back moves",
        near_miss: "counter turns per game // on turn: add 1 to turns // throw again on 3",
        except: "",
        holds: |step| {
            let turn = |it: Step| it.total(it.before(), "turns");
            let first = step.earlier().take_while(|&it| turn(it) == turn(step)).last()?;
            (step.thrown()? == "grace").then(|| step.after().pieces == first.before().pieces)
        },
    },
    Law {
        statement: "allow split once",
        near_miss: "allow split",
        except: "split hand",
        holds: |step| {
            let value = step.value()?;
            let mut moves = step.of_this_hand().take_while(|it| it.value().is_some());
            let split = moves.find(|it| it.rest() == Some(value))?;
            (!split.hand().contains(&value)).then(|| step.rest().is_none())
        },
    },
    Law {
        statement: "enter on grace, 3",
        near_miss: "enter on 1, 3",
        except: "up",
        holds: enters_only_on_its_throw,
    },
    Law {
        statement: "match of 3 games, loser starts // win when own men in 5 to 16, scoring 2",
        near_miss: "match of 3 games // win when own men in 5 to 16",
        except: "bears",
        holds: |step| {
            let games = step.total(step.after(), "games");
            let is_set_out = step.after().pieces == step.engine().start().pieces;
            let goes_on = if games == 3 { step.after().is_over() } else { is_set_out };
            let gains = [step.gain("games"), step.gain("points")];
            Some(if step.ends_a_game() { gains == [1, 2] && goes_on } else { gains == [0, 0] })
        },
    },
    Law {
        statement: "save grace",
        near_miss: "save grace when own men in board",
        except: "",
        holds: |step| {
            let (engine, before) = (step.engine(), step.before());
            let owner = engine.rules.seats.owner[before.seat()];
            let is_saved = step.thrown() == Some("grace")
                && engine.read(before, Variables::WAITING, owner) == 0;
            let gain = i32::from(is_saved) - i32::from(step.text() == "spend grace");
            (!step.ends_a_game()).then(|| step.gain("saved_grace") == gain)
        },
    },
    Law {
        statement: "track back = 16 to 1, off // pieces 2 seconds on track back at 8, 6",
        near_miss: "track back = 16 to 1, off // pieces 2 seconds at 8, 6",
        except: "",
        holds: |step| {
            let (state, tracks) = (step.after(), &step.engine().rules.tracks);
            let mut free =
                step.of_kind(state, "seconds").filter(|&it| !step.engine().is_carried(state, it));
            Some(free.all(|piece| {
                let at = &tracks.steps[state.step(piece)];
                !at.is_in_play() || at.track.is_some_and(|it| tracks.tracks[it].name == "back")
            }))
        },
    },
    Law {
        statement: "must enter before moving",
        near_miss: "must enter when value > 1",
        except: "action",
        holds: |step| {
            let (engine, state) = (step.engine(), step.before());
            let is_waiting = |it: usize| {
                step.zone(state.step(it)) == Zone::Reserve
                    && engine.owner_of(it) == engine.rules.seats.owner[state.seat()]
            };
            let from = step.from().filter(|_| !step.text().starts_with("pay"))?;
            step.of_kind(state, "men").any(is_waiting).then(|| step.zone(from) == Zone::Reserve)
        },
    },
    Law {
        statement: "allow move by 10 using whole hand",
        near_miss: "allow move by 10",
        except: "up",
        holds: |step| {
            let is_untouched = || step.earlier().next().is_some_and(|it| it.value().is_none());
            (step.travel()?[2] == 10).then(is_untouched)
        },
    },
    Law {
        statement: "mark tired per piece for the turn // on move: mark piece as tired",
        near_miss: "mark tired per piece // on move: mark piece as tired",
        except: "",
        holds: |step| {
            let state = step.after();
            let is_fresh = |piece| step.on_piece(state, piece, "tired") == 0;
            (!state.is_over() && state.turn.thrower != step.before().turn.thrower)
                .then(|| (0..state.pieces.len()).all(is_fresh))
        },
    },
];

/// No piece plays both values; and with a new hand, any piece may play.
fn moves_different_pieces(step: Step) -> Option<bool> {
    if step.hand().is_empty() && step.engine().numbers_of(&step.after().turn.hand).contains(&8) {
        let state = step.after();
        return Some((0..state.pieces.len()).all(|it| step.on_piece(state, it, "played") == 0));
    }
    let last = step.of_this_hand().next().filter(|it| it.whole_value() == Some(8))?;
    let steps =
        BTreeSet::from_iter((0..last.before().pieces.len()).map(|it| last.before().step(it)));
    let is_twice =
        last.travel().is_some_and(|it| Some(it[1]) == step.from().map(|it| step.number(it)));
    (step.whole_value()? == 8).then(|| !is_twice || steps.contains(&step.from().unwrap()))
}

/// A piece leaves only when paid for, and what was paid stays behind.
fn tolls_are_paid(step: Step) -> Option<bool> {
    let is_toll = |at| step.is_on(at, "2") || step.is_on(at, "4");
    let state = step.after();
    let is_in_order = |it: usize| step.on_piece(state, it, "paid") == 0 || is_toll(state.step(it));
    let leaves = step.from().is_some_and(is_toll)
        && (step.travel().is_some() || step.text().starts_with("bear"));
    let is_paid = |piece: u16| step.on_piece(step.before(), piece.into(), "paid") == 2;
    let is_payment = step.text().starts_with("pay");
    Some(
        (0..state.pieces.len()).all(is_in_order)
            && (!leaves || step.made().is_some_and(|it| is_paid(it.piece)))
            && (!is_payment || step.value() <= Some(2)),
    )
}

/// Other throws have a 1 too, so no more pieces enter by a 1 than graces came into the hand.
fn enters_only_on_its_throw(step: Step) -> Option<bool> {
    let enters = |it: &Step| it.travel().is_some_and(|it| it[0] == 0) && it.value() == Some(1);
    let is_grace = |it: &Step| it.thrown() == Some("grace") || it.text() == "spend grace";
    enters(&step).then(|| {
        step.of_this_hand().filter(enters).count() < step.of_this_hand().filter(is_grace).count()
    })
}
