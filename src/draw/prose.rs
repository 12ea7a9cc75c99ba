//! A scene in words, for the text view, for captions and for screen readers.

use super::{Mark, Scene, View};
use crate::maze::{Cell, Direction, Directions, Grid};
use crate::puzzle::KeySet;
use crate::words::{Append, PAGE_WIDTH, and_list, count};

/// The most cells that are counted down a passage, so that a page's cost is bounded.
const SIGHT: usize = 99;

/// What a picture of the scene shows, on one line. It gives away no more than the view does.
pub(crate) fn describe(scene: &Scene<'_>) -> String {
    if scene.view != View::Map {
        return surroundings(scene).join(" ");
    }
    let (size, player) = (scene.board.grid.size(), scene.state.player);
    let mut sentences = Sentences::default();
    let opening = sentences.open("A map of ");
    opening.number(size.width()).words(" by ").number(size.height()).words(" cells.");
    sentences.add_place(Mark::Player, player);
    sentences.add_walls(scene.board.grid.passages(player).others());
    sentences.add_bearing(player, scene.board.exit);
    for &(cell, mark) in scene.marks.iter().filter(|&&(_, mark)| mark != Mark::Player) {
        sentences.add_place(mark, cell);
    }
    sentences.into_line()
}

/// One sentence for the place, one for each way out, and one for each piece in sight.
pub(crate) fn surroundings(scene: &Scene<'_>) -> Vec<String> {
    let mut sentences = vec![place(scene)];
    sentences.extend(ways(scene));
    sentences
}

/// The kind of place that the player is in, and the way back.
pub(crate) fn place(scene: &Scene<'_>) -> String {
    let (grid, finish, came_from) = (scene.board.grid, scene.board.exit, scene.came_from);
    let cell = scene.state.player;
    let passages = grid.passages(cell);
    let place = match passages.len() {
        _ if cell == finish => "at the exit",
        _ if came_from.is_none() => "at the start",
        1 => "in a dead end",
        2 => "in a corridor",
        3 => "at a fork",
        _ => "at a crossroads",
    };
    match came_from {
        Some(side) => format!("You are {place}. The way back is {side}."),
        None => format!("You are {place}."),
    }
}

/// One sentence for each way out, and one for each piece in sight.
pub(crate) fn ways(scene: &Scene<'_>) -> Vec<String> {
    let (grid, cell) = (scene.board.grid, scene.state.player);
    let mut sentences = Vec::new();
    for way in grid.passages(cell) {
        sentences.push(passage(grid, cell, way, scene.board.exit));
    }
    for way in Direction::ALL {
        sentences.extend(pieces(scene, way, SIGHT));
    }
    sentences
}

/// A sentence for each piece within `reach` cells straight ahead. Doors are gratings, so what lies
/// behind one can be seen.
pub(crate) fn pieces(scene: &Scene<'_>, way: Direction, reach: usize) -> Vec<String> {
    let mut sentences = Vec::new();
    for (cell, distance) in scene.board.grid.sight(scene.state.player, way).take(reach).zip(1_u32..)
    {
        for (_, mark) in scene.marks.iter().filter(|&&(at, _)| at == cell) {
            let Some(name) = mark.name() else { continue };
            let opening = match mark {
                Mark::Door(key) => format!("{name}, which wants key {key}, stands"),
                _ => format!("{name} lies"),
            };
            sentences.push(format!("{opening} {} to the {way}.", count(distance, "cell")));
        }
    }
    sentences
}

fn passage(grid: &Grid, from: Cell, way: Direction, exit: Cell) -> String {
    let (mut cells, mut end, mut openings) = (0, from, 0_u32);
    for cell in grid.sight(from, way) {
        if cells == SIGHT {
            return format!("To the {way}, a passage runs more than {SIGHT} cells.");
        }
        if cells > 0 {
            openings += grid.passages(end).len() as u32 - 2;
        }
        (cells, end) = (cells + 1, cell);
        if cell == exit {
            break;
        }
    }
    let past = match openings {
        0 => String::new(),
        _ => format!(", past {},", count(openings, "opening")),
    };
    let ending = match grid.passages(end).without(way.opposite()).members() {
        _ if end == exit => "to the exit".to_owned(),
        [] => "to a dead end".to_owned(),
        [turn] => format!("and turns {turn}"),
        _ => "to a fork".to_owned(),
    };
    format!("To the {way}, a passage runs {}{past} {ending}.", count(cells as u32, "cell"))
}

/// Sentences on one line.
#[derive(Debug, Default)]
pub(crate) struct Sentences(String);

impl Sentences {
    /// Begins a sentence, and lends the line out for the rest of it.
    pub(crate) fn open(&mut self, words: &str) -> &mut String {
        if self.0.is_empty() {
            self.0.reserve(PAGE_WIDTH);
        } else {
            self.0.push(' ');
        }
        self.0.words(words)
    }

    /// `A fox is at 3,1.` A mark that is neither the player nor a piece gets no sentence.
    pub(crate) fn add_place(&mut self, mark: Mark, cell: Cell) {
        let opening = if mark == Mark::Player {
            self.open("You are at ")
        } else if let Some(name) = mark.name() {
            self.open(&name).words(" is at ")
        } else {
            return;
        };
        opening.number(cell.x).words(",").number(cell.y).words(".");
    }

    /// `You hold keys a, b and c.`
    pub(crate) fn add_keys(&mut self, held: KeySet) {
        let letters: Vec<String> = held.iter().map(|key| key.to_string()).collect();
        self.open("You hold ").words(match letters.len() {
            0 => "no key",
            1 => "key ",
            _ => "keys ",
        });
        self.0.words(&and_list(&letters)).words(".");
    }

    /// `There are walls to the north and west.`
    fn add_walls(&mut self, walls: Directions) {
        let sides: Vec<&str> = walls.into_iter().map(Direction::name).collect();
        self.open(match sides.len() {
            0 => "There is no wall beside you",
            1 => "There is a wall to the ",
            _ => "There are walls to the ",
        });
        self.0.words(&and_list(&sides)).words(".");
    }

    /// `The finish lies 3 east and 10 north.`
    pub(crate) fn add_bearing(&mut self, from: Cell, to: Cell) {
        if from == to {
            return;
        }
        let across = if to.x < from.x { Direction::West } else { Direction::East };
        let down = if to.y < from.y { Direction::North } else { Direction::South };
        let line = self.open("The finish lies");
        let mut joint = " ";
        for (cells, way) in [(from.x.abs_diff(to.x), across), (from.y.abs_diff(to.y), down)] {
            if cells > 0 {
                line.words(joint).number(cells).words(" ").words(way.name());
                joint = " and ";
            }
        }
        line.words(".");
    }

    pub(crate) fn into_line(self) -> String {
        self.0
    }
}
