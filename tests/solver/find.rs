//! `find` against the naive minimax.

use std::collections::{BTreeMap, BTreeSet};

use algebrol::Control;
use algebrol::find::{Coverage, Find, Found, Kind, MAX_LISTED, Total};
use algebrol::game::{Board, Outcome, Position, Roles, Rules, Side, Winner};
use algebrol::solver::Solver;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::agreement::start_within;
use crate::common::{self, algebrol, objects, random};
use crate::naive::{Naive, positions};

const SHIPPED: &str = "results/height3.agdb";

/// How to ask for each of [`positions`].
const SEATINGS: [(Roles, Option<Side>); 3] = [
    (Roles::PositiveFirst, Some(Side::Positive)),
    (Roles::PositiveFirst, Some(Side::Negative)),
    (Roles::Open, None),
];

fn run(find: &Find, solver: &Solver) -> Found {
    find.run(solver, &Control::default()).unwrap()
}

fn is_of_kind(naive: &Naive, number: usize, turn: usize, kind: Option<Kind>) -> bool {
    let (results, options) = (naive.results[number], naive.options(number, turn));
    let keeps = |&&(next, turn_then): &&(usize, usize)| {
        naive.results[next][turn_then] == results[turn].reversed()
    };
    match kind {
        None => true,
        Some(Kind::Zugzwang) if turn == 2 => results[2] == Outcome::Loss,
        Some(Kind::Zugzwang) => {
            results[0] < results[1].reversed() && results[1] < results[0].reversed()
        }
        Some(_) => {
            results[turn] != Outcome::Loss
                && options.len() > 1
                && options.iter().filter(keeps).count() == 1
        }
    }
}

/// Asks a random question of each kind about the boards that follow `start`.
fn agree(rng: &mut Rng, start: &Board, solver: &Solver) {
    let naive = Naive::solve(start, solver.rules());
    let distances = naive.distances();
    let boards: Vec<Board> = (0..distances.len()).map(|number| naive.board(number)).collect();
    for kind in [None, Some(Kind::Zugzwang), Some(Kind::OnlyMove)] {
        let (turn, longest, least) = (rng.usize(..3), rng.bool(), rng.usize(..3));
        let left = start.empty_cells().nth(rng.usize(..20));
        let some_winner = positions(start)[turn].turn().winner(Outcome::ALL[rng.usize(..3)]);
        let wanted = Some(some_winner).filter(|_| rng.u8(..3) == 0);
        let mut by_empties: BTreeMap<usize, BTreeMap<Winner, u64>> = BTreeMap::new();
        let mut by_distance: BTreeMap<Option<u32>, BTreeSet<&Board>> = BTreeMap::new();
        for (number, board) in boards.iter().enumerate() {
            let winner = positions(board)[turn].turn().winner(naive.results[number][turn]);
            let empties = board.empty_cells().count();
            if empties >= least
                && left.is_none_or(|cell| board.cells()[cell].is_none())
                && wanted.is_none_or(|wanted| wanted == winner)
                && !(longest && winner == Winner::Draw)
                && is_of_kind(&naive, number, turn, kind)
            {
                *by_empties.entry(empties).or_default().entry(winner).or_default() += 1;
                by_distance
                    .entry(distances[number][turn].filter(|_| longest))
                    .or_default()
                    .insert(board);
            }
        }
        let find = Find::new(start.clone())
            .seated(SEATINGS[turn].0, SEATINGS[turn].1)
            .with_empties(least..16)
            .leaving_empty(left)
            .won_by(wanted)
            .of_kind(kind)
            .longest(longest)
            .listing(MAX_LISTED);
        let (found, context) = (run(&find, solver), format!("{find:?} {}", solver.rules()));
        assert_eq!(found.by_empties, by_empties, "{context}");
        assert_eq!(found.total, Total::Exact(found.matches().into()), "{context}");
        let counts =
            by_distance.iter().filter_map(|(moves, set)| Some(((*moves)?, set.len() as u64)));
        assert_eq!(found.by_distance, counts.collect(), "{context}");
        let listed = BTreeSet::from_iter(found.positions.iter().map(|one| one.position.board()));
        assert_eq!(listed, by_distance.pop_last().unwrap_or_default().1, "{context}");
        for specimen in found.positions.iter().filter(|_| kind == Some(Kind::OnlyMove)).take(200) {
            let next = specimen.position.play(specimen.only_move.unwrap(), solver.rules()).unwrap();
            assert_eq!(outcome(&next, solver), outcome(&specimen.position, solver).reversed());
        }
    }
}

