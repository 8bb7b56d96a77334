//! Names the slip behind a fault, where a stray `.` or `_` was read as an empty cell.
//!
//! These only reword an error. They never decide whether a text is a board, so `2.5` stays `2?5`.

use super::error::{Cause, Fault};
use crate::game::Symbol;

/// The likeliest cause of `fault`. `is_board` tells whether a text can be read.
pub(super) fn explain(fault: Fault, text: &[char], is_board: impl Fn(&[char]) -> bool) -> Fault {
    let last_before = |end: usize| text[..end].iter().rposition(|found| !found.is_whitespace());
    if let Some(last) = last_before(text.len())
        && let [.., before, '.'] = text[..=last]
        && before != '.'
        && is_board(&text[..last])
    {
        return Cause::FullStop.at(last);
    }
    // Where an empty cell was last read, if it is what put the rest out of step.
    let blank = match fault.cause {
        Cause::BlankBesideOperator => Some(fault.column),
        Cause::NoOperand | Cause::NoOperator | Cause::WrongKind(Symbol::Op(_)) => {
            last_before(fault.column)
        }
        _ => None,
    };
    let Some(blank @ 1..) = blank else { return fault };
    match text[blank - 1..] {
        ['0'..='9', '.', '0'..='9', ..] => Cause::Decimal.at(blank),
        ['_', '_', ..] | ['?', '?', ..] => Cause::LongBlank(text[blank]).at(blank - 1),
        _ => fault,
    }
}
