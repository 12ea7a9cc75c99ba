//! A picture as a PNG file.

use std::io;

use super::composition::Composition;
use super::paper::PAGE_MARGIN;
use super::raster::Raster;
use super::shapes::{CELL, Ink};
use super::{Paper, Picture, PictureError, lettering};
use crate::maze::{Maze, Route};
use crate::puzzle::Board;

/// Without a paper, cells shrink from their largest size to keep the picture near this many pixels.
const PIXEL_BUDGET: u64 = 32_000_000;
const MOST_PIXELS_A_CELL: u64 = 100;
/// With fewer, a wall would be thinner than a pixel.
const FEWEST_PIXELS_A_CELL: usize = 5;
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
    /// If the title is not in Latin letters, or the maze has too many cells for the paper.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        let composition = Composition::of(self);
        let mut raster = match self.paper {
            Some(paper) => raster_of_page(composition.extent(), paper)?,
            None => raster_to_budget(composition.extent()),
        };
        for shape in composition.shapes() {
            raster.paint(shape);
        }
        for caption in composition.captions() {
            lettering::write(&mut raster, &caption)?;
        }
        Ok(self.encode(&raster).map_err(io::Error::from)?)
    }

    fn encode(&self, raster: &Raster) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let [width, height] = raster.size();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        // The pieces' inks come last, and a plain maze's file does not list them.
        let inks = if self.board.is_plain() { Ink::Key as usize } else { Ink::ALL.len() };
        encoder.set_palette(Ink::ALL.map(Ink::rgb)[..inks].concat());
        encoder.set_filter(png::Filter::Up);
        let density = PIXELS_A_METRE_AT_300_DPI;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: density,
            yppu: density,
            unit: png::Unit::Meter,
        }));
        if !self.title.is_empty() {
            encoder.add_itxt_chunk("Title".to_owned(), self.title.clone())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(raster.bytes())?;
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
    Raster::new(cells.map(|cells| cells * pixels_a_cell), pixels_a_cell, [0, 0])
}

fn raster_of_page(extent: [u32; 2], paper: Paper) -> Result<Raster, PictureError> {
    let [columns, rows] = extent.map(|length| (length / CELL) as usize);
    let [width, height] = paper.page_for(extent).map(printed_pixels);
    let margins = 2 * printed_pixels(PAGE_MARGIN);
    let pixels_a_cell = ((width - margins) / columns).min((height - margins) / rows);
    if pixels_a_cell < FEWEST_PIXELS_A_CELL {
        return Err(PictureError::TooLargeForPaper { paper });
    }
    let origin = [(width - columns * pixels_a_cell) / 2, (height - rows * pixels_a_cell) / 2];
    Ok(Raster::new([width, height], pixels_a_cell, origin))
}

/// The nearest number of pixels to so many tenths of a millimetre.
fn printed_pixels(tenths: u32) -> usize {
    ((tenths * PIXELS_A_METRE_AT_300_DPI + 5_000) / 10_000) as usize
}
