//! `warren show`

use warren::draw;
use warren::internal::{count, in_fives};

use crate::cli::args::PathKind;
use crate::cli::console;
use crate::cli::invocation::Invocation;
use crate::cli::terminal::{self, Palette, animation};

/// Draw the maze in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Mark this path: s at its start, t at its end, and arrows between
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    /// First play the carving and the search, or a puzzle's solution; any key skips
    #[arg(long)]
    animate: bool,
}

const EXAMPLES: &str = "\
Examples:
  warren show --seed acorn --path solution
  warren show --algorithm wilson --animate
  warren show --rules chase --animate
  warren show --config config.txt";

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let source = invocation.level()?;
    let path = if args.animate { args.path.or(Some(PathKind::Solution)) } else { args.path };
    source.check_path(path)?;
    let animate = args.animate && terminal::is_present();
    if args.animate && !animate {
        console::note("--animate needs a terminal, so this is only its last frame");
    }
    let (puzzle, carving) =
        if animate { source.make_with_carving()? } else { (source.make()?, None) };
    source.save(&puzzle)?;
    source.tell_seed(puzzle.maze());
    let (board, style) = (puzzle.board(), source.style(&puzzle));
    let route = path.map(|path| path.of(&puzzle));
    if animate && let Some(route) = &route {
        animation::play(&puzzle, carving, route, style)?;
    }
    console::print(Palette::for_stdout().paint(&draw::text_in(style, &board, route.as_ref())))?;
    // A puzzle's solution crosses itself and may wait, so arrows alone do not tell it.
    if route.is_some() && !board.is_plain() {
        let solution = puzzle.solve();
        let moves = count(solution.len() as u64, "move");
        let words = format!("{moves}: {}", in_fives(&solution));
        console::print(textwrap::fill(&words, 79) + "\n")?;
    }
    Ok(())
}
