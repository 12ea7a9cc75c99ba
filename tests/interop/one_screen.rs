//! Plays by keys, in real clients on an 80x24 terminal.

use crate::common::links::{MOVES, label};
use crate::common::{Sandbox, WON, solution, wait_until};
use crate::daemon::{Daemon, upload};
use crate::require;
use crate::tmux::Terminal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Client {
    Lynx,
    Sacc,
    Umn,
}

/// A client with a maze's first page on screen.
struct Player<'a> {
    client: Client,
    terminal: Terminal<'a>,
    keys: usize,
}

impl<'a> Player<'a> {
    fn start(client: Client, sandbox: &'a Sandbox, url: &str) -> Self {
        let command = match client {
            Client::Lynx => format!("{} -nopause -show_cursor", require("lynx").display()),
            Client::Sacc => require("sacc").display().to_string(),
            Client::Umn => require("gopher").display().to_string(),
        };
        // Without this file, UMN gopher begins with a welcome.
        sandbox.write(".gopherrc", "");
        let terminal = Terminal::open(sandbox);
        terminal.enter(&format!("clear; {command} {url}"));
        Self { client, terminal, keys: 0 }
    }

    fn press(&mut self, key: &str) {
        self.terminal.press(key);
        self.keys += 1;
    }

    /// The screen, once the page of this depth is drawn as far as the link for a move, and has
    /// stopped changing.
    fn page(&self, depth: usize, letter: char) -> String {
        let heading = format!(" {depth} move{} from the start", if depth == 1 { "" } else { "s" });
        let mut screen = String::new();
        wait_until(&format!("the page at depth {depth} shows {}", label(letter)), || {
            let before = std::mem::replace(&mut screen, self.terminal.shows(&heading));
            screen == before && links_before(&screen, letter).is_some()
        });
        screen
    }

    /// Follows the link whose label begins with this letter, in as few keys as the client allows.
    ///
    /// lynx and UMN gopher start on the first link and step from link to link. sacc starts on the
    /// first line, and `J` goes to the next link.
    fn follow(&mut self, screen: &str, letter: char) {
        let place = links_before(screen, letter).unwrap();
        let (presses, key) =
            if self.client == Client::Sacc { (place + 1, "J") } else { (place, "Down") };
        for _ in 0..presses {
            self.press(key);
        }
        self.press("Enter");
    }
}

/// How many links come before the one for a move, if that is on the screen.
fn links_before(screen: &str, letter: char) -> Option<usize> {
    let mut count = 0;
    // Above the heading, a client shows the label of the link that was followed.
    for line in screen.lines().skip_while(|line| !line.contains("from the start")) {
        if line.contains(label(letter)) {
            return Some(count);
        }
        if MOVES.iter().any(|(_, name)| line.contains(name)) {
            count += 1;
        }
    }
    None
}

/// Plays a perfect game, showing each screen to `look`, and gives the keys that it took.
fn keys_to_win(client: Client, options: &str, mut look: impl FnMut(&str)) -> usize {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    let report = upload(&sandbox, &format!("build --seed acorn {options}"), "");
    let mut player = Player::start(client, &sandbox, &server.url("/"));
    for (depth, letter) in solution(&report).chars().enumerate() {
        let screen = player.page(depth, letter);
        look(&screen);
        player.follow(&screen, letter);
    }
    player.terminal.shows(WON);
    player.keys
}

#[test]
fn lynx_shows_the_player_and_the_finish_at_every_move() {
    let mut screens = 0;
    keys_to_win(Client::Lynx, "", |screen| {
        let map: String = screen.lines().filter(|line| line.contains('|')).collect();
        assert!(map.contains('@') && map.contains('t') && screen.contains("@ you"), "{screen}");
        screens += 1;
    });
    assert_eq!(screens, 44);
}

#[test]
fn enter_alone_follows_a_corridor() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    // One corridor that winds in all four directions.
    sandbox.write("corridor.txt", "D53\n93A\nEC6\n\n0,0\n0,2\n");
    let report = upload(&sandbox, "build --maze corridor.txt", "");
    assert_eq!(solution(&report).len(), 8);
    let mut player = Player::start(Client::Lynx, &sandbox, &server.url("/"));
    for (depth, letter) in solution(&report).chars().enumerate() {
        player.page(depth, letter);
        player.press("Enter");
    }
    player.terminal.shows(WON);
}

#[test]
fn a_perfect_game_takes_fewer_keys_in_the_compact_style() {
    let keys = [Client::Lynx, Client::Sacc, Client::Umn]
        .map(|client| ["--style classic", ""].map(|style| keys_to_win(client, style, |_| {})));
    assert!(keys.iter().all(|[classic, compact]| compact < classic), "{keys:?}");
    // The manual quotes these.
    assert_eq!(keys, [[77, 58], [121, 102], [77, 58]]);
}
