//! Bringing in the batches that ran elsewhere.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use algebrol::container::Aside;
use algebrol::database::Ledger;

use super::error::{At, FolderError};
use super::files::digest;
use super::folder::{FILES, Folder, JOURNALS, LEDGERS};
use super::plan::Plan;
use super::register::Register;

/// Copies into `folder` the journals of `others`, and the files that it lacks or holds damaged.
/// Two ledgers of one job are combined.
///
/// Gives a remark on each file that was replaced or left out.
pub fn import(plan: &Plan, folder: &Folder, others: &[Folder]) -> Result<Vec<String>, FolderError> {
    let mut remarks = Vec::new();
    for other in others {
        for file in other.list(FILES)? {
            let own = folder.path(FILES).join(file.file_name().unwrap_or_default());
            if !own.exists() {
                fs::create_dir_all(folder.path(FILES)).at(&folder.path(FILES))?;
                copy(&file, &own)?;
            }
        }
        for theirs in other.list(LEDGERS)? {
            let own = folder.path(LEDGERS).join(theirs.file_name().unwrap_or_default());
            fs::create_dir_all(folder.path(LEDGERS)).at(&folder.path(LEDGERS))?;
            remarks.extend(import_ledger(&theirs, &own)?);
        }
        // Named by content, so that equal names do not clash and a second import adds nothing.
        for journal in other.journals()? {
            let content = digest(&journal).at(&journal)?;
            let own = folder.path(JOURNALS).join(format!("merged-{content}.jsonl"));
            if !digest(&own).is_ok_and(|held| held == content) {
                copy(&journal, &own)?;
            }
        }
    }
    if others.is_empty() {
        return Ok(remarks);
    }
    let mut register = Register::read(plan, folder)?;
    for job in plan.jobs() {
        let Some(record) = register.unproven_record(job)? else { continue };
        // Several jobs may share the file.
        if let Some(name) = &record.finding.file
            && folder.check(job, &record).is_err()
            && let Some(good) = others.iter().find(|other| other.check(job, &record).is_ok())
        {
            copy(&good.path(name), &folder.path(name))?;
            remarks.push(replaced(&folder.path(name)));
        }
    }
    Ok(remarks)
}

/// Adds one ledger to another. Only a damaged one is written over.
fn import_ledger(theirs: &Path, own: &Path) -> Result<Option<String>, FolderError> {
    let ledger = match Ledger::open(theirs) {
        Ok(ledger) => ledger,
        Err(error) => return Ok(Some(format!("Left out: {error}"))),
    };
    Ok(ledger.save_over_damage(own)?.then(|| replaced(own)))
}

fn replaced(path: &Path) -> String {
    format!("Replaced {} with a sound copy.", path.display())
}

fn copy(source: &Path, destination: &Path) -> Result<(), FolderError> {
    let mut original = File::open(source).at(source)?;
    let mut copy = Aside::create(destination).at(destination)?;
    io::copy(&mut original, &mut copy).and_then(|_| copy.commit()).at(destination)
}
