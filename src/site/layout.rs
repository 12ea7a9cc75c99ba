//! Gives each state that has a page its one address.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::address::Address;
use crate::draw::Trails;
use crate::maze::{Cell, Direction};
use crate::page::Stride;
use crate::page::names::{self, MOVE_LENGTH, WAYPOINT_ADDRESS_LENGTH};
use crate::puzzle::{Board, Hint, Move, State, StateTree, Status, all_hints};

/// Makes the names of a level's waypoints and hints unguessable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct WaypointKey(pub(super) [u8; 32]);

/// All that a level's addresses depend on, besides its board.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Addressing {
    pub(super) stride: Stride,
    pub(super) start: Address,
    pub(super) key: WaypointKey,
    /// The bytes of the longest address. It leaves a waypoint room for a move.
    pub(super) limit: usize,
}

/// The rooms of a level: the breadth-first tree of its states, cut at waypoints so that every
/// selector fits.
#[derive(Debug)]
pub(super) struct Layout<'a> {
    pub(super) board: Board<'a>,
    pub(super) trails: Arc<Trails>,
    addressing: Addressing,
    /// By a state's number.
    is_waypoint: Vec<bool>,
    /// Few sites have them, so they are worked out when they are first asked for.
    hints: OnceLock<Hints>,
    pub(super) pages: u32,
    pub(super) waypoints: u32,
    /// The bytes of the longest address.
    pub(super) longest: usize,
    /// The most moves from the start to any room.
    pub(super) deepest: u32,
}

#[derive(Debug)]
struct Hints {
    /// By a state's number.
    of_states: Vec<Option<Hint>>,
    /// Those that some room has, and where the page of each is.
    pages: BTreeMap<Hint, Address>,
}

/// A state that has a page, and where that is.
#[derive(Debug, Clone)]
pub(super) struct Room {
    pub(super) state: State,
    pub(super) address: Address,
}

/// The moves that one link stands for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub(super) first: Move,
    pub(super) moves: u32,
    pub(super) to: State,
    /// The room at the far end hangs from this one by this link.
    pub(super) leads_down: bool,
}

impl<'a> Layout<'a> {
    /// Takes from the `earlier` layouts as much as it can, and joins them if it is new.
    pub(super) fn shared(
        board: Board<'a>,
        addressing: Addressing,
        earlier: &mut Vec<Arc<Self>>,
    ) -> Arc<Self> {
        let mut trails = None;
        for layout in earlier.iter().filter(|layout| layout.board == board) {
            if layout.addressing == addressing {
                return Arc::clone(layout);
            }
            trails = Some(Arc::clone(&layout.trails));
        }
        let trails = trails.unwrap_or_else(|| Arc::new(Trails::of(&board)));
        let layout = Arc::new(Self::new(board, trails, addressing));
        earlier.push(Arc::clone(&layout));
        layout
    }

    fn new(board: Board<'a>, trails: Arc<Trails>, addressing: Addressing) -> Self {
        let limit = addressing.limit;
        let mut is_waypoint = vec![false; trails.tree.numbering().len()];
        let mut layout = Self {
            board,
            trails,
            addressing,
            is_waypoint: Vec::new(),
            hints: OnceLock::new(),
            pages: 0,
            waypoints: 0,
            longest: 0,
            deepest: 0,
        };
        let mut pending = vec![(board.start(), layout.addressing.start.as_str().len())];
        while let Some((state, mut length)) = pending.pop() {
            if length > limit
                && let Some(number) = layout.tree().number(state)
            {
                is_waypoint[number] = true;
                layout.waypoints += 1;
                length = WAYPOINT_ADDRESS_LENGTH;
            }
            layout.pages += 1;
            layout.longest = layout.longest.max(length);
            layout.deepest = layout.deepest.max(layout.depth(state));
            for leg in layout.legs(state).filter(|leg| leg.leads_down) {
                pending.push((leg.to, length + MOVE_LENGTH));
            }
        }
        layout.is_waypoint = is_waypoint;
        layout
    }

    pub(super) fn tree(&self) -> &StateTree {
        &self.trails.tree
    }

    pub(super) fn start(&self) -> Room {
        Room { state: self.board.start(), address: self.addressing.start.clone() }
    }

    pub(super) fn depth(&self, state: State) -> u32 {
        self.tree().depth(state).unwrap_or_default()
    }

    /// The moves of a shortest win.
    pub(super) fn fewest_moves(&self) -> u32 {
        self.tree().solution(&self.board).map_or(0, |moves| moves.len() as u32)
    }

    /// The first move of each link of a shortest win.
    pub(super) fn winning_links(&self) -> Vec<Move> {
        let moves = self.tree().solution(&self.board).unwrap_or_default();
        let mut links = Vec::new();
        for (&step, state) in moves.iter().zip(self.board.replay(&moves)) {
            if self.has_room(state) {
                links.push(step);
            }
        }
        links
    }

