//! Puzzles that an author draws: the pieces stay where they are, and Warren only solves.

use std::collections::HashSet;

use super::drawn::{DrawnPiece, placed};
use super::rules_line::RulesLine;
use super::{Drawn, ReadError};
use crate::Setting;
use crate::maze::{self, Maze};
use crate::puzzle::mark::Mark;
use crate::puzzle::{Board, Extra, Game, Key, Lock, Plan, Puzzle, StateTree, Status, Unsolved};

impl Puzzle {
    /// Reads a maze as [`Maze::from_text`] does, with the pieces that are drawn in it: keys `a` to
    /// `e`, their doors `A` to `E`, a fox `F`, which makes it a chase, and the marks of each
    /// [`Extra`]. A line `rules: ice` below the drawing makes it ice.
    ///
    /// ```
    /// let puzzle = warren::puzzle::Puzzle::from_text(" _______________\n|_a___s___A___t_|")?;
    /// assert_eq!(puzzle.solve().len(), 4);
    /// # Ok::<(), warren::puzzle::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no maze, a piece is out of place, or the puzzle cannot be won.
    pub fn from_text(text: &str) -> Result<Self, ReadError> {
        Plan::default().read(text)
    }
}

impl Plan {
    /// Reads a puzzle as [`Puzzle::from_text`] does. Drawn pieces decide the rules and the pieces where
    /// the plan has its defaults. A maze with no pieces is [adapted](Self::adapt).
    ///
    /// # Errors
    /// As for `from_text` and `adapt`, or if the plan disagrees with the drawn pieces.
    pub fn read(&self, text: &str) -> Result<Puzzle, ReadError> {
        self.adopt(Drawn::from_text(text, self)?)
    }

    /// The second half of [`read`](Self::read), for the `warren` binary, which tells the reading first.
    #[doc(hidden)]
    pub fn adopt(&self, drawn: Drawn) -> Result<Puzzle, ReadError> {
        let mut plan = self.clone();
        if let Some(line) = drawn.rules {
            plan = line.apply(self)?;
            check_fox(&drawn.pieces, plan.game(), line)?;
        }
        // An exit beyond a gap adds a row or a column, which may have moved the entry that was given.
        if drawn.has_gaps && plan.maze.entry.is_some() {
            plan.maze.entry = Some(drawn.maze.entry());
        }
        plan.solve_drawn(drawn)
    }

    fn solve_drawn(&self, file: Drawn) -> Result<Puzzle, ReadError> {
        let Drawn { mut maze, fault, pieces: drawn, is_for_review, .. } = file;
        // Ice needs no pieces, so its walls alone are an author's puzzle.
        let needs_no_pieces = self.game().slides() && !self.game().has_pieces();
        if drawn.is_empty() && !needs_no_pieces {
            return match fault {
                Some(fault) => Err(fault.into()),
                None => Ok(self.adapt(maze)?),
            };
        }
        check_counts(&drawn)?;
        check_locks(&drawn)?;
        let pieces = placed(&drawn, maze.size());
        let plan = self.with_drawn(&pieces)?;
        check_fit(&drawn, plan.game())?;
        let is_parted = matches!(fault, Some(maze::Error::NoWayOut { .. }));
        match fault {
            None => maze = plan.adapt_walls(maze)?,
            Some(_) if is_parted => plan.check_size(maze.size(), Setting::Maze.into())?,
            Some(fault) => return Err(fault.into()),
        }
        check_apart(&drawn, &maze)?;
        let mut puzzle = Puzzle::new(maze, plan.rules, pieces);
        match puzzle.assess() {
            Ok(()) => {}
            Err(Unsolved::TooManyStates(most)) => return Err(ReadError::TooManyStates(most)),
            Err(Unsolved::Unwinnable { cause }) => {
                let cause =
                    if is_parted { "walls separate the exit from the entry" } else { cause };
                return Err(unwinnable(&puzzle.board(), cause));
            }
        }
        plan.check_steps(&puzzle)?;
        if !is_for_review {
            plan.check_difficulty(&puzzle)?;
        }
        Ok(puzzle)
    }
}

fn first(pieces: &[DrawnPiece], mark: Mark) -> Option<DrawnPiece> {
    pieces.iter().copied().find(|piece| piece.mark == mark)
}

impl DrawnPiece {
    fn refuse(self, fault: String) -> Result<(), ReadError> {
        Err(ReadError::misdrawn(self.at, fault))
    }
}

/// Refuses a `rules:` line that disagrees with the drawing about the fox.
fn check_fox(pieces: &[DrawnPiece], game: Game, line: RulesLine) -> Result<(), ReadError> {
    let fault = match (first(pieces, Mark::Fox), game.has_fox()) {
        (Some(fox), false) => {
            format!("these rules have no fox, and one is at {}: remove it", fox.at)
        }
        (None, true) => "these rules need a fox: draw an `F` as well as the exit".to_owned(),
        _ => return Ok(()),
    };
    Err(ReadError::misdrawn(line.at, fault + ", or delete this line"))
}

