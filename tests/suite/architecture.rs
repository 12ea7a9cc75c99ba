//! Imports run one way, and one folder knows the games, as `docs/architecture.md` says.

use std::path::Path;

use crate::common::files;

/// Some modules that lie side by side, each with those of the others that it may use.
type Layers = [(&'static str, &'static [&'static str])];

const LIBRARY: &Layers = &[
    ("maze", &[]),
    ("puzzle", &["maze"]),
    ("import", &["maze", "puzzle"]),
    ("draw", &["maze", "puzzle"]),
    ("page", &["maze", "puzzle", "draw"]),
    ("gopher", &[]),
    ("error", &["maze", "puzzle", "page", "gopher"]),
    ("store", &["puzzle", "page", "error"]),
    ("walk", &["maze", "puzzle", "draw", "page", "gopher", "error", "store"]),
    ("site", &["maze", "puzzle", "draw", "page", "gopher", "error", "store", "walk"]),
];

const CLI: &Layers = &[
    ("args", &[]),
    ("config", &["args"]),
    ("project", &["args"]),
    ("terminal", &["args"]),
    ("invocation", &["args", "config", "project"]),
    ("commands", &["args", "config", "project", "terminal", "invocation"]),
];

/// It keeps a released path, and no code of that folder uses it.
const RE_EXPORT: &str = "pub use crate::page::Dialect;";

/// `maze` and `puzzle` both offer it, and no code of theirs uses it.
const READ_ERROR: &str = "pub use crate::import::ReadError;";

/// Beside `puzzle/`, the week's table chooses games, and the command line spells them.
const MAY_NAME_A_RULE: [&str; 3] = ["puzzle/", "site/daily/rotation.rs", "cli/"];

#[test]
fn only_the_puzzle_folder_names_a_rule() {
    let mut allowed = 0;
    for (file, code) in sources() {
        let names = rule_names(&code);
        if MAY_NAME_A_RULE.iter().any(|place| file.starts_with(place)) {
            allowed += names.len();
        } else {
            assert!(names.is_empty(), "src/{file} names {names:?}: ask `Game` for a property");
        }
    }
    assert!(allowed > 20, "only {allowed} names were seen");
}

#[test]
fn a_rules_name_is_seen_however_it_is_written() {
    let code = r#"
        // On ice, this slides.
        use crate::puzzle::Rules::*;
        let is_ice = rules == Rules::Walk || rules == Rules::default() || name == "chase";
        let (twice, walker, ChaseState) = (slice, Rules::ALL, game.rules);"#;
    assert_eq!(
        rule_names(code),
        [
            "Rules::*",
            "is_ice",
            "Rules::Walk",
            "Rules::default",
            "chase",
            "ChaseState",
            "Rules::ALL"
        ]
    );
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let imports = check_imports("", LIBRARY);
    assert!(imports > 100, "only {imports} imports were seen");
}

#[test]
fn each_layer_of_the_command_line_uses_only_those_below_it() {
    let imports = check_imports("cli/", CLI);
    assert!(imports > 40, "only {imports} imports were seen");
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let code = "
        // This mentions crate::gopher.
        use crate::{
            site::{Site as Whole, daily::*},
            walk,
        };
        use super::super::super::store::Lock;
        fn size() -> u32 { super::grid::size(crate::draw::WIDTH) }";
    assert_eq!(
        paths_used("maze/carve/rows.rs", code),
        ["site/Site", "site/daily/*", "walk", "store/Lock", "maze/carve/grid/size", "draw/WIDTH"]
    );
    assert_eq!(paths_used("cli/args/mod.rs", "use super::commands;"), ["cli/commands"]);
}

/// Each file's path from `src/`, and its text.
fn sources() -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (file, content) in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        if let Some(content) = content {
            sources.push((file, String::from_utf8(content).unwrap()));
        }
    }
    sources
}

fn without_comments(code: &str) -> String {
    let lines: Vec<&str> =
        code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// The paths, identifiers and words in strings that single out a rule. "Walk" alone does not
/// count, since the walker has it too.
fn rule_names(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for name in without_comments(code).split(|c: char| !c.is_alphanumeric() && !"_:*".contains(c)) {
        let mut parts = name.split(['_', ':']);
        if let Some(start) = name.find("Rules::") {
            names.push(name[start..].to_owned());
        } else if parts.any(|part| ["ice", "chase"].contains(&part.to_lowercase().as_str()))
            || name.contains("Ice")
            || name.contains("Chase")
        {
            names.push(name.to_owned());
        }
    }
    names
}

/// Holds the files below a folder of `src/` to its layers, and counts the imports between those.
fn check_imports(folder: &str, layers: &Layers) -> usize {
    let mut imports = 0;
    for (file, code) in sources() {
        let Some(own) = module_in(folder, &file) else { continue };
        // The file that declares the layers stands above them all.
        if own == "lib" || own == "mod" {
            continue;
        }
        // The helpers beside the layers may use none of them.
        let allowed = allowed_to(own, layers).unwrap_or_default();
        for path in paths_used(&file, &code.replace(RE_EXPORT, "").replace(READ_ERROR, "")) {
            let Some(other) = module_in(folder, &path) else { continue };
            if other != own && allowed_to(other, layers).is_some() {
                assert!(allowed.contains(&other), "src/{file} may not use {other}: {path}");
                imports += 1;
            }
        }
    }
    imports
}

fn allowed_to(module: &str, layers: &Layers) -> Option<&'static [&'static str]> {
    layers.iter().find(|(name, _)| *name == module).map(|(_, allowed)| *allowed)
}

/// The module directly below `folder` that a file or an item belongs to.
fn module_in<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?.split(['/', '.']).next()
}

/// What a file reaches through `crate` or `super`, as paths from `src/`.
fn paths_used(file: &str, code: &str) -> Vec<String> {
    let code = without_comments(code);
    let mut written = Vec::new();
    let mut rest = code.as_str();
    while let Some(start) = [rest.find("crate::"), rest.find("super::")].into_iter().flatten().min()
    {
        rest = read_tree(&rest[start..], "", &mut written);
    }
    written.iter().map(|path| from_the_top(file, path)).collect()
}

/// Adds the path that `text` begins with, or each path of its group, and gives the text after it.
fn read_tree<'a>(text: &'a str, prefix: &str, paths: &mut Vec<String>) -> &'a str {
    let text = text.trim_start();
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_:*".contains(c));
    let (names, mut rest) = text.split_at(end.unwrap_or(text.len()));
    let path = format!("{prefix}{names}");
    if path.ends_with("::") && rest.starts_with('{') {
        while !rest.starts_with('}') {
            rest = read_tree(&rest[1..], &path, paths);
            // This passes over any `as Name`.
            rest = &rest[rest.find([',', '}']).unwrap()..];
        }
        return &rest[1..];
    }
    // A group's last comma has nothing after it.
    if !names.is_empty() {
        paths.push(path);
    }
    rest
}

fn from_the_top(file: &str, path: &str) -> String {
    let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let mut names: Vec<&str> = module.split('/').collect();
    for name in path.split("::") {
        match name {
            "crate" => names.clear(),
            "super" => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
