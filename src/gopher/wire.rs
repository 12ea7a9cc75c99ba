//! Menus as they cross the network (RFC 1436), on a socket with one time limit for the exchange.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

pub(crate) const TEXT: char = 'i';
pub(crate) const DOCUMENT: char = '0';
pub(crate) const MENU: char = '1';
pub(crate) const ERROR: char = '3';

/// One line of a menu. A field that the line lacks is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MenuLine<'a> {
    pub(crate) item_type: char,
    pub(crate) text: &'a str,
    pub(crate) selector: &'a str,
    pub(crate) host: &'a str,
    pub(crate) port: &'a str,
}

impl<'a> MenuLine<'a> {
    /// A line that leads nowhere, and names a host that no one can own.
    pub(crate) fn unlinked(item_type: char, text: &'a str) -> Self {
        Self { item_type, text, selector: "/", host: "none.invalid", port: "1" }
    }

    fn read(line: &'a str) -> Self {
        let mut characters = line.chars();
        let item_type = characters.next().unwrap_or(TEXT);
        let mut fields = characters.as_str().split('\t');
        let text = fields.next().unwrap_or_default();
        let selector = fields.next().unwrap_or_default();
        let host = fields.next().unwrap_or_default();
        let port = fields.next().unwrap_or_default().trim();
        Self { item_type, text, selector, host, port }
    }

    pub(crate) fn is_link(self) -> bool {
        matches!(self.item_type, MENU | DOCUMENT)
    }

    pub(crate) fn write(self, reply: &mut String) {
        reply.push(self.item_type);
        reply.extend([self.text, "\t", self.selector, "\t", self.host, "\t", self.port, "\r\n"]);
    }
}

/// The line that ends a menu.
pub(crate) const END: &str = ".\r\n";

/// The lines of a reply, read as they are asked for, so that a reply of millions costs no memory.
pub(crate) fn read_menu(reply: &str) -> impl Iterator<Item = MenuLine<'_>> + Clone {
    reply.lines().take_while(|&line| line != ".").map(MenuLine::read)
}

/// A socket's own timeout starts again with each byte, so a peer that trickles would never meet it.
pub(super) struct TimedSocket<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> TimedSocket<'a> {
    pub(super) fn new(stream: &'a TcpStream, limit: Duration) -> Self {
        Self { stream, deadline: Instant::now() + limit }
    }

    fn time_left(&self) -> io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

/// Unix reports a socket's timeout as "would block".
fn name_timeout(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::WouldBlock { io::ErrorKind::TimedOut.into() } else { error }
}

impl Read for TimedSocket<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.time_left()?))?;
        self.stream.read(buffer).map_err(name_timeout)
    }
}

impl Write for TimedSocket<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(Some(self.time_left()?))?;
        self.stream.write(bytes).map_err(name_timeout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
