//! Draws up drafts at random: a fresh one, or a small change to one that has been tried.

use super::scorer::{Draft, Trial};
use crate::maze::{Cell, Direction, Grid, Maze, Random, Wall};
use crate::puzzle::{Game, Mark, Pieces};

/// How often to look for a wall that suits before a change goes without.
const LOOKS: usize = 8;

#[derive(Debug)]
pub(super) struct Drafter<'a> {
    game: Game,
    /// Its passages are open in every fresh draft, so its cells connect.
    carving: &'a Grid,
    /// Every place between two free cells, or none if the walls must stay.
    walls: Vec<Wall>,
    /// About how many of them a draft closes.
    usual_walls: usize,
    piece_cells: Vec<Cell>,
    /// The pieces besides the first fox: each key with its door, and those of each extra.
    sets: Vec<Vec<Mark>>,
}

/// The cells where a piece may begin: on an end it would hide the mark there.
pub(super) fn piece_cells(maze: &Maze) -> Vec<Cell> {
    maze.grid().open_cells().filter(|&cell| cell != maze.entry() && cell != maze.exit()).collect()
}

impl<'a> Drafter<'a> {
    /// One that only moves the pieces. `None` if there are too few cells for them.
    pub(super) fn keeping_walls(maze: &'a Maze, game: Game) -> Option<Self> {
        let piece_cells = piece_cells(maze);
        let mut sets: Vec<Vec<Mark>> =
            game.keys().map(|key| vec![Mark::Key(key), Mark::Door(key)]).collect();
        sets.extend(game.with.iter().map(|extra| extra.marks(piece_cells.len())));
        if piece_cells.len() < usize::from(game.has_fox()) + sets.concat().len() {
            return None;
        }
        let (carving, walls) = (maze.grid(), Vec::new());
        Some(Self { game, carving, walls, usual_walls: 0, piece_cells, sets })
    }

    /// One that also opens and closes the walls of a perfect maze.
    pub(super) fn new(maze: &'a Maze, game: Game) -> Option<Self> {
        let carving = maze.grid();
        let walls: Vec<Wall> = Wall::all(maze.size())
            .filter(|wall| !carving.is_solid(wall.cell) && !carving.is_solid(wall.beyond()))
            .collect();
        // Slides need open floor, and a fox needs corners to be caught in.
        let percent = if game.has_fox() { 40 } else { 26 };
        let usual_walls = walls.len() * percent / 100;
        Some(Self { walls, usual_walls, ..Self::keeping_walls(maze, game)? })
    }

    pub(super) fn fresh(&self, random: &mut Random) -> Draft {
        let mut grid = self.carving.clone();
        let mut standing: Vec<Wall> =
            self.walls.iter().copied().filter(|wall| !grid.is_open(wall.cell, wall.side)).collect();
        random.shuffle(&mut standing);
        for &wall in standing.iter().skip(self.usual_walls) {
            grid.open(wall);
        }
        let fox = if self.game.has_fox() { random.pick(&self.piece_cells) } else { None };
        let mut pieces = Vec::from_iter(fox.map(|fox| (fox, Mark::Fox)));
        if !self.sets.is_empty() {
            let mut cells = self.piece_cells.clone();
            cells.retain(|&cell| Some(cell) != fox);
            random.shuffle(&mut cells);
            pieces.extend(cells.into_iter().zip(self.sets.concat()));
        }
        Draft { pieces: Pieces::new(grid.size(), pieces), grid }
    }

    /// The trial's draft with one to three changes: most flip a wall, and some move a piece.
    pub(super) fn vary(&self, trial: &Trial, random: &mut Random) -> Draft {
        let mut draft = trial.draft.clone();
        let standing = self.walls.len().saturating_sub(draft.grid.passage_count());
        for _ in 0..=random.below(3) {
            if self.game.has_fox() && random.one_in(12) {
                let first = draft.pieces.cells_of(Mark::Fox).next();
                if let (Some(fox), Some(cell)) = (first, random.pick(&self.piece_cells))
                    && draft.pieces.at(cell).is_none()
                {
                    draft.pieces.shift(fox, cell);
                }
            } else if !self.sets.is_empty() && (self.walls.is_empty() || random.one_in(4)) {
                self.move_piece_of_a_set(&mut draft.pieces, trial, random);
            } else {
                self.flip_wall(&mut draft, standing, trial, random);
            }
        }
        draft
    }

    /// Half of the time it goes beside the trial's solution, where it is likely to matter.
    fn move_piece_of_a_set(&self, pieces: &mut Pieces, trial: &Trial, random: &mut Random) {
        let cell = if random.one_in(2) {
            random.pick(&self.piece_cells)
        } else {
            beside_solution(trial, random).map(Wall::beyond)
        };
        let Some(cell) = cell else { return };
        if self.piece_cells.contains(&cell) && pieces.at(cell).is_none() {
            let set = &self.sets[random.below(self.sets.len())];
            let members: Vec<_> = pieces.iter().filter(|(_, mark)| set.contains(mark)).collect();
            if let Some((from, _)) = random.pick(&members) {
                pieces.shift(from, cell);
            }
        }
    }

    fn flip_wall(&self, draft: &mut Draft, standing: usize, trial: &Trial, random: &mut Random) {
        // The more walls stand, the likelier one is to fall, so their number stays as usual.
        let builds = self.usual_walls * 3 / 4 + random.below(self.usual_walls / 2 + 2) > standing;
        let mut looks = (0..LOOKS).filter_map(|_| self.any_wall(trial, random));
        if let Some(wall) = looks.find(|wall| draft.grid.is_open(wall.cell, wall.side) == builds) {
            draft.grid.flip(wall);
        }
    }

    /// A place between two free cells: half of the time, one beside the trial's solution.
    fn any_wall(&self, trial: &Trial, random: &mut Random) -> Option<Wall> {
        if random.one_in(2) {
            return random.pick(&self.walls);
        }
        let wall = beside_solution(trial, random)?;
        if self.carving.is_solid(wall.beyond()) { None } else { Some(wall) }
    }
}

fn beside_solution(trial: &Trial, random: &mut Random) -> Option<Wall> {
    Some(Wall::new(random.pick(&trial.busy_cells)?, random.pick(&Direction::ALL)?))
}
