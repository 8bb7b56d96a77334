//! What is said of a subtree alone, against its definition played out on boards.

use fastrand::Rng;

use super::{MEMORY, independent, random_position, random_rules};
use crate::Control;
use crate::evaluation::evaluate;
use crate::game::{Board, Position, Rules, Side, Symbol};
use crate::number::Sign;
use crate::tall::Library;
use crate::tall::contest::{Contest, Role};
use crate::tall::forest::{Forest, Operator};
use crate::tall::goal::{Goal, Offer, Sketch};
use crate::tall::graph::Key;
use crate::tall::hull::{self, Hull};
use crate::tall::limits::Allowance;
use crate::tall::spot::Planted;
use crate::tall::summary::{Stance, Summaries};

/// Whether a player can force `board` into `hull`, straight from the definition of a stance.
fn can_force(board: &Board, rules: &Rules, hull: &Hull, stance: Stance, spare: bool) -> bool {
    if let Ok(end) = evaluate(board, rules) {
        let hull = Hull { undefined: stance.takes_undefined, ..*hull };
        return hull::tests::holds(&hull, end.value()) != Some(false);
    }
    let next = Stance { moving: !stance.moving, ..stance };
    let may_pass = if stance.leads { spare } else { !stance.moving };
    let position = Position::with_mover(board.clone(), Side::Positive);
    let written = position.moves(rules).into_iter();
    let mut results = written
        .map(|play| can_force(position.after(play).board(), rules, hull, next, spare))
        .chain(may_pass.then(|| can_force(board, rules, hull, next, false)));
    if stance.moving { results.any(|forced| forced) } else { results.all(|forced| forced) }
}

#[test]
fn every_hull_of_a_summary_can_be_forced() {
    let (mut rng, control, mut hulls) = (Rng::with_seed(7), Control::default(), 0);
    for round in 0..160 {
        let rules = random_rules(&mut rng, &["0,2", "1,3", "0,1,9"], &["-^", "/-", "*-+", "^/"]);
        let forest = Forest::new(independent(rules), rng.u8(..3), &Allowance::new(MEMORY));
        let empties = rng.usize(1..=4);
        let position = random_position(&mut rng, &rules, 2 + round % 2, empties);
        let stance = Stance { takes_undefined: rng.bool(), leads: rng.bool(), moving: rng.bool() };
        let spare = empties.is_multiple_of(2) == stance.moving;
        let tree = Planted::new(&forest, &position).spot.tree;
        for hull in (Summaries { forest: &forest, control: &control }).of(tree, stance).unwrap() {
            let board = position.board();
            assert!(can_force(board, &rules, hull, stance, spare), "{board} {stance:?} {hull:?}");
            hulls += 1;
        }
    }
    assert!(hulls > 200, "{hulls}");
}

/// Whether the owner keeps `goal` on `board`, straight from the definition of an offer.
fn can_keep(board: &Board, rules: &Rules, goal: &Goal, stance: Stance) -> bool {
    let holds = |set: &Hull, stance: Stance| {
        let spare = board.empty_cells().count().is_multiple_of(2) == stance.moving;
        can_force(board, rules, set, stance, spare)
    };
    let offer = match goal {
        Goal::Set(set) => return holds(set, stance),
        Goal::Offer(offer) => offer,
    };
    let next = Stance { moving: !stance.moving, ..stance };
    let position = Position::with_mover(board.clone(), Side::Positive);
    let written = position.moves(rules).into_iter();
    let results = written.map(|play| can_keep(position.after(play).board(), rules, goal, next));
    let has_spare = board.empty_cells().count().is_multiple_of(2) != stance.moving;
    let may_pass = if offer.is_strict { has_spare } else { stance.moving };
    let mut results = results.chain(may_pass.then(|| can_keep(board, rules, goal, next)));
    if stance.moving {
        offer.fallbacks.iter().any(|set| holds(set, next)) || results.any(|kept| kept)
    } else {
        offer.choices.iter().all(|set| holds(set, next)) && results.all(|kept| kept)
    }
}

fn random_goal(rng: &mut Rng, stance: Stance) -> Goal {
    let (is_offer, is_strict) = (rng.bool(), stance.leads && rng.bool());
    let mut set = || {
        let count = rng.usize(1..=2);
        let signs = rng.choose_multiple([Sign::Negative, Sign::Zero, Sign::Positive], count);
        Hull { undefined: stance.takes_undefined, ..Hull::of_signs(signs.into_iter().collect()) }
    };
    match is_offer {
        true => {
            Goal::Offer(Offer { is_strict, ..Offer::new(vec![set(), set()], vec![set(), set()]) })
        }
        false => Goal::Set(set()),
    }
}

