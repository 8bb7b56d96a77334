//! What a search has proven so far, for a line of progress.

use algebrol::database::Ledger;
use algebrol::game::{Bounds, Position};
use algebrol::solver::{Verdict, is_tabled};

use super::{describe, output};

/// Taller boards have too many moves to look up ten times a second.
const MAX_COUNTED_HEIGHT: u32 = 6;

/// What `ledger` holds about `position` and its moves.
pub fn so_far(ledger: &Ledger, position: &Position) -> Option<String> {
    let height = position.board().height();
    if is_tabled(position.board(), ledger.rules()) {
        return None;
    }
    let bounds = ledger.bounds(position);
    let mut text = match bounds {
        Bounds::ANY => "no winner is excluded yet".to_owned(),
        _ => {
            let verdict = describe::verdict(Verdict::new(position.turn(), bounds), position.turn());
            let verdict = console::strip_ansi_codes(&verdict);
            format!("proven: {}", verdict.trim_start_matches("unknown, but "))
        }
    };
    if height <= MAX_COUNTED_HEIGHT {
        let moves = position.moves(ledger.rules());
        let next = moves.iter().filter_map(|&choice| position.play(choice, ledger.rules()).ok());
        if let decided @ 1.. = next.filter(|next| ledger.bounds(next).value().is_some()).count() {
            text +=
                &format!(", {decided} of {} decided", output::counted(moves.len() as u64, "move"));
        }
    }
    Some(text)
}
