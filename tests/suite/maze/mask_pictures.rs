//! Masks that are read from a PNG.

use png::{BitDepth, ColorType};
use proptest::prelude::*;
use proptest::sample::Index;
use warren::maze::{Deviation, Difficulty, Mask, Maze, ReadError, Recipe};

use super::shapes::solids;
use crate::oracle::assert_valid;
use crate::seeded;

const SHAPE: &str = "##...##.\n#.......\n...#....\n#.....##\n";

/// A PNG with these bytes for each `#` and each `.` of a shape.
pub(super) fn picture(
    shape: &str,
    colour: ColorType,
    depth: BitDepth,
    [dark, light]: [&[u8]; 2],
) -> Vec<u8> {
    let (width, height) = (shape.find('\n').unwrap(), shape.lines().count());
    let mut pixels = Vec::new();
    for symbol in shape.lines().flat_map(str::chars) {
        pixels.extend(if symbol == '#' { dark } else { light });
    }
    if depth == BitDepth::One {
        let pack = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit);
        pixels = pixels.chunks(8).map(pack).collect();
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        // Black, white, and black that is transparent.
        encoder.set_palette(&[0, 0, 0, 255, 255, 255, 0, 0, 0][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn grey(shape: &str) -> Vec<u8> {
    picture(shape, ColorType::Grayscale, BitDepth::Eight, [&[0], &[255]])
}

fn carve(mask: Mask, size: Option<&str>) -> Maze {
    let mut recipe = Recipe::seeded("acorn");
    (recipe.mask, recipe.size) = (Some(mask), size.map(|size| size.parse().unwrap()));
    recipe.difficulty = Some(Difficulty::Raw);
    recipe.generate().unwrap()
}

#[test]
fn every_colour_type_gives_the_maze_of_the_text_mask() {
    let kinds: [(_, _, [&[u8]; 2]); 9] = [
        (ColorType::Grayscale, BitDepth::One, [&[0], &[1]]),
        (ColorType::Grayscale, BitDepth::Eight, [&[127], &[128]]),
        (ColorType::Grayscale, BitDepth::Sixteen, [&[0x20, 0xff], &[0xe0, 0]]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, [&[0, 200], &[0, 60]]),
        (ColorType::Rgb, BitDepth::Eight, [&[255, 0, 0], &[255, 255, 0]]),
        (ColorType::Rgba, BitDepth::Eight, [&[0, 0, 255, 255], &[0, 0, 0, 0]]),
        (ColorType::Rgba, BitDepth::Sixteen, [&[0, 0, 0, 0, 0, 0, 255, 255], &[255; 8]]),
        (ColorType::Indexed, BitDepth::One, [&[0], &[1]]),
        (ColorType::Indexed, BitDepth::Eight, [&[0], &[2]]),
    ];
    let expected = carve(SHAPE.parse().unwrap(), None);
    for (colour, depth, inks) in kinds {
        let maze = carve(Mask::from_png(&picture(SHAPE, colour, depth, inks)).unwrap(), None);
        assert_eq!((&maze, maze.notes()), (&expected, &[][..]), "{colour:?} {depth:?}");
    }
}

#[test]
fn a_picture_scales_up_as_text_does_and_down_by_most_of_its_pixels() {
    let mask = Mask::from_png(&grey(SHAPE)).unwrap();
    assert_eq!(carve(mask, Some("19x9")), carve(SHAPE.parse().unwrap(), Some("19x9")));
    let specked = Mask::from_png(&grey("#.#...\n##....\n....##\n.#..##\n")).unwrap();
    assert_eq!(solids(&carve(specked, Some("3x2"))), "#..\n..#\n");
}

#[test]
fn the_largest_piece_is_kept_with_a_note() {
    let maze = carve(Mask::from_png(&grey(".#.....\n##.###.\n...#.#.\n...###.\n")).unwrap(), None);
    assert_eq!(solids(&maze), "##.....\n##.###.\n...###.\n...###.\n");
    assert!(matches!(maze.notes(), [Deviation::PiecesFilled { cells: 2, .. }]));
    assert_eq!(assert_valid(&maze), 0);
}

#[test]
fn a_picture_that_will_not_do_is_refused() {
    assert_eq!(Mask::from_png(&grey("##\n##\n")), Err(ReadError::DarkPicture));
    let whole = grey(SHAPE);
    assert!(matches!(Mask::from_png(&whole[..50]), Err(ReadError::BrokenPicture { .. })));

    // It has no pixels at all, so only its header can have been read.
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 60_000, 50_000).write_header().unwrap());
    assert!(matches!(Mask::from_png(&header), Err(ReadError::TooManyPixels { width: 60_000, .. })));
}

#[test]
fn a_palette_is_read_if_it_is_up_to_256_whole_colours_and_refused_if_not() {
    for bytes in (1..=9).chain(765..=774) {
        for transparent in [0, 1, 300] {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 2, 2);
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(vec![255; bytes]);
            if transparent > 0 {
                encoder.set_trns(vec![255; transparent]);
            }
            encoder.write_header().unwrap().write_image_data(&[0, 0, 0, 255]).unwrap();
            let is_refused = matches!(Mask::from_png(&file), Err(ReadError::BrokenPicture { .. }));
            assert_eq!(is_refused, bytes % 3 != 0 || bytes > 768, "{bytes} {transparent}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_picture_at_any_size_is_refused_or_carved(
        shape in "([#.]{6}\n){1,6}",
        (width, height) in (1..9_u32, 1..9_u32),
        damage in prop::option::weighted(0.2, any::<(Index, u8)>()),
    ) {
        let mut file = grey(&shape);
        if let Some((at, byte)) = damage {
            *at.get_mut(&mut file) = byte;
        }
        let mut recipe = Recipe::seeded("acorn");
        recipe.size = format!("{width}x{height}").parse().ok();
        recipe.mask = Mask::from_png(&file).ok();
        match recipe.generate() {
            Ok(maze) => prop_assert_eq!(assert_valid(&maze), 0),
            Err(error) => prop_assert!(error.to_string().contains("two"), "{error}"),
        }
    }
}
