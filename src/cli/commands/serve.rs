//! `warren serve`

use std::path::PathBuf;

use warren::site::Preview;

use super::summary;
use crate::cli::args::values::whole;
use crate::cli::console;

/// Preview a built site on 127.0.0.1, with no daemon installed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A site or a daily archive
    #[arg(value_name = "DIR", default_value = "out")]
    directory: PathBuf,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7070, value_parser = whole::<u16>(0..=u16::MAX.into()))]
    port: u16,
}

const EXAMPLES: &str = "\
Examples:
  warren serve
  warren serve ~/public_gopher/maze --port 7071";

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    let preview = Preview::bind(&args.directory, args.port)?;
    let url = preview.url().to_string();
    let lynx = summary::shell(["lynx", &url]);
    console::print(format!(
        "Serving {} at {url}\nPlay it with:\n  {lynx}\nCtrl-C stops.\n",
        args.directory.display()
    ))?;
    preview.serve()
}
