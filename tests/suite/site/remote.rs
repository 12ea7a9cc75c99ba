//! The remote walker, against servers that misbehave. `make interop` has the real daemons.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::common::{Change, Run, SECRET, Sandbox};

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
    // No reply may need more than four times the longest that is read. Each thread's stack counts
    // too, so the limit on open files keeps them to two on any machine.
    let line = format!("ulimit -n 22 && warren verify gopher://127.0.0.1:{port}/1/m --rate 9999");
    let run = sandbox.shell_within(64, &line);
    (run, asked.lock().unwrap().clone())
}

/// Sends the files of the sandbox with the host and port filled in, and with a footer that has a
/// link of its own.
fn files_of(sandbox: &Sandbox) -> impl Fn(&str, &mut TcpStream) + Send + 'static {
    let root = sandbox.path("");
    move |selector, stream| {
        let path = root.join(&selector[1..]);
        let port = stream.local_addr().unwrap().port();
        let fill_in = |line: &str| match line.matches('\t').count() {
            1 => format!("{line}\t127.0.0.1\t{port}\n"),
            _ => format!("{line}\n"),
        };
        let page = std::fs::read_to_string(path.join("gophermap")).map(|page| {
            page.lines().map(fill_in).collect::<String>()
                + "i-- footer\t\tx\t1\n1Host\t/\tx\t70\n.\n"
        });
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
    // In fog the board follows from the links, so each page is read twice.
    for options in ["--home /", "--view fog"] {
        let sandbox = uploaded(options);
        let (run, asked) = verify(&sandbox, files_of(&sandbox));
        run.succeeds().prints("is whole: 24 pages");
        assert_eq!(asked.len(), 24 + 1);
    }
}

#[test]
fn it_stays_on_its_host_and_under_its_path() {
    let sandbox = uploaded("");
    sandbox.edit("m/e/gophermap", "(back)\t/m/", "(back)\t/m/../private/");
    sandbox.edit("m/s/gophermap", "(back)\t/m/", "(back)\t/m/\tother.invalid\t70");
    let (run, asked) = verify(&sandbox, files_of(&sandbox));
    run.exits(1)
        .prints("/1/m/e/: does not link back")
        .prints("/1/m/s/: its links do not all name the same host");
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
        verify(&sandbox, files_of(&sandbox)).0.exits(1).prints(fix);
    }
}

#[test]
fn a_site_from_the_future_asks_for_an_upgrade() {
    let sandbox = uploaded("");
    sandbox.edit("m/about.txt", "format 4", "format 999");
    let (run, _) = verify(&sandbox, files_of(&sandbox));
    run.exits(1)
        .prints("/1/m/about.txt: does not describe a site that can be checked: it has format 999")
        .prints("upgrade Warren");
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
    sandbox.write("secret", SECRET);
    for date in ["2020-01-01", "2020-01-02"] {
        sandbox
            .run(&format!("daily --secret-file secret --date {date} --size 6x4 -o m --base /m"))
            .succeeds();
    }
    verify(&sandbox, files_of(&sandbox)).0.succeeds().prints("48 pages");
    sandbox.shell("rm -r m/2020-01-01 && cp -R m/2020-01-02 m/2020-01-01").succeeds();
    let (run, _) = verify(&sandbox, files_of(&sandbox));
    run.exits(1).prints("/m/2020-01-01/: was built for --base /m/2020-01-02/, which is not this");
}

#[test]
fn words_among_the_last_links_are_no_fault_and_a_move_after_them_is() {
    let sandbox = uploaded("--home /");
    for link in ["0About", "1Leave"] {
        sandbox.edit("m/e/gophermap", link, &format!("iMine\t/\n{link}"));
    }
    verify(&sandbox, files_of(&sandbox)).0.succeeds().prints("is whole");
    sandbox.write("m/e/gophermap", sandbox.read("m/e/gophermap") + "1North\t/m/nowhere/\n");
    verify(&sandbox, files_of(&sandbox)).0.exits(1).prints("/1/m/e/: its north link");
}

#[test]
fn links_that_arrive_with_no_host_and_port_are_a_fault() {
    let sandbox = uploaded("");
    let root = sandbox.path("");
    let as_it_is = move |selector: &str, stream: &mut TcpStream| {
        let path = root.join(&selector[1..]);
        let file = std::fs::read(path.join("gophermap")).or_else(|_| std::fs::read(path));
        stream.write_all(&file.unwrap()).unwrap();
    };
    verify(&sandbox, as_it_is).0.exits(1).prints("build again with --host 127.0.0.1 --port ");
}

#[test]
fn a_huge_reply_is_neither_blown_up_nor_quoted_whole() {
    let sandbox = uploaded("");
    let about = "1Start again\t/m/\tx\t1\n0About this maze\t/m/about.txt\tx\t1\n";
    let replies = [
        ("\n".repeat(16_000_000), "is a directory listing"),
        ("i\n".repeat(8_000_000) + about, "it has over 50,000 lines"),
        (format!("3{}\r\n", "x".repeat(10_000_000)), "is not served (xxx"),
    ];
    for (reply, fault) in replies {
        let files = files_of(&sandbox);
        let (run, _) = verify(&sandbox, move |selector, stream| match selector {
            "/m/e/" => stream.write_all(reply.as_bytes()).unwrap(),
            _ => files(selector, stream),
        });
        assert!(run.exits(1).prints(fault).stdout.len() < 2000);
    }
}

#[test]
fn a_room_is_not_the_start() {
    let sandbox = uploaded("--style compact");
    let server = sandbox.serve("m");
    let run = sandbox.run(&format!("verify {}", server.url("/m/e")));
    run.exits(1).prints("is a room, not the start page").prints("the top of its site, /m/");
}

#[test]
fn same_as_tells_this_build_from_any_other() {
    let sandbox = uploaded("--win-text Hooray --dialect both");
    let server = sandbox.serve("m");
    let same_as = |directory: &str| {
        sandbox.run(&format!("verify {} --rate 9999 --same-as {directory}", server.url("/m")))
    };
    same_as("m").succeeds();
    for options in [
        "--seed b --win-text Hooray",
        "--seed a --win-text Hooray --spoiler",
        "--seed a --win-text Hurrah",
    ] {
        sandbox.build(&format!("--size 6x4 --base /m --dialect both {options}"));
        same_as("out").exits(1).prints("the server has another build");
    }
    same_as("absent").exits(2).says("there is no directory absent");
    sandbox.run("verify m --same-as out").exits(2).says("gopher:// URL");
}

#[test]
fn same_as_tells_yesterdays_archive_from_todays() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let daily = |date: &str, out: &str| {
        sandbox
            .run(&format!(
                "daily --secret-file secret --date {date} --size 6x4 --finish-code -o {out}"
            ))
            .succeeds();
    };
    daily("2020-01-01", "hole");
    daily("2020-01-01", "out");
    let server = sandbox.serve("hole");
    let command = format!("verify {} --rate 9999 --same-as out", server.url("/"));
    sandbox.run(&command).succeeds();
    daily("2020-01-02", "out");
    sandbox.run(&command).exits(1).prints("the server has another build");

    daily("2020-01-02", "hole");
    sandbox.run(&command).succeeds().prints("is whole and is the build in out");
    sandbox.write("hole/solutions.txt", "other words\n");
    sandbox.run(&command).exits(1).prints("solutions.txt: is not as the given directory has it");
    sandbox.remove("hole/solutions.txt");
    sandbox.run(&command).exits(1).prints("solutions.txt: is not served");
}
