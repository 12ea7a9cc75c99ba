use crossterm::event::KeyCode;
use warren::maze::Recipe;
use warren::puzzle::Rules;

use super::*;
use crate::cli::terminal::{Extent, Screenful};

const STANDARD: Extent = Extent { columns: 80, rows: 24 };

/// The keys for north, east, south and west.
const VI_KEYS: [char; 4] = ['k', 'l', 'j', 'h'];

fn game_of(mut plan: Plan, style: Style) -> Session {
    let puzzle = plan.generate().unwrap();
    plan.maze.seed = Some("next".into());
    Session::new(
        puzzle,
        plan,
        style,
        LevelContext {
            number: 1,
            total: 1,
            has_next: false,
            view: View::Map,
            trail: false,
            intro: None,
            rooms: HashMap::new(),
        },
    )
}

fn maze_game(size: &str) -> Session {
    let mut recipe = Recipe::seeded("acorn");
    recipe.size = Some(size.parse().unwrap());
    game_of(recipe.into(), Style::Classic)
}

fn puzzle_game(rules: Rules, keys: u8) -> Session {
    let mut plan = Plan::from(Recipe::seeded("acorn"));
    (plan.rules, plan.keys) = (rules, keys);
    game_of(plan, Style::Compact)
}

fn press(game: &mut Session, keys: &str) {
    for action in keys.chars().filter_map(|key| Action::for_key(KeyCode::Char(key))) {
        game.act(action);
    }
}

fn solution_keys(game: &Session, keys: [char; 4]) -> String {
    let moves = game.round.solution.iter();
    moves.map(|step| step.direction().map_or('z', |way| keys[way as usize])).collect()
}

/// The keys of a shortest walk to the exit, which heeds no rule.
fn direct_keys(game: &Session) -> String {
    game.maze().solve().moves().iter().map(|&way| VI_KEYS[way as usize]).collect()
}

fn status_line(game: &Session) -> String {
    game.frame(STANDARD).text.remove(0)
}

fn assert_frame(name: &str, game: &Session, extent: Extent) {
    let Screenful { map, text, .. } = game.frame(extent);
    let screen = map + &text.join("\n");
    assert!(screen.lines().count() <= extent.rows.into());
    assert!(screen.lines().all(|line| line.len() <= extent.columns.into()));
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, screen);
    });
}

#[test]
fn the_default_maze_fits_a_standard_terminal_and_shows_a_path_on_request() {
    let mut game = maze_game("16x10");
    assert_frame("game_start", &game, STANDARD);
    press(&mut game, "12");
    assert_frame("game_longest", &game, STANDARD);
    press(&mut game, "2");
    assert!(game.shown.is_none());
}

#[test]
fn walls_stop_the_player_and_cost_no_move_and_the_exit_ends_the_count() {
    for keys in [VI_KEYS, ['W', 'd', 's', 'a']] {
        let mut game = maze_game("6x4");
        let solution = solution_keys(&game, keys);
        press(&mut game, &format!("kh lh {solution} hkhk"));
        assert_frame("game_won", &game, STANDARD);
    }
}

#[test]
fn a_large_maze_scrolls_with_the_player() {
    let mut game = maze_game("60x40");
    let keys = solution_keys(&game, VI_KEYS);
    press(&mut game, &keys[..keys.len() / 2]);
    assert_frame("game_scrolled", &game, Extent { columns: 76, rows: 14 });
    assert!(game.frame(Extent { columns: 1, rows: 1 }).map.contains('@'));
}

#[test]
fn a_new_maze_starts_a_new_count_and_keeps_the_colour_and_the_rules() {
    for mut game in [maze_game("16x10"), puzzle_game(Rules::Ice, 0)] {
        let (first, rules) = (game.maze().clone(), game.round.puzzle.board().rules());
        press(&mut game, "lc1n");
        assert_ne!(*game.maze(), first);
        assert_eq!((game.round.moves(), game.round.state.player), (0, first.entry()));
        assert_eq!((game.wall_colour, game.round.puzzle.board().rules()), (1, rules));
    }
}

#[test]
fn each_puzzle_shows_its_rule_and_its_pieces_and_can_be_won() {
    for (name, rules, keys) in [
        ("game_ice", Rules::Ice, 0),
        ("game_chase", Rules::Chase, 0),
        ("game_keys", Rules::Walk, 2),
    ] {
        let mut game = puzzle_game(rules, keys);
        let solution = solution_keys(&game, VI_KEYS);
        let (first_half, second_half) = solution.split_at(solution.len() / 2);
        press(&mut game, first_half);
        press(&mut game, if rules == Rules::Ice { "1" } else { "23" });
        assert_frame(name, &game, STANDARD);
        press(&mut game, second_half);
        let victory = format!(
            "You found the way out in {0} moves; the fewest possible is {0}.",
            solution.len()
        );
        assert_eq!(status_line(&game), victory);
    }
}

