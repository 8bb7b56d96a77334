//! One product of lists, checked and counted before any of it is spelled out.

use std::hash::Hash;
use std::path::Path;

use algebrol::database::MAX_DATABASE_HEIGHT;
use algebrol::game::{Board, MAX_HEIGHT, Roles, Rules, Side, Supply};
use algebrol::parell;
use rustc_hash::FxHashSet;

use super::document::Section;
use super::entry::{Entry, subsets};
use super::error::{Mistake, choose};
use super::positions::Positions;
use super::size::{MAX_JOBS, too_many};
use crate::batch::job::{Kind, Limits, Start};
use crate::batch::variant::{Game, Variant, is_set};
use crate::input::values::{Numbers, parse_shape, parse_size, parse_time, repeated_member};

const DEFAULT_HEIGHT: u64 = 3;
const DEFAULT_COUNTERS: u64 = 27;

/// Switches that are set together, with their values.
type Choice = Vec<(&'static str, String)>;

pub struct Sweep {
    game: Game,
    /// The alternatives for each switch that the plan names, slowest-changing first.
    axes: Vec<Vec<Choice>>,
    pub kinds: Vec<Kind>,
    /// There are none beside `positions`.
    pub starts: Vec<Start>,
    pub positions: Option<Positions>,
    /// The key that asks for a job for each opening, in place of one for the game.
    pub split: Option<Entry>,
    pub limits: Limits,
    /// Pairs of `ops` and `root-ops` that were left out because they do not fit.
    pub misfits: usize,
    /// A word on the first set that names a member twice.
    pub remark: Option<String>,
}

impl Sweep {
    pub fn read(section: &Section, game: Game, folder: &Path) -> Result<Sweep, Mistake> {
        let kinds = match section.get("kind") {
            None => vec![Kind::Solve],
            Some(entry) => distinct(entry.each(|word| {
                let names: Vec<_> = Kind::all(game).iter().map(|kind| kind.name()).collect();
                Ok(vec![Kind::all(game)[choose(word, &names, "a kind of job for this game")?]])
            })?),
        };
        let time = |key| section.get(key).map(|entry| entry.only(parse_time)).transpose();
        let limits = Limits {
            time: time("time-limit")?.into_iter().chain(time("time-each")?).min(),
            memory: section.get("memory").map(|entry| entry.only(parse_size)).transpose()?,
        };
        check_positions(section, &kinds)?;
        let positions = positions(section, folder)?;
        let mut sweep = Sweep {
            game,
            axes: Vec::new(),
            starts: if positions.is_some() { Vec::new() } else { starts(section, game, &kinds)? },
            kinds,
            positions,
            split: section.get("split").cloned(),
            limits,
            misfits: 0,
            remark: None,
        };
        for entry in game.switches().into_iter().filter_map(|switch| section.get(switch)) {
            let choices = choices(entry, game)?;
            check_served(entry, &choices, &sweep.kinds)?;
            if let Ok(switch) = entry.key.parse() {
                let repeat =
                    entry.words.iter().find_map(|word| repeated_member(switch, &word.text));
                sweep.remark = sweep.remark.or(repeat);
            }
            match sweep.axes.pop_if(|axis| entry.key == "root-ops" && axis[0][0].0 == "ops") {
                Some(ops) => sweep.pair_root_ops(&ops, &choices, entry)?,
                None => sweep.axes.push(choices),
            }
        }
        Ok(sweep)
    }

    /// Root operators must be among the operators, so the two lists make one axis together.
    fn pair_root_ops(
        &mut self,
        ops: &[Choice],
        roots: &[Choice],
        entry: &Entry,
    ) -> Result<(), Mistake> {
        let usual = Variant::usual(self.game);
        let pair = |ops: &Choice, root: &Choice| {
            Some([&ops[..], root].concat()).filter(|both| variant(self.game, both).is_ok())
        };
        let unused_root = roots.iter().find(|root| ops.iter().all(|ops| pair(ops, root).is_none()));
        let unused_ops = ops.iter().find(|ops| roots.iter().all(|root| pair(ops, root).is_none()));
        let spelled_out = |value: &str| {
            let same =
                |text: &str| usual.with(entry.key, text).is_ok_and(|v| v.get(entry.key) == value);
            entry.words.iter().find(|word| same(&word.text))
        };
        if let Some(root) = unused_root
            && let Some(word) = spelled_out(&root[0].1)
        {
            return Err(entry.mistake(word, format!("`{}` is within none of the `ops`", root[0].1)));
        }
        let pairs = ops.iter().flat_map(|ops| roots.iter().filter_map(|root| pair(ops, root)));
        let axis: Vec<Choice> = pairs.collect();
        if let Some(ops) = unused_ops.filter(|_| axis.is_empty()) {
            let message = format!("none of these is within the operators `{}`", ops[0].1);
            return Err(entry.mistake(&entry.words[0], message));
        }
        self.misfits = ops.len() * roots.len() - axis.len();
        self.axes.push(axis);
        Ok(())
    }

    pub fn count(&self) -> u128 {
        let starts = self.positions.as_ref().map_or(self.starts.len(), Positions::count);
        let lengths = self.axes.iter().map(Vec::len).chain([self.kinds.len(), starts]);
        lengths.fold(1, |count, length| count.saturating_mul(length as u128))
    }

    /// Refuses `rules` if their supply cannot fill a board of one of the heights.
    pub fn check_supply(&self, rules: &Rules) -> Result<(), Mistake> {
        for start in self.starts.iter().filter(|_| *rules.supply() != Supply::UNLIMITED) {
            if let &Start::Tree { height, .. } = start
                && let Ok(Err(error)) = Board::empty(height).map(|board| rules.check_supply(&board))
            {
                return Err(Mistake::overall(format!(
                    "at height {height} under `{rules}`, {error}"
                )));
            }
        }
        Ok(())
    }

    /// Every rule set, in the order of the lists.
    pub fn variants(&self) -> Vec<Variant> {
        let count = self.axes.iter().map(Vec::len).product();
        let numbered = |mut number: usize| {
            let mut settings = Vec::new();
            for axis in self.axes.iter().rev() {
                settings.extend(&axis[number % axis.len()]);
                number /= axis.len();
            }
            variant(self.game, settings).expect("checked on reading")
        };
        (0..count).map(numbered).collect()
    }
}

fn variant<'a>(
    game: Game,
    settings: impl IntoIterator<Item = &'a (&'static str, String)>,
) -> Result<Variant, String> {
    Variant::from_settings(game, settings.into_iter().map(|(name, value)| (*name, value.as_str())))
}

