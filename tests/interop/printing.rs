//! qpdf checks a booklet, and Poppler reads and renders it.

use crate::common::{Sandbox, solution};
use crate::require;

#[test]
fn readers_find_every_target_and_answer_of_a_booklet() {
    for program in ["qpdf", "pdftotext", "pdftoppm"] {
        require(program);
    }
    let sandbox = Sandbox::new();
    for (game, per_page) in [
        ("", 6),
        ("--rules ice", 4),
        ("--rules chase", 2),
        ("--keys 2", 1),
        ("--rules chase --keys 1", 6),
    ] {
        let options = format!("--seed acorn --count 7 {game}");
        let booklet = format!("--per-page {per_page} --title 'Zoë’s (\\ book' -o book.pdf");
        sandbox.run(&format!("export {options} {booklet}")).succeeds();
        sandbox.shell("qpdf --check book.pdf").succeeds();
        assert_eq!(sandbox.shell("pdftoppm -gray -r 20 book.pdf sheet").succeeds().stderr, "");

        let text = sandbox.shell("pdftotext -raw book.pdf -").succeeds().prints("Zoë’s (\\ book");
        let text = text.stdout.split_whitespace().collect::<String>();
        let candidates = sandbox.run(&format!("export {options} --format json")).succeeds().stdout;
        assert_eq!(candidates.lines().count(), 7);
        for (candidate, number) in candidates.lines().zip(1..) {
            let json = serde_json::from_str(candidate).unwrap();
            let (letters, moves) = (solution(&json), solution(&json).len());
            for words in [
                format!("Puzzle{number}:canbedonein{moves}moves"),
                format!("Answer{number}:{moves}moves{letters}"),
            ] {
                assert!(text.contains(&words), "{game}: no {words} in {text}");
            }
        }
    }
}
