//! Turns a file that an option names into text, and says how to convert one that is not.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use warren::Setting;

use super::console::{command_line, plain_path};
use super::failure::{BadInput, bad_option};

/// Marks the end of a DOS file.
const CTRL_Z: char = '\u{1a}';

/// The largest maze takes 75 MB as a corridor: a digit, a line end and a move for each cell.
pub(super) const MOST_MAZE_MIB: u64 = 128;
/// The limit for every other input.
pub(super) const MOST_TEXT_MIB: u64 = 1;

/// What messages call the file that a setting names.
pub(super) fn noun(setting: Setting) -> &'static str {
    setting.name().trim_end_matches("-file")
}

pub(super) fn read_bytes(path: &Path, setting: Setting) -> anyhow::Result<Vec<u8>> {
    let is_maze = matches!(setting, Setting::Maze | Setting::Mask);
    let most_mib = if is_maze { MOST_MAZE_MIB } else { MOST_TEXT_MIB };
    let (noun, name) = (noun(setting), path.display());
    let message = match read_start(path, (most_mib << 20) + 1) {
        Ok(bytes) if bytes.len() as u64 <= most_mib << 20 => return Ok(bytes),
        Ok(_) => format!(
            "{name} is over {most_mib} MiB, the limit for a {noun} file; is it the right file?"
        ),
        Err(error) if setting == Setting::SecretFile => format!(
            "cannot read the secret file {name}: {error}; check its path, or make one as \
             `warren daily --help` shows"
        ),
        Err(error) => format!("cannot read the {noun} file {name}: {error}; check its path"),
    };
    Err(bad_option(setting, message))
}

/// Reads no more than so many bytes, since the file may be huge, or endless like `/dev/zero`.
pub(super) fn read_start(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// A file in UTF-8, or in what its byte-order mark says. Bytes that are not text matter only where
/// they would be used, so each reader has to [`check`](Self::check) what it takes.
#[derive(Debug)]
pub(super) struct TextFile {
    pub(super) path: PathBuf,
    /// With LF line ends, and U+FFFD for each flaw.
    pub(super) text: String,
    flaw: Option<Flaw>,
}

#[derive(Debug)]
enum Flaw {
    ZeroBytes,
    BrokenUtf16,
    NotUtf8 {
        /// The bytes to convert, or `None` for the whole file.
        bytes: Option<Range<usize>>,
        /// The likeliest encoding for this kind of file.
        encoding: &'static str,
    },
}

impl TextFile {
    pub(super) fn decode(bytes: &[u8], path: &Path, setting: Setting) -> Self {
        let (text, encoding, has_errors) = UTF_8.decode(bytes);
        let mut text = text.trim_end_matches(CTRL_Z);
        // ANSI art often has a SAUCE record, with its author and title, after the Ctrl-Z.
        if matches!(setting, Setting::Banner | Setting::Maze) {
            text = text.split(CTRL_Z).next().unwrap_or(text);
        }
        let flaw = if text.contains('\0') {
            Some(Flaw::ZeroBytes)
        } else if !has_errors {
            None
        } else if encoding != UTF_8 {
            Some(Flaw::BrokenUtf16)
        } else {
            let encoding = if setting == Setting::Banner { "cp437" } else { "windows-1252" };
            Some(Flaw::NotUtf8 { bytes: first_stretch(bytes), encoding })
        };
        Self { path: path.to_owned(), text: tidied(text), flaw }
    }

    pub(super) fn is_all_text(&self) -> bool {
        self.flaw.is_none()
    }

    /// Refuses a part of the text, which begins on line `from`, if it has a flaw. The error names the
    /// line and the fix.
    pub(super) fn check(&self, used: &str, from: usize) -> Result<(), BadInput> {
        let problem = match &self.flaw {
            None => return Ok(()),
            Some(_) if !is_flawed(used) => return Ok(()),
            Some(Flaw::ZeroBytes) => {
                "has a zero byte, which no text has: remove it; or if the file is UTF-16 with no \
                 byte-order mark, convert it with `iconv -f utf-16le -t utf-8`"
                    .to_owned()
            }
            Some(Flaw::BrokenUtf16) => "is not valid UTF-16: type it again".to_owned(),
            Some(Flaw::NotUtf8 { bytes, encoding }) => {
                match self.conversion(bytes.as_ref(), encoding) {
                    Some(command) => format!(
                        "is not UTF-8. This command converts the file, and keeps the old one beside it. \
                     If its encoding is not {encoding}, name the right one, such as latin1, \
                     iso-8859-2 or koi8-r:\n  {command}"
                    ),
                    None => format!("is not UTF-8: pass it through `iconv -f {encoding} -t utf-8`"),
                }
            }
        };
        let line = from + self.text.lines().skip(from - 1).position(is_flawed).unwrap_or(0);
        let message = format!("{}:{line}: this line {problem}", self.path.display());
        Err(BadInput { setting: None, message })
    }

    /// A shell command that converts the file in place. There is none for a pipe, or for anything else
    /// that is not known to be a plain file.
    fn conversion(&self, bytes: Option<&Range<usize>>, encoding: &str) -> Option<String> {
        let path =
            if self.path.is_symlink() { self.path.canonicalize().ok()? } else { self.path.clone() };
        if !path.is_file() {
            return None;
        }
        let [file, new, old] =
            ["", ".utf8", ".not-utf8"].map(|end| command_line([plain_path(&path) + end]));
        let iconv = format!("iconv -f {encoding} -t utf-8");
        let take = |count: usize| format!("dd bs=1 count={count} 2>/dev/null");
        let convert = match bytes {
            None => format!("{iconv} {file}"),
            // To some systems' dd, a count of 0 means all.
            Some(Range { start: 0, end }) => format!("({} | {iconv} && cat) < {file}", take(*end)),
            Some(Range { start, end }) => {
                format!("({}; {} | {iconv} && cat) < {file}", take(*start), take(end - start))
            }
        };
        // The file may hold a seed, so the new one is private.
        Some(format!("(umask 077; {convert} > {new}) && mv {file} {old} && mv {new} {file}"))
    }
}

fn is_flawed(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// With LF line ends, and U+FFFD for each zero byte. Flaws can make the largest file three times as
/// long, so it is copied just once, into the room that it needs.
fn tidied(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len() + 2 * text.matches('\0').count());
    let mut follows_return = false;
    for symbol in text.chars() {
        match symbol {
            '\n' if follows_return => {}
            '\r' => tidy.push('\n'),
            '\0' => tidy.push(char::REPLACEMENT_CHARACTER),
            _ => tidy.push(symbol),
        }
        follows_return = symbol == '\r';
    }
    tidy
}

/// The first run of lines that need converting, or `None` if that is the whole file. It leaves out
/// lines that are UTF-8 already: converting one would garble it, and it may hold the seed.
fn first_stretch(bytes: &[u8]) -> Option<Range<usize>> {
    let mut start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let (mut end, mut has_flaw) = (start, false);
    for line in bytes[start..].split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        if str::from_utf8(line).is_err() {
            has_flaw = true;
        } else if !line.is_ascii() && has_flaw {
            break;
        } else if !line.is_ascii() {
            start = end + line.len();
        }
        end += line.len();
    }
    (end - start < bytes.len()).then_some(start..end)
}
