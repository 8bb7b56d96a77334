//! The answers that a separate program computed.

use algebrol::Control;
use algebrol::game::{Board, Position, Side};
use algebrol::solver::{Detail, Solver};

use crate::common::{rows, rules};

#[test]
fn every_design_has_its_known_winners() {
    let designs = rows("designs.tsv");
    assert_eq!(designs.len(), 195);
    for row in designs {
        let [text, digits, supply, target, winners @ ..] = &row[..] else { panic!("{row:?}") };
        let rules = rules(&format!("digits={digits} supply={supply} target={target}"));
        let (board, solver) = (Board::parse_any_shape(text, &rules).unwrap(), Solver::new(rules));
        for (&side, winner) in Side::ALL.iter().zip(winners) {
            let position = Position::with_mover(board.clone(), side);
            let answer = solver.solve(&position, Detail::Winner, &Control::default()).unwrap();
            assert_eq!(answer.verdict.to_string(), *winner, "{side} to move in {row:?}");
        }
    }
}
