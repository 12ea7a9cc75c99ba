//! A polite client for one server: paced, and bounded in time and size.

use std::io::{self, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::num::NonZeroU32;
use std::process::Command;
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
            addresses: look_up(url.host.as_str(), url.port)?,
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

fn look_up(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    if let Ok(address) = host.parse::<IpAddr>() {
        return Ok(vec![SocketAddr::new(address, port)]);
    }
    // To look a name up, glibc loads the system's modules. Those are made for the system's own
    // glibc, and crash a program that has another version linked into it.
    if cfg!(all(target_env = "gnu", target_feature = "crt-static")) {
        return ask_getent(host, port);
    }
    Ok((host, port).to_socket_addrs()?.collect())
}

fn ask_getent(name: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    /// getent's exit status when it does not know a name.
    const NOT_FOUND: i32 = 2;
    let failure = |cause: String| {
        io::Error::other(format!("{cause}; give the server's IP address in place of its name"))
    };
    let output = Command::new("getent")
        .args(["ahosts", "--", name])
        .output()
        .map_err(|error| failure(format!("cannot run getent to look {name} up: {error}")))?;
    if output.status.code() == Some(NOT_FOUND) {
        return Err(failure(format!("no address was found for {name}")));
    }
    if !output.status.success() {
        return Err(failure(format!("getent failed to look {name} up ({})", output.status)));
    }
    // Each line begins with an address, which is repeated for each kind of socket.
    let mut addresses = Vec::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        if let Some(word) = line.split_whitespace().next()
            && let Ok(address) = word.parse()
        {
            addresses.push(SocketAddr::new(address, port));
        }
    }
    addresses.dedup();
    if addresses.is_empty() {
        return Err(failure(format!("getent gave no usable address for {name}")));
    }
    Ok(addresses)
}
