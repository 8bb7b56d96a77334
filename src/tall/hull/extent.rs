//! Bounds on absolute values, from far below the least double to far above the greatest.
//!
//! An [`Extent`] is one double that stands for one exact real. From 2^-256 to 2^256 it stands for
//! itself. Beyond, it is a multiple of that real's logarithm, or of the logarithm's reciprocal,
//! scaled so that the order of the doubles is the order of the reals. So `9^(9^9)` and `8^(8^8)`
//! are told apart, and comparing two extents is comparing two words.

use super::elementary::{Round, power_of_two};

const PLAIN_LOG: f64 = 256.0;
const LEAST_PLAIN: f64 = power_of_two(-256);
const GREATEST_PLAIN: f64 = power_of_two(256);
/// A giant is stored as its logarithm times this, and a dwarf as the reciprocal of that.
const LOG_SCALE: f64 = power_of_two(248);
/// Logarithms are cut off here, so that no step overflows or loses bits to underflow.
const GREATEST_LOG: f64 = power_of_two(512);
/// Powers up to this are multiplied out, which keeps small integers exact.
const SMALL_POWER: f64 = 64.0;

/// A lower or upper bound on an absolute value. No lower bound is infinite, and no upper one zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Extent(u64);

impl Extent {
    pub const ZERO: Extent = Extent::from_code(0.0);
    pub const ONE: Extent = Extent::from_code(1.0);
    pub const INFINITE: Extent = Extent::from_code(f64::INFINITY);
    /// The least and greatest extents that stand for a real above zero.
    pub const LEAST: Extent = Extent::from_code(1.0 / (GREATEST_LOG * LOG_SCALE));
    pub const GREATEST: Extent = Extent::from_code(GREATEST_LOG * LOG_SCALE);

    pub const fn from_code(code: f64) -> Extent {
        Extent(code.to_bits())
    }

