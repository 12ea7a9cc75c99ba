//! The fewest moves to each place of a graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The distance of a place that cannot be reached.
pub(crate) const NO_WAY: u32 = u32::MAX;

/// A way from one numbered place to another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hop {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) moves: u32,
}

impl Hop {
    /// With its hops reversed, a graph gives the distances to its sources.
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Each place's distance from the nearest source, by Dijkstra's method. The crates that have it keep
/// a hash map of places, and a site has millions.
pub(crate) fn distances(places: usize, sources: &[u32], mut hops: Vec<Hop>) -> Vec<u32> {
    hops.sort_unstable_by_key(|hop| hop.from);
    let mut distances = vec![NO_WAY; places];
    let mut nearest: BinaryHeap<_> = sources.iter().map(|&place| Reverse((0_u32, place))).collect();
    while let Some(Reverse((distance, place))) = nearest.pop() {
        if distance >= distances[place as usize] {
            continue;
        }
        distances[place as usize] = distance;
        let first = hops.partition_point(|hop| hop.from < place);
        for hop in hops[first..].iter().take_while(|hop| hop.from == place) {
            nearest.push(Reverse((distance.saturating_add(hop.moves), hop.to)));
        }
    }
    distances
}
