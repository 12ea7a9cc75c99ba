//! Finds a level's board in the level itself, where the walker was given none or only its walls.
//!
//! A [`Puzzle`] holds what is found. Whether it can be won is for the walk to prove.

use super::graph::Graph;
use super::reading::PageFile;
use super::{Finding, Problem};
use crate::draw::{DrawnMap, Mark};
use crate::maze::{Cell, Grid, Maze, Wall};
use crate::page::{Facts, Stride, View};
use crate::puzzle::{Move, Pieces, Puzzle};

pub(super) fn is_on_first_page(facts: &Facts) -> bool {
    facts.view == View::Map && !facts.is_windowed()
}

pub(super) fn follows_from_links(facts: &Facts) -> bool {
    facts.game.is_plain() && facts.stride == Stride::Cell
}

/// Reads the last map on a level's first page that has the level's size, style and marks. A
/// banner may have a maze too, but the operator's words all come before Warren's map.
pub(super) fn of_first_page(file: &PageFile<'_>, facts: &Facts) -> Option<Puzzle> {
    let mut lines = Vec::new();
    for line in &file.parsed.lines {
        lines.push(line.after_margin(facts.margin()).unwrap_or_default());
    }
    let mut runs = lines.windows(facts.style.map_lines(facts.size.height())).rev();
    runs.find_map(|run| of_map(&DrawnMap::new(facts.style, run, facts.size)?, facts))
}

fn of_map(map: &DrawnMap<'_>, facts: &Facts) -> Option<Puzzle> {
    let find = |mark: Mark| map.symbols().find(|&(_, symbol)| symbol == mark.symbol());
    let ((entry, _), (exit, _)) = (find(Mark::Player)?, find(Mark::Finish)?);
    let mut pieces = Vec::new();
    // A plain maze may be huge, and has none.
    if facts.game.has_pieces() {
        for (cell, symbol) in map.symbols() {
            pieces.extend(Mark::of_piece(symbol).map(|piece| (cell, piece)));
        }
    }
    let maze = Maze::new(map.grid(), entry, exit);
    let mut puzzle = Puzzle::new(maze, facts.game.rules, Pieces::new(facts.size, pieces));
    puzzle.game.has_spare_key = facts.game.has_spare_key;
    let has_fox = find(Mark::Fox).is_some();
    let is_the_levels =
        entry == facts.entry && puzzle.game == facts.game && has_fox == facts.game.has_fox();
    is_the_levels.then_some(puzzle)
}

/// In a plain maze each link of one step crosses a passage, and each passage has such links.
/// The graph must have no findings.
pub(super) fn of_links(graph: &Graph, facts: &Facts) -> Result<Puzzle, Finding> {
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
    Ok(Maze::new(grid, facts.entry, exit).into())
}
