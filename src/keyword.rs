//! Enums whose values are spelled as one word on the command line and in files.

use std::fmt;

use crate::words::nearest;

/// A word that names none of the values it could name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownKeyword {
    word: String,
    known: &'static [&'static str],
}

impl UnknownKeyword {
    pub(crate) fn new(word: &str, known: &'static [&'static str]) -> Self {
        Self { word: word.to_owned(), known }
    }
}

impl fmt::Display for UnknownKeyword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Some of the word must be right, or any digit would pass for a typo of any other.
        let most_typos = self.word.len().saturating_sub(1).min(2);
        let word = self.word.to_lowercase();
        if let Some(name) = nearest(&word, self.known.iter().copied(), most_typos) {
            write!(f, "did you mean `{name}`? ")?;
        }
        write!(f, "{:?} is not one of: {}", self.word, self.known.join(", "))
    }
}

impl std::error::Error for UnknownKeyword {}

/// Whether two spellings differ only in letter case and in the separators between their words.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Declares such an enum with its `ALL`, `name`, `Display` and `FromStr`.
/// A value's first spelling is its name; the others are only read.
macro_rules! keyword_enum {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $($(#[$value_meta:meta])* $value:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$value_meta])* $value,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The name of each.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The word for this value in options and files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownKeyword;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $(if [$name $(, $alias)*].iter().any(|name| $crate::keyword::same_word(name, word)) {
                    return Ok(Self::$value);
                })+
                Err($crate::UnknownKeyword::new(word, Self::NAMES))
            }
        }
    };
}

pub(crate) use keyword_enum;
