//! The search against a minimax that knows nothing but the rules, and against the search of height 3.

mod limits;
mod stand_in;
mod subtrees;

use std::collections::HashMap;
use std::ops::Bound;
use std::time::Duration;

use fastrand::Rng;

use super::target::{Target, Targets};
use super::*;
use crate::Control;
use crate::evaluation::evaluate;
use crate::game::{
    Board, Bounds, Independent, Move, Outcome, Position, Roles, Rules, Side, Switch, Symbol, Turn,
};
use crate::number::{Number, Op, Sign};
use crate::short::search::Search as ShortSearch;

const MEMORY: u64 = 2 << 30;
const PLENTY: Effort = Effort::Steps(20_000_000);

/// Exact wherever every ending that matters is decided.
struct Minimax<'a> {
    rules: &'a Rules,
    /// What a value means for a side.
    ending: &'a dyn Fn(&Number, Side) -> Bounds,
    seen: HashMap<Position, Bounds>,
}

impl Minimax<'_> {
    fn bounds(&mut self, position: &Position) -> Bounds {
        if let Some(bounds) = self.seen.get(position) {
            return *bounds;
        }
        let bounds = match (evaluate(position.board(), self.rules), position.turn()) {
            (Ok(_), Turn::Unclaimed(_)) => Bounds::exactly(Outcome::Draw),
            (Ok(end), Turn::Signed(side)) => (self.ending)(end.value(), side),
            (Err(_), _) => {
                let moves = position.moves(self.rules).into_iter();
                moves
                    .map(|play| self.bounds(&position.after(play)).reversed())
                    .reduce(Bounds::or)
                    .unwrap()
            }
        };
        self.seen.insert(position.clone(), bounds);
        bounds
    }
}

fn by_sign(rules: &Rules, value: &Number, side: Side) -> Bounds {
    let outcomes = || value.possible_signs().map(|sign| rules.outcome(sign, side));
    Bounds::at_least(outcomes().min().unwrap()).and(Bounds::at_most(outcomes().max().unwrap()))
}

fn independent(rules: Rules) -> Independent {
    rules.plain().unwrap().into()
}

