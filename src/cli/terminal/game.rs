//! The game in the terminal: its keys, its state and its frames. It knows nothing of the terminal
//! but its size.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use crossterm::event::KeyCode;
use warren::draw::{Scene, Style, Trails, View};
use warren::internal::{count, in_fives};
use warren::maze::{Cell, Direction, Maze, Route, Size};
use warren::puzzle::{Board, Hint, Key, Move, Plan, Puzzle, State, Status};

use super::{Extent, Screenful};
use crate::cli::console::printable;
use crate::cli::settings::values::PathKind;

/// A game's place among the levels, what its pages show, and the operator's words for it.
#[derive(Debug, Clone)]
pub(crate) struct LevelContext {
    /// From 1.
    pub(crate) number: usize,
    /// How many levels there are.
    pub(crate) total: usize,
    /// Whether another is to be played after it.
    pub(crate) has_next: bool,
    pub(crate) view: View,
    pub(crate) trail: bool,
    pub(crate) intro: Option<String>,
    pub(crate) rooms: HashMap<Cell, Vec<String>>,
}

impl LevelContext {
    fn is_last(&self) -> bool {
        self.number == self.total
    }

    fn name(&self) -> Option<String> {
        if self.total > 1 { Some(format!("Level {} of {}", self.number, self.total)) } else { None }
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    round: Round,
    /// For new puzzles.
    plan: Plan,
    style: Style,
    level: LevelContext,
    wall_colour: usize,
    shown: Option<(PathKind, Route)>,
    /// The answer to the last action: a hint, or why it came to nothing.
    remark: Option<String>,
}

impl Session {
    pub(crate) fn new(puzzle: Puzzle, plan: Plan, style: Style, level: LevelContext) -> Self {
        let round = Round::new(puzzle, &level);
        Self { round, plan, style, level, wall_colour: 0, shown: None, remark: None }
    }

    pub(crate) fn maze(&self) -> &Maze {
        self.round.puzzle.maze()
    }

    /// Whether the level is won, and another is to follow.
    pub(crate) fn can_descend(&self) -> bool {
        self.round.status() == Status::Won && self.level.has_next
    }

    pub(crate) fn act(&mut self, action: Action) {
        self.remark = None;
        match action {
            Action::Play(step) => self.play(step),
            Action::Hint => self.remark = self.hint(),
            Action::Undo => self.round.undo(),
            Action::Restart => self.round.restart(),
            Action::Toggle(kind) => self.toggle(kind),
            Action::Recolour => self.wall_colour += 1,
            Action::NewMaze => match self.plan.generate() {
                Ok(puzzle) => {
                    self.round = Round::new(puzzle, &self.level);
                    self.shown = None;
                }
                Err(error) => self.remark = Some(error.to_string()),
            },
            Action::Descend | Action::Quit => {}
        }
    }

    fn play(&mut self, step: Move) {
        let (board, state) = (self.round.puzzle.board(), self.round.state);
        let is_hunted = !state.foxes.is_empty() && self.round.status() == Status::Playing;
        if let Some(way) = step.direction()
            && let Some(key) = board.locked_door(state, way)
        {
            self.remark = Some(format!("Door {} wants key {key}.", key.door_letter()));
        } else if step == Move::Wait && is_hunted && board.after(state, step).is_none() {
            self.remark = Some("The fox is stuck, so waiting changes nothing.".to_owned());
        } else {
            self.round.play(step);
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = self.round.puzzle.board().hint(self.round.state)?;
        Some(if hint == Hint::NoWay { format!("{hint} {TAKING_BACK}") } else { hint.to_string() })
    }

    fn toggle(&mut self, kind: PathKind) {
        let puzzle = &self.round.puzzle;
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == kind) {
            self.shown = None;
        } else if kind == PathKind::Solution || puzzle.board().is_plain() {
            self.shown = Some((kind, kind.of(puzzle)));
        }
    }

    pub(crate) fn frame(&self, extent: Extent) -> Screenful {
        let board = self.round.puzzle.board();
        // The first line tells of the scene, whose size is not known until the lines are counted.
        let mut text = vec![String::new()];
        for rule in board.instructions() {
            text.extend(textwrap::wrap(rule, 79).into_iter().map(String::from));
        }
        text.extend([COMMON_KEYS, more_keys(&board)].map(str::to_owned));
        // The words come last, so that the map and the keys stay in place when they change.
        for words in self.words() {
            text.extend(extent.wrap(&words));
        }
        let scene = self.scene(extent.cells(self.style, text.len()));
        text[0] = self.headline().unwrap_or_else(|| self.status(&scene));
        let (picture, wall_colour) = (scene.to_text(self.style), self.wall_colour);
        if self.view().has_map() {
            return Screenful { map: picture, text, wall_colour };
        }
        // A map's letters are coloured as marks, so any other picture goes with the text.
        let mut lines: Vec<String> = picture.lines().map(str::to_owned).collect();
        lines.extend(text);
        Screenful { map: String::new(), text: lines, wall_colour }
    }

    /// A path that is asked for is shown on the plain map, since no other view could hold it.
    fn view(&self) -> View {
        if self.shown.is_some() { View::Map } else { self.level.view }
    }

    fn scene(&self, cells: Size) -> Scene<'_> {
        let Round { puzzle, state, history, trails, .. } = &self.round;
        let scene = match history.last() {
            Some(turn) => Scene::after(&puzzle.board(), turn.before, turn.step),
            None => Scene::of(&puzzle.board(), *state),
        };
        let scene = scene.within(cells).with_route(self.shown.as_ref().map(|(_, route)| route));
        let Some(trails) = trails else { return scene };
        scene.in_view(self.view(), trails, self.level.trail)
    }

