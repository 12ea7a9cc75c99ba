//! The files that options name: banners, masks and mazes, and files that are none of them.

use crate::common::Sandbox;

const JPEG: &[u8] = b"\xff\xd8\xff\xe0\0\x10JFIF\0";

fn front_page(banner: &[u8]) -> (String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("my art", banner);
    let run = sandbox.run("build --seed 1 --size 4x3 --banner 'my art'").succeeds();
    (sandbox.read("out/gophermap"), run.stderr)
}

#[test]
fn a_banner_ends_at_ctrl_z_whatever_follows() {
    let sauce = [b"art\r\n\x1aSAUCE00\xff".as_slice(), &[0; 120]].concat();
    assert_eq!(front_page(&sauce), front_page(b"art\n"));

    // U+251A has that byte in it.
    let utf16 = "\u{feff}a\u{251a}b\u{1a}more".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(front_page(&utf16.collect::<Vec<_>>()), front_page("a\u{251a}b".as_bytes()));
}

#[test]
fn a_binary_file_is_named_as_such() {
    let sandbox = Sandbox::new();
    sandbox.write("photo", JPEG);
    sandbox.write("program", b"\x7fELF\x02\x01\x01\0 and so on");
    sandbox.run("export --rules ice --size 4x4 -o picture.png").succeeds();
    for (options, found) in [
        ("--mask photo", "photo is a JPEG picture, which cannot be a mask file: save it as a PNG"),
        ("--maze photo", "photo is a JPEG picture"),
        ("--banner photo", "photo is a JPEG picture"),
        ("--maze picture.png", "picture.png: this is a picture of a puzzle (rules: ice)"),
        ("--mask program", "program:1: this line has a zero byte"),
        ("--maze program", "program:1: this line has a zero byte"),
    ] {
        sandbox.run(&format!("build {options}")).exits(2).says(found);
    }
}

#[test]
fn a_drawing_is_a_maze_and_a_picture_is_a_maze_or_a_mask() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed 1 --format text -o drawn.txt").succeeds();
    let hex = sandbox.run("export --seed 1").stdout;
    sandbox.run("export --seed 1 --path solution -o drawn.png").succeeds();
    for file in ["drawn.txt", "drawn.png"] {
        assert_eq!(sandbox.run(&format!("export --maze {file}")).succeeds().stdout, hex);
    }

    sandbox.run("export --seed 1 --size 2x2 -o shape.png").succeeds();
    let report =
        sandbox.run("export --mask shape.png --size 30x30 --format json").succeeds().json();
    assert!((2..900).contains(&report["cells"].as_u64().unwrap()), "{report}");
    sandbox.write("cut.png", b"\x89PNG\r\n\x1a\n");
    sandbox.run("show --mask cut.png").exits(2).says("cut.png: ");
}

#[test]
fn a_place_that_cannot_be_looked_at_is_not_taken_for_an_empty_one() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("loop", sandbox.path("loop")).unwrap();
    sandbox.run("export -o loop").exits(1).says("cannot look at loop");
    assert!(sandbox.path("loop").is_symlink());
}
