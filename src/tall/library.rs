//! What all the searches under one rule set share, and the memory that they share it in.

use std::sync::{Arc, Mutex, MutexGuard};

use super::forest::Forest;
use super::graph::Graph;
use super::limits::Allowance;
use super::plans::Playbook;
use super::search::Search;
use super::stakes::Stakes;
use super::target::Targets;
use super::vocabulary::Vocabulary;
use crate::Control;
use crate::game::{Independent, Rules};

/// Trees up to this height are few enough to solve one by one: about 600,000.
const SOLVED_HEIGHT: u8 = 2;

/// It holds only what depends on the rules alone, so an earlier search changes a later one only
/// through the memory that it leaves.
pub struct Library {
    rules: Independent,
    targets: Targets,
    solved_height: u8,
    allowance: Arc<Allowance>,
    /// There is none until the first search, and none after one that ran out of memory.
    forest: Arc<Mutex<Option<Arc<Forest>>>>,
    vocabulary: Vocabulary,
}

impl Library {
    pub fn new(rules: Independent, memory: u64) -> Library {
        Library {
            rules,
            targets: Targets::of_rules(&rules),
            solved_height: SOLVED_HEIGHT,
            allowance: Allowance::new(memory),
            forest: Arc::default(),
            vocabulary: Vocabulary::new(rules.powers()),
        }
    }

    /// For the same moves at other stakes. The two share their forest and their memory.
    pub fn for_stakes(&self, stakes: &Stakes) -> Library {
        Library {
            targets: Targets::of_stakes(stakes),
            allowance: Arc::clone(&self.allowance),
            forest: Arc::clone(&self.forest),
            vocabulary: Vocabulary::new(self.rules.powers()),
            ..*self
        }
    }

    /// For a game that is won with other values than the rules say.
    #[cfg(test)]
    pub(super) fn with_targets(self, targets: Targets) -> Library {
        Library { targets, ..self }
    }

    /// With a lower one, small boards need all that tall ones do.
    #[cfg(test)]
    pub(super) fn with_solved_height(self, solved_height: u8) -> Library {
        Library { solved_height, ..self }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    fn forest(&self) -> MutexGuard<'_, Option<Arc<Forest>>> {
        self.forest.lock().expect("nothing panics under this lock")
    }

    /// A search with an empty table, in a forest that leaves it at least half of the memory.
    pub(super) fn search<'a>(&'a self, control: &'a Control) -> Search<'a> {
        let mut shared = self.forest();
        shared.take_if(|forest| forest.account.taken() > self.allowance.limit() / 2);
        let is_fresh = shared.is_none();
        let new = || Arc::new(Forest::new(self.rules, self.solved_height, &self.allowance));
        Search {
            forest: Arc::clone(shared.get_or_insert_with(new)),
            is_fresh,
            playbook: Playbook::new(&self.vocabulary),
            graph: Graph::new(self.targets.clone(), &self.allowance),
            control,
            threads: 1,
        }
    }

    /// Lets go of the forest, so that the next search begins with a new one.
    pub(super) fn clear(&self) {
        self.forest().take();
    }
}
