//! Reads a PNG: tells its dark pixels from its light ones. For a mask each pixel is a cell, and for a
//! maze square blocks of them are written out with one character for each.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::drawing::{self, Rhythm};
use super::{Drawn, ReadError};
use crate::maze::{Cell, CellMap, Mask, Recipe, Size};

const DARK: char = '#';
const LIGHT: char = '.';

/// With this many bands each way, walls that are thinner than the cells are no accident.
const FEWEST_BANDS: usize = 7;

/// A picture of more blocks a side than this must have passages, and not only open floor.
const LARGEST_ROOM: usize = 40;

impl Drawn {
    /// Reads a picture as a drawing with `#` for each dark block, and `.` for each light one.
    ///
    /// # Errors
    /// If the file is damaged, or shows no grid of blocks.
    pub fn from_png(file: &[u8], recipe: &Recipe) -> Result<Self, ReadError> {
        let blocks = as_blocks(file)?;
        let mut recipe = recipe.clone();
        if recipe.marks.wall.is_empty() {
            recipe.marks.wall.push(DARK);
        }
        drawing::read(&blocks, &recipe).unwrap_or(Err(ReadError::NoBlocks))
    }
}

impl Mask {
    /// Reads a PNG file of any colour type, a pixel a cell: dark is solid, and light or
    /// transparent is free.
    ///
    /// A recipe may scale it to any size. The maze is carved in the largest free piece, and
    /// [`Maze::notes`](crate::maze::Maze::notes) tells of any others.
    ///
    /// # Errors
    /// If the file is damaged, has no two light pixels that touch, or has more than [`Size::MAX_CELLS`] pixels.
    /// That many are refused before they are decoded.
    pub fn from_png(file: &[u8]) -> Result<Self, ReadError> {
        let pixels = Pixels::decode(file)?;
        let mut mask = Self::from_fn(pixels.size, |cell| pixels.is_dark(cell));
        mask.is_picture = true;
        if pixels.size.cells().all(|cell| mask.ways(cell).is_empty()) {
            return Err(ReadError::DarkPicture);
        }
        Ok(mask)
    }
}

fn as_blocks(file: &[u8]) -> Result<String, ReadError> {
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
    let rhythm = thin_walls(&columns, &rows).or_else(|| equal_blocks(&columns, &rows));
    let rhythm = rhythm.ok_or(ReadError::NoBlocks)?;
    let (columns, rows) = (first_pixels(&columns, rhythm), first_pixels(&rows, rhythm));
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

/// The first pixel of each block stands for it.
fn first_pixels(edges: &[u32], rhythm: Rhythm) -> Vec<u32> {
    let (first, end) = (edges[0], edges[edges.len() - 1]);
    (first..end).filter(|pixel| rhythm.begins_band(pixel - first)).collect()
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

/// Walls of one width and cells of another, if they take turns.
fn thin_walls(columns: &[u32], rows: &[u32]) -> Option<Rhythm> {
    let (&[left, inner, next, ..], &[top, _, below, ..]) = (columns, rows) else { return None };
    let (wall, period) = (inner - left, (next - left).min(below - top));
    let rhythm = Rhythm { wall, cell: period.checked_sub(wall)? };
    let takes_turns = |edges: &[u32]| {
        edges.len() > FEWEST_BANDS
            && rhythm.fills(edges[edges.len() - 1] - edges[0])
            && edges.iter().all(|edge| rhythm.begins_band(edge - edges[0]))
    };
    if takes_turns(columns) && takes_turns(rows) { Some(rhythm) } else { None }
}

/// Blocks of the most pixels that divide every band. `None` if even the narrowest band is several
/// such blocks, as it is where blocks were stretched to 7 or 8 pixels.
fn equal_blocks(columns: &[u32], rows: &[u32]) -> Option<Rhythm> {
    let bands = columns.windows(2).chain(rows.windows(2));
    let widths: Vec<u32> = bands.map(|band| band[1] - band[0]).collect();
    let narrowest = *widths.iter().min()?;
    let divides_all = |block: &u32| widths.iter().all(|width| width.is_multiple_of(*block));
    let block = [narrowest, narrowest.div_ceil(2)].into_iter().find(divides_all)?;
    Some(Rhythm { wall: block, cell: block })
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

/// A picture, with each pixel named by a [`Cell`].
struct Pixels {
    size: Size,
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    fn decode(file: &[u8]) -> Result<Self, ReadError> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(|error| broken(&error))?.size();
        let too_large = ReadError::TooManyPixels { width, height };
        let Ok(size) = Size::new(width, height) else { return Err(too_large) };

        let mut reader = decoder.read_info().map_err(|error| broken(&error))?;
        // The decoder would panic on these.
        if reader.info().color_type == ColorType::Indexed
            && let Some(palette) = &reader.info().palette
            && (!palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
        {
            let reason = "its palette is not a list of up to 256 colours".to_owned();
            return Err(ReadError::BrokenPicture { reason });
        }
        let channels = reader.output_color_type().0.samples();
        let mut bytes = vec![0; reader.output_buffer_size().ok_or(too_large)?];
        reader.next_frame(&mut bytes).map_err(|error| broken(&error))?;
        Ok(Self { size, channels, bytes })
    }

    fn at(&self, cell: Cell) -> &[u8] {
        &self.bytes[self.size.index(cell) * self.channels..][..self.channels]
    }

    /// Whether a pixel, laid on white paper, is nearer black than white.
    fn is_dark(&self, cell: Cell) -> bool {
        let (lightness, opacity) = match *self.at(cell) {
            [grey] => (u32::from(grey), u8::MAX),
            [grey, opacity] => (u32::from(grey), opacity),
            [red, green, blue] => (luma([red, green, blue]), u8::MAX),
            [red, green, blue, opacity] => (luma([red, green, blue]), opacity),
            _ => return false,
        };
        2 * (255 - lightness) * u32::from(opacity) > 255 * 255
    }

    /// Whether a pixel is far from any grey.
    fn is_colourful(&self, cell: Cell) -> bool {
        let [red, green, blue, ..] = *self.at(cell) else { return false };
        red.max(green).max(blue) - red.min(green).min(blue) >= 100
    }
}

fn broken(error: &DecodingError) -> ReadError {
    ReadError::BrokenPicture { reason: error.to_string().trim_end_matches('.').to_owned() }
}

/// How light a colour looks, from 0 to 255, by the weights of ITU-R BT.601.
fn luma(rgb: [u8; 3]) -> u32 {
    let [red, green, blue] = rgb.map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}
