//! The JSON forms of a maze and of a report. Scripts rely on these keys, and on each report being
//! one line, which can be appended to a log.

use serde_json::{Value, json};
use warren::draw::Mark;
use warren::maze::{Cell, Direction, Seed};
use warren::puzzle::{Move, PieceRole, Puzzle, Review, Role};
use warren::site::{Outcome, Report};

/// Puts an object's keys after those of another. One that both have keeps its place.
pub(super) fn add(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

pub(super) fn cell(cell: Cell) -> Value {
    json!([cell.x, cell.y])
}

/// A maze that was read has an empty seed.
pub(super) fn puzzle(puzzle: &Puzzle) -> Value {
    let maze = puzzle.maze();
    let stats = maze.stats();
    let board = puzzle.board();
    let moves = puzzle.solve();
    let solution: String = moves.iter().map(|step| step.letter()).collect();
    let mut keys = Vec::new();
    for (_, lock) in board.locks() {
        keys.push(json!({ "key": cell(lock.key), "door": cell(lock.door) }));
    }
    let cells_of = |piece| board.cells_of(piece).map(cell).collect::<Value>();
    let mut object = json!({
        "seed": maze.seed().map_or("", Seed::as_str),
        "width": maze.size().width(),
        "height": maze.size().height(),
        "entry": cell(maze.entry()),
        "exit": cell(maze.exit()),
        "solution": solution,
        "cells": stats.cells,
        "moves": solution.len(),
        "turns": turns(&moves),
        "forks": stats.forks,
        "deep_forks": stats.deep_forks,
        "dead_ends": stats.dead_ends,
        "loops": stats.loops,
        "effort": stats.effort,
        "rules": board.rules().name(),
        "fox": board.cells_of(Mark::Fox).next().map(cell),
        "keys": keys,
        "foxes": cells_of(Mark::Fox),
        "moss": cells_of(Mark::Moss),
        "snares": cells_of(Mark::Snare),
        "burrows": board.burrows().map(|ends| ends.map(cell)).collect::<Vec<_>>(),
    });
    if !board.is_plain() {
        let figures = puzzle.figures();
        object["moves_away"] = figures.moves_away.into();
        object["unwinnable"] = figures.unwinnable.into();
        object["false_steps"] = figures.false_steps.into();
    }
    if let Some(review) = review_if_read(puzzle) {
        object["shortest_solutions"] = review.shortest_solutions.into();
        object["grade"] = review.grade.name().into();
        object["spare_keys"] = review.spare_keys.iter().map(|key| key.to_string()).collect();
        object["harmless_fox"] = review.has_harmless_fox.into();
        object["roles"] = puzzle.roles().into_iter().map(role).collect();
    }
    object
}

fn role(PieceRole { cell: at, mark, role, .. }: PieceRole) -> Value {
    let role = match role {
        Role::Needed { .. } => "needed",
        Role::Trap => "trap",
        Role::Idle => "idle",
    };
    json!({ "mark": mark.symbol(), "cell": cell(at), "role": role })
}

/// A generated puzzle is not reviewed, since its search has seen to all that, and it may be large.
pub(super) fn review_if_read(puzzle: &Puzzle) -> Option<Review> {
    if puzzle.maze().seed().is_none() { puzzle.review() } else { None }
}

/// The changes of direction in a solution. A wait is none.
fn turns(moves: &[Move]) -> usize {
    let ways: Vec<Direction> = moves.iter().filter_map(|step| step.direction()).collect();
    ways.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

pub(super) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Unchanged => "unchanged",
        Outcome::DryRun => "dry-run",
        _ => "written",
    }
}

pub(super) fn site(report: &Report) -> Value {
    json!({
        "pages": report.pages,
        "waypoints": report.waypoints,
        "files": report.files,
        "directories": report.directories,
        "bytes": report.bytes,
        "blocks": report.blocks,
        "block_size": report.block_size,
        "longest_selector": report.longest_selector,
    })
}
