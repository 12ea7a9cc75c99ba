//! `about.txt`: how to play, how it works and questions, with the facts for the walker at its foot.

use super::{
    Dialect, Facts, Fields, Item, SiteFacts, Stride, Unreadable, View, Wrapping, svg, wording,
};
use crate::draw::{Mark, Scene, Style};
use crate::puzzle::{Board, Example};
use crate::words::{PAGE_WIDTH, count};

const FACTS_HEADING: &str = "TECHNICAL DETAILS, FOR WARREN VERIFY";

/// What the page answers to "What is the solution?"
#[derive(Debug)]
pub(crate) enum Spoiler<'a> {
    Nowhere,
    /// The site is a day of an archive, which shows it later.
    InTheArchive,
    /// The board of each level.
    Here(Vec<Board<'a>>),
}

#[derive(Debug, PartialEq, Eq)]
enum Block {
    Heading(String),
    /// One paragraph.
    Prose(String),
    Question {
        asked: &'static str,
        answer: &'static str,
    },
    Art {
        /// Each ends in a line feed.
        lines: String,
        svg: String,
    },
}

#[derive(Debug)]
pub(crate) struct About<'a> {
    title: String,
    facts: &'a SiteFacts,
    blocks: Vec<Block>,
}

impl<'a> About<'a> {
    pub(crate) fn new(title: &str, facts: &'a SiteFacts, spoiler: &Spoiler<'_>) -> Self {
        let back = wording::back_key(facts.first.dialect);
        let mut blocks = vec![Block::Prose(format!("To return to your game, use {back}."))];
        blocks.extend(how_to_play(facts));
        blocks.push(Block::Heading("HOW IT WORKS".to_owned()));
        blocks.push(Block::Prose(how_it_works(facts)));
        blocks.push(Block::Heading("FAQ".to_owned()));
        blocks.extend(questions(facts));
        add_answer(facts, spoiler, &mut blocks);
        Self { title: format!("About {title}"), facts, blocks }
    }

    /// As plain text, with the facts at its end.
    pub(crate) fn to_text(&self) -> String {
        let wrapping = Wrapping::AtSpaces;
        // Indented, so that no line of the operator's can be the dot that ends a reply.
        let indented = textwrap::Options::new(PAGE_WIDTH).subsequent_indent("  ");
        let mut text = textwrap::fill(&self.title, indented) + "\n";
        for block in &self.blocks {
            text.push('\n');
            match block {
                Block::Art { lines, .. } => text.push_str(lines),
                Block::Heading(prose) | Block::Prose(prose) => wrapping.add(prose, &mut text),
                Block::Question { asked, answer } => {
                    wrapping.add(asked, &mut text);
                    wrapping.add(answer, &mut text);
                }
            }
        }
        text + "\n" + FACTS_HEADING + "\n" + &self.facts.lines().join("\n") + "\n"
    }

    /// As a page, for a dialect whose clients show plain text badly.
    pub(crate) fn to_items(&self) -> Vec<Item<'_>> {
        let mut items = vec![Item::heading(&self.title)];
        for block in &self.blocks {
            match block {
                Block::Heading(heading) => items.push(Item::heading(heading)),
                Block::Prose(prose) => items.push(Item::text(prose)),
                Block::Question { asked, answer } => {
                    items.extend([Item::heading(*asked), Item::text(*answer)]);
                }
                Block::Art { lines, svg } => items.push(Item::figure(lines, svg)),
            }
        }
        items
    }
}

/// They run from the last line that gives a format to the end.
pub(crate) fn read_facts(about: &str) -> Result<SiteFacts, Unreadable> {
    let first = about.rfind("\nformat ").ok_or(Unreadable::Field("format"))?;
    SiteFacts::read(&Fields::new(about[first..].lines())?)
}

fn add_answer(facts: &SiteFacts, spoiler: &Spoiler<'_>, blocks: &mut Vec<Block>) {
    let words = match spoiler {
        Spoiler::Nowhere if facts.hints() > 0 => {
            "That is for you to find, though the hints will tell it a move at a time."
        }
        Spoiler::Nowhere => "That is for you to find. It is written nowhere in these pages.",
        Spoiler::InTheArchive => {
            "That is for you to find. The archive's index links to it when its time has come."
        }
        Spoiler::Here(_) if facts.levels().any(|level| level.game.can_wait()) => {
            "Here it is, a letter for each move: N north, E east, S south, W west and Z wait."
        }
        Spoiler::Here(_) => {
            "Here it is, a letter for each move: N north, E east, S south and W west."
        }
    };
    blocks.push(Block::Question { asked: "What is the solution?", answer: words });
    let Spoiler::Here(boards) = spoiler else { return };
    for (level, board) in facts.levels().zip(boards) {
        if level.level.of > 1 {
            blocks.push(Block::Prose(format!("Level {}:", level.level.number)));
        }
        let moves = board.solve();
        let lines = wording::spell(&moves).join("\n") + "\n";
        blocks.push(Block::Art { lines, svg: String::new() });
        if level.view != View::Text {
            let route = board.route(&moves);
            let scene = Scene::before_play(board, Some(&route));
            let svg = if level.has_svg() { svg::map(&scene) } else { String::new() };
            blocks.push(Block::Art { lines: scene.to_text(level.style), svg });
        }
    }
}

