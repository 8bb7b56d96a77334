use fastrand::Rng;

use super::*;
use crate::game::{Outcome, Rules, Side};
use crate::number::Op;
use crate::short::classes::Class;

fn rules(text: &str) -> Plain {
    let settings = text.split_whitespace().filter_map(|word| word.split_once('='));
    Rules::from_settings(settings).unwrap().plain().unwrap()
}

fn task(rules: Plain) -> Task {
    Task {
        rules,
        open: true,
        floor: 0,
        memory: u64::MAX,
        kernel: Kernel::detect(),
        save_every: Duration::ZERO,
    }
}

fn least_memory(classes: &Classes, task: Task) -> Task {
    Task { memory: Retrograde::new(classes, Task { memory: 0, ..task }).err().unwrap(), ..task }
}

/// Sends most stripes to the scratch files, as a game that packs badly would.
fn starve(retrograde: &mut Retrograde) {
    retrograde.budget.stripes.bytes /= 20;
    retrograde.budget.products.bytes /= 20;
}

/// For Positive, for Negative and for a mover with no sign.
type Outcomes = [Outcome; 3];

/// Every pair under every root, by plain minimax over all moves.
fn minimax(rules: &Rules, classes: &Classes) -> Vec<(Option<Op>, Vec<Outcomes>)> {
    let (graph, count) = (classes.graph(), classes.graph().len());
    let mut solved: Vec<(Option<Op>, Vec<Outcomes>)> = Vec::new();
    for root in rules.root_ops().iter().map(Some).chain([None]) {
        let mut table: Vec<Outcomes> = Vec::new();
        for (left, right) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            let moves = |class| graph.moves(class as Class).iter().map(|&class| class as usize);
            let roots = solved.iter().filter(|_| root.is_none()).map(|(_, t)| t[table.len()]);
            let lefts = moves(left).map(|left| table[left * count + right]);
            let rights = moves(right).map(|right| table[left * count + right]);
            let ours = |[p, n, open]: Outcomes| [n, p, open].map(Outcome::reversed);
            let better = |a: Outcomes, b: Outcomes| std::array::from_fn(|i| a[i].max(b[i]));
            table.push(match roots.chain(lefts).chain(rights).map(ours).reduce(better) {
                Some([p, n, open]) => [p, n, open.max(p.reversed()).max(n.reversed())],
                None => {
                    let ranks = classes.ranks();
                    let sign = ranks[left].sign_under(root.unwrap(), ranks[right], rules.powers());
                    let [p, n] = [Side::Positive, Side::Negative].map(|s| rules.outcome(sign, s));
                    [p, n, Outcome::Draw]
                }
            });
        }
        solved.push((root, table));
    }
    solved
}

fn assert_is_minimax(classes: &Classes, tasks: &[Task]) {
    let (graph, sizes, rules) = (classes.graph(), classes.sizes(), tasks[0].rules);
    let expected = minimax(&rules, classes);
    let empties: Vec<usize> = (0..graph.len() as Class).map(|class| graph.empties(class)).collect();
    for &task in tasks {
        let mut retrograde = Retrograde::new(classes, task).unwrap();
        if !task.open {
            starve(&mut retrograde);
        }
        let control = Control::default();
        let solution = retrograde.solve(None, &control, &mut |_| {}).unwrap();
        assert_eq!(control.progress().done, control.progress().total);
        for ((root, table), &duel) in expected
            .iter()
            .flat_map(|table| retrograde.tables.duels.iter().map(move |g| (table, g)))
        {
            let mut census = vec![[0; 3]; 2 * graph.cells() + 1];
            let mut answers = solution.answers(*root).into_iter();
            for (left, row) in table.chunks(graph.len()).enumerate() {
                for (right, outcomes) in row.iter().enumerate() {
                    let (outcome, empties) =
                        (outcomes[duel as usize], empties[left] + empties[right]);
                    census[empties][outcome as usize] += sizes[left] * sizes[right];
                    if empties >= task.floor {
                        let found = duel.outcome(answers.next().unwrap());
                        assert_eq!(found, outcome, "{task:?} {root:?} {left} {right} {duel:?}");
                    }
                }
            }
            for (empties, counts) in census.into_iter().enumerate() {
                assert_eq!(solution.census(*root, empties, duel), counts, "{task:?} {root:?}");
            }
        }
    }
}