fn random_rules(rng: &mut Rng, digits: &[&str], ops: &[&str]) -> Rules {
    let awards = ["draw", "draw", "positive", "negative"];
    let ops = *rng.choice(ops).unwrap();
    let values = [
        *rng.choice(digits).unwrap(),
        ops,
        &ops[rng.usize(..ops.len()) * usize::from(rng.u8(..3) == 0)..],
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
            if sign.is_some_and(|sign| sign != Sign::Undefined) {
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

/// Under it a search goes on in the last one's table.
fn distant_limit() -> Control {
    Control::with_time_limit(Duration::from_secs(86_400))
}

fn judge(library: &Library, position: &Position, effort: Effort) -> Reached<Bounds> {
    Inquiry::new(library, &Control::default()).judge(position, Bounds::ANY, effort)
}

fn unjudged_moves(position: &Position, rules: &Rules) -> Vec<(Move, Bounds)> {
    position.moves(rules).into_iter().map(|play| (play, Bounds::ANY)).collect()
}

/// The position, each of its moves and its best move.
fn assert_agrees_in(library: &Library, position: &Position, minimax: &mut Minimax) -> Bounds {
    let (control, rules) = (Control::default(), library.rules());
    let check = |found: Bounds, expected: Bounds| {
        // Hulls alone can settle a game in which some full board is undecided.
        let both = found.checked_and(expected);
        assert_eq!(both, Some(found), "{} {:?} {rules}", position.board(), position.turn());
    };
    let mut inquiry = Inquiry::new(library, &control);
    let whole = inquiry.judge(position, Bounds::ANY, PLENTY).proven;
    check(whole, minimax.bounds(position));
    if let Some(outcome @ (Outcome::Draw | Outcome::Win)) = whole.value()
        && !position.board().is_full()
    {
        let best = inquiry.best_move(position, outcome, PLENTY).proven.unwrap();
        check(whole, minimax.bounds(&position.after(best)).reversed());
    }
    for (play, found) in inquiry.moves(position, unjudged_moves(position, rules), PLENTY).proven {
        check(found, minimax.bounds(&position.after(play)).reversed());
    }
    whole
}

fn assert_agrees(position: &Position, rules: &Rules, solved_height: u8) -> Bounds {
    let library = Library::new(independent(*rules), MEMORY).with_solved_height(solved_height);
    let ending = &|value: &Number, side| by_sign(rules, value, side);
    assert_agrees_in(&library, position, &mut Minimax { rules, ending, seen: HashMap::new() })
}

fn check_small_alphabets(seed: u64, rounds: usize, most_empties: usize) {
    let mut rng = Rng::with_seed(seed);
    let mut outcomes = HashMap::new();
    for round in 0..rounds {
        let rules = random_rules(
            &mut rng,
            &["0,1", "0,2", "1,2", "0,3", "2,9", "0", "7", "0,1,2"],
            &["+-", "-*", "-^", "/-", "*+", "^/-", "*-+", "^*-"],
        );
        let height = [0, 1, 2, 3, 3, 4, 4, 4, 5][round % 9];
        let empties = rng.usize(..=most_empties).max(rng.usize(..=most_empties));
        let position = random_position(&mut rng, &rules, height, empties);
        *outcomes.entry(assert_agrees(&position, &rules, rng.u8(..3)).value()).or_insert(0) += 1;
    }
    assert!(Outcome::ALL.iter().all(|outcome| outcomes[&Some(*outcome)] > rounds / 20));
}

#[test]
fn small_alphabets_agree_with_minimax() {
    check_small_alphabets(1, 700, 6);
}

#[test]
#[ignore = "the minimax takes minutes"]
fn small_alphabets_agree_with_minimax_on_emptier_boards() {
    check_small_alphabets(11, 450, 9);
}

#[test]
fn full_alphabets_agree_with_minimax() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let rules = random_rules(&mut rng, &["0-9"], &["+-*/^"]);
        assert_agrees(&random_position(&mut rng, &rules, 2 + round % 4, 3), &rules, rng.u8(..3));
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
        board.set(0, Some(Symbol::Op(Op::Sub)));
        let leaves = rng.usize(1..=3);
        for cell in rng.choose_multiple(cells / 2..cells, leaves) {
            board.set(cell, None);
        }
        board.set(rng.usize(..cells), None);
        assert_agrees(&Position::with_mover(board, *rng.choice(Side::ALL).unwrap()), &rules, 0);
    }
}

#[test]
fn many_passes_are_counted_as_minimax_counts_them() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let rules = random_rules(&mut rng, &["0,1", "0,2"], &["+-*", "*+-"]);
        let rules = rules.with_ops(rules.ops());
        let empties = rng.usize(1..=2);
        let live = random_position(&mut rng, &rules, 3, empties).board().clone();
        // Nothing under `0*` can matter while there is no division and no power.
        let mut idle = defined_board(&mut rng, &rules, 2);
        let spares = rng.usize(..=6);
        rng.choose_multiple(0..7, spares).into_iter().for_each(|cell| idle.set(cell, None));
        let board = format!("({live})-(((0+0)+(0+0))*({idle}))").parse().unwrap();
        assert_agrees(&Position::new(board, *rng.choice(Roles::ALL).unwrap()), &rules, 1);
    }
}

#[test]
fn any_intervals_can_be_played_for() {
    let mut rng = Rng::with_seed(6);
    for round in 0..400 {
        let rules = random_rules(&mut rng, &["0-2", "1-3", "1,3,9"], &["+-/", "-*^", "/+"]);
        let apply =
            |op, left: &Number, right: &Number| Number::apply(op, left, right, rules.powers());
        let mut ends = [0; 3].map(|_| {
            let above = apply(Op::Sub, &Number::digit(rng.u8(..8)), &Number::digit(2));
            apply(Op::Div, &above, &Number::digit(rng.u8(1..4)))
        });
        ends.sort_by(|a, b| a.compare(b).unwrap());
        let [first, second, third] = ends;
        let (is_closed, undefined) = (rng.bool(), rng.bool());
        let low = if is_closed {
            Bound::Included(Threshold::fraction(second.clone()))
        } else {
            Bound::Excluded(Threshold::fraction(second.clone()))
        };
        let high = if round % 2 == 0 {
            Bound::Unbounded
        } else {
            Bound::Included(Threshold::fraction(third.clone()))
        };
        let targets = Targets {
            positive: Target { low, high, undefined },
            negative: Target {
                low: Bound::Unbounded,
                high: Bound::Excluded(Threshold::fraction(first.clone())),
                undefined: false,
            },
        };
        let ending = &|value: &Number, side: Side| {
            let winner = match [&first, &second, &third].map(|end| value.compare(end)) {
                _ if value.sign() == Some(Sign::Undefined) => undefined.then_some(Side::Positive),
                [Some(first), Some(second), Some(third)] => {
                    let above = second.is_gt() || is_closed && second.is_eq();
                    let inside = above && (round % 2 == 0 || third.is_le());
                    inside.then_some(Side::Positive).or(first.is_lt().then_some(Side::Negative))
                }
                _ => return Bounds::ANY,
            };
            Bounds::exactly(match winner {
                None => Outcome::Draw,
                Some(winner) if winner == side => Outcome::Win,
                Some(_) => Outcome::Loss,
            })
        };
        let library = Library::new(independent(rules), MEMORY)
            .with_targets(targets)
            .with_solved_height(rng.u8(..3));
        let position = random_position(&mut rng, &rules, 1 + round % 3, 4);
        assert_agrees_in(
            &library,
            &position,
            &mut Minimax { rules: &rules, ending, seen: HashMap::new() },
        );
    }
}

