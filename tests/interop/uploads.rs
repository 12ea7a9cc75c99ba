//! `warren upload` on the real rsync: through a stand-in for ssh, and through rrsync.

use std::os::unix::fs::MetadataExt;

use crate::common::{Files, Run, SECRET, Sandbox};
use crate::daemon::Daemon;
use crate::require;

/// Runs its command in `home`, as a server would. The call numbered `$CUT_CALL` gets only
/// `$CUT_BYTES` bytes, and then `$AT_THE_CUT` runs in a process group that has only that call.
const SSH: &str = r#"#!/bin/sh
[ "$1" = -l ] && shift 2
shift
echo >> calls
calls=$(wc -l < calls)
cd home && umask 077
export SSH_ORIGINAL_COMMAND="$*"
command=${FORCED_COMMAND:-$*}
[ "$calls" = "$CUT_CALL" ] || exec sh -c "$command"
exec setsid -w bash -c "exec $command < <(dd bs=1 count=$CUT_BYTES 2>/dev/null; $AT_THE_CUT)"
"#;

/// The commands that an account is held to: none, and rrsync.
const ACCOUNTS: [&str; 2] = ["", "rrsync ."];

struct Account {
    sandbox: Sandbox,
    forced_command: &'static str,
}

impl Account {
    fn new(forced_command: &'static str) -> Self {
        require("rrsync");
        let sandbox = Sandbox::new();
        sandbox.write("bin/ssh", SSH);
        sandbox.chmod("bin/ssh", 0o755);
        sandbox.write("home/cv.txt", "mine");
        sandbox.write("secret", SECRET);
        sandbox.chmod("secret", 0o600);
        Self { sandbox, forced_command }
    }

    fn upload(&self, options: &str) -> Run {
        self.upload_with("", &format!("--to 'ada@box:~/maze' {options}"))
    }

    fn upload_with(&self, variables: &str, options: &str) -> Run {
        let forced = self.forced_command;
        self.sandbox.shell(&format!(
            "rm -f calls; PATH=$PWD/bin:$PATH FORCED_COMMAND='{forced}' {variables} warren upload {options}"
        ))
    }

    fn build(&self, options: &str) {
        self.sandbox.build(&format!("--size 5x4 {options}"));
    }

    fn daily(&self, day: u8, options: &str) {
        let daily = format!("daily --secret-file secret --size 5x4 --date 2020-01-{day:02}");
        self.sandbox.run(&format!("{daily} {options}")).succeeds();
    }

    /// What has been built, without what was kept aside.
    fn built(&self) -> Files {
        let mut files = self.sandbox.files("out");
        files.retain(|path, _| !path.starts_with("warren-aside-"));
        files
    }

    #[track_caller]
    fn has_the_site_and(&self, others: &Files) {
        let mut expected = self.built();
        expected.extend(others.clone());
        let found = self.sandbox.files("home/maze");
        assert_eq!(found.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>());
        assert!(found == expected);
    }

    /// The upload is refused with these words, and so is its dry run. Nothing changes on either side.
    #[track_caller]
    fn refuses(&self, words: &str) {
        let both = || (self.sandbox.files("home"), self.sandbox.files("out"));
        let before = both();
        self.upload("").exits(2).says(words);
        self.upload("--dry-run").exits(2).says(words);
        self.upload("--dry-run --force").succeeds().prints("Dry run");
        assert!(both() == before);
    }

    fn mode(&self, path: &str) -> u32 {
        self.sandbox.path(path).metadata().unwrap().mode() & 0o777
    }
}

