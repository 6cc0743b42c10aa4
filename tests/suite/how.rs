//! `astragal how`

use crate::run::astragal;

fn titles(sentence: &str) -> Vec<String> {
    let found = astragal(&["how", sentence, "--json"]).json();
    let recipes = found["recipes"].as_array().unwrap().iter();
    recipes.map(|it| it["title"].as_str().unwrap().into()).collect()
}

#[test]
fn a_rule_is_found_in_words_that_the_cookbook_does_not_use_for_it() {
    let cases = [
        ("whoever kills a horse casts once more, as an extra turn", "A capture earns a throw"),
        ("Doublets count twice", "Each die is a move, and doubles are played twice"),
        ("nobody bears off till every checker is home", "Only when all are home"),
        ("pawns in a sanctuary are immune", "Sending an enemy back, except from safe spaces"),
    ];
    for (sentence, title) in cases {
        assert_eq!(titles(sentence).first().map(String::as_str), Some(title), "{sentence}");
    }
}

#[test]
fn the_statements_are_those_for_a_file_of_ones_own() {
    let found = astragal(&["how", "--json", "the", "lower", "die", "alone", "is", "played"]).json();
    let statements = serde_json::json!(["dice 2: 1 to 6", "throw any = lowest"]);
    assert_eq!(found["recipes"][0]["statements"], statements);
}

#[test]
fn it_says_when_nothing_is_near() {
    let long = "é\u{1b}ß ".repeat(5000);
    for sentence in ["the weather is fine today", "the bishop moves diagonally", "", "?", &long] {
        assert_eq!(titles(sentence), [""; 0], "{sentence}");
        assert!(astragal(&["how", sentence]).stdout.starts_with("No recipe is near"));
    }
}
