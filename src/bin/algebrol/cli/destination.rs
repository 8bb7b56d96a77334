//! The folder that `--out` writes a file to.

use std::fs;
use std::path::{Path, PathBuf};

use algebrol::container::remove_abandoned_drafts;

use super::status::Failure;

/// A folder that exists while this lives. If it had to be made and stays empty, it is removed again.
pub struct Destination {
    /// The innermost first.
    made: Vec<PathBuf>,
}

impl Destination {
    /// Makes the folder of `file`, and clears it of what a killed command was writing.
    pub fn prepare(file: &Path) -> Result<Destination, Failure> {
        let folder = Path::new(".").join(file.parent().unwrap_or(file));
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let destination = Destination { made: missing.map(Path::to_owned).collect() };
        fs::create_dir_all(&folder).map_err(|error| {
            Failure::bad_input(format!("cannot write {}: its folder: {error}", file.display()))
        })?;
        remove_abandoned_drafts(&folder);
        Ok(destination)
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        for folder in &self.made {
            // This fails, as it should, for a folder that holds anything.
            let _ = fs::remove_dir(folder);
        }
    }
}