#[test]
fn a_site_goes_up_and_is_replaced_by_any_other() {
    for account in ACCOUNTS.map(Account::new) {
        account.build("--seed a --base '/~ada/maze'");
        account.upload("--dry-run").succeeds().prints("about.txt, e, gophermap, s");
        assert!(!account.sandbox.path("home/maze").exists());
        let check = "warren verify 'gopher://box/1/~ada/maze/' --same-as out\n";
        assert!(account.upload("").succeeds().stdout.ends_with(check));
        account.has_the_site_and(&Files::new());
        assert_eq!(
            ["", "e", "e/gophermap"].map(|it| account.mode(&format!("home/maze/{it}"))),
            [0o755, 0o755, 0o644]
        );
        account.upload("").succeeds().prints("Nothing to change");

        account.sandbox.write("home/maze/e/.DS_Store", "debris");
        for options in [
            "--seed b --entry 4,3 --exit 0,0 --max-selector 36",
            "--seed b --rules chase --difficulty raw --dialect html",
            "--seed c --dialect both",
        ] {
            account.build(options);
            assert!(!account.upload("").succeeds().stderr.contains("warning"));
            account.has_the_site_and(&Files::new());
        }
        account.sandbox.chmod("home/maze/gophermap", 0o600);
        account.upload("").succeeds().prints("Uploaded");
        assert_eq!(account.mode("home/maze/gophermap"), 0o644);
    }
}

#[test]
fn an_uploaded_site_plays_and_nothing_else_of_its_directory_is_sent() {
    let account = Account::new("");
    let sandbox = &account.sandbox;
    let server = Daemon::Gophernicus.start(sandbox);
    sandbox.build("--seed a --base /maze --max-selector 40 -o x:y");
    let built = sandbox.files("x:y");
    for private in
        [".private", "notes.txt", "e/notes.txt", "e/about.txt", "e/gophermap~", "w/gophermap"]
    {
        sandbox.write(&format!("x:y/{private}"), "not for the hole");
    }
    sandbox.shell("umask 077; warren upload x:y --to hole/maze").succeeds();
    assert!(sandbox.files("hole/maze") == built);
    sandbox.run(&format!("verify {} --rate 9999", server.url("/maze"))).succeeds();
}

#[test]
fn a_hole_keeps_its_front_page_its_other_files_and_its_mode() {
    for account in ACCOUNTS.map(Account::new) {
        let sandbox = &account.sandbox;
        for path in [
            "phlog/gophermap",
            "w/gophermap",
            ".plan",
            "index.gph",
            ".gophermap.backup",
            ".warren.backup",
        ] {
            sandbox.write(&format!("home/maze/{path}"), "mine");
        }
        let mine = sandbox.files("home/maze");
        sandbox.write("home/maze/gophermap", "my front page");
        sandbox.write("home/maze/e/essay.txt", "my essay");
        sandbox.shell("ln -s phlog home/maze/s && mkfifo home/maze/about.txt").succeeds();
        sandbox.chmod("home/maze", 0o751);
        account.build("--seed a");
        for name in ["gophermap", "e", "s", "about.txt"] {
            account.refuses(&format!("ada@box:maze/{name} was not written by Warren"));
        }
        account.refuses("Build with --base '/~USER/maze'");

        account.upload("--force").succeeds().says("chmod 755");
        account.has_the_site_and(&mine);
        assert_eq!(account.mode("home/maze"), 0o751);
        assert_eq!(account.mode("out/warren-aside-1"), 0o700);
        assert_eq!(sandbox.read("out/warren-aside-1/gophermap"), "my front page");
        assert_eq!(sandbox.read("out/warren-aside-1/e/essay.txt"), "my essay");
        sandbox.shell("cd out/warren-aside-1 && test -L s && test -p about.txt").succeeds();

        account.build("--seed b");
        account.upload("").succeeds();
        account.has_the_site_and(&mine);
    }
}

#[test]
fn a_file_is_kept_though_the_name_of_the_temporary_directory_is_not_utf8() {
    let account = Account::new("");
    account.sandbox.write("home/maze/gophermap", "my front page");
    account.build("--seed a");
    let directory = r"$PWD/$(printf 'caf\351')";
    account.sandbox.shell(&format!("mkdir {directory}")).succeeds();
    account.upload_with(&format!("TMPDIR={directory}"), "--to box:maze --force").succeeds();
    assert_eq!(account.sandbox.read("out/warren-aside-1/gophermap"), "my front page");
}

#[test]
fn a_marker_that_is_not_warrens_is_not_obeyed() {
    for account in ACCOUNTS.map(Account::new) {
        account.sandbox.write("home/maze/cv.txt", "mine");
        let mine = account.sandbox.files("home/maze");
        account.sandbox.write("home/maze/.warren", "+ *\n");
        account.build("--seed a");
        account.refuses(".warren is damaged");
        account.upload("--force").succeeds();
        account.has_the_site_and(&mine);

        account.sandbox.edit("home/maze/.warren", "- /*", "+ *");
        account.build("--seed b");
        account.upload("").succeeds();
        account.has_the_site_and(&mine);
    }
}

