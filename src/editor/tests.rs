use super::{form::*, *};
use crate::{
    check::{Origin, SourceText, explained},
    cookbook,
    evidence::Text,
    rules::{Choices, Document, Rules, bundled},
    syntax::{File, highlight},
};

const GAME: &str = "game \"Dash\"
source notes \"Notes\" containing \"Two children\"
board line of 8
track path = 1 to 8, off
spaces gates = 3, 6
pieces 2 horses
dice 4 sticks: flat | round
throw tab: 1 flat = 1
throw other = 2
mark tired per piece
counter coins per player
capture by landing: send victim to start
win when all own horses finished

reading ending \"Exact?\" {
  loose default { finish by passing }
  exact { finish exactly }
}
";

fn read(text: &str) -> Document {
    Document::read(File::new("a.game", text), &|_| None)
}

fn offered(line: &str) -> String {
    let text = format!("{GAME}{line}");
    let words = completions(&read(&text), text.len()).words;
    Vec::from_iter(words.into_iter().map(|it| it.word)).join(" ")
}

#[test]
fn only_what_fits_is_offered() {
    let mut wrong = vec![];
    for (line, words) in [
        ("fi", "finish"),
        ("finish ", "by exactly"),
        ("finish by ", "bouncing passing"),
        ("play as much as ", "possible"),
        ("board s", "spiral square"),
        ("safe g", "gates"),
        ("forbid landing on own ", "horses piece pieces step steps"),
        ("forbid landing on own h", "horses"),
        ("throw again on t", "tab triple"),
        ("on move: mark piece as ", "tired not"),
        ("on move: add 1 to ", "coins hand"),
        ("on move when ending is e", "exact"),
        ("throw 2 f", "flat"),
        ("capture by passing:\n  se", "send set"),
        ("bank throws [", "notes assumed borrowed emends inferred mistaken"),
        ("example \"e\" {\n  ", "P1 P2 expect given players reading"),
        ("example \"e\" {\n  P1 ", "moves passes throws"),
        ("based on tug", "tugea tugi-epfe"),
        ("# fi", ""),
        ("about \"fi", ""),
        ("pieces 3 for ", "P1 P2 nobody"),
    ] {
        wrong.extend(Some((line, offered(line))).filter(|it| it.1 != words));
    }
    assert_eq!(wrong, []);
    assert!(!offered("forbid landing ").contains("of"), "`landing` is no counter");
}

/// The words of some games that would not be offered after their first letter, and how many were tried.
fn not_offered<'a>(games: impl Iterator<Item = &'a str>, every: usize) -> (Vec<String>, usize) {
    let (mut missed, mut tried, mut seen) = (vec![], 0, std::collections::BTreeSet::new());
    for name in games {
        let document = Document::read(bundled::rules_only(name).unwrap(), &|_| None);
        let (text, lines) = (&document.tree.file.text, document.tree.all_lines());
        let given = Vec::from_iter(
            lines
                .iter()
                .filter_map(|it| it.statement())
                .flat_map(|it| crate::rules::resolve::Declaration::all_of(it)),
        );
        for (bytes, kind) in highlight(text).into_iter().step_by(every) {
            let line = lines.iter().find(|it| {
                it.statement().is_some() && (it.span.start..it.span.end).contains(&bytes.start)
            });
            let word = &text[bytes.clone()];
            let is_new = given
                .iter()
                .any(|it| it.name.span.start == bytes.start && it.name.span.end == bytes.end);
            let is_word = matches!(kind.name(), "keyword" | "name")
                && word.starts_with(|c: char| c.is_ascii_alphabetic());
            let Some(line) = line.filter(|it| {
                is_word && !is_new && seen.insert(text[it.span.start..bytes.end].to_owned())
            }) else {
                continue;
            };
            tried += 1;
            let words = completions(&document, bytes.start + 1).words;
            if !words.iter().any(|it| crate::syntax::same_noun(&it.word, word)) {
                missed.push(format!("{name}: {}", &text[line.span.start..bytes.end]));
            }
        }
    }
    (missed, tried)
}

#[test]
fn the_words_of_a_bundled_game_are_offered() {
    assert_eq!(not_offered(bundled::names().take(1), 1).0, [""; 0]);
}

