//! Draws each picture again, and compares.

use rayon::prelude::*;

use super::Audit;
use super::links::Replay;
use crate::maze::Tree;
use crate::page::Artist;
use crate::puzzle::StateTree;
use crate::store::parallel;
use crate::walk::rooms::{PictureKey, RoomId, Rooms};
use crate::walk::{Error, Problem, stepping};

impl Audit<'_> {
    /// Gives the number of pages that could not be checked in full.
    pub(super) fn check_pictures(&mut self) -> Result<u64, Error> {
        // A plain map shows only walls that it has itself voted on, and needs no more.
        let tree = if self.facts.shows_the_way() { self.ways() } else { None };
        // With a piece unplaced, every picture would differ, and the page at fault be lost among them.
        let knows_pieces = self.knows_exit() && self.knows_locks();
        if !knows_pieces || (self.facts.shows_the_way() && tree.is_none()) {
            return Ok(self.rooms().ids().filter(|&id| self.rooms()[id].is_sound()).count() as u64);
        }
        let (artist, rooms) = (Artist::new(self.facts, self.board, tree.as_ref()), self.rooms());
        let ids = (0..rooms.len()).into_par_iter().map(RoomId);
        let wrong: Vec<RoomId> = parallel::pool(parallel::threads())?
            .install(|| ids.filter(|&id| is_wrong(&artist, rooms, id)).collect());
        for id in wrong {
            self.blame(id, Problem::Picture);
        }
        // Only links that can be undone have the checks of the graph to fall back on.
        Ok(if self.facts.game.can_undo() { 0 } else { self.unreplayed.len() as u64 })
    }

    /// The way to every state that the links pass, if the pages tell all of that.
    fn ways(&self) -> Option<StateTree> {
        let (rooms, entry) = (self.rooms(), self.facts.entry);
        if self.chart.is_some()
            && !Tree::of(self.board.grid, entry).preorder(entry).all(|cell| self.knows(cell))
        {
            return None;
        }
        // A waypoint may have been visited before its parent.
        let mut order: Vec<RoomId> = rooms.ids().skip(1).collect();
        order.sort_unstable_by_key(|&id| rooms[id].depth);
        let mut tree = StateTree::new(self.facts.size, self.board.start());
        for id in order {
            let (parent, first) = (rooms[id].parent, rooms[id].step?);
            let Replay::Ends { last, .. } = self.replay(parent, first) else { return None };
            let start = rooms.state(parent)?;
            for step in stepping::steps(&self.board, self.facts.stride, start, first) {
                tree.attach(step.from, step.made, step.to);
            }
            if rooms.state(id) != Some(last.to) || tree.number(last.to).is_none() {
                return None;
            }
        }
        Some(tree)
    }
}

fn is_wrong(artist: &Artist<'_>, rooms: &Rooms, id: RoomId) -> bool {
    let room = rooms[id];
    let drawn = rooms.state(id).map(|state| PictureKey::of(&artist.picture(state, room.back)));
    room.is_sound() && drawn != Some(room.picture)
}
