//! Turns a file that an option names into text, and says how to convert one that is not.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use warren::Setting;

use super::console::{command_line, plain_path};
use super::failure::{BadInput, bad_option};

/// It ends a DOS file.
pub(super) const CTRL_Z: char = '\u{1a}';

/// What messages call the file that a setting names.
pub(super) fn noun(setting: Setting) -> &'static str {
    setting.name().trim_end_matches("-file")
}

pub(super) fn read_bytes(path: &Path, setting: Setting) -> anyhow::Result<Vec<u8>> {
    // The largest maze takes 75 MB as a corridor: a digit, a line end and a move for each cell.
    let most_mib: u64 = if matches!(setting, Setting::Maze | Setting::Mask) { 128 } else { 1 };
    let (limit, noun, name) = (most_mib << 20, noun(setting), path.display());
    let mut bytes = Vec::new();
    let message =
        match File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
            Ok(length) if length as u64 <= limit => return Ok(bytes),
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

/// A file in UTF-8, or in what its byte-order mark says. Bytes that are not valid matter only where
/// they would be used, so each reader has to [`check`](Self::check) what it takes.
#[derive(Debug)]
pub(super) struct TextFile {
    pub(super) path: PathBuf,
    /// With LF line ends, and U+FFFD for what was not valid.
    pub(super) text: String,
    pub(super) is_valid: bool,
    /// The encoding that its byte-order mark names.
    marked: Option<&'static Encoding>,
}

impl TextFile {
    pub(super) fn decode(bytes: &[u8], path: &Path) -> Self {
        let (text, _, has_errors) = UTF_8.decode(bytes);
        Self {
            path: path.to_owned(),
            text: text.trim_end_matches(CTRL_Z).replace("\r\n", "\n").replace('\r', "\n"),
            is_valid: !has_errors,
            marked: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
        }
    }

    fn is_spoilt(&self, text: &str) -> bool {
        !self.is_valid && text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Refuses a part of the text, which begins on line `from`, if it had bytes that are not valid.
    /// The error names their line and the fix.
    pub(super) fn check(&self, used: &str, from: usize) -> Result<(), BadInput> {
        if !self.is_spoilt(used) {
            return Ok(());
        }
        let skipped = self.text.lines().skip(from - 1).position(|line| self.is_spoilt(line));
        let line = from + skipped.unwrap_or(0);
        let problem = if self.marked.is_some_and(|marked| marked != UTF_8) {
            "is not valid UTF-16: type it again".to_owned()
        } else {
            format!(
                "is not UTF-8. If it is Latin-1, this command converts it; if not, name its encoding \
                 instead of windows-1252, such as iso-8859-2, or cp437 for DOS art:\n  {}",
                self.conversion("windows-1252", self.has_utf8().then_some(line))
            )
        };
        let message = format!("{}:{line}: this line {problem}", self.path.display());
        Err(BadInput { setting: None, message })
    }

    /// Whether converting the whole file would spoil some of it, such as a seed.
    fn has_utf8(&self) -> bool {
        let is_utf8 = |line: &str| !line.is_ascii() && !self.is_spoilt(line);
        self.marked.is_some() || self.text.lines().any(is_utf8)
    }

    /// A shell command that converts the file, or only one line of it. The copy keeps a private
    /// file's mode, and a failure leaves the file as it is.
    pub(super) fn conversion(&self, encoding: &str, only_line: Option<usize>) -> String {
        let name = plain_path(&self.path);
        let (file, copy) = (command_line([&name]), command_line([format!("{name}.utf8")]));
        let iconv = format!("iconv -f {encoding} -t utf-8");
        let convert = match only_line {
            None => format!("{iconv} {file}"),
            Some(line) => {
                let past_the_mark =
                    if line == 1 && self.marked.is_some() { " | tail -c +4" } else { "" };
                format!(
                    "(sed '{line},$d' {file} && sed -n {line}p {file}{past_the_mark} | {iconv} && sed 1,{line}d {file})"
                )
            }
        };
        format!("cp -p {file} {copy} && {convert} > {copy} && mv {copy} {file}")
    }
}
