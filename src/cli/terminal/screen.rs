//! The terminal in raw mode, given back as it was however the program ends.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use super::{Extent, Frame, Palette};
use crate::cli::console;

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(in crate::cli) enum Input {
    Key(KeyCode),
    Resize,
    /// Ctrl-C, or a signal to stop.
    Interrupt,
}

#[derive(Debug)]
pub(in crate::cli) struct Screen {
    palette: Palette,
}

impl Screen {
    pub(in crate::cli) fn open() -> anyhow::Result<Self> {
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
    pub(in crate::cli) fn extent() -> Extent {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => Extent { columns, rows },
            _ => Extent { columns: 80, rows: 24 },
        }
    }

    pub(in crate::cli) fn draw(&mut self, frame: &Frame) -> io::Result<()> {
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

    /// The next input, or `None` if the deadline comes first.
    #[expect(clippy::unused_self, reason = "keys arrive one by one only while a screen is open")]
    pub(in crate::cli) fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Option<Input>> {
        loop {
            if console::is_interrupted() {
                return Ok(Some(Input::Interrupt));
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if !event::poll(left.unwrap_or(POLL).min(POLL))? {
                if left.is_some_and(|left| left <= POLL) {
                    return Ok(None);
                }
                continue;
            }
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if !key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Ok(Some(Input::Key(key.code)));
                }
                Event::Key(key) if key.code == KeyCode::Char('c') => {
                    return Ok(Some(Input::Interrupt));
                }
                Event::Resize(..) => return Ok(Some(Input::Resize)),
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
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
        std::process::exit(1);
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