#[test]
fn capture_can_be_undone_and_a_restart_puts_the_fox_back() {
    let mut game = puzzle_game(Rules::Chase, 0);
    let (start, keys) = (game.round.state, direct_keys(&game));
    press(&mut game, &keys);
    assert!(status_line(&game).starts_with("The fox caught you"));
    assert!(!game.frame(STANDARD).map.contains('@'));
    let moves = game.round.moves();
    press(&mut game, "u");
    assert_eq!((game.round.status(), game.round.moves()), (Status::Playing, moves - 1));
    press(&mut game, "ru");
    assert_eq!((game.round.state, game.round.moves()), (start, 0));
}

#[test]
fn a_locked_door_says_which_key_it_wants() {
    let mut game = puzzle_game(Rules::Walk, 1);
    for key in direct_keys(&game).chars() {
        if game.remark.is_none() {
            press(&mut game, &key.to_string());
        }
    }
    assert_eq!(status_line(&game), "Door A wants key a.");
}

#[test]
fn only_the_exit_of_a_level_before_the_last_leads_down() {
    let mut game = maze_game("6x4");
    (game.level.total, game.level.has_next) = (2, true);
    assert!(status_line(&game).starts_with("Level 1 of 2   0 moves") && !game.can_descend());
    let solution = solution_keys(&game, VI_KEYS);
    press(&mut game, &solution);
    assert!(status_line(&game).starts_with("You found the way down") && game.can_descend());
    game.level.has_next = false;
    assert!(status_line(&game).starts_with("You found the way down") && !game.can_descend());
    game.level.number = 2;
    assert!(status_line(&game).starts_with("You found the way out") && !game.can_descend());
}

#[test]
fn the_intro_shows_until_the_first_move_and_a_room_speaks_in_its_cell_as_plain_text() {
    let mut game = maze_game("6x4");
    game.level.intro = Some("The trapdoor\nshuts.".to_owned());
    game.level.rooms.insert(Cell::new(1, 0), vec!["A cold \u{1b}[2J draught.".to_owned()]);
    assert_eq!(game.frame(STANDARD).text[3..], ["The trapdoor shuts."]);
    press(&mut game, "l");
    assert_eq!(game.frame(STANDARD).text[3..], ["A cold \\u{1b}[2J draught."]);
}

#[test]
fn hints_win_in_the_target_and_last_until_the_next_key() {
    let mut game = puzzle_game(Rules::Chase, 0);
    while game.victory().is_none() {
        press(&mut game, "?");
        let names = ["North", "East", "South", "West", "waiting"];
        let hinted = names.iter().position(|name| status_line(&game) == format!("Try {name}."));
        game.act(Action::Play(Move::ALL[hinted.unwrap()]));
        assert!(!status_line(&game).starts_with("Try"));
    }
    assert_eq!(game.round.moves(), game.round.solution.len() as u64);
}

#[test]
fn a_hint_says_when_the_game_cannot_be_won() {
    let mut game = puzzle_game(Rules::Chase, 0);
    let mut verdicts = Vec::new();
    for step in game.round.solution.clone() {
        for &slip in Move::ALL {
            let moves = game.round.moves();
            game.act(Action::Play(slip));
            press(&mut game, "?");
            verdicts.push(status_line(&game));
            if game.round.moves() > moves {
                press(&mut game, "u");
            }
        }
        game.act(Action::Play(step));
    }
    let no_way = "There is no way to win from here. Press u to undo, or r to restart.";
    assert!(verdicts.iter().any(|verdict| verdict == no_way));
}

#[test]
fn the_cells_just_crossed_have_arrows_until_the_next_move() {
    let arrows = |game: &Session| game.frame(STANDARD).map.matches(['^', '>', 'v', '<']).count();
    let mut ice = puzzle_game(Rules::Ice, 0);
    press(&mut ice, "j");
    // The first cell of the slide is the start, which keeps its mark.
    assert_eq!(arrows(&ice), ice.round.state.player.y as usize - 1);
    press(&mut ice, "u");
    assert_eq!(arrows(&ice), 0);

    let mut chase = puzzle_game(Rules::Chase, 0);
    press(&mut chase, "l");
    assert_frame("game_fox_tracks", &chase, STANDARD);
    press(&mut chase, "l");
    assert_eq!(arrows(&chase), 0);
    press(&mut chase, "z");
    assert_eq!(status_line(&chase), "The fox is stuck, so waiting changes nothing.");
}

#[test]
fn a_level_is_shown_in_its_own_view_unless_a_path_is_asked_for() {
    for view in [View::Fog, View::FirstPerson, View::Text] {
        let mut game = puzzle_game(Rules::Walk, 1);
        game.level.view = view;
        game.round = Round::new(game.round.puzzle, &game.level);
        let solution = solution_keys(&game, VI_KEYS);
        press(&mut game, &solution[..7]);
        assert_frame(&format!("game_{view}"), &game, STANDARD);
        press(&mut game, "1");
        assert!(game.frame(STANDARD).map.contains('t'));
    }
}
