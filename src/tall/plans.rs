//! Ways to win a tree by winning in each operand alone.
//!
//! A plan gives each operand a goal, such that a [`Sketch`](super::goal::Sketch) of the two keeps
//! the tree's own. A planner who is to move does so in one operand, as if the opponent had just
//! moved there. The operands' contests are small, and the same in many positions, which is what
//! makes plans pay.
//!
//! Goals come from four sources: the [`Vocabulary`] of signs, a right operand that changes nothing,
//! a fit to the summary of the other operand, and where `+` or `-` may stand, a threshold that one
//! operand must reach and the other make up.
//!
//! Where no pair of goals will do, one operand may still give way to the [stand-in](stand_in).

use std::sync::Arc;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::contest::{Contest, Role};
use super::fitting::{self, Hand, Setting};
use super::forest::{Branch, EMPTY_LEAF, Operator, Shape};
use super::goal::{Goal, Split};
use super::graph::{ContestId, Key, Node, NodeId, Plan};
use super::hull::Hull;
use super::limits::Halt;
use super::sight::Sight;
use super::stand_in;
use super::summary::Stance;
use super::vocabulary::Vocabulary;
use crate::number::Op;

/// With no more live cells than this, trying the moves is quicker.
const FEW_CELLS: u16 = 2;
/// Replacing an operand that has been written in mostly fails, and is slow to refute. So unless the
/// rest is won already, it waits until a node has taken this many steps.
const STUBBORN_STEPS: u32 = 200_000;

type Plans = SmallVec<[Plan; 6]>;

/// A plan in which the stand-in takes the place of one operand.
struct Replacement {
    /// That operand keeps the stand-in's offer.
    operand: Key,
    /// The tree with the stand-in keeps the goal.
    rest: Key,
}

/// One value for each operand.
#[derive(Clone, Copy)]
struct Pair<T> {
    left: T,
    right: T,
}

/// A role in a contest, on a tree with this operator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Purpose {
    contest: ContestId,
    planner: Role,
    operator: Operator,
}

type Splits = DashMap<Purpose, Arc<[Pair<ContestId>]>, FxBuildHasher>;

/// The goals that have been worked out for one table.
pub struct Playbook {
    vocabulary: Arc<Vocabulary>,
    fixed: Splits,
    /// For each hand that is held, from the easiest for the left operand to the easiest for the right.
    by_threshold: [Splits; 2],
    fitted: DashMap<(Purpose, Setting), Option<ContestId>, FxBuildHasher>,
}

/// One role's view of one node.
struct Planner<'a> {
    sight: Sight<'a>,
    branch: Branch,
    purpose: Purpose,
    goal: &'a Goal,
    stance: Stance,
    /// Who moves first in each operand, for each way to begin.
    openings: &'static [Pair<Role>],
}

impl Playbook {
    pub fn new(vocabulary: Arc<Vocabulary>) -> Playbook {
        let (fixed, by_threshold, fitted) = Default::default();
        Playbook { vocabulary, fixed, by_threshold, fitted }
    }

