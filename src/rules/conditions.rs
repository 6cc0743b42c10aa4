//! Lowers conditions and numbers, and checks that each stands where its type belongs.

use super::{
    Expr, Fact, Holder, Op, Per, Region, Seats, Spot, Who, Whose,
    scope::{Moment, Scope, misplaced},
};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule, built_in},
};

pub enum Typed {
    Truth(Expr),
    Number(Expr),
    /// A number of things, which as a condition means "at least one".
    Count(Expr),
}

impl Scope<'_> {
    pub fn truth(&self, node: &Node) -> Result<Expr, Diagnostic> {
        match self.typed(node)? {
            Typed::Truth(truth) => Ok(truth),
            Typed::Count(count) => Ok(count.at_least(1)),
            Typed::Number(_) => {
                let text = node.plain_text();
                let message = format!("`{text}` is a number, where a condition is needed");
                let hint = match node.rule {
                    Rule::number => format!(
                        "say what it is the number of: `value = {text}`; several go in a list, as in `value in (1, 6)`"
                    ),
                    _ => format!("compare it with something: `{text} > 0`"),
                };
                Err(Diagnostic::error(Code::WrongType, &node.span, message, hint))
            }
        }
    }

    pub fn number(&self, node: &Node) -> Result<Expr, Diagnostic> {
        match self.typed(node)? {
            Typed::Number(number) | Typed::Count(number) => Ok(number),
            Typed::Truth(_) => {
                let message =
                    format!("`{}` is a condition, where a number is needed", node.plain_text());
                Err(Diagnostic::error(
                    Code::WrongType,
                    &node.span,
                    message,
                    "a condition stands alone, after `when` or `unless`",
                ))
            }
        }
    }

    /// The `when` and `unless` of a statement, as one condition.
    pub fn guard(&self, body: &Node) -> Result<Expr, Diagnostic> {
        let part =
            |rule, absent| body.child(rule).map_or(Ok(absent), |part| self.truth(part.last()));
        Ok(Expr::and([part(Rule::when, Expr::TRUE)?, part(Rule::unless, Expr::FALSE)?.negated()]))
    }

    pub fn typed(&self, node: &Node) -> Result<Typed, Diagnostic> {
        self.spend(node, 1)?;
        if matches!(node.rule, Rule::expr | Rule::conjunction) {
            refuse_loose_afterwards(node)?;
            refuse_loose_pieces(node)?;
        }
        let operands = || {
            node.children
                .iter()
                .step_by(2)
                .map(|part| self.truth(part))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(match node.rule {
            Rule::number => Typed::Number(Expr::Const(node.number())),
            Rule::expr => Typed::Truth(Expr::or(operands()?)),
            Rule::conjunction => Typed::Truth(Expr::and(operands()?)),
            Rule::negation => Typed::Truth(self.negation(node)?),
            Rule::comparison if node.has(Rule::membership) => {
                Typed::Truth(self.membership(&node.children[0], node.last())?)
            }
            Rule::comparison => Typed::Truth(self.comparison(node)?),
            Rule::sum | Rule::product => Typed::Number(self.arithmetic(node)?),
            Rule::selector => self.counted(node)?,
            Rule::landing => {
                let lands = self.meets(self.needs_move(node).map(|()| Spot::To)?, node.last())?;
                Typed::Truth(if node.has(Rule::k_not) { lands.negated() } else { lands })
            }
            Rule::leaving => {
                Typed::Truth(self.meets(self.needs_move(node).map(|()| Spot::From)?, node.last())?)
            }
            Rule::passing if node.has(Rule::crowd) => {
                self.needs_move(node)?;
                Typed::Count(self.crowd(node.last(), |least, pieces| {
                    Expr::Holding(Region::Passed, least, Box::new(pieces.without_mover()))
                })?)
            }
            Rule::passing => Typed::Truth(Expr::Passing(
                self.needs_move(node).and_then(|()| self.region(node.last()))?,
            )),
            Rule::taking => Typed::Truth(self.taking(node)?),
            Rule::holding => {
                let anywhere = || Ok(Region::Fixed(self.rules.steps_where(|_| true)));
                let region =
                    node.child(Rule::region).map_or_else(anywhere, |it| self.region(it))?;
                Typed::Count(self.crowd(node.last(), |least, pieces| {
                    Expr::Holding(region.clone(), least, Box::new(pieces))
                })?)
            }
            Rule::can_move => Typed::Truth(self.can_move(node)?),
            _ => self.property(node)?,
        })
    }

    /// Whether a spot is in a `region`, or holds a `crowd`.
    pub fn meets(&self, spot: Spot, what: &Node) -> Result<Expr, Diagnostic> {
        if what.rule == Rule::crowd {
            let met = self.crowd(what, |least, pieces| {
                pieces.within(Region::At(spot), true).count().at_least(least)
            })?;
            return Ok(if matches!(met, Expr::Binary(Op::Add, _)) { met.at_least(1) } else { met });
        }
        Ok(Expr::In(spot, self.region(what)?))
    }

    fn taking(&self, node: &Node) -> Result<Expr, Diagnostic> {
        self.needs_move(node)?;
        let (tracks, name) = (&self.rules.tracks, node.last().word());
        match tracks.branches.iter().position(|branch| *branch == name) {
            Some(branch) => Ok(Expr::Fact(Fact::Taking(branch))),
            None if tracks.tracks.iter().any(|track| track.name == name) => {
                let message = format!("`{name}` is a track, and only a branch is taken");
                let hint = format!("write `piece in {name}` for a piece that is running on it");
                Err(Diagnostic::error(Code::WrongType, &node.last().span, message, hint))
            }
            None => Err(Diagnostic::unknown(&node.last().span, "branch", &tracks.branches)),
        }
    }

    fn negation(&self, node: &Node) -> Result<Expr, Diagnostic> {
        let mut inner = self.clone();
        for word in node.all(Rule::k_afterwards) {
            inner = inner.looking_ahead(word, Moment::Moved)?;
            if !matches!(self.moment, Moment::BeforeMove | Moment::Choosing) {
                return Err(misplaced(
                    word,
                    "it looks past a move not yet made, so it belongs in `forbid`, `prefer` or `optional`",
                ));
            }
        }
        let prefixes = node.children[..node.children.len() - 1].iter().rev();
        Ok(prefixes.fold(inner.truth(node.last())?, |truth, word| match word.rule {
            Rule::k_not => truth.negated(),
            _ => Expr::Afterwards(Box::new(truth)),
        }))
    }

    fn looking_ahead(&self, node: &Node, moment: Moment) -> Result<Self, Diagnostic> {
        self.needs(node, Moment::Anytime)?;
        if self.has_it
            || self.is_lookahead && !(self.moment == Moment::Moved && node.rule == Rule::can_move)
        {
            return Err(misplaced(
                node,
                "a look ahead cannot stand inside another, or after `where`",
            ));
        }
        Ok(Scope { moment, is_lookahead: true, has_victim: false, ..self.clone() })
    }

    fn can_move(&self, node: &Node) -> Result<Expr, Diagnostic> {
        let word = node.name().unwrap_or_default().to_lowercase();
        let who = match node.child(Rule::name) {
            Some(_) if word == "anyone" || word == "nobody" => Who::Relative(Whose::Anyone),
            Some(name) => self
                .who(name)
                .filter(|_| word != "everyone")
                .ok_or_else(|| Diagnostic::unknown(&name.span, "player", built_in::MOVERS))?,
            None if node.has(Rule::k_next) => Who::Next,
            None => Who::Relative(Whose::Own),
        };
        let inner = self.looking_ahead(node, Moment::BeforeMove)?;
        let how = node.after(Rule::k_by).map_or(Ok(Expr::TRUE), |how| inner.truth(how))?;
        // One useless throw must not pass for a deadlock.
        let with_hand = (Moment::Throw..=Moment::Choosing).contains(&self.moment)
            && who != Who::Relative(Whose::Anyone);
        let can = Expr::CanMove(who, Box::new(how), with_hand);
        Ok(if word == "nobody" { can.negated() } else { can })
    }

    fn comparison(&self, node: &Node) -> Result<Expr, Diagnostic> {
        let (left, right) = (self.number(&node.children[0])?, self.number(node.last())?);
        Ok(match node.children[1].span.text() {
            "=" => Expr::binary(Op::Equal, left, right),
            "!=" | "≠" => Expr::binary(Op::Equal, left, right).negated(),
            "<" => Expr::binary(Op::Less, left, right),
            ">" => Expr::binary(Op::Less, right, left),
            "<=" | "≤" => Expr::binary(Op::Less, right, left).negated(),
            _ => Expr::binary(Op::Less, left, right).negated(),
        })
    }

    fn arithmetic(&self, node: &Node) -> Result<Expr, Diagnostic> {
        if node.children.len() > 2 * limits::NESTING {
            return Err(Diagnostic::limit(&node.span, "terms in one sum", limits::NESTING));
        }
        node.children[1..].chunks(2).try_fold(self.number(&node.children[0])?, |left, pair| {
            let op = match pair[0].rule {
                Rule::p_plus => Op::Add,
                Rule::p_minus => Op::Subtract,
                Rule::p_times => Op::Multiply,
                Rule::p_divide => Op::Divide,
                _ => Op::Remainder,
            };
            Ok(Expr::binary(op, left, self.number(&pair[1])?))
        })
    }

    /// `X is Y`, `X in Y` and `X is not (Y, Z)`.
    fn membership(&self, subject: &Node, membership: &Node) -> Result<Expr, Diagnostic> {
        let region = membership.last();
        let items = region
            .child(Rule::region_list)
            .map_or(std::slice::from_ref(region), |list| &list.children);
        let any = Expr::or(
            items.iter().map(|item| self.is(subject, item)).collect::<Result<Vec<_>, _>>()?,
        );
        Ok(if membership.has(Rule::k_not) { any.negated() } else { any })
    }

    fn is(&self, subject: &Node, item: &Node) -> Result<Expr, Diagnostic> {
        let (rules, word) = (self.rules, subject.word());
        let options = rules.options.iter().find(|it| it.reading == word);
        if let Some(options) = options.filter(|it| it.all.contains(&item.word())) {
            return Ok(Expr::Const(i32::from(options.chosen == item.word())));
        }
        if !self.is_authors(&word) {
            if let Some(spot) = self.spot(subject) {
                return self.piece_is(subject, spot?, item);
            } else if word.eq_ignore_ascii_case("throw") {
                self.needs(subject, Moment::Anytime)?;
                return self.throw_named(item);
            } else if let Some(options) = options {
                return Err(Diagnostic::unknown(
                    &item.span,
                    &format!("option of `{word}`"),
                    &options.all,
                ));
            } else if word.eq_ignore_ascii_case("player") {
                return self.needs(subject, Moment::Anytime).and_then(|()| self.player_is(item));
            }
        }
        if self.is_marked(&item.word(), Per::Piece) || self.is_marked(&item.word(), Per::Player) {
            let hint =
                format!("write `{} of next player`, or `any enemy piece marked {0}`", item.word());
            return Err(Diagnostic::error(
                Code::WrongType,
                &subject.span,
                format!("`{word}` cannot be marked"),
                hint,
            ));
        }
        let ends: Vec<&Node> =
            item.descendants().into_iter().filter(|node| node.rule == Rule::space).collect();
        let end = |node: Option<&&Node>| {
            let node = node.copied().unwrap_or(item);
            node.word().parse().map_or_else(|_| self.number(node), |number| Ok(Expr::Const(number)))
        };
        let (number, least, most) = (self.number(subject)?, end(ends.first())?, end(ends.last())?);
        let (least, most) = match (least, most) {
            (Expr::Const(a), Expr::Const(b)) => (Expr::Const(a.min(b)), Expr::Const(a.max(b))),
            ends => ends,
        };
        Ok(match ends.len() {
            1 => Expr::binary(Op::Equal, number, least),
            _ => Expr::or([
                Expr::binary(Op::Less, number.clone(), least),
                Expr::binary(Op::Less, most, number),
            ])
            .negated(),
        })
    }

    fn player_is(&self, item: &Node) -> Result<Expr, Diagnostic> {
        let variables = &self.rules.variables;
        match (variables.find(&item.word()), Seats::parse(&item.word(), self.rules.seats.most)) {
            (Some(mark), _)
                if matches!(variables.all[mark].per, Per::Player | Per::Team | Per::Seat) =>
            {
                Ok(Expr::Var(mark, Holder::Player(Who::Relative(Whose::Own))).at_least(1))
            }
            (_, Some(seat)) => {
                Ok(Expr::binary(Op::Equal, Expr::Fact(Fact::Player), Expr::Const(seat as i32 + 1)))
            }
            _ => {
                let marks = variables
                    .all
                    .iter()
                    .filter(|it| it.per == Per::Player)
                    .map(|it| it.name.clone());
                Err(Diagnostic::unknown(
                    &item.span,
                    "player or player's mark",
                    marks.chain(Seats::names(self.rules.seats.most)),
                ))
            }
        }
    }

    /// Whether the last throw has a name or a value, or is `doubles`.
    pub fn throw_named(&self, item: &Node) -> Result<Expr, Diagnostic> {
        self.spend(item, 1 + self.rules.falls.len() / 100)?;
        let doubles = || item.word().eq_ignore_ascii_case("doubles").then(|| self.doubles());
        // One mistake in the table is not reported again at every rule that names a throw.
        let excused = || (!self.rules.has_table).then_some(Expr::FALSE);
        let known = self.rules.throw_is(item).or_else(doubles).or_else(excused);
        known.ok_or_else(|| self.rules.no_such_throw(item))
    }

    /// Whether the last throw is one of a list.
    pub fn throw_among(&self, list: &Node) -> Result<Expr, Diagnostic> {
        Ok(Expr::or(
            list.children
                .iter()
                .map(|item| self.throw_named(item))
                .collect::<Result<Vec<_>, _>>()?,
        ))
    }
}

