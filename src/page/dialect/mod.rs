//! The file formats that servers read pages from, a file each.

mod gemini;
mod gophermap;
mod gph;
mod html;
mod relative;

use std::fmt;

use super::{Base, Item, ParsedFile, Server, names};
use crate::address::Address;
use crate::draw::Scene;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// Which files a site's pages are.
    pub enum Dialect {
        /// `gophermap`, which most Gopher daemons read.
        #[default]
        Gophermap = "gophermap",
        /// `index.gph`, for geomyidae and phd.
        Gph = "gph",
        /// Both of those in every directory.
        Both = "both",
        /// `index.gmi`, for a Gemini server.
        Gemini = "gemini",
        /// `index.html`, for a static web host.
        Html = "html",
    }
}

/// The syntax that a Gopher daemon's reply is nearest to.
pub(crate) const GOPHERMAP: &dyn Syntax = &gophermap::Gophermap;

impl Dialect {
    /// Whether a Gopher daemon serves it.
    pub fn is_gopher(self) -> bool {
        matches!(self, Self::Gophermap | Self::Gph | Self::Both)
    }

    /// One for each file that a page has.
    pub(crate) fn syntaxes(self) -> &'static [&'static dyn Syntax] {
        match self {
            Self::Gophermap => &[GOPHERMAP],
            Self::Gph => &[&gph::Gph],
            Self::Both => &[GOPHERMAP, &gph::Gph],
            Self::Gemini => &[&gemini::Gemini],
            Self::Html => &[&html::Html],
        }
    }

    /// The syntax that stands for a page where one is enough.
    pub(crate) fn first_syntax(self) -> &'static dyn Syntax {
        self.syntaxes()[0]
    }
}

/// Where a page lies, which decides how its links and lines are spelled.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) base: &'a Base,
    pub(crate) address: &'a Address,
    pub(crate) server: Option<&'a Server>,
}

impl<'a> Place<'a> {
    /// All that a reader needs, since a page tells it of any server.
    pub(crate) fn of(base: &'a Base, address: &'a Address) -> Self {
        Self { base, address, server: None }
    }
}

/// A file at the top of a site, on which its pages rely.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SharedFile {
    pub(crate) name: &'static str,
    pub(crate) content: &'static str,
}

/// One format of page file.
pub(crate) trait Syntax: fmt::Debug + Sync {
    /// The name of a page's file in its directory.
    fn page_name(&self) -> &'static str;

    /// Adds the items to `file`.
    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String);

    /// The words that go with a scene's art, if it has a place for them.
    fn describe(&self, _scene: &Scene<'_>) -> String {
        String::new()
    }

    /// The lines and the links that a client finds in a page of any format.
    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a>;

    /// The file that the link "About this maze" leads to. Any but `about.txt`, which every site
    /// has, is written in this syntax.
    fn about_name(&self) -> &'static str {
        names::ABOUT
    }

    fn shared_files(&self) -> &'static [SharedFile] {
        &[]
    }
}
