//! A row for each [`Setting`].

use std::num::{NonZeroU16, NonZeroU32};

use warren::Setting;
use warren::gopher::{Host, Selector};
use warren::maze::{Algorithm, Cell, Difficulty, Ends, Marks, Size};
use warren::puzzle::{Extra, Extras, Key, Rules};
use warren::site::{Answers, ArchiveUrl, Dialect, Home, Remote, Stride, Style, View, WindowSize};

use super::row::Form::{Calendar, Exact, Figures, Label, List, Number, Prose, Word};
use super::row::Role::{
    Archive, Count, Day, Feed, File, Maze, Page, Part, Run, Site, Story, Upload, Whole,
};
use super::row::{Row, ValueKind};
use super::values::{date, on, or_none, seed, stamp, until, whole, zone};

pub(crate) fn row(setting: Setting) -> &'static Row {
    &ROWS[setting as usize]
}

pub(crate) fn row_named(name: &str) -> Option<&'static Row> {
    ROWS.iter().find(|row| row.setting.name() == name)
}

// A setting that lacks its row, or has it in another place, does not compile.
const _: () = {
    let mut index = 0;
    while index < ROWS.len() {
        assert!(ROWS[index].setting as usize == index);
        index += 1;
    }
};

pub(crate) static ROWS: [Row; Setting::ALL.len()] = [
    Row::new(Setting::Size, Maze, "Width and height in cells, such as 16x10")
        .details("[default: 16x10; 12x8 on ice; 8x6 in a chase]")
        .takes("WxH", Figures, |to, text| put(&mut to.plan.maze.size, text.parse::<Size>())),
    Row::new(Setting::Seed, Maze, "Any text, to get the same maze again")
        .details("[default: a fresh one]")
        .takes("TEXT", Label, |to, text| put(&mut to.plan.maze.seed, anyhow::Ok(seed(text)))),
    Row::new(Setting::Rules, Maze, "The game")
        .details("(a plain maze, sliding on ice, or being chased by a fox) [default: walk]")
        .takes("NAME", Word(Rules::NAMES), |to, text| {
            put(&mut to.plan.rules, text.parse::<Rules>())
        })
        .not_with_perfect(),
    Row::new(Setting::Keys, Maze, "Lock this many doors, and hide their keys")
        .details("(up to 5, or 3 on ice and in a chase) [default: 0]")
        .takes("N", Number, |to, text| {
            put(&mut to.plan.keys, whole::<u8>(text, 0..=Key::ALL.len() as u64))
        })
        .not_with_perfect(),
    Row::new(Setting::With, Maze, "Extra pieces, separated by commas")
        .details("[default: none]")
        .takes("PIECES", List(Extra::NAMES), |to, text| {
            put(&mut to.plan.with, text.parse::<Extras>())
        })
        .not_with_perfect(),
    Row::new(Setting::Difficulty, Maze, "How hard the solution must be [default: normal]")
        .takes("LEVEL", Word(Difficulty::NAMES), |to, text| {
            put(&mut to.plan.maze.difficulty, text.parse::<Difficulty>())
        })
        .for_its_maze(),
    Row::new(Setting::Algorithm, Maze, "How passages are carved [default: prim]").takes(
        "NAME",
        Word(Algorithm::NAMES),
        |to, text| put(&mut to.plan.maze.algorithm, text.parse::<Algorithm>()),
    ),
    Row::new(Setting::Entry, Maze, "The start, from 0,0 at the top left [default: top left]")
        .takes("X,Y", Figures, |to, text| put(&mut to.plan.maze.entry, text.parse::<Cell>()))
        .for_its_maze(),
    Row::new(Setting::Exit, Maze, "The finish [default: bottom right]")
        .takes("X,Y", Figures, |to, text| put(&mut to.plan.maze.exit, text.parse::<Cell>()))
        .for_its_maze(),
    Row::new(Setting::Ends, Maze, "Put entry and exit at the ends of this path [default: corners]")
        .takes("PATH", Word(Ends::NAMES), |to, text| {
            put(&mut to.plan.maze.ends, text.parse::<Ends>())
        })
        .for_its_maze(),
    Row::new(Setting::MinSteps, Maze, "The fewest moves in the solution [default: by difficulty]")
        .takes("N", Number, |to, text| {
            put(&mut to.plan.maze.min_steps, whole::<u32>(text, 0..=U32))
        })
        .for_its_maze(),
    Row::new(Setting::Loops, Maze, "The share of dead ends to open into loops [default: 0]")
        .takes("PERCENT", Number, |to, text| {
            put(&mut to.plan.maze.loops, whole::<u8>(text.trim_end_matches('%'), 0..=100))
        })
        .for_its_maze(),
    Row::new(Setting::Stamp, Maze, "Letters and digits to draw in the centre, or `none`").takes(
        "TEXT",
        Label,
        |to, text| put(&mut to.plan.maze.stamp, stamp(text)),
    ),
    Row::new(
        Setting::Mask,
        Maze,
        "A shape to carve in: a PNG, or text with # for solid and . for free",
    )
    .is(ValueKind::Input, "FILE"),
    Row::new(Setting::Maze, Maze, "Read a maze or a puzzle: drawn in text, or as hex, CSV or PNG")
        .is(ValueKind::Input, "FILE"),
    Row::new(Setting::Marks, Maze, "What the characters of --maze mean, such as wall=0,entry=A")
        .takes("LIST", Exact, |to, text| put(&mut to.plan.maze.marks, text.parse::<Marks>()))
        .not_with_perfect(),
    Row::new(
        Setting::MazeFile,
        Maze,
        "Also save the maze as hex; replaces only a hex maze or an empty file",
    )
    .is(ValueKind::Output, "FILE"),
    Row::new(Setting::Out, Site, "The site's directory [default: out]")
        .is(ValueKind::Output, "DIR")
        .short('o'),
    Row::new(Setting::Base, Site, "Where the daemon will serve it, such as /~ada/maze")
        .details("[default: as in the site that it replaces, or /]")
        .takes("SELECTOR", Exact, |to, text| put(&mut to.options.base, text.parse::<Selector>())),
    Row::new(Setting::Dialect, Site, "The files to write")
        .details(
            "(for Gopher, Gemini or the web; gph is for geomyidae and phd) \
             [default: as in the site that it replaces, or gophermap]",
        )
        .takes("NAME", Word(Dialect::NAMES), |to, text| {
            put(&mut to.options.dialect, text.parse::<Dialect>())
        }),
    Row::new(
        Setting::Host,
        Site,
        "The host for links, if the daemon does not fill it in, or `none`",
    )
    .takes("HOST", Word(&[]), |to, text| {
        put(&mut to.options.host, or_none(text, str::parse::<Host>))
    }),
    Row::new(Setting::Port, Site, "The port for links, or `none`; needs --host").takes(
        "PORT",
        Number,
        |to, text| {
            put(&mut to.options.port, or_none(text, |text| whole::<NonZeroU16>(text, 1..=U16)))
        },
    ),
    Row::new(Setting::MaxSelector, Site, "The longest selector; deeper rooms start at a waypoint")
        .details("[default: 250]")
        .takes("BYTES", Number, |to, text| {
            put(&mut to.options.max_selector, whole::<u32>(text, 1..=U32))
        }),
    Row::new(Setting::MaxFiles, Site, "Refuse a site of more files plus directories than this")
        .takes("N", Number, |to, text| {
            put(&mut to.options.max_files, whole::<u64>(text, 0..=u64::MAX))
        }),
    Row::new(Setting::Home, Site, "Link each page back to this menu; a URL in gemini and html")
        .takes("SELECTOR", Exact, |to, text| put(&mut to.options.home, text.parse::<Home>())),
    Row::new(Setting::Spoiler, Site, "Put the moves and the solved map on the about page")
        .sets(|to, is_on| to.options.spoiler = is_on)
        .undone_by("no-spoiler"),
    Row::new(Setting::FinishCode, Whole, "Put a code on the winning page, as proof of finishing")
        .sets(|to, is_on| to.options.finish_code = is_on)
        .undone_by("no-finish-code")
        .not_with_perfect(),
    Row::new(Setting::Style, Page, "How a map is drawn; compact fits a 24-line screen")
        .details("[default: compact; show, export and play draw a plain maze in classic]")
        .takes("NAME", Word(Style::NAMES), |to, text| {
            put(&mut to.options.style, text.parse::<Style>())
        })
        .not_with_perfect(),
    Row::new(Setting::View, Page, "What a page shows [default: map]").takes(
        "NAME",
        Word(View::NAMES),
        |to, text| put(&mut to.options.view, text.parse::<View>()),
    ),
    Row::new(Setting::Window, Page, "The most cells that a page draws, or `full`")
        .details("[default: 16x10; all of ice or a chase that fits]")
        .takes("WxH", Figures, |to, text| put(&mut to.options.window, text.parse::<WindowSize>())),
    Row::new(Setting::Trail, Page, "Draw the way from the start")
        .sets(|to, is_on| to.options.trail = is_on)
        .undone_by("no-trail"),
    Row::new(
        Setting::Stride,
        Page,
        "How far a link goes: a cell, or to the next fork [default: cell]",
    )
    .takes("NAME", Word(Stride::NAMES), |to, text| {
        put(&mut to.options.stride, text.parse::<Stride>())
    }),
    Row::new(Setting::Hints, Page, "Give each page a link that tells the next move")
        .sets(|to, is_on| to.options.hints = is_on)
        .undone_by("no-hints")
        .not_with_perfect(),
    Row::new(Setting::Title, Page, "The name on each page [default: The Warren]").takes(
        "TEXT",
        Prose,
        |to, text| put(&mut to.options.title, text.parse::<String>()),
    ),
    Row::new(Setting::Banner, Page, "Text or art for the start page").is(ValueKind::Input, "FILE"),
    Row::new(Setting::WinText, Page, "Words for the exit's page").takes(
        "TEXT",
        Prose,
        |to, text| put(&mut to.options.win_text, text.parse::<String>()),
    ),
    Row::new(Setting::Intro, Story, "Words for a level's first page").takes(
        "TEXT",
        Prose,
        |to, text| put(&mut to.options.intro, text.parse::<String>()),
    ),
    Row::new(Setting::Rooms, Story, "Words for cells")
        .is(ValueKind::Rooms, r#"{ "3,1" = "A cold draught." }"#),
    Row::new(Setting::Finds, Story, "Words for dead ends")
        .is(ValueKind::Finds, r#"["A bent coin.", "Old bones."]"#),
    Row::new(Setting::DryRun, Run, "Report the figures, and write nothing")
        .sets(|to, is_on| to.options.dry_run = is_on)
        .undone_by("no-dry-run"),
    Row::new(Setting::Force, Run, "Move aside files that are in the way; none of yours is deleted")
        .sets(|to, is_on| to.options.force = is_on)
        .undone_by("no-force"),
    Row::new(Setting::NoVerify, Run, "Do not verify the new site before publishing it")
        .sets(|to, is_on| to.options.verify = !is_on)
        .undone_by("verify"),
    Row::new(Setting::Json, Run, "Print the report as JSON").undone_by("no-json"),
    Row::new(Setting::SecretFile, Archive, "A file that decides every day's maze; keep it private")
        .is(ValueKind::Input, "FILE")
        .not_with_perfect(),
    Row::new(Setting::Zone, Archive, "Where a day begins at midnight, such as Europe/Berlin")
        .details("[default: the archive's, or UTC]")
        .takes("NAME", Exact, |to, text| put(&mut to.zone, zone(text)))
        .not_with_perfect(),
    Row::new(Setting::News, Archive, "Your own lines for the index, such as yesterday's winners")
        .is(ValueKind::Input, "FILE")
        .not_with_perfect(),
    Row::new(Setting::Rotate, Archive, "Give each weekday its own puzzle, harder towards Sunday")
        .details("[default: the archive's, or off]")
        .sets(|to, is_on| to.rotate = Some(is_on))
        .undone_by("no-rotate")
        .not_with_perfect(),
    Row::new(Setting::Keep, Archive, "How many days to keep, besides any built ahead")
        .details("[default: the archive's; or 7, or all if there is a last day]")
        .takes("N", Number, |to, text| put(&mut to.keep, whole::<NonZeroU32>(text, 1..=U32)))
        .not_with_perfect(),
    Row::new(Setting::Until, Archive, "The last day, or `none`")
        .details("[default: the archive's; or the last [[day]], if all are dates]")
        .takes("YYYY-MM-DD", Calendar, |to, text| put(&mut to.until, until(text)))
        .not_with_perfect(),
    Row::new(Setting::Answers, Archive, "When solutions and finish codes are published")
        .details("[default: the archive's, or next-day]")
        .takes("WHEN", Word(Answers::NAMES), |to, text| {
            put(&mut to.answers, text.parse::<Answers>())
        })
        .not_with_perfect(),
    Row::new(Setting::Url, Feed, "Where the archive is served, for an Atom feed; or `none`")
        .details("[default: the archive's]")
        .takes("URL", Exact, |to, text| {
            put(&mut to.options.url, or_none(text, str::parse::<ArchiveUrl>))
        })
        .not_with_perfect(),
    Row::new(Setting::On, Day, "A day's date, or a weekday").takes(
        "YYYY-MM-DD",
        Calendar,
        |to, text| put(&mut to.on, on(text)),
    ),
    Row::new(Setting::Date, Part, "The day to build [default: today]").takes(
        "YYYY-MM-DD",
        Calendar,
        |to, text| put(&mut to.date, date(text)),
    ),
    Row::new(
        Setting::UploadTo,
        Upload,
        "Where `warren upload` sends it, such as ada@example.org:maze",
    )
    .takes("DESTINATION", Exact, |to, text| put(&mut to.remote, text.parse::<Remote>()))
    .not_with_perfect(),
    Row::new(Setting::Level, Part, "Only this level of the project, counted from 1").takes(
        "N",
        Number,
        |to, text| put(&mut to.level, whole::<NonZeroU16>(text, 1..=U16)),
    ),
    Row::new(Setting::Count, Count, "This many different mazes of each level; up to 200")
        .takes("N", Number, |to, text| put(&mut to.count, whole::<NonZeroU16>(text, 1..=200)))
        .for_its_maze(),
    Row::new(
        Setting::Config,
        File,
        "Read KEY=VALUE lines instead of a project; the command line wins",
    )
    .is(ValueKind::Input, "FILE"),
    Row::new(
        Setting::Project,
        File,
        "Read this project file [default: warren.toml, if there is one]",
    )
    .is(ValueKind::Input, "FILE"),
    Row::new(Setting::NoProject, File, "Read no project file"),
];

const U16: u64 = u16::MAX as u64;
const U32: u64 = u32::MAX as u64;

/// Puts a value that has been read in its place, which may be an `Option`.
fn put<T, E>(place: &mut impl From<T>, value: Result<T, E>) -> anyhow::Result<()>
where
    anyhow::Error: From<E>,
{
    *place = value?.into();
    Ok(())
}
