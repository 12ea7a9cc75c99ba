//! The options that choose a maze.

use std::path::PathBuf;

use clap::ValueEnum;
use warren::maze::{Algorithm, Cell, Difficulty, Ends, Marks, Recipe, Route, Seed, Size, Stamp};
use warren::puzzle::{Key, Plan, Puzzle, Rules};

use super::values::{Keyword, Optional, path, unless, whole};

/// The seeds that ask for a fresh one.
pub(super) const FRESH_SEED: &[&str] = &["", "random", "none"];

const SHAPE: &str = "Shape and carving";
const FILES: &str = "Maze files";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Maze")]
pub(crate) struct MazeArgs {
    /// Width and height in cells, such as 16x10
    #[arg(long_help = "Width and height in cells [default: 16x10; 12x8 on ice; 8x6 in a chase]")]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    size: Option<Size>,

    /// Any text, to get the same maze again
    #[arg(
        long_help = "Any text; the same seed and options give the same maze [default: a fresh one]"
    )]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = unless::<String>(FRESH_SEED))]
    seed: Option<Optional<String>>,

    /// The game
    #[arg(
        long_help = "The game: a plain maze, sliding on ice, or being chased by a fox [default: walk]"
    )]
    #[arg(long, value_name = "NAME", value_parser = Keyword(Rules::ALL, Rules::name))]
    pub(crate) rules: Option<Rules>,

    /// Lock this many doors, and hide their keys
    #[arg(
        long_help = "Lock this many doors, and hide their keys: up to 5, or 3 on ice and in a chase [default: 0]"
    )]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u8>(0..=Key::ALL.len() as u64))]
    pub(crate) keys: Option<u8>,

    /// What is asked of the solution [default: normal]
    #[arg(long, value_name = "LEVEL", value_parser = Keyword(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// How passages are carved [default: prim]
    #[arg(long, value_name = "NAME", value_parser = Keyword(Algorithm::ALL, Algorithm::name))]
    #[arg(help_heading = SHAPE)]
    algorithm: Option<Algorithm>,

    /// The start, counted from 0,0 at the top left [default: top left]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(help_heading = SHAPE)]
    entry: Option<Cell>,

    /// The finish [default: bottom right]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(help_heading = SHAPE)]
    exit: Option<Cell>,

    /// Put entry and exit at the ends of this path [default: corners]
    #[arg(long, value_name = "PATH", value_parser = Keyword(Ends::ALL, Ends::name))]
    #[arg(help_heading = SHAPE)]
    ends: Option<Ends>,

    /// The fewest moves that the solution may have [default: by difficulty]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u32>(0..=u32::MAX.into()))]
    #[arg(help_heading = SHAPE)]
    min_steps: Option<u32>,

    /// The share of dead ends to open into loops [default: 0]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole::<u8>(0..=100)(text.trim_end_matches('%')))]
    #[arg(help_heading = SHAPE)]
    loops: Option<u8>,

    /// Letters and digits to draw in the centre as solid cells, or `none`
    #[arg(long, value_name = "TEXT", value_parser = unless::<Stamp>(&["", "none"]))]
    #[arg(help_heading = SHAPE)]
    stamp: Option<Optional<Stamp>>,

    /// A shape to carve in: a PNG, or text with # for solid cells and . for free ones
    #[arg(long, value_name = "FILE", value_parser = path())]
    #[arg(help_heading = SHAPE)]
    pub(crate) mask: Option<PathBuf>,

    /// Read a maze or a puzzle instead of generating one: drawn in text, or as hex, CSV or PNG
    #[arg(long, value_name = "FILE", value_parser = path())]
    #[arg(help_heading = FILES)]
    pub(crate) maze: Option<PathBuf>,

    /// What the characters of --maze mean, such as wall=0,entry=A,exit=B,fox=M
    #[arg(long, value_name = "LIST")]
    #[arg(help_heading = FILES)]
    marks: Option<Marks>,

    /// Also save the maze as hex; replaces only an empty file or a hex maze
    #[arg(long, value_name = "FILE", value_parser = path())]
    #[arg(help_heading = FILES)]
    pub(crate) maze_file: Option<PathBuf>,
}

impl MazeArgs {
    /// The plan, but for its mask, which has to be read.
    pub(crate) fn plan(&self) -> Plan {
        let mut recipe = Recipe::default();
        recipe.size = self.size;
        recipe.seed = self.seed.clone().and_then(|seed| seed.0).map(Seed::from);
        recipe.algorithm = self.algorithm;
        recipe.entry = self.entry;
        recipe.exit = self.exit;
        recipe.ends = self.ends;
        recipe.difficulty = self.difficulty;
        recipe.min_steps = self.min_steps;
        recipe.loops = self.loops.unwrap_or(0);
        recipe.stamp = self.stamp.clone().and_then(|stamp| stamp.0);
        recipe.marks = self.marks.clone().unwrap_or_default();
        let mut plan = Plan::from(recipe);
        plan.rules = self.rules.unwrap_or_default();
        plan.keys = self.keys.unwrap_or(0);
        plan
    }
}

/// A route that can be drawn on a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PathKind {
    Solution,
    Longest,
    Twistiest,
}

impl PathKind {
    pub(crate) fn of(self, puzzle: &Puzzle) -> Route {
        match self {
            Self::Solution => puzzle.route(),
            Self::Longest => puzzle.maze().longest(),
            Self::Twistiest => puzzle.maze().twistiest(),
        }
    }
}
