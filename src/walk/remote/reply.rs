//! What a daemon sent for one selector.

use crate::gopher::wire::{self, MenuLine};
use crate::page::{Item, Link, Role, Target, names};

/// Its lines are read again whenever they are needed, so it takes no more memory than its text.
#[derive(Debug)]
pub(super) struct Reply(String);

impl Reply {
    pub(super) fn new(text: String) -> Self {
        Self(text)
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = MenuLine<'_>> + Clone {
        wire::read_menu(&self.0)
    }

    /// What the daemon said in place of a menu, if it sent none.
    pub(super) fn complaint(&self) -> Option<&str> {
        match self.lines().next() {
            None => Some("the reply is empty"),
            Some(first) if first.item_type == wire::ERROR => Some(first.text),
            Some(_) => None,
        }
    }

    pub(super) fn link(&self, label: &str) -> Option<MenuLine<'_>> {
        self.lines().find(|line| line.is_link() && line.text == label)
    }

    /// The links of an archive's index to its days, each with the day's name.
    pub(super) fn days(&self) -> impl Iterator<Item = (&str, MenuLine<'_>)> {
        self.lines().filter(|line| line.is_link()).filter_map(|link| {
            let name = link.selector.trim_end_matches('/').rsplit('/').next()?;
            names::day(name).filter(|_| link.text.contains(name))?;
            Some((name, link))
        })
    }

    /// The first so many lines as they were written, which leaves out any footer of the daemon's.
    /// `None` if one is of a type that Warren does not write.
    pub(super) fn items(&self, count: usize) -> Option<Vec<Item<'_>>> {
        let lines = self.lines().take(count);
        // Daemons pass on the space that begins each text line of a gph file.
        let mut texts = lines.clone().filter(|line| line.item_type == wire::TEXT);
        let margin =
            usize::from(texts.all(|line| line.text.is_empty() || line.text.starts_with(' ')));
        let mut items = Vec::new();
        for line in lines {
            let role = match line.item_type {
                wire::TEXT => {
                    items.push(Item::text(line.text.get(margin..).unwrap_or_default()));
                    continue;
                }
                wire::MENU => Role::Page,
                wire::DOCUMENT => Role::Document,
                _ => return None,
            };
            items.push(Item::Link(Link {
                role,
                label: line.text.into(),
                target: Target::Outside(line.selector.into()),
            }));
        }
        Some(items)
    }
}
