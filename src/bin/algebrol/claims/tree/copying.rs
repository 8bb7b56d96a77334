//! The wish for a game with no strategy of symmetry, taken to mean any copying strategy.

use algebrol::game::{Side, Switch};
use algebrol::solver::{Copying, Existence};

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided, list};
use super::mirror::safe_roots;
use super::values::FIXED_ROLES;
use crate::claims::{Finding, Verdict};

/// Below this there is one pair of cells at most, so that every strategy copies.
const HEIGHT: u32 = 2;
/// The change that `docs/findings.md` recommends.
const REMEDY: [(Switch, &str); 3] =
    [(Switch::Digits, "1-9"), (Switch::Supply, "digits=1"), (Switch::Target, "4")];

const NOBODY: &str = "neither side";

/// With Positive starting, and with Negative.
fn both_sides(inquiry: &Inquiry) -> Result<[Copying; 2], Undecided> {
    Ok([inquiry.copying(HEIGHT, Side::Positive)?, inquiry.copying(HEIGHT, Side::Negative)?])
}

/// Who gets the value of the game by copying.
fn copiers(games: &[Copying; 2]) -> &'static str {
    match games.each_ref().map(|game| matches!(game.existence, Existence::Found(_))) {
        [true, true] => "either side",
        [true, false] => "Positive",
        [false, true] => "Negative",
        [false, false] => NOBODY,
    }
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
            " With only `{left}` at the root the mirror fails, and at height {HEIGHT} {}, starting, \
             does as well as best play by another copying strategy.",
            copiers(&both_sides(&banned)?),
        );
        replays.push(banned.command(&command));
    }
    let remedy =
        REMEDY.iter().try_fold(inquiry.rules, |rules, (switch, value)| rules.with(*switch, value));
    let mut changed = inquiry.under(remedy?);
    let copiers_left = copiers(&both_sides(&changed)?);
    evidence += &format!(
        " With each of the digits 1 to 9 once and a target of 4, at height {HEIGHT} {}, and {copiers_left} \
         achieves that by copying.",
        changed.results(HEIGHT, &FIXED_ROLES)?,
    );
    replays.push(changed.command(&command));
    let verdict = if copiers_left == NOBODY { Verdict::Answered } else { Verdict::Unknown };
    Ok(replays.into_iter().fold(Finding::new(verdict, evidence), Finding::replay))
}
