//! Players, parities and positions.

use super::takes::excerpt;

/// The largest pile, and the largest total that a position may be given.
pub const MAX_PILE: u64 = 1_000_000_000_000_000_000;

named_enum! {
    /// Whether a count is even or odd. Zero is even.
    pub enum Parity {
        /// A multiple of two.
        Even = "even",
        /// Not a multiple of two.
        Odd = "odd",
    }
}

named_enum! {
    /// A player, counted from the game's start.
    pub enum Player {
        /// Who takes first.
        First = "first",
        /// Who takes second.
        Second = "second",
    }
}

named_enum! {
    /// How a game ends.
    pub enum Winner {
        /// Only the first player's total has the goal's parity.
        First = "first",
        /// Only the second player's total has the goal's parity.
        Second = "second",
        /// The totals have the same parity.
        Draw = "draw",
    }
}

named_enum! {
    /// What a position is worth to one player, worst first.
    pub enum Value {
        /// The other player can force a win.
        Lost = "lost",
        /// Neither player can force a win.
        Drawn = "drawn",
        /// This player can force a win.
        Won = "won",
    }
}

impl Parity {
    /// The parity of `count`.
    pub fn of(count: u64) -> Parity {
        if count.is_multiple_of(2) { Parity::Even } else { Parity::Odd }
    }
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

impl Winner {
    /// What this ending is worth to `player`.
    pub fn value_for(self, player: Player) -> Value {
        match (self, player) {
            (Winner::Draw, _) => Value::Drawn,
            (Winner::First, Player::First) | (Winner::Second, Player::Second) => Value::Won,
            _ => Value::Lost,
        }
    }
}

impl Value {
    /// The ending that is worth this to `player`.
    pub(super) fn winner(self, player: Player) -> Winner {
        match (self, player) {
            (Value::Drawn, _) => Winner::Draw,
            (Value::Won, Player::First) | (Value::Lost, Player::Second) => Winner::First,
            _ => Winner::Second,
        }
    }
}

/// A text or a number that is no count of counters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PileError {
    /// The count is below zero.
    #[error("a number of counters cannot be negative")]
    Negative,
    /// The count is above [`MAX_PILE`].
    #[error("{0} counters is above the limit of 10^18")]
    TooLarge(String),
    /// The text is not a whole number.
    #[error("`{0}` is not a whole number, such as 27, 1_000_001 or 10^18")]
    Unreadable(String),
}

/// Reads a number of counters: `27`, `1_000_001`, `1,000,001`, `1e18` or `10^18`.
///
/// # Errors
/// If the text is not a whole number from 0 to [`MAX_PILE`].
pub fn parse_pile(text: &str) -> Result<u64, PileError> {
    let text = text.trim();
    if text.strip_prefix(['-', '−']).is_some_and(|rest| rest.starts_with(char::is_numeric)) {
        return Err(PileError::Negative);
    }
    let too_large = || PileError::TooLarge(excerpt(text));
    let number = |written: &str| {
        let groups: Vec<_> = written.split([',', '_']).collect();
        let digits = groups.concat();
        // `2,5` is a decimal or a list, never 25.
        let in_threes = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
        if !in_threes || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(PileError::Unreadable(excerpt(text)));
        }
        digits.parse::<u64>().map_err(|_| too_large())
    };
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);
    let pile = if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, number(exponent)?)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        let factor = number(factor)?;
        power(10, number(exponent)?).and_then(|scale| scale.checked_mul(factor))
    } else {
        Some(number(text)?)
    };
    pile.filter(|pile| *pile <= MAX_PILE).ok_or_else(too_large)
}

/// The pile, what each player has taken, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pile: u64,
    totals: [u64; 2],
    to_move: Player,
}

impl Position {
    /// A fresh game.
    ///
    /// # Errors
    /// If `counters` is above [`MAX_PILE`].
    pub fn start(counters: u64) -> Result<Position, PileError> {
        Position::new(counters, [0, 0], Player::First)
    }

    /// Any position; `totals` are the first player's and the second's.
    ///
    /// Only the parities of the totals matter, so 0 and 1 may stand for even and odd.
    ///
    /// # Errors
    /// If the pile or a total is above [`MAX_PILE`].
    pub fn new(pile: u64, totals: [u64; 2], to_move: Player) -> Result<Position, PileError> {
        match pile.max(totals[0]).max(totals[1]) {
            0..=MAX_PILE => Ok(Position { pile, totals, to_move }),
            count => Err(PileError::TooLarge(count.to_string())),
        }
    }

    /// The position that a cell of a two-row table stands for, with the first player to move.
    ///
    /// `counters` is the parity of the starting pile, which fixes that of the mover's total.
    ///
    /// # Errors
    /// If `pile` is above [`MAX_PILE`].
    pub fn of_cell(pile: u64, opponent: Parity, counters: Parity) -> Result<Position, PileError> {
        let mover = (pile ^ opponent as u64 ^ counters as u64) & 1;
        Position::new(pile, [mover, opponent as u64], Player::First)
    }

    /// The counters not yet taken.
    pub fn pile(&self) -> u64 {
        self.pile
    }

    /// The counters that `player` holds.
    pub fn total(&self, player: Player) -> u64 {
        self.totals[player as usize]
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The pile and both totals together, which no take changes.
    pub fn counters(&self) -> u64 {
        self.pile + self.totals[0] + self.totals[1]
    }

    /// The parity of the total of the player who is not to move: the row of the two-row table.
    pub fn opponent_parity(&self) -> Parity {
        Parity::of(self.total(self.to_move.other()))
    }

    /// The position after a take that the pile allows.
    pub(super) fn after(mut self, take: u32) -> Position {
        self.pile -= u64::from(take);
        self.totals[self.to_move as usize] += u64::from(take);
        self.to_move = self.to_move.other();
        self
    }
}