    pub fn code(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// A bound on a positive, normal `real`, or on zero.
    #[inline]
    pub fn of(real: f64, round: Round) -> Extent {
        let extent = Extent::from_code(real);
        if extent.is_plain() || real == 0.0 {
            return extent;
        }
        Extent::from_log(round.log2(real), round)
    }

    /// A bound on a whole number.
    pub fn of_whole(whole: u64, round: Round) -> Extent {
        let (high, low) = ((whole >> 32 << 32) as f64, f64::from(whole as u32));
        Extent::of(round.sum(high, low), round)
    }

    #[inline]
    fn is_plain(self) -> bool {
        (Extent::from_code(LEAST_PLAIN)..=Extent::from_code(GREATEST_PLAIN)).contains(&self)
    }

    fn log(self, round: Round) -> f64 {
        match self {
            Extent::ZERO => f64::NEG_INFINITY,
            _ if self.is_plain() => round.log2(self.code()),
            _ if self > Extent::ONE => self.code() / LOG_SCALE,
            _ => -round.opposite().quotient(1.0, self.code() * LOG_SCALE),
        }
    }

    fn from_log(log: f64, round: Round) -> Extent {
        match round {
            Round::Up if log > GREATEST_LOG => Extent::INFINITE,
            Round::Down if log > GREATEST_LOG => Extent::GREATEST,
            Round::Up if log < -GREATEST_LOG => Extent::LEAST,
            Round::Down if log < -GREATEST_LOG => Extent::ZERO,
            _ if log > PLAIN_LOG => Extent::from_code(log * LOG_SCALE),
            _ if log < -PLAIN_LOG => Extent::from_code(round.quotient(1.0, -log) / LOG_SCALE),
            _ => Extent::from_code(round.exp2(log)),
        }
    }

    /// A bound on the real that this stands for, as a double.
    pub fn real(self, round: Round) -> f64 {
        match (self.is_plain(), self > Extent::ONE, round) {
            (true, ..) => self.code(),
            (false, true, Round::Down) => GREATEST_PLAIN,
            (false, true, Round::Up) => f64::INFINITY,
            (false, false, Round::Down) => 0.0,
            (false, false, Round::Up) => LEAST_PLAIN,
        }
    }

    #[inline]
    pub fn plus(self, other: Extent, round: Round) -> Extent {
        if self.is_plain() && other.is_plain() {
            return Extent::of(round.sum(self.code(), other.code()), round);
        }
        let (small, large) = (self.min(other), self.max(other));
        if small == Extent::ZERO || large == Extent::INFINITE {
            return large;
        }
        let factor = round.sum(1.0, small.over(large, round).real(round));
        large.times(Extent::of(factor, round), round).max(large)
    }

    /// The excess of `self` over `other`, which must be less.
    #[inline]
    pub fn minus(self, other: Extent, round: Round) -> Extent {
        if self.is_plain() && other.is_plain() {
            return Extent::of(round.sum(self.code(), -other.code()), round);
        }
        if other == Extent::ZERO || self == Extent::INFINITE {
            return self;
        }
        let share = other.over(self, round.opposite()).real(round.opposite());
        match round.sum(1.0, -share) {
            factor if factor > 0.0 => self.times(Extent::of(factor, round), round).min(self),
            _ if round == Round::Down => Extent::ZERO,
            _ => self,
        }
    }

    /// Not for zero times infinity.
    #[inline]
    pub fn times(self, other: Extent, round: Round) -> Extent {
        if self.is_plain() && other.is_plain() {
            return Extent::of(round.product(self.code(), other.code()), round);
        }
        match (self, other) {
            (Extent::ZERO | Extent::INFINITE, _) | (_, Extent::ONE) => self,
            (_, Extent::ZERO | Extent::INFINITE) | (Extent::ONE, _) => other,
            _ => Extent::from_log(round.sum(self.log(round), other.log(round)), round),
        }
    }

    /// Not for zero over zero, or infinity over infinity.
    #[inline]
    pub fn over(self, other: Extent, round: Round) -> Extent {
        if self.is_plain() && other.is_plain() {
            return Extent::of(round.quotient(self.code(), other.code()), round);
        }
        match (self, other) {
            (Extent::ZERO, _) | (_, Extent::INFINITE) => Extent::ZERO,
            (Extent::INFINITE, _) | (_, Extent::ZERO) => Extent::INFINITE,
            _ => Extent::from_log(round.sum(self.log(round), -other.log(round.opposite())), round),
        }
    }

    /// `self` to the power `exponent`, where zero and infinity are limits.
    pub fn power(self, exponent: Extent, round: Round) -> Extent {
        let grows = self > Extent::ONE;
        match (self, exponent) {
            (Extent::ZERO | Extent::ONE | Extent::INFINITE, _) => return self,
            (_, Extent::ZERO) => return Extent::ONE,
            (_, Extent::INFINITE) => return if grows { Extent::INFINITE } else { Extent::ZERO },
            _ => {}
        }
        let times = exponent.code();
        if times <= SMALL_POWER && f64::from(times as u32) == times {
            return self.whole_power(times as u32, round);
        }
        // The logarithm of a base below 1 is negative, so its size is rounded the other way.
        let outwards = if grows { round } else { round.opposite() };
        let size = Extent::of(self.log(round).abs(), outwards).times(exponent, outwards);
        Extent::from_log(if grows { size.real(outwards) } else { -size.real(outwards) }, round)
    }

    fn whole_power(self, times: u32, round: Round) -> Extent {
        let mut power = self;
        for bit in (0..times.ilog2()).rev() {
            power = power.times(power, round);
            if times >> bit & 1 == 1 {
                power = power.times(self, round);
            }
        }
        power
    }

    /// The next extent in that direction.
    pub fn step(self, round: Round) -> Extent {
        match (self, round) {
            (Extent::GREATEST | Extent::INFINITE, Round::Up) => Extent::INFINITE,
            (Extent::LEAST | Extent::ZERO, Round::Down) => Extent::ZERO,
            (Extent::ZERO, Round::Up) => Extent::LEAST,
            (Extent::INFINITE, Round::Down) => Extent::GREATEST,
            (_, Round::Up) => Extent(self.0 + 1),
            (_, Round::Down) => Extent(self.0 - 1),
        }
    }
}

impl std::fmt::Debug for Extent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Extent::ZERO | Extent::INFINITE => self.code().fmt(f),
            _ if self.is_plain() => self.code().fmt(f),
            _ => write!(f, "2^{:?}", self.log(Round::Down)),
        }
    }
}
