//! The front door: picks a database, a search or a proof for each question.

mod answer;
mod certified;
mod copying;
mod discovered;
mod engine;
mod error;
mod margin;
mod method;
mod opponent;
mod play;
mod promise;
mod prove;
mod quest;
mod request;
mod searches;
mod short;
mod tall;
mod verdict;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::Control;
use crate::database::{Contradiction, Database, Ledger, MAX_DATABASE_HEIGHT};
use crate::distance::Tracks;
use crate::game::{Board, Bounds, Independent, Position, Rules};
use crate::proof::{Certificate, Proof};
pub use crate::short::is_tabled;
use crate::short::search::{MAX_SEARCH_HEIGHT, Search};
use crate::strategy::Strategies;
use crate::supply;
use crate::support::container::{Cause, FileError};
use crate::support::memory;
use crate::tall::{Library, Stakes};
pub use answer::{Answer, Detail, Distance, Shortfall, Source};
use certified::Certified;
pub use copying::{Copying, CopyingStrategy, Existence};
use engine::Engine;
pub use error::{OtherRules, SolveError};
pub use margin::{Limit, Margin, Value};
use method::Method;
pub use opponent::{Basis, Choice, Opponent, SOLVED_HEIGHT};
pub use prove::prove;
pub use request::Request;
use searches::Searches;
use short::Short;
use tall::Tall;
pub use verdict::Verdict;

/// Enough for the hardest searches of height 3 not to evict much.
const SHORT_MEMORY: u64 = 128 << 20;
/// Enough for about a minute of search on a tall board.
const TALL_MEMORY: u64 = 4 << 30;
/// A whole game at height 5.
const MAX_LINE: usize = 64;
/// Above this, the positions after all the moves of one board would fill a ledger.
const MAX_KEPT_MOVES_HEIGHT: u32 = 6;

/// Solves positions under one rule set.
///
/// Tables are built when they are first needed and are kept, so use one solver for many
/// positions. Any number of threads may share it, and it works in the current rayon pool.
pub struct Solver {
    rules: Rules,
    /// `None` leaves each search its default.
    memory: Option<u64>,
    searches: Searches,
    /// For distances, by height.
    tracks: [Tracks; MAX_SEARCH_HEIGHT as usize + 1],
    library: OnceLock<Library>,
    supply_library: OnceLock<supply::Library>,
    strategies: Strategies,
    proof: Option<Proof>,
    /// By height.
    databases: [Option<Arc<Database>>; MAX_DATABASE_HEIGHT as usize + 1],
    ledger: Option<Arc<Ledger>>,
}

impl Solver {
    /// A solver for `rules`.
    pub fn new(rules: Rules) -> Solver {
        Solver {
            rules,
            memory: None,
            library: OnceLock::new(),
            supply_library: OnceLock::new(),
            searches: Default::default(),
            tracks: Default::default(),
            strategies: Strategies::new(rules),
            proof: None,
            databases: Default::default(),
            ledger: None,
        }
    }

    /// Caps the tables of searched positions at `bytes`, in place of 128 MiB up to height 3 and
    /// 4 GiB above. Where the system allows less, they are smaller.
    ///
    /// Up to height 3 any size gives the same answers, and the fixed tables take about 120 MiB more.
    /// Above, too little leaves a winner unknown.
    pub fn with_memory(mut self, bytes: u64) -> Solver {
        self.memory = Some(bytes);
        self
    }

    /// Answers from `proof` first, with its own moves, wherever its strategy covers a position.
    ///
    /// # Errors
    /// If it was made for other rules.
    pub fn with_proof(mut self, proof: Proof) -> Result<Solver, OtherRules> {
        self.check_rules(proof.rules())?;
        self.proof = Some(proof);
        Ok(self)
    }

    /// Looks positions up in `database` before it searches. It may have one for each height.
    ///
    /// # Errors
    /// If it was made for other rules.
    pub fn with_database(mut self, database: Arc<Database>) -> Result<Solver, OtherRules> {
        self.check_rules(database.rules())?;
        let height = database.height() as usize;
        self.databases[height] = Some(database);
        Ok(self)
    }

    /// Starts from what `ledger` holds about games that are not [tabled](is_tabled), and records
    /// there what it proves. Earlier questions may then help later ones.
    ///
    /// # Errors
    /// If it was made for other rules.
    pub fn with_ledger(mut self, ledger: Arc<Ledger>) -> Result<Solver, OtherRules> {
        self.check_rules(ledger.rules())?;
        self.ledger = Some(ledger);
        self.forget_tall_table();
        Ok(self)
    }

