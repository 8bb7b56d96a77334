//! The `algebrol` command.

mod allocator;
mod batch;
mod claims;
mod cli;
mod export;
mod game;
mod input;
mod keeper;
mod threads;
mod web;

fn main() -> std::process::ExitCode {
    allocator::adapt_to_limits();
    threads::explain_refusals();
    cli::main()
}
