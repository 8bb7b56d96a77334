//! Intervals that are sure to hold a value.

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::float::{Float, Rounding};
use super::{root, series};

/// How many precisions a form keeps an interval for.
pub(super) const LEVELS: usize = 3;
/// The bits kept at each level. The first is what fits in machine words.
pub(super) const BITS: [usize; LEVELS] = [52, 244, 1268];
/// Values below two to this power are slight: their first-order expansions are worth having.
const SLIGHT: i64 = -12;

/// The reals from `low` to `high`. Operations on it keep `bits` bits.
#[derive(Clone, Debug)]
pub(super) struct Interval {
    low: Float,
    high: Float,
    bits: usize,
}

impl Interval {
    /// From a function that bounds one value from either side.
    fn between(bits: usize, bound: impl Fn(Rounding) -> Float) -> Interval {
        let [low, high] = [false, true].map(|up| bound(Rounding { bits, up }));
        Interval { low, high, bits }
    }

    pub fn bits(&self) -> usize {
        self.bits
    }

    fn end(&self, high: bool) -> &Float {
        if high { &self.high } else { &self.low }
    }

    pub fn whole(value: impl Into<IBig>, bits: usize) -> Interval {
        let value = value.into();
        Interval::between(bits, |rounding| Float::new(value.clone(), 0, rounding))
    }

    pub fn rational(value: &RBig, bits: usize) -> Interval {
        Interval::between(bits, |to| Float::quotient(value.numerator(), value.denominator(), to))
    }

    fn ln_2(bits: usize) -> Interval {
        Interval::between(bits, |to| {
            Float::new(series::ln_2(bits, to.up).into(), -(bits as i64), to)
        })
    }

    fn log2_e(bits: usize) -> Interval {
        let one = IBig::ONE << bits;
        Interval::between(bits, |to| Float::quotient(&one, &series::ln_2(bits, !to.up), to))
    }

    /// The logarithm of 2 to base 10.
    pub fn log10_2(bits: usize) -> Interval {
        let one = IBig::ONE << bits;
        let log2_10 =
            |up| series::log2_fraction(&10u8.into(), bits, up) + (UBig::from(3u8) << bits);
        Interval::between(bits, |to| Float::quotient(&one, &log2_10(!to.up), to))
    }

    /// How every value inside compares with zero, if they all compare alike.
    pub fn sign(&self) -> Option<Ordering> {
        (self.low.sign() == self.high.sign()).then(|| self.low.sign())
    }

    /// The end that is further from zero.
    pub fn reach(&self) -> &Float {
        self.end(self.high.compare_size(&self.low).is_ge())
    }

    /// Whether every value inside is smaller than `2^exponent` in size.
    pub fn is_within(&self, exponent: i64) -> bool {
        self.reach().compare_size(&Float::power_of_two(exponent)).is_lt()
    }

    /// Whether each end is zero, or from `2^-exponent` to `2^exponent` in size.
    pub fn has_ends_within(&self, exponent: i64) -> bool {
        let least = Float::power_of_two(-exponent);
        let is_tiny = |end: &Float| end.sign().is_ne() && end.compare_size(&least).is_lt();
        self.is_within(exponent) && !is_tiny(&self.low) && !is_tiny(&self.high)
    }

    pub fn is_slight(&self) -> bool {
        self.is_within(SLIGHT)
    }

    /// The floors of both ends times `2^shift`, unless one is `2^limit` or more in size.
    pub fn floors(&self, shift: usize, limit: i64) -> Option<(IBig, IBig)> {
        self.low.floor_scaled(shift, limit).zip(self.high.floor_scaled(shift, limit))
    }

    /// What two intervals around the same value say together.
    pub fn meet(&self, other: &Interval) -> Interval {
        let low = std::cmp::max_by(&self.low, &other.low, |a, b| a.compare(b)).clone();
        let high = std::cmp::min_by(&self.high, &other.high, |a, b| a.compare(b)).clone();
        assert!(low.compare(&high).is_le(), "two enclosures of one value are disjoint");
        Interval { low, high, bits: self.bits }
    }

    pub fn neg(&self) -> Interval {
        Interval { low: self.high.neg(), high: self.low.neg(), bits: self.bits }
    }

