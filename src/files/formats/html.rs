//! Web pages, and the chapters of an EPUB.

use super::{
    prose::{Gap, Prose},
    tags::{MOST_OPEN, Role, Tag, Tags},
};
use html5gum::{
    Span, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
    naive_next_state,
};

const BLOCKS: &[&str] = &[
    "address",
    "article",
    "aside",
    "blockquote",
    "body",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "main",
    "ol",
    "option",
    "p",
    "section",
    "summary",
    "table",
    "tr",
    "ul",
];
const HIDDEN: &[&str] = &[
    "button", "iframe", "nav", "noscript", "rp", "rt", "script", "select", "style", "svg",
    "template", "textarea", "title",
];
/// These have no end tag.
const VOID: &[&str] = &["br", "hr", "img", "input", "link", "meta", "wbr"];

// The words of Project Gutenberg, Wikisource, Wikipedia, Pandoc, EPUB and ARIA, as classes or roles.
const PAGES: &[&str] = &[
    "pagenum",
    "pageno",
    "page-number",
    "pagenumber",
    "pagebreak",
    "doc-pagebreak",
    "pb",
    "ws-pagenum",
    "x-ebookmaker-pageno",
];
const NOTE_MARKS: &[&str] =
    &["fnanchor", "noteref", "doc-noteref", "footnote-ref", "sdfootnoteanc", "doc-backlink"];
const NOTES: &[&str] = &[
    "footnote",
    "endnote",
    "rearnote",
    "doc-footnote",
    "doc-endnote",
    "sidenote",
    "figcenter",
    "figleft",
    "figright",
];
const FURNITURE: &[&str] = &["mw-editsection", "running-head", "wst-running-header", "ws-noexport"];

pub fn read(html: &str, prose: &mut Prose) {
    let (mut tags, mut tag, mut key) = (Tags::new(prose), Tag::default(), String::new());
    // It yields when the tokenizer must read otherwise, as in a script; an EPUB's `<script/>` has no inside.
    let take = |event: CallbackEvent<'_>, _: Span<()>| {
        let text = |bytes| String::from_utf8_lossy(bytes);
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag = Tag { name: text(name).into(), attributes: vec![] }
            }
            CallbackEvent::AttributeName { name } => {
                key = text(name).rsplit(':').next().unwrap_or_default().into()
            }
            CallbackEvent::AttributeValue { value } if tag.attributes.len() < MOST_OPEN => {
                tag.attributes.push((std::mem::take(&mut key), text(value).into()))
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                tags.open(&tag.name, role(&tag));
                if !self_closing && !VOID.contains(&&*tag.name) {
                    return naive_next_state(tag.name.as_bytes());
                }
                tags.close(&tag.name, Role::Inline);
            }
            CallbackEvent::EndTag { name } => {
                let bare = Tag { name: text(name).into(), attributes: vec![] };
                tags.close(&bare.name, role(&bare));
            }
            CallbackEvent::String { value } => tags.text(&text(value)),
            CallbackEvent::AttributeValue { .. }
            | CallbackEvent::Comment { .. }
            | CallbackEvent::Doctype { .. }
            | CallbackEvent::ProcessingInstruction { .. }
            | CallbackEvent::Error(_) => {}
        }
        None
    };
    let mut tokenizer = Tokenizer::new_with_emitter(html, CallbackEmitter::new(take));
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state);
    }
    drop(tokenizer);
    tags.finish();
}

/// What a name such as `mdash` stands for, if HTML knows it.
pub fn entity(name: &str) -> Option<String> {
    let reference = format!("&{name};");
    let mut text = String::new();
    for token in Tokenizer::new(&reference).flatten() {
        if let html5gum::Token::String(part) = token {
            text += &String::from_utf8_lossy(&part);
        }
    }
    // `&notes;` would be read as `&not` and three more characters.
    (!text.ends_with(';') || text == ";").then_some(text)
}

fn role(tag: &Tag) -> Role {
    let is = |words| ["class", "type", "role"].iter().any(|key| tag.lists(key, words));
    match tag.name.as_str() {
        name if HIDDEN.contains(&name) || is(FURNITURE) => Role::Hidden,
        _ if is(PAGES) => {
            let keys = ["data-page-number", "aria-label", "title"];
            Role::Page(keys.iter().find_map(|key| tag.get(key)).map(String::from))
        }
        _ if is(NOTE_MARKS) => Role::NoteMark,
        "a" | "sup" if is(NOTES) => Role::NoteMark,
        _ if is(NOTES) => Role::Note,
        "figcaption" => Role::Note,
        "sup" => Role::Raised,
        "pre" => Role::Verbatim,
        "br" => Role::Apart(Gap::Line),
        "td" | "th" => Role::Apart(Gap::Cell),
        name if BLOCKS.contains(&name) => Role::Apart(Gap::Paragraph),
        _ => Role::Inline,
    }
}
