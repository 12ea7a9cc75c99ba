//! Imports run one way, as `docs/architecture.md` says.

use std::path::Path;

use crate::common::files;

/// Each folder of the library, and the others that it may use.
const FOLDERS: [(&str, &[&str]); 8] = [
    ("maze", &[]),
    ("puzzle", &["maze"]),
    ("draw", &["maze", "puzzle"]),
    ("page", &["maze", "puzzle", "draw"]),
    ("gopher", &[]),
    ("store", &[]),
    ("walk", &["maze", "puzzle", "draw", "page", "gopher", "store"]),
    ("site", &["maze", "puzzle", "draw", "page", "gopher", "store", "walk"]),
];

/// It keeps a released path, and no code of that folder uses it.
const RE_EXPORT: &str = "pub use crate::page::Dialect;";

#[test]
fn each_folder_uses_only_those_below_it() {
    let sources = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut imports = 0;
    for (path, content) in sources.into_iter().filter(|(path, _)| path != "lib.rs") {
        let own = path.split('/').next().unwrap();
        // The helpers beside the folders may use none of them.
        let allowed =
            FOLDERS.iter().find(|(name, _)| *name == own).map_or(&[][..], |(_, allowed)| allowed);
        let text = String::from_utf8(content.unwrap_or_default()).unwrap();
        for line in
            text.lines().filter(|line| !line.trim_start().starts_with("//") && *line != RE_EXPORT)
        {
            for (other, _) in FOLDERS.iter().filter(|(other, _)| *other != own) {
                if line.contains(&format!("crate::{other}")) {
                    assert!(allowed.contains(other), "src/{path} may not use {other}: {line}");
                    imports += 1;
                }
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were seen");
}
