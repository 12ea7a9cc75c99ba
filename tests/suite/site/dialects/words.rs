//! The operator's words stay text in gemtext and HTML.

use proptest::prelude::*;
use warren::maze::{Cell, Maze, Recipe};
use warren::site::{Dialect, Options, Site, Style};

use super::client::Shown;
use crate::common::Sandbox;
use crate::seeded;

/// Pieces of both syntaxes and of Warren's own pages, with all that might end a line.
const HOSTILE: &str = "(=> |=>e/ East|```|# |##|\\* |>|<|</pre>|</title>|<b>@</b>|<script>|<!--|\
    <a href=\"x\">|&|&lt;|&amp;|\"|'|@ you|\\(wall to the north\\)| moves from the start|é|\
    [ \t\r\0\u{b}\u{c}\u{85}\u{2028}\u{feff}]|\n|\n|\n){0,12}";

const BOM: char = '\u{feff}';

/// A dead end, the start and the exit, in a row.
fn corridor() -> Maze {
    let mut recipe = Recipe::seeded("words");
    (recipe.size, recipe.entry) = ("3x1".parse().ok(), "1,0".parse().ok());
    recipe.generate().unwrap()
}

/// What a client shows of the start, the dead end, the exit and any page about the maze.
fn shown_with(texts: &[String; 6], dialect: Dialect, style: Style) -> Vec<Shown> {
    let [title, banner, intro, room, find, win_text] = texts.clone();
    let mut options = Options::default();
    (options.dialect, options.style) = (dialect, style);
    (options.title, options.banner) = (Some(title), Some(banner));
    (options.intro, options.win_text) = (Some(intro), Some(win_text));
    options.rooms.insert("1,0".parse::<Cell>().unwrap(), room);
    options.finds.push(find);
    let sandbox = Sandbox::new();
    Site::new(&corridor(), &options).unwrap().build(sandbox.path("")).unwrap();

    let pages: &[&str] = match dialect {
        Dialect::Html => &["index.html", "w/index.html", "e/index.html", "about.html"],
        _ => &["index.gmi", "w/index.gmi", "e/index.gmi"],
    };
    pages.iter().map(|page| Shown::of(page, &sandbox.read(page))).collect()
}

fn visible(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_whitespace() || symbol.is_control() || symbol == BOM, "")
}

/// A banner has an element for each part that is art or prose.
fn with_one_banner(markup: &[String]) -> String {
    const PART: &str = "div class=,pre style=,/pre,/div,";
    let mut markup = markup.join(",");
    while markup.contains(&PART.repeat(2)) {
        markup = markup.replace(&PART.repeat(2), PART);
    }
    markup
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_text_becomes_markup_or_is_lost(
        texts in prop::array::uniform6(HOSTILE),
        dialect in prop::sample::select(&[Dialect::Gemini, Dialect::Html]),
        style in prop::sample::select(&[Style::Classic, Style::Compact]),
    ) {
        // A text with nothing to see would leave its part out, and so change the markup.
        let texts = texts.map(|text| text + "\nend");
        let pages = shown_with(&texts, dialect, style);
        let harmless = shown_with(&["end"; 6].map(str::to_owned), dialect, style);
        for (page, harmless) in pages.iter().zip(&harmless) {
            prop_assert_eq!(&page.links, &harmless.links);
            prop_assert_eq!(with_one_banner(&page.markup), with_one_banner(&harmless.markup));
        }
        let page_of_each_text = [0, 0, 0, 0, 1, 2];
        for (text, page) in texts.iter().zip(page_of_each_text) {
            let page = &pages[page].text;
            prop_assert!(visible(page).contains(&visible(text)), "no {:?} in:\n{}", text, page);
        }
    }
}
