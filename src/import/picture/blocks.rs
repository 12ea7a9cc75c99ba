//! Writes a picture of blocks as text, with one character for each.

use std::ops::Range;

use super::bands::{self, Bands, Rhythm};
use super::pixels::{Hue, Pixel, Pixels};
use crate::import::ReadError;
use crate::import::drawing::SPACE;
use crate::import::error::MOST_LINES;
use crate::maze::{Cell, CellMap};

pub(super) const DARK: char = '#';
pub(super) const LIGHT: char = '.';
const ENTRY: char = 'S';
const EXIT: char = 'E';
/// Floor in a colour that shows no end, such as a path's.
const TINTED: char = 'o';

/// A picture of more blocks a side than this must have passages, and not only open floor.
const LARGEST_ROOM: usize = 40;

/// What each pixel is, by the character for a block of such.
pub(super) struct Shades {
    symbols: CellMap<u8>,
    /// Whether any pixel has a colour other than those of the walls and the floor.
    pub(super) has_marks: bool,
}

/// The pixels of each column of blocks, and of each row.
struct Cuts {
    columns: Vec<Range<u32>>,
    rows: Vec<Range<u32>>,
}

impl Shades {
    /// The commonest dark hue and the commonest light one are the maze's, and so is grey.
    pub(super) fn of(pixels: &Pixels) -> Result<Self, ReadError> {
        const HUES: [Hue; 4] = [Hue::Other, Hue::Red, Hue::Green, Hue::Grey];
        if pixels.size.width().max(pixels.size.height()) as usize > MOST_LINES {
            return Err(ReadError::NoBlocks);
        }
        let mut counts = [[0_u32; HUES.len()]; 2];
        for pixel in pixels.size.cells().map(|cell| pixels.at(cell)) {
            counts[usize::from(pixel.is_dark())][pixel.hue() as usize] += 1;
        }
        let usual = counts.map(|counts| HUES.into_iter().max_by_key(|&hue| counts[hue as usize]));
        let symbols = CellMap::from_fn(pixels.size, |cell| {
            let pixel = pixels.at(cell);
            symbol_of(pixel, usual[usize::from(pixel.is_dark())]) as u8
        });
        let has_marks =
            symbols.values().iter().any(|&symbol| ![DARK, LIGHT].contains(&symbol.into()));
        Ok(Self { symbols, has_marks })
    }

    fn at(&self, x: u32, y: u32) -> char {
        self.symbols[Cell::new(x, y)].into()
    }

    /// `None` if the pixels of this `wall` make no grid of blocks.
    pub(super) fn as_blocks(&self, wall: char) -> Option<String> {
        let size = self.symbols.size();
        let is_wall = |x, y| self.at(x, y) == wall;
        let mut columns = Bands::of(size.width(), size.height(), is_wall);
        let mut rows = Bands::of(size.height(), size.width(), |y, x| is_wall(x, y));
        if has_margin(&columns, &rows, is_wall) {
            for Bands(bands) in [&mut columns, &mut rows] {
                bands.pop();
                bands.remove(0);
            }
        }
        let mut cuts = Cuts::in_turns(&columns, &rows, is_wall)
            .or_else(|| Cuts::in_blocks(&columns, &rows, is_wall))?;
        if cuts.is_line_art(is_wall) {
            return None;
        }
        let walls: Vec<bool> = cuts.corners().map(|(x, y)| is_wall(x, y)).collect();
        // A mark in the margin labels the gap beside it.
        for (blocks, length) in [(&mut cuts.columns, size.width()), (&mut cuts.rows, size.height())]
        {
            blocks.first_mut()?.start = 0;
            blocks.last_mut()?.end = length;
        }
        let mut text = String::new();
        for (down, walls) in cuts.rows.iter().zip(walls.chunks(cuts.columns.len())) {
            for (across, &is_wall) in cuts.columns.iter().zip(walls) {
                text.push(if is_wall { wall } else { self.floor_in(across, down) });
            }
            text.push('\n');
        }
        // Green or red in several blocks draws a path. If both are, the drawing's reader refuses them.
        let mut spread = vec![ENTRY, EXIT];
        spread.retain(|&end| text.matches(end).nth(1).is_some());
        if let [path] = spread[..] {
            text = text.replace(path, &TINTED.to_string());
        }
        Some(text)
    }

    /// The character for a block that is no wall. The blurred rim of a green or a red mark may have
    /// other hues.
    fn floor_in(&self, across: &Range<u32>, down: &Range<u32>) -> char {
        let mut floor = SPACE;
        for y in down.clone() {
            for symbol in across.clone().map(|x| self.at(x, y)) {
                match symbol {
                    ENTRY | EXIT => return symbol,
                    TINTED => floor = TINTED,
                    _ => {}
                }
            }
        }
        floor
    }
}

/// `usual` is the commonest hue of the pixels that are as dark, or as light, as this one.
fn symbol_of(pixel: Pixel, usual: Option<Hue>) -> char {
    let shade = if pixel.is_dark() { DARK } else { LIGHT };
    match pixel.hue() {
        Hue::Grey => shade,
        hue if Some(hue) == usual => shade,
        Hue::Green => ENTRY,
        Hue::Red => EXIT,
        Hue::Other => TINTED,
    }
}

