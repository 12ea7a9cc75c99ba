//! Takes a terminal's escape sequences out of text, as toilet, lolcat and ANSI art have them.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

pub(super) const ESCAPE: char = '\u{1b}';
/// Far wider than any art, so that a short sequence cannot ask for a huge line.
const LONGEST_SKIP: u16 = 255;

/// What a terminal would show of one line, without its colours. A sequence that is never closed
/// costs only the rest of that line.
pub(super) fn strip(line: &str) -> String {
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut shown = Shown(String::new());
    for byte in line.bytes() {
        parser.advance(&mut shown, byte);
    }
    shown.0
}

struct Shown(String);

impl Perform for Shown {
    fn print(&mut self, character: char) {
        self.0.push(character);
    }

    fn execute(&mut self, control: u8) {
        self.0.push(char::from(control));
    }

    /// ANSI art draws its spaces by moving the cursor forward.
    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        if action == b'C' {
            let columns = parameters.iter().flatten().next().copied().unwrap_or(1);
            self.0.push_str(&" ".repeat(columns.clamp(1, LONGEST_SKIP).into()));
        }
    }
}
