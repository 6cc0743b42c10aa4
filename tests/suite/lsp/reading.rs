//! Hover, going to a place, and colours.

use super::*;

const PASSAGE: &str = "Élodie says that each child has two *horses";

#[test]
fn a_hover_gives_the_english_and_the_passage_and_claims_no_more() {
    let able =
        json!({ "textDocument": { "hover": { "contentFormat": ["markdown", "plaintext"] } } });
    let notes = NOTES.replace("each child", "each <b>child</b> [x](y)");
    let mut editor = Editor::able(Folder::new().with("sources/notes.txt", notes), able);
    editor.type_in("a.game", &GAME.replace("pieces 2", "pieces 5"));
    insta::assert_snapshot!(editor.hover("a.game", "pieces 5 hor"));

    let mut plain = Editor::new(with_notes());
    plain.type_in("a.game", GAME);
    assert!(plain.hover("a.game", "pieces 2").contains(PASSAGE));
    assert!(plain.hover("a.game", "all own hor").contains("Given by: pieces 2 horses"));
}

#[test]
fn a_passage_that_was_not_found_is_not_shown_or_gone_to() {
    let mut editor = Editor::new(with_notes());
    for (right, wrong, said) in [
        ("Élodie ... horses", "Élodie ... donkeys", "in which the passage was not found"),
        ("from the pier", "from the quay", "whose text is not at hand"),
        ("\"Élodie ... horses\"", "p. 3", "with no words to look up"),
    ] {
        editor.type_in("a.game", &GAME.replace(right, wrong));
        let hover = editor.hover("a.game", "pieces 2");
        assert!(hover.ends_with(&format!("Cited from notes, {said}.")), "{hover}");
        assert_eq!(editor.ask("definition", "a.game", "horses [notes "), json!([]));
    }
}

#[test]
fn a_name_leads_to_where_it_is_given_and_a_citation_to_its_passage() {
    in_every_way(|editor, saved| {
        editor.type_in("a.game", &saved(GAME));
        for (caret, file, words, line) in [
            ("horses in ét", "a.game", "étapes", 8),
            ("all own hor", "a.game", "horses", 10),
            ("horses [no", "a.game", "notes", 1),
            ("\"Élodie ..", "notes.txt", PASSAGE, 2),
            ("source no", "notes.txt", "", 0),
        ] {
            let (path, found) = editor.go("a.game", caret);
            assert_eq!((path.ends_with(file), found.trim_end_matches(['*', '.'])), (true, words));
            assert_eq!(
                editor.ask("definition", "a.game", caret)[0]["range"]["start"]["line"],
                line
            );
        }
    });
}

#[test]
fn a_text_that_an_editor_would_show_otherwise_is_gone_to_in_a_copy() {
    let western = encoding_rs::WINDOWS_1252.encode(&NOTES.replace('🎲', "")).0.into_owned();
    let page =
        format!("<html><body>\n\n\n<p>{}</p></body></html>", NOTES.replace("\n\n", "</p><p>"));
    for (name, bytes, is_copied) in [
        ("notes.txt", NOTES.replace('\n', "\r\n").into_bytes(), false),
        ("notes.txt", format!("\u{FEFF}{NOTES}").into_bytes(), false),
        ("notes.txt", format!("\u{FEFF}{}", NOTES.replace("\n\n", ". ")).into_bytes(), true),
        ("notes.txt", NOTES.replace('\n', "\r").into_bytes(), true),
        ("notes.txt", western, true),
        ("notes.html", page.into_bytes(), true),
    ] {
        let mut editor = Editor::new(Folder::new().with(&format!("sources/{name}"), bytes));
        editor.type_in("a.game", GAME);
        let (path, words) = editor.go("a.game", "\"Élodie ..");
        assert_eq!(words.trim_end_matches(['*', '.']), PASSAGE);
        assert_eq!(!path.starts_with(editor.folder.path()), is_copied, "{path:?}");
        assert_eq!(path.metadata().unwrap().permissions().readonly(), is_copied);
        assert_eq!(path.extension().unwrap(), "txt");
    }
}

#[test]
fn what_is_built_in_is_gone_to_in_a_copy() {
    let ferry = std::fs::read_to_string(crate::run::game_path("ferry")).unwrap();
    // A namesake beside the game is not its base.
    let mut editor = Editor::new(Folder::new().with("ferry.game", &ferry));
    let track = ferry.lines().find_map(|it| it.strip_prefix("track ")?.split(' ').next()).unwrap();
    editor.type_in("a.game", &format!("based on ferry\nsafe {track}\n"));
    let (path, word) = editor.go("a.game", track);
    assert!(path.ends_with("ferry.game") && !path.starts_with(editor.folder.path()));
    assert_eq!(word, track);

    editor.type_in("ferry.game", &ferry);
    let cited = ferry.lines().find(|it| it.starts_with("board") && it.contains('"')).unwrap();
    let (before, quoted) = cited.split_once('"').unwrap();
    let (path, words) = editor.go("ferry.game", &format!("{before}\""));
    assert!(path.metadata().unwrap().permissions().readonly());
    assert!(words.starts_with(quoted.split([' ', '"']).next().unwrap()), "{words}");
}

#[test]
fn tokens_cover_their_own_words() {
    in_every_way(|editor, saved| {
        editor.type_in(
            "a.game",
            &saved("about \"é🎲\" # 🎲\n\n  spaces é = 3 [assumed: \"🎲\"] # why\n"),
        );
        let data = editor.ask("semanticTokens/full", "a.game", "why")["data"].take();
        let types = &editor.offer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
        let (mut line, mut start, mut shown) = (0, 0, vec![]);
        for token in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
            (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
            let at = |character| json!({ "line": line, "character": character });
            let words = editor
                .text_in("a.game", &json!({ "start": at(start), "end": at(start + token[2]) }));
            shown.push(format!("{}<{words}>", types[token[3]].as_str().unwrap()));
        }
        assert_eq!(
            shown.join(" "),
            "keyword<about> string<\"é🎲\"> comment<# 🎲> keyword<spaces> variable<é> number<3> \
            macro<[assumed: \"🎲\"]> comment<# why>"
        );
    });
}
