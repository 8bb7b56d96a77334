//! Forgeries, each with its checksum repaired.

use std::sync::LazyLock;

use algebrol::game::{Board, Bounds, Move, Outcome, Position, Roles, Rules, Side};
use algebrol::proof::{CheckError, Lemma, Proof};
use algebrol::solver::Solver;
use fastrand::Rng;

use crate::common::{random, rules};
use crate::{certificate, check, edited, sealed, solve};

/// Certificates of every kind: tables, the mirror, the halves lemma and listed replies.
static GENUINE: LazyLock<[String; 7]> = LazyLock::new(|| {
    let games = [
        ("default", 2, Roles::PositiveFirst, Lemma::Table),
        ("default", 2, Roles::NegativeFirst, Lemma::Table),
        ("default", 2, Roles::Open, Lemma::Table),
        ("root-ops=+*", 2, Roles::NegativeFirst, Lemma::Table),
        ("digits=1-3 ops=+-* root-ops=- on-zero=negative", 2, Roles::NegativeFirst, Lemma::Mirror),
        ("digits=1-3 ops=+-^", 2, Roles::NegativeFirst, Lemma::Halves),
        ("digits=1-3 root-ops=+-", 2, Roles::Open, Lemma::Halves),
    ];
    games.map(|(text, height, roles, lemma)| {
        let certificate = certificate(&rules(text), height, roles);
        assert!(certificate.proof().lemmas().contains(&lemma), "{text} {roles}");
        certificate.text().to_owned()
    })
});

/// Why the argument is rejected, once it has been read without fault.
#[track_caller]
fn gap(text: &str) -> String {
    match check(text) {
        Err(CheckError::Invalid(gap)) => gap,
        Err(other) => panic!("not read: {other}"),
        Ok(_) => panic!("accepted:\n{text}"),
    }
}

fn with_line(text: &str, at: usize, line: Option<&str>) -> String {
    sealed(
        text.lines()
            .enumerate()
            .filter_map(|(index, old)| if index == at { line } else { Some(old) }),
    )
}

fn is_true(proof: &Proof) -> bool {
    let start = Position::new(Board::empty(proof.height()).unwrap(), proof.roles());
    start.turn().winner(solve(&Solver::new(*proof.rules()), &start)) == proof.winner()
}

#[test]
fn repairing_a_checksum_changes_nothing_by_itself() {
    GENUINE.iter().for_each(|text| assert_eq!(&sealed(text.lines()), text));
}

#[test]
fn a_changed_reply() {
    let mut rejected = 0;
    for text in GENUINE.iter() {
        let rules = *check(text).unwrap().rules();
        let solver = Solver::new(rules);
        let replies = text.lines().enumerate().filter(|(_, line)| line.starts_with("reply"));
        for (at, line) in replies.step_by(3) {
            let words: Vec<&str> = line.split(' ').collect();
            let board: Board = words[1].parse().unwrap();
            let position = match words[2].parse::<Side>() {
                Ok(side) => Position::with_mover(board, side),
                Err(_) => Position::new(board, Roles::Open),
            };
            let target = if text.contains("winner draw") { Outcome::Draw } else { Outcome::Win };
            let loses = |&choice: &Move| {
                solve(&solver, &position.play(choice, &rules).unwrap()).reversed() < target
            };
            for choice in position.moves(&rules).into_iter().filter(loses) {
                let reply = match choice {
                    Move::Write { cell, symbol } => format!("{symbol} {cell}"),
                    Move::Claim(side) => format!("claim {side}"),
                };
                gap(&with_line(text, at, Some(&format!("{} {reply}", words[..4].join(" ")))));
                rejected += 1;
            }
        }
    }
    assert!(rejected > 100, "{rejected}");
    // In a table, the answer to `-` is a zero on the right; a positive value there will not do.
    let text = &GENUINE[1];
    gap(&edited(text, "row - F Z : F\n", "row - F P : F\n"));
    let both = edited(text, "row - F Z : F\n", "row - F Z : F\nrow - P P : P\n");
    assert!(gap(&both).contains("`row - P P : P` fails"));
}

