//! The claim that counts boards.

use algebrol::game::Roles;

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided};
use super::values::FIXED_ROLES;
use crate::claims::{Finding, Verdict};

pub fn negative_is_worse(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let as_positive = inquiry.value(POST_HEIGHT, Roles::PositiveFirst)?.outcome;
    let as_negative = inquiry.value(POST_HEIGHT, Roles::NegativeFirst)?.outcome;
    let evidence =
        format!("At height {POST_HEIGHT}, {}.", inquiry.results(POST_HEIGHT, &FIXED_ROLES)?);
    Ok(Finding::new(Verdict::of(as_positive > as_negative), evidence))
}
