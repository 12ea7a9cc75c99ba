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
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Signal, kill_current_process_group};
use rustix::termios::tcdrain;

use super::{Extent, Screenful};
use crate::cli::console;

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(crate) enum Input {
    Key(KeyCode),
    /// The deadline has come, the terminal has another size, or what it showed may be lost.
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
        // It is made first, so that dropping it undoes a takeover that fails halfway.
        let screen = Self { palette: Palette::for_stdout() };
        take_over().context("cannot take over the terminal")?;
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
        let mut lines = Vec::new();
        for line in frame.map.lines() {
            lines.push(palette.paint(fitted(line, extent.columns)));
        }
        for line in &frame.text {
            lines.push(fitted(line, extent.columns).as_bytes().into());
        }
        // The frame is sent in one write, so that it never shows half drawn.
        let mut buffer = Vec::new();
        for row in 0..extent.rows {
            let Some(line) = lines.get(usize::from(row)) else {
                queue!(buffer, cursor::MoveTo(0, row), Clear(ClearType::FromCursorDown))?;
                break;
            };
            queue!(buffer, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            buffer.extend_from_slice(line);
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
            let time_left = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            if !event::poll(time_left.min(POLL))? {
                if time_left <= POLL {
                    return Ok(Input::Redraw);
                }
                continue;
            }
            let key = match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => key,
                Event::Resize(..) => return Ok(Input::Redraw),
                _ => continue,
            };
            if !key.modifiers.contains(KeyModifiers::CONTROL) {
                return Ok(Input::Key(key.code));
            }
            // In raw mode these are only keys, so they are given their usual meanings here.
            match key.code {
                KeyCode::Char('c') => return Ok(Input::Interrupt),
                KeyCode::Char('l') => return Ok(Input::Redraw),
                KeyCode::Char('z') => return suspend(),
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
    match line.char_indices().nth(columns.into()) {
        Some((end, _)) => &line[..end],
        None => line,
    }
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

/// Gives the terminal back to the shell, and returns when the shell lets the program go on.
fn suspend() -> io::Result<Input> {
    restore();
    // A shell waits for the whole job to stop, and that may hold a script that started Warren.
    kill_current_process_group(Signal::TSTP)?;
    // A shell's `kill` also wakes a stopped job, but does not give it the terminal.
    if console::is_interrupted() {
        return Ok(Input::Interrupt);
    }
    take_over()?;
    Ok(Input::Redraw)
}

fn take_over() -> io::Result<()> {
    // This stops a job in the background until `fg`. The settings that are saved next would
    // otherwise be those of the shell's line editor, and the terminal would be left without echo.
    retry_on_intr(|| tcdrain(io::stdin()))?;
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)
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
    /// Coloured on a terminal; plain on a dumb one, in a pipe or under `NO_COLOR`.
    pub(crate) fn for_stdout() -> Self {
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_coloured = io::stdout().is_terminal() && !console::is_dumb() && !declined;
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
