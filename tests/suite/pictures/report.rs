use super::{assert_sound, between, made, values, words};
use crate::run::{Folder, sources};

const TEXT: &str = "The herons race along nine ledges of the cliff.

Each flock sends a lone heron. Two reeds tumble from the basket. Both pale sides upward earn 3. \
Grandmothers hum softly all the while. Nobody recalls whose notion the marmalade was.
";

const GAME: &str = r#"game "Herons"
source diary "An invented diary" containing "herons race"
board line of 9  [diary "The herons race ... the cliff"]
track path = 1 to 9, off  [diary "along nine ledges"]
pieces 1  [diary "Each flock ... lone heron"]
dice 2: pale | dark  [diary "Two reeds ... the basket"]
win when all own pieces finished  [assumed: "it is a race"]
finish by passing  [assumed: "nothing is said"]
set aside "the singing"  [diary "Grandmothers hum ... the while"]
reading table "What do the other falls count?" {
  whole default [assumed: "a guess"] {
    throw 2 pale = 3  [diary "Both pale sides upward earn 3"]
    throw other = 1
  }
  faulty [inferred diary "Both pale ... earn 3": "a worse guess"] {
    throw 2 pale = 3
    throw 0 dark = 2
    throw 1 pale = 1
  }
  slow [assumed: "another guess"] {
    throw any = 1
  }
}
example "two pale reeds"  [diary "Both pale ... earn 3"] {
  expect throw 2 pale = 3
}
"#;

fn report(game: &str, text: &str, flags: &[&str]) -> String {
    let folder = Folder::new().with("herons.game", game).with("sources/diary.txt", text);
    let page = made(folder.run(&[&["report", "herons.game", "--games", "200"], flags].concat()));
    assert_sound(&page);
    assert_links_lead_somewhere(&page);
    page
}

#[track_caller]
fn assert_links_lead_somewhere(page: &str) {
    let ids = values(page, "id");
    for link in values(page, "href") {
        assert_eq!(ids.iter().filter(|id| **id == &link[1..]).count(), 1, "{link}");
    }
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    between(page, &format!("<section id=\"{id}\">"), "</section>")[0]
}