#[test]
fn a_dropped_opposing_move_or_any_other_line_of_evidence() {
    let mut rejected = 0;
    for text in GENUINE.iter() {
        let needed = |line: &str| {
            ["reply", "row", "root", "leaf", "safe"].iter().any(|word| line.starts_with(word))
        };
        for (at, line) in text.lines().enumerate().filter(|(_, line)| needed(line)) {
            // A row that serves only other heights takes them out of the statement, and the halves
            // lemma may do the work of a table.
            match check(&with_line(text, at, None)) {
                Ok(proof)
                    if proof.every_height_from().is_none() && text.contains("uses halves") =>
                {
                    assert!(!line.starts_with("reply"), "{line}");
                }
                Ok(proof) => {
                    assert_ne!(proof.every_height_from(), check(text).unwrap().every_height_from())
                }
                Err(error) => rejected += usize::from(matches!(error, CheckError::Invalid(_))),
            }
        }
    }
    assert!(rejected > 450, "{rejected}");
    gap(&edited(&GENUINE[4], "uses mirror", ""));
    gap(&edited(&GENUINE[5], "uses halves", ""));
    assert!(
        gap(&edited(&GENUINE[0], "label P drifts : P P'", "label P drifts : P"))
            .contains("opposing move")
    );
    gap(&edited(&GENUINE[0], "label P drifts : P P'", ""));
}

#[test]
fn a_missing_pass_case() {
    // Without its waiting move, a label cannot stand beside a subtree that fills up.
    for promise in ["label P moves : P", "label Z moves : Z"] {
        assert!(gap(&edited(&GENUINE[0], promise, "")).contains("move that the label promises"));
    }
    // A claim is a pass that the rules allow.
    let by_table = &GENUINE[2];
    let line = by_table.lines().position(|line| line.starts_with("safe negative moving")).unwrap();
    gap(&with_line(by_table, line, None));
    let unanswered = ["label F ends :", "label F drifts : F", "safe unclaimed waiting : F"];
    let text = sealed(by_table.lines().take(3).chain(unanswered));
    assert!(gap(&text).contains("a claim by the opponent has no answer"));
    // The mirror has no answer to a claim: its owner would have to move first.
    let mirror = ["uses mirror", "reply ....... unclaimed : - 0"];
    let rules = "rules digits=1-3 ops=+-* root-ops=- zero-pow-zero=undefined negative-base=integer on-zero=draw on-undefined=draw";
    let head = ["algebrol certificate 1", rules, "height 2 roles open winner draw"];
    assert!(gap(&sealed(head.into_iter().chain(mirror))).contains("has no answer"));
}

/// Claims, falsely, that Negative wins the default game by moving first.
fn forgery(evidence: &[String]) -> String {
    let head =
        GENUINE[1].lines().take(3).map(|line| line.replace("winner draw", "winner negative"));
    sealed(head.chain(evidence.iter().cloned()))
}

#[test]
fn a_circular_argument() {
    let lines = |text: &str| text.split("; ").map(str::to_owned).collect::<Vec<_>>();
    let safe = "safe negative moving : W; safe negative waiting : W; reply ....... negative : + 0";

    // "Every tree is won, because every move leads to a tree that is won."
    for ends in ["", " negative"] {
        let mut evidence =
            lines(&format!("label W ends :{ends}; label W moves : W; label W drifts : W; {safe}"));
        evidence.extend("_0123456789".chars().map(|leaf| format!("leaf {leaf} : W")));
        evidence.extend("?+-*/^".chars().map(|op| format!("row {op} W W : W")));
        assert!(gap(&forgery(&evidence)).contains("a sign that the label excludes"));
    }
    // "It is safe to move because it is safe to wait", with no move between the two.
    let idle = format!("label W ends :; leaf _ : W; row ? W W : W; row + W W : W; {safe}");
    assert!(gap(&forgery(&lines(&idle))).contains("has no answer"));
    // Replies that would lead back to their own position.
    for reply in ["reply +...... negative : + 0", "reply ....... negative : claim positive"] {
        assert!(gap(&forgery(&lines(reply))).contains("illegal move"));
    }
}

#[test]
fn another_winner() {
    for text in GENUINE.iter() {
        let said = format!("winner {}", check(text).unwrap().winner());
        for winner in ["positive", "negative", "draw", "first", "second", "unknown"] {
            let other = format!("winner {winner}");
            assert_eq!(
                check(&edited(text, &said, &other)).is_ok(),
                other == said,
                "{other}\n{text}"
            );
        }
    }
}

#[test]
fn another_height_or_other_roles() {
    for text in GENUINE.iter() {
        for height in [0, 1, 3, 4, 12, 13] {
            assert!(check(&edited(text, "height 2", &format!("height {height}"))).is_err());
        }
        let said = check(text).unwrap().roles();
        for &roles in Roles::ALL.iter().filter(|&&roles| roles != said) {
            assert!(
                check(&edited(text, &format!("roles {said}"), &format!("roles {roles}"))).is_err()
            );
        }
    }
}

