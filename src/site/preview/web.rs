//! The preview of an HTML site.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use oxhttp::model::header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE, LOCATION};
use oxhttp::model::{self, Body, Method, Request, Response, StatusCode};
use oxhttp::{ListeningServer, Server};

use super::files::{Served, names_in};
use crate::page::Dialect;
use crate::site::{Error, Mismatch};

const IDLE_TIME: Duration = Duration::from_secs(30);
const CONNECTIONS: usize = 128;

/// An HTTP server on 127.0.0.1 for one HTML site or daily archive. It serves what
/// [`Preview`](super::Preview) would, and the site's stylesheet and script.
pub struct WebPreview {
    address: SocketAddr,
    server: ListeningServer,
}

impl WebPreview {
    /// Starts serving, on threads of its own. Port 0 takes any free one.
    ///
    /// # Errors
    /// If the directory is not a site, or the port cannot be had; or with
    /// [`Mismatch::OtherPreview`] if the site is not in HTML.
    pub fn start(directory: impl AsRef<Path>, port: u16) -> Result<Self, Error> {
        let directory = directory.as_ref().to_owned();
        let dialect = Served::open(&directory)?.marker.dialect();
        if dialect != Dialect::Html {
            return Err(Mismatch::OtherPreview(dialect).into());
        }
        let address = free_address(port).map_err(|source| Error::Listen { port, source })?;
        let server = Server::new(move |request| answer(&directory, request))
            .bind(address)
            .with_global_timeout(IDLE_TIME)
            .with_max_concurrent_connections(CONNECTIONS);
        Ok(Self {
            address,
            server: server.spawn().map_err(|source| Error::Listen { port, source })?,
        })
    }

    /// The address of the start page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Waits while it serves, which is until the process ends.
    ///
    /// # Errors
    /// If the server stops.
    pub fn wait(self) -> Result<(), Error> {
        self.server.join().map_err(|source| Error::Listen { port: self.address.port(), source })
    }
}

impl std::fmt::Debug for WebPreview {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WebPreview").field("address", &self.address).finish_non_exhaustive()
    }
}

/// The server does not say which port it was given for 0, so one is asked for beforehand.
fn free_address(port: u16) -> io::Result<SocketAddr> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()
}

fn answer(directory: &Path, request: &Request<Body>) -> Response<Body> {
    // Every header is valid, so the builder has nothing to refuse.
    compose_answer(directory, request).unwrap_or_else(|_| Response::new(Body::empty()))
}

fn compose_answer(directory: &Path, request: &Request<Body>) -> model::Result<Response<Body>> {
    // A rebuild must show at once.
    let response = Response::builder().header(CACHE_CONTROL, "no-store");
    if request.method() != Method::GET {
        let refusal = response.status(StatusCode::METHOD_NOT_ALLOWED);
        return refusal.header(ALLOW, "GET").body(Body::empty());
    }
    let path = request.uri().path();
    let names = names_in(path);
    let Some(file) = Served::open(directory).ok().and_then(|served| served.find(&names)) else {
        return response.status(StatusCode::NOT_FOUND).body("Not found\n".into());
    };
    // A browser counts slashes to follow a relative link, so one too few or too many breaks it.
    let name = if names.last() == Some(&file.name.as_str()) { file.name.as_str() } else { "" };
    let proper_path = format!("/{}{name}", file.directory.as_str());
    if path != proper_path {
        let redirect = response.status(StatusCode::TEMPORARY_REDIRECT);
        return redirect.header(LOCATION, proper_path).body(Body::empty());
    }
    response.header(CONTENT_TYPE, media_type(&file.name)).body(file.content.into())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    }
}