fn how_to_play(site: &SiteFacts) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("HOW TO PLAY".to_owned())];
    let levels = site.first.level.of;
    if levels > 1 {
        blocks.push(Block::Prose(format!(
            "There are {levels} levels. The finish of each but the last has a link down to the next, \
             and \"Start again\" restarts the level that you are on."
        )));
    }
    for facts in site.levels() {
        if levels > 1 {
            blocks.push(Block::Heading(format!("Level {}", facts.level.number)));
        }
        blocks.push(Block::Prose(moving(facts)));
        // What an earlier level has explained is not said again.
        for block in seeing(facts).into_iter().chain(rules(facts)).chain(hints(facts)) {
            if !blocks.contains(&block) {
                blocks.push(block);
            }
        }
    }
    if site.first.dialect == Dialect::Html {
        blocks.push(Block::Prose(controls(site)));
    }
    blocks
}

fn controls(site: &SiteFacts) -> String {
    let swiping = match site.levels().filter(|level| level.view != View::Text).count() {
        0 => "",
        boards if boards == site.first.level.of => " So does a swipe on the board.",
        _ => " So does a swipe on the board, where a level has one.",
    };
    let can_wait = site.levels().any(|level| level.game.can_wait());
    let waiting = if can_wait { " Z waits where you can." } else { "" };
    let hinting = if site.hints() > 0 { " The ? key asks for a hint." } else { "" };
    format!(
        "With scripts on, the arrow keys move too, and W, A, S and D.{swiping}{waiting} U takes a \
         move back, R starts again, and I shows the rules.{hinting}"
    )
}

fn moving(facts: &Facts) -> String {
    let links = if facts.style == Style::Classic {
        "Each page lists north, east, south and west: a link where you can go, and a wall where you \
         cannot."
    } else if facts.game.can_undo() && facts.dialect != Dialect::Html {
        "Each page has a link for each way that you can go, the ways onward first."
    } else {
        "Each page has a link for each move that you can make."
    };
    let undoing = if !facts.game.can_undo() {
        format!("To take a move back, use {}.", wording::back_key(facts.dialect))
    } else if facts.game.has_keys() {
        "The link marked \"back\" retraces the shortest way from the start, so once you hold a key \
         it can lead to where that lay."
            .to_owned()
    } else {
        "The link marked \"back\" leads towards the start.".to_owned()
    };
    let stride = match facts.stride {
        Stride::Cell => "",
        Stride::Fork if facts.game.has_keys() => {
            " A link follows its corridor, round any bends, to the next fork, dead end or locked door."
        }
        Stride::Fork => {
            " A link follows its corridor, round any bends, to the next fork or dead end."
        }
    };
    format!(
        "Find the way from the start to the finish of a maze {} wide and {} high. {links} {undoing}{stride}",
        count(facts.size.width(), "cell"),
        facts.size.height(),
    )
}

fn seeing(facts: &Facts) -> Vec<Block> {
    let mut paragraphs = vec![match facts.view {
        View::Map if facts.has_svg() => {
            "North is up. You are the rabbit, and the finish is the flag."
        }
        View::Fog if facts.has_svg() => {
            "North is up, and you are the rabbit. The map shows the shortest way from the start to \
             you, and what can be seen down straight corridors along it. The fog closes again over a \
             side passage that you leave. The finish is a flag, which appears when it can be seen."
        }
        View::Map => "On the map, north is up. You are @, the start is s and the finish is t.",
        View::Fog => {
            "On the map, north is up. You are @ and the start is s. The map shows the shortest way \
             from the start to you, and what can be seen down straight corridors along it. Dots are \
             fog, which closes again over a side passage that you leave. The finish, t, appears when \
             it can be seen."
        }
        View::FirstPerson if facts.has_svg() => {
            "You face away from any link marked \"back\", and the words on the view say which way \
             that is. A gap in a wall is a side passage, and the finish is the flag."
        }
        View::FirstPerson => {
            "You face away from any link marked \"back\", and the compass says which way that is. \
             Shaded walls are solid, and a blank gap is a side passage. A sign on the floor marks \
             the exit."
        }
        View::Text => {
            "Under the links, each page says how far each passage runs in a straight line, and what \
             it comes to."
        }
    }];
    if facts.view.has_map() && !facts.has_svg() {
        paragraphs.extend(reading_a_text_map(facts));
    }
    let tells_of_captures =
        facts.dialect != Dialect::Html && facts.game.catchers().next().is_some();
    if facts.is_windowed() || tells_of_captures {
        paragraphs
            .push("A cell such as 3,1 is counted across and then down, from 0,0 at the top left.");
    }
    if facts.target.is_some() {
        paragraphs.push(match facts.dialect {
            Dialect::Html => "The heading gives the fewest moves that win.",
            _ => "The heading gives the fewest moves that win. A page cannot count yours.",
        });
    }
    paragraphs.into_iter().map(|paragraph| Block::Prose(paragraph.to_owned())).collect()
}

