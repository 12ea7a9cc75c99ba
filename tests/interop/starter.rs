//! Starts a server of any kind on the loopback interface.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::common::{Sandbox, Server, wait_until};

/// Starts the command that `command_for` gives for a free port.
pub(crate) fn start(sandbox: &Sandbox, command_for: impl FnOnce(u16) -> Command) -> Server {
    start_on_own_port(sandbox, || {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        (command_for(port), port)
    })
}

/// Starts a server in the sandbox, which is also its home, and waits until it listens. `choose`
/// gives the command and its port.
pub(crate) fn start_on_own_port(
    sandbox: &Sandbox,
    choose: impl FnOnce() -> (Command, u16),
) -> Server {
    // Without the lock, two tests could be given one port before either server had bound it.
    static STARTING: Mutex<()> = Mutex::new(());
    let _starting = STARTING.lock();
    let (mut command, port) = choose();
    command.current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut server = Server { child, port };
    wait_until(&format!("{command:?} listens"), || {
        assert_eq!(server.child.try_wait().unwrap(), None, "{command:?} ended");
        TcpStream::connect(("127.0.0.1", port)).is_ok()
    });
    server
}
