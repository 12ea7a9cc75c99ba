//! The files that a command saves, and those that it must not save over.

use std::path::{Path, PathBuf};

use warren::puzzle::Puzzle;

use super::PuzzleSource;
use crate::cli::failure::{BadOption, refuse};
use crate::cli::files::{self, MissingDirectory};
use crate::cli::{console, paths, project};

impl PuzzleSource {
    pub(super) fn check_maze_file(&mut self) -> anyhow::Result<()> {
        let Some(path) = &self.args.maze.maze_file else { return Ok(()) };
        self.check_fits_hex("--maze-file")?;
        if self.is_read_from(path)? {
            console::note(format_args!(
                "{} is the maze being read, so it is not saved over",
                path.display()
            ));
            self.args.maze.maze_file = None;
            return Ok(());
        }
        files::check_target(path, self.missing_directory(), self.inputs_but_the_maze())?;
        files::check_is_maze_or_empty(path)
    }

    /// Refuses two levels of which one would save its maze over the other's.
    pub(super) fn check_apart_from(&self, other: &Self) -> anyhow::Result<()> {
        for (saver, owner) in [(self, other), (other, self)] {
            let Some(path) = &saver.args.maze.maze_file else { continue };
            for owned in owner.mazes() {
                if paths::is_same(path, owned)? {
                    let message = format!(
                        "{} cannot hold the mazes of two levels: give each [[level]] its own maze-file",
                        path.display()
                    );
                    return Err(saver
                        .origin
                        .blame(BadOption { option: "maze-file", message }.into()));
                }
            }
        }
        Ok(())
    }

    /// Refuses a place to save to that cannot be written, or that the command also uses.
    pub(in crate::cli) fn check_target(&self, path: &Path) -> anyhow::Result<()> {
        check_is_no_project(path)?;
        let used = self.inputs_but_the_maze().chain(self.mazes());
        files::check_target(path, MissingDirectory::Refuse, used)
    }

    /// The same for a hex maze, which may replace another, though not a drawing that is read.
    pub(in crate::cli) fn check_hex_target(&self, path: &Path) -> anyhow::Result<()> {
        check_is_no_project(path)?;
        if self.is_read_from(path)? {
            files::check_is_maze_or_empty(path)?;
        }
        files::check_target(path, MissingDirectory::Refuse, self.inputs_but_the_maze())
    }

    /// Refuses to save a puzzle as hex, which `option` asks for.
    pub(in crate::cli) fn check_fits_hex(&self, option: &str) -> anyhow::Result<()> {
        if let Some(puzzle) = self.puzzle_option() {
            refuse!(
                "{puzzle} and {option} cannot both hold: a hex file holds no rules and no pieces; \
                 keep the seed instead, or export it as text, json, svg or png"
            );
        }
        Ok(())
    }

    /// Saves the maze, if `--maze-file` asks for that.
    pub(in crate::cli) fn save(&self, puzzle: &Puzzle) -> anyhow::Result<()> {
        let Some(path) = &self.args.maze.maze_file else { return Ok(()) };
        if self.missing_directory() == MissingDirectory::Allow {
            files::make_directory_of(path)?;
        }
        files::save(path, puzzle.maze().to_hex().as_bytes())
    }

    /// A file of options travels without its empty directories, while a typed path may hold a slip.
    fn missing_directory(&self) -> MissingDirectory {
        match self.origin.arguments.get("maze-file") {
            Some(argument) if argument.place.is_some() => MissingDirectory::Allow,
            _ => MissingDirectory::Refuse,
        }
    }

    fn is_read_from(&self, path: &Path) -> anyhow::Result<bool> {
        match &self.args.maze.maze {
            Some(read) => paths::is_same(path, read),
            None => Ok(false),
        }
    }

    fn mazes(&self) -> impl Iterator<Item = &PathBuf> {
        self.args.maze.maze.iter().chain(&self.args.maze.maze_file)
    }

    fn inputs_but_the_maze(&self) -> impl Iterator<Item = &PathBuf> {
        self.origin.file.iter().chain(&self.args.maze.mask)
    }
}

/// An export replaces other files, as released scripts expect. This one may have a seed's only copy.
fn check_is_no_project(path: &Path) -> anyhow::Result<()> {
    if path.ends_with(project::FILE_NAME) && paths::look(path)?.is_some() {
        refuse!("{} is a project file, so it is not replaced: choose another name", path.display());
    }
    Ok(())
}
