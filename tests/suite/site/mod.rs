//! Sites: their pages, their directory, and what checks and serves them.

mod clean;
mod compact;
mod daily;
mod damage;
pub(crate) mod dialects;
mod edits;
mod golden;
mod hints;
mod interruptions;
mod lagrange;
mod output;
mod pages;
mod preview;
mod puzzles;
mod records;
mod remote;
mod replacing;
mod rotation;
pub(crate) mod season;
mod story;
mod uploads;
mod views;
mod walker;
mod words;
mod zones;

/// A gophermap as a client shows it, with each link's selector after its label.
pub(crate) fn shown(gophermap: &str) -> String {
    let show = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [text, ..] if text.starts_with('i') => format!("{}\n", text[1..].trim_end()),
        [label, selector, ..] => format!("{} -> {selector}\n", &label[1..]),
        _ => panic!("not a menu line: {line:?}"),
    };
    gophermap.lines().map(show).collect()
}

fn in_utc(time: jiff::civil::DateTime) -> jiff::Timestamp {
    jiff::tz::Offset::UTC.to_timestamp(time).unwrap()
}
