//! `warren play`

use warren::site::Options;

use super::summary;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, PuzzleSource};
use crate::cli::terminal::game::{Action, LevelContext, Session};
use crate::cli::terminal::{self, Input, Screen};

/// Play the maze in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
Examples:
  warren play
  warren play --rules chase --difficulty easy
  warren play --keys 2 --view fog
  warren play --size 60x40 --difficulty hard";

/// How the player left a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Leaving {
    Down,
    Quit,
}

pub(super) fn run(invocation: &Invocation) -> anyhow::Result<()> {
    if !terminal::is_present() {
        refuse!("play needs a terminal for its input and output; in a pipe, use `warren show`");
    }
    let sources = invocation.levels()?;
    for (index, source) in sources.iter().enumerate() {
        let has_next = index + 1 < sources.len();
        if play(source, invocation, has_next)? == Leaving::Quit {
            break;
        }
    }
    Ok(())
}

fn play(source: &PuzzleSource, invocation: &Invocation, has_next: bool) -> anyhow::Result<Leaving> {
    let options = source.options()?;
    options.check_plan(&source.plan).map_err(|error| source.blame(error.into()))?;
    let puzzle = source.make()?;
    source.save(&puzzle)?;
    let mut rooms = options.words_by_cell(&puzzle);
    if let Some(win_text) = options.win_text {
        rooms.entry(puzzle.maze().exit()).or_default().insert(0, win_text);
    }
    let Options { view, trail, intro, .. } = options;
    let (number, of) = (source.number(), invocation.level_count());
    let level = LevelContext { number, of, has_next, view, trail, intro, rooms };
    let style = source.style(&puzzle);
    let mut game = Session::new(puzzle, source.plan_for_more(), style, level);
    let leaving = play_on_screen(&mut game)?;
    match summary::seed_line(game.maze()) {
        Some(line) if invocation.names_a_level() => console::print(line + "\n")?,
        _ => source.tell_seed(game.maze()),
    }
    if let Some(victory) = game.victory() {
        console::print(format!("{victory}\n"))?;
    }
    console::pass_on_signal();
    Ok(leaving)
}

fn play_on_screen(game: &mut Session) -> anyhow::Result<Leaving> {
    let mut screen = Screen::open()?;
    loop {
        screen.draw(&game.frame(Screen::extent()))?;
        match screen.wait(None)? {
            Input::Key(key) => match Action::for_key(key) {
                Some(Action::Quit) => return Ok(Leaving::Quit),
                Some(Action::Descend) if game.can_descend() => return Ok(Leaving::Down),
                Some(action) => game.act(action),
                None => {}
            },
            Input::Interrupt => return Ok(Leaving::Quit),
            Input::Redraw => {}
        }
    }
}
