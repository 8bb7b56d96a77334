//! A guess at what an unclaimed state adds to a search. It only orders moves.
//!
//! A state costs about as much as there are ways to fill it. But one that many lines of play lead
//! to is proven once for all of them, so a defender who prefers such states keeps the search small.

use super::state::State;
use crate::number::Op;
use crate::short::classes::{Coarse, Graph};

/// What an empty root multiplies the effort by.
const ROOTLESS: f32 = 100.0;

/// By class, the ways to fill a half over the ways to come to it.
pub struct Efforts {
    exact: Vec<f32>,
    signs: Vec<f32>,
    kinds: Vec<f32>,
}

impl Efforts {
    pub fn new(exact: &Graph, coarse: &Coarse) -> Efforts {
        Efforts {
            exact: efforts(exact),
            signs: efforts(&coarse.signs.graph),
            kinds: efforts(&coarse.kinds.graph),
        }
    }

    #[inline]
    pub fn of(&self, state: State) -> f32 {
        let (left, right) = (state.left as usize, state.right as usize);
        match state.root {
            None => self.exact[left] * self.exact[right] * ROOTLESS,
            Some(Op::Add | Op::Sub) => self.exact[left] * self.exact[right],
            Some(Op::Mul | Op::Div) => self.signs[left] * self.signs[right],
            Some(Op::Pow) => self.signs[left] * self.kinds[right],
        }
    }
}

fn efforts(graph: &Graph) -> Vec<f32> {
    fillings(graph).iter().zip(arrivals(graph)).map(|(ways, arrivals)| ways / arrivals).collect()
}

/// The lines of play that end in each class, over their mean in its layer.
fn arrivals(graph: &Graph) -> Vec<f32> {
    let mut lines = vec![1.0; graph.len()];
    for layer in (0..=graph.cells()).rev().map(|empties| graph.layer(empties)) {
        let total: f32 = layer.clone().map(|class| lines[class as usize]).sum();
        let mean = total / layer.len() as f32;
        for class in layer {
            let own = lines[class as usize];
            graph.moves(class).iter().for_each(|&next| lines[next as usize] += own);
            lines[class as usize] = own / mean;
        }
    }
    lines
}

/// The lines of play from each class, over the number of orders in which its cells can be filled.
fn fillings(graph: &Graph) -> Vec<f32> {
    let mut fillings = vec![1.0; graph.len()];
    for empties in 1..=graph.cells() {
        for class in graph.layer(empties) {
            let after: f32 = graph.moves(class).iter().map(|&next| fillings[next as usize]).sum();
            fillings[class as usize] = after / empties as f32;
        }
    }
    fillings
}
