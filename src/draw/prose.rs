//! A cell in words, for screen readers.

use super::Mark;
use crate::maze::{Cell, Direction, Grid};
use crate::puzzle::{Board, State};
use crate::words::count;

/// The most cells that are counted down a passage, so that a page's cost is bounded.
pub(crate) const SIGHT: usize = 99;
/// Begins the first sentence and no other, by which a reader finds the description on a page.
pub(crate) const OPENING: &str = "You are ";

/// One sentence for the place, and one for each way out. Only the start has no `came_from`.
pub(crate) fn place(board: &Board<'_>, cell: Cell, came_from: Option<Direction>) -> Vec<String> {
    let passages = board.grid.passages(cell);
    let place = match passages.len() {
        _ if cell == board.exit => "at the exit",
        _ if came_from.is_none() => "at the start",
        1 => "in a dead end",
        2 => "in a corridor",
        3 => "at a fork",
        _ => "at a crossroads",
    };
    let came = came_from.map(|side| format!(" You came from the {side}.")).unwrap_or_default();
    let mut sentences = vec![format!("{OPENING}{place}.{came}")];
    for way in passages {
        sentences.push(passage(board.grid, cell, way, board.exit));
    }
    sentences
}

/// A sentence for each key and door within `reach` cells straight ahead. Doors are gratings, so
/// what lies behind one can be seen.
pub(crate) fn pieces(board: &Board<'_>, state: State, way: Direction, reach: usize) -> Vec<String> {
    let pieces: Vec<(Cell, Mark)> = Mark::pieces(board, state).collect();
    let mut sentences = Vec::new();
    if pieces.is_empty() {
        return sentences;
    }
    for (cell, distance) in board.grid.sight(state.player, way).take(reach).zip(1_u32..) {
        let piece = match pieces.iter().find(|&&(at, _)| at == cell) {
            Some(&(_, Mark::Key(key))) => format!("Key {key} lies"),
            Some(&(_, Mark::Door(key))) if state.held.contains(key) => {
                format!("Door {}, which you can open, stands", key.door_letter())
            }
            Some(&(_, Mark::Door(key))) => {
                format!("Door {}, which wants key {key}, stands", key.door_letter())
            }
            _ => continue,
        };
        sentences.push(format!("{piece} {} to the {way}.", count(distance, "cell")));
    }
    sentences
}

fn passage(grid: &Grid, from: Cell, way: Direction, exit: Cell) -> String {
    let (mut cells, mut end, mut openings) = (0, from, 0_u32);
    for cell in grid.sight(from, way) {
        if cells == SIGHT {
            return format!("To the {way}, a passage runs more than {SIGHT} cells.");
        }
        if cells > 0 {
            openings += grid.passages(end).len() as u32 - 2;
        }
        (cells, end) = (cells + 1, cell);
        if cell == exit {
            break;
        }
    }
    let past = match openings {
        0 => String::new(),
        _ => format!(", past {},", count(openings, "opening")),
    };
    let ending = match grid.passages(end).without(way.opposite()).members() {
        _ if end == exit => "to the exit".to_owned(),
        [] => "to a dead end".to_owned(),
        [turn] => format!("and turns {turn}"),
        _ => "to a fork".to_owned(),
    };
    format!("To the {way}, a passage runs {}{past} {ending}.", count(cells as u32, "cell"))
}
