//! One maze of a site, and the secrets that keep players from skipping it.

use super::Options;
use super::layout::WaypointKey;
use crate::address::Address;
use crate::maze::{Maze, Seed};
use crate::page::{SiteFacts, names};
use crate::puzzle::{Board, Puzzle};

/// A puzzle, with the options for its pages. See [`Site::of_levels`](super::Site::of_levels).
#[derive(Debug, Clone)]
pub struct Level<'a> {
    pub(super) maze: &'a Maze,
    pub(super) board: Board<'a>,
    pub(super) options: Options,
}

impl<'a> Level<'a> {
    /// The most levels in a site.
    pub const MAX: usize = SiteFacts::MAX_LEVELS;

    /// A level of this puzzle.
    pub fn new(puzzle: &'a Puzzle, options: &Options) -> Self {
        Self { maze: puzzle.maze(), board: puzzle.board(), options: options.clone() }
    }

    /// The seed for the maze of a level, from 1, of a site with this seed.
    ///
    /// The first level has the site's own, so adding a second changes nothing that players have
    /// bookmarked. No other level's seed tells anything of the site's.
    pub fn seed(site: &Seed, number: usize) -> Seed {
        if number <= 1 {
            return site.clone();
        }
        keyed("warren 2 level seed", site, number).to_hex()[..20].into()
    }

    /// Where a level begins. With no seed there is only the first.
    pub(super) fn start(site: Option<&Seed>, number: usize) -> Address {
        match site {
            Some(seed) if number > 1 => {
                names::secret_address(&keyed("warren 2 level name", seed, number))
            }
            _ => Address::TOP,
        }
    }

    /// A maze that was read and has no seed beside it is keyed by its content.
    pub(super) fn waypoint_key(&self, site: Option<&Seed>, number: usize) -> WaypointKey {
        let secret = match site {
            Some(seed) => Self::seed(seed, number).to_string(),
            None => self.maze.fingerprint().to_string(),
        };
        WaypointKey(blake3::derive_key("warren 1 waypoints", secret.as_bytes()))
    }
}

fn keyed(purpose: &str, seed: &Seed, number: usize) -> blake3::Hash {
    let key = blake3::derive_key(purpose, seed.as_str().as_bytes());
    blake3::keyed_hash(&key, &(number as u64).to_le_bytes())
}
