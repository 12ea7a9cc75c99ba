//! What the search sees of a board under ice or the chase.

use crate::maze::{Cell, CellMap};
use crate::puzzle::{Board, Graph, State, Status, moves_away};

/// The first moves, in which a player should already have something to decide.
const OPENING: usize = 3;

/// A board that can be won, in figures.
#[derive(Debug, Clone, Copy)]
pub(super) struct Measures {
    pub(super) moves: u32,
    pub(super) states: u32,
    /// The solution is as short as a plain walk to the exit.
    pub(super) is_direct: bool,
    pub(super) moves_away: u32,
    pub(super) shortest_solutions: u32,
    /// On ice, the states from which no moves win.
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
}

impl Measures {
    /// `solution` is the graph's own.
    pub(super) fn take(
        board: &Board<'_>,
        graph: &Graph,
        solution: &[usize],
        distances: &CellMap<u32>,
    ) -> Self {
        let nodes = graph.nodes();
        let states: Vec<State> = solution.iter().map(|&place| nodes[place].state).collect();
        let cells: Vec<Cell> = states.iter().map(|state| state.player).collect();
        let forks = forks(graph, solution);
        let moves = solution.len() - 1;
        // The fox takes no turn after the winning move.
        let fox_turns = states[..moves].windows(2).filter(|pair| pair[0].fox != pair[1].fox);
        let last_moves = cells.windows(2).rev();
        let walk_home = last_moves.take_while(|pair| distances[pair[1]] < distances[pair[0]]);
        Self {
            moves: moves as u32,
            states: nodes.len() as u32,
            is_direct: moves as u32 == distances[board.entry],
            moves_away: moves_away(&cells, distances),
            shortest_solutions: nodes[solution[moves]].shortest_ways,
            traps: if board.game().slides() { graph.unwinnable() } else { 0 },
            fox_turns: fox_turns.count() as u32,
            greed_wins: greed_wins(graph, |cell| distances[cell])
                || greed_wins(graph, |cell| cell.steps_to(board.exit)),
            forks: forks.iter().filter(|&&is_fork| is_fork).count() as u32,
            opening_forks: forks.iter().take(OPENING).filter(|&&is_fork| is_fork).count() as u32,
            starts_at_fork: forks[0],
            walk_home: walk_home.count() as u32,
        }
    }
}

/// For each move of the solution, whether a player could be tempted by another: one that leads to
/// somewhere new, and from there on to somewhere new again.
fn forks(graph: &Graph, solution: &[usize]) -> Vec<bool> {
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
fn greed_wins(graph: &Graph, distance: impl Fn(Cell) -> u32) -> bool {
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
