//! What the characters of a drawing mean. Some are an end in one drawing and a piece in another.

use super::text::Letter;
use crate::import::ReadError;
use crate::import::drawn::DrawnPiece;
use crate::maze::Marks;
use crate::puzzle::mark::Mark;

/// Characters that are taken for a block even where they frame nothing, the likeliest first.
pub(super) const USUAL_WALLS: &str = "#█1X%■▓⬛*x";
/// What people and programs put on the floor, or draw a path with. None of it changes the maze.
const FLOOR: &str = " .,:*+~^v<>oOx·•∙°×←↑→↓⇦⇧⇨⇩░⬜";
/// Stands for a space that is known to be floor, and no margin. It is one byte, as a space is.
pub(in crate::import) const SPACE: char = '\u{7f}';
/// Stands for a cell of a table that is not one character, and for a line that has no cells.
pub(super) const LONG_CELL: char = '\u{fffc}';
const STARTS: &str = "sS";
const PLAYERS: &str = "@";
/// These are the exit whatever else is drawn.
const FINISHES: &str = "tTgG";
/// The exit, or else the fifth key and its door.
const FIFTH: &str = "eE";
const FIRST_KEYS: &str = "abcd";
/// The exit, or else the fox.
const FOX: char = 'F';
/// It stands for every wall of a drawing in lines.
const LINE: &str = "|";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    /// An end or a piece.
    Letter,
    Unknown,
}

/// What each character means in one drawing.
#[derive(Debug, Clone)]
pub(super) struct Alphabet {
    pub(super) marks: Marks,
    pub(super) wall: String,
    /// The walls, in words for the user.
    pub(super) walls_in_words: String,
    /// The characters that can be pieces.
    pieces: Vec<(char, Mark)>,
}

impl Alphabet {
    pub(super) fn of_lines(marks: &Marks, walls_in_words: &str) -> Self {
        Self::new(marks, LINE, walls_in_words.into())
    }

    pub(super) fn of_blocks(marks: &Marks, wall: &str) -> Self {
        Self::new(marks, wall, format!("`{wall}`"))
    }

    fn new(marks: &Marks, wall: &str, walls_in_words: String) -> Self {
        // Other programs' grids use digits and signs for all kinds of things.
        let takes_signs = wall == LINE && marks.wall.is_empty();
        let mut pieces = Vec::new();
        // The burrows are one kind, whose named characters go to them in order.
        for kind in Mark::all_pieces().chunk_by(|a, b| a.look().legend == b.look().legend) {
            let named = marks.of_piece(kind[0].look().legend);
            pieces.extend(named.chars().zip(kind.iter().copied()));
            for &piece in kind {
                let symbol = piece.symbol();
                let is_known = symbol.is_alphabetic() || takes_signs;
                if is_known && named.is_empty() && !marks.is_letter(symbol) {
                    pieces.push((symbol, piece));
                }
            }
        }
        Self { marks: marks.clone(), wall: wall.into(), walls_in_words, pieces }
    }

    fn piece(&self, symbol: char) -> Option<Mark> {
        self.pieces.iter().find(|&&(own, _)| own == symbol).map(|&(_, piece)| piece)
    }

    pub(super) fn is_wall(&self, symbol: char) -> bool {
        self.wall.chars().any(|wall| wall == symbol)
    }

    pub(super) fn is_letter(&self, symbol: char) -> bool {
        self.meaning(symbol) == Meaning::Letter
    }

    pub(super) fn has_digits(&self) -> bool {
        self.is_wall('0') || self.is_wall('1')
    }

    /// Every character of a drawing is asked this, so the letters are matched and not searched for.
    pub(super) fn meaning(&self, symbol: char) -> Meaning {
        match symbol {
            ' ' => Meaning::Floor,
            _ if self.is_wall(symbol) => Meaning::Wall,
            _ if self.marks.is_letter(symbol) => Meaning::Letter,
            's' | 'S' | '@' => unless_named(self.marks.entry),
            't' | 'T' | 'g' | 'G' => unless_named(self.marks.exit),
            'a'..='e' | 'A'..='F' => Meaning::Letter,
            '2' if self.has_digits() => unless_named(self.marks.entry),
            '3' if self.has_digits() => unless_named(self.marks.exit),
            '0' | '1' if self.has_digits() => Meaning::Floor,
            // It draws a path only between thin walls. Among blocks it would be a second kind.
            '#' if self.wall == LINE => Meaning::Floor,
            _ if is_floor(symbol) => Meaning::Floor,
            _ if self.piece(symbol).is_some() => Meaning::Letter,
            _ => Meaning::Unknown,
        }
    }
}

