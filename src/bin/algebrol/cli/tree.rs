//! A board drawn as a tree.

use algebrol::game::{Board, Symbol};

/// A taller tree is wider than a terminal.
pub const MAX_DRAWN_HEIGHT: u32 = 4;
/// Columns from one leaf to the next.
const LEAF_PITCH: usize = 4;

/// The tree, with `?` for an empty operator and `_` for an empty leaf, unless it is too tall.
pub fn draw(board: &Board) -> Option<String> {
    draw_with(board, LEAF_PITCH, |cell| if board.is_leaf(cell) { "_" } else { "?" }.to_owned())
}

/// The tree, with each empty cell's number in brackets, unless it is too tall.
pub fn draw_numbered(board: &Board) -> Option<String> {
    let pitch = if board.height() < MAX_DRAWN_HEIGHT { 6 } else { 5 };
    draw_with(board, pitch, |cell| format!("[{cell}]"))
}

fn draw_with(board: &Board, pitch: usize, empty: impl Fn(usize) -> String) -> Option<String> {
    let height = board.height();
    if height > MAX_DRAWN_HEIGHT {
        return None;
    }
    let column = |cell: usize| {
        let level = (cell + 1).ilog2();
        let (place, leaves) = (cell + 1 - (1 << level), 1 << (height - level));
        2 + (2 * place * leaves + leaves - 1) * pitch / 2
    };
    let mut rows = Vec::new();
    for level in 0..=height {
        let blank = vec![' '; 4 + (pitch << height)];
        let (mut labels, mut branches) = (blank.clone(), blank);
        for cell in ((1 << level) - 1..(2 << level) - 1).filter(|&cell| board.has(cell)) {
            let symbol = board.cells()[cell].as_ref().map(Symbol::to_string);
            let label: Vec<char> = symbol.unwrap_or_else(|| empty(cell)).chars().collect();
            labels[column(cell) - (label.len() - 1) / 2..][..label.len()].copy_from_slice(&label);
            if let Some((left, right)) = board.children(cell) {
                branches[column(left)..column(right)].fill('─');
                for (at, joint) in [(left, '┌'), (cell, '┴'), (right, '┐')] {
                    branches[column(at)] = joint;
                }
            }
        }
        rows.extend([labels, branches].map(|row| String::from_iter(row).trim_end().to_owned()));
    }
    rows.pop();
    Some(rows.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_stands_over_the_middle_of_its_children() {
        let board = "(2+_)?(8^1)".parse().unwrap();
        let rows =
            ["        ?", "    ┌───┴───┐", "    +       ^", "  ┌─┴─┐   ┌─┴─┐", "  2   _   8   1"];
        assert_eq!(draw(&board).unwrap(), rows.join("\n"));
        assert!(draw_numbered(&board).unwrap().ends_with("  2    [4]    8     1"));
        assert_eq!(draw(&Board::empty(MAX_DRAWN_HEIGHT + 1).unwrap()), None);
    }
}
