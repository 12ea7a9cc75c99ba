//! The game, the animation, colours and the progress bar, in tmux.

use crate::common::{Sandbox, WON, solution, wait_until};
use crate::tmux::Terminal;

/// Runs a command, and afterwards says whether the terminal's settings came back.
fn enter_and_compare(terminal: &Terminal<'_>, command: &str) {
    terminal.enter(&format!(
        "clear; was=$(stty -g); {command}; [ $was = $(stty -g) ] && echo settings $((1+1)) back"
    ));
}

fn assert_restored(terminal: &Terminal<'_>) {
    terminal.shows("settings 2 back");
    assert_eq!(
        terminal.tmux("display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'"),
        "0 1 1\n"
    );
}

#[test]
fn play_is_won_by_keys() {
    let sandbox = Sandbox::new();
    let report = sandbox.build("--seed acorn --dry-run");
    let terminal = Terminal::open(&sandbox);
    for keys in [["Up", "Right", "Down", "Left"], ["k", "l", "j", "h"], ["w", "d", "s", "a"]] {
        enter_and_compare(&terminal, "warren play --seed acorn");
        assert_eq!(
            terminal.shows("3 twistiest path").lines().filter(|line| line.starts_with('+')).count(),
            11
        );
        let presses: Vec<&str> =
            solution(&report).chars().map(|letter| keys["NESW".find(letter).unwrap()]).collect();
        terminal.press(&presses.join(" "));
        terminal.shows(&format!("{WON} in {0} moves; the fewest possible is {0}.", presses.len()));
        terminal.press("q");
        assert_restored(&terminal);
    }
}

#[test]
fn play_refuses_a_view_that_its_rules_cannot_have() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    terminal.enter("warren play --rules ice --view fog; echo status $?");
    assert!(terminal.shows("status 2").contains("--rules ice and --view cannot both hold"));
}

#[test]
fn play_recolours_resizes_and_survives_ctrl_c() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play --size 40x30");
    terminal.shows("finish 39,29");
    let before = terminal.escapes();
    terminal.press("c");
    wait_until("the walls change colour", || terminal.escapes() != before);
    terminal.press("1");
    terminal.shows("Solution:");
    terminal.tmux("resize-window -x 200 -y 70");
    assert_eq!(terminal.shows("t finish").lines().next().unwrap().len(), 161);
    terminal.press("C-c");
    assert_restored(&terminal);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let sandbox = Sandbox::new();
    // The shell gets its prompt back only if a script that started the game stops too.
    for command in ["warren play --seed acorn", "sh -c 'warren play --seed acorn; :'"] {
        let terminal = Terminal::open(&sandbox);
        enter_and_compare(&terminal, command);
        terminal.shows("q quit");
        terminal.press("1");
        terminal.shows("Solution:");
        let game = terminal.shows("c wall colour");
        terminal.press("C-z");
        assert_restored(&terminal);
        enter_and_compare(&terminal, "fg");
        terminal.shows(&game);
        terminal.press("2");
        terminal.shows("Longest:");
        terminal.press("q");
        assert_restored(&terminal);
    }
}

#[test]
fn a_game_in_the_background_does_not_take_the_shells_settings_for_its_own() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play");
    terminal.shows("q quit");
    terminal.press("C-z");
    assert_restored(&terminal);
    // A shell's line editor turns echo off in this way while it waits for a command.
    terminal.enter(
        "clear; stty -echo; bg; until jobs > jobs; grep Stopped jobs; do :; done; stty echo",
    );
    enter_and_compare(&terminal, "fg");
    terminal.shows("q quit");
    terminal.press("q");
    assert_restored(&terminal);
}

#[test]
fn ctrl_l_draws_over_what_another_program_wrote() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    terminal.enter("warren play");
    let game = terminal.shows("c wall colour");
    let device = terminal.tmux("display -p '#{pane_tty}'");
    sandbox.shell(&format!("printf '\\rYou have mail.\\n\\n\\n' > {device}")).succeeds();
    terminal.shows("You have mail.");
    terminal.press("C-l");
    terminal.shows(&game);
}

#[test]
fn the_animation_goes_on_from_where_ctrl_z_stopped_it() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    let options = "--seed acorn --rules chase --difficulty hard";
    enter_and_compare(&terminal, &format!("warren show {options} --animate"));
    terminal.shows(" of 55;");
    terminal.press("C-l C-z");
    assert_restored(&terminal);
    enter_and_compare(&terminal, "fg");
    terminal.shows(" of 55;");
    terminal.press("x");
    assert_restored(&terminal);
    terminal.shows("55 moves:");
}

