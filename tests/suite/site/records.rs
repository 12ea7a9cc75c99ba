//! What a directory remembers, and what a run that is told less therefore keeps.

use crate::common::{Run, SECRET, Sandbox};

fn daily(sandbox: &Sandbox, day: u8, options: &str) -> Run {
    sandbox.write("secret", SECRET);
    sandbox.run(&format!("daily --secret-file secret --size 6x5 --date 2020-01-{day:02} {options}"))
}

fn days(run: Run) -> usize {
    run.succeeds().json()["days"].as_array().unwrap().len()
}

#[test]
fn a_bare_rebuild_keeps_the_base_the_dialect_the_host_and_the_port() {
    let sandbox = Sandbox::new();
    let options = "--base '/~ada/maze/' --dialect gph --host example.org --port 7070";
    sandbox.build(&format!("--seed a {options}"));
    let rebuild = sandbox.run("build --seed a").succeeds().prints("Nothing to change");
    rebuild.prints(options).prints("--base /, or another --dialect, or --host none");
    assert!(sandbox.build("--seed b")["command"].as_str().unwrap().ends_with(options));

    for (options, start_again) in [
        ("--host example.net", "|/~ada/maze/|example.net|7070]"),
        ("--port none", "|/~ada/maze/|example.net|port]"),
        ("--port 71 --base /", "|/|example.net|71]"),
        ("--host none", "|/|server|port]"),
        ("", "|/|server|port]"),
    ] {
        sandbox.build(options);
        assert!(sandbox.read("out/index.gph").contains(start_again), "{options}");
    }
}

#[test]
fn each_output_of_a_project_keeps_its_own_and_a_host_is_only_for_gopher() {
    let sandbox = Sandbox::new();
    sandbox.build("-o one --base /one --host example.org");
    sandbox.build("-o two --dialect html");
    sandbox.write("warren.toml", "seed = 1\n[[output]]\nout = 'one'\n[[output]]\nout = 'two'");
    sandbox.build("");
    assert!(sandbox.read("one/gophermap").contains("\t/one/\texample.org\n"));
    assert!(sandbox.path("two/index.html").exists());
    assert!(!sandbox.run("build -o one --dialect gemini").succeeds().stderr.contains("warning"));
}

#[test]
fn a_site_whose_marker_has_no_host_keeps_that_of_its_links() {
    let sandbox = Sandbox::new();
    sandbox.copy_release("3/every-page-gopher", "out");
    sandbox.build("");
    assert!(sandbox.read("out/gophermap").contains("\t/\texample.org\t7070\n"));
}

#[test]
fn a_site_that_has_lost_its_marker_keeps_where_it_is_served() {
    let sandbox = Sandbox::new();
    sandbox.build("--base /m --dialect gph --host example.org");
    sandbox.remove("out/.warren");
    sandbox.build("--force");
    assert!(sandbox.read("out/index.gph").contains("|/m/|example.org|port]"));
}

#[test]
fn an_archive_keeps_its_days_and_its_week_until_it_is_told_otherwise() {
    let sandbox = Sandbox::new();
    for day in 1..=12 {
        daily(&sandbox, day, "--keep 24 --rotate --dialect gemini --base /d").succeeds();
    }
    let again = daily(&sandbox, 12, "").succeeds().prints("Nothing to change");
    again.prints("--rotate --keep 24").prints("--no-rotate");
    assert_eq!(daily(&sandbox, 13, "--json").succeeds().json()["rules"], "ice");
    daily(&sandbox, 14, "--rules chase").exits(2).says("give --no-rotate");
    daily(&sandbox, 14, "--maze-file m.hex").exits(2).says("give --no-rotate");

    assert_eq!(days(daily(&sandbox, 14, "--json --no-rotate --keep 9")), 9);
    let next = daily(&sandbox, 15, "--json").succeeds();
    assert_eq!((next.json()["keys"].to_string(), days(next)), ("[]".to_owned(), 9));
}

#[test]
fn a_default_is_not_recorded() {
    let sandbox = Sandbox::new();
    for day in 1..=9 {
        assert_eq!(days(daily(&sandbox, day, "--json")), usize::from(day.min(7)));
    }
    let marker = sandbox.read("out/.warren");
    assert!(["keep ", "zone ", "rotate "].iter().all(|key| !marker.contains(&format!("# {key}"))));
}

