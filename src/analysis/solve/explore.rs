//! Finds every state that can follow from one, level by level, and keeps nothing but their keys.
//!
//! The threads expand a batch of states and only read what is known. What they find is added in the
//! order of the batch, so the listing is the same for any number of them.

use super::{
    Task,
    expand::Expander,
    levels::{Evidence, Levels, Place},
    listing::{Band, Counts, Listing},
    packing::{Packer, Packing},
    room::{Extent, Room, Survey},
    rows::{Rows, warm},
};
use crate::{analysis::Stopped, engine::State, remedy::Remedy};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// A thread takes so many states at a time, and hands back those that it has not begun after so much work.
const SHARE: usize = 128;
const SHARE_EFFORT: u64 = 2_000_000;
const BATCH: usize = 32 * SHARE;
/// After so many wrong guesses at what is never undone, the game is solved as one layer.
const GUESSES: usize = 8;

/// A state's marks: whether it has been reached as it is kept, and as its mirror image; and how far it has been dealt with.
const REACHED: u8 = 3;
const WAITING: u8 = 4;
const EXPANDED: u8 = 8;

fn turned(reached: u8, is_turned: bool) -> u8 {
    std::hint::select_unpredictable(is_turned, reached >> 1 | (reached & 1) << 1, reached)
}

pub fn explore(task: &Task, from: &State, keeps_all: bool) -> Result<Listing, Stopped> {
    let (engine, mut room) = (task.engine, Room::new(task, from, keeps_all));
    let mut evidence = Evidence::sample(engine, from);
    for guess in 1.. {
        let levels = evidence.levels(engine);
        let mut explorer = Explorer {
            task,
            packing: Packing::new(engine),
            levels: if guess > GUESSES { levels.flattened() } else { levels },
            open: FxHashMap::default(),
            waiting: BTreeSet::new(),
            extents: BTreeMap::new(),
            counts: Counts::default(),
            expanded: 0,
            effort: 0,
        };
        match explorer.run(from, &mut room) {
            Ok(bands) => {
                return Ok(Listing::new(explorer.packing, explorer.levels, bands, explorer.counts));
            }
            Err(Halt::Undone(states)) => evidence.see(engine, &states[0], &states[1]),
            Err(Halt::Stopped(stopped)) => return Err(stopped),
        }
    }
    unreachable!("nothing can lower a level that is always 0")
}

enum Halt {
    /// The level fell from one state to the next.
    Undone(Box<[State; 2]>),
    Stopped(Stopped),
}

#[derive(Default)]
struct OpenBand {
    keys: Rows<u64>,
    marks: Vec<u8>,
    waiting: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Found {
    key: u64,
    place: Place,
    reached: u8,
    has_new_rest: bool,
}

/// What one thread makes of its share.
#[derive(Default)]
struct Haul {
    /// How many of the share were expanded, and how many of those for the first time.
    done: usize,
    expanded: u64,
    found: Vec<Found>,
    /// The rests that have no number, end to end.
    rests: Vec<u32>,
    words: u64,
    reach: i32,
    effort: u64,
    capped: bool,
}

struct Explorer<'a> {
    task: &'a Task<'a>,
    packing: Packing,
    levels: Levels,
    /// The bands of the levels that are not finished.
    open: FxHashMap<Place, OpenBand>,
    /// Those that have states to expand.
    waiting: BTreeSet<Place>,
    extents: BTreeMap<i32, Extent>,
    counts: Counts,
    expanded: u64,
    effort: u64,
}

