//! Starts each daemon on a free port, and uploads to its root.

use std::process::Command;

use crate::common::nobody::run_as_nobody;
use crate::common::{Sandbox, Server};
use crate::require;
use crate::starter::start;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Daemon {
    Gophernicus,
    Pygopherd,
    Phd,
    Mototli,
    /// As it starts by default, which Warren's manual advises against.
    MototliWithGopherPlus,
    Smolserve,
}

impl Daemon {
    pub(crate) const ALL: [Self; 5] =
        [Self::Gophernicus, Self::Pygopherd, Self::Phd, Self::Mototli, Self::Smolserve];

    pub(crate) fn dialect(self) -> &'static str {
        if self == Self::Phd { "gph" } else { "gophermap" }
    }

    /// Serves the sandbox's `hole`, which has a file of its owner's in it.
    pub(crate) fn start(self, sandbox: &Sandbox) -> Server {
        sandbox.write("hole/phlog/first.txt", "mine");
        start(sandbox, |port| self.command(sandbox, port))
    }

    fn command(self, sandbox: &Sandbox, port: u16) -> Command {
        let root = sandbox.path("hole").display().to_string();
        let words = match self {
            Self::Gophernicus => vec![
                require("socat").display().to_string(),
                format!("TCP4-LISTEN:{port},bind=127.0.0.1,reuseaddr,fork"),
                format!(
                    "EXEC:{} -h 127.0.0.1 -p {port} -r {root} -ns -nm,nofork",
                    require("gophernicus").display()
                ),
            ],
            Self::Pygopherd => vec![
                require("pygopherd").display().to_string(),
                pygopherd_config(sandbox, port, &root),
            ],
            Self::Phd => {
                words("phd", &format!("-b 127.0.0.1:{port} -h 127.0.0.1 -p {port} {root}"))
            }
            Self::Mototli => words(
                "mototli",
                &format!("serve {root} --host 127.0.0.1 --port {port} --no-gopher-plus"),
            ),
            Self::MototliWithGopherPlus => {
                words("mototli", &format!("serve {root} --host 127.0.0.1 --port {port}"))
            }
            Self::Smolserve => words(
                "smolserve",
                &format!(
                    "-q --host 127.0.0.1 --gopher-port {port} --gopher-root {root} \
                     --no-gemini --no-finger --no-spartan --no-nex"
                ),
            ),
        };
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        // gophernicus will not run as root, and as root pygopherd would not show a wrong mode.
        if matches!(self, Self::Gophernicus | Self::Pygopherd) {
            run_as_nobody(&mut command);
        }
        command
    }
}

fn words(program: &str, options: &str) -> Vec<String> {
    let mut words = vec![require(program).display().to_string()];
    words.extend(options.split(' ').map(str::to_owned));
    words
}

/// The stock config binds every interface and chroots.
fn pygopherd_config(sandbox: &Sandbox, port: u16, root: &str) -> String {
    let change = |line: &str| match line.split(" =").next().unwrap() {
        "port" => format!("port = {port}\ninterface = 127.0.0.1\nservername = 127.0.0.1\n"),
        "root" => format!("root = {root}\n"),
        "usechroot" => "usechroot = no\n".to_owned(),
        "logmethod" => "logmethod = file\n".to_owned(),
        "pidfile" => String::new(),
        _ => format!("{line}\n"),
    };
    let config: String = std::fs::read_to_string("/etc/pygopherd/pygopherd.conf")
        .unwrap()
        .lines()
        .map(change)
        .collect();
    assert!(config.contains("interface = 127.0.0.1"));
    sandbox.write("pygopherd.conf", config);
    "pygopherd.conf".to_owned()
}

/// Runs a command under umask 077, then the rsync command of its report, into `hole` + `place`.
pub(crate) fn upload(sandbox: &Sandbox, command: &str, place: &str) -> serde_json::Value {
    require("rsync");
    let report = sandbox.shell(&format!("umask 077; warren {command} --json")).succeeds().json();
    let rsync =
        report["rsync"].as_str().unwrap().replace("USER@HOST:DIRECTORY", &format!("hole{place}"));
    assert_eq!(sandbox.shell(&format!("umask 077; {rsync}")).succeeds().stderr, "");
    report
}
