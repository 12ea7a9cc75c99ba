//! A picture as a PNG file: its shapes and its text are painted as pixels.

use std::io::{self, Write};
use std::ops::Range;

use super::composition::Composition;
use super::font::Font;
use super::paper::MARGIN;
use super::shapes::{CELL, Canvas, Caption, MM, Point, Shape, text_width};
use super::stage::Stage;
use super::{Paper, Picture, PictureError};
use crate::ink::{Ink, Outline};
use crate::maze::{Maze, Route};
use crate::puzzle::Board;
use crate::words::and_list;

/// Without a paper, cells shrink from their largest size to keep the picture near this many pixels.
const PIXEL_BUDGET: u64 = 32_000_000;
const MOST_PIXELS_A_CELL: u64 = 100;
/// With fewer, a wall would be thinner than a pixel.
const FEWEST_PIXELS_A_CELL: usize = 5;
/// The largest picture would take 300 MB, so it is painted in bands of about so many bytes.
const BAND_BYTES: usize = 8 << 20;
const PIXELS_A_METRE_AT_300_DPI: u32 = 11_811;

/// A PNG file of the maze at 300 dots an inch, with a route if one is given. [`Picture`] offers
/// more.
///
/// # Errors
/// If the encoder refuses the picture.
pub fn png(maze: &Maze, route: Option<&Route>) -> io::Result<Vec<u8>> {
    Picture::of(Board::of(maze)).with_route(route).to_png().map_err(io::Error::other)
}

impl Picture<'_> {
    /// A PNG file at 300 dots an inch.
    ///
    /// # Errors
    /// If the font lacks a letter of the title, or the maze has too many cells for the paper.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        let font = Font::load()?;
        font.check(&self.title, "the title", None)?;
        if let (Some(sheet), Some(paper)) = (self.sheet(), self.paper) {
            let raster = raster_of_sheet(sheet.extent, paper);
            return Ok(self.encode(raster, &[], &sheet, &font).map_err(io::Error::from)?);
        }
        let stages = Stage::all_of(self);
        let (mut canvas, boards) = self.words_and_boards(&stages);
        let raster = match self.paper {
            Some(paper) => raster_of_page(canvas.extent, paper)?,
            None => raster_to_budget(canvas.extent),
        };
        for board in &boards {
            board.draw_items(&mut canvas);
        }
        Ok(self.encode(raster, &boards, &canvas, &font).map_err(io::Error::from)?)
    }

    /// What `import/picture/own.rs` needs to read a maze back, or to refuse a puzzle. `corner` is the
    /// board's.
    fn chunk(&self, raster: &Raster, corner: Option<Point>) -> (&str, String) {
        let (game, pieces) = (self.board.game, self.board.pieces_in_words());
        match corner {
            Some(corner) if game.is_plain() => {
                let ([x, y], side) = (raster.pixel_at(corner), raster.scaled(CELL));
                let (size, Raster { width, height, .. }) = (self.board.grid.size(), raster);
                ("Warren board", format!("{size} at {x},{y} by {side} in {width},{height}"))
            }
            _ if !pieces.is_empty() => {
                ("Warren rules", format!("{}, with {}", game.rules, and_list(&pieces)))
            }
            _ => ("Warren rules", game.rules.to_string()),
        }
    }

    /// The canvas lies over the boards.
    fn encode(
        &self,
        mut raster: Raster,
        boards: &[Composition<'_>],
        canvas: &Canvas,
        font: &Font,
    ) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, raster.width as u32, raster.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(Ink::ALL.iter().flat_map(|ink| ink.rgb()).collect::<Vec<u8>>());
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: PIXELS_A_METRE_AT_300_DPI,
            yppu: PIXELS_A_METRE_AT_300_DPI,
            unit: png::Unit::Meter,
        }));
        if !self.title.is_empty() {
            encoder.add_itxt_chunk("Title".to_owned(), self.title.clone())?;
        }
        let (keyword, text) = self.chunk(&raster, boards.first().map(|board| board.origin));
        encoder.add_text_chunk(keyword.to_owned(), text)?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        while raster.begin_next_band() {
            for board in boards {
                board.draw_board(raster.band_depths(), &mut |shape| raster.paint(shape));
            }
            raster.paint_all(canvas, font);
            stream.write_all(&raster.bytes)?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
    }
}

fn raster_to_budget(extent: [u32; 2]) -> Raster {
    let cells = extent.map(|length| (length / CELL) as usize);
    let affordable = (PIXEL_BUDGET / (cells[0] as u64 * cells[1] as u64)).isqrt();
    // With a multiple of ten, every length is a whole number of pixels.
    let rounded = affordable.min(MOST_PIXELS_A_CELL) / 10 * 10;
    let pixels_a_cell = FEWEST_PIXELS_A_CELL.max(rounded as usize);
    Raster::new(cells.map(|cells| cells * pixels_a_cell), 1000 * pixels_a_cell, [0, 0])
}

fn raster_of_page(extent: [u32; 2], paper: Paper) -> Result<Raster, PictureError> {
    let [columns, rows] = extent.map(|length| (length / CELL) as usize);
    let [width, height] = paper.page_for(extent).map(printed_pixels);
    let margins = 2 * printed_pixels(MARGIN);
    let pixels_a_cell = ((width - margins) / columns).min((height - margins) / rows);
    if pixels_a_cell < FEWEST_PIXELS_A_CELL {
        return Err(PictureError::TooLargeForPaper { paper });
    }
    let origin = [(width - columns * pixels_a_cell) / 2, (height - rows * pixels_a_cell) / 2];
    Ok(Raster::new([width, height], 1000 * pixels_a_cell, origin))
}

