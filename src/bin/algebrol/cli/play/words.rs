//! What `play` says.

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Bounds, Outcome, Rules, Turn};
use algebrol::number::Sign;

use super::history::Slip;
use crate::cli::describe::player;
use crate::cli::tree;
use algebrol::solver::{Basis, Choice};

/// The tree, if it fits, over the expression. An empty cell shows its number, as in `[7]`.
pub fn board(board: &Board) -> String {
    match tree::draw_numbered(board) {
        Some(tree) => format!("{tree}\n\n  {board}"),
        None => numbered(board, 0),
    }
}

fn numbered(board: &Board, cell: usize) -> String {
    let own = board.cells()[cell].map_or(format!("[{cell}]"), |symbol| symbol.to_string());
    match board.children(cell) {
        Some((left, right)) => {
            format!("({}{own}{})", numbered(board, left), numbered(board, right))
        }
        None => own,
    }
}

/// What stands behind the engine's moves, said whenever that changes.
pub fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Best => "The engine now plays moves that are proven to be best.",
        Basis::Safe => "The engine follows a strategy that is proven not to lose.",
        Basis::Guess => "The engine has no proven strategy here, and guesses.",
    }
}

pub fn hint(Choice { chosen, basis, verdict, .. }: Choice) -> String {
    match (basis, verdict.bounds().value()) {
        (Basis::Best, Some(Outcome::Win)) => format!("Hint: {chosen} wins."),
        (Basis::Best, Some(Outcome::Draw)) => format!("Hint: {chosen} holds the draw."),
        (_, Some(Outcome::Loss)) => format!("Hint: every move loses, but try {chosen}."),
        (Basis::Safe, _) => format!("Hint: {chosen} is proven not to lose."),
        _ => "No hint: no strategy is proven for you here.".to_owned(),
    }
}

/// The value of a full board, and who has won. `turn` is the player's own.
pub fn ending(board: &Board, rules: &Rules, turn: Turn, result: Bounds) -> String {
    let value = evaluate(board, rules).map(|evaluation| {
        let number = evaluation.value();
        match (evaluation.sign(), number.exact(), number.magnitude()) {
            (Some(Sign::Undefined), ..) => "The tree is undefined.".to_owned(),
            (_, Some(exact), _) => format!("The tree is worth {exact}."),
            (_, _, Some(about)) => format!("The tree is worth about {about}."),
            (Some(sign), ..) => format!("The tree's value is {sign}."),
            (None, ..) => "The tree's sign could not be decided.".to_owned(),
        }
    });
    let winner = match (turn, result.value()) {
        (Turn::Unclaimed(_), _) => "Nobody claimed a sign, so it is a draw.".to_owned(),
        (_, Some(Outcome::Win)) => format!("You win, as {}.", player(turn)),
        (_, Some(Outcome::Loss)) => format!("The engine wins, as {}.", player(turn.next())),
        (_, Some(Outcome::Draw)) => "It is a draw.".to_owned(),
        (_, None) => "The winner is unknown.".to_owned(),
    };
    format!("{} {winner}", value.unwrap_or_default())
}

/// The moves that cost something. `result` is the player's, if every position was solved.
pub fn review(slips: &[Slip], result: Option<Outcome>) -> String {
    if !slips.is_empty() {
        return slips.iter().map(slip).collect::<Vec<_>>().join("\n");
    }
    match result {
        Some(Outcome::Loss) => "The game was lost before your first move.",
        Some(Outcome::Draw) => "You made no mistake: the game was a draw with best play.",
        Some(Outcome::Win) => "You made no mistake: the game was yours to win.",
        None => "No move of yours is proven to be a mistake.",
    }
    .to_owned()
}

fn slip(Slip { number, played, before, after }: &Slip) -> String {
    let held = before.verdict.bounds().worst();
    if held <= *after {
        let gone = if *after == Outcome::Loss { "The game was lost" } else { "No win was left" };
        return format!("{gone} after move {number}, {played}; whether it was before is unknown.");
    }
    let cost = if *after == Outcome::Loss { "lost the game" } else { "gave up the win" };
    let kept = if held == Outcome::Win { "wins" } else { "draws" };
    let better = before.best_move.map(|best| format!(" Instead, {best} {kept}."));
    let board = before.position.board();
    let place = if board.height() <= tree::MAX_DRAWN_HEIGHT {
        format!(" on {board}")
    } else {
        String::new()
    };
    format!("Move {number}, {played}{place}, {cost}.{}", better.unwrap_or_default())
}
