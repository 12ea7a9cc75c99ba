//! Commands, spelled so that they can be pasted into a shell.

use std::path::Path;

use warren::internal::for_shell;

/// Words as a shell would need them typed.
pub(super) fn line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<String> =
        words.into_iter().map(|word| for_shell(word.as_ref()).into_owned()).collect();
    words.join(" ")
}

/// A path that no program takes for an option or for a remote host.
pub(super) fn plain_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if path.is_relative() && (text.starts_with('-') || text.contains(':')) {
        return format!("./{text}");
    }
    text.into_owned()
}
