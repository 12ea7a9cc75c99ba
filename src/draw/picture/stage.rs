//! What one board of a picture shows. A puzzle's answer goes on to a new board before it would tangle.

use std::collections::{BTreeMap, HashSet};

use super::Picture;
use super::shapes::text_width;
use crate::draw::{Mark, Scene};
use crate::maze::{Cell, Route, Wall};
use crate::puzzle::{Board, Course, Move, State, Status};

/// Two items stand one above the other, and a third could not be read.
const MOST_IN_A_CELL: usize = 2;

/// Something that stands in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Mark(Mark),
    /// The move of this number ends here.
    Player(usize),
    /// A fox runs here after the move of this number.
    Fox(usize),
}

impl Item {
    /// A mark has none.
    pub(super) fn label(self) -> String {
        match self {
            Self::Mark(_) => String::new(),
            Self::Player(number) => number.to_string(),
            Self::Fox(number) => format!("{}{number}", Mark::Fox.symbol()),
        }
    }
}

#[derive(Debug)]
pub(super) struct Stage<'a> {
    pub(super) picture: &'a Picture<'a>,
    /// How many moves the boards before it show.
    pub(super) moves_before: usize,
    pub(super) moves: &'a [Move],
    /// The moves are drawn as a line in a plain maze, and as these courses in a puzzle.
    pub(super) route: Option<&'a Route>,
    pub(super) courses: Vec<Course>,
    /// They are in order, since a picture must come out the same each time.
    pub(super) items: BTreeMap<Cell, Vec<Item>>,
}

impl<'a> Stage<'a> {
    /// The board as it is set out, with no answer on it.
    pub(super) fn unsolved(picture: &'a Picture<'a>) -> Self {
        Self::of(picture, &picture.scene())
    }

    /// The boards of a picture, which has at least one.
    pub(super) fn all_of(picture: &'a Picture<'a>) -> Vec<Self> {
        let Picture { board, answer, route, .. } = picture;
        let mut stage = Self::unsolved(picture);
        if board.is_plain() || answer.is_empty() {
            return vec![Self { moves: answer, route: route.as_ref(), ..stage }];
        }
        let mut stages = Vec::new();
        let mut crossed: HashSet<Wall> = HashSet::new();
        for (course, number) in board.courses(answer).zip(1..) {
            let (labels, route) = (labels_of(board, &course, number), course.route());
            let hides_an_arrow = route.crossings().any(|wall| crossed.contains(&wall));
            let crowds_a_cell = labels.iter().any(|&(cell, _)| stage.is_full(cell));
            if !stage.courses.is_empty() && (hides_an_arrow || crowds_a_cell) {
                stages.push(stage);
                stage = Self { moves_before: number - 1, ..Self::resumed(picture, course.before) };
                crossed.clear();
            }
            crossed.extend(route.crossings());
            for (cell, label) in labels {
                stage.items.entry(cell).or_default().push(label);
            }
            stage.moves = &answer[stage.moves_before..number];
            stage.courses.push(course);
        }
        stages.push(stage);
        stages
    }

    /// The start's mark stands where the player now is.
    fn resumed(picture: &'a Picture<'a>, state: State) -> Self {
        let board = Board { entry: state.player, ..picture.board };
        Self::of(picture, &Scene::of(&board, state).without(Mark::Player))
    }

    fn of(picture: &'a Picture<'a>, scene: &Scene<'_>) -> Self {
        let mut items: BTreeMap<Cell, Vec<Item>> = BTreeMap::new();
        for &(cell, mark) in &scene.marks {
            items.entry(cell).or_default().push(Item::Mark(mark));
        }
        Self { picture, moves_before: 0, moves: &[], route: None, courses: Vec::new(), items }
    }

    fn is_full(&self, cell: Cell) -> bool {
        self.items.get(&cell).is_some_and(|items| items.len() >= MOST_IN_A_CELL)
    }

    /// The side of the smallest cell in which its items can be lettered at this size.
    pub(super) fn least_side(&self, font_size: u32) -> u32 {
        let mut side = 0;
        for items in self.items.values() {
            if items.len() > 1 {
                side = side.max(font_size * 8 / 3);
            }
            for item in items {
                // A letter's width is kept clear for the walls.
                side = side.max(text_width(item.label().len() + 1, font_size));
            }
        }
        side
    }
}

/// The numbers that a move adds to a board.
fn labels_of(board: &Board<'_>, course: &Course, number: usize) -> Vec<(Cell, Item)> {
    let mut labels = Vec::new();
    // A walk has too many moves to number, and its arrows join up. The last move ends at the finish.
    if board.game.is_on_foot() || board.status(course.after) == Status::Won {
        return labels;
    }
    labels.push((course.after.player, Item::Player(number)));
    for run in course.fox_runs.iter().flatten() {
        if run.to != run.from {
            labels.push((run.to, Item::Fox(number)));
        }
    }
    // Two foxes may have met.
    labels.dedup();
    labels
}
