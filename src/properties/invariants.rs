//! What must hold of any game that loads, and of any text that is read.

use super::{agreement::agrees_with_reference, generate::BASE};
use crate::{
    check::{self, Depth, Origin, Reviewing, SourceText},
    engine::{Engine, State, Streams, Unsettled, Work, reference},
    files::decode,
    notation::{
        Unlisted,
        record::{Record, Session},
    },
    rules::{Choices, Document, bundled},
    syntax::{Code, Diagnostic, File, format::format, highlight},
    view::{english, svg, text},
};

/// How many pieces of each kind each owner has.
fn census(engine: &Engine, state: &State) -> Vec<(usize, u32)> {
    let kind = |piece: usize| engine.rules.variables.kind.get(state.pieces[piece]);
    let mut pieces: Vec<_> =
        (0..state.pieces.len()).map(|it| (engine.owner_of(it), kind(it))).collect();
    pieces.sort_unstable();
    pieces
}

fn read_position(engine: &Engine, position: &str, work: &mut Work) -> Result<State, Diagnostic> {
    engine.read_position(
        &File::new("position", position).span(0..position.len()),
        Unlisted::Refused,
        work,
    )
}

/// Pieces are conserved, and the position and the moves read back.
fn examine(session: &Session) {
    let (engine, state, mut work) = (session.engine, session.state(), Work::default());
    let position = engine.position(state);
    assert_eq!(census(engine, state), census(engine, engine.start()), "pieces at {position}");
    let mut recounted = state.clone();
    engine.recount(&mut recounted);
    assert_eq!(&recounted, state, "counts at {position}");

    let read = read_position(engine, &position, &mut work)
        .unwrap_or_else(|error| panic!("{}", error.render(false)));
    assert!(read == *state, "{position} reads back as {}", engine.position(&read));
    assert_eq!(work.moves(), session.moves(), "other moves once read, at {position}");

    for &listed in session.moves().iter().take(40) {
        let text = session.move_text(listed);
        assert_eq!(session.moves_meant(&text), [listed], "`{text}` at {position}");
    }
}

/// Plays the start of a random game, examining each state, and replays its record.
pub fn plays_soundly(engine: &Engine, game: u64, throws: u64) -> Result<(), Unsettled> {
    let streams = || Streams::new(4, game);
    let mut session = Session::new(engine, engine.start().clone(), streams())?;
    while session.ended().is_none()
        && session.throws() < throws
        && session.history().len() < 10 * throws as usize
    {
        session.advance(|_, moves, streams| streams.pick(moves.len()))?;
        examine(&session);
    }

    let text = session.record("any.game");
    let record = &Record::read_all(&File::new("record", &text)).unwrap()[0];
    let mut replayed = record.begin(engine, streams()).unwrap();
    record.lines.iter().for_each(|line| {
        replayed.follow(line).unwrap_or_else(|error| panic!("{}", error.render(false)))
    });
    assert_eq!((replayed.state(), replayed.record("any.game")), (session.state(), text));
    Ok(())
}

/// Holds some games against the reference, and returns how many of them came to an end.
pub fn plays_as_defined(engine: &Engine, read: &Document, choices: &Choices, games: u64) -> usize {
    match reference::compile(read.rules(choices).unwrap()) {
        Ok(it) => (0..games).filter(|&game| agrees_with_reference(engine, &it, game, 150)).count(),
        // It keeps more of each move, and takes longer over it.
        Err(error) if error.code == Code::Limit => 0,
        Err(error) => panic!("only the reference is refused: {}", error.render(false)),
    }
}

pub fn document(text: &str) -> Document {
    let find = |name: &str| (name == "base.game").then(|| File::new(name, BASE));
    Document::read(File::new("any.game", text), &find)
}

