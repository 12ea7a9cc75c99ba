//! Finds a level's board in the level itself, where the walker was given none or only its walls.

use super::graph::Graph;
use super::problem::Way;
use super::reading::PageFile;
use super::rooms::Visited;
use super::{Finding, Problem};
use crate::draw::{DrawnMap, Mark};
use crate::maze::{Cell, Grid, Wall};
use crate::page::{Facts, Stride, View};
use crate::puzzle::{Board, Lock, Move};

#[derive(Debug)]
pub(super) struct FoundBoard {
    grid: Grid,
    exit: Cell,
    fox: Option<Cell>,
    locks: Vec<Lock>,
}

impl FoundBoard {
    pub(super) fn is_on_first_page(facts: &Facts) -> bool {
        facts.view == View::Map && !facts.is_windowed()
    }

    pub(super) fn follows_from_links(facts: &Facts) -> bool {
        facts.game.is_plain() && facts.stride == Stride::Cell
    }

    /// Reads the last map on a level's first page that has the level's size, style and marks. A
    /// banner may have a maze too, but the operator's words all come before Warren's map.
    pub(super) fn of_first_page(file: &PageFile<'_>, facts: &Facts) -> Option<Self> {
        let mut lines = Vec::new();
        for line in &file.parsed.lines {
            lines.push(line.after_margin(facts.margin()).unwrap_or_default());
        }
        let mut runs = lines.windows(facts.style.map_lines(facts.size.height())).rev();
        runs.find_map(|run| Self::of_map(&DrawnMap::new(facts.style, run, facts.size)?, facts))
    }

    fn of_map(map: &DrawnMap<'_>, facts: &Facts) -> Option<Self> {
        if map.find(Mark::Player)? != facts.entry {
            return None;
        }
        let mut locks = Vec::new();
        for key in facts.game.keys() {
            locks.push(Lock { key: map.find(Mark::Key(key))?, door: map.find(Mark::Door(key))? });
        }
        let fox = if facts.game.has_fox() { Some(map.find(Mark::Fox)?) } else { None };
        Some(Self { grid: map.grid(), exit: map.find(Mark::Finish)?, fox, locks })
    }

    /// In a plain maze each link of one step crosses a passage, and each passage has such links.
    /// The graph must have no findings.
    pub(super) fn of_links(graph: &Graph, facts: &Facts) -> Result<Self, Finding> {
        let rooms = &graph.crawled.rooms;
        let mut cells: Vec<Cell> = Vec::with_capacity(rooms.len() as usize);
        for id in rooms.ids() {
            cells.push(match rooms[id].step.and_then(Move::direction) {
                Some(way) => cells[rooms[id].came_from.index()].step(way),
                None => facts.entry,
            });
        }
        if let Some(id) = rooms.ids().find(|id| !facts.size.contains(cells[id.index()])) {
            return Err(Finding::directory(rooms.address(id), Problem::OutsideGrid));
        }
        let mut grid = Grid::closed(facts.size);
        for edge in graph.edges() {
            let Some(side) = edge.step.direction() else { continue };
            let wall = Wall::new(cells[edge.from.index()], side);
            // The border stays closed, so the referee will blame a link that crosses it.
            if facts.size.contains(wall.beyond()) {
                grid.open(wall);
            }
        }
        let exit = graph.crawled.exits.first().map_or(facts.entry, |(id, _)| cells[id.index()]);
        Ok(Self { grid, exit, fox: None, locks: Vec::new() })
    }

    pub(super) fn board(&self, facts: &Facts) -> Board<'_> {
        Board {
            grid: &self.grid,
            entry: facts.entry,
            exit: self.exit,
            rules: facts.game.rules,
            fox: self.fox,
            locks: &self.locks,
            has_spare_key: facts.game.has_spare_key,
        }
    }
}

/// Walls with no pieces cannot be played on. They still show whether the way into each room runs
/// along their passages, and whether the exit is theirs. The graph must have no findings.
pub(super) fn check_walls(graph: &Graph, facts: &Facts, walls: &Board<'_>) -> Result<(), Finding> {
    let rooms = &graph.crawled.rooms;
    let mut cells = vec![facts.entry];
    for id in rooms.ids().skip(1) {
        let room = rooms[id];
        let Some(cell) = trace(room, cells[room.came_from.index()], facts, walls.grid) else {
            let problem = Problem::Offer(Way(room.step.unwrap_or(Move::Wait)));
            return Err(Finding::page(rooms.address(room.came_from), problem));
        };
        cells.push(cell);
    }
    match graph.crawled.exits.iter().find(|(id, _)| cells[id.index()] != walls.exit) {
        Some(&(id, _)) => Err(Finding::page(rooms.address(id), Problem::FalseExit)),
        None => Ok(()),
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
