//! Generates and solves mazes, and writes them out as static Gopher sites.

pub mod draw;
pub mod gopher;
mod keyword;
pub mod maze;
pub mod site;
mod words;

pub use keyword::UnknownKeyword;
