use crate::game::{Board, Roles, Rules, Switch};

use super::*;

fn value(solver: &Solver, position: &Position) -> Outcome {
    let answer = solver.solve(position, Detail::Winner, &Control::default()).unwrap();
    answer.verdict.bounds().value().unwrap()
}

/// The choice as its definition has it, with every reply to every move counted.
fn slow_choice(solver: &Solver, position: &Position) -> Move {
    let rules = solver.rules();
    let rank = |&candidate: &Move| {
        let next = position.play(candidate, rules).unwrap();
        let theirs = value(solver, &next);
        let keeps = |reply: &Move| value(solver, &next.play(*reply, rules).unwrap()).reversed();
        let good = next.moves(rules).iter().filter(|reply| keeps(reply) == theirs).count();
        (theirs, if theirs == Outcome::Loss { 0 } else { good }, candidate)
    };
    position.moves(rules).into_iter().min_by_key(rank).unwrap()
}

fn random_move(rng: &mut fastrand::Rng, position: &Position, rules: &Rules) -> Move {
    rng.choice(position.moves(rules)).unwrap()
}

#[test]
fn the_choice_is_a_best_move_that_leaves_the_fewest_good_replies() {
    let rules = Rules::default().with(Switch::Digits, "0-3").unwrap();
    let opponent = Opponent::new(Solver::new(rules));
    let mut rng = fastrand::Rng::with_seed(7);
    let mut traps = 0;
    for &roles in Roles::ALL.iter().cycle().take(24) {
        let mut position = Position::new(Board::empty(2).unwrap(), roles);
        while let Some(choice) = opponent.choose(&position, &Control::default()).unwrap() {
            let expected = slow_choice(opponent.solver(), &position);
            assert_eq!((choice.chosen, choice.basis), (expected, Basis::Best), "{position:?}");
            let plain = opponent.solver().solve(&position, Detail::BestMove, &Control::default());
            traps += usize::from(plain.unwrap().best_move != Some(expected));
            position = position.play(random_move(&mut rng, &position, &rules), &rules).unwrap();
        }
    }
    assert!(traps >= 10, "only {traps} choices differed from the first best move");
}

#[test]
fn with_no_time_to_search_it_follows_a_strategy_or_says_that_it_guesses() {
    let rules = Rules::default();
    let stopped = Control::with_time_limit(Duration::ZERO);
    let opponent = Opponent::new(Solver::new(rules));
    let mut rng = fastrand::Rng::with_seed(8);
    for &roles in Roles::ALL {
        let mut position = Position::new(Board::empty(5).unwrap(), roles);
        while let Some(choice) = opponent.choose(&position, &stopped).unwrap() {
            assert_ne!(choice.basis, Basis::Guess, "{position:?}");
            position = position.play(choice.chosen, &rules).unwrap();
            if !position.board().is_full() {
                position = position.play(random_move(&mut rng, &position, &rules), &rules).unwrap();
            }
        }
    }

    // Whether Negative can save this depends on sizes, of which the strategies know nothing.
    let board: Board = format!("-{}{}", "+".repeat(14), "9.".repeat(8)).parse().unwrap();
    let position = Position::new(board, Roles::PositiveFirst);
    assert_eq!(opponent.choose(&position, &stopped).unwrap().unwrap().basis, Basis::Guess);
}
