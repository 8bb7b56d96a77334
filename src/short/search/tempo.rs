//! When the opponent can pass in a half.
//!
//! Let a player answer each move in the half where it was made. That keeps the parity of both
//! halves, and fails only when the opponent fills the last cell of one, which must have had an odd
//! number of empty cells. The player then moves in the other half, as if after a pass. So beside a
//! half with an even number of empty cells, the turns alternate strictly.

use crate::short::classes::{Class, Graph};

/// How a player who moves second on the board meets the opponent in one half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    /// The turns alternate.
    Strict,
    /// The opponent may pass.
    Loose,
}

impl Tempo {
    /// The tempo of a half, if the other has so many empty cells.
    #[inline]
    pub fn beside(empties: u8) -> Tempo {
        if empties.is_multiple_of(2) { Tempo::Strict } else { Tempo::Loose }
    }

    /// The tempo after a move in the other half.
    #[inline]
    pub fn turned(self) -> Tempo {
        if self == Tempo::Strict { Tempo::Loose } else { Tempo::Strict }
    }

    /// Visits every class in order, with its tempo where both halves together have an `odd` number
    /// of empty cells or an even one.
    #[inline(always)]
    pub fn each_class(graph: &Graph, odd: bool, mut visit: impl FnMut(Class, Tempo)) {
        for empties in 0..=graph.cells() {
            let tempo = Tempo::beside(empties as u8 + u8::from(odd));
            for class in graph.layer(empties) {
                visit(class, tempo);
            }
        }
    }
}
