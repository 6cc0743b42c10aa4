//! Lowers the statements in force: first what the game is played with, then each rule to the core.
//!
//! What each kind of statement needs is settled before it is read, so the order of a file matters
//! only among rules of play. A mistake in one statement stops no other from being checked.
//! Conditions are typed as they are lowered, in a [`Scope`] that knows what can be spoken of there.

mod board;
mod captures;
mod conditions;
mod dice;
mod effects;
mod endings;
mod events;
mod fingerprint;
mod first_release;
mod hand_marks;
mod holders;
mod links;
mod matches;
mod membership;
mod misspelt;
mod mistakes;
mod naming;
mod patterns;
mod pieces;
mod quantities;
mod regions;
mod routes;
mod rows;
mod saving;
mod scope;
mod selectors;
mod sorted;
mod statements;
mod steps;
mod table;
mod table_faults;
mod teams;
mod tolls;
mod turns;
mod variables;
mod ways;

use crate::{
    limits,
    rules::{
        Core, Document, Event, Expr, Region, Rules, Selection, Tracks, Trigger,
        document::check_players,
        resolve::{Names, Shown},
    },
    syntax::{Code, Diagnostic, Fix, ast},
};
use events::acts_before_capture;
use scope::{Moment, Scope};
use sorted::{Said, Sorted};
use statements::Lowering;

impl Rules {
    /// Fails with the mistakes of the chosen statements, and those that the document has whatever is chosen.
    pub fn lower(document: &Document, selection: Selection) -> Result<Rules, Vec<Diagnostic>> {
        let (rules, errors) = Rules::attempt(document, selection);
        if errors.is_empty() { Ok(rules) } else { Err(errors) }
    }

    /// As much as there is of a game that may lack a board, dice or the like. None if it has any other mistake.
    pub fn fragment(document: &Document, selection: Selection) -> Option<Rules> {
        let (rules, errors) = Rules::attempt(document, selection);
        errors.iter().all(|it| it.code == Code::Missing).then_some(rules)
    }

    /// The board, with its tracks and sets if they have no mistake, whatever is wrong with the other lines.
    pub fn equipment(document: &Document, mut selection: Selection) -> Option<Rules> {
        selection.statements.retain(|it| lays_out(&it.body().kind));
        let (mut rules, _) = Rules::attempt(document, selection);
        // Those that stand in for tracks with a mistake have no name, or no spaces.
        if rules.tracks.tracks.iter().any(|it| it.name.is_empty() || it.spaces.is_empty()) {
            rules.tracks.tracks.clear();
        }
        (!rules.board.spaces.is_empty()).then_some(rules)
    }

    /// Without a board, no rule of play is looked at.
    pub fn has_board(document: &Document, selection: Selection) -> bool {
        !Rules::attempt(document, selection).0.board.spaces.is_empty()
    }

    /// Roughly the nanoseconds, in tens, that lowering these rules took: for those who lower many.
    pub fn effort(&self) -> usize {
        let (steps, spaces) = (self.tracks.steps.len(), self.board.spaces.len());
        self.table_size()
            + 1000 * self.falls.len()
            + 200 * self.parts
            + (100 + self.statements.len()) * steps
            + spaces * spaces
    }

    /// As much as could be lowered, and the mistakes.
    fn attempt(document: &Document, selection: Selection) -> (Rules, Vec<Diagnostic>) {
        let Selection { statements, chosen, seats, readings, errors } = selection;
        let mut rules = Rules {
            title: document.title.clone(),
            statements: statements.clone(),
            chosen,
            seats,
            is_first_release: document.is_first_release,
            ..Rules::default()
        };
        let sorted = Sorted::of(&statements);
        let mut found = missing(&sorted, document);
        found.extend(repeated_names(&sorted));
        found.extend(each(&sorted.players, |it| check_players(it.span(), it)));
        found.extend(each(&sorted.teams, |it| rules.seats.form_teams(it)));
        found.extend(each(&sorted.sides, |it| rules.seats.form_sides(it.span(), it)));
        rules.names = Names::new(&readings, &statements, &rules.seats);
        rules.settle_constants(&sorted.definitions);
        rules.build(&sorted, document, &mut found);
        // What a line that could not be read would have declared is not reported as missing too.
        let is_whole =
            document.tree.unread.is_empty() && errors.iter().all(|it| it.code != Code::Limit);
        found.retain(|error| error.code != Code::Missing || is_whole);
        found.retain(|error| {
            !matches!(error.code, Code::UnknownName | Code::BadValue)
                || !document.may_be_unread(error.span.text())
        });
        let mut errors = [document.errors.clone(), errors, found].concat();
        errors.sort_by_key(|error| (error.span.file != document.tree.file, error.span.start));
        errors.dedup_by(|a, b| a.span == b.span);
        errors.truncate(limits::ERRORS);
        (rules, errors)
    }

