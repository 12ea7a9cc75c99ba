//! The parts that take over the terminal. What is shown is worked out as plain frames, apart from
//! the screen that shows them.

pub(super) mod animation;
pub(super) mod game;
mod palette;
mod screen;

use std::io::{self, IsTerminal};

use warren::maze::Size;

pub(super) use self::palette::Palette;
pub(super) use self::screen::{Input, Screen};

pub(super) fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The size of a terminal, in characters.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    columns: u16,
    rows: u16,
}

impl Extent {
    /// The cells that fit above so many lines of text; at least one.
    fn cells(self, text_lines: u16) -> Size {
        let width = (self.columns.saturating_sub(1) / 4).clamp(1, 1000);
        let height = (self.rows.saturating_sub(text_lines + 1) / 2).clamp(1, 1000);
        Size::new(width.into(), height.into()).unwrap_or_default()
    }
}

/// One screenful: a map, and text under it.
#[derive(Debug)]
pub(super) struct Frame {
    map: String,
    text: Vec<String>,
    /// How many times the player has changed the walls' colour.
    wall_colour: usize,
}
