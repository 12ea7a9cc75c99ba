//! A problem, and where it is.

use super::Problem;
use crate::address::Address;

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
