//! Ledger 1.

use algebrol::Control;
use algebrol::database::Ledger;
use algebrol::solver::{Detail, Solver};

use crate::{common, released};

#[test]
fn a_ledger_opens_and_every_entry_is_right() {
    let (ledger, rules) = (Ledger::open(released("ledger.agdb")), common::rules("digits=0-3,9"));
    let (ledger, solver) = (ledger.unwrap(), Solver::new(rules));
    assert_eq!((*ledger.rules(), ledger.len()), (rules, COUNT));
    for (position, stored) in ledger.entries() {
        let answer = solver.solve(&position, Detail::Winner, &Control::default()).unwrap();
        assert!(stored.contains(answer.verdict.bounds().value().unwrap()), "{position:?}");
    }
}
