//! `warren export`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use warren::draw::{self, Paper, Picture, PictureError};
use warren::maze::Route;
use warren::puzzle::Puzzle;

use crate::cli::args::values::path;
use crate::cli::args::{CountArgs, PathKind};
use crate::cli::failure::{BadInput, refuse};
use crate::cli::invocation::{Invocation, PuzzleSource};
use crate::cli::json::{self, Object};
use crate::cli::{console, files};

/// Write the maze as hex, text, JSON or a picture
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The format [default: by the file's extension, or else hex]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<ExportFormat>,

    /// Save to this file, replacing it, instead of printing
    #[arg(short, long, value_name = "FILE", alias = "out", value_parser = path())]
    output: Option<PathBuf>,

    /// Draw this path too
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    /// Leave gaps in a picture's outer wall, at ends that lie on it
    #[arg(long)]
    openings: bool,

    /// Write this above a picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Fit a picture to a page, with margins
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = paper())]
    paper: Option<Paper>,

    #[command(flatten)]
    candidates: CountArgs,
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    let names = Paper::ALL.iter().map(|paper| paper.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Paper>())
}

const EXAMPLES: &str = "\
Examples:
  warren export --seed acorn --format hex
  warren export --size 40x28 --difficulty hard --path solution -o maze.png
  warren export --openings --title 'The Cellar' --paper a4 -o maze.svg";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ExportFormat {
    Hex,
    Text,
    Json,
    Svg,
    Png,
}

impl ExportFormat {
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

impl Args {
    /// The format, if it can show all that is asked for.
    fn checked_format(&self) -> anyhow::Result<ExportFormat> {
        let format = match self.format {
            Some(format) => format,
            None => ExportFormat::for_file(self.output.as_deref())?,
        };
        if format == ExportFormat::Hex && self.path.is_some_and(|path| path != PathKind::Solution) {
            refuse!(
                "--format hex and this --path cannot both hold: hex records the solution; use --ends to make that path the solution"
            );
        }
        let is_picture = matches!(format, ExportFormat::Svg | ExportFormat::Png);
        if is_picture && self.candidates.count.is_some_and(|count| count.get() > 1) {
            refuse!("a picture holds one maze: drop --count, or add --format hex, text or json");
        }
        for (option, is_given) in [
            ("--openings", self.openings),
            ("--title", self.title.is_some()),
            ("--paper", self.paper.is_some()),
        ] {
            if is_given && !is_picture {
                refuse!("{option} is for pictures: drop it, or add --format svg or png");
            }
        }
        Ok(format)
    }

    fn content(
        &self,
        format: ExportFormat,
        source: &PuzzleSource,
        puzzle: &Puzzle,
        route: Option<&Route>,
    ) -> anyhow::Result<Vec<u8>> {
        Ok(match format {
            ExportFormat::Hex => puzzle.maze().to_hex().into_bytes(),
            ExportFormat::Text => {
                draw::text_in(source.style(puzzle), &puzzle.board(), route).into_bytes()
            }
            ExportFormat::Json => as_json(puzzle, self.path, route).into_bytes(),
            ExportFormat::Svg => self.picture(puzzle, route)?.to_svg().into_bytes(),
            ExportFormat::Png => self.picture(puzzle, route)?.to_png().map_err(classify)?,
        })
    }

    fn picture<'a>(
        &self,
        puzzle: &'a Puzzle,
        route: Option<&'a Route>,
    ) -> anyhow::Result<Picture<'a>> {
        let mut picture = Picture::of(puzzle.board()).with_route(route);
        if let Some(title) = &self.title {
            picture = picture.with_title(title).map_err(classify)?;
        }
        if let Some(paper) = self.paper {
            picture = picture.with_paper(paper);
        }
        if self.openings {
            for (end, cell) in picture.inner_ends() {
                console::warn(format_args!(
                    "the {end} {cell} is not on the outer wall, so it gets no opening"
                ));
            }
            picture = picture.with_openings();
        }
        Ok(picture)
    }
}

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let format = args.checked_format()?;
    let source = invocation.level()?;
    if format == ExportFormat::Hex {
        source.check_fits_hex("--format hex")?;
    }
    source.check_path(args.path)?;
    match &args.output {
        Some(output) if format == ExportFormat::Hex => source.check_hex_target(output)?,
        Some(output) => source.check_target(output)?,
        None if format == ExportFormat::Png && io::stdout().is_terminal() => {
            refuse!("a PNG would garble the terminal: add -o FILE, or redirect the output");
        }
        None => {}
    }
    let puzzles = source.make_candidates(args.candidates.count)?;
    let (mut content, mut secret) = (Vec::new(), None);
    for (puzzle, number) in puzzles.iter().zip(1..) {
        // JSON has an object a line, and an empty line parts the others.
        if number > 1 && format != ExportFormat::Json {
            content.push(b'\n');
        }
        let route = args.path.map(|path| path.of(puzzle));
        content.extend(args.content(format, &source, puzzle, route.as_ref())?);
        // Only a saved file can lie in a site, and looking for a secret may solve the maze again.
        if args.output.is_some() && secret.is_none() {
            secret = secret_in(format, args.path, puzzle, route.as_ref());
        }
        match puzzle.maze().seed() {
            Some(seed) if puzzles.len() > 1 => console::tell(&format!("seed {number}"), seed),
            _ => source.tell_seed(puzzle.maze()),
        }
    }
    source.save(&puzzles[0])?;
    let Some(output) = &args.output else { return console::print(content) };
    if let Some(secret) = secret {
        source.guard().warn_if_served(output, secret);
    }
    files::save(output, &content)
}

/// What an export has that players are not to see.
fn secret_in(
    format: ExportFormat,
    kind: Option<PathKind>,
    puzzle: &Puzzle,
    route: Option<&Route>,
) -> Option<&'static str> {
    match format {
        ExportFormat::Json if puzzle.maze().seed().is_some() => Some("the seed and the solution"),
        ExportFormat::Json | ExportFormat::Hex => Some("the solution"),
        _ if kind == Some(PathKind::Solution) => Some("the solution"),
        // With `--ends longest`, another path is the solution too.
        _ if route.is_some_and(|route| *route == puzzle.route()) => Some("the solution"),
        _ => None,
    }
}

/// Unless the encoder failed, it is the request that is at fault.
fn classify(error: PictureError) -> anyhow::Error {
    match error {
        PictureError::Encoder(error) => error.into(),
        error => BadInput(error.to_string()).into(),
    }
}

fn as_json(puzzle: &Puzzle, kind: Option<PathKind>, route: Option<&Route>) -> String {
    let hex = puzzle.maze().to_hex();
    let walls: Vec<&str> = hex.lines().take_while(|row| !row.is_empty()).collect();
    let figures = json::puzzle(puzzle);
    let path = route.map(|route| {
        // A route has a step a cell, but a puzzle's move may be a slide or a wait.
        let moves = match kind {
            Some(PathKind::Solution) => figures["solution"].clone(),
            _ => route.to_string().into(),
        };
        json!({ "start": json::cell(route.start()), "end": json::cell(route.end()), "moves": moves })
    });
    Object::default().with(figures).with(json!({ "walls": walls, "path": path })).into_line()
}
