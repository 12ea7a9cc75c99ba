//! Mazes as a static site: writing it, checking it, previewing it, and a daily archive of them.
//!
//! [`Site`] writes one, [`Walker`] proves that one is whole, [`Preview`] serves one, [`Daily`] keeps
//! an archive, [`upload`] sends either to a server, and [`clean`] takes either down.

mod assemble;
mod build;
mod changes;
mod clean;
mod content;
mod daily;
mod home;
mod layout;
mod level;
mod operator_text;
mod options;
mod page_writer;
mod pages;
mod payload;
mod preview;
mod publish;
mod record;
mod story;
mod survey;
mod upload;
mod url;
mod warnings;

pub use self::assemble::Site;
pub use self::build::Report;
pub use self::clean::{Cleaned, clean};
pub use self::daily::{Daily, DailyReport, Day, Listing, NewDay, On, Replay, Solution, Until};
pub use self::home::{Home, HomeError};
pub use self::level::{FinishCode, Level};
pub use self::options::{Options, WindowSize};
pub use self::preview::{Preview, WebPreview};
pub use self::publish::Outcome;
pub use self::record::{Answers, Record};
pub use self::upload::{Remote, RemoteError, UploadReport, rsync_options, upload};
pub use self::url::{ArchiveUrl, ArchiveUrlError};
pub use crate::draw::Style;
pub use crate::error::{Error, Fault, Obstacle, OutputError};
pub use crate::page::{Dialect, Stride, View};
pub use crate::progress::{Note, Phase, Progress};
pub use crate::walk::{Verdict, Walker};
