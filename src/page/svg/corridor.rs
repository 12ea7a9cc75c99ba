//! The corridor ahead in perspective. It shows just what the text of that view does.
//!
//! The vanishing point is at 0,0. A cut across the corridor is a rectangle round that point, which
//! reaches four times its scale to each side, and three times up and down.

use super::{OPENING, PATH_END, USUAL_BYTES};
use crate::draw::{Mark, Scene, first_person};
use crate::maze::Direction;

/// The scale at the near edge of each cell, from the player's own, and at the far edge of the last.
const SCALES: [i32; first_person::REACH + 2] = [30, 22, 14, 10, 7, 5];
const LEFT: i32 = -4;
const RIGHT: i32 = 4;
const CEILING: i32 = -3;
const FLOOR: i32 = 3;
/// The heights of the joints between the courses of a wall.
const JOINTS: [i32; 2] = [-1, 1];

pub(in crate::page) fn corridor(scene: &Scene<'_>, facing: Direction) -> String {
    let (grid, ahead) = (scene.board.grid, first_person::ahead(scene, facing));
    let mut walls = Walls::default();
    for (&cell, scales) in ahead.iter().zip(SCALES.windows(2)) {
        let (near, far) = (scales[0], scales[1]);
        walls.add_side(LEFT, near, far, grid.is_open(cell, facing.turned(3)));
        walls.add_side(RIGHT, near, far, grid.is_open(cell, facing.turned(1)));
        walls.seams.add(&[[LEFT * near, FLOOR * far], [RIGHT * near, FLOOR * far]]);
        if !grid.is_open(cell, facing) {
            walls.add_end(far);
        } else if far == SCALES[first_person::REACH + 1] {
            walls.darkness = Outline::of_cut(far);
        }
    }

    let mut svg = String::with_capacity(USUAL_BYTES);
    svg.extend([OPENING, "-120 -90 240 180\">"]);
    add_path("ceiling", &Outline::of_cut(SCALES[0]), &mut svg);
    add_path("ground", &Outline("M-120 0h240v90h-240z".to_owned()), &mut svg);
    add_path("joints", &walls.seams, &mut svg);
    add_path("facing-wall", &walls.facing, &mut svg);
    add_path("side-wall", &walls.sloping, &mut svg);
    add_path("joints", &walls.joints, &mut svg);
    // Each lies over those before it, so the light fails with the distance.
    for &near in &SCALES[1..ahead.len()] {
        add_path("shade", &Outline::of_cut(near), &mut svg);
    }
    add_path("darkness", &walls.darkness, &mut svg);
    // The farthest piece goes first, so that a nearer one covers it.
    for (&cell, scales) in ahead.iter().zip(SCALES.windows(2)).rev() {
        for &(_, mark) in scene.marks.iter().filter(|&&(at, _)| at == cell) {
            add_piece(mark, i32::midpoint(scales[0], scales[1]), &mut svg);
        }
    }
    svg + "</svg>"
}

#[derive(Default)]
struct Walls {
    /// The wall at the end, and the far wall of each side passage.
    facing: Outline,
    sloping: Outline,
    joints: Outline,
    /// The lines between one cell and the next, by which they can be counted.
    seams: Outline,
    /// Where the corridor runs on out of sight.
    darkness: Outline,
}

impl Walls {
    fn add_side(&mut self, side: i32, near: i32, far: i32, is_open: bool) {
        // The far wall of a side passage is as high at its near edge as at the other.
        let (wall, edge) =
            if is_open { (&mut self.facing, far) } else { (&mut self.sloping, near) };
        let [outer, inner] = [side * near, side * far];
        wall.add_shape(&[
            [outer, CEILING * edge],
            [inner, CEILING * far],
            [inner, FLOOR * far],
            [outer, FLOOR * edge],
        ]);
        for height in JOINTS {
            self.joints.add(&[[outer, height * edge], [inner, height * far]]);
        }
        if is_open {
            for height in [CEILING, FLOOR] {
                self.seams.add(&[[outer, height * near], [inner, height * far]]);
            }
        }
    }

    fn add_end(&mut self, scale: i32) {
        self.facing.add_cut(scale);
        let [upper, lower] = JOINTS;
        for [[x, y], [to_x, to_y]] in [
            [[LEFT, upper], [RIGHT, upper]],
            [[LEFT, lower], [RIGHT, lower]],
            [[0, CEILING], [0, upper]],
            [[LEFT / 2, upper], [LEFT / 2, lower]],
            [[RIGHT / 2, upper], [RIGHT / 2, lower]],
            [[0, lower], [0, FLOOR]],
        ] {
            self.joints.add(&[[x * scale, y * scale], [to_x * scale, to_y * scale]]);
        }
    }
}

/// How a piece stands at a scale of 1.
struct Pose {
    /// That of its middle, which is more the nearer it is to the floor.
    height: f64,
    size: f64,
}

/// It has the shape that it has on a map. A door is a grating, with that shape as its sign.
fn add_piece(mark: Mark, scale: i32, svg: &mut String) {
    let pose = match mark {
        Mark::Finish => Pose { height: 0.8, size: 0.27 },
        Mark::Key(_) => Pose { height: 1.9, size: 0.17 },
        Mark::Door(_) => Pose { height: -1.4, size: 0.13 },
        _ => return,
    };
    if let Mark::Door(_) = mark {
        let mut bars = Outline::of_cut(scale);
        for across in LEFT + 1..RIGHT {
            bars.add(&[[across * scale, CEILING * scale], [across * scale, FLOOR * scale]]);
        }
        add_path(&format!("bars {}", mark.class()), &bars, svg);
    }
    let [height, size] = [pose.height, pose.size].map(|share| share * f64::from(scale));
    let placing = format!("\" transform=\"translate(0 {height:.0}) scale({size:.2})\" d=\"M0 0");
    svg.extend(["<path class=\"", &mark.class(), &placing]);
    svg.extend(mark.look().path);
    svg.push_str(PATH_END);
}

fn add_path(class: &str, outline: &Outline, svg: &mut String) {
    if !outline.0.is_empty() {
        svg.extend(["<path class=\"", class, "\" d=\"", &outline.0, PATH_END]);
    }
}

/// The data of a path.
#[derive(Default)]
struct Outline(String);

impl Outline {
    fn of_cut(scale: i32) -> Self {
        let mut outline = Self::default();
        outline.add_cut(scale);
        outline
    }

    fn add_cut(&mut self, scale: i32) {
        let corners = [[LEFT, CEILING], [RIGHT, CEILING], [RIGHT, FLOOR], [LEFT, FLOOR]];
        self.add_shape(&corners.map(|[x, y]| [x * scale, y * scale]));
    }

    fn add_shape(&mut self, corners: &[[i32; 2]]) {
        self.add(corners);
        self.0.push('z');
    }

    /// A line through these points.
    fn add(&mut self, points: &[[i32; 2]]) {
        self.0.push('M');
        for (index, &number) in points.as_flattened().iter().enumerate() {
            // A minus sign parts two numbers as a space does.
            if index > 0 && number >= 0 {
                self.0.push(' ');
            }
            self.0.push_str(itoa::Buffer::new().format(number));
        }
    }
}
