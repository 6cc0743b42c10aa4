//! Running heads and feet, and the page numbers in them.
//!
//! A line at the edge of a page is one if a page nearby has the same words at its edge, or a number that
//! is in step with its own. Two pages are looked at on each side, as left and right pages often differ.

use super::lines::Line;
use crate::evidence::{fold, roman_value};

const NEARBY: usize = 2;
/// In bytes.
const LONGEST: usize = 200;
/// In sizes of type, from the nearest other line.
const APART: f32 = 1.7;

/// The top or bottom line of a page.
struct Edge {
    index: usize,
    is_top: bool,
    is_apart: bool,
    words: Vec<String>,
}

/// A page's number, and whether it is in Roman numerals.
type Folio = (usize, bool);

/// Takes them away. Returns the number of each page, if most have one.
pub fn remove(pages: &mut [Vec<Line>]) -> Option<Vec<Option<String>>> {
    let mut folios: Vec<Option<Folio>> = vec![None; pages.len()];
    // A head and a number may have a line each. Otherwise what is under a head is the body.
    let mut was_bare = vec![[true; 2]; pages.len()];
    for _ in 0..2 {
        let edges: Vec<Vec<Edge>> = pages.iter().map(|lines| edges_of(lines)).collect();
        for (page, lines) in pages.iter_mut().enumerate() {
            let mut found = vec![];
            for edge in &edges[page] {
                let folio = folio_in(edge, page, &edges);
                let is_bare = edge.words.len() == 1 && folio.is_some();
                let is_head =
                    || folio.is_some() && edge.is_apart || is_repeated(edge, page, &edges);
                let was_bare =
                    std::mem::replace(&mut was_bare[page][usize::from(edge.is_top)], is_bare);
                if is_bare && folios[page].is_none() || was_bare && is_head() {
                    found.push(edge.index);
                    folios[page] = folios[page].or(folio);
                }
            }
            found.sort_unstable();
            found.into_iter().rev().for_each(|index| _ = lines.remove(index));
        }
    }
    let with_text = pages.iter().filter(|lines| !lines.is_empty()).count();
    (2 * folios.iter().flatten().count() >= with_text.max(1)).then(|| {
        // The first page of a chapter often shows none.
        let implied = |page: usize| {
            nearby(page, pages.len()).find_map(|other| {
                let (number, is_roman) = folios[other]?;
                Some(((number + page).checked_sub(other).filter(|&it| it > 0)?, is_roman))
            })
        };
        let label = |(number, is_roman): Folio| super::labels::numeral(number, is_roman);
        (0..pages.len()).map(|page| folios[page].or_else(|| implied(page)).map(label)).collect()
    })
}

/// Old printers ended a page with the first word of the next, on a line of its own.
pub fn remove_catchwords(pages: &mut [Vec<Line>]) {
    for page in 1..pages.len() {
        let first = pages[page].first().and_then(|it| it.text.split_whitespace().next()).map(fold);
        pages[page - 1].pop_if(|last| {
            let word = fold(last.text.trim_end_matches('-'));
            let is_caught = |first: &String| {
                *first == word || last.text.ends_with('-') && first.starts_with(&word)
            };
            !word.is_empty()
                && !last.text.contains([' ', '.'])
                && first.as_ref().is_some_and(is_caught)
        });
    }
}

/// The nearest first.
fn nearby(page: usize, count: usize) -> impl Iterator<Item = usize> {
    let pairs = (1..=NEARBY).flat_map(move |step| [Some(page + step), page.checked_sub(step)]);
    pairs.flatten().filter(move |&other| other < count)
}

fn edges_of(lines: &[Line]) -> Vec<Edge> {
    let mut order = Vec::from_iter(0..lines.len());
    order.sort_by(|&a, &b| lines[a].y.total_cmp(&lines[b].y));
    let ([bottom, above, ..], [.., below, top]) = (&order[..], &order[..]) else { return vec![] };
    let edge = |(index, next): (usize, usize)| {
        let line = Some(&lines[index]).filter(|it| it.text.len() <= LONGEST && !it.opens_raised)?;
        let words = line.text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let is_apart = (line.y - lines[next].y).abs() > APART * line.size;
        Some(Edge { index, is_top: index == *top, is_apart, words: words.map(fold).collect() })
    };
    [(*top, *below), (*bottom, *above)].into_iter().filter_map(edge).collect()
}

/// Those that stand where a page's number may: at either end, or as in "page 3 of 12".
fn numbers_in(edge: &Edge) -> impl Iterator<Item = Folio> {
    let last = edge.words.len().saturating_sub(1);
    let words = edge.words.iter().enumerate().filter(move |(at, _)| *at <= 1 || at + 2 >= last);
    words.filter_map(|(_, word)| match word.parse::<u16>() {
        Ok(number) => Some((number.into(), false)),
        Err(_) => Some((roman_value(word)? as usize, true)),
    })
}

fn folio_in(edge: &Edge, page: usize, edges: &[Vec<Edge>]) -> Option<Folio> {
    let is_in_step = |&(number, is_roman): &Folio| {
        let agrees = |&other: &usize| {
            let mut theirs = edges[other].iter().flat_map(numbers_in);
            theirs.any(|it| it.1 == is_roman && it.0 + page == number + other)
        };
        let others = || nearby(page, edges.len());
        others().filter(agrees).count() >= (others().count() / 2).max(1)
    };
    // A sentence of the body may hold a number that happens to be in step.
    let is_at_end = |(number, is_roman): &Folio| {
        let word = super::labels::numeral(*number, *is_roman);
        [edge.words.first(), edge.words.last()].contains(&Some(&word))
            || edge.words.len() <= 4 && edge.words[0].starts_with(['p', 's'])
            || edge.words.last().is_some_and(|last| last.parse::<u16>().is_ok())
    };
    let is_alone = edges.len() == 1 && edge.words.len() == 1 && edge.is_apart;
    numbers_in(edge).filter(is_at_end).find(|it| is_in_step(it) || is_alone && !it.1)
}

fn is_repeated(edge: &Edge, page: usize, edges: &[Vec<Edge>]) -> bool {
    let words = |edge: &Edge, page| {
        let folio = folio_in(edge, page, edges).map(|it| super::labels::numeral(it.0, it.1));
        Vec::from_iter(edge.words.iter().filter(|it| Some(*it) != folio.as_ref()).cloned())
    };
    let own = words(edge, page);
    let has_it = |&other: &usize| edges[other].iter().any(|it| words(it, other) == own);
    let (others, with_it) =
        (nearby(page, edges.len()).count(), nearby(page, edges.len()).filter(has_it).count());
    !own.is_empty() && with_it > 0 && (edge.is_apart || 2 * with_it >= others)
}
