//! What to do with a site once it is built: the preview and the upload.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use warren::gopher::Selector;
use warren::site::{Inventory, RSYNC_OPTIONS};

use crate::cli::console;
use crate::cli::invocation::Output;

/// From this many pages on, a first upload by rsync takes long enough to offer tar.
const MANY_PAGES: u64 = 2000;

/// The modes of [`RSYNC_OPTIONS`], for an rsync that takes no octal ones.
const SYMBOLIC_MODES: &str = "--chmod=Du=rwx,Dgo=rx,Fu=rw,Fgo=r";

/// What the server says when it refuses a tar pipe. Neither has a character that means anything to a shell.
const SITE_IS_THERE: &str = "A site is there already: update it with rsync.";
const WRONG_COUNT: &str =
    "The count of pages is wrong: remove what arrived, and try GNU tar or --max-selector 80.";

/// The program that this machine runs as `rsync`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Rsync {
    Modern,
    /// 2.6.9, which macOS long shipped.
    Old,
    /// Apple's or OpenBSD's. Neither follows the marker's rules, and Apple's does not say so.
    Openrsync,
    Missing,
}

impl Rsync {
    fn installed() -> Self {
        let version = match Self::version() {
            Ok(version) => version,
            Err(error) if error.kind() == ErrorKind::NotFound => return Self::Missing,
            Err(error) => {
                console::warn(format_args!("cannot tell which rsync is installed: {error}"));
                return Self::Modern;
            }
        };
        // Apple's openrsync also calls itself "version 2.6.9 compatible".
        if version.contains("openrsync") {
            Self::Openrsync
        } else if version.starts_with("rsync  version 2.") {
            Self::Old
        } else {
            Self::Modern
        }
    }

    /// OpenBSD's openrsync tells its version on standard error, so both streams share a pipe.
    fn version() -> io::Result<String> {
        let (reader, writer) = io::pipe()?;
        let mut child = Command::new("rsync")
            .arg("--version")
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let version = io::read_to_string(reader);
        child.wait()?;
        version
    }

    /// Unless it is known to be 2.6.9, it gets the command for rsync 3, which all the others refuse
    /// outright. Given symbolic modes, Apple's openrsync would upload wrongly and report success.
    fn command(self, out: &Path) -> String {
        let source = format!("{}/", console::plain_path(out).trim_end_matches('/'));
        let mut words = vec!["rsync"];
        for &option in RSYNC_OPTIONS {
            let is_refused = self == Self::Old && option.starts_with("--chmod=");
            words.push(if is_refused { SYMBOLIC_MODES } else { option });
        }
        words.extend([&source, "USER@HOST:DIRECTORY/"]);
        console::command_line(words)
    }

    /// Why it cannot upload a site, and what to do.
    fn shortcoming(self) -> Option<&'static str> {
        match self {
            Self::Modern | Self::Old => None,
            Self::Openrsync => Some(
                "That needs rsync 3, and the rsync here is openrsync, which cannot upload a site safely.\n\
                 Install rsync first: `brew install rsync` on macOS, or `pkg_add rsync` on OpenBSD.",
            ),
            Self::Missing => Some(
                "That needs rsync 3, which is not installed here; openrsync will not do in its place.",
            ),
        }
    }
}

/// The command that uploads the site in `out`.
pub(super) fn rsync(out: &Path) -> String {
    Rsync::installed().command(out)
}

/// An output, and what its directory held before the build. That tells which advice is news.
#[derive(Debug)]
pub(super) struct Upload<'a> {
    pub(super) output: &'a Output,
    old: Option<Inventory>,
}

impl<'a> Upload<'a> {
    /// A marker that cannot be read costs only some needless advice, and the build reports it.
    pub(super) fn before_build(output: &'a Output) -> Self {
        Self { output, old: Inventory::of(&output.directory).ok() }
    }

    pub(super) fn is_first(&self) -> bool {
        self.old.is_none()
    }
}

