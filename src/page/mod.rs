//! A page as named parts, the styles that set it out, and the dialects that write and read it.
//! Nothing here does I/O.
//!
//! ```text
//! Page ──style──▶ items ──dialect──▶ file        file ──dialect──▶ lines and links
//! ```
//!
//! A file is never read back as a page. The walker takes only its links, the few phrases that
//! `docs/formats.md` gives to scripts, and its drawing, so all other words are free to change.

pub(crate) mod about;
mod dialect;
mod drawing;
mod facts;
mod item;
mod label;
pub(crate) mod names;
mod parts;
mod picture;
mod place;
mod style;
mod svg;
mod text;
pub(crate) mod wording;

pub use self::dialect::Dialect;
pub(crate) use self::dialect::{GOPHERMAP, Syntax};
pub(crate) use self::drawing::Drawings;
pub(crate) use self::facts::{Facts, Fields, Format, SiteFacts, Unreadable};
pub(crate) use self::item::{
    Art, ArtRole, Item, Line, Link, LinkRole, ParsedFile, Target, Text, TextRole, lines_of,
};
pub use self::label::Stride;
pub(crate) use self::label::{Label, Length, Turn};
pub(crate) use self::parts::{Ending, Frame, LockedDoor, MoveLink, Page, PagePicture};
pub(crate) use self::picture::PictureMaker;
pub(crate) use self::place::{Base, BuildId, LevelNumber, Place, Server, Whole};
pub(crate) use self::text::{Plain, Wrapping, indent, split_lines};
pub use crate::draw::View;
