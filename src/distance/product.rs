//! The halves under `*`, `/` or `^`, where only signs and kinds matter.

use super::slack::Slack;
use super::table::poll;
use crate::game::{Outcome, Rules, Side};
use crate::number::{Op, Sign};
use crate::short::classes::{Class, Coarse, Graph};
use crate::short::scale::{Kind, product_sign};
use crate::{Control, Stopped};

/// A set of the full classes of a coarse graph, one bit each.
type Endings = u8;

/// One operator at the root, for one winner.
pub struct Product {
    /// By left class, the endings of the right half that win with all of its own.
    wanted: Vec<Endings>,
    /// By right class, those that it can still have.
    possible: Vec<Endings>,
    pub left_slacks: Vec<Slack>,
    pub right_slacks: Vec<Slack>,
}

impl Product {
    pub fn build(
        coarse: &Coarse,
        rules: &Rules,
        op: Op,
        winner: Side,
        control: &Control,
    ) -> Result<Product, Stopped> {
        let (right, kinds): (_, Vec<Kind>) = match op {
            Op::Pow => (&coarse.kinds.graph, Kind::ALL.into()),
            _ => (&coarse.signs.graph, Sign::ALL.iter().copied().map(Kind::with_sign).collect()),
        };
        let wins_with = |&left: &Sign| -> Endings {
            let sign = |kind| product_sign(op, left, kind, rules.powers());
            let wins = |kind| rules.outcome(sign(kind), winner) == Outcome::Win;
            (0..).zip(&kinds).map(|(bit, &kind)| Endings::from(wins(kind)) << bit).sum()
        };
        let by_sign: Vec<Endings> = Sign::ALL.iter().map(wins_with).collect();
        let wanted = spread(&coarse.signs.graph, by_sign.clone(), |a, b| a & b, control)?;
        let singles = (0..kinds.len()).map(|bit| 1 << bit).collect();
        let possible = spread(right, singles, |a, b| a | b, control)?;
        let suits_a_sign = |class: usize| by_sign.iter().any(|wins| possible[class] & !wins == 0);
        Ok(Product {
            left_slacks: Slack::of_all(&coarse.signs.graph, control, |class| wanted[class] != 0)?,
            right_slacks: Slack::of_all(right, control, suits_a_sign)?,
            wanted,
            possible,
        })
    }

    #[inline]
    pub fn is_settled(&self, left: Class, right: Class) -> bool {
        self.possible[right as usize] & !self.wanted[left as usize] == 0
    }
}

/// Extends the `sets` of the full classes to all, by joining those after each move.
fn spread(
    graph: &Graph,
    mut sets: Vec<Endings>,
    join: fn(Endings, Endings) -> Endings,
    control: &Control,
) -> Result<Vec<Endings>, Stopped> {
    for class in sets.len() as Class..graph.len() as Class {
        poll(class, control)?;
        let options = graph.moves(class).iter().map(|&next| sets[next as usize]);
        sets.push(options.reduce(join).expect("a class that is not full has a move"));
    }
    Ok(sets)
}
