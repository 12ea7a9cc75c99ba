//! A small Gopher server on the loopback interface. What it serves is the caller's business.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::wire::{self, MenuLine, TimedSocket};
use super::{Host, Selector, Url};

const REQUEST_TIME: Duration = Duration::from_secs(5);
const REPLY_TIME: Duration = Duration::from_secs(30);
const REQUEST_BYTES: u64 = 8192;
/// Past this many, the oldest connection is dropped, so that idle ones cannot crowd others out.
const CONNECTIONS: usize = 128;

#[derive(Debug)]
pub(crate) struct Listener {
    socket: TcpListener,
    port: u16,
}

impl Listener {
    pub(crate) fn bind(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: socket.local_addr()?.port(), socket })
    }

    pub(crate) fn url(&self, selector: Selector) -> Url {
        Url { host: loopback(), port: self.port, selector }
    }

    /// Answers each request on a thread of its own, for ever. `answer` gives the reply to a
    /// selector, or `None` if there is nothing there.
    pub(crate) fn serve(&self, answer: impl Fn(&str) -> Option<Vec<u8>> + Sync) -> ! {
        let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
        std::thread::scope(|scope| {
            loop {
                let accepted = self.socket.accept();
                open.retain(|stream| stream.strong_count() > 0);
                if (accepted.is_err() || open.len() >= CONNECTIONS)
                    && let Some(oldest) = open.pop_front().and_then(|oldest| oldest.upgrade())
                {
                    oldest.shutdown(Shutdown::Both).ok();
                }
                let Ok((stream, _)) = accepted else {
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                };
                let stream = Arc::new(stream);
                open.push_back(Arc::downgrade(&stream));
                let answer = &answer;
                // A client that fails, or gets no thread, is just disconnected.
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || exchange(&stream, answer))
                    .ok();
            }
        })
    }
}

fn exchange(stream: &TcpStream, answer: impl Fn(&str) -> Option<Vec<u8>>) -> io::Result<()> {
    let mut request = Vec::new();
    BufReader::new(TimedSocket::new(stream, REQUEST_TIME).take(REQUEST_BYTES))
        .read_until(b'\n', &mut request)?;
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

fn loopback() -> Host {
    Host::as_read(&Ipv4Addr::LOCALHOST.to_string())
}
