//! The parts that take over the terminal. What is shown is worked out as plain frames, apart from
//! the screen that shows them.

pub(super) mod animation;
pub(super) mod game;
mod screen;

use std::io::{self, IsTerminal};

use warren::draw::Style;
use warren::maze::Size;

pub(super) use self::screen::{Input, Palette, Screen};

/// Whether keys come from a terminal and results go to one.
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
    fn cells(self, style: Style, text_lines: usize) -> Size {
        // A cell takes four columns, and the last wall takes one more column and one more line.
        let lines_a_row = if style == Style::Compact { 1 } else { 2 };
        let width = (self.columns.saturating_sub(1) / 4).clamp(1, 1000);
        let height = usize::from(self.rows).saturating_sub(text_lines + 1) / lines_a_row;
        Size::new(width.into(), height.clamp(1, 1000) as u32).unwrap_or_default()
    }

    /// A paragraph as lines that fit, cut short so as to leave most of the screen to the map.
    fn wrap(self, paragraph: &str) -> Vec<String> {
        let lines = textwrap::wrap(paragraph, usize::from(self.columns)).into_iter();
        lines.take(usize::from(self.rows) / 4).map(String::from).collect()
    }
}

/// A map, and text under it.
#[derive(Debug)]
pub(super) struct Screenful {
    map: String,
    text: Vec<String>,
    /// How many times the player has changed the walls' colour.
    wall_colour: usize,
}
