//! The core: the few forms that every statement about play is lowered to.
//!
//! The language has many ways to say common things, and the engine knows only these: ways to move,
//! `forbid`, `prefer`, triggers and endings, over conditions with no loops and no names. So a new
//! statement seldom touches the engine. Each rule keeps the number of its statement, and so its citation.

mod expr;
mod ids;
mod inspect;

pub use crate::syntax::ast::{Cost, Fate, Heading, Manner, Starter, Which};
pub use expr::*;
pub use ids::*;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Core {
    pub spending: Spending,
    /// Whether an opening round of throws decides who starts.
    pub highest_starts: bool,
    /// The first that holds, of those that have the fall, says what it counts as.
    pub recounts: Vec<Recount>,
    /// For each `stop`, the steps on which a move may end short.
    pub stops: Vec<(RuleId, Arc<[bool]>)>,
    /// Kinds of move besides the ordinary one.
    pub allows: Vec<Allow>,
    pub forbids: Vec<Test>,
    pub prefers: Vec<Prefer>,
    pub optionals: Vec<Test>,
    /// What is forgotten before a look ahead tries a new throw.
    pub afresh: Vec<Effect>,
    pub triggers: Triggers,
    pub endings: Vec<Ending>,
    /// Orders those who have no rank when the game ends; higher is better.
    pub rank_by: Option<Test>,
    pub series: Option<Match>,
    /// Spaces that lead to others, and spaces where nothing is captured: for pictures.
    pub links: Vec<(SpaceId, SpaceId)>,
    pub safe_spaces: Vec<SpaceId>,
}

/// How the throws of a turn fill the hand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spending {
    #[default]
    AsThrown,
    Banked,
    AddedUp,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub rule: RuleId,
    pub condition: Expr,
}

/// A row of the table that holds only at times.
#[derive(Clone, Debug)]
pub struct Recount {
    pub rule: RuleId,
    pub guard: Expr,
    /// Each fall of the dice, with the one that it then counts as.
    pub falls: Vec<(usize, usize)>,
}

/// Games that are played one after another.
#[derive(Clone, Debug)]
pub struct Match {
    pub rule: RuleId,
    /// Asked of each seat after each game.
    pub is_over: Expr,
    /// The side that has most of it wins.
    pub merit: Expr,
    pub starter: Option<Starter>,
    pub points: VarId,
    pub games: VarId,
    pub decided: VarId,
    /// Where the players begin in turn: one more than the seat that began this game.
    pub began: Option<VarId>,
}

#[derive(Clone, Debug)]
pub struct Allow {
    pub rule: RuleId,
    pub way: Way,
    pub spends: Spends,
    pub guard: Expr,
}

/// What a move takes from the hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spends {
    /// So many values that are equal.
    Alike(u8),
    WholeHand,
}

#[derive(Clone, Debug)]
pub enum Way {
    /// Any distance in the range, for the whole value.
    By {
        least: Expr,
        most: Expr,
        backward: bool,
    },
    To(Place),
    /// From each set of steps to its own place.
    Table(Vec<(Arc<[bool]>, Place)>),
    /// Part of a value; the rest stays in the hand. With `once`, that is to be played whole.
    Split {
        once: bool,
    },
    /// Two or more pieces from one space go this far, as one.
    Together(Expr),
    Action(Action),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    pub of_piece: bool,
    pub cost: Cost,
    pub effects: Vec<Effect>,
}

/// Of the moves that meet the guard, keeps those with the highest score.
#[derive(Clone, Debug)]
pub struct Prefer {
    pub rule: RuleId,
    pub guard: Expr,
    pub score: Expr,
    pub for_each_value: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Start,
    Turn,
    Throw,
    NoMove,
    EndOfTurn,
    Leaving,
    Passing,
    Landing,
    /// The rules that say who is captured, which run after those of the landing.
    Taking,
    Capture,
    Finishing,
    Move,
}

/// The rules for each event, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triggers([Vec<Trigger>; Event::Move as usize + 1]);

impl Triggers {
    pub const NONE: Triggers = Triggers([const { Vec::new() }; Event::Move as usize + 1]);