#[test]
fn edits_on_the_server_are_kept_or_stop_it() {
    for account in ACCOUNTS.map(Account::new) {
        let (sandbox, none) = (&account.sandbox, Files::new());
        account.build("--seed a");
        account.upload("").succeeds();

        sandbox.edit("home/maze/e/gophermap", "Warren", "Burrow");
        account.upload("").succeeds().says("maze/e/gophermap was edited");
        assert_eq!(
            sandbox.files("out/warren-aside-1").keys().collect::<Vec<_>>(),
            ["e", "e/gophermap"]
        );
        account.has_the_site_and(&none);

        sandbox.edit("home/maze/e/gophermap", "Warren", "Burrow");
        account.build("--seed b --dialect gemini");
        account.upload("").succeeds().says("may hold an edit");
        assert_eq!(sandbox.holding("out/warren-aside-2", "Burrow"), ["e/gophermap"]);
        account.has_the_site_and(&none);

        sandbox.edit("home/maze/index.gmi", "Warren", "Burrow");
        sandbox.write("home/maze/e/notes.txt", "Burrow");
        account.build("--seed b --entry 4,3 --exit 0,0");
        account.refuses("index.gmi was edited by hand");
        account.refuses("e/notes.txt was not written");
        account.upload("--force").succeeds();
        assert_eq!(sandbox.holding("out/warren-aside-3", "Burrow"), ["e/notes.txt", "index.gmi"]);
        account.has_the_site_and(&none);

        // An edit that is made here goes up, and is then in nobody's way.
        sandbox.edit("out/index.gmi", "Warren", "Den");
        sandbox.edit("out/n/index.gmi", "Warren", "Den");
        assert_eq!(account.upload("").succeeds().stderr, "");
        account.upload("").succeeds().prints("Nothing to change");
        account.has_the_site_and(&none);
    }
}

#[test]
fn a_site_that_would_not_play_there_is_refused() {
    let account = Account::new("");
    account.build("--seed a --base /maze");
    account.upload("").succeeds();
    account.sandbox.remove("out");
    account.build("--seed a");
    account.refuses("was built for --base /maze/");
    account.build("--seed a --base /maze");
    for damage in
        ["rm -r out/e/*/", ": > out/gophermap", "mkdir out/e/z && echo mine > out/e/z/gophermap"]
    {
        account.sandbox.shell(damage).succeeds();
        account.refuses("it would not play");
        account.sandbox.shell("warren build --size 5x4 --seed a --force").succeeds();
    }
    for inside_or_around in ["out/e/copy", "."] {
        account.upload_with("", &format!("--to {inside_or_around}")).exits(2).says("overlap");
    }
    account.sandbox.remove("out/e");
    account.upload("--force").exits(2).says("out/e is missing");
}

#[test]
fn an_archive_loses_only_the_days_that_have_expired() {
    for account in ACCOUNTS.map(Account::new) {
        let sandbox = &account.sandbox;
        sandbox.write("home/maze/2019-12-31/gophermap", "mine");
        let mine = sandbox.files("home/maze");
        for day in 1..=4 {
            account.daily(day, "--keep 3 --max-selector 40");
            assert_eq!(account.upload("").succeeds().stderr, "");
            account.has_the_site_and(&mine);
        }
        sandbox.edit("home/maze/2020-01-02/e/gophermap", "Warren", "Burrow");
        account.daily(5, "");
        account.upload("").succeeds().prints("removed           2020-01-02\n");
        assert_eq!(sandbox.holding("out/warren-aside-1", "Burrow"), ["2020-01-02/e/gophermap"]);
        sandbox.write("home/maze/2020-01-03/winners.txt", "Ada");
        account.daily(6, "");
        let mut mine = sandbox.files("home/maze");
        mine.retain(|path, _| path.starts_with("2019") || path.starts_with("2020-01-03"));
        account.upload("").succeeds().says("kept an expired day");
        account.has_the_site_and(&mine);

        sandbox.remove("out");
        account.build("--seed a");
        account.refuses("`build` and `daily` would share this directory");
        sandbox.remove("out");
        account.daily(6, "--rules ice --difficulty raw");
        for day in ["2020-01-04", "2020-01-06"] {
            account.refuses(&format!("{day} is a published day that has not expired"));
        }
        let published = sandbox.files("home/maze/2020-01-04");
        account.upload("--force").succeeds();
        assert!(sandbox.files("out/warren-aside-1/2020-01-04") == published);
        account.has_the_site_and(&mine);
    }
}

