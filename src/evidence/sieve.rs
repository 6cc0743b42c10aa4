//! Tells at once that most texts do not have a phrase, so that a folder is not searched through for each
//! source. It holds a bit for each run of a few letters, in far less room than an index of words.

use super::fold::ILLEGIBLE;

/// In bytes.
const RUN: usize = 6;
const BITS_A_LETTER: usize = 8;

#[derive(Debug)]
pub struct Sieve {
    /// None if the text has illegible letters, and so may have anything.
    bits: Option<Vec<u64>>,
}

impl Sieve {
    pub fn of(letters: &str) -> Sieve {
        let mut bits = vec![0; letters.len() * BITS_A_LETTER / 64 + 1];
        places(letters, bits.len()).for_each(|(word, bit)| bits[word] |= bit);
        Sieve { bits: (!letters.contains(ILLEGIBLE)).then_some(bits) }
    }

    pub fn may_have(&self, letters: &str) -> bool {
        let has_all =
            |bits: &Vec<u64>| places(letters, bits.len()).all(|it| bits[it.0] & it.1 != 0);
        self.bits.as_ref().is_none_or(has_all)
    }
}

fn places(letters: &str, words: usize) -> impl Iterator<Item = (usize, u64)> {
    let runs = letters.bytes().scan(0u64, |run, byte| {
        *run = (*run << 8 | u64::from(byte)) & ((1 << (8 * RUN)) - 1);
        Some(*run)
    });
    runs.skip(RUN - 1).map(move |run| {
        let hash = run.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((((hash >> 32) * words as u64) >> 32) as usize, 1 << (hash >> 26 & 63))
    })
}

#[cfg(test)]
mod tests {
    use super::Sieve;
    use crate::evidence::phrase::letters_of;

    #[test]
    fn what_is_there_passes_and_most_else_does_not() {
        let sieve = Sieve::of(&letters_of("Each player has two men, and casts the reeds in turn."));
        assert!(sieve.may_have("hastwomenand") && sieve.may_have("men"));
        assert!(!sieve.may_have("hasthreemenand"));
        assert!(Sieve::of(&letters_of("Dubbl••s")).may_have("dubblets"));
    }
}
