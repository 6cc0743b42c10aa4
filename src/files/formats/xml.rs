//! Walks an XML file. Nothing that it declares is fetched or expanded.

use super::{
    Unreadable, html,
    prose::Prose,
    tags::{MOST_OPEN, Role, Tag, Tags},
};
use quick_xml::{Reader, XmlVersion, events::Event};

const DEEPEST: usize = 1000;

pub enum Step<'a> {
    Open(&'a Tag),
    Close(&'a Tag),
    Text(&'a str),
}

/// What the tags of one kind of XML mean.
pub trait Vocabulary {
    /// `outer` are the tags that it stands in, the nearest last.
    fn role(&mut self, tag: &Tag, outer: &[Element]) -> Role;

    /// Whether text that stands directly in this tag is the document's own.
    fn holds_words(&self, _tag: &str) -> bool {
        true
    }
}

pub struct Element {
    pub name: String,
    role: Role,
    /// Whether it, or one that it stands in, has had text of its own.
    pub is_running_text: bool,
}

pub fn read(
    xml: &str,
    mut vocabulary: impl Vocabulary,
    prose: &mut Prose,
) -> Result<(), Unreadable> {
    let (mut tags, mut outer) = (Tags::new(prose), Vec::<Element>::new());
    walk(xml, |step| match step {
        Step::Open(tag) => {
            let role = vocabulary.role(tag, &outer);
            if tag.get("break") == Some("no") {
                tags.join();
            }
            tags.open(&tag.name, role.clone());
            let is_running_text = outer.last().is_some_and(|it| it.is_running_text);
            outer.push(Element { name: tag.name.clone(), role, is_running_text });
        }
        Step::Close(tag) => tags.close(&tag.name, outer.pop().map_or(Role::Inline, |it| it.role)),
        Step::Text(text) => {
            if let Some(element) = outer.last_mut().filter(|it| vocabulary.holds_words(&it.name)) {
                element.is_running_text |= !text.trim().is_empty();
                tags.text(text);
            }
        }
    })?;
    tags.finish();
    Ok(())
}

pub fn walk(xml: &str, mut visit: impl FnMut(Step)) -> Result<(), Unreadable> {
    let damaged = |at: u64, what: &dyn std::fmt::Display| {
        let before = &xml[..xml.floor_char_boundary(at as usize)];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let what: String = what.to_string().chars().take(200).collect();
        Unreadable::Damaged(format!("at line {line}, column {column} of its XML, {what}"))
    };
    let (mut reader, mut tag, mut depth) = (Reader::from_str(xml), Tag::default(), 0usize);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        match reader.read_event().map_err(|error| damaged(reader.error_position(), &error))? {
            Event::Start(_) if depth == DEEPEST => {
                return Err(damaged(reader.buffer_position(), &"the tags are nested too deeply"));
            }
            Event::Start(start) => {
                depth += 1;
                start.local_name().into_inner().clone_into(&mut tag.name);
                tag.attributes.clear();
                for it in start.attributes().with_checks(false).take(MOST_OPEN).flatten() {
                    let value = it.normalized_value(XmlVersion::Implicit1_0).unwrap_or_default();
                    tag.attributes.push((it.key.local_name().into_inner().into(), value.into()));
                }
                visit(Step::Open(&tag));
            }
            Event::End(end) => {
                depth = depth.saturating_sub(1);
                end.local_name().into_inner().clone_into(&mut tag.name);
                visit(Step::Close(&tag));
            }
            Event::Text(text) => visit(Step::Text(&text)),
            Event::CData(text) => visit(Step::Text(&text)),
            // One that the file defines for itself is a letter that we cannot read.
            Event::GeneralRef(name) => {
                visit(Step::Text(&html::entity(&name).unwrap_or("•".into())))
            }
            Event::Eof if depth > 0 => {
                return Err(damaged(reader.buffer_position(), &"it breaks off"));
            }
            Event::Eof => return Ok(()),
            Event::Empty(_)
            | Event::Comment(_)
            | Event::Decl(_)
            | Event::PI(_)
            | Event::DocType(_) => {}
        }
    }
}
