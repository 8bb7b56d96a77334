//! The rows of `--csv`: the user's own cells, then the answer, safe to open in a spreadsheet.

use std::borrow::Cow;

use crate::input::table::Columns;

/// A spreadsheet rounds a number of more digits.
const EXACT_DIGITS: usize = 15;

/// The user's headings, and then those of the answer, renamed where the user has them already.
pub fn header(columns: &Columns, answers: &[&str]) -> String {
    let mut headings = columns.headings.clone();
    for answer in answers.iter().chain(&["error"]) {
        let mut heading = answer.to_string();
        while headings.iter().any(|taken| taken.eq_ignore_ascii_case(&heading)) {
            heading.insert_str(0, "algebrol_");
        }
        headings.push(heading);
    }
    join(headings.iter().map(|heading| no_formula(heading)))
}

/// Cells beyond the header go last, so that they shift no answer out of its column.
pub fn row(columns: &Columns, cells: &[String], answers: &[String], error: &str) -> String {
    let own = (0..columns.headings.len()).map(|index| match cells.get(index) {
        None => "".into(),
        Some(cell) if index == columns.position => as_text(cell.trim()),
        Some(cell) => no_formula(cell),
    });
    let answers =
        answers.iter().map(|cell| if is_safe_number(cell) { cell.into() } else { as_text(cell) });
    let beyond = cells.iter().skip(columns.headings.len()).map(|cell| no_formula(cell));
    join(own.chain(answers).chain([no_formula(error)]).chain(beyond))
}

/// Whether `cell` is a number that a spreadsheet keeps as it is.
fn is_safe_number(cell: &str) -> bool {
    cell.len() <= EXACT_DIGITS && cell.parse::<f64>().is_ok_and(f64::is_normal)
}

/// Marks with `'` a cell that a spreadsheet would run. Numbers stay numbers.
fn no_formula(cell: &str) -> Cow<'_, str> {
    let text = cell.trim_start();
    let is_number = |digits: &str| digits.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    match text.strip_prefix(['+', '-']) {
        Some(rest) if !is_number(rest) => marked(cell),
        None if text.starts_with(['=', '@']) => marked(cell),
        _ => cell.into(),
    }
}

/// Also marks what a spreadsheet would turn into a number or a date, such as `+12` or `1-2`.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_numeric = cell.chars().all(|found| found.is_ascii_digit() || "+-/:.e ".contains(found));
    if is_numeric && cell.len() > 1 { marked(cell) } else { no_formula(cell) }
}

fn marked(cell: &str) -> Cow<'_, str> {
    format!("'{cell}").into()
}

/// One record of CSV, without its line end.
fn join<'a>(cells: impl Iterator<Item = Cow<'a, str>>) -> String {
    let mut line = String::new();
    for cell in cells {
        // A spreadsheet may be set to split at semicolons or tabs, and would then see new cells.
        if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
            line.extend(["\"", &cell.replace('"', "\"\""), "\","]);
        } else {
            line.extend([&cell, ","]);
        }
    }
    line.pop();
    line
}
