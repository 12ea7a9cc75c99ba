//! `make bench`: measures each target of `docs/performance.md`, and fails if one is missed.
//!
//! Arguments choose sections. Sites are written under `/dev/shm`, and for `disk` under `target/`.

mod floor;
mod generation;
mod measure;
mod puzzles;
mod site;
mod slow_host;
mod web;

use std::process::ExitCode;

use self::measure::Table;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn(&mut Table) -> Result;

const SECTIONS: [(&str, Section); 13] = [
    ("generation", generation::against_peers),
    ("difficulty", generation::difficulty),
    ("puzzles", puzzles::search),
    ("booklet", puzzles::booklet),
    ("build", site::build),
    ("dialects", site::dialects),
    ("web", web::moves),
    ("rebuild", site::rebuild),
    ("scale", site::scale),
    ("rsync", site::rsync),
    ("memory", site::memory),
    ("refusals", site::refusals),
    ("disk", site::disk),
];

fn main() -> Result<ExitCode> {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [first, algorithm] = &chosen[..]
        && first == generation::ALONE
    {
        return generation::alone(algorithm).map(|()| ExitCode::SUCCESS);
    }
    if let Some(unknown) = chosen.iter().find(|&word| SECTIONS.iter().all(|(name, _)| name != word))
    {
        return Err(format!("{unknown} is not one of {:?}", SECTIONS.map(|(name, _)| name)).into());
    }
    let mut table = Table::default();
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n{name}");
            section(&mut table)?;
        }
    }
    Ok(table.finish())
}
