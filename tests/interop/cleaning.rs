//! `make distclean` takes down a project's outputs by `warren clean`.

use crate::common::{Sandbox, WARREN};
use crate::require;

#[test]
fn distclean_leaves_only_the_users_files() {
    require("make");
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 1\n[[output]]\n[[output]]\nout = 'web'\ndialect = 'html'");
    sandbox.build("");
    sandbox.write("out/notes.txt", "mine");
    sandbox.write("web/warren.css", "mine");
    let makefile = concat!(env!("CARGO_MANIFEST_DIR"), "/Makefile");
    let make = format!("make -f '{makefile}' distclean CARGO=true WARREN='{WARREN}'");
    sandbox.shell(&make).exits(2).says("web/warren.css was edited");
    sandbox.shell(&format!("{make} ARGS=--force")).succeeds();
    assert_eq!(
        Vec::from_iter(sandbox.files("").into_keys()),
        [
            "out",
            "out/notes.txt",
            "warren.toml",
            "web",
            "web/warren-aside-1",
            "web/warren-aside-1/warren.css"
        ]
    );
}
