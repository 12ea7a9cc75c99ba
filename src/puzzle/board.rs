//! A board, and the one function that plays a move on it, whatever the game.
//!
//! The chase is Robert Abbott's rule from "Theseus and the Minotaur", with a fox for the Minotaur.

#![expect(
    clippy::inline_always,
    reason = "a search plays millions of moves, and wants only their ends"
)]

use super::course::{FOX_STEPS, FoxRun};
use super::{
    Course, Extra, Extras, Foxes, Game, Key, KeySet, Lock, Mark, Move, Pieces, Rules, State, Status,
};
use crate::maze::{Cell, Direction, Grid, Maze, Route};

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
    pub(crate) game: Game,
    pub(crate) pieces: &'a Pieces,
}

impl<'a> Board<'a> {
    /// A plain maze, with no pieces.
    pub fn of(maze: &'a Maze) -> Self {
        let (grid, entry, exit) = (maze.grid(), maze.entry(), maze.exit());
        Self { grid, entry, exit, game: Game::default(), pieces: Pieces::NONE }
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
        self.game.rules
    }

    /// The kinds of piece that it has, besides keys and one fox.
    pub fn extras(&self) -> Extras {
        self.game.with
    }

    /// Such as `2 keys` and `snares`. A first fox goes without saying.
    pub fn pieces_in_words(&self) -> Vec<String> {
        self.game.pieces_in_words()
    }

