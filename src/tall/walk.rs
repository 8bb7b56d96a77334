//! Depth-first proof-number search, over moves and plans alike.
//!
//! The mover's cost at a node is that of the cheapest move or plan. The other player's is that of
//! answering every move, or of a plan if that is less. A walk follows the cheapest option until
//! another has become clearly cheaper. Costs only steer: a node is won when one of them is zero,
//! which takes a won move, a plan whose parts are both won, or every move lost.
//!
//! Threads walk the same graph from the same top, and keep apart by seeing a node as dearer while
//! another is at work under it.

use std::sync::atomic::Ordering::Relaxed;

use super::contest::{ByRole, Role};
use super::edges::edges;
use super::graph::{Costs, Edge, Key, Node, NodeId, Plan};
use super::limits::Halt;
use super::plans::Playbook;
use super::sight::Sight;
use crate::Control;

/// The visits of one descent. It then starts from the top again, which may have been won meanwhile.
const FUEL: u32 = 400;
/// An option is kept until it costs this many times as much as the next.
const PATIENCE: f32 = 2.0;
/// What answering all moves adds to answering the hardest. Less than all, since the answers overlap.
const OVERLAP: f32 = 0.5;
/// Plans are tried before the moves are even listed, up to this many times the first guess.
const UNLISTED: f32 = 16.0;
/// The surcharge for each thread at work under a node.
const CROWDING: f32 = 3.0;
/// The discount for a move, each time the wins of moves like it double.
const EXPERIENCE: f32 = 2.0;
/// Sums stop here, since an infinite cost means a loss.
const GREATEST_COST: f32 = 1e30;

pub struct Walk<'a> {
    sight: Sight<'a>,
    playbook: &'a Playbook,
    /// Once this stops, the walk returns to the top.
    round: &'a Control,
    fuel: u32,
}

/// The most promising of some options.
#[derive(Clone, Copy)]
struct Cheapest<T> {
    option: Option<T>,
    /// The least cost of any option.
    cost: f32,
    /// The cost of `option` with its surcharge, and that of the next.
    weight: f32,
    runner_up: f32,
}

impl<T> Cheapest<T> {
    const NONE: Cheapest<T> = Cheapest::guessed(f32::INFINITY);

    const fn guessed(cost: f32) -> Cheapest<T> {
        Cheapest { option: None, cost, weight: cost, runner_up: f32::INFINITY }
    }

    fn offer(&mut self, option: T, cost: f32, weight: f32) {
        self.cost = self.cost.min(cost);
        if weight < self.weight {
            (self.option, self.runner_up, self.weight) = (Some(option), self.weight, weight);
        } else {
            self.runner_up = self.runner_up.min(weight);
        }
    }
}

/// The options at a node, as their costs stand.
struct Survey {
    plans: ByRole<Cheapest<Plan>>,
    moves: Cheapest<Edge>,
    /// The cost of answering them all.
    every_move: f32,
}

impl<'a> Walk<'a> {
    pub fn new(sight: Sight<'a>, playbook: &'a Playbook, round: &'a Control) -> Walk<'a> {
        Walk { sight, playbook, round, fuel: FUEL }
    }

    /// Does a little work under `top`.
    pub fn descend(mut self, top: NodeId) -> Result<(), Halt> {
        // Every level of the way down takes fuel too, and a pass may follow each move.
        if let Some(key) = self.node(top).key {
            self.fuel += 2 * u32::from(self.sight.forest.node(key.tree).live);
        }
        self.sight.graph.take_steps(1)?;
        self.sight.graph.account.check(self.sight.control)?;
        self.visit(top, ByRole::new(|_| f32::INFINITY))
    }

    fn node(&self, id: NodeId) -> &'a Node {
        self.sight.graph.node(id)
    }

    fn crowding(&self, id: NodeId) -> f32 {
        1.0 + CROWDING * f32::from(self.node(id).visitors.load(Relaxed))
    }

    /// Works under `id` until it is won, a role's cost there is above its limit, or the fuel is out.
    fn visit(&mut self, id: NodeId, limits: Costs) -> Result<(), Halt> {
        let node = self.node(id);
        let Some(key) = node.key else { return Ok(()) };
        let before = self.sight.graph.steps();
        node.visitors.fetch_add(1, Relaxed);
        let result = self.work(node, key, limits);
        node.visitors.fetch_sub(1, Relaxed);
        node.spend(self.sight.graph.steps() - before);
        result
    }

