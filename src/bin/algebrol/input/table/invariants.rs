//! What holds for any bytes at all. The property tests and the fuzzer both check it.

use std::io::{self, Read};

use algebrol::game::{Roles, Rules};

use super::{Item, Seating, Table};

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(self.1);
        self.0.read(&mut buffer[..size])
    }
}

/// Every item, and the error that ended them, if any.
pub fn read_all(source: impl Read) -> (Vec<Item>, Option<String>) {
    let mut items = Vec::new();
    let result = Table::new(source, None)
        .and_then(|mut table| table.try_for_each(|bunch| bunch.map(|new| items.extend(new))));
    (items, result.err().map(|error| error.to_string()))
}

/// # Panics
/// If the reading depends on how the bytes arrive, if rows are out of order, or if a line that is
/// plainly a position goes unanswered and unmentioned.
pub fn check(bytes: &[u8]) {
    let (items, error) = read_all(bytes);
    let (slow_items, slow_error) = read_all(Trickle(bytes, 1 + bytes.len() % 5));
    assert_eq!(error.is_some(), slow_error.is_some());
    if error.is_some() {
        return;
    }
    assert_eq!(format!("{items:?}"), format!("{slow_items:?}"));

    let mut lines = Vec::new();
    for item in &items {
        let Item::Row(row) = item else { continue };
        let seating = row.seating(Seating { roles: Roles::Open, mover: None });
        let causes = [row.text().err(), row.rules(&Rules::default()).err(), seating.err()];
        assert!(causes.iter().flatten().all(|cause| !cause.is_empty()));
        lines.push(row.line);
    }
    assert!(lines.is_sorted_by(|earlier, later| earlier < later));

    // Without quotes every line is a record of its own.
    let is_simple = |byte: &u8| byte.is_ascii() && !b"\"\r\0".contains(byte);
    if bytes.iter().all(is_simple) {
        for (number, line) in (1..).zip(String::from_utf8_lossy(bytes).lines()) {
            let mut cells = line.split(['\t', ',', ';', '|']);
            let is_plain = !line.contains('#') && line.matches(['\t', ',', ';', '|']).count() < 2;
            if is_plain && cells.any(|cell| cell.len() > 1 && is_board(cell)) {
                assert!(lines.contains(&number) || is_named(&items, number), "line {number}");
            }
        }
    }
}

fn is_board(cell: &str) -> bool {
    cell.trim() == cell && cell.parse::<algebrol::game::Board>().is_ok()
}

fn is_named(items: &[Item], line: u64) -> bool {
    let start = format!("line {line} ");
    items.iter().any(|item| matches!(item, Item::Remark(remark) if remark.starts_with(&start)))
}
