//! Seeded rules, boards and positions.

use algebrol::game::{Board, Position, Roles, Rules, Switch};
use fastrand::Rng;

/// From 1 to `most` of the characters of `all`.
fn some_of(rng: &mut Rng, all: &str, most: usize) -> String {
    let mut all: Vec<String> = all.chars().map(String::from).collect();
    rng.shuffle(&mut all);
    all.truncate(rng.usize(1..=most.min(all.len())));
    all.join(",")
}

/// Rules with every switch drawn at random, and alphabets no larger than given.
pub fn rules(rng: &mut Rng, digits: usize, ops: usize) -> Rules {
    // Zero makes most of the interesting cases, so it is more likely than the other digits.
    let digits = some_of(rng, "0000123456789", digits);
    let ops = some_of(rng, "+-*/^", ops);
    let root_ops = if rng.bool() { ops.clone() } else { some_of(rng, &ops.replace(',', ""), 5) };
    let mut one_of = |words: &[&str]| words[rng.usize(..words.len())].to_owned();
    let awards = ["draw", "draw", "positive", "negative"];
    let switches = [
        (Switch::Digits, digits),
        (Switch::Ops, ops),
        (Switch::RootOps, root_ops),
        (Switch::ZeroPowZero, one_of(&["undefined", "one"])),
        (Switch::NegativeBase, one_of(&["integer", "odd-roots"])),
        (Switch::OnZero, one_of(&awards)),
        (Switch::OnUndefined, one_of(&awards)),
    ];
    switches
        .iter()
        .fold(Rules::default(), |rules, (switch, value)| rules.with(*switch, value).unwrap())
}

/// A board with `empties` empty cells, every such board being equally likely for those cells.
pub fn board(rng: &mut Rng, rules: &Rules, height: u32, empties: usize) -> Board {
    let empty = Board::empty(height).unwrap();
    let mut text = vec!['.'; empty.cells().len()];
    let mut cells: Vec<usize> = (0..text.len()).collect();
    rng.shuffle(&mut cells);
    for &cell in &cells[empties..] {
        let symbols: Vec<_> = rules.symbols(&empty, cell).collect();
        text[cell] = symbols[rng.usize(..symbols.len())].to_char();
    }
    String::from_iter(text).parse().unwrap()
}

/// Such a board under random roles.
pub fn position(rng: &mut Rng, rules: &Rules, height: u32, empties: usize) -> Position {
    Position::new(board(rng, rules, height, empties), Roles::ALL[rng.usize(..Roles::ALL.len())])
}
