//! What to do with a site once it is built: the preview, the upload and its check.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use warren::gopher::Selector;
use warren::site::{Dialect, Inventory, Options, RSYNC_OPTIONS};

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
                "That needs rsync 3, and this is openrsync: `brew install rsync` or `pkg_add rsync`.",
            ),
            Self::Missing => Some("That needs rsync 3, which is not installed here."),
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

    /// Where it goes, and how it gets there. A rebuild for the same place gets only the commands,
    /// and the warning without which they would do harm.
    fn steps(&self, new: &Inventory, rsync: Rsync) -> Vec<String> {
        let Output { directory, options, .. } = self.output;
        let (place, base) = (directory.display(), &new.base);
        let is_gopher = options.dialect.is_gopher();
        let better_base = base_below_the_top(base);
        let heading = if !is_gopher {
            // The other dialects have relative links, so their place does not matter to the site.
            format!("To upload {place} to a DIRECTORY of its own, anywhere:")
        } else if let Some(better) = &better_base {
            format!(
                "{place} must be served at {base}, where it replaces your hole's front page.\n\
                 To keep that page, build again with {better}.\n\
                 Otherwise, to upload it to the DIRECTORY that is served at {base}:"
            )
        } else {
            format!("{place} must be served at {base}. To upload it to that DIRECTORY:")
        };
        let mut lines = vec![heading, format!("  {}", rsync.command(directory))];

        // A pipe names a site's entries and counts its pages, so it is news whenever those change.
        let tar = format!("  {}", tar_pipe(directory, new));
        if let Some(shortcoming) = rsync.shortcoming() {
            lines.extend([format!("{shortcoming} For a first upload, tar will do:"), tar]);
        } else if new.pages >= MANY_PAGES && self.old.as_ref() != Some(new) {
            lines.extend(["For a first upload, tar is much faster:".to_owned(), tar]);
        }

        if is_gopher && self.old.as_ref().is_none_or(|old| old.base != *base) {
            let (url, out) = (format!("gopher://HOST/1{base}"), console::plain_path(directory));
            let verify = console::command_line(["warren", "verify", &url, "--same-as", &out]);
            lines.push(format!("To check it there: {verify}"));
            if better_base.is_none() {
                lines.push(link_from_a_menu(base, options));
            }
        }
        lines
    }
}

/// The end of a report, for the outputs that were written.
pub(super) fn next_steps(uploads: &[Upload<'_>]) -> String {
    if uploads.is_empty() {
        return String::new();
    }
    let mut lines = Vec::new();
    if let Some(first) = uploads.iter().find(|upload| upload.is_first()) {
        let out = console::plain_path(&first.output.directory);
        lines.push(format!("To try it: {}", console::command_line(["warren", "serve", &out])));
    }
    let rsync = Rsync::installed();
    for upload in uploads {
        match Inventory::of(&upload.output.directory) {
            Ok(new) => lines.extend(upload.steps(&new, rsync)),
            Err(error) => console::warn(error),
        }
    }
    lines.join("\n") + "\n"
}

/// The line for the user's own menu. It is not indented, so that it can be copied as it is.
fn link_from_a_menu(base: &Selector, options: &Options) -> String {
    const LABEL: &str = "Get lost in my maze";
    let host = options.host.as_ref().map(ToString::to_string);
    let port = options.port.map(|port| port.to_string());
    if options.dialect == Dialect::Gph {
        let (host, port) = (host.as_deref().unwrap_or("server"), port.as_deref().unwrap_or("port"));
        return format!(
            "To link to it, add this to your own index.gph:\n[1|{LABEL}|{base}|{host}|{port}]"
        );
    }
    let mut fields = vec![base.to_string()];
    fields.extend(host);
    fields.extend(port);
    let fields = fields.join("\t");
    format!(
        "To link to it, add this to your own gophermap, with a tab after the words:\n1{LABEL}\t{fields}"
    )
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

/// The option that would give a site a directory of its own, if its base is the top of a hole.
fn base_below_the_top(base: &Selector) -> Option<String> {
    let names: Vec<&str> = base.as_str().split('/').filter(|name| !name.is_empty()).collect();
    match names[..] {
        [] => Some("--base '/~USER/maze' or --base /maze".to_owned()),
        ["users", user] => Some(format!("--base /users/{user}/maze")),
        [user] if user.starts_with('~') => Some(format!("--base '/{user}/maze'")),
        _ => None,
    }
}
