//! `warren verify`

use std::cell::LazyCell;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::bail;
use warren::Setting;
use warren::gopher::Url;
use warren::internal::count;
use warren::maze::Marks;
use warren::puzzle::{Board, Puzzle};
use warren::site::{Verdict, Walker};

use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::inputs::ReadPuzzle;
use crate::cli::invocation::{Invocation, Series, Unique};
use crate::cli::settings::Layer;
use crate::cli::settings::command_line::path;
use crate::cli::settings::values::whole;
use crate::cli::{files, inputs};

/// Prove that a site is a whole maze, on disk or through its daemon
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive: its directory, or its gopher:// URL [default: out]
    #[arg(value_name = "DIR|URL")]
    site: Option<PathBuf>,

    /// Also prove that the site, or its first level, is this maze or drawn puzzle
    #[arg(long, value_name = "FILE", value_parser = path())]
    maze: Option<PathBuf>,

    /// What the characters of --maze mean, as for build
    #[arg(long, value_name = "LIST", requires = "maze")]
    marks: Option<Marks>,

    /// With a URL, also prove that the server has exactly the pages of this directory
    #[arg(long, value_name = "DIR", value_parser = path())]
    same_as: Option<PathBuf>,

    /// The most requests a second to a daemon
    #[arg(long, value_name = "N", default_value_t = Walker::DEFAULT_RATE)]
    #[arg(value_parser = |text: &str| whole::<NonZeroU32>(text, 1..=u32::MAX.into()))]
    rate: NonZeroU32,
}

const EXAMPLES: &str = "\
Examples:
  warren verify out
  warren verify 'gopher://example.org/1/~ada/maze' --same-as out";

pub(super) fn run(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    let (places, invocation) = if let Some(site) = &args.site {
        (vec![site.clone()], None)
    } else {
        let invocation = Invocation::read(typed)?;
        (invocation.directories.clone(), Some(invocation))
    };
    let mazes = match &args.maze {
        Some(path) => inputs::puzzles_by_any_rules(path, args.marks.clone().unwrap_or_default())?,
        None => Vec::new(),
    };
    // Most sites prove themselves, and need not wait for a search or mind a broken project.
    let project = LazyCell::new(|| {
        ProjectPuzzles::make(invocation, typed).unwrap_or_else(|error| {
            console::warn(format_args!("cannot use the project's puzzles: {error:#}"));
            None
        })
    });
    let mut failures = Vec::new();
    for place in places {
        let verdict = check(&place, &mazes, &project, args)?;
        report(&place, &verdict, args)?;
        if !verdict.faults.is_empty() {
            let faults = count(verdict.faults.len() as u64, "fault");
            failures.push(format!("{} has {faults}", place.display()));
        }
    }
    if failures.is_empty() { Ok(()) } else { bail!("{}", failures.join("; ")) }
}

/// Walks a site, and if its pages hide a level's board, walks it again with the project's puzzles.
fn check(
    place: &Path,
    mazes: &[ReadPuzzle],
    project: &LazyCell<Option<ProjectPuzzles>, impl FnOnce() -> Option<ProjectPuzzles>>,
    args: &Args,
) -> anyhow::Result<Verdict> {
    let reporter = Reporter::new();
    let mut walker = Walker::new().with_rate(args.rate).with_progress(&reporter);
    if let Some(directory) = &args.same_as {
        walker = walker.same_as(directory);
    }
    let (mut verdict, maze) = walk_against(mazes, walker, place, args)?;
    let mut advice = if verdict.is_archive {
        "to check them, verify such a day by itself, with a --maze that has its pieces drawn"
    } else {
        "to check them, give the --project that built it, or a --maze with its pieces drawn"
    }
    .to_owned();
    if verdict.without_board > 0
        && verdict.faults.is_empty()
        && !verdict.is_archive
        && let Some(project) = &**project
    {
        let boards: Vec<Board<'_>> = project.puzzles.iter().map(Puzzle::board).collect();
        let second = walk(walker.against(&boards), place, args)?;
        let file = project.file.display();
        if second.faults.is_empty() {
            verdict = second;
        } else if second.pages == verdict.pages && project.is_to_be_believed(place, &verdict)? {
            console::note(format_args!(
                "these faults are against the puzzles of {file}: if that has changed since the \
                 build, use --no-project"
            ));
            verdict = second;
        } else {
            advice = format!("the site does not have the puzzles that {file} now gives");
        }
    }
    drop(reporter);
    if let Some(ReadPuzzle { reading: Some(reading), .. }) = maze {
        console::note(reading);
    }
    if verdict.without_board > 0 {
        let pages = count(verdict.without_board, "page");
        let advice = if verdict.faults.is_empty() { &advice } else { "fix its faults first" };
        console::note(format_args!(
            "the site tells too little of its maze to check the moves and the pictures of {pages} \
             against it; {advice}"
        ));
    }
    if verdict.unchecked > verdict.without_board {
        let pages = count(verdict.unchecked - verdict.without_board, "page");
        console::note(format_args!(
            "the pictures of {pages} were drawn by an older Warren, and were not checked; a rebuild \
             draws them anew"
        ));
    }
    Ok(verdict)
}

