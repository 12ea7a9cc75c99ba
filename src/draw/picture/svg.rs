//! A picture as scalable shapes.

use super::composition::Composition;
use super::shapes::{CELL, Caption, Ink, Outline, Shape};
use super::{PAGE_MARGIN, Picture};
use crate::maze::{Maze, Route};
use crate::puzzle::Board;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const MILLIMETRES_A_CELL: u32 = 8;
const FONTS: &str = "'Noto Sans Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// An SVG document of the maze, with a route if one is given. A cell prints 8 mm wide.
/// [`Picture`] offers more.
pub fn svg(maze: &Maze, route: Option<&Route>) -> String {
    Picture::of(Board::of(maze)).with_route(route).to_svg()
}

impl Picture<'_> {
    /// An SVG document. Without a paper, a cell prints 8 mm wide.
    pub fn to_svg(&self) -> String {
        let composition = Composition::of(self);
        let [width, height] = composition.extent();
        let title = if self.title.is_empty() {
            format!("<title>A {} maze</title>", self.board.grid.size())
        } else {
            format!("<title>{}</title>", escape(&self.title))
        };
        let content = content(&composition);
        let Some(paper) = self.paper else {
            let [across, down] = [width, height].map(|length| length / CELL * MILLIMETRES_A_CELL);
            return format!(
                "<svg xmlns=\"{NAMESPACE}\" viewBox=\"0 0 {width} {height}\" \
                 width=\"{across}mm\" height=\"{down}mm\">\n{title}\n{content}</svg>\n"
            );
        };
        let page = paper.page_for([width, height]);
        let [page_width, page_height] = page;
        let [across, down] = page.map(|tenths| format!("{}mm", f64::from(tenths) / 10.0));
        let [inner_width, inner_height] = page.map(|tenths| tenths - 2 * PAGE_MARGIN);
        // The inner `svg` scales the picture to fit and centres it. `@page` is for browsers.
        format!(
            "<svg xmlns=\"{NAMESPACE}\" viewBox=\"0 0 {page_width} {page_height}\" \
             width=\"{across}\" height=\"{down}\">\n{title}\n\
             <style>@page {{ size: {across} {down}; margin: 0 }}</style>\n\
             <rect fill=\"{}\" width=\"{page_width}\" height=\"{page_height}\"/>\n\
             <svg viewBox=\"0 0 {width} {height}\" x=\"{PAGE_MARGIN}\" y=\"{PAGE_MARGIN}\" \
             width=\"{inner_width}\" height=\"{inner_height}\">\n{content}</svg>\n</svg>\n",
            colour(Ink::Paper)
        )
    }
}

/// One path for each ink, and then the text.
fn content(composition: &Composition) -> String {
    let mut paths = Ink::ALL.map(|_| String::new());
    paths[Ink::Paper as usize] = path(Shape::spanning(Ink::Paper, [0, 0], composition.extent(), 0));
    for shape in composition.shapes() {
        paths[shape.ink as usize] += &path(shape);
    }
    let mut elements = Vec::new();
    for (ink, path) in Ink::ALL.into_iter().zip(paths) {
        if !path.is_empty() {
            elements.push(format!("<path fill=\"{}\" d=\"{path}\"/>\n", colour(ink)));
        }
    }
    elements.extend(composition.captions().iter().map(text));
    elements.concat()
}

fn path(Shape { outline, left, top, width, height, .. }: Shape) -> String {
    let (half, quarter) = (width / 2, width / 4);
    match outline {
        Outline::Box => format!("M{left} {top}h{width}v{height}h-{width}z"),
        Outline::Disc => {
            let arc = format!("a{half} {half} 0 0 0");
            format!("M{left} {}{arc} {width} 0{arc} -{width} 0z", top + half)
        }
        Outline::FoxHead => format!(
            "M{left} {top}l{quarter} {quarter}h{half}l{quarter} -{quarter}\
             v{half}l-{half} {half}l-{half} -{half}z"
        ),
    }
}

fn text(Caption { ink, text, anchor: [x, y], font_size }: &Caption) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" fill=\"{}\" font-size=\"{font_size}\" font-family=\"{FONTS}\" \
         font-weight=\"bold\" text-anchor=\"middle\">{}</text>\n",
        colour(*ink),
        escape(text)
    )
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
