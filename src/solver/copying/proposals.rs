//! The copying strategies with one opening that no known flaw excludes, as a SAT problem.
//!
//! There is a variable for each pair of cells and for each exchange. Every cell is in exactly one
//! pair, every move of the opponent's needs an exchange, and an exchange needs its pair.

use std::collections::BTreeMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rote::{CopyingStrategy, Entry, Exchange, Flaw};
use crate::Control;
use crate::game::{Move, Position, Rules};
use crate::solver::Shortfall;

type Pair = (usize, usize);

pub struct Proposals {
    solver: BasicSolver,
    opening: Move,
    pairs: BTreeMap<Pair, Lit>,
    /// For each move of the opponent's and each cell, the replies there.
    options: BTreeMap<Entry, BTreeMap<usize, Vec<(Exchange, Lit)>>>,
    /// For an undirected exchange: that it is played in one direction or the other.
    occurs: FxHashMap<Exchange, Lit>,
    vetted: FxHashSet<Pair>,
}

impl Proposals {
    pub fn new(rules: &Rules, opening: Move, opened: &Position, control: &Control) -> Proposals {
        let (pairs, options, occurs, vetted) = Default::default();
        let mut all =
            Proposals { solver: BasicSolver::default(), opening, pairs, options, occurs, vetted };
        let control = control.clone();
        all.solver.cb_mut().set_stop(move || control.is_stopped());
        all.add_pairs(&opened.board().empty_cells().collect::<Vec<_>>());
        // The direction only matters for whether the reply is still in the supply.
        let is_directed = rules.independent_on(opened.board()).is_none();
        for attack in opened.moves(rules).into_iter().filter_map(Entry::of) {
            let mut by_cell: BTreeMap<usize, Vec<_>> = BTreeMap::new();
            for reply in
                opened.after(attack.to_move()).moves(rules).into_iter().filter_map(Entry::of)
            {
                let exchange = Exchange { attack, reply };
                by_cell
                    .entry(reply.cell)
                    .or_default()
                    .push((exchange, all.add_exchange(exchange, is_directed)));
            }
            for cell in opened.board().empty_cells().filter(|&cell| cell != attack.cell) {
                let pair = all.pairs[&(cell.min(attack.cell), cell.max(attack.cell))];
                let replies = by_cell.get(&cell).into_iter().flatten().map(|&(_, chosen)| chosen);
                all.require(replies.chain([!pair]));
            }
            all.options.insert(attack, by_cell);
        }
        all
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn require(&mut self, one_of: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut one_of.into_iter().collect());
    }

    fn add_pairs(&mut self, cells: &[usize]) {
        for (index, &low) in cells.iter().enumerate() {
            for &high in &cells[index + 1..] {
                let paired = self.variable();
                self.pairs.insert((low, high), paired);
            }
        }
        for &cell in cells {
            let own = self.pairs.iter().filter(|((low, high), _)| *low == cell || *high == cell);
            let own: Vec<Lit> = own.map(|(_, &paired)| paired).collect();
            for (index, &one) in own.iter().enumerate() {
                own[..index].iter().for_each(|&other| self.require([!one, !other]));
            }
            self.require(own);
        }
    }

    /// The variable that says that `exchange` is part of the strategy.
    fn add_exchange(&mut self, exchange: Exchange, is_directed: bool) -> Lit {
        let occurs = match self.occurs.get(&exchange.undirected()) {
            Some(&known) => known,
            None => {
                let occurs = self.variable();
                self.require([!occurs, self.pairs[&exchange.pair()]]);
                self.occurs.insert(exchange.undirected(), occurs);
                occurs
            }
        };
        if !is_directed {
            return occurs;
        }
        let chosen = self.variable();
        self.require([!chosen, occurs]);
        chosen
    }

    /// A strategy without any of the flaws so far, if there is one.
    pub fn next(&mut self) -> Result<Option<CopyingStrategy>, Shortfall> {
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::FALSE => return Ok(None),
            answer if answer == lbool::TRUE => {}
            _ => return Err(Shortfall::Time),
        }
        let exchanges = self.options.values().map(|by_cell| {
            let mut options = by_cell.values().flatten();
            options
                .find(|(_, chosen)| self.solver.value_lit(*chosen) == lbool::TRUE)
                .expect("a reply")
                .0
        });
        Ok(Some(CopyingStrategy { opening: self.opening, exchanges: exchanges.collect() }))
    }

    /// Forbids the exchanges of `strategy` that lose by themselves, and says whether there were none.
    ///
    /// A new pair is first searched for a move that has no good reply. That excludes the pair for
    /// far fewer questions than its exchanges would take one by one.
    pub fn vet(
        &mut self,
        strategy: &CopyingStrategy,
        mut loses: impl FnMut(Exchange) -> Result<bool, Shortfall>,
    ) -> Result<bool, Shortfall> {
        let mut flaws = Vec::new();
        for (low, high) in strategy.exchanges.iter().map(|exchange| exchange.pair()) {
            if !self.vetted.insert((low, high)) {
                continue;
            }
            let own = self.options.iter().filter(|(attack, _)| [low, high].contains(&attack.cell));
            'attacks: for (attack, by_cell) in own {
                for &(exchange, _) in &by_cell[&(low + high - attack.cell)] {
                    if !loses(exchange)? {
                        continue 'attacks;
                    }
                    flaws.push(exchange);
                }
                break;
            }
        }
        if flaws.is_empty() {
            for &exchange in &strategy.exchanges {
                flaws.extend(loses(exchange)?.then_some(exchange));
            }
        }
        for &exchange in &flaws {
            self.forbid(&Flaw { played: vec![exchange], unanswerable: None });
        }
        Ok(flaws.is_empty())
    }

    pub fn forbid(&mut self, flaw: &Flaw) {
        let mut parts: Vec<Lit> =
            flaw.played.iter().map(|one| self.occurs[&one.undirected()]).collect();
        if let Some(last) = flaw.unanswerable {
            let options = &self.options[&last.attack][&last.reply.cell];
            parts.extend(options.iter().filter(|(one, _)| *one == last).map(|&(_, chosen)| chosen));
        }
        self.require(parts.into_iter().map(|part| !part));
    }
}
