//! The order of work: what each kind of statement needs is settled before it is read.

use super::{
    Board, Core, Document, Event, Expr, Region, RuleId, Rules, Seats, Selection, Tracks, Trigger,
    document::once,
    events::acts_before_capture,
    scope::{Moment, Scope},
    statements::Lowering,
};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
};

impl Rules {
    /// Fails with the mistakes of the chosen statements, and those that the document has whatever is chosen.
    pub fn lower(document: &Document, selection: Selection) -> Result<Rules, Vec<Diagnostic>> {
        let (rules, errors) = Rules::attempt(document, selection);
        if errors.is_empty() { Ok(rules) } else { Err(errors) }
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
    pub(super) fn attempt(document: &Document, selection: Selection) -> (Rules, Vec<Diagnostic>) {
        let Selection { statements, chosen, seats, numbers, options, errors } = selection;
        let mut rules = Rules {
            title: document.title.clone(),
            statements,
            chosen,
            seats,
            numbers,
            options,
            ..Rules::default()
        };
        let mut found = rules.build(document);
        // What a line that could not be read would have declared is not reported as missing too.
        found.retain(|error| match error.code {
            Code::Missing => {
                document.tree.unread.is_empty() && errors.iter().all(|it| it.code != Code::Limit)
            }
            Code::UnknownName | Code::BadValue => !document.may_be_unread(error.span.text()),
            _ => true,
        });
        let mut errors = [document.errors.clone(), errors, found].concat();
        errors.sort_by_key(|error| (error.span.file != document.tree.file, error.span.start));
        errors.dedup_by(|a, b| a.span == b.span);
        errors.truncate(limits::ERRORS);
        (rules, errors)
    }

    pub(super) fn bodies(&self, rule: Rule) -> impl Iterator<Item = (RuleId, &Node)> {
        self.statements
            .iter()
            .map(|statement| statement.body())
            .enumerate()
            .filter(move |(_, body)| body.rule == rule)
    }

    /// Runs a step on each statement of a kind, and gathers the mistakes.
    fn each(
        &mut self,
        rule: Rule,
        mut step: impl FnMut(&mut Rules, RuleId, &Node) -> Result<(), Diagnostic>,
    ) -> Vec<Diagnostic> {
        let bodies: Vec<(RuleId, Node)> =
            self.bodies(rule).map(|(id, body)| (id, body.clone())).collect();
        let errors = bodies.iter().filter_map(|(id, body)| step(self, *id, body).err());
        errors.take(limits::ERRORS).collect()
    }

    fn build(&mut self, document: &Document) -> Vec<Diagnostic> {
        let mut errors = self.missing(document);
        errors.extend(self.repeated_names());
        self.definitions = self
            .bodies(Rule::define)
            .map(|(_, body)| (body.children[1].word(), body.last().clone()))
            .collect();
        errors.extend(self.each(Rule::players, |_, _, body| Seats::check(body)));
        errors.extend(self.each(Rule::teams, |rules, _, body| rules.seats.form_teams(body)));
        let dice = self.add_dice().map_or_else(
            |error| vec![error],
            |()| if self.dice.is_empty() { vec![] } else { self.add_table() },
        );
        self.has_table =
            dice.is_empty() && !self.dice.is_empty() && !document.may_be_unread("throw");
        errors.extend(dice);
        errors.extend(self.each(Rule::board, |rules, id, _| {
            Board::read(&rules.statements[id].line, rules).map(|board| rules.board = board)
        }));
        if self.board.spaces.is_empty() {
            return errors;
        }
        let tracks = self.bodies(Rule::track).next().map(|_| Tracks::read(self));
        match tracks {
            Some(Ok(tracks)) => self.tracks = tracks,
            wrong => {
                errors.extend(wrong.and_then(Result::err).unwrap_or_default());
                self.tracks = Tracks::stand_in(self);
            }
        }
        // What is said `for` one player counts over what is said for all, whichever comes first.
        for is_own in [false, true] {
            errors.extend(self.each(Rule::pieces, |rules, _, body| {
                if body.has(Rule::for_player) == is_own { rules.add_pieces(body) } else { Ok(()) }
            }));
        }
        self.add_built_in_variables();
        if let Some((_, body)) = self.bodies(Rule::pieces).last() {
            errors.extend(self.check_piece_bits(body).err());
            if errors.is_empty() && (0..self.seats.owners).all(|owner| self.piece_count(owner) == 0)
            {
                errors.push(Diagnostic::error(
                    Code::BadValue,
                    &body.span,
                    "nobody has any pieces",
                    "write 1 or more",
                ));
            }
        }
        errors.extend(self.each(Rule::variable, |rules, _, body| rules.add_variable(body)));
        errors.extend(self.each(Rule::spaces, Rules::add_region));
        errors.extend(self.add_play());
        self.fingerprint = self.fingerprint();
        errors
    }

    fn missing(&self, document: &Document) -> Vec<Diagnostic> {
        let needed = [
            (Rule::board, "board", "board line of 20"),
            (Rule::track, "track", "track main = 1 to 20, off"),
            (Rule::pieces, "pieces", "pieces 3"),
            (Rule::dice, "dice", "dice 1: 1 to 6"),
            (Rule::ending, "way to end", "win when all own pieces finished"),
        ];
        let start = document
            .tree
            .lines
            .first()
            .map_or(document.tree.file.span(0..0), |line| line.node.span.clone());
        let absent: Vec<_> = needed
            .iter()
            .filter(|(rule, ..)| {
                !self.statements.iter().any(|it| {
                    it.body().rule == *rule
                        || *rule == Rule::ending && it.body().last().has(Rule::fate)
                })
            })
            .collect();
        if absent.is_empty() {
            return vec![];
        }
        let message = absent.iter().map(|it| format!("no {}", it.1)).collect::<Vec<_>>().join(", ");
        let lines = absent.iter().map(|it| format!("`{}`", it.2)).collect::<Vec<_>>().join(", ");
        let hint =
            format!("add {} such as {lines}", if absent.len() == 1 { "a line" } else { "lines" });
        vec![Diagnostic::error(Code::Missing, &start, format!("this game has {message}"), hint)]
    }

    /// Marks, counters, definitions and actions are all words in a condition, so they cannot share a name.
    fn repeated_names(&self) -> Vec<Diagnostic> {
        let mut seen = rustc_hash::FxHashMap::default();
        let names = [Rule::variable, Rule::define, Rule::action]
            .into_iter()
            .flat_map(|rule| self.bodies(rule))
            .map(|(_, body)| &body.children[1]);
        names
            .filter_map(|name| once(&name.span, seen.insert(name.word(), &name.span)).err())
            .collect()
    }

    fn add_region(&mut self, rule: RuleId, body: &Node) -> Result<(), Diagnostic> {
        let scope = Scope::new(self, Moment::Setup);
        scope.spent.set(self.parts);
        let (region, parts) = (scope.region(body.last()), scope.spent.get());
        let was_within_limit = std::mem::replace(&mut self.parts, parts) <= limits::CONDITION_PARTS;
        let steps = if let Ok(Region::Fixed(steps)) = &region {
            steps.clone()
        } else {
            self.steps_where(|_| false)
        };
        self.regions.push((body.children[1].word(), steps, rule));
        if was_within_limit { region.map(drop) } else { Ok(()) }
    }

    fn add_play(&mut self) -> Vec<Diagnostic> {
        let (mut core, mut errors, mut shelters) = (Core::default(), vec![], vec![]);
        let scope = Scope::new(self, Moment::Anytime);
        for (rule, body) in self.bodies(Rule::safe) {
            errors.extend(
                Lowering { core: &mut core, scope: &scope, rule }
                    .shelter(body)
                    .map(|found| shelters.push(found))
                    .err(),
            );
        }
        for (rule, body) in self.bodies(Rule::capture) {
            errors.extend(
                Lowering { core: &mut core, scope: &scope, rule }.capture(body, &shelters).err(),
            );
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
        self.parts += scope.spent.get();
        if let Some(first) = errors.iter().position(|error| error.code == Code::Limit) {
            errors.truncate(first + 1);
        }
        for set in 0..self.dice.len() {
            match Scope::new(self, Moment::Anytime)
                .guard(self.statements[self.dice[set].rule].body())
            {
                Ok(when) => self.dice[set].when = when,
                Err(error) => errors.push(error),
            }
        }
        self.core = core;
        errors
    }

    /// FNV-1a, which is short enough to pin for good.
    fn fingerprint(&self) -> u64 {
        let lines = self.statements.iter().flat_map(|it| {
            [it.body()].into_iter().chain(it.line.block.iter().map(|row| &row.node))
        });
        let numbers = self.numbers.iter().map(|(name, value)| format!("{name}={value}"));
        // A record names the game's own options, but not those that a rule asks of the game it is based on.
        let is_asked = |reading: &str| {
            let mut nodes = self.statements.iter().flat_map(|it| it.body().descendants());
            self.chosen.iter().all(|(own, _)| own != reading)
                && nodes.any(|it| it.has(Rule::membership) && it.children[0].word() == reading)
        };
        let inherited = self.options.iter().filter(|it| is_asked(&it.reading));
        let choices = numbers.chain(inherited.map(|it| format!("{}={}", it.reading, it.chosen)));
        let bytes =
            lines.map(Node::plain_text).chain(choices).flat_map(|text| (text + "\n").into_bytes());
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}
