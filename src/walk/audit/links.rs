//! Replays every link, and checks that it ends in the state of the room that it names.

use super::Audit;
use crate::page::{Length, Stride};
use crate::puzzle::Move;
use crate::walk::Problem;
use crate::walk::graph::{self, Edge};
use crate::walk::problem::Way;
use crate::walk::rooms::RoomId;
use crate::walk::stepping::{self, Step};

/// How a link ends when it is replayed.
#[derive(Debug, Clone, Copy)]
pub(super) enum Replay {
    /// The pages tell too little of its rooms or its walls.
    Unknown,
    /// The rules do not offer it, which its page has been blamed for.
    NotOffered,
    Ends {
        last: Step,
        moves: u32,
    },
}

impl Audit<'_> {
    pub(super) fn replay(&self, from: RoomId, first: Move) -> Replay {
        let Some(state) = self.rooms().state(from) else { return Replay::Unknown };
        // Where a corridor or a slide stops depends on the exit.
        let is_one_step = self.facts.stride == Stride::Cell && self.facts.game.can_undo();
        if !(is_one_step || self.knows_exit()) || !self.knows_around_pieces(state) {
            return Replay::Unknown;
        }
        let mut replay = Replay::NotOffered;
        for (last, moves) in stepping::steps(&self.board, self.facts.stride, state, first).zip(1..)
        {
            // A wall that no page tells of stands closed, so it is at the end that it would show.
            if !is_one_step && !self.knows(last.to.player) {
                return Replay::Unknown;
            }
            replay = Replay::Ends { last, moves };
        }
        replay
    }

    pub(super) fn check_far_links(&mut self, edges: &[Edge]) {
        let mut all_replayed = true;
        for edge in edges {
            match self.replay(edge.from, edge.label.step) {
                Replay::Ends { last, moves } if self.rooms().state(edge.to).is_some() => {
                    self.check_far_link(edge, last, moves);
                }
                Replay::NotOffered => all_replayed = false,
                _ => {
                    all_replayed = false;
                    self.unreplayed.insert(edge.from);
                }
            }
        }
        // Where links cannot be replayed, a plain maze still owes each a link coming back.
        if !all_replayed && self.facts.game.is_plain() {
            for edge in graph::one_way(edges) {
                self.blame(edge.from, Problem::OneWay(Way(edge.label.step)));
            }
        }
    }

    fn check_far_link(&mut self, edge: &Edge, last: Step, moves: u32) {
        let cells = last.from.player.steps_to(last.to.player);
        let target = self.rooms()[edge.to];
        if self.rooms().state(edge.to) != Some(last.to) || moves != edge.label.moves() {
            self.blame(edge.from, Problem::Astray(Way(edge.label.step)));
        } else if matches!(edge.label.length, Some(Length::Slide(said)) if said != cells) {
            self.blame(edge.from, Problem::Label(Way(edge.label.step)));
        } else if self.rooms().is_waypoint(edge.to)
            && target.parent == edge.from
            && target.back.is_some_and(|back| last.made == Move::Go(back.opposite()))
        {
            // Two corridors of one length may join a waypoint to its parent. Its way back says which.
            self.crawled.rooms[edge.to].step = Some(edge.label.step);
        }
    }

    /// Each room is where its parent's move leads. With the states all different, that makes the
    /// rooms a spanning tree.
    pub(super) fn check_nesting(&mut self) {
        for id in self.rooms().ids().skip(1) {
            let room = self.rooms()[id];
            let Some(step) = room.step else {
                // No link leads to this waypoint from a room that is the right distance before it.
                if room.is_sound() && self.crawled.findings.is_empty() {
                    self.blame(id, Problem::Distance(room.depth));
                }
                continue;
            };
            let Some(state) = self.rooms().state(id) else { continue };
            match self.replay(room.parent, step) {
                Replay::Unknown => {
                    self.unreplayed.insert(room.parent);
                }
                Replay::NotOffered => {}
                Replay::Ends { last, moves } => {
                    let depth = self.rooms()[room.parent].depth.checked_add(moves);
                    if let Some(problem) = self.wrong_way_back(id, last) {
                        self.blame(id, problem);
                    } else if last.to.player != state.player || depth != Some(room.depth) {
                        self.blame(room.parent, Problem::Astray(Way(step)));
                    } else if last.to != state {
                        self.blame(id, Problem::OtherState);
                    }
                }
            }
        }
    }

    /// A walker's page marks as "back" just the move that undoes the last of the way to it.
    fn wrong_way_back(&self, id: RoomId, last: Step) -> Option<Problem> {
        let undo = Move::Go(last.made.direction()?.opposite());
        let can_undo =
            self.facts.game.can_undo() && self.board.after(last.to, undo) == Some(last.from);
        match self.rooms()[id].back.map(Move::Go) {
            Some(back) if back != undo || !can_undo => Some(Problem::Astray(Way(back))),
            None if can_undo => Some(Problem::Label(Way(undo))),
            _ => None,
        }
    }
}
