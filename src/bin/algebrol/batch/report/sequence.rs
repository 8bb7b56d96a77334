//! The results of jobs that differ in one number, as a sequence.

use algebrol::game::{Outcome, Roles};

use super::selection::Selection;
use super::settings::{Settings, setting, spelled};
use crate::batch::error::FolderError;
use crate::batch::job::{Job, Kind, Start};
use crate::batch::record::{Finding, Opening, State};
use crate::batch::register::Register;
use crate::batch::variant::Game;
use crate::export::bfile::Point;

/// What is listed for each job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Term {
    /// 1 for Positive or the first player, 0 for a draw, -1 for Negative or the second player
    Winner,
    /// How many first moves keep a win or a draw, or 0 in a lost game; needs `moves` jobs or Parell guanya
    BestMoves,
    /// The least take that keeps a win or a draw, or 0 in a lost game
    LeastTake,
    /// The period of Parell guanya
    Period,
    /// Its pre-period
    PrePeriod,
    /// The boards of a census that Positive wins
    Positive,
    /// Those that are drawn
    Draw,
    /// Those that Negative wins
    Negative,
    /// Those that the first player wins, under open roles
    First,
    /// Those that the second player wins, under open roles
    Second,
}

/// What `n` counts.
#[derive(Clone, Copy, PartialEq)]
enum Axis {
    /// A height, or a pile.
    Size,
    /// The largest member of this set.
    Largest(&'static str),
    /// The layers of one census.
    EmptyCells,
}

pub struct Sequence<'a> {
    pub comments: Vec<String>,
    jobs: Vec<Job<'a>>,
    term: Term,
    axis: Axis,
}

impl<'a> Sequence<'a> {
    /// Fails unless the jobs all have `term`, and differ in one number at most.
    pub fn new(selection: &Selection<'a>, term: Term) -> Result<Sequence<'a>, String> {
        let jobs: Vec<Job> = selection.jobs().collect();
        let Settings { varying, fixed } = Settings::of(selection.plan, jobs.iter().copied());
        let axis = match varying[..] {
            [] if term.counted_winner().is_some() => Axis::EmptyCells,
            [] | ["height" | "counters"] => Axis::Size,
            [set @ ("takes" | "digits")] => Axis::Largest(set),
            _ => {
                return Err(format!(
                    "the jobs differ in {}, and those of a b-file only in one of height, digits, \
                     counters and takes; fix the others with --only KEY=VALUE",
                    varying.join(", ")
                ));
            }
        };
        let (first, last) = (jobs[0], jobs[jobs.len() - 1]);
        if !term.is_found_by(first) {
            return Err(format!("a job such as `{first}` does not find that --term"));
        }
        let game = if first.variant.game() == Game::Parell { "Parell guanya" } else { "Algebrol" };
        let mut comments = vec![format!("{game}, with {}.", spelled(first, &fixed))];
        if let Axis::Largest(set) = axis {
            let (first, last) = (setting(first, set), setting(last, set));
            comments.push(format!("The sets of {set} run from {first} to {last}."));
        }
        comments.push(format!("a(n) is {}.", term.meaning()));
        comments.iter_mut().for_each(|comment| comment.retain(|character| character != '`'));
        Ok(Sequence { comments, jobs, term, axis })
    }

    /// What the places of the points are.
    pub fn axis(&self) -> String {
        match (self.axis, self.jobs[0].start) {
            (Axis::Size, Start::Tree { .. }) => "the height".to_owned(),
            (Axis::Size, Start::Pile { .. }) => "the pile".to_owned(),
            (Axis::Largest(set), _) => format!("the largest of the {set}"),
            (Axis::EmptyCells, _) => "the number of empty cells".to_owned(),
        }
    }

    pub fn points(&self, register: &mut Register) -> Result<Vec<Point>, FolderError> {
        let mut points = Vec::new();
        for &job in &self.jobs {
            let finding = register.record(job)?.finding;
            let place = match (self.axis, job.start) {
                (Axis::Size, Start::Tree { height, .. }) => height.into(),
                (Axis::Size, Start::Pile { counters }) => counters,
                (Axis::Largest(set), _) => {
                    let members = job.variant.members(set);
                    members.iter().filter_map(|member| member.parse().ok()).max().unwrap_or(0)
                }
                (Axis::EmptyCells, _) if finding.census.is_empty() => 0,
                (Axis::EmptyCells, _) => return Ok(self.layers(&finding)),
            };
            points.push(Point { place, value: self.term.of(job, &finding) });
        }
        Ok(points)
    }

    fn layers(&self, finding: &Finding) -> Vec<Point> {
        let winner = self.term.counted_winner().unwrap_or_default();
        let layers = finding.census.iter().map(|layer| Point {
            place: layer.empty,
            value: layer.boards.get(winner).and_then(|&boards| boards.try_into().ok()),
        });
        layers.collect()
    }
}

impl Term {
    fn counted_winner(self) -> Option<&'static str> {
        match self {
            Term::Positive => Some("positive"),
            Term::Draw => Some("draw"),
            Term::Negative => Some("negative"),
            Term::First => Some("first"),
            Term::Second => Some("second"),
            _ => None,
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Term::Winner => {
                "1 if the winner is Positive or the first player, 0 for a draw, and otherwise -1"
            }
            Term::BestMoves => "the number of first moves that keep a win or a draw; 0 if lost",
            Term::LeastTake => "the least take that keeps a win or a draw; 0 if lost",
            Term::Period => "the period",
            Term::PrePeriod => "the pre-period",
            Term::Draw => "the number of boards that are drawn",
            Term::Positive => "the number of boards that Positive wins",
            Term::Negative => "the number of boards that Negative wins",
            Term::First => "the number of boards that the first player wins",
            Term::Second => "the number of boards that the second player wins",
        }
    }

    fn is_found_by(self, job: Job) -> bool {
        let is_pile = matches!(job.start, Start::Pile { .. });
        let is_open = matches!(job.start, Start::Tree { roles: Roles::Open, .. });
        match self {
            Term::Winner => true,
            Term::BestMoves => is_pile || job.kind == Kind::Moves,
            Term::LeastTake | Term::Period | Term::PrePeriod => is_pile,
            Term::Draw => job.kind == Kind::Census,
            Term::Positive | Term::Negative => job.kind == Kind::Census && !is_open,
            Term::First | Term::Second => job.kind == Kind::Census && is_open,
        }
    }

    /// Its value for `job`, if that is proven.
    fn of(self, job: Job, finding: &Finding) -> Option<i64> {
        let sign = match finding.winner.as_str() {
            "positive" | "first" => 1,
            "draw" => 0,
            "negative" | "second" => -1,
            _ => return None,
        };
        let opponent = job.position().map_or("second", |at| at.turn().winner(Outcome::Loss).name());
        // A pile has its best takes as soon as it has a winner.
        let has_moves = finding.status == State::Done || matches!(job.start, Start::Pile { .. });
        let count = match self {
            Term::Winner => return Some(sign),
            Term::BestMoves | Term::LeastTake if finding.winner == opponent => 0,
            Term::BestMoves => has_moves.then_some(finding.best_moves.len() as u64)?,
            Term::LeastTake => match finding.best_moves.first() {
                Some(&Opening::Take { take }) => take.into(),
                _ => 0,
            },
            Term::Period => finding.period?,
            Term::PrePeriod => finding.pre_period?,
            _ => finding.boards_won_by(self.counted_winner()?)?,
        };
        count.try_into().ok()
    }
}
