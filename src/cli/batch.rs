//! `algebrol batch`.

use super::status::{Failure, Status};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::bad_input("this command is not built yet"))
}
