//! The claim that counts boards.

use algebrol::database::{Build, Count};
use algebrol::game::{Outcome, Roles, Side};

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided};
use super::values::FIXED_ROLES;
use crate::claims::{Finding, Verdict};

/// The tallest board whose census takes moments.
const QUICK_HEIGHT: u32 = 2;

/// How many boards end in `outcome` for `mover`.
fn boards(census: &[Count], mover: Side, outcome: Outcome) -> u64 {
    let rows = census.iter().filter(|count| count.mover() == Some(mover));
    rows.map(|count| count.boards(outcome)).sum()
}

/// How many boards `side` wins with the move, and how many without it.
fn wins(census: &[Count], side: Side) -> [u64; 2] {
    [boards(census, side, Outcome::Win), boards(census, side.opponent(), Outcome::Loss)]
}

fn describe(census: &[Count], height: u32) -> String {
    let all: u64 =
        Outcome::ALL.iter().map(|outcome| boards(census, Side::Positive, *outcome)).sum();
    let share = |count: u64| format!("{count} ({:.1}%)", 100.0 * count as f64 / all as f64);
    let [[positive_moving, positive_waiting], [negative_moving, negative_waiting]] =
        [Side::Positive, Side::Negative].map(|side| wins(census, side).map(share));
    format!(
        "Of the {all} boards of height {height}, Positive wins {positive_moving} with the move \
         and {positive_waiting} without it; Negative wins {negative_moving} and {negative_waiting}."
    )
}

/// What each side gets by starting decides. Where that is the same, the number of boards won does.
pub fn negative_is_worse(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let mut build = Build::new(inquiry.rules, QUICK_HEIGHT).fixed_roles_only(true);
    if let Some(bytes) = inquiry.memory {
        build = build.with_memory(bytes);
    }
    let census = build.census(&inquiry.control)?;
    let mut standing = |side, roles| -> Result<(Outcome, u64), Undecided> {
        Ok((inquiry.value(POST_HEIGHT, roles)?.outcome, wins(&census, side).iter().sum()))
    };
    let holds = standing(Side::Positive, Roles::PositiveFirst)?
        > standing(Side::Negative, Roles::NegativeFirst)?;
    let results = inquiry.results(POST_HEIGHT, &FIXED_ROLES)?;
    let evidence =
        format!("At height {POST_HEIGHT}, {results}. {}", describe(&census, QUICK_HEIGHT));
    let file = format!("census{QUICK_HEIGHT}.agdb");
    let mut finding = Finding::new(Verdict::of(holds), evidence)
        .replay(inquiry.command(format_args!("build --height {QUICK_HEIGHT} --out {file}")))
        .replay(format!("algebrol stats {file}"));
    if let Some(database) = &inquiry.database {
        let (stored, path) = (describe(database.census(), POST_HEIGHT), database.path().display());
        finding.evidence += &format!(" {stored} That census is read from {path}.");
    }
    Ok(finding)
}
