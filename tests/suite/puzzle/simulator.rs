//! The games as the manual words them. Of a puzzle it takes only the walls, the ends and where the
//! pieces begin, and it shares no code with the library's rules or solver.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use warren::draw::Mark;
use warren::maze::{Cell, Direction, Maze};
use warren::puzzle::{Puzzle, Rules};

use crate::oracle;

/// The letters of the moves: the four directions, and waiting.
pub(super) const LETTERS: [char; 5] = ['N', 'E', 'S', 'W', 'Z'];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) player: Cell,
    pub(super) foxes: BTreeSet<Cell>,
    /// The letters of the keys that are held, in the order of the alphabet.
    pub(super) held: Vec<char>,
    /// `F` or `!`, if the game is lost.
    pub(super) caught_by: Option<char>,
}

impl Position {
    pub(super) fn is_caught(&self) -> bool {
        self.caught_by.is_some()
    }
}

/// Walls and ends. Unlike a maze, it need not be in one piece.
#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// The open sides of every cell.
    pub(super) ways: Rc<HashMap<Cell, Vec<Direction>>>,
    pub(super) entry: Cell,
    pub(super) exit: Cell,
}

impl Layout {
    fn of(maze: &Maze) -> Self {
        let ways = maze.size().cells().map(|cell| (cell, oracle::ways(maze, cell))).collect();
        Self { ways: Rc::new(ways), entry: maze.entry(), exit: maze.exit() }
    }

    pub(super) fn ways(&self, cell: Cell) -> &[Direction] {
        &self.ways[&cell]
    }

    /// The steps to the exit, by the walls alone, from each cell that has a way there.
    pub(super) fn distances(&self) -> HashMap<Cell, usize> {
        let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(self.exit, 0)]));
        while let Some((cell, steps)) = queue.pop_front() {
            if *distances.entry(cell).or_insert(usize::MAX) == usize::MAX {
                distances.insert(cell, steps);
                queue.extend(self.ways(cell).iter().map(|&way| (cell.step(way), steps + 1)));
            }
        }
        distances
    }
}

#[derive(Debug, Clone)]
pub(super) struct Game {
    pub(super) maze: Layout,
    pub(super) rules: Rules,
    /// The letter in each cell where a piece begins.
    pub(super) letters: HashMap<Cell, char>,
    ends_at_exit: bool,
}

impl Game {
    pub(super) fn new(maze: Layout, rules: Rules, letters: HashMap<Cell, char>) -> Self {
        let has_only_locks = letters.values().all(|letter| letter.is_alphabetic());
        let game = Self { maze, rules, letters, ends_at_exit: true };
        let goes_on = rules == Rules::Walk && has_only_locks && game.spare_keys().is_empty();
        Self { ends_at_exit: !goes_on, ..game }
    }

    /// The same walls and pieces, with no ice and no fox.
    pub(super) fn on_foot(&self) -> Self {
        Self::new(self.maze.clone(), Rules::Walk, self.without('F').letters)
    }

    pub(super) fn cells_of(&self, wanted: char) -> BTreeSet<Cell> {
        self.letters
            .iter()
            .filter(|&(_, &letter)| letter == wanted)
            .map(|(&cell, _)| cell)
            .collect()
    }

    /// In the order of the alphabet.
    pub(super) fn keys(&self) -> Vec<char> {
        ('a'..='e').filter(|&key| !self.cells_of(key).is_empty()).collect()
    }

    /// The keys without which it can be won.
    pub(super) fn spare_keys(&self) -> Vec<char> {
        self.keys().into_iter().filter(|&key| self.without(key).win().is_some()).collect()
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let pieces = Mark::pieces(&board, board.start());
        let letters = pieces.map(|(cell, mark)| (cell, mark.symbol())).collect();
        Self::new(Layout::of(puzzle.maze()), board.rules(), letters)
    }

    /// The same game with a letter rubbed out wherever it is. With no key, its door stays shut.
    pub(super) fn without(&self, letter: char) -> Self {
        let mut game = self.clone();
        game.letters.retain(|_, other| *other != letter);
        Self { ends_at_exit: self.ends_at_exit || letter.is_lowercase(), ..game }
    }

    /// The same game with one cell cleared.
    pub(super) fn without_piece_at(&self, cell: Cell) -> Self {
        let mut game = self.clone();
        game.letters.remove(&cell);
        Self { ends_at_exit: true, ..game }
    }

    pub(super) fn start(&self) -> Position {
        let (player, foxes) = (self.maze.entry, self.cells_of('F'));
        Position { player, foxes, held: Vec::new(), caught_by: None }
    }

    pub(super) fn is_won(&self, position: &Position) -> bool {
        position.player == self.maze.exit && !position.is_caught()
    }

    /// The cell beyond a passage.
    fn through(&self, cell: Cell, letter: char) -> Option<Cell> {
        let way = Direction::ALL["NESW".find(letter)?];
        if self.maze.ways(cell).contains(&way) { Some(cell.step(way)) } else { None }
    }

    /// The cell beyond a passage, unless it is a door that these keys do not open.
    fn enter(&self, cell: Cell, letter: char, held: &[char]) -> Option<Cell> {
        let next = self.through(cell, letter)?;
        match self.letters.get(&next) {
            Some(door @ 'A'..='E') if !held.contains(&door.to_ascii_lowercase()) => None,
            _ => Some(next),
        }
    }

    /// Where a move leads, if it is offered.
    pub(super) fn play(&self, position: &Position, letter: char) -> Option<Position> {
        Some(self.play_in_full(position, letter)?.0)
    }

