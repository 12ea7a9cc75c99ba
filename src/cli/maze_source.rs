//! From the MAZE options to a maze, and to the copy of it that `--maze-file` asks for.

use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::maze::{Carving, Maze, Recipe, Size};

use super::args::MazeArgs;
use super::failure::BadFile;
use super::invocation::Invocation;
use super::text_file::{self, Kind};
use super::{console, files};

/// The MAZE options, with their files read and checked.
pub(super) struct MazeSource<'a> {
    args: &'a MazeArgs,
    pub(super) recipe: Recipe,
    read: Option<Maze>,
    maze_file: Option<&'a Path>,
}

pub(super) fn read_maze(path: &Path) -> anyhow::Result<Maze> {
    Maze::from_hex(&text_file::read(path, Kind::Maze)?).with_context(|| path.display().to_string())
}

impl<'a> MazeSource<'a> {
    pub(super) fn new(args: &'a MazeArgs) -> anyhow::Result<Self> {
        let mut recipe = args.recipe();
        if let Some(path) = &args.mask {
            recipe.mask = Some(
                text_file::read(path, Kind::Mask)?
                    .parse()
                    .with_context(|| path.display().to_string())?,
            );
        }
        let mut maze_file = args.maze_file.as_deref();
        if let Some(path) = maze_file
            .take_if(|path| args.maze.as_ref().is_some_and(|read| files::is_same(path, read)))
        {
            console::tell(
                "note",
                format_args!("{} is the maze being read, so it is not saved over", path.display()),
            );
        }
        if let Some(path) = maze_file {
            files::check_target(path, args.config.iter().chain(&args.mask))
                .and_then(|()| files::check_is_maze_or_empty(path))
                .map_err(|error| BadFile { option: "maze-file", message: error.to_string() })?;
        }
        Ok(Self { args, recipe, maze_file, read: args.maze.as_deref().map(read_maze).transpose()? })
    }

    /// Refuses to build a site around a file that would give its maze away.
    pub(super) fn check_outside_site(
        &self,
        site: &Path,
        invocation: &Invocation,
    ) -> anyhow::Result<()> {
        let config = self.args.config.as_ref().filter(|_| invocation.config_has_seed());
        let secrets: [(Option<&PathBuf>, &str); 3] = [
            (self.args.maze_file.as_ref(), "the maze file"),
            (self.args.maze.as_ref(), "the maze file"),
            (config, "the seed's config"),
        ];
        secrets
            .into_iter()
            .filter_map(|(path, what)| Some((path?, what)))
            .try_for_each(|(path, what)| files::check_outside_site(path, what, site))
    }

    pub(super) fn size(&self) -> Size {
        self.read.as_ref().map_or(self.recipe.final_size(), Maze::size)
    }

    /// Makes or adapts the maze, and tells its notes.
    pub(super) fn make(&self) -> anyhow::Result<Maze> {
        let maze = match &self.read {
            Some(read) => self.recipe.adapt(read.clone())?,
            None => self.recipe.generate()?,
        };
        maze.notes().iter().for_each(console::warn);
        Ok(maze)
    }

    /// The same, with its carving unless it was read.
    pub(super) fn make_with_carving(&self) -> anyhow::Result<(Maze, Option<Carving>)> {
        if self.read.is_some() {
            return Ok((self.make()?, None));
        }
        let (maze, carving) = self.recipe.carving()?;
        maze.notes().iter().for_each(console::warn);
        Ok((maze, Some(carving)))
    }

    /// A recipe for more mazes of the same kind.
    pub(super) fn recipe_for_more(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        recipe.size = Some(self.size());
        recipe.seed = None;
        recipe
    }

    /// Tells a seed that the user did not choose, for commands that have no report.
    pub(super) fn tell_seed(&self, maze: &Maze) {
        if let Some(seed) = maze.seed().filter(|&seed| Some(seed) != self.recipe.seed.as_ref()) {
            console::tell("seed", seed);
        }
    }

    pub(super) fn save(&self, maze: &Maze) -> anyhow::Result<()> {
        self.maze_file.map_or(Ok(()), |path| files::save(path, maze.to_hex().as_bytes()))
    }
}
