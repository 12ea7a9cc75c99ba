//! Booklets: their chapters, their sheets and their answers.

use std::collections::HashSet;

use warren::draw::{Booklet, PictureError};

use super::sheets::Sheet;
use crate::common::{Sandbox, solution};
use crate::snapshot;

const MM: f64 = 72.0 / 25.4;

const LEVELS: &str = r#"
    seed = "a secret"
    title = "The Cellar"
    [[level]]
    size = "5x4"
    intro = "Two (or three\\) paragraphs.\n\nThe second."
    [[level]]
    rules = "ice"
    [[level]]
    title = "Foxes"
    rules = "chase"
    difficulty = "easy"
    keys = 1
    count = 3
    intro = "A fox."
"#;

fn with_project(project: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", project);
    sandbox
}

fn pdf(sandbox: &Sandbox, options: &str) -> Vec<u8> {
    sandbox.run(&format!("export -o book.pdf {options}")).succeeds();
    std::fs::read(sandbox.path("book.pdf")).unwrap()
}

fn headings(sheets: &[Sheet]) -> Vec<&str> {
    sheets.iter().flat_map(Sheet::lines).filter(|line| line.starts_with("Puzzle ")).collect()
}

#[test]
fn so_many_puzzles_share_a_sheet_and_the_answers_follow_on_their_own() {
    let sandbox = Sandbox::new();
    for (per_page, expected) in [(1, &[1; 7][..]), (2, &[2, 2, 2, 1]), (4, &[4, 3]), (6, &[6, 1])] {
        let options = format!("--seed acorn --rules ice --count 7 --per-page {per_page}");
        let book = Sheet::export(&sandbox, &options);
        assert!(book.iter().all(|sheet| sheet.count("The floor is ice") == 1), "{book:?}");
        let [puzzles, answers] = ["Puzzle ", "Answer "]
            .map(|start| book.iter().map(|sheet| sheet.count(start)).collect::<Vec<_>>());
        assert_eq!(puzzles, [expected, &[0]].concat());
        assert_eq!(answers, [&vec![0; expected.len()], &[7][..]].concat());
        let unanswered = Sheet::export(&sandbox, &format!("{options} --no-answers"));
        assert_eq!(unanswered, book[..expected.len()]);
    }
}

#[test]
fn a_project_gives_a_cover_and_its_levels_in_chapters_with_a_warning() {
    let sandbox = with_project(LEVELS);
    let run = sandbox.run("export --format pdf --per-page 2").succeeds();
    let run = run.says("the answers give away the site of warren.toml: add --no-answers");
    let sheets = Sheet::all_in(&run.stdout);
    let texts: Vec<String> = sheets.iter().map(|sheet| sheet.lines().join("\n")).collect();
    snapshot("booklet_of_levels", &texts.join("\n\n"));

    let mut letters = String::new();
    for text in sheets.iter().flat_map(|sheet| &sheet.texts) {
        if text.words.chars().all(|letter| "NESWZ ".contains(letter)) {
            letters += &text.words.replace(' ', "");
        }
    }
    let site = sandbox.build("--dry-run");
    assert_eq!(
        letters,
        site["levels"].as_array().unwrap().iter().map(solution).collect::<String>()
    );

    let run = sandbox.run("export --no-answers -o book.pdf").succeeds();
    assert_eq!(run.stderr, "note: using warren.toml\n");
    assert_eq!(headings(&Sheet::export(&sandbox, "--count 2 --no-answers")).len(), 6);
    assert_eq!(headings(&Sheet::export(&sandbox, "--level 3 --no-answers")).len(), 3);
}

#[test]
fn only_a_book_with_a_title_and_several_sheets_has_a_cover() {
    let sandbox = Sandbox::new();
    for (options, first_lines) in [
        ("--title Friday", ["Friday", "1 puzzle"]),
        ("--title Friday --no-answers --count 2", ["Friday", "2 puzzles"]),
        ("--title Friday --no-answers --count 2 --per-page 2", ["Friday", "Find the way"]),
        ("--count 2", ["Find the way", "start"]),
    ] {
        let book = Sheet::export(&sandbox, &format!("--seed a {options}"));
        for (line, start) in book[0].lines().into_iter().zip(first_lines) {
            assert!(line.starts_with(start), "{options}: {line}");
        }
    }
    let sandbox = with_project(LEVELS);
    assert_eq!(Sheet::export(&sandbox, "--title Mine")[0].lines(), ["Mine", "5 puzzles"]);
    assert_eq!(Sheet::export(&sandbox, "--title ''")[0].count("Puzzle 1"), 1);
}

