//! From the maze options to a puzzle, and to the files that a command may save it in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::Setting;
use warren::draw::Style;
use warren::maze::{Carving, Difficulty, Maze, Seed, Size};
use warren::puzzle::{Board, Plan, Puzzle, Rules};
use warren::site::Options;

use super::guard::Guard;
use super::origin::Origin;
use crate::cli::failure::{bad_option, refuse};
use crate::cli::inputs::{Purpose, ReadPuzzle};
use crate::cli::settings::Choices;
use crate::cli::settings::values::PathKind;
use crate::cli::{console, files, inputs};

/// One level's maze options, with their files read and checked.
#[derive(Debug)]
pub(crate) struct PuzzleSource {
    origin: Origin,
    /// The file that `--maze` reads.
    drawing: Option<PathBuf>,
    /// The file that `--maze-file` saves.
    maze_file: Option<PathBuf>,
    /// `None` leaves it to the puzzle.
    style: Option<Style>,
    pub(crate) plan: Plan,
    /// How many puzzles it gives.
    pub(crate) count: usize,
    /// The puzzle of `--maze`. Its pieces may decide the rules, so it is made at once.
    read: Option<ReadPuzzle>,
    /// The seed that was drawn for a project that has none, if this level's follows from it.
    fresh_seed: Option<Seed>,
    /// Whether its level has a seed of its own.
    pub(crate) is_pinned: bool,
    pub(crate) guard: Guard,
}

impl PuzzleSource {
    pub(super) fn new(
        origin: &Origin,
        fresh_seed: Option<Seed>,
        guard: Guard,
        purpose: Purpose,
    ) -> anyhow::Result<Self> {
        let settings = &origin.settings;
        let choices = settings.choices()?;
        let count = choices.puzzle_count();
        let Choices { mut plan, options, .. } = choices;
        if let Some(path) = settings.path(Setting::Mask) {
            plan.maze.mask = Some(inputs::mask(&path)?);
        }
        let drawing = settings.path(Setting::Maze);
        let mut read = None;
        if let Some(path) = &drawing {
            let drawn = inputs::puzzle(path, &plan, purpose)?;
            take_as_drawn(&mut plan, &drawn.puzzle.board(), origin, path)?;
            read = Some(drawn);
        }
        let has_a_style = settings.has(Setting::Style) || !options.dialect.is_gopher();
        let mut source = Self {
            origin: origin.clone(),
            drawing,
            maze_file: settings.path(Setting::MazeFile),
            style: has_a_style.then_some(options.style),
            plan,
            count,
            read,
            fresh_seed,
            is_pinned: false,
            guard,
        };
        source.check_count()?;
        let checked = source.check_maze_file();
        checked.map_err(|error| bad_option(Setting::MazeFile, format!("{error:#}")))?;
        Ok(source)
    }

    fn check_count(&self) -> anyhow::Result<()> {
        if self.count > 1
            && let Some(path) = &self.drawing
        {
            let reason = self.origin.spell("--count is for mazes that are generated");
            let message = format!("{reason}, and {} is one maze: drop it", path.display());
            return Err(bad_option(Setting::Count, message));
        }
        Ok(())
    }

    /// Its place among the levels, from 1.
    pub(crate) fn number(&self) -> usize {
        self.origin.number
    }

