//! The handlers, with no server and no disk.

use super::*;
use crate::view::html::Kit;
use serde_json::{Value, json};

mod carrying;

const DASH: &str = include_str!("../../tests/suite/workbench/dash.game");
/// `game "Нарды"` in Windows-1251.
const NARDY: &[u8] = b"game \"\xCD\xE0\xF0\xE4\xFB\"\r\nplayers 2\r\n";

struct Bare;

impl Host for Bare {
    fn kit(&self) -> Result<Kit, Problem> {
        Ok(Kit { player: "<p>@GAME@</p><p>@CORE@</p>".into(), core: b"core".into() })
    }
}

struct Page {
    files: Memory,
    workbench: Workbench,
}

impl Page {
    /// With one file, `a.game`.
    fn with(game: impl AsRef<[u8]>) -> Page {
        let files = Memory::default();
        files.write(Shelf::Games, "a.game", game.as_ref()).unwrap();
        Page {
            workbench: Workbench::new(Box::new(files.clone()), Box::new(Bare), None).unwrap(),
            files,
        }
    }

    fn send(&self, route: Route, question: Value) -> Result<Reply, Problem> {
        self.workbench.answer(route, question.to_string().as_bytes())
    }

    #[track_caller]
    fn ask(&self, route: Route, question: Value) -> Value {
        self.send(route, question).unwrap().json
    }

    fn open(&self) -> Value {
        self.ask(Route::Open, json!({ "kind": "game", "name": "a.game" }))
    }

    fn save(&self, text: &str, version: &Value) -> Result<(), Problem> {
        let game = json!({ "kind": "game", "name": "a.game", "text": text, "version": version });
        self.send(Route::Save, game).map(drop)
    }

    fn saved(&self) -> Vec<u8> {
        self.files.read(Shelf::Games, "a.game", usize::MAX).unwrap()
    }

    /// Opens and saves what a browser has kept, as the page does.
    fn save_kept(&self, text: &str, version: &str) -> Result<(), Cause> {
        let kept = json!({ "name": "a.game", "text": text, "version": version });
        let kept = self.ask(Route::Restore, kept);
        self.save(kept["text"].as_str().unwrap(), &kept["version"]).map_err(|it| it.cause)
    }
}

fn draft(text: &str) -> Value {
    json!({ "name": "draft.game", "text": text })
}

#[test]
fn a_game_is_listed_built_on_and_played() {
    let page = Page::with(DASH);
    assert_eq!(page.ask(Route::Folder, json!({}))["games"], json!(["a.game"]));
    let errors = |text| page.ask(Route::Inspect, draft(text))["tally"]["errors"].clone();
    assert_eq!(errors("based on \"a.game\""), 0);
    assert_ne!(errors("based on \"b.game\""), 0);
    let game = json!({ "seed": 1, "record": "", "agents": ["human", "human"] });
    let question = json!({ "draft": draft(DASH), "match": game, "act": { "do": "throw" } });
    assert_eq!(page.ask(Route::Play, question)["waits"], "move");
}

#[test]
fn a_text_is_read_again_when_it_changes() {
    let page = Page::with(DASH);
    let game = format!("source s \"S\" containing \"Two children\"\n{DASH}");
    let is_found = |text: &str| {
        page.files.write(Shelf::Texts, "s.txt", text.as_bytes()).unwrap();
        page.ask(Route::Inspect, draft(&game))["sources"][0]["marked"].is_string()
    };
    assert_eq!(["Two children run.", "Six children run."].map(is_found), [true, false]);
}

#[test]
fn a_hint_names_the_pages_own_controls() {
    let game =
        format!("source s \"S\" containing \"Two children\"\nbank throws [s \"run\"]\n{DASH}");
    let findings = Page::with(DASH).ask(Route::Inspect, draft(&game))["findings"].to_string();
    assert!(findings.contains("opening it under Source") && !findings.contains("--"), "{findings}");
}

