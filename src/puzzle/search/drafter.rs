//! Draws up drafts at random: a fresh one, or a small change to one that has been tried.

use super::scorer::{Draft, Trial};
use crate::maze::{Cell, Direction, Grid, Maze, Random, Wall};
use crate::puzzle::Game;

/// How often to look for a wall that suits before a change goes without.
const LOOKS: usize = 8;

#[derive(Debug)]
pub(super) struct Drafter<'a> {
    /// A perfect maze. Its passages are open in every fresh draft, so its cells connect.
    carving: &'a Grid,
    /// Every place between two free cells.
    walls: Vec<Wall>,
    /// About how many of them a draft closes.
    usual_walls: usize,
    /// Where a fox may begin. Empty on ice.
    dens: Vec<Cell>,
}

/// The cells where a fox may begin: on an end it would hide the mark there.
pub(super) fn dens(maze: &Maze) -> Vec<Cell> {
    maze.grid().open_cells().filter(|&cell| cell != maze.entry() && cell != maze.exit()).collect()
}

impl<'a> Drafter<'a> {
    /// `None` if there must be a fox, and there is no cell for one.
    pub(super) fn new(maze: &'a Maze, game: Game) -> Option<Self> {
        let carving = maze.grid();
        let walls: Vec<Wall> = Wall::all(maze.size())
            .filter(|wall| !carving.is_solid(wall.cell) && !carving.is_solid(wall.beyond()))
            .collect();
        // Slides need open floor, and a fox needs corners to be caught in.
        let (percent, dens) = if game.has_fox() { (40, dens(maze)) } else { (26, Vec::new()) };
        if game.has_fox() && dens.is_empty() {
            return None;
        }
        Some(Self { carving, usual_walls: walls.len() * percent / 100, walls, dens })
    }

    pub(super) fn fresh(&self, random: &mut Random) -> Draft {
        let mut grid = self.carving.clone();
        let mut standing: Vec<Wall> =
            self.walls.iter().copied().filter(|wall| !grid.is_open(wall.cell, wall.side)).collect();
        random.shuffle(&mut standing);
        for &wall in standing.iter().skip(self.usual_walls) {
            grid.open(wall);
        }
        Draft { grid, fox: random.pick(&self.dens) }
    }

    /// The trial's draft with one to three changes: most flip a wall, and a few move the fox.
    pub(super) fn vary(&self, trial: &Trial, random: &mut Random) -> Draft {
        let mut draft = trial.draft.clone();
        let standing = self.walls.len() - draft.grid.passage_count();
        for _ in 0..=random.below(3) {
            if draft.fox.is_some() && random.one_in(12) {
                draft.fox = random.pick(&self.dens);
                continue;
            }
            // The more walls stand, the likelier one is to fall, so their number stays as usual.
            let builds =
                self.usual_walls * 3 / 4 + random.below(self.usual_walls / 2 + 2) > standing;
            let mut looks = (0..LOOKS).filter_map(|_| self.any_wall(trial, random));
            if let Some(wall) =
                looks.find(|wall| draft.grid.is_open(wall.cell, wall.side) == builds)
            {
                draft.grid.flip(wall);
            }
        }
        draft
    }

    /// A place between two free cells: half of the time, one beside the trial's pieces.
    fn any_wall(&self, trial: &Trial, random: &mut Random) -> Option<Wall> {
        if random.one_in(2) {
            return random.pick(&self.walls);
        }
        let wall = Wall::new(random.pick(&trial.busy_cells)?, random.pick(&Direction::ALL)?);
        if self.carving.is_solid(wall.beyond()) { None } else { Some(wall) }
    }
}
