//! The commands and their options. Help, the man page, completions and the keys of a config all
//! come from these definitions.

mod maze;
mod site;
pub(super) mod values;

use clap::{Parser, Subcommand};

pub(super) use self::maze::{FRESH_SEED, MazeArgs, PathKind};
pub(super) use self::site::SiteArgs;
use super::commands::{build, daily, export, play, serve, show, verify};

/// Generates and solves a maze, and writes it out as a static Gopher site
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, args_override_self = true, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

const EXAMPLES: &str = "\
Examples:
  warren build --base '/~ada/maze'    write a site in out/
  warren serve                        preview it, at the URL that this prints
  warren play --difficulty hard       play in this terminal

Exit status: 0 done, 1 the work or the check failed, 2 bad usage or input.";

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Build(build::Args),
    Verify(verify::Args),
    Export(export::Args),
    Show(show::Args),
    Play(play::Args),
    Serve(serve::Args),
    Daily(daily::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}
