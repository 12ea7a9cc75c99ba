//! A difficulty in figures, under ice or the chase, and how far a board falls short of it.
//!
//! The weights were found by trial. They decide how fast the search is, not what it accepts.

use super::measures::{Errands, Measures};
use crate::maze::{Difficulty, Random, Size};
use crate::puzzle::{Extra, Game, MissedGoal, Rules};

/// What is asked of one puzzle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grade {
    pub(super) game: Game,
    difficulty: Difficulty,
    fewest_moves: u32,
    pub(super) most_moves: u32,
    /// The fewest moves were asked for outright, so they outrank the rest of the grade.
    insists_on_moves: bool,
    /// The moves that the search aims at, so that a grade's puzzles differ in length.
    aim: u32,
    pub(super) most_states: u32,
    /// The fewest that a trier may make. Only the highest grade asks for any.
    pub(super) false_steps: u32,
    /// That grade wishes for these on ice, which would otherwise be easy to solve backwards.
    pub(super) false_leads: u32,
    /// A large chase above easy seldom gets every wish, and needs the work for its promises.
    pub(super) is_daunting: bool,
}

/// How far a board is from its grade, weightiest part first. Less is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Shortfall {
    /// What a puzzle is refused without: a way to win, a need for every key and each kind of piece,
    /// and the moves that were insisted on.
    pub(super) needs: u64,
    /// What the grade promises. A puzzle that lacks any of it has a note.
    pub(super) promises: u64,
    /// What makes a puzzle a pleasure.
    pub(super) wishes: u64,
}

impl Grade {
    pub(in crate::puzzle) fn new(
        game: Game,
        difficulty: Difficulty,
        min_steps: Option<u32>,
        size: Size,
    ) -> Self {
        let (fewest, most) = usual_band(game.rules, difficulty);
        // A band is in proportion to the span. Past the default span its floor rises only three
        // quarters as fast, since it is ever harder to keep a fox busy all the way.
        let (span, usual) = (span(size), span(game.default_size()));
        let fewest_moves = min_steps.unwrap_or(fewest * (3 * span + span.min(usual)) / (4 * usual));
        let most_moves = match most {
            Some(most) if min_steps.is_none() => (most * span / usual).max(1),
            _ => u32::MAX,
        };
        let usual_states = if most_moves == u32::MAX { 480 } else { 240 };
        let mut without_keys = usual_states.max(5 * size.area()).max(5 * fewest_moves);
        let (mut false_steps, mut false_leads) = (0, 0);
        if difficulty == Difficulty::Fiendish {
            let in_proportion =
                |usual: u32| (usual * size.area()).div_ceil(game.default_size().area());
            false_steps = in_proportion(if game.has_fox() { 120 } else { 30 });
            false_leads = if game.has_changing_pieces() { 0 } else { in_proportion(48) };
            without_keys = without_keys.max(in_proportion(1000));
        } else if game.with.contains(Extra::TwoFoxes) {
            without_keys *= 2;
        }
        let most_states = without_keys * (u32::from(game.keys) + 1);
        Self {
            game,
            difficulty,
            fewest_moves,
            most_moves,
            insists_on_moves: min_steps.is_some(),
            aim: fewest_moves,
            most_states: most_states.min(game.most_states(size)),
            false_steps,
            false_leads,
            is_daunting: game.has_fox() && difficulty != Difficulty::Easy && size.area() > 300,
        }
    }

    /// The grade for a search, which aims a little above the fewest moves. No promise depends on that.
    pub(in crate::puzzle) fn with_aim(self, random: &mut Random) -> Self {
        let margin = (self.most_moves - self.fewest_moves).min(self.fewest_moves / 5);
        Self { aim: self.fewest_moves + random.below(margin as usize + 1) as u32, ..self }
    }

    pub(super) fn shortfall(&self, measures: &Measures) -> Shortfall {
        let mut shortfall = Shortfall::default();
        if !measures.spare_keys.is_empty() {
            // A door that the solution passes is likely to become one that it must pass.
            let spare_keys = measures.spare_keys.iter().count() as u32;
            shortfall.needs = u64::from(40 * spare_keys + 20 * measures.errands.unused_doors);
        }
        shortfall.needs += 30 * u64::from(measures.idle_extras);
        if self.insists_on_moves {
            shortfall.needs += 3 * lack(measures.moves, self.fewest_moves);
        }
        if self.difficulty != Difficulty::Raw {
            self.check(measures, |_, cost| shortfall.promises += cost);
            shortfall.wishes = self.wishes(measures) + self.wishes_for_keys(measures.errands);
        }
        shortfall
    }

