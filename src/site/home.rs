//! Where a site's link home leads.

use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Dialect, Error};
use crate::gopher::{AddressError, Selector};

/// Any other scheme, such as `javascript`, could make a link do more than lead somewhere.
const SCHEMES: [&str; 4] = ["gopher", "gemini", "http", "https"];
/// What would end a link early in some dialect, or is not allowed in a URL.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\').add(b'{').add(b'}');
/// Gemini's limit on a request.
const MAX_BYTES: usize = 1024;

/// A path on the site's own server; or, outside Gopher, a `gopher`, `gemini`, `http` or `https` URL.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home(Leads);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Leads {
    Path(Selector),
    /// It began like `mailto:` or `javascript:`. Only on Gopher is that a selector like any other.
    PathWithScheme(Selector),
    Url(String),
}

/// Why text is not a [`Home`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HomeError {
    /// A path that daemons would not serve.
    #[error(transparent)]
    Path(AddressError),
    /// A URL of another scheme, with no host, or too long.
    #[error(
        "write a gopher, gemini, http or https URL of at most {MAX_BYTES} bytes, such as \
         https://example.org/~ada/"
    )]
    Url,
}

impl Home {
    /// `None` for a URL.
    pub fn path(&self) -> Option<&Selector> {
        match &self.0 {
            Leads::Path(path) | Leads::PathWithScheme(path) => Some(path),
            Leads::Url(_) => None,
        }
    }

    pub(super) fn check(&self, dialect: Dialect) -> Result<(), Error> {
        match (&self.0, dialect.is_gopher()) {
            (Leads::Url(_), true) => Err(Error::UnfitHome(
                "a URL only in the gemini and html dialects: for Gopher give the selector, \
                 such as /~ada for gopher://example.org/1/~ada",
            )),
            (Leads::PathWithScheme(_), false) => Err(Error::UnfitHome(
                "a path such as /~ada, or a gopher, gemini, http or https URL: write one of those",
            )),
            _ => Ok(()),
        }
    }

    /// As a link in this dialect has it.
    pub(super) fn target(&self, dialect: Dialect) -> String {
        match &self.0 {
            Leads::Path(path) | Leads::PathWithScheme(path) if dialect.is_gopher() => {
                path.to_string()
            }
            Leads::Path(path) | Leads::PathWithScheme(path) => escaped(path.as_str()),
            Leads::Url(url) => url.clone(),
        }
    }
}

impl From<Selector> for Home {
    fn from(path: Selector) -> Self {
        Self(Leads::Path(path))
    }
}

impl FromStr for Home {
    type Err = HomeError;

    fn from_str(text: &str) -> Result<Self, HomeError> {
        let has_scheme = text.split_once(':').is_some_and(|(before, _)| !before.contains('/'));
        match text.parse() {
            Ok(path) if has_scheme => Ok(Self(Leads::PathWithScheme(path))),
            Ok(path) => Ok(Self(Leads::Path(path))),
            Err(_) if has_scheme => Ok(Self(Leads::Url(url(text)?))),
            Err(error) => Err(HomeError::Path(error)),
        }
    }
}

pub(super) fn url(text: &str) -> Result<String, HomeError> {
    let (scheme, rest) = text.trim().split_once("://").ok_or(HomeError::Url)?;
    let scheme = scheme.to_ascii_lowercase();
    let url = format!("{scheme}://{}", escaped(rest));
    let has_host = !rest.is_empty() && !rest.starts_with('/');
    if SCHEMES.contains(&scheme.as_str()) && has_host && url.len() <= MAX_BYTES {
        Ok(url)
    } else {
        Err(HomeError::Url)
    }
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}
