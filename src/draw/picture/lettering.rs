//! Paints text as pixels, by enlarging a small font.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

use super::PictureError;
use super::raster::Raster;
use super::shapes::Caption;

/// The font's own size, and the row that its letters stand on, in its pixels.
const FONT_SIZE: usize = 23;
const BASELINE: usize = 25;
/// Places in a glyph are reckoned in this many parts of one of its pixels.
const PARTS: usize = 256;

pub(super) fn write(raster: &mut Raster, caption: &Caption) -> Result<(), PictureError> {
    let glyphs: Vec<RasterizedChar> = caption.text.chars().map(glyph).collect::<Result<_, _>>()?;
    let font_size = raster.scaled(caption.font_size);
    let [middle, baseline] = raster.pixel_at(caption.anchor);
    let length = glyphs.iter().map(|glyph| glyph.width() * font_size / FONT_SIZE).sum::<usize>();
    let mut left = middle.saturating_sub(length / 2);
    let top = baseline.saturating_sub(BASELINE * font_size / FONT_SIZE);
    for glyph in glyphs {
        let width = glyph.width() * font_size / FONT_SIZE;
        for y in 0..glyph.height() * font_size / FONT_SIZE {
            for x in 0..width {
                let place =
                    [x, y].map(|pixel| (2 * pixel + 1) * FONT_SIZE * PARTS / (2 * font_size));
                if is_inked(glyph, place) {
                    raster.set(left + x, top + y, caption.ink);
                }
            }
        }
        left += width;
    }
    Ok(())
}

fn glyph(character: char) -> Result<RasterizedChar, PictureError> {
    // The font lacks the punctuation that word processors put in.
    let plain = match character {
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '‐' | '–' | '—' => '-',
        _ => character,
    };
    get_raster(plain, FontWeight::Bold, RasterHeight::Size32)
        .ok_or(PictureError::MissingLetter { character })
}

/// Blends the four pixels of a glyph that are nearest a place. Their shades tell where an edge
/// runs between them, so an enlarged letter is smooth and not a staircase.
fn is_inked(glyph: RasterizedChar, place: [usize; 2]) -> bool {
    let [x, y] = place.map(|parts| parts.saturating_sub(PARTS / 2));
    let mut shade = 0;
    for (row, row_share) in [(y / PARTS, PARTS - y % PARTS), (y / PARTS + 1, y % PARTS)] {
        for (column, share) in [(x / PARTS, PARTS - x % PARTS), (x / PARTS + 1, x % PARTS)] {
            shade += usize::from(glyph.pixel(column, row).unwrap_or(0)) * share * row_share;
        }
    }
    shade >= 128 * PARTS * PARTS
}