/// The values of one switch, each in its one spelling.
fn choices(entry: &Entry, game: Game) -> Result<Vec<Choice>, Mistake> {
    let (switch, usual) = (entry.key, Variant::usual(game));
    if is_set(switch) {
        entry.refuse_bare_members()?;
    }
    let values = entry.each(|word| {
        let whole = word.strip_prefix("subsets of").filter(|_| is_set(switch));
        let texts = match whole {
            Some(set) => subsets(&usual.with(switch, set)?.members(switch))?,
            None => vec![word.to_owned()],
        };
        texts.iter().map(|text| Ok(usual.with(switch, text)?.get(switch))).collect()
    })?;
    Ok(distinct(values).into_iter().map(|value| vec![(switch, value)]).collect())
}

/// Refuses a switch under which there are no databases or certificates, if jobs are to write them.
fn check_served(entry: &Entry, choices: &[Choice], kinds: &[Kind]) -> Result<(), Mistake> {
    let needs_search = |choice: &Choice| {
        matches!(variant(Game::Algebrol, choice),
            Ok(Variant::Algebrol(rules)) if rules.needs_search().is_some())
    };
    if kinds.iter().any(|kind| kind.needs_tables()) && choices.iter().any(needs_search) {
        let why =
            "`census`, `build` and `prove` jobs cannot serve it; use `solve`, `moves` or `winner`";
        return Err(entry.mistake(&entry.words[0], why));
    }
    Ok(())
}

fn starts(section: &Section, game: Game, kinds: &[Kind]) -> Result<Vec<Start>, Mistake> {
    let sizes = |key, most, default| match section.get(key) {
        None => Ok(vec![default]),
        Some(entry) => entry.each(|word| numbers(word, most)).map(distinct),
    };
    if game == Game::Parell {
        let piles = sizes("counters", parell::MAX_PILE, DEFAULT_COUNTERS)?;
        return Ok(piles.into_iter().map(|counters| Start::Pile { counters }).collect());
    }
    let heights = sizes("height", MAX_HEIGHT.into(), DEFAULT_HEIGHT)?;
    if let Some(entry) = section.get("height")
        && let Some(kind) = kinds.iter().find(|kind| matches!(kind, Kind::Build | Kind::Census))
        && heights.iter().any(|height| *height > MAX_DATABASE_HEIGHT.into())
    {
        let message = format!("`{}` jobs go up to height {MAX_DATABASE_HEIGHT}", kind.name());
        return Err(entry.mistake(&entry.words[0], message));
    }
    let roles = roles(section, Roles::ALL)?;
    let trees =
        |height| roles.iter().map(move |&roles| Start::Tree { height: height as u32, roles });
    Ok(heights.into_iter().flat_map(trees).collect())
}