#[test]
fn a_dumb_terminal_is_sent_no_escape_codes() {
    let sandbox = Sandbox::new();
    sandbox.build("--size 4x4");
    let server = sandbox.serve("out");
    // This check takes long enough to get a progress bar on any other terminal.
    let verify = format!("verify {} --rate 10", server.url("/"));
    let terminal = Terminal::open(&sandbox);
    sandbox.write("sent", "");
    terminal.tmux(&format!("pipe-pane 'cat >> {}'", sandbox.path("sent").display()));
    for term in ["TERM=dumb", "TERM=", "-u TERM"] {
        for (command, status, words) in [
            ("play", 2, "TERM is dumb or not set"),
            ("show --animate", 2, "TERM is dumb or not set"),
            ("show --path solution", 0, "+---+"),
            (&verify, 0, "no faults"),
        ] {
            let start = sandbox.read("sent").len();
            terminal.enter(&format!("env {term} warren {command}; echo status $? $((1+1)) told"));
            wait_until("it ends", || sandbox.read("sent")[start..].contains("2 told"));
            let sent = &sandbox.read("sent")[start..];
            assert!(sent.contains(&format!("status {status} ")), "{term} {command}: {sent:?}");
            assert!(sent.contains(words) && !sent.contains('\u{1b}'), "{term} {command}: {sent:?}");
        }
    }
}

/// Plays an animation, and gives all that it sent to the terminal.
fn animate(options: &str, first_caption: &str, key: Option<&str>) -> String {
    let sandbox = Sandbox::new();
    let solved = sandbox.run(&format!("show {options} --path solution")).succeeds().stdout;
    let terminal = Terminal::open(&sandbox);
    sandbox.write("sent", "");
    terminal.tmux(&format!("pipe-pane 'cat >> {}'", sandbox.path("sent").display()));
    enter_and_compare(&terminal, &format!("warren show {options} --animate"));
    terminal.shows(first_caption);
    if let Some(key) = key {
        terminal.press(key);
    }
    assert_restored(&terminal);
    terminal.shows(&solved);
    wait_until("all is recorded", || sandbox.read("sent").contains("settings 2 back"));
    sandbox.read("sent")
}

#[test]
fn the_animation_ends_by_itself() {
    assert!(animate("--seed a --size 8x5", "Carving", None).contains("Tracing the path"));
}

#[test]
fn a_key_ends_the_animation_before_its_last_frame() {
    // These 55 moves take 15 seconds, which is the longest that any animation does.
    let sent = animate("--seed acorn --rules chase --difficulty hard", " of 55;", Some("x"));
    assert!(sent.contains("Move 0 of 55") && !sent.contains("Move 55 of 55"), "{sent}");
    // A maze's is too short to be sure of cutting off, but it must end as tidily.
    animate("--seed a --size 8x5", "Carving", Some("x"));
}

#[test]
fn show_is_coloured_unless_no_color_says_not() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    for (setting, is_coloured) in [("", true), ("1", false)] {
        terminal.enter(&format!(
            "clear; NO_COLOR={setting} warren show --size 3x3; echo shown $((1+0))-{is_coloured}"
        ));
        terminal.shows(&format!("shown 1-{is_coloured}"));
        assert_eq!(terminal.escapes().contains('\u{1b}'), is_coloured);
    }
}

#[test]
fn a_slow_check_shows_a_bar_on_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox.build("");
    let server = sandbox.serve("out");
    let terminal = Terminal::open(&sandbox);
    terminal.enter(&format!("warren verify {} --rate 50", server.url("/")));
    terminal.shows("/160 pages");
    assert!(!terminal.shows("no faults").contains("/160 pages"));
}

#[test]
fn a_long_search_shows_a_bar_on_a_terminal() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    terminal.enter(
        "warren export --rules chase --difficulty fiendish --size 12x12 --count 200 -o book.pdf",
    );
    assert!(terminal.shows("/200 puzzles").contains("searching"));
    terminal.press("C-c");
    terminal.enter("echo status $?");
    terminal.shows("status 130");
    assert!(!sandbox.path("book.pdf").exists());
}

#[test]
fn play_ends_with_its_terminal_even_if_it_is_not_told() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    crate::require("strace");
    terminal.enter("(trap '' HUP; strace -f -o polls -e trace=/poll$ warren play; : > ended)");
    terminal.shows("q quit");
    terminal.press("1");
    terminal.shows("Solution:");
    drop(terminal);
    wait_until("play ends", || sandbox.path("ended").exists());
    // Linux would report the hang-up whatever was asked for, and macOS would not.
    assert!(sandbox.read("polls").contains("[{fd=0, events=POLLIN}], 1, "));
}

/// The keys for a solution's letters, as tmux names them.
fn presses(letters: &str) -> String {
    let keys = ["Up", "Right", "Down", "Left", "Space"];
    letters.chars().map(|letter| keys["NESWZ".find(letter).unwrap()]).collect::<Vec<_>>().join(" ")
}

fn solution_of(sandbox: &Sandbox, options: &str) -> String {
    solution(&sandbox.run(&format!("export --format json {options}")).succeeds().json()).to_owned()
}

