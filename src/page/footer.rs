//! The links that end every page of a level.

use super::{Dialect, Item, Line, Link, Role, Target, wording};
use crate::address::Address;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Footer {
    /// The level's first page.
    start: Address,
    about: &'static str,
    home: Option<Target<'static>>,
}

impl Footer {
    pub(crate) fn new(dialect: Dialect, start: Address, home: Option<Target<'static>>) -> Self {
        Self { start, about: dialect.first_syntax().about_name(), home }
    }

    pub(crate) fn add_to<'a>(&'a self, items: &mut Vec<Item<'a>>) {
        items.push(Item::link(wording::START_AGAIN, Target::inside(self.start.as_str())));
        let (label, target) = (wording::ABOUT.into(), Target::inside(self.about));
        items.push(Item::Link(Link { role: Role::Document, label, target }));
        if let Some(home) = &self.home {
            items.push(Item::link(wording::HOME, home.borrowed()));
        }
    }

    /// The lines before the footer of a page, and where its link home leads. `None` if the page
    /// does not end in the links that this one's level has.
    pub(crate) fn split_off<'s, 'a>(
        &self,
        lines: &'s [Line<'a>],
        has_home: bool,
    ) -> Option<(&'s [Line<'a>], Option<&'s Target<'a>>)> {
        let (body, footer) = lines.split_at(lines.len().checked_sub(2 + usize::from(has_home))?);
        let expected = [(wording::START_AGAIN, self.start.as_str()), (wording::ABOUT, self.about)];
        for (line, (label, path)) in footer.iter().zip(expected) {
            let link = line.as_link()?;
            if link.label != label || link.target.as_inside() != Some(path) {
                return None;
            }
        }
        match footer.get(2) {
            Some(line) => Some((body, Some(&line.as_link()?.target))),
            None => Some((body, None)),
        }
    }

    /// The same footer with this link home.
    pub(crate) fn with_home(&self, home: Option<&Target<'_>>) -> Self {
        Self { home: home.cloned().map(Target::into_owned), ..self.clone() }
    }

    pub(crate) fn home(&self) -> Option<&Target<'static>> {
        self.home.as_ref()
    }
}
