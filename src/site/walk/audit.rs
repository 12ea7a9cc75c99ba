//! Holds every page against the maze: the given one, or the one that the pages add up to.

use std::borrow::Cow;

use rayon::prelude::*;

use super::chart::Basis;
use super::crawl::Crawled;
use super::graph::{self, Edge};
use super::rooms::{Room, RoomId, Rooms};
use super::{Finding, Problem, Verdict, reading};
use crate::maze::{Cell, CellMap, Direction, Grid, Tree, Wall};
use crate::site::facts::Facts;
use crate::site::names::Address;
use crate::site::picture::{self, Artist};
use crate::site::{Error, Stride, parallel};

pub(super) fn audit(
    crawled: Crawled,
    facts: &Facts,
    basis: Basis<'_>,
) -> Result<(Verdict, Vec<Finding>), Error> {
    let Crawled { mut rooms, far_links, exits, mut findings, .. } = crawled;
    let edges = graph::resolve(&mut rooms, &far_links, &mut findings);
    drop(far_links);
    let (grid, known, exit) = match basis {
        Basis::Given(maze) => (Cow::Borrowed(maze.grid()), None, Some(maze.exit())),
        Basis::Pages(chart) => {
            let exit = if let [only] = exits[..] { rooms[only].cell() } else { chart.finish() };
            let (grid, known) = chart.settle(&rooms);
            (Cow::Owned(grid), Some(known), exit)
        }
    };
    let mut audit = Audit { facts, rooms: &rooms, grid: &grid, known, exit, findings };
    audit.check_cells();
    audit.check_far_links(&edges);
    let tree = audit.check_tree();
    let unchecked = audit.check_pictures(&tree)?;
    audit.check_exits(&exits);
    if audit.findings.is_empty() && rooms.len() != facts.pages {
        let problem = Problem::Count { found: rooms.len(), built: facts.pages };
        audit.findings.push(Finding::directory(Address::TOP, problem));
    }
    let solution = exits.first().and_then(|&exit| links_to(&rooms, exit));
    Ok((
        Verdict { faults: Vec::new(), pages: rooms.len().into(), unchecked, solution },
        audit.findings,
    ))
}

fn links_to(rooms: &Rooms, room: RoomId) -> Option<Vec<Direction>> {
    let steps = rooms.lineage(room).filter(|&id| id != RoomId::START).map(|id| rooms[id].step);
    let mut links: Vec<Direction> = steps.collect::<Option<_>>()?;
    links.reverse();
    (rooms.lineage(room).last() == Some(RoomId::START)).then_some(links)
}

struct Audit<'a> {
    facts: &'a Facts,
    rooms: &'a Rooms,
    grid: &'a Grid,
    /// The cells whose walls are known; `None` for all.
    known: Option<CellMap<bool>>,
    exit: Option<Cell>,
    findings: Vec<Finding>,
}

/// The way from each room back to the start, through the maze.
struct Ways {
    tree: Tree,
    is_whole: bool,
}

