//! A game's source texts: adding, replacing and choosing one, and citing a passage of it.

use super::{
    Folder, Kind, Workbench,
    draft::Draft,
    edit,
    problem::{Answer, Problem},
    shelf::name_from,
};
use crate::{
    check::{Origin, SourceText, text_matching},
    editor::{self, Changed},
    evidence::Text,
    files::TEXTS_FOLDER,
    rules::{Document, Source},
    syntax::{ast::Detail, list_of},
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct AddSource {
    draft: Draft,
    name: String,
    reference: String,
    text: String,
    /// The text is to take the place of the one that the source of this name has.
    #[serde(default)]
    replaces: bool,
}

#[derive(Deserialize)]
pub struct Choose {
    draft: Draft,
    source: String,
    /// None to let any text that is recognised serve.
    file: Option<String>,
}

/// Bytes of a source's text, and a line of the game.
#[derive(Deserialize)]
pub struct Cite {
    draft: Draft,
    source: String,
    start: usize,
    end: usize,
    line: usize,
}

pub fn cite(bench: &Workbench, Cite { draft, source, start, end, line }: Cite) -> Answer {
    let (document, texts) = (draft.file(&bench.folder).document, bench.texts.of(&bench.folder));
    let Changed { text, said } = editor::cite(&document, &texts, &source, start..end, line)?;
    Ok(edit::answer(&draft.text, &text, said))
}

/// The name in the folder of the text that is taken for a source, and those of all that could be.
pub fn files_of(document: &Document, source: &Source, texts: &[SourceText]) -> Value {
    let each = texts.iter().filter_map(|it| file_taken(document, source, std::slice::from_ref(it)));
    json!({ "taken": file_taken(document, source, texts), "all": Vec::from_iter(each) })
}

fn file_taken(document: &Document, source: &Source, texts: &[SourceText]) -> Option<String> {
    let name = &text_matching(document, source, texts)?.file.name;
    Some(name.strip_prefix(TEXTS_FOLDER)?.strip_prefix('/')?.into())
}

pub fn choose(folder: &Folder, Choose { draft, source, file }: Choose) -> Answer {
    let document = draft.file(folder).document;
    let text = editor::naming_file(&document, named(&document, &source)?, file.as_deref());
    let said = file.map(|it| format!("the game now cites `{it}`")).unwrap_or_default();
    Ok(edit::answer(&draft.text, &text, said))
}

fn named<'a>(document: &'a Document, name: &str) -> Result<&'a Source, Problem> {
    let found = document.sources.iter().find(|it| it.name == name);
    found.ok_or_else(|| {
        Problem::refused(format!("the game has no source called `{name}`"), "add its text afresh")
    })
}

/// Saves the text, and changes the game so that it is this one that is cited.
pub fn add(bench: &Workbench, added: AddSource) -> Answer {
    let (draft, folder, before) = (&added.draft, &bench.folder, bench.texts.of(&bench.folder));
    let document = draft.file(folder).document;
    let alone = [SourceText::new(pasted(&bench.folder, &added)?, Origin::BesideGame)];
    let knows =
        |document: &Document, source: &Source| text_matching(document, source, &alone).is_some();
    let game = match added.replaces.then(|| named(&document, &added.name)).transpose()? {
        Some(source) if !knows(&document, source) => {
            editor::known_anew(&document, source, &pasted(&bench.folder, &added)?)?
        }
        _ if document.sources.iter().any(|it| knows(&document, it)) => draft.text.clone(),
        _ => editor::declared(
            &document,
            &pasted(&bench.folder, &added)?,
            &name_from(&added.name, "_"),
            &added.reference,
        )?,
    };
    let changed = draft.file_of(folder, &game).document;
    let known = changed.sources.iter().filter(|it| knows(&changed, it));
    let source = known.min_by_key(|it| it.name != added.name).ok_or_else(|| {
        Problem::refused(
            "the game would not recognise this text",
            "see that no line of the game has a mistake",
        )
    })?;
    let old = document
        .sources
        .iter()
        .find(|it| it.name == source.name)
        .and_then(|it| file_taken(&document, it, &before));
    let file = folder.free_name(Kind::Source, &source.name, &[]);
    folder.save(Kind::Source, &file, &format!("{}\n", added.text), None)?;
    let (file, said) = match old {
        None => (file.clone(), format!("the text is saved as `{TEXTS_FOLDER}/{file}`")),
        Some(old) if added.replaces => retire(bench, draft, &old, file, &before)?,
        Some(old) => (
            file.clone(),
            format!(
                "the game now cites `{file}`; `{old}` is kept, and you can choose between them"
            ),
        ),
    };
    let is_taken =
        file_taken(&changed, source, &bench.texts.of(folder)).is_some_and(|it| it == file);
    let is_only = files_of(&changed, source, &bench.texts.of(folder))["all"] == json!([file]);
    let names_other =
        source.details.get(Detail::File).is_some_and(|it| it != file) && added.replaces;
    let game = if is_taken && is_only && !names_other {
        game
    } else {
        editor::naming_file(&changed, source, Some(&file))
    };
    Ok(edit::answer(&draft.text, &game, said))
}

/// Puts an old text away and gives the new one its name, unless another game would then have no text.
fn retire(
    bench: &Workbench,
    draft: &Draft,
    old: &str,
    new: String,
    before: &[SourceText],
) -> Result<(String, String), Problem> {
    let folder = &bench.folder;
    let fresh = [SourceText::new(folder.read_source(&new)?, Origin::BesideGame)];
    let needs_old = |name: &String| {
        let Ok(file) = folder.read(Kind::Game, name) else { return false };
        let game = Document::read(file, &|_| None);
        game.sources.iter().any(|it| {
            file_taken(&game, it, before).as_deref() == Some(old)
                && file_taken(&game, it, &fresh).is_none()
        })
    };
    let others = Vec::from_iter(
        folder.names(Kind::Game).into_iter().filter(|it| *it != draft.name).filter(needs_old),
    );
    if !others.is_empty() {
        let said =
            format!("this game now cites `{new}`; `{old}` is kept for {}", list_of(&others, "and"));
        return Ok((new, said));
    }
    let kept = folder.put_away(Kind::Source, old)?;
    let name = if old.ends_with(".txt") {
        folder.rename(Kind::Source, &new, old).map(|()| old.into())?
    } else {
        new
    };
    Ok((name, format!("the text is replaced; the old one is kept as `{TEXTS_FOLDER}/{kept}`")))
}

/// As it will be read from its file.
fn pasted(folder: &Folder, added: &AddSource) -> Result<Text, Problem> {
    let text = folder.host.read_source(&format!("{}.txt", added.name), added.text.as_bytes());
    text.map_err(|it| it.in_reading("the text"))
}
