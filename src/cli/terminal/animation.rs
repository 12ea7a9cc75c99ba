//! Plays a maze's carving, the search, and the path, each in a fixed time whatever the size.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use warren::draw::{Map, Mark};
use warren::maze::{Carving, Cell, Maze, Route};

use super::{Frame, Input, Screen};
use crate::cli::console;

const FRAME_TIME: Duration = Duration::from_millis(33);
const CARVING_FRAMES: usize = 72;
const SEARCH_FRAMES: usize = 30;
const PATH_FRAMES: usize = 30;

/// A maze larger than the screen shows the part around its entry, until the path leads away.
pub(in crate::cli) fn play(
    maze: &Maze,
    carving: Option<Carving>,
    route: &Route,
) -> anyhow::Result<()> {
    let mut player = Player { screen: Screen::open()?, maze, next_frame: Instant::now() };
    let played = (|| {
        carving.map_or(ControlFlow::Continue(()), |carving| player.carve(carving))?;
        player.search()?;
        player.trace(route)
    })();
    drop(player);
    console::pass_on_signal();
    Ok(played.break_value().unwrap_or(Ok(()))?)
}

/// Breaks when a key skips the rest, or the terminal fails.
type Flow = ControlFlow<std::io::Result<()>>;

struct Player<'a> {
    screen: Screen,
    maze: &'a Maze,
    next_frame: Instant,
}

/// How many of `steps` are done after each frame.
fn pace(steps: usize, frames: usize) -> impl Iterator<Item = usize> {
    let frames = frames.min(steps);
    (1..=frames).map(move |frame| steps * frame / frames)
}

impl<'a> Player<'a> {
    fn map_around(&self, centre: Cell) -> Map<'a> {
        Map::around(self.maze.grid(), centre, Screen::extent().cells(1))
    }

    /// Paced by the steps that are in view, so that the time goes to what can be seen.
    fn carve(&mut self, mut carving: Carving) -> Flow {
        let view = self.map_around(self.maze.entry());
        let mut rehearsal = carving.clone();
        let steps =
            std::iter::from_fn(|| rehearsal.step()).filter(|&cell| view.shows(cell)).count();
        let mut done = 0;
        for due in pace(steps, CARVING_FRAMES) {
            let newest = std::iter::from_fn(|| carving.step())
                .filter(|&cell| view.shows(cell))
                .take(due - done)
                .last();
            done = due;
            let mut map = Map::around(carving.grid(), self.maze.entry(), Screen::extent().cells(1));
            map.extend(newest.map(|cell| (cell, Mark::Player)));
            self.show(&map, "Carving")?;
        }
        ControlFlow::Continue(())
    }

    fn search(&mut self) -> Flow {
        let mut map = self.map_around(self.maze.entry());
        let order: Vec<Cell> =
            self.maze.search_order().into_iter().filter(|&cell| map.shows(cell)).collect();
        for due in pace(order.len(), SEARCH_FRAMES) {
            map.extend(order[..due].iter().map(|&cell| (cell, Mark::Searched)));
            map.extend([(self.maze.entry(), Mark::Start), (self.maze.exit(), Mark::Finish)]);
            self.show(&map, "Searching")?;
        }
        ControlFlow::Continue(())
    }

    fn trace(&mut self, route: &Route) -> Flow {
        let cells: Vec<Cell> = route.cells().collect();
        for due in pace(route.moves().len(), PATH_FRAMES) {
            let mut map = self.map_around(cells[due]);
            map.extend(Mark::along(route).take(due));
            map.extend([(route.start(), Mark::Start), (route.end(), Mark::Finish)]);
            self.show(&map, "Tracing the path")?;
        }
        ControlFlow::Continue(())
    }

    fn show(&mut self, map: &Map<'_>, caption: &str) -> Flow {
        let frame = Frame {
            map: map.to_text(),
            text: vec![format!("{caption}; any key skips")],
            wall_colour: 0,
        };
        self.next_frame += FRAME_TIME;
        match self.screen.draw(&frame).and_then(|()| self.screen.wait(Some(self.next_frame))) {
            Ok(None | Some(Input::Resize)) => ControlFlow::Continue(()),
            Ok(Some(Input::Interrupt)) => {
                console::interrupt();
                ControlFlow::Break(Ok(()))
            }
            stopped => ControlFlow::Break(stopped.map(drop)),
        }
    }
}
