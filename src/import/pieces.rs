//! Puzzles that an author draws: the pieces stay where they are, and Warren only solves.

use std::collections::HashSet;

use super::drawing::Letter;
use super::{Drawn, ReadError};
use crate::Setting;
use crate::maze::{self, Maze};
use crate::puzzle::mark::Mark;
use crate::puzzle::{
    Board, Game, Key, Lock, Move, Plan, Puzzle, State, StateTree, Status, Unsolved,
};

impl Puzzle {
    /// Reads a maze as [`Maze::from_text`] does, with the pieces that are drawn in it: keys `a` to
    /// `e`, their doors `A` to `E`, and the fox `F`, which makes it a chase. A line
    /// `rules: ice` below the drawing makes it ice.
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
    /// Reads a puzzle as [`Puzzle::from_text`] does. Drawn pieces decide the rules and the keys where
    /// the plan has its defaults. A maze with no pieces is [adapted](Self::adapt).
    ///
    /// # Errors
    /// As for `from_text` and `adapt`, or if the rules or the keys disagree with the drawn pieces.
    pub fn read(&self, text: &str) -> Result<Puzzle, ReadError> {
        self.adopt(Drawn::from_text(text, self)?)
    }

    /// The second half of [`read`](Self::read), for the `warren` binary, which tells the reading first.
    #[doc(hidden)]
    pub fn adopt(&self, drawn: Drawn) -> Result<Puzzle, ReadError> {
        let mut plan = self.clone();
        if let Some(line) = drawn.rules {
            plan = line.apply(self)?;
            let fault = match (only(&drawn.pieces, Mark::Fox)?, plan.game().has_fox()) {
                (Some(fox), false) => {
                    Some(format!("these rules have no fox, and one is at {}: remove it", fox.at))
                }
                (None, true) => {
                    Some("these rules need a fox: draw an `F` as well as the exit".to_owned())
                }
                _ => None,
            };
            if let Some(fault) = fault {
                return Err(ReadError::misdrawn(line.at, fault + ", or delete this line"));
            }
        }
        // A drawing has taken its entry already, and may since have gained a row or a column.
        if drawn.has_gaps && plan.maze.entry.is_some() {
            plan.maze.entry = Some(drawn.maze.entry());
        }
        plan.solve_drawn(drawn)
    }

    fn solve_drawn(&self, Drawn { maze, fault, pieces, .. }: Drawn) -> Result<Puzzle, ReadError> {
        // Ice needs no pieces, so its walls alone are an author's puzzle.
        let needs_no_pieces = self.game().slides() && !self.game().has_pieces();
        if pieces.is_empty() && !needs_no_pieces {
            return match fault {
                Some(fault) => Err(fault.into()),
                None => Ok(self.adapt(maze)?),
            };
        }
        let (fox, locks) = (only(&pieces, Mark::Fox)?.map(|fox| fox.cell), locks(&pieces)?);
        let plan = self.with_drawn(fox.is_some(), locks.len() as u8)?;
        check_key_count(&pieces, plan.game())?;
        let mut puzzle = Puzzle { rules: plan.rules, fox, locks, ..maze.into() };
        let size = puzzle.maze.size();
        match fault {
            None => puzzle.maze = plan.adapt_walls(puzzle.maze)?,
            Some(maze::Error::NoWayOut { .. }) => {
                plan.check_size(size, Setting::Maze.into())?;
                return Err(unwinnable(&puzzle.board(), "walls part the exit from the entry"));
            }
            Some(fault) => return Err(fault.into()),
        }
        check_apart(&pieces, &puzzle.maze)?;
        match puzzle.assess(plan.grade(size)) {
            Ok(()) => {}
            Err(Unsolved::TooManyStates(most)) => return Err(ReadError::TooManyStates(most)),
            Err(Unsolved::Unwinnable { cause }) => return Err(unwinnable(&puzzle.board(), cause)),
        }
        plan.check_goals(&puzzle)?;
        // No grade was asked for, and the review tells the rest.
        puzzle.notes.clear();
        Ok(puzzle)
    }
}

