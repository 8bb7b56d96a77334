//! The claims that the value of a board settles.

use algebrol::evaluation::evaluate;
use algebrol::game::{
    Board, MAX_HEIGHT, Move, Outcome, Position, Roles, Rules, Side, Symbol, Winner,
};
use algebrol::number::Op;
use algebrol::solver::Detail;
use algebrol::strategy::Strategies;

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided, list, result, spell, spell_line, start};
use crate::claims::{Finding, Verdict};

const SAMPLE: &str = "((2+6)+(8^1))-((0/9)+(9*3))";
/// What the post says that its sample is worth.
const SAMPLE_CLAIMED: &str = "-11";
/// What Germán Zorba says of the two smallest boards, for each of `Roles::ALL`.
const SMALL_BOARDS_CLAIMED: [Winner; 3] = [Winner::Positive, Winner::Draw, Winner::Draw];
pub const FIXED_ROLES: [Roles; 2] = [Roles::PositiveFirst, Roles::NegativeFirst];

pub fn sample(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    // Its value does not depend on whether the alphabets allow it.
    let value = evaluate(&SAMPLE.parse::<Board>()?, &inquiry.rules)?.value().to_string();
    let mut evidence = format!("{SAMPLE} = {value}.");
    if Board::parse(SAMPLE, &inquiry.rules).is_err() {
        evidence.push_str(" These rules exclude some of its symbols.");
    }
    Ok(Finding::new(Verdict::of(value == SAMPLE_CLAIMED), evidence)
        .replay(format!("algebrol eval '{SAMPLE}'")))
}

/// How many moves a game lasts in which nobody claims from `position` on.
fn moves_left(mut position: Position, rules: &Rules) -> Result<usize, Undecided> {
    let mut count = 0;
    while let Some(&next) = position.moves(rules).first() {
        position = position.play(next, rules)?;
        count += 1;
    }
    Ok(count)
}

pub fn last_move(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let rules = &inquiry.rules;
    let lengths =
        (0..=POST_HEIGHT).map(|height| moves_left(start(height, Roles::PositiveFirst), rules));
    let lengths = lengths.collect::<Result<Vec<_>, _>>()?;
    let claimed = start(POST_HEIGHT, Roles::Open).play(Move::Claim(Side::Positive), rules)?;
    let with_claim = 1 + moves_left(claimed, rules)?;
    let last = |length: usize| if length % 2 == 1 { "first" } else { "second" };
    let evidence = format!(
        "With fixed roles, games at heights 0 to {POST_HEIGHT} last {} moves. A claim of sign is \
         one move more: it makes {with_claim} at height {POST_HEIGHT}, and the {} player moves last.",
        list(&lengths),
        last(with_claim),
    );
    Ok(Finding::new(Verdict::of(lengths.iter().all(|length| last(*length) == "first")), evidence))
}

/// One line of best play on the post's board, in words.
fn best_line(inquiry: &mut Inquiry, roles: Roles) -> Result<String, Undecided> {
    let line = inquiry.solve(POST_HEIGHT, roles, Detail::Line)?.line;
    let (board, sign) = inquiry.play(&start(POST_HEIGHT, roles), &line)?;
    Ok(format!("One line of best play is {}, which ends at {board} ({sign}).", spell_line(&line)))
}

fn replay_solve(inquiry: &Inquiry, height: u32, roles: Roles) -> String {
    inquiry.command(format_args!("solve --height {height} --roles {roles}"))
}

pub fn last_decides(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let results = inquiry.results(POST_HEIGHT, &FIXED_ROLES)?;
    let evidence = format!("The first player moves last. At height {POST_HEIGHT}, {results}.");
    for roles in FIXED_ROLES {
        if inquiry.value(POST_HEIGHT, roles)?.outcome != Outcome::Win {
            let evidence =
                format!("{evidence} So {roles} refutes it. {}", best_line(inquiry, roles)?);
            let replay = replay_solve(inquiry, POST_HEIGHT, roles);
            return Ok(Finding::new(Verdict::Refuted, evidence).replay(replay));
        }
    }
    let replay = inquiry.command(format_args!("solve --height {POST_HEIGHT}"));
    Ok(Finding::new(Verdict::Confirmed, evidence).replay(replay))
}

