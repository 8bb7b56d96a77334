//! `algebrol parell`: the commands of the second game.

mod args;
mod file;
mod period;
mod play;
mod solve;
mod svg;
mod table;
mod tree;
mod words;

pub use file::{stats, verify};

use super::status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol parell solve --counters 27 --takes 1-4
  algebrol parell table --takes 1-3 --rows four
  algebrol parell tree --counters 9 --takes 1-3 --strategy
  algebrol parell play";

/// Solve, draw and play Parell guanya ("even wins")
///
/// Two players take counters from a pile in turn and keep them. When the pile is empty, whoever
/// holds an even number wins.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Period(period::Args),
    Table(table::Args),
    Tree(tree::Args),
    Play(play::Args),
    Build(file::Args),
}

pub fn run(args: Args) -> Result<Status, Failure> {
    match args.command {
        Command::Solve(args) => solve::run(args),
        Command::Period(args) => period::run(args),
        Command::Table(args) => table::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Play(args) => play::run(args),
        Command::Build(args) => file::build(args),
    }
}
