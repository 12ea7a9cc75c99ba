//! `warren export`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;
use warren::draw;
use warren::maze::{Maze, Route};

use crate::cli::args::values::path;
use crate::cli::args::{MazeArgs, PathKind};
use crate::cli::failure::refuse;
use crate::cli::json::{self, Object};
use crate::cli::maze_source::MazeSource;
use crate::cli::{console, files};

/// Write the maze as hex, text, JSON or a picture
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// The format [default: by the file's extension, or else hex]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<Format>,

    /// Save to this file instead of printing
    #[arg(short, long, value_name = "FILE", alias = "out", value_parser = path())]
    output: Option<PathBuf>,

    /// Draw this path too
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    #[command(flatten)]
    maze: MazeArgs,
}

const EXAMPLES: &str = "\
Examples:
  warren export --seed acorn --format hex
  warren export --size 40x28 --difficulty hard --path solution -o maze.png";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Hex,
    Text,
    Json,
    Svg,
    Png,
}

impl Format {
    /// Hex mazes are usually saved as `.txt`.
    fn for_file(path: Option<&Path>) -> anyhow::Result<Self> {
        let extension =
            path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        match Self::from_str(&extension, true) {
            Ok(format) => Ok(format),
            Err(_) if matches!(extension.as_str(), "" | "txt") => Ok(Self::Hex),
            Err(_) => {
                refuse!("no format is called {extension}: add --format hex, text, json, svg or png")
            }
        }
    }
}

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    let format = args.format.map_or_else(|| Format::for_file(args.output.as_deref()), Ok)?;
    if format == Format::Hex && args.path.is_some_and(|path| path != PathKind::Solution) {
        refuse!(
            "--format hex and this --path cannot both hold: hex records the solution; use --ends to make that path the solution"
        );
    }
    match &args.output {
        Some(output) => {
            let MazeArgs { config, mask, maze, maze_file, .. } = &args.maze;
            files::check_target(
                output,
                config
                    .iter()
                    .chain(mask)
                    .chain(maze.iter().chain(maze_file).filter(|_| format != Format::Hex)),
            )?;
        }
        None if format == Format::Png && io::stdout().is_terminal() => {
            refuse!("a PNG would garble the terminal: add -o FILE, or redirect the output");
        }
        None => {}
    }
    let source = MazeSource::new(&args.maze)?;
    let maze = source.make()?;
    source.tell_seed(&maze);
    source.save(&maze)?;

    let route = args.path.map(|path| path.of(&maze));
    let content = match format {
        Format::Hex => maze.to_hex().into_bytes(),
        Format::Text => draw::text(&maze, route.as_ref()).into_bytes(),
        Format::Json => as_json(&maze, route.as_ref()).into_bytes(),
        Format::Svg => draw::svg(&maze, route.as_ref()).into_bytes(),
        Format::Png => draw::png(&maze, route.as_ref())?,
    };
    match &args.output {
        Some(output) => files::save(output, &content),
        None => console::print(content),
    }
}

fn as_json(maze: &Maze, route: Option<&Route>) -> String {
    let hex = maze.to_hex();
    let walls: Vec<&str> = hex.lines().take_while(|row| !row.is_empty()).collect();
    let path = route.map(|route| json!({ "start": json::cell(route.start()), "end": json::cell(route.end()), "moves": route.to_string() }));
    Object::default()
        .with(json::maze(maze))
        .with(json!({ "walls": walls, "path": path }))
        .into_line()
}