/// Positions of height 3, many of them nearly empty, with summaries so weak that plans must do the work.
/// Gives the number that were solved.
fn check_against_the_short_search(seed: u64, rule_sets: usize, each: usize, steps: u64) -> usize {
    use rayon::prelude::*;
    let control = Control::default();
    let check = |index: usize| {
        let mut rng = Rng::with_seed(seed << 32 | index as u64);
        let digits =
            if each < 100 { &["0-2", "1-3", "0,1,9"][..] } else { &["0-9", "1-9", "0-3", "1,2,9"] };
        let rules = random_rules(&mut rng, digits, &["+-*/^", "+-*/^", "^/-", "*-+"]);
        let short = ShortSearch::new(&rules.plain().unwrap(), 3, 64 << 20);
        let libraries = [1, 2]
            .map(|height| Library::new(independent(rules), MEMORY).with_solved_height(height));
        let limit = if index.is_multiple_of(2) { distant_limit() } else { Control::default() };
        let mut solved = 0;
        for round in 0..each {
            let mut board = Board::empty(3).unwrap();
            let filled = rng.usize(..=13);
            for cell in rng.choose_multiple(0..15, filled) {
                board.set(cell, rng.choice(rules.symbols(&board, cell).collect::<Vec<_>>()));
            }
            let position = match rng.choice(Side::ALL).filter(|_| round % 4 > 0) {
                Some(&side) => Position::with_mover(board, side),
                None => Position::new(board, Roles::Open),
            };
            let mut inquiry = Inquiry::new(&libraries[round / 4 % 2], &limit);
            let found = inquiry.judge(&position, Bounds::ANY, Effort::Steps(steps)).proven;
            // Unclaimed signs on a nearly empty board can take the other search seconds.
            let is_costly = matches!(position.turn(), Turn::Unclaimed(_)) && filled < 4;
            if is_costly && found.value().is_none() {
                continue;
            }
            let state = short.state(position.board().complete().unwrap()).unwrap();
            let truth = short.bounds(state, position.turn(), &control).value().unwrap();
            assert!(found.contains(truth), "{} {:?} {rules}", position.board(), position.turn());
            solved += usize::from(found.value().is_some());
        }
        println!("{rules}: {solved} of {each} solved");
        solved
    };
    (0..rule_sets).into_par_iter().map(check).sum()
}

