//! The beginning and the end, and what a client may get wrong.

use super::*;

#[test]
fn it_ends_well_only_after_a_shutdown() {
    let mut editor = Editor::start(Folder::new(), &[]);
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err().code, -32002);
    let mut editor = editor.initialized(json!({}));
    assert_eq!(editor.offer["capabilities"]["positionEncoding"], "utf-16");
    assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err().code, -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(0));

    let mut editor = Editor::new(Folder::new());
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(1));
    assert_eq!(Editor::new(Folder::new()).exit_code(), Some(1));
}

#[test]
fn a_wrong_call_is_told_what_is_wrong() {
    let typed = Folder::new().run_typing(&["lsp"], "help\n");
    assert!(typed.code == 2 && typed.stderr.contains("an editor starts this"), "{typed}");
    let lost = Folder::new().run(&["lsp", "--sources", "nowhere"]);
    assert!(lost.code == 2 && lost.stderr.contains("cannot read the folder"), "{lost}");
}

#[test]
fn a_bad_request_costs_only_its_own_answer() {
    let mut editor = Editor::new(with_notes());
    editor.type_in("a.game", GAME);
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("$/unheard", Value::Null);
    let at = |uri: &str, line: i64| json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": 9999 } });
    let uri = editor.uri("a.game");
    assert_eq!(editor.request("textDocument/rename", at(&uri, 0)).unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", at(&uri, -1)).unwrap_err().code, -32602);
    assert_eq!(editor.request("textDocument/hover", at(&uri, 9999)).unwrap(), Value::Null);
    assert_eq!(editor.request("textDocument/hover", at("untitled:2", 0)).unwrap(), Value::Null);
    assert!(editor.hover("a.game", "all own hor").contains("A kind of piece."));
}

#[test]
fn every_place_of_an_odd_text_has_an_answer() {
    let mut editor = Editor::new(with_notes());
    for text in ["", "\u{FEFF}", "}\r", "é🎲 \"open\r\n[ { {", "safe 1,\n\u{a0}é [notes\n\x1A\n"]
    {
        let found = editor.check("a.game", text);
        assert!(found.iter().all(|it| it["code"].is_string()), "{found:?}");
        let ends = (0..=text.len()).filter(|&it| text.is_char_boundary(it));
        for end in ends.filter(|&it| !text[..it].ends_with('\r') && it > 0) {
            for method in ["hover", "completion", "definition", "codeAction", "semanticTokens/full"]
            {
                editor.ask(method, "a.game", &text[..end]);
            }
        }
    }
}

#[test]
fn copies_are_removed_however_it_ends() {
    let ends: &[fn(&mut Editor)] = &[
        |it| _ = it.request("shutdown", Value::Null),
        |it| _ = it.exit_code(),
        #[cfg(unix)]
        |it| {
            let id = nix::unistd::Pid::from_raw(it.server.id() as i32);
            nix::sys::signal::kill(id, nix::sys::signal::SIGTERM).unwrap();
            // Waiting would close its input, which ends it too.
            while it.server.try_wait().unwrap().is_none() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        },
    ];
    for end in ends {
        let mut editor = Editor::new(Folder::new());
        editor.type_in("a.game", "based on ferry\n");
        let (copy, _) = editor.go("a.game", "based on f");
        end(&mut editor);
        assert!(!copy.parent().unwrap().parent().unwrap().exists(), "{copy:?}");
    }
}
