//! The jobs of Álgebrol.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use algebrol::Control;
use algebrol::container::Cause;
use algebrol::database::{Build, BuildError, Count, Database, Ledger};
use algebrol::game::{Position, Roles, Rules};
use algebrol::proof::ProveError;
use algebrol::solver::{
    self, Answer, Copying, Detail, Existence, Shortfall, SolveError, Solver, Verdict,
};

use super::kept;
use super::site::{Halt, Site, clear, failed};
use crate::allocator;
use crate::batch::files::database_fits;
use crate::batch::job::{Job, Kind, mover};
use crate::batch::limit::Limit;
use crate::batch::record::{Finding, Layer, State};

/// What the jobs of one rule set share.
#[derive(Default)]
pub struct Tables {
    /// With the memory limit that it was given.
    solver: Option<(Solver, Option<u64>)>,
    /// The database that the latest job built or checked.
    database: Option<PathBuf>,
    census: Option<Census>,
}

/// The counts that the jobs for the roles of one board share.
struct Census {
    rules: Rules,
    height: u32,
    rows: Vec<Count>,
}

impl Tables {
    /// Makes room. What the allocator kept would count against the system's limits.
    fn drop_solver(&mut self) {
        if self.solver.take().is_some() {
            allocator::give_back();
        }
    }
}

fn unfinished(shortfall: Option<Shortfall>) -> State {
    match shortfall {
        Some(Shortfall::Time) => State::Timeout,
        Some(Shortfall::Memory) => State::OutOfMemory,
        _ => State::Undecided,
    }
}

pub struct Task<'a> {
    pub job: Job<'a>,
    pub rules: Rules,
    pub height: u32,
    pub roles: Roles,
    pub ledger: Option<&'a Arc<Ledger>>,
    pub control: &'a Control,
}

