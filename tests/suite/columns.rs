//! Text lines up whatever the script of its names. The oracle is the same game with ASCII names of the same widths.

use crate::run::Folder;

const GAME: &str = "game \"TITLE\"
players 2
board {
  AA  BBBBBB CCC
  DDDD EE    FF
}
track path = AA, BBBBBB, CCC, FF, EE, DDDD, off
pieces 2
dice 2: HHHH | TTT
throw 2 HHHH = 3
throw 2 TTT = 1
throw other = 2
finish by passing
win when all own pieces finished
reading RRRR \"Is a rival taken?\" {
  YYYYYY default {
    capture by landing: send victim to start
  }
  NNN {
  }
}
";

/// Each stand-in, and a name that takes as many columns.
const NAMES: [(&str, &str); 12] = [
    ("TITLE", "樗蒲x\u{304}"),
    ("BBBBBB", "函谷關"),
    ("YYYYYY", "打馬法"),
    ("DDDD", "大坑"),
    ("HHHH", "黑面"),
    ("RRRR", "相遇"),
    ("CCC", "q\u{303}ar"),
    ("TTT", "b\u{304}ai"),
    ("NNN", "n\u{304}on"),
    ("AA", "門"),
    ("EE", "坑"),
    ("FF", "終"),
];

fn renamed(text: &str) -> String {
    NAMES.iter().fold(text.into(), |text, (stand_in, name)| text.replace(stand_in, name))
}

#[test]
fn chinese_names_and_combining_accents_line_up_as_ascii_does() {
    let plain = Folder::new().with("a.game", GAME);
    let wide = Folder::new().with("a.game", renamed(GAME));
    let calls: [&[&str]; 7] = [
        &["explain", "a.game"],
        &["odds", "a.game"],
        &["check", "a.game"],
        &["compare", "a.game", "--games", "20"],
        &["moves", "a.game", "--position", "P1: AA reserve; P2: EE reserve", "--throw", "2 TTT"],
        &["solve", "a.game", "--position", "P1: AA reserve; P2: EE reserve", "--throw", "2 TTT"],
        &["play", "a.game", "--seed", "1", "--agents", "human,random"],
    ];
    for call in calls {
        let typed = "1\n1\n1\nquit\n";
        let expected = plain.run_typing(call, typed);
        assert!(expected.code == 0 && renamed(&expected.stdout) != expected.stdout, "{expected}");
        let call: Vec<String> = call.iter().map(|word| renamed(word)).collect();
        let found = wide.run_typing(&call.iter().map(String::as_str).collect::<Vec<_>>(), typed);
        assert_eq!(found.stdout, renamed(&expected.stdout), "{call:?}: {}", found.stderr);
    }
}

#[test]
fn a_combining_accent_takes_no_room_in_a_picture() {
    let draw = |name: &str| {
        let folder = Folder::new().with("a.game", GAME.replace("BBBBBB", name));
        folder.run(&["render", "a.game"]).stdout.replace(name, "NAME")
    };
    let plain = draw("qqqqqqqqqq");
    assert!(plain.contains(">NAME</text>"));
    assert_eq!(plain, draw(&"q\u{303}".repeat(10)));
    assert_ne!(plain, draw(&"馬".repeat(10)));
}
