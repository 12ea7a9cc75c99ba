//! A maze as lines of text or as a picture. Nothing here does I/O.

pub(crate) mod first_person;
pub(crate) mod fog;
mod map;
#[cfg(feature = "png")]
mod png;
pub(crate) mod prose;
mod shapes;
mod svg;
mod window;

pub(crate) use self::map::UNSEEN;
pub use self::map::{Map, Mark, text};
#[cfg(feature = "png")]
pub use self::png::png;
pub use self::svg::svg;
pub(crate) use self::window::Window;