    /// The way that undoes the move into a state, where the page can say so. Where moves cannot be
    /// undone a page is reached in many ways, and naming one would give the tree away.
    pub(super) fn back(&self, state: State) -> Option<Direction> {
        let (parent, arrival) = self.tree().parent(state)?;
        let back = arrival.direction()?.opposite();
        let undoes = self.board.after(state, Move::Go(back)) == Some(parent);
        if undoes && self.board.game.can_undo() { Some(back) } else { None }
    }

    /// The links of a room, in the order of [`Move::ALL`].
    pub(super) fn legs(&self, state: State) -> impl Iterator<Item = Leg> {
        self.board.moves(state).map(move |(first, next)| self.leg(state, first, next))
    }

    fn leg(&self, from: State, first: Move, mut to: State) -> Leg {
        let (mut before, mut last, mut moves) = (from, first, 1);
        while !self.has_room(to) {
            let onward = self.board.moves(to).find(|&(_, next)| next != before);
            let Some((step, next)) = onward else { break };
            (before, last, to, moves) = (to, step, next, moves + 1);
        }
        Leg { first, moves, to, leads_down: self.tree().is_reached_by(to, before, last) }
    }

    /// The room at the far end of a link, from one whose [way back](Self::back) is known.
    pub(super) fn follow(&self, from: &Room, back: Option<Direction>, leg: Leg) -> Room {
        let address = if leg.leads_down && !self.is_waypoint(leg.to) {
            from.address.child(names::room(leg.first))
        } else if back.map(Move::Go) == Some(leg.first) && !self.is_waypoint(from.state) {
            from.address.to_parent()
        } else {
            self.address(leg.to)
        };
        Room { state: leg.to, address }
    }

    /// The rooms that show this cell's words.
    pub(super) fn rooms_for_words(&self, cell: Cell) -> impl Iterator<Item = Room> {
        let (board, stride) = (&self.board, self.addressing.stride);
        let states = self.tree().states_at(cell);
        states.filter(move |&state| takes_words(board, stride, state)).map(|state| self.room(state))
    }

    fn hints(&self) -> &Hints {
        self.hints.get_or_init(|| {
            let of_states = all_hints(&self.board, self.tree());
            let mut pages = BTreeMap::new();
            for state in self.tree().states().filter(|&state| self.has_room(state)) {
                if let Some(hint) = self.tree().number(state).and_then(|number| of_states[number]) {
                    // No state's bytes are a hint's words, so this is no waypoint's address.
                    pages
                        .entry(hint)
                        .or_insert_with(|| self.secret_address(hint.words().as_bytes()));
                }
            }
            Hints { of_states, pages }
        })
    }

    /// The hints that have a page. Its address tells nothing of what it says.
    pub(super) fn hint_pages(&self) -> &BTreeMap<Hint, Address> {
        &self.hints().pages
    }

    /// Where the page of a room's hint is, if it has one.
    pub(super) fn hint_address(&self, state: State) -> Option<&Address> {
        let hint = self.hints().of_states[self.tree().number(state)?]?;
        self.hint_pages().get(&hint)
    }

    /// About `count` rooms, spread over the level.
    pub(super) fn sample(&self, count: usize) -> impl Iterator<Item = Room> {
        let states = self.tree().states().filter(|&state| self.has_room(state));
        let spacing = (self.pages as usize).div_ceil(count);
        states.step_by(spacing).map(|state| self.room(state))
    }

    fn room(&self, state: State) -> Room {
        Room { state, address: self.address(state) }
    }

    fn has_room(&self, state: State) -> bool {
        has_room(&self.board, self.addressing.stride, state)
    }

    fn is_waypoint(&self, state: State) -> bool {
        self.tree().number(state).is_some_and(|number| self.is_waypoint[number])
    }

    /// Climbs to the nearest waypoint, or to the start.
    fn address(&self, mut state: State) -> Address {
        let mut steps = Vec::new();
        while !self.is_waypoint(state)
            && let Some((parent, step)) = self.tree().parent(state)
        {
            if self.has_room(parent) {
                steps.push(step);
            }
            state = parent;
        }
        let mut address = if self.is_waypoint(state) {
            self.secret_address(&state.to_bytes())
        } else {
            self.addressing.start.clone()
        };
        for &step in steps.iter().rev() {
            address.push(names::room(step));
        }
        address
    }

    fn secret_address(&self, subject: &[u8]) -> Address {
        names::secret_address(&blake3::keyed_hash(&self.addressing.key.0, subject))
    }
}

/// By forks, a link runs on through a cell where there is nothing to choose, find or read.
fn has_room(board: &Board<'_>, stride: Stride, state: State) -> bool {
    let cell = state.player;
    stride == Stride::Cell
        || board.grid.passages(cell).len() != 2
        || board.moves(state).count() != 2
        || board.key_at(cell).is_some()
        || [board.entry, board.exit].contains(&cell)
}

/// Every page takes its cell's words, but for those of capture.
pub(super) fn takes_words(board: &Board<'_>, stride: Stride, state: State) -> bool {
    has_room(board, stride, state) && board.status(state) != Status::Lost
}