fn outcome(position: &Position, solver: &Solver) -> Outcome {
    let answer = solver.solve(position, algebrol::solver::Detail::Winner, &Control::default());
    answer.unwrap().verdict.bounds().value().unwrap()
}

#[test]
fn counts_and_lists_agree_with_the_minimax() {
    let mut rng = Rng::with_seed(1);
    // Enough boards, or too few, to be sorted into classes.
    let solver = Solver::new(common::rules("digits=0-2"));
    for height in [0, 1, 2, 2] {
        agree(&mut rng, &Board::empty(height).unwrap(), &solver);
    }
    for _ in 0..8 {
        let solver = Solver::new(random::rules(&mut rng, 3, 4));
        let start = start_within(&mut rng, solver.rules(), 60_000);
        agree(&mut rng, &start, &solver);
    }
}

#[test]
#[ignore = "takes minutes"]
fn counts_and_lists_agree_under_many_rules() {
    let mut rng = Rng::with_seed(2);
    for round in 0..100 {
        let rules = if round % 10 == 0 { Rules::default() } else { random::rules(&mut rng, 4, 5) };
        let start = start_within(&mut rng, &rules, MAX_LISTED);
        agree(&mut rng, &start, &Solver::new(rules));
    }
}

#[test]
fn height_2_has_the_zugzwangs_of_a_separate_count() {
    let find = Find::new(Board::empty(2).unwrap()).of_kind(Some(Kind::Zugzwang));
    let found = run(&find, &Solver::new(Rules::default()));
    assert_eq!((found.total, found.boards), (Total::Exact(5_074), 3_162_456));
}

#[test]
#[ignore = "a minimax over three million boards"]
fn the_records_of_height_2_are_those_of_the_minimax() {
    let (start, solver) = (Board::empty(2).unwrap(), Solver::new(Rules::default()));
    let naive = Naive::solve(&start, solver.rules());
    let distances = naive.distances();
    let turn = |number| naive.board(number).cells().iter().flatten().count() % 2;
    let turns: Vec<usize> = (0..distances.len()).map(turn).collect();
    for kind in [None, Some(Kind::Zugzwang), Some(Kind::OnlyMove)] {
        let mut by_distance: BTreeMap<Option<u32>, u64> = BTreeMap::new();
        for (number, &turn) in turns.iter().enumerate() {
            if is_of_kind(&naive, number, turn, kind) {
                *by_distance.entry(distances[number][turn]).or_default() += 1;
            }
        }
        let find = Find::new(start.clone()).of_kind(kind);
        assert_eq!(run(&find, &solver).matches(), by_distance.values().sum::<u64>());
        let won = by_distance.into_iter().filter_map(|(moves, boards)| Some((moves?, boards)));
        assert_eq!(run(&find.longest(true), &solver).by_distance, won.collect());
    }
}

#[test]
fn most_intervals_hold_the_exact_count_and_a_seed_repeats() {
    let solver = Solver::new(common::rules("digits=0-2"));
    let find = Find::new(Board::empty(2).unwrap()).won_by(Some(Winner::Negative)).listing(5);
    let Total::Exact(count) = run(&find, &solver).total else { panic!("height 2 is exhaustive") };
    let sample = |seed| {
        run(&find.clone().covering(Coverage::Sample(500.try_into().unwrap()), seed), &solver)
    };
    let holds = |&seed: &u64| match sample(seed).total {
        Total::Estimate { low, high, .. } => (low..=high).contains(&count),
        other => panic!("{other:?}"),
    };
    let held = (0..200).filter(holds).count();
    assert!((180..200).contains(&held), "{held}");
    assert_eq!(sample(1).positions, sample(1).positions);
    assert_ne!(sample(1).positions, sample(2).positions);
}