    /// For an error that is known to concern this level.
    pub(crate) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        self.origin.blame(error)
    }

    /// A plan for more puzzles of the same kind.
    pub(crate) fn plan_for_more(&self) -> Plan {
        let mut plan = self.plan.clone();
        plan.maze.size = Some(self.size());
        plan.maze.seed = None;
        plan
    }

    /// A maze that is read has its own size, and has been checked.
    pub(crate) fn check_plan(&self) -> Result<(), warren::maze::Error> {
        if self.read.is_some() { Ok(()) } else { self.plan.check() }
    }

    pub(crate) fn size(&self) -> Size {
        self.read.as_ref().map_or_else(|| self.plan.final_size(), |read| read.puzzle.maze().size())
    }

    /// The options and the words of its pages, without the banner.
    pub(crate) fn options(&self) -> anyhow::Result<Options> {
        Ok(self.origin.settings.choices()?.options)
    }

    /// The puzzle of `--maze`, which needs no search.
    pub(super) fn drawn(&self) -> Option<&Puzzle> {
        self.read.as_ref().map(|read| &read.puzzle)
    }

    /// Whether another run would make the same puzzle.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.read.is_some() || (self.plan.maze.seed.is_some() && self.fresh_seed.is_none())
    }

    /// The style to draw its puzzle in, outside a site. A plain maze is drawn as most programs draw one.
    pub(crate) fn style(&self, puzzle: &Puzzle) -> Style {
        let default = if puzzle.board().is_plain() { Style::Classic } else { Style::Compact };
        self.style.unwrap_or(default)
    }

    /// Refuses a `--path` that its puzzle does not have.
    pub(crate) fn check_path(&self, path: Option<PathKind>) -> anyhow::Result<()> {
        if path.is_some_and(|path| path != PathKind::Solution) {
            self.check_is_plain("this --path", "a puzzle's only path is its solution")?;
        }
        Ok(())
    }

    fn is_plain(&self) -> bool {
        self.plan.rules == Rules::Walk && self.plan.keys == 0 && self.plan.with.is_empty()
    }

    /// Refuses a puzzle beside an option that only a plain maze can have.
    fn check_is_plain(&self, option: &str, reason: &str) -> anyhow::Result<()> {
        if self.is_plain() {
            return Ok(());
        }
        let Plan { rules, keys, with, .. } = &self.plan;
        let game = [Setting::Rules, Setting::Keys, Setting::With];
        let (setting, puzzle) = if !game.iter().any(|&it| self.origin.settings.has(it)) {
            (Setting::Maze, "the puzzle of --maze".to_owned())
        } else if *rules != Rules::Walk {
            (Setting::Rules, format!("--rules {rules}"))
        } else if with.is_empty() {
            (Setting::Keys, format!("--keys {keys}"))
        } else {
            (Setting::With, format!("--with {with}"))
        };
        let message = format!("{puzzle} and {option} cannot both hold: {reason}");
        Err(bad_option(setting, self.origin.spell(&message)))
    }

    pub(crate) fn tell_reading(&self) {
        if let Some(ReadPuzzle { reading: Some(reading), .. }) = &self.read {
            console::note(reading);
        }
    }

    /// Its first puzzle with the carving, if it is a plain maze and was not read.
    pub(crate) fn carve(&self) -> anyhow::Result<Option<(Puzzle, Carving)>> {
        if self.read.is_some() || !self.is_plain() {
            return Ok(None);
        }
        let (maze, carving) = self.plan.maze.carving().map_err(|error| self.blame(error.into()))?;
        let puzzle = Puzzle::from(maze);
        self.tell_notes("", &puzzle);
        Ok(Some((puzzle, carving)))
    }

    /// The grade to print beside one of its puzzles: the highest that it meets, up to the one asked for.
    pub(crate) fn grade(&self, puzzle: &Puzzle) -> Difficulty {
        let unasked =
            if self.read.is_some() { Difficulty::Fiendish } else { Difficulty::default() };
        puzzle.grade(self.plan.maze.difficulty.unwrap_or(unasked), self.plan.maze.min_steps)
    }

    /// Tells what had to be dropped in making a puzzle. `which` goes before each note.
    pub(crate) fn tell_notes(&self, which: &str, puzzle: &Puzzle) {
        let level = match self.origin.header {
            Some(_) => format!("{}: ", self.origin.name()),
            None => String::new(),
        };
        let mut notes: Vec<String> =
            puzzle.maze().notes().iter().map(ToString::to_string).collect();
        notes.extend(puzzle.notes().iter().map(ToString::to_string));
        for note in notes {
            console::warn(format_args!("{level}{which}{}", self.origin.spell(&note)));
        }
    }

    /// Tells a seed that the user did not choose, for commands that have no report.
    pub(crate) fn tell_seed(&self, maze: &Maze) {
        if let Some(seed) = self.unchosen_seed(maze) {
            console::tell("seed", seed);
        }
    }

    /// The seed that was drawn for its maze, or for the site that it is a level of.
    pub(crate) fn unchosen_seed<'a>(&'a self, maze: &'a Maze) -> Option<&'a Seed> {
        let seed = maze.seed()?;
        if Some(seed) == self.plan.maze.seed.as_ref() {
            self.fresh_seed.as_ref()
        } else {
            Some(seed)
        }
    }

    fn check_maze_file(&mut self) -> anyhow::Result<()> {
        let Some(path) = &self.maze_file else { return Ok(()) };
        self.check_fits_hex("--maze-file")?;
        if self.is_read_from(path)? {
            console::note(format_args!(
                "{} is the maze being read, so it is not saved over",
                path.display()
            ));
            self.maze_file = None;
            return Ok(());
        }
        files::check_target(path, self.makes_directory())?;
        self.guard.check(path)?;
        self.guard.check_outside_sites(path, "the maze file")?;
        files::check_is_maze_or_empty(path)
    }

    /// Refuses two levels of which one would save its maze over the other's.
    pub(super) fn check_apart_from(&self, other: &Self) -> anyhow::Result<()> {
        for (saver, owner) in [(self, other), (other, self)] {
            let Some(path) = &saver.maze_file else { continue };
            for owned in owner.drawing.iter().chain(&owner.maze_file) {
                if files::is_same(path, owned)? {
                    let message = format!(
                        "{} cannot hold the mazes of two levels: give each [[level]] its own maze-file",
                        path.display()
                    );
                    return Err(saver.blame(bad_option(Setting::MazeFile, message)));
                }
            }
        }
        Ok(())
    }

    /// Refuses a place for an export that cannot be written, or that is needed for something else.
    pub(crate) fn check_target(&self, path: &Path) -> anyhow::Result<()> {
        if let Some(maze_file) = &self.maze_file
            && files::is_same(path, maze_file)?
        {
            refuse!(
                "{} cannot hold both this export and the --maze-file: choose another name",
                path.display()
            );
        }
        self.guard.check(path)?;
        files::check_target(path, false)
    }

    /// The same for a hex maze, which may go to the `--maze-file` too, or replace the hex maze that it
    /// was read from.
    pub(crate) fn check_hex_target(&self, path: &Path) -> anyhow::Result<()> {
        if self.is_read_from(path)? {
            files::check_is_maze_or_empty(path)?;
        } else {
            self.guard.check(path)?;
        }
        files::check_target(path, false)
    }

    /// Refuses to save a puzzle as hex, which `option` asks for.
    pub(crate) fn check_fits_hex(&self, option: &str) -> anyhow::Result<()> {
        let reason = "a hex file holds no rules and no pieces; keep its seed or its drawing, or \
                      export it as text, json, svg, png or pdf";
        self.check_is_plain(option, reason)
    }

    /// Saves the maze, if `--maze-file` asks for that.
    pub(crate) fn save(&self, puzzle: &Puzzle) -> anyhow::Result<()> {
        let Some(path) = &self.maze_file else { return Ok(()) };
        if self.makes_directory()
            && let Some(directory) = path.parent()
        {
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot make {}", directory.display()))?;
        }
        files::save(path, puzzle.maze().to_hex().as_bytes())
    }

    /// A project is often copied without its empty directories, so those are made. In a typed path, a
    /// missing directory is more likely a typo.
    fn makes_directory(&self) -> bool {
        !self.origin.settings.is_typed(Setting::MazeFile)
    }

    fn is_read_from(&self, path: &Path) -> anyhow::Result<bool> {
        match &self.drawing {
            Some(read) => files::is_same(path, read),
            None => Ok(false),
        }
    }
}

