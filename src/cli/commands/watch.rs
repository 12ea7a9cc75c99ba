//! Keeps a private build of a project as new as its files, for `warren serve --watch`.

use std::fs::{self, DirBuilder, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use tempfile::TempDir;
use warren::maze::Seed;
use warren::site::Dialect;

use super::{build, daily};
use crate::cli::invocation::Invocation;
use crate::cli::project::Project;
use crate::cli::settings::Layer;
use crate::cli::{console, files};

/// The site has the seed's solution and its code, and other users can look in the temporary directory.
const PRIVATE_MODE: u32 = 0o700;

/// The outputs may be live, so the site is built in a directory that goes when this is dropped.
pub(super) fn private_directory() -> anyhow::Result<TempDir> {
    tempfile::Builder::new()
        .prefix("warren-")
        .permissions(Permissions::from_mode(PRIVATE_MODE))
        .tempdir()
        .context("cannot make a temporary directory: set TMPDIR to one that you can write in")
}

/// Makes the directory around a private site again, if a sweep of temporary files has taken it.
fn keep_private(site: &Path) -> anyhow::Result<()> {
    let directory = site.parent().unwrap_or(site);
    let failure = || format!("cannot make {} again", directory.display());
    match DirBuilder::new().mode(PRIVATE_MODE).create(directory) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        made => made.with_context(failure)?,
    }
    let found = directory.symlink_metadata().with_context(failure)?;
    let is_ours = found.is_dir() && found.uid() == rustix::process::geteuid().as_raw();
    if !is_ours || found.mode() & 0o777 != PRIVATE_MODE {
        bail!("{} is no longer private: stop this, and start it again", directory.display());
    }
    Ok(())
}

/// Puts one private directory in the place of another, which may be missing.
fn replace(old: &Path, new: &Path) -> anyhow::Result<()> {
    if files::look(old)?.is_some() {
        fs::remove_dir_all(old).with_context(|| format!("cannot remove {}", old.display()))?;
    }
    fs::rename(new, old).with_context(|| format!("cannot move {}", new.display()))
}

const INTERVAL: Duration = Duration::from_millis(150);

/// Polls each file's status a few times a second. There are few files, and unlike inotify, polling works
/// with an editor that saves by renaming, through a symlink, and on a network mount.
#[derive(Debug)]
pub(super) struct Watcher<'a> {
    project_file: &'a Path,
    typed: &'a Layer,
    site: &'a Path,
    /// `None` follows the first output's.
    dialect: Option<Dialect>,
    /// Whether what was last built is an archive.
    is_archive: bool,
    /// The seed for a project that has none, so that saving it does not change every maze.
    seed: Seed,
    /// The project file and its inputs, as they were just before they were last read.
    files: Vec<WatchedFile>,
    /// The figures of the levels, and any warning of the seed, as they were last told.
    rows: String,
    missing_seed: Option<String>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(
        project_file: &'a Path,
        typed: &'a Layer,
        site: &'a Path,
        dialect: Option<Dialect>,
    ) -> Self {
        let files = vec![WatchedFile::at(project_file)];
        Self {
            project_file,
            typed,
            site,
            dialect,
            is_archive: false,
            seed: Seed::fresh(),
            files,
            rows: String::new(),
            missing_seed: None,
        }
    }

    /// Builds the site, and gives the figures of its levels or days if they are new, or `None` if no page
    /// has changed. If it fails, the old site stays.
    pub(super) fn build(&mut self) -> anyhow::Result<Option<String>> {
        let project = Project::read(self.project_file)?;
        let mut invocation = Invocation::of_project(self.typed, project)?;
        invocation.set_fresh_seed(&self.seed);
        // The project file stays first in the list, with its version from before it was read.
        let mut inputs = invocation.inputs();
        inputs.retain(|path| path != self.project_file);
        self.files.truncate(1);
        self.files.extend(inputs.iter().map(|path| WatchedFile::at(path)));

        // An archive's published days never change, so it is built anew, beside the one that is served.
        let is_archive = invocation.is_of_an_archive();
        let is_anew = is_archive || self.is_archive;
        let directory = if is_anew { self.site.with_file_name("next") } else { self.site.into() };
        let output = invocation.preview_output(&directory, self.dialect)?;
        keep_private(self.site)?;
        let rows = if is_archive {
            daily::preview(&invocation, output).map(Some)
        } else {
            build::preview(&invocation, output)
        };
        let rows = rows.map_err(|error| invocation.blame(error))?;
        if is_anew {
            replace(self.site, &directory)?;
        }
        self.is_archive = is_archive;
        let missing_seed = invocation.missing_seed();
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

    /// Waits for a change that builds, and gives `false` if a signal asks it to stop first.
    pub(super) fn follow(&mut self) -> anyhow::Result<bool> {
        let mut has_changed = false;
        while !console::is_interrupted() {
            std::thread::sleep(INTERVAL);
            let now: Vec<WatchedFile> =
                self.files.iter().map(|file| WatchedFile::at(&file.path)).collect();
            // A save may take several steps, so the build waits until the files lie still.
            if now != self.files {
                self.files = now;
                has_changed = true;
            } else if has_changed {
                has_changed = false;
                if self.build_again()? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives whether the build succeeded.
    fn build_again(&mut self) -> anyhow::Result<bool> {
        match self.build() {
            Ok(Some(rows)) => console::print(format!("Built again; reload to see it.\n{rows}"))?,
            Ok(None) => console::print("Built again, and no page has changed.\n")?,
            Err(error) => {
                console::tell("error", format_args!("{error:#}"));
                console::note("still serving the last site that could be built");
                return Ok(false);
            }
        }
        Ok(true)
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
