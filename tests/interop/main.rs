//! `make interop`: real daemons, rsync, lynx and tmux, all on the loopback interface.
#![expect(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "the other suite uses the rest")]
mod common;
mod daemon;
mod playing;
mod terminal;
mod tmux;
mod uploads;

/// Fails the test, with the command that installs the program, if that is missing.
fn require(program: &str) -> std::path::PathBuf {
    let path = std::env::var("PATH").unwrap() + ":/usr/sbin";
    std::env::split_paths(&path)
        .map(|directory| directory.join(program))
        .find(|path| path.is_file())
        .unwrap_or_else(|| match program {
            "phd" => panic!("phd is missing: cargo install --locked phd"),
            "setpriv" => panic!("setpriv is missing: apt-get install util-linux"),
            _ => panic!("{program} is missing: apt-get install {program}"),
        })
}
