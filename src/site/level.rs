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
    /// Whether it is one more puzzle of the level before it, and so shares its number.
    pub(super) continues: bool,
}

impl<'a> Level<'a> {
    /// The most levels in a site.
    pub const MAX: usize = SiteFacts::MAX_LEVELS;

    /// A level of this puzzle.
    pub fn new(puzzle: &'a Puzzle, options: &Options) -> Self {
        let options = options.clone();
        Self { maze: puzzle.maze(), board: puzzle.board(), options, continues: false }
    }

    /// These puzzles, one after another. Players count each as a level, but they share one number for
    /// their addresses, so that more of them move no later level. The last has the words for a win, and
    /// the first has the banner and the story.
    pub fn each_of(puzzles: &'a [Puzzle], options: &Options) -> Vec<Self> {
        let mut levels = Vec::new();
        for (puzzle, number) in puzzles.iter().zip(1..) {
            let mut level = Self { continues: number > 1, ..Self::new(puzzle, options) };
            let own = &mut level.options;
            if level.continues {
                (own.banner, own.intro) = (None, None);
                own.rooms.clear();
                own.finds.clear();
            }
            if number < puzzles.len() {
                own.win_text = None;
            }
            levels.push(level);
        }
        levels
    }

    /// The options and the words of its pages.
    pub fn options(&self) -> &Options {
        &self.options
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
}

/// Which puzzle of which level, both from 1. A puzzle's secret addresses follow from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub(super) level: usize,
    pub(super) puzzle: usize,
}

impl Rank {
    pub(super) const FIRST: Self = Self { level: 1, puzzle: 1 };

    /// That of the next puzzle, which `continues` this level or else begins another.
    pub(super) fn next(self, continues: bool) -> Self {
        if continues {
            Self { puzzle: self.puzzle + 1, ..self }
        } else {
            Self { level: self.level + 1, puzzle: 1 }
        }
    }

    /// Where the puzzle begins. With no seed there is only the first.
    pub(super) fn start(self, site: Option<&Seed>) -> Address {
        let Some(site) = site.filter(|_| self != Self::FIRST) else { return Address::TOP };
        names::secret_address(&keyed("warren 2 level name", &self.secret(site), self.level))
    }

    /// A maze that was read and has no seed beside it is keyed by its content.
    pub(super) fn waypoint_key(self, site: Option<&Seed>, maze: &Maze) -> WaypointKey {
        let secret = match site {
            Some(site) => Level::seed(&self.secret(site), self.level).to_string(),
            None => maze.fingerprint().to_string(),
        };
        WaypointKey(blake3::derive_key("warren 1 waypoints", secret.as_bytes()))
    }

    /// It keys the puzzles that have this place in their levels.
    fn secret(self, site: &Seed) -> Seed {
        if self.puzzle == 1 {
            return site.clone();
        }
        keyed("warren 4 puzzle secret", site, self.puzzle).to_hex().as_str().into()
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
    for Level { board, options, continues, .. } in levels {
        let Options { base, max_selector, stride, style, view, trail, hints, .. } = options;
        let window = options.window_for(board);
        let shape =
            format!("{base} {max_selector} {stride} {style} {view} {window} {trail} {hints}");
        hasher.update(shape.as_bytes());
        if *continues {
            hasher.update(b" continues");
        }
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