    /// The plans of either role that do not fail at sight. If one succeeds at sight, just that one.
    pub fn plans(&self, sight: Sight, key: Key) -> Result<Box<[Plan]>, Halt> {
        let winner = |part: NodeId| sight.graph.node(part).costs().winner();
        let mut plans = Vec::new();
        for planner in Planner::both(sight, key) {
            let mut candidates = self.fitted_keys(&planner)?;
            for Replacement { operand, rest } in planner.replacements() {
                let is_won = sight.graph.find(rest).and_then(winner) == Some(Role::Owner);
                if is_won || sight.forest.node(operand.tree).is_blank {
                    candidates.push([operand, rest].into());
                }
            }
            for &contests in self.fixed_splits(&planner).iter() {
                candidates
                    .extend(planner.openings.iter().map(|&o| planner.keys(contests, o).into()));
            }
            'candidates: for keys in candidates {
                let mut parts = [NodeId::won_by(Role::Owner); 2];
                for (part, key) in parts.iter_mut().zip(keys) {
                    *part = sight.node(key)?;
                    if winner(*part) == Some(Role::Challenger) {
                        continue 'candidates;
                    }
                }
                let plan = Plan { planner: planner.purpose.planner, parts };
                if parts.iter().all(|&part| winner(part) == Some(Role::Owner)) {
                    return Ok([plan].into());
                }
                if !plans.contains(&plan) {
                    plans.push(plan);
                }
            }
        }
        Ok(plans.into())
    }

    /// The plans that depend on the work done so far under `node`, whose key is `key`.
    pub fn changing_plans(&self, sight: Sight, node: &Node, key: Key) -> Result<Plans, Halt> {
        let mut plans = Plans::new();
        if node.is_fork {
            return Ok(plans);
        }
        for planner in Planner::both(sight, key).filter(Planner::has_thresholds) {
            self.add_thresholds(&planner, &mut plans)?;
        }
        if node.spent() >= STUBBORN_STEPS {
            plans.extend(replacement_plans(sight, key)?);
        }
        Ok(plans)
    }

    /// For each hand and way to begin, the next threshold to try. It moves as parts are settled.
    fn add_thresholds(&self, planner: &Planner, plans: &mut Plans) -> Result<(), Halt> {
        let Planner { sight, goal, purpose, stance, .. } = *planner;
        for (held, known) in Hand::BOTH.into_iter().zip(&self.by_threshold) {
            let rungs = planner.remembered(known, || {
                let powers = sight.forest.rules.powers();
                fitting::thresholds(goal, purpose.operator, held, stance.leads, powers)
            });
            for &opening in planner.openings {
                plans.extend(planner.bisect(&rungs, opening)?);
            }
        }
        Ok(())
    }

    fn fixed_splits(&self, planner: &Planner) -> Arc<[Pair<ContestId>]> {
        let (goal, operator) = (planner.goal, planner.purpose.operator);
        planner.remembered(&self.fixed, || {
            let mut splits = self.vocabulary.splits(goal, operator).to_vec();
            // For signs, the vocabulary has the pairing already.
            if matches!(operator, Operator::OneOf(_)) && !goal.is_by_sign() {
                splits.extend(fitting::neutral(
                    goal,
                    operator,
                    planner.stance.leads,
                    planner.sight.forest.rules.powers(),
                ));
            }
            splits
        })
    }

    /// Contests in one operand that are enough, beside what the other's summary shows.
    fn fitted_keys(&self, planner: &Planner) -> Result<Vec<SmallVec<[Key; 2]>>, Halt> {
        let Planner { sight, branch, goal, .. } = *planner;
        let is_plain = matches!((goal, branch.operator), (Goal::Set(_), Operator::Written(_)));
        let goal_of = |id| sight.graph.terms(id).goals[Role::Owner].as_ref().expect("it is local");
        let mut keys = Vec::new();
        for hand in Hand::BOTH {
            let (tree, sibling) = hand.first(branch.left, branch.right);
            // There the summary has said nearly all that a search could.
            if sight.forest.node(tree).live == 0 || is_plain && sight.forest.is_solved(tree) {
                continue;
            }
            for opening in planner.openings {
                let (mover, in_sibling) = hand.first(opening.left, opening.right);
                let stance = Stance { moving: in_sibling == Role::Owner, ..planner.stance };
                let mut easiest: Vec<ContestId> = Vec::new();
                for hull in sight.summaries().of(sibling, stance)? {
                    let sibling = Hull { undefined: stance.takes_undefined, ..*hull };
                    let setting = Setting { operator: branch.operator, hand, sibling };
                    let Some(new) = self.fit(planner, setting) else { continue };
                    if !easiest.iter().any(|&old| goal_of(new).implies(goal_of(old))) {
                        easiest.retain(|&old| !goal_of(old).implies(goal_of(new)));
                        easiest.push(new);
                    }
                }
                let key = |contest| SmallVec::from_slice(&[sight.key(tree, contest, mover)]);
                keys.extend(easiest.into_iter().map(key));
            }
        }
        Ok(keys)
    }

    fn fit(&self, planner: &Planner, setting: Setting) -> Option<ContestId> {
        if let Some(known) = self.fitted.get(&(planner.purpose, setting)) {
            return *known;
        }
        let powers = planner.sight.forest.rules.powers();
        let fitted = setting.fit(planner.goal, powers).and_then(|proposal| {
            setting.checked(proposal, planner.goal, planner.stance.leads, powers)
        });
        let contest = fitted.map(|goal| planner.local(goal));
        planner.sight.graph.account.charge_entry::<(Purpose, Setting, u64)>();
        self.fitted.insert((planner.purpose, setting), contest);
        contest
    }
}

/// Every plan of either role that uses the stand-in.
pub fn replacement_plans(sight: Sight, key: Key) -> Result<Plans, Halt> {
    let mut plans = Plans::new();
    for planner in Planner::both(sight, key) {
        for Replacement { operand, rest } in planner.replacements() {
            let parts = [sight.node(operand)?, sight.node(rest)?];
            plans.push(Plan { planner: planner.purpose.planner, parts });
        }
    }
    Ok(plans)
}

