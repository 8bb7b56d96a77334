//! One reader for each kind of value, shared by flags, plans and the JSON API.

use std::time::Duration;

use algebrol::game::MAX_HEIGHT;

/// Reads a board height.
pub fn parse_height(text: &str) -> Result<u32, String> {
    let height = text.trim().parse().ok().filter(|height| *height <= MAX_HEIGHT);
    height.ok_or(format!("a height is a whole number from 0 to {MAX_HEIGHT}"))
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
