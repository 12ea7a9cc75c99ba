//! HTML sites on nginx, with curl as the client.

use std::process::Command;

use crate::common::{Run, Sandbox, Server};
use crate::crawl::{PLACE, assert_is_whole, crawl, upload_site};
use crate::curl::curl;
use crate::require;
use crate::starter::start;

/// Serves `hole` with listings on, from one process, which writes only in the sandbox.
fn nginx(sandbox: &Sandbox, port: u16) -> Command {
    sandbox.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid nginx.pid; error_log stderr;
             events {{}}
             http {{
                 access_log off;
                 client_body_temp_path spool; proxy_temp_path spool; fastcgi_temp_path spool;
                 uwsgi_temp_path spool; scgi_temp_path spool;
                 server {{ listen 127.0.0.1:{port}; root hole; autoindex on; }}
             }}"
        ),
    );
    let mut nginx = Command::new(require("nginx"));
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(sandbox.path(""));
    nginx
}

fn fetch(server: &Server, path: &str) -> String {
    let mut curl = curl(server.port, path);
    curl.arg("--fail");
    Run::of(curl).succeeds().stdout
}

/// The stylesheet and the script count too, so the crawl would meet any outside resource.
fn links_in(html: &str) -> Vec<&str> {
    let mut links = Vec::new();
    for attribute in [" href=\"", " src=\""] {
        for rest in html.split(attribute).skip(1) {
            links.push(rest.split_once('"').unwrap().0);
        }
    }
    links
}

#[test]
fn nginx_serves_an_upload_whole_under_a_subpath() {
    let sandbox = Sandbox::new();
    upload_site(&sandbox, "html");
    let server = start(&sandbox, |port| nginx(&sandbox, port));
    let crawled = crawl("index.html", |path| fetch(&server, path), links_in);
    assert_is_whole(&crawled, &sandbox, &[".warren", "about.txt", "deep/index.html"]);
    // A listing here would give the waypoints away.
    assert_eq!(fetch(&server, &format!("{PLACE}/deep/")), sandbox.read("out/deep/index.html"));
}
