//! The claims of the post on Álgebrol, and of its comments.

mod census;
mod copying;
mod inquiry;
mod mirror;
mod values;

use super::{Claim, Finding, Game, Request, Verdict};
use inquiry::{Inquiry, POST_HEIGHT, Undecided};

struct Entry {
    id: &'static str,
    by: &'static str,
    statement: &'static str,
    documented: Verdict,
    check: fn(&mut Inquiry) -> Result<Finding, Undecided>,
}

const ZORBA: &str = "Germán Zorba";

const CLAIMS: &[Entry] = &[
    Entry {
        id: "sample",
        by: "the post",
        statement: "The game shown in the post ends at -11.",
        documented: Verdict::Confirmed,
        check: values::sample,
    },
    Entry {
        id: "last-move",
        by: "Pablo",
        statement: "A board has an odd number of cells, so whoever starts also fills the last one.",
        documented: Verdict::Confirmed,
        check: values::last_move,
    },
    Entry {
        id: "last-decides",
        by: "Pablo",
        statement: "Conjecture: the player who has the last move wins with either sign.",
        documented: Verdict::Refuted,
        check: values::last_decides,
    },
    Entry {
        id: "one-leaf",
        by: ZORBA,
        statement: "On a single leaf Positive wins by starting, and the other two role variants \
                    are drawn.",
        documented: Verdict::Confirmed,
        check: values::one_leaf,
    },
    Entry {
        id: "two-leaves",
        by: ZORBA,
        statement: "On two leaves the results are the same as on one, and `+` is a winning start \
                    for Positive.",
        documented: Verdict::Confirmed,
        check: values::two_leaves,
    },
    Entry {
        id: "mirror",
        by: ZORBA,
        statement: "With either sign, the first player draws by writing `-` at the root and then \
                    copying each move into the other half.",
        documented: Verdict::Confirmed,
        check: mirror::draws,
    },
    Entry {
        id: "mirror-zero",
        by: ZORBA,
        statement: "A game played by that copying strategy always ends at zero.",
        documented: Verdict::Refuted,
        check: mirror::ends_at_zero,
    },
    Entry {
        id: "first-can-win",
        by: ZORBA,
        statement: "Question: is there a larger tree on which the first player can force a win?",
        documented: Verdict::Answered,
        check: values::first_can_win,
    },
    Entry {
        id: "no-symmetry",
        by: "Marcos",
        statement: "Wish: rules under which no strategy of symmetry works.",
        documented: Verdict::Answered,
        check: copying::can_be_removed,
    },
    Entry {
        id: "negative-worse",
        by: "qper",
        statement: "Negative appears to have the harder side.",
        documented: Verdict::Confirmed,
        check: census::negative_is_worse,
    },
    Entry {
        id: "negative-starts",
        by: "qper",
        statement: "Proposal: to make up for that, let Negative always start.",
        documented: Verdict::Answered,
        check: values::negative_starts,
    },
];

pub fn ids() -> Vec<&'static str> {
    CLAIMS.iter().map(|entry| entry.id).collect()
}

/// Checks the claims that `request` wants, in the order of the comments.
pub fn check(request: &Request) -> Vec<Claim> {
    let wanted: Vec<_> = CLAIMS.iter().filter(|entry| request.wants(entry.id)).collect();
    request.control.announce(wanted.len() as u64);
    // The solver and the prover count their own steps, which are not claims.
    let mut inquiry = Inquiry::new(request.rules, request.memory, request.control.child(None));
    let mut fitting =
        request.databases.iter().filter(|database| *database.rules() == request.rules);
    inquiry.database = fitting.find(|database| database.height() == POST_HEIGHT).cloned();
    let claims = wanted.into_iter().map(|entry| {
        let finding = (entry.check)(&mut inquiry)
            .unwrap_or_else(|Undecided(reason)| Finding::new(Verdict::Unknown, reason));
        request.control.advance(1);
        Claim {
            id: entry.id.to_owned(),
            game: Game::Algebrol,
            by: entry.by,
            statement: entry.statement.to_owned(),
            documented: entry.documented,
            finding,
        }
    });
    claims.collect()
}