/// Checks the three results at `height`, and that `opening`, if any, wins for Positive.
fn small_board(
    inquiry: &mut Inquiry,
    height: u32,
    opening: Option<Move>,
) -> Result<Finding, Undecided> {
    let moves =
        inquiry.solve(height, Roles::PositiveFirst, Detail::Moves)?.moves.unwrap_or_default();
    let winning = moves.iter().filter(|(_, verdict)| verdict.winner() == Some(Winner::Positive));
    let winning: Vec<Move> = winning.map(|(opening, _)| *opening).collect();
    let mut holds = opening.is_none_or(|opening| winning.contains(&opening));
    for (&roles, claimed) in Roles::ALL.iter().zip(SMALL_BOARDS_CLAIMED) {
        holds &= inquiry.value(height, roles)?.winner == claimed;
    }
    let evidence = format!(
        "At height {height}, {}. Positive's winning openings, {} of {}: {}.",
        inquiry.results(height, Roles::ALL)?,
        winning.len(),
        moves.len(),
        by_cell(&winning),
    );
    let replay = inquiry.command(format_args!("solve --height {height} --moves"));
    Ok(Finding::new(Verdict::of(holds), evidence).replay(replay))
}

/// Such as ``` `+` at the root; `1 2` in cell 1 ```.
fn by_cell(moves: &[Move]) -> String {
    let writes = moves.iter().filter_map(|step| match step {
        Move::Write { cell, symbol } => Some((*cell, symbol.to_string())),
        Move::Claim(_) => None,
    });
    let writes: Vec<_> = writes.collect();
    list(writes.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let symbols: Vec<_> = group.iter().map(|(_, symbol)| symbol.as_str()).collect();
        match group[0].0 {
            0 => format!("`{}` at the root", symbols.join(" ")),
            cell => format!("`{}` in cell {cell}", symbols.join(" ")),
        }
    }))
}

pub fn one_leaf(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    small_board(inquiry, 0, None)
}

pub fn two_leaves(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    small_board(inquiry, 1, Some(Move::Write { cell: 0, symbol: Symbol::Op(Op::Add) }))
}

pub fn first_can_win(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let mut finding = Finding::new(Verdict::Answered, "");
    let mut wins = Vec::new();
    for height in 2..=POST_HEIGHT {
        for &roles in Roles::ALL {
            if inquiry.value(height, roles)?.outcome == Outcome::Win {
                let opening = inquiry.solve(height, roles, Detail::BestMove)?.best_move;
                wins.push(format!(
                    "{roles} at height {height}, by {}",
                    list(opening.iter().map(spell))
                ));
                finding = finding.replay(replay_solve(inquiry, height, roles));
            }
        }
    }
    let strategies = Strategies::new(inquiry.rules);
    let (mut proven, mut all_excluded) = (Vec::new(), true);
    for &roles in Roles::ALL {
        let taller = POST_HEIGHT + 1..=MAX_HEIGHT;
        let bounds: Vec<_> =
            taller.map(|h| strategies.guarantee(&start(h, roles)).bounds()).collect();
        all_excluded &= bounds.iter().all(|bounds| !bounds.contains(Outcome::Win));
        if bounds.iter().all(|bounds| bounds.value() == Some(Outcome::Win)) {
            proven.push(roles);
            finding = finding.replay(replay_solve(inquiry, MAX_HEIGHT, roles));
        }
    }
    let solved = match wins.is_empty() {
        true => format!("Not at heights 2 to {POST_HEIGHT}, with any roles."),
        false => format!("Yes: the first player wins {}.", wins.join("; ")),
    };
    let above = format!("every height from {} to {MAX_HEIGHT}", POST_HEIGHT + 1);
    finding.evidence = match (proven.is_empty(), all_excluded) {
        (false, _) => format!("{solved} A proven strategy wins {} at {above}.", list(proven)),
        (true, true) => format!("{solved} Proven strategies stop the first player at {above}."),
        (true, false) => {
            format!("{solved} No theorem settles the taller boards under these rules.")
        }
    };
    Ok(finding)
}

pub fn negative_starts(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let roles = Roles::NegativeFirst;
    let winners = (0..=POST_HEIGHT).map(|height| Ok(inquiry.value(height, roles)?.winner));
    let winners = winners.collect::<Result<Vec<_>, Undecided>>()?;
    let results = match winners.iter().all(|winner| *winner == winners[0]) {
        true => format!("{} at every height from 0 to {POST_HEIGHT}", result(winners[0])),
        false => {
            list(winners.iter().enumerate().map(|(h, w)| format!("{} at height {h}", result(*w))))
        }
    };
    let evidence = format!("With Negative starting, the game is {results}.");
    Ok(Finding::new(Verdict::Answered, evidence).replay(replay_solve(inquiry, POST_HEIGHT, roles)))
}
