//! Writes a picture of square blocks with one character for each.

use crate::maze::mask::png::Pixels;
use crate::maze::{Cell, CellMap, ReadError};

pub(in crate::maze) const DARK: char = '#';
const LIGHT: char = '.';

/// With this many bands each way, walls that are thinner than the cells are no accident.
const FEWEST_BANDS: usize = 7;

/// A picture of more blocks a side than this must have passages, and not only open floor.
const LARGEST_ROOM: usize = 40;

/// The width of a wall in pixels, and that of a wall and a cell together.
#[derive(Debug, Clone, Copy)]
struct Spacing {
    wall: u32,
    period: u32,
}

impl Spacing {
    fn begins_block(self, offset: u32) -> bool {
        [0, self.wall].contains(&(offset % self.period))
    }

    /// The first pixel of each block stands for it.
    fn first_pixels(self, edges: &[u32]) -> Vec<u32> {
        let (first, end) = (edges[0], edges[edges.len() - 1]);
        (first..end).filter(|pixel| self.begins_block(pixel - first)).collect()
    }
}

pub(in crate::maze) fn as_blocks(file: &[u8]) -> Result<String, ReadError> {
    let walls = walls(&Pixels::decode(file)?);
    let size = walls.size();
    let is_light = |x, y| !walls[Cell::new(x, y)];
    let mut columns = edges(size.width(), size.height(), is_light);
    let mut rows = edges(size.height(), size.width(), |y, x| is_light(x, y));
    if has_margin(&columns, &rows, is_light) {
        for edges in [&mut columns, &mut rows] {
            edges.pop();
            edges.remove(0);
        }
    }
    let spacing = thin_walls(&columns, &rows).or_else(|| equal_blocks(&columns, &rows));
    let spacing = spacing.ok_or(ReadError::NoBlocks)?;
    let (columns, rows) = (spacing.first_pixels(&columns), spacing.first_pixels(&rows));
    if is_line_art(&columns, &rows, is_light) {
        return Err(ReadError::NoBlocks);
    }
    let mut blocks = String::new();
    for y in rows {
        for &x in &columns {
            blocks.push(if is_light(x, y) { LIGHT } else { DARK });
        }
        blocks.push('\n');
    }
    Ok(blocks)
}

/// The dark pixels. Between black or grey walls, a colour such as red marks an end or a path.
fn walls(pixels: &Pixels) -> CellMap<bool> {
    let dark = pixels.size.cells().filter(|&cell| pixels.is_dark(cell));
    let (mut colourful, mut grey) = (0, 0);
    for cell in dark {
        if pixels.is_colourful(cell) {
            colourful += 1;
        } else {
            grey += 1;
        }
    }
    let is_mark = |cell| grey > colourful && pixels.is_colourful(cell);
    CellMap::from_fn(pixels.size, |cell| pixels.is_dark(cell) && !is_mark(cell))
}

/// Where each band of equal columns begins, and where the last one ends; or the same for rows.
fn edges(length: u32, breadth: u32, is_light: impl Fn(u32, u32) -> bool) -> Vec<u32> {
    let mut edges = vec![0];
    for place in 1..length {
        if (0..breadth).any(|other| is_light(place, other) != is_light(place - 1, other)) {
            edges.push(place);
        }
    }
    edges.push(length);
    edges
}

fn widths(edges: &[u32]) -> Vec<u32> {
    edges.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// Whether light paper lies all round a maze that has a top wall.
fn has_margin(columns: &[u32], rows: &[u32], is_light: impl Fn(u32, u32) -> bool) -> bool {
    let (&[_, left, .., right, width], &[_, top, .., bottom, height]) = (columns, rows) else {
        return false;
    };
    let light_in_top = (left..right).filter(|&x| is_light(x, top)).count();
    (0..width).all(|x| is_light(x, 0) && is_light(x, bottom))
        && (0..height).all(|y| is_light(0, y) && is_light(right, y))
        && light_in_top * 2 <= (right - left) as usize
}

/// The spacing of walls of one width and cells of another, if they take turns.
fn thin_walls(columns: &[u32], rows: &[u32]) -> Option<Spacing> {
    let (&[left, inner, next, ..], &[top, _, below, ..]) = (columns, rows) else { return None };
    let spacing = Spacing { wall: inner - left, period: (next - left).min(below - top) };
    let takes_turns = |edges: &[u32]| {
        edges.len() > FEWEST_BANDS
            && (edges[edges.len() - 1] - edges[0]) % spacing.period == spacing.wall
            && edges.iter().all(|edge| spacing.begins_block(edge - edges[0]))
    };
    if takes_turns(columns) && takes_turns(rows) { Some(spacing) } else { None }
}

/// Blocks of the most pixels that divide every band. `None` if even the narrowest band is several
/// such blocks, as it is where blocks were stretched to 7 or 8 pixels.
fn equal_blocks(columns: &[u32], rows: &[u32]) -> Option<Spacing> {
    let widths = [widths(columns), widths(rows)].concat();
    let narrowest = *widths.iter().min()?;
    let divides_all = |block: &u32| widths.iter().all(|width| width.is_multiple_of(*block));
    let block = [narrowest, narrowest.div_ceil(2)].into_iter().find(divides_all)?;
    Some(Spacing { wall: block, period: 2 * block })
}

/// Whether most light blocks lie in open floor, as the pixels between thin lines do.
fn is_line_art(columns: &[u32], rows: &[u32], is_light: impl Fn(u32, u32) -> bool) -> bool {
    let (mut light, mut open) = (0, 0);
    for down in rows.windows(2) {
        for across in columns.windows(2) {
            let is_open = down.iter().all(|&y| across.iter().all(|&x| is_light(x, y)));
            light += u64::from(is_light(across[0], down[0]));
            open += u64::from(is_open);
        }
    }
    columns.len().max(rows.len()) > LARGEST_ROOM && open * 2 > light
}
