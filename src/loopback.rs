//! Takes connections on the loopback interface. What is said on them is the caller's business.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// Past this many, the oldest connection is dropped, so that idle ones cannot crowd others out.
const CONNECTIONS: usize = 128;

#[derive(Debug)]
pub(crate) struct Listener {
    socket: TcpListener,
    pub(crate) address: SocketAddr,
}

impl Listener {
    pub(crate) fn bind(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    /// Gives each connection to `exchange` on a thread of its own, for ever.
    pub(crate) fn serve(&self, exchange: impl Fn(&TcpStream) -> io::Result<()> + Sync) -> ! {
        // Each connection belongs to its thread, and closes when that ends.
        let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
        std::thread::scope(|scope| {
            loop {
                let accepted = self.socket.accept();
                open.retain(|stream| stream.strong_count() > 0);
                // Accepting fails when no more files may be open, so that needs room made too.
                if accepted.is_err() || open.len() >= CONNECTIONS {
                    hang_up_on_oldest(&mut open);
                }
                let Ok((stream, _)) = accepted else {
                    // The oldest connection's thread needs a moment to close its socket.
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                };
                let stream = Arc::new(stream);
                open.push_back(Arc::downgrade(&stream));
                let exchange = &exchange;
                // A client that fails, or gets no thread, is just disconnected.
                std::thread::Builder::new().spawn_scoped(scope, move || exchange(&stream)).ok();
            }
        })
    }
}

fn hang_up_on_oldest(open: &mut VecDeque<Weak<TcpStream>>) {
    if let Some(oldest) = open.pop_front()
        && let Some(stream) = oldest.upgrade()
    {
        stream.shutdown(Shutdown::Both).ok();
    }
}
