//! The moves of the right half, laid out for the sweep.

use super::options::Options;
use super::order::Order;
use super::simd::LANES;
use crate::short::classes::Player;

/// By block of columns.
pub struct Program(Vec<Moves>);

/// The moves of one block's columns.
pub struct Moves {
    /// Runs of columns with equally many moves. A run is that number, the number of columns, and
    /// for each its index in the block and the places that its moves lead to. Within a run every
    /// loop has the same length, so the processor predicts its branches.
    pub code: Box<[u32]>,
    /// The blocks that the moves lead to.
    pub targets: Box<[u32]>,
    /// Those that the first move of each column leads to.
    pub first_targets: Box<[u32]>,
}

impl Program {
    pub fn new(order: &Order, options: Options, player: Player) -> Program {
        let block = |block| {
            let classes = order.classes_in(block);
            let moves = |index: usize| options.of(classes[index], player);
            let places = |index| moves(index).iter().map(|&next| order.places[next as usize]);
            let mut indices: Vec<usize> = (0..LANES).collect();
            indices.sort_by_key(|&index| moves(index).len());
            let mut code = Vec::new();
            for run in indices.chunk_by(|&a, &b| moves(a).len() == moves(b).len()) {
                code.extend([moves(run[0]).len() as u32, run.len() as u32]);
                for &index in run {
                    code.push(index as u32);
                    code.extend(places(index));
                }
            }
            Moves {
                code: code.into(),
                targets: blocks_of((0..LANES).flat_map(places)),
                first_targets: blocks_of((0..LANES).filter_map(|index| places(index).next())),
            }
        };
        Program((0..order.blocks()).map(block).collect())
    }

    pub fn block(&self, block: usize) -> &Moves {
        &self.0[block]
    }
}

fn blocks_of(places: impl Iterator<Item = u32>) -> Box<[u32]> {
    let mut blocks: Vec<u32> = places.map(|place| place / LANES as u32).collect();
    blocks.sort_unstable();
    blocks.dedup();
    blocks.into()
}
