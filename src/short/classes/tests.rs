use std::cmp::Ordering;
use std::collections::HashSet;

use super::*;
use crate::game::{Rules, Switch};
use crate::number::{Number, Op, Powers};

fn layer_sizes(graph: &Graph) -> Vec<usize> {
    (0..=graph.cells()).map(|empties| graph.layer(empties).len()).collect()
}

#[test]
fn the_default_halves_fall_into_the_known_classes() {
    let classes = Classes::build(&Plain::default(), 2);
    let Coarse { kinds, signs } = classes.coarse();
    assert_eq!(layer_sizes(classes.graph()), [37753, 159793, 164181, 65215, 12160, 1150, 55, 1]);
    assert_eq!(layer_sizes(&signs.graph), [4, 15, 353, 6627, 8273, 1091, 55, 1]);
    assert_eq!(layer_sizes(&kinds.graph), [8, 202, 15772, 43198, 11816, 1150, 55, 1]);
    let edges = [classes.graph(), &signs.graph, &kinds.graph].map(|graph| {
        (0..graph.len()).map(|class| graph.moves(class as Class).len()).sum::<usize>()
    });
    assert_eq!(edges, [4_725_400, 272_860, 1_148_407]);
    assert_eq!(classes.sizes().iter().sum::<u64>(), 3_162_456);
}

/// One subtree for each value, with its number from the general arithmetic.
fn distinct(subtrees: Vec<(String, Number)>) -> Vec<(String, Number)> {
    let mut seen = HashSet::new();
    subtrees.into_iter().filter(|(_, number)| seen.insert(number.to_string())).collect()
}

fn one_level_up(below: &[(String, Number)], powers: Powers) -> Vec<(String, Number)> {
    let mut above = Vec::new();
    for op in Op::ALL {
        for (left, a) in below {
            let join =
                |(right, b): &_| (format!("({left}{op}{right})"), Number::apply(op, a, b, powers));
            above.extend(below.iter().map(join));
        }
    }
    above
}

/// Any other rules allow only some of the values that one of these does.
#[test]
fn every_value_of_height_2_is_ranked_as_the_general_arithmetic_has_it() {
    for (zero, base) in [("undefined", "integer"), ("one", "odd-roots")] {
        let rules = Rules::default().with(Switch::ZeroPowZero, zero).unwrap();
        let rules = rules.with(Switch::NegativeBase, base).unwrap();
        let (classes, powers) = (Classes::build(&rules.plain().unwrap(), 2), rules.powers());
        let digits: Vec<_> =
            (0..10).map(|digit| (digit.to_string(), Number::digit(digit))).collect();
        let halves = one_level_up(&distinct(one_level_up(&digits, powers)), powers);

        let mut by_class: Vec<Option<Number>> = vec![None; classes.ranks().len()];
        for (half, number) in halves {
            let board: Board = format!("{half}?{half}").parse().unwrap();
            let (class, _) = classes.halves(board.complete().unwrap()).unwrap();
            assert_eq!(*by_class[class as usize].get_or_insert(number.clone()), number, "{half}");
        }
        let values: Vec<_> = classes.ranks().iter().zip(by_class.iter().flatten()).collect();
        assert_eq!(values.len(), by_class.len());
        assert!(values[1..].is_sorted_by(|a, b| a.1.compare(b.1) == Some(Ordering::Less)));

        let minus_one = values.iter().find(|value| value.1.to_string() == "-1").unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for right in &values {
            // The nearest to its opposite is the hardest partner in a sum.
            let opposite = values.partition_point(|left| left.0.rank < right.0.rank.map(|r| -r));
            let lefts = [
                (Op::Add, &values[opposite.min(values.len() - 1)]),
                (Op::Pow, minus_one),
                (Op::ALL[rng.usize(..5)], &values[rng.usize(..values.len())]),
            ];
            for (op, left) in lefts {
                let expected = Number::apply(op, left.1, right.1, powers).sign();
                assert_eq!(Some(left.0.sign_under(op, *right.0, powers)), expected);
            }
        }
    }
}

#[test]
fn class_numbers_do_not_depend_on_threads() {
    let rules = Rules::default().with(Switch::Digits, "0-3").unwrap();
    let digest = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Classes::build(&rules.plain().unwrap(), 2).digest())
    };
    assert_eq!(digest(1), digest(7));
}
