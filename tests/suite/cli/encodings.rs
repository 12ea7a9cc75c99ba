//! Text is UTF-8, or what its byte-order mark says. Other bytes are refused where they would be used.

use std::os::unix::fs::PermissionsExt;

use crate::common::{Run, SECRET, Sandbox};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Runs the command that a refusal ends with.
fn convert(sandbox: &Sandbox, refusal: &Run) {
    sandbox.shell(refusal.stderr.lines().last().unwrap()).succeeds();
}

/// A file in other bytes, the option that reads it, its first bad line, and what it was meant to say.
const SPOILT: [(&[u8], &str, usize, &str); 14] = [
    (b"# caf\xe9\nSEED=caf\xe9 \x80\n", "--config", 2, "SEED=café €"),
    (b"SEED=\x93a # b\x94\r\n", "--config", 1, "SEED=\"a # b\""),
    (b"TITLE=\xc5sa\nSEED=caf\xc3\xa9", "--config", 1, "TITLE=Åsa\nSEED=café"),
    (b"\xa0SEED=a\n", "--config", 1, "SEED=a"),
    (
        b"SEED=caf\xc3\xa9\nTITLE=\xc5sa\nTRAIL=yes",
        "--config",
        2,
        "SEED=café\nTITLE=Åsa\nTRAIL=yes",
    ),
    (b"\xef\xbb\xbfSEED=caf\xe9\n", "--config", 1, "SEED=café"),
    (b"seed = 'caf\xe9'\n", "--project", 1, "seed = 'café'"),
    (b"seed = 1\nintro = '''\nA\ncaf\xe9'''", "--project", 4, "seed = 1\nintro = '''\nA\ncafé'''"),
    (b"seed = 1\nfinds = [\n'a', # \xe9\n'\xe9']", "--project", 4, "seed = 1\nfinds = ['a', 'é']"),
    (b"art\n\xc9\xcd\xbb\n", "--seed a --banner", 2, "art\n╔═╗"),
    (b"#\r\rTITLE=Zo\xeb\rSEED=caf\xc3\xa9\r", "--config", 3, "TITLE=Zoë\nSEED=café"),
    (b"seed = 1\nrooms = { '1,\xa01' = 'a' }", "--project", 2, "seed = 1\nrooms = { '1,1' = 'a' }"),
    (b"#####\n#S\xb7E#\n#####\n", "--maze", 2, "#####\n#S E#\n#####\n"),
    (
        b"\xdb\xdb\xdb\xdb\xdb\n\xdbS E\xdb\n\xdb\xdb\xdb\xdb\xdb\n",
        "--maze",
        1,
        "#####\n#S E#\n#####\n",
    ),
];

