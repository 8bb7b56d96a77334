//! The mirror and the two pairings of `docs/proofs.md`, as proposals. Whether they work is not assumed.

use super::rote::{CopyingStrategy, Entry, Exchange};
use crate::game::{Board, Digit, Position, Rules, Side, Symbol};
use crate::number::Op;

/// Each of them with each of its openings, as far as the rules have the symbols for it.
pub fn strategies(board: &Board, rules: &Rules) -> Vec<CopyingStrategy> {
    let mut found = Vec::new();
    let mut propose = |cell, reply: &dyn Fn(Entry) -> Option<Entry>| {
        let openings = rules.symbols(board, cell).map(|symbol| Entry { cell, symbol });
        found.extend(openings.filter_map(|opening| strategy(board, rules, opening, reply)));
    };
    propose(0, &|attack| Some(Entry { cell: board.twin(attack.cell)?, ..attack }));

    let mut line = Vec::new();
    in_order(board, 0, &mut line);
    propose(line[0], &|attack| paired(board, rules, &line, Symbol::Digit(Digit::ZERO), attack));

    // A block whose two digits are equal acts as one digit, and `-` as its zero.
    line.retain(|&cell| !board.is_leaf(cell));
    if let Some(&first) = line.first() {
        propose(first, &|attack| match board.is_leaf(attack.cell) {
            true => Some(Entry { cell: ((attack.cell + 1) ^ 1) - 1, ..attack })
                .filter(|reply| board.is_leaf(reply.cell)),
            false => paired(board, rules, &line, Symbol::Op(Op::Sub), attack),
        });
    }
    found
}

fn strategy(
    board: &Board,
    rules: &Rules,
    opening: Entry,
    reply: &dyn Fn(Entry) -> Option<Entry>,
) -> Option<CopyingStrategy> {
    let opened =
        Position::with_mover(board.clone(), Side::Positive).play(opening.to_move(), rules).ok()?;
    let attacks = opened.moves(rules).into_iter().filter_map(Entry::of);
    let exchange = |attack| {
        let exchange = Exchange { attack, reply: reply(attack)? };
        exchange.play(&opened, rules).map(|_| exchange)
    };
    Some(CopyingStrategy {
        opening: opening.to_move(),
        exchanges: attacks.map(exchange).collect::<Option<_>>()?,
    })
}

/// The cells under `cell`, as infix notation has them.
fn in_order(board: &Board, cell: usize, line: &mut Vec<usize>) {
    let Some((left, right)) = board.children(cell) else { return line.push(cell) };
    in_order(board, left, line);
    line.push(cell);
    in_order(board, right, line);
}

/// `line` reads operand, operator, operand, and so on. Each operator is paired with the operand
/// after it, which is to be `nought` just if the operator is `+` or `-`.
fn paired(
    board: &Board,
    rules: &Rules,
    line: &[usize],
    nought: Symbol,
    attack: Entry,
) -> Option<Entry> {
    let adds = |symbol| matches!(symbol, Symbol::Op(Op::Add | Op::Sub));
    let place = line.iter().position(|&cell| cell == attack.cell)?;
    let is_operator = place % 2 == 1;
    let cell = *line.get(if is_operator { place + 1 } else { place.checked_sub(1)? })?;
    let matches = |&reply: &Symbol| match is_operator {
        true => adds(attack.symbol) == (reply == nought),
        false => adds(reply) == (attack.symbol == nought),
    };
    Some(Entry { cell, symbol: rules.symbols(board, cell).find(matches)? })
}
