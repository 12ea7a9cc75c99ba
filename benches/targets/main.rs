//! `make bench`: measures each target of `docs/performance.md`, and fails if one is missed.
//!
//! Arguments choose sections, and `all` adds the slow and the large ones. Sites are written
//! under `/dev/shm`, and for `disk` under `target/`.

mod daily;
mod features;
mod floor;
mod generation;
mod measure;
mod puzzles;
mod scratch;
mod site;
mod slow_host;
mod web;

use std::process::ExitCode;

use self::measure::Table;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn(&mut Table) -> Result;

const USUAL: [(&str, Section); 14] = [
    ("generation", generation::against_peers),
    ("difficulty", generation::difficulty),
    ("build", site::build),
    ("html", site::html),
    ("fog", site::fog),
    ("user-time", site::user_time),
    ("web", web::moves),
    ("rebuild", site::rebuild),
    ("refusals", site::refusals),
    ("idle", daily::idle),
    ("season", daily::season),
    ("png", features::largest_png),
    ("chases", puzzles::hard_chases),
    ("features", features::at_two_sizes),
];

/// These take minutes or gigabytes, and so run only when they are asked for.
const LARGE: [(&str, Section); 8] = [
    ("puzzles", puzzles::search),
    ("extras", puzzles::extras),
    ("booklet", puzzles::booklet),
    ("dialects", site::dialects),
    ("scale", site::scale),
    ("rsync", site::rsync),
    ("memory", site::memory),
    ("disk", site::disk),
];

fn main() -> Result<ExitCode> {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [first, algorithm] = &chosen[..]
        && first == generation::ALONE
    {
        return generation::alone(algorithm).map(|()| ExitCode::SUCCESS);
    }
    let known = [&USUAL[..], &LARGE].concat();
    let mut sections = if chosen.is_empty() { USUAL.to_vec() } else { Vec::new() };
    for word in &chosen {
        let before = sections.len();
        sections.extend(known.iter().filter(|(name, _)| word == name || word == "all"));
        if sections.len() == before {
            let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
            return Err(format!("{word} is not `all`, or one of {}", names.join(", ")).into());
        }
    }
    let mut table = Table::default();
    for (name, section) in sections {
        println!("\n{name}");
        section(&mut table)?;
    }
    Ok(table.finish())
}