#[test]
fn another_encoding_is_refused_at_its_line_with_a_command_that_keeps_its_site() {
    for (bytes, option, line, meant) in SPOILT {
        let sandbox = Sandbox::new();
        sandbox.write("meant", meant);
        sandbox.build(&format!("{option} meant -o wanted"));
        sandbox.write("my file", bytes);
        sandbox.chmod("my file", 0o600);
        let build = format!("build {option} 'my file'");
        let refusal =
            sandbox.run(&build).exits(2).says(&format!("my file:{line}: this line is not UTF-8"));
        assert!(!sandbox.path("out").exists());

        convert(&sandbox, &refusal);
        sandbox.run(&build).succeeds();
        assert_eq!(sandbox.files("out"), sandbox.files("wanted"), "{meant}");
        assert_eq!(std::fs::read(sandbox.path("my file.not-utf8")).unwrap(), bytes);
        assert_eq!(sandbox.path("my file").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_title_in_another_encoding_is_never_garbled() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", b"SEED=a\nTITLE=\xa3\xf3d\xbc\n");
    let mut refusal = sandbox.run("build --config c.txt").exits(2).says("c.txt:2: ");
    refusal.stderr = refusal.stderr.replace("windows-1252", "iso-8859-2");
    convert(&sandbox, &refusal);
    sandbox.build("--config c.txt");
    assert!(sandbox.read("out/gophermap").contains("Łódź"));
}

#[test]
fn the_command_converts_the_file_behind_a_symlink_and_is_not_given_for_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("real --title x", b"\xdb\n");
    std::os::unix::fs::symlink("real --title x", sandbox.path("link")).unwrap();
    sandbox.write("warren.toml", "[[level]]\n[[level]]\nbanner = 'link'");
    convert(&sandbox, &sandbox.run("build").exits(2).says("warren.toml:3: level 2: link:1: "));
    assert!(sandbox.path("link").is_symlink() && sandbox.read("link") == "█\n");

    let piped =
        sandbox.shell("printf '\\333' | warren build --no-project --banner /dev/stdin").exits(2);
    assert!(!piped.says("iconv -f cp437").stderr.contains("mv "));
}

#[test]
fn bytes_that_are_not_used_do_not_matter() {
    for (bytes, options, clean) in [
        (&b"SEED=a # caf\xe9\nAUTHOR=Ren\xe9\n"[..], "--config", "SEED=a"),
        (b"SEED=a\n# \0\n", "--config", "SEED=a"),
        (b"#####\n#S E#\n#####\n\x1aSAUCE00\0\0", "--maze", "#####\n#S E#\n#####\n"),
        (b"SEED=a\nTITLE=\xe9\n", "--title b --config", "SEED=a"),
        (b"# caf\xe9\nseed = 'a' # \xff\n", "--project", "seed = 'a'"),
        (b"Caf\xe9 cellar\n\n#####\n#S E#\n#####\n", "--maze", "#####\n#S E#\n#####\n"),
        (b"D7\n\n0,0\n1,0\nE\nby Ren\xe9\n", "--maze", "D7\n\n0,0\n1,0\n"),
        ("SEED=\u{fffd}".as_bytes(), "--config", "SEED='\u{fffd}'"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("clean", clean);
        sandbox.write("file", bytes);
        sandbox.build(&format!("{options} clean -o wanted"));
        sandbox.build(&format!("{options} file"));
        assert_eq!(sandbox.files("out"), sandbox.files("wanted"), "{clean}");
    }
}

#[test]
fn utf_16_needs_its_mark() {
    for (option, text) in [
        ("--config", "SEED=Säed\r\n"),
        ("--project", "seed = 'Säed'\n"),
        ("--seed a --banner", "Säed\n"),
    ] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let sandbox = Sandbox::new();
            sandbox.write("file", text);
            sandbox.build(&format!("{option} file"));
            sandbox.write("file", utf16(&format!("\u{feff}{text}"), order));
            assert_eq!(sandbox.build(&format!("{option} file"))["outcome"], "unchanged");

            sandbox.write("file", utf16(text, order));
            sandbox
                .run(&format!("build {option} file"))
                .exits(2)
                .says("file:1: this line has a zero byte");
        }
    }
}

#[test]
fn a_secret_that_is_text_is_the_same_however_it_is_saved_and_any_other_is_its_bytes() {
    let seed = |secret: &[u8]| {
        let sandbox = Sandbox::new();
        sandbox.write("secret", secret);
        let daily = "daily --secret-file secret --date 2020-01-01 --size 2x2 --dry-run --json";
        sandbox.run(daily).succeeds().json()["seed"].clone()
    };
    let marked = utf16(&format!("\u{feff}{SECRET}\r\n"), u16::to_be_bytes);
    assert_eq!(seed(&marked), seed(SECRET.as_bytes()));

    let key = blake3::derive_key("warren 1 daily", b" \xfe\r\n");
    assert_eq!(seed(b" \xfe\r\n"), blake3::keyed_hash(&key, b"2020-01-01").to_string());
    assert_ne!(seed(b" \xfe\r\n"), seed(b" \xfd\r\n"));
}