    fn settle_constants(&mut self, definitions: &[Said<ast::Define>]) {
        let scope = Scope::new(self, Moment::Setup);
        let constant = |it: &Said<ast::Define>| {
            let Ok(Expr::Const(number)) = scope.number(&it.meaning) else { return None };
            Some((it.name.word.clone(), number))
        };
        let constants = definitions.iter().filter_map(constant).collect();
        self.names.settle(constants);
    }

    fn build(&mut self, sorted: &Sorted, document: &Document, errors: &mut Vec<Diagnostic>) {
        let dice = self.add_dice(&sorted.dice).map_or_else(
            |error| vec![error],
            |()| if self.dice.is_empty() { vec![] } else { self.add_table(&sorted.rows) },
        );
        self.has_table =
            dice.is_empty() && !self.dice.is_empty() && !document.may_be_unread("throw");
        errors.extend(dice);
        errors.extend(each(&sorted.board, |it| {
            self.read_board(it.span(), it).map(|board| self.board = board)
        }));
        if self.board.spaces.is_empty() {
            return;
        }
        match (!sorted.tracks.is_empty()).then(|| Tracks::read(self, sorted)) {
            Some(Ok(tracks)) => self.tracks = tracks,
            wrong => {
                errors.extend(wrong.and_then(Result::err).unwrap_or_default());
                self.tracks = Tracks::stand_in(self, sorted);
            }
        }
        // What is said `for` one player counts over what is said for all, whichever comes first.
        for is_own in [false, true] {
            errors.extend(each(&sorted.pieces, |it| {
                if it.player.is_some() == is_own { self.add_pieces(it) } else { Ok(()) }
            }));
        }
        errors.extend(self.add_built_in_variables(sorted).err());
        if let Some(last) = sorted.pieces.last() {
            errors.extend(self.check_piece_bits(last.span()).err());
            if errors.is_empty() && (0..self.seats.owners).all(|owner| self.piece_count(owner) == 0)
            {
                let (message, hint) = ("nobody has any pieces", "write 1 or more");
                errors.push(Diagnostic::error(Code::BadValue, last.span(), message, hint));
            }
        }
        errors.extend(each(&sorted.variables, |it| self.add_variable(it)));
        errors.extend(each(&sorted.sets, |it| self.add_set(it)));
        errors.extend(self.add_play(sorted));
        self.fingerprint = self.fingerprint();
    }

    fn add_set(&mut self, set: &Said<ast::Spaces>) -> Result<(), Diagnostic> {
        let scope =
            Scope { names: self.resolver().defining(&set.name), ..Scope::new(self, Moment::Setup) };
        scope.spent.set(self.parts);
        let (region, parts) = (scope.region(&set.region), scope.spent.get());
        let was_within_limit = std::mem::replace(&mut self.parts, parts) <= limits::CONDITION_PARTS;
        let steps = if let Ok(Region::Fixed(steps)) = &region {
            steps.clone()
        } else {
            self.steps_where(|_| false)
        };
        self.regions.push((set.name.word.clone(), steps, set.rule));
        if was_within_limit { region.map(drop) } else { Ok(()) }
    }

