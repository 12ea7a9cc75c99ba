//! Checks the links that leave the nesting, as far as that needs no maze, and hangs each waypoint
//! on its parent.

use std::collections::HashMap;

use super::rooms::{AddressKey, FarLink, RoomId, Rooms};
use super::{Finding, Problem};
use crate::maze::Direction;

/// A link from one sound room to another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: RoomId,
    pub(super) direction: Direction,
    pub(super) moves: u32,
    pub(super) to: RoomId,
}

pub(super) fn resolve(
    rooms: &mut Rooms,
    links: &[FarLink],
    findings: &mut Vec<Finding>,
) -> Vec<Edge> {
    let mut targets: HashMap<AddressKey, Option<RoomId>> =
        links.iter().map(|link| (link.to, None)).collect();
    if !links.is_empty() {
        for id in rooms.ids() {
            targets.entry(rooms[id].key).and_modify(|target| *target = Some(id));
        }
    }
    let mut edges = Vec::with_capacity(links.len());
    for &FarLink { from, direction, moves, to } in links {
        match targets.get(&to).copied().flatten() {
            Some(to) if rooms[to].is_sound => edges.push(Edge { from, direction, moves, to }),
            Some(_) => {}
            None => findings.push(Finding::page(rooms.address(from), Problem::Astray(direction))),
        }
    }

    // The rooms follow a breadth-first tree, so no link gains more distance than it has moves.
    edges.retain(|&Edge { from, direction, moves, to }| {
        let is_back = rooms[from].back == Some(direction);
        let (near, far) = (rooms[to].depth, rooms[from].depth);
        let fits = if is_back {
            near.checked_add(moves) == Some(far)
        } else {
            near.abs_diff(far) <= moves
        };
        if !fits {
            findings.push(Finding::page(rooms.address(from), Problem::Astray(direction)));
        } else if is_back {
            rooms[from].parent = to;
        }
        fits
    });
    for &Edge { from, direction, moves, to } in &edges {
        if rooms.is_waypoint(to)
            && rooms[to].parent == from
            && rooms[to].depth.abs_diff(rooms[from].depth) == moves
        {
            rooms[to].step.get_or_insert(direction);
        }
    }
    edges
}

/// The edges that lack one of the same length coming back.
pub(super) fn one_way(edges: &[Edge]) -> impl Iterator<Item = &Edge> {
    let mut counts = HashMap::new();
    for edge in edges {
        *counts.entry((edge.from, edge.to, edge.moves)).or_insert(0_u32) += 1;
    }
    edges.iter().filter(move |&&Edge { from, to, moves, .. }| {
        let count = |from, to| counts.get(&(from, to, moves)).copied().unwrap_or(0);
        // A corridor that loops back is linked from both of its ends in one room.
        if from == to { count(from, to) % 2 == 1 } else { count(from, to) > count(to, from) }
    })
}
