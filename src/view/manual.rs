//! The manual's pages, built in, as HTML that the workbench can show.

#![expect(clippy::wildcard_enum_match_arm, reason = "most of Markdown is passed on as it is")]

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html::push_html};

/// Each page's name and its Markdown, in the order of the names.
static PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));
pub static PICTURES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// Those that a newcomer needs, in the order to read them. The others follow.
const FIRST: [&str; 7] =
    ["workbench", "tutorial", "language", "reference", "glossary", "cookbook", "findings"];

/// Each page's name and title.
pub fn contents() -> Vec<(&'static str, &'static str)> {
    let title =
        |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
    let mut pages = Vec::from_iter(PAGES.iter().map(|&(name, text)| (name, title(text))));
    pages.sort_by_key(|it| FIRST.iter().position(|first| *first == it.0).unwrap_or(FIRST.len()));
    pages
}

pub fn markdown(name: &str) -> Option<&'static str> {
    PAGES.iter().find(|it| it.0 == name).map(|it| it.1)
}

/// What a link calls a heading.
pub fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

/// Without its links and emphasis, but with its backticks.
pub fn plain(markdown: &str) -> String {
    let words = |event| match event {
        Event::Text(text) => Some(text.into_string()),
        Event::Code(code) => Some(format!("`{}`", code.replace("\\|", "|"))),
        _ => None,
    };
    Parser::new(markdown).filter_map(words).collect()
}

/// A heading has its anchor in `data-anchor`, and a link to the manual its page and anchor in `data-manual`.
/// What is outside the manual is not linked, and only the pictures that are built in are shown.
pub fn page(name: &str) -> Option<String> {
    let events = Vec::from_iter(Parser::new_ext(markdown(name)?, Options::ENABLE_TABLES));
    let html = |text: String| Event::InlineHtml(CowStr::from(text));
    let (mut is_linked, mut is_hidden) = (false, false);
    let events = events.iter().enumerate().filter_map(|(at, event)| {
        Some(match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let inside = events[at..]
                    .iter()
                    .take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
                let words = inside.filter_map(|it| {
                    if let Event::Text(it) | Event::Code(it) = it { Some(&**it) } else { None }
                });
                html(format!(
                    "<h{} data-anchor=\"{}\">",
                    *level as usize + 1,
                    anchor(&String::from_iter(words))
                ))
            }
            Event::End(TagEnd::Heading(level)) => html(format!("</h{}>", *level as usize + 1)),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let (page, section) = dest_url.split_once('#').unwrap_or((dest_url, ""));
                let page = if page.is_empty() { name } else { page.trim_end_matches(".md") };
                is_linked = markdown(page).is_some();
                is_linked.then(|| {
                    html(format!("<a href=\"\" data-manual=\"{page}#{}\">", anchor(section)))
                })?
            }
            Event::End(TagEnd::Link) => is_linked.then(|| html("</a>".into()))?,
            Event::Start(Tag::Image { dest_url, .. }) => {
                is_hidden = !dest_url.ends_with(".svg");
                (!is_hidden).then(|| event.clone())?
            }
            Event::End(TagEnd::Image) => {
                (!std::mem::take(&mut is_hidden)).then(|| event.clone())?
            }
            // These may be wider than the pane, and a keyboard must be able to scroll them.
            Event::Start(Tag::CodeBlock(_)) => html("<pre tabindex=\"0\"><code>".into()),
            Event::End(TagEnd::CodeBlock) => html("</code></pre>".into()),
            _ => (!is_hidden).then(|| event.clone())?,
        })
    });
    let mut page = String::new();
    push_html(&mut page, events);
    Some(
        page.replace("<table>", "<div class=\"a-scroll\" tabindex=\"0\"><table>")
            .replace("</table>", "</table></div>"),
    )
}
