//! The HTTP client.

use std::process::Command;

use crate::require;

/// curl, with no user's settings and no proxy.
pub(crate) fn curl(port: u16, path: &str) -> Command {
    let mut curl = Command::new(require("curl"));
    curl.args(["--disable", "--silent", "--show-error", "--noproxy", "*"]);
    curl.arg(format!("http://127.0.0.1:{port}{path}"));
    curl
}
