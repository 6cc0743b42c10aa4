//! What has become of the pieces, the counters and the game, in words and as expectations.

use super::{
    scene::{Next, Scene, Seen, Tally, whereabouts},
    telling::Account,
};
use crate::{
    analysis::counted,
    syntax::{list, plural, singular},
};

/// `all` are the scenes that the other answers have at this point, and this one.
pub fn of(before: &Scene, scene: &Scene, all: &[&Scene], account: &mut Account) {
    // A mark that changes alike in every answer is the author's book-keeping.
    let shifts_in_all: Vec<Vec<(&Seen, &Seen)>> =
        all.iter().map(|other| shifts(before, other)).collect();
    let is_in_doubt = |it: &(&Seen, &Seen)| shifts_in_all.iter().any(|other| !other.contains(it));
    let mut own = shifts(before, scene);
    let is_told = |it: &(&Seen, &Seen)| it.0.place != it.1.place || is_in_doubt(it);
    let untold: Vec<&Seen> =
        own.iter().filter(|it| !is_told(it)).flat_map(|it| [it.0, it.1]).collect();
    let changed: Vec<&Seen> = own.iter().map(|it| it.0).collect();
    own.retain(is_told);
    for run in own.chunk_by(|a, b| a == b) {
        account.say(shift_words(run[0].0, run[0].1, run.len()));
    }
    for (from, to) in shifts_in_all.concat().into_iter().filter(|it| !changed.contains(&it.0)) {
        account.say(stay_words(from, to));
    }
    let count = |scene: &Scene, piece: &Seen| scene.pieces.iter().filter(|it| *it == piece).count();
    let is_news = |it: &&Seen| {
        all.iter().any(|other| count(other, it) != count(scene, it))
            || count(before, it) != count(scene, it) && !untold.contains(it)
    };
    let news: Vec<Seen> = scene.pieces.iter().filter(is_news).cloned().collect();
    for side in news.chunk_by(|a, b| a.owner == b.owner) {
        expect_at(side, &[all, &[before]].concat(), account);
    }
    if all.iter().any(|it| it.carried != scene.carried) {
        account.say(match scene.carried {
            0 => "No piece is joined to another".into(),
            1 => "One piece is joined to another, to move with it".into(),
            count => format!("{count} pieces are joined to others, to move with them"),
        });
        account.expect(format!("that any pieces carried = {}", scene.carried));
    }
    of_tallies(before, scene, all, account);
    for (seat, &turns) in scene.missing.iter().enumerate() {
        if turns > before.missing[seat] || all.iter().any(|it| it.missing[seat] != turns) {
            let missed = if turns == 0 { "no turn".into() } else { counted(turns, "turn") };
            account.say(format!("P{} is to miss {missed}", seat + 1));
            account.expect(format!(
                "P{} misses {}",
                seat + 1,
                counted(turns, "turn").replace(',', "")
            ));
        }
    }
    let going_on = || all.iter().filter(|it| it.seat().is_some() && scene.seat().is_some());
    for (seat, &rank) in scene.ranks.iter().enumerate() {
        if going_on().any(|it| it.ranks[seat] != rank) {
            of_rank(seat, rank, account);
        }
    }
}

pub fn of_tallies(before: &Scene, scene: &Scene, all: &[&Scene], account: &mut Account) {
    for tally in &scene.tallies {
        let is_news = !tally.is_mark && !before.tallies.contains(tally);
        if is_news || all.iter().any(|it| !it.tallies.contains(tally)) {
            let Tally { name, holder, value, .. } = tally;
            let of = holder.as_ref().map_or(name.clone(), |holder| format!("{name} of {holder}"));
            account.say(tally.sentence());
            account.expect(match (tally.is_mark, value) {
                (true, 0) => format!("that not {of}"),
                (true, _) => format!("that {of}"),
                (false, _) => format!("that {of} = {value}"),
            });
        }
    }
}

pub fn of_result(scene: &Scene, all: &[&Scene], account: &mut Account) {
    let Next::Over { is_draw, score } = scene.next else { return };
    let winners: Vec<usize> =
        (0..scene.ranks.len()).filter(|&it| !is_draw && scene.ranks[it] == 1).collect();
    let is_score_in_doubt =
        all.iter().any(|it| matches!(it.next, Next::Over { score: other, .. } if other != score));
    let scoring =
        if score > 1 || is_score_in_doubt { format!(" scoring {score}") } else { String::new() };
    if is_draw {
        account.say("The game is drawn".into());
        account.expect("draw".into());
    } else if let Some(first) = winners.first() {
        let (names, verb) = (
            winners.iter().map(|it| format!("P{}", it + 1)),
            if winners.len() > 1 { "win" } else { "wins" },
        );
        account.say(format!("{} {verb}{}", list(names, "and"), scoring.replacen(' ', ", ", 1)));
        account.expect(format!("P{} wins{scoring}", first + 1));
    }
    // Who wins says it all, unless another answer has the same winner.
    let is_alike =
        |it: &&&Scene| it.next == scene.next && winners.iter().all(|&seat| it.ranks[seat] == 1);
    for (seat, &rank) in scene.ranks.iter().enumerate() {
        if winners.is_empty() && !is_draw
            || all.iter().filter(is_alike).any(|it| it.ranks[seat] != rank)
        {
            of_rank(seat, rank, account);
        }
    }
}

