//! A guess at how large the search of an unclaimed state is. It only orders moves.

use super::state::State;
use crate::number::Op;
use crate::short::classes::{Coarse, Graph};

/// What an empty root multiplies the effort by.
const ROOTLESS: f32 = 100.0;

/// By class, about how many different ways there are to fill a half.
pub struct Efforts {
    exact: Vec<f32>,
    signs: Vec<f32>,
    kinds: Vec<f32>,
}

impl Efforts {
    pub fn new(exact: &Graph, coarse: &Coarse) -> Efforts {
        Efforts {
            exact: fillings(exact),
            signs: fillings(&coarse.signs.graph),
            kinds: fillings(&coarse.kinds.graph),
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
