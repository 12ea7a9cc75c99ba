//! Reads an exported PNG back.

use crate::common::Sandbox;

/// The red of each pixel of a PNG, which is enough to tell its inks apart.
pub(super) struct Reds {
    pub(super) width: usize,
    pub(super) values: Vec<u8>,
}

impl Reds {
    pub(super) fn export(sandbox: &Sandbox, options: &str) -> Self {
        sandbox.run(&format!("export {options} -o maze.png")).succeeds();
        let file = std::fs::read(sandbox.path("maze.png")).unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;
        Self { width, values: pixels.into_iter().step_by(3).collect() }
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.values.len() / self.width)
    }

    pub(super) fn ink(&self, x: usize, y: usize) -> char {
        match self.values[y * self.width + x] {
            0xff => ' ',
            0x1b => '+',
            0x55 => '#',
            0xf2 => '.',
            0x1f => 's',
            0xb3 => 't',
            0xfa => 'k',
            0x2f => 'D',
            0xc2 => 'F',
            0xc8 => ':',
            red => panic!("red {red} at {x},{y}"),
        }
    }

    /// A sample every half cell, where a cell is 100 pixels.
    pub(super) fn samples(&self) -> Vec<String> {
        let (width, height) = self.size();
        let row = |y| (1..width / 50).map(|x| self.ink(x * 50, y * 50)).collect();
        (2..height / 50 - 1).map(row).collect()
    }

    /// The first and the last column, and the first and the last row, that hold any ink.
    pub(super) fn inked(&self) -> [usize; 4] {
        let inked = || self.values.iter().zip(0..).filter(|(red, _)| **red != 0xff);
        let columns = || inked().map(|(_, place)| place % self.width);
        let rows = || inked().map(|(_, place)| place / self.width);
        [columns().min(), columns().max(), rows().min(), rows().max()].map(Option::unwrap)
    }
}
