//! Generates and solves mazes, and writes them out as static Gopher sites: one directory a move,
//! so that the exit's address is the solution.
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
//! with `default-features = false`. `png` adds `draw::png`.

pub mod draw;
pub mod gopher;
mod keyword;
pub mod maze;
pub mod site;
mod words;

pub use keyword::UnknownKeyword;
