//! `make distclean` removes a site of any kind, and nothing else.

use crate::common::{SECRET, Sandbox};
use crate::require;

#[test]
fn distclean_leaves_only_the_users_files() {
    require("make");
    let daily = "warren daily --secret-file secret --rotate --dialect gemini --date";
    for build in [
        "warren build --seed acorn --rules chase --max-selector 40 --dialect html".to_owned(),
        "warren build --seed acorn --dialect both".to_owned(),
        format!("{daily} 2020-01-01 && {daily} 2020-01-02"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        sandbox.shell(&build).succeeds();
        let mut files = sandbox.files("out").into_iter();
        let (room, _) = files.find(|(_, content)| content.is_none()).unwrap();
        let mine = [room.clone(), format!("{room}/index.php"), "notes.txt".to_owned()];
        for path in &mine[1..] {
            sandbox.write(&format!("out/{path}"), "mine");
        }

        let makefile = concat!(env!("CARGO_MANIFEST_DIR"), "/Makefile");
        sandbox.shell(&format!("make -f '{makefile}' distclean CARGO=true")).succeeds();
        assert_eq!(Vec::from_iter(sandbox.files("out").into_keys()), mine, "{build}");
    }
}
