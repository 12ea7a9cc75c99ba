//! A picture as scalable shapes.

use super::Picture;
use super::paper::MARGIN;
use super::shapes::{Align, CELL, Canvas, Caption, MM, Shape};
use crate::ink::{Ink, Outline};
use crate::words::for_xml;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const MILLIMETRES_A_CELL: u32 = 8;
const FONTS: &str = "'DejaVu Sans Mono', 'Noto Sans Mono', Menlo, Consolas, monospace";

impl Picture<'_> {
    /// An SVG document. Without a paper, a cell prints 8 mm wide.
    pub fn to_svg(&self) -> String {
        let canvas = self.sheet().unwrap_or_else(|| self.canvas());
        let [width, height] = canvas.extent;
        let title = if self.title.is_empty() {
            format!("<title>A {} maze</title>", self.board.grid.size())
        } else {
            format!("<title>{}</title>", for_xml(&self.title))
        };
        let content = content(&canvas);
        let Some(paper) = self.paper else {
            let [across, down] = canvas.extent.map(|length| length / CELL * MILLIMETRES_A_CELL);
            return format!(
                "<svg xmlns=\"{NAMESPACE}\" viewBox=\"0 0 {width} {height}\" \
                 width=\"{across}mm\" height=\"{down}mm\">\n{title}\n{content}</svg>\n"
            );
        };
        let page = paper.page_for(canvas.extent);
        let [page_width, page_height] = page;
        let [across, down] = page.map(|length| format!("{}mm", f64::from(length) / f64::from(MM)));
        let [inner_width, inner_height] = page.map(|length| length - 2 * MARGIN);
        // The inner `svg` scales the picture to fit and centres it. `@page` is for browsers.
        format!(
            "<svg xmlns=\"{NAMESPACE}\" viewBox=\"0 0 {page_width} {page_height}\" \
             width=\"{across}\" height=\"{down}\">\n{title}\n\
             <style>@page {{ size: {across} {down}; margin: 0 }}</style>\n\
             <rect fill=\"{}\" width=\"{page_width}\" height=\"{page_height}\"/>\n\
             <svg viewBox=\"0 0 {width} {height}\" x=\"{MARGIN}\" y=\"{MARGIN}\" \
             width=\"{inner_width}\" height=\"{inner_height}\">\n{content}</svg>\n</svg>\n",
            colour(Ink::Paper)
        )
    }
}

/// One path for each run of shapes in one ink, and then the text.
fn content(canvas: &Canvas) -> String {
    let paper = [Shape::spanning(Ink::Paper, [0, 0], canvas.extent, 0)];
    let runs = canvas.shapes.chunk_by(|shape, next| shape.ink == next.ink);
    let mut content = String::new();
    for run in std::iter::once(paper.as_slice()).chain(runs) {
        content.extend(["<path fill=\"", &colour(run[0].ink), "\" d=\""]);
        content.extend(run.iter().copied().map(path));
        content += "\"/>\n";
    }
    content.extend(canvas.captions.iter().map(text));
    content
}

fn path(shape: Shape) -> String {
    let Shape { left, top, width, height, .. } = shape;
    match shape.outline {
        Outline::Box => format!("M{left} {top}h{width}v{height}h-{width}z"),
        Outline::Disc => {
            let (radius, middle) = (width / 2, top + width / 2);
            let arc = format!("a{radius} {radius} 0 0 0");
            format!("M{left} {middle}{arc} {width} 0{arc} -{width} 0z")
        }
        Outline::Polygon(polygon) => {
            let mut corners = Vec::new();
            for [x, y] in shape.corners(polygon) {
                corners.push(format!("{x} {y}"));
            }
            format!("M{}z", corners.join("L"))
        }
    }
}

fn text(caption: &Caption) -> String {
    let Caption { anchor: [x, y], font_size, .. } = *caption;
    let anchor = match caption.align {
        Align::Start => "start",
        Align::Middle => "middle",
    };
    format!(
        "<text x=\"{x}\" y=\"{y}\" fill=\"{}\" font-size=\"{font_size}\" font-family=\"{FONTS}\" \
         font-weight=\"bold\" text-anchor=\"{anchor}\">{}</text>\n",
        colour(caption.ink),
        for_xml(&caption.text)
    )
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
