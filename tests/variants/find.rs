//! `find` in games that have no tables.

use algebrol::Control;
use algebrol::find::{Find, Kind, MAX_LISTED, Total};
use algebrol::game::{Outcome, Position, Turn};
use algebrol::solver::Solver;
use fastrand::Rng;

use crate::games;
use crate::naive::Naive;

fn is_of_kind(naive: &mut Naive, position: &Position, kind: Kind) -> bool {
    let (outcome, Turn::Signed(mover)) = (naive.outcome(position), position.turn()) else {
        unreachable!("the roles are fixed")
    };
    if kind == Kind::Zugzwang {
        let passed = Position::with_mover(position.board().clone(), mover.opponent());
        return naive.outcome(&passed).reversed() > outcome;
    }
    let followers = naive.followers(position);
    let keepers = followers.iter().filter(|next| naive.outcome(next) == outcome.reversed());
    outcome != Outcome::Loss && followers.len() > 1 && keepers.count() == 1
}

#[test]
fn kinds_and_distances_agree_with_the_minimax() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..12 {
        let rules = games::rules(&mut rng, 3, 3);
        let (solver, mut naive) = (Solver::new(rules), Naive::new(rules));
        let find = Find::new(games::shape(&mut rng, 3)).listing(MAX_LISTED);
        let run = |find: Find| find.run(&solver, &Control::default()).unwrap();
        let all = run(find.clone());
        assert_eq!(all.boards, all.positions.len() as u128 + u128::from(all.illegal), "{rules}");
        for &kind in Kind::ALL {
            let mut expected = all.positions.iter().map(|one| &one.position).collect::<Vec<_>>();
            expected.retain(|position| is_of_kind(&mut naive, position, kind));
            let found = run(find.clone().of_kind(Some(kind)));
            assert_eq!(found.total, Total::Exact(expected.len() as u128), "{rules}");
            assert!(found.positions.iter().map(|one| &one.position).eq(expected), "{rules}");
        }
        let distances = all.positions.iter().filter_map(|one| match naive.outcome(&one.position) {
            Outcome::Draw => None,
            outcome => Some(naive.distance(&one.position, outcome)),
        });
        assert_eq!(distances.max(), run(find.longest(true)).longest_seen(), "{rules}");
    }
}
