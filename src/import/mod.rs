//! Reads other people's files: hex mazes, drawings with their pieces, masks and pictures. Nothing
//! here does I/O.
//!
//! Its public face is methods on the types of `maze` and `puzzle`, which use nothing of it.

mod drawing;
mod drawn;
mod error;
mod hex;
mod mask;
#[cfg(feature = "png")]
mod picture;
mod pieces;
mod read;
mod rows;
mod rules_line;

pub use self::drawn::Drawn;
pub use self::error::ReadError;