/// `afterwards A and B` reads as if it covered both, so brackets must say.
fn refuse_loose_afterwards(joined: &Node) -> Result<(), Diagnostic> {
    for pair in joined.children.chunks_exact(2) {
        let (part, joiner) = (&pair[0], &pair[1]);
        let last = if part.rule == Rule::conjunction { part.last() } else { part };
        let is_bracketed = joiner.span.file.text[last.span.end..joiner.span.start].contains(')');
        if let Some(word) = last.child(Rule::k_afterwards).filter(|_| !is_bracketed) {
            let hint = format!(
                "write `afterwards (A {0} B)` for both, or `(afterwards A) {0} B` for the first alone",
                joiner.word()
            );
            return Err(Diagnostic::error(
                Code::Syntax,
                &word.span,
                "it is not clear how much `afterwards` covers",
                hint,
            ));
        }
    }
    Ok(())
}

/// `landing on own piece or enemy piece` reads as if both were landed on, but would ask if there is an enemy anywhere.
fn refuse_loose_pieces(joined: &Node) -> Result<(), Diagnostic> {
    for window in joined.children.windows(3).step_by(2) {
        let (first, second) = (&window[0], &window[2]);
        let is_bare = second.rule == Rule::selector
            && second
                .children
                .iter()
                .all(|it| ![Rule::filter, Rule::k_no, Rule::k_all].contains(&it.rule));
        if is_bare && matches!(first.rule, Rule::landing | Rule::passing) && first.has(Rule::crowd)
        {
            let (verb, pieces) = (
                if first.rule == Rule::landing { "landing on" } else { "passing" },
                second.plain_text(),
            );
            let message = format!("it is not clear where `{pieces}` is looked for");
            let hint = format!("write `{verb} {pieces}`; or for anywhere, `{pieces} > 0`");
            return Err(Diagnostic::error(Code::Syntax, &second.span, message, hint));
        }
    }
    Ok(())
}