#[test]
fn whoever_keeps_a_goal_keeps_those_that_it_implies() {
    let (mut rng, mut implied) = (Rng::with_seed(11), 0);
    for _ in 0..400 {
        let rules = random_rules(&mut rng, &["0,2", "1,3", "0,1,9"], &["-^", "/-", "*-+"]);
        let empties = rng.usize(1..=3);
        let board = random_position(&mut rng, &rules, 2, empties).board().clone();
        let stance = Stance { takes_undefined: rng.bool(), leads: rng.bool(), moving: rng.bool() };
        let goals: Vec<Goal> = (0..12).map(|_| random_goal(&mut rng, stance)).collect();
        let (kept, lost): (Vec<&Goal>, Vec<&Goal>) =
            goals.iter().partition(|goal| can_keep(&board, &rules, goal, stance));
        for goal in &kept {
            let wrong = lost.iter().find(|other| goal.implies(other));
            assert_eq!(wrong, None, "{board} {rules} {stance:?} {goal:?}");
            implied += kept.iter().filter(|&other| goal != other && goal.implies(other)).count();
        }
    }
    assert!(implied > 1_000, "{implied}");
}

#[test]
fn goals_that_a_sketch_accepts_add_up() {
    let (mut rng, mut loose, mut strict) = (Rng::with_seed(12), 0, 0);
    for _ in 0..1_500 {
        let rules = random_rules(&mut rng, &["0,2", "1,3", "0,1"], &["-^", "+*", "*-+"]);
        let empties = rng.usize(2..=4);
        let board = random_position(&mut rng, &rules, 2, empties).board().clone();
        let operator = match board.cells()[0] {
            Some(Symbol::Op(op)) => Operator::Written(op),
            _ => Operator::OneOf(rules.root_ops()),
        };
        let stance = Stance { takes_undefined: rng.bool(), leads: rng.bool(), moving: rng.bool() };
        let first = rng.usize(1..=2);
        let below = rules.with_root_ops(rules.ops()).unwrap();
        let mut kept_in = |cell| {
            let stance = Stance { moving: stance.moving && cell == first, ..stance };
            let goals: Vec<Goal> = (0..8).map(|_| random_goal(&mut rng, stance)).collect();
            let operand = board.subtree(cell);
            Vec::from_iter(goals.into_iter().filter(|g| can_keep(&operand, &below, g, stance)))
        };
        let (lefts, rights) = (kept_in(1), kept_in(2));
        for left in &lefts {
            for right in &rights {
                let goal = random_goal(&mut rng, stance);
                if Sketch::check(operator, left, right, &goal, rules.powers()) {
                    let is_kept = can_keep(&board, &rules, &goal, stance);
                    assert!(is_kept, "{board} {rules} {stance:?} {left:?} {right:?} {goal:?}");
                    let is_strict =
                        |goal| matches!(goal, &Goal::Offer(Offer { is_strict: true, .. }));
                    match [left, right, &goal].into_iter().any(is_strict) {
                        true => strict += 1,
                        false => loose += 1,
                    }
                }
            }
        }
    }
    assert!(loose > 100 && strict > 30, "{loose} loose and {strict} strict");
}

#[test]
fn the_search_wins_a_subtree_only_where_its_goal_can_be_kept() {
    let (mut rng, control, mut won) = (Rng::with_seed(13), Control::default(), 0);
    for round in 0..300 {
        let rules = random_rules(&mut rng, &["0,2", "1,3", "0,1"], &["-^", "+*", "*-+"]);
        let empties = rng.usize(1..=5);
        let position = random_position(&mut rng, &rules, 2 + round % 2, empties);
        let stance = Stance { takes_undefined: rng.bool(), leads: rng.bool(), moving: rng.bool() };
        let library = Library::new(independent(rules), MEMORY).with_solved_height(rng.u8(..3));
        let search = library.search(&control);
        search.graph().allow(u64::MAX);
        let tree = Planted::new(&search.forest, &position).spot.tree;
        let mover = if stance.moving { Role::Owner } else { Role::Challenger };
        // They share one table, so that each may settle the next.
        for goal in (0..6).map(|_| random_goal(&mut rng, stance)) {
            let contest = Contest::Local { goal: goal.clone(), leads: stance.leads };
            let key = Key { tree, contest: search.graph().contest(contest), mover };
            let winner = || search.graph().node(search.graph().find(key)?).costs().winner();
            while winner().is_none() {
                search.work_on_all(&[key]).unwrap();
            }
            if winner() == Some(Role::Owner) {
                let board = position.board();
                assert!(
                    can_keep(board, &rules, &goal, stance),
                    "{board} {rules} {stance:?} {goal:?}"
                );
                won += 1;
            }
        }
    }
    assert!(won > 300, "{won}");
}
