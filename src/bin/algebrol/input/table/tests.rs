//! Seeded tables in every dialect are read back exactly, and any bytes keep the invariants.

use algebrol::game::{Board, Roles, Rules, Side};
use fastrand::Rng;

use super::invariants::{check, read_all};
use super::{Item, Seating};

const NOTES: [&str; 9] =
    ["", "good", "a, b; c", "say \"no\"", "score:\n5\nfine", "año", "12.75", "2024-05-01", "a\tb"];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Id,
    Position,
    Note,
    ToMove,
}

fn board(rng: &mut Rng) -> Board {
    let leaves = 1 << rng.u32(1..4);
    let mut cell = |index| {
        rng.choice(if index < leaves - 1 { "+-*/^." } else { "0123456789." }.as_bytes())
            .map(|c| char::from(*c))
    };
    (0..2 * leaves - 1).filter_map(&mut cell).collect::<String>().parse().unwrap()
}

/// The rows as the `csv` crate writes them, in some encoding and with some line ends.
fn saved(rng: &mut Rng, rows: &[Vec<String>]) -> Vec<u8> {
    let quoting = rng.choice([csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]).unwrap();
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(rng.choice(*b",;\t").unwrap()).quote_style(quoting);
    let mut writer = builder.from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    let text = text.replace('\n', rng.choice(["\n", "\r\n", "\r"]).unwrap());
    match rng.u8(..4) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

#[test]
fn a_table_gives_back_its_positions_movers_cells_and_lines() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let heading = rng.choice([Some("position"), Some("Board"), Some("tauler"), None]).unwrap();
        let mut columns = vec![Column::Id, Column::Note, Column::ToMove];
        columns.retain(|column| rng.bool() && (heading.is_some() || *column != Column::ToMove));
        columns.push(Column::Position);
        rng.shuffle(&mut columns);
        let mut rows: Vec<Vec<String>> = Vec::new();
        rows.extend(heading.map(|heading| {
            let name = |column: &Column| match column {
                Column::Id => "id",
                Column::Position => heading,
                Column::Note => "note",
                Column::ToMove => "To move",
            };
            columns.iter().map(|column| name(column).to_owned()).collect()
        }));
        let (label, mut line) = (rng.choice(["", "#", "game "]).unwrap(), 1 + rows.len());
        let mut expected = Vec::new();
        for id in 1..rng.usize(2..14) {
            let (board, side) = (board(&mut rng), rng.choice(Side::ALL).copied().unwrap());
            let cell = |column: &Column| match column {
                Column::Id => format!("{label}{id}"),
                Column::Position if rng.bool() => board.compact(),
                Column::Position => board.to_string(),
                Column::Note => rng.choice(NOTES).unwrap().to_owned(),
                Column::ToMove => side.to_string(),
            };
            let cells: Vec<String> = columns.iter().map(cell).collect();
            let mover = columns.contains(&Column::ToMove).then_some(side);
            expected.push((line as u64, board, mover, cells.clone()));
            line += 1 + cells.concat().matches('\n').count();
            rows.push(cells);
        }
        // A tab that opens a file without a header is taken for indentation.
        if rows[0][0].is_empty() {
            continue;
        }
        let file = saved(&mut rng, &rows);
        let (items, error) = read_all(&file[..]);
        let shown = String::from_utf8_lossy(&file).replace('\0', "");
        assert_eq!(error, None, "{shown:?}");
        let mut found = Vec::new();
        for item in items {
            let Item::Row(row) = item else { continue };
            let text = row.text().unwrap_or_else(|cause| panic!("{cause} in {shown:?}"));
            let board = text.parse().unwrap_or_else(|cause| panic!("{cause} in {shown:?}"));
            let seating = row.seating(Seating { roles: Roles::Open, mover: None }).unwrap();
            assert_eq!(row.rules(&Rules::default()), Ok(Rules::default()));
            found.push((row.line, board, seating.mover, row.cells));
        }
        assert_eq!(found, expected, "{shown:?}");
        check(&file);
    }
}

#[test]
fn any_bytes_keep_the_invariants() {
    let mut rng = Rng::with_seed(2);
    let pieces = "\n \n \n \r , , ; \t | \" # 1 12 +12 1+2 (3?5) position id to_move rules --- ' é";
    let pieces: Vec<&str> = pieces.split(' ').chain([" "]).collect();
    for _ in 0..10_000 {
        let length = rng.usize(..16);
        check((0..length).map(|_| *rng.choice(&pieces).unwrap()).collect::<String>().as_bytes());
    }
}
