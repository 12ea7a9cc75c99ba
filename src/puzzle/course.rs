//! All that happens in one move. [`Board::play`](super::Board::play) gives it.

use super::{Move, State};
use crate::maze::{Cell, Direction, Route, Wall};

/// The steps that a fox takes on each turn.
pub(super) const FOX_STEPS: usize = 2;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Course {
    pub(crate) before: State,
    pub(crate) step: Move,
    /// Where the player's step or slide ends. If that is a burrow, the move ends at its twin.
    pub(crate) reached: Cell,
    /// That of each fox of `before`, unless the game ends first.
    pub(crate) fox_runs: [Option<FoxRun>; 2],
    pub(crate) after: State,
}

/// A fox's turn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FoxRun {
    pub(crate) from: Cell,
    /// It may be stuck before it has taken them all.
    pub(crate) steps: [Option<Direction>; FOX_STEPS],
    pub(crate) to: Cell,
}

impl Course {
    /// The cells that the player walks or slides over.
    pub(crate) fn cells(&self) -> u32 {
        self.before.player.steps_to(self.reached)
    }

    pub(crate) fn is_through_a_burrow(&self) -> bool {
        self.reached != self.after.player
    }

    /// Adds the player's way to a route that ends where the move begins.
    pub(super) fn add_to(&self, route: &mut Route) {
        if let Move::Go(way) = self.step {
            for _ in 0..self.cells() {
                route.push(way);
            }
        }
        if self.is_through_a_burrow() {
            route.jump_to(self.after.player);
        }
    }

    /// The player's way.
    pub(crate) fn route(&self) -> Route {
        let mut route = Route::new(self.before.player, Vec::new());
        self.add_to(&mut route);
        route
    }

    /// Each cell that a fox leaves, with the side that it leaves by.
    pub(crate) fn fox_tracks(&self) -> Vec<Wall> {
        let mut tracks = Vec::new();
        for run in self.fox_runs.iter().flatten() {
            let steps = run.steps.into_iter().flatten().collect();
            tracks.extend(Route::new(run.from, steps).crossings());
        }
        tracks
    }
}
