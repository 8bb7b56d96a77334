//! A pass: the planes that are solved together, one strip of rows at a time.

use std::fmt;
use std::ops::Range;

use super::axis::Axis;
use super::options::Options;
use super::program::Program;
use super::question::Duel;
use crate::number::Op;
use crate::short::classes::Class;

/// The content of the root.
pub type Root = Option<Op>;
pub const ROOTS: usize = Op::ALL.len() + 1;

/// The operators in order, then the empty root.
pub fn root_index(root: Root) -> usize {
    root.map_or(Op::ALL.len(), |op| op as usize)
}

pub fn is_sum(root: Root) -> bool {
    matches!(root, Some(Op::Add | Op::Sub))
}

/// Whether `root` needs only the signs and kinds of its halves.
pub fn is_product(root: Root) -> bool {
    root.is_some() && !is_sum(root)
}

/// From this layer up there are fewer rows than in the layer below.
pub const FIRST_PUSHED: usize = 3;

/// Half of a row of one plane: its even (`phase` 0) or its odd layers of columns.
///
/// One player is to move all along a stripe, so it needs only that player's moves. It is the unit
/// in which rows are kept in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stripe {
    pub plane: usize,
    pub phase: usize,
}

/// One bit for each pair of classes under one root in one duel: whether the mover is thwarted.
pub struct Plane<'a> {
    pub duel: Duel,
    pub root: Root,
    pub left: Options<'a>,
    /// By [`Player`](crate::short::classes::Player).
    pub right: [&'a Program; 2],
}

/// What is computed for a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// The planes of `+` and `-` in one signed duel, once more, for a row above.
    Sums(Duel),
    /// All planes of one signed duel, once more.
    Signed(Duel),
    /// All planes, once more.
    Replay,
    /// All planes, for the first time.
    Solve,
}

pub struct Pass<'a> {
    /// The maker of the open duel moves when the board's empty cells have this parity.
    pub parity: usize,
    /// One of `*`, `/` and `^`; or else `+`, `-` and the empty root, as far as the rules have them.
    pub roots: Vec<Root>,
    pub rows: Axis<'a>,
    pub columns: Axis<'a>,
    /// By duel and then by root, so that each comes after those that it reads.
    pub planes: Vec<Plane<'a>>,
}

impl Pass<'_> {
    /// Whether the maker moves in `plane` when the halves have `empties` empty cells.
    ///
    /// A claim changes the mover and no cell, so the signed duels take the other parity.
    pub fn maker_moves(&self, plane: &Plane, empties: usize) -> bool {
        let parity = (empties + usize::from(plane.root.is_none())) % 2;
        (parity == self.parity) == (plane.duel == Duel::Open)
    }

    /// The rows of `layer`. There are none above the top.
    pub fn layer(&self, layer: usize) -> Range<Class> {
        if layer > self.rows.graph.cells() { 0..0 } else { self.rows.graph.layer(layer) }
    }

    /// For each row that is pushed, the rows with a move to it.
    pub fn parents(&self) -> Vec<Vec<Class>> {
        let mut parents = vec![Vec::new(); self.rows.graph.len()];
        for parent in self.rows.layers().skip(FIRST_PUSHED).flat_map(|layer| self.layer(layer)) {
            self.rows
                .graph
                .moves(parent)
                .iter()
                .for_each(|&row| parents[row as usize].push(parent));
        }
        parents
    }

    /// The root of the last plane, which tells this pass from the others of its parity.
    pub fn root(&self) -> Root {
        self.roots[self.roots.len() - 1]
    }

    pub fn planes_for(&self, job: Job) -> Range<usize> {
        let roots = self.roots.len();
        let sums = self.roots.iter().filter(|&&root| is_sum(root)).count();
        match job {
            Job::Sums(duel) => duel as usize * roots..duel as usize * roots + sums,
            Job::Signed(duel) => duel as usize * roots..(duel as usize + 1) * roots,
            Job::Replay | Job::Solve => 0..self.planes.len(),
        }
    }

    /// The planes that a move in the root, or a claim, leads to from plane `index`.
    pub fn sequels(&self, index: usize) -> Vec<usize> {
        let (plane, roots) = (&self.planes[index], self.roots.len());
        let mut sequels = Vec::new();
        if plane.root.is_none() {
            sequels.extend(index + 1 - roots..index);
        }
        if plane.duel == Duel::Open {
            sequels.extend([index - 2 * roots, index - roots]);
        }
        sequels
    }

    /// Whether `plane` has so many moves to try that its upper layers are pushed, not pulled.
    pub fn is_wide(&self, plane: usize) -> bool {
        self.planes[plane].duel == Duel::Open || !is_sum(self.planes[plane].root)
    }

    /// The stripes of a row, in the planes of `job`.
    pub fn stripes(&self, job: Job) -> Vec<Stripe> {
        self.planes_for(job).flat_map(|plane| [0, 1].map(|phase| Stripe { plane, phase })).collect()
    }

    /// The stripes of the layer below that `job` reads for rows of `layer`.
    pub fn inputs(&self, layer: usize, job: Job) -> Vec<Stripe> {
        if layer == 0 { Vec::new() } else { self.stripes(job) }
    }

    /// Whether rows of `layer` find this input gathered in accumulators of their own.
    pub fn is_pushed(&self, layer: usize, stripe: Stripe) -> bool {
        layer >= FIRST_PUSHED && self.is_wide(stripe.plane)
    }

    /// The rows that the mover's moves in the left half lead to, from one stripe of `row`.
    #[inline]
    pub fn sources(&self, layer: usize, stripe: Stripe, row: Class) -> &[Class] {
        let plane = &self.planes[stripe.plane];
        plane.left.of(row, plane.duel.player(self.maker_moves(plane, layer + stripe.phase)))
    }
}

impl fmt::Display for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roots: String = self.roots.iter().map(|root| root.map_or('?', Op::to_char)).collect();
        write!(f, "positions under `{roots}`, {} parity", ["even", "odd"][self.parity])
    }
}
