//! Mazes that are read from a PNG: other programs' blocks, and Warren's own pictures.

use png::{ColorType, Transformations};
use proptest::prelude::*;
use proptest::sample::select;
use warren::draw::{Paper, Picture};
use warren::internal::Drawn;
use warren::maze::Direction::{North, West};
use warren::maze::{Algorithm, Cell, Difficulty, Maze, ReadError, Recipe};
use warren::puzzle::{Board, Plan, Rules};

use crate::oracle::recipe;
use crate::seeded;

const GAPS: &str = "#.#####\n#...#.#\n###.#.#\n#.....#\n#.#####\n#.....#\n#####.#";
const ENDS: &str = "#######\n#E..#S#\n###.#.#\n#.....#\n#######";
const CAVE: &str = "########\n#S..##.#\n##.#E..#\n##...#.#\n#..#...#\n########";

fn encode([width, height]: [usize; 2], rgb: &[u8], chunks: &[(String, String)]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    for (keyword, text) in chunks {
        encoder.add_text_chunk(keyword.clone(), text.clone()).unwrap();
    }
    encoder.write_header().unwrap().write_image_data(rgb).unwrap();
    file
}

/// A picture in which the characters of `text` have these widths and these heights in turn.
pub(super) fn png(text: &str, [widths, heights]: [&[usize]; 2]) -> Vec<u8> {
    let (mut rgb, mut extent) = (Vec::new(), [0, 0]);
    for (line, &height) in text.lines().zip(heights.iter().cycle()) {
        let mut row = Vec::new();
        for (symbol, &width) in line.chars().zip(widths.iter().cycle()) {
            let colour: [u8; 3] = match symbol {
                '#' => [0, 0, 0],
                'S' => [0, 128, 0],
                'E' => [255, 0, 0],
                'b' => [0, 0, 200],
                _ => [255, 255, 255],
            };
            row.extend(colour.repeat(width));
        }
        extent = [row.len() / 3, extent[1] + height];
        rgb.extend(row.repeat(height));
    }
    encode(extent, &rgb, &[])
}

pub(super) fn read_png(file: &[u8], recipe: Recipe) -> Result<Maze, ReadError> {
    let plan = Plan::from(recipe);
    Ok(plan.adopt(Drawn::from_png(file, &plan)?)?.maze().clone())
}

fn read(file: &[u8]) -> Result<Maze, ReadError> {
    read_png(file, Recipe::default())
}

/// A picture as an editor might save it again, with its text chunks or without.
fn saved_again(file: &[u8], keeps_chunks: bool, edit: impl Fn(&mut [u8], usize)) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgb).unwrap();
    edit(&mut rgb, frame.line_size);
    let mut chunks = Vec::new();
    for chunk in reader.info().uncompressed_latin1_text.iter().filter(|_| keeps_chunks) {
        chunks.push((chunk.keyword.clone(), chunk.text.clone()));
    }
    encode([frame.width as usize, frame.height as usize], &rgb, &chunks)
}

/// These lengths, between two of another.
fn bordered(outer: usize, inner: &[usize], length: usize) -> Vec<usize> {
    let inner = inner.iter().copied().cycle().take(length - 2);
    [outer].into_iter().chain(inner).chain([outer]).collect()
}

#[test]
fn blocks_may_be_oblong_and_have_thin_walls_a_thin_border_or_a_margin() {
    for text in [GAPS, ENDS, CAVE] {
        let expected = Maze::from_text(text);
        let (width, height) = (text.find('\n').unwrap(), text.lines().count());
        let mut shapes = vec![
            [vec![1], vec![1]],
            [vec![10], vec![11]],
            [vec![4], vec![8]],
            [bordered(6, &[10], width), bordered(6, &[10], height)],
            [bordered(5, &[10], width), bordered(1, &[7], height)],
        ];
        if text != CAVE {
            shapes.push([vec![2, 15], vec![2, 15]]);
            shapes.push([bordered(3, &[9, 1], width), bordered(3, &[6, 2], height)]);
        }
        for [widths, heights] in shapes {
            assert_eq!(read(&png(text, [&widths, &heights])), expected, "{widths:?} {heights:?}");
        }
        let paper = ".".repeat(width + 2);
        let margin = format!("{paper}\n.{}.\n{paper}", text.replace('\n', ".\n."));
        assert_eq!(read(&png(&margin, [&[3], &[3]])), expected);
        assert_eq!(read(&png(&text.replace('#', "b"), [&[2], &[2]])), expected);
    }
    assert_eq!(read(&png(GAPS, [&[7, 7, 8], &[7, 7, 8]])), Err(ReadError::NoBlocks));
}

#[test]
fn light_walls_are_known_by_their_frame() {
    for text in [GAPS, ENDS] {
        let inverted = text.replace('#', " ").replace('.', "#");
        assert_eq!(read(&png(&inverted, [&[3], &[3]])), Maze::from_text(text));
    }
}

