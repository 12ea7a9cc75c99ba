//! A polite client for one server: paced, and bounded in time and size.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use super::wire::TimedSocket;
use super::{Selector, Url};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const SIZE_LIMIT_MIB: usize = 16;

#[derive(Debug)]
pub(crate) struct Client {
    addresses: Vec<SocketAddr>,
    interval: Duration,
    next_request: Instant,
}

impl Client {
    /// Looks the URL's host up once. No reply can send the client anywhere else.
    pub(crate) fn new(url: &Url, requests_a_second: NonZeroU32) -> io::Result<Self> {
        Ok(Self {
            addresses: (url.host.as_str(), url.port).to_socket_addrs()?.collect(),
            interval: Duration::from_secs(1) / requests_a_second.get(),
            next_request: Instant::now(),
        })
    }

    pub(crate) fn fetch(&mut self, selector: &Selector) -> io::Result<String> {
        std::thread::sleep(self.next_request.saturating_duration_since(Instant::now()));
        self.next_request = Instant::now() + self.interval;
        let stream = self.connect()?;
        let mut exchange = TimedSocket::new(&stream, TIME_LIMIT);
        exchange.write_all(format!("{selector}\r\n").as_bytes())?;
        let limit = SIZE_LIMIT_MIB << 20;
        let mut reply = Vec::new();
        exchange.take(limit as u64 + 1).read_to_end(&mut reply)?;
        if reply.len() > limit {
            return Err(io::Error::other(format!("the reply is over {SIZE_LIMIT_MIB} MiB")));
        }
        Ok(String::from_utf8_lossy(&reply).into_owned())
    }

    fn connect(&mut self) -> io::Result<TcpStream> {
        let mut failure = io::Error::other("the host has no address");
        for (place, address) in self.addresses.iter().enumerate() {
            match TcpStream::connect_timeout(address, TIME_LIMIT) {
                Ok(stream) => {
                    // The address that answers goes first, so a dead one is waited for only once.
                    self.addresses.swap(0, place);
                    return Ok(stream);
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}
