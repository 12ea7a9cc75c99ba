//! `warren play`

use std::collections::HashMap;

use warren::maze::Cell;
use warren::puzzle::Puzzle;
use warren::site::{Level, Options};

use super::summary;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, PuzzleSource, Series};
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
    if console::is_dumb() {
        refuse!(
            "play needs a terminal that can move its cursor, and TERM is dumb or not set: set \
             TERM, or run `warren build` and `warren serve` and play in a Gopher client"
        );
    }
    let (sources, counts) = (invocation.levels()?, invocation.puzzle_counts()?);
    // A player counts each puzzle as a level, as the site's pages do.
    let puzzles_in = |levels: usize| counts[..levels].iter().sum::<usize>();
    let total = puzzles_in(counts.len());
    let last_played = puzzles_in(sources[sources.len() - 1].number());
    for source in &sources {
        let options = source.options()?;
        options.check_plan(&source.plan).map_err(|error| source.blame(error.into()))?;
        source.tell_reading();
        let puzzles = Series::make(source)?;
        source.save(&puzzles[0])?;
        let mut number = puzzles_in(source.number() - 1);
        for (puzzle, level) in puzzles.iter().zip(Level::each_of(&puzzles, &options)) {
            number += 1;
            let Options { view, trail, intro, .. } = level.options().clone();
            let rooms = words_by_cell(puzzle, level.options());
            let has_next = number < last_played;
            let level = LevelContext { number, total, has_next, view, trail, intro, rooms };
            let style = source.style(puzzle);
            let game = Session::new(puzzle.clone(), source.plan_for_more(), style, level);
            if play(game, source, invocation)? == Leaving::Quit {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn words_by_cell(puzzle: &Puzzle, options: &Options) -> HashMap<Cell, Vec<String>> {
    let mut rooms: HashMap<Cell, Vec<String>> = HashMap::new();
    if let Some(win_text) = &options.win_text {
        rooms.insert(puzzle.maze().exit(), vec![win_text.clone()]);
    }
    for (cell, words) in options.words_by_cell(puzzle) {
        rooms.entry(cell).or_default().push(words);
    }
    rooms
}

fn play(
    mut game: Session,
    source: &PuzzleSource,
    invocation: &Invocation,
) -> anyhow::Result<Leaving> {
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
