//! A set of equally long rows of numbers, which numbers them and spends little besides.

const EMPTY: u32 = u32::MAX;

#[derive(Default)]
pub struct Rows<T> {
    len: usize,
    words: Vec<T>,
    /// An open-addressed table of row numbers, at most half full. It can be dropped and made again.
    slots: Vec<u32>,
}

impl<T: Copy + Eq + Into<u64>> Rows<T> {
    /// Rows that lie end to end. None can be found until they are indexed.
    pub fn of(words: Vec<T>, len: usize) -> Rows<T> {
        Rows { len, words, slots: vec![] }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn words(&self) -> &[T] {
        &self.words
    }

    pub fn into_words(self) -> Vec<T> {
        self.words
    }

    /// Counts the table at the size that it will next grow to.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + 2 * size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn get(&self, number: u32, width: usize) -> &[T] {
        &self.words[number as usize * width..][..width]
    }

    #[inline(always)]
    fn first_slot(&self, row: &[T]) -> usize {
        let mix = |hash: u64, &word: &T| {
            (hash.rotate_left(26) ^ word.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (((row.iter().fold(0, mix) >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// The slot that has a row, or the empty one that is to have it.
    #[inline(always)]
    fn slot(&self, row: &[T]) -> usize {
        let mut slot = self.first_slot(row);
        while self.slots[slot] != EMPTY && !self.get(self.slots[slot], row.len()).iter().eq(row) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    #[inline(always)]
    pub fn find(&self, row: &[T]) -> Option<u32> {
        self.is_indexed().then(|| self.slots[self.slot(row)]).filter(|&it| it != EMPTY)
    }

    /// The number of a row, which is added if it is new.
    #[inline(always)]
    pub fn add(&mut self, row: &[T]) -> u32 {
        if 2 * self.len >= self.slots.len() {
            self.index_in(4 * self.len + 4, row.len());
        }
        let slot = self.slot(row);
        if self.slots[slot] == EMPTY {
            self.slots[slot] = self.len as u32;
            self.words.extend_from_slice(row);
            self.len += 1;
        }
        self.slots[slot]
    }

    pub fn is_indexed(&self) -> bool {
        !self.slots.is_empty()
    }

    pub fn index(&mut self, width: usize) {
        self.index_in(2 * self.len + 1, width);
    }

    pub fn drop_index(&mut self) {
        self.slots = vec![];
    }

    fn index_in(&mut self, slots: usize, width: usize) {
        self.slots = vec![EMPTY; slots];
        for number in 0..self.len as u32 {
            let slot = self.slot(self.get(number, width));
            self.slots[slot] = number;
        }
    }
}

/// In a large table each key waits twice for memory. Touched beforehand, they all wait at once.
#[inline(always)]
pub fn warm<'a>(keys: impl Iterator<Item = (&'a Rows<u64>, u64)>) {
    let slots = Vec::from_iter(keys.map(|(rows, key)| (rows, rows.first_slot(&[key]))));
    let number =
        |&(rows, slot): &(&Rows<u64>, usize)| rows.slots.get(slot).copied().unwrap_or(EMPTY);
    std::hint::black_box(slots.iter().map(number).fold(0, u32::wrapping_add));
    let key = |it: &(&Rows<u64>, usize)| {
        let last = it.0.len.wrapping_sub(1);
        it.0.words.get(last.min(number(it) as usize)).copied().unwrap_or(0)
    };
    std::hint::black_box(slots.iter().map(key).fold(0, u64::wrapping_add));
}
