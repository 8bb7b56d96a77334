//! What all passes share, and the passes themselves.

use super::axis::{Axis, Survey};
use super::options::{Options, Rootless};
use super::pairs::Pairs;
use super::pass::{Pass, Plane, Root, is_product};
use super::program::Program;
use super::question::{Duel, Goal};
use crate::game::Rules;
use crate::number::{Op, Sign};
use crate::short::classes::{Classes, Coarse, Player, Scoring, Undefined};
use crate::short::scale::{Kind, Ranked};

pub struct Tables {
    pub rules: Rules,
    pub duels: &'static [Duel],
    classes: Classes,
    pub coarse: Coarse,
    exact: Survey,
    signs: Survey,
    kinds: Survey,
    /// By [`Undefined`].
    scorings: [Scoring; 2],
    /// By signed [`Duel`].
    rootless: [Rootless; 2],
    every_exact_move: Program,
    every_kind_move: Program,
    /// By [`Undefined`] and by [`Player`].
    best_moves: [[Program; 2]; 2],
}

/// A value of this kind. Its rank serves the order of the classes: a product looks at none.
fn example(kind: Kind) -> Ranked {
    let rank = match kind.sign() {
        Sign::Undefined => None,
        Sign::Zero => Some(0),
        Sign::Positive => Some(kind as i32),
        Sign::Negative => Some(-(kind as i32)),
    };
    Ranked { rank, kind }
}

impl Tables {
    pub fn new(rules: &Rules, classes: &Classes, open: bool) -> Tables {
        let coarse = classes.coarse();
        let exact = Survey::new(classes.graph(), classes.sizes(), classes.ranks().to_vec());
        let signs = Sign::ALL.iter().map(|&sign| example(Kind::with_sign(sign))).collect();
        let signs = exact.merged(&coarse.signs, signs);
        let kinds = exact.merged(&coarse.kinds, Kind::ALL.map(example).to_vec());
        let scorings = [Undefined::Highest, Undefined::Lowest].map(|u| Scoring::build(classes, u));
        let rootless = Duel::SIGNED.map(|duel| {
            let goal = Goal { rules: *rules, duel };
            Rootless::new(rules, goal, classes, &scorings[goal.undefined()[0] as usize])
        });
        let every_move =
            |axis: Axis| Program::new(axis.order, Options::All(axis.graph), Player::High);
        let exact_axis = exact.axis(classes.graph());
        let best_moves = scorings.each_ref().map(|scoring| {
            [Player::High, Player::Low]
                .map(|player| Program::new(exact_axis.order, Options::Added(scoring), player))
        });
        Tables {
            rules: *rules,
            duels: if open { &Duel::ALL } else { &Duel::SIGNED },
            classes: classes.clone(),
            every_exact_move: every_move(exact_axis),
            every_kind_move: every_move(kinds.axis(&coarse.kinds.graph)),
            exact,
            signs,
            kinds,
            coarse,
            scorings,
            rootless,
            best_moves,
        }
    }

    pub fn exact(&self) -> Axis<'_> {
        self.exact.axis(self.classes.graph())
    }

    /// The rows and the columns under `*`, `/` or `^`.
    pub fn product_axes(&self) -> [Axis<'_>; 2] {
        [self.signs.axis(&self.coarse.signs.graph), self.kinds.axis(&self.coarse.kinds.graph)]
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
        let mut passes: Vec<_> = products.iter().map(|&op| self.pass(parity, &[op])).collect();
        passes.push(self.pass(parity, &[&sums[..], &[None]].concat()));
        passes
    }

    fn pass(&self, parity: usize, roots: &[Root]) -> Pass<'_> {
        let [rows, columns] = self.axes(roots[0]);
        let planes = |&duel| roots.iter().map(move |&root| self.plane(duel, root));
        let planes = self.duels.iter().flat_map(planes).collect();
        Pass { parity, roots: roots.to_vec(), rows, columns, planes }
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