fn roles(section: &Section, default: &[Roles]) -> Result<Vec<Roles>, Mistake> {
    let Some(entry) = section.get("roles") else { return Ok(default.to_vec()) };
    let names: Vec<_> = Roles::ALL.iter().map(|roles| roles.name()).collect();
    let roles = |name: &str| Ok(Roles::ALL[choose(name, &names, "a role variant")?]);
    entry.each(|word| word.split(',').map(roles).collect()).map(distinct)
}

fn positions(section: &Section, folder: &Path) -> Result<Option<Positions>, Mistake> {
    if let Some(entry) = section.get("shape") {
        entry.each(|word| Ok(vec![parse_shape(word)?]))?;
        return Positions::read(entry, folder, roles(section, Roles::ALL)?, None, true).map(Some);
    }
    let Some(entry) = section.get("positions") else { return Ok(None) };
    let truth = |word: &str| Ok(choose(word, &["false", "true"], "a truth value")? == 1);
    let any_shape = section.get("any-shape").map_or(Ok(false), |entry| entry.only(truth))?;
    let side = |word: &str| word.parse::<Side>().map_err(|error| error.to_string());
    let mover = section.get("to-move").map(|entry| entry.only(side)).transpose()?;
    let roles = roles(section, &[Roles::PositiveFirst])?;
    Positions::read(entry, folder, roles, mover, any_shape).map(Some)
}

/// Refuses the keys about positions where they make no sense.
fn check_positions(section: &Section, kinds: &[Kind]) -> Result<(), Mistake> {
    let refuse = |entry: &Entry, message: &str| Err(entry.mistake(&entry.words[0], message));
    let (positions, split) = (section.get("positions"), section.get("split"));
    if let Some(entry) = split {
        entry.only(|word| choose(word, &["openings"], "a way to split a game"))?;
    }
    if let Some(entry) = positions.or(split)
        && kinds.iter().any(|kind| kind.needs_tables())
    {
        return refuse(entry, "`census`, `build` and `prove` jobs are about a whole game");
    }
    if let Some(entry) = positions.or(split).filter(|_| kinds.contains(&Kind::Copying)) {
        return refuse(entry, "`copying` jobs are about a whole game");
    }
    if let Some(entry) = split.filter(|_| kinds.contains(&Kind::Margin)) {
        return refuse(entry, "`margin` jobs cannot be split");
    }
    // Each of `positions` may have roles of its own, and is checked when it is read.
    if let Some(kind) = kinds.iter().find(|kind| matches!(kind, Kind::Copying | Kind::Margin))
        && let Some(entry) = section.get("roles").or(section.get("kind"))
        && positions.is_none()
        && roles(section, Roles::ALL)?.contains(&Roles::Open)
    {
        return refuse(entry, &format!("`{}` jobs need `roles`, without `open`", kind.name()));
    }
    if let Some(shape) = section.get("shape") {
        if kinds.iter().any(|kind| kind.needs_tables()) {
            return refuse(
                shape,
                "`census`, `build` and `prove` jobs need a complete tree; give `height`",
            );
        }
        if positions.or(section.get("height")).is_some() {
            return refuse(shape, "it stands in place of `height` or `positions`; give one key");
        }
    }
    match (positions, section.get("height"), section.get("to-move")) {
        (Some(_), Some(height), _) => refuse(height, "`positions` have their own; give one key"),
        (None, _, Some(mover)) => refuse(mover, "it needs `positions`"),
        _ => Ok(()),
    }
}

fn numbers(text: &str, most: u64) -> Result<Vec<u64>, String> {
    let numbers = Numbers::parse(text, most)?;
    if numbers.count() > MAX_JOBS as u64 {
        return Err(too_many(numbers.count().into()));
    }
    Ok(numbers.iter().collect())
}

/// The first of each value, in order.
fn distinct<T: Clone + Eq + Hash>(mut values: Vec<T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    values.retain(|value| seen.insert(value.clone()));
    values
}
