//! What the search sees of a board under ice or the chase.

use crate::maze::{Cell, CellMap, Tree};
use crate::puzzle::{Board, Key, KeySet, Mark, State, StateGraph, Status, moves_away};

/// The first moves, in which a player should already have something to decide.
const OPENING: usize = 3;
/// A false lead that is followed for so many moves has done its work.
const LONG_LEAD: u32 = 5;

/// A board that can be won, in figures.
#[derive(Debug, Clone, Copy)]
pub(super) struct Measures {
    pub(super) moves: u32,
    pub(super) states: u32,
    /// The solution is as short as a walk to the exit with no fox about.
    pub(super) is_direct: bool,
    pub(super) moves_away: u32,
    pub(super) shortest_solutions: u32,
    /// On ice with no keys, the states from which no moves win, though the game is not over.
    pub(super) traps: u32,
    /// The turns of the solution on which the fox moves.
    pub(super) fox_turns: u32,
    pub(super) greed_wins: bool,
    /// The states of the solution with a wrong move that is not plainly wrong.
    pub(super) forks: u32,
    /// Those of them in the opening.
    pub(super) opening_forks: u32,
    pub(super) starts_at_fork: bool,
    /// The last moves of the solution, which all lead nearer the exit.
    pub(super) walk_home: u32,
    /// The keys without which it can still be won.
    pub(super) spare_keys: KeySet,
    pub(super) errands: Errands,
    /// The kinds of piece, or the foxes of two, without which it takes as many moves.
    pub(super) idle_extras: u32,
    /// The pieces that stay in place, and that no move ends on.
    pub(super) pieces_out_of_reach: u32,
    /// Those of each trier, if the grade asks for any.
    pub(super) false_steps: [u32; 3],
    /// See [`false_leads`]. They are counted only where the grade wishes for them.
    pub(super) false_leads: u32,
}

/// What the keys and their doors do in a solution.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Errands {
    /// The doors that the player never passes.
    pub(super) unused_doors: u32,
    /// The doors that help while they are locked, by stopping a slide or the fox.
    pub(super) helping_doors: u32,
    /// The keys that are fetched by heading straight for them.
    pub(super) easy_keys: u32,
    /// The fewest moves from the start or a key to the next key or the exit.
    pub(super) shortest_leg: u32,
    /// The fewest moves from a key to its door.
    pub(super) shortest_carry: u32,
}

impl Measures {
    /// `solution` is the graph's own.
    pub(super) fn take(
        board: &Board<'_>,
        graph: &StateGraph,
        solution: &[usize],
        distances: &CellMap<u32>,
    ) -> Self {
        let nodes = graph.nodes();
        let states: Vec<State> = solution.iter().map(|&place| nodes[place].state).collect();
        let cells: Vec<Cell> = states.iter().map(|state| state.player).collect();
        let forks = forks(graph, solution);
        let moves = solution.len() - 1;
        // The fox takes no turn after the winning move.
        let fox_turns = states[..moves].windows(2).filter(|pair| pair[0].foxes != pair[1].foxes);
        let last_moves = cells.windows(2).rev();
        let walk_home = last_moves.take_while(|pair| distances[pair[1]] < distances[pair[0]]);
        Self {
            moves: moves as u32,
            states: nodes.len() as u32,
            is_direct: moves as u32 == distances[board.entry],
            moves_away: moves_away(&cells, distances),
            shortest_solutions: graph.shortest_solutions(solution[moves]),
            traps: if board.game.has_changing_pieces() { 0 } else { traps(graph) },
            fox_turns: fox_turns.count() as u32,
            greed_wins: greed_wins(graph, |cell| distances[cell])
                || greed_wins(graph, |cell| cell.steps_to(board.exit)),
            forks: forks.iter().filter(|&&is_fork| is_fork).count() as u32,
            opening_forks: forks.iter().take(OPENING).filter(|&&is_fork| is_fork).count() as u32,
            starts_at_fork: forks[0],
            walk_home: walk_home.count() as u32,
            spare_keys: KeySet::default(),
            errands: Errands::take(board, &states),
            idle_extras: 0,
            pieces_out_of_reach: pieces_out_of_reach(board, graph),
            false_steps: [0; 3],
            false_leads: 0,
        }
    }
}

impl Errands {
    /// `states` are those of a solution, from the start to the win.
    fn take(board: &Board<'_>, states: &[State]) -> Self {
        let mut errands = Self { shortest_carry: u32::MAX, ..Self::default() };
        let mut times_taken = Vec::new();
        for (key, lock) in board.locks() {
            // The winning state holds every key.
            let taken = states.iter().position(|state| state.held.contains(key)).unwrap_or(0);
            times_taken.push((taken, lock.key));
            match states.windows(2).position(|turn| passes(board, turn[0], turn[1], lock.door)) {
                Some(turn) => {
                    let carry = (turn + 1).saturating_sub(taken) as u32;
                    errands.shortest_carry = errands.shortest_carry.min(carry);
                }
                None => errands.unused_doors += 1,
            }
            if states[..taken].windows(2).any(|turn| needs_locked(board, turn[0], turn[1], key)) {
                errands.helping_doors += 1;
            }
        }
        times_taken.sort_by_key(|&(taken, _)| taken);
        let mut leg_start = 0;
        errands.shortest_leg = u32::MAX;
        for (taken, cell) in times_taken {
            let to_key = Tree::distances(board.grid, cell);
            let is_nearer = |turn: &[State]| to_key[turn[1].player] < to_key[turn[0].player];
            if states[leg_start..taken].windows(2).all(is_nearer) {
                errands.easy_keys += 1;
            }
            errands.shortest_leg = errands.shortest_leg.min((taken - leg_start) as u32);
            leg_start = taken;
        }
        errands.shortest_leg = errands.shortest_leg.min((states.len() - 1 - leg_start) as u32);
        errands
    }
}

