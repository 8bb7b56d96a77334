//! The guarantees against their plain meaning, and against the search without them,
//! which `tests/variants` holds to a naive minimax.

use std::collections::HashMap;

use fastrand::Rng;

use super::guarantee::{Guarantees, Guarantor};
use super::hold::{Hold, Holds};
use super::parts::{PartId, Parts, Zeros};
use super::pool::Pool;
use super::referee::{Goal, Referee, Ruling};
use super::state::Game;
use super::{Inquiry, Library};
use crate::Control;
use crate::game::{Board, Bounds, Outcome, Position, Roles, Rules, Side, Symbol, Turn};
use crate::tall::{Allowance, Effort, Stakes};

const MEMORY: u64 = 1 << 30;

/// A position with so many empty cells, under rules whose supply is tight.
fn random_game(rng: &mut Rng, empties: usize) -> (Rules, Position) {
    const AWARDS: [&str; 4] = ["draw", "draw", "positive", "negative"];
    const SHAPES: [&str; 3] =
        ["((_?_)?(_?_))?((_?_)?(_?_))", "((_?_)?_)?(_?(_?_))", "(((_?_)?_)?(_?_))?(_?_)"];
    loop {
        let mut one_of = |words: &[&'static str]| words[rng.usize(..words.len())];
        let settings = [
            ("digits", one_of(&["0-9", "0-7", "1-8", "0-3", "0,1,2,9"])),
            ("root-ops", one_of(&["+-*/^", "+-", "-", "/^"])),
            (
                "supply",
                one_of(&["digits=1", "digits=2", "digits=1,ops=2", "0=1,-=1", "digits=2,+=1"]),
            ),
            ("target", one_of(&["0", "0", "0", "4", "-1", "1/3"])),
            ("on-zero", one_of(&AWARDS)),
            ("on-undefined", one_of(&AWARDS)),
            ("zero-pow-zero", one_of(&["undefined", "one"])),
        ];
        let rules = Rules::from_settings(settings).unwrap();
        // The supply may be too small for the tree.
        let Ok(board) = Board::parse_any_shape(one_of(&SHAPES), &rules) else { continue };
        let mut position = Position::with_mover(board, Side::Positive);
        while position.board().empty_cells().count() > empties {
            position = position.after(rng.choice(position.moves(&rules)).unwrap());
        }
        return (rules, position);
    }
}

fn judge(inquiry: &Inquiry, position: &Position) -> Bounds {
    inquiry.judge(position, Bounds::ANY, Effort::Steps(1 << 40)).proven
}

/// The holds of a half where, before any move, the other cells may use up whatever they can take.
fn plainly(
    parts: &Parts,
    id: PartId,
    pool: Pool,
    seen: &mut HashMap<(PartId, Pool), Holds>,
) -> Holds {
    let part = parts.get(id);
    if part.live() == 0 {
        return Holds::of_range(&part.ranges[Zeros::Left as usize]);
    }
    if let Some(&holds) = seen.get(&(id, pool)) {
        return holds;
    }
    let (mut moving, mut waiting) = (Hold::WORST, Hold::BEST);
    for step in parts.steps(part).iter().filter(|step| pool.count(step.symbol) > 0) {
        let next = plainly(parts, step.to, pool.without(step.symbol, 1), seen);
        (moving, waiting) = (moving.or(next.waiting), waiting.and(next.moving));
    }
    for symbol in Symbol::ALL {
        if pool.count(symbol) > 0 && pool.rivals_for(symbol, part.cells()) > 0 {
            moving = moving.and(plainly(parts, id, pool.without(symbol, 1), seen).moving);
        }
    }
    let holds = Holds { moving, waiting: waiting.and(moving) };
    seen.insert((id, pool), holds);
    holds
}

#[test]
fn a_veto_is_as_strong_as_using_symbols_up_at_any_time() {
    let (mut rng, control) = (Rng::with_seed(3), Control::default());
    for round in 0..200 {
        let (rules, position) = random_game(&mut rng, 3 + round % 3);
        let allowance = Allowance::new(MEMORY);
        let (parts, table) = (&Parts::new(rules, &allowance), &Guarantees::new(&allowance));
        let state = Game { parts, by_sign: false }.state(position.board());
        let mut guarantor = Guarantor { table, parts, control: &control, most_cells: 7, nodes: 0 };
        for half in [state.left, state.right] {
            if parts.get(half).can_be_played_out() {
                let found = guarantor.holds(&state, half);
                let expected = plainly(parts, half, state.pool, &mut HashMap::new());
                let is_same = found.moving == expected.moving && found.waiting == expected.waiting;
                assert!(is_same, "{} under {rules}", position.board());
            }
        }
    }
}

#[test]
fn what_the_guarantees_settle_is_what_the_search_finds() {
    let (mut rng, control, mut settled) = (Rng::with_seed(1), Control::default(), [0; 2]);
    for round in 0..1500 {
        let (rules, position) = random_game(&mut rng, 2 + round % 5);
        let (allowance, stakes) = (Allowance::new(MEMORY), Stakes::of_rules(&rules));
        let (parts, table) = (&Parts::new(rules, &allowance), &Guarantees::new(&allowance));
        let referee = Referee::new(Game { parts, by_sign: stakes.threshold.is_zero() }, &stakes);
        let state = referee.game.state(position.board());
        let mut guarantor = Guarantor { table, parts, control: &control, most_cells: 7, nodes: 0 };
        let halves = [state.left, state.right].map(|half| guarantor.holds(&state, half));
        let inquiry = Inquiry::new(&Library::new(rules, MEMORY), stakes.clone(), &control);
        for &mover in Side::ALL {
            let truth = judge(&inquiry, &Position::with_mover(position.board().clone(), mover));
            for outcome in [Outcome::Draw, Outcome::Win] {
                let goal = Goal::new(Turn::Signed(mover), outcome);
                let Some(reaches) = referee.by_holds(&state, mover, goal.must_win, &halves) else {
                    continue;
                };
                let fits = if reaches { truth.best() >= outcome } else { truth.worst() < outcome };
                assert!(fits, "{} under {rules}: {mover:?} {outcome:?}", position.board());
                let is_news = referee.rule(&state, goal) == Ruling::Open;
                settled[usize::from(reaches)] += usize::from(is_news);
            }
        }
    }
    assert!(settled.iter().all(|&count| count > 200), "{settled:?}");
}

#[test]
fn guarantees_change_no_winner_in_any_memory() {
    let (mut rng, control, mut solved) = (Rng::with_seed(2), Control::default(), 0);
    for round in 0..60 {
        let (rules, position) = random_game(&mut rng, 5 + round % 3);
        let position = Position::new(position.board().clone(), Roles::ALL[round / 3 % 3]);
        let inquiry =
            |memory| Inquiry::new(&Library::new(rules, memory), Stakes::of_rules(&rules), &control);
        let expected = judge(&inquiry(MEMORY), &position);
        let found = judge(&inquiry(MEMORY).with_guarantees(), &position);
        assert_eq!(found, expected, "{} under {rules}", position.board());
        let cramped = judge(&inquiry(4 << 20).with_guarantees(), &position);
        assert_eq!(cramped.and(expected), expected, "{} under {rules}", position.board());
        solved += usize::from(cramped == expected);
    }
    assert!(solved > 30, "{solved}");
}

#[test]
#[ignore = "takes minutes and 4 GB"]
fn guarantees_change_no_winner_early_in_the_game_with_each_digit_once() {
    let rules = Rules::from_settings([("supply", "digits=1")]).unwrap();
    let (mut rng, control) = (Rng::with_seed(4), Control::default());
    let library = Library::new(rules, 12 << 30);
    let inquiry = || Inquiry::new(&library, Stakes::of_rules(&rules), &control);
    let (guaranteed, mut seen) = (inquiry().with_guarantees(), Vec::new());
    for round in 0..150 {
        let mut position = Position::with_mover(Board::empty(3).unwrap(), Side::ALL[round % 2]);
        while position.board().empty_cells().count() > 9 + round % 3 {
            position = position.after(rng.choice(position.moves(&rules)).unwrap());
        }
        let judge = |inquiry: &Inquiry| inquiry.judge(&position, Bounds::ANY, Effort::Unlimited);
        let expected = judge(&inquiry().without_guarantees()).proven;
        assert_eq!(judge(&guaranteed).proven, expected, "{}", position.board());
        seen.push(expected.value().unwrap());
    }
    assert!(Outcome::ALL.iter().all(|outcome| seen.contains(outcome)));
}
