//! Copying strategies, against a search through all of them.

use std::collections::BTreeMap;

use algebrol::Control;
use algebrol::game::{Board, Move, Outcome, Position, Rules, Side};
use algebrol::solver::{Copying, Existence, Solver};
use fastrand::Rng;

use crate::common::{objects, rules};
use crate::desk::Desk;
use crate::games;
use crate::naive::Naive;

type Replies = BTreeMap<Move, Move>;

fn cell(choice: Move) -> usize {
    let Move::Write { cell, .. } = choice else { unreachable!("the roles are fixed") };
    cell
}

struct Game {
    rules: Rules,
    naive: Naive,
    value: Outcome,
}

impl Game {
    /// Whether the opponent, to move, can spoil the value with moves that have a reply already.
    fn fails(&mut self, position: &Position, replies: &Replies) -> bool {
        if position.board().is_full() {
            return self.naive.outcome(position).reversed() < self.value;
        }
        let rules = self.rules;
        replies.iter().any(|(&attack, &reply)| {
            let Ok(attacked) = position.play(attack, &rules) else { return false };
            attacked.play(reply, &rules).map_or(true, |next| self.fails(&next, replies))
        })
    }

    /// Whether `replies` can be completed, by trying every reply to each of `attacks` in turn.
    fn completes(&mut self, opened: &Position, attacks: &[Move], replies: &mut Replies) -> bool {
        if self.fails(opened, replies) {
            return false;
        }
        let Some((&attack, later)) = attacks.split_first() else { return true };
        for reply in opened.play(attack, &self.rules).unwrap().moves(&self.rules) {
            let next = opened.play(attack, &self.rules).unwrap().play(reply, &self.rules).unwrap();
            replies.insert(attack, reply);
            if is_paired(replies)
                && self.naive.outcome(&next).reversed() == self.value
                && self.completes(opened, later, replies)
            {
                return true;
            }
            replies.remove(&attack);
        }
        false
    }
}

fn is_paired(replies: &Replies) -> bool {
    let mut partners = BTreeMap::new();
    let mut links = replies.iter().flat_map(|(&a, &b)| [(cell(a), cell(b)), (cell(b), cell(a))]);
    links.all(|(one, other)| *partners.entry(one).or_insert(other) == other)
}

#[test]
fn the_decision_agrees_with_trying_every_strategy() {
    let (mut rng, mut counts) = (Rng::with_seed(40), BTreeMap::new());
    while counts.get("impossible") < Some(&4) {
        let leaves = rng.usize(3..=4);
        let board = games::shape(&mut rng, leaves);
        let (digits, ops) = if leaves == 3 { (6, 4) } else { (3, 3) };
        let rules = match rng.bool() {
            true => games::rules(&mut rng, digits, ops),
            false => games::supplied_rules(&mut rng, &board, digits, ops),
        };
        let first = Side::ALL[rng.usize(..2)];
        let Copying { start, verdict, existence, .. } =
            Solver::new(rules).copying(&board, first, &Control::default()).unwrap();
        let value = verdict.bounds().value().unwrap();
        let mut game = Game { rules, value, naive: Naive::new(rules) };
        let case = format!("{board} for {first} under {rules}");
        *counts.entry(existence.name()).or_insert(0) += 1;
        match existence {
            Existence::Found(strategy) => {
                let opened = start.play(strategy.opening(), &rules).unwrap();
                let replies: Replies = strategy.replies().collect();
                assert!(replies.keys().eq(&opened.moves(&rules)) && is_paired(&replies), "{case}");
                assert!(game.value > Outcome::Loss && !game.fails(&opened, &replies), "{case}");
            }
            Existence::Impossible => {
                for opening in start.moves(&rules) {
                    let opened = start.play(opening, &rules).unwrap();
                    if game.naive.outcome(&opened).reversed() == game.value {
                        let attacks = opened.moves(&rules);
                        assert!(!game.completes(&opened, &attacks, &mut Replies::new()), "{case}");
                    }
                }
            }
            Existence::Lost => assert_eq!(game.value, Outcome::Loss, "{case}"),
            Existence::Unknown(why) => panic!("{why}: {case}"),
        }
    }
    assert!(counts["found"] > 20, "{counts:?}");
}

#[test]
fn the_mirror_and_the_pairings_are_copying_strategies() {
    for (switches, first, opening) in [
        ("default", Side::Negative, "- in cell 0"),
        ("default", Side::Positive, "1 in cell 3"),
        ("root-ops=+^", Side::Negative, "0 in cell 3"),
        ("digits=1-9 root-ops=+^", Side::Negative, "- in cell 1"),
    ] {
        let copying = Solver::new(rules(switches)).copying(
            &Board::empty(2).unwrap(),
            first,
            &Control::default(),
        );
        let Existence::Found(strategy) = copying.unwrap().existence else { panic!("{switches}") };
        assert_eq!(strategy.opening().to_string(), opening, "{switches}");
    }
}

#[test]
fn the_command_and_plans_report_it() {
    let plan = "kind = \"copying\"\nheight = 1\ntarget = [0, 10]";
    let desk = Desk::new(format!("{plan}\nroles = \"positive-first\""));
    let run = desk.run("copying --height 1 --json").exits(0);
    let answer = &objects(run.stdout.as_bytes())[1];
    assert_eq!([&answer["winner"], &answer["copying"]], ["draw", "found"]);
    assert_eq!(answer["strategy"]["replies"].as_array().unwrap().len(), 20);
    desk.run("copying --height 1").says("0123456789 in cell 1   with 0123456789 in cell 2");
    desk.run("copying --roles open").exits(2).says("fixed roles");
    desk.run("copying --target 2 --time-limit 0").exits(3).says("unknown");
    let odd = "copying --digits 1-9 --supply digits=1 --target 4 --time-limit 0";
    desk.run(odd).exits(3).says("No copying strategy is even legal");
    desk.run("batch plan.toml --out out").exits(0);
    let table = std::fs::read_to_string(desk.path("out/results.csv")).unwrap();
    let findings: Vec<_> = table.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(findings, ["copying", "found", "lost"]);
    Desk::new(plan).run("batch plan.toml --out out").exits(2).says("without `open`");
}
