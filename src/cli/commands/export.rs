//! `warren export`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::ValueEnum;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use warren::draw::{self, Booklet, Paper, PerPage, Picture};
use warren::maze::{Route, Size};
use warren::puzzle::{Puzzle, Rules};

use super::book;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, PuzzleSource, Series, Unique};
use crate::cli::settings::command_line::{Offering, path};
use crate::cli::settings::values::PathKind;
use crate::cli::{console, files, inputs, json};

/// Write the maze as hex, text, JSON, a picture or a booklet
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The format [default: by the file's extension, or else hex]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<ExportFormat>,

    /// Save to this file; a picture, JSON or hex replaces one of its own format
    #[arg(short, long, value_name = "FILE", alias = "out", value_parser = path())]
    output: Option<PathBuf>,

    /// Replace any other file too
    #[arg(long, requires = "output", hide_short_help = true)]
    force: bool,

    /// Draw this path too
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    /// Leave gaps in a picture's outer wall, at ends that lie on it
    #[arg(long, hide_short_help = true)]
    openings: bool,

    /// Write this above a picture, or on the cover of a PDF [default for a PDF: the project's]
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    title: Option<String>,

    /// Fit it to a page: a4, a5, letter, or a size such as 6x9in [default for a PDF: a4]
    #[arg(long, value_name = "SIZE", value_parser = Offering(Paper::NAMES, Paper::from_str), hide_possible_values = true)]
    paper: Option<Paper>,

    /// Put this many puzzles on each sheet of a PDF [default: 1]
    #[arg(long, value_name = "N", value_parser = Offering(PerPage::NAMES, PerPage::from_str))]
    per_page: Option<PerPage>,

    /// Leave the answers out of a PDF
    #[arg(long, hide_short_help = true)]
    no_answers: bool,
}

const EXAMPLES: &str = "\
Examples:
  warren export --seed acorn --format hex
  warren export --size 40x28 --difficulty hard --path solution -o maze.png
  warren export --openings --title 'The Cellar' --paper a4 -o maze.svg
  warren export --rules chase --count 12 --per-page 4 -o book.pdf";

/// An SVG takes some 20 bytes a cell, and more with its path.
const MOST_SVG_CELLS: u32 = 4_000_000;
/// The margins of a longer strip would take more pixels than the largest square maze does.
const LONGEST_PNG_SIDE: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ExportFormat {
    Hex,
    Text,
    Json,
    Svg,
    Png,
    Pdf,
}

impl ExportFormat {
    /// Hex mazes are usually saved as `.txt`.
    fn for_file(path: Option<&Path>) -> anyhow::Result<Self> {
        let extension =
            path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        if matches!(extension.as_str(), "" | "txt") {
            return Ok(Self::Hex);
        }
        let Ok(format) = Self::from_str(&extension, true) else {
            refuse!(
                "no format is called {extension}: add --format hex, text, json, svg, png or pdf"
            )
        };
        Ok(format)
    }

