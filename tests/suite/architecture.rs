//! Imports run one way, and one folder knows the games, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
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
    ("progress", &["maze"]),
    ("error", &["maze", "puzzle", "page", "gopher", "progress"]),
    ("store", &["puzzle", "page", "progress", "error"]),
    ("walk", &["maze", "puzzle", "draw", "page", "gopher", "progress", "error", "store"]),
    ("site", &["maze", "puzzle", "draw", "page", "gopher", "progress", "error", "store", "walk"]),
];

const CLI: &Layers = &[
    ("settings", &[]),
    ("config", &["settings"]),
    ("project", &["settings"]),
    ("terminal", &["settings"]),
    ("invocation", &["settings", "config", "project"]),
    ("commands", &["settings", "config", "project", "terminal", "invocation"]),
];

/// It gives the error of their readers a path in `maze` and in `puzzle`.
const RE_EXPORT: &str = "pub use crate::import::ReadError;";

/// An error names the types whose constructors return it.
const MAY_BE_IN_A_CIRCLE: &str = "maze/error";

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
fn no_imports_run_in_a_circle() {
    let imports = imports_between_siblings(&sources());
    assert!(imports.len() > 100, "only {} modules were seen", imports.len());
    assert_eq!(in_circles(imports), Imports::new());
}

#[test]
fn a_circle_is_seen_through_a_folder_and_through_a_re_export() {
    let sources = [
        ("site/mod.rs", "pub use self::daily::Daily; use self::publish::Job;"),
        ("site/daily/mod.rs", "use super::Error;"),
        ("site/daily/index.rs", "use crate::site::publish::Job;"),
        ("site/publish.rs", "use super::{Daily, clean};"),
        ("site/clean.rs", "use super::Error;"),
    ];
    let imports = imports_between_siblings(&sources.map(|(file, code)| (file.into(), code.into())));
    assert_eq!(in_circles(imports).keys().collect::<Vec<_>>(), ["site/daily", "site/publish"]);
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
    assert_eq!(paths_used("cli/settings/mod.rs", "use super::commands;"), ["cli/commands"]);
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
        for path in paths_used(&file, &code.replace(RE_EXPORT, "")) {
            let Some(other) = module_in(folder, &path) else { continue };
            if other != own && allowed_to(other, layers).is_some() {
                assert!(allowed.contains(&other), "src/{file} may not use {other}: {path}");
                imports += 1;
            }
        }
    }
    imports
}

/// Each module, with the modules beside it that it uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// A folder counts as one module, and may use its own files as they may use it.
fn imports_between_siblings(sources: &[(String, String)]) -> Imports {
    let mut paths = BTreeMap::new();
    for (file, code) in sources.iter().filter(|(file, _)| !file.ends_with("/tests.rs")) {
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap().replace(RE_EXPORT, "");
        paths.insert(module_of(file), paths_used(file, &code));
    }
    let mut imports = Imports::new();
    for (module, used) in &paths {
        for path in used {
            let home = home_of(path, &paths);
            let [own, other] = [module, home].map(|path| path.split('/').collect::<Vec<_>>());
            let Some(depth) = own.iter().zip(&other).position(|(a, b)| a != b) else { continue };
            let [user, used] = [own, other].map(|names| names[..=depth].join("/"));
            if !user.is_empty() && used != MAY_BE_IN_A_CIRCLE {
                imports.entry(user).or_default().insert(used);
            }
        }
    }
    imports
}

/// The module that defines an item, behind any that only pass it on.
fn home_of<'a>(path: &'a str, paths: &'a BTreeMap<&str, Vec<String>>) -> &'a str {
    let (mut module, mut item) = (path, "");
    while !paths.contains_key(module) {
        (module, item) = module.rsplit_once('/').unwrap_or(("", module));
    }
    let is_its_source =
        |used: &&String| used.ends_with(&format!("/{item}")) && !path.starts_with(*used);
    match paths[module].iter().find(is_its_source) {
        Some(source) => home_of(source, paths),
        None => module,
    }
}

/// Takes away each module that uses none of the others, or that none uses, until only circles are left.
fn in_circles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

fn module_of(file: &str) -> &str {
    if file == "lib.rs" { "" } else { file.trim_end_matches(".rs").trim_end_matches("/mod") }
}

fn allowed_to(module: &str, layers: &Layers) -> Option<&'static [&'static str]> {
    layers.iter().find(|(name, _)| *name == module).map(|(_, allowed)| *allowed)
}

/// The module directly below `folder` that a file or an item belongs to.
fn module_in<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?.split(['/', '.']).next()
}

/// What a file reaches through `crate`, `super` or `self`, as paths from `src/`.
fn paths_used(file: &str, code: &str) -> Vec<String> {
    let code = without_comments(code);
    let mut written = Vec::new();
    let mut rest = code.as_str();
    while let Some(start) =
        ["crate::", "super::", "self::"].iter().filter_map(|word| rest.find(word)).min()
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
    let mut names: Vec<&str> = module_of(file).split_terminator('/').collect();
    for name in path.split("::") {
        match name {
            "crate" => names.clear(),
            "self" => {}
            "super" => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
