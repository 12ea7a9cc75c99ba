//! A cell in words, for screen readers.

use crate::maze::{Cell, Direction, Grid};
use crate::words::count;

/// The most cells that are counted down a passage, so that a page's cost is bounded.
const SIGHT: usize = 99;

/// One sentence for the place, and one for each way out. `back` is the way the player came from.
pub(crate) fn sentences(
    grid: &Grid,
    cell: Cell,
    back: Option<Direction>,
    exit: Cell,
) -> Vec<String> {
    let place = match grid.passages(cell).len() {
        _ if cell == exit => "at the exit",
        _ if back.is_none() => "at the start",
        1 => "in a dead end",
        2 => "in a corridor",
        3 => "at a fork",
        _ => "at a crossroads",
    };
    let came = back.map(|back| format!(" You came from the {back}.")).unwrap_or_default();
    let passages = grid.passages(cell).into_iter().map(|way| passage(grid, cell, way, exit));
    std::iter::once(format!("You are {place}.{came}")).chain(passages).collect()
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
