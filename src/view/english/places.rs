//! Spaces, sets of spaces, and where pieces are sent.

use super::wording::{Wording, lower, quoted};
use crate::{
    rules::Zone,
    syntax::{Node, Rule, list},
};

impl Wording<'_> {
    /// "on space 5", "in reserve"
    pub fn at(&self, region: &Node) -> String {
        let items = region.child(Rule::region_list).unwrap_or(region);
        if items.rule == Rule::region_list {
            let each: Vec<String> = items.children.iter().map(|item| self.at(item)).collect();
            if each.iter().any(|place| !place.starts_with("on ")) {
                return list(each, "or");
            }
        }
        let noun = self.region(region);
        match noun.as_str() {
            "the reserve" => "in reserve".into(),
            "the finish" => "at the finish".into(),
            "the moving stack" | "the captured pieces' heap" => format!("in {noun}"),
            _ => format!("on {noun}"),
        }
    }

    /// Where a piece is. A track means the pieces that follow it, not the spaces that it passes.
    pub fn standing(&self, region: &Node) -> String {
        let running = if self.is_track(region) { "running " } else { "" };
        format!("{running}{}", self.at(region))
    }

    pub fn is_track(&self, region: &Node) -> bool {
        let noun = self.region(region);
        noun.starts_with("the \"") && noun.ends_with("\" track")
    }

    /// Any one place of a region: "space 5 or 9", "one of steps 1 to 6".
    pub fn region(&self, node: &Node) -> String {
        let parts = &node.children;
        match node.rule {
            Rule::region_list
                if parts.len() > 1 && parts.iter().all(|part| self.is_space(part)) =>
            {
                format!("space {}", list(parts.iter().map(space), "or"))
            }
            Rule::region_list => list(parts.iter().map(|part| self.region(part)), "or"),
            Rule::every => format!("one of {}", self.every(node)),
            Rule::leg | Rule::numbered_leg if parts.len() > 1 => {
                format!("one of the spaces {}", leg(node))
            }
            _ if node.has(Rule::k_step) || node.has(Rule::k_steps) => self.steps(&parts[1..], "or"),
            Rule::region | Rule::leg => self.region(node.last()),
            _ => self.named_place(node),
        }
    }

    /// All the places of a list: "spaces 5 and 9".
    pub fn whole_region(&self, items: &[Node]) -> String {
        if items.len() > 1 && items.iter().all(|item| self.is_space(item)) {
            return format!("spaces {}", list(items.iter().map(space), "and"));
        }
        let whole = |item: &Node| match item.rule {
            Rule::steps => self.steps(&item.children[1..], "and"),
            _ if self.is_track(item) => {
                format!(
                    "those of {} (but only for a piece that is running on that track)",
                    self.region(item)
                )
            }
            _ => self.region(item).trim_start_matches("one of ").into(),
        };
        list(items.iter().map(whole), "and")
    }

    pub fn every(&self, node: &Node) -> String {
        let end = node
            .after(Rule::k_to)
            .map_or(String::new(), |end| format!(" as far as {}", space(end)));
        format!(
            "the spaces at intervals of {} beginning at {}{end}",
            self.number(&node.children[1]),
            space(&node.children[3])
        )
    }

    fn steps(&self, ranges: &[Node], conjunction: &str) -> String {
        let ends = |range: &Node| match &range.children[..] {
            [least, _, most] if range.rule == Rule::range => {
                vec![self.number(least), self.number(most)]
            }
            [only] if range.rule == Rule::range => vec![self.number(only)],
            _ => vec![self.number(range)],
        };
        let ranges: Vec<Vec<String>> = ranges.iter().map(ends).collect();
        let is_plain = ranges.iter().flatten().all(|end| end.parse::<i32>().is_ok());
        let is_one = ranges.concat().len() == 1;
        let numbers = list(ranges.iter().map(|ends| ends.join(" to ")), conjunction);
        let some = if conjunction == "or" { "one of " } else { "" };
        let track = self.track;
        match (is_one, is_plain) {
            (true, true) => format!("step {numbers} of {track}"),
            (true, false) => format!("the step of {track} whose number is {numbers}"),
            (false, true) => format!("{some}steps {numbers} of {track}"),
            (false, false) => format!("{some}the steps of {track} numbered from {numbers}"),
        }
    }

    pub fn is_space(&self, item: &Node) -> bool {
        item.children.len() <= 1 && self.named_place(item).starts_with("space ")
    }

    fn names_one_space(&self, set: &str) -> bool {
        let items = self.declaration(Rule::spaces, set).map(|body| &body.last().children[..]);
        matches!(items, Some([only]) if self.rules.board.find(&only.word()).is_some())
    }

    fn named_place(&self, node: &Node) -> String {
        let (word, rules) = (node.word(), self.rules);
        match lower(node).as_str() {
            _ if self.names_one_space(&word) => format!("the {} space", quoted(&word)),
            _ if self.declaration(Rule::spaces, &word).is_some() => {
                format!("one of the {} spaces", quoted(&word))
            }
            _ if rules.board.find(&word).is_some() => format!("space {word}"),
            _ if self
                .declaration(Rule::track, &word)
                .or(self.declaration(Rule::branch, &word))
                .is_some() =>
            {
                format!("the {} track", quoted(&word))
            }
            "reserve" => "the reserve".into(),
            "finished" => "the finish".into(),
            "captured" => "the captured pieces' heap".into(),
            "board" => "the board".into(),
            "start" => "a starting place".into(),
            "here" => self.here.into(),
            "from" => "the space that the move starts from".into(),
            "to" => "the space reached".into(),
            "stack" => "the moving stack".into(),
            "passed" => "a space that the move passes over".into(),
            _ => format!("space {}", space(node)),
        }
    }

    /// Where a piece goes: "to space 5", "back to the reserve".
    pub fn destination(&self, place: &Node) -> String {
        let noun = self.region(place.last());
        match noun.as_str() {
            _ if place.has(Rule::k_step) => format!("to {}", self.region(place)),
            "a starting place" if self.all_start_in_reserve() => "back to the reserve".into(),
            "a starting place" => "back to the start".into(),
            "the captured pieces' heap" => "out of the game, captured".into(),
            "the finish" => "to the finish".into(),
            "the space that the move starts from" => {
                "back to the space that the move began on".into()
            }
            _ if self.is_track(place.last()) => format!("over to {noun}, on the same space"),
            _ => format!("to {noun}"),
        }
    }

    /// Whether `send to start` always means the reserve.
    pub fn all_start_in_reserve(&self) -> bool {
        let steps = &self.rules.tracks.steps;
        let mut starts = self.rules.kinds.iter().flat_map(|kind| &kind.starts);
        starts
            .all(|own| own.iter().any(|&step| step != own[0] || steps[step].zone == Zone::Reserve))
    }
}

pub fn space(node: &Node) -> String {
    match node.word().split_once('@') {
        Some((name, visit)) => format!("{name} (on visit {visit})"),
        None => node.word(),
    }
}

/// "from 0 clockwise to 9"
pub fn leg(node: &Node) -> String {
    let word = |part: &Node| part.keyword().unwrap_or_else(|| space(part));
    format!("from {}", node.children.iter().map(word).collect::<Vec<_>>().join(" "))
}
