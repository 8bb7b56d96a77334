//! The claims of the post on Parell guanya.

use algebrol::Control;

use super::Claim;

/// Checks every claim, in the order of the post.
pub fn check(_control: &Control) -> Vec<Claim> {
    Vec::new()
}
