//! Goes through the layers, and picks up the values of a state and of its moves before they are dropped.

use super::{
    Archive, MoveValue, Play, Prospect, Solution, Task,
    listing::{Listing, Node, unreached},
    sweep::best_of,
    values::{Outlook, Values},
};
use crate::{
    analysis::Stopped,
    engine::{Move, State, Work},
};

impl Task<'_> {
    pub(super) fn answer(
        &self,
        from: &State,
        listing: &mut Listing,
        archive: Option<&mut Archive>,
    ) -> Result<Solution, Stopped> {
        let (engine, mut work) = (self.engine, Work::default());
        let unsettled = |error| Stopped::unsettled(&error, engine);
        engine.list_moves(from, &mut work).map_err(unsettled)?;
        let (moves, mut wanted) = (work.moves().to_vec(), vec![]);
        for &chosen in &moves {
            let mut after = from.clone();
            engine.apply(&mut after, chosen, &mut work).map_err(unsettled)?;
            wanted.push(listing.find(engine, &after).ok_or_else(unreached)?);
        }
        // A saved listing has no state between a throw and its first move.
        wanted.extend(listing.find(engine, from));
        if wanted.is_empty() {
            return Err(unreached());
        }
        let mut values = Values::new(self, listing, false);
        let (found, layers_read) = self.look_up(&wanted, listing, &mut values, archive)?;
        let value = |(&chosen, outlook): (&Move, &Outlook)| MoveValue {
            text: engine.move_text(from, chosen, &moves),
            prospect: outlook.prospect.clone(),
        };
        // The moves that were kept must give each side what it can make sure of.
        let shortfalls = found.iter().flat_map(|it| {
            it.prospect
                .wins
                .iter()
                .zip(&engine.rules.seats.side)
                .map(|(won, &side)| it.sure[side % 2] - won)
        });
        let shortfall = shortfalls.fold(0.0, f64::max);
        let (precision, throws_precision) = values.precision();
        Ok(Solution {
            play: self.play,
            prospect: found
                .get(moves.len())
                .map_or_else(|| self.choose(from, &found), |it| it.prospect.clone()),
            moves: moves.iter().zip(&found).map(value).collect(),
            states: listing.counts.states,
            precision: precision + shortfall,
            shortfall,
            throws_precision,
            capped: listing.counts.capped,
            asked: self.limits.precision,
            layers_read: (layers_read, listing.layers.len()),
        })
    }

    /// Also returns how many layers were read from the archive.
    fn look_up(
        &self,
        wanted: &[Node],
        listing: &mut Listing,
        values: &mut Values,
        mut archive: Option<&mut Archive>,
    ) -> Result<(Vec<Outlook>, usize), Stopped> {
        let ended = |&node: &Node| matches!(node, Node::Ending(_)).then(|| values.outlook(node));
        let (mut found, mut layers_read) = (Vec::from_iter(wanted.iter().map(ended)), 0);
        self.job.begin(Some(listing.nodes() as u64));
        for layer in listing.layers.clone() {
            if found.iter().all(Option::is_some) {
                break;
            }
            values.forget_before(listing.first_needed(&layer));
            layers_read +=
                usize::from(self.add_layer(listing, &layer, values, archive.as_deref_mut())?);
            for (&node, found) in wanted.iter().zip(&mut found) {
                if matches!(node, Node::State { number, .. } if layer.nodes.contains(&number)) {
                    *found = Some(values.outlook(node));
                }
            }
        }
        Ok((found.into_iter().flatten().collect(), layers_read))
    }

    /// What comes of a choice among some options.
    fn choose(&self, from: &State, options: &[Outlook]) -> Prospect {
        let side = self.engine.rules.seats.side[from.seat()];
        let kept: Vec<&Prospect> = match self.play {
            Play::Random => options.iter().map(|it| &it.prospect).collect(),
            Play::Best => best_of(options.iter().map(|it| it.sure), side)
                .map(|at| &options[at].prospect)
                .collect(),
        };
        let mean = |of: &dyn Fn(&Prospect) -> f64| {
            kept.iter().map(|it| of(it)).sum::<f64>() / kept.len() as f64
        };
        Prospect {
            wins: (0..self.engine.rules.seats.count)
                .map(|seat| mean(&|it| it.wins[seat]))
                .collect(),
            draw: mean(&|it| it.draw),
            never_ends: mean(&|it| it.never_ends),
            throws: Some(mean(&|it| it.throws.unwrap_or(f64::INFINITY)))
                .filter(|it| it.is_finite()),
        }
    }
}