#[test]
fn a_grade_is_shown_only_as_far_as_it_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed a --rules ice --difficulty hard --format text -o drawn").succeeds();
    for (options, ending) in [
        ("--seed a", "(normal)"),
        ("--seed a --difficulty hard --keys 2", "(hard)"),
        ("--seed a --difficulty hard --loops 30", "(hard)"),
        ("--seed a --with burrows", "(normal)"),
        ("--seed a --rules chase --difficulty easy --with two-foxes", "(easy)"),
        ("--seed a --rules ice --difficulty fiendish", "(fiendish)"),
        ("--seed a --rules ice --min-steps 30", "(normal)"),
        ("--maze drawn", "(hard)"),
        ("--seed a --difficulty raw", "moves"),
        ("--seed a --difficulty hard --size 2x2", "moves"),
    ] {
        let book = Sheet::export(&sandbox, options);
        assert!(headings(&book)[0].ends_with(ending), "{options}: {:?}", headings(&book));
    }
}

#[test]
fn a_level_that_hides_its_map_is_left_out_unless_it_is_named() {
    for view in ["fog", "first-person", "text"] {
        let sandbox = with_project(&format!("seed = 1\n[[level]]\nview = '{view}'\n[[level]]\n"));
        let run = sandbox.run("export --format pdf").succeeds();
        let run = run.says(&format!("level 1 is left out, since its view is {view}"));
        assert_eq!(Sheet::all_in(&run.stdout), Sheet::export(&sandbox, "--level 2"));
        assert_eq!(headings(&Sheet::export(&sandbox, "--level 1")).len(), 1);
    }
    let in_fog = "seed = 1\n[[output]]\nview = 'fog'\n";
    with_project(in_fog).run("export -o book.pdf").exits(2).says("name one with --level");
    with_project(&format!("{in_fog}[[output]]\nout = 'open'")).run("export -o book.pdf").succeeds();
}

/// They are measured from the first, since the left margin changes from page to page.
fn walls(sheet: &Sheet) -> Vec<String> {
    let [first_left, ..] = sheet.boxes[0];
    let mut walls = Vec::new();
    for [left, top, _, bottom] in &sheet.boxes {
        walls.push(format!("{top} {bottom} {:.0}", left - first_left));
    }
    walls
}

#[test]
fn no_puzzle_is_in_two_levels_unless_they_are_pinned_to_it() {
    // There are four such mazes.
    let level = "[[level]]\nsize = '2x2'\ndifficulty = 'raw'\n";
    let boards = |levels: &str| {
        let sheets = Sheet::export(&with_project(&format!("seed = 1\n{levels}")), "--no-answers");
        sheets.iter().map(walls).collect::<HashSet<_>>().len()
    };
    assert_eq!(boards(&format!("{level}count = 2\n{level}{level}")), 4);
    assert_eq!(boards(&format!("{level}seed = 'a'\n{level}seed = 'a'\n")), 1);
    let sandbox = with_project(&format!("seed = 1\n{}", level.repeat(5)));
    sandbox.run("export -o book.pdf").exits(2).says("too few different mazes: 0 of the 1");
}

#[test]
fn answers_grow_into_spare_room_and_say_if_they_have_none_for_numbers() {
    let sandbox = Sandbox::new();
    let widest_board = |count: u32| {
        let book = Sheet::export(&sandbox, &format!("--seed a --rules ice --count {count}"));
        book[count as usize].boxes.iter().map(|it| it[2] - it[0]).fold(0.0, f64::max)
    };
    assert!(widest_board(2) > 1.5 * widest_board(12));

    for (paper, apologies) in [("a4", 0), ("a5", 1)] {
        let book =
            Sheet::export(&sandbox, &format!("--seed a --rules ice --size 28x28 --paper {paper}"));
        assert_eq!(book[1].count("This board is too fine for numbers"), apologies);
        assert_eq!(book[1].texts.iter().any(|text| text.words == "10"), apologies == 0);
    }
}