#[test]
fn each_puzzle_is_won_by_keys_after_an_undo_and_a_restart() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    for (options, rule) in [
        ("--seed acorn --rules ice", "you slide until"),
        ("--seed acorn --rules chase", "the fox takes two steps"),
        ("--seed acorn --keys 2", "keys held: none"),
        ("--seed acorn --rules ice --with moss,snares,burrows", "Slide onto moss"),
        ("--seed acorn --rules chase --with two-foxes,burrows", "two that meet"),
    ] {
        let letters = solution_of(&sandbox, options);
        enter_and_compare(&terminal, &format!("warren play {options}"));
        terminal.shows(rule);
        let start = terminal.shows("c wall colour");
        terminal.press(&presses(&letters[..5]));
        terminal.shows("\n5 moves");
        terminal.press("u");
        terminal.shows("\n4 moves");
        terminal.press("r");
        terminal.shows(&start);
        terminal.press(&presses(&letters));
        terminal.shows(&format!("{WON} in {0} moves; the fewest possible is {0}.", letters.len()));
        terminal.press("q");
        assert_restored(&terminal);
    }
}

#[test]
fn levels_are_played_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "warren.toml",
        "seed = 'acorn'\n[[level]]\nsize = '5x4'\nintro = 'The trapdoor shuts.'\n\
         [[level]]\nrules = 'ice'\nintro = 'It grows cold.'\n",
    );
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play");
    assert!(terminal.shows("The trapdoor shuts.").contains("Level 1 of 2"));
    terminal.press(&format!("Enter {}", presses(&solution_of(&sandbox, "--level 1"))));
    terminal.shows("You found the way down");
    terminal.press("Enter");
    assert!(terminal.shows("It grows cold.").contains("Level 2 of 2"));
    terminal.press(&presses(&solution_of(&sandbox, "--level 2")));
    terminal.shows(WON);
    terminal.press("q");
    assert_restored(&terminal);
}

#[test]
fn a_levels_puzzles_are_played_in_turn_and_counted_as_the_site_counts_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "warren.toml",
        "seed = 'acorn'\nsize = '5x4'\ncount = 2\n[[level]]\n\
         [[level]]\nintro = 'It grows cold.'\nwin-text = 'Daylight.'\n",
    );
    let levels = sandbox.build("--dry-run")["levels"].take();
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play --level 2");
    assert!(terminal.shows("It grows cold.").contains("Level 3 of 4"));
    terminal.press(&presses(solution(&levels[2])));
    assert!(!terminal.shows("You found the way down").contains("Daylight."));
    terminal.press("Enter");
    assert!(!terminal.shows("Level 4 of 4").contains("It grows cold."));
    terminal.press(&presses(solution(&levels[3])));
    assert!(terminal.shows("Daylight.").contains(WON));
    terminal.press("q");
    assert_restored(&terminal);
}

#[test]
fn one_level_is_played_as_it_is_in_the_site() {
    let sandbox = Sandbox::new();
    let levels = "[[level]]\n[[level]]\nview = 'fog'\n[[level]]\n";
    sandbox
        .write("warren.toml", format!("seed = 'acorn'\nsize = '8x5'\nstyle = 'compact'\n{levels}"));
    sandbox.run("build").succeeds();
    let page = sandbox.read(&format!("out/{}", sandbox.holding("out", "level 2 of 3, 0 moves")[0]));
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play --level 2");
    let screen = terminal.shows("Level 2 of 3");
    let mut map = page.lines().filter(|line| line.contains(" .")).collect::<Vec<_>>();
    map.retain(|line| !line.contains("fog"));
    assert!(map.len() >= 3, "{page}");
    for line in map {
        assert!(screen.contains(line[1..].trim_end_matches("\t/")), "{screen}{page}");
    }
    terminal.press("?");
    terminal.shows("Try ");
    terminal.press(&presses(&solution_of(&sandbox, "--level 2")));
    assert!(!terminal.shows("You found the way down").contains("Press Enter"));
    terminal.press("q");
    assert_restored(&terminal);
    let seed = &sandbox.run("export --level 2 --format json").json()["seed"];
    terminal.shows(&format!("seed = {seed}"));
}

#[test]
fn a_find_lies_in_the_same_dead_end_as_on_the_site() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "9157\nEC57\n\n0,0\n3,1\n");
    sandbox.write("warren.toml", "maze = 'maze.txt'\nfinds = ['A bent coin.', 'Old bones.']\n");
    sandbox.run("build").succeeds();
    assert!(sandbox.read("out/s/gophermap").contains("Old bones."));
    let terminal = Terminal::open(&sandbox);
    enter_and_compare(&terminal, "warren play");
    terminal.shows("0 moves");
    terminal.press(&presses("S"));
    terminal.shows("Old bones.");
    terminal.press(&presses("NEEE"));
    terminal.shows("A bent coin.");
    terminal.press("q");
    assert_restored(&terminal);
}

#[test]
fn a_puzzles_animation_plays_its_solution() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::open(&sandbox);
    let options = "--seed acorn --rules chase --difficulty easy";
    let moves = solution_of(&sandbox, options).len();
    enter_and_compare(&terminal, &format!("warren show {options} --animate"));
    assert!(terminal.shows(&format!(" of {moves}; any key skips")).contains('F'));
    assert_restored(&terminal);
    terminal.shows(&sandbox.run(&format!("show {options} --path solution")).succeeds().stdout);
}
