//! Checks the links that leave the nesting, as far as that needs no board, and hangs each waypoint
//! on its parent. Nothing here assumes that a move can be undone.

use std::collections::HashMap;

use super::crawl::FarLink;
use super::problem::Way;
use super::rooms::{AddressKey, RoomId, Rooms};
use super::{Finding, Problem};
use crate::page::Label;
use crate::puzzle::Move;

/// A far link whose target is a sound room.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: RoomId,
    pub(super) label: Label,
    pub(super) to: RoomId,
}

impl Edge {
    /// Whether it is the last link of a shortest way to its target.
    fn is_on_shortest_way(&self, rooms: &Rooms) -> bool {
        rooms[self.from].depth.checked_add(self.label.moves()) == Some(rooms[self.to].depth)
    }
}

pub(super) fn resolve(
    rooms: &mut Rooms,
    links: &[FarLink],
    findings: &mut Vec<Finding>,
) -> Vec<Edge> {
    let targets = look_up_targets(rooms, links);
    let mut edges = Vec::with_capacity(links.len());
    for &FarLink { from, label, to } in links {
        match targets.get(&to) {
            // That room has been blamed already.
            Some(&Some(to)) if !rooms[to].is_sound() => {}
            Some(&Some(to)) if fits_depths(rooms, Edge { from, label, to }) => {
                edges.push(Edge { from, label, to });
            }
            _ => findings.push(astray(rooms, from, label.step)),
        }
    }
    for edge in edges.iter().filter(|edge| edge.label.is_back()) {
        rooms[edge.from].parent = edge.to;
    }
    for edge in &edges {
        let waypoint = rooms[edge.to];
        let is_its_parent = waypoint.back.is_none() || waypoint.parent == edge.from;
        if waypoint.step.is_none()
            && rooms.is_waypoint(edge.to)
            && is_its_parent
            && edge.is_on_shortest_way(rooms)
        {
            (rooms[edge.to].parent, rooms[edge.to].step) = (edge.from, Some(edge.label.step));
        }
    }
    edges
}

fn astray(rooms: &Rooms, from: RoomId, step: Move) -> Finding {
    Finding::page(rooms.address(from), Problem::Astray(Way(step)))
}

fn look_up_targets(rooms: &Rooms, links: &[FarLink]) -> HashMap<AddressKey, Option<RoomId>> {
    let mut targets: HashMap<_, _> = links.iter().map(|link| (link.to, None)).collect();
    if !targets.is_empty() {
        for id in rooms.ids() {
            if let Some(target) = targets.get_mut(&rooms[id].key) {
                *target = Some(id);
            }
        }
    }
    targets
}

/// The rooms follow a breadth-first tree, so no link gains more distance than it has moves.
fn fits_depths(rooms: &Rooms, Edge { from, label, to }: Edge) -> bool {
    let (here, there) = (u64::from(rooms[from].depth), u64::from(rooms[to].depth));
    let moves = u64::from(label.moves());
    if label.is_back() { there + moves == here } else { there <= here + moves }
}

/// The edges that lack one of the same length coming back. Only in a plain maze is that a fault.
pub(super) fn one_way(edges: &[Edge]) -> Vec<Edge> {
    let mut counts: HashMap<_, u32> = HashMap::new();
    for edge in edges {
        *counts.entry((edge.from, edge.to, edge.label.moves())).or_default() += 1;
    }
    let mut unmatched = Vec::new();
    for &edge in edges {
        let moves = edge.label.moves();
        let forth = counts[&(edge.from, edge.to, moves)];
        let back = counts.get(&(edge.to, edge.from, moves)).copied().unwrap_or(0);
        // A corridor that loops back is linked from both of its ends in one room.
        if forth > back || (edge.from == edge.to && forth % 2 == 1) {
            unmatched.push(edge);
        }
    }
    unmatched
}