    pub fn all(&self) -> impl Iterator<Item = &Trigger> {
        self.0.iter().flatten()
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Trigger> {
        self.0.iter_mut().flatten()
    }
}

impl std::ops::Index<Event> for Triggers {
    type Output = Vec<Trigger>;
    fn index(&self, event: Event) -> &Vec<Trigger> {
        &self.0[event as usize]
    }
}

impl std::ops::IndexMut<Event> for Triggers {
    fn index_mut(&mut self, event: Event) -> &mut Vec<Trigger> {
        &mut self.0[event as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub rule: RuleId,
    pub guard: Expr,
    /// For a capture: the pieces taken. The effects run once for each.
    pub victims: Option<Selector>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Effect {
    /// Puts pieces somewhere, with no landing.
    Send(Holder, Place),
    MoveTo(Place),
    MoveBy(Expr, Heading),
    Carry(Holder),
    Split(Holder),
    /// The pieces of a kind that belongs to nobody become the player's.
    TakeControl(usize),
    /// Every piece goes back to where it was before the first move of the turn.
    TakeBack,
    Set(VarId, Holder, Expr),
    Add(VarId, Holder, Expr),
    /// From each of the first holders to each of the second, as much of the amount as is there.
    Pay(Box<[(VarId, Holder); 2]>, Expr),
    /// Puts in the hand what a fall does.
    Recall(usize),
    /// Puts in the hand one of the choices of the throw that the value played stood for.
    Choose(Vec<u8>),
    AddToHand {
        times: Expr,
        value: Expr,
    },
    TakeFromHand(Expr),
    ThrowAgain,
    ThrowNow,
    /// Takes the last throw out of the hand, this many times.
    Cancel(u8),
    ClearHand,
    EndTurn,
    GiveHand(Who),
    GiveTurn(Who),
}

/// Somewhere on the track of whichever piece goes there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Start,
    Reserve,
    Finished,
    Captured,
    /// Where the moving piece came from.
    From,
    Space {
        space: SpaceId,
        visit: usize,
    },
    Step(Expr),
    /// A step of the set on whose space no piece stands.
    Free(Which, Arc<[bool]>),
    /// The same space, on the track of this name.
    Track(String),
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub rule: RuleId,
    pub result: Fate,
    pub condition: Expr,
    pub score: Option<Expr>,
    /// The others go on for the remaining places.
    pub play_on: bool,
    /// It speaks of the throw or the turn, so it is tried only for the player whose they are.
    pub is_throwers: bool,
}

impl Effect {
    /// The conditions and numbers that it reads.
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        fn of_place(place: &mut Place) -> Vec<&mut Expr> {
            if let Place::Step(number) = place { vec![number] } else { vec![] }
        }
        match self {
            Effect::Send(holder, place) => {
                holder.exprs_mut().into_iter().chain(of_place(place)).collect()
            }
            Effect::MoveTo(place) => of_place(place),
            Effect::MoveBy(number, _) | Effect::TakeFromHand(number) => vec![number],
            Effect::Carry(holder) | Effect::Split(holder) => holder.exprs_mut(),
            Effect::Set(_, holder, number) | Effect::Add(_, holder, number) => {
                holder.exprs_mut().into_iter().chain([number]).collect()
            }
            Effect::AddToHand { times, value } => vec![times, value],
            Effect::Pay(_, amount) => vec![amount],
            Effect::TakeControl(_)
            | Effect::TakeBack
            | Effect::Recall(_)
            | Effect::Choose(_)
            | Effect::ThrowAgain
            | Effect::ThrowNow
            | Effect::Cancel(_)
            | Effect::ClearHand
            | Effect::EndTurn
            | Effect::GiveHand(_)
            | Effect::GiveTurn(_) => vec![],
        }
    }

    /// What it acts on.
    pub fn holder(&self) -> Option<&Holder> {
        use Effect::*;
        match self {
            Send(holder, _) | Carry(holder) | Split(holder) => Some(holder),
            Set(_, holder, _) | Add(_, holder, _) => Some(holder),
            MoveTo(_)
            | MoveBy(..)
            | TakeControl(_)
            | TakeBack
            | Pay(..)
            | Recall(_)
            | Choose(_)
            | AddToHand { .. }
            | TakeFromHand(_)
            | ThrowAgain
            | ThrowNow
            | Cancel(_)
            | ClearHand
            | EndTurn
            | GiveHand(_)
            | GiveTurn(_) => None,
        }
    }

    /// Whether it acts on the hand or the throws of the turn in progress.
    pub fn needs_a_turn(&self) -> bool {
        use Effect::*;
        match self {
            AddToHand { .. }
            | Recall(_)
            | Choose(_)
            | TakeFromHand(_)
            | ThrowAgain
            | ThrowNow
            | Cancel(_)
            | ClearHand
            | EndTurn
            | GiveHand(_) => true,
            Send(..) | MoveTo(_) | MoveBy(..) | Carry(_) | Split(_) | Set(..) | Add(..)
            | TakeControl(_) | TakeBack | Pay(..) | GiveTurn(_) => false,
        }
    }

    pub fn moves_pieces(&self) -> bool {
        use Effect::*;
        match self {
            Send(..) | MoveTo(_) | MoveBy(..) | Carry(_) | Split(_) | TakeControl(_) | TakeBack => {
                true
            }
            Set(..)
            | Pay(..)
            | Recall(_)
            | Choose(_)
            | Add(..)
            | AddToHand { .. }
            | TakeFromHand(_)
            | ThrowAgain
            | ThrowNow
            | Cancel(_)
            | ClearHand
            | EndTurn
            | GiveHand(_)
            | GiveTurn(_) => false,
        }
    }
}

impl Trigger {
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        let victims = self.victims.iter_mut().flat_map(Selector::exprs_mut);
        [&mut self.guard]
            .into_iter()
            .chain(victims)
            .chain(self.effects.iter_mut().flat_map(Effect::exprs_mut))
            .collect()
    }
}

impl Core {
    /// Every condition and number in the rules of play.
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        let tests = self.forbids.iter_mut().chain(&mut self.optionals).chain(&mut self.rank_by);
        let mut exprs: Vec<&mut Expr> = tests.map(|test| &mut test.condition).collect();
        exprs.extend(
            self.prefers.iter_mut().flat_map(|prefer| [&mut prefer.guard, &mut prefer.score]),
        );
        exprs.extend(self.triggers.all_mut().flat_map(Trigger::exprs_mut));
        exprs.extend(self.recounts.iter_mut().map(|it| &mut it.guard));
        exprs.extend(self.series.iter_mut().flat_map(|it| [&mut it.is_over, &mut it.merit]));
        for ending in &mut self.endings {
            exprs.extend([&mut ending.condition].into_iter().chain(&mut ending.score));
        }
        for allow in &mut self.allows {
            exprs.push(&mut allow.guard);
            if let Way::Action(action) = &mut allow.way {
                exprs.extend(action.effects.iter_mut().flat_map(Effect::exprs_mut));
            }
        }
        exprs
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.allows.iter().filter_map(|allow| {
            if let Way::Action(action) = &allow.way { Some(action) } else { None }
        })
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers
            .all()
            .flat_map(|trigger| &trigger.effects)
            .chain(self.actions().flat_map(|action| &action.effects))
    }
}
