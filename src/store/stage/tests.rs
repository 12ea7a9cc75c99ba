//! A swap is over in microseconds, too fast to hit with a signal, so these stop it by hand.

use std::collections::BTreeMap;
use std::path::Path;

use super::*;
use crate::address::Address;
use crate::page::{Base, Dialect};
use crate::store::{Marker, Policy, Sink, Top, TopFile, Writer, lock_all};

/// The files of one build.
struct Set {
    top: Top,
    text: &'static str,
}

impl Set {
    fn new(text: &'static str, files: [&'static str; 2], directories: [&str; 2]) -> Self {
        let files = files.map(|name| TopFile { name, content: text.to_owned() }).into();
        Self { top: Top { files, directories: directories.map(str::to_owned).into() }, text }
    }

    /// Two sets that share a file's name and a directory's, and each have one of their own.
    fn old_and_new() -> [Self; 2] {
        [
            Self::new("old", ["about.txt", "gophermap"], ["e", "n"]),
            Self::new("new", ["about.txt", "index.gph"], ["n", "s"]),
        ]
    }

    fn publish(&self, path: &Path) {
        let destination = destination(path);
        let stage = self.commit(&destination);
        stage.swap(&mut Aside::new(path)).unwrap();
        stage.clear(0);
    }

    fn commit<'a>(&self, destination: &'a Destination<'a>) -> Stage<'a> {
        let stage = Stage::create(destination).unwrap();
        let writer = Writer::create(&stage.workspace()).unwrap();
        let mut sink = Sink::new(Some(&writer), 4096);
        for name in &self.top.directories {
            sink.directory(&Address::TOP.child(name)).unwrap();
            sink.file(&Address::TOP.child(name), "gophermap", self.text).unwrap();
        }
        sink.top_files(&self.top).unwrap();
        sink.marker(&Marker::of_archive(Base::new("/"), Dialect::Both, Vec::new(), &self.top))
            .unwrap();
        stage.commit().unwrap();
        stage
    }

    fn assert_is_all_of(&self, path: &Path) {
        let fresh = tempfile::tempdir().unwrap();
        self.publish(fresh.path());
        assert_eq!(tree(path), tree(fresh.path()));
    }
}

fn destination(path: &Path) -> Destination<'_> {
    Destination::new(path, Policy::default(), &()).unwrap()
}

/// Each entry's name, with its text or all that is in it.
fn tree(path: &Path) -> String {
    if path.is_file() {
        return fs::read_to_string(path).unwrap();
    }
    let entries = fs::read_dir(path).unwrap().map(Result::unwrap);
    let entries: BTreeMap<_, _> =
        entries.map(|entry| (entry.file_name(), tree(&entry.path()))).collect();
    format!("{entries:?}")
}

#[test]
fn the_next_build_completes_a_swap_cut_short_after_any_rename() {
    let [old, new] = Set::old_and_new();
    for (is_rebuild, count) in [(true, 9), (false, 5)] {
        for cut in 0..=count {
            let directory = tempfile::tempdir().unwrap();
            let path = directory.path();
            if is_rebuild {
                old.publish(path);
            }
            let renames = new.commit(&destination(path)).renames(&mut Aside::new(path)).unwrap();
            assert_eq!(renames.len(), count);
            for rename in &renames[..cut] {
                rename.run().unwrap();
            }
            fs::write(path.join("notes"), "mine").unwrap();

            lock_all(&[&destination(path)]).unwrap();
            fs::remove_file(path.join("notes")).unwrap();
            new.assert_is_all_of(path);
        }
    }
}

#[test]
fn a_swap_that_fails_part_way_puts_the_old_site_back() {
    let [old, new] = Set::old_and_new();
    let directory = tempfile::tempdir().unwrap();
    let (path, destination) = (directory.path(), destination(directory.path()));
    old.publish(path);
    let stage = new.commit(&destination);
    // A file cannot be renamed onto a directory, so the swap fails after the new rooms are in.
    let blocker = stage.path.join(RETIRED).join("about.txt");
    fs::create_dir(&blocker).unwrap();

    assert!(matches!(stage.swap(&mut Aside::new(path)), Err(Error::Io { .. })));
    fs::remove_dir(blocker).unwrap();
    stage.clear(0);
    old.assert_is_all_of(path);
}

#[test]
fn a_file_saved_among_the_old_rooms_during_a_build_is_moved_aside() {
    let [old, new] = Set::old_and_new();
    let directory = tempfile::tempdir().unwrap();
    let (path, destination) = (directory.path(), destination(directory.path()));
    old.publish(path);
    let stage = new.commit(&destination);
    let kept = path.join("warren-aside-1").join(stage.path.file_name().unwrap());
    fs::write(path.join("e/late"), "mine").unwrap();

    stage.recover().unwrap();
    assert_eq!(fs::read(kept.join("old/e/late")).unwrap(), b"mine");
}
