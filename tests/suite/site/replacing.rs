//! The rules of a directory hold in every dialect, for puzzles and levels, and for several at once.

use warren::maze::Recipe;
use warren::puzzle::{Plan, Rules};
use warren::site::{Error, Level, Options, Outcome, Site};

use crate::common::Sandbox;

const PAGES: [(&str, &str); 3] =
    [("gophermap", "gophermap"), ("gemini", "index.gmi"), ("html", "index.html")];
const CHASE: &str = "--seed a --rules chase --difficulty hard";

#[test]
fn any_site_replaces_any_other_and_leaves_nothing_of_it() {
    let sandbox = Sandbox::new();
    for (dialect, _) in PAGES.iter().chain(&PAGES[..1]) {
        let options = format!("{CHASE} --max-selector 60 --dialect {dialect}");
        let dry_run = sandbox.build(&format!("{options} --dry-run"));
        let report = sandbox.build(&options);
        assert_eq!(dry_run["bytes"], report["bytes"]);
        assert_eq!(sandbox.build(&options)["outcome"], "unchanged");

        let files = sandbox.files("out");
        assert!(files.keys().any(|path| path.ends_with("/z")), "no room is reached by waiting");
        let tight = format!("build {options} -o fresh --max-files {}", files.len() - 1);
        sandbox.run(&tight).exits(2).says(&format!("needs {} files", files.len()));
        sandbox.build(&format!("{options} -o fresh --max-files {}", files.len()));
        assert!(files == sandbox.files("fresh"), "{dialect}");
        sandbox.remove("fresh");
    }
}

#[test]
fn a_users_own_index_is_foreign_until_the_marker_says_otherwise() {
    for (dialect, name) in [("gemini", "index.gmi"), ("html", "index.html"), ("html", "warren.css")]
    {
        let sandbox = Sandbox::new();
        let (path, build) =
            (format!("out/{name}"), format!("build --seed a --size 6x4 --dialect {dialect}"));
        sandbox.write(&path, "mine");
        sandbox.run(&build).exits(2).says(&path);
        sandbox.build("--size 6x4 --force");
        sandbox.build("--size 6x4");
        assert_eq!(sandbox.read(&path), "mine");
        sandbox.run(&build).exits(2).says(&format!("{path} was not written by Warren"));
        sandbox.run(&format!("{build} --force")).succeeds();
        assert_eq!(sandbox.read(&format!("out/warren-aside-1/{name}")), "mine");
    }
}

#[test]
fn added_rooms_and_edits_are_noticed_in_every_dialect() {
    for (dialect, page) in PAGES {
        let sandbox = Sandbox::new();
        let build = format!("build --seed first --size 6x4 --style compact --dialect {dialect}");
        sandbox.run(&build).succeeds();
        sandbox.write(&format!("out/e/{page}~"), "debris");
        sandbox.write(&format!("out/e/z/{page}"), sandbox.read(&format!("out/e/e/{page}")));
        sandbox.run(&build).succeeds().says(&format!("kept as out/warren-aside-1/e/z/{page}"));
        sandbox.edit(&format!("out/e/{page}"), "The Warren", "Mine");
        sandbox.run(&build).succeeds().says(&format!("kept as out/warren-aside-2/e/{page}"));
    }
}

#[test]
fn levels_are_replaced_as_one_site() {
    let sandbox = Sandbox::new();
    let mut plan = Plan::from(Recipe::seeded("a"));
    let first = plan.generate().unwrap();
    plan.rules = Rules::Chase;
    let second = plan.generate().unwrap();
    let options = Options::default();
    let site =
        Site::of_levels(&[Level::new(&first, &options), Level::new(&second, &options)]).unwrap();
    assert_eq!(site.build(sandbox.path("out")).unwrap().outcome, Outcome::Written);
    assert_eq!(site.build(sandbox.path("out")).unwrap().outcome, Outcome::Unchanged);
    for out in ["out", "fresh"] {
        sandbox.build(&format!("--seed a -o {out}"));
    }
    assert!(sandbox.files("out") == sandbox.files("fresh"));
}

#[test]
fn no_output_is_touched_until_all_have_passed() {
    let sandbox = Sandbox::new();
    sandbox.build("--size 6x4 -o old");
    sandbox.write("hole/cv.txt", "mine");
    std::os::unix::fs::symlink("old", sandbox.path("alias")).unwrap();
    let maze = Recipe::seeded("new").generate().unwrap();
    let site = Site::new(&maze, &Options::default()).unwrap();
    let build_all = |names: [&str; 3]| {
        let paths = names.map(|name| sandbox.path(name));
        Site::build_all(&paths.each_ref().map(|path| (&site, path.as_path())))
            .map_err(|error| error.cause)
    };
    let before = sandbox.files("");
    assert!(matches!(build_all(["old", "new", "hole"]), Err(Error::InTheWay(_))));
    for overlap in ["old", "old/inner", "alias", "absent/../old/a/b", "new/inner", ""] {
        let refusal = build_all(["old", "new", overlap]);
        assert!(matches!(refusal, Err(Error::OutputsOverlap { .. })), "{overlap}: {refusal:?}");
    }
    assert!(sandbox.files("") == before);

    assert_eq!(build_all(["old", "new", "old2"]).unwrap().len(), 3);
    assert!(sandbox.files("old") == sandbox.files("new"));
}

#[test]
fn forks_are_suggested_only_where_they_would_help() {
    let sandbox = Sandbox::new();
    sandbox.run("build --max-files 9").exits(2).says("--stride fork");
    for options in ["--stride fork", "--rules ice"] {
        let refusal = sandbox.run(&format!("build --max-files 9 {options}")).exits(2).stderr;
        assert!(refusal.contains("--size") && !refusal.contains("fork"), "{refusal}");
    }
}
