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
struct Shelf {
    /// There is none until the first search, and none after one that ran out of memory.
    forest: Option<Arc<Forest>>,
    /// Of the last search in that forest, if it had a time limit.
    table: Option<Arc<Table>>,
}

/// The forest depends on the rules alone. So an earlier search changes one without a time limit only
/// through the memory that it leaves.
pub struct Library {
    rules: Independent,
    targets: Arc<Targets>,
    solved_height: u8,
    allowance: Arc<Allowance>,
    shelf: Arc<Mutex<Shelf>>,
    vocabulary: Arc<Vocabulary>,
}

impl Library {
    pub fn new(rules: Independent, memory: u64) -> Library {
        Library {
            rules,
            targets: Targets::of_rules(&rules).into(),
            solved_height: SOLVED_HEIGHT,
            allowance: Allowance::new(memory),
            shelf: Arc::default(),
            vocabulary: Vocabulary::new(rules.powers()).into(),
        }
    }

    /// For the same moves at other stakes. The two share their forest and their memory.
    pub fn for_stakes(&self, stakes: &Stakes) -> Library {
        Library {
            targets: Targets::of_stakes(stakes).into(),
            allowance: Arc::clone(&self.allowance),
            shelf: Arc::clone(&self.shelf),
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

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().expect("nothing panics under this lock")
    }

    /// A search that is left at least half of the memory.
    ///
    /// With a time limit it goes on in the last such search's table, since related positions share
    /// most of a proof. Without one its table is empty, so that its steps are the same in every run.
    pub(super) fn search<'a>(&self, control: &'a Control) -> Search<'a> {
        let (mut shelf, half) = (self.shelf(), self.allowance.limit() / 2);
        if shelf.forest.as_ref().is_some_and(|forest| forest.account.taken() > half) {
            *shelf = Shelf::default();
        }
        let is_fresh = shelf.forest.is_none();
        let new = || Arc::new(Forest::new(self.rules, self.solved_height, &self.allowance));
        let forest = Arc::clone(shelf.forest.get_or_insert_with(new));

        let is_timed = control.time_left().is_some();
        let will_do = |table: &Arc<Table>| {
            let is_idle = Arc::strong_count(table) == 1;
            let fits = forest.account.taken() + table.graph.account.taken() <= half;
            // After an undecided ending, every question would have to be played out twice.
            is_idle && fits && table.graph.is_for(&self.targets) && !table.graph.is_doubted()
        };
        let left = shelf.table.take().filter(|table| is_timed && will_do(table));
        let table = left.unwrap_or_else(|| {
            Arc::new(Table {
                graph: Graph::new(Arc::clone(&self.targets), &self.allowance),
                playbook: Playbook::new(Arc::clone(&self.vocabulary)),
            })
        });
        shelf.table = is_timed.then(|| Arc::clone(&table));
        Search { forest, is_fresh, table, control, threads: 1 }
    }

    /// Lets go of all that was left, so that the next search begins with nothing.
    pub(super) fn clear(&self) {
        *self.shelf() = Shelf::default();
    }
}
