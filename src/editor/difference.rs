//! The small changes that turn one text into another, so that an editor keeps its caret and its marks.

use std::ops::Range;

/// Bytes of `old`, in order and apart, each with what is to stand there.
pub fn differences<'a>(old: &str, new: &'a str) -> Vec<(Range<usize>, &'a str)> {
    if old.split('\n').count() != new.split('\n').count() {
        return Vec::from_iter(difference(old, new, 0));
    }
    let (mut found, mut start) = (vec![], 0);
    for (old, new) in old.split('\n').zip(new.split('\n')) {
        found.extend(difference(old, new, start));
        start += old.len() + 1;
    }
    found
}

/// What is left between the ends that they share. `old` begins at the byte `start`.
fn difference<'a>(old: &str, new: &'a str, start: usize) -> Option<(Range<usize>, &'a str)> {
    let bytes_if_same = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let head: usize = old.chars().zip(new.chars()).map_while(bytes_if_same).sum();
    let backwards = old[head..].chars().rev().zip(new[head..].chars().rev());
    let tail: usize = backwards.map_while(bytes_if_same).sum();
    (old != new).then(|| (start + head..start + old.len() - tail, &new[head..new.len() - tail]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_changed() {
        assert_eq!(differences("é  a\nb\nc 🎲", "é a\nb\nc 🎳"), [(3..4, ""), (10..14, "🎳")]);
        assert_eq!(differences("a\nc\n", "a\nb\nc\n"), [(2..2, "b\n")]);
        assert_eq!(differences("a\n", "a\n"), []);
    }
}
