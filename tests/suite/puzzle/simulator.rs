//! The games as the manual words them. Of a puzzle it takes only the walls, the ends and where the
//! pieces begin, and it shares no code with the library's rules or solver.

use std::collections::{HashMap, VecDeque};

use warren::maze::{Cell, Direction, Maze};
use warren::puzzle::{Puzzle, Rules};

/// The letters of the moves: the four directions, and waiting.
pub(super) const LETTERS: [char; 5] = ['N', 'E', 'S', 'W', 'Z'];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) player: Cell,
    pub(super) fox: Option<Cell>,
    /// The letters of the keys that are held, in the order of the alphabet.
    pub(super) held: Vec<char>,
}

impl Position {
    pub(super) fn is_caught(&self) -> bool {
        self.fox == Some(self.player)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Game {
    pub(super) maze: Maze,
    pub(super) rules: Rules,
    pub(super) fox: Option<Cell>,
    /// The letter in each cell that has a key or a door.
    pub(super) letters: HashMap<Cell, char>,
    ends_at_exit: bool,
}

impl Game {
    pub(super) fn new(
        maze: Maze,
        rules: Rules,
        fox: Option<Cell>,
        letters: HashMap<Cell, char>,
    ) -> Self {
        let game = Self { maze, rules, fox, letters, ends_at_exit: true };
        Self { ends_at_exit: rules != Rules::Walk || !game.spare_keys().is_empty(), ..game }
    }

    /// The same walls, keys and doors, with no ice and no fox.
    pub(super) fn on_foot(&self) -> Self {
        Self::new(self.maze.clone(), Rules::Walk, None, self.letters.clone())
    }

    /// The keys without which it can be won.
    pub(super) fn spare_keys(&self) -> Vec<char> {
        let keys = ('a'..='e').take(self.letters.len() / 2);
        keys.filter(|&key| self.without(key).win().is_some()).collect()
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let mut letters = HashMap::new();
        for ((_, lock), letter) in board.locks().zip('a'..='e') {
            letters.insert(lock.key, letter);
            letters.insert(lock.door, letter.to_ascii_uppercase());
        }
        Self::new(puzzle.maze().clone(), board.rules(), board.fox(), letters)
    }

    /// The same game with one letter rubbed out: a key's, so that its door stays shut, or a door's.
    pub(super) fn without(&self, letter: char) -> Self {
        let mut game = self.clone();
        game.letters.retain(|_, other| *other != letter);
        game
    }

    pub(super) fn start(&self) -> Position {
        Position { player: self.maze.entry(), fox: self.fox, held: Vec::new() }
    }

    pub(super) fn is_won(&self, position: &Position) -> bool {
        position.player == self.maze.exit() && !position.is_caught()
    }

    /// The cell beyond a passage.
    fn through(&self, cell: Cell, letter: char) -> Option<Cell> {
        let way = Direction::ALL["NESW".find(letter)?];
        if self.maze.grid().is_open(cell, way) { Some(cell.step(way)) } else { None }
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
        if !self.ends_at_exit {
            return self.walk(position, letter);
        }
        if position.is_caught() || self.is_won(position) {
            return None;
        }
        let next = match self.rules {
            Rules::Ice => self.slide(position, letter)?,
            Rules::Walk => self.walk(position, letter)?,
            _ => self.flee(position, letter)?,
        };
        if !self.is_won(&next) {
            return Some(next);
        }
        // There is one winning page, whatever is held.
        let mut held: Vec<char> = self.letters.values().copied().collect();
        held.retain(char::is_ascii_lowercase);
        held.sort_unstable();
        Some(Position { player: next.player, fox: None, held })
    }

    fn walk(&self, position: &Position, letter: char) -> Option<Position> {
        let player = self.enter(position.player, letter, &position.held)?;
        let mut held = position.held.clone();
        if let Some(&key @ 'a'..='e') = self.letters.get(&player)
            && !held.contains(&key)
        {
            held.push(key);
            held.sort_unstable();
        }
        Some(Position { player, fox: position.fox, held })
    }

    fn slide(&self, position: &Position, letter: char) -> Option<Position> {
        let mut position = self.walk(position, letter)?;
        while position.player != self.maze.exit() {
            let Some(next) = self.walk(&position, letter) else { break };
            position = next;
        }
        Some(position)
    }

    fn flee(&self, position: &Position, letter: char) -> Option<Position> {
        let mut next = if letter == 'Z' { position.clone() } else { self.walk(position, letter)? };
        if !next.is_caught() && !self.is_won(&next) {
            next.fox = next.fox.map(|fox| self.hunt(self.hunt(fox, &next), &next));
        }
        Some(next).filter(|next| next != position)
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
