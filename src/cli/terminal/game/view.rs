//! What the screen shows of a game.

use warren::draw::Scene;
use warren::internal::count;
use warren::puzzle::{Board, Key, Status};

use super::Game;
use crate::cli::console::printable;
use crate::cli::terminal::{Extent, Frame, letters};

const COMMON_KEYS: &str = "q quit   arrows, hjkl or wasd move   u undo   r restart   n new maze";

impl Game {
    pub(in crate::cli) fn frame(&self, extent: Extent) -> Frame {
        let (puzzle, state) = (&self.round.puzzle, self.round.state);
        let board = puzzle.board();
        // The words come last, so that the map and the keys stay in place when they change.
        let mut text = vec![String::new()];
        for rule in board.instructions() {
            text.extend(textwrap::wrap(rule, 79).into_iter().map(String::from));
        }
        text.extend([COMMON_KEYS, more_keys(&board)].map(str::to_owned));
        for words in self.words() {
            text.extend(extent.wrap(&words));
        }
        let cells = extent.cells(self.style, text.len());
        let route = self.shown.as_ref().map(|(_, route)| route);
        let scene = Scene::of(&board, state).within(cells).with_route(route);
        text[0] = self.headline().unwrap_or_else(|| self.status(scene.shows(board.exit())));
        Frame { map: scene.to_text(self.style), text, wall_colour: self.wall_colour }
    }

    /// What to say of a win, on the screen and after it.
    pub(in crate::cli) fn victory(&self) -> Option<String> {
        if self.round.status() != Status::Won {
            return None;
        }
        let way = if self.level.is_last() { "out" } else { "down" };
        let (moves, fewest) = (count(self.round.moves(), "move"), self.round.solution.len());
        Some(format!("You found the way {way} in {moves}; the fewest possible is {fewest}."))
    }

    /// What takes the place of the status line, if anything does.
    fn headline(&self) -> Option<String> {
        if self.remark.is_some() {
            self.remark.clone()
        } else if self.round.status() == Status::Lost {
            Some("The fox caught you. Press u to undo, or r to restart.".to_owned())
        } else if self.can_descend() {
            Some(self.victory()? + " Press Enter.")
        } else {
            self.victory()
        }
    }

    fn status(&self, finish_is_in_view: bool) -> String {
        let (puzzle, state) = (&self.round.puzzle, self.round.state);
        let mut parts = Vec::from_iter(self.level.name());
        parts.push(count(self.round.moves(), "move"));
        if finish_is_in_view {
            parts.push("@ you   t finish".to_owned());
            parts.extend(state.fox.map(|_| "F fox".to_owned()));
        } else {
            parts.push(format!("you {}   finish {}", state.player, puzzle.maze().exit()));
            parts.extend(state.fox.map(|fox| format!("fox {fox}")));
        }
        if puzzle.board().locks().next().is_some() {
            let held: String = state.held.iter().map(Key::letter).collect();
            parts.push(format!("keys held: {}", if held.is_empty() { "none" } else { &held }));
        }
        if let Some((kind, route)) = self.shown.as_ref().filter(|_| puzzle.board().is_plain()) {
            let moves = count(route.moves().len() as u64, "move");
            parts.push(format!("{kind:?}: {moves}, {}", count(route.turns(), "turn")));
        }
        parts.join("   ")
    }

    /// Paragraphs of any length.
    fn words(&self) -> Vec<String> {
        let intro = self.level.intro.clone().filter(|_| self.round.moves() == 0);
        let room = self.level.rooms.get(&self.round.state.player).map(|texts| texts.join(" "));
        let mut words = Vec::new();
        for text in intro.into_iter().chain(room) {
            // Line ends are only spaces here, and no other control character may reach a terminal.
            words.push(printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")));
        }
        // A puzzle's solution crosses itself and may wait, so arrows alone do not tell it.
        if self.shown.is_some() && !self.round.puzzle.board().is_plain() {
            words.push(format!("From the start: {}", letters(&self.round.solution)));
        }
        words
    }
}

fn more_keys(board: &Board<'_>) -> &'static str {
    if board.is_plain() {
        "Show or hide: 1 solution   2 longest path   3 twistiest path   c wall colour"
    } else if board.fox().is_some() {
        "z or space wait   1 show or hide the solution   c wall colour"
    } else {
        "1 show or hide the solution   c wall colour"
    }
}
