//! Sheets as a PDF file. It has no date and no identifier, so the same sheets give the same bytes.

use std::collections::BTreeSet;

use encoding_rs::WINDOWS_1252;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::layout::MM;
use super::shapes::{Align, Canvas, Caption, Shape, text_width};
use super::{PAGE_MARGIN, PictureError};
use crate::ink::{Ink, Outline};

/// Every reader has this font, so the file need not hold it.
const FONT: Name<'_> = Name(b"Courier-Bold");
const MARGIN: u32 = PAGE_MARGIN * MM / 10;
const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// How far a curve's handles reach towards a square's corner, for it to pass for a quarter circle.
const ROUNDNESS: f32 = 0.552_284_8;

/// The sheets' text must have passed [`check_letters`].
pub(super) fn document(title: &str, sheets: &[Canvas]) -> Vec<u8> {
    let mut next = Ref::new(1);
    let (catalog, tree, font, information) = (next.bump(), next.bump(), next.bump(), next.bump());
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.type1_font(font).base_font(FONT).encoding_predefined(Name(b"WinAnsiEncoding"));
    if !title.is_empty() {
        pdf.document_info(information).title(TextStr(title));
    }
    let mut pages = Vec::new();
    for sheet in sheets {
        let (page_id, content_id) = (next.bump(), next.bump());
        let [width, height] = sheet.extent.map(|length| points(length + 2 * MARGIN));
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        page.resources().fonts().pair(FONT, font);
        page.finish();
        pdf.stream(content_id, &content(sheet));
        pages.push(page_id);
    }
    pdf.pages(tree).count(i32::try_from(pages.len()).unwrap_or(i32::MAX)).kids(pages);
    pdf.finish()
}

fn points(length: u32) -> f32 {
    real(length) / real(MM) * POINTS_A_MILLIMETRE
}

#[expect(clippy::cast_precision_loss, reason = "no length on a sheet has more than five digits")]
fn real(length: u32) -> f32 {
    length as f32
}

fn content(sheet: &Canvas) -> Vec<u8> {
    let mut content = Content::new();
    // A PDF measures points up from the page's foot, and a sheet down from its top margin.
    let (unit, top) = (points(1), points(MARGIN + sheet.extent[1]));
    content.transform([unit, 0.0, 0.0, -unit, points(MARGIN), top]);
    for run in sheet.shapes.chunk_by(|shape, next| shape.ink == next.ink) {
        set_ink(&mut content, run[0].ink);
        for &shape in run {
            trace(&mut content, shape);
        }
        content.fill_nonzero();
    }
    for caption in &sheet.captions {
        write(&mut content, caption);
    }
    content.finish().into_vec()
}

fn set_ink(content: &mut Content, ink: Ink) {
    let [red, green, blue] = ink.rgb().map(|part| f32::from(part) / 255.0);
    content.set_fill_rgb(red, green, blue);
}

fn trace(content: &mut Content, shape: Shape) {
    let [left, top, width, height] = [shape.left, shape.top, shape.width, shape.height].map(real);
    match shape.outline {
        Outline::Box => {
            content.rect(left, top, width, height);
        }
        Outline::Disc => {
            let (right, bottom) = (left + width, top + height);
            let (x, y) = (left + width / 2.0, top + height / 2.0);
            let reach = (ROUNDNESS * width / 2.0).round();
            content.move_to(x, top);
            content.cubic_to(x + reach, top, right, y - reach, right, y);
            content.cubic_to(right, y + reach, x + reach, bottom, x, bottom);
            content.cubic_to(x - reach, bottom, left, y + reach, left, y);
            content.cubic_to(left, y - reach, x - reach, top, x, top);
        }
        Outline::Polygon(polygon) => {
            for (index, [x, y]) in shape.corners(polygon).into_iter().enumerate() {
                if index == 0 {
                    content.move_to(real(x), real(y));
                } else {
                    content.line_to(real(x), real(y));
                }
            }
        }
    }
}

fn write(content: &mut Content, caption: &Caption) {
    let (letters, _, _) = WINDOWS_1252.encode(&caption.text);
    let [mut x, y] = caption.anchor.map(real);
    if caption.align == Align::Middle {
        x -= real(text_width(letters.len(), caption.font_size)) / 2.0;
    }
    set_ink(content, caption.ink);
    content.begin_text().set_font(FONT, real(caption.font_size));
    // The page is upside down, so the letters are turned back.
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&letters)).end_text();
}

/// Refuses a user's text if the font lacks any of its letters. `place` says which text it is.
pub(super) fn check_letters(text: &str, place: &str) -> Result<(), PictureError> {
    let mut lacking = Vec::new();
    for letter in text.chars().collect::<BTreeSet<char>>() {
        let (_, _, is_lacking) = WINDOWS_1252.encode(&letter.to_string());
        if is_lacking {
            lacking.push(format!("{letter:?}"));
        }
    }
    if lacking.is_empty() {
        return Ok(());
    }
    Err(PictureError::MissingLetters { letters: lacking.join(", "), place: place.to_owned() })
}
