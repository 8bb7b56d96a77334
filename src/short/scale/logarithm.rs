//! Binary logarithms in integer arithmetic, as intervals that provably hold the true value.

use std::ops::Add;

const FRACTION_BITS: u32 = 60;

/// The true logarithm times 2^60 lies in `low..=high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub low: i128,
    pub high: i128,
}

impl Log {
    /// The logarithm of a positive integer.
    ///
    /// Squaring a mantissa in [1, 2) yields the next bit. Truncating it at step `k` loses less
    /// than 2^-62 / 2^k, and the bits not computed are worth less than 2^-60, so the result is
    /// short by less than two units in the last place.
    pub const fn of(number: u64) -> Log {
        let mut low = number.ilog2() as i128;
        if number.is_power_of_two() {
            return Log { low: low << FRACTION_BITS, high: low << FRACTION_BITS };
        }
        let mut mantissa = number << number.leading_zeros();
        let mut bits = 0;
        while bits < FRACTION_BITS {
            let square = (mantissa as u128 * mantissa as u128) >> 63;
            let bit = (square >> 64) as u32;
            mantissa = (square >> bit) as u64;
            low = low << 1 | bit as i128;
            bits += 1;
        }
        Log { low, high: low + 2 }
    }

    pub fn times(self, factor: i64) -> Log {
        let (a, b) = (self.low * i128::from(factor), self.high * i128::from(factor));
        Log { low: a.min(b), high: a.max(b) }
    }

    /// Divides by a positive integer, rounding outwards.
    pub fn over(self, divisor: i64) -> Log {
        let divisor = i128::from(divisor);
        Log { low: self.low.div_euclid(divisor), high: -(-self.high).div_euclid(divisor) }
    }
}

impl Add for Log {
    type Output = Log;

    fn add(self, other: Log) -> Log {
        Log { low: self.low + other.low, high: self.high + other.high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_logarithm() {
        // Each floor(2^60 log2 n) is from Python's `decimal` at 80 digits.
        for (number, floor) in [
            (3, 1827337351076866169),
            (17, 4712523808958919015),
            (387420490, 32892072323676895575),
            (150094635296999121, 65784144638767182119),
            (9223372036854775807, 72634054790231359487),
        ] {
            let log = Log::of(number);
            assert!(log.low <= floor && floor < log.high, "{number}");
        }
    }

    #[test]
    fn scaling_rounds_outwards() {
        assert_eq!(Log { low: 5, high: 7 }.times(-2).over(3), Log { low: -5, high: -3 });
    }
}
