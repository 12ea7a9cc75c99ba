//! The game's state. It knows nothing of the terminal but its size.

mod action;
mod round;
#[cfg(test)]
mod tests;
mod view;

use std::collections::HashMap;

use warren::draw::Style;
use warren::maze::{Cell, Maze, Route};
use warren::puzzle::{Move, Plan, Puzzle, Status};

pub(in crate::cli) use self::action::Action;
use self::round::Round;
use crate::cli::args::PathKind;

/// A game's place among the levels, and the operator's words for it.
#[derive(Debug, Clone)]
pub(in crate::cli) struct LevelContext {
    /// From 1.
    pub(in crate::cli) number: usize,
    /// How many levels there are.
    pub(in crate::cli) of: usize,
    pub(in crate::cli) intro: Option<String>,
    pub(in crate::cli) rooms: HashMap<Cell, Vec<String>>,
}

impl LevelContext {
    fn is_last(&self) -> bool {
        self.number == self.of
    }

    fn name(&self) -> Option<String> {
        if self.of > 1 { Some(format!("Level {} of {}", self.number, self.of)) } else { None }
    }
}

#[derive(Debug)]
pub(in crate::cli) struct Game {
    round: Round,
    /// For new puzzles.
    plan: Plan,
    style: Style,
    level: LevelContext,
    wall_colour: usize,
    shown: Option<(PathKind, Route)>,
    /// Why the last action came to nothing.
    remark: Option<String>,
}

impl Game {
    pub(in crate::cli) fn new(
        puzzle: Puzzle,
        plan: Plan,
        style: Style,
        level: LevelContext,
    ) -> Self {
        let round = Round::new(puzzle);
        Self { round, plan, style, level, wall_colour: 0, shown: None, remark: None }
    }

    pub(in crate::cli) fn maze(&self) -> &Maze {
        self.round.puzzle.maze()
    }

    /// Whether the level is won, and another lies below it.
    pub(in crate::cli) fn can_descend(&self) -> bool {
        self.round.status() == Status::Won && !self.level.is_last()
    }

    pub(in crate::cli) fn act(&mut self, action: Action) {
        self.remark = None;
        match action {
            Action::Play(step) => self.play(step),
            Action::Undo => self.round.undo(),
            Action::Restart => self.round.restart(),
            Action::Toggle(kind) => self.toggle(kind),
            Action::Recolour => self.wall_colour += 1,
            Action::NewMaze => match self.plan.generate() {
                Ok(puzzle) => (self.round, self.shown) = (Round::new(puzzle), None),
                Err(error) => self.remark = Some(error.to_string()),
            },
            Action::Descend | Action::Quit => {}
        }
    }

    fn play(&mut self, step: Move) {
        match self.round.key_wanted(step) {
            Some(key) => self.remark = Some(format!("Door {} wants key {key}.", key.door_letter())),
            None => self.round.play(step),
        }
    }

    fn toggle(&mut self, kind: PathKind) {
        let puzzle = &self.round.puzzle;
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == kind) {
            self.shown = None;
        } else if kind == PathKind::Solution || puzzle.board().is_plain() {
            self.shown = Some((kind, kind.of(puzzle)));
        }
    }
}
