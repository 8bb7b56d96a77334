//! The three reports of a batch, written in one pass over the plan, and its exports.

mod markdown;
mod paper;
mod selection;
mod sequence;
mod settings;
mod spreadsheet;
mod table;

use std::io::{self, BufWriter, Write};

use algebrol::container::Aside;

use super::error::{At, FolderError};
use super::folder::{Folder, REPORTS};
use super::plan::Plan;
use super::record::Record;
use super::register::Register;
use markdown::Markdown;
pub use paper::latex;
pub use selection::Selection;
pub use sequence::{Sequence, Term};
use spreadsheet::Spreadsheet;

/// Writes the reports from all the journals as they now stand, and gives the register that it used.
///
/// Shards take turns at this, so the last one to end leaves reports that miss nothing.
pub fn publish(plan: &Plan, folder: &Folder) -> Result<Register, FolderError> {
    let _turn = folder.lock_reports()?;
    folder.sweep();
    let mut register = Register::read(plan, folder)?;
    let [csv_path, lines_path, markdown_path] = REPORTS.map(|name| folder.path(name));
    let [csv, lines, markdown] = REPORTS.map(|name| folder.draft(name));
    let mut csv = Spreadsheet::new(csv?, plan).at(&csv_path)?;
    let mut lines = lines?;
    let mut markdown = Markdown::new(markdown?, plan).at(&markdown_path)?;
    for job in plan.jobs() {
        let record = register.record(job)?;
        csv.add(job, &record.finding).at(&csv_path)?;
        json_line(&mut lines, &record).at(&lines_path)?;
        markdown.add(job, &record.finding).at(&markdown_path)?;
    }
    csv.finish().and_then(commit).at(&csv_path)?;
    commit(lines).at(&lines_path)?;
    markdown.finish().and_then(commit).at(&markdown_path)?;
    Ok(register)
}

fn json_line(out: &mut impl Write, record: &Record) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

fn commit(draft: BufWriter<Aside>) -> io::Result<()> {
    draft.into_inner()?.commit()
}
