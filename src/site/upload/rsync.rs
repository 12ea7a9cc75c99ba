//! Runs the rsync program, and says why it failed.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal};

use crate::site::{Error, Progress};
use crate::words::list;

/// The modes that every daemon serves. rsync 2.6.9 takes no octal ones.
pub(super) const MODES: &str = "--chmod=Du=rwx,Dgo=rx,Fu=rw,Fgo=r";

/// The options with which plain rsync uploads a site or an archive, and deletes only its old rooms.
/// Unlike [`upload`](super::upload), it replaces whatever has one of the site's names.
///
/// Only rsync 2 is given symbolic modes. With those, Apple's openrsync would upload wrongly and report
/// success, while it refuses the others.
pub fn rsync_options() -> [&'static str; 6] {
    // These are only advice, so a missing rsync is no error here.
    let is_old = version().is_ok_and(|version| version.starts_with("rsync  version 2."));
    let modes = if is_old { MODES } else { "--chmod=D755,F644" };
    // Two builds in one second can have pages of one size and time, so only checksums will do.
    ["-rtp", "--checksum", modes, "--delete", "--filter=dir-merge .warren", "--exclude=*"]
}

/// OpenBSD's openrsync tells its version on standard error.
fn version() -> io::Result<String> {
    let output = Command::new("rsync").arg("--version").stdin(Stdio::null()).output()?;
    Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

pub(super) fn check_installed() -> Result<(), Error> {
    if version().map_err(|error| cannot_run(&error))?.contains("openrsync") {
        return Err(Error::Rsync(
            "the rsync here is openrsync, which cannot be told what to leave alone: install rsync 3, \
             with `brew install rsync` or `pkg_add rsync`"
                .to_owned(),
        ));
    }
    Ok(())
}

fn cannot_run(error: &io::Error) -> Error {
    Error::Rsync(match error.kind() {
        ErrorKind::NotFound => {
            "an upload needs rsync, which is not installed here: install the package of that name"
                .to_owned()
        }
        _ => format!("cannot run rsync: {error}"),
    })
}

/// A run of rsync that has ended.
#[derive(Debug)]
pub(super) struct Finished {
    pub(super) status: ExitStatus,
    printed: Vec<String>,
    complaints: String,
}

/// Runs it to its end, or until the work is cancelled. Each directory that it names counts as a page.
pub(super) fn run(
    options: &[impl AsRef<OsStr>],
    places: &[impl AsRef<OsStr>],
    progress: &dyn Progress,
) -> Result<Finished, Error> {
    progress.go_on()?;
    let mut command = Command::new("rsync");
    command.args(options).arg("--").args(places);
    let finished = finish(command, progress).map_err(|error| cannot_run(&error))?;
    if !finished.status.success() {
        progress.go_on()?;
    }
    Ok(finished)
}

fn finish(mut command: Command, progress: &dyn Progress) -> io::Result<Finished> {
    // Errors go to a file, since a shared ssh connection outlives rsync and would hold a pipe open.
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?);
    let mut child = command.spawn()?;
    let output = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
    let (status, printed) = std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, || wait(child, progress))?;
        let printed = read_lines(output, progress)?;
        io::Result::Ok((waiter.join().or(Err(ErrorKind::Other))??, printed))
    })?;
    let mut complaints = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut complaints)?;
    Ok(Finished { status, printed, complaints: String::from_utf8_lossy(&complaints).into_owned() })
}

/// It polls, since a blocked call would not see a cancellation.
fn wait(mut child: Child, progress: &dyn Progress) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if progress.is_cancelled() {
            // At this signal rsync removes the file that it was writing.
            rustix::process::kill_process(Pid::from_child(&child), Signal::TERM)?;
            return child.wait();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn read_lines(output: impl Read, progress: &dyn Progress) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    for line in BufReader::new(output).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line.ends_with('/') && !line.starts_with("deleting ") {
            progress.advance();
        }
        lines.push(line);
    }
    Ok(lines)
}

impl Finished {
    /// The lines that it printed, if it succeeded at this task.
    pub(super) fn printed(self, task: &str) -> Result<Vec<String>, Error> {
        if self.status.success() {
            return Ok(self.printed);
        }
        let said: Vec<&str> = self.complaints.lines().filter(|line| !line.is_empty()).collect();
        Err(Error::Rsync(format!("cannot {task}: {}. rsync said:{}", self.cause(), list(&said))))
    }

    /// The likeliest cause and its fix. Complaints are matched before the exit status, which after an
    /// error of the shell's or of rrsync's says only that the connection closed.
    fn cause(&self) -> &'static str {
        let says = |words| self.complaints.contains(words);
        match self.status.code() {
            _ if says("rsync: command not found") || says("rsync: not found") => {
                "the server has no rsync; ask its administrator to install it"
            }
            _ if says("rrsync error") => {
                "the account is restricted; it must be able to read, write and delete there"
            }
            _ if says("mkdir") && says("No such file") => {
                "the directory above it is missing; check the path, or create that directory first"
            }
            _ if says("No space left") || says("quota exceeded") => {
                "the disk is full; free some space, and upload again"
            }
            Some(2 | 4) => {
                "the server's rsync does not understand this one; it may be openrsync, or your login \
                 script may print something"
            }
            Some(3 | 23) => {
                "a file could not be read or written; check the path and the permissions"
            }
            Some(5) => "the daemon refused; check the module's name and the login",
            Some(10 | 12 | 14 | 30 | 255) => {
                "the connection failed or broke; check the host and the login, and upload again"
            }
            Some(20) | None => "rsync was interrupted; upload again to finish",
            _ => "rsync failed; see that the destination is a directory that you may write in",
        }
    }
}
