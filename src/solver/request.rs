//! All that can be asked about a position at once.

use super::answer::Detail;

/// A [`Detail`], and what to find out beside it.
///
/// ```
/// use algebrol::Control;
/// use algebrol::game::{Position, Roles, Rules};
/// use algebrol::solver::{Detail, Distance, Request, Solver};
///
/// let start = Position::new("_?_".parse()?, Roles::PositiveFirst);
/// let request = Request::from(Detail::Line).with_distance();
/// let answer = Solver::new(Rules::default()).answer(&start, request, &Control::default())?;
/// assert_eq!(answer.distance, Some(Distance::Moves(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub(super) detail: Detail,
    pub(super) best_play: bool,
    pub(super) distance: bool,
}

impl From<Detail> for Request {
    fn from(detail: Detail) -> Request {
        Request { detail, best_play: false, distance: false }
    }
}

impl Request {
    /// Also asks for [`Answer::best_play`](super::Answer::best_play), if the detail has a move.
    pub fn with_best_play(self) -> Request {
        Request { best_play: self.detail >= Detail::BestMove, ..self }
    }

    /// Also asks for [`Answer::distance`](super::Answer::distance).
    pub fn with_distance(self) -> Request {
        Request { distance: true, ..self }
    }
}
