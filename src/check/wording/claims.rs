//! What a rule does, set against the senses that would tell against it.

use crate::{
    check::ledger::{Entry, Ledger},
    evidence::Sense::{self, *},
    rules::Choices,
    syntax::ast::{EffectKind, Finish, Holder, Name, Place, Statement, StatementKind},
};
use Test::*;
use rustc_hash::FxHashSet;

pub struct Claim {
    /// What follows "this rule".
    pub does: &'static str,
    pub test: Test,
    /// A word of any of these senses may account for it.
    pub unless: &'static [Sense],
}

pub enum Test {
    /// A word of any of these senses tells against it.
    Against(&'static [Sense]),
    /// As `Against`, but it is something that the rule lacks, which another rule of the passage may supply.
    Lacks(&'static [Sense]),
    /// It is so unusual that a passage would say so. With the rule's own word for it.
    Unusual(&'static str),
}

/// A rule's words, and the claims that have been found in it so far.
struct Claims<'a> {
    rule: &'a Statement,
    words: Vec<Name>,
    found: Vec<Claim>,
}

/// Those that a word can tell against come first, as they make the better doubts.
pub fn of(rule: &Statement) -> Vec<Claim> {
    let mut claims = Claims { rule, words: rule.words(), found: vec![] };
    claims.of_permission();
    claims.of_conditions();
    claims.of_sides();
    claims.of_victims();
    claims.of_finish();
    claims.of_ending();
    claims.of_turns();
    claims.of_opposites();
    claims.found.sort_by_key(|it| matches!(it.test, Unusual(_)));
    claims.found
}

impl Claims<'_> {
    fn add(&mut self, holds: bool, does: &'static str, test: Test, unless: &'static [Sense]) {
        self.found.extend(holds.then_some(Claim { does, test, unless }));
    }

    /// A claim that needs one of some words; the doubt quotes a word against it, if there is one.
    fn add_unusual(
        &mut self,
        holds: bool,
        (word, does): (&'static str, &'static str),
        against: &'static [Sense],
        needs: &'static [Sense],
    ) {
        self.add(holds, does, Against(against), needs);
        self.add(holds, does, Unusual(word), needs);
    }

    /// `_` is any word.
    fn says(&self, phrase: &str) -> bool {
        let mut runs = self.words.windows(phrase.split(' ').count());
        runs.any(|run| {
            run.iter().zip(phrase.split(' ')).all(|(own, word)| word == "_" || own.word == word)
        })
    }

    fn says_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|it| self.says(it))
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.words[0].word.as_str())
    }

    fn has_negation(&self) -> bool {
        self.says_any(&["not", "no", "!=", "≠"])
    }

    fn of_permission(&mut self) {
        let is_plain_ban = self.is(&["forbid"]) && !self.says("unless") && !self.has_negation();
        let limits = &[Cannot, Not, None, Only, Except, Until, Must];
        self.add(is_plain_ban, "forbids the move", Against(&[May]), limits);
        self.add(self.is(&["stop"]), "makes the piece stop", Against(&[Free]), &[Must, Cannot]);
        self.add(self.is(&["forbid"]), "forbids the move", Against(&[Free]), &[Cannot, Must]);
        self.add(
            self.is(&["allow"]),
            "allows the move",
            Against(&[Cannot]),
            &[May, Except, Until, Only, Must],
        );
        let leaves = ("optional", "leaves the move to the player");
        self.add_unusual(self.is(&["optional"]), leaves, &[Cannot, Must, Only], &[May, Free]);
        self.add(self.is(&["optional"]), leaves.1, Against(&[Cannot]), &[Free, Except, Must]);
        let compels = self.is(&["prefer", "play", "must"]);
        self.add(compels, "compels the move", Against(&[Free]), &[Must]);
        self.add(
            compels,
            "compels the move",
            Against(&[May, Cannot]),
            &[Must, Only, Except, Until],
        );
    }

    fn of_conditions(&mut self) {
        let (when, unless, is_ban) = (self.says("when"), self.says("unless"), self.is(&["forbid"]));
        if self.has_negation() || self.is(&["win", "lose", "draw", "end"]) {
            return;
        }
        let limits = &[Except, Until, Only, Must];
        if is_ban {
            // What must be thrown or achieved lifts a ban. Other conditions may as well be why there is one.
            let is_feat = self.says_any(&["when all", "when value", "when throw"]);
            let lifts: &[Sense] = if is_feat { limits } else { &[Except] };
            self.add(
                when && !unless,
                "forbids the move just when its condition holds",
                Against(lifts),
                &[Not, None],
            );
            let does = ("unless", "forbids the move unless its condition holds");
            self.add_unusual(
                unless && !when,
                does,
                &[Cannot],
                &[Except, Until, Only, Not, May, Must],
            );
            self.add(
                self.words.len() == 2,
                "makes no exception",
                Against(&[Except, Until, Only, Must, If]),
                &[],
            );
        } else {
            self.add(
                when && !unless,
                "applies just when its condition holds",
                Against(&[Except]),
                &[If, Cannot, Not, None],
            );
            let does = ("unless", "applies except when its condition holds");
            self.add_unusual(
                unless && !when,
                does,
                &[If],
                &[Except, Until, Only, Cannot, Not, None],
            );
        }
        let could_have_one =
            is_ban || self.is(&["capture", "prefer", "on"]) || self.says("throw again");
        self.add(
            could_have_one && !unless && (is_ban || !when),
            "makes no exception",
            Lacks(&[Except]),
            &[],
        );
    }

    fn of_sides(&mut self) {
        let (own, enemy) = (self.says_any(&["own", "partner", "team"]), self.says("enemy"));
        let does = ("enemy", "speaks only of the enemy");
        // A block of several pieces is often described without saying whose it is.
        let is_block = self.says_any(&["on _ enemy", "passing _ enemy"]);
        self.add_unusual(
            enemy && !own && !is_block,
            does,
            &[Own, His],
            &[Enemy, Other, Lose, Victim],
        );
        self.add(enemy && !own, does.1, Against(&[Own]), &[Enemy, Other]);
        let is_meeting = self.says_any(&[
            "on own",
            "on _ own",
            "passing own",
            "passing _ own",
            "own _ here",
            "capture own",
        ]);
        self.add(
            own && !enemy && is_meeting,
            "speaks only of the player's own pieces",
            Against(&[Enemy]),
            &[Own],
        );
    }

    fn of_victims(&mut self) {
        let sent = self.rule.effects().iter().filter_map(|effect| {
            let EffectKind::Send { pieces, to: Place::Named(place) } = &effect.kind else {
                return Option::None;
            };
            let is_mover = matches!(pieces, Some(Holder::Named(name)) if name.word == "piece");
            Some((is_mover, place.word.as_str()))
        });
        let [(is_mover, place)] = sent.collect::<Vec<_>>()[..] else { return };
        let (restarts, is_lost) = (["start", "reserve"].contains(&place), place == "captured");
        let is_capture = self.is(&["capture"]) && (restarts || is_lost || place == "from");
        self.add_unusual(
            is_capture && is_mover,
            ("piece", "sends away the piece that moves"),
            &[Victim],
            &[Mover],
        );
        self.add(
            is_capture && !is_mover,
            "sends away the piece that was there",
            Against(&[Mover]),
            &[Victim],
        );
        self.add(
            is_lost,
            "takes the piece out of the game",
            Against(&[Restart]),
            &[Removed, Cannot],
        );
        self.add(restarts, "lets the piece start again", Against(&[Removed]), &[Restart]);
        self.add(
            restarts && is_capture,
            "lets the piece start again",
            Against(&[Victim]),
            &[Restart, Back, Off],
        );
    }

    fn of_finish(&mut self) {
        let StatementKind::Finish(finish) = self.rule.kind else { return };
        match finish {
            Finish::ByPassing => {
                self.add(true, "lets a larger throw finish", Against(&[Exact]), &[Inexact])
            }
            Finish::Exactly => self.add(
                true,
                "refuses a larger throw",
                Against(&[Inexact, Bounce]),
                &[Exact, Cannot],
            ),
            Finish::ByBouncing => self.add_unusual(
                true,
                ("bouncing", "counts a larger throw back"),
                &[Exact, Inexact],
                &[Bounce, Back],
            ),
        }
        self.add(
            finish != Finish::ByBouncing,
            "does not count a larger throw back",
            Against(&[Bounce]),
            &[Cannot, Not],
        );
    }

    fn of_ending(&mut self) {
        let has =
            |fate: fn(&EffectKind) -> bool| self.rule.effects().iter().any(|it| fate(&it.kind));
        let wins = self.is(&["win"]) || has(|it| matches!(it, EffectKind::Win(_)));
        let loses = self.is(&["lose"]) || has(|it| matches!(it, EffectKind::Lose(_)));
        // "The side that is left with two men loses" is rightly a win for the other.
        self.add(wins && !self.says("enemy"), "makes it a win", Against(&[Lose]), &[Win]);
        let is_enemy_beaten = self.says_any(&[
            "when no enemy",
            "when enemy _ <=",
            "when enemy _ <",
            "when all enemy _ captured",
        ]);
        let is_beaten = self.says_any(&[
            "when no own",
            "when own _ <=",
            "when own _ <",
            "when all own _ captured",
        ]);
        self.add_unusual(loses && !is_beaten, ("lose", "makes it a loss"), &[Win], &[Lose]);
        self.add(
            loses && is_enemy_beaten,
            "makes it a loss to beat the enemy",
            Against(&[Win, Lose]),
            &[],
        );
        self.add(
            wins && is_beaten,
            "makes it a win to lose one's own pieces",
            Against(&[Enemy, Lose]),
            &[],
        );
        let is_enemy_home = self.says_any(&["when all enemy _ finished", "when enemy _ finished"]);
        self.add_unusual(
            wins && is_enemy_home,
            ("enemy", "gives the game to a player whose enemy finishes"),
            &[Win],
            &[Lose],
        );
    }

    fn of_turns(&mut self) {
        let (again, stops) = (
            self.says_any(&["throw again", "throw now"]),
            self.says_any(&["end turn", "miss", "misses"]),
        );
        self.add(again && !stops, "gives another throw", Against(&[Stop]), &[Again, Until]);
        self.add(self.says("winner starts"), "lets the winner begin", Against(&[Lose]), &[Win]);
        self.add(self.says("loser starts"), "lets the loser begin", Against(&[Win]), &[Lose]);
        self.add(stops && !again, "costs a turn", Against(&[Again]), &[Stop, Not, Cannot, None]);
        self.add(
            self.is(&["on"]) && !again && !stops,
            "gives no other throw",
            Lacks(&[Again]),
            &[],
        );
    }

    fn of_opposites(&mut self) {
        if !self.is(&["finish"]) {
            let (landing, passing) = (self.says("landing"), self.says_any(&["passing", "passed"]));
            self.add(landing && !passing, "is about landing", Against(&[Passing]), &[Landing]);
            self.add_unusual(
                passing && !landing,
                ("passing", "is about passing"),
                &[Landing],
                &[Passing, Crossing],
            );
        }
        self.add(
            self.says("lowest highest in order"),
            "plays the lower die first",
            Against(&[Highest]),
            &[Lowest],
        );
        self.add(
            self.says("highest lowest in order"),
            "plays the higher die first",
            Against(&[Lowest]),
            &[Highest],
        );
        let (highest, lowest) = (self.says("highest"), self.says("lowest"));
        self.add(highest && !lowest, "takes the highest", Against(&[Lowest]), &[Highest]);
        self.add_unusual(
            lowest && !highest,
            ("lowest", "takes the lowest"),
            &[Highest],
            &[Lowest, Behind],
        );
        let (with, against) =
            (self.says("clockwise"), self.says_any(&["anticlockwise", "counterclockwise"]));
        self.add(
            with && !against,
            "runs clockwise",
            Against(&[Anticlockwise]),
            &[Clockwise, Opposite],
        );
        self.add(
            against && !with,
            "runs anticlockwise",
            Against(&[Clockwise]),
            &[Anticlockwise, Opposite],
        );
        let is_backward_row =
            matches!(&self.rule.kind, StatementKind::Throw(row) if row.manner.backward);
        if self.says_any(&["move piece", "allow move"]) && !self.says("to") || is_backward_row {
            let back = self.says("back") || is_backward_row;
            self.add_unusual(
                back,
                ("back", "moves the piece back"),
                &[Forward],
                &[Back, Bounce, Restart, Opposite],
            );
            self.add(!back, "moves the piece on", Against(&[Back, Bounce]), &[Forward]);
        }
        let (ahead, behind) = (self.says("ahead"), self.says("behind"));
        self.add(ahead && !behind, "looks at the pieces ahead", Against(&[Behind]), &[Ahead]);
        self.add(
            behind && !ahead,
            "looks at the pieces behind",
            Against(&[Ahead]),
            &[Behind, Highest],
        );
    }
}

/// Of a rule that gives the second player a track: whether the two run their common spaces one way.
pub fn of_direction(ledger: &Ledger, entry: &Entry, rule: &Statement) -> Option<Claim> {
    (matches!(rule.kind, StatementKind::Symmetry(_) | StatementKind::Track(_))).then_some(())?;
    let choices = Choices { players: Option::None, readings: entry.options() };
    let rules = ledger.document.rules(&choices).ok()?;
    let strides = |owner| -> FxHashSet<(usize, usize)> {
        rules
            .tracks
            .of(owner)
            .flat_map(|it| it.spaces.windows(2))
            .map(|it| (it[0], it[1]))
            .collect()
    };
    let (first, second) = (strides(0), strides(1));
    let are_alike = first.iter().any(|it| second.contains(it));
    let (does, against, unless): (_, &[Sense], &[Sense]) =
        match first.iter().any(|&(a, b)| second.contains(&(b, a))) {
            true if !are_alike => ("has the players run opposite ways", &[Same], &[Opposite]),
            false if are_alike => ("has the players run the same way", &[Opposite], &[Same]),
            _ => return Option::None,
        };
    Some(Claim { does, test: Against(against), unless })
}
