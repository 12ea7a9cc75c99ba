//! `warren completions` and `warren man`

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::console;

/// The sections that no option's help could hold.
const TOPICS: &str = include_str!("man_topics.roff");

pub(super) fn completions(mut warren: Command, shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut warren, "warren", &mut script);
    console::print(script)
}

/// One page with a section for each command, where `clap_mangen` would refer to a page for each.
pub(super) fn man(warren: Command) -> anyhow::Result<()> {
    let mut warren = warren.disable_help_subcommand(true);
    warren.build();
    let mut page = Vec::new();
    let man = Man::new(warren.clone());
    // `clap_mangen` leaves an empty date out, which moves the version into its place.
    let version = warren.get_version().unwrap_or_default();
    writeln!(page, ".TH WARREN 1 \"\" \"Warren {version}\" \"Warren Manual\"")?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    write_examples(&warren, &mut page)?;

    // Options that commands share are described once, under the first command that has them. That
    // is to be `build`, which has them all.
    let mut commands: Vec<&Command> = warren.get_subcommands().collect();
    commands.sort_by_key(|command| command.get_name() != "build");
    let mut described = Vec::new();
    for command in commands {
        write_command(command, &mut described, &mut page)?;
    }
    page.extend(TOPICS.as_bytes());
    console::print(page)
}

fn write_command<'a>(
    command: &'a Command,
    described: &mut Vec<&'a Arg>,
    page: &mut Vec<u8>,
) -> io::Result<()> {
    let name = command.get_name().to_uppercase();
    writeln!(page, ".SH \"WARREN {name}\"\n{}.", command.get_about().unwrap_or_default())?;
    let mut own = Command::new("warren").disable_help_flag(true);
    let mut shared = Vec::new();
    for option in command.get_arguments() {
        if option.is_hide_set() || option.get_id() == "help" {
            continue;
        }
        if described.iter().any(|other| is_same_shared_option(option, other)) {
            shared.push(option);
        } else {
            own = own.arg(option.clone());
            described.push(option);
        }
    }
    if !shared.is_empty() {
        let names: Vec<String> =
            shared.iter().filter_map(|it| it.get_long()).map(roff_option).collect();
        writeln!(page, ".PP\n.na\n.nh\nAs for build: {}.\n.ad", names.join(", "))?;
    }
    let mut options = Vec::new();
    Man::new(own).render_options_section(&mut options)?;
    write!(page, "{}", String::from_utf8_lossy(&options).replace(".SH ", ".SS "))?;
    write_examples(command, page)
}

fn is_same_shared_option(a: &Arg, b: &Arg) -> bool {
    a.get_help_heading().is_some() && a.get_id() == b.get_id() && a.get_help() == b.get_help()
}

fn roff_option(name: &str) -> String {
    literal(&format!("--{name}"))
}

fn write_examples(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    writeln!(page, ".PP\n.nf\n{}\n.fi", literal(&examples.to_string()))
}

/// Keeps roff from turning these into typographic characters, which could not be pasted.
fn literal(text: &str) -> String {
    text.replace('-', "\\-").replace('\'', "\\(aq").replace('~', "\\(ti")
}