    /// The promises that a board breaks.
    pub(super) fn notes(&self, measures: &Measures) -> Vec<MissedGoal> {
        let mut notes = Vec::new();
        if self.difficulty != Difficulty::Raw {
            self.check(measures, |note, cost| {
                if cost > 0 {
                    notes.push(note);
                }
            });
        }
        notes
    }

    /// Reports each promise, as the note for its breach and the cost of that, which may be 0.
    fn check(&self, measures: &Measures, mut report: impl FnMut(MissedGoal, u64)) {
        let Self { fewest_moves, most_moves, most_states, .. } = *self;
        let Measures { moves, states, .. } = *measures;
        report(
            MissedGoal::FewMoves { wanted: fewest_moves, reached: moves },
            lack(moves, fewest_moves),
        );
        report(
            MissedGoal::ManyMoves { wanted: most_moves, reached: moves },
            3 * lack(most_moves, moves),
        );
        report(
            MissedGoal::ManyStates { wanted: most_states, reached: states },
            lack(most_states, states),
        );
        if self.game.has_fox() {
            report(MissedGoal::HarmlessFox, 12 * u64::from(measures.is_direct));
        }
        if self.difficulty == Difficulty::Fiendish {
            let (wanted, each) = (self.false_steps, measures.false_steps);
            let reached = each.into_iter().min().unwrap_or_default();
            let cost = each.into_iter().map(|false_steps| lack(false_steps, wanted)).sum();
            report(MissedGoal::FewFalseSteps { wanted, reached }, cost);
            return;
        }
        if self.game.slides() {
            report(
                MissedGoal::SeveralSolutions,
                4 * u64::from(measures.shortest_solutions.ilog2()),
            );
            report(MissedGoal::Traps, measures.traps.into());
        }
        if self.difficulty == Difficulty::Easy {
            return;
        }
        // Shares are taken of the length that the solution must come to have. Otherwise each move
        // that it gained could cost more than it earned.
        let length = moves.max(fewest_moves);
        report(MissedGoal::FewMovesAway, 5 * lack(measures.moves_away, length.div_ceil(4)));
        report(MissedGoal::GreedWins, 6 * u64::from(measures.greed_wins));
        if self.game.has_fox() {
            report(MissedGoal::IdleFox, 8 * lack(measures.fox_turns, length.div_ceil(3)));
        }
    }

    /// A choice from the first move on, many more on the way, and the trick near the end.
    fn wishes(&self, measures: &Measures) -> u64 {
        let longest_walk_home =
            if self.game.slides() { (self.aim / 8).max(3) } else { (self.aim / 6).max(5) };
        lack(measures.moves, self.aim)
            + 20 * u64::from(!measures.starts_at_fork)
            + 10 * lack(measures.opening_forks, 2)
            + 2 * lack(measures.forks, self.aim * 2 / 5)
            + 12 * lack(longest_walk_home, measures.walk_home)
            + 4 * u64::from(measures.pieces_out_of_reach)
            + lack(measures.false_leads, self.false_leads)
    }

    /// A door that helps before it hinders, and keys that are each an errand: far apart, carried
    /// some way, and above easy not to be had by heading straight for them.
    fn wishes_for_keys(&self, errands: Errands) -> u64 {
        if !self.game.has_keys() {
            return 0;
        }
        let leg = self.aim / (2 * u32::from(self.game.keys) + 2);
        let easy_keys = if self.difficulty == Difficulty::Easy { 0 } else { errands.easy_keys };
        20 * lack(errands.helping_doors, 1)
            + 8 * u64::from(errands.unused_doors + easy_keys)
            + 4 * lack(errands.shortest_leg, leg)
            + 4 * lack(errands.shortest_carry, leg)
    }
}

/// The fewest moves and the most, at the rules' default size.
fn usual_band(rules: Rules, difficulty: Difficulty) -> (u32, Option<u32>) {
    match (rules, difficulty) {
        (_, Difficulty::Raw) => (0, None),
        (Rules::Ice, Difficulty::Easy) => (8, Some(12)),
        (Rules::Ice, Difficulty::Normal) => (16, Some(22)),
        (Rules::Ice, Difficulty::Hard) => (28, None),
        (Rules::Ice, Difficulty::Fiendish) => (16, None),
        (Rules::Chase | Rules::Walk, Difficulty::Easy) => (14, Some(22)),
        (Rules::Chase | Rules::Walk, Difficulty::Normal) => (26, Some(38)),
        (Rules::Chase | Rules::Walk, Difficulty::Hard) => (48, None),
        (Rules::Chase | Rules::Walk, Difficulty::Fiendish) => (26, None),
    }
}

/// The steps between opposite corners.
pub(super) fn span(size: Size) -> u32 {
    size.width() + size.height() - 2
}

/// By how much a figure is less than what is wanted.
fn lack(reached: u32, wanted: u32) -> u64 {
    wanted.saturating_sub(reached).into()
}