/// The one letter of a piece. It may be drawn twice in a wide cell.
fn only(pieces: &[Letter], piece: Mark) -> Result<Option<Letter>, ReadError> {
    let mut letters = pieces.iter().copied().filter(|letter| letter.symbol == piece.symbol());
    let Some(first) = letters.next() else { return Ok(None) };
    let Some(second) = letters.find(|letter| letter.cell != first.cell) else {
        return Ok(Some(first));
    };
    let fault = if piece == Mark::Fox {
        format!("a fox is at {} too, and a puzzle has one: keep one", first.at)
    } else {
        format!(
            "`{}` is at {} too, and a puzzle has each key and door once: keep one",
            first.symbol, first.at
        )
    };
    Err(ReadError::misdrawn(second.at, fault))
}

fn locks(pieces: &[Letter]) -> Result<Vec<Lock>, ReadError> {
    const AN_END: &str = "if it marks an end, name it with --marks";
    let mut locks = Vec::new();
    for &key in Key::ALL {
        let door = key.door_letter();
        match (only(pieces, Mark::Key(key))?, only(pieces, Mark::Door(key))?) {
            (None, None) => {}
            (Some(letter), None) => {
                let fault =
                    format!("key {key} has no door: draw `{door}`, or remove the key; {AN_END}");
                return Err(ReadError::misdrawn(letter.at, fault));
            }
            (None, Some(letter)) => {
                let fault =
                    format!("door {door} has no key: draw `{key}`, or remove the door; {AN_END}");
                return Err(ReadError::misdrawn(letter.at, fault));
            }
            (Some(letter), Some(_)) if locks.len() < key.index() => {
                let next = Key::ALL[locks.len()];
                let fault = format!(
                    "keys run from `a` with no gap: write `{next}` and `{}` for `{key}` and `{door}`",
                    next.door_letter()
                );
                return Err(ReadError::misdrawn(letter.at, fault));
            }
            (Some(key), Some(door)) => locks.push(Lock { key: key.cell, door: door.cell }),
        }
    }
    Ok(locks)
}

fn check_key_count(pieces: &[Letter], game: Game) -> Result<(), ReadError> {
    let most = game.most_keys();
    if let Some(&key) = Key::ALL.get(usize::from(most))
        && let Some(letter) = only(pieces, Mark::Key(key))?
    {
        let fault =
            format!("such a puzzle can have at most {most} keys: remove those from `{key}` on");
        return Err(ReadError::misdrawn(letter.at, fault));
    }
    Ok(())
}

/// A map has room for one letter in a cell.
fn check_apart(pieces: &[Letter], maze: &Maze) -> Result<(), ReadError> {
    for (index, &piece) in pieces.iter().enumerate() {
        let shares = |other: &&Letter| other.cell == piece.cell && other.symbol != piece.symbol;
        let other = if piece.cell == maze.entry() {
            "the entry".to_owned()
        } else if piece.cell == maze.exit() {
            "the exit".to_owned()
        } else if let Some(other) = pieces[..index].iter().find(shares) {
            format!("`{}`", other.symbol)
        } else {
            continue;
        };
        let fault = format!("`{}` shares its cell with {other}: move one of them", piece.symbol);
        return Err(ReadError::misdrawn(piece.at, fault));
    }
    Ok(())
}

fn unwinnable(board: &Board<'_>, cause: &str) -> ReadError {
    let is_safe = |state: State| board.status(state) != Status::Lost;
    let (mut marks, mut entered) = (Vec::new(), HashSet::new());
    for state in StateTree::of(board).states().filter(|&state| is_safe(state)) {
        marks.push((state.player, Mark::Searched));
        for (step, next) in board.moves(state) {
            if let Move::Go(way) = step
                && is_safe(next)
            {
                let cells = state.player.steps_to(next.player) as usize;
                entered.extend(board.grid.sight(state.player, way).take(cells));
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
