//! Reads an exported PDF back. Its pages are not compressed; `make interop` has a real reader's view.

use std::collections::HashMap;

use crate::common::Sandbox;

/// Lengths are in points, from the page's left and top.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Sheet {
    pub(super) size: [f64; 2],
    pub(super) texts: Vec<Text>,
    /// The left, top, right and bottom of each rectangle, such as a wall.
    pub(super) boxes: Vec<[f64; 4]>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Text {
    pub(super) words: String,
    pub(super) size: f64,
    pub(super) left: f64,
    pub(super) baseline: f64,
}

impl Sheet {
    pub(super) fn export(sandbox: &Sandbox, options: &str) -> Vec<Self> {
        Self::all_in(&sandbox.run(&format!("export --format pdf {options}")).succeeds().stdout)
    }

    pub(super) fn all_in(pdf: &str) -> Vec<Self> {
        let letters = letters_by_code(pdf);
        pdf.split("/MediaBox [0 0 ").skip(1).map(|page| Self::read(page, &letters)).collect()
    }

    fn read(page: &str, letters: &HashMap<u16, char>) -> Self {
        let size = numbers(page.split_once(']').unwrap().0);
        let mut sheet = Self { size: [size[0], size[1]], texts: Vec::new(), boxes: Vec::new() };
        let (mut unit, mut origin, mut font_size, mut pen) = (0.0, [0.0; 2], 0.0, [0.0; 2]);
        for line in page.split_once("\nstream\n").unwrap().1.lines() {
            let Some((operands, operator)) = line.rsplit_once(' ') else { continue };
            let on_page = |x: f64, y: f64| [origin[0] + x * unit, origin[1] + y * unit];
            match (operator, &numbers(operands)[..]) {
                ("cm", &[scale, .., x, y]) => (unit, origin) = (scale, [x, size[1] - y]),
                ("Tf", &[units]) => font_size = units * unit,
                ("Tm", &[.., x, y]) => pen = on_page(x, y),
                ("re", &[x, y, width, height]) => {
                    let ([left, top], [right, bottom]) =
                        (on_page(x, y), on_page(x + width, y + height));
                    sheet.boxes.push([left, top, right, bottom]);
                }
                ("Tj", _) => {
                    let bytes = bytes_of(operands);
                    let codes = bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
                    let words = codes.map(|code| letters[&code]).collect();
                    sheet.texts.push(Text {
                        words,
                        size: font_size,
                        left: pen[0],
                        baseline: pen[1],
                    });
                }
                _ => {}
            }
        }
        sheet
    }

    /// Its lines of text, the numbers and letters in cells aside.
    pub(super) fn lines(&self) -> Vec<&str> {
        let all = self.texts.iter().map(|text| text.words.as_str());
        all.filter(|words| {
            words.contains(['.', ' ']) || words.matches(char::is_alphabetic).count() > 1
        })
        .collect()
    }

    pub(super) fn count(&self, start: &str) -> usize {
        self.lines().iter().filter(|line| line.starts_with(start)).count()
    }
}

fn numbers(operands: &str) -> Vec<f64> {
    operands.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// The font's table of what each code means.
fn letters_by_code(pdf: &str) -> HashMap<u16, char> {
    let mut letters = HashMap::new();
    for table in pdf.split("beginbfchar\n").skip(1) {
        for line in table.lines().take_while(|line| line.starts_with('<')) {
            let [code, letter] =
                [1..5, 8..12].map(|at| u16::from_str_radix(&line[at], 16).unwrap());
            letters.insert(code, char::from_u32(letter.into()).unwrap());
        }
    }
    letters
}

/// A string is `<in hex>`, or `(in ASCII with escapes)`.
fn bytes_of(string: &str) -> Vec<u8> {
    let mut rest = &string[1..string.len() - 1];
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let (byte, length) = match rest.as_bytes() {
            _ if string.starts_with('<') => (u8::from_str_radix(&rest[..2], 16).unwrap(), 2),
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            [b'\\', escaped, ..] => {
                let control = b"btn fr".iter().zip(8..).find(|(name, _)| *name == escaped);
                (control.map_or(*escaped, |(_, byte)| byte), 2)
            }
            plain => (plain[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}
