//! Holds the files that every release must read to the whole of the language, so that no form is
//! promised without being pinned.

use super::{File, Node, Rule, Tree, built_in::*, node::Grammar, parse};
use pest::Parser;
use pest_meta::ast::{self, Expr, RuleType};
use std::{collections::BTreeSet, fs, path::Path, sync::Arc};

/// A rule of the grammar, and one that stands directly inside it.
type Form = (String, String);

/// The games in `tests/suite/version_*/`.
pub fn frozen_games() -> Vec<Arc<File>> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite");
    let is_frozen =
        |path: &Path| path.file_name().unwrap().to_string_lossy().starts_with("version_");
    let paths =
        entries(&suite).filter(|path| path.is_dir() && is_frozen(path)).flat_map(|it| entries(&it));
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "game"))
        .map(|path| File::new(path.to_string_lossy(), fs::read_to_string(&path).unwrap()))
        .collect()
}

/// The game whose parse tree and English are kept as snapshots.
pub fn every_form() -> Arc<File> {
    File::new("every_form.game", include_str!("../../tests/suite/every_form.game"))
}

/// Every form that can be written, starting from these rules.
fn forms_from(roots: &[&str]) -> BTreeSet<Form> {
    let grammar = include_str!("../../grammar/game.pest");
    let pairs = pest_meta::parser::parse(pest_meta::parser::Rule::grammar_rules, grammar).unwrap();
    let rules = pest_meta::parser::consume_rules(pairs).unwrap();
    let mut forms = BTreeSet::new();
    let mut pending: Vec<String> = roots.iter().map(|&root| root.into()).collect();
    while let Some(name) = pending.pop() {
        for part in parts_of(&name, &rules) {
            if forms.insert((name.clone(), part.clone())) {
                pending.push(part);
            }
        }
    }
    forms
}

/// The rules that a parse tree can have directly under this one.
fn parts_of(name: &str, rules: &[ast::Rule]) -> Vec<String> {
    let find = |name: &str| rules.iter().find(|rule| rule.name == name);
    let Some(rule) = find(name).filter(|rule| rule.ty != RuleType::Atomic) else { return vec![] };
    let taken = rule.expr.clone().map_top_down(|expr| match expr {
        Expr::PosPred(_) | Expr::NegPred(_) => Expr::Str(String::new()),
        other => other,
    });
    let named = taken.iter_top_down().filter_map(|expr| match expr {
        Expr::Ident(name) => find(&name),
        _ => None,
    });
    let in_tree = |part: &ast::Rule| match part.ty {
        RuleType::Silent => parts_of(&part.name, rules),
        _ => vec![part.name.clone()],
    };
    named.flat_map(in_tree).collect()
}

fn forms_in(tree: &Tree) -> BTreeSet<Form> {
    assert_eq!(tree.errors, []);
    let mut forms = BTreeSet::new();
    for line in tree.all_lines() {
        for pair in Grammar::parse(line.node.rule, line.node.span.text()).unwrap().flatten() {
            let outer = format!("{:?}", pair.as_rule());
            forms
                .extend(pair.into_inner().map(|it| (outer.clone(), format!("{:?}", it.as_rule()))));
        }
    }
    forms
}

/// The forms of the grammar and the built-in names that none of these files has.
pub fn left_out_by(files: &[Arc<File>]) -> Vec<String> {
    let trees: Vec<Tree> = files.iter().cloned().map(parse).collect();
    [forms_left_out(&trees), names_left_out(&trees)].concat()
}

fn forms_left_out(trees: &[Tree]) -> Vec<String> {
    let used: BTreeSet<Form> = trees.iter().flat_map(forms_in).collect();
    let all = forms_from(&["statement_line", "option_line", "row_line", "script_line"]);
    assert!(all.contains(&("scope".into(), "k_team".into())));
    all.difference(&used).map(|(outer, inner)| format!("{inner} in {outer}")).collect()
}

fn names_left_out(trees: &[Tree]) -> Vec<String> {
    let nodes = || trees.iter().flat_map(Tree::all_lines).flat_map(|line| line.node.descendants());
    let under = |rules: &[Rule]| -> BTreeSet<String> {
        let parents = nodes().filter(|node| rules.contains(&node.rule));
        parents.flat_map(|node| node.children.iter().chain([node])).map(Node::word).collect()
    };
    let lists: [(&[&str], _); 6] = [
        (&QUANTITIES, under(&[Rule::property, Rule::selector])),
        (&SPOTS, under(&[Rule::property, Rule::holder])),
        (&REGIONS, under(&[Rule::region, Rule::leg])),
        (&PLACES, under(&[Rule::place])),
        (&PLAYERS, under(&[Rule::holder])),
        (&MOVERS[..2], under(&[Rule::can_move])),
    ];
    let unused = lists.iter().flat_map(|(all, used)| all.iter().filter(|it| !used.contains(**it)));
    unused.map(|name| format!("`{name}`")).collect()
}

#[test]
fn the_frozen_games_use_every_form_and_built_in_name() {
    let unused = left_out_by(&frozen_games());
    assert!(unused.is_empty(), "no game in tests/suite/version_*/ has {}", unused.join(", "));
}

#[test]
fn every_form_has_every_rule_that_a_statement_can() {
    let used: BTreeSet<String> =
        forms_in(&parse(every_form())).into_iter().map(|it| it.1).collect();
    let all: BTreeSet<String> = forms_from(&["statement"]).into_iter().map(|it| it.1).collect();
    assert_eq!(Vec::from_iter(all.difference(&used)), [] as [&String; 0]);
}
