//! The claims about copying: the first player takes the root, and then answers each move with the
//! same symbol in the same place of the other half.
//!
//! The opponent thereby chooses one half freely, and the board ends as that half on both sides of
//! the root. So going through every full half covers every line of play.

use std::collections::BTreeMap;

use algebrol::game::{Award, Board, Move, Outcome, Roles, Rules, Side, Symbol};
use algebrol::number::{Number, Op, Sign};
use rustc_hash::FxHashMap;

use super::inquiry::{Inquiry, POST_HEIGHT, Undecided, list, spell_line, start};
use crate::claims::{Finding, Verdict};

/// Full subtrees with something in common.
#[derive(Clone)]
struct Group {
    count: u64,
    /// One of them, in infix notation.
    example: String,
}

/// The full subtrees of one height, by value.
type Halves = Vec<(Number, Group)>;

/// The halves of the boards of heights 1 to `POST_HEIGHT`.
fn halves(rules: &Rules) -> Vec<Halves> {
    let leaves = rules.digits().iter().map(|digit| {
        (Number::digit(digit.value()), Group { count: 1, example: digit.value().to_string() })
    });
    let mut levels = vec![leaves.collect::<Halves>()];
    for below in 0..POST_HEIGHT as usize - 1 {
        let (mut level, mut places) = (Halves::new(), FxHashMap::default());
        for op in rules.ops().iter() {
            for (x, left) in &levels[below] {
                for (y, right) in &levels[below] {
                    let value = Number::apply(op, x, y, rules.powers());
                    let place = *places.entry(value).or_insert_with_key(|value| {
                        let example = format!("({}{op}{})", left.example, right.example);
                        level.push((value.clone(), Group { count: 0, example }));
                        level.len() - 1
                    });
                    level[place].1.count += left.count * right.count;
                }
            }
        }
        levels.push(level);
    }
    levels
}

/// The halves by the sign that they give on both sides of `root`.
type Endings = BTreeMap<Sign, Group>;

/// The endings at heights 1 to `POST_HEIGHT`.
fn endings(levels: &[Halves], root: Op, inquiry: &Inquiry) -> Result<Vec<Endings>, Undecided> {
    let level = |halves: &Halves| {
        inquiry.control.check()?;
        let mut endings = Endings::new();
        for (value, group) in halves {
            let sign = Number::apply(root, value, value, inquiry.rules.powers()).sign();
            let unknown =
                || Undecided(format!("The sign of {0}{root}{0} is unknown.", group.example));
            let none_yet = || Group { count: 0, example: group.example.clone() };
            endings.entry(sign.ok_or_else(unknown)?).or_insert_with(none_yet).count += group.count;
        }
        Ok(endings)
    };
    levels.iter().map(level).collect()
}

/// The game in which the opponent writes `half` on the left, played out under the rules.
fn counterexample(inquiry: &Inquiry, half: &str) -> Result<Finding, Undecided> {
    let half: Board = half.parse()?;
    let mut line = vec![Move::Write { cell: 0, symbol: Symbol::Op(Op::Sub) }];
    for (cell, &symbol) in half.cells().iter().flatten().enumerate() {
        let width = 1 << (cell + 1).ilog2();
        line.extend([cell + width, cell + 2 * width].map(|cell| Move::Write { cell, symbol }));
    }
    let height = half.height() + 1;
    let (board, sign) = inquiry.play(&start(height, Roles::PositiveFirst), &line)?;
    let award = match inquiry.rules.award(sign) {
        Award::Draw => "a draw",
        Award::Positive => "a win for Positive",
        Award::Negative => "a win for Negative",
    };
    let line = spell_line(&line);
    let evidence =
        format!("At height {height}: {line}. That ends at {board}, which is {sign}: {award}.");
    Ok(Finding::new(Verdict::Refuted, evidence)
        .replay(inquiry.command(format_args!("eval '{board}'"))))
}

