//! The URL that a Gemini or HTML site links back to.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Any other scheme, such as `javascript`, could make a link do more than lead somewhere.
const SCHEMES: [&str; 4] = ["gopher", "gemini", "http", "https"];
/// What would end a link early in some dialect, or is not allowed in a URL.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\').add(b'{').add(b'}');
/// Gemini's limit on a request.
const MAX_BYTES: usize = 1024;

/// A `gopher`, `gemini`, `http` or `https` URL. Parsing escapes what a URL may not hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HomeUrl(String);

/// Text that is not a [`HomeUrl`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error(
    "write a gopher, gemini, http or https URL of at most {MAX_BYTES} bytes, such as \
     https://example.org/~ada/"
)]
pub struct HomeUrlError;

impl HomeUrl {
    pub(super) fn escaped(text: &str) -> String {
        utf8_percent_encode(text, ESCAPED).to_string()
    }
}

impl FromStr for HomeUrl {
    type Err = HomeUrlError;

    fn from_str(text: &str) -> Result<Self, HomeUrlError> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(HomeUrlError)?;
        let scheme = scheme.to_ascii_lowercase();
        let url = format!("{scheme}://{}", Self::escaped(rest));
        let has_host = !rest.is_empty() && !rest.starts_with('/');
        if SCHEMES.contains(&scheme.as_str()) && has_host && url.len() <= MAX_BYTES {
            Ok(Self(url))
        } else {
            Err(HomeUrlError)
        }
    }
}

impl fmt::Display for HomeUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
