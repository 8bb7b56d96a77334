//! Identities built at random, and near misses of them whose sign is known by monotony.

use algebrol::evaluation::evaluate;
use algebrol::number::{Powers, Sign};
use dashu_int::IBig;
use fastrand::Rng;

use crate::arithmetic::value_under;
use crate::common::{rows, rules};

#[test]
fn every_listed_identity_gets_its_sign() {
    let rows = rows("identities.tsv");
    assert_eq!(rows.len(), 20);
    for row in rows {
        let rules = rules(&format!("negative-base={}", row[0]));
        let evaluation = evaluate(&row[1].parse().unwrap(), &rules).unwrap();
        assert_eq!(evaluation.sign().map(Sign::name), Some(&*row[2]), "{}", row[4]);
    }
}

/// `shape` is zero when `E` is 0, and rises with `E`. All three signs must be proven.
#[track_caller]
fn assert_crosses_zero(shape: &str, nudge: &str) {
    for (nudge, expected) in [
        ("0".to_owned(), Sign::Zero),
        (nudge.to_owned(), Sign::Positive),
        (format!("(0-{nudge})"), Sign::Negative),
    ] {
        let text = shape.replace('E', &nudge);
        assert_eq!(value_under(&text, Powers::default()).sign(), Some(expected), "{text}");
    }
}

/// A small positive number, on either side of every precision that is tried.
fn nudge(rng: &mut Rng, most_bits: u32) -> String {
    let bits = rng.u32(most_bits / 2..most_bits) >> rng.u32(..7);
    format!("(1/(3^{}))", 8 + bits * 5 / 8)
}

/// `whole + roots * √radicand`, worked out here in integers.
#[derive(Clone)]
struct Surd {
    whole: IBig,
    roots: IBig,
    radicand: u32,
}

impl Surd {
    fn seeded(rng: &mut Rng) -> Surd {
        let radicand = rng.choice([2, 3, 5, 6, 7, 10, 12, 257]).unwrap();
        Surd { whole: rng.u32(1..20).into(), roots: rng.u32(1..9).into(), radicand }
    }

    fn pow(&self, times: u32) -> Surd {
        let (mut whole, mut roots) = (IBig::ONE, IBig::ZERO);
        for _ in 0..times {
            (whole, roots) = (
                &whole * &self.whole + &roots * &self.roots * self.radicand,
                &whole * &self.roots + &roots * &self.whole,
            );
        }
        Surd { whole, roots, ..*self }
    }

    fn text(&self) -> String {
        format!("({}+({}*({}^(1/2))))", self.whole, self.roots, self.radicand)
    }

    /// The size of the conjugate, and the size of its product with this.
    fn conjugate(&self) -> (String, IBig) {
        let norm = self.whole.pow(2) - self.roots.pow(2) * self.radicand;
        let text = self.text().replacen('+', "-", 1);
        if norm < IBig::ZERO { (format!("(0-{text})"), -norm) } else { (text, norm) }
    }
}

#[test]
fn a_root_undoes_a_power_that_was_multiplied_out() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let (surd, degree) = (Surd::seeded(&mut rng), rng.u32(2..14));
        let (base, power) = (surd.text(), surd.pow(degree).text());
        assert_crosses_zero(&format!("(({power}+E)^(1/{degree}))-{base}"), &nudge(&mut rng, 6000));
    }
}

#[test]
fn sums_and_quotients_of_nested_roots_cancel() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..25 {
        let [first, second] = [(); 2].map(|()| Surd::seeded(&mut rng));
        let (a, b) = (first.text(), second.text());
        let root = format!("(({}+E)^(1/2))", first.pow(2).text());
        let other = format!("({}^(1/3))", second.pow(3).text());
        for shape in [
            format!("({root}+{other})-({a}+{b})"),
            format!("({root}/{other})-({a}/{b})"),
            format!("(({root}+{b})^(1/2))-(({a}+{other})^(1/2))"),
        ] {
            assert_crosses_zero(&shape, &nudge(&mut rng, 3000));
        }
    }
}

#[test]
fn a_high_power_of_a_sum_equals_its_expansion() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..30 {
        let (surd, times) = (Surd::seeded(&mut rng), rng.u32(10..300));
        let (base, power) = (surd.text(), surd.pow(times).text());
        assert_crosses_zero(&format!("(({base}^{times})+E)-{power}"), &nudge(&mut rng, 2000));
    }
}

/// Written out, these powers would be longer than the highest precision.
#[test]
fn a_near_miss_shows_under_a_high_power() {
    for (op, expected) in [('+', Sign::Positive), ('-', Sign::Negative)] {
        let text = format!("((((1+r)^5){op}(1/(7^729)))^255)-((1+r)^1275)");
        assert_eq!(value_under(&text, Powers::default()).sign(), Some(expected), "{text}");
    }
}