#[test]
fn an_archive_that_is_begun_anew_is_held_to_the_keep_of_the_one_there() {
    let account = Account::new("");
    for day in 1..=9 {
        account.daily(day, "--keep 24");
    }
    account.upload("").succeeds();
    account.sandbox.remove("out");
    for day in 3..=9 {
        account.daily(day, "");
    }
    account.refuses("2020-01-01 is a published day");
}

#[test]
fn a_forced_upload_that_was_cut_needs_no_force_for_what_it_has_kept() {
    for call in 3..=5 {
        let account = Account::new("");
        account.sandbox.write("home/maze/gophermap", "mine");
        account.sandbox.write("home/maze/e/essay.txt", "mine");
        account.build("--seed a");
        let cut = format!("CUT_CALL={call} CUT_BYTES=0 AT_THE_CUT=:");
        account.upload_with(&cut, "--to box:maze --force").exits(1);
        account.upload("").succeeds();
        account.has_the_site_and(&Files::new());
        assert_eq!(
            account.sandbox.holding("out/warren-aside-1", "mine"),
            ["e/essay.txt", "gophermap"]
        );
    }
}

/// Cuts each call of an upload at several points, and then uploads what `next` builds. An edit on the
/// server has the word `Burrow`.
fn cut_everywhere(account: &Account, next: impl Fn()) {
    let sandbox = &account.sandbox;
    let has_an_edit = !sandbox.holding("home", "Burrow").is_empty();
    sandbox.shell("cp -a home home-before && cp -a out out-before").succeeds();
    account.upload("").succeeds();
    let (calls, mut cuts) = (sandbox.read("calls").len(), 0);
    for call in 1..=calls {
        for (bytes, then) in
            [(0, ":"), (300, "kill"), (700, ":"), (1100, "kill"), (1900, "kill"), (5000, ":")]
        {
            sandbox
                .shell("rm -r home out && cp -a home-before home && cp -a out-before out")
                .succeeds();
            let then = then.replace("kill", "sleep 0.3; kill -9 0");
            let cut = format!("CUT_CALL={call} CUT_BYTES={bytes} AT_THE_CUT='{then}'");
            if account.upload_with(&cut, "--to box:maze").status == Some(0) {
                break;
            }
            cuts += 1;
            next();
            account.upload("").succeeds();
            account.has_the_site_and(&Files::new());
            assert_eq!(sandbox.holding("out", "Burrow").is_empty(), !has_an_edit, "{cut}");
        }
    }
    assert!(cuts > 2 * calls, "only {cuts} cuts in {calls} calls");
}

#[test]
fn a_first_upload_that_was_cut_needs_no_force() {
    let account = Account::new("");
    account.build("--seed a");
    cut_everywhere(&account, || ());
}

#[test]
fn an_update_that_was_cut_needs_no_force_even_for_yet_another_site() {
    let account = Account::new("rrsync .");
    account.build("--seed a");
    account.upload("").succeeds();
    account.sandbox.edit("home/maze/e/gophermap", "Warren", "Burrow");
    account.build("--seed b --entry 4,3 --exit 0,0 --dialect gph");
    cut_everywhere(&account, || account.build("--seed c --dialect gemini"));
}

#[test]
fn half_written_claims_go_aside_whatever_their_random_letters() {
    let account = Account::new("");
    account.build("--seed a");
    account.upload("").succeeds();
    account.sandbox.write("home/maze/.warren.backup", "mine");
    let mut mine = account.sandbox.files("home/maze");
    mine.retain(|path, _| path == ".warren.backup");
    // The second is as rsync 2 names it.
    for name in [".warren-upload.tx52a2", "..warren-upload.tx52a2", ".warren-upload.Tx52a2"] {
        account.sandbox.write(&format!("home/maze/{name}"), "cut short");
        account.upload("").succeeds();
        account.has_the_site_and(&mine);
    }
    assert_eq!(account.sandbox.holding("out", "cut short").len(), 3);
}

