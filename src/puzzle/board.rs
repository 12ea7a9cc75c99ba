//! A board, and the one function that plays a move on it, whatever the game.
//!
//! The chase is Robert Abbott's rule from "Theseus and the Minotaur", with a fox for the Minotaur.

use super::{Game, Key, KeySet, Move, Rules, State, Status};
use crate::maze::{Cell, Direction, Grid, Maze, Route, Wall};

/// The steps that the fox takes on each turn.
const FOX_STEPS: usize = 2;

/// The cells of a key and of the door that it opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Where the key lies.
    pub key: Cell,
    /// The cell that can be entered only with it.
    pub door: Cell,
}

/// All that play depends on: the walls, the ends, the rules and where the pieces begin. It is a view
/// of a [`Puzzle`](super::Puzzle), or of a plain maze.
///
/// ```
/// use warren::maze::Recipe;
/// use warren::puzzle::{Move, Plan, Rules, Status};
///
/// let mut plan = Plan::from(Recipe::seeded("acorn"));
/// plan.rules = Rules::Chase;
/// let puzzle = plan.generate()?;
/// let board = puzzle.board();
/// let outcome = |moves: &[Move]| board.replay(moves).last().map(|state| board.status(state));
///
/// let straight: Vec<Move> = puzzle.maze().solve().moves().iter().copied().map(Move::Go).collect();
/// assert_eq!(outcome(&straight), Some(Status::Lost));
/// assert_eq!(outcome(&puzzle.solve()), Some(Status::Won));
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) entry: Cell,
    pub(crate) exit: Cell,
    pub(crate) rules: Rules,
    pub(crate) fox: Option<Cell>,
    pub(crate) locks: &'a [Lock],
    /// See [`Game::has_spare_key`].
    pub(crate) has_spare_key: bool,
}

impl<'a> Board<'a> {
    /// A plain maze, with no pieces.
    pub fn of(maze: &'a Maze) -> Self {
        let (grid, entry, exit) = (maze.grid(), maze.entry(), maze.exit());
        Self { grid, entry, exit, rules: Rules::Walk, fox: None, locks: &[], has_spare_key: false }
    }

    /// The walls.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// Where the player starts.
    pub fn entry(&self) -> Cell {
        self.entry
    }

    /// Where the player wins.
    pub fn exit(&self) -> Cell {
        self.exit
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the fox begins, in a chase.
    pub fn fox(&self) -> Option<Cell> {
        self.fox
    }

    /// Each key with its cell and its door's, `a` first.
    pub fn locks(&self) -> impl Iterator<Item = (Key, Lock)> + use<'a> {
        Key::ALL.iter().copied().zip(self.locks.iter().copied())
    }

    /// Whether it is a maze and no more, so that its states are its cells.
    pub fn is_plain(&self) -> bool {
        self.game().is_plain()
    }

    pub(crate) fn game(&self) -> Game {
        Game { rules: self.rules, keys: self.locks.len() as u8, has_spare_key: self.has_spare_key }
    }

    /// The state before the first move.
    pub fn start(&self) -> State {
        State { fox: self.fox, ..State::at(self.entry) }
    }

