//! What the player types.

use algebrol::game::{Move, Side, Symbol};

pub const HELP: &str = "Commands:
  CELL SYMBOL   write a symbol, such as `0 +` or `7 5`; cells are numbered by rows from 0
  claim SIGN    take `positive` or `negative`, while nobody has a sign
  hint          show a best move
  undo          take back your last move, and the engine's reply
  board         draw the board again
  resign        give up, and see where the game was lost
  quit          leave";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    Hint,
    Undo,
    Board,
    Resign,
    Help,
    Quit,
}

impl Command {
    /// Reads one line. A move may also be written as the other commands write it: `+ in cell 0`, `+@0`.
    pub fn parse(line: &str) -> Option<Command> {
        let line = line
            .to_lowercase()
            .replace("**", "^")
            .replace("claim-p", "claim p")
            .replace("claim-n", "claim n");
        let is_gap = |found: char| found.is_whitespace() || matches!(found, '=' | ',');
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["hint" | "h"] => Some(Command::Hint),
            ["undo" | "u"] => Some(Command::Undo),
            ["board" | "b"] => Some(Command::Board),
            ["resign"] => Some(Command::Resign),
            ["help" | "?"] => Some(Command::Help),
            ["quit" | "exit" | "q"] => Some(Command::Quit),
            ["claim", sign] => side(sign).map(Move::Claim).map(Command::Play),
            [symbol, "at", "the", "root"] => write("0", symbol),
            [both] if both.contains('@') => {
                both.split_once('@').and_then(|(symbol, cell)| write(cell, symbol))
            }
            [symbol, "in", "cell", cell] | [symbol, "in", cell] | [cell, symbol] => {
                write(cell, symbol)
            }
            // `0+`. Two digits run together could be split in more than one way.
            [both] => {
                let (cell, symbol) = both.split_at(both.find(|c: char| !c.is_ascii_digit())?);
                write(cell, symbol)
            }
            _ => None,
        }
    }
}

fn side(word: &str) -> Option<Side> {
    match word {
        "+" => Some(Side::Positive),
        "-" | "−" => Some(Side::Negative),
        _ => word.parse().ok(),
    }
}

fn write(cell: &str, symbol: &str) -> Option<Command> {
    let symbol = Symbol::from_char(symbol.parse().ok()?)?;
    Some(Command::Play(Move::Write { cell: cell.parse().ok()?, symbol }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_as_people_type_it() {
        let power = Move::Write { cell: 12, symbol: Symbol::from_char('^').unwrap() };
        for line in ["12 ^", "12^", " 12 = ** ", "12,^", "^ in 12", "^@12", &power.to_string()] {
            assert_eq!(Command::parse(line), Some(Command::Play(power)), "{line}");
        }
        let claim = Move::Claim(Side::Negative);
        for line in ["claim -", "Claim Negative", &claim.to_string()] {
            assert_eq!(Command::parse(line), Some(Command::Play(claim)), "{line}");
        }
        for line in ["75", "7 55", "-1 +", "claim", "claim draw", "+", "99999999999999999999 +"] {
            assert_eq!(Command::parse(line), None, "{line}");
        }
    }
}
