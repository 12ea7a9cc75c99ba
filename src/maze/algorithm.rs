//! The names of the carving algorithms, which `carve` carries out.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// How passages are carved, which decides a maze's texture.
    pub enum Algorithm {
        /// Grows from random cells of its frontier: many short dead ends.
        #[default]
        Prim = "prim" | "prims" | "prim's",
        /// Depth-first search: long winding corridors.
        Backtracker = "backtracker" | "backtracking" | "backtrack" | "recursive-backtracker"
            | "recursive-backtracking" | "dfs" | "rb",
        /// Joins random pieces: many short dead ends, with no grain.
        Kruskal = "kruskal" | "kruskals" | "kruskal's",
        /// Loop-erased random walks: every possible maze is equally likely.
        Wilson = "wilson" | "wilsons" | "wilson's",
        /// One random walk: the same mazes as Wilson's, more slowly.
        AldousBroder = "aldous-broder",
        /// Walks until stuck, then starts again at the next cell with room: long corridors.
        HuntAndKill = "hunt-and-kill" | "hak",
        /// Grows from its newest cell or a random one, evenly: between Prim and the backtracker.
        GrowingTree = "growing-tree",
        /// Joins sets a row at a time.
        Eller = "eller" | "ellers" | "eller's",
        /// Runs along each row and climbs once from each run: the top row is one corridor.
        Sidewinder = "sidewinder",
        /// Each cell opens north or west: a strong diagonal bias.
        BinaryTree = "binary-tree",
        /// Splits chambers with walls that have one gap: long straight walls.
        Division = "division" | "recursive-division",
    }
}

impl Algorithm {
    /// Whether the bias is the point, so that a difficulty would spoil it.
    pub(super) fn is_biased(self) -> bool {
        matches!(self, Self::BinaryTree | Self::Sidewinder)
    }
}
