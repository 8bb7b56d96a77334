//! The moves of the right half, laid out for the sweep.

use super::options::Options;
use super::simd::LANES;
use crate::short::classes::{Class, Graph, Player};

/// For each block of 256 classes, runs of classes with equally many moves.
///
/// A run is that number, the number of classes, and for each its place in the block and its moves.
/// Within a run every loop has the same length, so the processor predicts its branches.
pub struct Program {
    code: Vec<u32>,
    /// By layer, where each block starts and the last one ends.
    starts: Vec<Vec<usize>>,
}

impl Program {
    pub fn new(graph: &Graph, options: Options, player: Player) -> Program {
        let mut code = Vec::new();
        let mut starts = Vec::new();
        let moves = |class| options.of(class, player);
        for layer in (0..=graph.cells()).map(|empties| graph.layer(empties)) {
            let mut bounds = vec![code.len()];
            for first in layer.clone().step_by(LANES) {
                let mut block: Vec<Class> = (first..layer.end).take(LANES).collect();
                block.sort_by_key(|&class| moves(class).len());
                for run in block.chunk_by(|&a, &b| moves(a).len() == moves(b).len()) {
                    code.extend([moves(run[0]).len() as u32, run.len() as u32]);
                    for &class in run {
                        code.push(class - first);
                        code.extend(moves(class));
                    }
                }
                bounds.push(code.len());
            }
            starts.push(bounds);
        }
        code.shrink_to_fit();
        Program { code, starts }
    }

    pub fn block(&self, layer: usize, block: usize) -> &[u32] {
        &self.code[self.starts[layer][block]..self.starts[layer][block + 1]]
    }
}
