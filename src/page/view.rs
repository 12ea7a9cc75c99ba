//! What a page shows of the maze, and how far its links go.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// How far a link goes.
    pub enum Stride {
        /// One cell.
        #[default]
        Cell = "cell",
        /// Along the corridor to the next fork, dead end, key, locked door or end of the maze.
        Fork = "fork",
    }
}
