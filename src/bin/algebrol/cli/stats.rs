//! `algebrol stats`.

use std::path::PathBuf;

use algebrol::container::{self, Kind};
use algebrol::database::{Count, Database};
use algebrol::game::{Roles, Symbol};
use serde_json::{Value, json};

use super::output::{self, grouped};
use super::status::{Failure, Status};
use super::{ledger, parell};

const EXAMPLES: &str = "\
Examples:
  algebrol stats results/height3.agdb
  algebrol stats results/height2.agdb --json
  algebrol stats results/height3.agdb --csv > census.csv";

/// Count who wins how many boards, by root symbol, empty cells and mover
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A database, a ledger of tall boards, or a table of Parell guanya
    file: PathBuf,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
    /// Print CSV, with the root symbols as words so that no spreadsheet takes them for formulas
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    match container::kind_of(&args.file)? {
        Kind::Parell => return parell::stats(&args.file, args.json, args.csv),
        Kind::Ledger => return ledger::stats(&args.file, args.json, args.csv),
        _ => {}
    }
    let database = Database::open(&args.file)?;
    // A count that is cited must not come from a file that is known to be damaged.
    database.check_blocks()?;
    let census = database.census();
    if args.json {
        census.iter().try_for_each(output::json)?;
    } else if args.csv {
        output::line("root,empty,to_move,positive,draw,negative,mover,opponent")?;
        census.iter().map(csv_row).try_for_each(output::line)?;
    } else {
        output::line(describe(&database))?;
        for first in
            census.iter().take_while(|count| count.root() == census[0].root() && count.empty() == 0)
        {
            let rows: Vec<_> =
                census.iter().filter(|count| count.mover() == first.mover()).collect();
            output::line(table(&rows))?;
        }
    }
    Ok(Status::Answered)
}

/// What a database holds, in two lines.
pub fn describe(database: &Database) -> String {
    let roles = if database.has_open_roles() { "all roles" } else { "fixed roles only" };
    let stored = match database.stored_from() {
        0 => "every position is stored".to_owned(),
        floor => format!("positions with {floor} or more empty cells below the root are stored"),
    };
    let (height, rules, boards) = (database.height(), database.rules(), grouped(boards(database)));
    format!("Height {height}, rules: {rules}, {roles}.\n{boards} boards are counted; {stored}.")
}

/// The same as a JSON object.
pub fn summary(database: &Database) -> Value {
    let roles =
        Roles::ALL.iter().filter(|&&roles| roles != Roles::Open || database.has_open_roles());
    json!({
        "file": database.path().to_string_lossy(),
        "bytes": database.file_bytes(),
        "height": database.height(),
        "roles": roles.collect::<Vec<_>>(),
        "boards": boards(database),
        "stored_from": database.stored_from(),
        "entries": database.entries(),
        "rules": database.rules(),
    })
}

fn boards(database: &Database) -> u64 {
    let census = database.census();
    let one_mover = census.iter().filter(|count| count.mover() == census[0].mover());
    one_mover.flat_map(Count::by_winner).map(|(_, boards)| boards).sum()
}

fn root(count: &Count) -> char {
    count.root().map_or('.', Symbol::to_char)
}

fn csv_row(count: &Count) -> String {
    let words = [
        ('+', "plus"),
        ('-', "minus"),
        ('*', "times"),
        ('/', "divide"),
        ('^', "power"),
        ('.', "empty"),
    ];
    let word = words.iter().find(|(symbol, _)| *symbol == root(count));
    let root = word.map_or(root(count).to_string(), |(_, word)| (*word).to_owned());
    let [first, draw, second] = count.by_winner().map(|(_, boards)| boards);
    let boards = match count.mover() {
        Some(_) => format!("{first},{draw},{second},,"),
        None => format!(",{draw},,{first},{second}"),
    };
    format!("{root},{},{},{boards}", count.empty(), count.to_move())
}

/// The rows of one mover, with their total.
fn table(rows: &[&Count]) -> String {
    let total =
        [0, 1, 2].map(|column| rows.iter().map(|row| row.by_winner()[column].1).sum::<u64>());
    let all: u64 = total.iter().sum();
    let width = grouped(all).len().max("positive".len()) + 2;
    let line = |root: &str, empty: &str, columns: [String; 3]| {
        format!("{root:>5}{empty:>7}{}\n", columns.map(|text| format!("{text:>width$}")).concat())
    };
    let title = match rows[0].mover() {
        Some(side) => format!("Boards by winner, with {side} to move:"),
        None => "Boards by winner, with no sign claimed:".to_owned(),
    };
    let mut text = format!("\n{}\n", console::style(title).bold());
    text += &line("root", "empty", rows[0].by_winner().map(|(winner, _)| winner.to_owned()));
    for row in rows {
        let boards = row.by_winner().map(|(_, boards)| grouped(boards));
        text += &line(&root(row).to_string(), &row.empty().to_string(), boards);
    }
    text += &line("all", "", total.map(grouped));
    text += line("", "", total.map(|part| format!("{:.2}%", 100.0 * part as f64 / all as f64)))
        .trim_end();
    text
}
