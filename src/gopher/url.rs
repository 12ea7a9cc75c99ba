//! The URL of a Gopher menu.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{AddressError, Host, Selector};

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
    /// The URL of a path below this one.
    pub(crate) fn join(&self, path: &str) -> Self {
        Self { host: self.host.clone(), port: self.port, selector: self.selector.join(path) }
    }
}

impl FromStr for Url {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let (_, rest) = text
            .split_once("://")
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("gopher"))
            .ok_or(AddressError::Url)?;
        let (server, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = match server.rsplit_once(':').filter(|_| !server.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| AddressError::Url)?),
            None => (server, DEFAULT_PORT),
        };
        let path = if path.is_empty() { Some(path) } else { path.strip_prefix('1') };
        let path = percent_decode_str(path.ok_or(AddressError::Url)?).decode_utf8_lossy();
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