#[test]
#[ignore = "slow"]
fn slow_nearly_every_word_of_the_bundled_games_is_offered() {
    // The search for a way to finish a line was tuned on the other half of the games.
    let (missed, tried) = not_offered(bundled::names().skip(1).step_by(2), 3);
    println!("{} of {tried} are not offered:\n{}", missed.len(), missed.join("\n"));
    assert!(tried > 1000 && missed.len() * 100 < tried);
}

fn hovered(words: &str) -> hover::Hover {
    hover(&read(GAME), &Choices::default(), GAME.rfind(words).unwrap() + 1)
}

#[test]
fn a_word_means_what_it_does_in_its_own_line() {
    let meaning = |words: &str| hovered(words).word.unwrap().meaning;
    assert_eq!(meaning("victim"), "The piece that is being captured.");
    assert!(meaning("passing").ends_with("still finishes the piece."));
    assert!(meaning("landing").starts_with("The enemy pieces on the space"));
    assert!(meaning("start").starts_with("Where a piece begins"));
    assert_eq!(meaning("flat"), "A face of the dice.");
    let own = hovered("horses").word.unwrap();
    assert_eq!((&*own.meaning, own.given.unwrap().text()), ("A kind of piece.", "pieces 2 horses"));
    assert!(hovered("Exact?").word.is_none());
}

#[test]
fn a_rule_is_put_in_english_under_its_own_option() {
    assert!(hovered("finish exactly").rule.unwrap().contains("exact"));
    assert_ne!(hovered("finish exactly").rule, hovered("finish by").rule);
    assert_eq!(hovered("game").rule, None);
}

#[test]
fn a_hint_is_carried_out() {
    let mended = |text: &str| {
        let document = read(text);
        let found = explained(&document, &Choices::default(), document.mistakes());
        fixed(&document, &document.with_hints(found)[0]).unwrap()
    };
    for (right, wrong) in [
        ("by landing:", "by landng:"),
        ("own horses finished", "own horsse finished"),
        ("capture by landing: send", "capture by landing send"),
    ] {
        let cited = GAME.replace("to start", "to start [assumed: \"why\"] # mine");
        assert_eq!(mended(&cited.replace(right, wrong)), cited, "{wrong}");
    }
    assert_eq!(read(&mended("game \"Bare\"")).mistakes(), []);
}

#[test]
fn a_recipe_takes_the_place_of_what_it_repeats_and_not_of_its_citation() {
    let game = GAME.replace("pieces 2 horses", "players 2 [notes \"Two\"]\npieces 2 horses");
    let lines = ["players 2 to 4 default 3".into(), "bank throws".into()];
    let changed = with_statements(&read(&game), &lines, &[], Some(3));
    let expected = game
        .replace(
            "players 2 [notes \"Two\"]",
            "# players 2 [notes \"Two\"]\nplayers 2 to 4 default 3",
        )
        .replace("line of 8\n", "line of 8\nbank throws\n");
    assert_eq!(changed.text, expected);
    assert_eq!(with_statements(&read(&expected), &lines, &[], None).text, expected);
}

#[test]
fn every_recipe_loads_in_a_first_game_on_a_line_or_a_ring() {
    let first = "players 2\nboard line of 20\ntrack path = 1 to 20, off\npieces 3\ndice 1: 1 to 6\nwin when all own pieces finished\n";
    let is_faulty = |it: &&cookbook::Recipe| {
        let fails_in = |game: &str| {
            !read(&with_statements(&read(game), &it.statements, &it.replacing, None).text)
                .mistakes()
                .is_empty()
        };
        fails_in(first) && fails_in(&first.replace("line of 20", "ring of 20 from 1"))
    };
    assert_eq!(
        Vec::from_iter(cookbook::all().iter().filter(is_faulty).map(|it| &*it.title)),
        [""; 0]
    );
}

