//! The claims of the post on Parell guanya.
//!
//! Each section lists what the post says as data, and compares it with games solved on the spot.

mod cells;
mod facts;
mod general;
mod lines;
mod patterns;
mod policies;
mod small_takes;
mod solved;
mod tables;
mod walkthrough;

use algebrol::Control;
use algebrol::parell::Parity;

use super::{Claim, Finding, Verdict};
use solved::{SolvedGame, SolvedGames};

const POST: &str = "the post";

/// Checks every claim, in the order of the post.
pub fn check(control: &Control) -> Vec<Claim> {
    check_with_goal(Parity::Even, control)
}

fn check_with_goal(goal: Parity, control: &Control) -> Vec<Claim> {
    let games = SolvedGames::new(goal);
    let mut report = Report { games: &games, control, by: POST, claims: Vec::new() };
    general::add(&mut report);
    small_takes::add(&mut report);
    walkthrough::add(&mut report);
    tables::add(&mut report);
    patterns::add(&mut report);
    facts::add(&mut report);
    report.claims
}

/// The claims checked so far.
struct Report<'a> {
    games: &'a SolvedGames,
    control: &'a Control,
    /// Who makes the claims that are added next.
    by: &'static str,
    claims: Vec<Claim>,
}

impl Report<'_> {
    fn add(
        &mut self,
        id: &str,
        documented: Verdict,
        statement: &str,
        check: impl FnOnce(&SolvedGames) -> Finding,
    ) {
        let finding = match self.control.check() {
            Ok(()) => check(self.games),
            Err(_) => Finding::new(Verdict::Unknown, "The run was stopped first."),
        };
        self.claims.push(Claim {
            id: id.to_owned(),
            game: super::Game::Parell,
            by: self.by,
            statement: statement.to_owned(),
            documented,
            finding,
        });
    }

    /// Adds a claim about the game with takes 1 to `k`.
    fn add_for(
        &mut self,
        k: u32,
        id: &str,
        documented: Verdict,
        statement: &str,
        check: impl FnOnce(&SolvedGame) -> Finding,
    ) {
        let statement = format!("Takes 1 to {k}: {statement}");
        self.add(id, documented, &statement, |games| check(games.up_to(k)));
    }
}

/// `Confirmed` if a claim holds as written, `Typo` if only its evident meaning does.
fn slip(as_written: bool, as_meant: bool) -> Verdict {
    if !as_written && as_meant { Verdict::Typo } else { Verdict::of(as_written) }
}

/// The items with `separator` between them.
fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_are_computed_and_change_with_the_goal() {
        let claims = check_with_goal(Parity::Odd, &Control::default());
        let verdict = |id| claims.iter().find(|claim| claim.id == id).unwrap().finding.verdict;
        let changed = "K2-1 K2-3 K2-mod1 K2-mod3 K3-9 K3-11 K3-err-then W-1Sp W-4Pp W-5Sp T-k3-steps \
            T-k3-four T-k2 T-k4 T-stars C-k3-four C-k3-resO P-odd-E P-even-O P-even-O-start F-27 \
            F-odd F-even F-start F-goal B-kordemsky";
        for id in changed.split(' ') {
            assert_eq!(verdict(id), Verdict::Refuted, "{id}");
        }
        for id in ["G-length", "G-error", "G-state", "W-step", "P-odd-len", "P-residue"] {
            assert_eq!(verdict(id), Verdict::Confirmed, "{id}");
        }
    }

    #[test]
    fn a_stopped_run_decides_nothing() {
        let control = Control::default();
        control.stop();
        let claims = check(&control);
        assert!(!claims.is_empty());
        assert!(claims.iter().all(|claim| claim.finding.verdict == Verdict::Unknown));
    }
}
