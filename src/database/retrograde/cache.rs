//! Which stripe lies in which slot of the memory. The stripes themselves are elsewhere.

use std::collections::VecDeque;
use std::ops::Range;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    slot: u32,
    /// How often it stands in the queue. Only its last turn counts.
    queued: u32,
    pinned: bool,
}

/// A *pinned* item has a slot, or is sure of one. The others stay until their slot is needed.
pub struct Cache {
    entries: Vec<Entry>,
    /// Unpinned items, least recently used first.
    queue: VecDeque<u32>,
    unused: Range<u32>,
    freed: Vec<u32>,
    room: usize,
}

impl Cache {
    pub fn new(items: usize, slots: usize) -> Cache {
        let entries = vec![Entry { slot: ABSENT, queued: 0, pinned: false }; items];
        Cache {
            entries,
            queue: VecDeque::new(),
            unused: 0..slots as u32,
            freed: Vec::new(),
            room: slots,
        }
    }

    /// How many more items may be pinned.
    pub fn room(&self) -> usize {
        self.room
    }

    pub fn slot(&self, item: u32) -> Option<usize> {
        let slot = self.entries[item as usize].slot;
        (slot != ABSENT).then_some(slot as usize)
    }

    /// Pins `item`, and adds it to `pinned` unless it was pinned already.
    #[inline]
    pub fn pin(&mut self, item: u32, pinned: &mut Vec<u32>) {
        if !std::mem::replace(&mut self.entries[item as usize].pinned, true) {
            pinned.push(item);
        }
    }

    /// Unpins items whose room was never taken, because they turned out not to fit.
    pub fn withdraw(&mut self, items: &[u32]) {
        items.iter().for_each(|&item| self.entries[item as usize].pinned = false);
    }

    /// Takes the room for newly pinned items.
    pub fn hold(&mut self, items: &[u32]) {
        self.room = self.room.checked_sub(items.len()).expect("more pins than slots");
    }

    /// Unpins held items.
    pub fn release(&mut self, items: &[u32]) {
        self.room += items.len();
        for &item in items {
            let entry = &mut self.entries[item as usize];
            entry.pinned = false;
            if entry.slot != ABSENT {
                entry.queued += 1;
                self.queue.push_back(item);
            }
        }
    }

    /// Forgets a held item that was never released, and frees its slot.
    pub fn discard(&mut self, item: u32) {
        let entry = &mut self.entries[item as usize];
        entry.pinned = false;
        self.freed.push(std::mem::replace(&mut entry.slot, ABSENT));
        self.room += 1;
    }

    /// Finds a slot for `item` if it is pinned and has none. The caller must then fill it.
    pub fn admit(&mut self, item: u32) -> Option<usize> {
        let entry = self.entries[item as usize];
        if !entry.pinned || entry.slot != ABSENT {
            return None;
        }
        let slot = self.freed.pop().or_else(|| self.unused.next()).unwrap_or_else(|| self.evict());
        self.entries[item as usize].slot = slot;
        Some(slot as usize)
    }

    fn evict(&mut self) -> u32 {
        loop {
            let item = self.queue.pop_front().expect("a slot for every pinned item");
            let entry = &mut self.entries[item as usize];
            entry.queued -= 1;
            if entry.queued == 0 && !entry.pinned {
                return std::mem::replace(&mut entry.slot, ABSENT);
            }
        }
    }
}
