//! The inner loops by themselves, on data of the real size, for `benches/retrograde.rs`.

use std::hint::black_box;

use super::kernel::{self, Few, Kernel, PANEL_BLOCKS, PANEL_WORDS};
use super::memory::Words;
use super::options::Options;
use super::program::Program;
use super::simd::{LANES, NONE, Word};
use crate::game::Plain;
use crate::short::classes::{Class, Classes, MAX_HALF_HEIGHT, Player};

/// As in the default game.
const STRIPE_WORDS: usize = 28 * PANEL_BLOCKS;
/// 2 GB, far more than any cache.
const STRIPES: usize = 70_000;
/// The moves of a class, on average.
const SOURCES: usize = 11;

/// Every method does a fixed amount of work, and gives the bytes that it read.
pub struct Loops {
    classes: Classes,
    program: Program,
    memory: Words,
}

fn kernel(portable: bool) -> Kernel {
    if portable { Kernel::Portable } else { Kernel::detect() }
}

impl Default for Loops {
    fn default() -> Loops {
        let classes = Classes::build(&Plain::default(), MAX_HALF_HEIGHT);
        let program = Program::new(classes.graph(), Options::All(classes.graph()), Player::High);
        let mut memory = Words::new(STRIPES * STRIPE_WORDS).expect("2 GB of memory");
        let mut rng = fastrand::Rng::with_seed(1);
        memory.as_mut().fill_with(|| [rng.u64(..); 4]);
        Loops { classes, program, memory }
    }
}

impl Loops {
    /// Reads memory straight through, which is as fast as one thread can be fed.
    pub fn stream(&mut self, portable: bool) -> usize {
        let mut union = [NONE; LANES];
        let words = self.memory.as_mut();
        words.chunks(LANES).for_each(|words| kernel(portable).merge(&mut union, words));
        black_box(union);
        size_of_val(words)
    }

    /// Takes unions of rows from all over the memory: the moves in the left half.
    pub fn gather(&mut self, portable: bool) -> usize {
        let mut stripes: Vec<&[Word]> = self.memory.as_mut().chunks(STRIPE_WORDS).collect();
        fastrand::Rng::with_seed(2).shuffle(&mut stripes);
        let lanes: Vec<_> = stripes.chunks(SOURCES).map(Few::from_slice).collect();
        let mut panel = Words::new(PANEL_WORDS).expect("memory for a panel");
        for strip in lanes.chunks(LANES) {
            for start in (0..STRIPE_WORDS).step_by(PANEL_BLOCKS) {
                kernel(portable).gather(panel.as_mut(), strip, start, PANEL_BLOCKS);
            }
        }
        STRIPES * STRIPE_WORDS * size_of::<Word>()
    }

    /// Transposes the blocks of a panel.
    pub fn transpose(&mut self, portable: bool) -> usize {
        let blocks = 100_000;
        for index in 0..blocks {
            kernel(portable)
                .transpose(kernel::block_of(self.memory.as_mut(), index % PANEL_BLOCKS));
        }
        blocks * LANES * size_of::<Word>()
    }

    /// Follows every move of the right half.
    pub fn sweep(&mut self, portable: bool) -> usize {
        let (graph, plane, strips) = (self.classes.graph(), self.memory.as_mut(), 20);
        let mut block = [NONE; LANES];
        for layer in (0..strips).flat_map(|_| 1..=graph.cells()) {
            for index in 0..graph.layer(layer).len().div_ceil(LANES) {
                kernel(portable).sweep(&mut block, plane, self.program.block(layer, index), false);
            }
        }
        black_box(block);
        let moves: usize = (0..graph.len() as Class).map(|class| graph.moves(class).len()).sum();
        strips * moves * size_of::<Word>()
    }
}
