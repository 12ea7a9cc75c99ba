//! Works out from the pages where the exit, the keys and the doors are.

use std::collections::HashMap;

use super::UNPLACED;
use crate::maze::{Cell, Directions};
use crate::page::Facts;
use crate::puzzle::{Lock, Move};
use crate::walk::chart::Chart;
use crate::walk::crawl::Crawled;
use crate::walk::rooms::RoomId;
use crate::walk::{Finding, Problem};

/// Tells the chart of the passages that each room's moves and locked doors show.
pub(super) fn add_links(chart: &mut Chart, crawled: &Crawled) {
    for id in crawled.rooms.ids() {
        let Some(state) = crawled.rooms.state(id) else { continue };
        let offered = crawled.rooms[id].offered;
        let mut passages = Directions::matching(|way| offered.contains(Move::Go(way)));
        for door in crawled.doors.get(&id).into_iter().flatten() {
            passages = passages.with(door.side);
        }
        chart.add_links(state.player, passages);
    }
}

/// The cell of the one page that says it is the exit, or else the maps' finish.
pub(super) fn exit(chart: &Chart, crawled: &Crawled) -> Option<Cell> {
    match crawled.exits[..] {
        [(only, _)] => crawled.rooms.cell(only),
        _ => chart.finish(),
    }
}

/// Each key and door where most pages have it. One that none places lies outside the grid.
pub(super) fn locks(crawled: &mut Crawled, facts: &Facts) -> Vec<Lock> {
    let rooms = &crawled.rooms;
    let mut locks = Vec::new();
    for key in facts.game.keys() {
        let mut key_cells = Vec::new();
        for &(id, _) in crawled.keys.iter().filter(|&&(_, taken)| taken == key) {
            key_cells.push(rooms.cell(id));
        }
        let mut door_cells = Vec::new();
        for (&id, doors) in &crawled.doors {
            for door in doors.iter().filter(|door| door.key == key) {
                door_cells.push(rooms.cell(id).map(|cell| cell.step(door.side)));
            }
        }
        if key_cells.is_empty() || door_cells.is_empty() {
            crawled
                .findings
                .push(Finding::page(rooms.address(RoomId::START), Problem::LostKey(key)));
        }
        locks.push(Lock { key: commonest(&key_cells), door: commonest(&door_cells) });
    }
    locks
}

fn commonest(cells: &[Option<Cell>]) -> Cell {
    let mut counts: HashMap<Cell, u32> = HashMap::new();
    for &cell in cells.iter().flatten() {
        *counts.entry(cell).or_default() += 1;
    }
    // The cell breaks a tie, so that a damaged site gets the same verdict every time.
    let winner = counts.into_iter().max_by_key(|&(cell, count)| (count, cell.y, cell.x));
    winner.map_or(UNPLACED, |(cell, _)| cell)
}
