//! An entry as bytes: half a byte for each cell, and a last half for the mover and the bounds.

use super::key::{Key, code};
use crate::game::{Board, Bounds, Digit, Outcome, Side, Symbol};
use crate::number::Op;

const MOVERS: [Option<Side>; 3] = [Some(Side::Positive), Some(Side::Negative), None];
/// The worst and the best outcome of all bounds that say something.
const RANGES: [(Outcome, Outcome); 5] = [
    (Outcome::Loss, Outcome::Loss),
    (Outcome::Draw, Outcome::Draw),
    (Outcome::Win, Outcome::Win),
    (Outcome::Loss, Outcome::Draw),
    (Outcome::Draw, Outcome::Win),
];

/// The code of a number that has no cell, in a tree that is not complete.
const GAP: u8 = 15;

/// The bytes in a row for a board of this height.
pub fn length(height: u32) -> usize {
    1 << height
}

/// Appends the row of an entry to `rows`.
pub fn write(key: &Key, bounds: Bounds, rows: &mut Vec<u8>) {
    let mover = MOVERS.iter().position(|mover| *mover == key.mover).expect("every mover");
    let range = RANGES.iter().position(|range| *range == (bounds.worst(), bounds.best()));
    let finding = mover * RANGES.len() + range.expect("an entry says something");
    let board = key.board();
    let cells = board.cells().iter().enumerate();
    let cells = cells.map(|(cell, &content)| if board.has(cell) { code(content) } else { GAP });
    let mut codes = cells.chain([finding as u8]);
    while let (Some(high), Some(low)) = (codes.next(), codes.next()) {
        rows.push(high << 4 | low);
    }
}

/// The entry that `row` describes within the complete board `empty`, unless a code means nothing.
pub fn read(row: impl Iterator<Item = u8> + Clone, empty: &Board) -> Option<(Key, Bounds)> {
    let mut codes = row.flat_map(|byte| [byte >> 4, byte & 0xf]);
    let present = codes.clone().take(empty.cells().len()).map(|code| code != GAP);
    let mut board = match present.clone().all(|is_present| is_present) {
        true => empty.clone(),
        false => Board::of_shape(present.collect()).ok()?,
    };
    for cell in 0..board.cells().len() {
        let symbol = match codes.next()? {
            0 | GAP => continue,
            code if board.is_leaf(cell) => Symbol::Digit(Digit::new(code - 1)?),
            code => Symbol::Op(*Op::ALL.get(usize::from(code - 1))?),
        };
        board.set(cell, Some(symbol));
    }
    let finding = usize::from(codes.next()?);
    let mover = *MOVERS.get(finding / RANGES.len())?;
    let (worst, best) = RANGES[finding % RANGES.len()];
    Some((Key::new(board, mover), Bounds::at_least(worst).and(Bounds::at_most(best))))
}
