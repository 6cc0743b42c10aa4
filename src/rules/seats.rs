//! Who plays: seats, the sides that they belong to, and whose pieces they move.

use super::{ChoiceError, Rules, Statement, Whose};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default)]
pub struct Seats {
    pub count: usize,
    pub least: usize,
    pub most: usize,
    /// For each seat, its side.
    pub side: Vec<usize>,
    /// For each seat, whose pieces it moves: its own, or its side's when they are shared.
    pub owner: Vec<usize>,
    /// For each seat, the one that plays after it.
    pub next: Vec<usize>,
    /// How many sets of pieces there are.
    pub owners: usize,
}

impl Seats {
    pub(super) fn head_count(node: &Node) -> RangeInclusive<usize> {
        let least = node.children[0].number() as usize;
        least..=if node.has(Rule::k_more) {
            limits::PLAYERS.max(least)
        } else {
            node.last().number() as usize
        }
    }

    /// `2 or 4` leaves out what lies between.
    pub fn admits(node: &Node, count: usize) -> bool {
        let is_list = node.has(Rule::k_or) && !node.has(Rule::k_more);
        Seats::head_count(node).contains(&count)
            && (!is_list || node.all(Rule::number).any(|it| it.number() as usize == count))
    }

    pub(super) fn choose(
        statements: &[Statement],
        wanted: Option<usize>,
        title: &str,
    ) -> Result<Seats, ChoiceError> {
        let find = |rule| statements.iter().map(Statement::body).find(|body| body.rule == rule);
        let declared = find(Rule::players).filter(|body| Seats::check(body).is_ok());
        let range = declared.map_or(2..=2, |body| Seats::head_count(&body.children[1]));
        let default = declared
            .and_then(|body| body.child(Rule::number))
            .map(|number| number.number() as usize);
        let teams = find(Rule::teams).map_or(1, |body| body.children[1].number().max(1) as usize);
        let (least, most, count) =
            (*range.start(), *range.end(), wanted.or(default).unwrap_or(*range.start()));
        if wanted.is_some()
            && !(declared.map_or(count == 2, |body| Seats::admits(&body.children[1], count))
                && count.is_multiple_of(teams))
        {
            let allowed = declared.map_or("2".into(), |body| body.children[1].plain_text());
            let evenly =
                if teams > 1 { format!(", in {teams} equal teams") } else { String::new() };
            return Err(ChoiceError {
                message: format!("{title} cannot be played by {count}"),
                hint: format!("it takes {allowed} players{evenly}"),
            });
        }
        Ok(Seats {
            count,
            least,
            most,
            side: (0..count).collect(),
            owner: (0..count).collect(),
            next: (1..count).chain([0]).collect(),
            owners: count,
        })
    }

    pub(super) fn check(body: &Node) -> Result<(), Diagnostic> {
        let range = Seats::head_count(&body.children[1]);
        if *range.end() > limits::PLAYERS {
            return Err(Diagnostic::limit(&body.span, "players", limits::PLAYERS));
        }
        if range.is_empty() || *range.start() == 0 {
            let hint = "write 1 or more, the smaller number first: `players 2 to 4`";
            return Err(Diagnostic::error(
                Code::BadValue,
                &body.children[1].span,
                "nobody could play this game",
                hint,
            ));
        }
        match body.child(Rule::number) {
            Some(default) if !Seats::admits(&body.children[1], default.number() as usize) => {
                let hint = format!(
                    "write one of the numbers that it takes: {}",
                    body.children[1].plain_text()
                );
                Err(Diagnostic::error(
                    Code::BadValue,
                    &default.span,
                    "the game does not allow this many players",
                    hint,
                ))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn form_teams(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let teams = body.children[1].number() as usize;
        if teams < 2 || !self.count.is_multiple_of(teams) {
            let message = format!("{} players do not make {teams} equal teams", self.count);
            let hint = "give the number of teams, 2 or more; if only some games have teams, put it in `with 4 players { ... }`";
            return Err(Diagnostic::error(Code::BadValue, &body.children[1].span, message, hint));
        }
        self.side = (0..self.count).map(|seat| seat % teams).collect();
        if body.has(Rule::k_row) {
            self.next = (0..self.count)
                .map(
                    |seat| {
                        if seat + teams < self.count { seat + teams } else { (seat + 1) % teams }
                    },
                )
                .collect();
        }
        if body.has(Rule::k_sharing) {
            (self.owner, self.owners) = (self.side.clone(), teams);
        }
        Ok(())
    }

    pub fn sides(&self) -> usize {
        self.side[self.count - 1] + 1
    }

    /// The side of whoever owns a set of pieces.
    pub fn side_of_owner(&self, owner: usize) -> usize {
        if self.owners == self.count { self.side[owner] } else { owner }
    }

    /// `P2` as 1, if it is one of the first `count`.
    pub fn parse(name: &str, count: usize) -> Option<usize> {
        let number: usize = name.strip_prefix(['P', 'p'])?.parse().ok()?;
        (1..=count).contains(&number).then(|| number - 1)
    }

    pub fn names(count: usize) -> Vec<String> {
        (1..=count).map(|number| format!("P{number}")).collect()
    }
}

impl Rules {
    /// The owners that a word such as `enemy` takes in for an owner, one bit each.
    pub fn owners(&self, whose: Whose, owner: usize) -> u32 {
        let is_friend = |other| self.seats.side_of_owner(other) == self.seats.side_of_owner(owner);
        let is_meant = |&other: &usize| match whose {
            Whose::Own => other == owner,
            Whose::Enemy => !is_friend(other),
            Whose::Partner => other != owner && is_friend(other),
            Whose::Team => is_friend(other),
            Whose::Anyone => true,
        };
        (0..self.seats.owners).filter(is_meant).map(|other| 1 << other).sum()
    }
}
