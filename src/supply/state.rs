//! A position as the search sees it: the root, two parts, and what is left of the supply.
//!
//! An empty cell that is in neither part cannot matter, and is *spare*. Filling it changes no value,
//! but it uses up a symbol, so it is not a plain pass.

use super::parts::{PartId, Parts, Zeros};
use super::pool::{OPS, Pool};
use crate::game::{Board, Symbol};
use crate::number::Op;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// There is none while the root is empty.
    pub root: Option<Op>,
    pub left: PartId,
    pub right: PartId,
    /// Its cells include the spare ones and the root.
    pub pool: Pool,
}

/// Much the same for the same move in positions that differ elsewhere.
#[derive(Clone, Copy)]
pub struct Likeness(pub u16);

impl Likeness {
    pub const COUNT: usize = 4 << 8;

    /// `zone` is 0 for the root, 1 or 2 for a half, and 3 for a spare cell.
    fn new(zone: u16, place: u8, symbol: Symbol) -> Likeness {
        Likeness(zone << 8 | u16::from(place % 16) << 4 | symbol.index() as u16)
    }
}

/// The moves of the game, for one way to win it.
pub struct Game<'a> {
    pub parts: &'a Parts,
    /// Whether only the sign of the whole tree matters.
    pub by_sign: bool,
}

impl Game<'_> {
    /// `board` must obey the rules. With over [`MOST_EMPTIES`](super::pool::MOST_EMPTIES) empty cells, its moves are not to be used.
    pub fn state(&self, board: &Board) -> State {
        let parts = self.parts;
        let (root, left, right) = match (board.children(0), board.cells()[0]) {
            (None, _) => (Some(Op::Add), parts.under(board, 0), parts.zero()),
            (Some((left, right)), content) => {
                let root = if let Some(Symbol::Op(op)) = content { Some(op) } else { None };
                (root, parts.under(board, left), parts.under(board, right))
            }
        };
        self.reduced(State { root, left, right, pool: Pool::of(board, &parts.rules) })
    }

    /// Without the cells that cannot change a sign, where only signs matter.
    #[inline]
    fn reduced(&self, mut state: State) -> State {
        if self.by_sign && matches!(state.root, Some(Op::Mul | Op::Div | Op::Pow)) {
            state.left = self.parts.by_sign(state.left);
            if state.root != Some(Op::Pow) {
                state.right = self.parts.by_sign(state.right);
            }
        }
        state
    }

    /// The operators that can be written at the root, if it is empty.
    pub fn root_ops(&self, state: &State) -> impl Iterator<Item = Op> + use<> {
        let pool = state.pool;
        self.parts.rules.root_ops().iter().filter(move |&op| pool.count(Symbol::Op(op)) > 0)
    }

    /// Shows `visit` where each move leads, until it returns true. Says whether it did.
    #[inline]
    pub fn any_move(&self, state: &State, mut visit: impl FnMut(State, Likeness) -> bool) -> bool {
        let (left, right) = (self.parts.get(state.left), self.parts.get(state.right));
        let mut legal = state.pool.counts.map(|count| count > 0);
        if state.root.is_none() {
            for op in self.root_ops(state) {
                let next = State { root: Some(op), ..state.without(Symbol::Op(op)) };
                if visit(self.reduced(next), Likeness::new(0, 0, Symbol::Op(op))) {
                    return true;
                }
            }
            // The last operator that the root can take must be left for it.
            let mut ops = self.root_ops(state).map(Symbol::Op);
            if let (Some(only), None) = (ops.next(), ops.next()) {
                legal[only.index()] = state.pool.count(only) > 1;
            }
        }
        for (zone, part) in [(1, left), (2, right)] {
            for step in self.parts.steps(part).iter().filter(|step| legal[step.symbol.index()]) {
                let mut next = state.without(step.symbol);
                *(if zone == 1 { &mut next.left } else { &mut next.right }) = step.to;
                if visit(self.reduced(next), Likeness::new(zone, step.place, step.symbol)) {
                    return true;
                }
            }
        }
        let (live_leaves, live_operators) = self.live_cells(state);
        let kinds = [
            (&Symbol::ALL[..OPS], live_leaves, state.pool.cells.leaves),
            (&Symbol::ALL[OPS..], live_operators, state.pool.cells.operators),
        ];
        for (symbols, live, empty) in
            kinds.into_iter().filter(|&(_, live, empty)| live < empty.into())
        {
            let mut has_passed = false;
            for &symbol in symbols.iter().filter(|symbol| legal[symbol.index()]) {
                // One pass stands for all those whose symbol will not be missed.
                let is_pass = live == 0 || state.pool.count(symbol) == empty;
                if !(is_pass && has_passed)
                    && visit(state.without(symbol), Likeness::new(3, 0, symbol))
                {
                    return true;
                }
                has_passed |= is_pass;
            }
        }
        false
    }

    /// The leaves and the operators that can still matter.
    #[inline]
    pub fn live_cells(&self, state: &State) -> (u16, u16) {
        let (left, right) = (self.parts.get(state.left), self.parts.get(state.right));
        let root = u16::from(state.root.is_none());
        (left.leaves + right.leaves, left.operators + right.operators + root)
    }

    /// The empty cells that can still matter.
    #[inline]
    pub fn live(&self, state: &State) -> u16 {
        let (leaves, operators) = self.live_cells(state);
        leaves + operators
    }

    /// The state in [`State::KEY_BITS`] bits, if it fits. States with one key play alike.
    #[inline]
    pub fn key(&self, state: &State) -> Option<u128> {
        let (live_leaves, live_operators) = self.live_cells(state);
        let (mut left, mut right) = (state.left.0, state.right.0);
        if matches!(state.root, Some(Op::Add | Op::Mul)) && left > right {
            (left, right) = (right, left);
        }
        // The symbols that only spare cells can take change nothing.
        let first = if live_leaves == 0 { OPS } else { 0 };
        let end = if live_operators == 0 { OPS } else { Symbol::COUNT };
        let (mut counts, mut overflow) = (0, 0);
        for &count in &state.pool.counts[first..end] {
            (counts, overflow) = (counts << 4 | u64::from(count), overflow | count >> 4);
        }
        let fields = [
            (counts, 60),
            (left.into(), 24),
            (right.into(), 24),
            (state.root.map_or(0, |op| op as u64 + 1), 3),
            (u64::from(u16::from(state.pool.cells.leaves) - live_leaves), 4),
            (u64::from(u16::from(state.pool.cells.operators) - live_operators), 3),
        ];
        let fits = overflow == 0 && fields.iter().all(|&(value, bits)| value >> bits == 0);
        fits.then(|| fields.iter().fold(0, |key, &(value, bits)| key << bits | u128::from(value)))
    }
}

impl State {
    pub const KEY_BITS: u32 = 118;

    pub fn empties(&self) -> u16 {
        u16::from(self.pool.cells.leaves) + u16::from(self.pool.cells.operators)
    }

    #[inline]
    pub fn zeros(&self) -> Zeros {
        if self.pool.has_zero() { Zeros::Left } else { Zeros::Gone }
    }

    /// After `symbol` has filled a cell, but before the root or a part shows it.
    #[inline]
    fn without(self, symbol: Symbol) -> State {
        State { pool: self.pool.without(symbol, 1), ..self }
    }
}
