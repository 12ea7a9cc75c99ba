//! What `export -o` and `--maze-file` may replace, and that no secret gets into a site.

use crate::common::{SECRET, Sandbox};

const HEX: &str = "D7\n\n0,0\n1,0\nE\n";
const ART: &str = "D57\n\n0,0\n2,0\nEE\n";
const PROJECT: &str = "seed = 'a'
banner = 'top.txt'
[[level]]
size = '5x4'
[[level]]
maze = 'cellar.txt'
[[level]]
maze = 'attic.hex'
banner = 'level.txt'
[[level]]
mask = 'shape.txt'
maze-file = 'kept.hex'
[[output]]
out = 'gopher'
[[output]]
out = 'web'
banner = 'web.txt'
";

/// The banners are empty or look like hex, so that only the guard keeps `--maze-file` off them.
const FILES: [(&str, &str); 8] = [
    ("warren.toml", PROJECT),
    ("top.txt", ART),
    ("level.txt", ""),
    ("web.txt", ART),
    ("cellar.txt", "+---+---+\n| s   t |\n+---+---+\n"),
    ("attic.hex", HEX),
    ("shape.txt", "....\n....\n"),
    ("kept.hex", HEX),
];

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, content) in FILES {
        sandbox.write(name, content);
    }
    sandbox
}

#[test]
fn no_command_saves_over_any_file_of_the_project_by_any_name() {
    for (name, _) in FILES {
        let sandbox = project();
        sandbox.shell(&format!("ln -s {name} soft && ln {name} hard && ln -s . here")).succeeds();
        let before = sandbox.files("");
        for target in [name, "soft", "hard", &format!("here/{name}")] {
            for command in [
                "export --format text --force -o",
                "export --format hex -o",
                // The options that are typed overrule every maze and mask of the file.
                "export --level 1 --size 6x6 --format json -o",
                "show --maze-file",
                "build -o elsewhere --maze-file",
            ] {
                let run = sandbox.run(&format!("{command} {target}")).exits(2);
                assert!(run.stderr.contains(": choose another"), "{run:#?}");
                assert!(sandbox.files("") == before, "{run:#?}");
            }
        }
    }
    project().run("export --format text -o cellar.txt").says("warren.toml:6 names as its maze");
}

#[test]
fn a_level_may_save_its_own_hex_and_a_missing_input_may_be_made() {
    let sandbox = project();
    sandbox.run("show --level 4").succeeds();
    assert_eq!(sandbox.read("kept.hex"), sandbox.run("export --level 4").stdout);
    sandbox.run("export --level 3 --entry 1,0 --exit 0,0 -o attic.hex").succeeds();
    assert_eq!(sandbox.read("attic.hex"), "D7\n\n1,0\n0,0\nW\n");
    sandbox.remove("cellar.txt");
    sandbox.run("export --format text -o cellar.txt").succeeds();
    assert_eq!(sandbox.build("")["levels"][1]["width"], 5);
}

#[test]
fn what_follows_a_ctrl_z_is_not_saved_over() {
    let sandbox = Sandbox::new();
    // A Matroska video begins with that byte.
    sandbox.write("video.mkv", b"\x1a\x45\xdf\xa3 frames");
    sandbox.write("noted.hex", format!("{HEX}\u{1a}My notes\n"));
    let before = sandbox.files("");
    for command in [
        "show --maze-file video.mkv",
        "show --maze-file noted.hex",
        "export --maze noted.hex -o noted.hex",
    ] {
        sandbox.run(command).exits(2).says("is not a hex maze");
        assert!(sandbox.files("") == before, "{command}");
    }
    sandbox.write("dos.hex", format!("{HEX}\u{1a}"));
    sandbox.run("show --seed 1 --maze-file dos.hex").succeeds();
    assert_eq!(sandbox.read("dos.hex"), sandbox.run("export --seed 1").stdout);
}