/// No fraction is nearer to a root, for the size of its denominator, than these.
#[test]
fn the_solutions_of_pells_equation_miss_on_alternate_sides() {
    let unit = Surd { whole: IBig::ONE, roots: IBig::ONE, radicand: 2 };
    for times in [601, 1000, 1501, 3000] {
        let Surd { whole, roots, .. } = unit.pow(times);
        let expected = if times % 2 == 0 { Sign::Positive } else { Sign::Negative };
        for text in [format!("{whole}-({roots}*r)"), format!("({whole}/{roots})-r")] {
            assert_eq!(value_under(&text, Powers::default()).sign(), Some(expected), "{times}");
        }
    }
}

#[test]
fn equal_bases_cancel_under_giant_and_irrational_exponents() {
    let mut rng = Rng::with_seed(4);
    for exponent in ["r", "(r+s)", "(2^r)", "(9^9)", "((9^9)+r)", "G", "(G+1)", "T", "t"] {
        for _ in 0..4 {
            let (surd, times) = (Surd::seeded(&mut rng), rng.u32(2..6));
            let (base, power) = (surd.text(), surd.pow(times).text());
            let (conjugate, norm) = surd.conjugate();
            for (left, right) in [
                (
                    format!("(({base}^{exponent})*({conjugate}^{exponent}))"),
                    format!("({norm}^{exponent})"),
                ),
                (format!("({base}^({times}*{exponent}))"), format!("({power}^{exponent})")),
            ] {
                assert_crosses_zero(&format!("({left}*(1+E))-{right}"), &nudge(&mut rng, 500));
                assert_crosses_zero(&format!("({left}+E)-{right}"), "(1/W)");
            }
        }
    }
}

/// Bases that are all but equal must not be taken for equal.
#[test]
fn unequal_bases_do_not_cancel() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..10 {
        let surd = Surd::seeded(&mut rng);
        let (base, square) = (surd.text(), surd.pow(2).text());
        let shape = format!("(({square}+E)^s)-({base}^(2*s))");
        assert_crosses_zero(&shape, &nudge(&mut rng, 2500));
        for (nudge, truth) in [("t", Sign::Positive), ("(0-t)", Sign::Negative)] {
            let value = value_under(&shape.replace('E', nudge), Powers::default());
            assert!(value.possible_signs().any(|sign| sign == truth), "{shape}");
        }
    }
}

/// `x^p` is convex for `p > 1`, and concave below.
#[test]
fn precision_rises_with_the_size_of_the_numbers() {
    let (convex, concave) = (Sign::Positive, Sign::Negative);
    for (large, exponent, expected) in [
        ("(7^300)", "(1/2)", concave),
        ("(7^3000)", "(2/3)", concave),
        ("(7^3000)", "(12/11)", convex),
        ("(7^400)", "r", convex),
        ("(7^400)", "(1/r)", concave),
        ("G", "(1/2)", concave),
    ] {
        let text = "(((X+1)^Y)+((X-1)^Y))-(2*(X^Y))".replace('X', large).replace('Y', exponent);
        assert_eq!(value_under(&text, Powers::default()).sign(), Some(expected), "{text}");
    }
}

/// `base^(inner^height)` modulo `modulus`, by raising to the power `inner` so many times.
fn tower_residue(base: u64, inner: u64, height: u64, modulus: u64) -> u64 {
    let raise = |value: u64| (0..inner).fold(1, |power, _| power * value % modulus);
    (0..height).fold(base % modulus, |value, _| raise(value))
}

#[test]
fn the_parity_of_a_giant_quotient_is_that_of_its_residue() {
    let mut rng = Rng::with_seed(6);
    let mut seen = Vec::new();
    for _ in 0..400 {
        let divisor = rng.choice([2, 3, 4, 5, 6, 8, 9, 12, 49, 64, 257, 1009]).unwrap();
        let modulus = 2 * divisor;
        // Exponents both below and above the size at which they are no longer written out.
        let [(first, a), (second, b)] = [(); 2].map(|()| {
            let (base, inner) = (rng.u64(2..40), rng.u64(2..10));
            let height = rng.choice([5, 14, 700, 1500]).unwrap();
            (format!("({base}^({inner}^{height}))"), tower_residue(base, inner, height, modulus))
        });
        let whole = modulus - (a + b) % modulus + divisor * rng.u64(..2);
        let offset = whole + rng.choice([0, 0, 1, 2]).unwrap();
        let text = format!("m^((({first}+{second})+{offset})/{divisor})");
        let residue = (a + b + offset) % modulus;
        for (reading, unit) in [("integer", divisor), ("odd-roots", 1 << divisor.trailing_zeros())]
        {
            let expected = match (residue % unit, residue / unit % 2) {
                (0, 0) => Sign::Positive,
                (0, _) => Sign::Negative,
                _ => Sign::Undefined,
            };
            let powers = rules(&format!("negative-base={reading}")).powers();
            assert_eq!(value_under(&text, powers).sign(), Some(expected), "{text} {reading}");
            seen.push(expected);
        }
    }
    assert!([Sign::Positive, Sign::Negative, Sign::Undefined].iter().all(|s| seen.contains(s)));
}
