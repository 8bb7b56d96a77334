//! Positions, results and takes in plain words.

use algebrol::parell::{
    Answer, Leftover, OutOfReach, Parity, Player, Position, Rules, Value, Winner,
};

use crate::cli::output::grouped;

/// A list or a set with more parts than this is cut short.
const MAX_PARTS: usize = 12;

/// `1`, `1 or 2`, `1, 2 or 5`.
pub fn either(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [front @ .., last] => format!("{} or {last}", front.join(", ")),
    }
}

/// Rising takes as parts of a list, with three or more in a row joined by `to`.
pub fn runs(takes: &[u32], to: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for run in takes.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}{to}{last}")),
            _ => parts.extend(run.iter().map(u32::to_string)),
        }
    }
    parts
}

/// Rising takes as a choice: `2`, `1 or 2`, `1 to 4 or 7`.
pub fn choice(takes: &[u32]) -> String {
    let mut parts = runs(takes, " to ");
    if parts.len() > MAX_PARTS {
        parts.truncate(MAX_PARTS - 1);
        parts.push(format!("others ({} takes in all)", grouped(takes.len() as u64)));
    }
    either(&parts)
}

/// The rules as a sentence.
pub fn rules(rules: &Rules) -> String {
    let leftover = match rules.leftover() {
        _ if rules.takes().smallest() == 1 => "",
        Leftover::Sweep => "; the mover takes a smaller remainder",
        _ => "; a smaller remainder is nobody's",
    };
    let takes: Vec<_> = rules.takes().iter().collect();
    format!("Take {}; an {} total wins{leftover}.", choice(&takes), rules.goal())
}

/// A position as a sentence. Without `has_counts` the totals are given as parities.
pub fn position(position: &Position, has_counts: bool) -> String {
    let holds = |player| match position.total(player) {
        total if has_counts => grouped(total),
        total => format!("an {} total", Parity::of(total)),
    };
    format!(
        "Pile {}; first holds {}, second holds {}; {} to move.",
        grouped(position.pile()),
        holds(Player::First),
        holds(Player::Second),
        position.to_move()
    )
}

/// `first wins`, `second wins` or `draw`.
pub fn result(winner: Winner) -> String {
    match winner {
        Winner::Draw => "draw".to_owned(),
        player => format!("{player} wins"),
    }
}

/// Who wins and how, as a sentence.
pub fn answer(answer: &Answer, mover: Player) -> String {
    let (winner, takes) = (answer.winner, choice(&answer.takes));
    match winner.value_for(mover) {
        Value::Drawn if takes.is_empty() => "The game is over: a draw.".to_owned(),
        _ if takes.is_empty() => format!("The game is over: the {winner} player has won."),
        Value::Won => format!("The {winner} player wins by taking {takes}."),
        Value::Drawn => format!("A draw, which the {mover} player keeps by taking {takes}."),
        Value::Lost => format!("The {winner} player wins, whatever the {mover} takes."),
    }
}

/// Why larger piles have no answer, and what to do about it.
pub fn no_period(limit: OutOfReach) -> String {
    format!(
        "no period was found among the piles up to {}, so larger piles are unknown; \
         --bound, --memory and --time-limit set how far the search goes",
        grouped(limit.solved)
    )
}
