//! Where a directory lies within a site.

/// A directory's path from the top of its site: empty, or names that each end in a slash.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address(String);

impl Address {
    pub(crate) const TOP: Self = Self(String::new());

    pub(crate) fn child(&self, name: &str) -> Self {
        Self([&self.0, name, "/"].concat())
    }

    pub(crate) fn push(&mut self, name: &str) {
        self.0.extend([name, "/"]);
    }

    /// The directory above; the top is its own.
    pub(crate) fn parent(&self) -> &str {
        parent_of(&self.0)
    }

    pub(crate) fn to_parent(&self) -> Self {
        Self(self.parent().to_owned())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_top(&self) -> bool {
        self.0.is_empty()
    }
}

/// The address above one that is given as text.
pub(crate) fn parent_of(address: &str) -> &str {
    let names = address.strip_suffix('/').unwrap_or(address);
    // Most names are one letter, which a plain loop passes before `rfind` has set itself up.
    let slash = names.bytes().rposition(|byte| byte == b'/');
    &address[..slash.map_or(0, |slash| slash + 1)]
}
