//! What a page shows of the maze, and how far its links go.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// What a page shows of the maze.
    pub enum View {
        /// The map, with the player on it.
        #[default]
        Map = "map",
        /// The map of only what the player has seen.
        Fog = "fog",
        /// The corridor ahead, in perspective.
        FirstPerson = "first-person",
        /// A few sentences and no picture, for screen readers.
        Text = "text",
    }
}

impl View {
    pub(crate) fn has_map(self) -> bool {
        matches!(self, Self::Map | Self::Fog)
    }
}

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
