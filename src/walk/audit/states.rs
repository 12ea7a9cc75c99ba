//! Checks each room by itself: that its state has no other, and that it offers and announces what
//! the rules say.

use super::Audit;
use crate::maze::Direction;
use crate::page::LockedDoor;
use crate::puzzle::{Move, State, Status};
use crate::walk::rooms::RoomId;
use crate::walk::{Finding, Problem};

impl Audit<'_> {
    pub(super) fn check_states(&mut self) {
        if self.rooms().state(RoomId::START).is_some_and(|start| start != self.board.start()) {
            self.blame(RoomId::START, Problem::OtherState);
        }
        let mut has_room = vec![false; self.rooms().numbering.len()];
        for id in self.rooms().ids() {
            let Some(state) = self.rooms().state(id) else { continue };
            if std::mem::replace(&mut has_room[self.rooms()[id].number as usize], true) {
                let address = self.rooms().address(id);
                self.crawled
                    .findings
                    .push(Finding::directory(address, Problem::SecondRoom(state.player)));
            }
            if let Some(problem) = self.wrong_offer(id, state) {
                self.blame(id, problem);
            }
        }
    }

    fn wrong_offer(&self, id: RoomId, state: State) -> Option<Problem> {
        let room = self.rooms()[id];
        if (room.status == Some(Status::Lost)) != (self.board.status(state) == Status::Lost) {
            return Some(Problem::Capture);
        }
        for &step in Move::ALL {
            if room.offered.contains(step) != self.board.after(state, step).is_some() {
                match step {
                    Move::Go(way) => return Some(Problem::Move(way)),
                    Move::Wait if self.knows_around_pieces(state) => return Some(Problem::Wait),
                    Move::Wait => {}
                }
            }
        }
        let told = self.crawled.doors.get(&id).map_or(&[][..], Vec::as_slice);
        if told == self.locked_doors(state) { None } else { Some(Problem::Doors) }
    }

    fn locked_doors(&self, state: State) -> Vec<LockedDoor> {
        let mut doors = Vec::new();
        for side in Direction::ALL {
            if let Some(key) = self.board.locked_door(state, side) {
                doors.push(LockedDoor { side, key });
            }
        }
        doors
    }

    /// Whether the walls are known in each cell that the fox could step from in one turn. It can
    /// stand where no window has reached.
    pub(super) fn knows_around_pieces(&self, state: State) -> bool {
        let Some(fox) = state.fox else { return true };
        let mut next = Direction::ALL.into_iter().filter(|&way| self.board.grid.is_open(fox, way));
        self.knows(fox) && next.all(|way| self.knows(fox.step(way)))
    }

    pub(super) fn check_exits(&mut self) {
        let claims: Vec<RoomId> = self.crawled.exits.iter().map(|&(id, _)| id).collect();
        for &id in &claims {
            let is_right = match self.rooms().state(id) {
                Some(state) if self.knows_exit() => self.board.status(state) == Status::Won,
                _ => claims.len() == 1,
            };
            if !is_right {
                self.blame(id, Problem::FalseExit);
            }
        }
        let mut is_blamed = false;
        for id in self.rooms().ids() {
            let is_won =
                self.rooms().state(id).is_some_and(|state| self.board.status(state) == Status::Won);
            let is_lost_exit = claims.is_empty()
                && !self.rooms()[id].is_sound()
                && self.rooms().cell(id) == Some(self.board.exit);
            if self.knows_exit() && (is_lost_exit || (is_won && !claims.contains(&id))) {
                self.blame(id, Problem::NoExit);
                is_blamed = true;
            }
        }
        if claims.is_empty() && !is_blamed {
            self.blame(RoomId::START, Problem::NoExit);
        }
    }
}
