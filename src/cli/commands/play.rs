//! `warren play`

use crate::cli::args::MazeArgs;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::maze_source::MazeSource;
use crate::cli::terminal::game::{Action, Game};
use crate::cli::terminal::{self, Input, Screen};

/// Play the maze in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    maze: MazeArgs,
}

const EXAMPLES: &str = "\
Examples:
  warren play
  warren play --size 60x40 --difficulty hard";

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    if !terminal::is_present() {
        refuse!("play needs a terminal for its input and output; in a pipe, use `warren show`");
    }
    let source = MazeSource::new(&args.maze)?;
    let maze = source.make()?;
    source.save(&maze)?;
    let mut game = Game::new(maze, source.recipe_for_more());
    let mut screen = Screen::open()?;
    loop {
        screen.draw(&game.frame(Screen::extent()))?;
        match screen.wait(None)? {
            Some(Input::Key(key)) => match Action::for_key(key) {
                Some(Action::Quit) => break,
                Some(action) => game.act(action),
                None => {}
            },
            Some(Input::Interrupt) => break,
            Some(Input::Resize) | None => {}
        }
    }
    drop(screen);
    source.tell_seed(game.maze());
    game.victory().map_or(Ok(()), |victory| console::print(victory + "\n"))?;
    console::pass_on_signal();
    Ok(())
}
