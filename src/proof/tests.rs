//! The checker against exact arithmetic, and the strategies' tables against the checker.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::checker::signs::results;
use super::checker::statement::{Stance, Statement};
use super::checker::zones::{Zone, may_give};
use super::tables::{export, serves, zones};
use crate::game::{Roles, Rules, Switch, Winner};
use crate::number::{NegativeBase, Number, Op, Powers, Sign, Signs, ZeroPowZero};
use crate::strategy::{Theorem, Vocabulary, Zones};

#[test]
fn both_tables_of_signs_list_exactly_the_signs_that_occur() {
    let plain = Powers::default();
    let others = Powers { zero_pow_zero: ZeroPowZero::One, negative_base: NegativeBase::OddRoots };
    let apply = |op, a, b| Number::apply(op, &Number::digit(a), &Number::digit(b), plain);
    let fractions = (0..5).flat_map(|a| (0..4).map(move |b| apply(Op::Div, a, b)));
    let negated = |x: &Number| Number::apply(Op::Sub, &Number::digit(0), x, plain);
    let values: Vec<Number> = fractions.flat_map(|x| [negated(&x), x]).collect();
    for (op, powers) in Op::ALL.into_iter().flat_map(|op| [(op, plain), (op, others)]) {
        let mut occurring = BTreeSet::new();
        for (x, y) in values.iter().flat_map(|x| values.iter().map(move |y| (x, y))) {
            let result = Number::apply(op, x, y, powers);
            occurring.insert([x, y, &result].map(|value| value.sign().unwrap()));
        }
        let pairs: BTreeSet<_> = occurring.iter().map(|&[x, y, _]| (x, y)).collect();
        assert_eq!(pairs.len(), 16);
        let (mut checker, mut strategy) = (BTreeSet::new(), BTreeSet::new());
        for (x, y) in pairs {
            checker.extend(results(op, x, y, powers).iter().map(|&result| [x, y, result]));
            let signs = Signs::from(x).apply(op, Signs::from(y), powers);
            strategy.extend(signs.iter().map(|result| [x, y, result]));
        }
        assert_eq!(checker, occurring, "{op}");
        assert_eq!(strategy, occurring, "{op}");
    }
}

pub(super) fn zone(value: &Number) -> Zone {
    let compared = |digit| value.compare(&Number::digit(digit));
    let at_most = (0..=9).rev().find(|&digit| compared(digit).is_some_and(Ordering::is_ge));
    match at_most {
        _ if value.sign() == Some(Sign::Undefined) => Zone::Undefined,
        None => Zone::BelowZero,
        Some(digit) if compared(digit) == Some(Ordering::Equal) => Zone::Exactly(digit),
        Some(9) => Zone::AboveNine,
        Some(digit) => Zone::JustAbove(digit),
    }
}

#[test]
fn the_zones_of_a_result_include_its_value_and_are_exact_for_sums() {
    let plain = Powers::default();
    let others = Powers { zero_pow_zero: ZeroPowZero::One, negative_base: NegativeBase::OddRoots };
    let apply = |op, a: &Number, b: &Number| Number::apply(op, a, b, plain);
    let quarter = apply(Op::Div, &Number::digit(1), &Number::digit(4));
    // The undefined value, and the quarters from -20 to 20.
    let mut values = vec![apply(Op::Div, &quarter, &Number::digit(0))];
    let mut value = Number::digit(0);
    for _ in 0..=80 {
        values.extend([apply(Op::Sub, &Number::digit(0), &value), value.clone()]);
        value = apply(Op::Add, &value, &quarter);
    }
    let values: Vec<(Number, Zone)> = values.iter().map(|x| (x.clone(), zone(x))).collect();
    for (op, powers) in Op::ALL.map(|op| (op, plain)).into_iter().chain([(Op::Pow, others)]) {
        let mut occurring = BTreeSet::new();
        // Powers are slow, and need fewer samples.
        for (x, x_zone) in
            values.iter().step_by(if op == Op::Pow { 7 } else { 1 }).chain(&values[1..2])
        {
            for (y, y_zone) in &values {
                occurring.insert([*x_zone, *y_zone, zone(&Number::apply(op, x, y, powers))]);
            }
        }
        let mut allowed = BTreeSet::new();
        for x in Zone::all() {
            for y in Zone::all() {
                let results = Zone::all().filter(|&result| may_give(op, x, y, result, powers));
                allowed.extend(results.map(|result| [x, y, result]));
            }
        }
        assert!(occurring.is_subset(&allowed), "{op}");
        assert!(occurring == allowed || !matches!(op, Op::Add | Op::Sub), "{op}");
    }
}

#[test]
fn the_strategies_and_the_checker_agree_on_sets_of_zones() {
    let mut rng = fastrand::Rng::with_seed(1);
    let union = |set: &[Zone]| set.iter().fold(Zones::NONE, |all, &zone| all | zones(zone));
    for round in 0..5000 {
        let mut sample =
            || -> Vec<Zone> { Zone::all().filter(|_| rng.u32(..22) <= round % 22).collect() };
        let (xs, ys, op) = (sample(), sample(), Op::ALL[round as usize % 5]);
        let zero_pow_zero = if rng.bool() { ZeroPowZero::One } else { ZeroPowZero::Undefined };
        let powers = Powers { zero_pow_zero, ..Powers::default() };
        let from = |x, result| ys.iter().any(|&y| may_give(op, x, y, result, powers));
        let results: Vec<Zone> = Zone::all().filter(|&z| xs.iter().any(|&x| from(x, z))).collect();
        assert_eq!(union(&xs).apply(op, union(&ys), powers), union(&results), "{xs:?} {op} {ys:?}");
    }
}

/// This is the machine's proof of each theorem for all heights at once.
#[test]
fn the_table_of_every_theorem_passes_the_checker_and_the_widest_loses_nothing() {
    let changes = [
        (Switch::Digits, "0-9"),
        (Switch::Digits, "1-9"),
        (Switch::Ops, "-"),
        (Switch::Ops, "-*"),
        (Switch::Ops, "*/^"),
        (Switch::RootOps, "-"),
        (Switch::RootOps, "+-"),
        (Switch::ZeroPowZero, "one"),
        (Switch::OnZero, "negative"),
    ];
    for (switch, value) in changes {
        let rules = Rules::default().with(switch, value).unwrap();
        for (roles, winner) in
            [(Roles::PositiveFirst, Winner::Positive), (Roles::Open, Winner::Draw)]
        {
            let statement = Statement::new(rules.plain().unwrap(), 5, roles, winner).unwrap();
            let turn = statement.start().turn();
            let mut narrower = 0;
            for theorem in Theorem::worth_trying(&rules) {
                let Some(vocabulary) = Vocabulary::of(theorem, &rules) else { continue };
                let table = export(&statement, &vocabulary);
                assert_eq!(table.check(&statement), Ok(()), "{theorem} {rules}");
                let [first, second] = [true, false]
                    .map(|moving| serves(&statement, &table, Stance::at(turn, moving)));
                let heights = first << 16 | second;
                if theorem == Theorem::SignLabels {
                    assert_eq!(narrower & !heights, 0, "{rules} {roles}");
                }
                narrower |= heights;
            }
        }
    }
}