impl Task<'_> {
    pub fn perform(&self, tables: &mut Tables, site: Site) -> Result<Finding, Halt> {
        match self.job.kind {
            Kind::Winner => self.search(tables, site, |solver| self.solve(solver, Detail::Winner)),
            Kind::Solve => self.search(tables, site, |solver| self.solve(solver, Detail::BestMove)),
            Kind::Moves => self.search(tables, site, |solver| self.solve(solver, Detail::Moves)),
            Kind::Copying => self.search(tables, site, |solver| self.copying(solver)),
            Kind::Margin => self.search(tables, site, |solver| self.margin(solver)),
            Kind::Build => self.build(tables, site),
            Kind::Prove => self.prove(tables, site),
            Kind::Census => self.census(tables, site),
        }
    }

    fn search(
        &self,
        tables: &mut Tables,
        site: Site,
        ask: impl FnOnce(&Solver) -> Result<Finding, Halt>,
    ) -> Result<Finding, Halt> {
        let solver = self.solver(tables)?;
        match self.ledger.zip(site.folder.ledger_of(self.job)) {
            Some((ledger, path)) => kept::carry_on(self.job, ledger, &path, || ask(solver)),
            None => ask(solver),
        }
    }

    fn new_solver(&self, memory: Option<u64>) -> Solver {
        match memory {
            Some(bytes) => Solver::new(self.rules).with_memory(bytes),
            None => Solver::new(self.rules),
        }
    }

    /// The previous job's solver if it will do, and otherwise a new one in its place.
    fn solver<'t>(&self, tables: &'t mut Tables) -> Result<&'t Solver, Halt> {
        let memory = self.job.limits.memory;
        let will_do =
            |(solver, given): &(Solver, _)| (*solver.rules(), *given) == (self.rules, memory);
        if !tables.solver.as_ref().is_some_and(will_do) {
            tables.drop_solver();
        }
        let mut solver = match tables.solver.take() {
            Some((solver, _)) => solver,
            None => self.new_solver(memory),
        };
        // Each job has its own, so that no answer depends on the shard or the jobs before it.
        if let Some(ledger) = self.ledger {
            solver = solver.with_ledger(Arc::clone(ledger)).map_err(failed)?;
        }
        Ok(&tables.solver.insert((solver, memory)).0)
    }

    fn start(&self) -> Position {
        self.job.position().expect("a job of Álgebrol")
    }

    fn solve(&self, solver: &Solver, detail: Detail) -> Result<Finding, Halt> {
        let Answer { position, verdict, best_move, moves, shortfall, .. } =
            solver.solve(&self.start(), detail, self.control)?;
        let unfinished = unfinished(shortfall);
        let Some(winner) = verdict.winner() else {
            return Ok(self.finding(verdict, unfinished));
        };
        if detail == Detail::Winner || position.board().is_full() {
            return Ok(Finding::done(winner));
        }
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
            None => finding.status = unfinished,
        }
        Ok(finding)
    }

    fn finding(&self, verdict: Verdict, status: State) -> Finding {
        let possible = verdict.possible().iter().map(ToString::to_string).collect();
        match verdict.winner() {
            Some(winner) => Finding { status, ..Finding::done(winner) },
            None => Finding { possible, ..Finding::unknown(status, self.job) },
        }
    }

    fn copying(&self, solver: &Solver) -> Result<Finding, Halt> {
        let start = self.start();
        let first = mover(&start).expect("the plan has fixed roles");
        let Copying { verdict, existence, .. } =
            solver.copying(start.board(), first, self.control)?;
        let best_moves = match &existence {
            Existence::Unknown(why) => return Ok(self.finding(verdict, unfinished(Some(*why)))),
            // With more time the game may turn out to be lost, which is another finding.
            _ if verdict.winner().is_none() => {
                let shortfall = self.control.is_stopped().then_some(Shortfall::Time);
                return Ok(self.finding(verdict, unfinished(shortfall)));
            }
            Existence::Found(strategy) => vec![strategy.opening().into()],
            Existence::Impossible | Existence::Lost => Vec::new(),
        };
        let copying = Some(existence.name().to_owned());
        Ok(Finding { copying, best_moves, ..self.finding(verdict, State::Done) })
    }

    fn margin(&self, solver: &Solver) -> Result<Finding, Halt> {
        let finding = self.solve(solver, Detail::Winner)?;
        if finding.status != State::Done {
            return Ok(finding);
        }
        let margin = solver.margin(&self.start(), self.control)?;
        let status = margin.shortfall().map_or(State::Done, |why| unfinished(Some(why)));
        let [floor, ceiling] = [&margin.floor, &margin.ceiling].map(|limit| Some(Limit::of(limit)));
        Ok(Finding { status, floor, ceiling, ..finding })
    }

    /// The jobs for the roles of one board share a database, which the first of them builds.
    fn build(&self, tables: &mut Tables, site: Site) -> Result<Finding, Halt> {
        // The build has the whole memory limit to itself.
        tables.drop_solver();
        let (memory, is_fixed) = (self.job.limits.memory, !site.plan.has_open_twin(self.job));
        let stem = format!("height{}{}", self.height, if is_fixed { "-fixed" } else { "" });
        let (name, path) = site.file(self.job, &stem, "agdb")?;
        if tables.database.as_ref() != Some(&path) && !self.holds_database(&path, is_fixed)? {
            clear(&path)?;
            self.new_build(is_fixed).run(&path, self.control)?;
        }
        tables.database = Some(path.clone());
        let database = Arc::new(Database::open(&path).map_err(failed)?);
        let solver = self.new_solver(memory).with_database(database).map_err(failed)?;
        Ok(Finding { file: Some(name), ..self.solve(&solver, Detail::BestMove)? })
    }

    fn new_build(&self, is_fixed: bool) -> Build {
        let build = Build::new(self.rules, self.height).fixed_roles_only(is_fixed);
        self.job.limits.memory.map_or(build, |bytes| build.with_memory(bytes))
    }

    /// Each board counts once, with the mover that the roles give it.
    fn census(&self, tables: &mut Tables, site: Site) -> Result<Finding, Halt> {
        let (rules, height) = (self.rules, self.height);
        let census = match tables.census.take() {
            Some(held) if (held.rules, held.height) == (rules, height) => held,
            _ => {
                tables.drop_solver();
                let build = self.new_build(!site.plan.has_open_twin(self.job));
                Census { rules, height, rows: build.census(self.control)? }
            }
        };
        let mut layers: BTreeMap<u64, BTreeMap<String, u64>> = BTreeMap::new();
        for row in &tables.census.insert(census).rows {
            for (winner, boards) in row.winners(self.roles, None).into_iter().flatten() {
                let layer = layers.entry(row.empty() as u64).or_default();
                *layer.entry(winner.to_string()).or_default() += boards;
            }
        }
        let empty_board = layers.values().next_back().into_iter().flatten();
        let (winner, _) = empty_board.max_by_key(|(_, boards)| **boards).expect("it is counted");
        let finding = Finding::done(winner);
        let census = layers.into_iter().map(|(empty, boards)| Layer { empty, boards }).collect();
        Ok(Finding { census, ..finding })
    }

    /// Whether an earlier run has left a database at `path` that passes a deep check.
    fn holds_database(&self, path: &Path, is_fixed: bool) -> Result<bool, Halt> {
        let roles = if is_fixed { self.roles } else { Roles::Open };
        match database_fits(path, &self.rules, self.height, roles, true, self.control) {
            // A file that the system will not read just now may well be sound.
            Err(BuildError::File(error))
                if path.exists() && matches!(error.cause(), Cause::Unreadable(_)) =>
            {
                Err(failed(error))
            }
            Err(BuildError::File(_)) => Ok(false),
            fits => Ok(fits?),
        }
    }

    fn prove(&self, tables: &mut Tables, site: Site) -> Result<Finding, Halt> {
        let (name, path) =
            site.file(self.job, &format!("height{}-{}", self.height, self.roles), "cert")?;
        // The proof has the whole memory limit to itself.
        tables.drop_solver();
        let memory = self.job.limits.memory;
        let certificate = solver::prove(&self.rules, self.height, self.roles, memory, self.control);
        let certificate = certificate.map_err(|error| {
            let status = match error {
                ProveError::Memory(_) | ProveError::Shortage(_) => State::OutOfMemory,
                ProveError::Rejected(_) | ProveError::Oracle(_) => State::Failed,
                _ if self.control.is_stopped() => State::Timeout,
                _ => State::Undecided,
            };
            Halt(status, error.to_string())
        })?;
        clear(&path)?;
        certificate
            .save(&path)
            .map_err(|error| failed(format_args!("{}: {error}", path.display())))?;
        let (proof, start) = (certificate.proof(), self.start());
        // A certificate has no move for a player who loses, to whom all moves are alike.
        let best = proof.best_move(&start).or_else(|| start.moves(&self.rules).first().copied());
        let best_moves = best.into_iter().map(Into::into).collect();
        Ok(Finding { best_moves, file: Some(name), ..Finding::done(proof.winner()) })
    }
}

impl From<SolveError> for Halt {
    fn from(error: SolveError) -> Halt {
        match error {
            SolveError::Memory(_) => Halt(State::OutOfMemory, error.to_string()),
            _ => failed(error),
        }
    }
}

impl From<BuildError> for Halt {
    fn from(error: BuildError) -> Halt {
        let status = match error {
            BuildError::Memory { .. } | BuildError::Allocation { .. } => State::OutOfMemory,
            BuildError::Stopped { .. } => State::Timeout,
            _ => State::Failed,
        };
        Halt(status, error.to_string())
    }
}
