//! `about.txt`: how to play, how it works, questions, and the facts for the remote walker.

use super::facts::{Facts, Fields, Unreadable};
use super::wording::{self, PAGE_WIDTH};
use super::{Site, Stride, View};
use crate::draw;
use crate::words::count;

const FACTS_HEADING: &str = "TECHNICAL DETAILS, FOR WARREN VERIFY";

pub(super) fn write(site: &Site<'_>) -> String {
    // Indented, so that no line of the operator's can be the dot that ends a reply.
    let title = format!("About {}", site.text.title);
    let indented = textwrap::Options::new(PAGE_WIDTH).subsequent_indent("  ");
    let mut lines = vec![textwrap::fill(&title, indented)];
    let paragraphs = ["HOW TO PLAY".to_owned()]
        .into_iter()
        .chain(how_to_play(&site.facts))
        .chain(["HOW IT WORKS".to_owned(), how_it_works(&site.facts), "FAQ".to_owned()])
        .chain(questions(site));
    for paragraph in paragraphs {
        lines.push(String::new());
        lines.extend(paragraph.lines().flat_map(wording::wrap));
    }
    if site.options.spoiler {
        let solution = site.maze.solve();
        lines.push(String::new());
        lines.extend(wording::spell(solution.moves()));
        if site.facts.view != View::Text {
            lines.extend([
                String::new(),
                draw::text(site.maze, Some(&solution)).trim_end().to_owned(),
            ]);
        }
    }
    lines.extend([String::new(), FACTS_HEADING.to_owned(), String::new()]);
    lines.extend(site.facts.lines());
    lines.join("\n") + "\n"
}

pub(super) fn read_facts(about: &str) -> Result<Facts, Unreadable> {
    let (_, facts) = about.rsplit_once(FACTS_HEADING).ok_or(Unreadable::Field("format"))?;
    Facts::read(&Fields::new(facts.lines())?)
}

fn how_to_play(facts: &Facts) -> impl Iterator<Item = String> {
    let moving = format!(
        "Find the way from the start to the finish of a maze {} wide and {} high. Each page lists \
         north, east, south and west: a link where you can go, and a wall where you cannot. The \
         link marked \"back\" leads towards the start.{}",
        count(facts.size.width(), "cell"),
        facts.size.height(),
        match facts.stride {
            Stride::Cell => "",
            Stride::Fork =>
                " A link follows its corridor, round any bends, to the next fork or dead end.",
        }
    );
    let seeing = match facts.view {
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
    };
    let window = (facts.view.has_map() && facts.window != facts.size).then_some(
        "The maze is larger than the page, so the map follows you. An edge drawn with colons is cut: \
         the maze goes on beyond it.",
    );
    [moving, seeing.to_owned()].into_iter().chain(window.map(str::to_owned))
}

fn how_it_works(facts: &Facts) -> String {
    let waypoints = match facts.waypoints {
        0 => "",
        _ => {
            " Where an address would grow too long, it starts again under a name that cannot be guessed."
        }
    };
    format!(
        "No program runs here. The maze is {} in plain directories, one inside another, each named \
         for the move that leads into it. So the address of a page is the way to it.{waypoints}",
        count(facts.pages, "menu")
    )
}

fn questions(site: &Site<'_>) -> [String; 4] {
    let solution = if site.options.spoiler {
        "Here it is, a letter for each move: N north, E east, S south and W west."
    } else {
        "That is for you to find. It is written nowhere in these pages."
    };
    [
        "Can I jump to the finish?\nOnly if you know the way: its address is the solution.".to_owned(),
        "Can I save my place?\nYes. Bookmark the page.".to_owned(),
        "Is there always a way out?\nYes. Warren, the program that wrote this maze, solved it first.".to_owned(),
        format!("What is the solution?\n{solution}"),
    ]
}
