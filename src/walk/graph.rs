//! What a level's links prove once all its pages have been read: that each leads to a room, that the
//! nesting is a tree of shortest ways, and that the counts, the target and the hints are right.

use std::collections::{HashMap, HashSet};

use super::crawl::{Crawled, FarLink};
use super::problem::{Culprit, Way};
use super::referee::Referee;
use super::rooms::{AddressKey, RoomId, Visited};
use super::{Answer, Finding, Problem};
use crate::distances::{Hop, NO_WAY, distances};
use crate::maze::{Cell, Grid};
use crate::page::{Facts, Stride};
use crate::puzzle::{Board, Hint, Move};

/// A link between two rooms.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: RoomId,
    pub(super) step: Move,
    moves: u32,
    is_back: bool,
    to: RoomId,
}

impl Edge {
    fn begins_a_shortest_win(self, to_win: &[u32]) -> bool {
        to_win[self.to.index()].checked_add(self.moves) == Some(to_win[self.from.index()])
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) crawled: Crawled,
    /// The links that leave the nesting and lead to sound rooms.
    far_edges: Vec<Edge>,
    /// Whether the pages were held against a board.
    pub(super) had_board: bool,
}

impl Graph {
    /// Adds to the crawl's findings. `hints` has what each room's link "Hint" leads to.
    pub(super) fn prove(
        crawled: Crawled,
        facts: &Facts,
        referee: Option<&Referee<'_>>,
        hints: &HashMap<RoomId, Hint>,
    ) -> Self {
        let mut graph = Self { crawled, far_edges: Vec::new(), had_board: referee.is_some() };
        graph.resolve_far_links();
        if let Some(referee) = referee {
            graph.check_states(referee);
        } else if facts.game.is_plain() {
            graph.check_links_are_two_way();
        }
        graph.check_exits();
        // These rest on every link, so with one at fault they would blame pages that are sound.
        if graph.crawled.findings.is_empty() {
            graph.check_depths();
        }
        if graph.crawled.findings.is_empty() {
            graph.check_counts(facts);
            graph.check_target(facts);
            graph.check_hints(hints);
        }
        graph
    }

    fn resolve_far_links(&mut self) {
        let links = std::mem::take(&mut self.crawled.far_links);
        let mut targets: HashMap<_, _> = links.iter().map(|link| (link.to, None)).collect();
        if !targets.is_empty() {
            for id in self.crawled.rooms.ids() {
                if let Some(target) = targets.get_mut(&self.crawled.rooms[id].key) {
                    *target = Some(id);
                }
            }
        }
        self.far_edges.reserve(links.len());
        for FarLink { from, label, to } in links {
            let (step, moves, is_back) = (label.step, label.moves(), label.is_back());
            match targets[&to] {
                // That room has been blamed already.
                Some(to) if !self.crawled.rooms[to].is_sound => {}
                Some(to) => self.far_edges.push(Edge { from, step, moves, is_back, to }),
                None => self.crawled.blame(from, Problem::Astray(Way(step))),
            }
        }
    }