    fn work(&mut self, node: &'a Node, key: Key, limits: Costs) -> Result<(), Halt> {
        let account = &self.sight.graph.account;
        let (mover, waiter) = (key.mover, key.mover.other());
        // A kindred contest may have been settled since the node was made.
        if node.edges.get().is_none()
            && let Some(winner) = self.sight.graph.winner_by_kin(key)
        {
            node.set_costs(Costs::won_by(winner));
            return Ok(());
        }
        if node.plans.get().is_none() {
            let plans = self.playbook.plans(self.sight, key)?;
            account.charge_block(&*plans);
            node.plans.get_or_init(|| plans);
        }
        while node.costs().winner().is_none() {
            let Survey { plans, moves, every_move } = self.survey(node, key)?;
            let by_moves = |role| if role == mover { moves.cost } else { every_move };
            let costs = ByRole::new(|role| by_moves(role).min(plans[role].cost));
            node.set_costs(costs.winner().map_or(costs, Costs::won_by));
            self.fuel = if self.round.is_stopped() { 0 } else { self.fuel.saturating_sub(1) };
            let is_over = Role::BOTH.into_iter().any(|role| costs[role] > limits[role]);
            if costs.winner().is_some() || is_over || self.fuel == 0 {
                break;
            }
            let better_plan = |role: Role, rival: f32| {
                let best = plans[role];
                let limit = (best.runner_up.min(rival) * PATIENCE).min(limits[role]);
                best.option.filter(|_| best.weight <= rival).map(|plan| (plan, limit))
            };
            if let Some((plan, limit)) =
                better_plan(waiter, every_move).or(better_plan(mover, moves.weight))
            {
                self.pursue(plan, limit)?;
            } else if let Some(edge) = moves.option {
                let own = self.node(edge.to).costs();
                let rival = moves.runner_up.min(plans[mover].weight) * PATIENCE;
                let mut next = limits;
                next[mover] = rival.min(limits[mover]) * (own[mover] / moves.weight);
                next[waiter] = if every_move <= limits[waiter] {
                    limits[waiter] - every_move + own[waiter]
                } else {
                    f32::INFINITY
                };
                self.visit(edge.to, ByRole::new(|role| next[role].max(own[role])))?;
            } else if node.edges.get().is_none() {
                let edges = edges(self.sight, key)?;
                account.charge_block(&*edges);
                node.edges.get_or_init(|| edges);
            }
        }
        Ok(())
    }

    fn survey(&self, node: &Node, key: Key) -> Result<Survey, Halt> {
        let (mover, waiter) = (key.mover, key.mover.other());
        let mut plans = ByRole::new(|_| Cheapest::NONE);
        let changing = self.playbook.changing_plans(self.sight, node, key)?;
        for &plan in node.plans.get().into_iter().flatten().chain(&changing) {
            let (mut cost, mut weight) = (0.0, 0.0);
            for part in plan.parts {
                let own = self.node(part).costs()[Role::Owner];
                cost += own;
                weight += own * self.crowding(part);
            }
            plans[plan.planner].offer(plan, cost, weight);
        }
        let Some(edges) = node.edges.get() else {
            let guess = node.guess;
            let moves = Cheapest::guessed(guess[mover] * UNLISTED);
            return Ok(Survey { plans, moves, every_move: guess[waiter] * UNLISTED });
        };
        let mut moves = Cheapest::NONE;
        let (mut sum, mut hardest) = (0.0, 0.0f32);
        for &edge in edges {
            let costs = self.node(edge.to).costs();
            if costs.winner() == Some(mover) {
                self.sight.graph.count_win(key, edge.likeness);
                return Ok(Survey {
                    plans,
                    moves: Cheapest::guessed(0.0),
                    every_move: f32::INFINITY,
                });
            }
            let doublings = u32::BITS - self.sight.graph.wins(key, edge.likeness).leading_zeros();
            // No open node is taken to cost less than 1, so no discount can look like a proof.
            let cost = (costs[mover] / (1.0 + EXPERIENCE * doublings as f32)).max(1.0);
            moves.offer(edge, cost, cost * self.crowding(edge.to));
            sum += costs[waiter];
            hardest = hardest.max(costs[waiter]);
        }
        let every_move = (hardest + (sum - hardest) * OVERLAP).min(GREATEST_COST);
        Ok(Survey { plans, moves, every_move })
    }

    /// Works on the part of `plan` that is likelier to fail, until the whole costs over `limit`.
    fn pursue(&mut self, plan: Plan, limit: f32) -> Result<(), Halt> {
        let firmness = |part| self.node(part).costs()[Role::Challenger] * self.crowding(part);
        let cost = |part| self.node(part).costs()[Role::Owner];
        let [mut part, mut rest] = plan.parts;
        if firmness(part) > firmness(rest) {
            (part, rest) = (rest, part);
        }
        let limit = (limit - cost(rest)).max(cost(part));
        self.visit(
            part,
            ByRole::new(|role| if role == Role::Owner { limit } else { f32::INFINITY }),
        )
    }
}
