//! The command line: one file per command, and the pieces that they share.

mod args;
mod batch;
mod build;
mod check;
mod claims;
mod completions;
mod copying;
mod databases;
mod describe;
mod destination;
mod effort;
mod eval;
mod export;
mod find;
mod input;
mod ledger;
mod man;
mod margin;
mod merge;
mod output;
mod pace;
mod parell;
mod play;
mod progress;
mod prove;
mod proven;
mod query;
mod screen;
mod serve;
mod shelf;
mod shortfall;
mod solve;
mod solvers;
mod stats;
mod status;
mod stop;
mod tree;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol solve                                  who wins the blog's board
  algebrol query '((2+6)?(8^_))-((0/9)+(_*3))'    who wins from here
  algebrol serve                                  explore and play in a browser
  algebrol help batch                             more on one command";

/// An exact solver for Álgebrol, the game of filling an expression tree
#[derive(Parser)]
#[command(name = "algebrol", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Query(query::Args),
    Eval(eval::Args),
    Find(find::Args),
    Margin(margin::Args),
    Copying(copying::Args),
    Build(build::Args),
    Stats(stats::Args),
    Verify(verify::Args),
    Prove(prove::Args),
    Check(check::Args),
    Batch(batch::Args),
    Merge(merge::Args),
    Export(export::Args),
    Claims(claims::Args),
    Parell(parell::Args),
    Play(play::Args),
    Serve(serve::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self) -> Result<Status, Failure> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Query(args) => query::run(args),
            Command::Eval(args) => eval::run(args),
            Command::Find(args) => find::run(args),
            Command::Margin(args) => margin::run(args),
            Command::Copying(args) => copying::run(args),
            Command::Build(args) => build::run(args),
            Command::Stats(args) => stats::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Prove(args) => prove::run(args),
            Command::Check(args) => check::run(args),
            Command::Batch(args) => batch::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Export(args) => export::run(args),
            Command::Claims(args) => claims::run(args),
            Command::Parell(args) => parell::run(args),
            Command::Play(args) => play::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Completions(args) => completions::run(args, Cli::command()),
            Command::Man(args) => man::run(args, Cli::command()),
        }
    }
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    let status = parse().and_then(|cli| cli.command.run());
    status.unwrap_or_else(Failure::report).code().into()
}

fn parse() -> Result<Cli, Failure> {
    let arguments: Vec<_> = std::env::args_os().map(shield_position).collect();
    Cli::try_parse_from(&arguments).map_err(|error| {
        let is_harmless = |argument: &OsString| {
            output::harmless(argument.display()) == argument.to_string_lossy()
        };
        // clap quotes an argument as it is, and a file's name may hold anything.
        if !error.use_stderr() || arguments.iter().all(is_harmless) {
            error.exit()
        }
        Failure::bad_input(error.to_string().trim_start_matches("error: ").trim_end())
    })
}

/// Puts a space before an argument such as `-+++^/*26810993`, so that it is not taken for a flag.
///
/// Letting clap accept leading hyphens instead would make it swallow every flag after a position.
fn shield_position(argument: OsString) -> OsString {
    let Some(text) = argument.to_str() else {
        return argument;
    };
    let Some(rest) = text.strip_prefix('-') else {
        return argument;
    };
    let name = rest.strip_prefix('-').unwrap_or(rest);
    // No flag starts with `x`, which is a way to write a product.
    match name.chars().next() {
        Some(first) if !first.is_ascii_alphabetic() || first.eq_ignore_ascii_case(&'x') => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}