    /// Whether a file is of this format, and so is likely an earlier export. A drawing never counts,
    /// since people change those by hand.
    fn is_that_of(self, file: &[u8]) -> bool {
        match self {
            Self::Text => false,
            Self::Hex => files::is_shaped_like_hex(file),
            Self::Json => {
                // Raw values take no memory, however large the file.
                let mut values =
                    serde_json::Deserializer::from_slice(file).into_iter::<&RawValue>();
                values.all(|value| value.is_ok_and(|value| value.get().starts_with('{')))
            }
            Self::Svg => {
                let start = String::from_utf8_lossy(&file[..file.len().min(4096)]);
                let mut tags = start.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
                start.starts_with('<') && tags.next().is_some_and(|tag| tag.starts_with("svg"))
            }
            Self::Png => file.starts_with(inputs::PNG),
            Self::Pdf => file.starts_with(inputs::PDF),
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
        let is_pdf = format == ExportFormat::Pdf;
        if is_pdf && self.path.is_some_and(|path| path != PathKind::Solution || self.no_answers) {
            refuse!(
                "a PDF shows a path only in its answers: drop --path, or add --format svg or png"
            );
        }
        for (option, is_given) in [
            ("--openings", self.openings),
            ("--title", self.title.is_some()),
            ("--paper", self.paper.is_some()),
        ] {
            if is_given && !is_picture && !is_pdf {
                refuse!("{option} is for pictures: drop it, or add --format svg, png or pdf");
            }
        }
        for (option, is_given) in
            [("--per-page", self.per_page.is_some()), ("--no-answers", self.no_answers)]
        {
            if is_given && !is_pdf {
                refuse!("{option} is for booklets: drop it, or add --format pdf");
            }
        }
        Ok(format)
    }

    /// Refuses a file that cannot be saved or printed, before any work is done.
    fn check_output(&self, format: ExportFormat, source: &PuzzleSource) -> anyhow::Result<()> {
        if format == ExportFormat::Hex {
            source.check_fits_hex("--format hex")?;
        }
        if matches!(format, ExportFormat::Svg | ExportFormat::Png) && source.count > 1 {
            refuse!(
                "a picture holds one maze: give --count 1, or add --format pdf, hex, text or json"
            );
        }
        source.check_path(self.path)?;
        let is_binary = matches!(format, ExportFormat::Png | ExportFormat::Pdf);
        match &self.output {
            Some(output) if format == ExportFormat::Hex => source.check_hex_target(output),
            Some(output) => source.check_target(output),
            None if is_binary && io::stdout().is_terminal() => {
                let name = format!("{format:?}").to_uppercase();
                refuse!("a {name} would garble the terminal: add -o FILE, or redirect the output")
            }
            None => Ok(()),
        }
    }

    /// A booklet with no puzzles yet.
    fn blank_booklet<'a>(&self, invocation: &Invocation) -> Booklet<'a> {
        let mut booklet = Booklet::default();
        let project_title = invocation.project_title().map(String::from);
        booklet.title = self.title.clone().or(project_title).unwrap_or_default();
        booklet.paper = self.paper.unwrap_or_default();
        booklet.per_page = self.per_page.unwrap_or_default();
        booklet.no_answers = self.no_answers;
        booklet
    }

    fn content(
        &self,
        format: ExportFormat,
        sources: &[PuzzleSource],
        mazes: &[Exported<'_>],
        invocation: &Invocation,
    ) -> anyhow::Result<Vec<u8>> {
        let Exported { puzzle: first, route, .. } = &mazes[0];
        let text = match format {
            ExportFormat::Hex => mazes.iter().map(Exported::to_hex).collect::<Vec<_>>().join("\n"),
            ExportFormat::Text => {
                mazes.iter().map(Exported::to_text).collect::<Vec<_>>().join("\n")
            }
            ExportFormat::Json => mazes.iter().map(|maze| maze.to_json(self.path)).collect(),
            ExportFormat::Svg => self.picture(first, route.as_ref())?.to_svg(),
            ExportFormat::Png => return Ok(self.picture(first, route.as_ref())?.to_png()?),
            ExportFormat::Pdf => {
                let mut pictures = Vec::new();
                for Exported { source, puzzle, .. } in mazes {
                    pictures.push(self.picture(puzzle, None)?.with_grade(source.grade(puzzle)));
                }
                return book::print(self.blank_booklet(invocation), sources, pictures, invocation);
            }
        };
        Ok(text.into_bytes())
    }

    /// Refuses to put a secret in a site, and to lose a file that may be the user's own work.
    fn check_saving(
        &self,
        format: ExportFormat,
        mazes: &[Exported<'_>],
        content: &[u8],
    ) -> anyhow::Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        if let Some(maze) = mazes.iter().find(|maze| self.tells_the_way(format, maze)) {
            maze.source.guard.check_outside_sites(output, "this export tells the solution, and")?;
        }
        if !self.force
            && let Some(old) = files::to_be_replaced(output)?
            && old != content
            && !format.is_that_of(&old)
        {
            refuse!(
                "{} exists, and may be your own work, so it is not replaced: choose another name, or add --force",
                output.display()
            );
        }
        Ok(())
    }

    fn tells_the_way(&self, format: ExportFormat, maze: &Exported<'_>) -> bool {
        match format {
            ExportFormat::Json | ExportFormat::Hex => true,
            ExportFormat::Pdf => !self.no_answers,
            // With `--ends longest`, another path is the solution too.
            _ => maze.route.as_ref().is_some_and(|route| {
                self.path == Some(PathKind::Solution) || *route == maze.puzzle.route()
            }),
        }
    }

    fn picture<'a>(
        &self,
        puzzle: &'a Puzzle,
        route: Option<&'a Route>,
    ) -> anyhow::Result<Picture<'a>> {
        let mut picture = Picture::of(puzzle.board()).with_route(route);
        if let Some(title) = &self.title {
            picture = picture.with_title(title)?;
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

/// One of the mazes in an export.
struct Exported<'a> {
    source: &'a PuzzleSource,
    puzzle: &'a Puzzle,
    route: Option<Route>,
}

impl Exported<'_> {
    fn to_hex(&self) -> String {
        self.puzzle.maze().to_hex()
    }

    fn to_text(&self) -> String {
        let board = self.puzzle.board();
        let mut text = draw::text_in(self.source.style(self.puzzle), &board, self.route.as_ref());
        // A fox and keys show in the drawing, and ice does not.
        if board.rules() == Rules::Ice {
            text += "rules: ice\n";
        }
        text
    }

    fn to_json(&self, kind: Option<PathKind>) -> String {
        let mut object = json::puzzle(self.puzzle);
        object["walls"] = self.to_hex().lines().take_while(|row| !row.is_empty()).collect();
        object["path"] = Value::Null;
        if let Some(route) = &self.route {
            // A route has a step a cell, but a puzzle's move may be a slide or a wait.
            let moves = match kind {
                Some(PathKind::Solution) => object["solution"].clone(),
                _ => route.to_string().into(),
            };
            let (start, end) = (json::cell(route.start()), json::cell(route.end()));
            object["path"] = json!({ "start": start, "end": end, "moves": moves });
        }
        format!("{object}\n")
    }
}

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let format = args.checked_format()?;
    let is_pdf = format == ExportFormat::Pdf;
    let sources = if is_pdf { book::levels(invocation)? } else { vec![invocation.level()?] };
    for source in &sources {
        args.check_output(format, source)?;
        check_size(format, source.size())?;
        source.tell_reading();
    }
    if is_pdf {
        book::rehearse(args.blank_booklet(invocation), &sources, invocation)?;
    }
    let levels = Series::make_all(&sources, Unique::Throughout)?;
    let mut mazes = Vec::new();
    for Series { source, puzzles } in &levels {
        for puzzle in puzzles {
            mazes.push(Exported { source, puzzle, route: args.path.map(|path| path.of(puzzle)) });
        }
    }
    let content = args.content(format, &sources, &mazes, invocation)?;
    args.check_saving(format, &mazes, &content)?;
    tell_seeds(&levels, invocation);
    for level in &levels {
        level.source.save(level.first())?;
    }
    if is_pdf
        && !args.no_answers
        && let Some(project) = invocation.project_file()
    {
        console::warn(format_args!(
            "the answers give away the site of {}: add --no-answers for a copy that players get",
            project.display()
        ));
    }
    match &args.output {
        Some(output) => files::save(output, &content),
        None => console::print(content),
    }
}

