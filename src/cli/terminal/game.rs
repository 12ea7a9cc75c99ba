//! The game's state and rules. It knows nothing of the terminal but its size.

use crossterm::event::KeyCode;
use warren::draw::{Map, Mark};
use warren::maze::{Cell, Direction, Maze, Recipe, Route};

use super::{Extent, Frame};
use crate::cli::args::PathKind;
use crate::cli::console::count;

const KEYS: [&str; 2] = [
    "q quit   arrows, hjkl or wasd move   c wall colour   n new maze",
    "Show or hide: 1 solution   2 longest path   3 twistiest path",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Action {
    Move(Direction),
    Toggle(PathKind),
    Recolour,
    NewMaze,
    Quit,
}

impl Action {
    pub(in crate::cli) fn for_key(key: KeyCode) -> Option<Self> {
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        Some(match key {
            KeyCode::Up | KeyCode::Char('k' | 'w') => Self::Move(Direction::North),
            KeyCode::Right | KeyCode::Char('l' | 'd') => Self::Move(Direction::East),
            KeyCode::Down | KeyCode::Char('j' | 's') => Self::Move(Direction::South),
            KeyCode::Left | KeyCode::Char('h' | 'a') => Self::Move(Direction::West),
            KeyCode::Char('1') => Self::Toggle(PathKind::Solution),
            KeyCode::Char('2') => Self::Toggle(PathKind::Longest),
            KeyCode::Char('3') => Self::Toggle(PathKind::Twistiest),
            KeyCode::Char('c') => Self::Recolour,
            KeyCode::Char('n') => Self::NewMaze,
            KeyCode::Esc | KeyCode::Char('q') => Self::Quit,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(in crate::cli) struct Game {
    /// For new mazes.
    recipe: Recipe,
    round: Round,
    wall_colour: usize,
    /// Why the last new maze could not be made.
    trouble: Option<String>,
}

/// The play of one maze.
#[derive(Debug)]
struct Round {
    maze: Maze,
    player: Cell,
    moves: u32,
    fewest: usize,
    shown: Option<(PathKind, Route)>,
}

impl Round {
    fn new(maze: Maze) -> Self {
        Self {
            player: maze.entry(),
            moves: 0,
            fewest: maze.solve().moves().len(),
            shown: None,
            maze,
        }
    }

    fn is_won(&self) -> bool {
        self.player == self.maze.exit()
    }
}

impl Game {
    pub(in crate::cli) fn new(maze: Maze, recipe: Recipe) -> Self {
        Self { recipe, round: Round::new(maze), wall_colour: 0, trouble: None }
    }

    pub(in crate::cli) fn maze(&self) -> &Maze {
        &self.round.maze
    }

    pub(in crate::cli) fn act(&mut self, action: Action) {
        let round = &mut self.round;
        self.trouble = None;
        match action {
            Action::Move(way)
                if !round.is_won() && round.maze.grid().is_open(round.player, way) =>
            {
                round.player = round.player.step(way);
                round.moves = round.moves.saturating_add(1);
            }
            Action::Toggle(kind) => {
                let is_shown = round.shown.as_ref().is_some_and(|(shown, _)| *shown == kind);
                round.shown = (!is_shown).then(|| (kind, kind.of(&round.maze)));
            }
            Action::Recolour => self.wall_colour += 1,
            Action::NewMaze => match self.recipe.generate() {
                Ok(maze) => *round = Round::new(maze),
                Err(error) => self.trouble = Some(error.to_string()),
            },
            Action::Move(_) | Action::Quit => {}
        }
    }

    pub(in crate::cli) fn victory(&self) -> Option<String> {
        let Round { moves, fewest, .. } = self.round;
        self.round.is_won().then(|| {
            format!(
                "You found the way out in {}; the fewest possible is {fewest}.",
                count(moves, "move")
            )
        })
    }

    pub(in crate::cli) fn frame(&self, extent: Extent) -> Frame {
        let Round { maze, player, shown, .. } = &self.round;
        let mut map = Map::around(maze.grid(), *player, extent.cells(1 + KEYS.len() as u16));
        if let Some((_, route)) = shown {
            // Arrows at its ends too: `s` and `t` stay where the game's are.
            let arrows =
                route.moves().iter().chain(route.moves().last()).map(|&way| Mark::Arrow(way));
            map.extend(route.cells().zip(arrows));
        }
        map.extend([
            (maze.entry(), Mark::Start),
            (maze.exit(), Mark::Finish),
            (*player, Mark::Player),
        ]);
        let status = self
            .trouble
            .clone()
            .or_else(|| self.victory())
            .unwrap_or_else(|| self.status(map.shows(maze.exit())));
        let text = [status].into_iter().chain(KEYS.map(str::to_owned)).collect();
        Frame { map: map.to_text(), text, wall_colour: self.wall_colour }
    }

    fn status(&self, finish_in_view: bool) -> String {
        let Round { maze, player, moves, shown, .. } = &self.round;
        let finish = if finish_in_view {
            "@ you   t finish".to_owned()
        } else {
            format!("you {player}   finish {}", maze.exit())
        };
        let path = shown.as_ref().map(|(kind, route)| {
            format!(
                "   {kind:?}: {}, {}",
                count(route.moves().len() as u64, "move"),
                count(route.turns(), "turn")
            )
        });
        format!("{}   {finish}{}", count(*moves, "move"), path.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use warren::maze::Size;

    use super::*;

    const STANDARD: Extent = Extent { columns: 80, rows: 24 };

    fn game(size: &str) -> Game {
        let mut recipe = Recipe::seeded("acorn");
        recipe.size = Some(size.parse::<Size>().unwrap());
        let maze = recipe.generate().unwrap();
        recipe.seed = Some("next".into());
        Game::new(maze, recipe)
    }

    fn press(game: &mut Game, keys: &str) {
        keys.chars()
            .filter_map(|key| Action::for_key(KeyCode::Char(key)))
            .for_each(|action| game.act(action));
    }

    fn solution_keys(game: &Game, keys: [char; 4]) -> String {
        game.maze().solve().moves().iter().map(|&way| keys[way as usize]).collect()
    }

    fn assert_frame(name: &str, game: &Game, extent: Extent) {
        let Frame { map, text, .. } = game.frame(extent);
        assert!(map.lines().count() + text.len() <= extent.rows.into());
        assert!(
            map.lines()
                .chain(text.iter().map(String::as_str))
                .all(|line| line.len() <= extent.columns.into())
        );
        let settings = ("../../../snapshots", false);
        insta::with_settings!({ snapshot_path => settings.0, prepend_module_to_snapshot => settings.1, omit_expression => true }, {
            insta::assert_snapshot!(name, map + &text.join("\n"));
        });
    }

    #[test]
    fn the_default_maze_fits_a_standard_terminal_and_shows_a_path_on_request() {
        let mut game = game("16x10");
        assert_frame("game_start", &game, STANDARD);
        press(&mut game, "12");
        assert_frame("game_longest", &game, STANDARD);
        press(&mut game, "2");
        assert!(game.round.shown.is_none());
    }

    #[test]
    fn walls_stop_the_player_and_cost_no_move_and_the_exit_ends_the_count() {
        for keys in [['k', 'l', 'j', 'h'], ['W', 'd', 's', 'a']] {
            let mut game = game("6x4");
            let solution = solution_keys(&game, keys);
            press(&mut game, &format!("kh lh {solution} hkhk"));
            assert_frame("game_won", &game, STANDARD);
        }
    }

    #[test]
    fn a_large_maze_scrolls_with_the_player() {
        let mut game = game("60x40");
        let keys = solution_keys(&game, ['k', 'l', 'j', 'h']);
        press(&mut game, &keys[..keys.len() / 2]);
        assert_frame("game_scrolled", &game, Extent { columns: 66, rows: 14 });
        assert!(game.frame(Extent { columns: 1, rows: 1 }).map.contains('@'));
    }

    #[test]
    fn a_new_maze_starts_a_new_count_and_keeps_the_colour() {
        let mut game = game("16x10");
        let first = game.maze().clone();
        press(&mut game, "lc1n");
        assert_ne!(*game.maze(), first);
        assert_eq!((game.round.moves, game.round.player, game.wall_colour), (0, first.entry(), 1));
    }
}
