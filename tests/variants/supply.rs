//! How a supply is written, which moves it allows, and its search.

use std::sync::Arc;

use algebrol::Control;
use algebrol::database::Ledger;
use algebrol::game::{Board, Move, Position, Roles, Rules, Side, Switch, Symbol};
use algebrol::solver::{Detail, Shortfall, SolveError, Solver, Source, is_tabled};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

use crate::agreement::assert_agrees;
use crate::common::{self, objects, random};
use crate::desk::Desk;
use crate::games;
use crate::naive::Naive;

#[test]
fn a_supply_has_one_spelling() {
    let spelled = |text| Rules::default().with(Switch::Supply, text).map(|r| r.get(Switch::Supply));
    for (text, spelling) in [
        (" Ops = 2 ; digits=1", "digits=1,ops=2"),
        ("0=3,digits=1", "digits=1"),
        ("{digits=1,0=3}", "digits=1,0=3"),
        ("×=1,-=0", "-=0,*=1"),
        ("1-3=2", "1=2,2=2,3=2"),
        ("digits=99999999999", "none"),
    ] {
        assert_eq!(spelled(text).unwrap(), spelling);
        assert_eq!(spelled(spelling).unwrap(), spelling);
    }
    for (text, cause) in [
        ("", "not a symbol with its count"),
        ("digits", "not a symbol with its count"),
        ("digits=1,", "not a symbol with its count"),
        ("digit=1", "not `digits`, `ops`, a digit or an operator"),
        ("10=1", "not `digits`, `ops`, a digit or an operator"),
        ("0=-1", "not a count"),
        ("0=", "not a count"),
    ] {
        let error = spelled(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// Whether some full board has the symbols of `position` and keeps to the limits of `rules`.
fn can_be_filled(position: &Position, rules: &Rules, free: &Rules) -> bool {
    let symbols: Vec<Symbol> = position.board().cells().iter().flatten().copied().collect();
    let count = |symbol| symbols.iter().filter(|&&other| other == symbol).count();
    let is_within =
        |&symbol: &Symbol| rules.supply().limit(symbol).is_none_or(|most| count(symbol) <= most);
    let Some(first) = position.board().empty_cells().next() else {
        return symbols.iter().all(is_within);
    };
    let fills = |symbol| {
        can_be_filled(
            &position.play(Move::Write { cell: first, symbol }, free).unwrap(),
            rules,
            free,
        )
    };
    symbols.iter().all(is_within) && free.symbols(position.board(), first).any(fills)
}

#[test]
fn a_move_is_legal_just_if_the_tree_can_still_be_filled() {
    let (mut rng, mut refused) = (Rng::with_seed(20), 0);
    for round in 0..300 {
        let free = random::rules(&mut rng, 3, 3);
        let rules = free.with(Switch::Supply, &games::supply(&mut rng)).unwrap();
        let start = games::shape(&mut rng, 1 + round % 4);
        let empties = rng.usize(1..=7);
        let board = games::position(&mut rng, &free, start, empties).board().clone();
        let position = Position::with_mover(board, Side::Positive);
        let is_possible = can_be_filled(&position, &rules, &free);
        assert_eq!(
            rules.check_supply(position.board()).is_ok(),
            is_possible,
            "{} under {rules}",
            position.board()
        );
        for choice in position.moves(&free).into_iter().filter(|_| is_possible) {
            let is_legal = can_be_filled(&position.play(choice, &free).unwrap(), &rules, &free);
            assert_eq!(position.play(choice, &rules).is_ok(), is_legal);
            assert_eq!(position.moves(&rules).contains(&choice), is_legal);
            refused += usize::from(!is_legal);
        }
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn whole_games_under_a_supply() {
    let mut rng = Rng::with_seed(21);
    for round in 0..60 {
        let board = match round % 3 {
            0 => Board::empty(rng.u32(..=2)).unwrap(),
            _ => games::shape(&mut rng, 3 + round % 2),
        };
        let rules = games::supplied_rules(&mut rng, &board, 4, 2);
        let (solver, mut naive) = (Solver::new(rules), Naive::new(rules));
        for &roles in Roles::ALL {
            assert_agrees(&solver, &mut naive, &Position::new(board.clone(), roles));
        }
    }
}

#[test]
fn late_positions_under_a_supply() {
    let mut rng = Rng::with_seed(22);
    for round in 0..160 {
        let start = match round % 2 {
            0 => Board::empty(3).unwrap(),
            _ => games::shape(&mut rng, 4 + round % 5),
        };
        let rules = games::supplied_rules(&mut rng, &start, 12, 5);
        let position = games::position(&mut rng, &rules, start, 4 + usize::from(round % 8 == 0));
        assert_agrees(&Solver::new(rules), &mut Naive::new(rules), &position);
    }
}

/// A symbol that the supply lacks altogether makes the same game as a smaller alphabet, but only
/// the latter goes to the tables. So they check the search on boards that no minimax could.
#[test]
fn the_search_agrees_with_the_tables_on_early_positions() {
    let (mut rng, control) = (Rng::with_seed(23), Control::default());
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (digits, lacking) in [("0,1,2", "3-9=0"), ("1,3", "0=0,2=0,4-9=0"), ("0,2", "1=0,3-9=0")] {
        let ops = ["+-^", "-/", "-*^"][rng.usize(..3)];
        let tables = Solver::new(common::rules(&format!("digits={digits} ops={ops}")));
        let search = Solver::new(common::rules(&format!("supply={lacking} ops={ops}")))
            .with_memory(64 << 20);
        for empties in [7, 9, 10, 11, 12, 12, 13] {
            let position = random::position(&mut rng, tables.rules(), 3, empties);
            let verdict = |solver: &Solver| {
                solver.solve(&position, Detail::Winner, &control).unwrap().verdict
            };
            assert_eq!(pool.install(|| verdict(&search)), verdict(&tables), "{}", position.board());
        }
    }
}

#[test]
fn a_supply_that_cannot_run_out_gives_the_plain_game() {
    let (rules, control) = (common::rules("supply=digits=4,ops=3"), Control::default());
    let start = Position::new(Board::empty(2).unwrap(), Roles::Open);
    assert!(is_tabled(start.board(), &rules) && !is_tabled(&Board::empty(3).unwrap(), &rules));
    let solve = |rules| Solver::new(rules).solve(&start, Detail::Moves, &control).unwrap();
    let (supplied, plain) = (solve(rules), solve(Rules::default()));
    assert_eq!((supplied.moves, supplied.line), (plain.moves, plain.line));
}

#[test]
fn no_theorem_is_used_while_a_symbol_can_run_out() {
    let start = Position::new(Board::empty(5).unwrap(), Roles::PositiveFirst);
    let solve = |supply| {
        let control = Control::with_time_limit(std::time::Duration::ZERO);
        Solver::new(common::rules(supply)).solve(&start, Detail::Winner, &control).unwrap()
    };
    assert_eq!(solve("supply=digits=32").source, Source::Theorem);
    let short = solve("supply=0=31");
    assert_eq!((short.verdict.possible().len(), short.shortfall), (3, Some(Shortfall::Time)));
}

#[test]
fn a_search_carries_on_from_the_moves_in_its_ledger() {
    let (rules, control) = (common::rules("supply=digits=1 digits=1-8 ops=+-"), Control::default());
    let position = Position::with_mover(
        Board::parse("((_?_)?(_?_))?((1?2)?(3?_))", &rules).unwrap(),
        Side::Negative,
    );
    let ledger = Arc::new(Ledger::new(rules));
    let fresh = Solver::new(rules).solve(&position, Detail::Moves, &control).unwrap();
    for (choice, verdict) in fresh.moves.unwrap() {
        ledger
            .record(&position.play(choice, &rules).unwrap(), verdict.bounds().reversed())
            .unwrap();
    }
    let resumed = Solver::new(rules).with_ledger(ledger).unwrap();
    let resumed = resumed.solve(&position, Detail::Winner, &control).unwrap();
    assert_eq!(resumed.verdict, fresh.verdict);
    assert!(resumed.nodes < 5_000 && fresh.nodes > 50_000, "{} and {}", resumed.nodes, fresh.nodes);
}

#[test]
fn a_board_that_the_supply_cannot_fill_is_refused() {
    let desk = Desk::new("height = 4\nsupply = \"digits=1\"");
    desk.run("solve --height 4 --supply digits=1").exits(2).says("10 digits for 16 leaves");
    desk.run("play --supply ops=1").exits(2).says("5 operators for 7 inner cells");
    desk.run("batch plan.toml --out out").exits(2).says("10 digits for 16 leaves");
    desk.run("query (1+2)?(1-_) --supply digits=1")
        .exits(2)
        .says("column 8: the supply allows 1 of `1`");
    desk.run("query (_+_)?(_-_) --supply ops=1 --root-ops +")
        .exits(2)
        .says("that the root may hold");
    desk.run("solve --supply zero=1").exits(2).says("--supply: `zero` is not");
    desk.run("solve --height 0 --digits 1,1").exits(0).says("--supply 1=2");
    let start = Position::new(Board::empty(4).unwrap(), Roles::Open);
    let refusal = Solver::new(common::rules("supply=digits=1")).solve(
        &start,
        Detail::Winner,
        &Control::default(),
    );
    assert!(matches!(refusal, Err(SolveError::Supply(_))));
}

#[test]
fn the_commands_keep_to_a_supply() {
    let desk = Desk::new(
        "height = 1\nroles = \"positive-first\"\nops = \"-\"\ndigits = \"1,2\"\nsupply = [\"none\", \"digits=1\"]",
    );
    let run = desk.run("query 9-_ --supply digits=1 --to-move negative --moves --json").exits(0);
    let answer = &objects(run.stdout.as_bytes())[0];
    assert_eq!(
        (answer["winner"].as_str(), answer["moves"].as_array().unwrap().len()),
        (Some("positive"), 9)
    );
    assert_eq!(answer["rules"]["supply"], "digits=1");
    desk.run("batch plan.toml --out out").exits(0);
    let table = std::fs::read_to_string(desk.path("out/results.csv")).unwrap();
    assert!(
        table.contains("{none},done,draw") && table.contains("{digits=1},done,positive"),
        "{table}"
    );
    let mut play = common::algebrol("play 9-_ --supply digits=1 --to-move positive");
    let said = play.write_stdin("2 9\n2 8\n").assert().success().get_output().stdout.clone();
    assert!(String::from_utf8(said).unwrap().contains("used up"));
}
