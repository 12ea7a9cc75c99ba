//! `warren verify`

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::bail;
use warren::gopher::Url;
use warren::internal::count;
use warren::maze::Maze;
use warren::site::{Verdict, Walker};

use crate::cli::args::CommandLine;
use crate::cli::args::values::{path, whole};
use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, read_maze};

/// Prove that a site is a whole maze, on disk or through its daemon
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive: its directory, or its gopher:// URL [default: out]
    #[arg(value_name = "DIR|URL")]
    site: Option<PathBuf>,

    /// Also prove that the site is this maze's
    #[arg(long, value_name = "FILE", value_parser = path())]
    maze: Option<PathBuf>,

    /// With a URL, also prove that the server has the very pages of this directory
    #[arg(long, value_name = "DIR", value_parser = path())]
    same_as: Option<PathBuf>,

    /// The most requests a second to a daemon
    #[arg(long, value_name = "N", default_value_t = Walker::DEFAULT_RATE, value_parser = whole::<NonZeroU32>(1..=u32::MAX.into()))]
    rate: NonZeroU32,
}

const EXAMPLES: &str = "\
Examples:
  warren verify out
  warren verify 'gopher://example.org/1/~ada/maze' --same-as out";

pub(super) fn run(args: &Args, typed: &CommandLine) -> anyhow::Result<()> {
    let places = match &args.site {
        Some(site) => vec![site.clone()],
        None => Invocation::read(typed)?.site_directories(),
    };
    let maze = args.maze.as_deref().map(read_maze).transpose()?;
    let mut failures = Vec::new();
    for place in places {
        let verdict = walk(&place, maze.as_ref(), args)?;
        report(&place, &verdict, args)?;
        if !verdict.faults.is_empty() {
            let faults = count(verdict.faults.len() as u64, "fault");
            failures.push(format!("{} has {faults}", place.display()));
        }
    }
    if failures.is_empty() { Ok(()) } else { bail!("{}", failures.join("; ")) }
}

fn walk(place: &Path, maze: Option<&Maze>, args: &Args) -> anyhow::Result<Verdict> {
    let reporter = Reporter::new();
    let mut walker = Walker::new().with_rate(args.rate).with_progress(&reporter);
    if let Some(maze) = maze {
        walker = walker.against(maze);
    }
    if let Some(directory) = &args.same_as {
        walker = walker.same_as(directory);
    }
    let site = place.to_string_lossy();
    let Some((scheme, _)) = site.split_once("://") else {
        if args.same_as.is_some() {
            refuse!(
                "--same-as holds an upload against a directory: name the upload's gopher:// URL \
                 too, or compare two directories with `diff -r`"
            );
        }
        return Ok(walker.check_directory(place)?);
    };
    if ["gemini", "http", "https", "file"].contains(&scheme.to_ascii_lowercase().as_str()) {
        refuse!(
            "verify walks only gopher:// URLs: for {site}, run `warren verify DIR` on the site's \
             directory, here or on the server"
        );
    }
    match site.parse::<Url>() {
        Ok(url) => Ok(walker.check_url(&url)?),
        Err(error) => refuse!("{site}: {error}"),
    }
}

fn report(place: &Path, verdict: &Verdict, args: &Args) -> anyhow::Result<()> {
    if verdict.unchecked > 0 {
        let pages = count(verdict.unchecked, "page");
        console::note(format_args!(
            "the pages tell too little of the maze to check what {pages} show of it; --maze FILE would"
        ));
    }
    let mut lines: Vec<String> = verdict.faults.iter().map(ToString::to_string).collect();
    if lines.is_empty() {
        let pages = count(verdict.pages, "page");
        let same = match &args.same_as {
            Some(directory) => format!(" and is the build in {}", directory.display()),
            None => String::new(),
        };
        lines.push(format!("{} is whole{same}: {pages}, no faults.", place.display()));
    }
    console::print(lines.join("\n") + "\n")
}
