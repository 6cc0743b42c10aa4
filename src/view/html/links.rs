//! The two-way links between passages and the lines of the game that cite them.

use crate::{
    check::MarkedSource,
    rules::{Citation, Document},
    syntax::{
        Span,
        ast::{self, Line},
    },
    view::english::{Item, Sheet},
};
use maud::{Markup, html};
use rustc_hash::FxHashMap;

/// The default has none, for parts that are shown alone.
#[derive(Default)]
pub struct Links {
    /// By where a line starts in the game file, the places on the page that stand for it.
    places: FxHashMap<usize, Vec<Place>>,
    /// By the id of a place: the id of each passage that it cites, with the name of its source.
    passages: FxHashMap<String, Vec<(String, String)>>,
    /// They lead to an editor's lines, and not to places on the page.
    is_for_editor: bool,
    pub(super) examples: Vec<Listed>,
    pub(super) asides: Vec<Listed>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pub id: String,
    /// Short enough to stand in the text.
    pub label: String,
    title: String,
}

/// An example, or a passage that is set aside.
pub(super) struct Listed {
    pub place: Place,
    pub words: String,
}

pub(super) fn rule_id(item: &Item) -> String {
    format!("rule-{}", item.number)
}

/// `A` for the first reading or variant, and so on.
pub(super) fn letter(reading: usize) -> String {
    char::from(b'A' + (reading % 26) as u8).to_string().repeat(1 + reading / 26)
}

/// `A2` for the second option of the first reading; `A` for the reading as a whole.
pub(super) fn choice(reading: usize, option: Option<usize>) -> (String, String) {
    let label = letter(reading) + &option.map(|it| (it + 1).to_string()).unwrap_or_default();
    (format!("reading-{label}"), label)
}

pub(super) fn passage_id(stretch: &Span, source: &MarkedSource, line: &Span) -> String {
    format!("passage-{}-{}-{}", source.name, stretch.start, line.start)
}

impl Links {
    pub fn new(document: &Document, sheet: &Sheet, sources: &[MarkedSource]) -> Links {
        let mut links = Links::default();
        let items: Vec<&Item> = sheet.sections.iter().flat_map(|it| &it.items).collect();
        links.enter(document, &document.tree.lines, &items, None);
        for source in sources {
            let mut before: &[Span] = &[];
            for stretch in &source.stretches {
                for line in stretch.lines.iter().filter(|line| !before.contains(line)) {
                    let passage = (passage_id(&stretch.span, source, line), source.name.clone());
                    for place in links.places.get(&line.start).into_iter().flatten() {
                        links.passages.entry(place.id.clone()).or_default().push(passage.clone());
                    }
                }
                before = &stretch.lines;
            }
        }
        links
    }

    /// Whether the part stands by itself, under no heading of a report.
    pub(super) fn is_alone(&self) -> bool {
        self.places.is_empty()
    }

    pub(super) fn for_editor() -> Links {
        Links { is_for_editor: true, ..Links::default() }
    }

    /// `outer` is the reading or option that the lines stand in.
    fn enter(
        &mut self,
        document: &Document,
        lines: &[Line],
        items: &[&Item],
        outer: Option<&Place>,
    ) {
        for line in lines {
            let listed = |list: &mut Vec<Listed>, kind: &str, short: &str, words: &str| {
                let (number, title) = (list.len() + 1, format!("{kind}: {words}"));
                let label = format!("{short}{number}");
                let place = Place { id: format!("listed-{label}"), label, title };
                list.push(Listed { place: place.clone(), words: words.into() });
                Some(place)
            };
            let own = match &line.item {
                ast::Item::Example(it) => {
                    listed(&mut self.examples, "example", "ex", &it.title.text)
                }
                ast::Item::SetAside(why) => listed(&mut self.asides, "set aside", "s", &why.text),
                ast::Item::Choice(choice) => {
                    for option in &choice.options {
                        let own = place_of_choice(document, &option.span);
                        self.place(&option.span, &option.citations, items, own.as_ref());
                        self.enter(document, &option.lines, items, own.as_ref());
                    }
                    place_of_choice(document, &line.span)
                }
                ast::Item::WithPlayers { lines, .. } => {
                    self.enter(document, lines, items, outer);
                    outer.cloned()
                }
                ast::Item::Header(_) | ast::Item::Drop(_) | ast::Item::Statement { .. } => {
                    outer.cloned()
                }
            };
            self.place(&line.span, &line.citations, items, own.as_ref());
        }
    }

    /// A line is shown by the rules that have its citation, or else by a place of its `own`.
    fn place(&mut self, line: &Span, citations: &[Citation], items: &[&Item], own: Option<&Place>) {
        // A citation on an option is that of each rule in it that has none.
        let is_cited_here = |item: &&&Item| {
            item.citations.first().zip(citations.first()).is_some_and(|(a, b)| a.span == b.span)
        };
        let rules = items.iter().filter(is_cited_here).map(|item| Place {
            id: rule_id(item),
            label: item.number.to_string(),
            title: item.sentence.clone(),
        });
        let mut places: Vec<Place> = rules.collect();
        if places.is_empty() {
            places.extend(own.cloned());
        }
        self.places.insert(line.start, places);
    }

    /// From a passage, to the places of some lines that cite it.
    pub(super) fn to_lines<'a>(&self, lines: impl Iterator<Item = &'a Span>) -> Markup {
        if self.is_for_editor {
            return html! {
                @for line in lines.map(Span::line) {
                    button.a-to-line contenteditable="false" data-line=(line) aria-label={ "Go to line " (line) } {}
                }
            };
        }
        let mut places: Vec<&Place> =
            lines.filter_map(|line| self.places.get(&line.start)).flatten().collect();
        places.sort_by_key(|place| (place.label.parse::<usize>().unwrap_or(usize::MAX), &place.id));
        places.dedup();
        html! {
            @if !places.is_empty() {
                sup.a-refs {
                    @for (index, place) in places.iter().enumerate() {
                        @if index > 0 { " " }
                        a href={ "#" (place.id) } title=(place.title) { (place.label) }
                    }
                }
            }
        }
    }

    /// From a place, to the passages that it cites.
    pub(super) fn to_passages(&self, id: &str) -> Markup {
        html! {
            @for (passage, source) in self.passages.get(id).into_iter().flatten() {
                " " a.a-to-passage href={ "#" (passage) } { "¶\u{a0}" (source) }
            }
        }
    }
}

/// The reading or option whose name is in a line.
fn place_of_choice(document: &Document, line: &Span) -> Option<Place> {
    let is_here = |span: &Span| (line.start..line.end).contains(&span.start);
    document.readings.iter().enumerate().find_map(|(index, reading)| {
        let option = match is_here(&reading.span) {
            true => None,
            false => Some(reading.options.iter().position(|option| is_here(&option.span))?),
        };
        let (id, label) = choice(index, option);
        let title = match option {
            Some(option) => format!("{}={}", reading.name, reading.options[option].name),
            None => reading.name.clone(),
        };
        Some(Place { id, label, title })
    })
}
