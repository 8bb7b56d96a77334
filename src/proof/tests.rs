//! The checker against exact arithmetic, and the strategies' tables against the checker.

use std::collections::BTreeSet;

use super::checker::Argument;
use super::checker::signs::results;
use super::checker::statement::{Stance, Statement};
use super::tables::{export, serves};
use crate::game::{Roles, Rules, Switch, Winner};
use crate::number::{NegativeBase, Number, Op, Powers, Signs, ZeroPowZero};
use crate::strategy::{Labels, Theorem};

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

/// This is the machine's proof of each theorem for all heights at once.
#[test]
fn the_table_of_every_theorem_passes_the_checker_and_the_widest_loses_nothing() {
    let changes = [
        (Switch::Digits, "0-9"),
        (Switch::Digits, "1-9"),
        (Switch::Ops, "-*"),
        (Switch::Ops, "-/^"),
        (Switch::RootOps, "+^"),
        (Switch::ZeroPowZero, "one"),
        (Switch::OnZero, "negative"),
    ];
    for (switch, value) in changes {
        let rules = Rules::default().with(switch, value).unwrap();
        for (roles, winner) in
            [(Roles::PositiveFirst, Winner::Positive), (Roles::Open, Winner::Draw)]
        {
            let mut argument = Argument::new(Statement::new(rules, 5, roles, winner).unwrap());
            let turn = argument.statement().start().turn();
            let mut served = Vec::new();
            for &theorem in Theorem::ALL {
                argument.table = export(argument.statement(), Labels::of(theorem));
                assert_eq!(argument.table.check(argument.statement()), Ok(()), "{theorem} {rules}");
                served.push(
                    serves(&argument, Stance::at(turn, true)) << 16
                        | serves(&argument, Stance::at(turn, false)),
                );
            }
            let widest = served.pop().unwrap();
            assert!(served.iter().all(|heights| heights & !widest == 0), "{rules} {roles}");
        }
    }
}
