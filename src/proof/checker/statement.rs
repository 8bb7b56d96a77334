//! What a certificate claims. Nothing outside this file can change a statement once it is made.

use crate::game::{Board, Outcome, Plain, Position, Roles, Side, Turn, Winner};
use crate::number::Sign;

/// A player by their sign, which they lack until one is claimed.
pub(in crate::proof) type Player = Option<Side>;

/// A player, and whether it is their move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::proof) struct Stance {
    pub player: Player,
    pub moving: bool,
}

impl Stance {
    pub fn moving(player: Player) -> Stance {
        Stance { player, moving: true }
    }

    pub fn waiting(player: Player) -> Stance {
        Stance { player, moving: false }
    }

    /// The player whose turn it is or, without `moving`, the other one.
    pub fn at(turn: Turn, moving: bool) -> Stance {
        let player = match if moving { turn } else { turn.next() } {
            Turn::Signed(side) => Some(side),
            Turn::Unclaimed(_) => None,
        };
        Stance { player, moving }
    }
}

/// Who wins one game from the empty board.
#[derive(Debug)]
pub(in crate::proof) struct Statement {
    rules: Plain,
    roles: Roles,
    start: Position,
    value: Outcome,
}

impl Statement {
    /// # Errors
    /// If there is no such board, or no such winner under these roles.
    pub fn new(
        rules: Plain,
        height: u32,
        roles: Roles,
        winner: Winner,
    ) -> Result<Statement, String> {
        let start = Position::new(Board::empty(height).map_err(|error| error.to_string())?, roles);
        match Outcome::ALL.into_iter().find(|&value| start.turn().winner(value) == winner) {
            Some(value) => Ok(Statement { rules, roles, start, value }),
            None => Err(format!("the roles `{roles}` cannot have the winner `{winner}`")),
        }
    }

    pub fn rules(&self) -> &Plain {
        &self.rules
    }

    pub fn roles(&self) -> Roles {
        self.roles
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn height(&self) -> u32 {
        self.start.board().height()
    }

    pub fn winner(&self) -> Winner {
        self.start.turn().winner(self.value)
    }

    /// What each strategy must reach: a win if there is a winner, and otherwise a draw.
    pub fn target(&self) -> Outcome {
        self.value.max(self.value.reversed())
    }

    /// The players who need a strategy, as they stand at the start.
    pub fn players(&self) -> Vec<Stance> {
        let first = Stance::at(self.start.turn(), true);
        let second = Stance::at(self.start.turn(), false);
        match self.value {
            Outcome::Win => vec![first],
            Outcome::Draw => vec![first, second],
            Outcome::Loss => vec![second],
        }
    }

    /// Whether a full board with this sign gives `player` the target. Unclaimed, it is a draw.
    pub fn is_good(&self, sign: Sign, player: Player) -> bool {
        let outcome = match player {
            Some(side) => self.rules.outcome(sign, side),
            None => Outcome::Draw,
        };
        outcome >= self.target()
    }
}
