//! Booklets. A PDF's pages are not compressed, so their words can be read here; `make interop` has a real reader's view.

use warren::draw::{Booklet, PictureError};

use crate::common::{Sandbox, solution};
use crate::snapshot;

const LEVELS: &str = r#"
    seed = "a secret"
    [[level]]
    size = "5x4"
    intro = "Two (or three\\) paragraphs.\n\nThe second."
    [[level]]
    rules = "ice"
    [[level]]
    rules = "chase"
    keys = 1
    intro = "A fox."
"#;

/// The lines of text on each sheet, the numbers and letters in cells aside.
fn sheets(pdf: &str) -> Vec<Vec<&str>> {
    let mut sheets = Vec::new();
    for content in pdf.split("\nstream\n").skip(1) {
        let mut lines = Vec::new();
        for operation in content.lines() {
            if let Some(text) = operation.strip_prefix('(').and_then(|it| it.strip_suffix(") Tj"))
                && text.len() > 1
                && text.contains(char::is_alphabetic)
            {
                lines.push(text);
            }
        }
        sheets.push(lines);
    }
    sheets
}

fn pdf(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("export --format pdf {options}")).succeeds().stdout
}

#[test]
fn puzzles_fill_their_sheets_and_the_answers_follow_on_their_own() {
    let sandbox = Sandbox::new();
    for (per_page, expected) in [(1, &[1; 7][..]), (2, &[2, 2, 2, 1]), (4, &[4, 3]), (6, &[6, 1])] {
        let options = format!("--seed acorn --rules ice --count 7 --per-page {per_page}");
        let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
        let book = pdf(&sandbox, &options);
        for sheet in sheets(&book) {
            assert!(sheet.iter().any(|line| line.starts_with("The floor is ice")), "{sheet:?}");
            puzzles.push(sheet.iter().filter(|line| line.starts_with("Puzzle ")).count());
            answers.push(sheet.iter().filter(|line| line.starts_with("Answer ")).count());
        }
        assert_eq!(puzzles, [expected, &[0]].concat());
        assert_eq!(answers, [&vec![0; expected.len()], &[7][..]].concat());
        let unanswered = pdf(&sandbox, &format!("{options} --no-answers"));
        assert_eq!(sheets(&unanswered), sheets(&book)[..expected.len()]);
    }
}

#[test]
fn a_project_gives_its_levels_in_order_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", LEVELS);
    let run = sandbox.run("export --format pdf --per-page 2 --title 'The Cellar'").succeeds();
    let run = run.says("the answers give away the site of warren.toml: add --no-answers");
    let texts: Vec<String> = sheets(&run.stdout).iter().map(|sheet| sheet.join("\n")).collect();
    snapshot("booklet_of_levels", &texts.join("\n\n"));
    for level in 1..=3 {
        let json = sandbox.run(&format!("export --level {level} --format json")).json();
        assert!(texts[2].replace([' ', '\n'], "").contains(solution(&json)), "{json}");
    }

    let run = sandbox.run("export --no-answers -o book.pdf").succeeds();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    sandbox.run("export --count 2 -o book.pdf").exits(2).says("add --level N");
    let book = pdf(&sandbox, "--count 2 --level 3 --no-answers");
    assert_eq!(book.matches("(Puzzle ").count(), 2);
    assert_eq!(book.matches("(A fox.)").count(), 1);
}

#[test]
fn the_file_is_the_same_each_time_and_holds_no_seed() {
    let sandbox = Sandbox::new();
    let options = "--seed 'a secret' --rules chase --count 3";
    let book = pdf(&sandbox, options);
    assert_eq!(book, pdf(&sandbox, options));
    let candidates = sandbox.run(&format!("export {options} --format json")).succeeds().stdout;
    assert_eq!(candidates.lines().count(), 3);
    for candidate in candidates.lines() {
        let json: serde_json::Value = serde_json::from_str(candidate).unwrap();
        assert!(!book.contains(json["seed"].as_str().unwrap()), "{json}");
    }
    assert!(!book.contains("Date") && !book.contains("/ID"));
}

