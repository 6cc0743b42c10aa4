//! What the citations of a witness cover, and what they leave out.

use super::witness::{Passage, Witness};
use std::collections::BTreeSet;
use std::ops::Range;

/// Fewer uncited words than this are only the joints between citations.
const SHORTEST_RUN: usize = 4;

/// A piece of a witness that is displayed in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where it lies in the text.
    pub bytes: Range<usize>,
    /// What covers it.
    pub kind: SegmentKind,
}

/// What covers a [`Segment`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SegmentKind {
    /// The passages with these indices, in ascending order.
    Cited(Vec<usize>),
    /// Nothing, and it is one of the runs that [`Witness::uncited`] gives.
    Uncited,
    /// Nothing, but it is only punctuation, markup or a few words.
    Plain,
}

impl Witness<'_> {
    /// The runs of four words or more, each within a clause, that none of the passages covers.
    pub fn uncited(&self, cited: &[Passage]) -> Vec<Passage> {
        let mut cited: Vec<_> = cited.iter().map(|passage| self.clip(&passage.words)).collect();
        cited.extend(self.credits.iter().map(|bytes| self.clip(&self.words.touching(bytes))));
        cited.retain(|words| !words.is_empty());
        cited.sort_by_key(|words| words.start);
        cited.push(self.range.end..self.range.end);
        let mut runs = Vec::new();
        let mut start = self.range.start;
        for words in cited {
            while start < words.start {
                let end = self.words.end_of_clauses(start, 1).min(words.start);
                let run = start + usize::from(self.words.is_label(start))..end;
                if run.len() >= SHORTEST_RUN {
                    runs.push(self.passage(run));
                }
                start = end;
            }
            start = start.max(words.end);
        }
        runs
    }

    /// Cuts the whole witness into consecutive segments, wherever a passage or an uncited run
    /// begins or ends.
    pub fn segments(&self, cited: &[Passage]) -> Vec<Segment> {
        let uncited = self.uncited(cited);
        let mut edges: Vec<_> = (cited.iter().chain(&uncited).enumerate())
            .flat_map(|(index, passage)| [(passage.bytes.start, index), (passage.bytes.end, index)])
            .collect();
        edges.sort_unstable();
        let mut segments = Vec::new();
        let mut open = BTreeSet::new();
        let mut start = self.bytes.start;
        for (edge, index) in edges {
            let end = edge.clamp(start, self.bytes.end);
            if start < end {
                let kind = match open.first() {
                    None => SegmentKind::Plain,
                    Some(&first) if first >= cited.len() => SegmentKind::Uncited,
                    Some(_) => SegmentKind::Cited(open.range(..cited.len()).copied().collect()),
                };
                segments.push(Segment { bytes: start..end, kind });
            }
            start = end;
            if !open.remove(&index) {
                open.insert(index);
            }
        }
        if start < self.bytes.end {
            segments.push(Segment { bytes: start..self.bytes.end, kind: SegmentKind::Plain });
        }
        segments
    }
}

#[cfg(test)]
mod tests {
    use super::SegmentKind::{Cited, Plain, Uncited};
    use crate::evidence::Locator;
    use crate::evidence::witness::sample;

    #[test]
    fn runs_of_four_words_within_a_clause_are_reported() {
        let witness = sample(
            "Found: in a very old box\n\nCast the reeds and then move on; rest a while. \
             [Illustration: Four reeds and a cup.]\n\n2. Eels go last. The heron takes the cup.",
        );
        let cited = ["heron", "cast ... reeds"].map(|it| witness.find(&Locator::new(it)).unwrap());
        let runs: Vec<_> = witness.uncited(&cited).iter().map(|run| witness.quote(run)).collect();
        assert_eq!(runs, ["and then move on"]);
    }

    #[test]
    fn segments_tile_the_witness() {
        let text = "Cast two reeds. The heron flies home.";
        let witness = sample(text);
        let cited = ["two reeds", "cast two"].map(|it| witness.find(&Locator::new(it)).unwrap());
        let segments: Vec<_> =
            witness.segments(&cited).into_iter().map(|it| (&text[it.bytes], it.kind)).collect();
        let expected = [
            ("Cast ", Cited(vec![1])),
            ("two", Cited(vec![0, 1])),
            (" reeds", Cited(vec![0])),
            (". ", Plain),
            ("The heron flies home", Uncited),
            (".", Plain),
        ];
        assert_eq!(segments, expected);
    }
}
