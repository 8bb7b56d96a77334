//! Flags that several commands share.

use std::time::Duration;

use algebrol::Control;
use algebrol::game::{Board, Rules, Switch};
use algebrol::solver::Solver;
use clap::Args;

use super::output;
use super::status::{Failure, Status};
use super::stop;
use crate::input::values::{
    Numbers, parse_heights, parse_shape, parse_size, parse_time, repeated_member,
};

/// More threads than this is a typing mistake on any machine.
const MAX_THREADS: i64 = 1024;

/// The rule switches.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Digits that a leaf may hold, such as 1-9 or 0,1,5 [default: 0-9]
    #[arg(long, value_name = "SET")]
    digits: Option<String>,
    /// Operators that an inner cell may hold [default: +-*/^]
    #[arg(long, value_name = "SET")]
    ops: Option<String>,
    /// Operators that the root may hold [default: as --ops]
    #[arg(long, value_name = "SET")]
    root_ops: Option<String>,
    /// What 0^0 is: undefined (default) or one
    #[arg(long, value_name = "READING")]
    zero_pow_zero: Option<String>,
    /// Exponents that a negative base accepts: integer (default) or odd-roots
    #[arg(long, value_name = "READING")]
    negative_base: Option<String>,
    /// Who gets a result of zero, or equal to the target: draw (default), positive or negative
    #[arg(long, value_name = "AWARD")]
    on_zero: Option<String>,
    /// Who gets an undefined result: draw (default), positive or negative
    #[arg(long, value_name = "AWARD")]
    on_undefined: Option<String>,
    /// Positive wins above this integer or fraction, and Negative below [default: 0]
    #[arg(long, value_name = "T")]
    target: Option<String>,
    /// The most times that a symbol may stand on the board, such as digits=1,ops=2 or 0=1
    #[arg(long, value_name = "SPEC")]
    supply: Option<String>,
}

impl RuleArgs {
    /// The rule set that the flags describe.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let given = [
            (Switch::Digits, &self.digits),
            (Switch::Ops, &self.ops),
            (Switch::RootOps, &self.root_ops),
            (Switch::ZeroPowZero, &self.zero_pow_zero),
            (Switch::NegativeBase, &self.negative_base),
            (Switch::OnZero, &self.on_zero),
            (Switch::OnUndefined, &self.on_undefined),
            (Switch::Target, &self.target),
            (Switch::Supply, &self.supply),
        ];
        for (switch, value) in given {
            if let Some(remark) = value.as_deref().and_then(|text| repeated_member(switch, text)) {
                output::note(format_args!("note: {remark}"));
            }
        }
        given.into_iter().try_fold(Rules::default(), |rules, (switch, value)| match value {
            None => Ok(rules),
            Some(value) => rules
                .with(switch, value)
                .map_err(|error| Failure::bad_input(format!("--{switch}: {error}"))),
        })
    }

    /// The same, for a `command` that only serves the rules which have databases and certificates.
    pub fn plain_rules(&self, command: &str) -> Result<Rules, Failure> {
        let rules = self.rules()?;
        match rules.needs_search() {
            None => Ok(rules),
            Some(switch) => Err(Failure::bad_input(format!(
                "`{command}` cannot serve --{switch}; `solve` and `query` search such games"
            ))),
        }
    }
}

/// Empty boards.
#[derive(Args, Clone, Debug)]
pub struct BoardArgs {
    /// Levels below the root; the blog's board has 3. A range such as 1-3 takes each in turn
    #[arg(long, value_name = "H", default_value = "3", value_parser = parse_heights)]
    height: Numbers,
    /// Any binary tree in place of --height, with empty cells, such as '(_?_)?_'. It may be repeated
    #[arg(long, value_name = "TREE", value_parser = parse_shape, conflicts_with = "height")]
    shape: Vec<Board>,
}

impl BoardArgs {
    /// The boards that the flags describe, if the supply of `rules` can fill them all.
    pub fn boards(&self, rules: &Rules) -> Result<Vec<Board>, Failure> {
        let complete = self.height.iter().map(|height| Board::empty(height as u32));
        let boards = match self.shape.is_empty() {
            true => complete.collect::<Result<_, _>>().map_err(Failure::bad_input)?,
            false => self.shape.clone(),
        };
        boards
            .iter()
            .try_for_each(|board| rules.check_supply(board))
            .map_err(Failure::bad_input)?;
        Ok(boards)
    }
}

/// The resources that a command may use.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Worker threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Memory for the tables that grow with the work, such as 512M or 8G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
    /// Stop after this long, such as 90, 1.5s, 200ms or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
}

impl LimitArgs {
    /// Starts the worker threads and gives a control that the time limit and signals stop.
    pub fn start(&self) -> Result<Control, Failure> {
        self.start_threads()?;
        stop::listen(Status::Unknown.code())
            .map_err(|error| Failure::failed(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(stop::COMMAND.child(self.time_limit))
    }

    /// A solver that keeps to `--memory`.
    pub fn solver(&self, rules: Rules) -> Solver {
        match self.memory {
            Some(bytes) => Solver::new(rules).with_memory(bytes),
            None => Solver::new(rules),
        }
    }

    /// Starts the worker threads only, for a command that Ctrl-C should simply end.
    pub fn start_threads(&self) -> Result<(), Failure> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .map_err(|error| Failure::failed(format!("cannot start the threads: {error}")))
    }
}
