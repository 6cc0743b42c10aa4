//! `astragal cite`, and what a game says of itself and its sources.

use crate::run::Folder;

const GAME: &str = include_str!("version_1/cited.game");

fn run(game: &str, args: &[&str]) -> String {
    let output =
        Folder::new().with("a.game", game).run(&[&args[..1], &["a.game"], &args[1..]].concat());
    output.stdout.replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

#[test]
fn references_are_written_in_three_ways() {
    let csl: serde_json::Value = serde_json::from_str(&run(GAME, &["cite", "--json"])).unwrap();
    let (text, bibtex) = (run(GAME, &["cite"]), run(GAME, &["cite", "--format", "bibtex"]));
    insta::assert_snapshot!(format!("{text}\n{bibtex}\n{csl:#}"));
}

#[test]
fn the_reference_names_the_rules_that_were_chosen() {
    let own = |args: &[&str]| run(GAME, args).lines().next().unwrap().to_owned();
    let (usual, other) = (own(&["cite"]), own(&["cite", "--reading", "end=exact"]));
    let fingerprint = |text: &str| text.split("rules: ").nth(1).unwrap()[..16].to_owned();
    assert!(other.contains("end=exact") && fingerprint(&usual) != fingerprint(&other));
    let page = run(GAME, &["report", "--games", "10"]);
    let last = page.rsplit("<section").next().unwrap();
    assert!(
        last.contains("References")
            && last.contains(&fingerprint(&usual))
            && last.contains("Marsh &amp; Fen")
    );
}

#[test]
fn an_authors_words_cannot_end_a_bibtex_entry() {
    let game = GAME.replace("Of Reeds", r"} @x{ \input 5% $_#").replace("reeds.pdf\"\n", "a}b\"\n");
    let bibtex = run(&game, &["cite", "--format", "bibtex"]);
    assert!(
        bibtex.contains(r"\textbraceright{} @x\textbraceleft{} \textbackslash{}input 5\% \$\_\#"),
        "{bibtex}"
    );
    assert!(bibtex.contains("a%7Db") && bibtex.matches('{').count() == bibtex.matches('}').count());
}

#[test]
fn the_note_of_a_missing_text_says_where_to_get_it() {
    assert!(run(GAME, &["check"]).contains("get Vole 1880 from https://example.org/reeds.pdf"));
}

#[test]
fn a_line_that_could_be_the_sources_or_the_games_is_questioned() {
    let stray = GAME.replace(
        "\n  address \"https://example.org/reeds",
        "\naddress \"https://example.org/reeds",
    );
    let stray = stray.replace("address \"https://example.org/cited\"\n", "");
    assert!(run(&stray, &["check"]).contains("this is read as the game's, not that of `vole`"));
    assert!(!run(GAME, &["check"]).contains("misplaced"));
}
