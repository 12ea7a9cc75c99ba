//! A [`Scene`] of a maze or a puzzle, as lines of text, in words or as a picture. Nothing here does I/O.

mod classic;
mod compact;
pub(crate) mod first_person;
mod map;
mod picture;
pub(crate) mod prose;
mod scene;
mod style;
mod trail;
mod window;

pub use self::map::{Map, text, text_in};
#[cfg(feature = "png")]
pub use self::picture::png;
pub use self::picture::{Paper, Picture, PictureError, svg};
pub use self::scene::{Scene, View};
pub use self::style::Style;
pub(crate) use self::style::{CELL_COLUMNS, DrawnMap};
pub(crate) use self::trail::Trails;
pub(crate) use self::window::Window;
pub use crate::puzzle::mark::Mark;
