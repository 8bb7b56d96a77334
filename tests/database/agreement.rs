//! Databases against the search, against play by the rules alone, and against known counts.

use std::collections::HashMap;

use algebrol::Control;
use algebrol::database::{Build, BuildError, Count, Database};
use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Outcome, Position, Roles, Rules, Turn};
use fastrand::Rng;

use crate::{built, common};

/// Plays out every line from `position`, and checks the database at each position on the way.
fn minimax(
    database: &Database,
    position: Position,
    seen: &mut HashMap<Position, Outcome>,
) -> Outcome {
    if let Some(&outcome) = seen.get(&position) {
        return outcome;
    }
    let rules = database.rules();
    let after = |choice| minimax(database, position.play(choice, rules).unwrap(), seen).reversed();
    let best = position.moves(rules).into_iter().map(after).max();
    let outcome = best.unwrap_or_else(|| match position.turn() {
        Turn::Signed(side) => {
            rules.outcome(evaluate(position.board(), rules).unwrap().sign().unwrap(), side)
        }
        Turn::Unclaimed(_) => Outcome::Draw,
    });
    assert_eq!(database.probe(&position).unwrap(), Some(outcome), "{rules} {position:?}");
    seen.insert(position, outcome);
    outcome
}

fn assert_is_minimax(rules: Rules, height: u32) {
    let folder = tempfile::tempdir().unwrap();
    let database = built(Build::new(rules, height).store_from(0), folder.path());
    let mut seen = HashMap::new();
    for &roles in Roles::ALL {
        minimax(&database, Position::new(Board::empty(height).unwrap(), roles), &mut seen);
    }
}

#[test]
fn whole_games_agree_with_minimax() {
    let mut rng = Rng::with_seed(1);
    for height in [0, 1] {
        assert_is_minimax(Rules::default(), height);
        (0..8).for_each(|_| assert_is_minimax(common::random::rules(&mut rng, 10, 5), height));
    }
    (0..6).for_each(|_| assert_is_minimax(common::random::rules(&mut rng, 3, 4), 2));
    assert_is_minimax(common::rules("digits=0 ops=^ zero-pow-zero=one on-zero=negative"), 3);
}

#[test]
#[ignore = "takes a minute and 2 GB"]
fn the_whole_default_game_of_height_2_agrees_with_minimax() {
    assert_is_minimax(Rules::default(), 2);
}

/// The least memory that `build` accepts, which forces the most tiling.
pub fn least_memory(build: Build) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    match build.with_memory(1).run(folder.path().join("refused"), &Control::default()) {
        Err(BuildError::Memory { needed, .. }) => needed.0,
        other => panic!("{other:?}"),
    }
}

#[test]
fn tall_tiled_games_agree_with_their_successors_and_the_search() {
    let mut rng = Rng::with_seed(2);
    for floor in [0, 4, 6, 8, 10] {
        let rules = common::random::rules(&mut rng, 2, 3);
        let build = Build::new(rules, 3).store_from(floor);
        let folder = tempfile::tempdir().unwrap();
        let database = built(build.with_memory(least_memory(build)), folder.path());
        let coverage = database.verify_deep(1000, 1, None, &Control::default()).unwrap();
        assert_eq!(coverage.against_successors + coverage.lowest_layer, database.entries());
    }
}

/// The rows of `census.tsv` for these rules and this height, checked against `census`.
pub fn check_known_counts(rules: &str, height: u32, census: &[Count]) -> usize {
    let mut rows = common::rows("census.tsv");
    rows.retain(|row| row[0] == rules && row[1] == height.to_string());
    for row in &rows {
        let is = |column: usize, value: String| row[column] == "all" || row[column] == value;
        let counts = census.iter().filter(|count| {
            is(2, count.root().map_or('.', |root| root.to_char()).to_string())
                && is(3, count.empty().to_string())
                && row[4] == count.to_move()
        });
        let sum = |winner: usize| counts.clone().map(|c| c.by_winner()[winner].1).sum::<u64>();
        assert_eq!([0, 1, 2].map(|winner| sum(winner).to_string()), row[5..], "{row:?}");
    }
    rows.len()
}

#[test]
fn the_census_has_the_known_counts() {
    for rules in ["default", "zero-pow-zero=one", "negative-base=odd-roots"] {
        for height in 0..=2 {
            let census = Build::new(common::rules(rules), height).census(&Control::default());
            assert_eq!(check_known_counts(rules, height, &census.unwrap()), 3);
        }
    }
}

#[test]
fn the_fixed_roles_alone_have_the_same_counts_and_no_open_answers() {
    let (folder, build) = (tempfile::tempdir().unwrap(), Build::new(Rules::default(), 2));
    let mut signed = build.census(&Control::default()).unwrap();
    signed.retain(|count| count.mover().is_some());
    let database = built(build.fixed_roles_only(true), folder.path());
    assert_eq!(database.census(), signed);
    let probe = |roles| database.probe(&Position::new(Board::empty(2).unwrap(), roles)).unwrap();
    assert_eq!((probe(Roles::PositiveFirst), probe(Roles::Open)), (Some(Outcome::Win), None));
}
