//! Answers in plain words.

use std::fmt::Write;
use std::time::Duration;

use algebrol::game::{Board, Bounds, Move, Outcome, Position, Seat, Side, Turn, Winner};
use algebrol::solver::{Answer, Distance, Source, Verdict};
use console::style;

use super::{output, shortfall, tree};

/// Longer lines and lists are cut; `--json` always has all of them.
const MAX_LISTED: usize = 32;

/// `Positive`, `the first player` and so on.
pub fn player(turn: Turn) -> &'static str {
    match turn {
        Turn::Signed(Side::Positive) => "Positive",
        Turn::Signed(Side::Negative) => "Negative",
        Turn::Unclaimed(Seat::First) => "the first player",
        Turn::Unclaimed(Seat::Second) => "the second player",
    }
}

/// `Positive wins`, `draw`, or `unknown` with what is proven.
pub fn verdict(verdict: Verdict, turn: Turn) -> String {
    let (mover, opponent) = (player(turn), player(turn.next()));
    let words = match (verdict.bounds().worst(), verdict.bounds().best()) {
        (Outcome::Win, _) => format!("{mover} wins"),
        (_, Outcome::Loss) => format!("{opponent} wins"),
        (Outcome::Draw, Outcome::Draw) => "draw".to_owned(),
        (Outcome::Draw, Outcome::Win) => format!("unknown, but {mover} does not lose"),
        (Outcome::Loss, Outcome::Draw) => format!("unknown, but {opponent} does not lose"),
        (Outcome::Loss, Outcome::Win) => "unknown".to_owned(),
    };
    match verdict.winner() {
        Some(Winner::Positive | Winner::First) => style(words).green().to_string(),
        Some(Winner::Negative | Winner::Second) => style(words).red().to_string(),
        Some(Winner::Draw) => words,
        None => style(words).yellow().to_string(),
    }
}

/// The same words for a winner that is proven.
pub fn winner(winner: Winner) -> String {
    let (turn, outcome) = match winner {
        Winner::Positive => (Turn::Signed(Side::Positive), Outcome::Win),
        Winner::Negative => (Turn::Signed(Side::Negative), Outcome::Win),
        Winner::First => (Turn::Unclaimed(Seat::First), Outcome::Win),
        Winner::Second => (Turn::Unclaimed(Seat::Second), Outcome::Win),
        Winner::Draw => (Turn::Unclaimed(Seat::First), Outcome::Draw),
    };
    verdict(Verdict::new(turn, Bounds::exactly(outcome)), turn)
}

/// The answer on one line, for a list of positions.
pub fn briefly(answer: &Answer) -> String {
    let (board, turn) = (answer.position.board(), answer.position.turn());
    let mut text = format!("{board}  {}", verdict(answer.verdict, turn));
    if !board.is_full() {
        let _ = write!(text, "; {} to move", player(turn));
    }
    if let Some(best) = answer.best_move {
        let _ = write!(text, "; best: {}", choice(best));
    }
    match answer.distance {
        Some(Distance::Moves(moves)) => text += &format!("; distance {moves}"),
        Some(Distance::Unknown) => text += "; distance unknown",
        None => {}
    }
    if let Some(why) = answer.shortfall {
        let _ = write!(text, "; {}", shortfall::cause(why));
    }
    let _ = write!(text, "; {}{}", source(answer), moves(answer));
    text
}

/// The board as a tree, ending in a newline, unless it is too tall.
pub fn picture(board: &Board) -> Option<String> {
    tree::draw(board).map(|tree| format!("{tree}\n"))
}

/// The answer as a paragraph that opens with `title`.
pub fn fully(title: &str, answer: &Answer) -> String {
    let mut text = format!("{} {}", style(title).bold(), sentence(answer));
    if let Some(best) = answer.best_move {
        let _ = write!(text, "\n  best move  {}", choice(best));
    }
    if let Some(distance) = answer.distance {
        let _ = write!(text, "\n  distance   {}", lasting(distance));
    }
    let play = answer.best_play.as_ref().unwrap_or(&answer.line);
    if !play.is_empty() {
        let _ = write!(text, "\n  best play  {}", line(answer, play));
    }
    if let Some((why, remedy)) = answer.shortfall.zip(shortfall::remedy(answer)) {
        let _ = write!(text, "\n  cut short  {}\n  remedy     {remedy}", shortfall::cause(why));
    }
    let effort = format!("{} in {}", output::counted(answer.nodes, "node"), time(answer.time));
    let _ = write!(text, "\n  source     {}, {effort}{}", source(answer), moves(answer));
    text
}

