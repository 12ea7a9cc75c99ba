//! Holds a page against the board: it offers the moves that the rules do, and shows its state.
//!
//! Each single move is asked of the board, which is its definition. Where a link stops is worked out
//! here from the walls, and not as the layout does it, so that a mistake there is caught.

use std::sync::Arc;

use super::Problem;
use super::problem::Way;
use super::reading::{PageFile, Reading};
use crate::draw::{Mark, Trails};
use crate::maze::Cell;
use crate::page::{Drawings, Ending, Facts, Label, Length, PictureMaker, Stride, Turn};
use crate::puzzle::{Board, Move, State, Status};

#[derive(Debug)]
pub(super) struct Referee<'a> {
    facts: &'a Facts,
    pub(super) board: Board<'a>,
    /// Only pictures that show the way to their rooms need them.
    trails: Option<Arc<Trails>>,
    drawn: Option<&'a Drawings>,
}

/// Where a link leaves the player.
#[derive(Debug, Clone, Copy)]
struct Arrival {
    state: State,
    moves: u32,
    /// Those of its first move.
    cells: u32,
}

impl<'a> Referee<'a> {
    pub(super) fn new(facts: &'a Facts, board: Board<'a>, drawn: Option<&'a Drawings>) -> Self {
        let mut trails = drawn.map(|drawn| Arc::clone(&drawn.trails));
        if trails.is_none() && facts.shows_the_way() {
            trails = Some(Arc::new(Trails::of(&board)));
        }
        Self { facts, board, trails, drawn }
    }

    /// The state that the link of a move leads to, or `None` if the rules do not offer it.
    pub(super) fn after(&self, from: State, first: Move) -> Option<State> {
        Some(self.replay(from, first)?.state)
    }

    fn replay(&self, from: State, first: Move) -> Option<Arrival> {
        let course = self.board.play(from, first)?;
        let mut state = course.after;
        let mut made = first;
        let mut moves = 1;
        // A ring may have no stop on it but the link's own room.
        while state.player != from.player
            && let Some(onward) = self.way_on(state, made)
            && let Some(next) = self.board.after(state, onward)
        {
            state = next;
            made = onward;
            moves += 1;
        }
        Some(Arrival { state, moves, cells: course.cells() })
    }

    /// The move with which a link goes on along its corridor, unless it stops here.
    fn way_on(&self, state: State, made: Move) -> Option<Move> {
        if self.facts.stride == Stride::Cell || self.is_landmark(state) {
            return None;
        }
        let came_from = made.direction()?.opposite();
        match self.board.grid.passages(state.player).without(came_from).members() {
            &[onward] => Some(Move::Go(onward)),
            _ => None,
        }
    }

    /// Whether a link stops in a cell even if that is a corridor.
    fn is_landmark(&self, state: State) -> bool {
        let (board, cell) = (&self.board, state.player);
        if cell == board.entry || cell == board.exit {
            return true;
        }
        board.locks().any(|(key, lock)| {
            lock.key == cell || (!state.held.contains(key) && self.is_beside(cell, lock.door))
        })
    }

    fn is_beside(&self, cell: Cell, other: Cell) -> bool {
        self.board.grid.passages(cell).into_iter().any(|way| cell.step(way) == other)
    }

    /// The first thing in which a page is not that of this state.
    pub(super) fn check(
        &self,
        files: &[PageFile<'_>],
        reading: &Reading<'_>,
        state: State,
    ) -> Result<(), Problem> {
        self.check_ending(reading, state)?;
        let pictures =
            PictureMaker::new(self.facts, self.board, self.trails.as_deref(), self.drawn);
        let back = reading.way_back();
        if back.is_none() && self.must_lead_back(state) {
            return Err(Problem::WayBack);
        }
        let facing = pictures.facing(state, back);
        for &step in Move::ALL {
            match (reading.link(step), self.replay(state, step)) {
                (None, None) => {}
                (Some(link), Some(arrival)) => {
                    let turn = Turn::of(step, back, facing);
                    if link.label.turn != turn || !tells_length(link.label, arrival) {
                        return Err(Problem::Label(Way(step)));
                    }
                }
                _ => return Err(Problem::Offer(Way(step))),
            }
        }
        if self.facts.is_drawn_as_today() {
            let key = pictures.key(state, back);
            if !files.iter().all(|file| key.is_in(&file.parsed, self.facts.margin())) {
                return Err(Problem::Picture);
            }
        }
        Ok(())
    }

    fn check_ending(&self, reading: &Reading<'_>, state: State) -> Result<(), Problem> {
        let (says_won, capture) = match reading.ending {
            None => (false, None),
            Some(Ending::Won { .. } | Ending::Down(_)) => (true, None),
            Some(Ending::Caught(words)) => (false, Some(words)),
        };
        let is_won = self.board.status(state) == Status::Won;
        if is_won && !says_won {
            Err(Problem::SilentExit)
        } else if says_won && !is_won {
            Err(Problem::FalseExit)
        } else if capture != self.board.catcher(state).and_then(Mark::capture) {
            Err(Problem::Capture)
        } else {
            Ok(())
        }
    }

    /// Even where moves can be undone, the taking of a key cannot, nor a move that ends the game.
    fn must_lead_back(&self, state: State) -> bool {
        let game = self.facts.game;
        game.can_undo()
            && state != self.board.start()
            && self.board.key_at(state.player).is_none()
            && !(game.ends_at_exit() && state.player == self.board.exit)
    }
}

fn tells_length(label: Label, arrival: Arrival) -> bool {
    match label.length {
        Some(Length::Slide(cells)) => cells == arrival.cells,
        Some(Length::Moves(_)) | None => label.moves() == arrival.moves,
    }
}
