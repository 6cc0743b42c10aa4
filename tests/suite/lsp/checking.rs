//! Diagnostics.

use super::*;
use std::fs;

#[test]
fn a_mistake_is_underlined_however_the_text_is_saved_and_counted() {
    in_every_way(|editor, saved| {
        assert_eq!(editor.check("a.game", &saved(GAME)), [] as [Value; 0]);
        for (wrong, text) in [
            ("horsse", GAME.replace("when own horses", "when own horsse")),
            ("ntoes", format!("set aside \"é🎲\" [ntoes p. 1]\n{GAME}")),
        ] {
            let found = editor.check("a.game", &saved(&text));
            assert_eq!(codes(&found), ["unknown-name"]);
            assert_eq!(editor.text_in("a.game", &found[0]["range"]), wrong);
            assert!(found[0]["message"].as_str().unwrap().contains("\nhint: did you mean"));
        }
    });
}

#[test]
fn a_burst_is_checked_at_its_end_and_closing_clears() {
    let mut editor = Editor::new(with_notes());
    let versions =
        Vec::from_iter((0..100).map(|it| editor.type_in("a.game", &format!("bored {it}"))));
    let all = std::iter::repeat_with(|| editor.published("a.game"));
    let earlier = all.take_while(|it| it["version"] != versions[99]).count();
    assert!(earlier < 20, "{earlier} texts were checked for nothing");
    editor.close("a.game");
    assert_eq!(editor.published("a.game")["diagnostics"], json!([]));
}

#[test]
fn a_finding_in_a_text_is_shown_on_its_source() {
    let more = "Whoever lands on a rival sends that horse back to the start.";
    let mut editor =
        Editor::new(Folder::new().with("sources/notes.txt", format!("{NOTES}\n{more}\n")));
    let found = editor.check("a.game", GAME);
    assert_eq!(codes(&found), ["uncited-passage"]);
    assert_eq!(
        (&*editor.text_in("a.game", &found[0]["range"]), &found[0]["severity"]),
        ("notes", &json!(3))
    );
    assert!(found[0]["message"].as_str().unwrap().contains("in notes.txt, line 5: “Whoever lands"));
    let (path, words) = editor.follow(&found[0]["relatedInformation"][0]["location"]);
    assert_eq!(
        (path, words.trim_end_matches('.')),
        (editor.folder.path().join("sources/notes.txt"), more.trim_end_matches('.'))
    );
}

#[test]
fn a_base_is_read_from_its_buffer_while_it_is_open() {
    let mut editor = Editor::new(with_notes().with("base.game", GAME));
    let errors = |editor: &mut Editor| {
        let mut found = editor.published("a.game")["diagnostics"].as_array().unwrap().clone();
        found.retain(|it| it["severity"] == 1);
        found
    };
    editor.type_in("a.game", "game \"Child\"\nbased on \"base.game\"\n");
    assert_eq!(errors(&mut editor).len(), 0);
    editor.type_in("base.game", GAME);
    assert_eq!(errors(&mut editor).len(), 0);

    let wrong = GAME.replace("when own horses", "when own horsse");
    editor.type_in("base.game", &wrong);
    let found = errors(&mut editor);
    assert_eq!(editor.text_in("a.game", &found[0]["range"]), "based on \"base.game\"");
    assert_eq!(editor.follow(&found[0]["relatedInformation"][0]["location"]).1, "horsse");
    assert_eq!(editor.ask("codeAction", "a.game", "based"), json!([]), "the fix is for the base");

    editor.close("base.game");
    assert_eq!(errors(&mut editor).len(), 0);
    fs::write(editor.folder.path().join("base.game"), wrong).unwrap();
    editor.notify(
        "textDocument/didSave",
        json!({ "textDocument": { "uri": editor.uri("base.game") } }),
    );
    assert_eq!(codes(&errors(&mut editor)), ["unknown-name"]);
}

#[test]
fn a_text_is_read_again_only_when_its_file_changes() {
    let able = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::able(Folder::new(), able);
    let missing = editor.check("a.game", GAME);
    assert_eq!(codes(&missing), ["unverified"]);
    assert!(!missing[0]["message"].as_str().unwrap().contains("--source"));
    assert_eq!(editor.unasked[0].0, "client/registerCapability");

    let path = editor.folder.path().join("sources/notes.txt");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, NOTES).unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.published("a.game")["diagnostics"], json!([]));

    // With its size and its time as they were, nothing shows that it has changed.
    let written = path.metadata().unwrap().modified().unwrap();
    let date =
        |time| fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    fs::write(&path, NOTES.replace("two", "six")).unwrap();
    date(written);
    assert_eq!(editor.check("a.game", GAME).len(), 0);
    date(written + std::time::Duration::from_secs(5));
    assert!(editor.check("a.game", GAME).iter().any(|it| it["severity"] == 1));
}

#[test]
fn a_game_need_not_be_saved_or_plainly_named() {
    let folder = Folder::new().with("tâb [1] 100%/sources/notes.txt", NOTES);
    let mut editor = Editor::new(folder.with("my [é]/sources/notes.txt", NOTES));
    assert_eq!(editor.check("tâb [1] 100%/a #1.game", GAME).len(), 0);
    let unescaped = format!("{}my [é]/a.game", editor.uri(""));
    assert_eq!(editor.check(&unescaped, GAME).len(), 0);
    assert_eq!(codes(&editor.check("untitled:Untitled-1", GAME)), ["unverified"]);

    let folder = Folder::new().with("books/old/notes.txt", NOTES);
    let mut editor = Editor::start(folder, &["--sources", "books"]).initialized(json!({}));
    assert_eq!(editor.check("untitled:Untitled-1", GAME).len(), 0);
    assert!(editor.go("untitled:Untitled-1", "\"Élo").0.ends_with("books/old/notes.txt"));
}
