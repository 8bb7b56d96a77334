//! The notation of version 0.1.0, written plainly. Every text that it reads must keep its meaning.

/// The board in compact notation, if that version read `text`.
pub fn read(text: &str) -> Option<String> {
    let mut plain = String::new();
    for found in text.chars() {
        match found {
            '0'..='9' | '+' | '(' | ')' | '[' | ']' | '{' | '}' => plain.push(found),
            '-' | '−' | '–' | '—' | '‐' | '‑' => plain.push('-'),
            '*' | '×' | '·' | '⋅' | '∗' | 'x' | 'X' => plain.push('*'),
            '/' | '÷' | ':' | '∕' => plain.push('/'),
            '^' | 'ˆ' => plain.push('^'),
            '_' | '?' | '.' => plain.push('.'),
            '…' => plain.push_str("..."),
            '\u{200b}' | '\u{feff}' => {}
            _ if found.is_whitespace() => {}
            _ => return None,
        }
    }
    let cells = match expression(&plain, 0) {
        Some((rows, "")) => rows.concat(),
        _ => plain,
    };
    let (inner, leaves) = cells.split_at(cells.len() / 2);
    let is_board = (cells.len() + 1).is_power_of_two()
        && (1..1 << 13).contains(&cells.len())
        && inner.chars().all(|cell| ".+-*/^".contains(cell))
        && leaves.chars().all(|cell| ".0123456789".contains(cell));
    is_board.then_some(cells)
}

/// The rows of one operand, or of two with their operator, and the text that is left.
fn expression(text: &str, nesting: usize) -> Option<(Vec<String>, &str)> {
    let (left, rest) = operand(text, nesting)?;
    let (operator, rest) = match rest.strip_prefix("**") {
        Some(rest) => ("^", rest),
        None if rest.starts_with(['.', '+', '-', '*', '/', '^']) => rest.split_at(1),
        None => return Some((left, rest)),
    };
    let (right, rest) = operand(rest, nesting)?;
    let mut rows = vec![operator.to_owned()];
    rows.extend(left.iter().zip(&right).map(|(left, right)| format!("{left}{right}")));
    (left.len() == right.len()).then_some((rows, rest))
}

fn operand(text: &str, nesting: usize) -> Option<(Vec<String>, &str)> {
    let closer = match text.chars().next()? {
        leaf @ ('.' | '0'..='9') => return Some((vec![leaf.to_string()], &text[1..])),
        _ if nesting == 32 => return None,
        '(' => ')',
        '[' => ']',
        '{' => '}',
        _ => return None,
    };
    let (rows, rest) = expression(&text[1..], nesting + 1)?;
    Some((rows, rest.strip_prefix(closer)?))
}
