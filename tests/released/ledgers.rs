//! Ledger 1.

use algebrol::Control;
use algebrol::database::Ledger;
use algebrol::game::{Bounds, Outcome};
use algebrol::solver::{Detail, Solver};

use crate::{common, released};

#[test]
fn a_ledger_opens_whole_and_its_endgames_are_right() {
    let ledger = Ledger::open(released("ledger.agdb")).unwrap();
    let (rules, entries) = (common::rules("digits=0-3,9"), ledger.entries());
    assert_eq!(*ledger.rules(), rules);
    let count = |wanted| entries.iter().filter(|(_, bounds)| *bounds == wanted).count();
    assert_eq!(Outcome::ALL.map(|outcome| count(Bounds::exactly(outcome))), [8, 72, 89]);
    assert_eq!((count(Bounds::at_least(Outcome::Draw)), entries.len()), (79, 248));
    let (solver, control) = (Solver::new(rules), Control::default());
    ledger.verify(&control).unwrap();
    for (position, stored) in entries {
        if position.board().empty_cells().count() <= 2 {
            let answer = solver.solve(&position, Detail::Winner, &control).unwrap();
            assert_eq!(answer.verdict.bounds(), stored, "{position:?}");
        }
    }
}