    pub fn add(&self, other: &Interval) -> Interval {
        Interval::between(self.bits, |to| self.end(to.up).add(other.end(to.up), to))
    }

    pub fn mul(&self, other: &Interval) -> Interval {
        Interval::between(self.bits, |to| {
            // Against one end of `self`, the sign of that end says which end of `other` counts.
            let with = |end: &Float| end.mul(other.end(to.up != end.sign().is_lt()), to);
            match other.sign() {
                Some(sign) => with(self.end(to.up != sign.is_lt())),
                None => {
                    let (first, second) = (with(&self.low), with(&self.high));
                    if first.compare(&second).is_gt() == to.up { first } else { second }
                }
            }
        })
    }

    /// A whole power, unless the interval reaches down to zero.
    pub fn pow(&self, times: i32) -> Option<Interval> {
        let inverts = times < 0;
        let bound = |to: Rounding| {
            let inner = to.flipped_if(inverts);
            let power = root::power(self.end(inner.up), times.unsigned_abs(), inner);
            if inverts { power.reciprocal(to) } else { power }
        };
        self.low.sign().is_gt().then(|| Interval::between(self.bits, bound))
    }

    /// A root, unless the interval reaches down to zero.
    pub fn root(&self, degree: u32) -> Option<Interval> {
        if self.low.sign().is_le() {
            return None;
        }
        if degree == 1 {
            return Some(self.clone());
        }
        let high = root::above(&self.high, degree, self.bits);
        let low = root::cofactor(&self.low, &high, degree, Rounding { bits: self.bits, up: false });
        Some(Interval { low, high, bits: self.bits })
    }

    /// The logarithm, unless the interval reaches down to zero.
    pub fn log2(&self) -> Option<Interval> {
        let positive = self.low.sign().is_gt();
        positive.then(|| Interval::between(self.bits, |to| self.end(to.up).log2(to)))
    }

    pub fn exp2(&self) -> Interval {
        Interval::between(self.bits, |to| self.end(to.up).exp2(to))
    }

    /// `2^self - 1`, which keeps its sign and size however small it is.
    pub fn exp2_minus_one(&self) -> Interval {
        let direct = self.exp2().add(&Interval::whole(-1, self.bits));
        if !self.is_slight() {
            return direct;
        }
        direct.meet(&self.mul(&Interval::ln_2(self.bits)).first_order())
    }

    /// `log2(1 + self)` for a slight interval.
    pub fn log2_of_one_plus(&self) -> Option<Interval> {
        self.is_slight().then(|| self.first_order().mul(&Interval::log2_e(self.bits)))
    }

    /// `x * (1 ± |x|)`, which holds both `exp(x) - 1` and `ln(1 + x)` while |x| <= 1/2.
    fn first_order(&self) -> Interval {
        let reach = self.reach();
        let high = if reach.sign().is_lt() { reach.neg() } else { reach.clone() };
        let spread = Interval { low: high.neg(), high, bits: self.bits };
        self.mul(&Interval::whole(1, self.bits).add(&spread))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// More binary places than any end in these tests has, so that floors are exact.
    const PLACES: usize = 1600;

    fn ends(interval: &Interval) -> (RBig, RBig) {
        let (low, high) = interval.floors(PLACES, 1000).unwrap();
        (RBig::from_parts(low, UBig::ONE << PLACES), RBig::from_parts(high, UBig::ONE << PLACES))
    }

    #[track_caller]
    fn assert_holds(interval: &Interval, value: &RBig) {
        let (low, high) = ends(interval);
        assert!(low <= *value && *value <= high, "{interval:?} misses {value}");
    }

    fn fraction(rng: &mut Rng) -> RBig {
        let below = UBig::from(rng.u64(1..) >> rng.u32(..64) | 1) << rng.usize(..60);
        RBig::from_parts((rng.i64(..) >> rng.u32(..64)).into(), below)
    }

    #[test]
    fn sums_and_products_hold_the_exact_result() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..3000 {
            let (a, b, bits) = (fraction(&mut rng), fraction(&mut rng), rng.usize(4..80));
            let (left, right) = (Interval::rational(&a, bits), Interval::rational(&b, bits));
            assert_holds(&left.add(&right), &(&a + &b));
            assert_holds(&left.mul(&right), &(&a * &b));
            let around_zero = left.add(&left.neg());
            let (low, high) = ends(&around_zero);
            assert_holds(&right.mul(&around_zero), &(low * &b));
            assert_holds(&around_zero.mul(&right), &(high * &b));
        }
    }

