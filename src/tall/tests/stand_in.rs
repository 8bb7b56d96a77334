//! Plans with the stand-in, which other plans mostly forestall on boards that can be checked.

use super::*;
use crate::tall::contest::Role;
use crate::tall::graph::NodeId;
use crate::tall::plans::replacement_plans;
use crate::tall::search::{Question, Search};
use crate::tall::spot::Planted;
use crate::tall::summary::{Stance, Summaries};

fn is_won_soon(search: &Search, part: NodeId) -> bool {
    let node = search.graph().node(part);
    search.graph().allow(300);
    while node.costs().winner().is_none() && search.work_on_all(&[node.key.unwrap()]).is_ok() {}
    node.costs().winner() == Some(Role::Owner)
}

/// The plans that were won, by whether the planner has the last move.
#[derive(Debug, Default)]
struct Tally {
    leading: usize,
    following: usize,
}

impl Tally {
    /// Adds the plans for `position`, whose outcome is `truth`.
    fn check(&mut self, search: &Search, position: &Position, truth: Bounds, rules: &Rules) {
        for question in Question::both(Planted::new(&search.forest, position).spot) {
            search.graph().allow(u64::MAX);
            let key = search.key(question, Role::Challenger);
            for plan in replacement_plans(search.sight(), key).unwrap() {
                if plan.parts.iter().all(|&part| is_won_soon(search, part)) {
                    let (board, turn) = (position.board(), position.turn());
                    let winner = question.winner(truth);
                    assert_eq!(winner, Some(plan.planner), "{board} {turn:?} {rules}");
                    let leads = search.graph().terms(key.contest).stances[plan.planner].leads;
                    *if leads { &mut self.leading } else { &mut self.following } += 1;
                }
            }
        }
    }

    fn assert_over(&self, least: usize) {
        println!("{self:?}");
        assert!(self.leading.min(self.following) > least, "{self:?}");
    }
}

fn signed_position(rng: &mut Rng, rules: &Rules, empties: usize) -> Position {
    let board = random_position(rng, rules, 3, empties).board().clone();
    Position::with_mover(board, *rng.choice(Side::ALL).unwrap())
}

fn check_plans(seed: u64, rule_sets: usize) -> Tally {
    let (mut rng, control, mut won) = (Rng::with_seed(seed), Control::default(), Tally::default());
    for _ in 0..rule_sets {
        let digits = ["0,1", "0-2", "0,1,9", "0,2", "0,3"];
        let rules = random_rules(&mut rng, &digits, &["+-*/^", "+-*", "-/", "+^-", "*-"]);
        let short = ShortSearch::new(&rules.plain().unwrap(), 3, 1 << 20);
        let library = Library::new(independent(rules), MEMORY).with_solved_height(rng.u8(..3));
        let search = library.search(&control);
        for _ in 0..40 {
            let empties = rng.usize(7..=15);
            let position = signed_position(&mut rng, &rules, empties);
            let state = short.state(position.board().complete().unwrap()).unwrap();
            won.check(&search, &position, short.bounds(state, position.turn(), &control), &rules);
        }
    }
    won
}

#[test]
fn a_plan_with_the_stand_in_is_won_only_by_the_true_winner() {
    check_plans(14, 40).assert_over(300);
}

#[test]
#[ignore = "takes minutes"]
fn many_plans_with_the_stand_in_are_won_only_by_the_true_winner() {
    check_plans(15, 2_000).assert_over(15_000);
}

#[test]
fn the_stand_in_serves_a_target_other_than_zero() {
    let (mut rng, control, mut won) = (Rng::with_seed(16), Control::default(), Tally::default());
    for _ in 0..300 {
        let rules = random_rules(&mut rng, &["0,1", "0,2"], &["+*", "+-", "*-"]);
        let target = Number::digit(rng.u8(1..4));
        let edge = || Bound::Excluded(Threshold::fraction(target.clone()));
        let targets = Targets {
            positive: Target { low: edge(), high: Bound::Unbounded, undefined: false },
            negative: Target { low: Bound::Unbounded, high: edge(), undefined: false },
        };
        let ending = &|value: &Number, side| {
            let difference = Number::apply(Op::Sub, value, &target, rules.powers());
            by_sign(&Rules::default(), &difference, side)
        };
        let position = signed_position(&mut rng, &rules, 8);
        let truth = Minimax { rules: &rules, ending, seen: HashMap::new() }.bounds(&position);
        let library = Library::new(independent(rules), MEMORY)
            .with_targets(targets)
            .with_solved_height(rng.u8(..3));
        won.check(&library.search(&control), &position, truth, &rules);
    }
    won.assert_over(15);
}

/// Other plans leave it open after a million steps, so the winner has no second source.
#[test]
fn an_empty_operand_gives_way_to_the_stand_in() {
    let board = ".+.....+..*+....5..............".parse().unwrap();
    let library = Library::new(independent(Rules::default()), MEMORY);
    let found =
        judge(&library, &Position::new(board, Roles::NegativeFirst), Effort::Steps(100_000));
    assert_eq!(found.proven.value(), Some(Outcome::Win));
}

#[test]
fn equal_blurs_need_not_cancel() {
    let (rules, control) = (Rules::default(), Control::default());
    let library = Library::new(independent(rules), MEMORY).with_solved_height(0);
    let forest = &library.search(&control).forest;
    let (left, right) = (forest.stand_in(), forest.stand_in());
    let tree = forest.branch(Branch { operator: Operator::Written(Op::Sub), left, right });
    let stance = Stance { takes_undefined: false, leads: true, moving: false };
    let hulls = Summaries { forest, control: &control }.of(tree, stance).unwrap();
    assert!(!hulls.is_empty() && hulls.iter().all(|hull| !hull.positive.is_empty()), "{hulls:?}");
}
