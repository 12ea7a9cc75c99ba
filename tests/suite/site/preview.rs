//! `warren serve`

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::common::Sandbox;

#[test]
fn it_serves_either_dialect_at_the_sites_base_and_sees_a_rebuild() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --base /~ada/maze --host example.org");
    let server = sandbox.serve("out");
    let start = server.fetch("/~ada/maze");
    assert!(
        start.contains(&format!("1East\t/~ada/maze/e/\t127.0.0.1\t{}\r\n", server.port))
            && start.ends_with("\r\n.\r\n")
    );
    assert_eq!(server.fetch("/~ada/maze/about.txt"), sandbox.read("out/about.txt"));

    sandbox.build("--seed a --base /~ada/maze --dialect gph");
    assert_eq!(server.fetch("/~ada/maze/"), start);
    sandbox.build("--seed b --base /other --max-selector 40 --loops 50 --view fog");
    sandbox
        .run(&format!("verify {} --rate 9999", server.url("/other")))
        .succeeds()
        .prints("160 pages");
}

#[test]
fn it_serves_nothing_but_the_site() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --base /m");
    for path in ["secret/gophermap", "out/notes.txt", "out/n/gophermap", "out/e/notes.txt"] {
        sandbox.write(path, "iprivate\t/\n");
    }
    std::os::unix::fs::symlink(sandbox.path("secret"), sandbox.path("out/e/n")).unwrap();
    sandbox.remove("out/s/gophermap");
    let server = sandbox.serve("out");
    for selector in [
        "",
        "/",
        "/e/",
        "/m/.warren",
        "/m/../secret",
        "/m/e/../../secret",
        "/m/notes.txt",
        "/m/n",
        "/m/e/notes.txt",
        "/m/e/n",
        "/m/s",
        "/m/gophermap",
        "/me",
    ] {
        assert!(server.fetch(selector).starts_with("3Not found"), "{selector}");
    }
}

#[test]
fn silent_and_endless_clients_hold_nobody_up_and_are_cut_off() {
    let sandbox = Sandbox::new();
    sandbox.build("");
    let server = sandbox.serve("out");
    let connect = || TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    let mut silent: Vec<TcpStream> = (0..150).map(|_| connect()).collect();
    assert!(server.fetch("/").contains("The Warren"));
    let mut endless = connect();
    assert!((0..100_000).any(|_| endless.write_all(&[b'a'; 1000]).is_err()));
    let newest = silent.last_mut().unwrap();
    newest.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    assert_eq!(newest.read(&mut [0]).unwrap(), 0);
}
