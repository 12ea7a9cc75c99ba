//! The file formats that servers read pages from, a file each.

mod gemini;
mod gophermap;
mod gph;
mod html;
mod relative;

use std::fmt;

use super::names::{self, Zone};
use super::{Item, ParsedFile, Place, Wrapping};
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

    pub(crate) fn wrapping(self) -> Wrapping {
        if self.is_gopher() { Wrapping::AtSpaces } else { Wrapping::Never }
    }

    /// The files at the top of a site, besides its first page and its marker.
    pub(crate) fn top_files(self) -> Vec<&'static str> {
        let syntax = self.first_syntax();
        let mut names = vec![names::ABOUT, syntax.about_name()];
        names.dedup();
        names.extend(syntax.shared_files().iter().map(|file| file.name));
        names
    }

    /// The file at the top of an archive that has past days' solutions and codes.
    pub(crate) fn solutions_name(self) -> &'static str {
        match self {
            Self::Gophermap | Self::Gph | Self::Both => "solutions.txt",
            Self::Gemini => "solutions.gmi",
            Self::Html => "solutions.html",
        }
    }

    /// The name of every file that a site or an archive can have, its marker aside.
    pub(crate) fn file_names(self) -> Vec<&'static str> {
        let mut names = self.top_files();
        names.extend([self.solutions_name(), names::FEED]);
        names.extend(self.syntaxes().iter().map(|syntax| syntax.page_name()));
        names
    }

    /// Whether a site or an archive has a file of that name in such a directory, its marker aside.
    pub(crate) fn has_file(self, zone: Zone, name: &str) -> bool {
        self.syntaxes().iter().any(|syntax| syntax.page_name() == name)
            || (zone == Zone::Top && self.file_names().contains(&name))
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
