//! An order of the classes in which neighbours are won and lost together.
//!
//! Who wins a pair of halves mostly follows from how each would end if it were played alone. So
//! each layer is cut into blocks of 256 classes that end much alike, by halving it along the ending
//! that varies most. Against one left half, nine such blocks in ten then have a single result.
//! No answer depends on the order.

use std::ops::Range;

use super::simd::LANES;
use crate::short::classes::{Class, Graph};
use crate::short::scale::Ranked;

/// How a half ends when it is played alone: with High or Low to start, and with an undefined value
/// lowest or highest.
type Traits = [u32; 4];

/// The *places* of the classes: the even layers and then the odd ones, each in whole blocks.
pub struct Order {
    /// By place. A layer's last block is filled up with copies of its last class.
    pub classes: Vec<Class>,
    /// By class.
    pub places: Vec<u32>,
    /// By place, how many subtrees the class holds. A copy holds none.
    sizes: Vec<u64>,
    /// Their sums, by block.
    block_sizes: Vec<u64>,
    /// The blocks of each layer.
    layers: Vec<Range<usize>>,
}

impl Order {
    /// `values` are those of the full classes, and `sizes` are by class.
    pub fn new(graph: &Graph, values: &[Ranked], sizes: &[u64]) -> Order {
        let traits = traits(graph, values);
        let mut order = Order {
            classes: Vec::new(),
            places: vec![0; graph.len()],
            sizes: Vec::new(),
            block_sizes: Vec::new(),
            layers: vec![0..0; graph.cells() + 1],
        };
        for empties in (0..2).flat_map(|phase| (phase..=graph.cells()).step_by(2)) {
            let mut layer: Vec<Class> = graph.layer(empties).collect();
            cut_into_blocks(&mut layer, &traits);
            let first_block = order.blocks();
            for &class in &layer {
                order.places[class as usize] = order.classes.len() as u32;
                order.classes.push(class);
                order.sizes.push(sizes[class as usize]);
            }
            let padded = order.classes.len().next_multiple_of(LANES);
            order.classes.resize(padded, layer[layer.len() - 1]);
            order.sizes.resize(padded, 0);
            order.layers[empties] = first_block..order.blocks();
        }
        order.block_sizes = order.sizes.chunks(LANES).map(|sizes| sizes.iter().sum()).collect();
        order
    }

    pub fn blocks(&self) -> usize {
        self.classes.len() / LANES
    }

    /// The blocks of the classes with so many empty cells.
    pub fn layer(&self, empties: usize) -> Range<usize> {
        self.layers[empties].clone()
    }

    /// The blocks of a [`Stripe`](super::pass::Stripe): the even layers, or the odd ones.
    pub fn stripe(&self, phase: usize) -> Range<usize> {
        let first_odd = self.layers[1].start;
        if phase == 0 { 0..first_odd } else { first_odd..self.blocks() }
    }

    /// The blocks of the longer stripe.
    pub fn stripe_blocks(&self) -> usize {
        self.stripe(0).len().max(self.stripe(1).len())
    }

    pub fn classes_in(&self, block: usize) -> &[Class] {
        &self.classes[block * LANES..][..LANES]
    }

    pub fn sizes_in(&self, block: usize) -> &[u64] {
        &self.sizes[block * LANES..][..LANES]
    }

    pub fn size_of(&self, block: usize) -> u64 {
        self.block_sizes[block]
    }
}

/// By class. An ending is given by its place among all of them and their opposites, since those
/// are the values that the other half sets against it.
fn traits(graph: &Graph, values: &[Ranked]) -> Vec<Traits> {
    const SAMPLED: usize = 4096;
    let [lowest, highest] = [-i32::MAX, i32::MAX].map(|it| endings(graph, values, it));
    let all = |class: usize| {
        let [a, b] = [&lowest[class], &highest[class]];
        [a.high_starts, a.low_starts, b.high_starts, b.low_starts]
    };
    let sample = (0..graph.len()).step_by(graph.len().div_ceil(SAMPLED)).flat_map(all);
    let mut scale: Vec<i32> = sample.flat_map(|ending| [ending, -ending]).collect();
    scale.sort_unstable();
    let place = |ending: i32| {
        let below = scale.partition_point(|&other| other < ending);
        (below + scale.partition_point(|&other| other <= ending)) as u32
    };
    (0..graph.len()).map(|class| all(class).map(place)).collect()
}

/// The ranks at which a half ends, under best play with no other half beside it.
struct Endings {
    high_starts: i32,
    low_starts: i32,
}

fn endings(graph: &Graph, values: &[Ranked], undefined: i32) -> Vec<Endings> {
    let ranks = values.iter().map(|value| value.rank.unwrap_or(undefined));
    let mut all: Vec<_> =
        ranks.map(|rank| Endings { high_starts: rank, low_starts: rank }).collect();
    for class in all.len()..graph.len() {
        let mut own = Endings { high_starts: i32::MIN, low_starts: i32::MAX };
        for &next in graph.moves(class as Class) {
            own.high_starts = own.high_starts.max(all[next as usize].low_starts);
            own.low_starts = own.low_starts.min(all[next as usize].high_starts);
        }
        all.push(own);
    }
    all
}

/// A checkpoint serves only under the same order, hence the integers and the tie-breaks.
fn cut_into_blocks(classes: &mut [Class], traits: &[Traits]) {
    if classes.len() <= LANES {
        return classes.sort_unstable();
    }
    let count = classes.len() as u64;
    let along = |which: usize| classes.iter().map(move |&it| u64::from(traits[it as usize][which]));
    let mean = |which| along(which).sum::<u64>() / count;
    let spread = |&which: &usize| {
        let mean = mean(which);
        along(which).map(|value| value.abs_diff(mean).pow(2)).sum::<u64>()
    };
    let widest = (0..traits[0].len()).max_by_key(spread).expect("four traits");
    let middle = mean(widest);
    let below = along(widest).filter(|&value| value <= middle).count();
    let cut = ((below + LANES / 2) / LANES).clamp(1, (classes.len() - 1) / LANES) * LANES;
    classes.select_nth_unstable_by_key(cut, |&class| (traits[class as usize][widest], class));
    let (low, high) = classes.split_at_mut(cut);
    rayon::join(|| cut_into_blocks(low, traits), || cut_into_blocks(high, traits));
}
