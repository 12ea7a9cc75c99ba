//! Gemini sites on agate and jetforce, with `openssl s_client` as the client.

use std::process::Command;

use crate::common::{Sandbox, Server};
use crate::crawl::{PLACE, assert_is_whole, crawl, upload_site};
use crate::require;
use crate::starter::{start, start_on_own_port};

/// The header and the body of a reply.
fn request(server: &Server, path: &str) -> (String, String) {
    let port = server.port;
    let output = assert_cmd::Command::new(require("openssl"))
        .args(["s_client", "-quiet", "-servername", "localhost", "-connect"])
        .arg(format!("127.0.0.1:{port}"))
        .write_stdin(format!("gemini://localhost:{port}{path}\r\n"))
        .timeout(std::time::Duration::from_secs(60))
        .output()
        .unwrap();
    let reply = String::from_utf8_lossy(&output.stdout);
    let (header, body) = reply.split_once("\r\n").unwrap_or_else(|| panic!("{path}: {output:?}"));
    (header.to_owned(), body.to_owned())
}

fn fetch(server: &Server, path: &str) -> String {
    let (header, body) = request(server, path);
    let expected = if path.ends_with('/') { "20 text/gemini" } else { "20 text/plain" };
    assert!(header.starts_with(expected), "{path}: {header}");
    body
}

fn links_in(gemtext: &str) -> Vec<&str> {
    let links = gemtext.lines().filter_map(|line| line.strip_prefix("=>"));
    links.map(|link| link.split_whitespace().next().unwrap()).collect()
}

fn assert_serves_an_upload(sandbox: &Sandbox, server: &Server) {
    let crawled = crawl("index.gmi", |path| fetch(server, path), links_in);
    assert_is_whole(&crawled, sandbox, &[".warren", "deep/index.gmi"]);
    // A listing here would give the waypoints away.
    assert_eq!(fetch(server, &format!("{PLACE}/deep/")), sandbox.read("out/deep/index.gmi"));
    // Relative links rely on this redirect.
    let (header, _) = request(server, PLACE);
    assert!(header.starts_with('3') && header.ends_with("/maze/"), "{header}");
}

#[test]
fn agate_serves_an_upload_whole() {
    let sandbox = Sandbox::new();
    upload_site(&sandbox, "gemini");
    let server = start(&sandbox, |port| {
        let mut agate = Command::new(require("agate"));
        agate.args(["--addr", &format!("127.0.0.1:{port}"), "--hostname", "localhost"]);
        agate.args(["--content", "hole", "--certs", "certificates"]);
        agate
    });
    assert_serves_an_upload(&sandbox, &server);
}

#[test]
fn jetforce_serves_an_upload_whole() {
    let sandbox = Sandbox::new();
    upload_site(&sandbox, "gemini");
    require("openssl");
    let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
                   -subj /CN=localhost -keyout key.pem -out certificate.pem";
    sandbox.shell(certify).succeeds();
    let server = start(&sandbox, |port| {
        let mut jetforce = Command::new(require("jetforce"));
        jetforce.args([
            "--host",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--hostname",
            "localhost",
        ]);
        jetforce.args(["--tls-certfile", "certificate.pem", "--tls-keyfile", "key.pem"]);
        jetforce.args(["--dir", "hole", "--rate-limit", "10000/m"]);
        jetforce
    });
    assert_serves_an_upload(&sandbox, &server);
}

#[test]
fn the_command_that_serve_prints_starts_agate() {
    require("agate");
    let sandbox = Sandbox::new();
    sandbox.build("--dialect gemini --out \"ada's maze\"");
    let server = start_on_own_port(&sandbox, || {
        let advice = sandbox.run("serve \"ada's maze\" --port 0").succeeds().stdout;
        let printed = advice.lines().find(|line| line.starts_with("  agate ")).unwrap();
        let (_, url) = advice.split_once("gemini://localhost:").unwrap();
        let port = url.split_once('/').unwrap().0.parse().unwrap();

        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec {printed}")]);
        (shell, port)
    });
    assert_eq!(fetch(&server, "/"), sandbox.read("ada's maze/index.gmi"));
}