#[test]
fn clicks_are_written_as_the_track_or_set_that_they_show() {
    for (board, what, clicked, statement) in [
        ("line of 9", Pointing::Off, "1 2 3 9", "track t = 1 to 9, off"),
        ("grid of 3 by 4", Pointing::Stop, "a1 d1 d2 a2", "track t = a1 to d1 to d2 to a2"),
        (
            "grid of 3 by 4",
            Pointing::Off,
            "a1 b1 d2 d3",
            "track t = a1 to b1, skip to d2 to d3, off",
        ),
        ("ring of 12", Pointing::Repeat, "0 4 8 11", "track t = 0 clockwise to 11, repeat"),
        ("ring of 12", Pointing::Off, "2 11 9", "track t = 2 anticlockwise to 9, off"),
        ("tables of 24", Pointing::Off, "24 13 12 1", "track t = 24 to 1, off"),
        ("line of 9", Pointing::Set, "7 2 3 4 9", "spaces t = 2 to 4, 7, 9"),
    ] {
        let equipment = |text: &str| {
            let document = read(text);
            Rules::equipment(&document, document.select(&Choices::default()).unwrap()).unwrap()
        };
        let (board, clicked) =
            (format!("board {board}"), Vec::from_iter(clicked.split(' ').map(String::from)));
        let (written, spaces) = pointed(&equipment(&board).board, what, "t", &clicked).unwrap();
        assert_eq!(written, statement);
        if what != Pointing::Set {
            assert_eq!(
                equipment(&format!("{board}\n{written}")).tracks.tracks[0].spaces,
                spaces,
                "{written}"
            );
        }
    }
}

#[test]
fn every_answer_to_the_form_is_a_game_that_ends() {
    let boards = [Board::Line, Board::Ring, Board::Spiral, Board::Rows, Board::Tables];
    let dice = [Dice::One, Dice::Added, Dice::Apart, Dice::Sticks, Dice::Cowries];
    for (at, board) in boards.into_iter().enumerate() {
        for (turn, capture) in
            [Capture::Never, Capture::Restart, Capture::Remove].into_iter().enumerate()
        {
            for ending in [Ending::All, Ending::First, Ending::Survivor] {
                let form = Form {
                    board,
                    spaces: 24,
                    dice: dice[(at + turn) % 5],
                    players: 2 + turn,
                    pieces: 3,
                    capture,
                    ending,
                };
                let Ok(text) = form.game("A \"first\" game") else {
                    assert!(ending == Ending::Survivor && capture != Capture::Remove);
                    continue;
                };
                let audit = crate::GameFile::new("a.game", &text)
                    .check(&Choices::default(), &Default::default())
                    .unwrap();
                // Two dice cannot bring a piece in on the first space.
                let is_sound = audit
                    .inner
                    .findings
                    .iter()
                    .all(|it| it.diagnostic.code == crate::syntax::Code::UnreachableSpace);
                assert!(is_sound, "{text}\n{:?}", audit.findings());
            }
        }
    }
}

#[test]
fn a_passage_is_cited_once_and_only_by_a_rule() {
    let texts = [SourceText::new(
        Text::new("notes.txt", "Two children race over eight stones."),
        Origin::Given,
    )];
    let cited =
        |game: &str, line| cite(&read(game), &texts, "notes", 23..35, line).map(|it| it.text);
    for line in [3, 16] {
        let once = cited(GAME, line).unwrap();
        assert_eq!(once.matches("[notes \"eight stones\"]").count(), 1);
        assert_eq!(cited(&once, line).unwrap(), once);
    }
    for line in [1, 2, 14, 99] {
        assert!(cited(GAME, line).is_err(), "line {line}");
    }
}

#[test]
fn any_place_of_an_odd_text_can_be_asked_about() {
    let deep = format!("forbid {}", "(".repeat(20_000));
    for text in ["", "}", "é🎲 \"open\n[ { {", "safe 1,\n\u{a0}é", "board {\n a b", &deep] {
        let document = read(text);
        for offset in (0..=text.len().min(40)).filter(|&it| text.is_char_boundary(it)) {
            assert_eq!(completions(&document, offset).typed.end, offset);
            assert_eq!(hover(&document, &Choices::default(), offset).rule, None);
        }
    }
}