/// The last paragraph of a report, for the outputs that were written. A rebuild gets only the
/// commands, and the warnings without which they would do harm.
pub(super) fn next_steps(uploads: &[Upload<'_>]) -> String {
    if uploads.is_empty() {
        return String::new();
    }
    let rsync = Rsync::installed();
    let it = if uploads.len() == 1 { "it" } else { "each" };
    let mut lines = Vec::new();
    if let Some(first) = uploads.iter().find(|upload| upload.is_first()) {
        let serve = console::command_line([
            "warren",
            "serve",
            &console::plain_path(&first.output.directory),
        ]);
        lines.push(format!("Preview it:\n  {serve}"));
        lines.push(format!("Unless it is served in place, upload {it} to a DIRECTORY of its own:"));
    } else {
        lines.push(format!("Unless it is served in place, upload {it} again:"));
    }
    for upload in uploads {
        lines.push(format!("  {}", rsync.command(&upload.output.directory)));
    }
    lines.extend(rsync.shortcoming().map(str::to_owned));
    lines.extend(offer_tar(uploads, rsync));
    for upload in uploads {
        let Output { directory, options, .. } = upload.output;
        // The other dialects have relative links, so their place does not matter to the site.
        if !options.dialect.is_gopher() {
            continue;
        }
        let (place, base) = (directory.display(), &options.base);
        match front_page_warning(base) {
            Some(warning) if lines.contains(&warning) => {}
            Some(warning) => lines.push(warning),
            None if upload.is_first() => {
                lines.push(format!("The daemon must serve the DIRECTORY of {place} as {base}."));
            }
            None => {}
        }
    }
    format!("\n{}\n", lines.join("\n"))
}

/// A pipe names a site's entries and counts its pages, so it is news whenever those change.
fn offer_tar(uploads: &[Upload<'_>], rsync: Rsync) -> Vec<String> {
    let mut lines = Vec::new();
    for Upload { output, old } in uploads {
        match Inventory::of(&output.directory) {
            Ok(new) => {
                let is_worth_it = new.pages >= MANY_PAGES && old.as_ref() != Some(&new);
                if is_worth_it || rsync.shortcoming().is_some() {
                    lines.push(format!("  {}", tar_pipe(&output.directory, &new)));
                }
            }
            Err(error) => console::warn(error),
        }
    }
    if !lines.is_empty() {
        let offer =
            "For a first upload tar is much faster. It fails if DIRECTORY has a site already:";
        lines.insert(0, offer.to_owned());
    }
    lines
}

/// Naming the entries, and not `.`, leaves out the user's own files and the directory's own mode.
/// Without `COPYFILE_DISABLE`, macOS's tar adds a `._` file for each entry.
fn tar_pipe(out: &Path, inventory: &Inventory) -> String {
    let source = console::plain_path(out);
    let mut pack = vec!["tar", "-cf", "-", "-C", &source];
    pack.extend(inventory.names.iter().map(String::as_str));
    // The user's shell on the server may be csh or fish.
    let unpack = format!("sh -c \"{}\"", unpack_script(inventory));
    format!("COPYFILE_DISABLE=1 {} | ssh USER@HOST '{unpack}'", console::command_line(pack))
}

/// It refuses a second upload, which would keep the old rooms. It counts the pages, because a tar
/// that writes ustar leaves out those with long names, and a pipe hides its status.
fn unpack_script(inventory: &Inventory) -> String {
    let Inventory { names, page_name, page_files, .. } = inventory;
    let names = names.join(" ");
    format!(
        "umask 022 && mkdir -p DIRECTORY && cd DIRECTORY || exit; \
         if test -e .warren; then echo {SITE_IS_THERE} >&2; exit 1; fi; \
         tar -xof - && test -f .warren && find {names} -name {page_name} | wc -l | grep -qw {page_files} && exit; \
         rm -f .warren; echo {WRONG_COUNT} >&2; exit 1"
    )
}

/// Says what an upload replaces, where the base is the top of a hole.
fn front_page_warning(base: &Selector) -> Option<String> {
    let names: Vec<&str> = base.as_str().split('/').filter(|name| !name.is_empty()).collect();
    let better = match names[..] {
        [] => "/maze or /~USER/maze".to_owned(),
        ["users", user] => format!("/users/{user}/maze"),
        [user] if user.starts_with('~') => format!("/{user}/maze"),
        _ => return None,
    };
    Some(format!(
        "With base {base} the upload replaces your hole's front page, and whatever else\n\
         has a name of the site's. To keep them, build with --base {better}."
    ))
}
