//! The wish for a game with no strategy of symmetry, taken to mean any copying strategy.

use std::time::Duration;

use algebrol::game::{Side, Switch};
use algebrol::solver::Existence;

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided, list};
use super::mirror::safe_roots;
use super::values::FIXED_ROLES;
use crate::claims::{Finding, Verdict};

/// Below this there is one pair of cells at most, so that every strategy copies.
const HEIGHT: u32 = 2;
/// The change that `docs/findings.md` recommends.
const REMEDY: [(Switch, &str); 3] =
    [(Switch::Digits, "1-9"), (Switch::Supply, "digits=1"), (Switch::Target, "4")];

/// What copying does for each side that starts. A side that loses anyway shows nothing about it.
fn copiers(inquiry: &Inquiry) -> Result<String, Undecided> {
    let words = |side| {
        Ok::<_, Undecided>(match inquiry.copying(HEIGHT, side)?.existence {
            Existence::Found(_) => "gets the best result by copying",
            Existence::Impossible => "cannot get the best result by copying",
            Existence::Lost => "loses with any strategy",
            Existence::Unknown(_) => unreachable!("the inquiry fails then"),
        })
    };
    Ok(match (words(Side::Positive)?, words(Side::Negative)?) {
        (positive, negative) if positive == negative => format!("whoever starts {positive}"),
        (positive, negative) => {
            format!("Positive, starting, {positive}, and Negative, starting, {negative}")
        }
    })
}

pub fn can_be_removed(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let quoted = |ops: &[_]| list(ops.iter().map(|op| format!("`{op}`")));
    let [positive, negative] = safe_roots(inquiry)?;
    let mut evidence = format!(
        "At height {POST_HEIGHT}, the root operators after which the mirror cannot lose are {} for \
         Positive, and {} for Negative.",
        quoted(&positive),
        quoted(&negative),
    );
    let mut replays = Vec::new();
    let command = format!("copying --height {HEIGHT}");
    let roots = inquiry.rules.root_ops().iter();
    let left: String = roots
        .filter(|op| !positive.contains(op) && !negative.contains(op))
        .map(|op| op.to_char())
        .collect();
    if left.is_empty() {
        evidence += " No ban at the root removes them all.";
    } else {
        let banned = inquiry.under(inquiry.rules.with(Switch::RootOps, &left)?);
        evidence += &format!(
            " With only `{left}` at the root the mirror fails, and at height {HEIGHT} {}.",
            copiers(&banned)?,
        );
        replays.push(banned.command(&command));
    }
    let remedy =
        REMEDY.iter().try_fold(inquiry.rules, |rules, (switch, value)| rules.with(*switch, value));
    let mut changed = inquiry.under(remedy?);
    evidence += &format!(
        " With each of the digits 1 to 9 once and a target of 4, at height {HEIGHT} {}; {}.",
        changed.results(HEIGHT, &FIXED_ROLES)?,
        copiers(&changed)?,
    );
    replays.push(changed.command(&command));

    // Who wins the post's board under the remedy is a long search, and the wish does not ask it.
    changed.control = changed.control.child(Some(Duration::ZERO));
    let (mut verdict, mut words) = (Verdict::Answered, "no copying strategy is even legal there");
    for &side in Side::ALL {
        match changed.copying(POST_HEIGHT, side).map(|copying| copying.existence) {
            Ok(Existence::Impossible) => {}
            // Under other flags the winner may be plain at once.
            Ok(Existence::Lost) => words = "whoever starts achieves nothing by copying",
            _ => verdict = Verdict::Unknown,
        }
    }
    if verdict == Verdict::Answered {
        evidence += &format!(" At height {POST_HEIGHT} {words}.");
        replays.push(changed.command(format!("copying --height {POST_HEIGHT} --time-limit 1s")));
    }
    Ok(replays.into_iter().fold(Finding::new(verdict, evidence), Finding::replay))
}
