//! A page as named parts, the styles that set it out, and the dialects that write and read it.
//! Nothing here does I/O.
//!
//! ```text
//! Page ──style──▶ items ──dialect──▶ file        file ──dialect──▶ lines ──style──▶ Page
//! ```
//!
//! The readers are lenient. What makes reading strict is that the walker writes each page again,
//! and wants the same bytes.

pub(crate) mod about;
mod dialect;
mod facts;
mod item;
mod label;
pub(crate) mod names;
mod parts;
mod picture;
mod style;
mod svg;
mod text;
pub(crate) mod wording;

pub use self::dialect::Dialect;
pub(crate) use self::dialect::{GOPHERMAP, Place, Syntax};
pub(crate) use self::facts::{Base, Facts, Fields, Format, LevelNumber, SiteFacts, Unreadable};
pub(crate) use self::item::{Item, Line, Link, ParsedFile, Role, Server, Target, lines_of};
pub use self::label::Stride;
pub(crate) use self::label::{Label, Length, Turn};
pub(crate) use self::parts::{Ending, Footer, LockedDoor, MoveLink, Page, PagePicture};
pub(crate) use self::picture::{PictureKey, PictureMaker, PictureReader};
pub(crate) use self::style::Misread;
pub(crate) use self::text::{Plain, Wrapping, indent};
pub use crate::draw::View;
