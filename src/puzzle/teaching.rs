//! The words that teach each game. A game has a lesson for each of its parts.

use super::{Board, Extra, Game, Mark, Move, Pieces, Puzzle, Rules};
use crate::maze::Direction::{East, South, West};
use crate::maze::{Cell, Grid, Maze, Size, Wall};

/// What a player is told of one part of a game.
#[derive(Debug)]
pub(crate) struct Lesson {
    /// The kind of puzzle and what it is, for an archive's index.
    pub(crate) in_a_line: &'static str,
    /// A sentence or two for a level's first page, and for the terminal.
    pub(crate) in_brief: &'static str,
    /// The same for a printed sheet, which has no compass, and on which the player moves the pieces.
    on_paper: &'static str,
    /// The whole rule, for the about page.
    pub(crate) in_full: &'static str,
    pub(crate) example: Example,
}

/// One move on a small board. The real rule plays it, so its picture cannot lie.
#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) words: &'static str,
    pub(crate) step: Move,
    pub(crate) puzzle: Puzzle,
}

impl Example {
    /// The rows have a symbol for each cell, and the walls are those inside the border.
    fn new(words: &'static str, step: Move, rules: Rules, rows: &[&str], walls: &[Wall]) -> Self {
        let size = Size::new(rows[0].len() as u32, rows.len() as u32).unwrap_or_default();
        let mut grid = Grid::closed(size);
        for wall in Wall::all(size) {
            grid.open(wall);
        }
        for &wall in walls {
            grid.close(wall);
        }
        let (mut entry, mut exit, mut pieces) = (size.last(), size.last(), Vec::new());
        for (cell, symbol) in size.cells().zip(rows.concat().chars()) {
            match symbol {
                's' => entry = cell,
                't' => exit = cell,
                _ => pieces.extend(Mark::of_piece(symbol).map(|piece| (cell, piece))),
            }
        }
        let puzzle = Puzzle::new(Maze::new(grid, entry, exit), rules, Pieces::new(size, pieces));
        Self { words, step, puzzle }
    }
}

impl Game {
    /// A plain maze needs none.
    pub(crate) fn lessons(self) -> Vec<Lesson> {
        let mut lessons = match (self.rules, self.has_keys()) {
            (Rules::Walk, false) => Vec::new(),
            (Rules::Walk, true) => vec![keys()],
            (Rules::Ice, false) => vec![ice()],
            (Rules::Ice, true) => vec![ice(), keys_on_ice()],
            (Rules::Chase, false) => vec![chase()],
            (Rules::Chase, true) => vec![chase(), keys_in_the_chase()],
        };
        for extra in self.with.iter() {
            lessons.push(match extra {
                Extra::Moss => moss(),
                Extra::Snares if self.has_fox() => snares_in_the_chase(),
                Extra::Snares => snares_on_ice(),
                Extra::Burrows if self.has_fox() => burrows_in_the_chase(),
                Extra::Burrows => burrows(self.rules),
                Extra::TwoFoxes => two_foxes(),
            });
        }
        lessons
    }

    /// All that a player needs to know who has only a printed sheet.
    pub(crate) fn on_paper(self) -> String {
        let mut rules: Vec<&str> = self.lessons().iter().map(|lesson| lesson.on_paper).collect();
        // The other games' lessons name the goal themselves.
        if self.is_on_foot() && !self.has_keys() {
            rules.insert(0, "Find the way from the start to the finish.");
        }
        rules.join(" ")
    }
}

impl Board<'_> {
    /// Its rules in a sentence each, for a player at a terminal. A plain maze needs none.
    pub fn instructions(&self) -> Vec<&'static str> {
        self.game.lessons().iter().map(|lesson| lesson.in_brief).collect()
    }
}