impl<'a> Planner<'a> {
    /// The roles that can plan at `key`, the waiting one first.
    fn both(sight: Sight<'a>, key: Key) -> impl Iterator<Item = Planner<'a>> {
        use Role::{Challenger, Owner};
        let (node, terms) = (sight.forest.node(key.tree), sight.graph.terms(key.contest));
        [key.mover.other(), key.mover].into_iter().filter_map(move |planner| {
            let Shape::Branch(branch) = node.shape else { return None };
            if node.live <= FEW_CELLS || sight.forest.is_solved(key.tree) {
                return None;
            }
            let openings: &[Pair<Role>] = if planner == key.mover {
                &[Pair { left: Owner, right: Challenger }, Pair { left: Challenger, right: Owner }]
            } else {
                &[Pair { left: Challenger, right: Challenger }]
            };
            Some(Planner {
                sight,
                branch,
                purpose: Purpose { contest: key.contest, planner, operator: branch.operator },
                goal: terms.goals[planner].as_ref()?,
                stance: terms.stances[planner],
                openings,
            })
        })
    }

    fn local(&self, goal: Goal) -> ContestId {
        self.sight.graph.contest(Contest::Local { goal, leads: self.stance.leads })
    }

    fn keys(&self, contests: Pair<ContestId>, opening: Pair<Role>) -> [Key; 2] {
        [
            self.sight.key(self.branch.left, contests.left, opening.left),
            self.sight.key(self.branch.right, contests.right, opening.right),
        ]
    }

    /// One for each hand and way to begin.
    fn replacements(&self) -> SmallVec<[Replacement; 4]> {
        let Planner { sight, branch, goal, stance, .. } = *self;
        let (forest, mut replacements) = (sight.forest, SmallVec::new());
        let is_large = |tree| forest.node(tree).live > FEW_CELLS;
        if !matches!(goal, Goal::Set(_)) || !is_large(branch.left) || !is_large(branch.right) {
            return replacements;
        }
        // Without the digit 0 an operand can seldom offer zero, and trying misleads the search.
        if !forest.node(EMPTY_LEAF).range.zero {
            return replacements;
        }
        let (offer, whole) =
            (self.local(stand_in::offer(forest, stance)), self.local(goal.clone()));
        for hand in Hand::BOTH {
            let (operand, sibling) = hand.first(branch.left, branch.right);
            debug_assert!(!forest.node(operand).is_blurred, "a blurred operand has one live cell");
            let (left, right) = hand.first(forest.stand_in(), sibling);
            let shortened = forest.branch(Branch { left, right, ..branch });
            for opening in self.openings {
                let (in_operand, in_rest) = hand.first(opening.left, opening.right);
                replacements.push(Replacement {
                    operand: sight.key(operand, offer, in_operand),
                    rest: sight.key(shortened, whole, in_rest),
                });
            }
        }
        replacements
    }

    fn remembered(
        &self,
        known: &Splits,
        find: impl FnOnce() -> Vec<Split>,
    ) -> Arc<[Pair<ContestId>]> {
        if let Some(known) = known.get(&self.purpose) {
            return Arc::clone(&known);
        }
        let contests =
            |Split { left, right }| Pair { left: self.local(left), right: self.local(right) };
        let splits: Arc<[_]> = find().into_iter().map(contests).collect();
        self.sight.graph.account.charge_entry::<(Purpose, Arc<[ContestId]>)>();
        self.sight.graph.account.charge_block(&*splits);
        known.insert(self.purpose, Arc::clone(&splits));
        splits
    }

    /// Beside an operand whose summary is exact, a fitted goal has the right threshold already.
    fn has_thresholds(&self) -> bool {
        let forest = self.sight.forest;
        self.branch.operator.choices().any(|op| matches!(op, Op::Add | Op::Sub))
            && !forest.is_solved(self.branch.left)
            && !forest.is_solved(self.branch.right)
    }

    fn bisect(
        &self,
        mut rungs: &[Pair<ContestId>],
        opening: Pair<Role>,
    ) -> Result<Option<Plan>, Halt> {
        use Role::{Challenger, Owner};
        let mut plan = None;
        while !rungs.is_empty() {
            let middle = rungs.len() / 2;
            let [left, right] = self.keys(rungs[middle], opening);
            let parts = [self.sight.node(left)?, self.sight.node(right)?];
            let winners = parts.map(|part| self.sight.graph.node(part).costs().winner());
            if !winners.contains(&Some(Challenger)) {
                plan = Some(Plan { planner: self.purpose.planner, parts });
            }
            // The burden goes from an operand that fails, and to one that has done its part.
            rungs = match winners {
                [Some(Challenger), Some(Challenger)] => return Ok(None),
                [Some(Owner), Some(Owner)] | [None, None] => break,
                [Some(Challenger), _] | [None, Some(Owner)] => &rungs[..middle],
                [_, Some(Challenger)] | [Some(Owner), None] => &rungs[middle + 1..],
            };
        }
        Ok(plan)
    }
}
