//! The entries of a ledger: its own, which it saves, and those that it only consults.
//!
//! The two never contradict each other.

use std::collections::BTreeMap;

use super::key::Key;
use crate::game::Bounds;

pub type Entries = BTreeMap<Key, Bounds>;

#[derive(Clone, Copy)]
pub enum Layer {
    Own,
    Consulted,
}

#[derive(Default)]
pub struct Layers {
    pub own: Entries,
    pub consulted: Entries,
}

fn entry(entries: &Entries, key: &Key) -> Bounds {
    entries.get(key).copied().unwrap_or(Bounds::ANY)
}

impl Layers {
    pub fn bounds(&self, key: &Key) -> Bounds {
        entry(&self.own, key).and(entry(&self.consulted, key))
    }

    /// Adds `new` to a layer, and gives whether that knew anything which `new` does not.
    ///
    /// If an entry is contradicted, nothing is added, and that entry is the error.
    pub fn add(&mut self, mut new: Entries, layer: Layer) -> Result<bool, Key> {
        for (key, bounds) in self.own.iter().chain(&self.consulted) {
            entry(&new, key).checked_and(*bounds).ok_or_else(|| key.clone())?;
        }
        let held = match layer {
            Layer::Own => &mut self.own,
            Layer::Consulted => &mut self.consulted,
        };
        let mut knew_more = false;
        for (key, bounds) in std::mem::take(held) {
            let entry = new.entry(key).or_insert(Bounds::ANY);
            knew_more |= entry.and(bounds) != *entry;
            *entry = entry.and(bounds);
        }
        *held = new;
        Ok(knew_more)
    }
}
