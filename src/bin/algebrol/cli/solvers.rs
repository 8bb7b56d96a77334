//! A solver for each rule set that the rows of a file name, in bounded memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use algebrol::database::Ledger;
use algebrol::game::Rules;
use algebrol::solver::Solver;

use super::databases::DatabaseArgs;
use super::output;

/// How many rule sets are kept beside that of the flags. Each has tables of its own.
const KEPT: usize = 3;
/// Together they get one part in this many of `--memory`. Most files name no rules at all.
const OTHERS_SHARE: u64 = 4;

pub struct Solvers<'a> {
    /// For the rules of the flags.
    usual: Arc<Solver>,
    /// The one that was asked for last comes first.
    others: Mutex<VecDeque<Arc<Solver>>>,
    databases: &'a DatabaseArgs,
    /// For each of the others, if `--memory` is given.
    memory: Option<u64>,
}

impl<'a> Solvers<'a> {
    /// `shared` is the memory for all of them, if it is limited and rows may name other rules.
    pub fn new(mut usual: Solver, databases: &'a DatabaseArgs, shared: Option<u64>) -> Solvers<'a> {
        let memory = shared.map(|bytes| bytes / OTHERS_SHARE / KEPT as u64);
        if let Some(bytes) = shared {
            usual = usual.with_memory(bytes - bytes / OTHERS_SHARE);
        }
        Solvers { usual: Arc::new(usual), others: Mutex::default(), databases, memory }
    }

    pub fn get(&self, rules: Rules) -> Arc<Solver> {
        if rules == *self.usual.rules() {
            return Arc::clone(&self.usual);
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let index = others.iter().position(|solver| *solver.rules() == rules);
        let kept = index.and_then(|index| others.remove(index));
        let solver = kept.unwrap_or_else(|| Arc::new(self.make(rules)));
        others.push_front(Arc::clone(&solver));
        others.truncate(KEPT);
        solver
    }

    fn make(&self, rules: Rules) -> Solver {
        let mut solver = Solver::new(rules);
        if let Some(bytes) = self.memory {
            solver = solver.with_memory(bytes);
        }
        // They opened for the usual solver. If they no longer do, a search gives the same answers.
        let databases = self.databases.open().unwrap_or_default();
        for database in databases.into_iter().filter(|database| *database.rules() == rules) {
            solver = solver.with_database(database).expect("a database for the same rules");
        }
        let ledger = Ledger::new(rules).read_only();
        for (path, stored) in self.databases.ledgers().unwrap_or_default() {
            if stored == rules
                && let Err(error) = ledger.load(path)
            {
                output::note(format_args!("note: a ledger is not used: {error}"));
            }
        }
        if !ledger.is_empty() {
            solver = solver.with_ledger(Arc::new(ledger)).expect("a ledger for the same rules");
        }
        solver
    }
}
