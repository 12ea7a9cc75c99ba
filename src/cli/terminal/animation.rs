//! Plays a maze's carving, search and path, or a puzzle's solution, in about the same time whatever
//! the size.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use warren::draw::{Map, Mark, Scene, Style};
use warren::maze::{Carving, Cell, Grid, Route};
use warren::puzzle::{Puzzle, State};

use super::{Input, Screen, Screenful};
use crate::cli::console;

const FRAME_TIME: Duration = Duration::from_millis(33);
const CARVING_FRAMES: usize = 72;
const SEARCH_FRAMES: usize = 30;
const PATH_FRAMES: usize = 30;

/// A puzzle's moves are slow enough to follow, unless that would take longer than this in all.
const MOVE_TIME: Duration = Duration::from_millis(350);
const SOLUTION_TIME: Duration = Duration::from_secs(15);
const SOLUTION_FRAMES: usize = 450;

/// A maze larger than the screen shows the part around its entry, until the path leads away.
pub(crate) fn play(
    puzzle: &Puzzle,
    carving: Option<Carving>,
    route: &Route,
    style: Style,
) -> anyhow::Result<()> {
    let mut animation =
        Animation { screen: Screen::open()?, puzzle, style, next_frame: Instant::now() };
    let flow = animation.play(carving, route);
    // Dying of a signal runs no destructor, so the terminal must be given back first.
    drop(animation);
    console::pass_on_signal();
    if let ControlFlow::Break(Err(error)) = flow {
        return Err(error.into());
    }
    Ok(())
}

/// Breaks when a key skips the rest, or the terminal fails.
type Flow = ControlFlow<io::Result<()>>;

struct Animation<'a> {
    screen: Screen,
    puzzle: &'a Puzzle,
    style: Style,
    next_frame: Instant,
}

/// How many of `steps` are done after each frame.
fn pace(steps: usize, frames: usize) -> impl ExactSizeIterator<Item = usize> {
    let frames = frames.min(steps);
    (0..frames).map(move |frame| steps * (frame + 1) / frames)
}

/// Carves on until a step can be seen, and tells where.
fn next_step_in(view: &Map<'_>, carving: &mut Carving) -> Option<Cell> {
    loop {
        let cell = carving.step()?;
        if view.shows(cell) {
            return Some(cell);
        }
    }
}

impl Animation<'_> {
    fn play(&mut self, carving: Option<Carving>, route: &Route) -> Flow {
        if !self.puzzle.board().is_plain() {
            return self.solve();
        }
        if let Some(carving) = carving {
            self.carve(carving)?;
        }
        self.search()?;
        self.trace(route)
    }

    fn map<'g>(&self, grid: &'g Grid, centre: Cell) -> Map<'g> {
        Map::around(grid, centre, Screen::extent().cells(self.style, 1)).with_style(self.style)
    }

    /// Paced by the steps that are in view, so that the time goes to what can be seen.
    fn carve(&mut self, mut carving: Carving) -> Flow {
        let maze = self.puzzle.maze();
        let view = self.map(maze.grid(), maze.entry());
        let mut rehearsal = carving.clone();
        let steps = std::iter::from_fn(|| next_step_in(&view, &mut rehearsal)).count();
        let mut done = 0;
        for due in pace(steps, CARVING_FRAMES) {
            let mut newest = None;
            for _ in done..due {
                newest = next_step_in(&view, &mut carving);
            }
            done = due;
            let mut map = self.map(carving.grid(), maze.entry());
            map.extend(newest.map(|cell| (cell, Mark::Player)));
            self.show(map.to_text(), "Carving", FRAME_TIME)?;
        }
        ControlFlow::Continue(())
    }

    fn search(&mut self) -> Flow {
        let maze = self.puzzle.maze();
        let mut map = self.map(maze.grid(), maze.entry());
        let mut order = maze.search_order();
        order.retain(|&cell| map.shows(cell));
        for due in pace(order.len(), SEARCH_FRAMES) {
            map.extend(order[..due].iter().map(|&cell| (cell, Mark::Searched)));
            map.extend([(maze.entry(), Mark::Start), (maze.exit(), Mark::Finish)]);
            self.show(map.to_text(), "Searching", FRAME_TIME)?;
        }
        ControlFlow::Continue(())
    }

    fn trace(&mut self, route: &Route) -> Flow {
        let cells: Vec<Cell> = route.cells().collect();
        for due in pace(route.moves().len(), PATH_FRAMES) {
            let mut map = self.map(self.puzzle.maze().grid(), cells[due]);
            map.extend(Mark::along(route).take(due));
            map.extend([(route.start(), Mark::Start), (route.end(), Mark::Finish)]);
            self.show(map.to_text(), "Tracing the path", FRAME_TIME)?;
        }
        ControlFlow::Continue(())
    }

    /// Plays a puzzle's solution, with its pieces.
    fn solve(&mut self) -> Flow {
        let solution = self.puzzle.solve();
        let board = self.puzzle.board();
        let states: Vec<State> = board.replay(&solution).collect();
        let frames = pace(states.len(), SOLUTION_FRAMES);
        let time = MOVE_TIME.min(SOLUTION_TIME / frames.len() as u32);
        for due in frames {
            let (moves, state) = (due - 1, states[due - 1]);
            let scene = Scene::of(&board, state).within(Screen::extent().cells(self.style, 1));
            let caption = format!("Move {moves} of {}", solution.len());
            self.show(scene.to_text(self.style), &caption, time)?;
        }
        ControlFlow::Continue(())
    }

    fn show(&mut self, map: String, caption: &str, time: Duration) -> Flow {
        let text = vec![format!("{caption}; any key skips")];
        let frame = Screenful { map, text, wall_colour: 0 };
        // Time that was lost, as to Ctrl-Z, is not made up by rushing through the rest.
        self.next_frame = Instant::now().max(self.next_frame + time);
        match self.screen.draw(&frame).and_then(|()| self.screen.wait(Some(self.next_frame))) {
            Ok(Input::Redraw) => ControlFlow::Continue(()),
            Ok(Input::Key(_)) => ControlFlow::Break(Ok(())),
            Ok(Input::Interrupt) => {
                console::interrupt();
                ControlFlow::Break(Ok(()))
            }
            Err(error) => ControlFlow::Break(Err(error)),
        }
    }
}
