//! `warren serve`, for a site that is not on Gopher.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;

use crate::common::{Sandbox, Server};

/// The head and the body of the reply. The path is sent as it is, where a browser would tidy it.
fn request(server: &Server, method: &str, path: &str) -> (String, String) {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    let request =
        format!("{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    (format!("{head}\r\n"), body.to_owned())
}

#[test]
fn it_serves_each_file_with_its_type_and_sees_a_rebuild() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html");
    let server = sandbox.serve("out");
    for (path, file, media_type) in [
        ("/", "index.html", "text/html"),
        ("/e/", "e/index.html", "text/html"),
        ("/e/index.html?from=friend", "e/index.html", "text/html"),
        ("/about.html", "about.html", "text/html"),
        ("/about.txt", "about.txt", "text/plain"),
        ("/warren.css", "warren.css", "text/css"),
        ("/warren.js", "warren.js", "text/javascript"),
    ] {
        let (head, body) = request(&server, "GET", path);
        assert!(head.contains(&format!("content-type: {media_type}; charset=utf-8")), "{head}");
        assert_eq!(body, sandbox.read(&format!("out/{file}")));
    }
    sandbox.build("--seed a --dialect html --title Rebuilt");
    assert!(request(&server, "GET", "/").1.contains("Rebuilt"));
}

#[test]
fn it_answers_head_as_it_does_get_but_with_no_body() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html");
    let server = sandbox.serve("out");
    for path in ["/", "/warren.js", "/e", "/missing"] {
        let (head, _) = request(&server, "GET", path);
        assert_eq!(request(&server, "HEAD", path), (head, String::new()), "{path}");
    }
}

#[test]
fn it_says_nothing_of_a_connection_that_is_dropped() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html");
    let log = File::create(sandbox.path("log")).unwrap();
    let server = Server::start(sandbox.command("serve out --port 0").stderr(log));
    for sent in ["", "GET / HT", "\0\r\n", "GET /warren.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"] {
        let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        // To close with a reply unread resets the connection.
        if sent.ends_with("\r\n\r\n") {
            stream.read_exact(&mut [0]).unwrap();
        }
    }
    assert!(request(&server, "GET", "/").0.starts_with("HTTP/1.1 200"));
    assert_eq!(sandbox.read("log"), "");
}

#[test]
fn it_redirects_a_path_from_which_relative_links_would_break() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html");
    let server = sandbox.serve("out");
    for (path, proper) in [("/e", "/e/"), ("/e//s/", "/e/s/"), ("/e/index.html/", "/e/index.html")]
    {
        let (head, _) = request(&server, "GET", path);
        assert!(head.starts_with("HTTP/1.1 307"), "{path}: {head}");
        assert!(head.contains(&format!("location: {proper}\r\n")), "{path}: {head}");
    }
}

#[test]
fn it_serves_nothing_but_the_site() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html");
    for path in ["secret/index.html", "out/notes.html", "out/n/index.html", "out/e/notes.html"] {
        sandbox.write(path, "private");
    }
    std::os::unix::fs::symlink(sandbox.path("secret"), sandbox.path("out/e/n")).unwrap();
    sandbox.remove("out/warren.js");
    std::os::unix::fs::symlink("notes.html", sandbox.path("out/warren.js")).unwrap();
    sandbox.remove("out/s/index.html");
    let server = sandbox.serve("out");
    for path in [
        "/.warren",
        "/../secret/",
        "/e/../../secret/index.html",
        "/e/%2e%2e/%2e%2e/secret/",
        "/notes.html",
        "/n/",
        "/e/notes.html",
        "/e/n/",
        "/s/",
        "/warren.js",
        "/e/warren.css",
    ] {
        let (head, body) = request(&server, "GET", path);
        assert!(head.starts_with("HTTP/1.1 404") && body == "Not found\n", "{path}: {head}{body}");
    }
    assert!(request(&server, "DELETE", "/").0.starts_with("HTTP/1.1 405"));
}

#[test]
fn for_gemini_it_prints_a_real_servers_command() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect gemini");
    sandbox
        .run("serve --port 1965")
        .succeeds()
        .prints("\n  agate --addr 127.0.0.1:1965 --hostname localhost --content=out --certs ~/")
        .prints("gemini://localhost:1965/");
}
