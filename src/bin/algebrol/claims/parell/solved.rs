//! The solved games that claims are compared with.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use algebrol::Control;
use algebrol::parell::{
    Layout, Leftover, Parity, Period, Position, Rules, Solution, Table, Takes, Value, Winner,
};

/// Claims about any k are checked for every k up to this.
pub const MAX_K: u32 = 200;

/// The games with takes 1 to k, each solved when it is first needed.
pub struct SolvedGames {
    goal: Parity,
    by_k: Vec<OnceCell<SolvedGame>>,
}

impl SolvedGames {
    pub fn new(goal: Parity) -> SolvedGames {
        SolvedGames { goal, by_k: (0..=MAX_K).map(|_| OnceCell::new()).collect() }
    }

    /// The game with takes 1 to `k`.
    pub fn up_to(&self, k: u32) -> &SolvedGame {
        self.by_k[k as usize].get_or_init(|| SolvedGame::new(1..=k, self.goal, Leftover::Sweep))
    }

    /// The games for k = 1 to [`MAX_K`].
    pub fn all(&self) -> impl Iterator<Item = &SolvedGame> {
        (1..=MAX_K).map(|k| self.up_to(k))
    }

    /// Those of them in which k has this parity.
    pub fn where_k_is(&self, parity: Parity) -> impl Iterator<Item = &SolvedGame> {
        self.all().filter(move |game| Parity::of(game.k()) == parity)
    }
}

/// One game with a small range of takes, whose period is found at once.
pub struct SolvedGame {
    pub solution: Solution,
    two_rows: OnceCell<Table>,
}

impl SolvedGame {
    pub fn new(takes: RangeInclusive<u32>, goal: Parity, leftover: Leftover) -> SolvedGame {
        let rules = Rules::new(Takes::new(takes).expect("a valid range"));
        let rules = rules.with_goal(goal).with_leftover(leftover);
        SolvedGame {
            solution: Solution::new(rules, &Control::default()),
            two_rows: OnceCell::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.solution.rules()
    }

    /// The largest take.
    pub fn k(&self) -> u64 {
        self.rules().takes().largest().into()
    }

    /// The period of the games that start from an odd pile.
    pub fn period(&self) -> Period {
        self.solution.period(Parity::Odd).expect("a range of takes soon repeats")
    }

    /// The last pile worth checking: four periods past the pile from which the takes repeat too.
    ///
    /// What holds that far, and itself repeats with the period, holds for every pile.
    pub fn horizon(&self) -> u64 {
        self.period().start + self.k() + 4 * self.period().length
    }

    /// The table from pile 1 to the horizon, or further if `last` is.
    pub fn table(&self, layout: Layout, last: u64) -> Table {
        let piles = 1..=self.horizon().max(last);
        self.solution.table(layout, Parity::Odd, piles).expect("a small table")
    }

    /// Rows O and E, from pile 1 to the horizon.
    pub fn two_rows(&self) -> &Table {
        self.two_rows.get_or_init(|| self.table(Layout::TwoRows, 0))
    }

    /// Every cell of those rows, as a position.
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let cell = |pile, row: &Parity| Position::of_cell(pile, *row, Parity::Odd).ok();
        (1..=self.horizon())
            .flat_map(move |pile| Parity::ALL.iter().flat_map(move |row| cell(pile, row)))
    }

    pub fn value(&self, position: &Position) -> Value {
        self.solution.value(position).expect("the table repeats")
    }

    pub fn winner(&self, position: &Position) -> Winner {
        self.solution.winner(position).expect("the table repeats")
    }

    /// The takes that win for the mover.
    pub fn winning(&self, position: &Position) -> Vec<u32> {
        let answer = self.solution.answer(position).expect("the table repeats");
        if self.value(position) == Value::Won { answer.takes } else { Vec::new() }
    }

    /// Each legal take, and the position after it.
    pub fn moves(&self, position: Position) -> impl Iterator<Item = (u32, Position)> + '_ {
        let play = move |take| Some((take, self.rules().play(&position, take).ok()?));
        self.rules().legal_takes(position.pile()).filter_map(play)
    }

    /// The `algebrol parell` command with these words, under this game's rules.
    pub fn command(&self, words: &str) -> String {
        let rules = self.rules();
        let mut command = format!("algebrol parell {words} --takes {}", rules.takes());
        if rules.goal() != Parity::Even {
            command += &format!(" --goal {}", rules.goal());
        }
        if rules.leftover() != Leftover::Sweep {
            command += &format!(" --leftover {}", rules.leftover());
        }
        command
    }
}

/// A fresh game of a size that a claim names.
pub fn start(counters: u64) -> Position {
    Position::start(counters).expect("a small pile")
}

/// The post's name for a position, such as `4-Ps`: the pile, its parity, and the mover's.
pub fn cell_name(pile: u64, mover_total: u64) -> String {
    let letter = |letters: [char; 2], count| letters[Parity::of(count) as usize];
    format!("{pile}-{}{}", letter(['P', 'S'], pile), letter(['p', 's'], mover_total))
}

/// The post's name for `position`, as its mover sees it.
pub fn name_of(position: &Position) -> String {
    cell_name(position.pile(), position.total(position.to_move()))
}
