//! What each key does in the game.

use crossterm::event::KeyCode;
use warren::maze::Direction;
use warren::puzzle::Move;

use crate::cli::args::PathKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Action {
    Play(Move),
    Undo,
    Restart,
    Toggle(PathKind),
    Recolour,
    NewMaze,
    /// Go down to the next level, from the exit of one that has a next.
    Descend,
    Quit,
}

impl Action {
    pub(in crate::cli) fn for_key(key: KeyCode) -> Option<Self> {
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        Some(match key {
            KeyCode::Up | KeyCode::Char('k' | 'w') => Self::Play(Move::Go(Direction::North)),
            KeyCode::Right | KeyCode::Char('l' | 'd') => Self::Play(Move::Go(Direction::East)),
            KeyCode::Down | KeyCode::Char('j' | 's') => Self::Play(Move::Go(Direction::South)),
            KeyCode::Left | KeyCode::Char('h' | 'a') => Self::Play(Move::Go(Direction::West)),
            KeyCode::Char('z' | ' ' | '.') => Self::Play(Move::Wait),
            KeyCode::Backspace | KeyCode::Char('u') => Self::Undo,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('1') => Self::Toggle(PathKind::Solution),
            KeyCode::Char('2') => Self::Toggle(PathKind::Longest),
            KeyCode::Char('3') => Self::Toggle(PathKind::Twistiest),
            KeyCode::Char('c') => Self::Recolour,
            KeyCode::Char('n') => Self::NewMaze,
            KeyCode::Enter => Self::Descend,
            KeyCode::Esc | KeyCode::Char('q') => Self::Quit,
            _ => return None,
        })
    }
}