    #[test]
    fn powers_of_two_and_logarithms_hold_the_exact_result() {
        let mut rng = Rng::with_seed(2);
        for round in 0..400 {
            let bits = [32, 52, 52, 244, 1268][round % 5];
            let (above, below) = (rng.isize(-40..40), rng.isize(1..8));
            let exponent = RBig::from_parts_signed(above.into(), below.into());
            let power = Interval::rational(&exponent, bits).exp2();
            let (low, high) = ends(&power);
            let whole = RBig::from_parts(IBig::ONE << (above + 40) as usize, UBig::ONE << 40);
            assert!(low.pow(below) <= whole && whole <= high.pow(below), "2^{exponent}");
            assert!((&high - &low) * RBig::from(IBig::ONE << (bits - 12)) < low, "2^{exponent}");
            assert_holds(&power.log2().unwrap(), &exponent);
        }
    }

    #[test]
    fn roots_and_whole_powers_hold_the_exact_result() {
        let mut rng = Rng::with_seed(5);
        for round in 0..600 {
            let (value, bits) = (fraction(&mut rng), [32, 52, 129, 384, 768][round % 5]);
            let (degree, times) = (rng.u32(1..12), rng.i32(-5..6));
            let interval = Interval::rational(&value, bits);
            if value <= RBig::ZERO {
                assert!(interval.root(degree).is_none() && interval.pow(times).is_none());
                continue;
            }
            let (low, high) = ends(&interval.root(degree).unwrap());
            assert!(low.pow(degree as isize) <= value && value <= high.pow(degree as isize));
            assert!((&high - &low) * RBig::from(IBig::ONE << (bits - 12)) < low, "{value}");
            let power = value.pow(times.abs() as isize);
            let power = if times < 0 { RBig::ONE / power } else { power };
            assert_holds(&interval.pow(times).unwrap(), &power);
        }
    }

    #[test]
    fn the_widest_series_agree_with_roots() {
        let bits = 6144;
        for (whole, degree) in [(3, 2), (7, 3), (1999, 5)] {
            let value = Interval::whole(whole, bits);
            let share = Interval::rational(&RBig::from_parts(IBig::ONE, degree.into()), bits);
            let by_series = value.log2().unwrap().mul(&share).exp2();
            let difference = by_series.add(&value.root(degree).unwrap().neg());
            assert!(difference.sign().is_none() && difference.is_within(16 - bits as i64));
        }
    }

    /// The same sums, scaled out of the plain range, or to its very edge, and back.
    #[test]
    fn towers_add_and_multiply_as_plain_floats_do() {
        let mut rng = Rng::with_seed(3);
        for _ in 0..1000 {
            let (a, b) = (fraction(&mut rng), fraction(&mut rng));
            let shift = rng.choice([1i64 << 40, -1 << 40, 1 << 45, -1 << 45]).unwrap();
            let [away, back] = [shift, -shift].map(|shift| Interval::whole(shift, 60).exp2());
            let [left, right] = [&a, &b].map(|value| Interval::rational(value, 60).mul(&away));
            assert_holds(&left.add(&right).mul(&back), &(&a + &b));
            assert_holds(&left.mul(&back).mul(&right).mul(&back), &(&a * &b));
        }
    }

    #[test]
    fn first_order_expansions_agree_with_more_precision() {
        let mut rng = Rng::with_seed(4);
        for _ in 0..300 {
            let slight = RBig::from_parts(rng.i16(..).into(), UBig::ONE << rng.usize(28..90));
            let [rough, fine] = [52, 244].map(|bits| Interval::rational(&slight, bits));
            let one = Interval::whole(1, 244);
            assert_holds(&rough.exp2_minus_one(), &ends(&fine.exp2().add(&one.neg())).0);
            assert_holds(
                &rough.log2_of_one_plus().unwrap(),
                &ends(&one.add(&fine).log2().unwrap()).0,
            );
        }
    }
}