/// Any bytes, read as a game: refused with a place and a hint, or else formatted, explained, drawn and played.
/// Returns whether it could be played by its defaults.
pub fn reads_as_game(bytes: &[u8]) -> bool {
    let Ok(text) = decode(bytes) else { return false };
    let read = document(&text);
    highlight(&text);
    for mistake in read.with_hints(read.mistakes()) {
        assert!(
            !mistake.hint.is_empty() && mistake.render(false).contains(&mistake.span.file.name),
            "{mistake:?}"
        );
    }
    let others = read.readings.iter().fold(Choices::default(), |choices, reading| {
        let other = reading.options.iter().rfind(|option| option.name != reading.default);
        other.into_iter().fold(choices, |choices, other| choices.with(&reading.name, &other.name))
    });
    if others != Choices::default() {
        is_playable(&read, &others);
    }
    is_playable(&read, &Choices::default())
}

/// Formats, explains, checks, draws and plays a game under some choices, as far as its mistakes allow.
fn is_playable(read: &Document, choices: &Choices) -> bool {
    let rules = read.rules(choices).ok();
    if let Ok(formatted) = format(&read.tree.file) {
        assert_eq!(
            format(&File::new("any.game", &formatted)).ok().as_ref(),
            Some(&formatted),
            "formatting twice"
        );
        assert_eq!(
            document(&formatted).rules(choices).ok().map(|it| it.fingerprint),
            rules.as_ref().map(|it| it.fingerprint)
        );
    }
    let Some(rules) = rules else { return false };
    english::sheet(read, &rules, &[]);
    _ = check::audit(read, choices, &[], (Depth::Quick, Reviewing::Never), Default::default());
    let Ok(engine) = Engine::compile(rules) else { return false };
    svg::board(
        &engine.rules,
        Some((&engine, engine.start())),
        svg::Detail::Full,
        &svg::Print::default(),
    );
    text::board(&engine, engine.start());
    plays_as_defined(&engine, read, choices, 2);
    plays_soundly(&engine, 0, 40).is_ok()
}

/// Any text, read as a position: refused, or else a state that prints, reads back and can be played on from.
pub fn reads_as_position(engine: &Engine, text: &str) -> bool {
    let mut work = Work::default();
    let Ok(mut state) = read_position(engine, text, &mut work).map_err(|error| error.render(false))
    else {
        return false;
    };
    let position = engine.position(&state);
    assert!(
        read_position(engine, &position, &mut work).is_ok_and(|read| read == state),
        "{position}"
    );
    svg::board(&engine.rules, Some((engine, &state)), svg::Detail::Plain, &svg::Print::default());
    let voice = text::Voice::at_the_board(&engine.rules, &[], Some(0));
    let in_play = svg::InPlay { engine, state: &state, sides: voice.sides, trail: vec![] };
    svg::on_screen(&engine.rules, Some(in_play), svg::Room::default());
    text::board(engine, &state);
    engine.play_out_at_random(&mut state, &mut Streams::new(0, 0), 20, &mut work).is_ok()
}

/// Any bytes, read as records of a game: each is followed to its end or to a mistake with a place.
pub fn reads_as_record(engine: &Engine, bytes: &[u8]) -> bool {
    let follow = |record: &Record| {
        let mut session = record.begin(engine, Streams::new(0, 0))?;
        record.lines.iter().try_for_each(|line| session.follow(line))
    };
    let followed = decode(bytes)
        .map(|text| Record::read_all(&File::new("record", text))?.iter().try_for_each(follow));
    followed.is_ok_and(|followed| followed.map_err(|error| error.render(false)).is_ok())
}

/// Any bytes, read as the source text of a game: every locator is accounted for. Returns how many were found.
pub fn reads_as_source(game: &str, bytes: &[u8]) -> usize {
    let Ok(text) = crate::files::read_source("source", bytes) else { return 0 };
    let document = Document::read(bundled::file(game).unwrap(), &|_| None);
    let texts = [SourceText::new(text, Origin::BesideGame)];
    let audit = check::audit(
        &document,
        &Choices::default(),
        &texts,
        (Depth::Quick, Reviewing::Never),
        Default::default(),
    )
    .unwrap();
    audit.findings.iter().for_each(|finding| assert!(!finding.diagnostic.render(false).is_empty()));
    audit.citations.verified
}

/// A bundled game, and the bundled text that it cites.
pub fn game_with_text() -> (&'static str, String) {
    let note = bundled::texts().next().unwrap();
    (bundled::names().find(|name| note.name.contains(name)).unwrap(), note.text.clone())
}