#[test]
fn height_3_agrees_with_the_short_search() {
    let solved = check_against_the_short_search(1, 24, 80, 5_000);
    assert!(solved > 24 * 80 * 8 / 10, "only {solved} were solved");
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn a_million_positions_of_height_3_agree_with_the_short_search() {
    let solved = check_against_the_short_search(2, 50, 20_000, 600);
    assert!(solved > 750_000, "only {solved} were solved");
}

#[test]
fn an_undecided_ending_counts_against_whoever_is_to_be_proven_the_winner() {
    // This is 2 and a dwarf, whose first-order terms cancel.
    let nearly_two = "(((2+0)+(0+0))^((1/9)^(9^9)))+(((1/2)+(0+0))^((1/9)^(9^9)))";
    let plain = "(((1+0)+(0+0))+((0+0)+(0+0)))+(((0+0)+(0+0))+((0+0)+(0+_)))";
    let board: Board = format!("({nearly_two})-({plain})").parse().unwrap();
    let with_digits = |digits, side| {
        let rules = Rules::default().with(Switch::Digits, digits).unwrap();
        let position = Position::with_mover(board.clone(), side);
        assert_agrees(&position, &rules, 2);
        let Reached { proven, obstacle } =
            judge(&Library::new(independent(rules), MEMORY), &position, PLENTY);
        (proven, obstacle)
    };
    let (won, open) =
        ((Bounds::exactly(Outcome::Win), None), (Bounds::ANY, Some(Obstacle::Arithmetic)));
    assert_eq!(with_digits("1,2", Side::Positive), open);
    assert_eq!(with_digits("1,2", Side::Negative), won);
    assert_eq!(with_digits("0,1", Side::Positive), won);
    assert_eq!(with_digits("0,1", Side::Negative), open);
}

#[test]
fn an_undefined_part_settles_a_board_of_any_size() {
    let mut board = Board::empty(12).unwrap();
    for (cell, text) in [(2047, '/'), (4095, '1'), (4096, '0')] {
        board.set(cell, Symbol::from_char(text));
    }
    let to_negative = Rules::default().with(Switch::OnUndefined, "negative").unwrap();
    let value = |roles, rules| {
        let position = Position::new(board.clone(), roles);
        judge(&Library::new(independent(rules), MEMORY), &position, Effort::Steps(100))
            .proven
            .value()
    };
    for &roles in Roles::ALL {
        assert_eq!(value(roles, Rules::default()), Some(Outcome::Draw));
    }
    assert_eq!(value(Roles::NegativeFirst, to_negative), Some(Outcome::Loss));
    assert_eq!(value(Roles::Open, to_negative), Some(Outcome::Win));
}

/// The opponent plays at random, and the end is judged by the exact arithmetic alone.
#[test]
fn every_proven_strategy_survives_being_played_out() {
    let (rules, control, mut rng) = (Rules::default(), Control::default(), Rng::with_seed(10));
    let library = Library::new(independent(rules), MEMORY);
    let mut wins = 0;
    for round in 0..80 {
        let start = random_position(&mut rng, &rules, 4, 8 + round % 7);
        let mut inquiry = Inquiry::new(&library, &control);
        let Some(outcome) = inquiry.judge(&start, Bounds::ANY, Effort::Steps(5_000)).proven.value()
        else {
            continue;
        };
        wins += usize::from(outcome != Outcome::Draw);
        let (mut position, mut is_own_turn) = (start.clone(), outcome != Outcome::Loss);
        let promised = outcome.max(outcome.reversed());
        while !position.board().is_full() {
            let play = if is_own_turn {
                inquiry.best_move(&position, promised, PLENTY).proven
            } else {
                rng.choice(position.moves(&rules))
            };
            (position, is_own_turn) = (position.after(play.unwrap()), !is_own_turn);
        }
        let sign = evaluate(position.board(), &rules).unwrap().sign().unwrap();
        let result = match position.turn() {
            Turn::Signed(side) => {
                rules.outcome(sign, if is_own_turn { side } else { side.opponent() })
            }
            Turn::Unclaimed(_) => Outcome::Draw,
        };
        assert!(result >= promised, "{} ended as {}", start.board(), position.board());
    }
    assert!(wins > 15, "{wins}");
}

#[test]
#[ignore = "boards of 8,191 cells are slow to make"]
fn six_empty_cells_are_solved_at_every_height() {
    let rules = Rules::default();
    let library = Library::new(independent(rules), MEMORY);
    for height in [4, 5, 6, 8, 12] {
        let mut rng = Rng::with_seed(height.into());
        for _ in 0..if height == 12 { 20 } else { 100 } {
            let position = random_position(&mut rng, &rules, height, 6);
            let obstacle = judge(&library, &position, Effort::Steps(FIXED_STEPS)).obstacle;
            assert_eq!(obstacle, None, "{}", position.board().compact());
        }
    }
}

/// Here `by_sign` cuts more away when it is applied again, after a pass.
#[test]
fn cells_that_are_cut_away_late_still_count_before_a_claim() {
    fn ones(height: u32) -> String {
        if height == 0 { "1".to_owned() } else { format!("({0}*{0})", ones(height - 1)) }
    }
    let lift = |text: &str, heights: std::ops::Range<u32>| {
        heights.fold(text.to_owned(), |text, height| format!("({text}*{})", ones(height)))
    };
    let odd = format!("(({}^((3*3)*(3*3)))/{})", lift("3", 0..2), lift("3", 0..3));
    let power = format!("({}^{odd})", lift("((1-3)*(_*1))", 2..4));
    let factor = lift(&format!("({}-((3*1)/(1+1)))", lift("_", 0..2)), 3..5);
    let square = format!("(({power}*{factor})^{})", lift("(1+1)", 1..6));
    let board = format!("{square}*{}", lift("((_*_)-(1+_))", 2..7)).parse().unwrap();
    let rules = Rules::default().with(Switch::Digits, "1,3").unwrap();
    let found = assert_agrees(&Position::new(board, Roles::Open), &rules, 2);
    assert_eq!(found.value(), Some(Outcome::Loss));
}
