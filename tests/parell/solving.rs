//! Values, periods and rules on residues.

use algebrol::Control;
use algebrol::parell::{
    Layout, MAX_PILE, Parity, Player, Position, Rules, Solution, StrategyError, Value, Winner,
};

use crate::naive::Naive;

fn solve(rules: Rules) -> Solution {
    Solution::new(rules, &Control::default())
}

fn with_takes(takes: &str) -> Rules {
    Rules::new(takes.parse().unwrap())
}

fn score(value: Value) -> i8 {
    value as i8 - 1
}

#[test]
fn every_position_agrees_with_a_recursion_on_whole_totals() {
    for seed in 0..300 {
        let mut naive = Naive::random(seed, 2 + seed % 10);
        let solution = solve(naive.rules());
        for pile in 0..=36 {
            for (mover, other) in [(0, 0), (0, 1), (1, 0), (3, 5)] {
                let expected = (naive.value(pile, mover, other), naive.best(pile, mover, other));
                for (totals, player) in
                    [([mover, other], Player::First), ([other, mover], Player::Second)]
                {
                    let position = Position::new(pile, totals, player).unwrap();
                    let answer = solution.answer(&position).unwrap();
                    let found = (score(answer.winner.value_for(player)), answer.takes);
                    assert_eq!(found, expected, "{} {position:?}", solution.rules());
                }
            }
        }
    }
}

#[test]
fn exactly_the_legal_takes_can_be_played() {
    for seed in 0..100 {
        let naive = Naive::random(seed, 9);
        let rules = naive.rules();
        for pile in 0..12 {
            let position = Position::start(pile).unwrap();
            let playable = (0..12).filter(|take| rules.play(&position, *take as u32).is_ok());
            assert_eq!(playable.collect::<Vec<u64>>(), naive.legal(pile), "{rules} {pile}");
            assert_eq!(rules.ending(&position).is_some(), naive.legal(pile).is_empty());
        }
    }
}

#[test]
fn the_period_and_the_preperiod_are_true_and_the_least() {
    for seed in 0..300 {
        let mut naive = Naive::random(seed, 2 + seed % 30);
        let solution = solve(naive.rules());
        for &counters in Parity::ALL {
            let period = solution.period(counters).unwrap();
            let (start, length) = (period.start as usize, period.length as usize);
            let columns = naive.columns(period.start + 4 * period.length + 100);
            let column = |pile: usize| {
                [0, 1].map(|other| columns[pile][(pile + other + counters as usize) % 2][other])
            };
            let repeats = |from: usize, step: usize| {
                (from..columns.len() - step).all(|pile| column(pile) == column(pile + step))
            };
            let context = format!("{} {counters} {period:?}", solution.rules());
            assert!(repeats(start, length), "{context}");
            assert!(start == 0 || !repeats(start - 1, length), "{context}");
            assert!((1..length).all(|shorter| !repeats(start, shorter)), "{context}");
            let far = (MAX_PILE / 2).next_multiple_of(2 * period.length);
            for pile in 0..columns.len() {
                for shift in [0, far].into_iter().take(if pile < start { 1 } else { 2 }) {
                    let found = [Parity::Even, Parity::Odd].map(|row| {
                        let cell = Position::of_cell(pile as u64 + shift, row, counters).unwrap();
                        score(solution.value(&cell).unwrap())
                    });
                    assert_eq!(found, column(pile), "{context} {pile}");
                }
            }
        }
    }
}

#[test]
fn large_takes_agree_with_trying_every_take() {
    for seed in 0..6 {
        let mut naive = Naive::random(seed, 1500);
        let solution = solve(naive.rules());
        for (pile, column) in naive.columns(6000).into_iter().enumerate() {
            let found = [0, 1].map(|mover| {
                [0, 1].map(|other| {
                    let position = Position::new(pile as u64, [mover, other], Player::First);
                    score(solution.value(&position.unwrap()).unwrap())
                })
            });
            assert_eq!(found, column, "{} {pile}", solution.rules());
        }
    }
}

#[test]
fn the_largest_ranges_follow_the_formulas() {
    for (k, period) in [(9999, 20_000), (10_000, 10_002)] {
        let solution = solve(with_takes(&format!("1-{k}")));
        assert_eq!(solution.period(Parity::Odd).unwrap().length, period);
        let lost = (MAX_PILE - 2 * period).next_multiple_of(period) + 1;
        let answer = |pile| solution.answer(&Position::start(pile).unwrap()).unwrap();
        assert_eq!((answer(lost).winner, answer(lost).takes.len()), (Winner::Second, k));
        assert_eq!(
            (answer(lost + 778).winner, answer(lost + 778).takes),
            (Winner::First, vec![778])
        );
        assert_eq!(answer(MAX_PILE).winner, Winner::Draw);
        assert!(solution.strategy(Parity::Odd, 4).is_ok());
    }
}

