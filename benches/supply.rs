//! The search under `digits=1` at height 3: `cargo bench --bench supply -- [EMPTY CELLS] [POSITIONS]`.
//!
//! Each seeded position has a solver of its own, so its time includes all that the search builds.

use algebrol::Control;
use algebrol::game::{Board, Position, Rules, Side, Switch};
use algebrol::solver::{Detail, Solver};

fn main() {
    let numbers: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let (empties, count) = (*numbers.first().unwrap_or(&9), *numbers.get(1).unwrap_or(&101));
    let rules = Rules::default().with(Switch::Supply, "digits=1").expect("a supply");
    let mut rng = fastrand::Rng::with_seed(empties as u64);
    let mut solve = |&mover: &Side| {
        let (mut digits, mut cells) = (Vec::from_iter('0'..='9'), Vec::from_iter(0..15));
        rng.shuffle(&mut digits);
        rng.shuffle(&mut cells);
        let mut text: Vec<char> =
            (0..7).flat_map(|_| rng.choice(['+', '-', '*', '/', '^'])).collect();
        text.extend(&digits[..8]);
        cells[..empties].iter().for_each(|&cell| text[cell] = '.');
        let board = Board::parse(&String::from_iter(text), &rules).expect("a board");
        let position = Position::with_mover(board, mover);
        let answer = Solver::new(rules).solve(&position, Detail::Winner, &Control::default());
        let answer = answer.expect("the position obeys the rules");
        assert!(answer.is_decided(), "{}", position.board());
        answer.time
    };
    let mut times: Vec<_> = Side::ALL.iter().cycle().take(count).map(&mut solve).collect();
    times.sort();
    let (median, longest) = (times[count / 2], times[count - 1]);
    println!(
        "{empties} empty cells, {count} positions: median {median:.1?}, longest {longest:.1?}"
    );
}
