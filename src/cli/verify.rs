//! `algebrol verify`.

use super::status::{Failure, Status};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::bad_input("this command is not built yet"))
}

impl From<algebrol::container::FileError> for Failure {
    fn from(error: algebrol::container::FileError) -> Failure {
        if error.is_bad_path() { Failure::bad_input(error) } else { Failure::failed(error) }
    }
}