#[test]
fn a_huge_file_is_kept_within_the_memory_limit() {
    let sandbox = Sandbox::new();
    // It is sparse, and takes no room.
    std::fs::File::create(sandbox.path("video")).unwrap().set_len(300 << 20).unwrap();
    for (command, words) in
        [("show --maze-file", "is not a hex maze"), ("export -o", "add --force")]
    {
        sandbox.shell_within(1024, &format!("warren {command} video")).exits(2).says(words);
    }
}

#[test]
fn a_project_that_is_not_read_is_not_replaced_either() {
    let sandbox = project();
    sandbox.write("other/warren.toml", PROJECT);
    sandbox.write("real.toml", PROJECT);
    let links = "ln -s warren.toml soft && ln warren.toml hard && ln -s other/warren.toml far && \
                 mkdir site && ln -s ../real.toml site/warren.toml && ln -s site/warren.toml chain";
    sandbox.shell(links).succeeds();
    let before = sandbox.files("");
    for target in ["soft", "hard", "far", "chain"] {
        sandbox.run(&format!("export --no-project -o {target}")).exits(2).says("is a project file");
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn a_marker_and_a_maze_file_that_another_level_inherits_are_guarded() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "maze-file = 'm.hex'\n[[level]]\n[[level]]\nmaze-file = 'n.hex'");
    sandbox.build("");
    let before = sandbox.files("");
    sandbox.run("export --level 2 --format text -o m.hex").exits(2).says("warren.toml:1 names");
    sandbox.run("export --no-project --format text -o out/.warren").exits(2).says("marker");
    assert!(sandbox.files("") == before);
}

#[test]
fn an_output_that_cannot_be_looked_at_stops_no_export() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 1\nout = 'shut/site'");
    sandbox.shell("chmod 777 . && mkdir -m 0 shut").succeeds();
    let run = sandbox.shell_as_nobody("warren export -o m.hex");
    sandbox.chmod("shut", 0o755);
    run.succeeds();
    assert_eq!(sandbox.read("m.hex"), sandbox.run("export").stdout);
}

