//! The lemmas against a forger who takes all that the checker allows, with brute force for the truth.

use std::collections::HashMap;

use fastrand::Rng;

use super::checker::Argument;
use super::checker::labels::{Entry, Line, Row, Set, Table};
use super::checker::lemmas::Lemma;
use super::checker::statement::{Stance, Statement};
use super::checker::zones::Zone;
use super::tables::export;
use super::tests::zone;
use crate::evaluation::evaluate;
use crate::game::{Board, Outcome, Position, Roles, Rules, Side, Turn, Winner};
use crate::strategy::{Theorem, Vocabulary};

fn rules(text: &str) -> Rules {
    Rules::from_settings(text.split(' ').map(|word| word.split_once('=').unwrap())).unwrap()
}

/// A statement of each target. The lemmas do not ask who is said to win.
fn statements(rules: Rules, height: u32) -> [Statement; 2] {
    [Winner::Draw, Winner::First]
        .map(|winner| Statement::new(rules.plain().unwrap(), height, Roles::Open, winner).unwrap())
}

/// Every position of one game, with its outcome for the player to move.
struct Truth(HashMap<Position, Outcome>);

impl Truth {
    fn of(rules: &Rules, height: u32) -> Truth {
        let mut truth = Truth(HashMap::new());
        for &roles in Roles::ALL {
            truth.solve(&Position::new(Board::empty(height).unwrap(), roles), rules);
        }
        truth
    }

    fn solve(&mut self, position: &Position, rules: &Rules) -> Outcome {
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let moves = position.moves(rules).into_iter();
        let best = moves.map(|choice| self.solve(&position.after(choice), rules).reversed()).max();
        let outcome = best.unwrap_or_else(|| match position.turn() {
            Turn::Signed(side) => rules.outcome(value(position.board(), rules).sign(), side),
            Turn::Unclaimed(_) => Outcome::Draw,
        });
        self.0.insert(position.clone(), outcome);
        outcome
    }

    /// Fails if `argument` settles a position wrongly, and counts the unfinished ones that it settles.
    fn confirms(&self, argument: &Argument) -> usize {
        let mut settled = 0;
        for (position, &outcome) in &self.0 {
            for (moving, outcome) in [(true, outcome), (false, outcome.reversed())] {
                if !position.board().is_full() && argument.settles(position, moving) {
                    let rules = argument.rules();
                    assert!(outcome >= argument.statement().target(), "{rules}: {position:?}");
                    settled += 1;
                }
            }
        }
        settled
    }
}

fn value(board: &Board, rules: &Rules) -> Zone {
    zone(evaluate(board, rules).unwrap().value())
}

/// Changes one promise at random.
fn tamper(table: &mut Table, rng: &mut Rng) {
    let count = table.labels.len();
    let other = Set::only(rng.usize(..count));
    let label = &mut table.labels[rng.usize(..count)];
    let toggled = |set: Set| if set.meets(other) { set.without(other) } else { set | other };
    match rng.u8(..5) {
        0 => label.finished = !label.finished,
        1 => label.ends.retain(|_| rng.bool()),
        2 => label.ends.extend(Zone::all().filter(|_| rng.u8(..8) == 0)),
        3 => label.moves = toggled(label.moves),
        _ => label.drifts = toggled(label.drifts),
    }
}

/// Gives every label on every line, and then strikes out only what the checker objects to.
fn stuff(table: &mut Table, statement: &Statement) {
    let (rules, count) = (statement.rules(), table.labels.len());
    let mut lines: Vec<Line> = rules.digits().iter().map(Some).map(Line::Leaf).collect();
    lines.push(Line::Leaf(None));
    for op in rules.ops().iter().map(Some).chain([None]) {
        for (left, right) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            lines.push(Line::Row(Row { at_root: false, op, left, right }));
            if rules.root_ops() != rules.ops() {
                lines.push(Line::Row(Row { at_root: true, op, left, right }));
            }
        }
    }
    for player in [Some(Side::Positive), Some(Side::Negative), None] {
        lines.extend([Stance::moving(player), Stance::waiting(player)].map(Line::Safe));
    }
    table.lines = lines.iter().map(|&line| (line, (0..count).map(Set::only).collect())).collect();
    let values: Vec<Vec<Zone>> = lines.iter().map(|&line| table.values(line, rules)).collect();
    let mut struck = true;
    while std::mem::take(&mut struck) {
        for (&line, values) in lines.iter().zip(&values) {
            for label in table.get(line).iter() {
                if table.check_entry(Entry { line, label }, values, statement).is_err() {
                    table.lines.insert(line, table.get(line).without(Set::only(label)));
                    struck = true;
                }
            }
        }
    }
    table.lines.retain(|_, labels| !labels.is_empty());
    assert_eq!(table.check(statement), Ok(()));
}