fn ice() -> Lesson {
    Lesson {
        in_a_line: "Ice: each move slides you on until a wall stops you.",
        in_brief: "The floor is ice: you slide until a wall or the finish stops you.",
        on_paper: "The floor is ice. Each move slides you up, down, left or right, past any openings, \
            until a wall stops you or you reach the finish.",
        in_full: "The floor is ice. A move slides you in a straight line, past any openings at the \
            side, until a wall stops you or you reach the finish. Each link says how far it slides.",
        example: Example::new(
            "Here East slides three cells, to the wall. South would then win.",
            Move::Go(East),
            Rules::Ice,
            &["s....", "...t."],
            &[Wall::new(Cell::new(3, 0), East), Wall::new(Cell::new(0, 1), East)],
        ),
    }
}

fn chase() -> Lesson {
    Lesson {
        in_a_line: "Chase: a fox takes two steps to your one, but walls trap it.",
        in_brief: "After you step or wait, the fox takes two steps towards you: east or west if it \
            can, else north or south. Walls trap it.",
        on_paper: "Each move is a step or a wait. Then the fox takes two steps, each towards you: \
            left or right if no wall stops it, else up or down, else none. Get to the finish \
            uncaught to win at once.",
        in_full: "A fox hunts you. On each turn you step or wait, and then the fox takes two \
            steps. Each of its steps goes east or west towards you if it can; if not, north or \
            south towards you if it can; and if not, nowhere. You lose if it reaches you, or if you \
            step onto it. Otherwise you win the moment that you reach the finish. The fox is faster \
            than you but never steps away from you, so lure it into a corner. The rule is Robert \
            Abbott's, from \"Theseus and the Minotaur\".",
        example: Example::new(
            "Here you go South. The fox steps west and meets a wall. It is in your row, so \
                it has no reason to go north or south, and is stuck.",
            Move::Go(South),
            Rules::Chase,
            &["s...", "...F", "t..."],
            &[Wall::new(Cell::new(2, 1), West)],
        ),
    }
}

const KEYS_IN_A_LINE: &str = "Keys: a door stays locked until you have fetched its key.";

fn keys() -> Lesson {
    Lesson {
        in_a_line: KEYS_IN_A_LINE,
        in_brief: "The way is locked. Walk onto a key (a) to open its door (A).",
        on_paper: "Find the way to the finish. A door (A) is shut until you have walked onto its key \
            (a). Each step is a move.",
        in_full: "A key and its door share a letter: key a opens door A. Walk onto a key to take it \
            for good, and its door is gone. Until then the door's cell cannot be entered, though you \
            can see through its bars. Each page says which keys you hold.",
        example: Example::new(
            "Here door A bars the way east. West takes key a, and then the door lets you \
                through.",
            Move::Go(West),
            Rules::Walk,
            &["asAt"],
            &[],
        ),
    }
}

fn keys_on_ice() -> Lesson {
    Lesson {
        in_a_line: KEYS_IN_A_LINE,
        in_brief: "A door (A) stops you too, until you slide over its key (a).",
        on_paper: "You stop before a door (A), until you have slid over its key (a).",
        in_full: "A key and its door share a letter: key a opens door A. A slide takes each key that \
            it passes, for good. A locked door stops a slide as a wall does. Once you hold its key \
            it is ice like the rest, so make use of a door before you open it. Each page says which \
            keys you hold.",
        example: Example::new(
            "Here East stops before door A. South would then take key a, and the door would \
                stop you no more.",
            Move::Go(East),
            Rules::Ice,
            &["s..A.", "..a.t"],
            &[Wall::new(Cell::new(3, 1), East)],
        ),
    }
}

fn keys_in_the_chase() -> Lesson {
    Lesson {
        in_a_line: KEYS_IN_A_LINE,
        in_brief: "A door (A) stops you both, until you take its key (a).",
        on_paper: "A door (A) stops you both, until you step onto its key (a).",
        in_full: "A key and its door share a letter: key a opens door A. Walk onto a key to take it \
            for good; the fox takes none. A locked door stops the fox as it stops you. The moment \
            that you take its key it is open to you both, before the fox moves. Each page says which \
            keys you hold.",
        example: Example::new(
            "Here you go West, and door A holds the fox. Taking key a would set it free.",
            Move::Go(West),
            Rules::Chase,
            &["a.sAF", "....t"],
            &[Wall::new(Cell::new(3, 1), East)],
        ),
    }
}

