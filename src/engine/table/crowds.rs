//! Answers at load what the rules ask about the pieces on the space that a move reaches.

use super::tables::Tables;
use crate::{
    engine::play::{Edge, Referee},
    limits,
    rules::{Expr, Op, Region, Selector, Spot, Whose, Without},
};

/// Own pieces on a space, counted up to 3, times the others, counted likewise.
pub const CROWDS: usize = 16;

/// The crowd that an owner finds on the space that a cell counts.
#[inline(always)]
pub fn crowd_at(cells: &[u16], cell: u32, owner: usize) -> usize {
    crowd_bit(cells[cell as usize + 1 + owner], cells[cell as usize]).trailing_zeros() as usize
        % CROWDS
}

/// The crowd with so many own pieces among so many in all, as its one bit. It is looked up, so as not to branch.
#[inline(always)]
pub fn crowd_bit(own: u16, all: u16) -> u16 {
    const COUNTS: usize = (limits::PIECES + 1).next_power_of_two();
    static CROWDS_WITH: [[u16; COUNTS]; 2] = {
        let (mut own, mut others) = ([0xf000; COUNTS], [0x8888; COUNTS]);
        (own[0], own[1], own[2]) = (0xf, 0xf0, 0xf00);
        (others[0], others[1], others[2]) = (0x1111, 0x2222, 0x4444);
        [own, others]
    };
    CROWDS_WITH[0][usize::from(own) % COUNTS]
        & CROWDS_WITH[1][usize::from(all.wrapping_sub(own)) % COUNTS]
}

/// What the count of pieces on the space that an edge reaches says about those that the mover meets.
#[derive(Clone, Copy, Debug)]
pub enum Among {
    Crowd,
    /// It ends off the board.
    Nobody,
    /// It ends where it began, so the count includes the mover.
    Unknown,
}

impl Among {
    pub fn known(self, crowd: usize) -> Option<usize> {
        match self {
            Among::Crowd => Some(crowd),
            Among::Nobody => Some(0),
            Among::Unknown => None,
        }
    }
}

impl Referee<Tables> {
    pub(super) fn ends_among(&self, edge: &Edge) -> Among {
        let (from, to) = (self.steps[usize::from(edge.from)], self.steps[usize::from(edge.to)]);
        match to.on_board {
            false => Among::Nobody,
            true if from.crowd == to.crowd => Among::Unknown,
            true => Among::Crowd,
        }
    }

    pub(super) fn with_crowd(&self, expr: &Expr, crowd: Option<usize>) -> Expr {
        let bounds = |side: &Expr| match side {
            Expr::Const(number) => Some((*number, *number)),
            Expr::Count(selector) => self.bounds(selector, crowd?),
            _ => None,
        };
        expr.reduce(&mut |part| {
            let Expr::Binary(op @ (Op::Less | Op::Equal), sides) = part else {
                return bounds(part)
                    .filter(|(least, most)| least == most)
                    .map(|(count, _)| Expr::Const(count));
            };
            let ((a, b), (c, d)) = (bounds(&sides[0])?, bounds(&sides[1])?);
            match op {
                Op::Less if b < c => Some(Expr::TRUE),
                Op::Less if a >= d => Some(Expr::FALSE),
                Op::Equal if b < c || d < a => Some(Expr::FALSE),
                _ => None,
            }
        })
    }

    /// The least and the most pieces that a selector of the space reached can take, with a crowd there.
    pub(super) fn bounds(&self, selector: &Selector, crowd: usize) -> Option<(i32, i32)> {
        const MANY: i32 = limits::PIECES as i32;
        let here = (Region::At(Spot::To), true);
        selector.regions.contains(&here).then_some(())?;
        let [own, others] = [crowd / 4, crowd % 4]
            .map(|count| (count as i32, if count == 3 { MANY } else { count as i32 }));
        let has_partners = self.rules.seats.has_partners();
        let (least, most) = match selector.whose {
            Whose::Own => own,
            Whose::Anyone => (own.0 + others.0, own.1 + others.1),
            Whose::Enemy if !has_partners => others,
            Whose::Enemy | Whose::Partner => (0, others.1),
            Whose::Team => (own.0, own.1 + others.1),
        };
        let is_exact = selector.is_plain()
            && selector.without == Without::Stack
            && selector.regions.len() == 1;
        Some((if is_exact { least } else { 0 }, most))
    }
}
