//! Reads a text file however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::failure::BadFile;

/// What a file is for, which sets how large it may be.
#[derive(Debug, Clone, Copy)]
pub(super) enum Kind {
    Config,
    Mask,
    Maze,
    Banner,
    Secret,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Mask => "mask",
            Self::Maze => "maze",
            Self::Banner => "banner",
            Self::Secret => "secret",
        }
    }

    /// The largest maze takes 75 MB as a corridor: a digit, a line end and a move for each cell.
    fn most_mib(self) -> u64 {
        match self {
            Self::Config | Self::Banner | Self::Secret => 1,
            Self::Mask | Self::Maze => 128,
        }
    }
}

/// The file's text, with LF line ends.
pub(super) fn read(path: &Path, kind: Kind) -> anyhow::Result<String> {
    let (name, limit) = (kind.name(), kind.most_mib() << 20);
    let bad = |message| BadFile { option: name, message }.into();
    let fix = match kind {
        Kind::Secret => "check its path, or make one as `warren daily --help` shows",
        _ => "check its path",
    };
    let mut bytes = Vec::new();
    if let Err(error) =
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    {
        return Err(bad(format!("cannot read the {name} file {}: {error}; {fix}", path.display())));
    }
    if bytes.len() as u64 > limit {
        let most = kind.most_mib();
        return Err(bad(format!(
            "{} is over {most} MiB, the limit for a {name} file; is it the right file?",
            path.display()
        )));
    }
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes)
        .map_or((unmarked_utf16(bytes), 0), |(found, mark)| (Some(found), mark));
    let body = &bytes[mark..];
    let text = match encoding.filter(|encoding| !encoding.is_ascii_compatible()) {
        Some(utf16) => utf16.decode_without_bom_handling(body).0.into_owned(),
        // Line by line, so that one Latin-1 comment does not change how a UTF-8 seed reads.
        None => body
            .split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
            .map(|line| {
                std::str::from_utf8(line)
                    .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
            })
            .collect(),
    };
    // Ctrl-Z ends a DOS file.
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Mostly ASCII text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let mostly_zero = |first: usize| {
        bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len() / 4
    };
    [(UTF_16LE, 1), (UTF_16BE, 0)]
        .into_iter()
        .find(|&(_, first)| mostly_zero(first))
        .map(|(encoding, _)| encoding)
}
