//! Why an answer fell short, and what would help.

use algebrol::solver::{Answer, Distance, Shortfall, is_tabled};

/// Why something is missing, in a few words.
pub fn cause(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::Time => "out of time",
        Shortfall::Effort => "the fixed effort is spent",
        Shortfall::Memory => "out of memory",
        Shortfall::Arithmetic => "the arithmetic cannot decide an ending",
        Shortfall::Size => "too many cells are empty to find the distance",
        other => other.name(),
    }
}

/// What the user can do about whatever `answer` lacks.
pub fn remedy(answer: &Answer) -> Option<&'static str> {
    let is_tall = !is_tabled(answer.position.board(), &answer.rules);
    // A ledger holds no distances.
    let lacks_distance_only = answer.is_decided() && answer.distance == Some(Distance::Unknown);
    Some(match answer.shortfall? {
        Shortfall::Time if is_tall && !lacks_distance_only => {
            "give more with --time-each or --time-limit; with --save FILE each run carries on"
        }
        Shortfall::Time => "give more with --time-each or --time-limit",
        Shortfall::Memory => "give more with --memory",
        Shortfall::Arithmetic => "more time will not help; `algebrol eval` shows such endings",
        Shortfall::Size => "more time will not help; ask about a fuller board",
        _ if lacks_distance_only => "give it time, such as --time-each 10m",
        _ => "give it time, such as --time-each 10m; with --save FILE each run carries on",
    })
}
