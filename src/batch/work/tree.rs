//! The jobs of Álgebrol.

use algebrol::Control;
use algebrol::game::{Board, Position, Roles, Rules};
use algebrol::solver::{Answer, Detail, SolveError, Solver};

use super::{Halt, Site, failed};
use crate::batch::job::{Job, Kind};
use crate::batch::record::{Finding, State};

/// The solver that all the boards of a rule set share, with the memory limit that it was given.
pub type Tables = Option<(Solver, Option<u64>)>;

pub struct Task<'a> {
    pub job: Job<'a>,
    pub rules: Rules,
    pub height: u32,
    pub roles: Roles,
    pub control: &'a Control,
}

impl Task<'_> {
    pub fn perform(&self, tables: &mut Tables, site: Site) -> Result<Finding, Halt> {
        let memory = self.job.limits.memory;
        tables.take_if(|(solver, given)| (*solver.rules(), *given) != (self.rules, memory));
        match self.job.kind {
            Kind::Solve => self.solve(self.shared_solver(tables), Detail::BestMove),
            Kind::Moves => self.solve(self.shared_solver(tables), Detail::Moves),
            Kind::Build => {
                // The build has the whole memory limit to itself.
                *tables = None;
                self.build(site)
            }
            Kind::Prove => self.prove(self.shared_solver(tables), site),
        }
    }

    fn new_solver(&self) -> Solver {
        self.job.limits.memory.into_iter().fold(Solver::new(self.rules), Solver::with_memory)
    }

    fn shared_solver<'t>(&self, tables: &'t mut Tables) -> &'t Solver {
        &tables.get_or_insert_with(|| (self.new_solver(), self.job.limits.memory)).0
    }

    /// Why an answer is incomplete.
    fn shortfall(&self) -> State {
        if self.control.is_stopped() { State::Timeout } else { State::Undecided }
    }

    fn solve(&self, solver: &Solver, detail: Detail) -> Result<Finding, Halt> {
        let start = Position::new(Board::empty(self.height).map_err(failed)?, self.roles);
        let Answer { verdict, best_move, moves, .. } =
            solver.solve(&start, detail, self.control)?;
        let Some(winner) = verdict.winner() else {
            let possible = verdict.possible().iter().map(ToString::to_string).collect();
            return Ok(Finding { possible, ..Finding::unknown(self.shortfall(), self.job) });
        };
        let best = match moves {
            None => best_move.map(|best| vec![best]),
            // A move that may or may not be best leaves the whole list unknown.
            Some(moves) => moves
                .iter()
                .filter(|(_, verdict)| verdict.possible().contains(&winner))
                .map(|(opening, verdict)| verdict.winner().map(|_| *opening))
                .collect(),
        };
        let mut finding = Finding::done(winner);
        match best.filter(|best| !best.is_empty()) {
            Some(best) => finding.best_moves = best.into_iter().map(Into::into).collect(),
            None => finding.status = self.shortfall(),
        }
        Ok(finding)
    }

    fn build(&self, _: Site) -> Result<Finding, Halt> {
        Err(failed("this kind of job is not built yet"))
    }

    fn prove(&self, _: &Solver, _: Site) -> Result<Finding, Halt> {
        Err(failed("this kind of job is not built yet"))
    }
}

impl From<SolveError> for Halt {
    fn from(error: SolveError) -> Halt {
        failed(error)
    }
}
