//! Any text is either refused with a message, or a board that survives both notations.
#![no_main]

use algebrol::game::Board;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Board>() {
        Ok(board) => {
            assert_eq!(board.to_string().parse::<Board>().as_ref(), Ok(&board));
            assert_eq!(board.compact().parse::<Board>().as_ref(), Ok(&board));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
