//! Each bound by itself, against a minimax that has none.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::stands::{clear, short};
use super::state::State;
use super::tables::Tables;
use crate::game::{Outcome, Rules, Side};
use crate::number::Op;
use crate::short::classes::{Class, Classes};

const MOST_EMPTIES: usize = 9;

/// What the mover gets under a filled root, from every move between exact classes.
struct Minimax<'a> {
    tables: &'a Tables,
    op: Op,
    known: FxHashMap<(Class, Class, Side), Outcome>,
}

impl Minimax<'_> {
    fn outcome(&mut self, left: Class, right: Class, mover: Side) -> Outcome {
        if let Some(&outcome) = self.known.get(&(left, right, mover)) {
            return outcome;
        }
        let Tables { rules, classes, .. } = self.tables;
        let lefts = classes.graph().moves(left).iter().map(|&next| (next, right));
        let rights = classes.graph().moves(right).iter().map(|&next| (left, next));
        let options = lefts.chain(rights).map(|(l, r)| self.outcome(l, r, mover.opponent()));
        let outcome = options.map(Outcome::reversed).max().unwrap_or_else(|| {
            let [left, right] = [left, right].map(|class| classes.ranks()[class as usize]);
            rules.outcome(left.sign_under(self.op, right, rules.powers()), mover)
        });
        self.known.insert((left, right, mover), outcome);
        outcome
    }
}

fn small_tables(rng: &mut Rng) -> Tables {
    let mut one_of = |words: &[&'static str]| words[rng.usize(..words.len())];
    let awards = ["draw", "positive", "negative"];
    let settings = [
        ("digits", one_of(&["0,1", "1,2", "0,3", "2,3"])),
        ("ops", one_of(&["+-", "-*", "-/", "-^", "+/", "-*/", "+-^"])),
        ("on-zero", one_of(&awards)),
        ("on-undefined", one_of(&awards)),
    ];
    let rules = Rules::from_settings(settings).unwrap().plain().unwrap();
    Tables::build(&rules, Classes::build(&rules, 2))
}

/// A board with an empty root, and at least one more empty cell.
fn rootless(rng: &mut Rng, tables: &Tables) -> State {
    let graph = tables.classes.graph();
    loop {
        let empties = [(); 2].map(|()| rng.usize(..=graph.cells()));
        let sum = empties[0] + empties[1];
        if (1..=MOST_EMPTIES).contains(&sum) {
            let [left, right] = empties.map(|empties| rng.u32(graph.layer(empties)));
            let (empties, left_empties) = (sum as u8 + 1, empties[0] as u8);
            return State { root: None, left, right, empties, left_empties };
        }
    }
}

#[test]
fn no_bound_contradicts_a_minimax() {
    let mut rng = Rng::with_seed(1);
    let (mut asked, mut settled) = (0, 0);
    let (mut claimed, mut defended, mut taken) = (0, 0, 0);
    for _ in 0..24 {
        let tables = &small_tables(&mut rng);
        let minimax = |&op: &Op| Minimax { tables, op, known: FxHashMap::default() };
        let mut minimaxes: Vec<Minimax> = tables.root_ops.iter().map(minimax).collect();
        for _ in 0..150 {
            let start = rootless(&mut rng, tables);
            let side = Side::ALL[rng.usize(..2)];
            let outcome = [Outcome::Draw, Outcome::Win][rng.usize(..2)];
            let goal = Goal::of(&tables.rules, side, outcome);
            let case = format!("{start:?} {side} {outcome:?} {}", *tables.rules);
            let mut can_take_root = false;
            for minimax in &mut minimaxes {
                let (op, state) = (minimax.op, tables.rooted(start, minimax.op));
                let mut gets = |mover| minimax.outcome(start.left, start.right, mover);
                can_take_root |= gets(side.opponent()).reversed() >= outcome;
                let shown = if let Op::Add | Op::Sub = op {
                    let can_claim = Side::ALL.iter().any(|&other| gets(other) == Outcome::Loss);
                    let claims = tables.winning_claims(op, state.empties);
                    assert!(can_claim || !claims.suffice(state), "{op:?} {case}");
                    let can_draw = Side::ALL.iter().any(|&other| gets(other) != Outcome::Win);
                    let (is_stale, _) = tables.stalemate(state);
                    let defends = tables.defences(op, state.empties).suffice(state);
                    assert!(
                        if defends { can_draw || is_stale } else { !is_stale },
                        "{op:?} {case}"
                    );
                    claimed += usize::from(claims.suffice(state));
                    defended += usize::from(defends && !is_stale);
                    tables.sums.game(op, goal).margins(state, side).settled()
                } else {
                    tables.products.game(op, goal).settled(state, side)
                };
                assert_ne!(shown, Some(gets(side) < outcome), "{op:?} {case}");
                (asked, settled) = (asked + 1, settled + usize::from(shown.is_some()));
            }
            let takeover = tables.takeover(goal, side, start.empties);
            assert!(can_take_root || !takeover.suffice(start), "{case}");
            taken += usize::from(takeover.suffice(start));
        }
    }
    assert!(settled > asked * 3 / 4, "{settled} of {asked}");
    assert!(claimed.min(defended).min(taken) > 200, "{claimed} {defended} {taken}");
}

#[test]
fn short_scores_never_turn_a_negative_sum() {
    let edges = [0, 1 << 15, 1 << 16, 1 << 24].into_iter().flat_map(|edge| edge - 2..=edge + 2);
    let scores: Vec<i32> = edges.flat_map(|score| [score, -score]).collect();
    for (&a, &b) in scores.iter().flat_map(|a| scores.iter().map(move |b| (a, b))) {
        let fit = a.abs().max(b.abs()) <= i16::MAX.into();
        let shown = clear(short(a), short(b));
        assert!(shown == (a + b >= 0) || !(shown || fit), "{a} {b}");
    }
}
