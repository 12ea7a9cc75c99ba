//! The remote walker, against servers that misbehave. `make interop` has the real daemons.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::common::{Change, Run, Sandbox};

/// Verifies `/m` on a server that answers with `reply`. Gives the selectors that it asked for.
fn verify(
    sandbox: &Sandbox,
    reply: impl Fn(&str, &mut TcpStream) + Send + 'static,
) -> (Run, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&asked);
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let selector = BufReader::new(&stream).lines().next().unwrap().unwrap();
            log.lock().unwrap().push(selector.clone());
            reply(&selector, &mut stream);
        }
    });
    let run = sandbox.run(&format!("verify gopher://127.0.0.1:{port}/1/m --rate 9999"));
    (run, asked.lock().unwrap().clone())
}

/// Sends the files of the sandbox as they are, with a footer that has a link of its own.
fn files_of(sandbox: &Sandbox) -> impl Fn(&str, &mut TcpStream) + Send + 'static {
    let root = sandbox.path("");
    move |selector, stream| {
        let path = root.join(&selector[1..]);
        let page = std::fs::read_to_string(path.join("gophermap"))
            .map(|page| page + "i-- footer\t\tx\t1\n1Host\t/\tx\t70\n.\n");
        let reply = page
            .or_else(|_| std::fs::read_to_string(path))
            .unwrap_or("3Not here\t\tx\t1\n".to_owned());
        stream.write_all(reply.replace('\n', "\r\n").as_bytes()).ok();
    }
}

fn uploaded(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.build(&format!("--seed a --size 6x4 -o m --base /m {options}"));
    sandbox
}

#[test]
fn a_good_site_passes_with_one_request_a_page() {
    let sandbox = uploaded("--home /");
    let (run, asked) = verify(&sandbox, files_of(&sandbox));
    run.succeeds().says("24 pages");
    assert_eq!(asked.len(), 24 + 1);
}

#[test]
fn it_stays_on_its_host_and_under_its_path() {
    let sandbox = uploaded("");
    sandbox.edit("m/e/gophermap", "(back)\t/m/", "(back)\t/m/../private/");
    sandbox.edit("m/s/gophermap", "(back)\t/m/", "(back)\t/m/\tother.invalid\t70");
    let (run, asked) = verify(&sandbox, files_of(&sandbox));
    run.exits(1)
        .says("/1/m/e/: does not link back")
        .says("/1/m/s/: its links do not all name the same host");
    assert_eq!(asked, ["/m/", "/m/about.txt", "/m/s/", "/m/e/"]);
}

#[test]
fn each_mistake_comes_with_its_fix() {
    let mistakes: [(&str, &str, Change); 6] = [
        ("--base /", "build again with --base /m/", |_| ()),
        ("--host 127.0.0.1 --port 1", "its links name port 1", |_| ()),
        ("", "/1/m/e/: is not served (Not here); the upload looks half-finished", |site| {
            site.remove("m/e");
        }),
        ("", "/1/m/about.txt: is not served", |site| site.remove("m/about.txt")),
        ("", "there is no Warren site here", |site| site.remove("m")),
        ("", "as when two builds are mixed", |site| {
            site.build("--seed b --size 6x4 --base /m");
            site.write("m/gophermap", site.read("out/gophermap"));
        }),
    ];
    for (options, fix, mistake) in mistakes {
        let sandbox = uploaded(options);
        mistake(&sandbox);
        verify(&sandbox, files_of(&sandbox)).0.exits(1).says(fix);
    }
}

#[test]
fn a_large_site_is_warned_of_beforehand() {
    let sandbox = uploaded("");
    sandbox.edit("m/about.txt", "size 6x4", "size 100x100");
    sandbox.edit("m/about.txt", "pages 24", "pages 5000");
    verify(&sandbox, files_of(&sandbox)).0.exits(1).says("after 4,096, gophernicus slows");
}

#[test]
fn an_endless_or_trickling_reply_is_cut_off() {
    let sandbox = Sandbox::new();
    verify(&sandbox, |_, stream| while stream.write_all(&[b'i'; 4096]).is_ok() {})
        .0
        .exits(1)
        .says("over 16 MiB");
    let trickle = |_: &str, stream: &mut TcpStream| {
        while stream.write_all(b"i").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
    };
    verify(&sandbox, trickle).0.exits(1).says("timed out");
}

#[test]
fn an_archive_is_walked_day_by_day() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", "a secret that is long enough");
    for date in ["2020-01-01", "2020-01-02"] {
        sandbox
            .run(&format!("daily --secret-file secret --date {date} --size 6x4 -o m --base /m"))
            .succeeds();
    }
    verify(&sandbox, files_of(&sandbox)).0.succeeds().says("48 pages");
}
