//! What all passes share, and the passes themselves.

use super::axis::{Axis, merged_sizes};
use super::options::{Options, Rootless};
use super::pairs::Pairs;
use super::pass::{Pass, Plane, Purpose, Root, is_product};
use super::program::Program;
use super::question::{Duel, Goal};
use crate::game::Rules;
use crate::number::{Op, Sign};
use crate::short::classes::{Classes, Coarse, Graph, Player, Scoring, Undefined};
use crate::short::scale::{Kind, Ranked};

pub struct Tables {
    pub rules: Rules,
    pub duels: &'static [Duel],
    classes: Classes,
    pub coarse: Coarse,
    /// Of the exact classes, the signs and the kinds.
    sizes: [Vec<u64>; 3],
    signs: Vec<Ranked>,
    kinds: Vec<Ranked>,
    /// By [`Undefined`].
    scorings: [Scoring; 2],
    /// By signed [`Duel`].
    rootless: [Rootless; 2],
    every_exact_move: Program,
    every_kind_move: Program,
    /// By [`Undefined`] and by [`Player`].
    best_moves: [[Program; 2]; 2],
}

impl Tables {
    pub fn new(rules: &Rules, classes: &Classes, open: bool) -> Tables {
        let coarse = classes.coarse();
        let exact = classes.sizes();
        let merged = [&coarse.signs, &coarse.kinds].map(|quotient| merged_sizes(quotient, &exact));
        let [signs, kinds] = merged;
        let scorings = [Undefined::Highest, Undefined::Lowest].map(|u| Scoring::build(classes, u));
        let rootless = Duel::SIGNED.map(|duel| {
            let goal = Goal { rules: *rules, duel };
            Rootless::new(rules, goal, classes, &scorings[goal.undefined()[0] as usize])
        });
        let every_move = |graph: &Graph| Program::new(graph, Options::All(graph), Player::High);
        let best_moves = scorings.each_ref().map(|scoring| {
            [Player::High, Player::Low]
                .map(|player| Program::new(classes.graph(), Options::Added(scoring), player))
        });
        // A product looks at no rank, except to see whether there is one.
        let of_kind = |kind| Ranked { rank: (kind != Kind::Undefined).then_some(0), kind };
        Tables {
            rules: *rules,
            duels: if open { &Duel::ALL } else { &Duel::SIGNED },
            classes: classes.clone(),
            sizes: [exact, signs, kinds],
            signs: Sign::ALL.iter().map(|&sign| of_kind(Kind::with_sign(sign))).collect(),
            kinds: Kind::ALL.map(of_kind).to_vec(),
            every_exact_move: every_move(classes.graph()),
            every_kind_move: every_move(&coarse.kinds.graph),
            coarse,
            scorings,
            rootless,
            best_moves,
        }
    }

    pub fn exact(&self) -> Axis<'_> {
        Axis { graph: self.classes.graph(), sizes: &self.sizes[0], values: self.classes.ranks() }
    }

    /// The rows and the columns under `*`, `/` or `^`.
    pub fn product_axes(&self) -> [Axis<'_>; 2] {
        [
            Axis { graph: &self.coarse.signs.graph, sizes: &self.sizes[1], values: &self.signs },
            Axis { graph: &self.coarse.kinds.graph, sizes: &self.sizes[2], values: &self.kinds },
        ]
    }

    /// The rows and the columns under `root`.
    pub fn axes(&self, root: Root) -> [Axis<'_>; 2] {
        if is_product(root) { self.product_axes() } else { [self.exact(); 2] }
    }

    /// What the root may hold.
    pub fn roots(&self) -> impl Iterator<Item = Root> + use<> {
        self.rules.root_ops().iter().map(Some).chain([None])
    }

    pub fn has_products(&self) -> bool {
        self.roots().any(is_product)
    }

    /// The pairs under `root` that have at least `floor` empty cells.
    pub fn pairs(&self, root: Root, floor: usize) -> Pairs {
        let [rows, columns] = self.axes(root);
        Pairs::new(rows.graph, columns.graph, floor)
    }

    /// The passes of one parity, each after those that it needs.
    pub fn passes(&self, parity: usize) -> Vec<Pass<'_>> {
        let (products, sums): (Vec<Root>, Vec<Root>) =
            self.rules.root_ops().iter().map(Some).partition(|&root| is_product(root));
        let mut passes = Vec::new();
        if self.duels.contains(&Duel::Open) {
            passes.extend(sums.iter().map(|&sum| self.pass(parity, &[sum], Purpose::Zugzwangs)));
        }
        passes.extend(products.iter().map(|&op| self.pass(parity, &[op], Purpose::Product)));
        passes.push(self.pass(parity, &[&sums[..], &[None]].concat(), Purpose::Rootless));
        passes
    }

    fn pass(&self, parity: usize, roots: &[Root], purpose: Purpose) -> Pass<'_> {
        let [rows, columns] = self.axes(roots[0]);
        let planes = |&duel| roots.iter().map(move |&root| self.plane(duel, root));
        let planes = self.duels.iter().flat_map(planes).collect();
        Pass { parity, purpose, roots: roots.to_vec(), rows, columns, planes }
    }

    fn plane(&self, duel: Duel, root: Root) -> Plane<'_> {
        let every = |program| [program; 2];
        let [added, subtracted] = Goal { rules: self.rules, duel }.undefined().map(|u| u as usize);
        let (left, right) = match (duel, root) {
            _ if is_product(root) => {
                (Options::All(&self.coarse.signs.graph), every(&self.every_kind_move))
            }
            (Duel::Open, _) => (Options::All(self.classes.graph()), every(&self.every_exact_move)),
            (_, None) => {
                (Options::Rootless(&self.rootless[duel as usize]), every(&self.every_exact_move))
            }
            (_, Some(Op::Add)) => {
                (Options::Added(&self.scorings[added]), self.best_moves[added].each_ref())
            }
            (_, Some(_)) => {
                // What is subtracted, High wants low.
                let [high, low] = &self.best_moves[subtracted];
                (Options::Added(&self.scorings[added]), [low, high])
            }
        };
        Plane { duel, root, left, right }
    }
}
