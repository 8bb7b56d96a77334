//! What a look through the boards of a pattern has shown.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Counts;
use crate::game::{Move, Position, Winner};

/// The quantile of the normal distribution for an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The significant digits of an estimate.
const ESTIMATE_DIGITS: u32 = 4;

named_enum! {
    /// Where the counts come from.
    #[non_exhaustive]
    pub enum Method {
        /// Every board is judged, in order.
        Exhaustive = "exhaustive",
        /// Boards are drawn at random.
        Sample = "sample",
        /// A database has counted them. The listed positions come from a sample.
        Census = "census",
    }
}

/// A position that matches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Specimen {
    /// The board and its mover.
    pub position: Position,
    /// Who wins.
    pub winner: Winner,
    /// The one good move, where such positions were looked for.
    pub only_move: Option<Move>,
    /// Its distance, where the longest was looked for.
    pub distance: Option<u32>,
}

/// How many of all the boards match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    /// Every board was judged.
    Exact(u128),
    /// Some were not, for a stop or because the solver gave up. The bounds are proven.
    Between {
        /// The boards that are known to match.
        low: u128,
        /// Those, and all that were not judged.
        high: u128,
    },
    /// A sample was judged. The figures have four significant digits, and the ends are rounded outwards.
    Estimate {
        /// The share that matched, of all the boards.
        likely: u128,
        /// The lower end of Wilson's interval of 95%.
        low: u128,
        /// Its upper end, with every board that the solver gave up on taken to match.
        high: u128,
    },
}

/// The result of a [`Find`](super::Find). It serialises as the object of `find --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// How many boards match.
    pub total: Total,
    /// The boards that fit the pattern and the numbers of empty cells.
    pub boards: u128,
    /// Where the counts come from.
    pub method: Method,
    /// The seed of any sample.
    pub seed: u64,
    /// Whether it looked at all that it meant to, and was not stopped.
    pub is_finished: bool,
    /// The boards that it looked at. All the counts below are of these.
    pub examined: u64,
    /// Those that the solver gave up on.
    pub unknown: u64,
    /// Those that the rules do not allow, as under a supply.
    pub illegal: u64,
    /// Those that match, by empty cells and then winner.
    pub by_empties: Counts,
    /// Those that match, by distance, if the longest was looked for.
    pub by_distance: BTreeMap<u32, u64>,
    /// The first that match, or that have the longest distance.
    pub positions: Vec<Specimen>,
    /// Those of `positions`, since a sample can draw a board twice.
    listed: FxHashSet<Position>,
    /// The set that each of `positions` is from. They stay in this order, whichever is judged first.
    sets: Vec<u64>,
}

impl Found {
    pub(super) fn new(boards: u128, method: Method, seed: u64) -> Found {
        Found {
            total: Total::Between { low: 0, high: boards },
            boards,
            method,
            seed,
            is_finished: false,
            examined: 0,
            unknown: 0,
            illegal: 0,
            by_empties: BTreeMap::new(),
            by_distance: BTreeMap::new(),
            positions: Vec::new(),
            listed: FxHashSet::default(),
            sets: Vec::new(),
        }
    }

    /// How many of the examined boards match.
    pub fn matches(&self) -> u64 {
        self.by_empties.values().flat_map(BTreeMap::values).sum()
    }

    /// The longest distance among the examined boards. Others may last longer unless the total is exact.
    pub fn longest_seen(&self) -> Option<u32> {
        self.by_distance.last_key_value().map(|(&distance, _)| distance)
    }

    /// Counts the `boards` of a set that plays as `specimen` does, and says how many belong in a list of `most`.
    pub(super) fn enter(
        &mut self,
        specimen: &Specimen,
        set: u64,
        boards: u64,
        most: usize,
    ) -> usize {
        let empties = specimen.position.board().empty_cells().count();
        *self.by_empties.entry(empties).or_default().entry(specimen.winner).or_default() += boards;
        if specimen.distance > self.longest_seen() {
            self.positions.clear();
            self.listed.clear();
            self.sets.clear();
        }
        if let Some(distance) = specimen.distance {
            *self.by_distance.entry(distance).or_default() += boards;
        }
        if specimen.distance == self.longest_seen() { most - self.place(set) } else { 0 }
    }

    /// Lists a member of `set`. Those of later sets make way for it.
    pub(super) fn list(&mut self, new: Specimen, set: u64, most: usize) {
        let place = self.place(set);
        if !self.listed.insert(new.position.clone()) {
            let Some(later) = self.positions[place..].iter().position(|old| *old == new) else {
                return;
            };
            self.positions.remove(place + later);
            self.sets.remove(place + later);
        }
        self.positions.insert(place, new);
        self.sets.insert(place, set);
        for last in self.positions.drain(most.min(self.sets.len())..) {
            self.listed.remove(&last.position);
        }
        self.sets.truncate(most);
    }

    fn place(&self, set: u64) -> usize {
        self.sets.partition_point(|&other| other <= set)
    }

    /// Works out the total from the counts.
    pub(super) fn concluded(self) -> Found {
        let (low, high) = (self.matches(), self.matches() + self.unknown);
        let total = if self.method == Method::Sample && self.examined > 0 {
            let of_all = |share: f64, round| rough(share * self.boards as f64, round);
            Total::Estimate {
                likely: of_all(low as f64 / self.examined as f64, f64::round).min(self.boards),
                low: of_all(wilson(low, self.examined, -Z), f64::floor),
                high: of_all(wilson(high, self.examined, Z), f64::ceil).min(self.boards),
            }
        } else {
            match u128::from(self.unknown) + self.boards - u128::from(self.examined) {
                0 => Total::Exact(low.into()),
                open => Total::Between { low: low.into(), high: u128::from(low) + open },
            }
        };
        Found { total, listed: FxHashSet::default(), sets: Vec::new(), ..self }
    }

