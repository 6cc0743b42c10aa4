//! A game in play as the page keeps it: its record, which is replayed by the rules as they now stand.

use super::{
    Folder,
    draft::{Chosen, Draft},
    problem::{Answer, Problem},
};
use crate::{
    budgets,
    engine::{Engine, Streams},
    notation::record::{Deed, Line, Record, Session},
    syntax::{Diagnostic, File},
    view::text::Voice,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Deserialize, Serialize)]
pub struct Match {
    pub seed: u64,
    /// Empty before the game has begun.
    pub record: String,
    pub agents: Vec<Seat>,
    /// For each seat. One that is empty is called by its colour.
    #[serde(default)]
    pub names: Vec<String>,
    /// How many throws and moves are shown, if not all.
    pub moment: Option<usize>,
}

/// Who plays a seat.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Human,
    Random,
    Search,
}

#[derive(Deserialize)]
pub struct Replay {
    draft: Draft,
    name: String,
    text: String,
}

impl Match {
    /// As much of the record as the rules allow, and why they allow no more.
    pub fn session<'a>(
        &self,
        engine: &'a Engine,
    ) -> Result<(Session<'a>, Option<Diagnostic>), Problem> {
        let streams = Streams::new(self.seed, 0);
        if self.record.is_empty() {
            let session = Session::new(engine, engine.start().clone(), streams);
            return Ok((session.map_err(|error| error.diagnostic(engine))?, None));
        }
        let record = Record::read_all(&File::new("the record", self.record.as_str()))?.remove(0);
        let mut session = record.begin(engine, streams)?;
        let deeds = record.lines.iter().filter(|line| !matches!(line.deed, Deed::Result(_)));
        let fault = follow(&mut session, deeds)?;
        Ok((session, fault))
    }

    /// The game up to the moment that is shown.
    pub fn shown<'a>(&self, engine: &'a Engine) -> Result<Session<'a>, Problem> {
        let (mut session, _) = self.session(engine)?;
        session.rewind(self.moment.unwrap_or(usize::MAX));
        Ok(session)
    }

    /// It speaks to the person, if there is only one.
    pub fn voice(&self, engine: &Engine) -> Voice {
        let people = Vec::from_iter((0..engine.rules.seats.count).filter(|&it| self.is_human(it)));
        Voice::at_the_board(
            &engine.rules,
            &self.names,
            people.first().copied().filter(|_| people.len() == 1),
        )
    }

    pub fn has_person(&self) -> bool {
        self.agents.contains(&Seat::Human)
    }

    pub fn is_human(&self, seat: usize) -> bool {
        self.agents.get(seat).is_none_or(|&it| it == Seat::Human)
    }
}

/// Plays lines for as long as the rules allow them, and gives the fault in the first that they do not.
fn follow<'a>(
    session: &mut Session,
    lines: impl IntoIterator<Item = &'a Line>,
) -> Result<Option<Diagnostic>, Problem> {
    for line in lines {
        if session.effort() > budgets::WORKBENCH_RECORD_EFFORT {
            let message = "these rules take too long to work out for so long a game";
            let hint = "play and replay it on the command line, or make the rules simpler";
            return Err(Problem::refused(message, hint));
        } else if let Err(fault) = session.follow(line) {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}

/// Checks a record against the open game, and gives the choices to step through it with.
pub fn replay(folder: &Folder, Replay { draft, name, text }: Replay) -> Answer {
    let record = Record::read_all(&File::new(name, text))?.remove(0);
    let stem = |name: &str| name.rsplit(['/', '\\']).next().map(|it| it.replace(".game", ""));
    let file = draft.file(folder);
    let rewrite = || -> Result<String, Problem> {
        let game = file.as_recorded(&record).game(&record.choices)?;
        let mut session = record.begin(game.engine(), Streams::new(0, 0))?;
        match follow(&mut session, &record.lines)? {
            Some(fault) => Err(fault.into()),
            None => Ok(session.record(draft.name_in_records())),
        }
    };
    match rewrite() {
        Ok(text) => {
            Ok(json!({ "record": text, "choices": Chosen::among(&record.choices, &file.document) }))
        }
        Err(_) if stem(record.game.text()) != stem(&draft.name) => {
            let message = format!("this is a record of `{}`", record.game.text());
            Err(Problem::refused(message, "open that game first"))
        }
        Err(problem) => Err(problem),
    }
}