#[test]
fn a_sheet_is_upright_a4_unless_the_paper_or_the_maze_says_otherwise() {
    let sandbox = Sandbox::new();
    for (options, page) in [
        ("", [595, 842]),
        ("--paper letter", [612, 792]),
        ("--size 120x20 --difficulty raw", [842, 595]),
    ] {
        let book = pdf(&sandbox, &format!("--seed 1 {options}"));
        let (_, rest) = book.split_once("/MediaBox [0 0 ").unwrap();
        let sides = rest.split([' ', ']']).take(2).map(|side| side.parse::<f64>().unwrap().round());
        assert_eq!(sides.collect::<Vec<_>>(), page.map(f64::from), "{options}");
    }
}

#[test]
fn what_a_refusal_of_a_fine_maze_advises_does_fit() {
    let sandbox = Sandbox::new();
    let export = |options: &str| {
        sandbox.run(&format!("export --seed 1 --difficulty raw -o book.pdf {options}"))
    };
    export("--size 60x40 --per-page 6").exits(2).says(
        "puzzle 1 is too fine for its place on the sheet: use --per-page 2, or make it at most 42x35 instead of 60x40",
    );
    export("--size 150x150").exits(2).says("sheet: make it at most 89x121 instead of 150x150");
    export("--size 135x70").exits(2).says("at most 132x77 instead");
    export("--size 50x70 --keys 1").exits(2).says("at most 44x59");
    assert!(sandbox.files("").is_empty());
    export("--size 60x40 --per-page 2").succeeds();
    export("--size 42x35 --per-page 6").succeeds();
    export("--size 43x35 --per-page 6").exits(2);
    export("--size 42x36 --per-page 6").exits(2);
    export("--size 89x121").succeeds();

    sandbox.write("warren.toml", format!("intro = '{}'", "Word after word. ".repeat(500)));
    export("").exits(2).says("sheet: shorten its intro");
}

#[test]
fn letters_are_written_as_the_font_has_them_or_refused_by_name() {
    let sandbox = Sandbox::new();
    let composed = pdf(&sandbox, "--seed 1 --title 'Zoë’s €5'");
    assert!(composed.contains("<5A6FEB9273208035> Tj"));
    assert_eq!(pdf(&sandbox, "--seed 1 --title 'Zoe\u{308}’s €5'"), composed);
    sandbox.run("export --title 'Łódź' -o book.pdf").exits(2).says("show 'Ł', 'ź' in the title");
    sandbox.write("warren.toml", LEVELS.replace("A fox.", "狐"));
    sandbox.run("export -o book.pdf").exits(2).says("show '狐' in the intro of puzzle 3");
    sandbox.run("export --level 3 -o book.pdf").exits(2).says("error: level 3: a PDF cannot");
    assert!(!sandbox.path("book.pdf").exists());
}

#[test]
fn answers_share_a_sheet_only_while_their_numbers_can_be_read() {
    let sandbox = Sandbox::new();
    for game in ["--rules chase --keys 2", "--rules ice --keys 3", "--keys 3"] {
        let book = pdf(&sandbox, &format!("--seed a --difficulty hard --count 6 {game}"));
        let mut sizes = Vec::new();
        for caption in book.split("BT\n/Courier-Bold ").skip(1) {
            let (size, rest) = caption.split_once(' ').unwrap();
            let (_, text) = rest.split_once('(').unwrap();
            if text.starts_with(|first: char| first.is_ascii_digit()) {
                sizes.push(size.parse::<u32>().unwrap());
            }
        }
        // A size is in hundredths of a millimetre.
        assert!(sizes.iter().min().unwrap() >= &189, "{game}: {sizes:?}");
    }
}

#[test]
fn an_empty_booklet_is_refused() {
    assert!(matches!(Booklet::default().to_pdf(), Err(PictureError::NoPuzzles)));
}