    fn forget_tall_table(&self) {
        if let Some(library) = self.library.get() {
            library.forget_table();
        }
    }

    fn check_rules(&self, stored: &Rules) -> Result<(), OtherRules> {
        if *stored == self.rules {
            Ok(())
        } else {
            Err(OtherRules { stored: *stored, asked: self.rules })
        }
    }

    /// For the benchmarks: searches height 3 with the map taking states from `empties` up.
    #[doc(hidden)]
    pub fn with_map_from(mut self, empties: u8) -> Solver {
        let Ok(rules) = self.rules.plain() else { return self };
        let search = Search::new(&rules, MAX_SEARCH_HEIGHT, self.short_memory());
        self.searches.set_tallest(search.with_map_from(empties));
        self
    }

    /// The rules that it solves under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Builds the tables for all boards of `height` now, so that no question spends its time on
    /// them. Without this, the first few questions build only the part that they need.
    ///
    /// If `control` stops, this returns at once, and the tables are finished in the background.
    ///
    /// # Errors
    /// If they do not fit in the memory that the system allows.
    pub fn prepare(&self, height: u32, control: &Control) -> Result<(), SolveError> {
        let plain = Board::empty(height).ok().and_then(|board| self.rules.plain_on(&board));
        let Some(rules) = plain else { return Ok(()) };
        Ok(self.searches.prepare(rules, height, self.short_memory(), control)?)
    }

    /// Finds out as much as `detail` asks for, or as can be proven before `control` stops.
    ///
    /// Up to height 3 the winner is always found, given time. Apart from its node count and time,
    /// a finished answer does not depend on threads or memory, nor, without a ledger, on earlier
    /// questions. The first questions build only the tables that they need, so call
    /// [`Solver::prepare`] before questions with a short time limit.
    ///
    /// Where the game is not [tabled](is_tabled) and there is a time limit, the threads and earlier
    /// questions may change which of several best moves is given.
    ///
    /// # Errors
    /// If the board breaks the rules, a database is damaged, or the fixed tables do
    /// not fit in memory. A stop is no error.
    pub fn solve(
        &self,
        position: &Position,
        detail: Detail,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        self.answer(position, detail.into(), control)
    }

    /// As [`Solver::solve`], with whatever else `request` asks for.
    ///
    /// # Errors
    /// As [`Solver::solve`].
    pub fn answer(
        &self,
        position: &Position,
        request: Request,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        self.check_board(position.board())?;
        // A search that ends in an error may have taken a false entry on trust.
        self.find_answer(position, request, control).inspect_err(|_| self.forget_tall_table())
    }

    fn find_answer(
        &self,
        position: &Position,
        request: Request,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        let started = Instant::now();
        let own = &control.child(None);
        let height = position.board().height();
        let is_short = is_tabled(position.board(), &self.rules) && self.searches.covers(height);
        let usual: &dyn Method = match is_short {
            true => &Short::new(self, own, control),
            false => &Tall::new(self, position, own),
        };
        let discovered = discovered::certificate(self, position, own);
        let method = match self.proof.as_ref().or(discovered.as_ref().map(Certificate::proof)) {
            Some(proof) => &Certified { solver: self, proof, otherwise: usual },
            None => usual,
        };
        let mut answer = self.ask(method, position, request.detail, own)?;
        self.enrich(&mut answer, request, method, own)?;
        answer.nodes = own.progress().nodes;
        answer.time = started.elapsed();
        Ok(answer)
    }

    /// The search on classes that serves `board`, if there is one and it is [prepared](Solver::prepare).
    pub(crate) fn search_of(&self, board: &Board) -> Option<&Search> {
        self.searches.ready(board.height()).filter(|_| is_tabled(board, &self.rules))
    }

    fn short_memory(&self) -> u64 {
        self.memory.unwrap_or(SHORT_MEMORY)
    }

    fn tall_memory(&self) -> u64 {
        // The rest of the process needs room too, and a table briefly has two copies as it grows.
        let possible = memory::available().map_or(u64::MAX, |bytes| bytes / 2);
        self.memory.unwrap_or(TALL_MEMORY).min(possible)
    }

    fn library(&self, rules: Independent) -> &Library {
        self.library.get_or_init(|| Library::new(rules, self.tall_memory()))
    }

    fn supply_library(&self) -> &supply::Library {
        self.supply_library.get_or_init(|| supply::Library::new(self.rules, self.tall_memory()))
    }

