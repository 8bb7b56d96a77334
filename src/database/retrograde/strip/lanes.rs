//! The rows of a strip, each in its lane.

use crate::database::retrograde::ending::Endings;
use crate::database::retrograde::kernel::Weighed;
use crate::database::retrograde::pass::Job;
use crate::database::retrograde::results;
use crate::database::retrograde::shared::Shared;
use crate::database::retrograde::simd::{self, LANES, NONE, Word};
use crate::database::retrograde::step::{Tile, Write};
use crate::short::classes::Class;

pub struct Strip<'a, 'm> {
    pub shared: &'a Shared<'a, 'm>,
    pub tile: &'a Tile<'a>,
    /// By lane.
    pub rows: &'a [Class],
    /// The tile's writes that concern these rows.
    pub writes: &'a [Write],
    /// The lanes that hold a row. The others hold rubbish.
    pub used_lanes: Word,
    /// How many left halves each lane stands for. Empty unless the strip is reported.
    pub weights: Vec<Weighed>,
    /// Only full left halves can end the game.
    pub endings: Option<Endings>,
}

impl<'a, 'm> Strip<'a, 'm> {
    /// Strip number `index` of `tile`.
    pub fn new(shared: &'a Shared<'a, 'm>, tile: &'a Tile<'a>, index: usize) -> Strip<'a, 'm> {
        let places = index * LANES..tile.rows.len().min((index + 1) * LANES);
        let writes_before = |place| tile.writes.partition_point(|write| write.place < place);
        let writes = &tile.writes[writes_before(places.start)..writes_before(places.end)];
        let rows = &tile.rows[places];
        let mut used_lanes = NONE;
        for lane in 0..rows.len() {
            simd::set(&mut used_lanes, lane);
        }
        let endings = (tile.layer == 0).then(|| Endings::new(shared.pass.rows, rows));
        let mut strip = Strip { shared, tile, rows, writes, used_lanes, weights: vec![], endings };
        if strip.is_reported() {
            strip.weights = results::weigh_lanes(shared.pass.rows, rows);
        }
        strip
    }

    /// Whether this is the one time that its boards are counted and its answers kept.
    pub fn is_reported(&self) -> bool {
        self.tile.job == Job::Solve && self.shared.pass.reports()
    }
}
