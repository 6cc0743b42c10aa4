//! Completion, quick fixes and formatting.

use super::*;

#[test]
fn a_completion_takes_the_place_of_what_is_typed() {
    in_every_way(|editor, saved| {
        let line = "forbid landing in étapes or landing in ét";
        editor.type_in("a.game", &saved(&format!("{GAME}{line}\n")));
        let items = editor.ask("completion", "a.game", line)["items"].take();
        assert_eq!(
            (&items[0]["label"], &items[0]["documentation"]),
            (&json!("étapes"), &json!("A set of spaces."))
        );
        let text = editor.edited("a.game", &json!([items[0]["textEdit"]]));
        assert_eq!(text, saved(&format!("{GAME}{line}apes\n")));
    });
}

#[test]
fn a_hint_is_a_quick_fix_that_keeps_the_line_endings() {
    in_every_way(|editor, saved| {
        let edits = |fixes: &Value| {
            fixes[0]["edit"]["changes"].as_object().unwrap().values().next().unwrap().clone()
        };
        editor.type_in("a.game", &saved(&GAME.replace("when own horses", "when own horsse")));
        let fixes = editor.ask("codeAction", "a.game", "forbid");
        assert_eq!(fixes[0]["title"], "Write `horses`");
        assert_eq!(editor.edited("a.game", &edits(&fixes)), saved(GAME));
        assert_eq!(editor.ask("codeAction", "a.game", "win"), json!([]));

        editor.type_in("a.game", &saved("game \"🎲\"\n"));
        let fixes = editor.ask("codeAction", "a.game", "game");
        let text = editor.edited("a.game", &edits(&fixes));
        let plain = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        assert!(plain.lines().count() > 3 && text == saved(&plain), "{text:?}");
        assert!(editor.check("a.game", &text).iter().all(|it| it["severity"] != 1));
    });
}

#[test]
fn a_fix_names_the_version_that_it_is_for() {
    let able = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let mut editor = Editor::able(with_notes(), able);
    let version = editor.type_in("a.game", &GAME.replace("when own horses", "when own horsse"));
    let change =
        editor.ask("codeAction", "a.game", "forbid")[0]["edit"]["documentChanges"][0].take();
    assert_eq!(change["textDocument"]["version"], version);
    assert_eq!(editor.edited("a.game", &change["edits"]), GAME);
}

#[test]
fn formatting_does_what_fmt_does() {
    let untidy = GAME.replace(" = ", "=").replace("game ", "  game   ");
    for untidy in [untidy.replace("\n\n", "\n\n\n\n"), untidy] {
        let folder = Folder::new().with("a.game", &untidy);
        assert_eq!(folder.run(&["fmt", "a.game"]).code, 0);
        let tidy = folder.read("a.game");
        assert_ne!(tidy, untidy);
        in_every_way(|editor, saved| {
            editor.type_in("a.game", &saved(&untidy));
            let edits = editor.ask("formatting", "a.game", "game");
            assert_eq!(editor.edited("a.game", &edits), saved(&tidy));
            editor.type_in("a.game", &saved(&tidy));
            assert_eq!(editor.ask("formatting", "a.game", "game"), json!([]));
        });
    }
}

#[test]
fn a_game_with_a_line_that_cannot_be_read_is_not_formatted() {
    let mut editor = Editor::new(Folder::new());
    editor.type_in("a.game", "players   2\nbored\n");
    let game = json!({ "textDocument": { "uri": editor.uri("a.game") } });
    let refusal = editor.request("textDocument/formatting", game).unwrap_err();
    assert!(refusal.message.starts_with("not formatted: line 2: "), "{}", refusal.message);
}
