//! Cutting a table down until every entry is needed.
//!
//! The checker says what each entry leans on. Removing an entry removes all that is then left with
//! a need unmet, so the table passes at every step.

use std::collections::BTreeMap;

use super::checker::Argument;
use super::checker::labels::{Entry, Line, Set, Table};
use crate::{Control, Stopped};

/// Removes from a table that passes as many entries as leave `enough`.
pub(super) fn prune(
    argument: &mut Argument,
    enough: &dyn Fn(&Argument) -> bool,
    control: &Control,
) -> Result<(), Stopped> {
    let mut pruner = Pruner::new(argument);
    let all: Vec<usize> = (0..pruner.nodes.len()).collect();
    pruner.try_without(&all, argument, enough, control)?;
    argument.table.lines.retain(|_, labels| !labels.is_empty());
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Doubtful,
    /// Without it there is not enough, and removing others cannot change that.
    Essential,
    Removed,
}

struct Node {
    entry: Entry,
    state: State,
    /// The needs that this entry meets, by their places in `Pruner::needs`.
    meets: Vec<usize>,
}

struct Need {
    /// The node that has this need.
    of: usize,
    /// How many entries still meet it.
    met_by: usize,
}

struct Pruner {
    nodes: Vec<Node>,
    needs: Vec<Need>,
}

impl Pruner {
    fn new(argument: &Argument) -> Pruner {
        let entries = entries(&argument.table);
        let places: BTreeMap<Entry, usize> = entries.iter().copied().zip(0..).collect();
        let node = |&entry| Node { entry, state: State::Doubtful, meets: Vec::new() };
        let mut pruner = Pruner { nodes: entries.iter().map(node).collect(), needs: Vec::new() };
        for (of, &entry) in entries.iter().enumerate() {
            // An entry that fails outright is left for the final check to report.
            for need in argument.table.needs(entry, argument.statement()).unwrap_or_default() {
                let mut met_by = 0;
                for &place in need.any_of.iter().filter_map(|other| places.get(other)) {
                    pruner.nodes[place].meets.push(pruner.needs.len());
                    met_by += 1;
                }
                pruner.needs.push(Need { of, met_by });
            }
        }
        pruner
    }

    /// Tries without all of `doubtful` at once, and failing that, half by half.
    fn try_without(
        &mut self,
        doubtful: &[usize],
        argument: &mut Argument,
        enough: &dyn Fn(&Argument) -> bool,
        control: &Control,
    ) -> Result<(), Stopped> {
        control.check()?;
        let mut removed = Vec::new();
        if self.remove(doubtful, &mut removed) {
            self.write(&removed, &mut argument.table, Set::without);
            if removed.is_empty() || enough(argument) {
                return Ok(());
            }
            self.write(&removed, &mut argument.table, |labels, label| labels | label);
        }
        self.restore(&removed);
        if let [only] = *doubtful {
            self.nodes[only].state = State::Essential;
            return Ok(());
        }
        let (first, second) = doubtful.split_at(doubtful.len() / 2);
        self.try_without(first, argument, enough, control)?;
        self.try_without(second, argument, enough, control)
    }

    /// Removes nodes with all that leans on them, and lists them. It gives up at an essential one.
    fn remove(&mut self, nodes: &[usize], removed: &mut Vec<usize>) -> bool {
        let mut pending = nodes.to_vec();
        while let Some(place) = pending.pop() {
            let node = &mut self.nodes[place];
            match node.state {
                State::Essential => return false,
                State::Removed => continue,
                State::Doubtful => node.state = State::Removed,
            }
            removed.push(place);
            for &need in &node.meets {
                let need = &mut self.needs[need];
                need.met_by -= 1;
                if need.met_by == 0 {
                    pending.push(need.of);
                }
            }
        }
        true
    }

    fn restore(&mut self, removed: &[usize]) {
        for &place in removed {
            self.nodes[place].state = State::Doubtful;
            for &need in &self.nodes[place].meets {
                self.needs[need].met_by += 1;
            }
        }
    }

    fn write(&self, nodes: &[usize], table: &mut Table, change: fn(Set, Set) -> Set) {
        for &place in nodes {
            let Entry { line, label } = self.nodes[place].entry;
            let labels = table.lines.entry(line).or_default();
            *labels = change(*labels, Set::only(label));
        }
    }
}

/// Every entry, in the order in which to try without them.
fn entries(table: &Table) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (&line, labels) in &table.lines {
        entries.extend(labels.iter().map(|label| Entry { line, label }));
    }
    entries.sort_by_key(|entry| match entry.line {
        Line::Safe(_) => 0,
        Line::Row(_) => 1,
        Line::Leaf(_) => 2,
    });
    entries
}
