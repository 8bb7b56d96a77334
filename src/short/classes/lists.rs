//! Many short lists of numbers in one allocation, built and interned in parallel.

use dashmap::DashMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

/// Lists made by one task: enough to outweigh its cost, few enough to share the top layers.
const LISTS_PER_TASK: usize = 256;

#[derive(Clone, Debug)]
pub struct Lists {
    /// List `i` is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// `count` empty lists.
    pub fn blank(count: usize) -> Lists {
        Lists { starts: vec![0; count + 1], items: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len() as u32);
    }
}

/// Lists that were made in parallel and still lie where each task left them.
pub struct Batch {
    parts: Vec<Lists>,
    count: usize,
}

impl Batch {
    /// `fill` writes list `index` into an empty vector.
    pub fn make(count: usize, fill: impl Fn(usize, &mut Vec<u32>) + Sync) -> Batch {
        let part = |first| {
            let (mut part, mut list) = (Lists::blank(0), Vec::with_capacity(64));
            part.starts.reserve(LISTS_PER_TASK);
            for index in first..count.min(first + LISTS_PER_TASK) {
                list.clear();
                fill(index, &mut list);
                if index == first {
                    part.items.reserve(list.len() * LISTS_PER_TASK * 5 / 4);
                }
                part.push(&list);
            }
            part
        };
        let parts = (0..count).into_par_iter().step_by(LISTS_PER_TASK).map(part).collect();
        Batch { parts, count }
    }

    pub fn get(&self, index: usize) -> &[u32] {
        self.parts[index / LISTS_PER_TASK].get(index % LISTS_PER_TASK)
    }

    /// Gives equal lists one number, counting from `next` in order of first appearance.
    ///
    /// `keep` sees each distinct list once, in that order. Which twin wins the race into the shared
    /// map varies from run to run, but the numbers do not.
    pub fn intern(&self, mut next: u32, mut keep: impl FnMut(&[u32])) -> Vec<u32> {
        let seen = DashMap::with_capacity_and_hasher(self.count, FxBuildHasher);
        let twin_of = |index| *seen.entry(self.get(index)).or_insert(index as u32);
        let twins: Vec<u32> = (0..self.count).into_par_iter().map(twin_of).collect();
        let mut numbers = vec![None; self.count];
        let number_of = |(index, twin): (usize, u32)| {
            *numbers[twin as usize].get_or_insert_with(|| {
                keep(self.get(index));
                next += 1;
                next - 1
            })
        };
        twins.into_iter().enumerate().map(number_of).collect()
    }
}
