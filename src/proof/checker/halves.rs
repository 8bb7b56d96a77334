//! The halves lemma, for boards of height 1 to 3: play each half as a game of its own.
//!
//! Every full half gets a score, such that a left and a right score tell whether the whole tree
//! reaches the goal. Minimax inside one half, which has height 2 at most, finds the score that the
//! player can hold there. Answering each move in its own half then holds both scores at once.
//!
//! When the opponent fills a half's last cell, the player must move in the other half, as if the
//! opponent had passed there. So a half is searched with passes allowed to the opponent, unless the
//! other half has an even number of empty cells and the root is filled: then that never happens.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::game::{Board, Outcome, Rules, Side, Symbol};
use crate::number::{Number, Op, Sign};

/// What the player holds in a half: moving second and first with passes, then without.
type Held = [u16; 4];

#[derive(Debug)]
pub(in crate::proof) struct Halves {
    rules: Rules,
    target: Outcome,
    /// For each cell of a half, in level order, its symbols and its weight in the half's number.
    /// An empty cell counts as one more than the last symbol, so every move lowers the number.
    cells: Vec<(Vec<Symbol>, usize)>,
    /// The values of full halves, and for each half's number its place among them.
    values: OnceLock<(Vec<Number>, Vec<Option<u16>>)>,
    /// For each side: the left half by rank and by sign, then the right half under each operator.
    held: [[OnceLock<Vec<Held>>; 7]; 2],
}

/// The values of full subtrees, each with a rough value that no result depends on.
#[derive(Default)]
struct Found {
    values: Vec<(Number, f64)>,
    by_parts: FxHashMap<(Symbol, u32, u32), u32>,
    by_value: FxHashMap<Number, u32>,
}

impl Halves {
    pub fn new(rules: Rules, height: u32, target: Outcome) -> Option<Halves> {
        let board = Board::empty(height).ok().filter(|_| (1..=3).contains(&height))?;
        let mut weight = 1;
        let cells = (0..board.cells().len() / 2).map(|cell| {
            let symbols: Vec<Symbol> = rules.symbols(&board, in_half(cell, 0)).collect();
            let next = weight * (symbols.len() + 1);
            (symbols, std::mem::replace(&mut weight, next))
        });
        let (cells, values, held) = (cells.collect(), OnceLock::new(), Default::default());
        Some(Halves { rules, target, cells, values, held })
    }

    /// Whether `side`, to move or not, reaches the target on `board` with `op` at the root.
    /// If that is still to be written, `spare` says so: either player may then do it as a pass.
    pub fn forces(&self, board: &Board, op: Op, spare: bool, side: Side, moving: bool) -> bool {
        let [(left, left_empty), (right, right_empty)] = [0, 1].map(|half| self.read(board, half));
        let (left, right) = (self.held(side, op, false)[left], self.held(side, op, true)[right]);
        // Each argument is 1 if the player now moves in that half.
        let holds = |on_left: usize, on_right: usize| {
            let no_passes =
                |other_empty: usize| if other_empty.is_multiple_of(2) && !spare { 2 } else { 0 };
            let left = left[on_left + no_passes(right_empty - on_right)];
            let right = right[on_right + no_passes(left_empty - on_left)];
            match op {
                Op::Add | Op::Sub => usize::from(left) + usize::from(right) > self.values().0.len(),
                _ => left & right != 0,
            }
        };
        match moving {
            true => (left_empty > 0 && holds(1, 0)) || (right_empty > 0 && holds(0, 1)),
            false => holds(0, 0),
        }
    }

    /// A half's number, and how many of its cells are empty.
    fn read(&self, board: &Board, half: usize) -> (usize, usize) {
        self.cells.iter().enumerate().fold((0, 0), |(number, empty), (cell, (symbols, weight))| {
            let content = board.cells()[in_half(cell, half)];
            let place = symbols.iter().take_while(|&&symbol| Some(symbol) != content).count();
            (number + place * weight, empty + usize::from(content.is_none()))
        })
    }

    fn content(&self, number: usize, cell: usize) -> Option<Symbol> {
        let (symbols, weight) = &self.cells[cell];
        symbols.get(number / weight % (symbols.len() + 1)).copied()
    }

    /// Place 0 is the undefined value, and the others rise.
    fn values(&self) -> &(Vec<Number>, Vec<Option<u16>>) {
        self.values.get_or_init(|| {
            let count = self.cells.iter().map(|(symbols, _)| symbols.len() + 1).product();
            let mut found = Found::default();
            let all: Vec<_> = (0..count).map(|half| self.evaluate(half, 0, &mut found)).collect();
            // Exact comparisons are slow. Sorting by rough values first leaves few to be made.
            let mut rising: Vec<_> = found.values.iter().enumerate().collect();
            rising.sort_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
            rising.sort_by(|(_, a), (_, b)| order(&a.0, &b.0));
            let mut values = vec![self.apply(Op::Div, 1, &Number::digit(0))];
            let mut places = vec![0; rising.len()];
            for (at, (value, _)) in rising {
                if order(&values[values.len() - 1], value).is_lt() {
                    values.push(value.clone());
                }
                places[at] = u16::try_from(values.len()).expect("under 40,000 values") - 1;
            }
            (values, all.into_iter().map(|at| Some(places[at? as usize])).collect())
        })
    }