    /// The search that serves `board`, at other stakes than those of the rules.
    fn engine(&self, board: &Board, stakes: Stakes) -> Engine<'_> {
        match engine::tall_rules(&self.rules, board) {
            Some(rules) => Engine::Tall(Box::new(self.library(rules).for_stakes(&stakes))),
            None => Engine::Supply(self.supply_library(), Box::new(stakes)),
        }
    }

    pub(crate) fn check_board(&self, board: &Board) -> Result<(), SolveError> {
        match self.rules.first_breach(board) {
            Some((cell, symbol)) => Err(SolveError::Excluded(symbol, cell)),
            None => Ok(self.rules.check_supply(board)?),
        }
    }

    pub(crate) fn database(&self, height: u32) -> Option<&Database> {
        self.databases.get(height as usize)?.as_deref()
    }

    /// What the ledger, if there is one, holds for the mover.
    fn kept(&self, position: &Position) -> Bounds {
        self.ledger.as_ref().map_or(Bounds::ANY, |ledger| ledger.bounds(position))
    }

    /// Records in the ledger, if there is one, what is proven for the mover.
    fn keep(&self, position: &Position, bounds: Bounds) -> Result<(), SolveError> {
        if let Some(ledger) = &self.ledger {
            ledger.record(position, bounds)?;
        }
        Ok(())
    }

    /// What two findings about `position` show together, where one may come from a file.
    fn both(&self, position: &Position, one: Bounds, other: Bounds) -> Result<Bounds, SolveError> {
        one.checked_and(other).ok_or_else(|| self.contradiction(position))
    }

    /// A certificate has passed the checker, so only a database is taken on trust.
    fn contradiction(&self, position: &Position) -> SolveError {
        let board = position.board();
        if !is_tabled(board, &self.rules) && self.ledger.is_some() {
            return Contradiction::at(position).into();
        }
        let Some(database) = self.database(board.height()) else {
            return SolveError::Contradiction(board.to_string());
        };
        let fault = format!("what it says of `{board}`, or of a move from there, is wrong");
        FileError::new(database.path(), Cause::Damaged(fault)).into()
    }

    fn ask(
        &self,
        method: &dyn Method,
        position: &Position,
        detail: Detail,
        control: &Control,
    ) -> Result<Answer, SolveError> {
        let finding = method.judge(position)?;
        let mut bounds = finding.bounds;
        let wanted = match detail {
            Detail::Winner => 0,
            Detail::BestMove => 1,
            Detail::Line | Detail::Moves => MAX_LINE,
        };
        let mut line = method.line(&self.rules, position, bounds, wanted)?;
        let mut moves = None;
        if detail == Detail::Moves {
            let mut judged = method.moves(position)?;
            // No move is better than the position.
            for (_, own) in &mut judged {
                *own = self.both(position, *own, Bounds::at_most(bounds.best()))?;
            }
            judged.sort_by_key(|&(_, bounds)| Reverse((bounds.worst(), bounds.best())));
            // The moves may prove more than the position did by itself.
            let through_moves = judged.iter().map(|&(_, bounds)| bounds).reduce(Bounds::or);
            bounds = self.both(position, bounds, through_moves.unwrap_or(Bounds::ANY))?;
            if line.is_empty() {
                let best = judged.first().filter(|best| Some(best.1.worst()) == bounds.value());
                line.extend(best.map(|&(choice, _)| choice));
            }
            let verdict = |(choice, bounds)| (choice, Verdict::new(position.turn(), bounds));
            moves = Some(judged.into_iter().map(verdict).collect::<Vec<_>>());
        }
        self.keep(position, bounds)?;
        if self.ledger.is_some() && position.board().height() <= MAX_KEPT_MOVES_HEIGHT {
            let listed =
                moves.iter().flatten().map(|&(choice, verdict)| (choice, verdict.bounds()));
            for (choice, own) in listed.chain(line.first().map(|&best| (best, bounds))) {
                self.keep(&position.after(choice), own.reversed())?;
            }
        }
        let mut answer = Answer {
            position: position.clone(),
            rules: self.rules,
            verdict: Verdict::new(position.turn(), bounds),
            best_move: line.first().copied(),
            line,
            best_play: None,
            distance: None,
            moves,
            source: finding.source,
            theorems: finding.theorems,
            shortfall: None,
            nodes: 0,
            time: Default::default(),
        };
        let lacks_move = wanted > 0 && answer.best_move.is_none() && !position.board().is_full();
        if lacks_move || !answer.is_decided() {
            let usual = if control.is_stopped() { Shortfall::Time } else { Shortfall::Effort };
            answer.shortfall = finding.shortfall.or(method.shortfall()).or(Some(usual));
        }
        Ok(answer)
    }
}
