//! The file, and the check of entries against each other.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use algebrol::Control;
use algebrol::container::Cause;
use algebrol::database::{Ledger, LedgerError};
use algebrol::game::{Bounds, Outcome, Position, Roles, Rules, Side};
use algebrol::solver::{Detail, SolveError, Solver, Source};
use fastrand::Rng;

use crate::common::{random, rules};
use crate::desk::Desk;
use crate::forge::Parts;
use crate::{race, with_mover, write};

fn any_bounds(rng: &mut Rng) -> Bounds {
    let [one, other] = [(); 2].map(|()| Outcome::ALL[rng.usize(..3)]);
    Bounds::at_least(one.min(other)).and(Bounds::at_most(one.max(other)))
}

/// Unrelated positions with bounds that are made up.
fn seeded(rng: &mut Rng, rules: Rules, heights: &[u32], count: usize) -> Ledger {
    let ledger = Ledger::new(rules);
    while ledger.len() < count {
        let (height, empties) = (heights[rng.usize(..heights.len())], rng.usize(..24));
        let position = random::position(rng, &rules, height, empties);
        if ledger.bounds(&position) == Bounds::ANY {
            ledger.record(&position, any_bounds(rng)).unwrap();
        }
    }
    ledger
}

#[test]
fn a_file_gives_back_every_entry_and_its_rules() {
    let (desk, mut rng) = (Desk::new(""), Rng::with_seed(1));
    for number in 0..20 {
        let rules = random::rules(&mut rng, 10, 5);
        let ledger = seeded(&mut rng, rules, &[4, 4, 5, 7], 10 * number);
        let path = desk.path(&format!("{number}.agdb"));
        ledger.save(&path).unwrap();
        let read = Ledger::open(&path).unwrap();
        assert_eq!((*read.rules(), read.entries()), (rules, ledger.entries()));
    }
}

#[test]
fn the_bytes_are_as_documented() {
    let desk = Desk::new("");
    let board = format!("+-*/^{}09{}", ".".repeat(10), ".".repeat(14));
    let entries = [
        (with_mover(&board, Side::Negative), Bounds::at_most(Outcome::Draw)),
        (Position::new(board.parse().unwrap(), Roles::Open), Bounds::at_least(Outcome::Draw)),
    ];
    write(&desk.path("two.agdb"), &entries);
    let parts = Parts::of(&fs::read(desk.path("two.agdb")).unwrap());
    let cells = [0x12, 0x34, 0x50, 0, 0, 0, 0, 0x01, 0xa0, 0, 0, 0, 0, 0, 0];
    let mut columns: Vec<u8> = cells.into_iter().flat_map(|byte| [byte; 2]).collect();
    columns.extend([5 * 2 + 4, 5 + 3]);
    assert_eq!((&parts.kind, parts.version, parts.blocks), (b"TALL", 1, vec![columns]));
    assert!(parts.header.ends_with(&[1, 0, 0, 0, 0, 0, 0, 0, 4]));
}

#[test]
fn even_unrelated_entries_take_under_twelve_bytes_each() {
    let desk = Desk::new("");
    let ledger = seeded(&mut Rng::with_seed(2), Rules::default(), &[4], 100_000);
    ledger.save(desk.path("big.agdb")).unwrap();
    let bytes = desk.path("big.agdb").metadata().unwrap().len();
    assert!(bytes < 1_200_000, "{bytes}");
    assert!(Ledger::open(desk.path("big.agdb")).unwrap().entries() == ledger.entries());
}

#[test]
fn those_who_save_at_once_lose_nothing() {
    let desk = Desk::new("");
    let (path, all) =
        (&desk.path("shared.agdb"), seeded(&mut Rng::with_seed(3), Rules::default(), &[4], 60));
    let entries = all.entries();
    std::thread::scope(|scope| {
        for part in entries.chunks(10) {
            scope.spawn(move || part.chunks(1).for_each(|entry| write(path, entry)));
        }
    });
    assert_eq!(Ledger::open(path).unwrap().entries(), entries);
}

#[test]
fn a_save_that_is_refused_leaves_the_file_alone() {
    let desk = Desk::new("height = 1");
    let (path, position) = (desk.path("work.agdb"), with_mover(&race(1), Side::Positive));
    write(&path, &[(position.clone(), Bounds::exactly(Outcome::Win))]);
    let before = fs::read(&path).unwrap();
    let contrary = Ledger::new(Rules::default());
    contrary.record(&position, Bounds::at_most(Outcome::Draw)).unwrap();
    assert!(matches!(contrary.save(&path).unwrap_err().cause(), Cause::Damaged(_)));
    let other = Ledger::new(rules("digits=1-9"));
    assert!(matches!(other.save(&path).unwrap_err().cause(), Cause::Unfit(_)));
    assert!(matches!(other.save(desk.path("plan.toml")).unwrap_err().cause(), Cause::Occupied(_)));
    assert_eq!((fs::read(&path).unwrap(), desk.read("plan.toml")), (before, "height = 1".into()));
}