    /// The place in `found` of the value under `cell`, if that subtree of the half is full.
    fn evaluate(&self, number: usize, cell: usize, found: &mut Found) -> Option<u32> {
        let symbol = self.content(number, cell)?;
        let mut child = |at| self.evaluate(number, 2 * cell + at, found);
        let (a, b) = if matches!(symbol, Symbol::Op(_)) { (child(1)?, child(2)?) } else { (0, 0) };
        let Found { values, by_parts, by_value } = found;
        Some(*by_parts.entry((symbol, a, b)).or_insert_with(|| {
            let (value, rough) = match symbol {
                Symbol::Digit(digit) => (Number::digit(digit.value()), digit.value().into()),
                Symbol::Op(op) => {
                    let ((left, x), (right, y)) = (&values[a as usize], &values[b as usize]);
                    let rough = [x + y, x - y, x * y, x / y, x.powf(*y)][op as usize];
                    (Number::apply(op, left, right, self.rules.powers()), rough)
                }
            };
            *by_value.entry(value.clone()).or_insert_with(|| {
                values.push((value, rough));
                values.len() as u32 - 1
            })
        }))
    }

    fn apply(&self, op: Op, digit: u8, right: &Number) -> Number {
        Number::apply(op, &Number::digit(digit), right, self.rules.powers())
    }

    fn held(&self, side: Side, op: Op, right: bool) -> &[Held] {
        let additive = matches!(op, Op::Add | Op::Sub);
        let table = if right { 2 + op as usize } else { usize::from(additive) };
        self.held[side as usize][table].get_or_init(|| match additive {
            true => self.search(&self.ranks(side, op, right), u16::max, u16::min),
            false => self.search(&self.masks(side, op, right), |a, b| a | b, |a, b| a & b),
        })
    }

    /// Scores under `+` and `-`, for `n` defined values. A left value scores 1 to `n`, from worst
    /// to best. A right value scores one more than the number of left values that succeed with it.
    /// The undefined value scores `n + 1` or 0. So the goal is reached when the sum passes `n + 1`.
    fn ranks(&self, side: Side, op: Op, right: bool) -> Vec<u16> {
        let good = |sign| self.rules.outcome(sign, side) >= self.target;
        let defined = &self.values().0[1..];
        let (n, rising) = (defined.len(), side == Side::Positive);
        let mut below = n;
        let scores = defined.iter().enumerate().map(|(place, value)| {
            if !right {
                return if rising { place + 1 } else { n - place };
            }
            // How many left values give a result below zero, and how many give zero.
            let (below, zeros) = if op == Op::Add {
                let (cancels, mut zeros) = (self.apply(Op::Sub, 0, value), 0);
                while below > 0 {
                    match order(&defined[below - 1], &cancels) {
                        Ordering::Less => break,
                        found => (below, zeros) = (below - 1, usize::from(found.is_eq())),
                    }
                }
                (below, zeros)
            } else {
                (place, 1)
            };
            let strictly = if rising { n - below - zeros } else { below };
            1 + strictly + if good(Sign::Zero) { zeros } else { 0 }
        });
        let undefined = if good(Sign::Undefined) { n + 1 } else { 0 };
        [undefined].into_iter().chain(scores).map(|score| score as u16).collect()
    }

    /// Scores under `* / ^`, where only the sign of the left value matters. Each of the 16 bits
    /// stands for a set of signs. A left value has the sets that hold its sign, and a right value
    /// those with which it always succeeds. So the goal is reached when two scores share a bit.
    fn masks(&self, side: Side, op: Op, right: bool) -> Vec<u16> {
        let [zero, one] = [0, 1].map(Number::digit);
        let (minus_one, undefined) = (self.apply(Op::Sub, 0, &one), self.apply(Op::Div, 1, &zero));
        let samples = [minus_one, zero, one, undefined];
        let score = |value: &Number| {
            let passes = samples.each_ref().map(|left| match right {
                false => left.sign() == value.sign(),
                true => (Number::apply(op, left, value, self.rules.powers()).sign())
                    .is_some_and(|sign| self.rules.outcome(sign, side) >= self.target),
            });
            let passing = (0..4).filter(|&sign| passes[sign]).fold(0, |set, sign| set | 1 << sign);
            let has = |set: &u16| if right { set & !passing == 0 } else { set & passing != 0 };
            (0..16).filter(has).fold(0, |score, set| score | 1 << set)
        };
        self.values().0.iter().map(score).collect()
    }

    /// Minimax over every half, the fuller ones first.
    fn search(
        &self,
        scores: &[u16],
        best: impl Fn(u16, u16) -> u16,
        worst: impl Fn(u16, u16) -> u16,
    ) -> Vec<Held> {
        let mut held: Vec<Held> = Vec::with_capacity(self.values().1.len());
        for (number, value) in self.values().1.iter().enumerate() {
            if let Some(place) = value {
                held.push([scores[usize::from(*place)]; 4]);
                continue;
            }
            let mut now = [u16::MAX, 0, u16::MAX, 0];
            for (cell, (symbols, weight)) in self.cells.iter().enumerate() {
                let moves = if self.content(number, cell).is_none() { symbols.len() } else { 0 };
                for next in (1..=moves).map(|step| held[number - step * weight]) {
                    for second in [0, 2] {
                        now[second] = worst(now[second], next[second + 1]);
                        now[second + 1] = best(now[second + 1], next[second]);
                    }
                }
            }
            // The opponent's pass.
            now[0] = worst(now[0], now[1]);
            held.push(now);
        }
        held
    }
}

/// The cell of the board that is `cell` of its left half (0) or of its right half (1).
pub(super) fn in_half(cell: usize, half: usize) -> usize {
    cell + ((1 + half) << (cell + 1).ilog2())
}

/// The order of exact values, with the undefined one first.
fn order(a: &Number, b: &Number) -> Ordering {
    match [a, b].map(|value| value.sign() != Some(Sign::Undefined)) {
        [true, true] => a.compare(b).expect("values up to height 2 are exact"),
        [a, b] => a.cmp(&b),
    }
}