#[test]
fn a_configs_files_and_the_secret_are_guarded_too() {
    let sandbox = project();
    sandbox.write("c.txt", "BANNER=top.txt\nMAZE=attic.hex\n");
    let before = sandbox.files("");
    for command in [
        "export --config c.txt -o c.txt",
        "export --config c.txt -o top.txt",
        "show --config c.txt --size 5x5 --maze-file attic.hex",
        "daily --secret-file kept.hex --maze-file kept.hex",
        "daily --secret-file cellar.txt --news level.txt --maze-file level.txt",
    ] {
        sandbox.run(command).exits(2).says("would replace");
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn no_seed_or_solution_is_saved_in_any_site() {
    let sandbox = project();
    sandbox.build("--no-project -o built");
    sandbox.shell("mkdir gopher && ln -s built/e room && ln -s ../outside built/link").succeeds();
    for target in ["built/maze", "room/maze", "gopher/maze", "built/link"] {
        for (command, tells_the_way) in [
            ("export --force --format json -o", true),
            ("export --level 2 --format json -o", true),
            ("export --format svg --path -o", true),
            ("export --ends longest --format text --path longest -o", true),
            ("export --level 1 --format pdf -o", true),
            ("export -o", true),
            ("show --maze-file", true),
            ("export --format svg -o", false),
            ("export --level 1 --format pdf --no-answers --force -o", false),
        ] {
            let run = sandbox.run(&format!("{command} {target}"));
            if tells_the_way {
                run.exits(2).says("lies inside the site");
            } else {
                run.succeeds();
            }
            assert_eq!(sandbox.path(target).exists(), !tells_the_way, "{command} {target}");
        }
    }
}

#[test]
fn no_secret_is_shown_on_a_page_or_read_from_inside_any_site() {
    let sandbox = project();
    sandbox.write("secret", SECRET);
    sandbox.write("seeded", "SEED=a");
    sandbox.write("days.toml", "secret-file = 'secret'");
    sandbox.write("elsewhere/other", "seed = 'b'");
    sandbox.build("--no-project -o built");
    sandbox
        .shell("ln -s secret soft && (echo Hello; cat secret) > copy && cp secret days.toml seeded built")
        .succeeds();
    let before = sandbox.files("");
    for (command, words) in [
        ("daily --secret-file secret --banner secret", "holds the secret file"),
        ("daily --secret-file secret --news soft", "holds the secret file"),
        ("daily --secret-file secret --news copy", "holds the secret file"),
        ("daily --secret-file secret --news warren.toml", "holds a seed"),
        ("daily --project days.toml --news days.toml", "holds the project file"),
        ("build --project days.toml --banner secret", "holds the secret file"),
        ("build --banner elsewhere/other", "holds a seed"),
        ("build --banner cellar.txt", "holds the maze file"),
        ("build --config seeded --banner seeded", "holds the config file"),
        ("daily --secret-file built/secret", "lies inside the site"),
        ("build --project built/days.toml -o new", "lies inside the site"),
        ("build --config built/seeded", "lies inside the site"),
    ] {
        sandbox.run(command).exits(2).says(words);
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn an_export_replaces_only_its_own_format_unless_it_is_forced() {
    const FORMATS: [&str; 6] = ["hex", "json", "svg", "png", "pdf", "text"];
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html");
    let export = |options: &str| sandbox.run(&format!("export --size 4x3 {options}"));
    for old in FORMATS {
        let count = if matches!(old, "svg" | "png") { 1 } else { 2 };
        let first = format!("--seed a --format {old} --count {count} -o old");
        for new in FORMATS {
            export(&format!("{first} --force")).succeeds();
            export(&first).succeeds();
            let before = sandbox.files("");
            let run = export(&format!("--seed b --format {new} -o old"));
            let is_replaced = old == new && new != "text";
            run.exits(if is_replaced { 0 } else { 2 });
            assert_eq!(sandbox.files("") != before, is_replaced, "{old} by {new}");
        }
    }
    export("--format svg -o out/index.html").exits(2).says("add --force");
    sandbox.write("empty", "\n");
    export("--format text -o empty").succeeds();
}

#[test]
fn export_never_saves_over_its_own_input() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed 1 -o maze.txt").succeeds();
    let maze = sandbox.read("maze.txt");
    sandbox
        .run("export --maze maze.txt --format svg -o maze.txt")
        .exits(2)
        .says("which this command also uses");
    assert_eq!(sandbox.run("export --maze maze.txt").stdout, maze);
}

#[test]
fn export_replaces_a_file_but_never_a_project_file() {
    let sandbox = Sandbox::new();
    sandbox.write("other/warren.toml", "seed = 'a'");
    for format in ["hex", "json"] {
        let export = format!("export --seed b --format {format}");
        sandbox
            .run(&format!("{export} --force -o other/warren.toml"))
            .exits(2)
            .says("is a project file");
        assert_eq!(sandbox.read("other/warren.toml"), "seed = 'a'");

        sandbox.write("maze.txt", "old");
        sandbox.run(&format!("{export} --force -o maze.txt")).succeeds();
        assert_eq!(sandbox.read("maze.txt"), sandbox.run(&export).succeeds().stdout);
    }
}

#[test]
fn the_maze_being_read_and_standard_output_are_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "d7\nd7\n\n0,0\n1,0\n");
    sandbox.run("show --maze maze.txt --maze-file ./maze.txt").succeeds().says("not saved over");
    assert!(sandbox.read("maze.txt").starts_with("d7\nd7"));
    sandbox.shell("echo kept > log; warren export --size 2x1 -o /dev/stdout >> log").succeeds();
    assert_eq!(sandbox.read("log"), "kept\nD7\n\n0,0\n1,0\nE\n");
}
