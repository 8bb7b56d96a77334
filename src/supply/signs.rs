//! What the operators make of sets of signs, looked up and not worked out.

use crate::number::{Op, Powers, Signs};

/// For each operator and two sets of signs.
type Table<T> = [[[T; Signs::COUNT]; Signs::COUNT]; Op::ALL.len()];

pub struct SignTables {
    products: Table<Signs>,
    /// For the signs wanted and those on the left: a bit for each set on the right that will do.
    partners: Table<u16>,
}

impl SignTables {
    pub fn new(powers: Powers) -> SignTables {
        let sets = Signs::EVERY_SET;
        let products = Op::ALL.map(|op| sets.map(|l| sets.map(|r| l.apply(op, r, powers))));
        let partners_in = |row: [Signs; Signs::COUNT], wanted| {
            (0..Signs::COUNT).filter(|&set| row[set].within(wanted)).map(|set| 1 << set).sum()
        };
        let partners =
            products.map(|rows| sets.map(|wanted| rows.map(|row| partners_in(row, wanted))));
        SignTables { products, partners }
    }

    /// As [`Signs::apply`].
    #[inline]
    pub fn product(&self, op: Op, left: Signs, right: Signs) -> Signs {
        self.products[op as usize][left.index()][right.index()]
    }

    /// Whether one of the `left` sets and one of the `right`, each a bit, give only `wanted` signs.
    #[inline]
    pub fn combine(&self, op: Op, left: u16, right: u16, wanted: Signs) -> bool {
        let partners = &self.partners[op as usize][wanted.index()];
        let offered = |set: usize| if left >> set & 1 == 1 { partners[set] } else { 0 };
        (0..Signs::COUNT).fold(0, |all, set| all | offered(set)) & right != 0
    }
}
