//! Gives each cell that has a page its one address.

use super::names::{self, Address, DEEP, MOVE_LENGTH, WAYPOINT_ADDRESS_LENGTH};
use super::{Options, Stride};
use crate::maze::{Cell, CellMap, Direction, Maze, Tree, Wall};

/// The rooms of a maze: its breadth-first tree, cut at waypoints so that every selector fits.
#[derive(Debug)]
pub(super) struct Layout<'a> {
    maze: &'a Maze,
    stride: Stride,
    pub(super) tree: Tree,
    depths: CellMap<u32>,
    is_waypoint: CellMap<bool>,
    /// Makes the waypoints' names unguessable.
    key: [u8; 32],
    pub(super) pages: u32,
    pub(super) waypoints: u32,
    /// The bytes of the longest address.
    pub(super) longest: usize,
}

/// A cell that has a page, and where that is.
#[derive(Debug, Clone)]
pub(super) struct Room {
    pub(super) cell: Cell,
    pub(super) address: Address,
}

/// A way from one room to another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Passage {
    pub(super) direction: Direction,
    pub(super) moves: u32,
    to: Cell,
    /// The room at the far end hangs from this one by this passage.
    pub(super) leads_down: bool,
}

impl<'a> Layout<'a> {
    /// The options have passed their check, so a waypoint has room for a move.
    pub(super) fn new(maze: &'a Maze, options: &Options) -> Self {
        let tree = Tree::of(maze.grid(), maze.entry());
        let secret =
            maze.seed().map_or_else(|| maze.fingerprint().to_string(), ToString::to_string);
        let mut layout = Self {
            maze,
            stride: options.stride,
            depths: tree.depths(),
            tree,
            is_waypoint: CellMap::filled(maze.size(), false),
            key: blake3::derive_key("warren 1 waypoints", secret.as_bytes()),
            pages: 0,
            waypoints: 0,
            longest: 0,
        };
        let limit = options.max_selector as usize - options.base.to_directory().as_str().len();
        let mut rooms = vec![(maze.entry(), 0)];
        while let Some((cell, mut length)) = rooms.pop() {
            if length > limit {
                layout.is_waypoint[cell] = true;
                layout.waypoints += 1;
                length = WAYPOINT_ADDRESS_LENGTH;
            }
            layout.pages += 1;
            layout.longest = layout.longest.max(length);
            let below = layout.passages(cell).filter(|passage| passage.leads_down);
            rooms.extend(below.map(|passage| (passage.to, length + MOVE_LENGTH)));
        }
        layout
    }

    pub(super) fn start(&self) -> Room {
        Room { cell: self.maze.entry(), address: Address::TOP }
    }

    pub(super) fn depth(&self, cell: Cell) -> u32 {
        self.depths[cell]
    }

    /// The ways out of a room, clockwise from north.
    pub(super) fn passages(&self, cell: Cell) -> impl Iterator<Item = Passage> {
        let (grid, ends) = (self.maze.grid(), [self.maze.entry(), self.maze.exit()]);
        grid.passages(cell).into_iter().filter_map(move |direction| {
            let (last, moves) =
                self.stride.moves(grid, ends, Wall::new(cell, direction)).zip(1..).last()?;
            let to = last.beyond();
            Some(Passage {
                direction,
                moves,
                to,
                leads_down: self.tree.back(to) == Some(last.side.opposite()),
            })
        })
    }

    /// The room at the far end of a passage.
    pub(super) fn follow(&self, from: &Room, passage: Passage) -> Room {
        let cell = passage.to;
        let address = if passage.leads_down && !self.is_waypoint[cell] {
            from.address.child(names::room(passage.direction))
        } else if self.tree.back(from.cell) == Some(passage.direction)
            && !self.is_waypoint[from.cell]
        {
            from.address.to_parent()
        } else {
            self.address(cell)
        };
        Room { cell, address }
    }

    /// About `count` rooms, spread over the maze.
    pub(super) fn sample(&self, count: usize) -> impl Iterator<Item = Room> {
        let rooms = self.maze.grid().open_cells().filter(|&cell| self.has_room(cell));
        rooms
            .step_by((self.pages as usize).div_ceil(count))
            .map(|cell| Room { cell, address: self.address(cell) })
    }

    fn has_room(&self, cell: Cell) -> bool {
        self.stride == Stride::Cell
            || self.maze.grid().passages(cell).len() != 2
            || [self.maze.entry(), self.maze.exit()].contains(&cell)
    }

    /// Climbs to the nearest waypoint, or to the start.
    fn address(&self, mut cell: Cell) -> Address {
        let mut moves = Vec::new();
        while let Some(back) = self.tree.back(cell).filter(|_| !self.is_waypoint[cell]) {
            cell = cell.step(back);
            moves.extend(self.has_room(cell).then_some(back.opposite()));
        }
        let mut address = Address::TOP;
        if self.is_waypoint[cell] {
            address = address.child(DEEP).child(&self.waypoint_name(cell));
        }
        moves.into_iter().rev().for_each(|direction| address.push(names::room(direction)));
        address
    }

    fn waypoint_name(&self, cell: Cell) -> String {
        let hash =
            blake3::keyed_hash(&self.key, &[cell.x.to_le_bytes(), cell.y.to_le_bytes()].concat());
        let letter = |byte: &u8| char::from(names::WAYPOINT_ALPHABET[usize::from(byte % 32)]);
        hash.as_bytes().iter().take(names::WAYPOINT_LENGTH).map(letter).collect()
    }
}
