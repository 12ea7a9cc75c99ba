//! qpdf checks a booklet, and Poppler reads and renders it.

use crate::common::{Sandbox, solution};
use crate::require;

/// Every rule and every piece.
const BOOK: &str = r#"
    seed = "acorn"
    title = 'Zoë’s (\ book'
    [[level]]
    title = "Λαβύρινθοι"
    size = "10x10"
    count = 3
    [[level]]
    keys = 2
    with = "burrows"
    [[level]]
    title = "Лёд"
    rules = "ice"
    count = 2
    [[level]]
    rules = "ice"
    keys = 1
    with = "moss,snares,burrows"
    [[level]]
    title = "Foxes"
    rules = "chase"
    difficulty = "hard"
    count = 2
    [[level]]
    rules = "chase"
    keys = 1
    with = "snares,burrows,two-foxes"
"#;

fn sandbox() -> Sandbox {
    for program in ["qpdf", "pdffonts", "pdftotext", "pdftoppm"] {
        require(program);
    }
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", BOOK);
    sandbox
}

#[test]
fn readers_find_each_chapter_number_and_answer_of_a_book() {
    let sandbox = sandbox();
    let site = sandbox.build("--dry-run");
    let puzzles = site["levels"].as_array().unwrap();
    assert_eq!(puzzles.len(), 10);
    for options in ["--paper a5", "--paper 6x9in --per-page 2", "--per-page 4"] {
        sandbox.run(&format!("export {options} -o book.pdf")).succeeds();
        sandbox.shell("qpdf --check book.pdf").succeeds();
        assert_eq!(sandbox.shell("pdftoppm -gray -r 20 book.pdf sheet").succeeds().stderr, "");

        let fonts = sandbox.shell("pdffonts book.pdf").succeeds().stdout;
        let [font] = fonts.lines().skip(2).collect::<Vec<_>>()[..] else { panic!("{fonts}") };
        // It is embedded, is a subset, and says what its letters mean.
        assert!(font.contains("+DejaVuSansMono-Bold") && font.contains("yes yes yes"), "{fonts}");

        let text = sandbox.shell("pdftotext -raw book.pdf -").succeeds().stdout;
        let pages: Vec<&str> = text.split_terminator('\u{c}').collect();
        assert_eq!(pages[0].split_whitespace().collect::<String>(), "Zoë’s(\\book10puzzles");
        for (page, number) in pages.iter().zip(1..).skip(1) {
            let foot = page.split_whitespace().collect::<String>();
            assert!(foot.ends_with(&format!("book{number}")), "{page}");
        }
        for (chapter, first) in [("Λαβύρινθοι", 1), ("Лёд", 5), ("Foxes", 8), ("Answers", 1)]
        {
            let mut openings = pages.iter().filter(|page| page.starts_with(chapter));
            assert!(openings.next().unwrap().contains(&format!(" {first}: ")), "{chapter}");
            assert_eq!(text.matches(chapter).count(), 1);
        }
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for (puzzle, number) in puzzles.iter().zip(1..) {
            let moves = solution(puzzle).len();
            let target = format!("Puzzle {number}: can be done in {moves} moves (");
            assert!(words.contains(&target), "no {target} in {words}");
            assert_eq!(answer(&words, number), solution(puzzle), "{options}: answer {number}");
        }
    }
}

/// The letters after each heading of an answer, joined.
fn answer(text: &str, number: usize) -> String {
    let mut letters = String::new();
    for panel in text.split("Answer ") {
        if panel.split([':', ',']).next() == Some(&number.to_string()) {
            let words = panel.split(' ').skip_while(|word| !is_moves(word));
            letters.extend(words.take_while(|word| is_moves(word)));
        }
    }
    letters
}

fn is_moves(word: &str) -> bool {
    word.chars().all(|letter| "NESWZ".contains(letter))
}

#[test]
fn one_core_makes_the_same_book_as_all() {
    let sandbox = sandbox();
    sandbox.run("export -o all.pdf").succeeds();
    let first_core = "$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')";
    sandbox.shell(&format!("taskset -c {first_core} warren export -o one.pdf")).succeeds();
    sandbox.shell("cmp all.pdf one.pdf").succeeds();
}
