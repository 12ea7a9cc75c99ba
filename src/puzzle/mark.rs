//! The marks by which pictures show a state, and the one table of how each is shown.

use std::sync::LazyLock;

use super::Key;
use crate::ink::{Ink, Outline};
use crate::maze::{Cell, Direction, Route};

/// What a map shows in the middle of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// `@`
    Player,
    /// `s`
    Start,
    /// `t`
    Finish,
    /// The move that leaves the cell: `^`, `>`, `v` or `<`.
    Arrow(Direction),
    /// `o`: a search has been here.
    Searched,
    /// `a` to `e`
    Key(Key),
    /// `A` to `E`: the door that this key opens.
    Door(Key),
    /// `%`
    Moss,
    /// `!`
    Snare,
    /// `1` to `3`: one end of a burrow.
    Burrow(Burrow),
    /// `F`
    Fox,
}

/// One of the burrows `1` to `3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burrow(u8);

impl Burrow {
    pub(super) const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];
}

/// How a mark is shown, in every kind of picture.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    pub(crate) symbol: char,
    /// Whether others of its kind have other symbols, so that its name and its class need its own.
    is_one_of_a_set: bool,
    /// How a sentence about it begins, if it is a piece.
    name: Option<&'static str>,
    /// What a legend and `--marks` call it.
    pub(crate) legend: &'static str,
    /// What the stylesheet and the script know it by.
    class: &'static str,
    /// On the web, its outline and any letter on that. They begin in the middle of a cell of 22 units,
    /// and run clockwise, so that no line cuts a hole in a fill. Letters are drawn, since a text browser
    /// would print them astray if they were text.
    pub(crate) path: [&'static str; 2],
    pub(crate) print: Print,
    /// If it can catch the player, the phrase by which scripts know a page that says so.
    pub(crate) capture: Option<&'static str>,
}

/// How a mark is printed. Lengths are in hundredths of its cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Print {
    pub(crate) ink: Ink,
    pub(crate) outline: Outline,
    pub(crate) radius: u32,
    /// The ink and the size of its symbol, if that is written on it.
    pub(crate) letter: Option<(Ink, u32)>,
}

impl Print {
    const fn plain(ink: Ink, outline: Outline, radius: u32) -> Self {
        Self { ink, outline, radius, letter: None }
    }

    const fn lettered(ink: Ink, outline: Outline, letter_ink: Ink, font_size: u32) -> Self {
        Self { ink, outline, radius: 40, letter: Some((letter_ink, font_size)) }
    }
}

/// The look of a place that has been passed, from which the others differ.
const TRACK: Look = Look {
    symbol: 'o',
    is_one_of_a_set: false,
    name: None,
    legend: "track",
    class: "dot",
    path: ["h0", ""],
    print: Print::plain(Ink::Route, Outline::Disc, 10),
    capture: None,
};

const RABBIT: &str =
    "m-5 0c-3-4-3-9 0-9s4 3 4 7h2c0-4 1-7 4-7s3 5 0 9a7 5 0 1 1-10 0zm2 2v1m6-1v1m-3 2h0";
const KEY_LETTERS: [&str; 5] = [
    "m2-2v4m0-2a2 2 0 1 1 0-.1",
    "m-2-4v7m0-2a2 2 0 1 1 0 .1",
    "m2 2a3 3 0 1 1 0-4",
    "m2-4v7m0-2a2 2 0 1 1 0-.1",
    "m2 2a3 3 0 1 1 1-2h-6",
];
const DOOR_LETTERS: [&str; 5] = [
    "m-3 4 3-8 3 8m-1-2h-4",
    "m-2 4v-8c6 0 6 4 0 4 7 0 7 4 0 4",
    "m3 3a4 4 0 1 1 0-6",
    "m-2 4v-8c7 0 7 8 0 8",
    "m3 4h-5v-8h5m-1 4h-4",
];
const BURROW_DIGITS: [&str; 3] =
    ["m-2-2 2-2v8m-2 0h4", "m-3-2c1-3 6-3 5 1l-5 5h6", "m-2-3c5-3 6 3 1 3 6 0 4 6-1 3"];
/// Wide enough to show round the player.
const CUSHION: &str = "m-6-6a6 4 0 0 1 12 0a4 6 0 0 1 0 12a6 4 0 0 1-12 0a4 6 0 0 1 0-12zm6 6";
const PER_CENT: &str = "m-3 4 6-8m-5 1a1 1 0 1 1 0-.1m6 6a1 1 0 1 1 0-.1";
/// A ring of teeth.
const JAWS: &str = "m0-10 2 4 5-1-1 5 4 2-4 2 1 5-5-1-2 4-2-4-5 1 1-5-4-2 4-2-1-5 5 1zm0 10";

const FOX_HEAD: Outline =
    Outline::Polygon(&[[0, 0], [3, 3], [9, 3], [12, 0], [12, 6], [6, 12], [0, 6]]);
const OCTAGON: Outline =
    Outline::Polygon(&[[3, 0], [9, 0], [12, 3], [12, 9], [9, 12], [3, 12], [0, 9], [0, 3]]);
const DIAMOND: Outline = Outline::Polygon(&[[6, 0], [12, 6], [6, 12], [0, 6]]);

