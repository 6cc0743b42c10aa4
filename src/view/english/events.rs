//! The statements about what a throw or a move sets off, and about the end.

use super::{
    parties::Party,
    throws::throws,
    wording::{Wording, sentence, so_many},
};
use crate::{
    rules::resolve::Time,
    syntax::ast::{
        Capture, Ending, EventKind, Expr, Fate, Length, Match, On, Starter, Target, Victims,
    },
};

impl Wording<'_> {
    pub fn capture(&self, capture: &Capture) -> String {
        let which = |one: bool| if one { "one opposing piece" } else { "every opposing piece" };
        let taking = match &capture.victims {
            Victims::Chosen(victims) => {
                format!("when your piece lands or finishes, it takes {}", self.pieces(victims))
            }
            Victims::ByLanding { one } => {
                format!("your piece takes {} on the space where it lands", which(*one))
            }
            Victims::ByEither { one } => {
                format!("your piece takes {} that it passes over or lands on", which(*one))
            }
            Victims::ByPassing { one } => {
                format!("your piece takes {} that it passes over", which(*one))
            }
        };
        let effects = self.effects(&capture.effects, Party::Victim);
        let place = capture
            .place
            .as_ref()
            .map_or(String::new(), |it| format!(", but only {}", self.on(it)));
        format!("{taking}{place}{}. {}", self.guard(&capture.guard), sentence(&effects))
    }

    pub fn trigger(&self, on: &On) -> String {
        let place = |target: &Option<Target>| match target {
            Some(Target::Crowd(crowd)) => format!("a space that holds {}", self.crowd(crowd)),
            Some(Target::Region(region)) => self.region(region),
            None => "a space".into(),
        };
        let (moment, here) = match &on.event.kind {
            EventKind::Start => ("at the start of the game, for each player".into(), self.here),
            EventKind::Turn => ("at the start of your turn".into(), self.here),
            EventKind::Throw(Some(some)) => (format!("when you throw {}", throws(some)), self.here),
            EventKind::Throw(None) => ("after each throw".into(), self.here),
            EventKind::NoMove => ("when you have no move".into(), self.here),
            EventKind::EndOfTurn => ("at the end of your turn".into(), self.here),
            EventKind::Leaving(it) => {
                (format!("when your piece leaves {}", place(it)), "the space left")
            }
            EventKind::Lap => (
                "when a move takes your piece round its track into a new lap".into(),
                "the space left",
            ),
            EventKind::Passing(it) => {
                (format!("when your piece passes over {}", place(it)), "the space passed")
            }
            EventKind::Landing(it) => {
                (format!("when your piece lands on {}", place(it)), "that space")
            }
            EventKind::Capture => ("whenever you take a piece".into(), self.here),
            EventKind::Entering => {
                ("after a move that brings a piece in from the reserve".into(), self.here)
            }
            EventKind::Finishing => ("when your piece finishes".into(), self.here),
            EventKind::Move => ("after each move".into(), self.here),
        };
        let wording = Wording { here, ..*self };
        let has_victim = matches!(on.event.kind, EventKind::Capture);
        let effects = wording
            .effects(&on.effects, if has_victim { Party::Victim } else { Party::MovingPiece });
        match on.guard.is_empty() {
            true => format!("{moment}, {effects}"),
            false => {
                format!("{moment},{}: {effects}", wording.guard(&on.guard).trim_start_matches(','))
            }
        }
    }

    pub fn ending(&self, ending: &Ending) -> String {
        let result = match ending.result {
            Fate::Win => "you win",
            Fate::Lose => "you lose",
            Fate::Draw => "the game is drawn",
            Fate::End => "the game ends",
        };
        let mut text =
            format!("{result}{}", self.guard(&ending.guard).replacen(" if", " as soon as", 1));
        text.extend(
            ending
                .scoring
                .as_ref()
                .map(|it| format!(". The winner scores {}", self.number(&it.score))),
        );
        text.extend(
            ending.play_on.as_ref().map(|_| ". The others play on for the remaining places"),
        );
        text
    }

    pub fn series(&self, series: &Match) -> String {
        let number = |it| self.at(Time::Setup).number(it);
        let length = match &series.length {
            Length::Points(most) => {
                format!("until someone has {}", so_many(&number(most), "point"))
            }
            Length::Games(most) => format!("of {}", so_many(&number(most), "game")),
            Length::Until(end) => format!(
                "until a game ends with some player able to say that {}",
                self.truth(end, true)
            ),
        };
        let merit = series.ranking.as_ref().map_or("The most points win the match".into(), |it| {
            format!("Your score for the match is {}, and the highest wins", self.number(it))
        });
        let starter = match series.starter {
            None => "Each game begins as the first did",
            Some(Starter::Winner) => "The winner of a game begins the next",
            Some(Starter::Loser) => "The loser of a game begins the next",
            Some(Starter::InTurn) => "The players take it in turn to begin",
        };
        format!(
            "play a match {length}. A win is worth 1 point, unless it scores otherwise. {starter}. {merit}; a shared first place is a draw"
        )
    }

    pub fn rank_by(&self, score: &Expr) -> String {
        let seats = &self.rules.seats;
        let sides =
            if seats.sides() < seats.owners { ", each side by its best player" } else { "" };
        format!(
            "at the end, those without a place are ranked by {}, highest first{sides}; a shared first place is a draw",
            self.number(score)
        )
    }
}