fn sentence(answer: &Answer) -> String {
    let words = verdict(answer.verdict, answer.position.turn());
    match (answer.verdict.winner(), answer.position.board().is_full()) {
        (None, _) => format!("the winner is {words}."),
        (Some(Winner::Draw), true) => "it is a draw.".to_owned(),
        (Some(Winner::Draw), false) => {
            "best play is a draw; neither player can force a win.".to_owned()
        }
        (Some(_), true) => format!("{words}."),
        (Some(_), false) => format!("{words}, whatever the opponent does."),
    }
}

fn lasting(distance: Distance) -> String {
    match distance {
        Distance::Moves(0) => "0; every filling has this winner".to_owned(),
        Distance::Moves(moves) => {
            format!("{}, until every filling has this winner", output::counted(moves, "move"))
        }
        Distance::Unknown => "unknown".to_owned(),
    }
}

pub fn choice(choice: Move) -> String {
    match choice {
        Move::Write { cell: 0, symbol } => format!("{symbol} at the root"),
        other => other.to_string(),
    }
}

fn line(answer: &Answer, line: &[Move]) -> String {
    let step = |step: &Move| match step {
        Move::Write { cell, symbol } => format!("{symbol}@{cell}"),
        Move::Claim(side) => format!("claim-{side}"),
    };
    let steps = listed(line.iter().map(step).collect(), " ");
    let play = |position: Position, &step| position.play(step, &answer.rules).ok();
    let end = line.iter().take(MAX_LISTED).try_fold(answer.position.clone(), play);
    match end.filter(|end| end.board().is_full() && end.board().height() <= tree::MAX_DRAWN_HEIGHT)
    {
        Some(end) => format!("{steps}\n  ending in  {}", end.board()),
        None => steps,
    }
}

fn source(answer: &Answer) -> String {
    let names: Vec<_> = answer.theorems.iter().map(|theorem| theorem.name()).collect();
    match (answer.source, names.join(", ")) {
        (source, names) if names.is_empty() => source.to_string(),
        (Source::Theorem, names) => format!("theorem ({names})"),
        (source, names) => format!("{source} and theorem ({names})"),
    }
}

/// The moves under their verdicts, each on a new line; nothing if they were not asked for.
fn moves(answer: &Answer) -> String {
    let mut text = String::new();
    for alike in answer.moves.as_deref().unwrap_or_default().chunk_by(|a, b| a.1 == b.1) {
        let cell_of = |&(choice, _): &(Move, Verdict)| match choice {
            Move::Write { cell, .. } => Some(cell),
            Move::Claim(_) => None,
        };
        let row = |group: &[(Move, Verdict)]| {
            let names = group.iter().map(|(choice, _)| match choice {
                Move::Write { symbol, .. } => symbol.to_string(),
                Move::Claim(side) => side.to_string(),
            });
            let place =
                cell_of(&group[0]).map_or("claim".to_owned(), |cell| format!("cell {cell}"));
            format!("{place:<8} {}", names.collect::<Vec<_>>().join(" "))
        };
        let rows = alike.chunk_by(|a, b| cell_of(a) == cell_of(b)).map(row).collect();
        let _ = write!(
            text,
            "\n  {} after {} move{}:\n    {}",
            verdict(alike[0].1, answer.position.turn()),
            output::grouped(alike.len() as u64),
            if alike.len() == 1 { "" } else { "s" },
            listed(rows, "\n    ")
        );
    }
    text
}

fn listed(mut items: Vec<String>, separator: &str) -> String {
    if let Some(more) = items.len().checked_sub(MAX_LISTED).filter(|more| *more > 0) {
        items.truncate(MAX_LISTED);
        items.push(format!("… and {} more (see --json)", output::grouped(more as u64)));
    }
    items.join(separator)
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1e-3 => format!("{:.0} µs", seconds * 1e6),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}
