//! `warren show`

use std::collections::HashSet;

use warren::Setting;
use warren::draw::{self, Map, Mark, Style};
use warren::internal::{count, in_fives};
use warren::maze::{Cell, Route};
use warren::puzzle::{Board, Puzzle};
use warren::site::Options;

use super::summary;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, PuzzleSource, Series};
use crate::cli::settings::values::PathKind;
use crate::cli::terminal::{self, Palette, animation};

/// Draw the maze in the terminal, with its figures
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Mark this path: s at its start, t at its end, and arrows between
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    /// First play the carving and the search, or a puzzle's solution; any key skips
    #[arg(long, conflicts_with = Setting::Count.name())]
    animate: bool,

    /// Add rulers, mark the cells that can take words, and list where a level's words land
    #[arg(long)]
    annotate: bool,
}

const EXAMPLES: &str = "\
Examples:
  warren show --seed acorn --path solution
  warren show --rules chase --animate
  warren show --maze cellar.txt
  warren show --level 2 --count 6
  warren show --level 2 --annotate";

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let source = invocation.level_to_review()?;
    let path = if args.animate { args.path.or(Some(PathKind::Solution)) } else { args.path };
    source.check_path(path)?;
    if args.annotate && source.size().area() > Options::MAX_CELLS {
        refuse!(
            "--annotate is for a site's maze, which has at most {} cells, and {} \
             has more: drop it, or make the maze smaller",
            Options::MAX_CELLS,
            source.size()
        );
    }
    let animate = args.animate && terminal::is_present();
    if args.animate && !animate {
        console::note("--animate needs a terminal, so this is only its last frame");
    }
    if animate && console::is_dumb() {
        refuse!(
            "--animate needs a terminal that can move its cursor, and TERM is dumb or not set: \
             set TERM, or use --path in place of --animate"
        );
    }
    source.tell_reading();
    let carved = if animate && source.count == 1 { source.carve()? } else { None };
    let (puzzles, mut carving) = match carved {
        Some((puzzle, carving)) => (vec![puzzle], Some(carving)),
        None => (Series::make(&source)?, None),
    };
    source.save(&puzzles[0])?;
    let offers_seeds = source.count > 1 || invocation.names_a_count() || invocation.names_a_level();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let route = path.map(|path| path.of(puzzle));
        if !offers_seeds {
            source.tell_seed(puzzle.maze());
        }
        if animate
            && index == 0
            && let Some(route) = &route
        {
            animation::play(puzzle, carving.take(), route, source.style(puzzle))?;
        }
        if index > 0 {
            console::print("\n")?;
        }
        print_map(args, &source, puzzle, route.as_ref())?;
        let mut lines = vec![summary::figures(puzzle)];
        lines.extend(summary::review(puzzle, source.plan.maze.difficulty));
        if offers_seeds {
            lines.extend(summary::seed_line(puzzle.maze()));
        }
        console::print(lines.join("\n") + "\n")?;
    }
    Ok(())
}

/// Prints the map, and the words that explain its marks.
fn print_map(
    args: &Args,
    source: &PuzzleSource,
    puzzle: &Puzzle,
    route: Option<&Route>,
) -> anyhow::Result<()> {
    let (style, palette) = (source.style(puzzle), Palette::for_stdout());
    if args.annotate {
        let (board, options) = (puzzle.board(), source.options()?);
        let with_pages = options.cells_for_words(puzzle);
        console::print(palette.paint(&annotated_map(&board, &with_pages, style, route)))?;
        console::print(legend(&board, &with_pages) + &list_words(puzzle, &options, &with_pages))?;
    } else {
        console::print(palette.paint(&draw::text_in(style, &puzzle.board(), route)))?;
    }
    // A puzzle's solution crosses itself and may wait, so arrows alone do not tell it.
    if route.is_some() && !puzzle.board().is_plain() {
        let solution = puzzle.solve();
        let moves = count(solution.len() as u64, "move");
        let words = format!("{moves}: {}", in_fives(&solution));
        console::print(textwrap::fill(&words, 79) + "\n")?;
    }
    Ok(())
}

/// `with_pages` are the cells that can take words.
fn annotated_map(
    board: &Board<'_>,
    with_pages: &HashSet<Cell>,
    style: Style,
    route: Option<&Route>,
) -> String {
    let mut map = Map::whole(board.grid()).with_style(style);
    map.extend(with_pages.iter().map(|&cell| (cell, Mark::Searched)));
    match route {
        Some(route) => map.extend(Mark::along(route)),
        None => map.extend([(board.entry(), Mark::Start), (board.exit(), Mark::Finish)]),
    }
    map.extend(Mark::pieces(board, board.start()));
    map.to_text_with_rulers()
}

/// A letter hides its cell's mark, so those whose cells would lack one are named.
fn legend(board: &Board<'_>, with_pages: &HashSet<Cell>) -> String {
    let mut pageless = Vec::new();
    for (cell, piece) in Mark::pieces(board, board.start()) {
        if !with_pages.contains(&cell) {
            pageless.push(piece.symbol().to_string());
        }
    }
    let legend = "A cell is X,Y: across, then down. Those with o or a letter can take words";
    if pageless.is_empty() {
        format!("{legend}.\n")
    } else {
        format!("{legend},\nexcept those of {}.\n", pageless.join(", "))
    }
}

/// A line for each room and each find, which says where its words land.
fn list_words(puzzle: &Puzzle, options: &Options, with_pages: &HashSet<Cell>) -> String {
    let mut list = String::new();
    let mut rooms: Vec<(&Cell, &String)> = options.rooms.iter().collect();
    rooms.sort_by_key(|&(cell, _)| cell);
    for (cell, words) in rooms {
        let fate = if with_pages.contains(cell) { "" } else { " has no page" };
        list += &entry(&format!("room {cell}{fate}"), words);
    }
    let cells = options.cells_of_finds(puzzle);
    for (index, words) in options.finds.iter().enumerate() {
        let fate = match cells.get(index) {
            Some(cell) => format!("at {cell}"),
            None => "has no dead end".to_owned(),
        };
        list += &entry(&format!("find {} {fate}", index + 1), words);
    }
    list
}

fn entry(place: &str, words: &str) -> String {
    format!("  {place:24}{}\n", console::printable(&console::excerpt(words)))
}
