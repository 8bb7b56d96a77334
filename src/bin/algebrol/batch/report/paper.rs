//! The table for a paper, in LaTeX.

use super::selection::Selection;
use super::table::Table;
use crate::batch::error::FolderError;
use crate::batch::register::Register;
use crate::export::latex::{tabular, text};

/// A `tabular` cannot break, so a longer table is cut into several that each fit a page.
const PAGE_ROWS: usize = 36;

pub fn latex(selection: &Selection, register: &mut Register) -> Result<String, FolderError> {
    let mut table = Table::new(selection.plan, selection.jobs());
    let mut paragraphs = vec![format!("\\noindent {}", text(&table.notes.join("\n")))];
    let header: Vec<String> = table.header.iter().map(|name| text(name)).collect();
    let mut rows = Vec::new();
    for job in selection.jobs() {
        rows.extend(table.add(job, &register.record(job)?.finding));
    }
    rows.extend(table.finish());
    rows.iter_mut().flatten().for_each(|cell| *cell = text(cell));
    let is_numeric = |column: usize| {
        rows.iter().all(|row| row[column].bytes().all(|byte| byte.is_ascii_digit()))
    };
    let columns: String =
        (0..header.len()).map(|column| if is_numeric(column) { 'r' } else { 'l' }).collect();
    paragraphs.extend(rows.chunks(PAGE_ROWS).map(|page| tabular(&columns, &header, page)));
    Ok(paragraphs.join("\n\n"))
}
