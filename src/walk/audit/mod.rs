//! Holds every page of a level against its board: the given one, or the one that the pages add up to.

mod links;
mod pictures;
mod pieces;
mod states;

use std::borrow::Cow;
use std::collections::HashSet;

use super::chart::Chart;
use super::crawl::{Basis, Crawled};
use super::rooms::{RoomId, Rooms};
use super::{Error, Finding, Problem, graph};
use crate::maze::Cell;
use crate::page::Facts;
use crate::puzzle::{Board, Lock};

/// Stands for the cell of an exit, a key or a door that the pages do not tell of.
const UNPLACED: Cell = Cell::new(u32::MAX, u32::MAX);

struct Audit<'a> {
    facts: &'a Facts,
    crawled: &'a mut Crawled,
    board: Board<'a>,
    /// What the pages told of the walls, unless the board was given.
    chart: Option<&'a Chart>,
    /// The rooms with a link that could not be replayed, for want of its walls.
    unreplayed: HashSet<RoomId>,
}

/// Adds to the crawl's findings, and gives the number of pages that could not be checked in full.
pub(super) fn audit(
    crawled: &mut Crawled,
    facts: &Facts,
    mut basis: Basis<'_>,
) -> Result<u64, Error> {
    let far_links = std::mem::take(&mut crawled.far_links);
    let edges = graph::resolve(&mut crawled.rooms, &far_links, &mut crawled.findings);
    drop(far_links);

    // In other games a wall is not the only reason that a move is missing.
    if let Basis::Pages(chart) = &mut basis
        && facts.game.can_undo()
    {
        pieces::add_links(chart, crawled);
    }
    let (grid, exit, given, chart) = match &basis {
        Basis::Given(board) => (Cow::Borrowed(board.grid), Some(board.exit), Some(board), None),
        Basis::Pages(chart) => {
            (Cow::Owned(chart.grid()), pieces::exit(chart, crawled), None, Some(chart))
        }
    };
    let locks = match given.filter(|board| !board.locks.is_empty()) {
        Some(board) => board.locks.to_vec(),
        None => pieces::locks(crawled, facts),
    };
    let first_fox = crawled.rooms.state(RoomId::START).and_then(|start| start.fox);
    let board = Board {
        grid: &grid,
        entry: facts.entry,
        exit: exit.unwrap_or(UNPLACED),
        rules: facts.game.rules,
        fox: given.and_then(Board::fox).or(first_fox),
        locks: &locks,
    };

    let mut audit = Audit { facts, crawled, board, chart, unreplayed: HashSet::new() };
    audit.check_states();
    audit.check_far_links(&edges);
    audit.check_nesting();
    let unchecked = audit.check_pictures()?;
    audit.check_exits();
    let found = audit.rooms().len();
    if audit.crawled.findings.is_empty() && found != facts.pages {
        let start = audit.rooms().address(RoomId::START);
        let problem = Problem::Count { found, built: facts.pages };
        audit.crawled.findings.push(Finding::directory(start, problem));
    }
    Ok(unchecked)
}

impl Audit<'_> {
    fn rooms(&self) -> &Rooms {
        &self.crawled.rooms
    }

    fn blame(&mut self, id: RoomId, problem: Problem) {
        self.crawled.findings.push(Finding::page(self.crawled.rooms.address(id), problem));
    }

    fn knows(&self, cell: Cell) -> bool {
        self.chart.is_none_or(|chart| chart.knows(cell))
    }

    fn knows_exit(&self) -> bool {
        self.board.exit != UNPLACED
    }

    fn knows_locks(&self) -> bool {
        let is_placed = |lock: &Lock| ![lock.key, lock.door].contains(&UNPLACED);
        self.board.locks.iter().all(is_placed)
    }
}