    /// Where the pieces with this mark begin, in reading order.
    pub fn cells_of(&self, piece: Mark) -> impl Iterator<Item = Cell> + use<'a> {
        self.pieces.cells_of(piece)
    }

    /// Each key with its cell and its door's, `a` first.
    pub fn locks(&self) -> impl Iterator<Item = (Key, Lock)> + use<'a> {
        let pieces = self.pieces;
        self.game.keys().filter_map(|key| Some((key, pieces.lock(key)?)))
    }

    /// The two ends of each burrow, `1` first.
    pub fn burrows(&self) -> impl Iterator<Item = [Cell; 2]> + use<'a> {
        self.pieces.burrows()
    }

    /// Whether it is a maze and no more, so that its states are its cells.
    pub fn is_plain(&self) -> bool {
        self.game.is_plain()
    }

    /// The state before the first move.
    pub fn start(&self) -> State {
        let foxes = self.cells_of(Mark::Fox).fold(Foxes::NONE, Foxes::with);
        State { foxes, ..State::at(self.entry) }
    }

    /// Whether a state is won or lost.
    #[inline]
    pub fn status(&self, state: State) -> Status {
        if self.catcher(state).is_some() {
            Status::Lost
        } else if state.player == self.exit {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// The piece that has caught the player, if one has.
    #[inline]
    pub fn catcher(&self, state: State) -> Option<Mark> {
        if state.foxes.contains(state.player) {
            return Some(Mark::Fox);
        }
        let is_snared = self.game.with.contains(Extra::Snares)
            && self.pieces.at(state.player) == Some(Mark::Snare);
        is_snared.then_some(Mark::Snare)
    }

    /// Whether the game is over, so that the state offers no move.
    #[inline]
    fn has_ended(&self, state: State) -> bool {
        self.game.ends_at_exit() && self.status(state) != Status::Playing
    }

    /// The state that a move leads to, or `None` if the move is not offered.
    #[inline(always)]
    pub fn after(&self, state: State, step: Move) -> Option<State> {
        Some(self.play(state, step)?.after)
    }

    /// All that happens in a move, or `None` if it is not offered.
    #[inline(always)]
    pub(crate) fn play(&self, before: State, step: Move) -> Option<Course> {
        if self.has_ended(before) {
            return None;
        }
        let mut after = match step {
            Move::Go(way) => self.go(before, way)?,
            Move::Wait => before,
        };
        let reached = after.player;
        // A fox on the near end of a burrow catches the player there.
        if self.game.jumps() && step != Move::Wait && !after.foxes.contains(reached) {
            after.player = self.pieces.twin(reached).unwrap_or(reached);
        }
        let mut fox_runs = [None; 2];
        match self.status(after) {
            Status::Won if self.game.ends_at_exit() => after = self.winning_state(),
            Status::Playing if self.game.has_fox() => {
                after.foxes = Foxes::NONE;
                for (index, fox) in before.foxes.iter().enumerate() {
                    let run = self.fox_run(fox, after.player, after.held);
                    after.foxes = after.foxes.with(run.to);
                    fox_runs[index] = Some(run);
                }
            }
            _ => {}
        }
        if step == Move::Wait && after == before {
            return None;
        }
        Some(Course { before, step, reached, fox_runs, after })
    }

    /// The player's step or slide, unless that way is barred.
    #[inline(always)]
    fn go(&self, before: State, way: Direction) -> Option<State> {
        let State { mut player, mut held, .. } = before;
        while self.can_pass(player, way, held) {
            player = player.step(way);
            match self.fixed_piece(player) {
                Some(Mark::Key(key)) => held = held.with(key),
                Some(Mark::Moss | Mark::Snare | Mark::Burrow(_)) => break,
                _ => {}
            }
            if !self.game.slides() || player == self.exit {
                break;
            }
        }
        if player == before.player { None } else { Some(State { player, held, ..before }) }
    }

    /// Most games have no piece that stays in place, and a search asks this of every step.
    #[inline]
    fn fixed_piece(&self, cell: Cell) -> Option<Mark> {
        if self.game.has_keys() || !self.game.with.is_empty() { self.pieces.at(cell) } else { None }
    }

    /// A fox runs as if it were alone.
    #[inline(always)]
    fn fox_run(&self, from: Cell, player: Cell, held: KeySet) -> FoxRun {
        let mut run = FoxRun { from, steps: [None; FOX_STEPS], to: from };
        for step in &mut run.steps {
            *step = self.fox_step(run.to, player, held);
            let Some(way) = *step else { break };
            run.to = run.to.step(way);
        }
        run
    }

    /// East or west towards the player if it can, else north or south, else nowhere.
    #[inline(always)]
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

    /// A locked door's cell is solid, to the player and the fox alike.
    #[inline]
    fn can_pass(&self, from: Cell, way: Direction, held: KeySet) -> bool {
        self.grid.is_open(from, way) && self.key_wanted(from.step(way), held).is_none()
    }

    /// A game that ends at the exit has one winning state, whatever was held and wherever a fox was.
    fn winning_state(&self) -> State {
        State { held: self.game.keys().collect(), ..State::at(self.exit) }
    }

    /// Each move that a state offers, with the state that it leads to.
    pub fn moves(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        self.ways_to_try(state).filter_map(move |step| Some((step, self.after(state, step)?)))
    }

    /// The course of each move that a state offers, in the same order.
    pub(crate) fn courses_from(&self, state: State) -> impl Iterator<Item = Course> {
        self.ways_to_try(state).filter_map(move |step| self.play(state, step))
    }

    /// The moves that no wall rules out. A branch on each wall would be mispredicted half the time.
    #[inline]
    pub(super) fn ways_to_try(&self, state: State) -> impl Iterator<Item = Move> + use<> {
        let wait = self.game.can_wait().then_some(Move::Wait);
        self.grid.passages(state.player).into_iter().map(Move::Go).chain(wait)
    }

    /// The start, and the state after each of these moves, up to the first that is not offered.
    pub fn replay(&self, moves: &[Move]) -> impl Iterator<Item = State> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start()), move |&state| self.after(state, *moves.next()?))
    }

    /// The course of each of these moves, up to the first that is not offered.
    pub(crate) fn courses(&self, moves: &[Move]) -> impl Iterator<Item = Course> {
        self.replay(moves).zip(moves).map_while(|(state, &step)| self.play(state, step))
    }

    /// The cells that these moves pass: each cell of a slide, and none for a wait.
    pub(crate) fn route(&self, moves: &[Move]) -> Route {
        let mut route = Route::new(self.entry, Vec::new());
        for course in self.courses(moves) {
            course.add_to(&mut route);
        }
        route
    }

    /// The key that begins in a cell.
    pub(crate) fn key_at(&self, cell: Cell) -> Option<Key> {
        if let Mark::Key(key) = self.pieces.at(cell)? { Some(key) } else { None }
    }

    /// The key that a cell wants, if it is a door and still locked.
    #[inline]
    fn key_wanted(&self, cell: Cell, held: KeySet) -> Option<Key> {
        // Most games have no door, and a search asks this of every step.
        if !self.game.has_keys() {
            return None;
        }
        match self.pieces.at(cell)? {
            Mark::Door(key) if !held.contains(key) => Some(key),
            _ => None,
        }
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

impl Mark {
    /// The pieces of a state, each after any that it covers. A key that is held has gone, and its door is
    /// floor like the rest.
    pub fn pieces(board: &Board<'_>, state: State) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let mut pieces = Vec::new();
        for (cell, mark) in board.pieces.iter() {
            if mark != Self::Fox && !mark.key().is_some_and(|key| state.held.contains(key)) {
                pieces.push((cell, mark));
            }
        }
        pieces.extend(state.foxes.iter().map(|fox| (fox, Self::Fox)));
        pieces.into_iter()
    }
}
