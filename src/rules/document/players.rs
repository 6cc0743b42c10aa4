//! How many may play, and how many do.

use super::{ChoiceError, Statement};
use crate::{
    limits,
    rules::Seats,
    syntax::{
        Code, Diagnostic, Span,
        ast::{Players, StatementKind},
    },
};

pub fn choose_seats(
    statements: &[Statement],
    wanted: Option<usize>,
    title: &str,
) -> Result<Seats, ChoiceError> {
    let (mut declared, mut teams) = (None, None);
    for body in statements.iter().map(Statement::body) {
        if let StatementKind::Players(players) = &body.kind {
            declared.get_or_insert((body, players));
        } else if let StatementKind::Teams(said) = &body.kind {
            teams.get_or_insert(said.count.value.max(1) as usize);
        }
    }
    let declared = declared.filter(|(body, players)| check_players(&body.span, players).is_ok());
    let (players, teams) = (declared.map(|(_, players)| players), teams.unwrap_or(1));
    let range = players.map_or(2..=2, |it| it.count.range());
    let default = players.and_then(|it| it.default.as_ref()).map(|it| it.value as usize);
    let count = wanted.or(default).unwrap_or(*range.start());
    let is_allowed = players.map_or(count == 2, |it| it.count.admits(count));
    if wanted.is_some() && !(is_allowed && count.is_multiple_of(teams)) {
        let allowed = declared.map_or("2".into(), |(body, it)| body.plain_text_of(&it.count.span));
        let evenly = if teams > 1 { format!(", in {teams} equal teams") } else { String::new() };
        return Err(ChoiceError {
            message: format!("{title} cannot be played by {count}"),
            hint: format!("it takes {allowed} players{evenly}"),
        });
    }
    Ok(Seats::new(count, range))
}

pub fn check_players(span: &Span, Players { count, default }: &Players) -> Result<(), Diagnostic> {
    let range = count.range();
    if *range.end() > limits::PLAYERS {
        return Err(Diagnostic::limit(span, "players", limits::PLAYERS));
    }
    if range.is_empty() || *range.start() == 0 {
        let hint = "write 1 or more, the smaller number first: `players 2 to 4`";
        let message = "nobody could play this game";
        return Err(Diagnostic::error(Code::BadValue, &count.span, message, hint));
    }
    let Some(default) = default.as_ref().filter(|it| !count.admits(it.value as usize)) else {
        return Ok(());
    };
    let hint = format!("write one of the numbers that it takes: {}", count.span.one_line());
    let message = "the game does not allow this many players";
    Err(Diagnostic::error(Code::BadValue, &default.span, message, hint))
}