#[test]
fn a_comparison_is_a_chore_for_the_host() {
    let page = Page::with(DASH);
    let start = || {
        page.send(Route::Begin, json!({ "task": "compare", "draft": draft(DASH), "games": 20 }))
            .unwrap()
    };
    let follow = |job: &Value| page.send(Route::Follow, json!({ "job": job, "cancel": false }));
    let Reply { json, chore } = start();
    assert_eq!(follow(&json["job"]).unwrap().json["done"], 0);
    chore.unwrap()();
    assert!(follow(&json["job"]).unwrap().json["view"].as_str().unwrap().contains("exact"));

    let Reply { json, chore } = start();
    drop(chore);
    assert_eq!(follow(&json["job"]).err().unwrap().cause, Cause::Bug);
}

#[test]
fn no_name_with_a_path_in_it_reaches_the_files() {
    let page = Page::with(DASH);
    for name in ["../b.game", "..\\b.game"] {
        page.files.write(Shelf::Games, name, DASH.as_bytes()).unwrap();
        assert!(page.send(Route::Open, json!({ "kind": "game", "name": name })).is_err());
        let based = draft(&format!("based on \"{name}\""));
        assert_ne!(page.ask(Route::Inspect, based)["tally"]["errors"], 0);
    }
}

#[test]
fn a_game_is_saved_in_its_own_encoding_or_not_at_all() {
    let page = Page::with(NARDY);
    let opened = page.open();
    assert_eq!(opened["text"], "game \"Нарды\"\nplayers 2\n");
    assert_eq!(page.workbench.answer(Route::Decode, NARDY).unwrap().json["text"], opened["text"]);

    let refused = page.save("game \"Нарды 双六\"\n", &opened["version"]).unwrap_err();
    assert!(refused.message.ends_with("windows-1251, which has no `双`"), "{refused}");
    assert_eq!(page.saved(), NARDY);
    page.save("game \"Нарды\"\nplayers 2\npieces 15\n", &opened["version"]).unwrap();
    assert_eq!(page.saved(), [NARDY, b"pieces 15\r\n"].concat());
}

#[test]
fn a_game_with_malformed_bytes_is_not_saved_over() {
    let bytes = b"\xEF\xBB\xBF# caf\xE9\n";
    let page = Page::with(bytes);
    let opened = page.open();
    let text = format!("{}players 2\n", opened["text"].as_str().unwrap());
    assert_eq!(page.save(&text, &opened["version"]).unwrap_err().cause, Cause::Refused);
    assert_eq!(page.saved(), bytes);
}

/// Each version is the one that release 1.0 gave for the file.
#[test]
fn unsaved_text_from_the_first_release_is_saved_unless_its_file_has_changed() {
    let cases: [(&[u8], &str, &str); 4] = [
        (b"game \"Caf\xC3\xA9\"\n", "game \"Café\"\n", "40cb5b7cb6bdaaa5"),
        (b"game \"Caf\xE9\"\n", "game \"Café\"\n", "40cb5b7cb6bdaaa5"),
        (b"game \"\xCD\xE0\xF0\xE4\xFB\"\n", "game \"Íàðäû\"\n", "0ae83f5576d7664e"),
        (b"# caf\xC3\xA9\n# th\xE9\n", "# café\n# thé\n", "b3a9843d93ccaa0d"),
    ];
    assert_eq!(Page::with(cases[0].0).open()["version"], cases[0].2);
    for (bytes, as_read, version) in cases {
        let (page, unsaved) = (Page::with(bytes), format!("{as_read}players 3\n"));
        assert_eq!(page.save_kept(&unsaved, version), Ok(()), "{as_read}");
        assert_eq!(page.saved(), [bytes, b"players 3\n"].concat());

        let changed = [bytes, b"# theirs\n"].concat();
        let page = Page::with(&changed);
        assert_eq!(page.save_kept(&unsaved, version), Err(Cause::Conflict), "{as_read}");
        assert_eq!(page.saved(), changed);
    }
}