#[test]
fn a_colour_that_shows_no_end_is_floor_but_gives_way_to_no_corner() {
    let solved = "#E#####\n#EEE#.#\n###E#.#\n#EEE..#\n#E#####\n#EEEEE#\n#####E#";
    assert_eq!(read(&png(solved, [&[2], &[2]])), Maze::from_text(GAPS));
    for text in [
        ENDS.replace('S', "b"),
        ENDS.replace(['S', 'E'], "b"),
        ENDS.replace('S', "."),
        ENDS.replace('S', "E"),
        ENDS.replace(['S', '.'], "E").replacen('E', ".", 8),
        GAPS.replace("#...#", "#b.b#"),
    ] {
        let file = png(&text, [&[2], &[2]]);
        assert!(read(&file).unwrap_err().to_string().contains("green for the entry"), "{text}");
        let mut recipe = Recipe::default();
        (recipe.entry, recipe.exit) = (Some(Cell::new(0, 0)), Some(Cell::new(2, 0)));
        assert!(read_png(&file, recipe).is_ok(), "{text}");
    }
}

#[test]
fn a_puzzles_picture_is_refused_with_its_text_chunk_or_without() {
    for (rules, keys, named) in
        [(Rules::Ice, 0, "ice"), (Rules::Chase, 0, "chase"), (Rules::Walk, 2, "walk, with 2 keys")]
    {
        let mut plan = Plan::from(Recipe::seeded("acorn"));
        (plan.rules, plan.keys, plan.maze.size) = (rules, keys, "6x5".parse().ok());
        let puzzle = plan.generate().unwrap();
        let picture = Picture::of(puzzle.board());
        let (bare, page) =
            (picture.to_png().unwrap(), picture.with_paper(Paper::A4).to_png().unwrap());
        for file in [&bare, &page] {
            assert!(read(file).unwrap_err().to_string().contains(&format!("(rules: {named})")));
        }
        let refusal = read(&saved_again(&bare, false, |_, _| {})).unwrap_err();
        assert!(refusal.to_string().contains("picture of a puzzle"), "{refusal}");
    }
}

#[test]
fn a_wall_that_is_painted_into_warrens_picture_is_read() {
    let ring = Maze::from_hex("93\nC6\n\n0,0\n1,1").unwrap();
    let file = Picture::of(Board::of(&ring)).to_png().unwrap();
    let painted = saved_again(&file, true, |rgb, line| {
        for y in 100..200 {
            rgb[y * line..][3 * 190..3 * 210].fill(0);
        }
    });
    assert_eq!(read(&painted), Maze::from_text("BB\nC6\n\n0,0\n1,1"));
}

/// A picture this large is painted in several bands, and each row of cells must come out alike.
#[test]
fn a_large_picture_has_no_seam() {
    let maze = recipe("1200x1200", 1, Algorithm::Prim, Difficulty::Raw).generate().unwrap();
    let file = Picture::of(Board::of(&maze)).to_png().unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; decoder.output_buffer_size().unwrap()];
    let row_bytes = decoder.next_frame(&mut bytes).unwrap().line_size;
    assert!(bytes.len() > 2 * (8 << 20));
    let is_inked = |x: u32, y: u32| {
        let byte = bytes[y as usize * row_bytes + x as usize / 2];
        byte & [0xF0, 0x0F][x as usize % 2] != 0
    };
    for cell in maze.size().cells() {
        // A cell has five pixels a side, and its north and west walls lie just before them.
        let (left, top) = (5 * cell.x + 5, 5 * cell.y + 5);
        let [north, west] = [North, West].map(|side| !maze.grid().is_open(cell, side));
        for along in 0..4 {
            assert_eq!(is_inked(left + along, top - 1), north, "{cell}");
            assert_eq!(is_inked(left - 1, top + along), west, "{cell}");
        }
    }
}

#[test]
fn warrens_picture_reads_back_with_the_fewest_pixels_a_cell_and_with_too_many_for_any_other() {
    for (size, paper) in
        [("410x3", Some(Paper::Letter)), ("620x2", Some(Paper::A4)), ("50x50", None)]
    {
        let maze = recipe(size, 1, Algorithm::Prim, Difficulty::Raw).generate().unwrap();
        let mut picture = Picture::of(Board::of(&maze)).with_route(Some(&maze.solve()));
        if let Some(paper) = paper {
            picture = picture.with_paper(paper);
        }
        assert_eq!(read(&picture.to_png().unwrap()), Ok(maze), "{size}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn warrens_picture_reads_back_equal_or_is_refused_but_is_never_another_maze(
        (width, height) in (1..7_u32, 2..6_u32),
        (seed, loops) in (any::<u32>(), select(&[0, 60][..])),
        (is_masked, has_route, has_openings, has_title) in any::<(bool, bool, bool, bool)>(),
        paper in prop::option::weighted(0.05, select(Paper::ALL)),
    ) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, Algorithm::Wilson, Difficulty::Raw);
        (recipe.loops, recipe.ends) = (loops, "longest".parse().ok());
        if is_masked && width > 2 && height > 2 {
            recipe.mask = "#..\n..#\n#..".parse().ok();
        }
        let maze = recipe.generate()?;
        let route = has_route.then(|| maze.solve());
        let mut picture = Picture::of(Board::of(&maze)).with_route(route.as_ref());
        if has_openings {
            picture = picture.with_openings();
        }
        if has_title {
            picture = picture.with_title("The Cellar")?;
        }
        if let Some(paper) = paper {
            picture = picture.with_paper(paper);
        }
        let file = picture.to_png()?;
        match read(&file) {
            Ok(read) => prop_assert_eq!(&read, &maze),
            Err(error) => prop_assert!(recipe.mask.is_some() && error.to_string().contains("--openings")),
        }
        if let Ok(read) = read(&saved_again(&file, false, |_, _| {})) {
            prop_assert_eq!(read, maze);
        }
    }
}
