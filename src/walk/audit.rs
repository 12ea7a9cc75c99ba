//! Holds every page of a level against its board: the given one, or the one that the pages add up to.

use std::borrow::Cow;
use std::collections::HashSet;

use rayon::prelude::*;

use super::crawl::{BoardSource, Crawled};
use super::graph::Edge;
use super::problem::Way;
use super::rooms::{RoomId, Rooms};
use super::stepping::{self, Step};
use super::votes::{self, UNPLACED, Votes};
use super::{Error, Finding, Problem, graph};
use crate::draw::Trails;
use crate::maze::{Cell, Direction, Tree};
use crate::page::{Facts, Length, LockedDoor, PictureMaker, Stride};
use crate::puzzle::{Board, Hint, Lock, Move, State, StateTree, Status};
use crate::store::parallel;

struct Audit<'a> {
    facts: &'a Facts,
    crawled: &'a mut Crawled,
    board: Board<'a>,
    /// What the pages told of the walls, unless the board was given.
    votes: Option<&'a Votes>,
    /// The rooms with a link that could not be replayed, for want of its walls.
    unreplayed: HashSet<RoomId>,
}

/// Adds to the crawl's findings, and gives the number of pages that could not be checked in full.
/// If the level has hints, `hints` has what each room's link leads to. If it has just been written,
/// `drawn_by` made its pictures.
pub(super) fn audit(
    crawled: &mut Crawled,
    facts: &Facts,
    mut board_source: BoardSource<'_>,
    hints: &[Option<Hint>],
    drawn_by: Option<&PictureMaker<'_>>,
) -> Result<u64, Error> {
    let edges = graph::resolve(crawled, facts);

    // In other games a wall is not the only reason that a move is missing.
    if let BoardSource::Pages(votes) = &mut board_source
        && facts.game.can_undo()
    {
        votes::add_links(votes, crawled, facts);
    }
    let (grid, exit, given, votes) = match &board_source {
        BoardSource::Given(board) => {
            (Cow::Borrowed(board.grid), Some(board.exit), Some(board), None)
        }
        BoardSource::Pages(votes) => {
            (Cow::Owned(votes.grid()), votes::exit(votes, crawled), None, Some(votes))
        }
    };
    let locks = match given.filter(|board| !board.locks.is_empty()) {
        Some(board) => board.locks.to_vec(),
        None => votes::locks(crawled, facts),
    };
    let first_fox = crawled.rooms.state(RoomId::START).and_then(|start| start.fox);
    let board = Board {
        grid: &grid,
        entry: facts.entry,
        exit: exit.unwrap_or(UNPLACED),
        rules: facts.game.rules,
        fox: given.and_then(Board::fox).or(first_fox),
        locks: &locks,
        has_spare_key: facts.game.has_spare_key,
    };

    let mut audit = Audit { facts, crawled, board, votes, unreplayed: HashSet::new() };
    audit.check_states();
    audit.check_far_links(&edges);
    audit.check_nesting();
    let unchecked = audit.check_pictures(drawn_by)?;
    audit.check_exits();
    // These rest on every link, so with one at fault they would blame pages that are sound.
    if crawled.findings.is_empty() {
        check_whole(crawled, facts, &edges, hints);
    }
    Ok(unchecked)
}

fn check_whole(crawled: &mut Crawled, facts: &Facts, edges: &[Edge], hints: &[Option<Hint>]) {
    let found = crawled.rooms.len();
    if found != facts.pages {
        let start = crawled.rooms.address(RoomId::START);
        let problem = Problem::Count { found, built: facts.pages };
        crawled.findings.push(Finding::directory(start, problem));
    }
    if let Some(target) = facts.target {
        graph::check_target(crawled, edges, target);
    }
    if facts.hints > 0 {
        graph::check_hints(crawled, edges, hints);
    }
}