/// Walks a site against the first of the puzzles of `--maze` that it fits, or if none, the first.
/// A puzzle of another size is found out before any page is walked.
fn walk_against<'a>(
    mazes: &'a [ReadPuzzle],
    walker: Walker<'_>,
    place: &Path,
    args: &Args,
) -> anyhow::Result<(Verdict, Option<&'a ReadPuzzle>)> {
    let mut first_misfit = None;
    for maze in mazes {
        let verdict = walk(walker.against(&[maze.puzzle.board()]), place, args)?;
        if verdict.pages > 0 {
            return Ok((verdict, Some(maze)));
        }
        first_misfit.get_or_insert((verdict, Some(maze)));
    }
    match first_misfit {
        Some(misfit) => Ok(misfit),
        None => Ok((walk(walker, place, args)?, None)),
    }
}

/// What a project can tell of a site whose own pages tell too little.
struct ProjectPuzzles {
    file: PathBuf,
    is_named: bool,
    outputs: Vec<PathBuf>,
    /// Those of its first levels, up to one that has no seed.
    puzzles: Vec<Puzzle>,
}

impl ProjectPuzzles {
    /// `None` if there is no project of a site, or it would not make even its first level again.
    fn make(read: Option<Invocation>, typed: &Layer) -> anyhow::Result<Option<Self>> {
        let invocation = match read {
            Some(invocation) => invocation,
            None => Invocation::read(typed)?,
        };
        let file = invocation.project_file().filter(|_| !invocation.is_of_an_archive());
        let Some(file) = file else { return Ok(None) };
        let sources = invocation.levels()?;
        let repeatable = sources.iter().take_while(|source| source.is_repeatable()).count();
        let mut puzzles = Vec::new();
        for series in Series::make_all(&sources[..repeatable], Unique::InItsLevel)? {
            series.source.tell_reading();
            puzzles.extend(series.puzzles);
        }
        if puzzles.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            file: file.to_owned(),
            is_named: typed.has(Setting::Project),
            outputs: invocation.directories.clone(),
            puzzles,
        }))
    }

    /// Whether a site that disagrees with it is at fault. It is not if it may be another project's site,
    /// or if it is unedited, in which case the project has changed since the build.
    fn is_to_be_believed(&self, place: &Path, verdict: &Verdict) -> anyhow::Result<bool> {
        if scheme_of(place).is_some() {
            return Ok(self.is_named);
        }
        let mut is_its_own = self.is_named;
        for output in &self.outputs {
            is_its_own |= files::resolve(output)? == files::resolve(place)?;
        }
        Ok(is_its_own && verdict.is_edited)
    }
}

/// `None` for a directory.
fn scheme_of(place: &Path) -> Option<String> {
    Some(place.to_string_lossy().split_once("://")?.0.to_ascii_lowercase())
}

fn walk(walker: Walker<'_>, place: &Path, args: &Args) -> anyhow::Result<Verdict> {
    let site = place.to_string_lossy();
    let Some(scheme) = scheme_of(place) else {
        if args.same_as.is_some() {
            refuse!(
                "--same-as compares an upload with a directory: name the upload's gopher:// URL \
                 too, or compare two directories with `diff -r`"
            );
        }
        return Ok(walker.check_directory(place)?);
    };
    if ["gemini", "http", "https", "file"].contains(&scheme.as_str()) {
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
    if !verdict.faults.is_empty() {
        let faults: Vec<String> = verdict.faults.iter().map(ToString::to_string).collect();
        return console::print(faults.join("\n") + "\n");
    }
    let (finding, caveat) = match verdict.unchecked {
        0 => ("is whole", String::new()),
        unchecked => ("has sound links", format!(", but {unchecked} not checked in full")),
    };
    let same_as = match &args.same_as {
        Some(directory) => format!(" and is the build in {}", directory.display()),
        None => String::new(),
    };
    let (place, pages) = (place.display(), count(verdict.pages, "page"));
    console::print(format!("{place} {finding}{same_as}: {pages}, no faults{caveat}.\n"))
}
