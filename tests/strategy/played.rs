//! Each theorem of `docs/proofs.md` as a player, judged only by the values of the finished trees.

use std::collections::HashSet;

use algebrol::Control;
use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Move, Outcome, Position, Roles, Rules, Side, Symbol, Turn};
use algebrol::number::Op;
use algebrol::number::Sign::{self, Positive, Undefined, Zero};
use algebrol::solver::{Detail, Solver};
use algebrol::strategy::{Strategies, Theorem};
use fastrand::Rng;

use crate::common::{random, rules};

/// What a theorem says that its player can do.
#[derive(Clone, Copy, Debug)]
struct Statement {
    theorem: Theorem,
    roles: Roles,
    moves_first: bool,
    /// Whether the opponent may pass.
    passes: bool,
    /// The signs that the game can end in, or none for "the player does not lose".
    ends: &'static [Sign],
    /// Two operators with which the theorem's table serves at height 3.
    ops: &'static str,
}

fn statements() -> [Statement; 13] {
    use Roles::{NegativeFirst, Open, PositiveFirst};
    use Theorem::{Hold, Mirror, Nullify, OpenDefence, Pairing, ThreeLabels};
    let statement = |theorem, roles, moves_first, passes, ends, ops| Statement {
        theorem,
        roles,
        moves_first,
        passes,
        ends,
        ops,
    };
    [
        statement(ThreeLabels, PositiveFirst, true, true, &[Positive][..], "+*"),
        statement(ThreeLabels, NegativeFirst, true, true, &[Zero], "+*"),
        statement(ThreeLabels, NegativeFirst, false, true, &[Positive, Zero], "+*"),
        statement(ThreeLabels, Open, true, false, &[], "+*"),
        statement(ThreeLabels, Open, false, false, &[], "+*"),
        statement(Pairing, PositiveFirst, true, false, &[Positive], "-/"),
        statement(Pairing, NegativeFirst, true, false, &[Zero], "-^"),
        statement(Pairing, Open, false, false, &[], "-*"),
        statement(Nullify, NegativeFirst, true, true, &[Zero, Undefined], "-*"),
        statement(Nullify, Open, true, false, &[], "-/"),
        statement(Hold, NegativeFirst, false, true, &[Positive, Zero, Undefined], "-^"),
        statement(OpenDefence, Open, false, false, &[], "*^"),
        statement(Mirror, NegativeFirst, true, false, &[Zero, Undefined], "-/"),
    ]
}

struct Player {
    statement: Statement,
    rules: Rules,
    strategy: Strategies,
}

impl Player {
    /// The player and the position where the opponent first moves. Mirror needs two halves.
    fn start(statement: Statement, rules: Rules, height: u32) -> Option<(Player, Position)> {
        let strategy = Strategies::new(rules).only(statement.theorem);
        let player = Player { statement, rules, strategy };
        let start = Position::new(Board::empty(height).unwrap(), statement.roles);
        (height > 0 || statement.theorem != Theorem::Mirror).then(|| {
            let start = if statement.moves_first { player.answer(start).0 } else { start };
            (player, start)
        })
    }

    /// Plays the strategy's move, unless the board is full, and says whether the game goes on.
    fn answer(&self, position: Position) -> (Position, bool) {
        let own = position.turn();
        if position.board().is_full() {
            self.judge(position.board(), own);
            return (position, false);
        }
        let choice = self.strategy.best_move(&position);
        let choice = choice.unwrap_or_else(|| panic!("{:?} in {position:?}", self.statement));
        let next = position.play(choice, &self.rules).unwrap();
        let goes_on = !next.board().is_full();
        if !goes_on {
            self.judge(next.board(), own);
        }
        (next, goes_on)
    }

    fn judge(&self, board: &Board, own: Turn) {
        let Statement { theorem, ends, .. } = self.statement;
        if theorem == Theorem::Mirror && board.height() > 3 {
            // A value that tall may be too hard to compute, but it cancels with itself.
            assert_eq!(board.cells()[0], Some(Symbol::Op(Op::Sub)));
            return assert_eq!(board.subtree(1), board.subtree(2));
        }
        if theorem == Theorem::OpenMirror && board.height() > 3 {
            return assert_eq!(board.subtree(1), board.subtree(2));
        }
        let good = |sign| match own {
            _ if !ends.is_empty() => ends.contains(&sign),
            Turn::Signed(side) => self.rules.outcome(sign, side) >= Outcome::Draw,
            Turn::Unclaimed(_) => true,
        };
        let result = evaluate(board, &self.rules).unwrap();
        assert!(result.value().possible_signs().all(good), "{:?} ends in {board}", self.statement);
    }

    fn pass(&self, position: &Position) -> Option<Position> {
        let Turn::Signed(side) = position.turn() else { return None };
        let passed = || Position::with_mover(position.board().clone(), side.opponent());
        self.statement.passes.then(passed)
    }
}