#[test]
fn damage_is_an_error_and_a_forgery_is_no_crash() {
    let (desk, mut rng) = (Desk::new(""), Rng::with_seed(4));
    let path = desk.path("work.agdb");
    seeded(&mut rng, rules("digits=0-7 ops=+-^"), &[4, 5], 20).save(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    let open = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Ledger::open(&path)
    };
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << rng.u8(..8);
        assert!(open(&flipped).is_err() && open(&whole[..at]).is_err(), "byte {at}");
    }
    let mut refused = 0;
    for _ in 0..1000 {
        let mut parts = Parts::of(&whole);
        let bytes = parts.blocks.get_mut(rng.usize(..3)).unwrap_or(&mut parts.header);
        let at = rng.usize(..bytes.len());
        match rng.u8(..4) {
            0 => bytes.truncate(at),
            _ => bytes[at] = rng.u8(..),
        }
        match open(&parts.sealed()) {
            Err(_) => refused += 1,
            Ok(ledger) => {
                for (position, _) in ledger.entries() {
                    let text = position.board().compact();
                    assert!(algebrol::game::Board::parse(&text, ledger.rules()).is_ok(), "{text}");
                }
            }
        }
    }
    assert!((500..1000).contains(&refused), "{refused}");
}

/// Every position that follows from `start`, with its true value.
fn solved_in_full(start: &Position, solver: &Solver, ledger: &Ledger) {
    if ledger.bounds(start) == Bounds::ANY {
        let answer = solver.solve(start, Detail::Winner, &Control::default()).unwrap();
        ledger.record(start, answer.verdict.bounds()).unwrap();
        for choice in start.moves(solver.rules()) {
            solved_in_full(&start.play(choice, solver.rules()).unwrap(), solver, ledger);
        }
    }
}

#[test]
fn verifying_finds_any_one_wrong_value_that_has_all_its_moves() {
    let rules = rules("digits=0,1,2 ops=+-");
    let board = format!("?{}1.1111111.111111", "+".repeat(14)).parse().unwrap();
    let (truth, control) = (Ledger::new(rules), Control::default());
    solved_in_full(&Position::new(board, Roles::Open), &Solver::new(rules), &truth);
    let entries = truth.entries();
    let inner = || entries.iter().filter(|(position, _)| !position.board().is_full());
    let agreement = truth.verify(&control).unwrap();
    let moves: usize = inner().map(|(position, _)| position.moves(&rules).len()).sum();
    assert_eq!((agreement.derived, agreement.moves), (inner().count() as u64, moves as u64));
    for (wronged, right) in inner() {
        assert_eq!(truth.through_moves(wronged), *right);
        for wrong in Outcome::ALL.map(Bounds::exactly).into_iter().filter(|wrong| wrong != right) {
            let forged = Ledger::new(rules);
            for (position, bounds) in &entries {
                forged.record(position, if position == wronged { wrong } else { *bounds }).unwrap();
            }
            assert!(matches!(forged.verify(&control), Err(LedgerError::Moves(_))), "{wronged:?}");
        }
    }
}

#[test]
fn a_solver_reads_and_fills_a_ledger_of_its_own_rules() {
    let (rules, position) = (Rules::default(), with_mover(&race(1), Side::Positive));
    let sources = |ledger: Ledger| {
        let solver = Solver::new(rules).with_ledger(Arc::new(ledger)).unwrap();
        [(); 2]
            .map(|()| solver.solve(&position, Detail::Winner, &Control::default()).unwrap().source)
    };
    assert_eq!(sources(Ledger::new(rules)), [Source::Search, Source::Database]);
    assert_eq!(sources(Ledger::new(rules).read_only()), [Source::Search; 2]);
    let other = Arc::new(Ledger::new(crate::common::rules("on-zero=negative")));
    assert!(Solver::new(rules).with_ledger(other).is_err());

    let wrong = Ledger::new(rules);
    wrong.record(&position, Bounds::exactly(Outcome::Loss)).unwrap();
    let solver = Solver::new(rules).with_ledger(Arc::new(wrong)).unwrap();
    let error = solver.solve(&position, Detail::Moves, &Control::default()).unwrap_err();
    assert!(matches!(error, SolveError::Ledger(_)), "{error}");
}

#[test]
fn a_search_inherits_nothing_across_a_new_ledger_or_a_contradiction() {
    let board = "(((2?8)-(6?_))?((3-_)?(8?_)))?(((6?1)?(_?_))+((1*7)?(_-9)))";
    let (rules, position) = (Rules::default(), with_mover(board, Side::Positive));
    let control = Control::with_time_limit(Duration::from_secs(3600));
    let searches =
        |solver: &Solver| solver.solve(&position, Detail::Winner, &control).unwrap().nodes > 0;
    let solver = Solver::new(rules);
    assert_eq!([searches(&solver), searches(&solver)], [true, false]);

    let (won, wrong) = (with_mover(&race(1), Side::Positive), Ledger::new(rules));
    wrong.record(&won, Bounds::exactly(Outcome::Loss)).unwrap();
    let solver = solver.with_ledger(Arc::new(wrong.read_only())).unwrap();
    assert_eq!([searches(&solver), searches(&solver)], [true, false]);
    solver.solve(&won, Detail::Moves, &control).unwrap_err();
    assert!(searches(&solver));
}