/// With ample memory, with the least, on the portable kernel, and for the fixed roles alone, starved.
fn assert_every_way_is_minimax(rules: Plain, half_height: u32) {
    let (classes, task) = (Classes::build(&rules, half_height), task(rules));
    let tiled = least_memory(&classes, Task { kernel: Kernel::Portable, ..task });
    let fixed = least_memory(&classes, Task { open: false, floor: 3, ..task });
    assert_is_minimax(&classes, &[task, tiled, fixed]);
}

#[test]
fn short_boards_are_solved_as_minimax_solves_them() {
    for half_height in 0..2 {
        assert_every_way_is_minimax(Plain::default(), half_height);
    }
}

#[test]
fn tall_boards_are_solved_as_minimax_solves_them() {
    let mut widest_layer = 0;
    for text in [
        "digits=0,2 ops=-^ on-undefined=positive",
        "digits=0,1 ops=+-/ on-zero=negative",
        "digits=1,3 ops=-/^ root-ops=/^ negative-base=odd-roots",
        "digits=0,1 ops=+-*^ root-ops=+ zero-pow-zero=one",
    ] {
        assert_every_way_is_minimax(rules(text), 2);
        let layers = layer_sizes(Classes::build(&rules(text), 2).graph());
        widest_layer = layers.into_iter().fold(widest_layer, u32::max);
    }
    assert!(widest_layer as usize > simd::LANES, "no layer has several blocks");
}

fn random_rules(rng: &mut Rng, digits: usize, ops: usize) -> Plain {
    let mut some = |all: &str, count: usize| {
        let chosen = rng.choose_multiple(all.chars().map(String::from), count);
        chosen.join(",")
    };
    let (digits, ops) = (some("000112345789", digits), some("+-*/^", ops));
    let awards = ["draw", "positive", "negative"];
    let [zero, undefined] = [(); 2].map(|()| rng.choice(awards).unwrap());
    let power = rng.choice(["undefined", "one"]).unwrap();
    let base = rng.choice(["integer", "odd-roots"]).unwrap();
    rules(&format!(
        "digits={digits} ops={ops} on-zero={zero} on-undefined={undefined} \
         zero-pow-zero={power} negative-base={base}"
    ))
}

#[test]
fn random_rules_are_solved_as_minimax_solves_them() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        assert_every_way_is_minimax(random_rules(&mut rng, 4, 5), 1);
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_tall_games_are_solved_as_minimax_solves_them() {
    // The minimax visits every pair of classes, of which some small alphabets have too many.
    const CLASSES: std::ops::Range<usize> = 500..2500;
    let mut rng = Rng::with_seed(2);
    for (digits, ops) in [(2, 5), (3, 3), (2, 3), (3, 2)] {
        let drawn = (0..1000).map(|_| random_rules(&mut rng, digits, ops));
        let fits = |rules: &Plain| CLASSES.contains(&Classes::build(rules, 2).graph().len());
        let chosen: Vec<Plain> = drawn.filter(fits).take(4).collect();
        assert_eq!(chosen.len(), 4, "{digits} digits, {ops} operators");
        chosen.into_iter().for_each(|rules| assert_every_way_is_minimax(rules, 2));
    }
}

/// Everything that a solution says.
fn content(solution: &Solution) -> (Tally, Vec<Vec<u8>>) {
    (solution.tally.clone(), solution.tables.roots().map(|root| solution.answers(root)).collect())
}

#[test]
fn a_solve_carries_on_from_every_checkpoint_under_other_memory() {
    let rules = rules("digits=0,2 ops=-^");
    let classes = Classes::build(&rules, 2);
    let ample = Retrograde::new(&classes, task(rules)).unwrap();
    let mut tiled = Retrograde::new(&classes, least_memory(&classes, task(rules))).unwrap();
    starve(&mut tiled);
    let whole = ample.solve(None, &Control::default(), &mut |_| {}).unwrap();

    // Each attempt is stopped at its first save, and some have other memory.
    let (folder, mut rests) = (tempfile::tempdir().unwrap(), 0);
    for attempt in 0.. {
        let (control, retrograde) =
            (Control::default(), if attempt % 3 == 0 { &ample } else { &tiled });
        let mut report = |event: Event| match event {
            Event::Discarded(error) => panic!("{error}"),
            Event::Rested => {
                rests += 1;
                control.stop();
            }
            _ => {}
        };
        if let Ok(solution) = retrograde.solve(Some(folder.path()), &control, &mut report) {
            assert!(content(&solution) == content(&whole));
            break;
        }
    }
    assert!(rests >= 15, "{rests}");
}