    fn add_play(&mut self, sorted: &Sorted) -> Vec<Diagnostic> {
        self.tracks.forgets_visits = self.is_first_release;
        let (mut core, mut errors, mut shelters) = (Core::default(), vec![], vec![]);
        let scope = Scope::new(self, Moment::Anytime);
        for (region, guard) in &sorted.shelters {
            errors.extend(scope.shelter(region, guard).map(|found| shelters.push(found)).err());
        }
        for (region, _) in &shelters {
            if let Region::Fixed(steps) = region {
                core.safe_spaces.extend(self.spaces_of(steps));
            }
        }
        for said in &sorted.captures {
            let capture = scope.capture(said, &shelters);
            errors.extend(capture.map(|it| core.triggers[Event::Taking].push(it)).err());
        }
        let would_take = |it: &Trigger| {
            Expr::and([
                it.guard.clone(),
                it.victims.clone().map_or(Expr::TRUE, |all| all.count().at_least(1)),
            ])
        };
        let spent = scope.spent;
        self.capturing = Some(Expr::or(core.triggers[Event::Taking].iter().map(would_take)));
        self.may_divert_captures = !core.triggers[Event::Taking].is_empty()
            && self.statements.iter().any(|it| acts_before_capture(it.body()));
        let scope = Scope { spent, ..Scope::new(self, Moment::Anytime) };
        for (rule, statement) in self.statements.iter().enumerate() {
            errors.extend(
                Lowering { core: &mut core, scope: &scope, rule }.statement(statement.body()).err(),
            );
        }
        let mut last = Lowering { core: &mut core, scope: &scope, rule: 0 };
        last.after_each_turn();
        last.hold_back_bearing();
        last.forget_tolls();
        last.unpile_in_reserve();
        last.keep_hand_marks();
        core.recounts.sort_by_key(|it| {
            sorted.rows.iter().any(|row| row.rule == it.rule && Shown::comes_last(row))
        });
        self.parts += scope.spent.get();
        if let Some(first) = errors.iter().position(|error| error.code == Code::Limit) {
            errors.truncate(first + 1);
        }
        for said in &sorted.dice {
            let Some(set) = self.dice.iter().position(|set| set.rule == said.rule) else {
                continue;
            };
            let scope = Scope { is_before_throw: true, ..Scope::new(self, Moment::Anytime) };
            let when = scope.guard(&said.guard);
            errors.extend(when.map(|when| self.dice[set].when = when).err());
        }
        self.core = core;
        errors
    }
}

fn lays_out(statement: &ast::StatementKind) -> bool {
    use ast::StatementKind::*;
    matches!(
        statement,
        Players(_)
            | Teams(_)
            | Sides(_)
            | Define(_)
            | Board(_)
            | Track(_)
            | Branch(..)
            | Symmetry(_)
            | Choose(_)
            | Finish(_)
            | Spaces(_)
    )
}

/// Runs a step on each statement of a kind, and gathers the mistakes.
fn each<T>(all: &[T], step: impl FnMut(&T) -> Result<(), Diagnostic>) -> Vec<Diagnostic> {
    all.iter().map(step).filter_map(Result::err).take(limits::ERRORS).collect()
}

fn missing(sorted: &Sorted, document: &Document) -> Vec<Diagnostic> {
    let needed = [
        (sorted.board.is_empty(), "board", "board line of 20"),
        (sorted.tracks.is_empty(), "track", "track main = 1 to 20, off"),
        (sorted.pieces.is_empty(), "pieces", "pieces 3"),
        (sorted.dice.is_empty(), "dice", "dice 1: 1 to 6"),
        (!sorted.has_ending, "way to end", "win when all own pieces finished"),
    ];
    let absent: Vec<_> = needed.iter().filter(|(is_absent, ..)| *is_absent).collect();
    if absent.is_empty() {
        return vec![];
    }
    let tree = &document.tree;
    let start = tree.lines.first().map_or(tree.file.span(0..0), |line| line.whole.clone());
    let message = absent.iter().map(|it| format!("no {}", it.1)).collect::<Vec<_>>().join(", ");
    let lines = absent.iter().map(|it| format!("`{}`", it.2)).collect::<Vec<_>>().join(", ");
    let hint =
        format!("add {} such as {lines}", if absent.len() == 1 { "a line" } else { "lines" });
    let fix = Fix::Add(absent.iter().map(|it| it.2.into()).collect());
    vec![
        Diagnostic::error(Code::Missing, &start, format!("this game has {message}"), hint)
            .with_fix(fix),
    ]
}

/// Marks, counters, definitions and actions are all words in a condition, so they cannot share a name.
fn repeated_names(sorted: &Sorted) -> Vec<Diagnostic> {
    let mut seen = rustc_hash::FxHashMap::default();
    (sorted.variables.iter().map(|it| &it.name))
        .chain(sorted.definitions.iter().map(|it| &it.name))
        .chain(sorted.actions.iter().map(|it| &it.name))
        .filter_map(|name| Diagnostic::once(&name.span, seen.insert(&name.word, &name.span)).err())
        .collect()
}
