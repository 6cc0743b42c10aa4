//! What a word of the language means where it stands, from `grammar/meanings.txt`.

use super::{Node, node::keyword_of};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    /// With the language's own words in backticks.
    pub text: &'static str,
    /// Of the reference.
    pub section: &'static str,
}

static MEANINGS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
    let (mut all, mut section) = (FxHashMap::default(), "");
    for line in include_str!("../../grammar/meanings.txt").lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            section = heading;
        } else if let Some((keys, text)) = line.split_once(": ").filter(|_| !line.starts_with('#'))
        {
            all.extend(keys.split(' ').map(|key| (key, Meaning { text, section })));
        }
    }
    all
});

/// `path` is the nodes that hold the word, outermost first. A name that is not built in has none.
pub(super) fn of(path: &[&Node]) -> Option<Meaning> {
    let (leaf, outer) = path.split_last()?;
    let word = keyword_of(leaf.rule).unwrap_or_else(|| leaf.word().to_lowercase());
    let find = |key: String| MEANINGS.get(&*key).copied();
    let own = || find(format!("{:?}.{word}", outer.last()?.rule));
    let anywhere = || {
        find(format!(".{word}")).filter(|_| !leaf.is_sign() || word == "not" || word == "replace")
    };
    let phrase = || {
        outer.iter().rev().filter(|_| leaf.is_sign()).find_map(|it| find(format!("{:?}", it.rule)))
    };
    own().or_else(anywhere).or_else(phrase)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Rule, built_in, frozen::every_form, parse};

    #[test]
    fn every_key_is_a_rule_and_every_section_is_in_the_reference() {
        let rules = Vec::from_iter(Rule::all_rules().iter().map(|it| format!("{it:?}")));
        let headings =
            include_str!("../../docs/reference.md").lines().filter(|it| it.starts_with('#'));
        let sections = Vec::from_iter(
            headings
                .map(|it| it.replace(['#', ',', '`'], "").trim().to_lowercase().replace(' ', "-")),
        );
        for (key, meaning) in MEANINGS.iter() {
            let rule = key.split('.').next().unwrap();
            assert!(rule.is_empty() || rules.iter().any(|it| it == rule), "{key}");
            assert!(sections.iter().any(|it| it == meaning.section), "{}", meaning.section);
        }
    }

    #[test]
    fn every_keyword_and_built_in_name_has_a_meaning() {
        fn lacking<'a>(path: &mut Vec<&'a Node>, node: &'a Node, found: &mut Vec<String>) {
            path.push(node);
            if keyword_of(node.rule).is_some() && of(path).is_none() {
                found.push(format!("{:?}.{}", path[path.len() - 2].rule, node.word()));
            }
            node.children.iter().for_each(|it| lacking(path, it, found));
            path.pop();
        }
        let (tree, mut found) = (parse(every_form()), vec![]);
        tree.all_lines().iter().for_each(|line| lacking(&mut vec![], &line.node, &mut found));
        let names = [
            &built_in::QUANTITIES[..],
            &built_in::SPOTS,
            &built_in::REGIONS,
            &built_in::PLAYERS,
            &built_in::MOVERS,
            &built_in::FEATS,
        ]
        .concat();
        let is_lacking = |it: &&str| {
            !["P1", "next player"].contains(it) && !MEANINGS.contains_key(&*format!(".{it}"))
        };
        found.extend(names.into_iter().filter(is_lacking).map(String::from));
        assert_eq!(found, [""; 0]);
    }
}