/// Whether paper lies all round a maze that has a top wall.
fn has_margin(columns: &Bands, rows: &Bands, is_wall: impl Fn(u32, u32) -> bool) -> bool {
    let ([left, _, .., right], [above, top, .., below]) = (&columns.0[..], &rows.0[..]) else {
        return false;
    };
    let in_top = (left.end..right.start).filter(|&x| is_wall(x, top.start)).count();
    (0..right.end).all(|x| !is_wall(x, above.start) && !is_wall(x, below.start))
        && (0..below.end).all(|y| !is_wall(left.start, y) && !is_wall(right.start, y))
        && in_top * 2 >= (left.end..right.start).len()
}

impl Cuts {
    /// Walls and cells of any width and height, if they take turns. Of the ways to cut them so, the
    /// right one has the greatest share of its posts standing.
    fn in_turns(columns: &Bands, rows: &Bands, is_wall: impl Fn(u32, u32) -> bool) -> Option<Self> {
        let rhythms = Rhythm::likely(columns, rows);
        let (mut best, mut best_rank) = (None, (0, false));
        for &across in &rhythms {
            let Some(columns) = columns.in_turns(across) else { continue };
            for &down in &rhythms {
                let Some(rows) = rows.in_turns(down) else { continue };
                let cuts = Self { columns: columns.clone(), rows };
                let rank = (cuts.percentage_of_posts(&is_wall), across == down);
                if rank > best_rank {
                    (best, best_rank) = (Some(cuts), rank);
                }
            }
        }
        // A few bands may take turns by chance.
        let least = if columns.0.len().min(rows.0.len()) < 7 { 100 } else { 80 };
        best.filter(|_| best_rank.0 >= least)
    }

    /// The share of the inner posts that stand. It is 0 if there are none, or an outer one is missing.
    fn percentage_of_posts(&self, is_wall: impl Fn(u32, u32) -> bool) -> usize {
        let (mut posts, mut standing) = (0, 0);
        for (y, down) in self.rows.iter().enumerate().step_by(2) {
            for (x, across) in self.columns.iter().enumerate().step_by(2) {
                let stands = is_wall(across.start, down.start);
                if (1..self.columns.len() - 1).contains(&x) && (1..self.rows.len() - 1).contains(&y)
                {
                    posts += 1;
                    standing += usize::from(stands);
                } else if !stands {
                    return 0;
                }
            }
        }
        standing * 100 / posts.max(1)
    }

    /// Blocks of one width and one height, within an outer wall that may be thinner.
    fn in_blocks(
        columns: &Bands,
        rows: &Bands,
        is_wall: impl Fn(u32, u32) -> bool,
    ) -> Option<Self> {
        let inner = [columns, rows].map(|bands| bands::common_block(bands.inner_widths()));
        let square = bands::common_block(columns.widths().chain(rows.widths()));
        let shows_square = |bands: &Bands| bands.widths().any(|width| Some(width) == square);
        // A few bands may all be two blocks wide by chance, and tell nothing of a block's shape.
        let are_few = columns.0.len().min(rows.0.len()) < 5;
        let is_square = shows_square(columns) && shows_square(rows);
        let (width, height) = if is_square && (are_few || inner.contains(&square)) {
            (square?, square?)
        } else if are_few {
            return None;
        } else {
            (inner[0]?, inner[1]?)
        };
        let cuts = Self { columns: columns.in_blocks(width)?, rows: rows.in_blocks(height)? };
        let is_sound = are_thin_blocks_walls(&cuts.columns, width, &cuts.rows, &is_wall)
            && are_thin_blocks_walls(&cuts.rows, height, &cuts.columns, |y, x| is_wall(x, y));
        is_sound.then_some(cuts)
    }

    /// The first pixel of each block stands for it.
    fn corners(&self) -> impl Iterator<Item = (u32, u32)> {
        let tops = self.rows.iter().map(|down| down.start);
        tops.flat_map(|y| self.columns.iter().map(move |across| (across.start, y)))
    }

    /// Whether most free blocks lie in open floor, as the pixels between thin lines do.
    fn is_line_art(&self, is_wall: impl Fn(u32, u32) -> bool) -> bool {
        let (mut free, mut open) = (0, 0);
        for down in self.rows.windows(2) {
            for across in self.columns.windows(2) {
                let is_open =
                    down.iter().all(|y| across.iter().all(|x| !is_wall(x.start, y.start)));
                free += u64::from(!is_wall(across[0].start, down[0].start));
                open += u64::from(is_open);
            }
        }
        self.columns.len().max(self.rows.len()) > LARGEST_ROOM && open * 2 > free
    }
}

/// A line of blocks that is thinner than the rest must be an outer wall, and no strip of margin.
fn are_thin_blocks_walls(
    blocks: &[Range<u32>],
    width: u32,
    others: &[Range<u32>],
    is_wall: impl Fn(u32, u32) -> bool,
) -> bool {
    blocks.iter().filter(|block| block.end - block.start < width).all(|thin| {
        others.iter().filter(|other| is_wall(thin.start, other.start)).count() * 2 >= others.len()
    })
}
