//! No word is reserved: one that the language has taken up can still be an author's name for anything.

use super::invariants::document;
use crate::rules::Choices;

/// Those that the first release left to authors.
const WORDS: &str = "after backward bears control different fewer first free games has have are if until its \
    jump last leave leftward rightward loser winner lower match moving must order pay piled piles unpiles point \
    previous ranked row save stop take than the values whole entering nobody pair triple run alike paired unpaired \
    thrower left1 right1 ace aces deuce trey six sixes twenty two points paid played started decided touched began \
    saved_1 staked spend bear unpile";

const BOARD: &str = "board line of 12\ntrack path = 1 to 12, off";
const PIECES: &str = "pieces 2 men";
const DICE: &str = "dice 2: 1 to 3";

/// The equipment, and then the rules, with `@` for the word wherever such a name can stand.
const GAMES: [[&str; 4]; 15] = [
    [
        BOARD,
        PIECES,
        DICE,
        "spaces @ = 3, 4\nspaces more = @, 5\nsafe @\nsafe @ when own men in @\n\
        forbid landing in @\nforbid leaving @ unless passing @\nforbid piece in @ or to is @\n\
        on landing in @: throw again\non landing @: end turn\non passing @ when value = 2: end turn\n\
        on leaving @ unless value = 2: end turn\nlose when spaces in @ holding 2 own men",
    ],
    [
        "board {\na @ c d\n}\ntrack path = a to @, c, d, off\ntrack other = @, c, d\nbranch cut = @, skip to d",
        "pieces 2 men at a, @\npieces 1 king at @",
        DICE,
        "link @ to d\nsafe @, c\nenter at @\nallow move to @ when value = 2\nforbid from is @\n\
        on landing in c: send piece to @, end turn\non landing in a: move piece to @\nspaces some = a to @",
    ],
    [
        "board line of 12\ntrack path = 1 to 12, off\ntrack @ = 12 to 1, off\nchoose path or @ once",
        PIECES,
        DICE,
        "forbid piece in @ when value = 2\non landing in 3: send piece to @\nlose when own men in @ = 2",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "branch @ = 3, skip to 8 when value = 2\nforbid taking @ unless value = 1",
    ],
    [
        BOARD,
        "pieces 2 men\npieces 1 @",
        DICE,
        "forbid piece is @ when own @ in 3\nforbid landing on enemy @\nforbid passing 2 own @\n\
        capture enemy @ here: send one own @ in board to start\nlose when no own @\nlose when all @ finished",
    ],
    [
        BOARD,
        "pieces 2 men\npieces 2 @ at 1, 2\npieces 1 @ for P2 at 3",
        DICE,
        "forbid own @ in 3 = 2",
    ],
    [
        BOARD,
        PIECES,
        "dice 1 plain, 2 @: flat | round",
        "throw 2 @ flat, plain round = 3\nthrow @ round and 1 plain flat = 2\nthrow other = 1",
    ],
    [
        BOARD,
        PIECES,
        "dice 1 @: 1 to 3\ndice 1 plain: 1 | 2",
        "throw any = @, plain\nthrow again when @ = 2",
    ],
    [
        BOARD,
        PIECES,
        "dice 3: @ | plain",
        "throw 0 @ = 4\nthrow @ = 5\nthrow 1 @ or 2 @, 1 plain = @ + 1\nthrow again when @ = 2",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "throw @: 1, 1 = 5\nthrow other = each die\nthrow again on @\nthrow again on 2, @ when throws < 2\n\
        begin on @\nenter on @, 3 at 2\non throw of @: end turn\nforbid throw is @\nforbid throw in (@, 2)",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "mark @ per piece\non landing: mark piece as @, mark enemy men here as not @\n\
        forbid piece is @ when own men marked @\nforbid @ unless not @",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "counter @ per player up to 5\non landing: add @ to @, set @ of enemy to @ + 1, miss @ turns\n\
        on capture: subtract @ from @, move piece by @\nforbid @ > 2 or value = @\nprefer highest @\nrank by @\n\
        lose when @ = 5, scoring @\nforbid landing in step @",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "define @ = value = 2 and entering_\ndefine entering_ = step = 0\nforbid @\nprefer @ over not @\n\
        optional @ unless @\nthrow again when own men in 3\nallow move back when @",
    ],
    [
        BOARD,
        PIECES,
        DICE,
        "action @ of piece using value: end turn\nprefer @\noptional @\nrule @: forbid landing in 3\ndrop rule @",
    ],
    [
        BOARD,
        "pieces @ men",
        DICE,
        "reading @ from 2 to 4 default 3\nforbid value = @\nallow move by @\nthrow again on @\n\
        reading how {\n@ default {}\nelse {}\n}\nforbid landing in 4 when how is @",
    ],
];

/// All that play reads, with the word taken out of the names.
fn meaning(game: &[&str; 4], word: &str) -> Result<String, String> {
    let text = (game.join("\n") + "\nwin when own men finished").replace('@', word);
    let rules = document(&text).rules(&Choices::default()).map_err(|it| it.to_string())?;
    let all = format!("{:?}", (&rules.core, &rules.throws, &rules.kinds, &rules.tracks.steps));
    Ok(all.replace(&format!("\"{word}\""), "@"))
}

#[test]
fn a_word_that_the_language_has_taken_up_plays_as_any_other_name() {
    let mut wrong = vec![];
    for game in &GAMES {
        let usual = meaning(game, "zzz").unwrap();
        for word in WORDS.split_whitespace() {
            match meaning(game, word) {
                Ok(meaning) if meaning == usual => {}
                other => wrong.push(format!("`{word}` in {:?}: {:?}", game[3], other.err())),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