fn reading_a_text_map(facts: &Facts) -> Vec<&'static str> {
    let mut paragraphs = Vec::new();
    if facts.style == Style::Compact {
        paragraphs.push(
            "Each line of the map is a row of cells. A bar is a wall between two of them, and \
             underscores are a wall on a cell's south side.",
        );
    }
    if !facts.game.is_on_foot() {
        paragraphs.push("Each empty cell has a dot, so that you can count your way.");
    }
    if facts.is_windowed() {
        paragraphs.push(
            "The maze is larger than the page, so the map follows you. An edge drawn with colons is \
             cut: the maze goes on beyond it.",
        );
    }
    paragraphs
}

/// Each rule in full, with its example.
fn rules(facts: &Facts) -> Vec<Block> {
    let mut blocks = Vec::new();
    for lesson in facts.game.lessons() {
        blocks.push(Block::Prose(lesson.in_full.to_owned()));
        if facts.view.has_map() {
            blocks.push(Block::Prose(lesson.example.words.to_owned()));
            blocks.push(before_and_after(&lesson.example, facts));
        }
    }
    blocks
}

fn hints(facts: &Facts) -> Option<Block> {
    if facts.hints == 0 {
        return None;
    }
    let verdict = if facts.game.can_undo() { "" } else { ", or that there is none" };
    let then = match facts.dialect {
        Dialect::Html => {
            "With scripts on, it is shown beside the board, and your result counts it."
        }
        _ => "Then go back to your page.",
    };
    Some(Block::Prose(format!(
        "If you are stuck, the link \"Hint\" tells you the next move of a shortest way to \
         win{verdict}. {then}"
    )))
}

/// An example's board before and after its move, side by side.
fn before_and_after(example: &Example, facts: &Facts) -> Block {
    let board = example.puzzle.board();
    let start = board.start();
    let scenes = [start, board.after(start, example.step).unwrap_or(start)]
        .map(|state| Scene::of(&board, state).without(Mark::Start));
    let [before, after] = scenes.each_ref().map(|scene| scene.to_text(facts.style));
    let mut lines = format!("{:26}after\n", "before");
    for (left, right) in before.lines().zip(after.lines()) {
        lines.extend([format!("{left:26}").as_str(), right, "\n"]);
    }
    let svg = if facts.has_svg() { scenes.iter().map(svg::map).collect() } else { String::new() };
    Block::Art { lines, svg }
}

fn how_it_works(site: &SiteFacts) -> String {
    let pages = count(site.pages(), if site.first.dialect.is_gopher() { "menu" } else { "page" });
    let waypoints = match site.waypoints() {
        0 => "",
        _ => {
            " Where an address would grow too long, it starts again under a name that cannot be guessed."
        }
    };
    let states = if site.levels().any(|level| level.game.has_changing_pieces()) {
        " A cell has a page for each way that the pieces can stand."
    } else {
        ""
    };
    let place = if site.first.dialect == Dialect::Html { "on the server" } else { "here" };
    format!(
        "No program runs {place}. The maze is {pages} in plain directories, one inside another, each \
         named for the move that leads into it. So the address of a page is the way to \
         it.{waypoints}{states}"
    )
}

fn questions(site: &SiteFacts) -> Vec<Block> {
    let can_be_lost = site.levels().any(|level| !level.game.can_undo());
    let way_out = if can_be_lost {
        "From the start, yes: Warren, the program that wrote this maze, solved it first. If a move \
         leaves you none, take it back or start again."
    } else {
        "Yes. Warren, the program that wrote this maze, solved it first."
    };
    let saving = if site.first.dialect == Dialect::Html {
        "Yes. Bookmark the page. With scripts on, your browser also keeps your game if it may, and \
         the first page offers to go on with it."
    } else {
        "Yes. Bookmark the page."
    };
    let mut questions = vec![
        Block::Question {
            asked: "Can I jump to the finish?",
            answer: "Only if you know the way: its address is the solution.",
        },
        Block::Question { asked: "Can I save my place?", answer: saving },
        Block::Question { asked: "Is there always a way out?", answer: way_out },
    ];
    if site.first.code {
        questions.push(Block::Question {
            asked: "How do I show that I finished?",
            answer: "The last page gives you a code. Send it to whoever keeps this maze.",
        });
    }
    questions
}