#[test]
fn a_database_counts_what_is_too_much_to_judge() {
    let ask = |rest: &str| object(&format!("find --db {SHIPPED} {rest}"), 0);
    let full = ask("--empty 0 --winner negative --limit 2");
    assert_eq!((&full["method"], &full["count"]), (&json!("census"), &json!(1_716_820_785_126u64)));
    assert_eq!(full["positions"][1]["winner"], "negative");
    for question in ["-.............. --roles negative-first", "--leave 0 --roles open"] {
        for winner in ["draw", if question.ends_with("open") { "first" } else { "positive" }] {
            let question = format!("{question} --empty 2-3 --winner {winner} --count");
            let (exact, sampled) = (ask(&question), ask(&format!("{question} --sample 2000")));
            let (count, estimate) = (exact["count"].as_f64(), sampled["estimate"].as_f64());
            assert!((count.unwrap() / estimate.unwrap() - 1.0).abs() < 0.2, "{exact} {sampled}");
        }
    }
}

#[test]
fn the_boards_of_height_4_are_sampled() {
    let found =
        object("find --height 4 --empty 0 --winner draw --sample 20 --digits 1-2 --ops -*", 0);
    assert_eq!((&found["method"], &found["boards"]), (&json!("sample"), &json!(1u64 << 31)));
    let all = object("find --height 4 --time-limit 0", 3);
    assert_eq!(all["boards_text"], (11u128.pow(16) * 6u128.pow(15)).to_string());
}

fn object(arguments: &str, status: i32) -> Value {
    objects(&algebrol(arguments).arg("--json").assert().code(status).get_output().stdout).remove(0)
}

#[test]
fn only_an_exact_figure_is_called_a_count() {
    let exact = object("find _-3 --winner negative --empty 0", 0);
    assert_eq!((&exact["count"], &exact["positions"][2]["position"]), (&json!(3), &json!("2-3")));
    let sampled = object("find --height 2 --longest --sample 50 --seed 3", 0);
    assert_eq!((&sampled["method"], &sampled["examined"]), (&json!("sample"), &json!(50)));
    assert!(sampled["longest_seen"].is_u64() && sampled["interval"][1].is_u64());
    assert_eq!((sampled.get("count"), sampled.get("longest")), (None, None));
    let stopped = object("find --height 2 --time-limit 0", 3);
    assert_eq!((stopped.get("count"), &stopped["bounds"]), (None, &json!([0, 3_162_456])));
}

#[test]
fn boards_without_tables_share_a_time_limit() {
    let hard = "find --height 4 --empty 28 --target 3 --sample 20 --time-limit 2s --threads 1";
    let hard = object(hard, 3);
    // Without shares, the first hard board would keep the one thread to the end.
    assert!(hard["unknown"].as_u64() > Some(1) && hard["finished"] == false, "{hard}");
    let easy = "find --height 2 --target 3 --empty 2-3 --kind only-move --sample 100";
    assert_eq!(object(&format!("{easy} --time-limit 1h"), 0), object(easy, 0));
}

#[test]
fn questions_without_sense_are_refused() {
    for (arguments, cause) in [
        ("find --height 5", "fill more"),
        ("find 1+_ --leave 0", "cell 0"),
        ("find 1+_ --winner first", "`positive`, `draw` or `negative`"),
        ("find 1+_ --roles open --winner positive", "`first`, `draw` or `second`"),
        ("find 1+_ --kind zugswang", "did you mean `zugzwang`"),
        ("find 1+_ --digits 2-9", "exclude"),
        ("find 1+_ --height 1", "cannot be used with"),
    ] {
        let output = algebrol(arguments).assert().code(2).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
}
