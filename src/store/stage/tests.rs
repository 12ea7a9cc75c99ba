//! A swap is over in microseconds, too fast to hit with a signal, so these stop it by hand.

use std::collections::BTreeMap;
use std::path::Path;

use super::*;
use crate::address::Address;
use crate::store::write::Writer;
use crate::store::{
    Demand, Files, Marker, Naming, Outcome, Policy, Scheme, Sink, Survey, Top, TopFile,
    emit_marked, publish,
};

/// Directories of one letter, and files that end in `.page`.
#[derive(Debug)]
struct Letters;

impl Naming for Letters {
    fn enter(&self, name: &str) -> Option<&'static dyn Naming> {
        if name.len() == 1 { Some(&Self) } else { None }
    }

    fn has_file(&self, name: &str) -> bool {
        name == MARKER || name.rsplit('.').next() == Some("page")
    }
}

impl Scheme for Letters {
    fn top(&self) -> &'static dyn Naming {
        &Self
    }

    fn is_debris(&self, _: &str) -> bool {
        false
    }

    fn can_read(&self, _: &Marker) -> bool {
        true
    }
}

struct Set {
    top: Top,
    marker: Marker,
    text: &'static str,
}

impl Set {
    fn new(text: &'static str, files: [&'static str; 2], directories: [&str; 2]) -> Self {
        let top = Top {
            files: files.map(|name| TopFile { name, content: text.to_owned() }).into(),
            directories: directories.map(str::to_owned).into(),
        };
        Self { marker: Marker::new("test", Vec::new(), &top, Vec::new()), top, text }
    }

    /// Two sets that share a file's name and a directory's, and each have one of their own.
    fn old_and_new() -> [Self; 2] {
        [
            Self::new("old", ["both.page", "old.page"], ["a", "b"]),
            Self::new("new", ["both.page", "new.page"], ["b", "c"]),
        ]
    }

    fn publish(&self, path: &Path) -> Outcome {
        publish(&[destination(path)], |_| Ok(self)).unwrap()[0].outcome
    }

    fn commit<'a>(&self, destination: &'a Destination<'a>) -> Stage<'a> {
        let stage = Stage::create(destination).unwrap();
        let writer = Writer::create(&stage.workspace()).unwrap();
        emit_marked(&self, Phase::Writing, 4096, || writer.sink()).unwrap();
        stage.commit().unwrap();
        stage
    }

    fn assert_is_all_of(&self, path: &Path) {
        let fresh = tempfile::tempdir().unwrap();
        self.publish(fresh.path());
        assert_eq!(tree(path), tree(fresh.path()));
    }
}

impl Files for &Set {
    type Error = Error;

    fn marker(&self) -> &Marker {
        &self.marker
    }

    fn emit<S: Sink>(&self, _: Phase, new_sink: impl Fn() -> S) -> Result<(), S::Error> {
        let mut sink = new_sink();
        for name in &self.top.directories {
            sink.directory(&Address::TOP.child(name))?;
            sink.file(&Address::TOP.child(name), "room.page", self.text.as_bytes())?;
        }
        self.top.emit(&mut sink)
    }

    fn demand(&self, _: u64) -> Result<Demand, Error> {
        Ok(Demand::default())
    }

    fn survey(&self, _: &Path, _: &Marker) -> Result<Survey, Error> {
        Ok(Survey::default())
    }

    fn check(&self, _: &Path) -> Result<(), Error> {
        Ok(())
    }
}

fn destination(path: &Path) -> Destination<'_> {
    Destination::new(path, Policy::default(), &Letters, &()).unwrap()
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

            assert_eq!(new.publish(path), Outcome::Unchanged, "cut at {cut}");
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
    let blocker = stage.path.join(RETIRED).join("both.page");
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
    fs::write(path.join("a/late"), "mine").unwrap();

    stage.recover().unwrap();
    assert_eq!(fs::read(kept.join("old/a/late")).unwrap(), b"mine");
}
