//! The terminal in raw mode, given back as it was however the program ends.

use std::borrow::Cow;
use std::io;
use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Stylize};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, event, execute, queue, terminal};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use super::{Extent, Screenful};
use crate::cli::console;

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(crate) enum Input {
    Key(KeyCode),
    /// The deadline has come, or the terminal has another size.
    Redraw,
    /// Ctrl-C, or a signal to stop.
    Interrupt,
}

#[derive(Debug)]
pub(crate) struct Screen {
    palette: Palette,
}

impl Screen {
    pub(crate) fn open() -> anyhow::Result<Self> {
        console::catch_signals()?;
        std::thread::Builder::new().spawn(end_with_the_terminal)?;
        // A panic's message is printed before anything is dropped, and would vanish with the screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        terminal::enable_raw_mode().context("cannot take over the terminal")?;
        let screen = Self { palette: Palette::for_stdout() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// A terminal that does not know its size is taken to be 80x24.
    pub(crate) fn extent() -> Extent {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => Extent { columns, rows },
            _ => Extent { columns: 80, rows: 24 },
        }
    }

    pub(crate) fn draw(&mut self, frame: &Screenful) -> io::Result<()> {
        let palette = self.palette.with_wall_colour(frame.wall_colour);
        let extent = Self::extent();
        let map = frame.map.lines().map(|line| palette.paint(fitted(line, extent.columns)));
        let text = frame.text.iter().map(|line| fitted(line, extent.columns).as_bytes().into());
        // Sent in one write, so that no half-drawn frame shows.
        let mut buffer = Vec::new();
        let mut rows = 0..extent.rows;
        for (line, row) in map.chain(text).zip(&mut rows) {
            queue!(buffer, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            buffer.extend_from_slice(&line);
        }
        if let Some(row) = rows.next() {
            queue!(buffer, cursor::MoveTo(0, row), Clear(ClearType::FromCursorDown))?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&buffer)?;
        stdout.flush()
    }

    #[expect(clippy::unused_self, reason = "keys arrive one by one only while a screen is open")]
    pub(crate) fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Input> {
        loop {
            if console::is_interrupted() {
                return Ok(Input::Interrupt);
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if !event::poll(left.unwrap_or(POLL).min(POLL))? {
                if left.is_some_and(|left| left <= POLL) {
                    return Ok(Input::Redraw);
                }
                continue;
            }
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if !key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Ok(Input::Key(key.code));
                }
                Event::Key(key) if key.code == KeyCode::Char('c') => {
                    return Ok(Input::Interrupt);
                }
                Event::Resize(..) => return Ok(Input::Redraw),
                _ => {}
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn fitted(line: &str, columns: u16) -> &str {
    line.char_indices().nth(columns.into()).map_or(line, |(end, _)| &line[..end])
}

/// crossterm reads a terminal that has gone away for ever, so another thread has to notice.
fn end_with_the_terminal() {
    let stdin = io::stdin();
    loop {
        // macOS reports a hang-up only to one who asks for input.
        let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
        if poll(&mut watched, None).is_err_and(|error| error != Errno::INTR) {
            return;
        }
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            std::process::exit(1);
        }
        // A key is the other thread's to read, and would wake this one again at once.
        std::thread::sleep(POLL);
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        )
        .ok();
        terminal::disable_raw_mode().ok();
    }
}

const WALL_COLOURS: [Color; 6] = [
    Color::DarkCyan,
    Color::DarkGreen,
    Color::DarkMagenta,
    Color::Blue,
    Color::DarkYellow,
    Color::Grey,
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Palette {
    /// `None` leaves everything plain.
    walls: Option<Color>,
}

impl Palette {
    /// Coloured on a terminal; plain in a pipe or under `NO_COLOR`.
    pub(crate) fn for_stdout() -> Self {
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let is_coloured = io::stdout().is_terminal() && !declined;
        Self { walls: if is_coloured { Some(WALL_COLOURS[0]) } else { None } }
    }

    fn with_wall_colour(self, number: usize) -> Self {
        Self { walls: self.walls.map(|_| WALL_COLOURS[number % WALL_COLOURS.len()]) }
    }

    /// Colours the lines of a map, which are ASCII, a run of like symbols at a time.
    pub(crate) fn paint(self, map: &str) -> Cow<'_, [u8]> {
        let Some(walls) = self.walls else { return map.as_bytes().into() };
        let mut painted = Vec::new();
        for run in map.as_bytes().chunk_by(|&a, &b| colour(a, walls) == colour(b, walls)) {
            match colour(run[0], walls) {
                Some(colour) => {
                    let text = String::from_utf8_lossy(run);
                    painted.extend(text.as_ref().with(colour).to_string().into_bytes());
                }
                None => painted.extend(run),
            }
        }
        painted.into()
    }
}

fn colour(symbol: u8, walls: Color) -> Option<Color> {
    Some(match symbol {
        b'\n' => return None,
        b'@' => Color::Magenta,
        b's' => Color::Green,
        b't' => Color::Red,
        b'F' => Color::DarkRed,
        b'^' | b'>' | b'v' | b'<' => Color::Yellow,
        b'o' | b'.' => Color::DarkGrey,
        b' ' | b'+' | b'-' | b'|' | b'_' | b'#' | b':' => walls,
        _ => Color::Cyan,
    })
}
