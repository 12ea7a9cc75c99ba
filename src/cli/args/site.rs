//! The options that shape a site.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use warren::gopher::{Dialect, Host, Selector};
use warren::maze::Size;
use warren::site::{Options, Stride, View};

use super::values::{Keyword, Optional, path, unless, whole};
use crate::cli::console;
use crate::cli::text_file::{self, Kind};

const SITE: &str = "Site";
const PAGES: &str = "Pages";
const WRITING: &str = "Writing";

#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(in crate::cli) struct SiteArgs {
    /// The site's directory
    #[arg(short, long, value_name = "DIR", default_value = "out", help_heading = SITE, value_parser = path())]
    pub(in crate::cli) out: PathBuf,

    /// Where the daemon will serve it, such as /~ada/maze
    #[arg(long, value_name = "SELECTOR", default_value = "/", help_heading = SITE)]
    base: Selector,

    /// The menu files to write; gph is for geomyidae and phd
    #[arg(long, value_name = "NAME", default_value_t, help_heading = SITE)]
    #[arg(value_parser = Keyword { all: Dialect::ALL, name: Dialect::name })]
    dialect: Dialect,

    /// The host for links, if the daemon does not fill it in
    #[arg(long, help_heading = SITE)]
    host: Option<Host>,

    /// The port for links; needs --host
    #[arg(long, help_heading = SITE, value_parser = whole::<NonZeroU16>(1..=u16::MAX.into()))]
    port: Option<NonZeroU16>,

    /// The longest selector; deeper rooms start again at a waypoint
    #[arg(long, value_name = "BYTES", default_value_t = Options::default().max_selector, help_heading = SITE)]
    #[arg(value_parser = whole::<u32>(1..=u32::MAX.into()))]
    max_selector: u32,

    /// What a page shows
    #[arg(long, value_name = "NAME", default_value_t, help_heading = PAGES)]
    #[arg(value_parser = Keyword { all: View::ALL, name: View::name })]
    view: View,

    /// The most cells that a page draws, or `full`
    #[arg(long, value_name = "WxH", default_value = "16x10", help_heading = PAGES, value_parser = unless::<Size>(&["full"]))]
    window: Optional<Size>,

    /// Draw the way from the start
    #[arg(long, help_heading = PAGES)]
    trail: bool,

    /// How far a link goes: one cell, or to the next fork
    #[arg(long, value_name = "NAME", default_value_t, help_heading = PAGES)]
    #[arg(value_parser = Keyword { all: Stride::ALL, name: Stride::name })]
    stride: Stride,

    /// The name at the top of each page [default: The Warren]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PAGES)]
    title: Option<String>,

    /// Text or art for the top of the start page
    #[arg(long, value_name = "FILE", help_heading = PAGES, value_parser = path())]
    banner: Option<PathBuf>,

    /// Words for the exit's page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PAGES)]
    win_text: Option<String>,

    /// Link each page back to this menu of your hole
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    home: Option<Selector>,

    /// Put the moves and the solved map in the FAQ
    #[arg(long, help_heading = PAGES)]
    spoiler: bool,

    /// Refuse a site of more files plus directories than this
    #[arg(long, value_name = "N", help_heading = WRITING, value_parser = whole::<u64>(0..=u64::MAX))]
    max_files: Option<u64>,

    /// Report the figures, and write nothing
    #[arg(long, help_heading = WRITING)]
    dry_run: bool,

    /// Move aside what is in the way; nothing foreign is deleted
    #[arg(long, help_heading = WRITING)]
    force: bool,

    /// Do not walk the new site before publishing it
    #[arg(long, help_heading = WRITING)]
    no_verify: bool,

    /// Print the report as JSON
    #[arg(long, help_heading = WRITING)]
    pub(in crate::cli) json: bool,
}

impl SiteArgs {
    pub(in crate::cli) fn options(&self) -> anyhow::Result<Options> {
        self.question_base();
        let mut options = Options::default();
        options.base = self.base.clone();
        options.dialect = self.dialect;
        options.host.clone_from(&self.host);
        options.port = self.port;
        options.max_selector = self.max_selector;
        options.view = self.view;
        options.window = self.window.0;
        options.trail = self.trail;
        options.stride = self.stride;
        options.title.clone_from(&self.title);
        options.banner =
            self.banner.as_deref().map(|path| text_file::read(path, Kind::Banner)).transpose()?;
        options.win_text.clone_from(&self.win_text);
        options.home.clone_from(&self.home);
        options.spoiler = self.spoiler;
        options.max_files = self.max_files;
        options.dry_run = self.dry_run;
        options.force = self.force;
        options.verify = !self.no_verify;
        Ok(options)
    }

    /// A site with the wrong base verifies on disk, and then every link of it is broken.
    fn question_base(&self) {
        let base = Path::new(self.base.as_str());
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let is_in_a_tilde = self.out.components().any(|name| name.as_os_str() == "public_gopher");
        if home.is_some_and(|home| base.starts_with(home)) {
            console::warn(format_args!(
                "--base is a selector, and {} is a directory: did the shell expand a ~? Write '/~USER/maze'",
                self.base
            ));
        } else if is_in_a_tilde && self.base == Selector::default() {
            console::warn(
                "public_gopher is usually served as /~USER, and these links start at /: add --base '/~USER/maze'",
            );
        }
    }
}
