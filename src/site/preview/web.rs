//! Serves a built site to its operator over HTTP.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};

use super::{ServedSite, names_in};
use crate::loopback::Listener;
use crate::page::Dialect;
use crate::site::Error;

/// A browser sends the cookies of every other server on this address too.
const REQUEST_BYTES: u64 = 256 * 1024;
const MOST_HEADERS: usize = 100;

/// An HTTP server on 127.0.0.1 for one HTML site or daily archive. It serves what
/// [`Preview`](super::Preview) would, and the site's stylesheet and script.
#[derive(Debug)]
pub struct WebPreview {
    directory: PathBuf,
    listener: Listener,
}

struct Reply {
    status: &'static str,
    header: String,
    body: Vec<u8>,
}

impl WebPreview {
    /// Starts listening. Port 0 takes any free one.
    ///
    /// # Errors
    /// If the directory is not a site, or the port cannot be had; or with
    /// [`Error::OtherPreview`] if the site is not in HTML.
    pub fn bind(directory: impl AsRef<Path>, port: u16) -> Result<Self, Error> {
        let directory = directory.as_ref().to_owned();
        let dialect = ServedSite::open(&directory)?.marker.dialect();
        if dialect != Dialect::Html {
            return Err(Error::OtherPreview(dialect));
        }
        let listener = Listener::bind(port).map_err(|source| Error::Listen { port, source })?;
        Ok(Self { directory, listener })
    }

    /// The address of the start page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.listener.address)
    }

    /// Serves until the process ends.
    pub fn serve(&self) -> ! {
        self.listener.serve(|stream| self.exchange(stream))
    }

    /// A browser connects before it needs to, so a connection may lie idle for as long as it likes.
    fn exchange(&self, mut stream: &TcpStream) -> io::Result<()> {
        let (mut head, mut reader) = (Vec::new(), BufReader::new(stream.take(REQUEST_BYTES)));
        while reader.read_until(b'\n', &mut head)? > 0 {
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&head).map_err(io::Error::other)?.is_partial() {
                continue;
            }
            let Reply { status, header, body } = match (request.method, request.path) {
                (Some("GET" | "HEAD"), Some(target)) => self.answer(target),
                _ => Reply::empty("405 Method Not Allowed", "allow: GET, HEAD".to_owned()),
            };
            // A rebuild must show at once.
            let reply = format!(
                "HTTP/1.1 {status}\r\n{header}\r\ncontent-length: {}\r\n\
                 cache-control: no-store\r\nconnection: close\r\n\r\n",
                body.len()
            );
            let body = if request.method == Some("HEAD") { &[][..] } else { &body };
            return stream.write_all(&[reply.as_bytes(), body].concat());
        }
        Ok(())
    }

    fn answer(&self, target: &str) -> Reply {
        let path = target.split_once('?').map_or(target, |(path, _)| path);
        let names = names_in(path);
        let Some(file) = ServedSite::open(&self.directory).ok().and_then(|site| site.find(&names))
        else {
            return Reply::file("404 Not Found", "", b"Not found\n".to_vec());
        };
        // A browser counts slashes to follow a relative link, so one too few or too many breaks it.
        let name = if names.last() == Some(&file.name.as_str()) { file.name.as_str() } else { "" };
        let proper_path = format!("/{}{name}", file.directory.as_str());
        if path != proper_path {
            return Reply::empty("307 Temporary Redirect", format!("location: {proper_path}"));
        }
        Reply::file("200 OK", &file.name, file.content)
    }
}

impl Reply {
    fn empty(status: &'static str, header: String) -> Self {
        Self { status, header, body: Vec::new() }
    }

    fn file(status: &'static str, name: &str, body: Vec<u8>) -> Self {
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("xml") => "application/atom+xml",
            _ => "text/plain; charset=utf-8",
        };
        Self { status, header: format!("content-type: {media_type}"), body }
    }
}