    /// The same, with the cells that the player enters.
    pub(super) fn play_in_full(
        &self,
        position: &Position,
        letter: char,
    ) -> Option<(Position, Vec<Cell>)> {
        if self.ends_at_exit && (position.is_caught() || self.is_won(position)) {
            return None;
        }
        let (mut next, mut entered) = (position.clone(), Vec::new());
        while let Some(cell) = self.enter(next.player, letter, &next.held) {
            entered.push(cell);
            let stops = self.arrive(cell, &mut next);
            if stops || self.rules != Rules::Ice || cell == self.maze.exit {
                break;
            }
        }
        if entered.is_empty() && letter != 'Z' {
            return None;
        }
        if self.ends_at_exit && self.is_won(&next) {
            // There is one winning page, whatever is held.
            return Some((Position { foxes: BTreeSet::new(), held: self.keys(), ..next }, entered));
        }
        if !next.is_caught() {
            next.foxes =
                next.foxes.iter().map(|&fox| self.hunt(self.hunt(fox, &next), &next)).collect();
            next.caught_by = next.foxes.contains(&next.player).then_some('F');
        }
        if letter == 'Z' && next == *position { None } else { Some((next, entered)) }
    }

    /// Puts the player in a cell, and tells whether what is there ends a slide.
    fn arrive(&self, cell: Cell, position: &mut Position) -> bool {
        position.player = cell;
        let letter = self.letters.get(&cell).copied().unwrap_or(' ');
        if letter.is_ascii_lowercase() && !position.held.contains(&letter) {
            position.held.push(letter);
            position.held.sort_unstable();
        }
        if letter.is_ascii_digit() && !position.foxes.contains(&cell) {
            position.player = self.cells_of(letter).into_iter().find(|&end| end != cell).unwrap();
        }
        if position.foxes.contains(&position.player) {
            position.caught_by = Some('F');
        } else if letter == '!' {
            position.caught_by = Some('!');
        }
        "%!123".contains(letter)
    }

    /// One step of the fox.
    fn hunt(&self, fox: Cell, Position { player, held, .. }: &Position) -> Cell {
        let gap = |cell: Cell| cell.x.abs_diff(player.x) + cell.y.abs_diff(player.y);
        let mut steps = "EWNS".chars().filter_map(|letter| self.enter(fox, letter, held));
        steps.find(|&cell| gap(cell) < gap(fox)).unwrap_or(fox)
    }

    pub(super) fn moves(&self, position: &Position) -> Vec<(char, Position)> {
        LETTERS.iter().filter_map(|&letter| Some((letter, self.play(position, letter)?))).collect()
    }

    /// The start, and the position after each move.
    pub(super) fn replay(&self, letters: &str) -> Vec<Position> {
        let mut positions = vec![self.start()];
        for letter in letters.chars() {
            positions.push(self.play(positions.last().unwrap(), letter).unwrap());
        }
        positions
    }

    /// Each position that can be reached.
    pub(super) fn explore(&self) -> HashMap<Position, Reach> {
        let mut reached = HashMap::from([(self.start(), Reach { moves: 0, ways: 1 })]);
        let mut queue = VecDeque::from([self.start()]);
        while let Some(position) = queue.pop_front() {
            let Reach { moves, ways } = reached[&position];
            for (_, next) in self.moves(&position) {
                let reach = reached.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    Reach { moves: moves + 1, ways: 0 }
                });
                if reach.moves == moves + 1 {
                    reach.ways = reach.ways.saturating_add(ways);
                }
            }
        }
        reached
    }

    /// How the one winning position is reached, if it is.
    pub(super) fn win(&self) -> Option<Reach> {
        let mut wins = self.explore().into_iter().filter(|(position, _)| self.is_won(position));
        let (_, reach) = wins.next()?;
        assert!(wins.next().is_none(), "two winning positions");
        Some(reach)
    }

    /// The fewest moves that win, from each position that can be reached and has any.
    pub(super) fn moves_to_win(&self) -> HashMap<Position, usize> {
        let mut sources: HashMap<Position, Vec<Position>> = HashMap::new();
        let mut queue = VecDeque::new();
        for position in self.explore().into_keys() {
            for (_, next) in self.moves(&position) {
                sources.entry(next).or_default().push(position.clone());
            }
            if self.is_won(&position) {
                queue.push_back((position, 0));
            }
        }
        let mut to_win = HashMap::new();
        while let Some((position, moves)) = queue.pop_front() {
            for source in sources.remove(&position).unwrap_or_default() {
                queue.push_back((source, moves + 1));
            }
            to_win.entry(position).or_insert(moves);
        }
        to_win
    }

    /// The false steps of a trier who opens the position that is nearest by this measure.
    pub(super) fn false_steps(&self, distance: impl Fn(Cell) -> usize) -> usize {
        let (mut found, mut waiting) = (vec![self.start()], vec![(self.start(), 0)]);
        for opened in 0.. {
            let nearest = (0..waiting.len()).min_by_key(|&at| distance(waiting[at].0.player));
            let (position, moves) = waiting.remove(nearest.unwrap());
            for (_, next) in self.moves(&position) {
                if self.is_won(&next) {
                    return opened - moves;
                }
                if !next.is_caught() && !found.contains(&next) {
                    found.push(next.clone());
                    waiting.push((next, moves + 1));
                }
            }
        }
        unreachable!()
    }

    /// How many positions can be reached from which no moves win.
    pub(super) fn unwinnable(&self) -> usize {
        self.explore().len() - self.moves_to_win().len()
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Reach {
    /// The fewest moves from the start.
    pub(super) moves: usize,
    /// How many ways are that short.
    pub(super) ways: u64,
}
