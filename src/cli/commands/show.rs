//! `warren show`

use warren::draw;

use crate::cli::args::{MazeArgs, PathKind};
use crate::cli::console;
use crate::cli::maze_source::MazeSource;
use crate::cli::terminal::{self, Palette, animation};

/// Draw the maze in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Mark this path: s at its start, t at its end, and arrows between
    #[arg(long, value_name = "PATH", ignore_case = true, num_args = 0..=1, default_missing_value = "solution")]
    path: Option<PathKind>,

    /// First play the carving and the search; any key skips
    #[arg(long)]
    animate: bool,

    #[command(flatten)]
    maze: MazeArgs,
}

const EXAMPLES: &str = "\
Examples:
  warren show --seed acorn --path solution
  warren show --algorithm wilson --animate
  warren show --config config.txt";

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    let source = MazeSource::new(&args.maze)?;
    let animate = args.animate && terminal::is_present();
    if args.animate && !animate {
        console::tell("note", "--animate needs a terminal, so this is only its last frame");
    }
    let (maze, carving) =
        if animate { source.make_with_carving()? } else { (source.make()?, None) };
    source.save(&maze)?;
    let route = args.path.or(args.animate.then_some(PathKind::Solution)).map(|path| path.of(&maze));
    source.tell_seed(&maze);
    if let Some(route) = route.as_ref().filter(|_| animate) {
        animation::play(&maze, carving, route)?;
    }
    console::print(Palette::for_stdout().paint(&draw::text(&maze, route.as_ref())))
}
