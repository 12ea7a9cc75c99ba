//! The words that teach each game. A game has a lesson for each of its parts.

use super::{Board, Game, Lock, Move, Rules};
use crate::maze::Direction::{East, South, West};
use crate::maze::{Cell, Grid, Size, Wall};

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
    grid: Grid,
    entry: Cell,
    exit: Cell,
    rules: Rules,
    fox: Option<Cell>,
    lock: Option<Lock>,
}

impl Example {
    pub(crate) fn board(&self) -> Board<'_> {
        let Self { entry, exit, rules, fox, .. } = *self;
        Board {
            grid: &self.grid,
            entry,
            exit,
            rules,
            fox,
            locks: self.lock.as_slice(),
            has_spare_key: false,
        }
    }
}

impl Game {
    /// A plain maze needs none.
    pub(crate) fn lessons(self) -> Vec<Lesson> {
        match (self.rules, self.has_keys()) {
            (Rules::Walk, false) => Vec::new(),
            (Rules::Walk, true) => vec![keys()],
            (Rules::Ice, false) => vec![ice()],
            (Rules::Ice, true) => vec![ice(), keys_on_ice()],
            (Rules::Chase, false) => vec![chase()],
            (Rules::Chase, true) => vec![chase(), keys_in_the_chase()],
        }
    }

    /// All that a player needs to know who has only a printed sheet.
    pub(crate) fn on_paper(self) -> String {
        let rules: Vec<&str> = self.lessons().iter().map(|lesson| lesson.on_paper).collect();
        if rules.is_empty() {
            return "Find the way from the start to the finish.".to_owned();
        }
        rules.join(" ")
    }
}

impl Board<'_> {
    /// Its rules in a sentence each, for a player at a terminal. A plain maze needs none.
    pub fn instructions(&self) -> Vec<&'static str> {
        self.game().lessons().iter().map(|lesson| lesson.in_brief).collect()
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
        example: Example {
            words: "Here East slides three cells, to the wall. South would then win.",
            step: Move::Go(East),
            grid: room(5, 2, &[Wall::new(Cell::new(3, 0), East), Wall::new(Cell::new(0, 1), East)]),
            entry: Cell::new(0, 0),
            exit: Cell::new(3, 1),
            rules: Rules::Ice,
            fox: None,
            lock: None,
        },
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
        example: Example {
            words: "Here you go South. The fox steps west and meets a wall. It is in your row, so \
                it has no reason to go north or south, and is stuck.",
            step: Move::Go(South),
            grid: room(4, 3, &[Wall::new(Cell::new(2, 1), West)]),
            entry: Cell::new(0, 0),
            exit: Cell::new(0, 2),
            rules: Rules::Chase,
            fox: Some(Cell::new(3, 1)),
            lock: None,
        },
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
        example: Example {
            words: "Here door A bars the way east. West takes key a, and then the door lets you \
                through.",
            step: Move::Go(West),
            grid: room(4, 1, &[]),
            entry: Cell::new(1, 0),
            exit: Cell::new(3, 0),
            rules: Rules::Walk,
            fox: None,
            lock: Some(Lock { key: Cell::new(0, 0), door: Cell::new(2, 0) }),
        },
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
        example: Example {
            words: "Here East stops before door A. South would then take key a, and the door would \
                stop you no more.",
            step: Move::Go(East),
            grid: room(5, 2, &[Wall::new(Cell::new(3, 1), East)]),
            entry: Cell::new(0, 0),
            exit: Cell::new(4, 1),
            rules: Rules::Ice,
            fox: None,
            lock: Some(Lock { key: Cell::new(2, 1), door: Cell::new(3, 0) }),
        },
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
        example: Example {
            words: "Here you go West, and door A holds the fox. Taking key a would set it free.",
            step: Move::Go(West),
            grid: room(5, 2, &[Wall::new(Cell::new(3, 1), East)]),
            entry: Cell::new(2, 0),
            exit: Cell::new(4, 1),
            rules: Rules::Chase,
            fox: Some(Cell::new(4, 0)),
            lock: Some(Lock { key: Cell::new(0, 0), door: Cell::new(3, 0) }),
        },
    }
}

/// A grid with only these walls inside its border.
fn room(width: u32, height: u32, walls: &[Wall]) -> Grid {
    let size = Size::new(width, height).unwrap_or_default();
    let mut grid = Grid::closed(size);
    for wall in Wall::all(size) {
        grid.open(wall);
    }
    for &wall in walls {
        grid.close(wall);
    }
    grid
}
