//! The endgame search against a minimax that knows nothing but the rules.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::evaluation::evaluate;
use crate::game::{Board, Outcome, Roles, Side, Switch, Turn};

/// Exact wherever every ending that matters is decided.
fn minimax(position: &Position, rules: &Rules, seen: &mut HashMap<Position, Bounds>) -> Bounds {
    if let Some(bounds) = seen.get(position) {
        return *bounds;
    }
    let bounds = match (evaluate(position.board(), rules), position.turn()) {
        (Ok(_), Turn::Unclaimed(_)) => Bounds::exactly(Outcome::Draw),
        (Ok(end), Turn::Signed(side)) => {
            let outcomes = || end.value().possible_signs().map(|sign| rules.outcome(sign, side));
            Bounds::at_least(outcomes().min().unwrap())
                .and(Bounds::at_most(outcomes().max().unwrap()))
        }
        (Err(_), _) => {
            let after = |play| minimax(&position.after(play), rules, seen).reversed();
            position.moves(rules).into_iter().map(after).reduce(Bounds::or).unwrap()
        }
    };
    seen.insert(position.clone(), bounds);
    bounds
}

fn random_rules(rng: &mut Rng, digits: &[&str], ops: &[&str]) -> Rules {
    let awards = ["draw", "draw", "positive", "negative"];
    let ops = *rng.choice(ops).unwrap();
    let values = [
        *rng.choice(digits).unwrap(),
        ops,
        &ops[rng.usize(..ops.len()) * rng.usize(..2)..],
        rng.choice(["undefined", "one"]).unwrap(),
        rng.choice(["integer", "odd-roots"]).unwrap(),
        rng.choice(awards).unwrap(),
        rng.choice(awards).unwrap(),
    ];
    let switches = Switch::ALL.iter().zip(values);
    switches.fold(Rules::default(), |rules, (switch, value)| rules.with(*switch, value).unwrap())
}

/// A full board whose subtrees are defined, since an undefined one leaves nothing to search.
fn defined_board(rng: &mut Rng, rules: &Rules, height: u32) -> Board {
    let mut board = Board::empty(height).unwrap();
    for cell in (0..board.cells().len()).rev() {
        let mut symbols: Vec<_> = rules.symbols(&board, cell).collect();
        rng.shuffle(&mut symbols);
        for symbol in symbols {
            board.set(cell, Some(symbol));
            let sign = evaluate(&board.subtree(cell), rules).unwrap().sign();
            if sign.is_some_and(|sign| sign != crate::number::Sign::Undefined) {
                break;
            }
        }
    }
    board
}

fn random_position(rng: &mut Rng, rules: &Rules, height: u32, empties: usize) -> Position {
    let mut board = defined_board(rng, rules, height);
    for cell in rng.choose_multiple(0..board.cells().len(), empties) {
        board.set(cell, None);
    }
    Position::new(board, *rng.choice(Roles::ALL).unwrap())
}

fn assert_agrees(position: &Position, rules: &Rules) -> Bounds {
    let (control, seen) = (Control::default(), &mut HashMap::new());
    let check = |found: Bounds, expected: Bounds| {
        // Signs alone can settle a game in which some full board is undecided.
        assert_eq!(
            found.and(expected),
            found,
            "{} {:?} {rules}",
            position.board(),
            position.turn()
        );
    };
    let whole = bounds(position, rules, &control);
    check(whole, minimax(position, rules, seen));
    let moves = move_bounds(position, rules, &control);
    assert!(moves.iter().map(|(play, _)| *play).eq(position.moves(rules)));
    for (play, found) in moves {
        check(found, minimax(&position.after(play), rules, seen).reversed());
    }
    whole
}

#[test]
fn small_alphabets_agree_with_minimax() {
    let mut rng = Rng::with_seed(1);
    let mut outcomes = HashMap::new();
    for round in 0..900 {
        let rules = random_rules(
            &mut rng,
            &["0,1", "0,2", "1,2", "0,3", "2,9", "0", "7", "0,1,2"],
            &["+-", "-*", "-^", "/-", "*+", "^/-", "*-+", "^*-"],
        );
        let height = [0, 1, 2, 2, 3, 3, 3, 4, 4][round % 9];
        let empties = rng.usize(..=6);
        let position = random_position(&mut rng, &rules, height, empties);
        *outcomes.entry(assert_agrees(&position, &rules).value()).or_insert(0) += 1;
    }
    assert!(Outcome::ALL.iter().all(|outcome| outcomes[&Some(*outcome)] > 50), "{outcomes:?}");
}

#[test]
fn full_alphabets_agree_with_minimax() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let rules = random_rules(&mut rng, &["0-9"], &["+-*/^"]);
        assert_agrees(&random_position(&mut rng, &rules, 2 + round % 4, 3), &rules);
    }
}

/// Without 0 most signs are known, so most digits are pruned; with three, one is neither extreme.
#[test]
fn pruned_digits_are_never_missed() {
    let mut rng = Rng::with_seed(5);
    for round in 0..1200 {
        let rules = random_rules(&mut rng, &["1-3", "0-2", "1,2,5"], &["+*/^-", "/^-", "*/-"]);
        let mut board = defined_board(&mut rng, &rules, 2 + round % 3);
        let cells = board.cells().len();
        board.set(0, rules.symbols(&board, 0).find(|symbol| symbol.to_char() == '-'));
        let leaves = rng.usize(1..=3);
        for cell in rng.choose_multiple(cells / 2..cells, leaves) {
            board.set(cell, None);
        }
        board.set(rng.usize(..cells), None);
        assert_agrees(&Position::with_mover(board, *rng.choice(Side::ALL).unwrap()), &rules);
    }
}