#[test]
fn an_archive_with_an_old_marker_or_none_keeps_as_many_days_as_it_has() {
    for is_lost in [false, true] {
        let sandbox = Sandbox::new();
        for day in 1..=10 {
            daily(&sandbox, day, "--keep 24").succeeds();
        }
        if is_lost {
            sandbox.remove("out/.warren");
        } else {
            sandbox.edit("out/.warren", "# keep 24\n", "");
            sandbox.edit("out/.warren", "format 4", "format 3");
        }
        for day in 10..=12 {
            assert_eq!(days(daily(&sandbox, day, "--json --force --zone UTC")), 10);
        }
    }
}

#[test]
fn an_archive_that_has_lost_its_record_tells_no_answer_until_it_has_its_zone() {
    for damage in ["rm out/.warren", "echo junk > out/.warren"] {
        let sandbox = Sandbox::new();
        daily(&sandbox, 1, "--zone America/Chicago --finish-code --base /d --dialect gph")
            .succeeds();
        sandbox.shell(damage).succeeds();
        let before = sandbox.files("out");
        daily(&sandbox, 2, "--force").exits(2).says("give --zone NAME again");
        assert!(sandbox.files("out") == before);
        assert_eq!(days(daily(&sandbox, 2, "--json --force --zone America/Chicago")), 2);
    }
}

#[test]
fn a_day_that_is_built_ahead_is_on_no_page_and_its_code_can_be_looked_up() {
    for dialect in ["both", "gemini", "html"] {
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        let ahead = format!(
            "daily --secret-file secret --finish-code --json --dialect {dialect} --date 9999-01-01"
        );
        let [first, second] = [(); 2].map(|()| sandbox.run(&ahead).succeeds().json());
        assert!(first["finish_code"].is_string() && first["finish_code"] == second["finish_code"]);
        let mut telling = sandbox.holding("out", "9999-01-01");
        telling.retain(|path| !path.starts_with("9999-01-01/"));
        assert_eq!(telling, [".warren"]);
    }
}

#[test]
fn a_code_follows_the_boards_and_nothing_else() {
    let sandbox = Sandbox::new();
    let code = |options: &str| {
        sandbox.build(&format!("--seed a --finish-code --dry-run {options}"))["finish_code"]
            .to_string()
    };
    let plain = code("");
    for options in
        ["--view fog --title T", "--dialect html --hints", "--stride fork --max-selector 40"]
    {
        assert_eq!(code(options), plain, "{options}");
    }
    sandbox.write("two.toml", "[[level]]\n[[level]]\n");
    sandbox.write("other.toml", "[[level]]\n[[level]]\nsize = '5x5'\n");
    sandbox.write("hall.txt", "+---+---+---+---+\n| s   a   A   t |\n+---+---+---+---+\n");
    sandbox.write("bare.txt", "+---+---+---+---+\n| s           t |\n+---+---+---+---+\n");
    let mut codes = std::collections::HashSet::from([plain]);
    for options in [
        "--difficulty easy",
        "--difficulty hard",
        "--rules ice",
        "--rules chase",
        "--project two.toml",
        "--project other.toml",
        "--maze hall.txt",
        "--maze bare.txt",
        "--maze bare.txt --rules ice",
        "--maze bare.txt --entry 1,0",
    ] {
        assert!(codes.insert(code(options)), "{options}");
    }
    let [ice, chase] = ["ice", "chase"].map(|rules| {
        let options = format!("--rules {rules} --difficulty raw -o {rules} --finish-code --json");
        daily(&sandbox, 1, &options).succeeds().json()["finish_code"].to_string()
    });
    assert_ne!(ice, chase);
}

#[test]
fn a_rebuild_that_changes_the_code_tells_the_old_one() {
    for dialect in ["gophermap", "gph", "gemini", "html"] {
        let sandbox = Sandbox::new();
        let options = format!("--seed a --finish-code --dialect {dialect}");
        let report = sandbox.build(&options);
        let run = sandbox.run(&format!("build {options} --title T --max-selector 30")).succeeds();
        assert!(!run.stderr.contains("finish code"), "{run:#?}");
        let old = format!("hold that one, {}\n", report["finish_code"].as_str().unwrap());
        sandbox.run(&format!("build {options} --difficulty hard")).succeeds().says(&old);
    }
}
