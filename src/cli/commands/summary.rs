//! The parts of a report that `build` and `daily` share.

use std::path::Path;

use indicatif::HumanBytes;
use warren::gopher::Selector;
use warren::maze::Maze;
use warren::site::{RSYNC_OPTIONS, Report};

use crate::cli::console::count;

pub(super) fn figures(maze: &Maze, report: &Report) -> String {
    let stats = maze.stats();
    let effort = stats.effort.map(|effort| format!(", effort {effort}")).unwrap_or_default();
    let waypoints = match report.waypoints {
        0 => String::new(),
        waypoints => format!(", with {}", count(waypoints, "waypoint")),
    };
    let list = |counts: &[(u64, &str)]| {
        counts.iter().map(|&(number, noun)| count(number, noun)).collect::<Vec<_>>().join(", ")
    };
    let solution = list(&[
        (stats.moves.into(), "move"),
        (stats.turns.into(), "turn"),
        (stats.forks.into(), "fork"),
    ]);
    let cells = list(&[
        (stats.cells.into(), "cell"),
        (stats.dead_ends.into(), "dead end"),
        (stats.loops.into(), "loop"),
    ]);
    let entries = list(&[
        (report.pages.into(), "page"),
        (report.files, "file"),
        (report.directories, "directory"),
    ]);
    let (blocks, on_disk) =
        (count(report.blocks, "disk block"), HumanBytes(report.blocks * report.block_size));
    let rows = [
        ("solution", format!("{solution} ({} deep)", stats.deep_forks)),
        ("maze", cells + &effort),
        ("site", entries),
        ("size", format!("{} bytes, in {blocks} ({on_disk})", report.bytes)),
        ("longest selector", format!("{} bytes{waypoints}", report.longest_selector)),
    ];
    rows.map(|(name, value)| row(name, &value)).concat()
}

pub(super) fn row(name: &str, value: &str) -> String {
    format!("  {name:18}{value}\n")
}

/// Words as a shell would need them typed.
pub(super) fn shell<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quote = |word: &str| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_=,./:@+".contains(&byte);
        match shlex::try_quote(word) {
            Ok(quoted) if word.is_empty() || !word.bytes().all(is_plain) => quoted.into_owned(),
            _ => word.to_owned(),
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A path that no program takes for an option or for a remote host.
pub(super) fn plain_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_ambiguous = path.is_relative() && (text.starts_with('-') || text.contains(':'));
    format!("{}{text}", if is_ambiguous { "./" } else { "" })
}

pub(super) fn rsync(out: &Path) -> String {
    let source = format!("{}/", plain_path(out).trim_end_matches('/'));
    shell(
        ["rsync"]
            .iter()
            .chain(RSYNC_OPTIONS)
            .copied()
            .chain([source.as_str(), "USER@HOST:DIRECTORY/"]),
    )
}

pub(super) fn next_steps(out: &Path, base: &Selector) -> String {
    let names: Vec<&str> = base.as_str().split('/').filter(|name| !name.is_empty()).collect();
    let is_a_hole = match names[..] {
        [] | ["users", _] => true,
        [user] => user.starts_with('~'),
        _ => false,
    };
    let caution = match (is_a_hole, names.is_empty()) {
        (false, _) => "Give it a DIRECTORY of its own: the upload replaces any front page and about.txt there.".to_owned(),
        (true, is_root) => format!(
            "With base {base} the upload replaces your hole's front page, and any about.txt, n, e, s, w or\n\
             deep beside it. To keep them, build for a directory of its own, such as --base {}.",
            if is_root { "/maze or /~USER/maze".to_owned() } else { format!("/{}/maze", names.join("/")) }
        ),
    };
    format!(
        "Preview it:\n  {}\nUnless it is there already, upload it to the DIRECTORY that the daemon serves as {base}:\n  {}\n{caution}\n",
        shell(["warren", "serve", &plain_path(out)]),
        rsync(out)
    )
}