    /// Whether a state is won or lost.
    pub fn status(&self, state: State) -> Status {
        if state.fox == Some(state.player) {
            Status::Lost
        } else if state.player == self.exit {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// Whether the game is over, so that the state offers no move.
    fn has_ended(&self, state: State) -> bool {
        self.game().ends_at_exit() && self.status(state) != Status::Playing
    }

    /// The state that a move leads to, or `None` if the move is not offered.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a search plays millions of moves in one loop")]
    pub fn after(&self, state: State, step: Move) -> Option<State> {
        if self.has_ended(state) {
            return None;
        }
        let State { mut player, mut fox, mut held } = state;
        if let Move::Go(way) = step {
            while self.can_pass(player, way, held) {
                player = player.step(way);
                if let Some(key) = self.key_at(player) {
                    held = held.with(key);
                }
                if !self.game().slides() || player == self.exit {
                    break;
                }
            }
            if player == state.player {
                return None;
            }
        }
        if player == self.exit && fox != Some(player) && self.game().ends_at_exit() {
            return Some(self.winning_state());
        }
        if self.game().has_fox() {
            fox = Some(self.fox_turn(fox?, player, held));
        }
        let next = State { player, fox, held };
        if next == state { None } else { Some(next) }
    }

    #[inline]
    fn fox_turn(&self, mut fox: Cell, player: Cell, held: KeySet) -> Cell {
        for _ in 0..FOX_STEPS {
            let Some(way) = self.fox_step(fox, player, held) else { break };
            fox = fox.step(way);
        }
        fox
    }

    /// East or west towards the player if it can, else north or south, else nowhere.
    #[inline]
    fn fox_step(&self, fox: Cell, player: Cell, held: KeySet) -> Option<Direction> {
        let across = if player.x > fox.x { Direction::East } else { Direction::West };
        let along = if player.y > fox.y { Direction::South } else { Direction::North };
        if player.x != fox.x && self.can_pass(fox, across, held) {
            Some(across)
        } else if player.y != fox.y && self.can_pass(fox, along, held) {
            Some(along)
        } else {
            None
        }
    }

    /// Each cell that a slide or the fox left during a move, with the side that it left by. A
    /// single step of the player's needs no telling.
    pub(crate) fn tracks(&self, before: State, step: Move) -> Vec<Wall> {
        let mut tracks = Vec::new();
        let Some(after) = self.after(before, step) else { return tracks };
        if let Move::Go(way) = step
            && self.game().slides()
        {
            let cells = before.player.steps_to(after.player) as usize;
            tracks.extend(Route::new(before.player, vec![way; cells]).crossings());
        }
        // A win ends the turn before the fox moves.
        if let Some(mut fox) = before.fox
            && self.status(after) != Status::Won
        {
            for _ in 0..FOX_STEPS {
                let Some(way) = self.fox_step(fox, after.player, after.held) else { break };
                tracks.push(Wall::new(fox, way));
                fox = fox.step(way);
            }
        }
        tracks
    }

    /// A locked door's cell is solid, to the player and the fox alike.
    #[inline]
    fn can_pass(&self, from: Cell, way: Direction, held: KeySet) -> bool {
        self.grid.is_open(from, way) && self.key_wanted(from.step(way), held).is_none()
    }

    /// A game that ends at the exit has one winning state, whatever was held and wherever the fox was.
    fn winning_state(&self) -> State {
        State { held: self.game().keys().collect(), ..State::at(self.exit) }
    }

    /// Each move that a state offers, with the state that it leads to.
    pub fn moves(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        // Only open sides are tried, since a branch on a wall is mispredicted half the time.
        let steps = self.grid.passages(state.player).into_iter().map(Move::Go).chain([Move::Wait]);
        steps.filter_map(move |step| Some((step, self.after(state, step)?)))
    }

    /// The start, and the state after each of these moves, up to the first that is not offered.
    pub fn replay(&self, moves: &[Move]) -> impl Iterator<Item = State> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start()), move |&state| self.after(state, *moves.next()?))
    }

    /// The cells that these moves pass: each cell of a slide, and none for a wait.
    pub(crate) fn route(&self, moves: &[Move]) -> Route {
        let mut steps = Vec::new();
        let mut cell = self.entry;
        for (step, state) in moves.iter().zip(self.replay(moves).skip(1)) {
            let Some(way) = step.direction() else { continue };
            while cell != state.player {
                steps.push(way);
                cell = cell.step(way);
            }
        }
        Route::new(self.entry, steps)
    }

    /// The key that begins in a cell.
    #[inline]
    pub(crate) fn key_at(&self, cell: Cell) -> Option<Key> {
        self.locks().find(|(_, lock)| lock.key == cell).map(|(key, _)| key)
    }

    /// The key that a cell wants, if it is a door and still locked.
    #[inline]
    fn key_wanted(&self, cell: Cell, held: KeySet) -> Option<Key> {
        let (key, _) = self.locks().find(|(_, lock)| lock.door == cell)?;
        if held.contains(key) { None } else { Some(key) }
    }

    /// The key for want of which the player cannot go this way. Once the game has ended there is none.
    pub fn locked_door(&self, state: State, way: Direction) -> Option<Key> {
        let key = self.key_wanted(state.player.step(way), state.held)?;
        if self.grid.is_open(state.player, way) && !self.has_ended(state) {
            Some(key)
        } else {
            None
        }
    }
}
