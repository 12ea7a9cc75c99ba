//! `warren completions` and `warren man`

use std::collections::HashSet;
use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::args::Cli;
use crate::cli::console;

pub(in crate::cli) fn completions(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "warren", &mut script);
    console::print(script)
}

/// One page with a section for each command, where `clap_mangen` would refer to a page for each.
pub(in crate::cli) fn man() -> anyhow::Result<()> {
    let mut warren = Cli::command().disable_help_subcommand(true);
    warren.build();
    let mut page = Vec::new();
    let man = Man::new(warren.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    write_examples(&warren, &mut page)?;

    let mut described = Vec::new();
    for command in warren.get_subcommands() {
        writeln!(
            page,
            ".SH \"WARREN {}\"\n{}.",
            command.get_name().to_uppercase(),
            command.get_about().unwrap_or_default()
        )?;
        // Options that commands share are described once, under the first that has them.
        let mut headings: Vec<&str> =
            command.get_arguments().filter_map(clap::Arg::get_help_heading).collect();
        let mut seen = HashSet::new();
        headings.retain(|&heading| seen.insert(heading));
        let (shared, new): (Vec<&str>, Vec<&str>) =
            headings.into_iter().partition(|heading| described.contains(heading));
        described.extend(new);
        if !shared.is_empty() {
            writeln!(page, "It takes the options under {} above.", shared.join(", "))?;
        }
        let is_repeated = |option: &clap::Arg| {
            option.get_id() == "help"
                || option.get_help_heading().is_some_and(|heading| shared.contains(&heading))
        };
        let own = command.get_arguments().filter(|option| !is_repeated(option)).cloned();
        let mut options = Vec::new();
        Man::new(clap::Command::new("warren").disable_help_flag(true).args(own))
            .render_options_section(&mut options)?;
        write!(page, "{}", String::from_utf8_lossy(&options).replace(".SH ", ".SS "))?;
        write_examples(command, &mut page)?;
    }
    console::print(page)
}

fn write_examples(command: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    let literal =
        examples.to_string().replace('-', "\\-").replace('\'', "\\(aq").replace('~', "\\(ti");
    writeln!(page, ".PP\n.nf\n{literal}\n.fi")
}
