//! What all the searches under one rule set share, and the memory that they share it in.

use std::sync::{Arc, Mutex, MutexGuard};

use super::forest::Forest;
use super::graph::Graph;
use super::limits::Allowance;
use super::plans::Playbook;
use super::search::{Search, Table};
use super::stakes::Stakes;
use super::target::Targets;
use super::vocabulary::Vocabulary;
use crate::Control;
use crate::game::{Independent, Rules};

/// Trees up to this height are few enough to solve one by one: about 600,000.
const SOLVED_HEIGHT: u8 = 2;

/// What one search leaves for the next.
#[derive(Default)]
struct Leftovers {
    /// There is none until the first search.
    forest: Option<Arc<Forest>>,
    /// Its keys are trees of that forest. It is not here while a search is at work in it.
    table: Option<Arc<Table>>,
    /// How often the table was [forgotten](Library::forget_table) in the time of that forest.
    generation: u64,
}

/// The forest depends on the rules alone. So an earlier search changes one without a time limit only
/// through the memory that it leaves.
pub struct Library {
    rules: Independent,
    targets: Arc<Targets>,
    solved_height: u8,
    allowance: Arc<Allowance>,
    leftovers: Arc<Mutex<Leftovers>>,
    vocabulary: Arc<Vocabulary>,
}

impl Library {
    pub fn new(rules: Independent, memory: u64) -> Library {
        Library {
            rules,
            targets: Targets::of_rules(&rules).into(),
            solved_height: SOLVED_HEIGHT,
            allowance: Allowance::new(memory),
            leftovers: Arc::default(),
            vocabulary: Vocabulary::new(rules.powers()).into(),
        }
    }

    /// For the same moves at other stakes. The two share their forest and their memory, and a search
    /// in one drops the table that the other has kept.
    pub fn for_stakes(&self, stakes: &Stakes) -> Library {
        Library {
            targets: Targets::of_stakes(stakes).into(),
            allowance: Arc::clone(&self.allowance),
            leftovers: Arc::clone(&self.leftovers),
            vocabulary: Arc::clone(&self.vocabulary),
            ..*self
        }
    }

    /// For a game that is won with other values than the rules say.
    #[cfg(test)]
    pub(super) fn with_targets(self, targets: Targets) -> Library {
        Library { targets: targets.into(), ..self }
    }

    /// With a lower one, small boards need all that tall ones do.
    #[cfg(test)]
    pub(super) fn with_solved_height(self, solved_height: u8) -> Library {
        Library { solved_height, ..self }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    fn leftovers(&self) -> MutexGuard<'_, Leftovers> {
        self.leftovers.lock().expect("nothing panics under this lock")
    }

    /// What one search may leave for the next.
    fn half_of_memory(&self) -> u64 {
        self.allowance.limit() / 2
    }

    /// A search that earlier ones have left about half of the memory, or more.
    ///
    /// With a time limit it goes on in the [kept](Library::keep_table) table, since related positions
    /// share most of a proof. Without one its table is empty, so that its steps are the same in every run.
    pub(super) fn search<'a>(&self, control: &'a Control) -> Search<'a> {
        let mut leftovers = self.leftovers();
        if leftovers.forest.as_ref().is_some_and(|f| f.account.taken() > self.half_of_memory()) {
            *leftovers = Leftovers::default();
        }
        let is_fresh = leftovers.forest.is_none();
        let new = || Arc::new(Forest::new(self.rules, self.solved_height, &self.allowance));
        let forest = Arc::clone(leftovers.forest.get_or_insert_with(new));
        let (kept, generation) = (leftovers.table.take(), leftovers.generation);
        // Freeing a table can take seconds.
        drop(leftovers);

        let is_timed = control.time_left().is_some();
        let kept = kept.filter(|table| is_timed && table.graph.is_for(&self.targets));
        let table = kept.unwrap_or_else(|| {
            Arc::new(Table {
                graph: Graph::new(Arc::clone(&self.targets), &self.allowance),
                playbook: Playbook::new(Arc::clone(&self.vocabulary)),
            })
        });
        Search { forest, is_fresh, table, generation, control, threads: 1 }
    }

    /// Keeps the table of a search that has ended, if the next one can go on in it.
    pub(super) fn keep_table(&self, search: &Search) {
        let is_timed = search.control.time_left().is_some();
        let taken = search.forest.account.taken() + search.graph().account.taken();
        // After an undecided ending, every question would have to be played out twice.
        if !is_timed || taken > self.half_of_memory() || search.graph().is_doubted() {
            return;
        }
        let mut leftovers = self.leftovers();
        let is_current = leftovers.forest.as_ref().is_some_and(|f| Arc::ptr_eq(f, &search.forest));
        if is_current && leftovers.generation == search.generation && leftovers.table.is_none() {
            leftovers.table = Some(Arc::clone(&search.table));
        }
    }

    /// Lets go of the kept table, and so of all that earlier searches took on trust. A search that is
    /// at work in that table does not put it back.
    pub fn forget_table(&self) {
        let mut leftovers = self.leftovers();
        leftovers.generation += 1;
        let table = leftovers.table.take();
        // Freeing a table can take seconds.
        drop(leftovers);
        drop(table);
    }

    /// Lets go of all that was left, so that the next search begins with nothing.
    pub(super) fn clear(&self) {
        *self.leftovers() = Leftovers::default();
    }
}
