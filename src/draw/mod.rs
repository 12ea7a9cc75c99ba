//! A maze as lines of text or as a picture. Nothing here does I/O.

mod classic;
mod compact;
pub(crate) mod first_person;
pub(crate) mod fog;
mod map;
mod mark;
mod picture;
pub(crate) mod prose;
mod style;
mod tiles;
mod trail;
mod window;

pub use self::map::{Map, text, text_in};
pub use self::mark::Mark;
#[cfg(feature = "png")]
pub use self::picture::png;
pub use self::picture::{Paper, Picture, PictureError, svg};
pub use self::style::Style;
pub(crate) use self::style::{CELL_COLUMNS, DrawnMap};
pub(crate) use self::trail::Trails;
pub(crate) use self::window::Window;