#[test]
fn an_archive_that_was_cut_goes_on_the_next_day() {
    let account = Account::new("");
    account.daily(1, "--keep 2");
    account.daily(2, "");
    account.upload("").succeeds();
    account.sandbox.edit("home/maze/2020-01-01/e/gophermap", "Warren", "Burrow");
    account.daily(3, "");
    cut_everywhere(&account, || account.daily(4, ""));
}

#[test]
fn each_failure_is_named_and_changes_nothing() {
    let failures = [
        ("rrsync -ro .", "box:maze", "the account is restricted"),
        ("rrsync -wo .", "box:maze", "the account is restricted"),
        ("rrsync -no-del .", "box:maze", "the account is restricted"),
        ("rrsync -no-overwrite .", "box:maze", "must be able to"),
        ("exit 255", "box:maze", "check the host and the login"),
        ("PATH=/none rsync", "box:maze", "the server has no rsync"),
        ("", "box:no/such/maze", "the directory above it is missing"),
        ("rrsync .", "box:no/such/maze", "the directory above it is missing"),
        ("", "no/such/maze", "the directory above it is missing"),
    ];
    let mut account = Account::new("");
    account.build("--seed a");
    account.upload("").succeeds();
    account.build("--seed b");
    let before = account.sandbox.files("home");
    for (forced_command, destination, cause) in failures {
        account.forced_command = forced_command;
        account.upload_with("", &format!("--to {destination}")).exits(1).says(cause);
        let mut after = account.sandbox.files("home");
        after.remove("maze/.warren-upload");
        assert!(after == before, "{forced_command}");
    }
}

#[test]
fn a_project_sends_each_output_to_its_own_place_or_none_at_all() {
    let account = Account::new("");
    let sandbox = &account.sandbox;
    sandbox.write(
        "p/warren.toml",
        "seed = 'a'\nsize = '5x4'\n\
         [[output]]\nout = 'gopher'\nupload-to = 'box:maze'\n\
         [[output]]\nout = 'web'\ndialect = 'html'\nupload-to = 'www'\n\
         [[output]]\nout = 'here'\n",
    );
    let project = "--project p/warren.toml";
    sandbox.run(&format!("build {project}")).succeeds().prints("server: warren upload p/web\n");
    sandbox.write("p/www/index.html", "mine");
    account.upload_with("", project).exits(2).says("p/www/index.html was not written");
    assert!(!sandbox.path("home/maze").exists());
    account.upload_with("", &format!("{project} --to box:all")).exits(2).says("would both go to");

    account.upload_with("", &format!("{project} p/here --to p")).exits(2).says("overlap");

    account.upload_with("", &format!("{project} p/gopher")).succeeds();
    sandbox.remove("p/www/index.html");
    account.upload_with("", project).succeeds().says("p/here has no upload-to");
    assert!(sandbox.files("home/maze") == sandbox.files("p/gopher"));
    assert!(sandbox.files("p/www") == sandbox.files("p/web"));
}

#[test]
fn what_each_release_stored_is_uploaded_and_replaced() {
    let releases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
    let mut stored: Vec<String> = crate::common::files(&releases).into_keys().collect();
    stored.retain(|path| path.ends_with("/.warren") && path.matches('/').count() == 2);
    assert!(stored.len() > 6, "{stored:?}");
    for marker in stored {
        let account = Account::new("");
        account.sandbox.copy_release(marker.trim_end_matches("/.warren"), "out");
        account.upload("").succeeds();
        account.has_the_site_and(&Files::new());
        if account.sandbox.read("out/.warren").contains("kind site") {
            account.build("--seed a");
            account.upload("").succeeds();
            account.has_the_site_and(&Files::new());
        }
    }
}

#[test]
fn no_day_of_a_season_has_expired() {
    let account = Account::new("");
    for day in 1..=9 {
        account.daily(day, "--until 2020-01-24");
    }
    account.upload("").succeeds();
    account.sandbox.run("clean out/2020-01-01").succeeds();
    account.refuses("2020-01-01 is a published day that has not expired");
}