/// Checks that copying after `-` always ends in a sign that is `expected`.
fn always(inquiry: &Inquiry, expected: impl Fn(Sign) -> bool) -> Result<Finding, Undecided> {
    if !inquiry.rules.root_ops().contains(Op::Sub) {
        return Ok(Finding::new(Verdict::Refuted, "These rules do not allow `-` at the root."));
    }
    let endings = endings(&halves(&inquiry.rules), Op::Sub, inquiry)?;
    if let Some((_, group)) = endings.iter().flatten().find(|(sign, _)| !expected(**sign)) {
        return counterexample(inquiry, &group.example);
    }
    let counts = (1..).zip(&endings).map(|(height, endings)| {
        let counts = endings.iter().map(|(sign, group)| format!("{} {sign}", group.count));
        format!("height {height}: {}", list(counts))
    });
    let evidence = format!(
        "Of all the boards that the opponent can bring about, {}.",
        counts.collect::<Vec<_>>().join("; "),
    );
    Ok(Finding::new(Verdict::Confirmed, evidence))
}

pub fn draws(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    let is_draw = |sign| inquiry.rules.award(sign) == Award::Draw;
    let mut finding = always(inquiry, is_draw)?;
    if finding.verdict == Verdict::Confirmed {
        finding.evidence.push_str(" Each is a draw.");
        if is_draw(Sign::Zero) && is_draw(Sign::Undefined) {
            finding.evidence.push_str(" So is x-x at any other height.");
        }
        let board = format!("-{}", ".".repeat((2 << POST_HEIGHT) - 2));
        finding = finding.replay(inquiry.command(format_args!("query '{board}'")));
    }
    Ok(finding)
}

pub fn ends_at_zero(inquiry: &mut Inquiry) -> Result<Finding, Undecided> {
    always(inquiry, |sign| sign == Sign::Zero)
}

/// The root operators after which copying cannot lose on the post's board, for each side.
pub fn safe_roots(inquiry: &Inquiry) -> Result<[Vec<Op>; 2], Undecided> {
    let levels = halves(&inquiry.rules);
    let mut safe = [Vec::new(), Vec::new()];
    for root in inquiry.rules.root_ops().iter() {
        let endings = &endings(&levels[levels.len() - 1..], root, inquiry)?[0];
        for (&side, safe) in Side::ALL.iter().zip(&mut safe) {
            if endings.keys().all(|sign| inquiry.rules.outcome(*sign, side) != Outcome::Loss) {
                safe.push(root);
            }
        }
    }
    Ok(safe)
}

#[cfg(test)]
mod tests {
    use algebrol::Control;
    use algebrol::game::Position;

    use super::*;

    /// Plays every opposing line, copying move by move, and collects the boards that they end in.
    fn play_all(position: &Position, inquiry: &Inquiry, ends: &mut BTreeMap<Board, Sign>) {
        let rules = &inquiry.rules;
        if position.board().is_full() {
            let (board, sign) = inquiry.play(position, &[]).unwrap();
            ends.insert(board, sign);
        }
        for step in position.moves(rules) {
            let Move::Write { cell, symbol } = step else { unreachable!("the roles are fixed") };
            let twin = position.board().twin(cell).expect("the root is filled");
            let copied =
                position.play(step, rules).unwrap().play(Move::Write { cell: twin, symbol }, rules);
            play_all(&copied.unwrap(), inquiry, ends);
        }
    }

    #[test]
    fn going_through_halves_equals_playing_every_line() {
        let inquiry = Inquiry::new(Rules::default(), None, Control::default());
        let levels = halves(&inquiry.rules);
        for root in Op::ALL {
            for (height, endings) in (1..).zip(endings(&levels[..2], root, &inquiry).unwrap()) {
                let opening = Move::Write { cell: 0, symbol: Symbol::Op(root) };
                let opened = start(height, Roles::PositiveFirst).play(opening, &inquiry.rules);
                let (mut ends, mut counts) = (BTreeMap::new(), BTreeMap::new());
                play_all(&opened.unwrap(), &inquiry, &mut ends);
                ends.values().for_each(|sign| *counts.entry(*sign).or_insert(0) += 1);
                let expected = endings.iter().map(|(sign, group)| (*sign, group.count)).collect();
                assert_eq!(counts, expected, "{root} at height {height}");
            }
        }
    }
}
