//! `warren serve`

use std::fs::{DirBuilder, Permissions};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail};
use warren::maze::Seed;
use warren::site::{Dialect, Error, Preview, WebPreview};

use super::build;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::project::{self, Project};
use crate::cli::settings::Layer;
use crate::cli::settings::command_line::Offering;
use crate::cli::settings::values::whole;

/// Preview a site on 127.0.0.1, with no daemon installed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: out]
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7070, value_parser = |text: &str| whole::<u16>(text, 0..=u16::MAX.into()))]
    port: u16,

    /// Preview the project from a private build, made again whenever a file of it changes
    #[arg(long, conflicts_with = "directory")]
    watch: bool,

    /// With --watch, the dialect to build [default: the first output's]
    #[arg(long, value_name = "NAME", requires = "watch")]
    #[arg(value_parser = Offering(Dialect::NAMES, Dialect::from_str))]
    dialect: Option<Dialect>,
}

const EXAMPLES: &str = "\
Examples:
  warren serve
  warren serve --watch --dialect html
  warren serve ~/public_gopher/maze --port 7071";

pub(super) fn run(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    if args.watch {
        return watch(args, typed);
    }
    let directory = match &args.directory {
        Some(directory) => directory.clone(),
        None => Invocation::read(typed)?.directories.swap_remove(0),
    };
    Serving::start(&directory, &directory, args.port)?.run()
}

/// The outputs may be live, so the site is built in a directory that goes when this ends.
fn watch(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    let Some(project_file) = &project::chosen(typed)? else {
        refuse!("--watch previews a project: make one with `warren init`, or give --project");
    };
    console::catch_signals()?;
    let private = tempfile::Builder::new()
        .prefix("warren-")
        .permissions(Permissions::from_mode(PRIVATE_MODE))
        .tempdir()
        .context("cannot make a temporary directory: set TMPDIR to one that you can write in")?;
    let site = private.path().join("site");
    let mut watcher = Watcher::new(project_file, &site, args.dialect);
    let rows = watcher.build()?.unwrap_or_default();
    let server = Serving::start(&site, project_file, args.port)?;
    console::print(format!(
        "\nIt is built again whenever you save. No output is touched.\n{rows}"
    ))?;
    std::thread::Builder::new().spawn(move || {
        if let Err(error) = server.run() {
            console::tell("error", format_args!("{error:#}"));
        }
    })?;
    watcher.run()?;
    // Dying of the signal runs no destructor, so the directory must go first.
    drop(private);
    console::pass_on_signal();
    Ok(())
}

#[derive(Debug)]
enum Serving {
    Gopher(Preview),
    Web(WebPreview),
    /// The user has been told which program to run.
    Elsewhere,
}

impl Serving {
    /// Listens for a site's clients, and says how to reach it. `name` is what the user calls it.
    fn start(directory: &Path, name: &Path, port: u16) -> anyhow::Result<Self> {
        match Preview::bind(directory, port) {
            Ok(preview) => {
                let url = preview.url().to_string();
                announce(
                    name,
                    &url,
                    &format!("Play it with:\n  {}", console::command_line(["lynx", &url])),
                )?;
                Ok(Self::Gopher(preview))
            }
            Err(Error::OtherPreview(Dialect::Html)) => {
                let preview = WebPreview::start(directory, port)?;
                announce(name, &preview.url(), "Open that in a browser.")?;
                Ok(Self::Web(preview))
            }
            Err(Error::OtherPreview(Dialect::Gemini)) => {
                suggest_agate(directory, port)?;
                Ok(Self::Elsewhere)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Gopher(preview) => preview.serve(),
            Self::Web(preview) => Ok(preview.wait()?),
            Self::Elsewhere => Ok(()),
        }
    }
}

fn announce(name: &Path, url: &str, advice: &str) -> anyhow::Result<()> {
    console::print(format!("Serving {} at {url}\n{advice}\nCtrl-C stops.\n", name.display()))
}

/// Gemini needs TLS and a certificate, which is a real server's job. The certificate's key must lie
/// outside the site.
fn suggest_agate(directory: &Path, mut port: u16) -> anyhow::Result<()> {
    if port == 0 {
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
        port = free.context("cannot find a free port: choose one with --port")?.port();
    }
    let address = format!("127.0.0.1:{port}");
    let content = format!("--content={}", directory.display());
    let agate =
        console::command_line(["agate", "--addr", &address, "--hostname", "localhost", &content]);
    console::print(format!(
        "{} is a Gemini site, which needs a server with TLS. Preview it with agate:\n  \
         cargo install --locked agate\n  {agate} --certs ~/.agate-certificates\n\
         Then open gemini://localhost:{port}/ in a client such as amfora.\n",
        directory.display()
    ))
}

/// The site has the seed's solution and its code, and other users can look in the temporary directory.
const PRIVATE_MODE: u32 = 0o700;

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

const INTERVAL: Duration = Duration::from_millis(150);

/// Keeps a private build of the project as new as its files.
///
/// It asks for each file's status a few times a second. There are few of them, and unlike a watch on
/// the file itself, that sees an editor that saves by renaming, a symlink, and a network mount.
#[derive(Debug)]
struct Watcher<'a> {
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
    fn new(project_file: &'a Path, site: &'a Path, dialect: Option<Dialect>) -> Self {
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
    fn build(&mut self) -> anyhow::Result<Option<String>> {
        let project = Project::read(self.project_file)?;
        let mut invocation = Invocation::of_project(&Layer::default(), project)?;
        invocation.set_fresh_seed(&self.seed);
        // The project file stays first in the list, with its version from before it was read.
        let mut inputs = invocation.inputs();
        inputs.retain(|path| path != self.project_file);
        self.files.truncate(1);
        self.files.extend(inputs.iter().map(|path| WatchedFile::at(path)));

        let output = invocation.preview_output(self.site, self.dialect)?;
        self.dialect = Some(output.options.dialect);
        keep_private(self.site)?;
        let rows = build::preview(&invocation, output).map_err(|error| invocation.blame(error))?;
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

    /// Builds again after each change, until a signal asks it to stop.
    fn run(mut self) -> anyhow::Result<()> {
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
