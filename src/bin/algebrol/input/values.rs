//! One reader for each kind of value, shared by flags, plans and the JSON API.

use std::time::Duration;

use algebrol::game::{Board, DigitSet, MAX_HEIGHT, ParseError, Rules, Switch};
use algebrol::number::Op;
use algebrol::parell::{MAX_PILE, PileError, parse_pile};

/// A whole number, or a rising range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    low: u64,
    high: u64,
    step: u64,
}

impl Numbers {
    /// Reads `5`, `1,001`, `1e18`, `10^18`, `1-3` or `1-99 step 2`, with no number above `most`.
    pub fn parse(text: &str, most: u64) -> Result<Numbers, String> {
        let number = |part: &str| {
            let part = part.split('^').map(str::trim).collect::<Vec<_>>().join("^");
            parse_pile(&part.trim_start_matches('+').replace("e+", "e")).ok()
        };
        let dashed = text.replace(['−', '–', '—'], "-").replace("..", "-");
        let (range, step) = dashed.split_once("step").unwrap_or((&dashed, "1"));
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        match (number(low), number(high), number(step)) {
            (Some(low), Some(high), Some(step @ 1..)) if low <= high && high <= most => {
                Ok(Numbers { low, high, step })
            }
            _ => Err(format!(
                "`{}` is not a whole number from 0 to {most}, or a rising range such as \"1-3\" or \
                 \"1-9 step 2\"",
                text.trim().escape_debug().take(100).collect::<String>()
            )),
        }
    }

    pub fn count(self) -> u64 {
        (self.high - self.low) / self.step + 1
    }

    pub fn iter(self) -> impl Iterator<Item = u64> + Clone {
        (0..self.count()).map(move |steps| self.low + steps * self.step)
    }

    pub fn contains(self, number: u64) -> bool {
        (self.low..=self.high).contains(&number) && (number - self.low).is_multiple_of(self.step)
    }

    /// The number, for a command that takes no range.
    pub fn only(self) -> Result<u64, String> {
        match self.count() {
            1 => Ok(self.low),
            _ => Err("this command takes one number, not a range".to_owned()),
        }
    }
}

/// Reads a board height, or a range of them.
pub fn parse_heights(text: &str) -> Result<Numbers, String> {
    Numbers::parse(text, MAX_HEIGHT.into())
}

/// Reads one board height.
pub fn parse_height(text: &str) -> Result<u32, String> {
    let heights = parse_heights(text)
        .map_err(|_| format!("a height is a whole number from 0 to {MAX_HEIGHT}"))?;
    Ok(heights.only()? as u32)
}

/// Reads a number of cells, or a range of them.
pub fn parse_cell_counts(text: &str) -> Result<Numbers, String> {
    Numbers::parse(text, (2 << MAX_HEIGHT) - 1)
}

/// Reads the size of a pile, or a range of them.
pub fn parse_piles(text: &str) -> Result<Numbers, String> {
    Numbers::parse(text, MAX_PILE).map_err(|unreadable| match parse_pile(text) {
        Err(known @ (PileError::Negative | PileError::TooLarge(_))) => known.to_string(),
        _ => unreadable,
    })
}

/// Reads a board, which must be complete without `any_shape`.
pub fn parse_board(text: &str, rules: &Rules, any_shape: bool) -> Result<Board, ParseError> {
    if any_shape { Board::parse_any_shape(text, rules) } else { Board::parse(text, rules) }
}

/// Reads an empty tree of any shape.
pub fn parse_shape(text: &str) -> Result<Board, String> {
    let board = Board::parse_any_shape(text.trim(), &Rules::default());
    let board = board.map_err(|error| error.to_string())?;
    match board.cells().iter().flatten().next() {
        None => Ok(board),
        Some(symbol) => Err(format!(
            "a shape has only empty cells, as (_?_)?_ does, and this has `{symbol}`; \
             a position goes to `algebrol query --any-shape`"
        )),
    }
}

/// A remark, if `text` is a set of symbols that names one twice. Its writer may mean a stock of them.
pub fn repeated_member(switch: Switch, text: &str) -> Option<String> {
    let mut members: Vec<String> = match switch {
        Switch::Digits => {
            let joined = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
            let parts = joined.split([',', ';', ' ', '{', '}']).flat_map(str::parse::<DigitSet>);
            parts.flat_map(DigitSet::iter).map(|digit| digit.value().to_string()).collect()
        }
        Switch::Ops | Switch::RootOps => {
            let symbols = text.replace("**", "^");
            symbols.chars().filter_map(Op::from_char).map(|op| op.to_string()).collect()
        }
        _ => return None,
    };
    members.sort();
    let twice = &members.windows(2).find(|pair| pair[0] == pair[1])?[0];
    Some(format!(
        "{switch} is a set, so `{twice}` counts once and may be written any number of times; \
         --supply limits that, as in --supply {twice}=2"
    ))
}

/// Reads a size in bytes. K, M, G and T are powers of 1,024, with or without `B` or `iB`.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("a size is a positive number with K, M, G or T, such as 512M or 1.5G".to_owned()),
    }
}

/// Reads a length of time. A bare number is in seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    time.ok_or("a time is a number of seconds, or has a unit, such as 200ms, 90s or 2h".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_stay_within_their_ends() {
        let numbers = |text| Numbers::parse(text, 12).map(|all| all.iter().collect::<Vec<_>>());
        assert_eq!(numbers("3"), Ok(vec![3]));
        assert_eq!(numbers("2 ^ 3"), Ok(vec![8]));
        assert_eq!(numbers("1 – 3"), Ok(vec![1, 2, 3]));
        assert_eq!(numbers("1-1e1 step 4"), Ok(vec![1, 5, 9]));
        for text in ["", "13", "-1", "3-1", "1-3 step 0", "1.5", "1,2", "two"] {
            assert!(numbers(text).is_err(), "{text}");
        }
        assert_eq!(parse_piles("0-10^18").map(Numbers::count), Ok(MAX_PILE + 1));
    }

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in ["1536M", "1.5G", "1.5 GiB", "1.5gb", "1610612736"] {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "0", "-1G", "lots", "5X", "nan", "inf"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_are_read_as_people_write_them() {
        for text in ["90", "90s", "1.5m", "1m 30s", "90000ms"] {
            assert_eq!(parse_time(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "-1", "soon", "nan"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
