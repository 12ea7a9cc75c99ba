//! Runs the real binary in a directory of its own.

pub(crate) mod hang_up;
pub(crate) mod links;
pub(crate) mod nobody;

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use self::nobody::run_as_nobody;

pub(crate) const WARREN: &str = env!("CARGO_BIN_EXE_warren");
pub(crate) const WON: &str = "You found the way out";
/// A secret for daily archives. Golden snapshots depend on it.
pub(crate) const SECRET: &str = "a secret that is long enough";

/// Each path below a directory, with a file's content or `None` for anything else.
pub(crate) type Files = BTreeMap<String, Option<Vec<u8>>>;

/// Something done to a site.
pub(crate) type Change = fn(&Sandbox);

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.chmod("", 0o755);
        sandbox
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(WARREN);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.path(""))
            .env_remove("COLUMNS");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments))
    }

    /// A line for `sh`, with the binary on the path.
    pub(crate) fn shell(&self, line: &str) -> Run {
        Run::of(self.shell_command(line, Path::new(WARREN).parent().unwrap()))
    }

    /// The same, in this much address space. Only Linux is sure to let that be limited.
    pub(crate) fn shell_within(&self, mebibytes: u32, line: &str) -> Run {
        if cfg!(target_os = "linux") {
            // Warren never exits with this status, so a limit that is refused fails the test.
            self.shell(&format!("ulimit -v {} || exit 99; {line}", mebibytes * 1024))
        } else {
            self.shell(line)
        }
    }

    /// A line for `sh`, run by a user whom modes hold back. That user may be unable to reach
    /// cargo's directory, so the binary is copied to the sandbox's `bin`.
    pub(crate) fn shell_as_nobody(&self, line: &str) -> Run {
        // Were this process to write the copy, a fork on another thread could hold it open, and
        // then it could not be run.
        self.shell("umask 022; mkdir -p bin && install \"$(command -v warren)\" bin").succeeds();
        let mut command = self.shell_command(line, &self.path("bin"));
        run_as_nobody(&mut command);
        Run::of(command)
    }

    fn shell_command(&self, line: &str, programs: &Path) -> Command {
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("HOME", self.path(""));
        command
    }

    /// Builds, and gives the report.
    pub(crate) fn build(&self, options: &str) -> serde_json::Value {
        self.run(&format!("build --json {options}")).succeeds().json()
    }

    /// Starts `warren serve` on a free port.
    pub(crate) fn serve(&self, directory: &str) -> Server {
        Server::start(&mut self.command(&format!("serve {directory} --port 0")))
    }

    /// Makes any missing directories too, all with modes that a daemon serves.
    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let parents = Path::new(path).ancestors().skip(1).collect::<Vec<_>>();
        for parent in parents.iter().rev().map(|parent| parent.to_str().unwrap()) {
            if fs::create_dir(self.path(parent)).is_ok() {
                self.chmod(parent, 0o755);
            }
        }
        fs::write(self.path(path), content).unwrap();
        self.chmod(path, 0o644);
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `old` in a file, which must have one.
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}:\n{text}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub(crate) fn chmod(&self, path: &str, mode: u32) {
        fs::set_permissions(self.path(path), Permissions::from_mode(mode)).unwrap();
    }

    pub(crate) fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).or_else(|_| fs::remove_dir_all(self.path(path))).unwrap();
    }

    pub(crate) fn files(&self, directory: &str) -> Files {
        files(&self.path(directory))
    }

    /// The files below a directory that hold some text, in the order of their paths from there.
    pub(crate) fn holding(&self, directory: &str, text: &str) -> Vec<String> {
        let mut paths = Vec::new();
        for (path, content) in self.files(directory) {
            if content.is_some_and(|content| String::from_utf8(content).unwrap().contains(text)) {
                paths.push(path);
            }
        }
        paths
    }

    /// The path in `out` of the page with these words that is nearest to the start.
    pub(crate) fn nearest_page(&self, page_name: &str, words: &str) -> String {
        let mut paths = self.holding("out", words);
        paths.retain(|path| path.ends_with(page_name));
        let nearest = paths.into_iter().min_by_key(String::len);
        nearest.unwrap_or_else(|| panic!("no page says {words:?}"))
    }

    /// Copies a directory of `tests/releases/` to one of the sandbox.
    pub(crate) fn copy_release(&self, stored: &str, directory: &str) {
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
        for (path, content) in files(&releases.join(stored)) {
            if let Some(content) = content {
                self.write(Path::new(directory).join(path).to_str().unwrap(), content);
            }
        }
    }
}

pub(crate) fn files(directory: &Path) -> Files {
    let entry = |entry: walkdir::DirEntry| {
        let content = entry.file_type().is_file().then(|| fs::read(entry.path()).unwrap());
        (entry.relative_path().to_string_lossy().into_owned(), content)
    };
    walkdir::WalkDir::new(directory)
        .min_depth(1)
        .into_iter()
        .map(Result::unwrap)
        .map(entry)
        .collect()
}

/// A finished command. Each check gives it back, so that checks chain.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) command: String,
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: Command) -> Self {
        let described = format!("{:?}", command.get_args().collect::<Vec<_>>());
        let output = assert_cmd::Command::from_std(command)
            .timeout(Duration::from_secs(300))
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            command: described,
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}{}", self.command, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Results go to standard output: reports, drawings and the faults that `verify` finds.
    #[track_caller]
    pub(crate) fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} on standard output: {self:#?}");
        self
    }

    /// Messages go to standard error: errors, warnings and notes.
    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} on standard error: {self:#?}");
        self
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A server on the loopback interface, which ends with the test.
pub(crate) struct Server {
    pub(crate) child: Child,
    pub(crate) port: u16,
}

impl Server {
    /// Runs a `warren serve`, and takes its port from the first line that it prints.
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let announcement =
            BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = announcement.split_once("127.0.0.1:").unwrap().1;
        Self { child, port: address.split('/').next().unwrap().parse().unwrap() }
    }

    pub(crate) fn url(&self, selector: &str) -> String {
        format!("gopher://127.0.0.1:{}/1{selector}", self.port)
    }

    pub(crate) fn fetch(&self, selector: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(format!("{selector}\r\n").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// The letters of a report's solution.
pub(crate) fn solution(report: &serde_json::Value) -> &str {
    report["solution"].as_str().unwrap()
}

/// The address that some moves lead to: `e/s/`.
pub(crate) fn address(moves: &str) -> String {
    moves.chars().flat_map(|letter| [letter.to_ascii_lowercase(), '/']).collect()
}
