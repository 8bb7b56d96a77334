//! Boards that have no tables: by ledger or theorem where one has the answer, and else by search.

use std::cell::{Cell, RefCell};

use super::engine::{self, Inquiry};
use super::method::{Finding, Method};
use super::{Shortfall, SolveError, Solver, Source};
use crate::Control;
use crate::game::{Bounds, Move, Outcome, Position};
use crate::tall::{Effort, Reached, Stakes};

/// Up to this height, what the theorems say of each move is worth the time to pass to the search.
const CUT_OFF_HEIGHT: u32 = 6;

/// The steps for comparing a ledger's entry with its moves, before it is taken on trust for them.
const GLANCE_STEPS: u64 = 2_000;

/// It serves one question, whose parts share one table.
pub struct Tall<'a> {
    solver: &'a Solver,
    /// For each part of the question, where there is no time limit.
    steps: u64,
    control: &'a Control,
    asked: &'a Position,
    /// Begun on first use.
    inquiry: RefCell<Option<Inquiry<'a>>>,
    /// What is proven of the position that was asked about.
    judged: Cell<Bounds>,
    /// The steps that are left for the line of best play, after its first move.
    line_steps: Cell<u64>,
    shortfall: Cell<Option<Shortfall>>,
}

impl<'a> Tall<'a> {
    pub fn new(solver: &'a Solver, asked: &'a Position, control: &'a Control) -> Tall<'a> {
        let (inquiry, shortfall) = Default::default();
        let steps = engine::fixed_steps(asked.board());
        Tall {
            solver,
            steps,
            control,
            asked,
            inquiry,
            judged: Bounds::ANY.into(),
            line_steps: steps.into(),
            shortfall,
        }
    }

    fn effort(&self) -> Effort {
        match self.control.time_left() {
            Some(_) => Effort::Unlimited,
            None => Effort::Steps(self.steps),
        }
    }

    /// An inquiry that knows what the ledger and the theorems do, and tells the ledger in turn.
    fn begin(&self) -> Inquiry<'a> {
        let (solver, asked) = (self.solver, self.asked);
        let mut inquiry = match engine::tall_rules(&solver.rules, asked.board()) {
            Some(rules) => Inquiry::tall(solver.library(rules), self.control),
            None => Inquiry::supply(
                solver.supply_library(),
                Stakes::of_rules(&solver.rules),
                self.control,
            ),
        };
        if (1..=CUT_OFF_HEIGHT).contains(&asked.board().height()) {
            for (legal, guarantee) in solver.strategies.moves(asked) {
                inquiry.learn(asked.after(legal), guarantee.bounds().reversed());
            }
        }
        if let Some(ledger) = &solver.ledger {
            for (position, bounds) in ledger.under(asked) {
                inquiry.learn(position, bounds);
            }
            inquiry.listen(|position, bounds| ledger.record(position, bounds).is_ok());
        }
        inquiry
    }

    fn inquire<T>(&self, ask: impl FnOnce(&mut Inquiry) -> Reached<T>) -> Result<T, SolveError> {
        let Reached { proven, obstacle } =
            ask(self.inquiry.borrow_mut().get_or_insert_with(|| self.begin()));
        let cause =
            |why| engine::shortfall(why).ok_or_else(|| self.solver.contradiction(self.asked));
        let shortfall = obstacle.map(cause).transpose()?;
        self.shortfall.set(shortfall.or(self.shortfall.get()));
        Ok(proven)
    }

    fn by_theorem(&self, position: &Position) -> Finding {
        if position.board().height() == 0 {
            return Finding::new(Bounds::ANY, Source::Theorem);
        }
        let guarantee = self.solver.strategies.guarantee(position);
        Finding {
            theorems: guarantee.theorems(),
            ..Finding::new(guarantee.bounds(), Source::Theorem)
        }
    }
}

impl Method for Tall<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        if let Some(database) = self.solver.database(position.board().height())
            && let Some(outcome) = database.probe(position)?
        {
            return Ok(Finding::new(Bounds::exactly(outcome), Source::Database));
        }
        let (kept, by_theorem) = (self.solver.kept(position), self.by_theorem(position));
        let known = self.solver.both(position, kept, by_theorem.bounds)?;
        self.solver.keep(position, known)?;
        let bounds = match known.value() {
            Some(_) => known,
            None => self.inquire(|inquiry| inquiry.judge(position, known, self.effort()))?,
        };
        self.solver.keep(position, bounds)?;
        self.judged.set(bounds);
        let source = match bounds {
            Bounds::ANY => Source::Search,
            _ if bounds == kept => return Ok(Finding::new(bounds, Source::Database)),
            _ if bounds == by_theorem.bounds => Source::Theorem,
            _ if bounds == known => Source::Database,
            _ => Source::Search,
        };
        Ok(Finding { bounds, source, ..by_theorem })
    }

    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError> {
        if self.by_theorem(position).bounds.worst() >= outcome {
            return Ok(self.solver.strategies.best_move(position));
        }
        let is_first = position == self.asked;
        let effort = if is_first { self.effort() } else { Effort::Steps(self.line_steps.get()) };
        let before = self.control.progress().nodes;
        let best = self.inquire(|inquiry| inquiry.best_move(position, outcome, effort))?;
        if !is_first {
            let spent = self.control.progress().nodes - before;
            self.line_steps.set(self.line_steps.get().saturating_sub(spent));
        }
        Ok(best)
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let solver = self.solver;
        let mut judged = Vec::new();
        for (legal, guarantee) in solver.strategies.moves(position) {
            let kept = match solver.ledger {
                Some(_) => solver.kept(&position.after(legal)).reversed(),
                None => Bounds::ANY,
            };
            judged.push((legal, solver.both(position, kept, guarantee.bounds())?));
        }
        if solver.kept(position) != Bounds::ANY {
            let glance = Effort::Steps(GLANCE_STEPS);
            judged = self.inquire(|inquiry| inquiry.moves(position, judged, glance))?;
        }
        // No move is better than the position.
        for (_, bounds) in &mut judged {
            *bounds = solver.both(position, *bounds, Bounds::at_most(self.judged.get().best()))?;
        }
        self.inquire(|inquiry| inquiry.moves(position, judged, self.effort()))
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall.get()
    }
}
