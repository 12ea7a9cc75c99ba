//! The prose of `about.txt`. That of a plain classic maze is fixed by format 1.

use super::{Block, example};
use crate::draw::Style;
use crate::page::{Dialect, Facts, SiteFacts, Stride, View};
use crate::puzzle::Rules;
use crate::words::count;

pub(super) fn how_to_play(site: &SiteFacts) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("HOW TO PLAY".to_owned())];
    if site.first.dialect == Dialect::Html {
        blocks.push(Block::Prose(
            "The arrow keys move too, with north up, and Z waits where you can.".to_owned(),
        ));
    }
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
        for block in seeing(facts).into_iter().chain(rule(facts)) {
            if !blocks.contains(&block) {
                blocks.push(block);
            }
        }
    }
    blocks
}

fn moving(facts: &Facts) -> String {
    let links = match (facts.style, facts.rules) {
        (Style::Classic, _) => {
            "Each page lists north, east, south and west: a link where you can go, and a wall where \
             you cannot."
        }
        (_, Rules::Walk) => {
            "Each page has a link for each way that you can go, the ways onward first."
        }
        _ => "Each page has a link for each move that you can make.",
    };
    let undoing = match facts.rules {
        Rules::Walk => "The link marked \"back\" leads towards the start.",
        _ => "To take a move back, use your client's Back key.",
    };
    let stride = match facts.stride {
        Stride::Cell => "",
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
        View::Map => "On the map, north is up. You are @, the start is s and the finish is t.",
        View::Fog => {
            "On the map, north is up. You are @ and the start is s. The map shows the way from the \
             start to here, and what you could see down straight corridors along it. Dots are cells \
             that you have not seen. The finish, t, appears once you see it."
        }
        View::FirstPerson => {
            "You face the way that you came in; the compass says which way that is. Shaded walls are \
             solid, and a blank gap is a side passage. A sign on the floor marks the exit."
        }
        View::Text => {
            "Under the links, each page says how far each passage runs in a straight line, and what \
             it comes to."
        }
    }];
    if facts.view.has_map() && facts.style == Style::Compact {
        paragraphs.push(
            "Each line of the map is a row of cells. A bar is a wall between two of them, and \
             underscores are a wall on a cell's south side.",
        );
    }
    if facts.is_windowed() {
        paragraphs.push(
            "The maze is larger than the page, so the map follows you. An edge drawn with colons is \
             cut: the maze goes on beyond it.",
        );
    }
    paragraphs.into_iter().map(|paragraph| Block::Prose(paragraph.to_owned())).collect()
}

/// The rule in full, with an example.
fn rule(facts: &Facts) -> Vec<Block> {
    let (rule, example) = match facts.rules {
        Rules::Ice => (
            "The floor is ice. A move slides you in a straight line, past any openings at the side, \
             until a wall stops you or you reach the finish. Each link says how far it slides.",
            example::ice(),
        ),
        Rules::Chase => (
            "A fox, F, hunts you. On each turn you step or wait, and then the fox takes two steps. \
             Each of its steps goes east or west towards you if it can; if not, north or south \
             towards you if it can; and if not, nowhere. You lose if it reaches you, or if you step \
             onto it. Otherwise you win the moment that you reach the finish. The fox is faster \
             than you but never goes round a wall, so lure it into a corner. The rule is Robert \
             Abbott's, from \"Theseus and the Minotaur\".",
            example::chase(),
        ),
        _ if facts.keys > 0 => (
            "Small letters are keys, and capitals are their doors. Walk onto a key to take it for \
             good. A door's cell can be entered only with its key, though you can see through its \
             bars. Each page says which keys you hold, and every key is needed.",
            example::keys(),
        ),
        _ => return Vec::new(),
    };
    let mut blocks = vec![Block::Prose(rule.to_owned())];
    if facts.view != View::Text {
        blocks.push(Block::Prose(example.words.to_owned()));
        blocks.push(Block::Art(example.draw(facts.style)));
    }
    blocks
}

pub(super) fn how_it_works(site: &SiteFacts) -> String {
    let pages = count(site.pages(), if site.first.dialect.is_gopher() { "menu" } else { "page" });
    let waypoints = match site.waypoints() {
        0 => "",
        _ => {
            " Where an address would grow too long, it starts again under a name that cannot be guessed."
        }
    };
    let states = if site.levels().any(|level| level.rules == Rules::Chase || level.keys > 0) {
        " A cell has a page for each way that the pieces can stand."
    } else {
        ""
    };
    format!(
        "No program runs here. The maze is {pages} in plain directories, one inside another, each \
         named for the move that leads into it. So the address of a page is the way to \
         it.{waypoints}{states}"
    )
}

pub(super) fn questions(site: &SiteFacts) -> Vec<Block> {
    let can_be_lost = site.levels().any(|level| level.rules != Rules::Walk);
    let way_out = if can_be_lost {
        "From the start, yes: Warren, the program that wrote this maze, solved it first. If a move \
         leaves you none, take it back or start again."
    } else {
        "Yes. Warren, the program that wrote this maze, solved it first."
    };
    let mut questions = vec![
        Block::Question {
            asked: "Can I jump to the finish?",
            answer: "Only if you know the way: its address is the solution.",
        },
        Block::Question { asked: "Can I save my place?", answer: "Yes. Bookmark the page." },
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
