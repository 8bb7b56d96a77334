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

    /// Where each move that fills a cell leads.
    pub fn after(&self, number: usize) -> Vec<usize> {
        let (mut after, mut place) = (Vec::new(), 1);
        for (_, contents) in &self.open {
            if number / place % contents.len() == contents.len() - 1 {
                after.extend((1..contents.len()).map(|step| number - step * place));
            }
            place *= contents.len();
        }
        after
    }

    /// Each move of the `turn`th of [`positions`], as the board and the turn that it leads to.
    pub fn options(&self, number: usize, turn: usize) -> Vec<(usize, usize)> {
        let mut options = Vec::from_iter(self.after(number).iter().map(|&n| (n, [1, 0, 2][turn])));
        if turn == 2 && !options.is_empty() {
            options.extend([(number, 0), (number, 1)]);
        }
        options
    }

    /// The distances that go with the results. A draw has none.
    pub fn distances(&self) -> Vec<[Option<u32>; 3]> {
        // What every filling gives Positive, if they all agree.
        let mut fixed: Vec<Option<Outcome>> = Vec::new();
        let mut distances: Vec<[Option<u32>; 3]> = Vec::new();
        for (number, results) in self.results.iter().enumerate() {
            let after = self.after(number).into_iter().map(|next| fixed[next]);
            fixed.push(after.reduce(|a, b| a.filter(|_| a == b)).unwrap_or(Some(results[0])));
            distances.push([None; 3]);
            for (turn, &result) in results.iter().enumerate() {
                let options = self.options(number, turn).into_iter();
                let best = options.filter(|&(n, t)| self.results[n][t] == result.reversed());
                let lengths = best.map(|(n, t)| distances[n][t].unwrap() + 1);
                distances[number][turn] = match result {
                    Outcome::Draw => None,
                    _ if turn < 2 && fixed[number].is_some() => Some(0),
                    Outcome::Win => lengths.min(),
                    Outcome::Loss => lengths.max(),
                };
            }
        }
        distances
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
