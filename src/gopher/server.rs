//! A server's side of one Gopher exchange. What it serves is the caller's business.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::wire::{self, MenuLine, TimedSocket};

const REQUEST_TIME: Duration = Duration::from_secs(5);
const REPLY_TIME: Duration = Duration::from_secs(30);
const REQUEST_BYTES: u64 = 8192;

/// `answer` gives the reply to a selector, or `None` if there is nothing there.
pub(crate) fn exchange(
    stream: &TcpStream,
    answer: impl Fn(&str) -> Option<Vec<u8>>,
) -> io::Result<()> {
    let mut request = Vec::new();
    BufReader::new(TimedSocket::new(stream, REQUEST_TIME).take(REQUEST_BYTES))
        .read_until(b'\n', &mut request)?;
    // What follows a tab is a search or a Gopher+ request, and makes no difference to a file.
    let reply = match String::from_utf8_lossy(&request).split_once(['\t', '\r', '\n']) {
        Some((selector, _)) => answer(selector)
            .unwrap_or_else(|| complaint("Not found; start at the URL that the server printed")),
        None => complaint("The request is too long, or has no line end"),
    };
    TimedSocket::new(stream, REPLY_TIME).write_all(&reply)
}

fn complaint(message: &str) -> Vec<u8> {
    let mut reply = String::new();
    MenuLine::unlinked(wire::ERROR, message).write(&mut reply);
    (reply + wire::END).into_bytes()
}