    /// What to say of a win, on the screen and after it.
    pub(crate) fn victory(&self) -> Option<String> {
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
        } else if let Some(catcher) = self.round.puzzle.board().catcher(self.round.state) {
            Some(format!("{}. {TAKING_BACK}", catcher.capture()?))
        } else if self.can_descend() {
            Some(self.victory()? + " Press Enter.")
        } else {
            self.victory()
        }
    }

    fn status(&self, scene: &Scene<'_>) -> String {
        let (puzzle, state) = (&self.round.puzzle, self.round.state);
        let mut parts = Vec::from_iter(self.level.name());
        let (moves, fewest) = (count(self.round.moves(), "move"), self.round.solution.len());
        parts.push(format!("{moves}, target {fewest}"));
        if self.view().has_map() && scene.shows(puzzle.maze().exit()) {
            parts.push("@ you   t finish".to_owned());
            if !state.foxes.is_empty() {
                parts.push("F fox".to_owned());
            }
        } else {
            parts.push(format!("you {}   finish {}", state.player, puzzle.maze().exit()));
            parts.extend(state.foxes.iter().map(|fox| format!("fox {fox}")));
        }
        if puzzle.board().locks().next().is_some() {
            let held: String = state.held.iter().map(Key::letter).collect();
            parts.push(format!("keys held: {}", if held.is_empty() { "none" } else { &held }));
        }
        if let Some((kind, route)) = &self.shown
            && puzzle.board().is_plain()
        {
            let moves = count(route.moves().len() as u64, "move");
            parts.push(format!("{kind:?}: {moves}, {}", count(route.turns(), "turn")));
        }
        parts.join("   ")
    }

    /// Paragraphs of any length.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(intro) = &self.level.intro
            && self.round.moves() == 0
        {
            words.push(paragraph(intro));
        }
        if let Some(texts) = self.level.rooms.get(&self.round.state.player) {
            words.push(paragraph(&texts.join(" ")));
        }
        // A puzzle's solution crosses itself and may wait, so arrows alone do not tell it.
        if self.shown.is_some() && !self.round.puzzle.board().is_plain() {
            words.push(format!("From the start: {}", in_fives(&self.round.solution)));
        }
        words
    }
}

/// Line ends are only spaces here, and no other control character may reach a terminal.
fn paragraph(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Play(Move),
    Hint,
    Undo,
    Restart,
    Toggle(PathKind),
    Recolour,
    NewMaze,
    /// Go down to the next level, from the exit of one that has a next.
    Descend,
    Quit,
}

impl Action {
    pub(crate) fn for_key(key: KeyCode) -> Option<Self> {
        let key = match key {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        Some(match key {
            KeyCode::Up | KeyCode::Char('k' | 'w') => Self::Play(Move::Go(Direction::North)),
            KeyCode::Right | KeyCode::Char('l' | 'd') => Self::Play(Move::Go(Direction::East)),
            KeyCode::Down | KeyCode::Char('j' | 's') => Self::Play(Move::Go(Direction::South)),
            KeyCode::Left | KeyCode::Char('h' | 'a') => Self::Play(Move::Go(Direction::West)),
            KeyCode::Char('z' | ' ' | '.') => Self::Play(Move::Wait),
            KeyCode::Char('?') => Self::Hint,
            KeyCode::Backspace | KeyCode::Char('u') => Self::Undo,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('1') => Self::Toggle(PathKind::Solution),
            KeyCode::Char('2') => Self::Toggle(PathKind::Longest),
            KeyCode::Char('3') => Self::Toggle(PathKind::Twistiest),
            KeyCode::Char('c') => Self::Recolour,
            KeyCode::Char('n') => Self::NewMaze,
            KeyCode::Enter => Self::Descend,
            KeyCode::Esc | KeyCode::Char('q') => Self::Quit,
            _ => return None,
        })
    }
}

#[derive(Debug)]
struct Round {
    puzzle: Puzzle,
    solution: Vec<Move>,
    state: State,
    history: Vec<Played>,
    /// A plain map needs none, and for a large maze they take much memory.
    trails: Option<Trails>,
}

#[derive(Debug, Clone, Copy)]
struct Played {
    before: State,
    step: Move,
}

impl Round {
    fn new(puzzle: Puzzle, level: &LevelContext) -> Self {
        let (solution, state) = (puzzle.solve(), puzzle.board().start());
        let is_plain_map = level.view == View::Map && !level.trail;
        let trails = if is_plain_map { None } else { Some(Trails::of(&puzzle.board())) };
        Self { puzzle, solution, state, history: Vec::new(), trails }
    }

    fn status(&self) -> Status {
        self.puzzle.board().status(self.state)
    }

    fn moves(&self) -> u64 {
        self.history.len() as u64
    }

    /// A move that is not offered costs nothing, and none follows the end of the game.
    fn play(&mut self, step: Move) {
        if self.status() == Status::Playing
            && let Some(next) = self.puzzle.board().after(self.state, step)
        {
            self.history.push(Played { before: self.state, step });
            self.state = next;
        }
    }

    fn undo(&mut self) {
        if let Some(turn) = self.history.pop() {
            self.state = turn.before;
        }
    }

    fn restart(&mut self) {
        self.history.clear();
        self.state = self.puzzle.board().start();
    }
}

const TAKING_BACK: &str = "Press u to undo, or r to restart.";
const COMMON_KEYS: &str =
    "q quit   arrows, hjkl, wasd move   ? hint   u undo   r restart   n new maze";

fn more_keys(board: &Board<'_>) -> &'static str {
    if board.is_plain() {
        "Show or hide: 1 solution   2 longest path   3 twistiest path   c wall colour"
    } else if board.start().foxes.is_empty() {
        "1 show or hide the solution   c wall colour"
    } else {
        "z or space wait   1 show or hide the solution   c wall colour"
    }
}
