//! `algebrol completions`.

use clap::Command;
use clap_complete::Shell;

use super::output;
use super::status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol completions bash > ~/.local/share/bash-completion/completions/algebrol
  algebrol completions zsh > ~/.zfunc/_algebrol
  algebrol completions fish > ~/.config/fish/completions/algebrol.fish";

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut root: Command) -> Result<Status, Failure> {
    // Through a buffer, because clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "algebrol", &mut script);
    output::line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Answered)
}
