//! A [`Scene`] of a maze or a puzzle, as lines of text, in words or as a picture. Nothing here does I/O.

pub(crate) mod first_person;
mod picture;
pub(crate) mod prose;
mod scene;
mod style;
mod text;
mod trail;
mod window;

#[cfg(feature = "png")]
pub use self::picture::png;
#[cfg(feature = "pdf")]
pub use self::picture::{Booklet, PerPage};
pub use self::picture::{Paper, Picture, PictureError};
pub use self::scene::{Scene, View};
pub use self::style::Style;
pub(crate) use self::style::{DrawnMap, map_columns};
pub use self::text::{Map, text, text_in};
pub use self::trail::Trails;
use self::window::Window;
pub use crate::puzzle::mark::Mark;