fn of_rank(seat: usize, rank: u16, account: &mut Account) {
    let words = if rank == 0 { "plays on".into() } else { format!("takes place {rank}") };
    account.say(format!("P{} {words}", seat + 1));
    account.expect(format!("P{} ranks {rank}", seat + 1));
}

/// Some pieces of one side, each with as much of its kind and marks as is in doubt where it stands.
pub fn expect_at(pieces: &[Seen], all: &[&Scene], account: &mut Account) {
    let text = |run: &[Seen]| {
        let piece = &run[0];
        let beside =
            || all.iter().flat_map(|it| it.side(piece.owner)).filter(|it| it.place == piece.place);
        let kind = beside().any(|it| it.kind != piece.kind).then(|| piece.kind.clone());
        let in_doubt =
            piece.traits.iter().filter(|own| beside().any(|it| !it.traits.contains(own)));
        let traits = in_doubt.map(|it| match (it.is_mark, it.value) {
            (true, 1) => it.name.clone(),
            (_, value) => format!("{}={value}", it.name),
        });
        let traits = kind.into_iter().chain(traits).collect::<Vec<_>>().join(",");
        let traits = if traits.is_empty() { traits } else { format!("({traits})") };
        let count = if run.len() > 1 { format!("*{}", run.len()) } else { String::new() };
        format!("{}{traits}{count}", piece.place)
    };
    if let Some(first) = pieces.first() {
        let texts: Vec<String> = pieces.chunk_by(|a, b| a == b).map(text).collect();
        account.expect(format!("P{} at {}", first.owner + 1, texts.join(" ")));
    }
}

/// Each piece that is not as it was, with what it has most likely become.
fn shifts<'a>(before: &'a Scene, after: &'a Scene) -> Vec<(&'a Seen, &'a Seen)> {
    let (mut gone, mut new) = (vec![], Vec::from_iter(&after.pieces));
    for piece in &before.pieces {
        match new.iter().position(|it| *it == piece) {
            Some(at) => _ = new.remove(at),
            None => gone.push(piece),
        }
    }
    let mut pairs = vec![];
    for must_stay in [true, false] {
        gone.retain(|&from| {
            let fits =
                |to: &&Seen| to.owner == from.owner && (!must_stay || to.place == from.place);
            let at = new.iter().position(fits);
            pairs.extend(at.map(|at| (from, new.remove(at))));
            at.is_none()
        });
    }
    pairs
}

/// The pieces that have been put elsewhere, in words.
pub fn displaced(before: &Scene, after: &Scene) -> Vec<String> {
    let mut all = shifts(before, after);
    all.retain(|(from, to)| from.place != to.place);
    all.chunk_by(|a, b| a == b).map(|run| shift_words(run[0].0, run[0].1, run.len())).collect()
}

fn subject(piece: &Seen, count: usize) -> String {
    match count {
        1 => format!("P{}'s {}", piece.owner + 1, singular(&piece.kind)),
        _ => format!("{count} of P{}'s {}", piece.owner + 1, plural(&piece.kind)),
    }
}

fn shift_words(from: &Seen, to: &Seen, count: usize) -> String {
    let (is, goes) = if count == 1 { ("is", "goes") } else { ("are", "go") };
    let moved = match to.place.as_str() {
        _ if to.place == from.place => None,
        "captured" => Some(format!("{is} taken out of the game")),
        "reserve" => Some(format!("{goes} off the board, to start again")),
        "finished" => Some(format!("{goes} to the finish")),
        space => Some(format!("{goes} to {space}")),
    };
    let changed =
        to.traits.iter().filter(|it| !from.traits.is_empty() && !from.traits.contains(it));
    let deeds = moved.into_iter().chain(
        changed.map(|it| format!("{is} now {}", it.words()).replace("now not", "no longer")),
    );
    format!("{} {} {}", subject(from, count), whereabouts(&from.place), list(deeds, "and"))
}

/// Of a piece that another answer would change.
fn stay_words(piece: &Seen, changed: &Seen) -> String {
    if piece.place != changed.place {
        return format!("{} stays {}", subject(piece, 1), whereabouts(&piece.place));
    }
    let kept = piece.traits.iter().filter(|it| !changed.traits.contains(it)).map(Tally::words);
    format!("{} {} is still {}", subject(piece, 1), whereabouts(&piece.place), list(kept, "and"))
}
