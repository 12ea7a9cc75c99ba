//! Sheets as a PDF file. It has no date and no identifier, so the same sheets give the same bytes.

mod subset;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use self::subset::Subset;
use super::PictureError;
use super::font::Font;
use super::paper::{INNER_MARGIN, MARGIN, OUTER_MARGIN, TOP_MARGIN};
use super::shapes::{Canvas, Caption, Shape};
use crate::ink::{Ink, Outline};

/// What the pages call the font.
const FONT: Name<'_> = Name(b"F");
/// In hundredths of a millimetre, as a sheet is measured.
const INCH: f32 = 2540.0;
const POINTS_AN_INCH: f32 = 72.0;
/// How far a curve's handles reach towards a square's corner, for it to pass for a quarter circle.
const ROUNDNESS: f32 = 0.552_284_8;

/// The sheets' text must have passed [`Font::check`].
pub(super) fn document(
    title: &str,
    sheets: &[Canvas],
    font: &Font,
) -> Result<Vec<u8>, PictureError> {
    let mut next = Ref::new(1);
    let (catalog, tree, information) = (next.bump(), next.bump(), next.bump());
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    let subset = Subset::of(font, sheets);
    let font_id = subset.embed(&mut pdf, &mut next)?;
    if !title.is_empty() {
        pdf.document_info(information).title(TextStr(title));
    }
    let mut pages = Vec::new();
    for (sheet, number) in sheets.iter().zip(1..) {
        // An odd page lies on the right, and so is bound on its left.
        let left = if number % 2 == 1 { INNER_MARGIN } else { OUTER_MARGIN };
        let (page_id, content_id) = (next.bump(), next.bump());
        let [width, height] = sheet.extent.map(|length| points(length + 2 * MARGIN));
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        page.resources().fonts().pair(FONT, font_id);
        page.finish();
        pdf.stream(content_id, &content(sheet, left, &subset));
        pages.push(page_id);
    }
    pdf.pages(tree).count(i32::try_from(pages.len()).unwrap_or(i32::MAX)).kids(pages);
    Ok(pdf.finish())
}

fn points(length: u32) -> f32 {
    real(length) * POINTS_AN_INCH / INCH
}

#[expect(clippy::cast_precision_loss, reason = "no length on a sheet has more than six digits")]
fn real(length: u32) -> f32 {
    length as f32
}

fn content(sheet: &Canvas, left: u32, subset: &Subset<'_>) -> Vec<u8> {
    let mut content = Content::new();
    // A PDF measures points up from the page's foot, and a sheet down from its top margin.
    let (unit, top) = (points(1), points(sheet.extent[1] + 2 * MARGIN - TOP_MARGIN));
    content.transform([unit, 0.0, 0.0, -unit, points(left), top]);
    for run in sheet.shapes.chunk_by(|shape, next| shape.ink == next.ink) {
        set_ink(&mut content, run[0].ink);
        for &shape in run {
            trace(&mut content, shape);
        }
        content.fill_nonzero();
    }
    for caption in &sheet.captions {
        write(&mut content, caption, subset);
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

fn write(content: &mut Content, caption: &Caption, subset: &Subset<'_>) {
    let [x, y] = caption.anchor.map(real);
    set_ink(content, caption.ink);
    content.begin_text().set_font(FONT, real(caption.font_size));
    // The page is upside down, so the letters are turned back.
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x - real(caption.overhang()), y]);
    content.show(Str(&subset.encode(&caption.text))).end_text();
}
