//! Commands, spelled so that they can be pasted into a shell.

use std::borrow::Cow;
use std::path::Path;

/// Words as a shell would need them typed.
pub(super) fn line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<String> =
        words.into_iter().map(|word| quote(word.as_ref()).into_owned()).collect();
    words.join(" ")
}

/// shlex alone would also quote harmless words, such as `--chmod=D755,F644`.
fn quote(word: &str) -> Cow<'_, str> {
    let is_plain =
        word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=,./:@+".contains(&byte));
    if is_plain && !word.is_empty() {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or(word.into())
}

/// A path that no program takes for an option or for a remote host.
pub(super) fn plain_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if path.is_relative() && (text.starts_with('-') || text.contains(':')) {
        return format!("./{text}");
    }
    text.into_owned()
}
