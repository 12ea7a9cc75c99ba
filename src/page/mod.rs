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
mod artist;
mod caption;
mod dialect;
mod facts;
mod footer;
mod item;
mod label;
pub(crate) mod names;
mod parts;
mod sheet;
mod site_facts;
mod style;
mod text;
mod view;
pub(crate) mod wording;

pub(crate) use self::artist::Artist;
pub(crate) use self::caption::Clues;
pub use self::dialect::Dialect;
pub(crate) use self::dialect::{GOPHERMAP, Place, Syntax};
pub(crate) use self::facts::{Base, Facts, Fields, Format, LevelNumber, Unreadable};
pub(crate) use self::footer::Footer;
pub(crate) use self::item::{Item, Link, Role, Server, Target};
pub(crate) use self::label::{Label, Length, Turn};
pub(crate) use self::parts::{Ending, LockedDoor, MoveLink, Page, PagePicture};
pub(crate) use self::sheet::{Line, Sheet};
pub(crate) use self::site_facts::SiteFacts;
pub(crate) use self::style::Misread;
pub(crate) use self::text::{Plain, Wrapping, indent};
pub use self::view::Stride;
pub use crate::draw::View;