/// Fails if a label breaks a promise on some board of the game.
fn keeps_its_promises(table: &Table, truth: &Truth, rules: &Rules) {
    let signed =
        || truth.0.keys().filter(|position| position.turn() == Turn::Signed(Side::Positive));
    let borne: HashMap<&Board, Set> = signed()
        .map(Position::board)
        .map(|board| (board, table.of(board, 0, rules).labels))
        .collect();
    for position in signed() {
        let (board, moves) = (position.board(), position.moves(rules));
        let after: Vec<Set> =
            moves.iter().map(|&next| borne[position.after(next).board()]).collect();
        for label in borne[board].iter().map(|label| &table.labels[label]) {
            let kept = if board.is_full() {
                label.ends.contains(&value(board, rules))
            } else {
                !label.finished
                    && label.moves.without(after.iter().copied().collect()).is_empty()
                    && (label.drifts.is_empty() || after.iter().all(|set| set.meets(label.drifts)))
            };
            assert!(kept, "{rules}: {board} bears {label:?}");
        }
    }
}

fn forge_tables(seed: u64, rounds: usize) {
    let mut rng = Rng::with_seed(seed);
    for (theorem, text) in [
        (Theorem::BlockPairing, "digits=1,4 ops=-^"),
        (Theorem::Balance, "digits=2,9 ops=-/"),
        (Theorem::Waiting, "digits=0,3 ops=+* on-zero=negative"),
        (Theorem::Waiting, "digits=0,1 ops=-^ on-zero=negative on-undefined=negative"),
        (Theorem::Nines, "digits=0,9 ops=-^ root-ops=-"),
        (Theorem::Nines, "digits=5,9 ops=+-"),
    ] {
        let rules = rules(text);
        let (truth, mut settled) = (Truth::of(&rules, 2), 0);
        for round in 0..rounds {
            let [draw, win] = statements(rules, 2);
            let mut argument = Argument::new(if round % 2 == 0 { draw } else { win });
            let mut table = export(argument.statement(), &Vocabulary::of(theorem, &rules).unwrap());
            (0..2 * (round % 5)).for_each(|_| tamper(&mut table, &mut rng));
            stuff(&mut table, argument.statement());
            keeps_its_promises(&table, &truth, &rules);
            argument.table = table;
            settled += truth.confirms(&argument);
        }
        assert!(settled > 1000, "{text}: {settled}");
    }
}

#[test]
fn a_table_with_tampered_labels_and_every_row_allowed_keeps_its_promises() {
    forge_tables(1, 4);
}

#[test]
#[ignore = "hundreds of tables"]
fn many_tampered_tables_keep_their_promises() {
    forge_tables(2, 100);
}

/// Counts what `lemmas` settle at heights 1 and 2, under these rules with random awards.
fn settled_by(lemmas: &[Lemma], text: &str, rng: &mut Rng) -> usize {
    let mut award = || rng.choice(["draw", "draw", "positive", "negative"]).unwrap();
    let rules = rules(&format!("{text} on-zero={} on-undefined={}", award(), award()));
    let mut settled = 0;
    for height in [1, 2] {
        let truth = Truth::of(&rules, height);
        for mut argument in statements(rules, height).map(Argument::new) {
            if lemmas.iter().all(|&lemma| argument.allow(lemma).is_ok()) {
                settled += truth.confirms(&argument);
            }
        }
    }
    settled
}

#[test]
fn the_signed_sum_lemma_settles_only_what_is_true() {
    let (mut rng, mut settled) = (Rng::with_seed(3), 0);
    for _ in 0..20 {
        let [a, b, c] = [(); 3].map(|()| rng.u8(..10));
        settled += settled_by(&[Lemma::SignedSum], &format!("digits={a},{b},{c} ops=+-"), &mut rng);
    }
    assert!(settled > 100_000, "{settled}");
    for other in
        ["digits=0 ops=+-", "digits=1 ops=-", "digits=1 ops=+-*", "digits=1 ops=+- root-ops=-"]
    {
        assert_eq!(settled_by(&[Lemma::SignedSum], other, &mut rng), 0, "{other}");
    }
}

#[test]
fn the_open_mirror_lemma_settles_only_what_is_true() {
    let mut gained = 0;
    for (seed, root) in (0..).zip(["-", "-", "-", "-", "/", "*", "-/", "+-"].repeat(2)) {
        let ops = if root.contains('+') {
            "+-"
        } else if root == "*" {
            "-*"
        } else {
            "-/"
        };
        let text = format!("digits={},5 ops={ops} root-ops={root}", seed % 2);
        let settled = |lemmas| settled_by(lemmas, &text, &mut Rng::with_seed(seed));
        gained += settled(&[Lemma::Mirror, Lemma::OpenMirror]) - settled(&[Lemma::Mirror]);
    }
    assert!(gained > 50, "{gained}");
}
