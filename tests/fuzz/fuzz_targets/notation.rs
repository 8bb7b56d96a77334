//! Any text is either refused at a place within it, or a board that survives both notations. What
//! version 0.1.0 read keeps its meaning.
#![no_main]

#[path = "../../eval/first_notation.rs"]
mod first_notation;

use algebrol::game::Board;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = text.parse::<Board>();
    if let Some(compact) = first_notation::read(text) {
        assert_eq!(read.as_ref().map(Board::compact), Ok(compact));
    }
    match read {
        Ok(board) => {
            assert_eq!(board.to_string().parse::<Board>().as_ref(), Ok(&board));
            assert_eq!(board.compact().parse::<Board>().as_ref(), Ok(&board));
        }
        Err(error) => assert!(error.column() <= text.chars().count() + 1),
    }
});
