//! The game played out on whole totals, sharing no code with the product.

use std::collections::HashMap;

use algebrol::parell::{Leftover, Parity, Rules, Takes};

pub struct Naive {
    takes: Vec<u64>,
    goal: u64,
    sweeps: bool,
    known: HashMap<(u64, u64, u64), i8>,
}

impl Naive {
    /// Seeded rules: a range or a scattered set of takes up to `largest`, any goal and leftover.
    pub fn random(seed: u64, largest: u64) -> Naive {
        let mut rng = fastrand::Rng::with_seed(seed);
        let low = rng.u64(1..=largest);
        let takes = match rng.bool() {
            true => (low..=rng.u64(low..=largest)).collect(),
            false => (1..=largest).filter(|take| *take == low || rng.u64(..largest) < 3).collect(),
        };
        Naive { takes, goal: rng.u64(..2), sweeps: rng.bool(), known: HashMap::new() }
    }

    pub fn rules(&self) -> Rules {
        Rules::new(Takes::new(self.takes.iter().map(|take| *take as u32)).unwrap())
            .with_goal(Parity::of(self.goal))
            .with_leftover(if self.sweeps { Leftover::Sweep } else { Leftover::Stop })
    }

    pub fn legal(&self, pile: u64) -> Vec<u64> {
        let fitting: Vec<_> = self.takes.iter().copied().filter(|take| *take <= pile).collect();
        if fitting.is_empty() && self.sweeps && pile > 0 { vec![pile] } else { fitting }
    }

    /// 1, 0 or -1 for the mover.
    pub fn value(&mut self, pile: u64, mover: u64, other: u64) -> i8 {
        if let Some(value) = self.known.get(&(pile, mover, other)) {
            return *value;
        }
        let ending = i8::from(mover % 2 == self.goal) - i8::from(other % 2 == self.goal);
        let takes = self.legal(pile).into_iter();
        let value = takes.map(|take| -self.value(pile - take, other, mover + take)).max();
        *self.known.entry((pile, mover, other)).or_insert(value.unwrap_or(ending))
    }

    pub fn best(&mut self, pile: u64, mover: u64, other: u64) -> Vec<u32> {
        let value = self.value(pile, mover, other);
        let mut takes = self.legal(pile);
        takes.retain(|take| -self.value(pile - take, other, mover + take) == value);
        takes.into_iter().map(|take| take as u32).collect()
    }

    /// The values of piles below `count` by `[mover's parity][other's]`, trying every take.
    pub fn columns(&mut self, count: u64) -> Vec<[[i8; 2]; 2]> {
        let mut columns: Vec<[[i8; 2]; 2]> = Vec::new();
        for pile in 0..count {
            let takes = self.legal(pile);
            let column = [0, 1].map(|mover| {
                [0, 1].map(|other| {
                    let after = |take: &u64| {
                        -columns[(pile - take) as usize][other][(mover + *take as usize) % 2]
                    };
                    let best = takes.iter().map(after).max();
                    best.unwrap_or_else(|| self.value(pile, mover as u64, other as u64))
                })
            });
            columns.push(column);
        }
        columns
    }
}
