//! Generates and solves mazes and puzzles, and writes them out as static sites for Gopher, Gemini
//! or the web: one directory a move, so that the exit's address is the solution.
//!
//! ```
//! use warren::maze::{Difficulty, Recipe};
//! use warren::site::{Options, Site};
//!
//! let mut recipe = Recipe::seeded("acorn");
//! recipe.difficulty = Some(Difficulty::Hard);
//! let maze = recipe.generate()?;
//! let solution = maze.solve();
//! println!("{solution}\n{}", warren::draw::text(&maze, Some(&solution)));
//!
//! let directory = tempfile::tempdir()?;
//! let report = Site::new(&maze, &Options::default())?.build(&directory)?;
//! assert_eq!(report.pages, 160);
//! # assert!(solution.moves().len() >= 72);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! `cli`, on by default, holds what only the `warren` binary needs; a library user turns it off
//! with `default-features = false`. `png` adds `draw::png`, `Picture::to_png` and `Mask::from_png`, and
//! `pdf` adds `draw::Booklet`.

mod address;
mod distances;
pub mod draw;
mod error;
pub mod gopher;
mod import;
mod ink;
mod keyword;
mod loopback;
pub mod maze;
mod page;
mod progress;
pub mod puzzle;
mod setting;
pub mod site;
mod store;
mod walk;
mod words;

pub use keyword::UnknownKeyword;
pub use setting::Setting;

/// Helpers that the `warren` binary shares with the library. They are not for other programs.
#[doc(hidden)]
pub mod internal {
    pub use crate::import::Drawn;
    pub use crate::puzzle::state::in_fives;
    pub use crate::store::MARKER;
    pub use crate::store::look::resolve;
    pub use crate::words::{and_list, count, for_shell, list, nearest};
}
