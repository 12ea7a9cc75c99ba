//! An archive whose day begins at a midnight of its own.

use jiff::civil::{DateTime, date};
use jiff::tz::TimeZone;
use warren::maze::Recipe;
use warren::site::{Daily, DailyReport, Options};

use super::in_utc;
use crate::common::{SECRET, Sandbox};

/// A run at this time in UTC, in an archive that keeps two days.
fn run(sandbox: &Sandbox, utc: DateTime, zone: Option<&str>) -> DailyReport {
    let mut daily = Daily::new(SECRET).unwrap();
    (daily.now, daily.keep) = (in_utc(utc), 2.try_into().ok());
    daily.zone = zone.map(|name| TimeZone::get(name).unwrap());
    let (mut recipe, mut options) = (Recipe::default(), Options::default());
    (recipe.size, options.finish_code) = ("6x4".parse().ok(), true);
    daily.build(&recipe.into(), &[(&options, &sandbox.path("out"))], &()).unwrap().remove(0)
}

#[test]
fn a_day_runs_from_midnight_to_midnight_when_the_clocks_change() {
    // The first and the last second of each day in UTC. It has 23 hours in Berlin and 25 in Chicago.
    for (zone, day, first, last) in [
        ("Europe/Berlin", date(2027, 3, 28), "2027-03-27T23:00:00", "2027-03-28T21:59:59"),
        ("America/Chicago", date(2026, 11, 1), "2026-11-01T05:00:00", "2026-11-02T05:59:59"),
    ] {
        let sandbox = Sandbox::new();
        let [first, last] = [first, last].map(|utc| utc.parse::<DateTime>().unwrap());
        let second = jiff::SignedDuration::from_secs(1);
        let is_told = |report: &DailyReport| {
            let pages = sandbox.holding("out", report.finish_code.as_ref().unwrap().as_str());
            pages.contains(&"solutions.txt".to_owned())
        };

        // Only the first run names the zone.
        let eve = run(&sandbox, first - second, Some(zone));
        assert_eq!((eve.date, is_told(&eve)), (day.yesterday().unwrap(), false));
        let morning = run(&sandbox, first, None);
        assert_eq!((morning.date, is_told(&eve)), (day, true));
        let night = run(&sandbox, last, None);
        assert_eq!((night.date, is_told(&morning), night.removed.len()), (day, false, 0));
        assert!(sandbox.read("out/gophermap").contains(&format!("midnight ({zone})")));

        let next = run(&sandbox, last + second, None);
        assert_eq!((next.date, is_told(&morning)), (day.tomorrow().unwrap(), true));
        assert_eq!(next.removed, [eve.date]);
        sandbox.run("verify out").succeeds();
    }
}

#[test]
fn a_zone_needs_no_files_is_recorded_and_is_changed_only_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let daily = "warren daily --secret-file secret --size 6x4";
    // It is never the same day in these two.
    let dates = ["pacific/kiritimati -o east", "Pacific/Pago_Pago -o west"].map(|options| {
        let run = sandbox.shell(&format!("TZDIR=/none {daily} --json --zone {options}"));
        run.succeeds().json()["date"].as_str().unwrap().to_owned()
    });
    assert!(dates[0] > dates[1], "{dates:?}");
    let marker = sandbox.read("east/.warren");
    assert!(marker.contains("# format 4\n") && marker.contains("# zone Pacific/Kiritimati\n"));

    sandbox.write("both.toml", "[[output]]\nout = 'east'\n[[output]]\nout = 'west'\n");
    sandbox.shell(&format!("{daily} --project both.toml")).exits(2).says("give --zone");
    let change = "from Pacific/Kiritimati to UTC; to keep it, give --zone Pacific/Kiritimati";
    sandbox.shell(&format!("{daily} -o east --zone UTC")).succeeds().says(change);
    let moved_west = sandbox.shell(&format!(
        "{daily} -o west --zone Pacific/Kiritimati && {daily} -o west --zone Pacific/Pago_Pago"
    ));
    moved_west.succeeds().says(&format!("no longer shows the solutions from {} on", dates[1]));
    sandbox.edit("west/.warren", "Pago_Pago", "Atlantis");
    sandbox.shell(&format!("{daily} -o west")).exits(2).says("Pacific/Atlantis");
}

#[test]
fn an_unknown_zone_is_refused_with_the_nearest_name() {
    let sandbox = Sandbox::new();
    for (zone, fix) in [
        ("Europe/Berln", "did you mean Europe/Berlin?"),
        ("'new york'", "did you mean America/New_York?"),
        ("PST", "write an IANA time zone"),
        ("+02:00", "write an IANA time zone"),
        ("GMT+2", "write an IANA time zone"),
        ("utc-5", "write an IANA time zone"),
        ("Etc/GMT2", "write an IANA time zone"),
        ("Etc/GMT+", "did you mean Etc/GMT?"),
        ("Etc/Unknown", "write an IANA time zone"),
    ] {
        sandbox.run(&format!("daily --secret-file secret --zone {zone}")).exits(2).says(fix);
    }
}
