//! Where a directory lies within a site.

/// A directory's path from the top of its site: empty, or names that each end in a slash.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    path: String,
    /// The number of its names, by which every page of relative links climbs to the top.
    depth: usize,
}

impl Address {
    pub(crate) const TOP: Self = Self { path: String::new(), depth: 0 };

    pub(crate) fn child(&self, name: &str) -> Self {
        Self { path: [&self.path, name, "/"].concat(), depth: self.depth + 1 }
    }

    pub(crate) fn push(&mut self, name: &str) {
        self.path.extend([name, "/"]);
        self.depth += 1;
    }

    /// The directory above; the top is its own.
    pub(crate) fn parent(&self) -> &str {
        parent_of(&self.path)
    }

    pub(crate) fn to_parent(&self) -> Self {
        Self { path: self.parent().to_owned(), depth: self.depth.saturating_sub(1) }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.path
    }

    /// Comparing empty texts is many times slower than any other on some processors, since they point
    /// nowhere, and every page links to the top.
    pub(crate) fn is(&self, path: &str) -> bool {
        if self.is_top() { path.is_empty() } else { self.path == path }
    }

    pub(crate) fn into_string(self) -> String {
        self.path
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    pub(crate) fn is_top(&self) -> bool {
        self.depth == 0
    }
}

/// The address above one that is given as text.
pub(crate) fn parent_of(address: &str) -> &str {
    let names = address.strip_suffix('/').unwrap_or(address);
    // Most names are one letter, which a plain loop passes before `rfind` has set itself up.
    let slash = names.bytes().rposition(|byte| byte == b'/');
    &address[..slash.map_or(0, |slash| slash + 1)]
}
