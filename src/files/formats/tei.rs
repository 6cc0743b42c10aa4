//! The Text Encoding Initiative's XML, and any other as far as it is like it.

use super::{
    Unreadable,
    prose::{Gap, Prose},
    tags::{Role, Tag},
    xml::{self, Element, Vocabulary},
};
use crate::evidence::MOST_ILLEGIBLE;

const BLOCKS: &[&str] = &[
    "ab",
    "argument",
    "byline",
    "closer",
    "dateline",
    "div",
    "div1",
    "div2",
    "div3",
    "docImprint",
    "epigraph",
    "head",
    "item",
    "lg",
    "list",
    "opener",
    "p",
    "para",
    "row",
    "salute",
    "signed",
    "sp",
    "speaker",
    "table",
    "titlePart",
    "tr",
    "trailer",
];
const EMPHASES: &[&str] =
    &["b", "bold", "em", "emph", "emphasis", "hi", "i", "italic", "q", "sc", "span", "u", "w"];

pub fn read(xml: &str, prose: &mut Prose) -> Result<(), Unreadable> {
    xml::read(xml, Tei, prose)
}

struct Tei;

impl Vocabulary for Tei {
    fn role(&mut self, tag: &Tag, outer: &[Element]) -> Role {
        let parent = outer.last();
        let is_in = |name: &str| parent.is_some_and(|it| it.name == name);
        let number = || Some(tag.get("n").unwrap_or_default().into());
        let is_tei = outer.first().is_some_and(|it| it.name.to_lowercase().starts_with("tei"));
        match tag.name.as_str() {
            "teiHeader" | "fw" | "del" | "figDesc" | "facsimile" | "rdg" => Role::Hidden,
            // The editor's corrections and expansions are taken, but the source's own spelling.
            "sic" | "abbr" | "am" | "reg" if is_in("choice") => Role::Hidden,
            "pb" => Role::Page(number()),
            "milestone" if tag.lists("unit", &["page", "folio"]) => Role::Page(number()),
            "g" if tag.get("ref").is_some_and(|it| it.starts_with("char:EOL")) => Role::Join,
            "gap" => Role::Instead(illegible(tag)),
            "note" if outer.len() <= 1 && !is_tei => Role::Apart(Gap::Paragraph),
            "note" | "fn" | "footnote" | "figure" => Role::Note,
            "ref" | "xref" if ["type", "ref-type"].iter().any(|it| is_note(tag.get(it))) => {
                Role::NoteMark
            }
            "sup" => Role::Raised,
            "hi" if tag.get("rend").is_some_and(|it| it.contains("sup")) => Role::Raised,
            "lb" | "cb" | "l" | "br" | "line" | "label" => Role::Apart(Gap::Line),
            "cell" | "td" | "th" => Role::Apart(Gap::Cell),
            "space" => Role::Apart(Gap::Space),
            name if BLOCKS.contains(&name) => Role::Apart(Gap::Paragraph),
            name if is_tei || EMPHASES.contains(&name) => Role::Inline,
            // Of a tag that we do not know, only its place tells.
            _ if parent.is_some_and(|it| it.is_running_text) => Role::Inline,
            _ if is_in("p") => Role::Inline,
            _ => Role::Apart(Gap::Paragraph),
        }
    }

    fn holds_words(&self, tag: &str) -> bool {
        !matches!(tag, "choice" | "subst" | "app")
    }
}

fn is_note(kind: Option<&str>) -> bool {
    kind.is_some_and(|kind| kind == "fn" || kind.to_lowercase().contains("note"))
}

/// A bullet for each letter, or else a cut.
fn illegible(gap: &Tag) -> String {
    let said = ["quantity", "extent", "unit"].map(|it| gap.get(it).unwrap_or_default()).join(" ");
    let count = said.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<usize>().ok());
    match count.filter(|_| said.contains("letter") || said.contains("char")) {
        Some(count) if count <= MOST_ILLEGIBLE => "•".repeat(count),
        _ => " … ".into(),
    }
}