impl Mark {
    #[inline]
    pub(crate) fn look(self) -> Look {
        match self {
            Self::Searched => TRACK,
            Self::Arrow(way) => Look { symbol: ['^', '>', 'v', '<'][way as usize], ..TRACK },
            Self::Player => Look {
                symbol: '@',
                legend: "you",
                class: "player",
                path: [RABBIT, ""],
                print: Print::lettered(Ink::Wall, Outline::Disc, Ink::Paper, 60),
                ..TRACK
            },
            Self::Start => Look {
                symbol: 's',
                legend: "start",
                print: Print::plain(Ink::Start, Outline::Disc, 30),
                ..TRACK
            },
            Self::Finish => Look {
                symbol: 't',
                legend: "finish",
                class: "finish",
                path: ["m-5 8v-16l13 5-13 5m-3 6h6", ""],
                print: Print::plain(Ink::Finish, Outline::Box, 30),
                ..TRACK
            },
            Self::Key(key) => Look {
                symbol: key.letter(),
                is_one_of_a_set: true,
                name: Some("Key"),
                legend: "key",
                class: "key",
                path: ["m2-2h7v7h-3v-3h-3a6 6 0 1 1-1-4zm-5 2", KEY_LETTERS[key.index()]],
                print: Print::lettered(Ink::Key, Outline::Disc, Ink::Wall, 60),
                capture: None,
            },
            Self::Door(key) => Look {
                symbol: key.door_letter(),
                is_one_of_a_set: true,
                name: Some("Door"),
                legend: "door",
                class: "door",
                path: ["m-8 9v-10a8 8 0 0 1 16 0v10zm8-8", DOOR_LETTERS[key.index()]],
                print: Print::lettered(Ink::Door, Outline::Box, Ink::Paper, 60),
                capture: None,
            },
            Self::Moss => Look {
                symbol: '%',
                is_one_of_a_set: false,
                name: Some("Moss"),
                legend: "moss",
                class: "moss",
                path: [CUSHION, PER_CENT],
                print: Print::lettered(Ink::Moss, OCTAGON, Ink::Wall, 60),
                capture: None,
            },
            Self::Snare => Look {
                symbol: '!',
                is_one_of_a_set: false,
                name: Some("A snare"),
                legend: "snare",
                class: "snare",
                path: [JAWS, "m0-4v5m0 2v1"],
                print: Print::lettered(Ink::Solid, DIAMOND, Ink::Paper, 55),
                capture: Some("A snare caught you"),
            },
            Self::Burrow(Burrow(index)) => Look {
                symbol: char::from(b'1' + index),
                is_one_of_a_set: true,
                name: Some("Burrow"),
                legend: "burrow",
                class: "burrow",
                path: ["m-9 0a9 9 0 1 1 0 .1zm9 0", BURROW_DIGITS[usize::from(index)]],
                print: Print::lettered(Ink::Burrow, Outline::Disc, Ink::Paper, 60),
                capture: None,
            },
            Self::Fox => Look {
                symbol: 'F',
                is_one_of_a_set: false,
                name: Some("A fox"),
                legend: "fox",
                class: "fox",
                path: ["m-8-8 5 4h6l5-4v9l-8 8-8-8zm4 7 2 2m6-2-2 2m-2 4v1", ""],
                // Its letter must stay below its ears.
                print: Print::lettered(Ink::Fox, FOX_HEAD, Ink::Paper, 50),
                capture: Some("The fox caught you"),
            },
        }
    }

    /// Every mark that is a piece, with the burrows side by side.
    pub(crate) fn all_pieces() -> &'static [Self] {
        // The walker asks for these at each cell of a map.
        static PIECES: LazyLock<Vec<Mark>> = LazyLock::new(|| {
            let mut pieces = Vec::new();
            for &key in Key::ALL {
                pieces.extend([Mark::Key(key), Mark::Door(key)]);
            }
            pieces.extend(Burrow::ALL.map(Mark::Burrow));
            pieces.extend([Mark::Moss, Mark::Snare, Mark::Fox]);
            pieces
        });
        &PIECES
    }

    /// The piece that has this symbol.
    pub(crate) fn of_piece(symbol: char) -> Option<Self> {
        Self::all_pieces().iter().copied().find(|piece| piece.symbol() == symbol)
    }

    /// Its ASCII character.
    pub fn symbol(self) -> char {
        self.look().symbol
    }

    /// What a sentence calls it, if it is a piece: `Key a`, `A snare`.
    pub(crate) fn name(self) -> Option<String> {
        let Look { symbol, is_one_of_a_set, name, .. } = self.look();
        Some(if is_one_of_a_set { format!("{} {symbol}", name?) } else { name?.to_owned() })
    }

    /// What a sentence calls the one in this cell: `Key a`, `The snare at 3,1`.
    pub fn name_at(self, cell: Cell) -> String {
        match self.name() {
            Some(name) if self.look().is_one_of_a_set => name,
            _ => format!("The {} at {cell}", self.look().legend),
        }
    }

    /// `fox`, or `key-a`.
    pub(crate) fn class(self) -> String {
        let Look { symbol, is_one_of_a_set, class, .. } = self.look();
        if is_one_of_a_set {
            format!("{class}-{}", symbol.to_ascii_lowercase())
        } else {
            class.to_owned()
        }
    }

    /// What a page says when this piece has caught the player, if it can.
    pub fn capture(self) -> Option<&'static str> {
        self.look().capture
    }

    /// The key that it is, or that opens it.
    pub(crate) fn key(self) -> Option<Key> {
        if let Self::Key(key) | Self::Door(key) = self { Some(key) } else { None }
    }

    /// A route's marks: `s`, an arrow in each cell between, and `t`.
    pub fn along(route: &Route) -> impl Iterator<Item = (Cell, Self)> {
        let arrows = route.crossings().skip(1).map(|wall| (wall.cell, Self::Arrow(wall.side)));
        arrows.chain([(route.start(), Self::Start), (route.end(), Self::Finish)])
    }
}
