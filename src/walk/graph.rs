//! What the links prove with no board: that those which leave the nesting fit, where each waypoint
//! hangs, how far each room is from the start, and that the hints are right. Nothing here
//! assumes that a move can be undone.

use std::collections::HashMap;

use super::crawl::{Crawled, FarLink};
use super::problem::Way;
use super::rooms::{AddressKey, RoomId, Rooms};
use super::{Finding, Problem};
use crate::distances::{Hop, NO_WAY, distances};
use crate::page::{Facts, Label, Length};
use crate::puzzle::{Hint, Move};

/// A link between two rooms.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: RoomId,
    pub(super) label: Label,
    pub(super) to: RoomId,
}

impl Edge {
    /// A link of which no label was kept.
    fn new(from: RoomId, step: Move, moves: u32, to: RoomId) -> Self {
        Self { from, label: Label { step, turn: None, length: Some(Length::Moves(moves)) }, to }
    }

    fn hop(&self) -> Hop {
        Hop { from: self.from.0, to: self.to.0, moves: self.label.moves() }
    }

    /// Whether it is the last link of a shortest way to its target.
    fn is_on_shortest_way(&self, rooms: &Rooms) -> bool {
        rooms[self.from].depth.checked_add(self.label.moves()) == Some(rooms[self.to].depth)
    }
}

/// Takes the far links, and gives those that lead to sound rooms.
pub(super) fn resolve(crawled: &mut Crawled, facts: &Facts) -> Vec<Edge> {
    let links = std::mem::take(&mut crawled.far_links);
    let rooms = &mut crawled.rooms;
    // Where headings give the target, depths follow from these links, and `check_target` tests them.
    let has_depths = facts.target.is_none();
    let targets = look_up_targets(rooms, &links);
    let mut edges = Vec::with_capacity(links.len());
    for FarLink { from, label, to } in links {
        match targets.get(&to) {
            // That room has been blamed already.
            Some(&Some(to)) if !rooms[to].is_sound() => {}
            Some(&Some(to)) if !has_depths || fits_depths(rooms, Edge { from, label, to }) => {
                edges.push(Edge { from, label, to });
            }
            _ => crawled.findings.push(astray(rooms, from, label.step)),
        }
    }
    if !has_depths {
        count_from_the_start(rooms, &edges);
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

/// Adds each waypoint's distance from the start to its own depth, and to those of the rooms in it.
fn count_from_the_start(rooms: &mut Rooms, edges: &[Edge]) {
    let hops = all_links(rooms, edges).iter().map(Edge::hop).collect();
    let mut offsets = distances(rooms.len() as usize, &[RoomId::START.0], hops);
    // A room comes after the one that it lies in, and so far a waypoint is its own parent.
    for id in rooms.ids() {
        offsets[id.0 as usize] = offsets[rooms[id].parent.0 as usize];
        rooms[id].depth = rooms[id].depth.saturating_add(offsets[id.0 as usize]);
    }
}

/// The far links, and those of the nesting.
fn all_links(rooms: &Rooms, edges: &[Edge]) -> Vec<Edge> {
    let mut links = edges.to_vec();
    for id in rooms.ids().filter(|&id| !rooms.is_waypoint(id)) {
        let room = rooms[id];
        let Some(step) = room.step else { continue };
        let moves = room.depth.saturating_sub(rooms[room.parent].depth);
        links.push(Edge::new(room.parent, step, moves, id));
        if let Some(back) = room.back {
            links.push(Edge::new(id, Move::Go(back), moves, room.parent));
        }
    }
    links
}

/// Proves that no way to a room is shorter than its address, and that the shortest win is the target.
pub(super) fn check_target(crawled: &mut Crawled, edges: &[Edge], said: u32) {
    let rooms = &crawled.rooms;
    for &edge in edges.iter().filter(|&&edge| !fits_depths(rooms, edge)) {
        let problem = Problem::Distance(rooms[edge.to].depth);
        crawled.findings.push(Finding::page(rooms.address(edge.to), problem));
    }
    if let Some(fewest) = crawled.exits.iter().map(|&(id, _)| rooms[id].depth).min()
        && fewest != said
    {
        let problem = Problem::Target { said, fewest };
        crawled.findings.push(Finding::page(rooms.address(RoomId::START), problem));
    }
}

/// Proves that each room's hint begins a shortest way to the exit, or that there is none if it says
/// so. `hints` has what each room's link leads to.
pub(super) fn check_hints(crawled: &mut Crawled, edges: &[Edge], hints: &[Option<Hint>]) {
    let rooms = &crawled.rooms;
    let exits: Vec<u32> = crawled.exits.iter().map(|(id, _)| id.0).collect();
    let links = all_links(rooms, edges);
    let hops = links.iter().map(|link| link.hop().reversed()).collect();
    let to_win = distances(hints.len(), &exits, hops);

    let mut is_proved = vec![false; hints.len()];
    for Edge { from, label, to } in links {
        let (from, to) = (from.0 as usize, to.0 as usize);
        is_proved[from] |= match hints[from] {
            Some(Hint::Try(step)) => {
                step == label.step && to_win[to].checked_add(label.moves()) == Some(to_win[from])
            }
            Some(Hint::NoWay) | None => to_win[from] == NO_WAY,
        };
    }
    for id in rooms.ids() {
        if let Some(hint) = hints[id.0 as usize]
            && !is_proved[id.0 as usize]
        {
            crawled.findings.push(Finding::page(rooms.address(id), Problem::WrongHint(hint)));
        }
    }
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
