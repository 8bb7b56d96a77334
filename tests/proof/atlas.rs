//! The atlas at every height: its certificates, the strategies, and the exhaustive results agree.

use std::collections::HashMap;
use std::fs;

use algebrol::Control;
use algebrol::game::{Board, MAX_HEIGHT, Position, Roles, Rules, Winner};
use algebrol::proof::Proof;
use algebrol::strategy::Strategies;
use fastrand::Rng;

use crate::accepted::play_out;
use crate::common::rules;
use crate::files::in_project;
use crate::{certificate, check, edited};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Game {
    rules: Rules,
    roles: Roles,
}

/// The winners that exhaustive search found, by game and height.
fn searched() -> HashMap<Game, HashMap<u32, Winner>> {
    let mut games: HashMap<Game, HashMap<u32, Winner>> = HashMap::new();
    for plan in ["operators", "root-bans", "powers", "awards"] {
        let text = fs::read_to_string(in_project(&format!("results/atlas/{plan}.csv"))).unwrap();
        let mut lines = text.lines().map(|line| line.split(','));
        let header = lines.next().unwrap();
        for line in lines {
            let row: HashMap<&str, &str> = header.clone().zip(line).collect();
            let switches = "digits ops root-ops zero-pow-zero negative-base on-zero on-undefined";
            let value = |switch: &str| row[&*switch.replace('-', "_")].trim_matches(['{', '}']);
            let settings = switches.split(' ').map(|switch| format!("{switch}={}", value(switch)));
            let rules = rules(&settings.collect::<Vec<_>>().join(" "));
            let winners =
                games.entry(Game { rules, roles: row["roles"].parse().unwrap() }).or_default();
            winners.insert(row["height"].parse().unwrap(), row["winner"].parse().unwrap());
        }
    }
    games
}

fn shipped() -> HashMap<Game, Proof> {
    let files = fs::read_dir(in_project("results/certificates/atlas")).unwrap();
    let proofs = files.map(|file| Proof::load(file.unwrap().path(), &Control::default()).unwrap());
    proofs.map(|proof| (Game { rules: *proof.rules(), roles: proof.roles() }, proof)).collect()
}

fn text_of(name: &str) -> String {
    fs::read_to_string(in_project(&format!("results/certificates/atlas/{name}.cert"))).unwrap()
}

#[test]
fn all_but_four_games_have_a_certificate_for_every_height_that_agrees_with_the_search() {
    let (searched, shipped) = (searched(), shipped());
    assert_eq!((searched.len(), shipped.len()), (309, 305));
    for (game, winners) in &searched {
        let Some(proof) = shipped.get(game) else {
            let open = [rules("digits=1-9 ops=-^"), rules("digits=1-9 ops=+-^")];
            assert!(open.contains(&game.rules) && game.roles != Roles::PositiveFirst, "{game:?}");
            continue;
        };
        let from = proof.every_height_from().unwrap();
        assert!(from <= 3, "{game:?}");
        for height in 1..=3 {
            assert_eq!(winners[&height] == proof.winner(), height >= from, "{game:?} at {height}");
        }
    }
}

#[test]
fn the_strategies_name_the_winner_of_every_certificate() {
    let mut strategies = HashMap::new();
    for (Game { rules, roles }, proof) in shipped() {
        let strategies = strategies.entry(rules).or_insert_with(|| Strategies::new(rules));
        for height in [3, 4, 5, MAX_HEIGHT] {
            let start = Position::new(Board::empty(height).unwrap(), roles);
            let value = strategies.guarantee(&start).bounds().value();
            let winner = value.map(|value| start.turn().winner(value));
            assert_eq!(winner, Some(proof.winner()), "{rules} {roles} at {height}");
        }
    }
}

#[test]
fn every_certificate_can_be_played_out() {
    for proof in shipped().values() {
        let mut rng = Rng::with_seed(1);
        (0..3).for_each(|_| play_out(proof, &mut rng));
    }
}

#[test]
fn prove_writes_the_shipped_certificates() {
    for (name, text, roles) in [
        ("digits=1-9_positive-first", "digits=1-9", Roles::PositiveFirst),
        ("digits=1-9_ops=sub-mul_open", "digits=1-9 ops=-*", Roles::Open),
        ("ops=add-sub_open", "ops=+-", Roles::Open),
        ("on-zero=negative_open", "on-zero=negative", Roles::Open),
        ("root-ops=sub_open", "root-ops=-", Roles::Open),
    ] {
        assert_eq!(certificate(&rules(text), 4, roles).text(), text_of(name));
    }
}

#[test]
fn the_words_of_version_2_are_checked() {
    let (digits, waiting) = ("digits=1-9_positive-first", "on-zero=negative_open");
    for (name, from, to, expected) in [
        (digits, "label 3 full : 3", "label 3 full : 4", "`leaf 3 : 3` fails"),
        (digits, "label 3 full : 3", "label 3 full : 3 4", "`row - 3 3 : z` fails"),
        (digits, "label 3 full : 3", "label 3 ends : 3", "fails"),
        (digits, "label 3 full : 3", "label 3 full : 10", "`10` is not one of"),
        (digits, "leaf _ : e", "leaf _ : e 3", "only a digit may be given a finished label"),
        (digits, "label e moves", "label 3 moves", "a finished label has no moves"),
        (waiting, "label Z. full", "label Z. ends", "fails"),
        (waiting, "label V moves : Z PU", "label V moves : PU", "fails"),
        (
            "root-ops=sub_negative-first",
            ">=9 ends : undefined 9",
            ">=9 ends : undefined 8 9",
            "fails",
        ),
        ("root-ops=sub_open", "uses open-mirror", "", "the second player's strategy fails"),
        ("root-ops=sub_open", "uses open-mirror", "uses table", "needs no `uses` line"),
        ("ops=add-sub_open", "ops=+- root", "ops=+-* root", "the signed-sum lemma does not hold"),
        ("ops=add-sub_open", "on-zero=draw", "on-zero=negative", "no lemma settles"),
        ("ops=add-sub_negative-first", "winner draw", "winner negative", "no lemma settles"),
    ] {
        let error = check(&edited(&text_of(name), from, to)).unwrap_err().to_string();
        assert!(error.contains(expected), "{to}: {error}");
    }
}