impl Audit<'_> {
    fn rooms(&self) -> &Rooms {
        &self.crawled.rooms
    }

    fn blame(&mut self, id: RoomId, problem: Problem) {
        self.crawled.findings.push(Finding::page(self.crawled.rooms.address(id), problem));
    }

    fn knows(&self, cell: Cell) -> bool {
        self.votes.is_none_or(|votes| votes.knows(cell))
    }

    fn knows_exit(&self) -> bool {
        self.board.exit != UNPLACED
    }

    fn knows_locks(&self) -> bool {
        let is_placed = |lock: &Lock| ![lock.key, lock.door].contains(&UNPLACED);
        self.board.locks.iter().all(is_placed)
    }

    /// Each room by itself: its state has no other, and it offers and announces what the rules say.
    fn check_states(&mut self) {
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
        if told == LockedDoor::around(&self.board, state) { None } else { Some(Problem::Doors) }
    }

    /// Whether the walls are known in each cell that the fox could step from in one turn. It can
    /// stand where no window has reached.
    fn knows_around_pieces(&self, state: State) -> bool {
        let Some(fox) = state.fox else { return true };
        let mut next = Direction::ALL.into_iter().filter(|&way| self.board.grid.is_open(fox, way));
        self.knows(fox) && next.all(|way| self.knows(fox.step(way)))
    }

    fn check_exits(&mut self) {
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

    fn replay(&self, from: RoomId, first: Move) -> Replay {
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

    /// Each link that leaves the nesting ends in the state of the room that it names.
    fn check_far_links(&mut self, edges: &[Edge]) {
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
    fn check_nesting(&mut self) {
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

    /// Each page has the picture of its room's state. Gives the number of pages that could not be
    /// checked in full.
    fn check_pictures(&mut self, drawn_by: Option<&PictureMaker<'_>>) -> Result<u64, Error> {
        // A plain map shows only walls that it has itself voted on, and needs no more.
        let trails = if self.facts.shows_the_way() { self.ways().map(Trails::new) } else { None };
        // With a piece unplaced, every picture would differ, and the page at fault be lost among them.
        let knows_pieces = self.knows_exit() && self.knows_locks();
        if !knows_pieces || (self.facts.shows_the_way() && trails.is_none()) {
            return Ok(self.rooms().ids().filter(|&id| self.rooms()[id].is_sound()).count() as u64);
        }
        let fresh = PictureMaker::new(self.facts, self.board, trails.as_ref());
        let pictures =
            drawn_by.filter(|maker| maker.draws_as(self.facts, self.board)).unwrap_or(&fresh);
        let rooms = self.rooms();
        let ids = (0..rooms.len()).into_par_iter().map(RoomId);
        let wrong: Vec<RoomId> = parallel::pool(parallel::threads())?
            .install(|| ids.filter(|&id| is_wrong(pictures, rooms, id)).collect());
        for id in wrong {
            self.blame(id, Problem::Picture);
        }
        // Only links that can be undone have the checks of the graph to fall back on.
        Ok(if self.facts.game.can_undo() { 0 } else { self.unreplayed.len() as u64 })
    }

    /// The way to every state that the links pass, if the pages tell all of that.
    fn ways(&self) -> Option<StateTree> {
        let (rooms, entry) = (self.rooms(), self.facts.entry);
        if self.votes.is_some()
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

/// How a link ends when it is replayed.
#[derive(Debug, Clone, Copy)]
enum Replay {
    /// The pages tell too little of its rooms or its walls.
    Unknown,
    /// The rules do not offer it, which its page has been blamed for.
    NotOffered,
    Ends {
        last: Step,
        moves: u32,
    },
}

fn is_wrong(pictures: &PictureMaker<'_>, rooms: &Rooms, id: RoomId) -> bool {
    let room = rooms[id];
    let drawn = rooms.state(id).map(|state| pictures.key(state, room.back));
    room.is_sound() && drawn != Some(room.picture)
}
