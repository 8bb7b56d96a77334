//! The post's claims.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{algebrol, finish};

const CONFIRMED: &str = "G-nodraw G-length G-error G-state K2-1 K2-3 K2-5 K2-7 K2-9 K2-11 K2-mod1 \
    K2-mod3 K2-copy K2-odd K3-1 K3-3 K3-5 K3-7 K3-9 K3-11 K3-13 K3-nocopy K3-noodd K3-reply K3-four \
    K3-13-31 K3-err-11 K3-err-12 K3-err-then W-grey W-step W-1Sp W-1Ss W-2Pp W-2Ps W-3Sp W-3Ss W-4Pp \
    W-4Ps W-5Ss W-merge T-k3-steps T-k3-four T-k3-two T-k2 T-k3 T-k4 T-k5 T-stars C-k3-four C-k3-two \
    C-k3-resO C-k3-resE P-odd-E P-odd-O P-odd-len P-even-E P-even-O P-even-len P-residue F-27 F-odd \
    F-even F-start F-goal F-evenN V-sweep V-stop B-dudeney B-kordemsky";
const REFUTED: &str = "K2-copy-any K2-odd-clear K2-odd-any W-5Ss-why W-view";
const TYPOS: &str = "G-error-who K3-four-list W-5Sp P-even-O-start";

static CLAIMS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let run = finish(&mut algebrol("claims --game parell --json"));
    assert_eq!(run.status, 0, "{}", run.err);
    run.objects()
});

#[test]
fn every_claim_has_its_known_verdict() {
    for (verdict, ids) in [("confirmed", CONFIRMED), ("refuted", REFUTED), ("typo", TYPOS)] {
        let found = CLAIMS.iter().filter(|claim| claim["verdict"] == verdict);
        let found: Vec<_> = found.map(|claim| claim["id"].as_str().unwrap()).collect();
        assert_eq!(found.join(" "), ids);
    }
}

#[test]
fn the_evidence_has_the_known_counterexamples_and_omissions() {
    for (id, fact) in [
        ("G-error-who", "N=11 after 1: the second player wins"),
        ("K2-5", "N=5 after 1: the second player wins, only by taking 1."),
        ("K2-copy-any", "N=3 after 1: the second player wins, only by taking 2."),
        ("K2-copy-any", "N=7 after 1,2,1: the second player wins, only by taking 2."),
        ("K2-odd-clear", "N=5 after 1,1,1: the second player wins, only by taking 1."),
        ("K2-odd-any", "N=7 after 1: the second player wins, only by taking 2."),
        ("K3-7", "4-Pp"),
        ("K3-nocopy", "N=9 after 1: the second player wins, only by taking 3."),
        ("K3-noodd", "N=9 after 2: the second player wins, only by taking 3."),
        ("K3-reply", "the only winning take"),
        ("K3-four", "N=13 after 2,2: the second player wins"),
        ("K3-four-list", "(1,3), (2,2), (3,1)"),
        ("K3-13-31", "N=13 after 3,1: the first player wins, only by taking 1."),
        ("W-5Sp", "only by taking 1"),
        ("W-5Ss-why", "is 3-Ss, not 3-Sp. 3-Ss: won for the mover, only by taking 3."),
        ("W-5Ss-why", "those of 5-Sp"),
        ("W-view", "it is 3-Sp"),
        ("T-k3-four", "All 34 cells are right. No other take wins."),
        ("T-k2", "All 38 cells are right. No other take wins."),
        (
            "T-k4",
            "1 at O(7), 2 at O(8), 3 at O(9), 1 at O(13), 2 at O(14), 3 at O(15), 1 at O(19).",
        ),
        ("T-stars", "k=3 the second player wins N = 1, 9, 17 (not starred: 1, 9, 17)"),
        ("P-odd-O", "No other take wins."),
        ("P-even-O-start", "O(1) with k=2 is won by 1, not lost. It begins at pile k+1"),
        ("F-27", "only by taking 2"),
    ] {
        let evidence = &CLAIMS.iter().find(|claim| claim["id"] == id).unwrap()["evidence"];
        assert!(evidence.as_str().unwrap().contains(fact), "{id}: {evidence}");
    }
}

#[test]
fn every_claim_can_be_replayed() {
    let mut commands = BTreeSet::new();
    for claim in CLAIMS.iter() {
        let replay = claim["replay"].as_array().unwrap();
        assert!(!replay.is_empty(), "{}", claim["id"]);
        commands.extend(replay.iter().map(|command| command.as_str().unwrap()));
    }
    for command in commands {
        let run = finish(&mut algebrol(command.strip_prefix("algebrol ").unwrap()));
        assert_eq!(run.status, 0, "{command}: {}", run.err);
    }
}
