//! No file makes the reader panic or allocate without bound.
//!
//! Random bytes never pass a checksum. So the input is also taken as edits to the header and the
//! blocks of a real database, which is then sealed with right checksums.
#![no_main]

#[path = "../../database/forge.rs"]
mod forge;

use std::fs;
use std::sync::LazyLock;

use algebrol::Control;
use algebrol::database::{Build, Database};
use algebrol::game::{Board, Position, Roles, Rules, Switch};
use forge::Parts;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

static REAL: LazyLock<[Parts; 3]> = LazyLock::new(|| {
    let rules = Rules::default().with(Switch::Digits, "0,2").unwrap();
    let rules = rules.with(Switch::Ops, "-^").unwrap();
    [0, 1, 2].map(|height| {
        Build::new(rules, height).run(FILE.path(), &Control::default()).unwrap();
        Parts::of(&fs::read(FILE.path()).unwrap())
    })
});

/// Each edit is four bytes: what to do, where, and a value.
fn edited(mut parts: Parts, edits: &[u8]) -> Parts {
    for &[action, low, high, value] in edits.as_chunks().0 {
        let block = usize::from(action / 8) % parts.blocks.len();
        let bytes = if action & 4 == 0 { &mut parts.header } else { &mut parts.blocks[block] };
        let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        match action % 4 {
            0 => bytes.insert(at, value),
            _ if at == bytes.len() => {}
            1 => drop(bytes.remove(at)),
            _ => bytes[at] = value,
        }
    }
    parts
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let real = &*REAL;
    let bytes = match input {
        [height @ 0..3, edits @ ..] => edited(real[usize::from(*height)].clone(), edits).sealed(),
        _ => input.to_vec(),
    };
    fs::write(FILE.path(), bytes).unwrap();
    let Ok(database) = Database::open(FILE.path()) else { return };
    for &roles in Roles::ALL {
        let _ = database.probe(&Position::new(Board::empty(database.height()).unwrap(), roles));
    }
    let _ = database.verify_deep(10, 1, None, &Control::default());
});
