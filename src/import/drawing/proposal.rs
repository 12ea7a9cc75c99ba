//! Finds marks for a drawing that was refused for want of them, by trying each likely set.

use super::find;
use super::letters::Legend;
use super::sketch::Sketch;
use super::trial::Trial;
use super::unknown_grid::UnknownGrid;
use crate::import::ReadError;
use crate::maze::Marks;
use crate::puzzle::Plan;
use crate::puzzle::mark::Mark;

/// Each try reads the whole text again, and a refusal must not take minutes.
const MOST_BYTES: usize = 1 << 20;
/// Of two marks, one of these is likelier the exit than the entry.
const GOALS: &str = "*$Xx×.=?!";

/// The likeliest marks with which the text is a puzzle that can be won.
pub(super) fn marks_that_win(text: &str, plan: &Plan) -> Vec<Marks> {
    if text.len() > MOST_BYTES {
        return Vec::new();
    }
    match find::sketch(text, &plan.maze.marks) {
        Ok(sketch) if sketch.rival_wall().is_some() => with_best_wall(text, &['1', '0'], plan),
        Ok(sketch) => Vec::from_iter(with_own_wall(text, &sketch, plan)),
        Err(ReadError::NoMaze) => match UnknownGrid::find(text, &plan.maze.marks) {
            Some(grid) => with_best_wall(text, &grid.walls, plan),
            None => Vec::new(),
        },
        Err(_) => Vec::new(),
    }
}

/// Naming the wall makes floor of all unknown characters, so that is tried last.
fn with_own_wall(text: &str, sketch: &Sketch, plan: &Plan) -> Option<Marks> {
    let (given, wall) = (&plan.maze.marks, &sketch.alphabet.wall);
    let with_pieces = with_signs_as_pieces(sketch, given);
    let mut tries =
        vec![given.clone(), with_pieces.clone(), Marks { wall: wall.clone(), ..with_pieces }];
    // The signs in a drawing of lines are surely pieces, and must not be lost.
    if sketch.census.letters.iter().all(|letter| !is_sign_of_a_piece(letter.symbol)) {
        tries.push(Marks { wall: wall.clone(), ..given.clone() });
    }
    tries.dedup();
    tries.iter().find_map(|marks| try_ends(text, marks, plan).winner)
}

/// Only the walls that look most like a maze's count. Others may win too, by walking on the real walls.
fn with_best_wall(text: &str, walls: &[char], plan: &Plan) -> Vec<Marks> {
    let mut outcomes = Vec::new();
    for wall in walls {
        let marks = Marks { wall: wall.to_string(), ..plan.maze.marks.clone() };
        outcomes.push(try_ends(text, &marks, plan));
    }
    let best = outcomes.iter().map(|outcome| outcome.rank).max();
    outcomes.retain(|outcome| Some(outcome.rank) == best);
    outcomes.into_iter().filter_map(|outcome| outcome.winner).collect()
}

/// Whether it is a sign such as `%`, which is a piece only in a drawing of lines.
fn is_sign_of_a_piece(symbol: char) -> bool {
    !symbol.is_alphabetic() && Mark::of_piece(symbol).is_some()
}

/// The marks, with each such sign in the sketch named as its piece.
fn with_signs_as_pieces(sketch: &Sketch, given: &Marks) -> Marks {
    let mut marks = given.clone();
    for &piece in Mark::all_pieces() {
        let (symbol, legend) = (piece.symbol(), piece.look().legend);
        let is_drawn = sketch.census.first(symbol).is_some()
            || sketch.census.letters.iter().any(|letter| letter.symbol == symbol);
        let is_free = given.of_piece(legend).is_empty() && !given.is_letter(symbol);
        if is_drawn && is_free && is_sign_of_a_piece(symbol) && !sketch.alphabet.has_digits() {
            marks.name_piece(legend, symbol);
        }
    }
    marks
}

/// What came of trying one wall.
#[derive(Default)]
struct Outcome {
    /// Whether it encloses the floor, and then the most signs of a maze that it gave.
    rank: (bool, u8),
    winner: Option<Marks>,
}

fn try_ends(text: &str, marks: &Marks, plan: &Plan) -> Outcome {
    let mut outcome = Outcome::default();
    let Ok(sketch) = find::sketch(text, marks) else { return outcome };
    for marks in with_likely_ends(&sketch, plan) {
        let Ok(sketch) = find::sketch(text, &marks) else { continue };
        let mut plan = plan.clone();
        plan.maze.marks = marks;
        let trial = Trial::of(sketch, &plan);
        outcome.rank = outcome.rank.max((trial.is_enclosed, trial.signs));
        if trial.drawn.and_then(|drawn| plan.adopt(drawn)).is_ok() {
            outcome.winner = Some(plan.maze.marks);
            break;
        }
    }
    outcome
}

/// The sketch's marks, with its lone characters for the ends that no letter shows; the likeliest first.
fn with_likely_ends(sketch: &Sketch, plan: &Plan) -> Vec<Marks> {
    let marks = &sketch.alphabet.marks;
    let legend = Legend::of(&sketch.census.letters, &sketch.alphabet, plan.maze.exit.is_some());
    let lacks_entry = legend.starts.is_empty() && plan.maze.entry.is_none();
    let lacks_exit = legend.finishes.is_empty() && plan.maze.exit.is_none();
    let mut lone: Vec<char> = sketch.census.lone_marks().iter().map(|mark| mark.symbol).collect();
    // `--marks` has no way to name a comma or a control character.
    lone.retain(|&symbol| symbol != ',' && !symbol.is_control());
    lone.sort_by_key(|&symbol| GOALS.contains(symbol));
    let with = |entry: Option<char>, exit: Option<char>| Marks {
        entry: marks.entry.or(entry),
        exit: marks.exit.or(exit),
        ..marks.clone()
    };
    match (&lone[..], lacks_entry, lacks_exit) {
        (&[first, second], true, true) => {
            vec![with(Some(first), Some(second)), with(Some(second), Some(first))]
        }
        (&[only], _, true) if !lacks_entry || GOALS.contains(only) => vec![with(None, Some(only))],
        (&[only], true, _) => vec![with(Some(only), None)],
        _ => vec![marks.clone()],
    }
}
