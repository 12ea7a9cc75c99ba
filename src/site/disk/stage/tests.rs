//! A swap is over in microseconds, too fast to hit with a signal, so these stop it by hand.

use super::*;
use crate::gopher::Dialect;
use crate::maze::{Cell, Maze, Recipe};
use crate::site::content::Content;
use crate::site::{Options, Outcome, Site, Walker};

/// Two sites that differ in every top entry: rooms, waypoints and dialect.
fn old_and_new() -> [(Maze, Options); 2] {
    let old = Recipe {
        entry: Some(Cell::new(15, 9)),
        exit: Some(Cell::new(0, 0)),
        ..Recipe::seeded("old")
    };
    [
        (
            old.generate().unwrap(),
            Options { max_selector: 40, dialect: Dialect::Both, ..Options::default() },
        ),
        (Recipe::seeded("new").generate().unwrap(), Options::default()),
    ]
}

fn committed<'a>(site: &Site<'_>, directory: &'a Path) -> Stage<'a> {
    let stage = Stage::create(directory, &()).unwrap();
    site.write(&Content::new(site, 4096), &stage.workspace()).unwrap();
    stage.commit().unwrap();
    stage
}

fn assert_holds(directory: &Path, maze: &Maze, names: &[&str]) {
    assert_eq!(Walker::new().against(maze).check_directory(directory).unwrap().faults, []);
    let mut found: Vec<_> =
        fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    found.sort();
    assert_eq!(found, names);
}

#[test]
fn the_next_build_completes_a_swap_cut_short_after_any_rename() {
    let [(old_maze, old_options), (maze, options)] = old_and_new();
    let site = Site::new(&maze, &options).unwrap();
    for over_old_site in [true, false] {
        for cut in 0.. {
            let directory = tempfile::tempdir().unwrap();
            let path = directory.path();
            if over_old_site {
                Site::new(&old_maze, &old_options).unwrap().build(path).unwrap();
            }
            let renames = committed(&site, path).renames(&mut Aside::new(path)).unwrap();
            renames[..cut].iter().for_each(|rename| rename.run().unwrap());
            fs::write(path.join("notes"), "mine").unwrap();

            assert_eq!(site.build(path).unwrap().outcome, Outcome::Unchanged, "cut at {cut}");
            assert_holds(path, &maze, &[".warren", "about.txt", "e", "gophermap", "notes", "s"]);
            if cut == renames.len() {
                assert_eq!(cut, if over_old_site { 11 } else { 5 });
                break;
            }
        }
    }
}

#[test]
fn a_swap_that_fails_part_way_puts_the_old_site_back() {
    let [(old_maze, old_options), (maze, options)] = old_and_new();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path();
    Site::new(&old_maze, &old_options).unwrap().build(path).unwrap();
    let stage = committed(&Site::new(&maze, &options).unwrap(), path);
    // A file cannot be renamed onto a directory, so the swap fails after the new rooms are in.
    let blocker = stage.path.join(RETIRED).join("gophermap");
    fs::create_dir(&blocker).unwrap();

    assert!(stage.swap(&mut Aside::new(path)).is_err());
    fs::remove_dir(blocker).unwrap();
    stage.clear(0);
    assert_holds(
        path,
        &old_maze,
        &[".warren", "about.txt", "deep", "gophermap", "index.gph", "n", "w"],
    );
}

#[test]
fn a_file_saved_among_the_old_rooms_during_a_build_is_moved_aside() {
    let [(old_maze, old_options), (maze, options)] = old_and_new();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path();
    Site::new(&old_maze, &old_options).unwrap().build(path).unwrap();
    let stage = committed(&Site::new(&maze, &options).unwrap(), path);
    let name = stage.path.file_name().unwrap().to_owned();
    fs::write(path.join("n/late"), "mine").unwrap();

    stage.recover().unwrap();
    assert_eq!(
        fs::read(path.join("warren-aside-1").join(name).join("old/n/late")).unwrap(),
        b"mine"
    );
}
