//! Who is who: signs, seats, whose turn it is and who wins.

named_enum! {
    /// The sign that a player wants.
    pub enum Side {
        /// Wins above zero.
        Positive = "positive",
        /// Wins below zero.
        Negative = "negative",
    }
}

impl Side {
    /// The other side.
    pub fn opponent(self) -> Side {
        match self {
            Side::Positive => Side::Negative,
            Side::Negative => Side::Positive,
        }
    }
}

named_enum! {
    /// A player, counted from the start of the game.
    pub enum Seat {
        /// Made, or makes, the first move.
        First = "first",
        /// The other player.
        Second = "second",
    }
}

impl Seat {
    /// The other seat.
    pub fn opponent(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

named_enum! {
    /// How the players get their signs.
    pub enum Roles {
        /// The first player is Positive.
        PositiveFirst = "positive-first",
        /// The first player is Negative.
        NegativeFirst = "negative-first",
        /// Nobody has a sign until a player spends a move on claiming one.
        Open = "open",
    }
}

impl Roles {
    /// Who is to move once so many cells are filled, with no claim among the moves.
    pub(crate) fn turn_after(self, filled: usize) -> Turn {
        let opener = match self {
            Roles::PositiveFirst => Turn::Signed(Side::Positive),
            Roles::NegativeFirst => Turn::Signed(Side::Negative),
            Roles::Open => Turn::Unclaimed(Seat::First),
        };
        if filled.is_multiple_of(2) { opener } else { opener.next() }
    }
}

named_enum! {
    /// Who wins with best play: a side once the signs are settled, a seat before.
    pub enum Winner {
        /// The player who wants a value above zero.
        Positive = "positive",
        /// The first player, where nobody has a sign.
        First = "first",
        /// Neither player.
        Draw = "draw",
        /// The player who wants a value below zero.
        Negative = "negative",
        /// The second player, where nobody has a sign.
        Second = "second",
    }
}

/// A result as one player sees it, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent wins.
    Loss,
    /// Nobody wins.
    Draw,
    /// The player wins.
    Win,
}

impl Outcome {
    /// Every outcome, worst first.
    pub const ALL: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

    /// The same result as the opponent sees it.
    pub fn reversed(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }

    /// The least that the opponent needs to keep a player from this outcome or better.
    pub(crate) fn spoiler(self) -> Option<Outcome> {
        match self {
            Outcome::Loss => None,
            Outcome::Draw => Some(Outcome::Win),
            Outcome::Win => Some(Outcome::Draw),
        }
    }
}

/// The player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The signs are settled and this side moves.
    Signed(Side),
    /// Nobody has claimed a sign and this seat moves.
    Unclaimed(Seat),
}

impl Turn {
    /// The turn after a move that fills a cell.
    pub fn next(self) -> Turn {
        match self {
            Turn::Signed(side) => Turn::Signed(side.opponent()),
            Turn::Unclaimed(seat) => Turn::Unclaimed(seat.opponent()),
        }
    }

    /// `positive`, `negative` or `unclaimed`.
    pub fn name(self) -> &'static str {
        match self {
            Turn::Signed(side) => side.name(),
            Turn::Unclaimed(_) => "unclaimed",
        }
    }

    /// Names the winner of a game that ends in `outcome` for the player to move.
    pub fn winner(self, outcome: Outcome) -> Winner {
        match (outcome, self) {
            (Outcome::Loss, _) => self.next().winner(Outcome::Win),
            (Outcome::Draw, _) => Winner::Draw,
            (Outcome::Win, Turn::Signed(Side::Positive)) => Winner::Positive,
            (Outcome::Win, Turn::Signed(Side::Negative)) => Winner::Negative,
            (Outcome::Win, Turn::Unclaimed(Seat::First)) => Winner::First,
            (Outcome::Win, Turn::Unclaimed(Seat::Second)) => Winner::Second,
        }
    }
}
