//! `warren serve --watch`: keeps a private build of the project as new as its files.
//!
//! It asks for each file's status a few times a second. There are few of them, and unlike a watch on
//! the file itself, that sees an editor that saves by renaming, a symlink, and a network mount.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use warren::gopher::Dialect;
use warren::maze::Seed;

use super::build;
use crate::cli::args::CommandLine;
use crate::cli::console;
use crate::cli::invocation::Invocation;
use crate::cli::project::Project;

const INTERVAL: Duration = Duration::from_millis(150);

#[derive(Debug)]
pub(super) struct Watcher<'a> {
    project_file: &'a Path,
    site: &'a Path,
    /// The first build settles it, since the server cannot change.
    dialect: Option<Dialect>,
    /// For a project that has none, so that saving it does not change every maze.
    seed: Seed,
    /// The project file and its inputs, as they were just before they were last read.
    files: Vec<WatchedFile>,
    /// The figures of the levels, and any warning of the seed, as they were last told.
    rows: String,
    missing_seed: Option<String>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(project_file: &'a Path, site: &'a Path, dialect: Option<Dialect>) -> Self {
        let files = vec![WatchedFile::at(project_file)];
        Self {
            project_file,
            site,
            dialect,
            seed: Seed::fresh(),
            files,
            rows: String::new(),
            missing_seed: None,
        }
    }

    /// Builds the site, and gives the figures of its levels if they are new, or `None` if no page
    /// has changed. If it fails, the old site stays.
    pub(super) fn build(&mut self) -> anyhow::Result<Option<String>> {
        let project = Project::read(self.project_file)?;
        let mut invocation = Invocation::of_project(&CommandLine::default(), project)?;
        invocation.set_fresh_seed(&self.seed);
        // The project file stays first in the list, with its version from before it was read.
        let mut inputs = invocation.inputs();
        inputs.retain(|path| path != self.project_file);
        self.files.truncate(1);
        self.files.extend(inputs.iter().map(|path| WatchedFile::at(path)));

        let output = invocation.preview_output(self.site, self.dialect)?;
        self.dialect = Some(output.options.dialect);
        let rows = build::preview(&invocation, output).map_err(|error| invocation.blame(error))?;
        let missing_seed = invocation.site_seed().and(invocation.missing_seed());
        if let Some(warning) = &missing_seed
            && missing_seed != self.missing_seed
        {
            console::warn(warning);
        }
        self.missing_seed = missing_seed;
        let Some(rows) = rows else { return Ok(None) };
        if rows == self.rows {
            return Ok(Some(String::new()));
        }
        self.rows.clone_from(&rows);
        Ok(Some(rows))
    }

    /// Builds again after each change, until a signal asks it to stop.
    pub(super) fn run(mut self) -> anyhow::Result<()> {
        let mut has_changed = false;
        while !console::is_interrupted() {
            std::thread::sleep(INTERVAL);
            let now: Vec<WatchedFile> =
                self.files.iter().map(|file| WatchedFile::at(&file.path)).collect();
            // A save may take several steps, so the build waits until the files lie still.
            if now != self.files {
                (self.files, has_changed) = (now, true);
            } else if has_changed {
                has_changed = false;
                self.build_again()?;
            }
        }
        Ok(())
    }

    fn build_again(&mut self) -> anyhow::Result<()> {
        match self.build() {
            Ok(Some(rows)) => console::print(format!("Built again; reload to see it.\n{rows}"))?,
            Ok(None) => console::print("Built again, and no page has changed.\n")?,
            Err(error) => {
                console::tell("error", format_args!("{error:#}"));
                console::note("still serving the last site that could be built");
            }
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq, Eq)]
struct WatchedFile {
    path: PathBuf,
    /// A file that goes missing has changed too, and the build will say what is wrong.
    version: Result<Version, ErrorKind>,
}

/// Any write, rename or change of mode gives a file another.
#[derive(Debug, PartialEq, Eq)]
struct Version {
    inode: u64,
    bytes: u64,
    seconds: i64,
    nanoseconds: i64,
}

impl WatchedFile {
    fn at(path: &Path) -> Self {
        let version = match path.metadata() {
            Ok(found) => Ok(Version {
                inode: found.ino(),
                bytes: found.len(),
                seconds: found.ctime(),
                nanoseconds: found.ctime_nsec(),
            }),
            Err(error) => Err(error.kind()),
        };
        Self { path: path.to_owned(), version }
    }
}
