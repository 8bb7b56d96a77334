//! The labels of each theorem, by name. Which trees bear them is not written here: `table` finds
//! that out for the rules at hand, so a mistake in this file can only make a theorem say less.
//!
//! Ends are spelled as `Zones::spelled` reads them. `L'` is one move short of `L`, and `X` is any tree.

use super::theorem::Theorem;
use crate::game::{Award, Rules};
use crate::number::Sign;

pub(super) struct Definition {
    pub(super) name: String,
    pub(super) ends: String,
    pub(super) finished: bool,
    pub(super) moves: String,
    pub(super) drifts: String,
}

/// The labels of a theorem, unless it is not a table.
pub(super) fn of(theorem: Theorem, rules: &Rules) -> Option<Vec<Definition>> {
    let mut list = List::default();
    match theorem {
        Theorem::ThreeLabels => list.take("F F' P P' Z Z'"),
        Theorem::Pairing => list.take("f f' p p' z z'"),
        Theorem::Nullify => list.take("ZU ZU' X"),
        Theorem::Hold => list.take("E ZPU ZPU' ZU ZU' X"),
        Theorem::OpenDefence => list.take("D K O O' ZPU ZPU' NZU NZU' ZU ZU' X"),
        Theorem::SignLabels => list = sign_labels(),
        Theorem::BlockPairing => {
            list.digits(rules);
            list.take("f f' p p' z z'");
        }
        Theorem::Balance => balance(&mut list, rules),
        Theorem::Undefine => {
            list.take("U U' ZU ZU' X");
            // The owner threatens an undefined value, and only a null one can stop that.
            list.answered("Y", "", "U", "U' ZU");
        }
        Theorem::Waiting => waiting(&mut list, rules),
        Theorem::Nines => nines(&mut list),
        Theorem::Mirror | Theorem::OpenMirror | Theorem::SignedSum => return None,
    }
    Some(list.0)
}

const CHOICES: [[&str; 2]; 8] = [
    ["N", "Z"],
    ["P", "N"],
    ["P", "U"],
    ["Z", "U"],
    ["P", "ZU"],
    ["PU", "Z"],
    ["PU", "ZU"],
    ["NU", "ZU"],
];

/// The labels that know only signs.
fn sign_labels() -> List {
    let mut list = List::default();
    list.answered("F", "", "P Z", "F P Z");
    for set in "P Z N U ZP ZU PU NZ NP NU ZPU NZU NZP NPU".split(' ') {
        list.stable(set, set);
    }
    // As F, the first to move chooses between two sets.
    for [one, other] in CHOICES {
        let name = format!("{one}|{other}");
        list.answered(&name, "", &format!("{one} {other}"), &format!("{name} {one} {other}"));
    }
    // The open defence: nobody has a sign, and the owner claims one when a move favours it.
    list.answered("O", "", "ZU", "O ZU' ZPU NZU");
    // The pairing: as F, P and Z, but every move has its answer and the owner cannot wait.
    list.answered("f", "", "p z", "p z");
    list.answered("p", "P", "X", "");
    list.answered("z", "Z", "X", "");
    // An untouched subtree, for Hold and for the open defence; K is D after one move.
    list.add("E", "", "ZU", "ZPU ZPU'");
    list.add("D", "", "ZU", "ZPU ZU' K");
    list.add("K", "", "ZPU O", "X");
    list.add("X", "NZPU", "X", "X");
    list
}

fn balance(list: &mut List, rules: &Rules) {
    list.digits(rules);
    list.take("ZPU ZPU' NZU NZU'");
    // Balanced: null if the owner only answers, and tipped either way if the owner must move.
    list.answered("B", "ZU", "ZPU NZU", "B");
    // Watched: it can still be balanced, until the opponent settles that it is not negative.
    list.answered("W", "", "B ZPU", "W ZPU");
}

fn waiting(list: &mut List, rules: &Rules) {
    let [positive, negative] = match (rules.award(Sign::Zero), rules.award(Sign::Undefined)) {
        (Award::Negative, Award::Negative) => ["P", "ZU"],
        (Award::Negative, _) => ["PU", "Z"],
        _ => ["ZPU", "NZU"],
    };
    list.take(&format!("F F' P P' Z Z' {positive} {positive}' {negative} {negative}'"));
    list.finished("P.", "P");
    list.finished("Z.", "Z");
    // Either claim has an answer. It may be full, since a tree that fills up unclaimed is a draw.
    let goals = format!("{positive} {negative}");
    list.add("V", "NZPU", &goals, &format!("V' {goals}"));
    list.add("V'", "NZPU", "V", "");
    // As F, with a waiting move.
    list.answered("G", "", "P Z V", "G P Z");
}

fn nines(list: &mut List) {
    list.take("ZU ZU' ZPU ZPU' NZU NZU' X");
    list.stable(">=9", "9>U");
    list.stable("<=9", "NZ<9U");
    // Watched: it can be lowered to 0, until the opponent settles that it is at most 9.
    list.answered("Down", "", "NZU <=9", "<=9 NZU'");
    // An empty tree, and what one move makes of it: a digit, or J, which stays not negative.
    list.add("E", "", "ZU ZPU NZU >=9 <=9", "digit J");
    list.finished("digit", "Z<9");
    list.add("J", "", "ZPU Down", "ZPU ZPU'");
}

#[derive(Default)]
struct List(Vec<Definition>);

impl List {
    fn add(&mut self, name: &str, ends: &str, moves: &str, drifts: &str) {
        let [name, ends, moves, drifts] = [name, ends, moves, drifts].map(str::to_owned);
        self.0.push(Definition { name, ends, finished: false, moves, drifts });
    }

    fn finished(&mut self, name: &str, ends: &str) {
        let [name, ends, moves, drifts] = [name, ends, "", ""].map(str::to_owned);
        self.0.push(Definition { name, ends, finished: true, moves, drifts });
    }

    /// A label that the owner may also restore by an answer, with the label of a tree that awaits it.
    fn answered(&mut self, name: &str, ends: &str, moves: &str, drifts: &str) {
        let short = format!("{name}'");
        self.add(name, ends, moves, &format!("{short} {drifts}"));
        self.add(&short, "", name, "X");
    }

    /// The owner keeps the value within `ends`, and can always wait.
    fn stable(&mut self, name: &str, ends: &str) {
        self.answered(name, ends, name, name);
    }

    /// A label for each digit, and `e` for an empty leaf.
    fn digits(&mut self, rules: &Rules) {
        let names: Vec<String> = rules.digits().iter().map(|d| d.value().to_string()).collect();
        for name in &names {
            self.finished(name, name);
        }
        self.add("e", "", &names.join(" "), &names.join(" "));
    }

    /// These labels of `sign_labels`.
    fn take(&mut self, names: &str) {
        let is_named = |label: &Definition| names.split(' ').any(|name| name == label.name);
        self.0.extend(sign_labels().0.into_iter().filter(is_named));
    }
}