/// A sheet is measured in millimetres, and fills the page's margins as it is.
fn raster_of_sheet(extent: [u32; 2], paper: Paper) -> Raster {
    let page = paper.page_for(extent).map(printed_pixels);
    Raster::new(page, PIXELS_A_METRE_AT_300_DPI as usize, [printed_pixels(MARGIN); 2])
}

/// The nearest number of pixels to a length on a sheet.
fn printed_pixels(length: u32) -> usize {
    ((length * PIXELS_A_METRE_AT_300_DPI + 500 * MM) / (1000 * MM)) as usize
}

struct Raster {
    width: usize,
    height: usize,
    /// The pixels in a thousand cells, which on a sheet are a metre.
    scale: usize,
    /// The pixel at the picture's top left, which on a page is inside the margins.
    origin: [usize; 2],
    /// The rows that are being painted.
    band: Range<usize>,
    /// Those of the band: two pixels a byte, each an [`Ink`]. A row starts on a byte.
    bytes: Vec<u8>,
}

impl Raster {
    fn new([width, height]: [usize; 2], scale: usize, origin: [usize; 2]) -> Self {
        Self { width, height, scale, origin, band: 0..0, bytes: Vec::new() }
    }

    /// Moves down to blank rows, and gives whether there were any left.
    fn begin_next_band(&mut self) -> bool {
        let row_bytes = self.width.div_ceil(2);
        self.band = self.band.end..self.height.min(self.band.end + BAND_BYTES.div_ceil(row_bytes));
        self.bytes.clear();
        self.bytes.resize(row_bytes * self.band.len(), Ink::Paper as u8);
        !self.band.is_empty()
    }

    /// Where the band lies in the picture.
    fn band_depths(&self) -> Range<u32> {
        let [top, bottom] = [self.band.start, self.band.end].map(|row| {
            let pixels = row.saturating_sub(self.origin[1]) as u64;
            (pixels * u64::from(1000 * CELL) / self.scale as u64) as u32
        });
        top..bottom
    }

    /// A length in pixels.
    fn scaled(&self, length: u32) -> usize {
        (u64::from(length) * self.scale as u64 / u64::from(1000 * CELL)) as usize
    }

    fn pixel_at(&self, [x, y]: Point) -> [usize; 2] {
        [self.origin[0] + self.scaled(x), self.origin[1] + self.scaled(y)]
    }

    fn paint_all(&mut self, canvas: &Canvas, font: &Font) {
        for &shape in &canvas.shapes {
            self.paint(shape);
        }
        for caption in &canvas.captions {
            self.write(caption, font);
        }
    }

    fn write(&mut self, caption: &Caption, font: &Font) {
        let [anchor, baseline] = self.pixel_at(caption.anchor);
        let start = anchor.saturating_sub(self.scaled(caption.overhang()));
        for (index, letter) in caption.text.chars().enumerate() {
            let left = start + self.scaled(text_width(index, caption.font_size));
            font.paint(letter, self.scaled(caption.font_size), |[across, down]| {
                let x = left.saturating_add_signed(across);
                self.set(x, baseline.saturating_add_signed(down), caption.ink);
            });
        }
    }

    fn paint(&mut self, shape: Shape) {
        let [left, top] = self.pixel_at([shape.left, shape.top]);
        // A grid's line can be thinner than a pixel, and must not vanish.
        let [width, height] = [shape.width, shape.height].map(|length| self.scaled(length).max(1));
        for y in top.max(self.band.start)..(top + height).min(self.band.end) {
            for x in 0..width {
                if covers(shape.outline, width, x, y - top) {
                    self.set(left + x, y, shape.ink);
                }
            }
        }
    }

    /// Does nothing outside the band.
    fn set(&mut self, x: usize, y: usize, ink: Ink) {
        if x < self.width && self.band.contains(&y) {
            let byte = &mut self.bytes[(y - self.band.start) * self.width.div_ceil(2) + x / 2];
            let shift = if x.is_multiple_of(2) { 4 } else { 0 };
            *byte = *byte & !(0xF << shift) | (ink as u8) << shift;
        }
    }
}

/// Whether an outline covers a pixel of its box. The box is square, unless it is all filled.
fn covers(outline: Outline, width: usize, x: usize, y: usize) -> bool {
    let from_side = x.min(width - 1 - x);
    match outline {
        Outline::Box => true,
        Outline::Disc => {
            // Doubled, so that the middle of a pixel is a whole number.
            let rise = (2 * y + 1).abs_diff(width);
            from_side >= (width - (width * width - rise * rise).isqrt()) / 2
        }
        Outline::Polygon(corners) => {
            // The middle of the pixel, in units of which a part of the box has twice the width.
            let [x, y, width] = [x, y, width].map(|pixels| i64::from(pixels as u32));
            let place = [x, y].map(|pixel| (2 * pixel + 1) * i64::from(Outline::PARTS));
            encloses(corners, 2 * width, place)
        }
    }
}

/// Whether a place lies in a polygon of this scale: a line east from it crosses an odd number of sides.
fn encloses(corners: &[Point], scale: i64, [x, y]: [i64; 2]) -> bool {
    let mut is_inside = false;
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [[ax, ay], [bx, by]] = [from, to].map(|corner| corner.map(|at| i64::from(at) * scale));
        let is_west_of_it = ((x - ax) * (by - ay) < (bx - ax) * (y - ay)) == (by > ay);
        if (ay > y) != (by > y) && is_west_of_it {
            is_inside = !is_inside;
        }
    }
    is_inside
}
