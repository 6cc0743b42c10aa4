//! Writes a game from a tape of bytes, each of which picks one way to go on.

/// `<name>` in a phrase stands for any phrase of that name. The first of each is the simplest.
const PHRASES: &[(&str, &[&str])] = &[
    (
        "game",
        &[
            "<seats>\n<ground>\n<pieces>\n<dice>\n<ending>\n<rules>",
            "<seats>\n<ground>\n<pieces>\n<dice>\n<ending>\n<state>\n<rich>\n<rich>\n<rich>\n<rules>",
            "<seats>\n<ground>\n<pieces>\n<dice>\n<ending>\n<choice>\n<rules>",
            "based on \"base.game\"\n<edit>\n<rules>",
        ],
    ),
    (
        "choice",
        &[
            "reading how {\nthis default { <rule> }\nthat {\n<rule>\n<rule>\n}\n}",
            "reading how {\nthis {}\nthat default {}\n}\nforbid <test> when how is this",
            "variant few from 1 to 3 default 2\nreplace pieces few\nthrow again when throws < few",
            "with 2 players { <rule> }\nwith 3 or more players { <rule> }",
        ],
    ),
    (
        "edit",
        &[
            "replace <pieces>",
            "drop capture",
            "replace rule blocks: forbid <test>",
            "drop rule blocks\n<choice>",
            "forbid <test> when end is exact",
        ],
    ),
    ("rules", &["", "<rule>\n<rules>", "<rule>\n<rule>\n<rules>"]),
    (
        "seats",
        &[
            "players 2",
            "players 1",
            "players 3",
            "players 4\nteams 2",
            "players 4\nteams 2 in a row sharing pieces",
            "players 2\nhighest throw starts",
        ],
    ),
    (
        "ground",
        &[
            "board line of 12\ntrack main = 1 to 12, off\n<finish>",
            "board line of 12\ntrack main = 1 to 12 to 1\n<finish>",
            "board ring of 12\ntrack main = 0 clockwise to 0\ntracks turned\n<finish>",
            "board ring of 12\ntrack main = 1 to 11, 0, repeat",
            "board line of 150\ntrack main = 1 to 150\n<finish>",
            "board ring of 12\ntrack main = 0 clockwise to 0\ntrack back = 0 anticlockwise to 0\nchoose main or back <kept>\n<finish>",
            "board line of 12\ntrack main = 1 to 12, off\nbranch short = <space>, skip to 10 <guard>\n<finish>",
        ],
    ),
    ("kept", &["once", "on leaving start"]),
    ("finish", &["finish by passing", "finish exactly", "finish by bouncing", ""]),
    (
        "pieces",
        &[
            "pieces 1",
            "pieces 3",
            "pieces 2 at 1",
            "pieces 3 at 1 to 3",
            "pieces 2 men\npieces 1 king at 2",
        ],
    ),
    (
        "dice",
        &[
            "dice 1: 1 to 4",
            "dice 3: 0 | 1 weight 2",
            "dice 2: 1 to 3\nthrow doubles = 3 times highest\nthrow other = each die",
            "dice 3 sticks: flat | round\nthrow 0 flat = 4\nthrow other = flats",
            "dice 1: 1 to 4\ndice 2: 1 | 2 when <fact>",
        ],
    ),
    (
        "ending",
        &[
            "win when all own pieces finished",
            "win when own pieces finished\nlose when no own pieces",
            "win when own pieces finished\nlose when throws = 2 and own pieces in <region>, play on",
            "win when all own pieces finished, play on\ndraw when no pieces in board and no pieces in reserve",
            "end when any piece finished\nrank by own pieces in board",
            "win when own pieces in <region> > 1, scoring 2\nlose when all own pieces captured, play on",
        ],
    ),
    (
        "rule",
        &[
            "capture by landing <guard>: send victim to <place>",
            "forbid landing on own piece",
            "throw again on <value>",
            "safe <space>, <space>",
            "on landing in <region>: throw again",
            "on capture: throw again",
            "forbid <test> <guard>",
            "allow split when <test>",
            "allow split in half <guard>",
            "on lap: throw again",
            "on throw when <fact>: throw again",
            "allow move back <guard>",
            "allow move to <place> when <test>",
            "allow move by 1 to value instead <guard>",
            "rule <once>",
            "link <space> to 11",
            "prefer <test>",
            "optional <test>",
            "capture <victims> <guard>: send victim to <place>",
            "action swap<value> using value when <by value>: <transfer>, <transfer>",
        ],
    ),
    ("by value", &["enemy pieces in step value", "no own pieces in steps 1 to value and <fact>"]),
    (
        "transfer",
        &[
            "send one enemy piece in step value to <place>",
            "send one own piece in reserve to step value",
            "send one own piece in <region> to <place>",
        ],
    ),
    (
        "once",
        &[
            "a: bank throws",
            "a: add up throws",
            "b: begin on <value>",
            "c: enter on <value> at step <value>",
            "d: play as much as possible",
            "e: allow move together",
        ],
    ),
    (
        "state",
        &[
            "mark seen per piece\ncounter age per piece up to 3\ncounter credit per player up to 3\nmark lit per space\nmark late per turn",
        ],
    ),
    (
        "rich",
        &[
            "on <move event> <rich guard>: <move effect>",
            "on <turn event> when <rich fact>: <effect>",
            "on landing <rich guard>: <onward>",
            "on leaving unless own pieces here: mark enemy pieces here as seen",
            "forbid <rich test> <rich guard>",
            "prefer highest <number> for each value <rich guard>",
            "capture one by landing <rich guard>: carry victim",
            "action act<value> of piece <cost> when credit < 3 and <rich test>: add 1 to credit, <move effect>",
            "forbid move when afterwards <rich fact>",
            "allow move back when <look ahead>",
            "action wait<value> using value unless <can move>: add 1 to credit",
            "on <move event> when <can move>: <move effect>",
            "prefer <look ahead>\nforbid <look ahead> when <fact>",
            "win when <rich fact> and credit = 3",
        ],
    ),
    ("look ahead", &["<can move>", "capturing", "afterwards (<can move>)"]),
    ("can move", &["can move", "enemy can move by capturing", "can move by entering"]),
    ("cost", &["using value", "", "before throwing"]),
    (
        "move event",
        &[
            "landing",
            "leaving",
            "passing",
            "finishing",
            "move",
            "capture",
            "landing on enemy piece",
        ],
    ),
    ("turn event", &["throw", "turn", "end of turn", "no move", "start"]),
    ("onward", &["move piece by 1", "move piece back by value", "move piece to <place>"]),
    (
        "move effect",
        &[
            "mark piece as seen",
            "add 1 to age",
            "mark here as lit",
            "send piece to <place>",
            "carry pieces here",
            "split piece",
            "mark pieces here as not seen",
            "send one enemy piece with highest step of it to from",
            "<effect>",
            "<effect>, <move effect>",
        ],
    ),
    (
        "effect",
        &[
            "add 1 to credit",
            "subtract 1 from credit of enemy",
            "mark turn as late",
            "miss 1 turn",
            "end turn",
            "give hand to next player",
            "give turn to P1",
            "cancel throw",
            "clear hand",
            "lose",
            "win",
            "throw now",
            "add 2 to hand",
            "send enemy pieces in <region> to <place>",
            "mark own pieces in <region> as seen",
        ],
    ),
    ("guard", &["", "when <test>", "unless <test>"]),
    ("rich guard", &["", "when <rich test>", "unless <rich test> or <test>"]),
    (
        "test",
        &[
            "landing on 2 enemy pieces",
            "entering",
            "finishing",
            "capturing",
            "overshooting",
            "backward",
            "value = <value>",
            "landing in <region>",
            "enemy pieces here = 1",
            "own pieces in to > 1",
            "own pieces in from = 1",
            "passing own piece",
            "passing <space>",
            "own pieces behind",
            "no pieces ahead",
            "<by value>",
            "landing on any piece",
            "<fact>",
            "landing on 2 enemy pieces of one player",
            "(<test> and not <test>)",
        ],
    ),
    (
        "rich test",
        &[
            "piece is seen",
            "age < 2",
            "lit",
            "stack > 1",
            "own pieces here marked seen",
            "any piece passed where age of it > age",
            "<rich fact>",
            "<test>",
        ],
    ),
    (
        "fact",
        &[
            "own pieces in reserve",
            "all own pieces in <region>",
            "enemy pieces <= 1",
            "throw is <value>",
            "throws < 2",
            "repeats = 2",
            "player is P1",
        ],
    ),
    (
        "rich fact",
        &[
            "credit > 0",
            "late",
            "all own pieces marked seen",
            "enemy pieces in <region> marked seen",
            "spaces holding 2 pieces",
            "pieces carried",
            "<fact>",
        ],
    ),
    ("victims", &["by passing", "one by landing", "enemy pieces in step target"]),
    ("number", &["value", "target", "age", "playable"]),
    ("region", &["<space>", "2 to 6", "steps 3 to 9", "(reserve, <space>)", "board"]),
    ("place", &["start", "reserve", "captured", "finished", "<space>", "step 2"]),
    ("space", &["3", "5", "8", "1"]),
    ("value", &["3", "2"]),
];

/// What a game may be based on.
pub const BASE: &str = "players 2 to 3\nboard line of 12\ntrack main = 1 to 12, off\npieces 2
dice 1: 1 to 4\ncapture by landing: send victim to start\nrule blocks: forbid landing on own piece
reading end {\nexact default { finish exactly }\npass { finish by passing }\n}
win when all own pieces finished";

pub fn game(tape: &[u8]) -> String {
    expand("<game>", &mut tape.iter().copied().take(300))
}

fn expand(phrase: &str, tape: &mut impl Iterator<Item = u8>) -> String {
    let named = |(name, ways): &(&str, &'static [&'static str])| {
        Some((phrase.find(&format!("<{name}>"))?, name.len() + 2, *ways))
    };
    let Some((at, length, ways)) = PHRASES.iter().filter_map(named).min() else {
        return phrase.into();
    };
    let way = ways[usize::from(tape.next().unwrap_or(0)) % ways.len()];
    format!("{}{}{}", &phrase[..at], expand(way, tape), expand(&phrase[at + length..], tape))
}