/// The cells of each row of its tables, without their pictures but for the titles of those.
fn rows(markup: &str) -> Vec<String> {
    let cell = |cell: &&str| {
        let parts = cell.split("<g pointer-events").map(|it| it.rsplit("</svg>").next().unwrap());
        let text: Vec<String> =
            parts.map(|part| words(&format!("<{part}").replace("<br>", " "))).collect();
        text.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let row =
        |row: &&str| between(row, "<td", "</td>").iter().map(cell).collect::<Vec<_>>().join(" | ");
    between(markup, "<tr", "</tr>").iter().map(row).filter(|row| !row.is_empty()).collect()
}

#[test]
fn passages_are_marked_and_linked_both_ways() {
    let page = report(GAME, TEXT, &[]);
    let text = between(&page, "<div class=\"a-source\">", "</div>")[0];
    let marked = |class| words(&format!("<{}", between(text, class, "</span>")[0]));
    assert_eq!(marked("class=\"a-aside\""), "Grandmothers hum softly all the while");
    assert_eq!(marked("class=\"a-unaccounted\""), "Nobody recalls whose notion the marmalade was");

    let rule =
        between(&page, "<li id=\"", "</li>").into_iter().find(|it| it.contains("data-line=\"5\""));
    let (id, rule) = rule.unwrap().split_once('"').unwrap();
    let passage = between(text, &format!("id=\"{}\"", &values(rule, "href")[0][1..]), "</sup>")[0];
    assert!(passage.contains(">Each flock sends a lone heron<"), "{passage}");
    assert_eq!(values(passage, "href"), [format!("#{id}")]);
}

#[test]
fn each_run_of_the_text_knows_its_place() {
    let page = report(GAME, TEXT, &[]);
    let mut whole = String::new();
    for run in between(&page, "data-start=\"", "</span>") {
        let (start, text) = run.split_once("\">").unwrap();
        assert_eq!(start.parse(), Ok(whole.len()));
        whole += text;
    }
    assert_eq!(whole.trim_end(), TEXT.trim_end());
}

#[test]
fn the_falls_show_odds_gaps_and_clashes() {
    insta::assert_snapshot!(rows(section(&report(GAME, TEXT, &[]), "falls")).join("\n"), @r"
    1 pale, 1 dark 2 dark | 1 | 3/4 | 75.0% | 100% of the likeliest
    2 pale | 3 | 1/4 | 25.0% | 33% of the likeliest
    2 pale | Clash: 2 rows claim it throw 2 pale = 3 throw 0 dark = 2 | 1/4 | 25.0% | 50% of the likeliest
    2 dark | Gap: no row gives a value | 1/4 | 25.0% | 50% of the likeliest
    1 pale, 1 dark | 1 | 1/2 | 50.0% | 100% of the likeliest
    ");
}

#[test]
fn each_option_has_its_verdict_and_its_figures() {
    let page = report(GAME, TEXT, &[]);
    let verdicts = between(section(&page, "readings"), "class=\"a-tag a-", "\"");
    assert_eq!(verdicts, ["consistent", "unplayable", "contradicts"]);
    // By ones, P1 always goes off first, with the nineteenth throw.
    let figures = rows(section(&page, "effects"));
    assert!(figures[1].starts_with("faulty | cannot be played"), "{figures:?}");
    assert!(figures[2].contains("19.0 ±0.0 | 100"), "{figures:?}");
}

#[test]
fn an_unplayable_reading_gets_a_report_that_says_so() {
    let page = report(GAME, TEXT, &["--reading", "table=faulty"]);
    assert!(page.contains("These readings cannot be played"));
    assert!(section(&page, "falls").contains("Clash") && section(&page, "board").contains("<svg"));
    assert!(section(&page, "effects").contains("19.0 ±0.0"));
}

#[test]
fn the_page_records_what_made_it_and_can_be_made_again() {
    let flags = ["--seed", "77", "--reading", "table=slow"];
    let page = report(GAME, TEXT, &flags);
    let facts = between(section(&page, "made"), "<dd>", "</dd>");
    assert_eq!(facts[0], concat!("Astragal ", env!("CARGO_PKG_VERSION")));
    assert_eq!(facts[2..], ["2", "table=slow", "77"]);
    assert!(page == report(GAME, TEXT, &flags));
    let figures = |page: &str| rows(section(page, "effects"));
    assert_ne!(figures(&page), figures(&report(GAME, TEXT, &flags[2..])));
}

#[test]
fn the_flag_leaves_out_every_word_of_the_source() {
    // A broken locator and a wrong number make findings that quote the text.
    let game = GAME.replace("lone heron", "lame heron").replace("dice 2:", "dice 3:");
    let telling = [
        "ledges",
        "cliff",
        "flock",
        "lone h",
        "basket",
        "upward",
        "Grandmothers",
        "Nobody recalls",
    ];
    let (full, bare) = (report(&game, TEXT, &[]), report(&game, TEXT, &["--no-source-text"]));
    for word in telling {
        assert!(full.contains(word) && !bare.contains(word), "{word}");
    }
    let summary = |page| between(page, "<dl class=\"a-summary\">", "</dl>");
    assert_eq!(summary(&full), summary(&bare));
    assert!(section(&bare, "audit").contains("uncited-passage"));
}

#[test]
fn the_page_does_not_tell_where_the_files_are_kept() {
    // A broken locator and an unreadable file each name a file in their advice.
    let game = GAME.replace("Each flock ... lone heron", "quantum physics")
        + "source lost \"A lost book\" containing \"lost words\"\nset aside \"it\" [lost \"a b\"]\n";
    let folder = Folder::new().with("private/herons.game", game);
    let folder = folder.with("private/texts/diary.txt", TEXT).with("private/texts/a.pdf", "%PDF-");
    let [game, texts] = ["herons.game", "texts"]
        .map(|name| folder.path().join("private").join(name).display().to_string());
    let page = made(folder.run(&["report", &game, "--sources", &texts, "--games", "2"]));
    for advice in ["from <code>diary.txt</code>", "cannot read a.pdf"] {
        assert!(section(&page, "audit").contains(advice), "{advice}");
    }
    assert!(!page.contains("private"));
}

/// An attribute of the parts of each face of one die.
fn faces(dice: &str, attribute: &str) -> Vec<Vec<String>> {
    let game = format!(
        "board line of 4\ntrack a = 1 to 4, off\npieces 1\ndice 1 {dice}\nthrow any = 1\n\
         win when all own pieces finished"
    );
    let page = report(&game, "", &[]);
    let dice = between(section(&page, "falls"), "<div class=\"a-dice\">", "</div>")[0];
    let of_face = |face: &&str| values(face, attribute).into_iter().map(String::from).collect();
    between(dice, "<svg ", "</svg>").iter().map(of_face).collect()
}

#[test]
fn shells_kernels_beans_and_sticks_have_shapes_of_their_own() {
    let outlines = |name: &str| faces(&format!("{name}: a | b"), "d");
    let shapes = ["cowries", "kernels", "beans", "sticks"].map(outlines);
    assert_eq!(std::collections::BTreeSet::from_iter(&shapes).len(), 4);
    assert_eq!(["shell", "maize", "plum_seeds", "staves"].map(outlines), shapes);
}

#[test]
fn the_open_face_of_a_shell_is_found_by_its_name() {
    // The open face has a slit and teeth, and the back only a hump.
    let parts = |dice: &str| faces(dice, "d").iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(parts("cowrie: a | b"), [3, 2]);
    for second in ["up", "open", "mouths", "hollow"] {
        assert_eq!(parts(&format!("cowrie: a | {second}")), [2, 3], "{second}");
    }
    assert_eq!(parts("die: back | mouth"), [2, 3]);
    assert_eq!(parts("cowrie: mouth_down | mouth_up"), [2, 3]);
}

#[test]
fn a_face_has_the_colour_that_it_is_named_for() {
    let [black, white, red, pale, dark] = ["#141210", "#fff", "#b3261e", "#fbf7ee", "#6b4a2f"];
    for name in ["stick", "shell", "kernel", "bean"] {
        let fills = |names: &str| {
            let faces = faces(&format!("{name}: {names}"), "fill");
            faces.into_iter().map(|parts| parts[0].clone()).collect::<Vec<_>>()
        };
        assert_eq!(fills("a | b"), [pale, dark], "{name}");
        assert_eq!(fills("black | plain"), [black, pale], "{name}");
        assert_eq!(fills("plain | white"), [dark, white], "{name}");
        assert_eq!(fills("red | burnt_side"), [red, black], "{name}");
    }
}

#[test]
fn hostile_words_stay_text() {
    let attack = "</title></style><script>alert(1)</script><img src=x onerror='a'>&amp;`<b>`";
    let mut game = GAME.to_string();
    let strings = [
        "Herons",
        "An invented diary",
        "it is a race",
        "the singing",
        "two pale reeds",
        "What do the other falls count?",
    ];
    for words in strings {
        game = game.replace(&format!("\"{words}\""), &format!("\"{attack}\""));
    }
    game += &format!("about \"{attack}\"\n");
    let text = format!("{TEXT}Then \" onclick=\"a {attack} and so on.\u{1b}[2J\n");
    let page = report(&game.replace("slow", "slow'er"), &text, &[]);
    assert!(page.matches("&lt;script&gt;alert(1)").count() > strings.len());
    assert!(!page.contains('\u{1b}'));
}

#[test]
fn a_game_with_no_sources_or_readings_is_not_asked_for_any() {
    let game = "board line of 4\ntrack a = 1 to 4, off\npieces 1\ndice 1: 1 to 2\nwin when all own pieces finished";
    let page = report(game, "", &[]);
    assert_eq!(
        between(&page, "<section id=\"", "\""),
        ["board", "rules", "falls", "course", "audit", "made", "references"]
    );
    assert!(!words(between(&page, "<body>", "</body>")[0]).contains("source"));
}

#[test]
fn a_game_with_a_mistake_gets_an_error_and_no_page() {
    let folder = Folder::new().with("a.game", GAME.replace("line of 9", "lime of 9"));
    let output = folder.run(&["report", "a.game", "-o", "a.html"]);
    assert!(output.code == 1 && output.stderr.contains("`lime`"), "{output}");
    assert!(!folder.path().join("a.html").exists());
}

#[test]
#[ignore = "needs the source texts"]
fn every_bundled_game_has_a_sound_report_with_sources() {
    let (folder, sources) = (Folder::new(), sources());
    for game in folder.run(&["list", "--json"]).json()["games"].as_array().unwrap() {
        let (name, sources) = (game["name"].as_str().unwrap(), sources.to_str().unwrap());
        let page = made(folder.run(&["report", name, "--sources", sources, "--games", "2"]));
        assert_sound(&page);
        assert_links_lead_somewhere(&page);
    }
}