#[test]
fn the_file_is_the_same_each_time_and_holds_no_seed() {
    let sandbox = Sandbox::new();
    let options = "--seed 'a secret' --rules chase --count 3";
    let book = pdf(&sandbox, options);
    assert!(book == pdf(&sandbox, options));
    let book = String::from_utf8_lossy(&book);
    let all_there_is = format!("{book}{:?}", Sheet::all_in(&book));
    let candidates = sandbox.run(&format!("export {options} --format json")).succeeds().stdout;
    assert_eq!(candidates.lines().count(), 3);
    for candidate in candidates.lines() {
        let json: serde_json::Value = serde_json::from_str(candidate).unwrap();
        assert!(!all_there_is.contains(json["seed"].as_str().unwrap()), "{json}");
    }
    assert!(!book.contains("Date") && !book.contains("/ID"));
}

#[test]
fn a_paper_with_a_name_is_turned_where_the_puzzles_gain_and_a_size_never_is() {
    let sandbox = Sandbox::new();
    for (options, page) in [
        ("--size 10x10", [595, 842]),
        ("--size 10x10 --paper letter", [612, 792]),
        ("--rules chase --paper a5", [420, 595]),
        ("--size 16x10", [842, 595]),
        ("--size 16x10 --paper 210x297mm", [595, 842]),
        ("--size 16x10 --paper 6x9in", [432, 648]),
        ("--size 10x16 --paper 9x6in", [648, 432]),
    ] {
        for sheet in Sheet::export(&sandbox, &format!("--seed 1 --title Cover {options}")) {
            assert_eq!(sheet.size.map(|side| side.round() as i32), page, "{options}");
        }
    }
}

#[test]
fn puzzles_fill_most_of_their_sheet() {
    let sandbox = Sandbox::new();
    for game in ["", "--rules ice", "--rules chase", "--size 4x4", "--size 10x16"] {
        for per_page in [1, 2, 4, 6] {
            let options = format!("--seed a {game} --count {per_page} --per-page {per_page}");
            let Sheet { size, boxes, .. } = &Sheet::export(&sandbox, &options)[0];
            // A board's right and bottom walls are its longest.
            let longest =
                |axis: usize| boxes.iter().map(|it| it[axis + 2] - it[axis]).fold(0.0, f64::max);
            let room = (size[0] - 30.0 * MM) * (size[1] - 30.0 * MM);
            let share = f64::from(per_page) * longest(0) * longest(1) / room;
            assert!(share > 0.55, "{options}: {share}");
        }
    }
}

#[test]
fn each_sheet_has_its_number_its_margins_and_no_text_under_seven_points() {
    let sandbox = with_project(&format!(
        "seed = 'a'\ntitle = '{}'\n{}",
        "Long ".repeat(40),
        "[[level]]\nkeys = 3\ntitle = 'Keys'\n\
         [[level]]\nrules = 'ice'\nkeys = 2\nwith = 'moss,snares,burrows'\n\
         [[level]]\nrules = 'chase'\ndifficulty = 'hard'\ncount = 2\n\
         [[level]]\nrules = 'chase'\nkeys = 1\nwith = 'snares,burrows,two-foxes'\n\
         [[level]]\nrules = 'ice'\nsize = '19x18'\nwith = 'moss'\n\
         [[level]]\nsize = '38x58'\ndifficulty = 'hard'"
    ));
    for options in
        ["--paper a5", "--paper 4.25x6.87in", "--per-page 2", "--paper 1000x600mm --per-page 6"]
    {
        for (sheet, number) in Sheet::export(&sandbox, options).iter().zip(1..) {
            let [width, height] = sheet.size;
            let [left, right] = if number % 2 == 1 { [19.0, 11.0] } else { [11.0, 19.0] };
            let mut inked = sheet.boxes.clone();
            for text in &sheet.texts {
                assert!(text.size >= 7.0, "{options}: {text:?}");
                let length = text.words.chars().count() as u32;
                let end = text.left + f64::from(length) * text.size * 0.602;
                inked.push([text.left, text.baseline - text.size, end, text.baseline]);
            }
            for edges in inked {
                let margins = [edges[0], edges[1], width - edges[2], height - edges[3]];
                for (margin, least) in margins.into_iter().zip([left, 12.0, right, 11.0]) {
                    assert!(margin / MM > least - 0.1, "{options}: page {number}: {edges:?}");
                }
            }
            let foot = sheet.texts.iter().filter(|text| text.baseline > height - 15.0 * MM);
            let numbers: Vec<i32> = foot.filter_map(|text| text.words.parse().ok()).collect();
            assert_eq!(numbers, Vec::from_iter((number > 1).then_some(number)), "{options}");
        }
    }
}

