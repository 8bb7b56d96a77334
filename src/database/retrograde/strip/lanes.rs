//! The rows of a strip, each in its lane.

use crate::database::retrograde::ending::Endings;
use crate::database::retrograde::kernel::Weighed;
use crate::database::retrograde::pass::Job;
use crate::database::retrograde::results;
use crate::database::retrograde::shared::Shared;
use crate::database::retrograde::simd::LANES;
use crate::database::retrograde::step::{Tile, Write};
use crate::short::classes::Class;

pub struct Strip<'a> {
    pub shared: &'a Shared<'a>,
    pub tile: &'a Tile<'a>,
    /// By lane. There may be fewer than lanes.
    pub rows: &'a [Class],
    /// The same, with the last one repeated in the lanes that are left, where it counts for nothing.
    pub lanes: [Class; LANES],
    /// The tile's writes that concern these rows.
    pub writes: &'a [Write],
    /// How many left halves each lane stands for. Empty unless the strip is reported.
    pub weights: Vec<Weighed>,
    /// The same for all lanes together.
    pub weight: u64,
    /// Only full left halves can end the game.
    pub endings: Option<Endings>,
}

impl<'a> Strip<'a> {
    /// Strip number `index` of `tile`.
    pub fn new(shared: &'a Shared<'a>, tile: &'a Tile<'a>, index: usize) -> Strip<'a> {
        let places = index * LANES..tile.rows.len().min((index + 1) * LANES);
        let writes_before = |place| tile.writes.partition_point(|write| write.place < place);
        let writes = &tile.writes[writes_before(places.start)..writes_before(places.end)];
        let (axis, rows) = (shared.pass.rows, &tile.rows[places]);
        let lanes = std::array::from_fn(|lane| rows[lane.min(rows.len() - 1)]);
        let endings = (tile.layer == 0).then(|| Endings::new(axis, &lanes));
        let mut strip =
            Strip { shared, tile, rows, lanes, writes, weights: vec![], weight: 0, endings };
        if strip.is_reported() {
            strip.weights = results::weigh_lanes(axis, rows);
            strip.weight = rows.iter().map(|&row| axis.sizes[row as usize]).sum();
        }
        strip
    }

    /// Whether this is the one time that its boards are counted and its answers kept.
    pub fn is_reported(&self) -> bool {
        self.tile.job == Job::Solve
    }
}