    /// All the links between rooms: the far ones, and those of the nesting. Those are made as they are
    /// asked for, since there may be millions.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let nesting = self.crawled.rooms.ids().flat_map(|id| self.edges_of_nesting(id));
        self.far_edges.iter().copied().chain(nesting.flatten())
    }

    /// The link into a nested room, and the one back out of it.
    fn edges_of_nesting(&self, id: RoomId) -> [Option<Edge>; 2] {
        let rooms = &self.crawled.rooms;
        let (room, parent) = (rooms[id], rooms[id].came_from);
        if !room.is_nested {
            return [None, None];
        }
        let moves = room.depth.saturating_sub(rooms[parent].depth);
        let down = room.step.map(|step| Edge { from: parent, step, moves, is_back: false, to: id });
        let up = room.back.map(Move::Go);
        [down, up.map(|step| Edge { from: id, step, moves, is_back: true, to: parent })]
    }

    /// Each state has one room, and each far link leads to the room of the state that it ends in.
    /// The links of the nesting were played on the way.
    fn check_states(&mut self, referee: &Referee<'_>) {
        let crawled = &mut self.crawled;
        for id in crawled.rooms.repeats() {
            if let Some(state) = crawled.rooms.state(id) {
                let problem = Problem::SecondRoom(state.player);
                crawled.findings.push(Finding::directory(crawled.rooms.address(id), problem));
            }
        }
        for edge in &self.far_edges {
            // A move that the rules do not offer has been blamed already.
            if let Some(from) = crawled.rooms.state(edge.from)
                && let Some(to) = crawled.rooms.state(edge.to)
                && referee.after(from, edge.step).is_some_and(|reached| reached != to)
            {
                crawled.blame(edge.from, Problem::Astray(Way(edge.step)));
            }
        }
    }

    /// Where there is no board, a plain maze still owes each link one of its length coming back.
    fn check_links_are_two_way(&mut self) {
        let mut counts: HashMap<_, u32> = HashMap::new();
        for edge in &self.far_edges {
            *counts.entry((edge.from, edge.to, edge.moves)).or_default() += 1;
        }
        for &Edge { from, step, moves, to, .. } in &self.far_edges {
            let forth = counts[&(from, to, moves)];
            let back = counts.get(&(to, from, moves)).copied().unwrap_or(0);
            // A corridor that loops back is linked from both of its ends in one room.
            if forth > back || (from == to && forth % 2 == 1) {
                self.crawled.blame(from, Problem::OneWay(Way(step)));
            }
        }
    }

    /// A referee has already blamed each page that is wrong about being the exit.
    fn check_exits(&mut self) {
        let Crawled { rooms, exits, findings, .. } = &mut self.crawled;
        if exits.is_empty() && findings.iter().all(|found| found.problem != Problem::SilentExit) {
            findings.push(Finding::page(rooms.address(RoomId::START), Problem::NoExit));
        }
        if exits.len() > 1 && !self.had_board {
            for &(id, _) in &*exits {
                findings.push(Finding::page(rooms.address(id), Problem::RivalExit));
            }
        }
    }

    /// Counts each room's moves from the start along the nesting, with the shortest ways to the
    /// waypoints. If no link then gains more depth than it has moves, no way is shorter.
    fn check_depths(&mut self) {
        let rooms = &mut self.crawled.rooms;
        let mut hops = Vec::new();
        for edge in self.far_edges.iter().filter(|edge| !rooms[edge.to].is_nested) {
            let moves = rooms[edge.from].depth.saturating_add(edge.moves);
            hops.push(Hop {
                from: rooms.anchor_of(edge.from).number(),
                to: edge.to.number(),
                moves,
            });
        }
        let mut offsets = distances(rooms.len() as usize, &[RoomId::START.number()], hops);
        for id in rooms.ids() {
            if rooms[id].is_nested {
                offsets[id.index()] = offsets[rooms[id].came_from.index()];
            }
            rooms[id].depth = rooms[id].depth.saturating_add(offsets[id.index()]);
        }
        for &Edge { from, step, moves, is_back, to } in &self.far_edges {
            let [here, there] = [from, to].map(|id| u64::from(self.crawled.rooms[id].depth));
            if there > here + u64::from(moves) {
                self.crawled.blame(from, Problem::ShortCut(Way(step)));
            } else if is_back && there + u64::from(moves) != here {
                self.crawled.blame(from, Problem::WayBack);
            }
        }
    }

    fn check_counts(&mut self, facts: &Facts) {
        let Crawled { rooms, hint_links, findings, .. } = &mut self.crawled;
        for (noun, found, built) in [
            ("room", rooms.len(), facts.pages),
            ("waypoint", rooms.anchors().len() as u32 - 1, facts.waypoints),
            ("hint", hint_links.len() as u32, facts.hints),
        ] {
            if found != built {
                let problem = Problem::Count { noun, found, built };
                findings.push(Finding::directory(rooms.address(RoomId::START), problem));
            }
        }
    }

    fn check_target(&mut self, facts: &Facts) {
        if let (Some(said), [(exit, _)]) = (facts.target, &self.crawled.exits[..]) {
            let fewest = self.crawled.rooms[*exit].depth;
            if fewest != said {
                self.crawled.blame(RoomId::START, Problem::Target { said, fewest });
            }
        }
    }

    /// Proves that each room's hint begins a shortest way to the exit, or that there is none if it
    /// says so.
    fn check_hints(&mut self, hints: &HashMap<RoomId, Hint>) {
        if hints.is_empty() {
            return;
        }
        let to_win = self.moves_to_win();
        let mut unproved = hints.clone();
        unproved.retain(|id, hint| *hint != Hint::NoWay || to_win[id.index()] != NO_WAY);
        for edge in self.edges().filter(|edge| edge.begins_a_shortest_win(&to_win)) {
            if hints.get(&edge.from) == Some(&Hint::Try(edge.step)) {
                unproved.remove(&edge.from);
            }
        }
        for (id, hint) in unproved {
            self.crawled.blame(id, Problem::WrongHint(hint));
        }
    }

    /// Walls with no pieces cannot be played on. They still show whether the way into each room runs
    /// along their passages, and whether the exit is theirs. There must be no findings.
    pub(super) fn check_walls(&self, facts: &Facts, walls: &Board<'_>) -> Result<(), Finding> {
        let rooms = &self.crawled.rooms;
        let mut cells = vec![facts.entry];
        for id in rooms.ids().skip(1) {
            let room = rooms[id];
            let Some(cell) = trace(room, cells[room.came_from.index()], facts, walls.grid) else {
                let problem = Problem::Offer(Way(room.step.unwrap_or(Move::Wait)));
                return Err(Finding::page(rooms.address(room.came_from), problem));
            };
            cells.push(cell);
        }
        match self.crawled.exits.iter().find(|(id, _)| cells[id.index()] != walls.exit) {
            Some(&(id, _)) => Err(Finding::page(rooms.address(id), Problem::FalseExit)),
            None => Ok(()),
        }
    }

    /// The fewest moves from each room to the exit.
    fn moves_to_win(&self) -> Vec<u32> {
        let exits: Vec<u32> = self.crawled.exits.iter().map(|(id, _)| id.number()).collect();
        let mut hops = Vec::new();
        for Edge { from, moves, to, .. } in self.edges() {
            hops.push(Hop { from: from.number(), to: to.number(), moves }.reversed());
        }
        distances(self.crawled.rooms.len() as usize, &exits, hops)
    }

    /// The shortest solution, unless a page on it is at fault. Of several it is the one that takes
    /// the earliest moves, as the solver does.
    pub(super) fn answer(&self) -> Option<Answer> {
        let to_win = self.moves_to_win();
        let mut best: HashMap<RoomId, Edge> = HashMap::new();
        for edge in self.edges().filter(|edge| edge.begins_a_shortest_win(&to_win)) {
            if best.get(&edge.from).is_none_or(|rival| edge.step < rival.step) {
                best.insert(edge.from, edge);
            }
        }
        let mut blamed = HashSet::new();
        for finding in self.crawled.findings.iter().filter(|found| found.culprit == Culprit::Page) {
            blamed.insert(AddressKey::of(finding.address.as_str()));
        }
        let (mut at, mut links) = (RoomId::START, Vec::new());
        loop {
            let room = self.crawled.rooms[at];
            if !room.is_sound || blamed.contains(&room.key) {
                return None;
            }
            if to_win[at.index()] == 0 {
                return Some(Answer { links, moves: to_win[RoomId::START.index()], code: None });
            }
            let edge = best.remove(&at)?;
            links.push(edge.step);
            at = edge.to;
        }
    }
}

/// Where the way into a room ends if it begins in this cell, unless it meets a wall or a fork.
fn trace(room: Visited, mut cell: Cell, facts: &Facts, grid: &Grid) -> Option<Cell> {
    let Some(mut way) = room.step?.direction() else { return Some(cell) };
    for passed in 0..room.cells.min(facts.size.area()) {
        if passed > 0 && facts.stride == Stride::Fork {
            let &[onward] = grid.passages(cell).without(way.opposite()).members() else {
                return None;
            };
            way = onward;
        }
        cell = grid.sight(cell, way).next()?;
    }
    Some(cell)
}
