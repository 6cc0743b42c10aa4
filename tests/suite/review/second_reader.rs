//! The page that is sent to a second reader, and the answers that come back.

use super::{GAME, all, audit, folder, questions, rule, true_answer, with};
use crate::run::{Folder, Output};
use serde_json::{Value, json};

fn page(game: &str) -> String {
    let folder = folder(game);
    assert_eq!(folder.run(&["review", "dash.game", "--page", "page.html"]).code, 0);
    folder.read("page.html")
}

/// What the page would save for a reader who follows the true game.
fn returned(folder: &Folder) -> Value {
    let given = |question: &Value| {
        let answer = &question["answers"][true_answer(question)? - 1];
        Some(
            json!({ "key": "", "question": question["asks"], "says": answer["says"], "example": answer["example"] }),
        )
    };
    let answers = Vec::from_iter(questions(folder, &[]).iter().filter_map(given));
    json!({ "astragal_answers": 1, "game": "Dash", "reader": "a reader", "answers": answers })
}

fn take_in(folder: Folder, answers: &str) -> (Folder, Output) {
    let folder = folder.with("answers.json", answers);
    let output = folder.run(&["review", "dash.game", "--answers", "answers.json"]);
    (folder, output)
}

#[test]
fn the_page_shows_no_rule_and_keeps_text_as_text() {
    let page = page(&with("\"Dash\"", "\"<b>Dash</script>\""));
    assert!(page.contains("<mark>A man that is hit starts again</mark>"));
    for words in [
        "send victim",
        "by landing",
        "throw again on",
        "as_written",
        "<b>",
        "http://www.w3.org/1999",
    ] {
        assert!(!page.contains(words), "{words}");
    }
}

#[test]
fn answers_that_agree_review_the_game_under_the_readers_name() {
    let folder = folder(GAME);
    let answers = returned(&folder).to_string();
    let (folder, output) = take_in(folder, &answers);
    assert!(output.code == 0 && output.stdout.contains(" 0 against it, 0 left open"), "{output}");
    assert_eq!(audit(&folder, &["--reviewed"])["ok"], true);
    assert_eq!(rule(&folder, "capture")["readers"], json!(["a reader"]));

    let once = folder.read("dash.game");
    assert_eq!(take_in(folder, &answers).0.read("dash.game"), once);
}

#[test]
fn a_disagreement_is_shown_and_fails_the_check_but_changes_no_rule() {
    let game = with("send victim", "send piece");
    let folder = folder(&game);
    let answers = returned(&folder).to_string();
    let (folder, output) = take_in(folder, &answers);
    insta::assert_snapshot!(output);
    assert!(folder.read("dash.game").starts_with(&game));
    assert_eq!(rule(&folder, "capture")["standing"], "contradicted");
}

#[test]
fn only_examples_come_back_into_the_file() {
    let mut answers = returned(&folder(GAME));
    let example = all(&answers["answers"], "example")[0].as_str().unwrap().to_owned();
    let unusable =
        [json!("pieces 9"), json!(format!("{example}\npieces 9")), json!(""), Value::Null];
    answers["answers"] =
        unusable.map(|it| json!({ "key": "", "question": "", "says": "", "example": it })).into();
    let (folder, output) = take_in(folder(GAME), &answers.to_string());
    assert!(output.code == 1 && output.stdout.contains("4 left open"), "{output}");
    assert_eq!(folder.read("dash.game"), GAME);
}

#[test]
fn other_files_are_refused_with_a_place() {
    let answers = returned(&folder(GAME)).to_string();
    let refusals = [
        (answers[..answers.len() / 2].to_owned(), "not the answers of a review"),
        (String::new(), "not the answers of a review"),
        (answers.replace("\"Dash\"", "\"Ferry\""), "are for Ferry"),
        (answers.replace("a reader", " "), "bear no name"),
        (answers.replace("answers\":1", "answers\":2"), "version"),
    ];
    for (text, words) in refusals {
        let (folder, output) = take_in(folder(GAME), &text);
        assert!(
            output.stderr.contains(words) && output.stderr.contains("answers.json:1:"),
            "{output}"
        );
        assert_eq!(folder.read("dash.game"), GAME);
    }
}