/// Refuses one too many of a piece, and a burrow with one end.
fn check_counts(pieces: &[DrawnPiece]) -> Result<(), ReadError> {
    for &mark in Mark::all_pieces() {
        // A piece may be drawn twice in a wide cell.
        let mut cells = HashSet::new();
        let mut drawn = pieces.to_vec();
        drawn.retain(|piece| piece.mark == mark && cells.insert(piece.cell));
        let (most, limit) = match mark {
            Mark::Key(_) | Mark::Door(_) => (1, "a puzzle has each key and door once".to_owned()),
            Mark::Burrow(_) => (2, "a burrow has two ends".to_owned()),
            Mark::Fox => (2, "a puzzle can have at most two foxes".to_owned()),
            _ => (
                Extra::MOST_OF_A_KIND,
                format!("a puzzle can have at most {}", Extra::MOST_OF_A_KIND),
            ),
        };
        if let Some(extra) = drawn.get(most) {
            let (symbol, earlier) = (extra.symbol, drawn[0].at);
            return extra
                .refuse(format!("`{symbol}` is at {earlier} too, and {limit}: remove one"));
        }
        if let ([only], Mark::Burrow(_)) = (&drawn[..], mark) {
            let symbol = only.symbol;
            return only.refuse(format!(
                "this burrow has no other end: draw a second `{symbol}`, or remove it; {AN_END}"
            ));
        }
    }
    Ok(())
}

const AN_END: &str = "if it marks an end, name it with --marks";

fn check_locks(pieces: &[DrawnPiece]) -> Result<(), ReadError> {
    let mut locks = 0;
    for &key in Key::ALL {
        let door = key.door_letter();
        match (first(pieces, Mark::Key(key)), first(pieces, Mark::Door(key))) {
            (None, None) => {}
            (Some(piece), None) => {
                return piece.refuse(format!(
                    "key {key} has no door: draw `{door}`, or remove the key; {AN_END}"
                ));
            }
            (None, Some(piece)) => {
                return piece.refuse(format!(
                    "door {door} has no key: draw `{key}`, or remove the door; {AN_END}"
                ));
            }
            (Some(piece), Some(_)) if locks < key.index() => {
                let next = Key::ALL[locks];
                return piece.refuse(format!(
                    "keys must be lettered in order from `a`: write `{next}` and `{}` for `{key}` and `{door}`",
                    next.door_letter()
                ));
            }
            (Some(_), Some(_)) => locks += 1,
        }
    }
    Ok(())
}

/// Refuses a piece that the game's rules cannot have.
fn check_fit(pieces: &[DrawnPiece], game: Game) -> Result<(), ReadError> {
    let most = game.most_keys();
    if let Some(&key) = Key::ALL.get(usize::from(most))
        && let Some(piece) = first(pieces, Mark::Key(key))
    {
        return piece.refuse(format!(
            "such a puzzle can have at most {most} keys: remove those from `{key}` on"
        ));
    }
    if let Some(extra) = game.misfit()
        && let Some(piece) = pieces.iter().find(|piece| Extra::of(piece.mark) == Some(extra))
    {
        return piece.refuse(format!(
            "`{}` needs the rules {}, not {}: remove it, or add the line `rules: {}` below the drawing",
            piece.symbol,
            extra.rules_in_words(),
            game.rules,
            extra.rules()[0],
        ));
    }
    Ok(())
}

/// A map has room for one letter in a cell.
fn check_apart(pieces: &[DrawnPiece], maze: &Maze) -> Result<(), ReadError> {
    for (index, piece) in pieces.iter().enumerate() {
        let (cell, symbol) = (piece.cell, piece.symbol);
        let shares = |other: &&DrawnPiece| other.cell == cell && other.mark != piece.mark;
        let other = if cell == maze.entry() {
            "the entry".to_owned()
        } else if cell == maze.exit() {
            "the exit".to_owned()
        } else if let Some(other) = pieces[..index].iter().find(shares) {
            format!("`{}`", other.symbol)
        } else {
            continue;
        };
        return piece.refuse(format!("`{symbol}` shares its cell with {other}: move one of them"));
    }
    Ok(())
}

fn unwinnable(board: &Board<'_>, cause: &str) -> ReadError {
    let (mut marks, mut entered) = (Vec::new(), HashSet::new());
    for state in StateTree::of(board).states().filter(|&state| board.status(state) != Status::Lost)
    {
        marks.push((state.player, Mark::Searched));
        for course in board.courses_from(state) {
            if board.status(course.after) != Status::Lost {
                entered.extend(course.route().cells());
            }
        }
    }
    marks.extend([(board.entry, Mark::Start), (board.exit, Mark::Finish)]);
    marks.extend(Mark::pieces(board, board.start()));

    let mut lines = vec![format!("it cannot be won, since {cause}: move a piece or a wall")];
    for (key, Lock { key: key_cell, door: door_cell }) in board.locks() {
        let door = format!("door {} at {door_cell}", key.door_letter());
        if !entered.contains(&key_cell) {
            let lost = format!("key {key} at {key_cell} cannot be reached");
            lines.push(format!("{lost}, so {door} stays locked"));
        } else if !entered.contains(&door_cell) {
            lines.push(format!("{door} cannot be reached with its key"));
        }
    }
    ReadError::Unwinnable { reason: lines.join("\n  "), grid: board.grid.clone(), marks }
}
