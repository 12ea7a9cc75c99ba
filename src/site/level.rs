//! One maze of a site, and the secrets that keep players from skipping it or show that they finished.

use std::fmt;

use super::Options;
use super::layout::WaypointKey;
use crate::address::Address;
use crate::maze::{Maze, Seed};
use crate::page::{BuildId, SiteFacts, names, wording};
use crate::puzzle::mark::Mark;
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

fn hash_boards(purpose: &str, secret: &str, levels: &[Level<'_>]) -> blake3::Hasher {
    let mut hasher = blake3::Hasher::new_keyed(&blake3::derive_key(purpose, secret.as_bytes()));
    for Level { maze, board, .. } in levels {
        let mut game = board.rules().to_string();
        for (cell, piece) in Mark::pieces(board, board.start()) {
            game.extend([" ", &piece.symbol().to_string(), &cell.to_string()]);
        }
        hasher.update(maze.fingerprint().as_bytes());
        hasher.update(blake3::hash(game.as_bytes()).as_bytes());
    }
    hasher
}

/// It depends on the boards, on their addresses and on how much a player is shown. It does not depend
/// on words, so mending those costs no player a game, and changes no other page.
pub(super) fn build_id(seed: Option<&Seed>, levels: &[Level<'_>]) -> BuildId {
    let mut hasher = hash_boards("warren 4 build", seed.map_or("", Seed::as_str), levels);
    for Level { board, options, .. } in levels {
        let Options { base, max_selector, stride, style, view, trail, hints, .. } = options;
        let window = options.window_for(board);
        let shape =
            format!("{base} {max_selector} {stride} {style} {view} {window} {trail} {hints}");
        hasher.update(shape.as_bytes());
    }
    let mut bytes = [0; 4];
    hasher.finalize_xof().fill(&mut bytes);
    BuildId(u32::from_le_bytes(bytes))
}

/// Crockford's base 32, which has no I, L, O or U to be misheard or misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUPS: usize = 3;
const GROUP_LENGTH: usize = 4;

/// 60 bits that are keyed by a seed and the boards of all the levels, and are on a site's winning
/// page and nowhere else in it. Prints as three groups of four letters and digits: `7K2M-Q9XD-40TB`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FinishCode(String);

impl FinishCode {
    pub(super) fn of(seed: &Seed, levels: &[Level<'_>]) -> Self {
        let hash = hash_boards("warren 4 finish code", seed.as_str(), levels).finalize();
        let mut groups = Vec::new();
        for bytes in hash.as_bytes().chunks(GROUP_LENGTH).take(GROUPS) {
            let letters = bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)]));
            groups.push(letters.collect::<String>());
        }
        Self(groups.join("-"))
    }

    /// The code on a page, if that is a winning one.
    pub(super) fn on_page(page: &[u8]) -> Option<Self> {
        let win = &page[memchr::memmem::find(page, wording::WON.as_bytes())?..];
        let text = String::from_utf8_lossy(win);
        let (_, rest) = text.split_once(wording::FINISH_CODE)?;
        let code =
            rest.chars().take_while(|&letter| letter.is_ascii_alphanumeric() || letter == '-');
        Some(Self(code.collect()))
    }

    /// A code as a published page has it.
    pub(super) fn as_read(text: String) -> Self {
        Self(text)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for FinishCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