/// Plays every opposing line, and counts the positions.
fn against_every_line(statement: Statement, rules: Rules, height: u32) -> usize {
    let Some((player, start)) = Player::start(statement, rules, height) else { return 0 };
    let (mut pending, mut seen) = (vec![start], HashSet::new());
    while let Some(position) = pending.pop().filter(|position| !position.board().is_full()) {
        let attacks = position.moves(&rules).into_iter();
        let attacked = attacks.map(|attack| position.play(attack, &rules).unwrap());
        for attacked in attacked.chain(player.pass(&position)) {
            if seen.insert(attacked.clone()) {
                let (next, goes_on) = player.answer(attacked);
                pending.extend(goes_on.then_some(next));
            }
        }
    }
    seen.len()
}

#[test]
fn every_opposing_line_up_to_height_2() {
    for statement in statements() {
        let count: usize =
            (0..=2).map(|h| against_every_line(statement, Rules::default(), h)).sum();
        assert!(count > 500, "{statement:?} met {count} positions");
        against_every_line(
            statement,
            rules("digits=0,1 zero-pow-zero=one negative-base=odd-roots"),
            2,
        );
    }
}

/// The theorems for other rules, each with a game for its first or second player.
fn variants() -> Vec<(Statement, Rules)> {
    use Roles::{NegativeFirst, Open, PositiveFirst};
    use Theorem::{Balance, BlockPairing, Nines, OpenMirror, SignedSum, Undefine, Waiting};
    let variant = |theorem, text, roles, moves_first, passes, ends| {
        (Statement { theorem, roles, moves_first, passes, ends, ops: "" }, rules(text))
    };
    let (first, second) = (true, false);
    vec![
        variant(BlockPairing, "digits=1,2,9", PositiveFirst, first, false, &[Positive][..]),
        variant(BlockPairing, "digits=1,2,9", NegativeFirst, first, false, &[Zero]),
        variant(BlockPairing, "digits=1,2,9 ops=-^", Open, second, false, &[]),
        variant(Balance, "digits=1,2,9", NegativeFirst, second, true, &[]),
        variant(Balance, "digits=1,2,9 ops=-/^", Open, first, false, &[]),
        variant(Balance, "digits=0,4,9 ops=-", Open, second, false, &[]),
        variant(Undefine, "digits=0,1,2 ops=*/^", PositiveFirst, second, true, &[Zero, Undefined]),
        variant(Waiting, "digits=0,2 on-zero=negative", Open, first, false, &[]),
        variant(
            Waiting,
            "digits=0,2 on-zero=negative on-undefined=negative",
            Open,
            first,
            false,
            &[],
        ),
        variant(Waiting, "digits=0,2 root-ops=+-", Open, second, false, &[]),
        variant(Nines, "digits=0,2,9 root-ops=-", PositiveFirst, second, true, &[]),
        variant(Nines, "digits=0,2,9 root-ops=-", NegativeFirst, second, true, &[]),
        variant(OpenMirror, "digits=0,2,9 root-ops=-", Open, second, false, &[]),
        variant(SignedSum, "digits=1-9 ops=+-", PositiveFirst, first, true, &[Positive]),
        variant(SignedSum, "digits=1-9 ops=+-", NegativeFirst, second, true, &[Positive, Zero]),
        variant(SignedSum, "digits=0,4,9 ops=+-", Open, second, false, &[]),
    ]
}

#[test]
fn every_opposing_line_at_height_2_under_other_rules() {
    for (statement, rules) in variants() {
        let count = against_every_line(statement, rules, 2);
        assert!(count > 100, "{statement:?} met {count} positions");
    }
}

#[test]
fn seeded_opponents_up_to_height_5_under_other_rules() {
    let mut rng = Rng::with_seed(5);
    for (statement, rules) in variants() {
        for height in [3, 4, 5] {
            let (player, start) = Player::start(statement, rules, height).unwrap();
            for _ in 0..10 {
                let (mut position, mut goes_on) = (start.clone(), true);
                while goes_on {
                    let attack = rng.choice(position.moves(&rules)).unwrap();
                    let passed = player.pass(&position).filter(|_| rng.u8(..4) == 0);
                    let attacked = passed.unwrap_or_else(|| position.play(attack, &rules).unwrap());
                    (position, goes_on) = player.answer(attacked);
                }
            }
        }
    }
}

#[test]
fn every_opposing_line_without_passes_at_height_3_with_two_digits_and_two_operators() {
    for statement in statements().into_iter().filter(|statement| statement.roles != Roles::Open) {
        let rules = rules(&format!("digits=0,1 ops={}", statement.ops));
        let count = against_every_line(Statement { passes: false, ..statement }, rules, 3);
        assert!(count > 2_000, "{statement:?} met {count} positions");
    }
}

#[test]
#[ignore = "passes and claims make millions of positions"]
fn every_opposing_line_at_height_3_with_two_digits_and_two_operators() {
    for statement in statements() {
        let rules = rules(&format!("digits=0,1 ops={}", statement.ops));
        let count = against_every_line(statement, rules, 3);
        println!("{count} positions: {statement:?}");
        assert!(count > 2_000);
    }
}