/// Some arguments hold under other rules too, word for word. The checker may accept only those.
#[test]
fn other_rules() {
    let mut rejected = 0;
    let changes = "digits=0-9 digits=1-9 digits=0 digits=1 ops=+-*/^ root-ops=- root-ops=+-*/^ zero-pow-zero=one \
        negative-base=odd-roots on-zero=draw on-zero=positive on-zero=negative on-undefined=positive on-undefined=negative";
    for text in GENUINE.iter() {
        for change in changes.split_whitespace() {
            let switch = &change[..=change.find('=').unwrap()];
            let old = text.split_whitespace().find(|word| word.starts_with(switch)).unwrap();
            match check(&edited(text, old, change)) {
                Ok(proof) => assert!(is_true(&proof), "{change}\n{text}"),
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(rejected > 35, "{rejected}");
    for (at, from, to) in [
        (0, "digits=0-9", "digits=1-9"),
        (0, "root-ops=+-*/^", "root-ops=-"),
        (1, "on-zero=draw", "on-zero=negative"),
        (3, "root-ops=+*", "root-ops=+-*"),
        (4, "on-zero=negative", "on-zero=draw"),
        (4, "digits=1-3 ops=+-*", "digits=0-3 ops=+-*/"),
        (6, "digits=1-3", "digits=1-4"),
    ] {
        gap(&edited(&GENUINE[at], from, to));
    }
}

/// Adds every label to every line wherever the checker lets it. What it then says must be true.
#[test]
fn a_table_stuffed_with_all_that_the_checker_allows_is_still_sound() {
    let rules = rules("digits=0,1");
    let (solver, mut rng) = (Solver::new(rules), Rng::with_seed(1));
    let mut lines: Vec<String> =
        certificate(&rules, 2, Roles::Open).text().lines().map(str::to_owned).collect();
    lines.extend(
        ["label N ends : negative", "label X ends : negative zero positive undefined"]
            .map(str::to_owned),
    );
    lines.sort_by_key(|line| {
        ["reply", "safe", "row", "leaf"].iter().any(|word| line.starts_with(word))
    });
    let labels = ["X", "N", "Z", "P", "Z'", "P'", "F", "F'"];
    let mut starts: Vec<String> = "01_".chars().map(|leaf| format!("leaf {leaf} :")).collect();
    for op in "+-*/^?".chars() {
        starts.extend(labels.iter().flat_map(|a| labels.map(|b| format!("row {op} {a} {b} :"))));
    }
    for who in ["positive", "negative", "unclaimed"] {
        starts.extend(["waiting", "moving"].map(|turn| format!("safe {who} {turn} :")));
    }
    let (mut allowed, mut refused) = (0, 0);
    for start in &starts {
        let at = lines.iter().position(|line| line.starts_with(start)).unwrap_or_else(|| {
            lines.push(start.clone());
            lines.len() - 1
        });
        for label in labels {
            let before = lines[at].clone();
            lines[at] += &format!(" {label}");
            if check(&sealed(&lines)).is_ok() {
                allowed += 1;
            } else {
                (lines[at], refused) = (before, refused + 1);
            }
        }
    }
    assert!(allowed > 400 && refused > 1500, "{allowed} {refused}");
    let (proof, mut covered) = (check(&sealed(&lines)).unwrap(), 0);
    for empties in (0..8).cycle().take(4000) {
        let position = random::position(&mut rng, &rules, 2, empties);
        assert!(proof.bounds(&position).contains(solve(&solver, &position)), "{position:?}");
        covered += usize::from(proof.bounds(&position) != Bounds::ANY);
    }
    assert!(covered > 2000, "{covered}");
}

/// The lemmas alone must never prove a false statement, whatever the opening.
#[test]
fn a_false_statement_with_every_lemma_and_any_opening() {
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for height in [1, 2].into_iter().cycle().take(40) {
        let rules: Rules = random::rules(&mut rng, 3, 4);
        let switches = algebrol::game::Switch::ALL
            .iter()
            .map(|&switch| format!(" {switch}={}", rules.get(switch)));
        let head = format!("algebrol certificate 1\nrules{}", switches.collect::<String>());
        for (side, winner) in Side::ALL
            .iter()
            .flat_map(|side| ["positive", "draw", "negative"].map(|winner| (side, winner)))
        {
            let statement = format!("height {height} roles {side}-first winner {winner}");
            let empty = Board::empty(height).unwrap().compact();
            let openings =
                rules.root_ops().iter().map(|op| format!("reply {empty} {side} : {op} 0"));
            for opening in openings.chain(["# no opening".to_owned()]) {
                if let Ok(proof) =
                    check(&sealed([&head, &statement, "uses mirror", "uses halves", &opening]))
                {
                    assert!(is_true(&proof), "{rules}: {statement}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
