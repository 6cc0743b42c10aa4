//! A simulation: its figures, and the use of each space drawn on the board.

use super::account::tables;
use crate::{
    analysis::{Plan, Tally, Wear},
    rules::Rules,
    view::{
        figures::{Account, simulation::play_and_seed},
        svg::{Usage, draw_usage},
    },
};
use maud::{Markup, html};

pub struct Simulated<'a> {
    pub rules: &'a Rules,
    pub plan: &'a Plan,
    pub tally: &'a Tally,
    pub account: Account,
}

impl Simulated<'_> {
    pub(super) fn charts(&self) -> Markup {
        let (watched, play) = (&self.tally.watched, &play_and_seed(self.plan));
        let is_seen = |&wear: &Wear| watched.spaces.iter().any(|it| it[wear as usize].total > 0);
        html! {
            (tables(&self.account))
            @for wear in Wear::ALL.into_iter().filter(is_seen) {
                figure.a-usage { (draw_usage(self.rules, &Usage { wear, watched, play, against: None })) }
            }
        }
    }
}
