//! Selectors, host names and URLs, checked once so that no dialect has to escape them.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::wire::MENU;

/// Why text is not a selector, a host or a Gopher URL.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    /// A character that would break a menu line, or that daemons give a meaning.
    #[error("a selector cannot hold {0:?}, which daemons do not pass on as it is: take it out")]
    SelectorCharacter(char),
    /// `.` or `..` in a selector.
    #[error(
        "daemons refuse `..` and `./` in a selector: write the path from the root, such as /~ada/maze"
    )]
    SelectorDots,
    /// A URL where a selector was wanted.
    #[error("give only the selector, such as /~ada/maze for gopher://example.org/1/~ada/maze")]
    SelectorIsUrl,
    /// More than [`Selector::MAX_BYTES`].
    #[error("a selector here can have at most {} bytes", Selector::MAX_BYTES)]
    SelectorTooLong,
    /// Not a host name or an IP address.
    #[error("write a host as a name or an IP address alone, such as example.org")]
    Host,
    /// Not the URL of a Gopher menu.
    #[error(
        "write the URL as gopher://HOST[:PORT]/1/PATH, such as gopher://example.org/1/~ada/maze"
    )]
    Url,
}

/// A path on a Gopher server, from its root. Parsing adds the leading slash if it is missing.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Selector(String);

impl Selector {
    /// The longest selector that parsing accepts. gophernicus reads a longer link as two lines.
    pub const MAX_BYTES: usize = 900;

    /// A selector as a menu had it, to be compared or reported.
    pub(crate) fn as_read(text: &str) -> Self {
        Self(text.to_owned())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn has_dot_name(&self) -> bool {
        self.0.contains("/.")
    }

    /// With one slash at the end.
    pub(crate) fn to_directory(&self) -> Self {
        Self(format!("{}/", self.0.trim_end_matches('/')))
    }

    /// A directory's selector with a path of the program's own making after it.
    pub(crate) fn join(&self, path: &str) -> Self {
        Self([self.0.as_str(), path].concat())
    }
}

/// `/`
impl Default for Selector {
    fn default() -> Self {
        Self("/".to_owned())
    }
}

impl FromStr for Selector {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        if let Some(found) = text.chars().find(|&c| c.is_control() || "|?#%\\".contains(c)) {
            return Err(AddressError::SelectorCharacter(found));
        }
        if text.contains("://") {
            return Err(AddressError::SelectorIsUrl);
        }
        let names: Vec<&str> = text.trim().split('/').filter(|name| !name.is_empty()).collect();
        if names.iter().any(|name| name.contains("..") || name.ends_with('.')) {
            return Err(AddressError::SelectorDots);
        }
        let selector = Self(format!("/{}", names.join("/")));
        if selector.0.len() > Self::MAX_BYTES {
            return Err(AddressError::SelectorTooLong);
        }
        Ok(if text.trim().ends_with('/') { selector.to_directory() } else { selector })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A server's name or IP address.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Host(String);

impl Host {
    /// A host as a menu had it, to be compared or reported.
    pub(crate) fn as_read(text: &str) -> Self {
        Self(text.to_owned())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Host {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
        let is_name = (1..=253).contains(&text.len()) && text.bytes().all(in_name);
        if is_name || text.parse::<std::net::Ipv6Addr>().is_ok() {
            Ok(Self(text.to_owned()))
        } else {
            Err(AddressError::Host)
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

const DEFAULT_PORT: u16 = 70;

/// `gopher://HOST[:PORT]/1/PATH`: a directory's menu on a server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Url {
    pub(crate) host: Host,
    pub(crate) port: u16,
    /// Ends in a slash.
    pub(crate) selector: Selector,
}

impl Url {
    /// The URL of another directory on the same server.
    #[must_use]
    pub fn at(&self, directory: &Selector) -> Self {
        Self { selector: directory.to_directory(), ..self.clone() }
    }

    /// The URL of a path below this one.
    pub(crate) fn join(&self, path: &str) -> Self {
        Self { host: self.host.clone(), port: self.port, selector: self.selector.join(path) }
    }
}

impl FromStr for Url {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let (scheme, rest) = text.split_once("://").ok_or(AddressError::Url)?;
        if !scheme.eq_ignore_ascii_case("gopher") {
            return Err(AddressError::Url);
        }
        let (server, path) = rest.split_once('/').unwrap_or((rest, ""));
        // An IPv6 address has colons of its own, in brackets.
        let (host, port) = match server.rsplit_once(':') {
            Some((host, port)) if !server.ends_with(']') => {
                (host, port.parse().map_err(|_| AddressError::Url)?)
            }
            _ => (server, DEFAULT_PORT),
        };
        // A path begins with its item's type, which is not part of the selector.
        let path = match path.strip_prefix(MENU) {
            Some(selector) => selector,
            None if path.is_empty() => path,
            None => return Err(AddressError::Url),
        };
        let path = percent_decode_str(path).decode_utf8_lossy();
        let host = host.trim_start_matches('[').trim_end_matches(']').parse()?;
        Ok(Self { host, port, selector: path.parse::<Selector>()?.to_directory() })
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b' ');
        if self.host.as_str().contains(':') {
            write!(f, "gopher://[{}]", self.host)?;
        } else {
            write!(f, "gopher://{}", self.host)?;
        }
        if self.port != DEFAULT_PORT {
            write!(f, ":{}", self.port)?;
        }
        write!(f, "/1{}", utf8_percent_encode(self.selector.as_str(), ESCAPED))
    }
}
