//! A minimax with no ideas: every board that can follow a start, every move from each.
//!
//! It shares nothing with the search, not even the arithmetic.

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Outcome, Position, Roles, Rules, Side};

/// What the mover gets as Positive, as Negative, and with the signs unclaimed.
pub type Results = [Outcome; 3];

/// The three positions that [`Results`] speak of.
pub fn positions(board: &Board) -> [Position; 3] {
    let signed = |side| Position::with_mover(board.clone(), side);
    [signed(Side::Positive), signed(Side::Negative), Position::new(board.clone(), Roles::Open)]
}

/// Boards are numbered with one place for each open cell, where "empty" is the highest digit. So a
/// move always leads to a lower number.
pub struct Naive {
    start: Vec<u8>,
    open: Vec<(usize, Vec<u8>)>,
    pub results: Vec<Results>,
}

/// How many boards can follow `start`, itself included.
pub fn board_count(start: &Board, rules: &Rules) -> usize {
    start.empty_cells().map(|cell| rules.symbols(start, cell).count() + 1).product()
}

impl Naive {
    pub fn solve(start: &Board, rules: &Rules) -> Naive {
        let symbols = |cell| rules.symbols(start, cell).map(|symbol| symbol.to_char() as u8);
        let open = start.empty_cells().map(|cell| (cell, symbols(cell).chain(*b".").collect()));
        let mut naive =
            Naive { start: start.compact().into(), open: open.collect(), results: Vec::new() };
        for number in 0..board_count(start, rules) {
            let results = naive.results_of(number, rules);
            naive.results.push(results);
        }
        naive
    }

    fn results_of(&self, number: usize, rules: &Rules) -> Results {
        let (mut best, mut place, mut full) = ([Outcome::Loss; 3], 1, true);
        for (_, contents) in &self.open {
            if number / place % contents.len() == contents.len() - 1 {
                full = false;
                for step in 1..contents.len() {
                    let [positive, negative, unclaimed] = self.results[number - step * place];
                    let got = [negative, positive, unclaimed].map(Outcome::reversed);
                    best = [0, 1, 2].map(|turn| best[turn].max(got[turn]));
                }
            }
            place *= contents.len();
        }
        if full {
            let sign = evaluate(&self.board(number), rules).unwrap().sign().unwrap();
            let outcome = |side| rules.outcome(sign, side);
            return [outcome(Side::Positive), outcome(Side::Negative), Outcome::Draw];
        }
        let [positive, negative, unclaimed] = best;
        [positive, negative, unclaimed.max(positive.reversed()).max(negative.reversed())]
    }

    pub fn board(&self, mut number: usize) -> Board {
        let mut text = self.start.clone();
        for (cell, contents) in &self.open {
            text[*cell] = contents[number % contents.len()];
            number /= contents.len();
        }
        std::str::from_utf8(&text).unwrap().parse().unwrap()
    }
}
