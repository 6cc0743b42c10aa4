//! The statements about players, board, pieces and dice.

use super::wording::{Wording, lower, quoted, so_many};
use crate::{
    rules::Per,
    syntax::{Node, Rule, list},
};

impl Wording<'_> {
    /// `None` for a statement of another kind.
    pub fn equipment(&self, body: &Node) -> Option<String> {
        let name = || quoted(&body.name().unwrap_or_default());
        let owner = body.child(Rule::for_player).map(|it| it.last().word());
        let of_owner = owner.as_ref().map_or(String::new(), |seat| format!(" of {seat}"));
        let route = || body.child(Rule::route).map(|it| self.route(it)).unwrap_or_default();
        Some(match body.rule {
            Rule::players => self.players(&body.children[1]),
            Rule::teams => teams(body),
            Rule::board => self.board(body),
            Rule::track => format!("the {} track{of_owner} runs {}", name(), route()),
            Rule::branch => {
                format!(
                    "the {} branch{of_owner} runs {}. A piece may take it{}",
                    name(),
                    route(),
                    self.guard(body)
                )
            }
            Rule::symmetry if body.has(Rule::k_mirrored) => {
                "the tracks above are P1's; P2's are the same, flipped top to bottom".into()
            }
            Rule::symmetry => {
                let way =
                    if body.has(Rule::k_anticlockwise) { "anticlockwise" } else { "clockwise" };
                let turn = match self.rules.seats.owners {
                    _ if body.has(Rule::k_halves) => "a half turn for each seat".into(),
                    2 if !body.has(Rule::k_quarters) => "a half turn".into(),
                    seats if seats <= 4 || body.has(Rule::k_quarters) => {
                        format!("a quarter turn {way} for each seat")
                    }
                    seats => format!("1/{seats} of a turn {way} for each seat"),
                };
                format!(
                    "the tracks above are P1's; each other player's are the same, turned about the centre of the board by {turn}"
                )
            }
            Rule::spaces => {
                let is_one = matches!(&body.last().children[..], [only] if self.is_space(only));
                let are = if is_one { "space is" } else { "spaces are" };
                let wording = Wording { track: "each piece's own track", ..*self };
                format!("the {} {are} {}", name(), wording.whole_region(&body.last().children))
            }
            Rule::pieces => self.starting_pieces(body, owner),
            Rule::variable => self.variable_statement(body),
            Rule::dice => self.dice(body),
            Rule::throw => self.row(body),
            _ => return None,
        })
    }

    fn players(&self, count: &Node) -> String {
        let (least, seated) = (count.children[0].number(), self.rules.seats.count);
        match count.last().rule {
            _ if count.children.len() == 1 => {
                format!("the game is for {}", so_many(&least.to_string(), "player"))
            }
            Rule::k_more => {
                format!("the game is for {least} or more players; this sheet is for {seated}")
            }
            _ if count.has(Rule::k_or) => format!(
                "the game is for {} players; this sheet is for {seated}",
                list(count.all(Rule::number).map(Node::word), "or")
            ),
            _ => format!(
                "the game is for {least} to {} players; this sheet is for {seated}",
                count.last().number()
            ),
        }
    }

    fn board(&self, body: &Node) -> String {
        let size = |keyword| body.after(keyword).map(|it| self.number(it)).unwrap_or_default();
        let (first, second) = (size(Rule::k_of), size(Rule::k_by));
        let from = |usual: i32| body.after(Rule::k_from).map_or(usual, Node::number);
        let lettered =
            "named by a letter for the column and a number for the row, with a1 at the bottom left";
        let shape = match body.child(Rule::name).map(lower).as_deref() {
            Some("ring") => {
                format!("a ring of {first} spaces, numbered clockwise from {} at the top", from(0))
            }
            Some("square") => format!(
                "a square circuit of {first} spaces, numbered clockwise from {} at the top left corner",
                from(1)
            ),
            Some("line") => format!("a line of {first} spaces, numbered from {}", from(1)),
            Some("spiral") => {
                format!("a spiral of {first} spaces, numbered inward from {}", from(1))
            }
            Some("winding") => format!(
                "{first} rows of {second} spaces, numbered to and fro from {} at the bottom left",
                from(1)
            ),
            Some("tables") => format!(
                "a tables board of {first} points in two facing rows, numbered from {}",
                from(1)
            ),
            Some("grid") => format!("{first} rows of {second} squares, {lettered}"),
            Some("lattice") => {
                format!("{first} rows of {second} points where lines cross, {lettered}")
            }
            Some("cross") => format!(
                "a cross of four arms, each {first} squares wide and {second} long, {lettered}"
            ),
            _ => "laid out as drawn here".into(),
        };
        format!("the board is {shape}")
    }

    fn starting_pieces(&self, body: &Node, owner: Option<String>) -> String {
        let is_shared = self.rules.seats.owners < self.rules.seats.count;
        let who =
            owner.clone().unwrap_or(if is_shared { "each side" } else { "each player" }.into());
        let count = self.number(&body.children[1]);
        let pieces = body.name().filter(|_| count.parse::<i32>().is_ok()).map_or_else(
            || so_many(&count, &body.name().unwrap_or("piece".into())),
            |name| format!("{count} {name}"),
        );
        let placements: Vec<&Node> = body.all(Rule::placement).collect();
        let place = |placement: &&Node| {
            let (spaces, each) =
                (&placement.children[0], placement.after(Rule::p_times).map_or(1, Node::number));
            match self.at(spaces).split_once("one of ") {
                Some((_, spaces)) => format!("{each} on each of {spaces}"),
                None if placements.len() == 1 => self.at(spaces),
                None => format!("{each} {}", self.at(spaces)),
            }
        };
        let places = list(placements.iter().map(place), "and");
        match owner {
            _ if placements.is_empty() => {
                format!("{who} has {pieces}, waiting in reserve off the board")
            }
            None if self.rules.statements.iter().any(|it| {
                it.body().rule == Rule::symmetry
                    || it.body().rule == Rule::track && it.body().has(Rule::for_player)
            }) =>
            {
                format!(
                    "{who} has {pieces}. P1's are placed {places}; the others' stand on the same steps of their own tracks"
                )
            }
            _ => format!("{who} has {pieces}, starting {places}"),
        }
    }

    fn variable_statement(&self, body: &Node) -> String {
        let (name, per) = (
            quoted(&body.children[1].word()),
            body.child(Rule::scope).map(lower).unwrap_or_default(),
        );
        let keeper = match per.as_str() {
            "game" => "the game".into(),
            "team" => "each side".into(),
            _ => format!("each {per}"),
        };
        let start = body.child(Rule::starting).map_or("0".into(), |it| self.number(it.last()));
        if body.has(Rule::k_mark) {
            return format!(
                "{keeper} can be marked {name}, and at first {}",
                if start == "0" { "is not" } else { "is" }
            );
        }
        let usual =
            self.variable(&body.children[1].word()).map_or(Per::Game, |it| it.per).usual_most();
        let most = body.child(Rule::up_to).map_or(usual.to_string(), |it| self.number(it.last()));
        format!(
            "for {keeper}, keep a count called {name}. It starts at {start}, and stays between 0 and {most}"
        )
    }
}

fn teams(body: &Node) -> String {
    let seating = if body.has(Rule::k_row) {
        "seated alternately. All of one side play before the next side does"
    } else {
        "seated alternately"
    };
    let sharing = if body.has(Rule::k_sharing) { ". Partners share one set of pieces" } else { "" };
    format!("the players form {} equal sides, {seating}{sharing}", body.children[1].number())
}