impl Explorer<'_> {
    fn run(&mut self, from: &State, room: &mut Room) -> Result<Vec<Band>, Halt> {
        let (mut first, mut bands) = (Haul::default(), vec![]);
        self.task.job.begin(None);
        self.note(from, 1, &mut Packer::new(self.task.engine, &self.packing), &mut first);
        self.add(&first).map_err(Halt::Stopped)?;
        while let Some(&start) = self.waiting.first() {
            let (level, mut next, mut places) = (start.level, Some(start), BTreeSet::new());
            // Round and round: most moves lead to a later band, and its states are best expanded all together.
            while let Some(place) = next {
                places.insert(place);
                let batch = std::mem::take(&mut self.open.entry(place).or_default().waiting);
                self.waiting.remove(&place);
                for batch in batch.chunks(BATCH) {
                    self.expand_batch(place, batch)?;
                    self.task.job.reach(self.counts.states);
                    room.watch(&self.survey(bands.len())).map_err(Halt::Stopped)?;
                }
                let later = self.waiting.range(Place { progress: place.progress + 1, ..place }..);
                next =
                    later.take(1).chain(self.waiting.first()).copied().find(|it| it.level == level);
            }
            let reach = self.extents[&level].reach;
            let closed = places.iter().filter_map(|place| self.open.remove_entry(place));
            bands.extend(self.task.crew.map(closed, |(place, band)| {
                let (len, mut keys) = (band.keys.len(), band.keys.into_words());
                keys.sort_unstable();
                keys.shrink_to_fit();
                Band { place, reach, keys: Rows::of(keys, len), first: 0 }
            }));
        }
        self.counts.bytes = room.require(&self.survey(bands.len())).map_err(Halt::Stopped)?;
        Ok(bands)
    }

    fn survey(&self, closed_bands: usize) -> Survey<'_> {
        Survey {
            packing: &self.packing,
            levels: &self.levels,
            extents: &self.extents,
            bands: closed_bands + self.open.len(),
            states: self.counts.states,
            words_a_node: self.counts.words as f64 / self.expanded.max(1) as f64,
            effort: self.effort,
            is_whole: self.open.is_empty(),
        }
    }

    fn expand_batch(&mut self, place: Place, batch: &[u32]) -> Result<(), Halt> {
        let hauls =
            self.task.crew.map(batch.chunks(SHARE), |share| self.expand_share(place, share));
        let hauls = hauls.into_iter().collect::<Result<Vec<Haul>, Halt>>()?;
        let band = self.open.entry(place).or_default();
        for (share, haul) in batch.chunks(SHARE).zip(&hauls) {
            let (done, left) = share.split_at(haul.done);
            for &at in done {
                band.marks[at as usize] = band.marks[at as usize] & REACHED | EXPANDED;
            }
            band.waiting.extend(left);
            self.waiting.extend(left.first().map(|_| place));
        }
        for haul in &hauls {
            let extent = self.extents.entry(place.level).or_insert(Extent::at(place.level));
            extent.reach = extent.reach.max(haul.reach);
            extent.expanded += haul.expanded as f64;
            extent.words += haul.words as f64;
            self.expanded += haul.expanded;
            self.counts.words += haul.words;
            self.counts.capped |= haul.capped;
            self.effort += haul.effort;
            self.add(haul).map_err(Halt::Stopped)?;
        }
        Ok(())
    }

    fn expand_share(&self, place: Place, share: &[u32]) -> Result<Haul, Halt> {
        let (Task { engine, limits, job, .. }, band) = (self.task, &self.open[&place]);
        let mut expander = Expander::new(engine, &self.packing, limits.most_effort(0) / 8, job);
        let (mut packer, mut undone) = (Packer::new(engine, &self.packing), None);
        let mut haul = Haul { reach: place.level, ..Haul::default() };
        for &at in share {
            let (key, marks) = (band.keys.words()[at as usize], band.marks[at as usize]);
            let reach = |before: &State, after: &State| {
                if self.note(after, marks & REACHED, &mut packer, &mut haul) < place.level {
                    undone.get_or_insert_with(|| Box::new([before.clone(), after.clone()]));
                }
            };
            expander.expand(key, reach).map_err(Halt::Stopped)?;
            if marks & EXPANDED == 0 {
                haul.expanded += 1;
                haul.words +=
                    expander.branches.iter().map(|it| 1 + u64::from(it.options)).sum::<u64>();
            }
            haul.done += 1;
            if expander.effort.read() > SHARE_EFFORT {
                break;
            }
        }
        (haul.effort, haul.capped) = (expander.effort.read(), expander.work.capped);
        warm(haul.found.iter().filter_map(|it| Some((&self.open.get(&it.place)?.keys, it.key))));
        haul.found.retain(|it| it.has_new_rest || !self.knows(it));
        undone.map_or(Ok(haul), |states| Err(Halt::Undone(states)))
    }

    /// Returns the level of the state. `reached` is the marks of the one before it.
    #[inline(always)]
    fn note(&self, state: &State, reached: u8, packer: &mut Packer, haul: &mut Haul) -> i32 {
        if state.is_over() {
            return i32::MAX;
        }
        let (packed, place) = (packer.pack(state), self.levels.place(self.task.engine, state));
        if packed.has_new_rest {
            haul.rests.extend(&packer.words);
        }
        let reached = turned(reached, packed.is_turned);
        haul.found.push(Found {
            key: packed.key,
            place,
            reached,
            has_new_rest: packed.has_new_rest,
        });
        haul.reach = haul.reach.max(place.level);
        place.level
    }

    #[inline(always)]
    fn knows(&self, found: &Found) -> bool {
        let marks = |band: &OpenBand| Some(band.marks[band.keys.find(&[found.key])? as usize]);
        self.open.get(&found.place).and_then(marks).is_some_and(|it| found.reached & !it == 0)
    }

    fn add(&mut self, haul: &Haul) -> Result<(), Stopped> {
        let mut rests = haul.rests.chunks(self.packing.width());
        for &Found { mut key, place, reached, has_new_rest } in &haul.found {
            if has_new_rest {
                let added = rests.next().and_then(|rest| self.packing.add_rest(rest, key));
                let message = "this game has too many states to number";
                key = added.ok_or_else(|| Stopped::refused(message, Remedy::Simulate))?;
            }
            let band = self.open.entry(place).or_default();
            let at = band.keys.add(&[key]);
            if at as usize == band.marks.len() {
                band.marks.push(0);
                self.extents.entry(place.level).or_insert(Extent::at(place.level)).nodes += 1.0;
            }
            let marks = &mut band.marks[at as usize];
            let new = reached & !*marks;
            self.counts.states += u64::from(new & 1) + u64::from(new >> 1);
            if new != 0 && *marks & WAITING == 0 {
                self.waiting.extend(band.waiting.is_empty().then_some(place));
                band.waiting.push(at);
                *marks |= WAITING;
            }
            *marks |= new;
        }
        Ok(())
    }
}