#[test]
fn the_rule_on_residues_plays_perfectly_from_its_first_pile() {
    for seed in 0..200 {
        let solution = solve(Naive::random(seed, 2 + seed % 30).rules());
        for &counters in Parity::ALL {
            let strategy = solution.strategy(counters, usize::MAX).unwrap();
            let last = solution.period(counters).unwrap().start + 3 * strategy.modulus + 40;
            for pile in (strategy.from_pile..last).chain(MAX_PILE - 20..=MAX_PILE) {
                for &row in Parity::ALL {
                    let cell = Position::of_cell(pile, row, counters).unwrap();
                    let clause = strategy.clause(pile, row).unwrap();
                    let context = format!("{} {cell:?} {clause:?}", solution.rules());
                    assert_eq!(Ok(clause.value), solution.value(&cell), "{context}");
                    let take = clause.advice.map(|advice| advice.take(pile % strategy.modulus));
                    let best = solution.answer(&cell).unwrap().takes;
                    assert_eq!(take.is_none(), clause.value == Value::Lost, "{context}");
                    assert!(take.is_none_or(|take| best.contains(&take)), "{context}");
                }
            }
            assert_eq!(strategy.clause(strategy.from_pile - 1, Parity::Odd), None);
        }
    }
    let too_long = solve(Rules::default()).strategy(Parity::Odd, 2);
    assert_eq!(too_long, Err(StrategyError::TooLong(2)));
}

#[test]
fn a_period_is_found_exactly_when_the_bound_allows() {
    for seed in 0..100 {
        let rules = Naive::random(seed, 20).rules();
        let whole = solve(rules.clone());
        let period = whole.period(Parity::Odd).unwrap();
        let cycle = period.length << (period.length % 2);
        let needed = period.start + cycle + u64::from(rules.takes().largest()) - 1;
        let up_to = |bound| Solution::up_to(rules.clone(), bound, &Control::default());
        assert_eq!(up_to(needed).period(Parity::Odd), Some(period), "{rules}");
        let short = up_to(needed - 1);
        assert_eq!(short.limit(Parity::Odd).map(|limit| limit.solved), Some(needed - 1), "{rules}");
        let cell = |pile| Position::of_cell(pile, Parity::Even, Parity::Odd).unwrap();
        assert!((0..needed).all(|pile| short.answer(&cell(pile)) == whole.answer(&cell(pile))));
        assert!(short.answer(&cell(needed)).is_err());
    }
}

#[test]
fn a_stopped_search_claims_no_more_than_it_solved() {
    let control = Control::default();
    control.stop();
    let solution = Solution::new(with_takes("3-5"), &control);
    assert_eq!(solution.winner(&Position::start(1).unwrap()), Ok(Winner::Second));
    assert_eq!(solution.winner(&Position::start(3).unwrap()).unwrap_err().solved, 2);
}

#[test]
fn four_row_tables_hold_the_positions_that_they_name() {
    for seed in 0..60 {
        let mut naive = Naive::random(seed, 6);
        let (solution, counters) = (solve(naive.rules()), Parity::of(seed));
        for row in solution.table(Layout::FourRows, counters, 0..=20).unwrap().rows {
            let mover = u64::from(row.name.ends_with('s'));
            for (pile, cell) in (0..).zip(row.cells) {
                let other = (pile + mover + seed) % 2;
                let value = naive.value(pile, mover, other);
                let takes = if value < 0 { Vec::new() } else { naive.best(pile, mover, other) };
                let exists = row.name.starts_with('P') == (pile % 2 == 0);
                let found = cell.map(|cell| (score(cell.value), cell.takes));
                assert_eq!(found, exists.then_some((value, takes)), "{} {pile}", row.name);
            }
        }
    }
}

#[test]
fn the_search_for_a_long_rule_can_be_stopped() {
    let rules = Rules::new("1-999".parse().unwrap());
    let solution = Solution::new(rules, &Control::default());
    let stopped = Control::with_time_limit(std::time::Duration::ZERO);
    let cut = solution.strategy_until(Parity::Odd, usize::MAX, &stopped);
    assert_eq!(cut, Err(algebrol::Stopped.into()));
    assert!(solution.strategy(Parity::Odd, usize::MAX).is_ok());
}