/// Refuses, before any work, a picture that would not fit in memory.
fn check_size(format: ExportFormat, size: Size) -> anyhow::Result<()> {
    if format == ExportFormat::Svg && size.area() > MOST_SVG_CELLS {
        refuse!(
            "an SVG can have at most {MOST_SVG_CELLS} cells, such as 2000x2000, and {size} has more: \
             save a PNG, or make the maze smaller"
        );
    }
    if format == ExportFormat::Png && size.width().max(size.height()) > LONGEST_PNG_SIDE {
        refuse!(
            "a PNG can be at most {LONGEST_PNG_SIDE} cells wide or high, and this maze is {size}: \
             make it smaller"
        );
    }
    Ok(())
}

/// Tells the seed of each maze of a typed `--count`, or else each seed that was drawn, which levels
/// may share.
fn tell_seeds(levels: &[Series<'_>], invocation: &Invocation) {
    if let [only] = levels
        && only.puzzles.len() > 1
        && invocation.names_a_count()
    {
        for (seed, number) in only.puzzles.iter().filter_map(|it| it.maze().seed()).zip(1..) {
            console::tell(&format!("seed {number}"), seed);
        }
        return;
    }
    let mut told = Vec::new();
    for level in levels {
        if let Some(seed) = level.source.unchosen_seed(level.first().maze())
            && !told.contains(&seed)
        {
            console::tell("seed", seed);
            told.push(seed);
        }
    }
}
