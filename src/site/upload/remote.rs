//! Where an upload goes, spelled so that rsync takes it as it was meant.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A directory that rsync can reach: `USER@HOST:DIRECTORY`, `HOST::MODULE/DIRECTORY`, an `rsync://`
/// URL, or a path on this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remote {
    /// All that comes before the directory, with its colon. It is empty on this machine.
    server: String,
    pub(super) directory: PathBuf,
}

/// Why text is not a [`Remote`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RemoteError {
    /// No directory, or a host with no colon, which rsync would take for a directory here.
    #[error(
        "write USER@HOST:DIRECTORY, such as ada@example.org:public_gopher/maze; or for a directory here, ./NAME"
    )]
    Incomplete,
    /// A URL that players would use.
    #[error("that is a URL for players: give the directory for the files, as USER@HOST:DIRECTORY")]
    Url,
    /// A wildcard, which the server would expand for a download and might not for an upload.
    #[error("a directory on a server cannot have `*`, `?` or `[` in its name: choose another")]
    Wildcard,
}

impl Remote {
    /// The server's name. `None` on this machine.
    pub fn host(&self) -> Option<&str> {
        let server = self.server.trim_start_matches("rsync://").rsplit('@').next()?;
        let host = match server.find(']') {
            Some(end) => &server[..=end],
            None => server.split([':', '/']).next()?,
        };
        if host.is_empty() { None } else { Some(host) }
    }

    /// The directory, if it is on this machine.
    pub fn local_path(&self) -> Option<&Path> {
        if self.server.is_empty() { Some(&self.directory) } else { None }
    }

    /// The full name of something in the directory. An empty path gives the directory with a slash at
    /// its end, which rsync takes to mean its contents.
    pub(super) fn join(&self, path: impl AsRef<Path>) -> PathBuf {
        let mut name = std::ffi::OsString::from(&self.server);
        name.push(self.directory.join(path));
        name.into()
    }
}

impl From<PathBuf> for Remote {
    fn from(directory: PathBuf) -> Self {
        // rsync would take the start of `a:b` for a host.
        let has_colon = directory.to_string_lossy().contains(':');
        let directory = if has_colon { Path::new(".").join(directory) } else { directory };
        Self { server: String::new(), directory }
    }
}

impl FromStr for Remote {
    type Err = RemoteError;

    fn from_str(text: &str) -> Result<Self, RemoteError> {
        let text = text.trim();
        let (server, directory) = text.split_at(server_length(text)?);
        if server.is_empty() {
            let first = text.split('/').next().unwrap_or(text);
            let is_a_host =
                first.contains('@') || (first.contains('.') && !first.starts_with(['.', '~']));
            if text.is_empty() || is_a_host {
                return Err(RemoteError::Incomplete);
            }
            return Ok(PathBuf::from(text).into());
        }
        if directory.contains(['*', '?', '[']) {
            return Err(RemoteError::Wildcard);
        }
        // A path starts at home anyway, and a restricted account does not expand `~`. A slash right
        // after the colon would mean the root.
        let mut directory = Path::new(directory);
        for home in ["~", "."] {
            directory = directory.strip_prefix(home).unwrap_or(directory);
        }
        let directory = if directory.as_os_str().is_empty() { Path::new(".") } else { directory };
        Ok(Self { server: server.to_owned(), directory: directory.to_owned() })
    }
}

/// The bytes before the directory. As for rsync, a colon ends a host unless a slash comes first.
fn server_length(text: &str) -> Result<usize, RemoteError> {
    let first = text.split('/').next().unwrap_or(text);
    // An IPv6 address has colons of its own, in brackets.
    let from = first.find("]:").unwrap_or(0);
    let Some(colon) = first[from..].find(':') else { return Ok(0) };
    let (host, rest) = text.split_at(from + colon);
    if let Some(url) = rest.strip_prefix("://") {
        if host != "rsync" {
            return Err(RemoteError::Url);
        }
        return match url.split_once('/') {
            Some((_, module)) if !module.is_empty() => Ok(text.len() - module.len()),
            _ => Err(RemoteError::Incomplete),
        };
    }
    if host.is_empty() {
        return Err(RemoteError::Incomplete);
    }
    Ok(host.len() + if rest.starts_with("::") { 2 } else { 1 })
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.join("").display().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_names_the_directory_that_was_meant() {
        for (typed, given, host) in [
            ("ada@example.org:gopher/maze", "ada@example.org:gopher/maze/", Some("example.org")),
            ("box:~/maze/", "box:maze/", Some("box")),
            ("box:./maze", "box:maze/", Some("box")),
            ("box:~", "box:./", Some("box")),
            ("box:", "box:./", Some("box")),
            ("box:~ada/maze", "box:~ada/maze/", Some("box")),
            ("box:/var/gopher", "box:/var/gopher/", Some("box")),
            ("ada@[::1]:maze", "ada@[::1]:maze/", Some("[::1]")),
            ("box::hole/maze", "box::hole/maze/", Some("box")),
            ("rsync://ada@box:8730/hole", "rsync://ada@box:8730/hole/", Some("box")),
            ("/var/gopher", "/var/gopher/", None),
            ("/mnt/a:b", "/mnt/a:b/", None),
            ("./a@b", "./a@b/", None),
        ] {
            let remote: Remote = typed.parse().unwrap();
            assert_eq!((remote.to_string().as_str(), remote.host()), (given, host));
        }
        assert_eq!(Remote::from(PathBuf::from("a:b")).to_string(), "./a:b/");
    }

    #[test]
    fn a_slip_is_refused() {
        for (typed, error) in [
            ("", RemoteError::Incomplete),
            ("ada@example.org", RemoteError::Incomplete),
            ("ada@example.org/maze", RemoteError::Incomplete),
            ("example.org", RemoteError::Incomplete),
            ("rsync://box/", RemoteError::Incomplete),
            (":maze", RemoteError::Incomplete),
            ("gopher://example.org/1/maze", RemoteError::Url),
            ("box:ma*", RemoteError::Wildcard),
        ] {
            assert_eq!(typed.parse::<Remote>(), Err(error), "{typed}");
        }
    }
}
