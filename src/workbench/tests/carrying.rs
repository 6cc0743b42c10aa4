//! Archives, links and the page to send.

use super::*;
use crate::{Choices, Game, GameFile, files::archive, syntax::bare};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::{Compression, read::ZlibEncoder};
use std::io::Read;

fn import(page: &Page, name: &str, bytes: &[u8]) -> Result<Value, Problem> {
    Ok(page.workbench.answer(Route::Import, &[name.as_bytes(), b"\n", bytes].concat())?.json)
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    archive::pack(&Vec::from_iter(files.iter().map(|it| (it.0.into(), it.1.into())))).unwrap()
}

fn paths(page: &Page) -> Vec<String> {
    let files = page.ask(Route::Files, json!({}));
    files.as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap().into()).collect()
}

#[test]
fn an_archive_keeps_every_byte_and_can_be_added_twice() {
    let page = Page::with(NARDY);
    page.files.put(Shelf::Texts, "записки.pdf", b"%PDF-\xFF\0".into());
    page.files.put(Shelf::Games, "a.record", b"astragal record 1\r\n".into());
    page.files.put(Shelf::Games, "a.game~", b"a backup".into());
    let unsaved = json!({ "unsaved": [["a.game", "one"], ["a.game", "two"], ["b", "three"]] });
    let packed = page.ask(Route::Pack, unsaved);
    let packed = BASE64_STANDARD.decode(packed["bytes"].as_str().unwrap()).unwrap();
    let other = Page::with(NARDY);
    for left in [Value::Null, json!("you have it already")] {
        assert_eq!(import(&other, "all.zip", &packed).unwrap()[0]["left"], left);
        let games = ["a-unsaved-2.game", "a-unsaved.game", "a.game", "b.game"];
        assert_eq!(paths(&other), [&games[..], &["a.record", "sources/записки.pdf"]].concat());
    }
    assert_eq!(other.files.take(Shelf::Texts, "записки.pdf").unwrap(), b"%PDF-\xFF\0");
    assert_eq!(other.saved(), NARDY);
}

#[test]
fn a_folder_that_a_person_zipped_is_taken_in_without_its_litter() {
    let page = Page::with(DASH);
    let files: [(&str, &[u8]); 7] = [
        ("Work/a.game", b"players 3"),
        ("Work\\sources\\notes.txt", b"Notes."),
        ("../../up.game", b"players 2"),
        ("Work/picture.game", b"\x89PNG\r\n\x1a\n\0\0"),
        ("Work/plan.txt", b"To do."),
        ("Work/.DS_Store", b"\0"),
        ("__MACOSX/Work/._a.game", b"\0"),
    ];
    let said = import(&page, "Work.ZIP", &zip(&files)).unwrap();
    assert_eq!(paths(&page), ["a-2.game", "a.game", "up.game", "sources/notes.txt"]);
    assert_eq!(page.saved(), DASH.as_bytes());
    let left = said.as_array().unwrap().iter().filter(|it| it["left"].is_string());
    assert_eq!(Vec::from_iter(left.map(|it| &it["path"])), ["Work/picture.game", "Work/plan.txt"]);
}

#[test]
fn a_file_that_is_no_text_or_has_a_path_for_a_name_is_refused() {
    let page = Page::with(DASH);
    assert!(import(&page, "photo.png", b"\x89PNG\r\n\x1a\n\0\0").is_err());
    assert!(import(&page, "../b.game", b"players 2").is_err());
    assert_eq!(paths(&page), ["a.game"]);
}

fn follow(page: &Page, link: &str) -> Result<Value, Problem> {
    let parts = Vec::from_iter(link.split('&').filter_map(|it| it.split_once('=')));
    Ok(page.send(Route::Arrive, json!({ "parts": parts, "unsaved": {} }))?.json)
}

fn arrive(page: &Page, name: &str, packed: &str) -> Result<Value, Problem> {
    follow(page, &format!("name={name}&text={packed}"))
}

#[test]
fn a_link_says_which_of_its_choices_are_not_honoured() {
    let page = Page::with(DASH);
    let came = follow(&page, "players=3&reading=finish=exact&view=play&game=tugea").unwrap();
    assert_eq!(came["choices"], json!({ "players": 3, "readings": { "finish": "exact" } }));
    assert_eq!(came["unmet"], json!([]));
    assert_eq!(
        follow(&page, "players=2&reading=finish=pass&game=tugea").unwrap()["unmet"],
        json!([])
    );
    for part in [
        "reading=finish=ex",
        "reading=finish",
        "reading=no=exact",
        "players=99",
        "players=0",
        "players=two",
        "readng=finish=exact",
    ] {
        let came = follow(&page, &format!("game=tugea&{part}")).unwrap();
        assert_eq!(came["unmet"], json!([part]));
        assert_eq!(came["choices"], json!({ "players": null, "readings": {} }));
    }
    assert!(follow(&page, "game=Tugea.").unwrap_err().hint.contains("`tugea`"));
    assert!(follow(&page, "name=mine").unwrap_err().message.contains("cut short"));
}

#[test]
fn a_link_of_the_first_form_is_read() {
    let came = arrive(
        &Page::with(DASH),
        "../<My> game",
        "eJxLT8xNVVC6MPfChosNF7Zc7FbiSkosTk1RyM9TSEstKqrkAgAJlQ51",
    )
    .unwrap();
    assert_eq!(
        [&came["key"], &came["text"]],
        ["file/my-game.game", "game \"Нарды\"\nbased on ferry\n"]
    );
}

#[test]
fn a_link_is_refused_if_it_swells_or_cannot_be_whole() {
    let (page, mut packed) = (Page::with(DASH), vec![]);
    ZlibEncoder::new(&[b'#'; 2 << 20][..], Compression::fast()).read_to_end(&mut packed).unwrap();
    assert!(arrive(&page, "big", &BASE64_URL_SAFE_NO_PAD.encode(packed)).is_err());

    let link = page.ask(Route::Link, json!({ "name": "a.game", "text": DASH }));
    let whole = link["text"].as_str().unwrap();
    assert_eq!(arrive(&page, "a", whole).unwrap()["isNew"], false);
    assert!((0..whole.len()).all(|end| arrive(&page, "a", &whole[..end]).is_err()));

    let refusal = |text: &str| {
        page.send(Route::Link, json!({ "name": "b.game", "text": text })).err().unwrap().message
    };
    assert!(refusal("based on \"a.game\"").contains("cannot carry `a.game`"));
    let long = String::from_iter((0..9000u64).map(|it| format!("# {}\n", it.pow(4))));
    assert!(refusal(&long).contains("too long"));
}

#[test]
fn every_bundled_game_is_the_same_when_bare_and_quotes_nothing() {
    for name in Game::bundled_names() {
        let whole = GameFile::bundled(name).unwrap().document;
        let text = bare(&whole.tree);
        let file = GameFile::new("it.game", &text).document;
        let options = whole.readings.iter().flat_map(|reading| {
            reading.options.iter().map(|it| Choices::default().with(&reading.name, &it.name))
        });
        for choices in options.chain([Choices::default()]) {
            let [one, other] =
                [&whole, &file].map(|it| it.rules(&choices).ok().map(|it| it.fingerprint));
            assert_eq!(one, other, "{name}:\n{text}");
        }
        assert!(file.errors.is_empty() && !text.contains(['[', '#']), "{name}:\n{text}");
        assert!(
            file.example_titles.len() <= file.base.iter().map(|it| it.example_titles.len()).sum()
        );
    }
}