/// Swaps two letters of each name in the rules of some games. Gives the slips whose fix writes another word, and how many were put right.
fn miscorrected(games: impl Iterator<Item = String>) -> (Vec<String>, usize) {
    let (mut wrong, mut right, mut seen) = (vec![], 0, std::collections::BTreeSet::new());
    for text in games {
        let document = read(&text);
        let lines = document.tree.all_lines();
        for (bytes, kind) in highlight(&text) {
            let word = &text[bytes.clone()];
            let holds = |span: &crate::syntax::Span| (span.start..span.end).contains(&bytes.start);
            let Some(line) = lines.iter().find(|it| it.statement().is_some() && holds(&it.span))
            else {
                continue;
            };
            let is_long = word.len() > 4 && word.bytes().all(|it| it.is_ascii_lowercase());
            let before = text[line.span.start..bytes.start].split_whitespace().next_back();
            if kind.name() != "name" || !is_long || !seen.insert(format!("{before:?} {word}")) {
                continue;
            }
            let slip = [&word[..2], &word[3..4], &word[2..3], &word[4..]].concat();
            let slipped = read(&spliced(&text, bytes.clone(), &slip));
            let mistakes = slipped.mistakes();
            let found = mistakes.iter().find(|it| (it.span.start..it.span.end) == bytes);
            match found.and_then(|it| it.fix()) {
                Some(crate::syntax::Fix::Replace(_, new))
                    if crate::syntax::same_noun(new, word) =>
                {
                    right += 1
                }
                Some(other) => {
                    wrong.push(format!("{slip} in `{}`: {other:?}", line.span.one_line()))
                }
                None => {}
            }
        }
    }
    (wrong, right)
}

#[test]
#[ignore = "slow"]
fn slow_a_slip_in_a_bundled_game_is_never_mended_with_another_word() {
    let games = bundled::names().map(|it| bundled::rules_only(it).unwrap().text.clone());
    let (wrong, right) = miscorrected(games);
    assert!(wrong.is_empty() && right > 200, "{right} are put right, but:\n{}", wrong.join("\n"));
}

#[test]
fn a_slip_in_a_name_is_mended_with_that_name() {
    let game = GAME.replace("flat", "marked").replace("other = 2", "other = marked");
    let game = game + "throw again on doubles\non turn: mark player as not waiting\n";
    for (right, wrong) in [("= marked", "= makred"), ("doubles", "dobules"), ("waiting", "watiing")]
    {
        let slipped = read(&game.replace(right, wrong));
        let is_it = |it: &crate::syntax::Diagnostic| wrong.ends_with(it.span.text());
        let mistake = slipped.mistakes().into_iter().find(is_it).unwrap();
        assert_eq!(fixed(&slipped, &mistake).unwrap(), game);
    }
}

#[test]
fn a_name_leads_to_what_it_means_where_it_stands() {
    let more = "reading entry {
  loose default { spaces fords = 2 }
  exact { spaces fords = 4 }
}
spaces exact = 5
safe fords, exact
forbid move when entry is exact and ending is exact
";
    let text = format!("{GAME}{more}");
    let lines = |words: &str| {
        let found = definitions(&read(&text), &[], text.rfind(words).unwrap() + words.len());
        Vec::from_iter(found.iter().map(|it| it.line()))
    };
    assert_eq!(lines("ending is exact"), [17]);
    assert_eq!(lines("entry is exact"), [21]);
    assert_eq!(lines("fords, exact"), [23]);
    assert_eq!(lines("safe fords"), [20, 21]);
    assert_eq!(lines("1 flat"), [7]);
    assert_eq!(lines("forbid"), [0; 0]);
}

#[test]
fn a_rule_with_no_citation_shows_the_passages_of_its_option() {
    let cites = "[inferred notes ‘Two children’ \"eight stones\": \"why\"]";
    let text = GAME.replace("exact { finish", &format!("exact {cites} {{ finish"));
    let notes = Text::new("notes.txt", "[Pg 4] Two children race over eight stones.");
    let (document, texts) = (read(&text), [SourceText::new(notes, Origin::Given)]);
    let shown = passages(&document, &texts, text.find("finish exactly").unwrap());
    let shown = Vec::from_iter(shown.into_iter().map(|it| it.caption + &it.words.unwrap()));
    assert_eq!(
        shown,
        ["Inferred from notes, p. 4:Two children", "Inferred from notes, p. 4:eight stones"]
    );
    let gone_to = definitions(&document, &texts, text.find("stones").unwrap());
    assert_eq!(Vec::from_iter(gone_to.iter().map(|it| it.text())), ["eight stones"]);
}