impl Audit<'_> {
    fn blame(&mut self, id: RoomId, problem: Problem) {
        self.findings.push(Finding::page(self.rooms.address(id), problem));
    }

    fn knows(&self, cell: Cell) -> bool {
        self.known.as_ref().is_none_or(|known| known[cell])
    }

    fn knows_all_in_reach(&self) -> bool {
        self.known.is_none()
            || Tree::of(self.grid, self.facts.entry)
                .preorder(self.facts.entry)
                .all(|cell| self.knows(cell))
    }

    /// Each cell has at most one room, whose moves are the cell's passages.
    fn check_cells(&mut self) {
        let mut has_room = CellMap::filled(self.facts.size, false);
        for id in self.rooms.ids() {
            let room = self.rooms[id];
            let Some(cell) = room.cell() else { continue };
            if std::mem::replace(&mut has_room[cell], true) {
                self.findings
                    .push(Finding::directory(self.rooms.address(id), Problem::SecondRoom(cell)));
            }
            let differs =
                |&side: &Direction| room.passages.contains(side) != self.grid.is_open(cell, side);
            if let Some(side) = Direction::ALL.into_iter().find(differs).filter(|_| room.is_sound) {
                self.blame(id, Problem::Move(side));
            }
        }
    }

    /// Follows a link through the maze, handing over each move. Tells whether it ends in the room
    /// that it names, after the moves it claims; `None` if too little of the maze is known.
    fn trace(&self, edge: &Edge, mut each_move: impl FnMut(Wall)) -> Option<bool> {
        let (from, to) = (self.rooms[edge.from].cell()?, self.rooms[edge.to].cell()?);
        let stride = self.facts.stride;
        let exit = if stride == Stride::Cell { self.facts.entry } else { self.exit? };
        let (mut end, mut moves) = (from, 0);
        for wall in
            stride.moves(self.grid, [self.facts.entry, exit], Wall::new(from, edge.direction))
        {
            (end, moves) = (wall.beyond(), moves + 1);
            if stride == Stride::Fork && !self.knows(end) {
                return None;
            }
            each_move(wall);
        }
        // A link through a wall has been blamed already.
        (moves > 0).then_some((end, moves) == (to, edge.moves))
    }

    fn check_far_links(&mut self, edges: &[Edge]) {
        let mut all_traced = true;
        for edge in edges {
            match self.trace(edge, |_| {}) {
                Some(true) => {}
                Some(false) => self.blame(edge.from, Problem::Astray(edge.direction)),
                None => all_traced = false,
            }
        }
        if !all_traced {
            graph::one_way(edges)
                .for_each(|edge| self.blame(edge.from, Problem::OneWay(edge.direction)));
        }
    }

    /// Each room's way back leads to its parent. With the links checked, that makes the rooms a
    /// spanning tree.
    fn check_tree(&mut self) -> Ways {
        let mut ways = Ways { tree: Tree::new(self.facts.size, self.facts.entry), is_whole: true };
        for id in self.rooms.ids().skip(1) {
            let (room, parent) = (self.rooms[id], self.rooms[self.rooms[id].parent]);
            let back = room.back.filter(|_| room.parent != id && parent.is_sound);
            let Some(direction) = back else {
                ways.is_whole = false;
                continue;
            };
            let edge = Edge {
                from: id,
                direction,
                moves: room.depth.abs_diff(parent.depth),
                to: room.parent,
            };
            let mut last = None;
            let arrives = self.trace(&edge, |wall| {
                ways.tree.attach(wall.cell, wall.side);
                last = Some(wall.side.opposite());
            });
            // Two corridors of one length may join a waypoint to its parent, so its step is moot.
            let arrives =
                arrives.map(|arrives| arrives && (last == room.step || self.rooms.is_waypoint(id)));
            ways.is_whole &= arrives == Some(true);
            if arrives == Some(false) {
                self.blame(id, Problem::Astray(direction));
            }
        }
        ways
    }

    /// Draws each picture again and compares. Gives the number that could not be drawn.
    fn check_pictures(&mut self, ways: &Ways) -> Result<u64, Error> {
        let sound = self.rooms.all().iter().filter(|room| room.is_sound).count() as u64;
        // A plain map shows only walls that it has itself voted on.
        let knows_enough =
            || !picture::shows_the_way(self.facts) || (ways.is_whole && self.knows_all_in_reach());
        let Some(exit) = self.exit.filter(|_| knows_enough()) else { return Ok(sound) };
        let artist = Artist::new(self.facts, self.grid, exit, &ways.tree);
        let is_wrong = |room: &Room| {
            let drawn = |cell| reading::digest(&artist.picture(cell));
            room.is_sound && room.cell().map(drawn) != Some(room.picture)
        };
        let rooms = self.rooms.all().par_iter().enumerate();
        let wrong: Vec<RoomId> = parallel::pool(parallel::threads())?.install(|| {
            rooms.filter(|(_, room)| is_wrong(room)).map(|(index, _)| Rooms::id_at(index)).collect()
        });
        for id in wrong {
            self.blame(id, Problem::Picture);
        }
        Ok(0)
    }

    fn check_exits(&mut self, claims: &[RoomId]) {
        for &id in claims {
            let is_right = match (self.exit, self.rooms[id].cell()) {
                (Some(exit), Some(cell)) => exit == cell,
                _ => claims.len() == 1,
            };
            if !is_right {
                self.blame(id, Problem::FalseExit);
            }
        }
        if claims.is_empty() {
            let at_exit = self
                .rooms
                .ids()
                .find(|&id| self.exit.is_some() && self.rooms[id].cell() == self.exit);
            self.blame(at_exit.unwrap_or(RoomId::START), Problem::NoExit);
        }
    }
}