/// Gives the plan the rules and the pieces that are drawn. The library takes `--rules walk`,
/// `--keys 0` and `--with none` for its defaults, and so cannot refuse them.
fn take_as_drawn(
    plan: &mut Plan,
    board: &Board<'_>,
    origin: &Origin,
    path: &Path,
) -> anyhow::Result<()> {
    let settings = &origin.settings;
    let (rules, keys) = (board.rules(), board.locks().count() as u8);
    let (setting, value, pieces) = if settings.has(Setting::Rules) && plan.rules != rules {
        let has_fox = !board.start().foxes.is_empty();
        (Setting::Rules, "walk", if has_fox { "a fox" } else { "a line that names other rules" })
    } else if settings.has(Setting::Keys) && plan.keys != keys {
        (Setting::Keys, "0", "keys")
    } else if settings.has(Setting::With) && plan.with.is_empty() && !board.extras().is_empty() {
        (Setting::With, "none", "such pieces")
    } else {
        (plan.rules, plan.keys, plan.with) = (rules, keys, board.extras());
        return Ok(());
    };
    let both = origin.spell(&format!("--maze and {setting} {value}"));
    let message =
        format!("{both} cannot both hold: {} has {pieces}; drop one of them", path.display());
    Err(bad_option(setting, message))
}
