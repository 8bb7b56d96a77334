//! Any bytes are read as a table of positions or refused, and no plain position goes missing.
#![no_main]

/// The command's own reader, under the paths that it has there.
#[allow(dead_code, unused_imports)]
#[path = "../../../src/bin/algebrol/input"]
mod input {
    pub mod table;
    pub mod text;
}

#[path = "../../../src/bin/algebrol/input/table/invariants.rs"]
mod invariants;

use input::table::{Item, Seating, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| invariants::check(bytes));