#[test]
fn what_a_refusal_of_a_fine_maze_advises_does_fit() {
    let sandbox = Sandbox::new();
    let export = |options: &str| {
        sandbox.run(&format!("export --seed 1 --difficulty raw -o book.pdf {options}"))
    };
    export("--size 70x40 --per-page 6 --count 6").exits(2).says(
        "puzzle 1 is too fine for its place on the sheet: use --per-page 2, or make it at most \
         43x37 instead of 70x40, or use a larger --paper",
    );
    export("--size 150x150").exits(2).says("sheet: make it at most 89x123 instead of 150x150");
    export("--size 135x70").exits(2).says("at most 132x79 instead");
    export("--size 50x70 --keys 1").exits(2).says("at most 44x60");
    assert!(sandbox.files("").is_empty());
    export("--size 70x40 --per-page 2 --count 6").succeeds();
    export("--size 43x37 --per-page 6 --count 6").succeeds();
    export("--size 89x123").succeeds();
    export("--size 89x124").exits(2);
    export("--size 44x60 --keys 1").succeeds();

    sandbox.write("warren.toml", format!("intro = '{}'", "Word after word. ".repeat(500)));
    export("").exits(2).says("sheet: shorten the words above it");
}

#[test]
fn a_book_is_refused_for_its_sizes_and_its_words_before_any_search() {
    // The search for this level fails, with another message.
    let hopeless = "seed = 1\n[[level]]\nsize = '2x2'\nkeys = 3\n[[level]]\n";
    with_project(hopeless).run("export -o book.pdf").exits(2).says("each key needs a dead end");
    for (keys, refusal) in [
        ("rules = 'chase'\nsize = '50x50'", "warren.toml:5: level 2: puzzle 2 is too fine"),
        ("intro = '狐'", "toml:5: level 2: the font cannot show '狐' in the intro"),
        ("title = '狐'", "toml:5: level 2: the font cannot show '狐' in the chapter's title"),
    ] {
        with_project(&format!("{hopeless}{keys}")).run("export -o book.pdf").exits(2).says(refusal);
    }
}

#[test]
fn letters_are_written_as_the_font_has_them_or_refused_by_name() {
    let sandbox = Sandbox::new();
    let title = "Zoë’s €5 „Łódź“ – Ёж, Λύση…";
    assert_eq!(Sheet::export(&sandbox, &format!("--title '{title}'"))[1].count(title), 1);
    let composed = pdf(&sandbox, "--seed 1 --title 'Zoë'");
    assert!(pdf(&sandbox, "--seed 1 --title 'Zoe\u{308}'") == composed);
    for (title, letters) in [("迷路", "'路', '迷'"), ("با", "'ا', 'ب'"), ("q\u{301}", r"'\u{301}'")]
    {
        let run = sandbox.run(&format!("export --title '{title}' -o other.pdf")).exits(2);
        run.says(&format!("show {letters} in the title"));
    }
    assert!(!sandbox.path("other.pdf").exists());
}

#[test]
fn an_empty_booklet_is_refused() {
    assert!(matches!(Booklet::default().to_pdf(), Err(PictureError::NoPuzzles)));
}
