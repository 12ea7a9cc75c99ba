//! The maze as a scalable picture.

use super::shapes::{self, CELL, Ink, Shape};
use crate::maze::{Maze, Route};

/// An SVG document of the maze, with a route if one is given. A cell prints 8 mm wide.
pub fn svg(maze: &Maze, route: Option<&Route>) -> String {
    let [width, height] = shapes::extent(maze);
    let paper = Shape { ink: Ink::Paper, left: 0, top: 0, width, height, round: false };
    let mut outlines = Ink::ALL.map(|_| String::new());
    for shape in std::iter::once(paper).chain(shapes::shapes(maze, route)) {
        outlines[shape.ink as usize] += &outline(shape);
    }
    let [across, down] = [width, height].map(|length| length / CELL * 8);
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{across}mm\" height=\"{down}mm\">\n<title>A {} maze</title>\n",
        maze.size()
    );
    let layers = Ink::ALL.into_iter().zip(outlines).filter(|(_, outline)| !outline.is_empty());
    let paths = layers.map(|(ink, outline)| {
        let [red, green, blue] = ink.rgb();
        format!("<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{outline}\"/>\n")
    });
    std::iter::once(head).chain(paths).chain(["</svg>\n".to_owned()]).collect()
}

fn outline(Shape { left, top, width, height, round, .. }: Shape) -> String {
    if round {
        let radius = width / 2;
        let arc = format!("a{radius} {radius} 0 0 0");
        format!("M{left} {}{arc} {width} 0{arc} -{width} 0z", top + radius)
    } else {
        format!("M{left} {top}h{width}v{height}h-{width}z")
    }
}