    /// Keeps the list, and takes the counts of all the boards in place of those of a sample.
    pub(super) fn counted_by_census(self, by_empties: Counts) -> Found {
        let examined = self.boards.try_into().expect("a database counts in 64 bits");
        Found { method: Method::Census, examined, unknown: 0, by_empties, ..self }.concluded()
    }
}

/// `count` as a whole number of few significant digits.
fn rough(count: f64, round: fn(f64) -> f64) -> u128 {
    let digits = (count as u128).checked_ilog10().map_or(0, |log| log + 1);
    let unit = 10u128.pow(digits.saturating_sub(ESTIMATE_DIGITS));
    (round(count / unit as f64) as u128).saturating_mul(unit)
}

/// One end of Wilson's interval for a share, `z` standard deviations from its middle.
fn wilson(hits: u64, draws: u64, z: f64) -> f64 {
    let (hits, draws) = (hits as f64, draws as f64);
    let spread = (hits * (draws - hits) / draws + z * z / 4.0).sqrt();
    (hits + z * z / 2.0 + z * spread) / (draws + z * z)
}

impl Serialize for Specimen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, mut map) = (self.position.board(), serializer.serialize_map(None)?);
        map.serialize_entry("position", &board.to_string())?;
        map.serialize_entry("compact", &board.compact())?;
        map.serialize_entry("to_move", self.position.turn().name())?;
        map.serialize_entry("winner", &self.winner)?;
        if let Some(only_move) = &self.only_move {
            map.serialize_entry("only_move", only_move)?;
        }
        if let Some(distance) = &self.distance {
            map.serialize_entry("distance", distance)?;
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
struct EmptiesRow<'a> {
    empty: usize,
    #[serde(flatten)]
    winners: &'a BTreeMap<Winner, u64>,
}

#[derive(serde::Serialize)]
struct DistanceRow {
    distance: u32,
    boards: u64,
}

/// An estimate or a bound never has the name of an exact figure.
impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("method", &self.method)?;
        if self.method != Method::Exhaustive {
            map.serialize_entry("seed", &self.seed)?;
        }
        map.serialize_entry("finished", &self.is_finished)?;
        match self.total {
            Total::Exact(count) => map.serialize_entry("count", &count)?,
            Total::Between { low, high } => map.serialize_entry("bounds", &[low, high])?,
            Total::Estimate { likely, low, high } => {
                map.serialize_entry("estimate", &likely)?;
                map.serialize_entry("interval", &[low, high])?;
            }
        }
        if let Some(longest) = self.longest_seen() {
            let is_exact = matches!(self.total, Total::Exact(_));
            map.serialize_entry(if is_exact { "longest" } else { "longest_seen" }, &longest)?;
        }
        map.serialize_entry("boards", &self.boards)?;
        map.serialize_entry("boards_text", &self.boards.to_string())?;
        map.serialize_entry("examined", &self.examined)?;
        map.serialize_entry("matches", &self.matches())?;
        map.serialize_entry("unknown", &self.unknown)?;
        map.serialize_entry("illegal", &self.illegal)?;
        let rows = self.by_empties.iter().map(|(&empty, winners)| EmptiesRow { empty, winners });
        map.serialize_entry("by_empty", &Vec::from_iter(rows))?;
        if !self.by_distance.is_empty() {
            let row = |(&distance, &boards)| DistanceRow { distance, boards };
            map.serialize_entry("by_distance", &Vec::from_iter(self.by_distance.iter().map(row)))?;
        }
        map.serialize_entry("positions", &self.positions)?;
        map.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;

    #[test]
    fn the_list_does_not_depend_on_which_board_is_judged_first() {
        let draws = [9, 1, 1, 2, 8, 1, 3, 2, 4, 5, 3];
        let specimen = |digit: u32| Specimen {
            position: Position::with_mover(format!("{digit}+_").parse().unwrap(), Side::Positive),
            winner: Winner::Positive,
            only_move: None,
            distance: Some(if digit < 8 { 1 } else { 0 }),
        };
        let (mut order, mut rng) = (Vec::from_iter(0..draws.len()), fastrand::Rng::with_seed(1));
        for _ in 0..200 {
            let mut found = Found::new(100, Method::Sample, 0);
            for &set in &order {
                let drawn = specimen(draws[set]);
                if found.enter(&drawn, set as u64, 1, 3) > 0 {
                    found.list(drawn, set as u64, 3);
                }
            }
            assert_eq!(found.positions, [1, 2, 3].map(specimen), "{order:?}");
            rng.shuffle(&mut order);
        }
    }

    #[test]
    fn an_estimate_claims_no_more_digits_than_four() {
        assert_eq!([f64::floor, f64::ceil].map(|end| rough(123_456.7, end)), [123_400, 123_500]);
        assert_eq!([f64::floor, f64::ceil].map(|end| rough(0.3, end)), [0, 1]);
    }

    #[test]
    fn the_interval_is_wilsons() {
        // To four places.
        for (hits, draws, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)] {
            assert!((wilson(hits, draws, -Z) - low).abs() < 5e-5);
            assert!((wilson(hits, draws, Z) - high).abs() < 5e-5);
        }
    }
}
