//! A problem, and where it is.

use std::fmt;

use super::Problem;
use crate::address::Address;
use crate::page::Plain;

/// One thing that is wrong with a site. Prints as `path: what is wrong`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    path: String,
    problem: Problem,
}

impl Fault {
    pub(super) fn new(path: &str, problem: Problem) -> Self {
        Self { path: Plain::line(path).into_string(), problem }
    }

    /// The path or the URL of the file, the room or the page.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn gives_a_fix(&self) -> bool {
        self.problem.gives_a_fix()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A message may quote a server, whose control characters must not reach a terminal.
        write!(f, "{}: {}", self.path(), Plain::line(self.problem.to_string()).as_str())
    }
}

/// A fault, placed within its site.
#[derive(Debug)]
pub(super) struct Finding {
    pub(super) address: Address,
    pub(super) part: Part,
    pub(super) problem: Problem,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Part {
    Directory,
    /// The room's page, in whichever file it is.
    Page,
    Entry(String),
}

impl Finding {
    pub(super) fn directory(address: Address, problem: Problem) -> Self {
        Self { address, part: Part::Directory, problem }
    }

    pub(super) fn page(address: Address, problem: Problem) -> Self {
        Self { address, part: Part::Page, problem }
    }

    pub(super) fn entry(address: &Address, name: &str, problem: Problem) -> Self {
        Self { address: address.clone(), part: Part::Entry(name.to_owned()), problem }
    }
}
