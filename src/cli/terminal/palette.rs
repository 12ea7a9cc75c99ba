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
        let is_coloured = io::stdout().is_terminal() && !declined;
        Self { walls: if is_coloured { Some(WALL_COLOURS[0]) } else { None } }
    }

    pub(super) fn with_wall_colour(self, number: usize) -> Self {
        Self { walls: self.walls.map(|_| WALL_COLOURS[number % WALL_COLOURS.len()]) }
    }

    /// Colours the lines of a map, which are ASCII, a run of like symbols at a time.
    pub(in crate::cli) fn paint(self, map: &str) -> Cow<'_, [u8]> {
        let Some(walls) = self.walls else { return map.as_bytes().into() };
        let mut painted = Vec::new();
        for run in map.as_bytes().chunk_by(|&a, &b| colour(a, walls) == colour(b, walls)) {
            match colour(run[0], walls) {
                Some(colour) => {
                    let text = String::from_utf8_lossy(run);
                    painted.extend(text.as_ref().with(colour).to_string().into_bytes());
                }
                None => painted.extend(run),
            }
        }
        painted.into()
    }
}

fn colour(symbol: u8, walls: Color) -> Option<Color> {
    Some(match symbol {
        b'\n' => return None,
        b'@' => Color::Magenta,
        b's' => Color::Green,
        b't' => Color::Red,
        b'F' => Color::DarkRed,
        b'a'..=b'e' | b'A'..=b'E' => Color::Cyan,
        b'^' | b'>' | b'v' | b'<' => Color::Yellow,
        b'o' => Color::DarkGrey,
        _ => walls,
    })
}
