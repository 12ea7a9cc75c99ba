//! Colours for a map.

use std::borrow::Cow;
use std::io::{self, IsTerminal};

use crossterm::style::{Color, Stylize};

const WALL_COLOURS: [Color; 6] = [
    Color::DarkCyan,
    Color::DarkGreen,
    Color::DarkMagenta,
    Color::Blue,
    Color::DarkYellow,
    Color::Grey,
];

#[derive(Debug, Clone, Copy)]
pub(in crate::cli) struct Palette {
    /// `None` leaves everything plain.
    walls: Option<Color>,
}

impl Palette {
    /// Coloured on a terminal; plain in a pipe or under `NO_COLOR`.
    pub(in crate::cli) fn for_stdout() -> Self {
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        Self { walls: (io::stdout().is_terminal() && !declined).then_some(WALL_COLOURS[0]) }
    }

    pub(super) fn with_wall_colour(self, number: usize) -> Self {
        Self { walls: self.walls.map(|_| WALL_COLOURS[number % WALL_COLOURS.len()]) }
    }

    /// Colours the lines of a map, which are ASCII, a run of like symbols at a time.
    pub(in crate::cli) fn paint(self, map: &str) -> Cow<'_, [u8]> {
        let Some(walls) = self.walls else { return map.as_bytes().into() };
        let colour = |symbol: u8| match symbol {
            b'\n' => None,
            b'@' => Some(Color::Magenta),
            b's' => Some(Color::Green),
            b't' => Some(Color::Red),
            b'^' | b'>' | b'v' | b'<' => Some(Color::Yellow),
            b'o' => Some(Color::DarkGrey),
            _ => Some(walls),
        };
        let runs = map.as_bytes().chunk_by(|&a, &b| colour(a) == colour(b));
        let painted = runs.flat_map(|run| match colour(run[0]) {
            Some(colour) => {
                String::from_utf8_lossy(run).as_ref().with(colour).to_string().into_bytes()
            }
            None => run.to_vec(),
        });
        painted.collect()
    }
}
