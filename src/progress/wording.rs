//! What each note says.

use std::fmt;

use super::Note;
use crate::words::{PAGE_WIDTH, count};

impl fmt::Display for Note {
    #[expect(clippy::too_many_lines, reason = "it is a table, with an arm for each note")]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooWide { option, columns } => {
                write!(f, "{option} makes lines {columns} columns wide; some clients show only {PAGE_WIDTH}")?;
                if *columns > 1000 { f.write_str(", and gophernicus breaks lines past 1,000") } else { Ok(()) }
            }
            Self::NotAscii(option) => {
                write!(f, "{option} is not ASCII, and some clients garble other characters")
            }
            Self::ControlCharacters(option) => write!(f, "control characters in {option} became spaces"),
            Self::LongSelector(bytes) => write!(
                f,
                "the longest selector has {bytes} bytes; mototli stops at 254, Gophor at 253, Motsognir at 512 and \
                 gophernicus near 990"
            ),
            Self::DotName(option) => write!(
                f,
                "{option} has a name that begins with a dot, which gophernicus does not serve: choose another"
            ),
            Self::Waiting(path) => write!(f, "waiting for another build in {}", path.display()),
            Self::SwapCompleted(path) => {
                write!(f, "completed a build in {} that was cut short", path.display())
            }
            Self::MovedAside { from, to } => write!(f, "moved {} aside to {}", from.display(), to.display()),
            Self::WouldMoveAside(path) => write!(f, "would move {} aside", path.display()),
            Self::StageLeft(path) => write!(f, "could not remove {}; it is no part of the site", path.display()),
            Self::PrivateDirectory(path) => write!(
                f,
                "a daemon may refuse {0} for its mode; to serve it in place, run chmod 755 {0}",
                path.display()
            ),
            Self::DayKept(path) => {
                write!(f, "kept an expired day, because Warren did not write {}", path.display())
            }
            Self::DayDamaged(path) => write!(f, "{} is damaged: remove it, and run daily with that --date again", path.display()),
            Self::Edited(path) => write!(f, "{} was edited by hand, so a build here will need --force", path.display()),
            Self::ShortSecret => f.write_str(
                "the secret has under 16 characters, so one day's maze could give it away to a guesser",
            ),
            Self::ManyRequests(requests) => write!(
                f,
                "this takes {requests} requests; after 4,096, gophernicus slows an address by a second \
                 a request, and by one more for each further 4,096, unless it runs with -nm"
            ),
            Self::EscapesRemoved(setting) => write!(
                f,
                "the escape sequences in {setting}, such as colours, were taken out: a page is plain text"
            ),
            Self::OnlyForGopher(setting) => {
                write!(f, "{setting} is left out: only Gopher's links name a server")
            }
            Self::WordsWithoutPage { level, x, y } => write!(
                f,
                "the words of room {x},{y} in level {level} are left out: no move ends in that cell, so it has no page"
            ),
            Self::SpareFinds { level, finds, dead_ends } => write!(
                f,
                "level {level} has more finds ({finds}) than dead ends ({dead_ends}), so the last are left out"
            ),
            Self::CodeSpoilt => f.write_str(
                "--spoiler prints the way to the page with the finish code, so the code proves nothing",
            ),
            Self::Retitled(path) => write!(f, "{} has another title than the other pages", path.display()),
            Self::WordsChanged(path) => write!(
                f,
                "{} plays, but is not byte for byte as it was built: some page was edited",
                path.display()
            ),
            Self::NoLock(path) => write!(
                f,
                "cannot lock {}, since its filesystem has no locks: run only one build there at a time",
                path.display()
            ),
            Self::PageKept { from, to } => write!(
                f,
                "{} was edited, and is replaced; a private copy is kept as {}",
                from.display(),
                to.display()
            ),
            Self::RoomsKept(path) => write!(
                f,
                "some old page was edited or removed, so the old rooms are kept aside in {}, which is private",
                path.display()
            ),
            Self::SettingChanged { path, setting, old, new } => write!(
                f,
                "this build changes the {} of {} from {old} to {new}; to keep it, give {setting} {old}",
                setting.name(),
                path.display()
            ),
            Self::OtherMaze(path) => write!(
                f,
                "this build changes the maze in {}, or its rooms' addresses, so bookmarks into the old one will break",
                path.display()
            ),
            Self::ForksWouldHelp => f.write_str("with --stride fork, the site would need far fewer files"),
            Self::DaysFound { path, days } => write!(
                f,
                "{} had no marker of its own; took back the {} that it holds",
                path.display(),
                count(*days as u64, "day")
            ),
            Self::DayLeftOut(path) => write!(
                f,
                "{} is left out of the index, since it was not built for this archive's base and dialect",
                path.display()
            ),
            Self::OtherHost(host) => write!(
                f,
                "the pages link to the host {host}, which was not visited: players must be able to reach it"
            ),
        }
    }
}
