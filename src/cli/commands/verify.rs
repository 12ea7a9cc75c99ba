//! `warren verify`

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::bail;
use warren::gopher::Url;
use warren::site::Walker;

use crate::cli::args::values::{path, whole};
use crate::cli::console::{self, Reporter, count};
use crate::cli::failure::BadInput;
use crate::cli::maze_source;

/// Prove that a site is a whole maze, on disk or through its daemon
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A site or a daily archive: its directory, or its gopher:// URL
    #[arg(value_name = "DIR|URL", default_value = "out")]
    site: PathBuf,

    /// Also prove that the site is this hex maze's
    #[arg(long, value_name = "FILE", value_parser = path())]
    maze: Option<PathBuf>,

    /// The most requests a second to a daemon
    #[arg(long, value_name = "N", default_value_t = Walker::DEFAULT_RATE, value_parser = whole::<NonZeroU32>(1..=u32::MAX.into()))]
    rate: NonZeroU32,
}

const EXAMPLES: &str = "\
Examples:
  warren verify out
  warren verify 'gopher://example.org/1/~ada/maze'";

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    let maze = args.maze.as_deref().map(maze_source::read_maze).transpose()?;
    let reporter = Reporter::new();
    let walker = Walker::new().with_rate(args.rate).with_progress(&reporter);
    let walker = maze.as_ref().map_or(walker, |maze| walker.against(maze));
    let site = args.site.to_string_lossy();
    let verdict = if site.contains("://") {
        walker.check_url(
            &site.parse::<Url>().map_err(|error| BadInput(format!("{site}: {error}")))?,
        )?
    } else {
        walker.check_directory(&args.site)?
    };
    drop(reporter);

    if verdict.unchecked > 0 {
        let pictures = count(verdict.unchecked, "page");
        console::tell(
            "note",
            format_args!(
                "the pages tell too little of the maze to check what {pictures} show of it; --maze FILE would"
            ),
        );
    }
    if verdict.faults.is_empty() {
        return console::print(format!(
            "{site} is whole: {}, no faults.\n",
            count(verdict.pages, "page")
        ));
    }
    console::print(
        verdict
            .faults
            .iter()
            .flat_map(|fault| [fault.to_string(), "\n".to_owned()])
            .collect::<String>(),
    )?;
    bail!("{site} has {}", count(verdict.faults.len() as u64, "fault"))
}
