//! From the maze options to a puzzle.

use std::path::Path;

use warren::draw::Style;
use warren::maze::{Carving, Maze, Recipe, Seed, Size};
use warren::puzzle::{Plan, Puzzle, Rules};
use warren::site::Options;

use super::blame::Origin;
use crate::cli::args::{PathKind, SharedArgs};
use crate::cli::failure::{BadOption, refuse};
use crate::cli::{console, inputs};

/// One level's maze options, with their files read and checked.
#[derive(Debug)]
pub(in crate::cli) struct PuzzleSource {
    pub(super) args: SharedArgs,
    pub(super) origin: Origin,
    plan: Plan,
    read: Option<Maze>,
    /// The seed that was drawn for a project that has none. This level's follows from it.
    fresh_seed: Option<Seed>,
}

pub(in crate::cli) fn read_maze(path: &Path) -> anyhow::Result<Maze> {
    inputs::maze(path, &Recipe::default())
}

impl PuzzleSource {
    pub(super) fn new(origin: &Origin, fresh_seed: Option<Seed>) -> anyhow::Result<Self> {
        let args = origin.arguments.parse()?;
        let mut plan = args.maze.plan();
        if let Some(path) = &args.maze.mask {
            plan.maze.mask = Some(inputs::mask(path)?);
        }
        let mut source = Self { args, origin: origin.clone(), plan, read: None, fresh_seed };
        source
            .check_maze_file()
            .map_err(|error| BadOption { option: "maze-file", message: error.to_string() })?;
        if let Some(path) = &source.args.maze.maze {
            source.read = Some(inputs::maze(path, &source.plan.maze)?);
        }
        Ok(source)
    }

    pub(in crate::cli) fn plan(&self) -> Plan {
        self.plan.clone()
    }

    /// A plan for more puzzles of the same kind.
    pub(in crate::cli) fn plan_for_more(&self) -> Plan {
        let mut plan = self.plan();
        plan.maze.size = Some(self.size());
        plan.maze.seed = None;
        plan
    }

    /// A maze that is read has its own size, and is checked as it is adapted.
    pub(in crate::cli) fn check_plan(&self) -> Result<(), warren::maze::Error> {
        if self.read.is_some() { Ok(()) } else { self.plan.check() }
    }

    pub(in crate::cli) fn size(&self) -> Size {
        self.read.as_ref().map_or_else(|| self.plan.final_size(), Maze::size)
    }

    /// The options and the words of its pages, but for the banner.
    pub(in crate::cli) fn options(&self) -> Options {
        let mut options = self.args.options();
        self.origin.story.add_to(&mut options);
        options
    }

    /// The style to draw its puzzle in.
    pub(in crate::cli) fn style(&self, puzzle: &Puzzle) -> Style {
        self.options().style_for(&puzzle.board())
    }

    /// Refuses a `--path` that its puzzle does not have.
    pub(in crate::cli) fn check_path(&self, path: Option<PathKind>) -> anyhow::Result<()> {
        if let Some(puzzle) = self.puzzle_option()
            && path.is_some_and(|path| path != PathKind::Solution)
        {
            refuse!(
                "{puzzle} and this --path cannot both hold: a puzzle's only path is its solution"
            );
        }
        Ok(())
    }

    /// The option that makes this more than a plain maze, if there is one.
    pub(in crate::cli) fn puzzle_option(&self) -> Option<String> {
        match (self.plan.rules, self.plan.keys) {
            (Rules::Walk, 0) => None,
            (Rules::Walk, keys) => Some(format!("--keys {keys}")),
            (rules, _) => Some(format!("--rules {rules}")),
        }
    }

    /// Makes the puzzle, and tells its notes.
    pub(in crate::cli) fn make(&self) -> anyhow::Result<Puzzle> {
        let made = match &self.read {
            Some(read) => self.plan.adapt(read.clone()),
            None => self.plan.generate(),
        };
        let puzzle = made.map_err(|error| self.origin.blame(error.into()))?;
        self.tell_notes(&puzzle);
        Ok(puzzle)
    }

    /// The same, with its carving if it is a plain maze and was not read.
    pub(in crate::cli) fn make_with_carving(&self) -> anyhow::Result<(Puzzle, Option<Carving>)> {
        if self.read.is_some() || self.puzzle_option().is_some() {
            return Ok((self.make()?, None));
        }
        let (maze, carving) =
            self.plan.maze.carving().map_err(|error| self.origin.blame(error.into()))?;
        let puzzle = Puzzle::from(maze);
        self.tell_notes(&puzzle);
        Ok((puzzle, Some(carving)))
    }

    fn tell_notes(&self, puzzle: &Puzzle) {
        match &self.origin.level {
            Some((number, _)) => console::tell_notes_of(&format!("level {number}: "), puzzle),
            None => console::tell_notes(puzzle),
        }
    }

    /// Tells a seed that the user did not choose, for commands that have no report.
    pub(in crate::cli) fn tell_seed(&self, maze: &Maze) {
        let Some(seed) = maze.seed() else { return };
        if Some(seed) != self.plan.maze.seed.as_ref() {
            console::tell("seed", seed);
        } else if let Some(fresh) = &self.fresh_seed {
            console::tell("seed", fresh);
        }
    }
}
