//! The `algebrol` command.

mod batch;
mod claims;
mod cli;
mod game;
mod input;
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