/// The meaning of an end's usual letter, which is floor once `--marks` has named another.
fn unless_named(named: Option<char>) -> Meaning {
    if named.is_some() { Meaning::Floor } else { Meaning::Letter }
}

pub(super) fn is_floor(symbol: char) -> bool {
    symbol == SPACE || FLOOR.contains(symbol)
}

/// Whether it marks an end in any drawing that has no keys.
pub(super) fn is_end(symbol: char) -> bool {
    [STARTS, PLAYERS, FINISHES, FIFTH].iter().any(|ends| ends.contains(symbol))
}

/// A drawing's letters by what they mean, each kind in reading order.
#[derive(Debug)]
pub(super) struct Legend {
    pub(super) starts: Vec<Letter>,
    pub(super) finishes: Vec<Letter>,
    pub(super) pieces: Vec<DrawnPiece>,
}

impl Legend {
    /// `has_other_exit` is whether an option or a gap gives the exit, so that an `F` is the fox.
    pub(super) fn of(letters: &[Letter], alphabet: &Alphabet, has_other_exit: bool) -> Self {
        let mut letters = letters.to_vec();
        let marks = &alphabet.marks;
        let named_starts = take(&mut letters, marks.entry);
        let named_finishes = take(&mut letters, marks.exit);
        let named_pieces: Vec<Letter> =
            letters.extract_if(.., |letter| marks.is_letter(letter.symbol)).collect();

        let has = |symbols: &str| letters.iter().any(|letter| symbols.contains(letter.symbol));
        let has_keys = has(FIRST_KEYS);
        let has_exit = has(FINISHES) || marks.exit.is_some();
        // Even if a key before it is missing, `e` is then a key, to be refused and not taken for an exit.
        let has_fifth_lock = has_keys && (has_exit || (has("e") && has("E")));
        let has_ends = letters.iter().any(|letter| is_end(letter.symbol));

        let mut starts = take(&mut letters, STARTS.chars());
        let mut finishes = take(&mut letters, FINISHES.chars());
        if !has_fifth_lock {
            finishes.extend(take(&mut letters, FIFTH.chars()));
            finishes.sort_by_key(|letter| letter.at);
        }
        // These stand for an end only if nothing else does. A page's map shows both `s` and `@`.
        fall_back(&mut starts, take(&mut letters, PLAYERS.chars()));
        if alphabet.has_digits() {
            fall_back(&mut starts, take(&mut letters, ['2']));
            fall_back(&mut finishes, take(&mut letters, ['3']));
        }
        if !has_keys && !has_ends && starts.is_empty() && finishes.is_empty() {
            (starts, finishes) = (take(&mut letters, ['A']), take(&mut letters, ['B']));
        }
        let is_exit_settled = has_other_exit || has_exit || !finishes.is_empty();
        if !is_exit_settled || alphabet.piece(FOX).is_none() {
            fall_back(&mut finishes, take(&mut letters, [FOX]));
        }

        let mut pieces = Vec::new();
        for Letter { symbol, cell, at, .. } in letters.into_iter().chain(named_pieces) {
            if let Some(mark) = alphabet.piece(symbol) {
                pieces.push(DrawnPiece { mark, cell, symbol, at });
            }
        }
        Self {
            starts: if marks.entry.is_some() { named_starts } else { starts },
            finishes: if marks.exit.is_some() { named_finishes } else { finishes },
            pieces,
        }
    }

    pub(super) fn marks_an_end(&self) -> bool {
        !(self.starts.is_empty() && self.finishes.is_empty())
    }
}

/// Refuses a character that has no meaning.
pub(super) fn unknown(Letter { symbol, at, .. }: Letter) -> ReadError {
    if symbol == LONG_CELL {
        let fault = "this cell is not one character: write each as one, such as `1` for a wall \
                     and `0` for floor";
        return ReadError::misdrawn(at, fault);
    }
    let doubt = format!("found {symbol:?}, which is not a known wall, floor, end or piece");
    ReadError::unmarked(at, doubt)
}

/// Takes out the letters that are one of these.
fn take(letters: &mut Vec<Letter>, symbols: impl IntoIterator<Item = char>) -> Vec<Letter> {
    let symbols = Vec::from_iter(symbols);
    letters.extract_if(.., |letter| symbols.contains(&letter.symbol)).collect()
}

fn fall_back(letters: &mut Vec<Letter>, others: Vec<Letter>) {
    if letters.is_empty() {
        *letters = others;
    }
}