/// Plays one game against `opponent`, who also passes at random where that is allowed.
fn game(
    player: &Player,
    start: &Position,
    rng: &mut Rng,
    opponent: &impl Fn(&Position, &mut Rng) -> Move,
) {
    let (mut position, mut goes_on) = (start.clone(), true);
    while goes_on {
        let passed = player.pass(&position).filter(|_| rng.u8(..8) == 0);
        let attacked = passed
            .unwrap_or_else(|| position.play(opponent(&position, rng), &player.rules).unwrap());
        (position, goes_on) = player.answer(attacked);
    }
}

fn seeded_games(effort: usize) {
    let (rules, mut rng) = (Rules::default(), Rng::with_seed(4));
    let (strategies, solver) = (Strategies::new(rules), Solver::new(rules));
    let at_random =
        |position: &Position, rng: &mut Rng| rng.choice(position.moves(&rules)).unwrap();
    // The best move that anything here knows of, with ties broken at random.
    let by_engine = |position: &Position, rng: &mut Rng| {
        let board = position.board();
        if board.height() == 3 && board.empty_cells().count() <= 8 {
            let answer = solver.solve(position, Detail::BestMove, &Control::default());
            return answer.unwrap().best_move.unwrap();
        }
        let mut moves = strategies.moves(position);
        rng.shuffle(&mut moves);
        moves
            .into_iter()
            .max_by_key(|(_, sure)| (sure.bounds().worst(), sure.bounds().best()))
            .unwrap()
            .0
    };
    // Random games, and games against the engine, at each height.
    let plan = [(3, 60, 8), (4, 20, 2), (5, 6, 1), (6, 2, 0), (7, 1, 0), (8, 1, 0)];
    for statement in statements() {
        for (height, random_games, engine_games) in plan {
            let (player, start) = Player::start(statement, rules, height).unwrap();
            (0..random_games * effort).for_each(|_| game(&player, &start, &mut rng, &at_random));
            let engine_games = engine_games * effort + usize::from(effort > 1);
            (0..engine_games).for_each(|_| game(&player, &start, &mut rng, &by_engine));
        }
    }
}

#[test]
fn random_opponents_up_to_height_8_and_engines_up_to_height_5() {
    seeded_games(1);
}

#[test]
#[ignore = "an engine weighs every move of a board of 511 cells"]
fn many_random_and_engine_opponents_up_to_height_8() {
    seeded_games(10);
}

/// The pairing as it is written, without any table.
#[test]
fn a_tree_whose_pairs_all_match_has_the_sign_of_its_first_digit() {
    let (rules, mut rng) = (Rules::default(), Rng::with_seed(5));
    for height in (0..=6).cycle().take(700) {
        let mut infix: Vec<char> =
            random::board(&mut rng, &rules, height, 0).to_string().chars().collect();
        let cells: Vec<usize> = (0..infix.len()).filter(|&at| !"()".contains(infix[at])).collect();
        for pair in cells[1..].chunks(2) {
            infix[pair[1]] = if "+-".contains(infix[pair[0]]) { '0' } else { rng.char('1'..='9') };
        }
        let expected = if infix[cells[0]] == '0' { Zero } else { Positive };
        let board: Board = String::from_iter(infix).parse().unwrap();
        assert_eq!(evaluate(&board, &rules).unwrap().sign(), Some(expected), "{board}");
    }
}

/// The strategies have no memory, so a bound must last from any position, not only from the start.
#[test]
fn a_bound_lasts_to_the_end_of_the_game_under_any_rules() {
    let (mut rng, mut played) = (Rng::with_seed(6), 0);
    for _ in 0..25 {
        let rules = random::rules(&mut rng, 4, 5);
        let strategies = Strategies::new(rules);
        for _ in 0..60 {
            let empties = rng.usize(1..=31);
            let mut position = random::position(&mut rng, &rules, 4, empties);
            let promised = strategies.guarantee(&position).bounds().worst();
            if promised == Outcome::Loss {
                continue;
            }
            let mut own_turn = true;
            while !position.board().is_full() {
                let choice = match own_turn {
                    true => strategies.best_move(&position),
                    false => rng.choice(position.moves(&rules)),
                };
                (position, own_turn) = (position.play(choice.unwrap(), &rules).unwrap(), !own_turn);
            }
            let own = if own_turn { position.turn() } else { position.turn().next() };
            let outcome = |sign, side: Side| rules.outcome(sign, side);
            let sign = evaluate(position.board(), &rules).unwrap().sign();
            let reached = match own {
                Turn::Signed(side) => sign.map(|sign| outcome(sign, side)),
                Turn::Unclaimed(_) => Some(Outcome::Draw),
            };
            assert!(reached.is_none_or(|reached| reached >= promised), "{rules}: {position:?}");
            played += usize::from(reached.is_some());
        }
    }
    assert!(played > 400, "{played}");
}