#[test]
fn many_passes_are_counted_as_minimax_counts_them() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let rules = random_rules(&mut rng, &["0,1", "0,2"], &["+-*", "*+-"]);
        let empties = rng.usize(1..=2);
        let live = random_position(&mut rng, &rules, 3, empties).board().clone();
        // Nothing under `0*` can matter while there is no division and no power.
        let mut idle = defined_board(&mut rng, &rules, 2);
        let spares = rng.usize(..=6);
        rng.choose_multiple(0..7, spares).into_iter().for_each(|cell| idle.set(cell, None));
        let board = format!("({live})-(((0+0)+(0+0))*({idle}))").parse().unwrap();
        assert_agrees(&Position::new(board, *rng.choice(Roles::ALL).unwrap()), &rules);
    }
}

#[test]
fn an_undecided_ending_counts_against_whoever_is_to_be_proven_the_winner() {
    // This is so slightly more than 2 that the arithmetic cannot tell them apart.
    let close = "(((2+0)+(0+0))^((1/9)^(9^9)))+(((1/2)+(0+0))^((1/9)^(9^9)))";
    let plain = "(((1+0)+(0+0))+((0+0)+(0+0)))+(((0+0)+(0+0))+((0+0)+(0+_)))";
    let board: Board = format!("({close})-({plain})").parse().unwrap();
    let with_digits = |digits, side| {
        let rules = Rules::default().with(Switch::Digits, digits).unwrap();
        assert_agrees(&Position::with_mover(board.clone(), side), &rules)
    };
    assert_eq!(with_digits("1,2", Side::Positive), Bounds::ANY);
    assert_eq!(with_digits("1,2", Side::Negative), Bounds::exactly(Outcome::Win));
    assert_eq!(with_digits("0,1", Side::Positive), Bounds::exactly(Outcome::Win));
    assert_eq!(with_digits("0,1", Side::Negative), Bounds::ANY);
}

#[test]
fn an_undefined_part_settles_a_board_of_any_size() {
    let mut board = Board::empty(12).unwrap();
    let written = [(2047, '/'), (4095, '1'), (4096, '0')];
    written
        .into_iter()
        .for_each(|(cell, text)| board.set(cell, crate::game::Symbol::from_char(text)));
    let to_negative = Rules::default().with(Switch::OnUndefined, "negative").unwrap();
    let value =
        |roles, rules| bounds(&Position::new(board.clone(), roles), &rules, &Control::default());
    for &roles in Roles::ALL {
        assert_eq!(value(roles, Rules::default()).value(), Some(Outcome::Draw));
    }
    assert_eq!(value(Roles::NegativeFirst, to_negative).value(), Some(Outcome::Loss));
    assert_eq!(value(Roles::Open, to_negative).value(), Some(Outcome::Win));
}

#[test]
fn an_empty_tall_board_is_not_searched_and_a_stopped_search_stays_sound() {
    let (rules, control) = (Rules::default(), Control::default());
    let empty = Position::new(Board::empty(12).unwrap(), Roles::PositiveFirst);
    assert_eq!(bounds(&empty, &rules, &control), Bounds::ANY);
    assert_eq!(control.progress().nodes, 0);

    control.stop();
    let mut rng = Rng::with_seed(4);
    let mut weaker = 0;
    for _ in 0..50 {
        let position = random_position(&mut rng, &rules, 4, 5);
        let (stopped, full) =
            (bounds(&position, &rules, &control), bounds(&position, &rules, &Control::default()));
        assert_eq!(stopped.and(full), full);
        weaker += usize::from(stopped != full);
    }
    assert!(weaker > 10);
}

/// Prints how many seeded positions are solved, and how quickly.
#[test]
#[ignore = "a survey of tall boards that takes many seconds"]
fn six_empty_cells_are_solved_at_every_height() {
    let rules = Rules::default();
    for (height, empties) in [(4, 6), (5, 6), (6, 6), (8, 6), (12, 6), (4, 8), (4, 10), (4, 12)] {
        let mut rng = Rng::with_seed(height.into());
        let count = if empties > 8 || height == 12 { 20 } else { 100 };
        let (mut times, mut solved, mut most) = (Vec::new(), 0, 0);
        for _ in 0..count {
            let position = random_position(&mut rng, &rules, height, empties);
            let (control, started) = (Control::default(), std::time::Instant::now());
            solved += usize::from(bounds(&position, &rules, &control).value().is_some());
            times.push(started.elapsed());
            most = most.max(control.progress().nodes);
        }
        times.sort();
        let (median, longest) = (times[count / 2], times[count - 1]);
        println!(
            "height {height}, {empties} empty: {solved}/{count} solved, \
             median {median:.1?}, longest {longest:.1?}, at most {most} nodes"
        );
        assert!(empties > SURE_CELLS || (most < SURE_STEPS / 8 && solved > count / 2));
    }
}
