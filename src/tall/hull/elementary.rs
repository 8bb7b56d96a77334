//! Floating-point results that are rounded in a known direction.
//!
//! Only `+ - * /` and the fused multiply-add are used, which IEEE 754 defines exactly. So the
//! bounds hold, and are the same, on every machine. The system's `log2` and `pow` promise neither.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};

/// A series below is off by less than 2^-48 of its value: each has at most 30 operations, on terms
/// that fall by half or more, and a remainder below 2^-56. This allows sixteen times that.
const SLACK: f64 = power_of_two(-44);

/// The side of the true value on which a result lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Down,
    Up,
}

impl Round {
    pub fn opposite(self) -> Round {
        match self {
            Round::Down => Round::Up,
            Round::Up => Round::Down,
        }
    }

    /// Rounds `nearest + error`, where `error` is less than a step of `nearest`.
    #[inline]
    fn nudge(self, nearest: f64, error: f64) -> f64 {
        match self {
            Round::Down if error < 0.0 => nearest.next_down(),
            Round::Up if error > 0.0 => nearest.next_up(),
            _ => nearest,
        }
    }

    /// A bound on whatever lies within [`SLACK`] of `estimate`.
    fn widen(self, estimate: f64) -> f64 {
        match self {
            Round::Down => estimate - estimate.abs() * SLACK,
            Round::Up => estimate + estimate.abs() * SLACK,
        }
    }

    /// `a + b`. An infinite operand gives itself.
    #[inline]
    pub fn sum(self, a: f64, b: f64) -> f64 {
        // Knuth's two-sum gives the rounding error exactly.
        let sum = a + b;
        let from_b = sum - a;
        self.nudge(sum, (a - (sum - from_b)) + (b - from_b))
    }

    /// `a * b`, where that is far from overflow and underflow.
    #[inline]
    pub fn product(self, a: f64, b: f64) -> f64 {
        let product = a * b;
        self.nudge(product, a.mul_add(b, -product))
    }

    /// `a / b` for a positive `b`, where `a` and the result are far from overflow and underflow.
    #[inline]
    pub fn quotient(self, a: f64, b: f64) -> f64 {
        let quotient = a / b;
        self.nudge(quotient, (-quotient).mul_add(b, a))
    }

    /// The binary logarithm of a positive, normal `x`.
    pub fn log2(self, x: f64) -> f64 {
        let mut exponent = (x.to_bits() >> 52) as i32 - 1023;
        let mut fraction = f64::from_bits(x.to_bits() & ((1 << 52) - 1) | 1f64.to_bits());
        if fraction == 1.0 {
            return exponent.into();
        }
        if fraction > SQRT_2 {
            fraction /= 2.0;
            exponent += 1;
        }
        // ln f = 2 (s + s^3/3 + s^5/5 + ...), and |s| < 0.172.
        let s = (fraction - 1.0) / (fraction + 1.0);
        let mut series = 0.0;
        for term in (0..11).rev() {
            series = series * (s * s) + 1.0 / f64::from(2 * term + 1);
        }
        self.widen(f64::from(exponent) + 2.0 * LOG2_E * s * series)
    }

    /// Two to the power `y`, for `y` between -1000 and 1000.
    pub fn exp2(self, y: f64) -> f64 {
        let whole = y.round();
        let scale = power_of_two(whole as i32);
        if y == whole {
            return scale;
        }
        // e^t = 1 + t (1 + t/2 (1 + ...)), and |t| < 0.347.
        let t = (y - whole) * LN_2;
        let mut series = 1.0;
        for term in (1..=14).rev() {
            series = 1.0 + series * t * (1.0 / f64::from(term));
        }
        let bound = self.widen(series);
        scale * if y > whole { bound.max(1.0) } else { bound.min(1.0) }
    }
}

/// For an `exponent` from -1022 to 1023.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