/// How much misleads a player who works back from the exit: the cells where one can stop, and win from,
/// but that cannot be reached from the start. Each counts for the moves that it is followed back, up
/// to [`LONG_LEAD`]. A cell must have one state.
pub(super) fn false_leads(board: &Board<'_>, graph: &StateGraph) -> u32 {
    let size = board.grid.size();
    let (mut is_reached, mut can_win) =
        (CellMap::filled(size, false), CellMap::filled(size, false));
    for (node, is_winnable) in graph.nodes().iter().zip(graph.winnable()) {
        (is_reached[node.state.player], can_win[node.state.player]) = (true, is_winnable);
    }
    let mut moves = Vec::new();
    for from in board.grid.open_cells().filter(|&cell| !is_reached[cell]) {
        moves.extend(board.moves(State::at(from)).map(|(_, to)| (from, to.player)));
    }
    let mut is_stop = CellMap::filled(size, false);
    for &(_, to) in &moves {
        is_stop[to] = true;
    }
    moves.retain(|&(from, _)| is_stop[from]);
    let mut leads = 0;
    for length in 1.. {
        // These are all found before any is marked, so that a lead grows by one move a round.
        let mut found = Vec::new();
        for &(from, to) in &moves {
            if can_win[to] && !can_win[from] {
                found.push(from);
            }
        }
        if found.is_empty() {
            break;
        }
        // A cell's moves lie together in the list.
        found.dedup();
        leads += found.len() as u32 * length.min(LONG_LEAD);
        for cell in found {
            can_win[cell] = true;
        }
    }
    leads
}

fn traps(graph: &StateGraph) -> u32 {
    let lost = graph.nodes().iter().filter(|node| node.status == Status::Lost);
    graph.unwinnable() - lost.count() as u32
}

fn pieces_out_of_reach(board: &Board<'_>, graph: &StateGraph) -> u32 {
    let mut out_of_reach = 0;
    for (cell, mark) in board.pieces.iter() {
        let stays = mark != Mark::Fox && mark.key().is_none();
        if stays && graph.nodes().iter().all(|node| node.state.player != cell) {
            out_of_reach += 1;
        }
    }
    out_of_reach
}

/// Whether the player goes through a cell in one move.
fn passes(board: &Board<'_>, from: State, to: State, cell: Cell) -> bool {
    let mut reached = to.player;
    // Only through a burrow does a move end elsewhere, so no other game pays for playing it again.
    if board.game.jumps()
        && let Some(course) = board.courses_from(from).find(|course| course.after == to)
    {
        reached = course.reached;
    }
    from.player.steps_to(cell) + cell.steps_to(reached) == from.player.steps_to(reached)
}

/// Whether a turn could not be played if this key's door were open.
fn needs_locked(board: &Board<'_>, from: State, to: State, key: Key) -> bool {
    let [from, to] = [from, to].map(|state| State { held: state.held.with(key), ..state });
    !board.moves(from).any(|(_, next)| next == to)
}

/// For each move of the solution, whether a player could be tempted by another: one that leads to
/// somewhere new, and from there on to somewhere new again.
fn forks(graph: &StateGraph, solution: &[usize]) -> Vec<bool> {
    let nodes = graph.nodes();
    let mut is_fresh: Vec<bool> = nodes.iter().map(|node| node.status == Status::Playing).collect();
    for &place in solution {
        is_fresh[place] = false;
    }
    let mut forks = Vec::with_capacity(solution.len());
    for &place in &solution[..solution.len() - 1] {
        let player = nodes[place].state.player;
        let mut wrong_moves = nodes[place]
            .links()
            .filter(|&next| is_fresh[next] && nodes[next].state.player != player);
        forks.push(wrong_moves.any(|next| nodes[next].links().any(|after| is_fresh[after])));
    }
    forks
}

/// Whether a player can win who takes any move that leads nearer the exit, and where none does,
/// any that leaves them nearest. They are not so greedy as to walk into the fox.
fn greed_wins(graph: &StateGraph, distance: impl Fn(Cell) -> u32) -> bool {
    let nodes = graph.nodes();
    let mut is_seen = vec![false; nodes.len()];
    let mut pending = vec![0];
    while let Some(place) = pending.pop() {
        let node = &nodes[place];
        if node.status == Status::Won {
            return true;
        }
        let mut nearest = u32::MAX;
        for next in node.links().filter(|&next| nodes[next].status != Status::Lost) {
            nearest = nearest.min(distance(nodes[next].state.player));
        }
        // The fox can catch the player on the exit itself, at distance 0.
        let farthest = nearest.max(distance(node.state.player).saturating_sub(1));
        for next in node.links() {
            if !is_seen[next] && distance(nodes[next].state.player) <= farthest {
                is_seen[next] = true;
                pending.push(next);
            }
        }
    }
    false
}
