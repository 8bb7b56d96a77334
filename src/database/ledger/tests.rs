use std::collections::HashSet;

use super::*;
use crate::game::{Board, Outcome, Roles, Side, Switch};

fn turns(board: &Board) -> [Position; 3] {
    [Some(Side::Positive), Some(Side::Negative), None]
        .map(|mover| Position::described(board.clone(), Roles::Open, mover))
}

#[test]
fn findings_meet_and_a_contradiction_changes_nothing() {
    let ledger = Ledger::new(Rules::default());
    let [asked, other_mover, _] = turns(&Board::empty(4).unwrap());
    ledger.record(&asked, Bounds::at_least(Outcome::Draw)).unwrap();
    ledger.record(&asked, Bounds::at_most(Outcome::Draw)).unwrap();
    assert!(ledger.record(&asked, Bounds::exactly(Outcome::Win)).is_err());
    assert_eq!(ledger.bounds(&asked), Bounds::exactly(Outcome::Draw));
    assert_eq!(ledger.bounds(&other_mover), Bounds::ANY);
    assert_eq!(ledger.len(), 1);
}

#[test]
fn the_entries_under_a_position_are_those_that_moves_reach() {
    let rules = Rules::default().with(Switch::Digits, "1,2").unwrap();
    let rules = rules.with(Switch::Ops, "+-").unwrap();
    let reach = |start: &Position| {
        let (mut seen, mut waiting) = (HashSet::new(), vec![start.clone()]);
        while let Some(next) = waiting.pop() {
            if seen.insert(next.clone()) {
                waiting.extend(next.moves(&rules).into_iter().map(|choice| next.after(choice)));
            }
        }
        seen
    };
    let board: Board = format!("?{}..{}", "+".repeat(14), "1".repeat(14)).parse().unwrap();
    let all = reach(&Position::new(board, Roles::Open));
    let ledger = Ledger::new(rules);
    for position in &all {
        ledger.record(position, Bounds::at_least(Outcome::Draw)).unwrap();
    }
    for start in &all {
        let under = ledger.under(start).into_iter().map(|(position, _)| position);
        assert_eq!(under.collect::<HashSet<_>>(), reach(start), "{start:?}");
    }
}
