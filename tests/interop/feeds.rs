//! A season that is uploaded each day, and read through real servers by a real feed reader.

use crate::common::{SECRET, Sandbox};
use crate::daemon::Daemon;
use crate::require;

const DAYS: &str = "\
[[day]]
on = 2020-12-01
title = 'Cats & <mice>, \"caf\u{e9}\" | 1'
[[day]]
on = 2020-12-02
rules = 'ice'
[[day]]
on = 2020-12-04
title = 'Last'
";

#[test]
fn sfeed_shows_each_day_once_however_the_season_is_edited() {
    for program in ["sfeed_update", "xmllint", "curl", "rsync"] {
        require(program);
    }
    for daemon in [Daemon::Gophernicus, Daemon::Pygopherd, Daemon::Phd] {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        let url = server.url("/advent");
        sandbox.write("secret", SECRET);
        sandbox.write(
            "warren.toml",
            format!(
                "secret-file = 'secret'\nsize = '6x4'\nanswers = 'end'\ndialect = '{}'\n\
                 base = '/advent'\nurl = '{url}'\nupload-to = 'hole/advent'\n{DAYS}",
                daemon.dialect()
            ),
        );
        // sfeed's own way to fetch takes no Gopher.
        let feed = format!("{}/atom.xml", url.replace("/1/", "/0/"));
        sandbox.write(
            "sfeedrc",
            format!(
                "sfeedpath=\"$HOME/read\"\n\
                 fetch() {{ curl --disable --silent --fail --noproxy '*' \"$2\"; }}\n\
                 feeds() {{ feed advent '{feed}'; }}\n"
            ),
        );
        // The night of the 2nd is missed.
        for (date, days) in [("11-30", 0), ("12-01", 1), ("12-03", 2), ("12-04", 3), ("12-05", 3)] {
            sandbox.run(&format!("daily --project warren.toml --date 2020-{date}")).succeeds();
            sandbox.run("upload").succeeds();
            sandbox.run(&format!("verify {url} --same-as out --rate 9999")).succeeds();
            sandbox.shell("xmllint --noout hole/advent/atom.xml").succeeds();
            sandbox.shell("sfeed_update ./sfeedrc; touch read/advent").succeeds();
            assert_eq!(sandbox.read("read/advent").lines().count(), days, "{daemon:?} {date}");
            if date == "12-01" {
                sandbox.edit("warren.toml", "Cats", "Dogs");
            }
        }

        let read = sandbox.read("read/advent");
        let items: Vec<Vec<&str>> = read.lines().map(|line| line.split('\t').collect()).collect();
        let titles: Vec<&str> = items.iter().map(|fields| fields[1]).collect();
        let first = "Tuesday 2020-12-01: Cats & <mice>, \"caf\u{e9}\" | 1 (maze)";
        assert_eq!(titles, ["Friday 2020-12-04: Last (maze)", "Wednesday 2020-12-02 (ice)", first]);
        for fields in items {
            sandbox.run(&format!("verify {} --rate 9999", fields[2])).succeeds();
        }
    }
}
