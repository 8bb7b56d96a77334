//! The committed atlas is what the solver finds today.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use algebrol::Control;
use algebrol::game::{Board, Move, Position, Rules, Switch, Symbol};
use algebrol::solver::{Detail, Solver};

use crate::Desk;

/// Each plan, with the number of its rule sets.
const PLANS: [(&str, usize); 4] =
    [("operators", 62), ("root-bans", 31), ("powers", 4), ("awards", 9)];

/// A file under `results/`.
pub fn committed(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("results").join(name)).unwrap()
}

#[test]
fn the_atlas_is_complete_and_current_up_to_height_2() {
    for (name, variants) in PLANS {
        let atlas = committed(&format!("atlas/{name}.csv"));
        assert_eq!(atlas.matches(",done,").count(), variants * 9, "{name}");
        let plan = committed(&format!("plans/{name}.toml"));
        let desk = Desk::new(plan.replace("\"1-3\"", "\"1-2\""));
        let rows: Vec<_> = atlas.lines().filter(|row| !row.starts_with("solve,3,")).collect();
        assert_eq!(desk.plain_results().lines().collect::<Vec<_>>(), rows, "{name}");
    }
}

/// A row of the atlas, by column.
type Row = BTreeMap<String, String>;

fn rules_of(row: &Row) -> Rules {
    let value = |name: &str| row[&name.replace('-', "_")].trim_matches(['{', '}']);
    let switches = Switch::ALL.iter().filter(|switch| switch.is_always_named());
    Rules::from_settings(switches.map(|switch| (switch.name(), value(switch.name())))).unwrap()
}

/// Reads `cell 0: +` or `claim positive`.
fn opening_of(row: &Row) -> Move {
    match row["best_moves"].split([' ', ':']).collect::<Vec<_>>()[..] {
        ["claim", side] => Move::Claim(side.parse().unwrap()),
        ["cell", cell, "", symbol] => Move::Write {
            cell: cell.parse().unwrap(),
            symbol: Symbol::from_char(symbol.parse().unwrap()).unwrap(),
        },
        _ => panic!("no opening in {row:?}"),
    }
}

/// Checks each winner, and that each opening keeps it. That it is the *first* such opening is left
/// to `scripts/findings --check`: where a claim wins, that means refuting every other move.
#[test]
#[ignore = "solves the 15-cell board under 103 rule sets"]
fn the_atlas_is_current_at_height_3() {
    for (name, variants) in PLANS {
        let atlas = committed(&format!("atlas/{name}.csv"));
        let mut reader = csv::Reader::from_reader(atlas.as_bytes());
        let rows = reader.deserialize::<Row>().map(Result::unwrap);
        let rows: Vec<Row> = rows.filter(|row| row["height"] == "3").collect();
        assert_eq!(rows.len(), variants * 3, "{name}");
        for rows in rows.chunk_by(|a, b| rules_of(a) == rules_of(b)) {
            let (solver, control) = (Solver::new(rules_of(&rows[0])), Control::default());
            let solve =
                |position| solver.solve(&position, Detail::Winner, &control).unwrap().verdict;
            for row in rows {
                let start = Position::new(Board::empty(3).unwrap(), row["roles"].parse().unwrap());
                let after = start.play(opening_of(row), solver.rules()).unwrap();
                let verdict = solve(start);
                assert_eq!(verdict.to_string(), row["winner"], "{row:?}");
                assert_eq!(solve(after).bounds().reversed(), verdict.bounds(), "{row:?}");
            }
        }
    }
}