fn moss() -> Lesson {
    Lesson {
        in_a_line: "Moss: a slide stops on it.",
        in_brief: "Slide onto moss (%) and you stop there.",
        on_paper: "If you slide onto moss (%) you stop there.",
        in_full: "A slide that enters moss stops there, and you can leave it in any direction.",
        example: Example::new(
            "Here East stops on the moss. South would then win.",
            Move::Go(East),
            Rules::Ice,
            &["s.%..", "..t.."],
            &[Wall::new(Cell::new(0, 1), East)],
        ),
    }
}

fn snares_on_ice() -> Lesson {
    Lesson {
        in_a_line: "Snares: to enter one is to lose.",
        in_brief: "Slide into a snare (!) and you lose.",
        on_paper: "You may not slide into a snare (!).",
        in_full: "A slide that enters a snare ends there, and you have lost. You cannot slide over one.",
        example: Example::new(
            "Here East slides into the snare. South and then East would win.",
            Move::Go(East),
            Rules::Ice,
            &["s.!..", "....t"],
            &[],
        ),
    }
}

fn snares_in_the_chase() -> Lesson {
    Lesson {
        in_brief: "Step into a snare (!) and you lose, but a fox runs over it.",
        on_paper: "You may not step into a snare (!), but a fox may.",
        in_full: "If you step into a snare, you have lost. To a fox it is floor like the rest: it may \
            cross one, or stop on it.",
        example: Example::new(
            "Here you go West, and the fox runs over the snare.",
            Move::Go(West),
            Rules::Chase,
            &[".s.!F", "t...."],
            &[],
        ),
        ..snares_on_ice()
    }
}

fn burrows(rules: Rules) -> Lesson {
    Lesson {
        in_a_line: "Burrows: go in at one, and come out at its twin.",
        in_brief: "Enter a burrow (1) and you come out of its twin, and stop there.",
        on_paper: "If you enter a burrow (1) you come out of the other with its \
            number, and the move ends there.",
        in_full: "A burrow has two ends, which share a number. If you enter either, you come out of \
            the other, and your move ends there. To go back through it, leave it and enter it again.",
        example: Example::new(
            "Here East goes into the burrow, and comes out beyond the wall.",
            Move::Go(East),
            rules,
            &["s1.1t"],
            &[Wall::new(Cell::new(2, 0), East)],
        ),
    }
}

fn burrows_in_the_chase() -> Lesson {
    Lesson {
        in_brief: "A burrow (1) leads you to its twin, but to a fox it is floor.",
        on_paper: "If you step into a burrow (1) you come out of the other with its number. To a fox \
            it is floor, and one on either end catches you.",
        in_full: "A burrow has two ends, which share a number. If you step into either, you come out \
            of the other, and then the fox has its turn. To wait on one is not to enter it. To a fox it \
            is floor like the rest, and a fox on either end catches you if you enter.",
        example: Example::new(
            "Here East goes into the burrow, and comes out beyond the wall, where the fox cannot follow.",
            Move::Go(East),
            Rules::Chase,
            &["s1.1t", "F...."],
            &[Wall::new(Cell::new(2, 0), East), Wall::new(Cell::new(2, 1), East)],
        ),
        ..burrows(Rules::Chase)
    }
}

fn two_foxes() -> Lesson {
    Lesson {
        in_a_line: "Two foxes: each hunts you as if it were alone.",
        in_brief: "Each fox runs as if alone, and two that meet run on as one.",
        on_paper: "Each fox runs as if it were alone, and two that meet run on as one.",
        in_full: "There are two foxes. Each takes its two steps as if the other were not there. Two \
            that come to the same cell run on as one, so it may pay to bring them together.",
        example: Example::new(
            "Here you go West. Both foxes run up against the same wall, and are then one.",
            Move::Go(West),
            Rules::Chase,
            &[".s.FF", "t...."],
            &[Wall::new(Cell::new(1, 0), East)],
        ),
    }
}
