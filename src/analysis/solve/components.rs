//! Puts a graph in the order in which it can be solved, by Tarjan's algorithm.

use super::graph::{Graph, Node};
use crate::analysis::{Job, Stopped};
use std::{cmp::Reverse, ops::Range};

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

/// A graph whose strongly connected components are runs of nodes, each after all those that it leads to.
pub struct Components {
    pub graph: Graph,
    /// How many of the first nodes are games that are over. They keep their numbers.
    pub endings: Node,
    /// Where each of the other components ends.
    ends: Vec<Node>,
}

impl Components {
    /// Keeps what follows from the `roots`, which are given their new numbers. Also returns the new number of every node.
    pub fn new(
        graph: Graph,
        roots: &mut [Node],
        job: &Job,
    ) -> Result<(Components, Vec<Node>), Stopped> {
        let nodes = 0..graph.len() as Node;
        let mut order: Vec<Node> =
            nodes.take_while(|&node| graph.branches(node).next().is_none()).collect();
        let (endings, mut ends) = (order.len() as Node, vec![]);
        // For an open node, its height in `open` plus one.
        let mut marks = vec![UNSEEN; graph.len()];
        marks[..order.len()].fill(PLACED);
        // The path holds each node with its place among its successors, and the lowest mark that it reaches.
        let (mut open, mut path) = (Vec::<Node>::new(), Vec::<(Node, u32, u32)>::new());
        for &root in roots.iter() {
            let mut next = Some(root).filter(|&root| marks[root as usize] == UNSEEN);
            loop {
                if let Some(node) = next {
                    job.go_on()?;
                    open.push(node);
                    marks[node as usize] = open.len() as u32;
                    path.push((node, 0, open.len() as u32));
                }
                let Some((node, place, lowest)) = path.last_mut() else { break };
                next = graph.successors(*node, *place).find_map(|(it, after)| {
                    let mark = marks[it as usize];
                    *place = after;
                    *lowest = if mark == UNSEEN { *lowest } else { mark.min(*lowest) };
                    (mark == UNSEEN).then_some(it)
                });
                if next.is_some() {
                    continue;
                }
                let (node, lowest) = (*node, *lowest);
                path.pop();
                if lowest == marks[node as usize] {
                    let members = &mut open[lowest as usize - 1..];
                    members.sort_by_cached_key(|&it| {
                        Reverse((graph.progress[it as usize], graph.shape(it), it))
                    });
                    members.iter().for_each(|&it| marks[it as usize] = PLACED);
                    order.extend(open.drain(lowest as usize - 1..));
                    ends.push(order.len() as Node);
                } else if let Some((.., above)) = path.last_mut() {
                    *above = lowest.min(*above);
                }
            }
        }
        drop((open, path));
        let mut places = marks;
        order.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        roots.iter_mut().for_each(|root| *root = places[*root as usize]);
        let graph = graph.reordered(&order, &places);
        Ok((Components { graph, endings, ends }, places))
    }

    pub fn each(&self) -> impl Iterator<Item = Range<Node>> {
        let starts = [self.endings].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start..end)
    }

    /// The nodes outside a component that it leads to.
    pub fn exits(&self, component: Range<Node>) -> impl Iterator<Item = Node> {
        let first = component.start;
        let successors = component.flat_map(|node| self.graph.successors(node, 0));
        successors.map(|(it, _)| it).filter(move |&it| it < first)
    }
}
