//! Which states lead to which. A node branches by the fall of the dice, and each branch has the options of whoever then chooses.

use crate::limits;

pub type Node = u32;

/// A branch is a head, and then its options. A head holds their number, the chooser, the chance, and a bit that no node has.
const OPTION_BITS: u32 = 15;
const CHOOSER: u32 = 1 << OPTION_BITS;
const CHANCE_SHIFT: u32 = OPTION_BITS + 1;
const HEAD: u32 = 1 << 31;
const _: () = assert!(limits::FALLS < (HEAD >> CHANCE_SHIFT) as usize);

pub const MOST_OPTIONS: usize = (1 << OPTION_BITS) - 1;

pub struct Graph {
    /// Certainty, for a node where no dice fall; then the chance of each fall.
    chances: Vec<f64>,
    words: Vec<u32>,
    /// Where each node's words begin, and where the last end.
    starts: Vec<u32>,
    /// How far on the pieces of each node are. Sweeps go against this, so that most of what they read is fresh.
    pub progress: Vec<i32>,
}

pub struct Branch<'a> {
    head: u32,
    pub chance: f64,
    pub options: &'a [Node],
}

impl Branch<'_> {
    /// The side that chooses, in a game of two.
    #[inline]
    pub fn chooser(&self) -> usize {
        usize::from(self.head & CHOOSER != 0)
    }

    #[inline]
    pub fn is_throw(&self) -> bool {
        chance_number(self.head) != 0
    }
}

#[inline]
fn chance_number(head: u32) -> usize {
    ((head & !HEAD) >> CHANCE_SHIFT) as usize
}

impl Graph {
    pub fn new(fall_chances: impl Iterator<Item = f64>) -> Graph {
        let chances = [1.0].into_iter().chain(fall_chances).collect();
        Graph { chances, words: vec![], starts: vec![0], progress: vec![] }
    }

    pub fn len(&self) -> usize {
        self.progress.len()
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<u32>() * (self.words.len() + self.starts.len() + self.progress.len())
    }

    pub fn shrink_to_fit(&mut self) {
        self.words.shrink_to_fit();
        self.starts.shrink_to_fit();
        self.progress.shrink_to_fit();
    }

    /// Adds to the node that is being built.
    pub fn add_branch(&mut self, fall: Option<usize>, side: usize, options: &[Node]) {
        let chance = fall.map_or(0, |fall| fall as u32 + 1);
        self.push(HEAD | chance << CHANCE_SHIFT | if side == 0 { 0 } else { CHOOSER }, options);
    }

    fn push(&mut self, head: u32, options: &[Node]) {
        self.words.push(head & !(MOST_OPTIONS as u32) | options.len() as u32);
        self.words.extend(options);
    }

    /// Gives the options from a word on the numbers that `numbers` has for them.
    pub fn renumber(&mut self, first_word: usize, numbers: &[Node]) {
        for word in &mut self.words[first_word..] {
            // A head is above every node, and stays as it is.
            *word = numbers.get(*word as usize).copied().unwrap_or(*word);
        }
    }

    pub fn end_node(&mut self, progress: i32) {
        self.starts.push(self.words.len() as u32);
        self.progress.push(progress);
    }

    #[inline]
    fn words_of(&self, node: Node) -> &[u32] {
        &self.words[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    #[inline]
    pub fn branches(&self, node: Node) -> impl Iterator<Item = Branch<'_>> {
        let mut words = self.words_of(node);
        std::iter::from_fn(move || {
            let (&head, rest) = words.split_first()?;
            let options;
            (options, words) = rest.split_at(head as usize & MOST_OPTIONS);
            Some(Branch { head, chance: self.chances[chance_number(head)], options })
        })
    }

    /// Equal for nodes whose branches have as many options. A sweep is much faster when such nodes follow one another,
    /// as the processor then foresees where its loops end.
    pub fn shape(&self, node: Node) -> u32 {
        let add = |shape: u32, branch: Branch| shape.rotate_left(3) ^ branch.options.len() as u32;
        self.branches(node).fold(0, add)
    }

    /// A node's options from a place among them on, each with the place that follows it. The first place is 0.
    #[inline]
    pub fn successors(&self, node: Node, place: u32) -> impl Iterator<Item = (Node, u32)> {
        let words = self.words_of(node)[place as usize..].iter().copied().zip(place + 1..);
        words.filter(|(word, _)| word & HEAD == 0)
    }

    /// Only the nodes of `order`, which are renumbered to their `places` in it.
    pub fn reordered(self, order: &[Node], places: &[Node]) -> Graph {
        let mut new = self.emptied(order.len());
        for &node in order {
            new.words.extend(self.words_of(node));
            new.end_node(self.progress[node as usize]);
        }
        new.renumber(0, places);
        new
    }

    /// The same nodes, with the options that `keep` gives of a chooser's old ones.
    pub fn keeping(self, keep: impl Fn(usize, &[Node], &mut Vec<Node>)) -> Graph {
        let (mut new, mut kept) = (self.emptied(self.len()), vec![]);
        for node in 0..self.len() as Node {
            for branch in self.branches(node) {
                kept.clear();
                match branch.options {
                    &[only] => kept.push(only),
                    options => keep(branch.chooser(), options, &mut kept),
                }
                new.push(branch.head, &kept);
            }
            new.end_node(self.progress[node as usize]);
        }
        new
    }

    /// With room for as many words, so that growing it never takes more than was reckoned.
    fn emptied(&self, nodes: usize) -> Graph {
        let mut new = Graph::new(self.chances[1..].iter().copied());
        new.words.reserve_exact(self.words());
        new.starts.reserve_exact(nodes);
        new.progress.reserve_exact(nodes);
        new
    }
}
